"""What Parlour's client and server agree on. docs/protocol.md is the reference."""

VERSION = "0.2.0"
PROTOCOL_VERSION = 1
DEFAULT_PORT = 7275
JSON_SUBPROTOCOL = "parlour.json"
SERVER_ID_HEADER = "Parlour-Server"
GUEST_HEADER = "Parlour-Guest"  # From an SSH door: the address of the guest that it speaks for.
DOOR_HEADER = "Parlour-Door"  # From an SSH door: its command, for as long as the socket is open.
DOOR_PROOF_HEADER = "Parlour-Door-Proof"  # With either of those, that it has the door's key.
