"""The command line of both."""

import argparse
import sys

from parlour_server.backup.making import back_up
from parlour_server.backup.restoring import restore
from parlour_server.core.storage.database import StoreError
from parlour_system.flags import path
from parlour_system.folders import hosting_folder

ABOUT = {
    "backup": "Write all that a server keeps to one file. The server can be running.",
    "restore": "Put a backup in a server's folder, and keep what it replaces.",
}


def main() -> None:
    verb = sys.argv[1]
    parser = argparse.ArgumentParser(f"parlour {verb}", description=ABOUT[verb])
    parser.add_argument("file", type=path, metavar="FILE")
    parser.add_argument(
        "--data", type=path, metavar="DIR", help="the server's folder, if it is not the usual one"
    )
    given = parser.parse_args(sys.argv[2:])
    try:
        work = back_up if verb == "backup" else restore
        print(*work(given.data or hosting_folder(), given.file), sep="\n")
    except StoreError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot {verb.replace('backup', 'back up to')} {given.file}: {error}.")
    except KeyboardInterrupt:
        sys.exit(130)


main()
