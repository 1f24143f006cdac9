"""What a server that runs for months does by itself."""

import logging
import os
import re
import time
from datetime import date, datetime, timedelta

from parlour_server.backup.archive import unpack
from parlour_server.backup.daily import back_up_once


async def test_daily_backups_are_thinned_to_a_few_weeks(serve, tmp_path):
    await serve()
    (before_upgrade := tmp_path / "data" / "parlour.format-2.db").touch()
    os.utime(before_upgrade, (datetime(2027, 1, 1).timestamp(),) * 2)
    for day in range(45):
        assert before_upgrade.exists() == (day < 25)
        back_up_once(tmp_path / "data", date(2027, 1, 1) + timedelta(day))
    files = sorted((tmp_path / "data" / "backups").iterdir())
    assert [file.stem[-5:] for file in files] == [
        *("01-17", "01-24", "01-31", "02-07"),
        *(f"02-{day:02}" for day in range(8, 15)),
    ]
    unpack(files[0], tmp_path / "unpacked")
    assert (tmp_path / "unpacked" / "parlour.db").exists()


async def test_the_log_is_dated_and_rotates_while_the_server_runs(serve, wire, tmp_path, caplog):
    caplog.set_level("INFO", "parlour")
    url = (await serve()).url("127.0.0.1")
    await wire(url, "Ann")
    logging.getLogger("parlour").handlers[-1].rolloverAt = int(time.time())  # As at midnight.
    await wire(url, "Bob")
    today, earlier = (file.read_text() for file in sorted((tmp_path / "data/logs").iterdir()))
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d  Bob joined from 127.0.0.1\n", today)
    assert "Ann joined" in earlier
