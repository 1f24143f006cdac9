"""The log in the data folder: a file for each day, with the date on each line."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from logging.handlers import TimedRotatingFileHandler
from pathlib import Path

from parlour_server.players.model.renames import without_names
from parlour_system.folders import make_folder

FOLDER = "logs"
DAYS_KEPT = 30


class Stamped(logging.Formatter):
    """One record holds all the lines of a commit, and each line gets the time."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        stamp = time.strftime(f"{self.datefmt}  ", time.localtime(record.created))
        return stamp + record.message.replace("\n", f"\n{stamp}")


@contextmanager
def logging_to(data: Path) -> Iterator[None]:
    make_folder(data / FOLDER)
    path, logger = data / FOLDER / "parlour.log", logging.getLogger("parlour")
    file = TimedRotatingFileHandler(path, "midnight", backupCount=DAYS_KEPT, encoding="utf-8")
    with closing(file):
        file.setFormatter(Stamped(datefmt="%Y-%m-%d %H:%M:%S"))
        logger.addHandler(file)
        try:
            yield
        finally:
            logger.removeHandler(file)


def erase_names(data: Path, names: list[str]) -> None:
    """In place, since a file may be open for appending."""
    for path in [*data.glob("*.log"), *data.glob(f"{FOLDER}/*")]:
        try:
            text = path.read_text("utf-8", "replace")
            if (erased := without_names(text, names)) != text:
                path.write_text(erased, "utf-8")
        except OSError as error:
            logging.getLogger("parlour").error("A deleted name may remain in %s: %s", path, error)
