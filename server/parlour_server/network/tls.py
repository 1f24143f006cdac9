"""The server's certificate, and TLS on a connection whose first byte has asked for it."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from parlour_protocol.server_keys import key_in

FIRST_BYTE = b"\x16"  # Of a TLS handshake. No HTTP request begins with it.
LONGEST_RECORD = 16 * 1024


class Certificate(NamedTuple):
    context: ssl.SSLContext
    key: str


def new_certificate() -> bytes:
    """With its private key, as PEM. Clients go by the key, so it names no one and never expires."""
    # Only now, so that solo play starts without it.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Parlour")
    ever = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), *ever
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + builder.sign(key, hashes.SHA256()).public_bytes(pem)


def load_certificate(path: Path, private_key: Path | None = None) -> Certificate:
    """Raises OSError or ValueError."""
    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import Encoding

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, private_key)
    context.num_tickets = 0  # No client resumes a session, and tickets cost a handshake time.
    own = x509.load_pem_x509_certificate(path.read_bytes())
    return Certificate(context, key_in(own.public_bytes(Encoding.DER)))


class Tls:
    """With no I/O. The event loop's own TLS would do handshakes outside `HandshakeQueue`."""

    def __init__(self, context: ssl.SSLContext) -> None:
        self.peer_has_closed = False
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)

    def decrypt(self, data: bytes) -> bytes:
        """It also moves the handshake on. Raises SSLError."""
        self._incoming.write(data)
        text = b""
        with suppress(ssl.SSLWantReadError):
            with suppress(ssl.SSLZeroReturnError):
                while record := self._tls.read(LONGEST_RECORD):
                    text += record
            self.peer_has_closed = True
        return text

    def encrypt(self, text: bytes = b"") -> bytes:
        """With whatever the handshake has to send."""
        if text:
            self._tls.write(text)
        return self._outgoing.read()

    def close(self) -> bytes:
        with suppress(ssl.SSLError):  # It would go on to wait for the peer's own goodbye.
            self._tls.unwrap()
        return self._outgoing.read()
