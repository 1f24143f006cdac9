"""Each connection is an open file, and many systems allow only 256 or 1,024 unless asked."""

import sys
from contextlib import suppress

FILES_WANTED = 10_240  # Also the most that macOS grants.


def raise_file_limit() -> int:
    """Returns how many files this process may then have open."""
    if sys.platform == "win32":
        return FILES_WANTED
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = FILES_WANTED if hard == resource.RLIM_INFINITY else min(FILES_WANTED, hard)
    if not 0 <= soft < wanted:
        return wanted
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
