"""The page that `parlour arena --html` writes, opened from the disk."""

import asyncio

from support.bots import HONEST, arena, bot

MARKUP = "</script><img src=x onerror=alert(1)>"


async def test_a_planted_bug_is_found_from_the_report_of_a_resumed_ladder(phone, tmp_path):
    (folder := tmp_path / "class").mkdir()
    bot(folder, "<b>ann", HONEST.replace('"thinking"', repr(MARKUP)))
    bot(folder, "bob", HONEST.replace("    taken |=", "    1 / (len(taken) < 4)\n    taken |="))
    words = "ultimate", folder, "--games=2", "--move-ms=30000", "--record", tmp_path / "games"
    await asyncio.to_thread(arena, *words)
    await asyncio.to_thread(arena, *words, "--html", page := tmp_path / "report.html")
    teacher = await phone()
    await teacher.page.goto(page.as_uri())
    await teacher.sees("1. <b>ann", "95% interval")
    await teacher.look("arena-ranking")
    await teacher.page.get_by_role("link", name="2. bob").click()
    await teacher.page.get_by_text("exited with status 1").first.click()
    await teacher.sees("Turn 6 of 6", "ZeroDivisionError", "It was sent")
    await teacher.page.keyboard.press("Home")
    await teacher.sees("row 0, column 0 (11 in Parlour's notation)", MARKUP, "0 0 a remark")
    await teacher.look("arena-game")
    await teacher.page.get_by_label("Next turn").click()
    await teacher.sees("Turn 2 of 6")


async def test_the_engine_marks_the_move_that_lost(phone, tmp_path):
    flags = "--games=1", "--move-ms=30000", "--review", "--html", (page := tmp_path / "report.html")
    last = HONEST.replace("legal[0]", "legal[-1]")
    await asyncio.to_thread(
        arena, "tictactoe", bot(tmp_path, "a"), bot(tmp_path, "b", last), *flags
    )
    student = await phone()
    await student.page.goto(f"{page.as_uri()}#game/0")
    await student.sees("Turn 4 lost the game. Better was row 0, column 2")
