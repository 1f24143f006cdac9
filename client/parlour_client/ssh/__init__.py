"""The SSH door: the same client, run here for guests who have installed nothing."""

import warnings

# It warns of old ciphers as it loads, which would land on the host's screen.
with warnings.catch_warnings(action="ignore"):
    import asyncssh  # noqa: F401
