"""A server's key, by which clients know it, and proofs that hold only for that key."""

import base64
import hashlib
import hmac
import re
import ssl
from typing import Literal


def key_in(certificate: bytes) -> str:
    """The fingerprint of the public key in a DER certificate, written as ssh writes its own."""
    # Only now, so that solo play starts without it.
    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    public = x509.load_der_x509_certificate(certificate).public_key()
    digest = hashlib.sha256(public.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo))
    return f"SHA256:{base64.b64encode(digest.digest()).decode().rstrip('=')}"


def read_server_key(typed: str) -> str:
    """Raises ValueError with a sentence for the person who typed it."""
    if found := re.fullmatch(r"(?i:SHA256:)?([A-Za-z0-9+/]{43})[=.]?", "".join(typed.split())):
        return f"SHA256:{found[1]}"
    raise ValueError("A server's key is SHA256: and 43 characters, as its host's screen shows it.")


def checked_by_key() -> ssl.SSLContext:
    """For a client that takes any certificate, and then compares its key with one that it knows."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def token_hash(token: str) -> bytes:
    """All that a server keeps of a token. They are long and random, so it need not be slow."""
    return hashlib.sha256(token.encode()).digest()


def proof(secret: bytes, by: Literal["client", "server", "door"], server_key: str) -> str:
    """It gives nothing of the secret away, and is of no use at a server with another key."""
    return hmac.digest(secret, f"{by} {server_key}".encode(), "sha256").hex()


def is_proof(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
