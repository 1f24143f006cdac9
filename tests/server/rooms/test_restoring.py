"""What comes back after a crash, and what happens when the disk fails."""

import sqlite3
import sys
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from parlour_protocol.refusal import Refusal
from parlour_server.core.storage.database import StoreError
from parlour_server.core.storage.file import read_only_uri
from parlour_server.games import GAMES
from support.blackjack import chips_of, dealt

DAY = 24 * 60 * 60


def rows(house, table):
    return house.database.read(f"SELECT count(*) FROM {table}")[0][0]


def test_the_hidden_card_and_the_secret_are_the_same_after_a_crash(house):
    dealt(house, "T 9 K 8")
    house.chance.script = [42]
    house.guest("Bob").ask("create", game="guess")
    house.crash()
    ann = house.guest("Ann")
    assert (ann.move(action="stand")["view"]["dealer"], chips_of(ann)) == (["9S", "8S"], 1100)
    assert house.guest("Bob").move(number=42)["reason"] == "won"


def test_a_waiting_room_comes_back_and_the_ai_plays_on(house):
    code = house.guest("Ann").ask("create", game="tictactoe")["room"]
    bob = house.guest("Bob")
    bob.ask("create", game="tictactoe", seats=["me", "ai:hard"])
    bob.move(cell=1)
    house.crash()
    assert house.guest("Cat").ask("join", room=code)["status"] == "playing"
    bob = house.guest("Bob")
    house.wait(1)
    assert bob.view["board"] == "X...O...."


def test_no_one_hears_of_a_move_before_it_is_committed(house):
    ann, bob = house.pair()
    heard = len(ann.inbox), len(bob.inbox)
    ann.send("move", move={"cell": 5})
    assert (len(ann.inbox), len(bob.inbox)) == heard
    house.crash()
    assert house.guest("Bob").view["board"] == "........."


def test_tokens_are_stored_only_as_hashes(house):
    token = house.guest("Ann").welcome["token"]
    assert not any(token.encode() in file.read_bytes() for file in house.path.parent.glob("house*"))


def test_what_a_start_reads_does_not_grow_with_play(house):
    ann = house.guest("Ann")
    ann.ask("create", game="craps")
    for _ in range(300):
        house.chance.script = [3, 4]
        ann.move(action="bet", bet="pass", amount=500), ann.move(action="roll")
    before = ann.state
    assert rows(house, "steps") < 64 and rows(house, "pages") == 601 // 64
    house.crash()
    after = house.guest("Ann").state
    assert (after["view"], after["acted"]) == (before["view"], 600)


def test_a_room_that_cannot_be_restored_does_not_stop_the_rest(house, caplog):
    ann, _ = house.pair()
    ann.move(cell=5)
    broken = house.guest("Cat").ask("create", game="guess")["room"]
    house.database.write("UPDATE rooms SET record = x'c1' WHERE code = ?", broken)
    house.database.commit()
    house.crash()
    assert house.guest("Ann").view["board"] == "....X...."
    assert house.guest("Cat").ask("create", game="guess")["status"] == "playing"
    assert f"{broken} cannot be restored" in caplog.text and rows(house, "rooms") == 3


def test_a_failed_commit_refuses_all_of_its_moves_and_puts_their_rooms_back(house, monkeypatch):
    ann, bob = house.pair()
    cat = house.guest("Cat")
    cat.ask("create", game="guess")
    before = bob.state, cat.state

    def fail():
        raise StoreError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(house.database, "commit", fail)
        refs = ann.send("move", move={"cell": 5}), cat.send("create", game="craps")
        house.wait()
    assert ann.answer(refs[0])["code"] == cat.answer(refs[1])["code"] == "not_saved"
    assert (bob.state, cat.state) == before
    assert ann.ask("move", move={"cell": 1}, n=0)["view"]["board"] == "X........"
    assert cat.move(number=50)["room"] == before[1]["room"]


def test_a_failed_write_that_a_reader_meets_first_still_refuses_its_move(house):
    ann, _ = house.pair()
    house.database.read("PRAGMA query_only = 1")
    ref = ann.send("move", move={"cell": 5})
    ann.send("history")
    house.database.read("PRAGMA query_only = 0")
    house.wait()
    assert ann.answer(ref)["code"] == "not_saved"
    assert ann.move(cell=1)["view"]["board"] == "X........"


def test_a_join_or_hello_that_cannot_be_saved_leaves_nothing_behind(house):
    ann = house.guest("Ann")
    code = ann.ask("create", game="tictactoe", seats=["me", "me"], clock=60)["room"]
    ann.ask("park")
    bob = house.guest("Bob")
    bob.ask("create", game="guess"), bob.drop()
    house.database.read("PRAGMA query_only = 1")
    assert ann.refused("join", room=code) == "not_saved"
    with pytest.raises(Refusal, match="could not save"):
        house.guest("Bob")
    house.database.read("PRAGMA query_only = 0")
    assert ann.ask("list")["names"] == ["Ann"]
    house.wait(50)
    ann.ask("join", room=code), ann.move(cell=5)
    house.wait(50)
    assert (ann.state["status"], ann.view["board"]) == ("playing", "....X....")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's prlimit")
async def test_a_really_full_disk_loses_nothing(server_process, wire):
    import resource

    server = await server_process()
    ann = await wire(server.url, "Ann")
    await ann.ask("create", game="tictactoe", seats=["me", "me"])
    await ann.ask("move", move={"cell": 1})
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    assert (await ann.ask("move", move={"cell": 2}))["code"] == "not_saved"
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert (await ann.ask("move", move={"cell": 3}))["view"]["board"] == "X.O......"
    await server.kill()
    again = await wire((await server.start()).url, "Ann", token=ann.welcome["token"])
    assert (await again.receive())["view"]["board"] == "X.O......"


@pytest.mark.parametrize("method", ["apply", "view"])
def test_a_fault_in_one_room_reaches_no_other(house, monkeypatch, method):
    ann, _ = house.pair()
    cat = house.guest("Cat")
    cat.ask("create", game="guess")
    with monkeypatch.context() as patch:
        patch.setattr(GAMES["guess"], method, lambda *_: 1 / 0)
        refs = ann.send("move", move={"cell": 5}), cat.send("move", move={"number": 1})
        house.wait()
    assert ann.answer(refs[0])["applied"] and cat.answer(refs[1])["code"] == "server_error"
    assert cat.ask("move", move={"number": 1}, n=0)["applied"]


@pytest.mark.parametrize("failure", [ZeroDivisionError(), Refusal("not_allowed", "No.")], ids=repr)
def test_a_fault_or_a_refusal_in_mid_change_leaves_none_of_it_and_spares_the_rest(house, failure):
    def fail(*_):
        raise failure

    ann, bob = house.pair()
    cat, dan = house.guest("Cat"), house.guest("Dan")
    cat.ask("create", game="guess"), dan.ask("create", game="guess"), dan.ask("list")
    before = bob.state, dan.state
    house.app.rooms.live.on_change.append(fail)
    refs = (
        cat.send("move", move={"number": 1}),
        ann.send("resign"),
        dan.send("create", game="craps"),
    )
    house.wait()
    house.app.rooms.live.on_change.remove(fail)
    assert cat.answer(refs[0])["applied"] and (bob.state, dan.state) == before
    assert ann.answer(refs[1])["type"] == dan.answer(refs[2])["type"] == "error"
    assert [rows(house, table) for table in ("pages", "results", "rooms")] == [0, 0, 3]
    assert ann.move(cell=5)["status"] == dan.move(number=1)["status"] == "playing"
    house.crash()
    assert house.guest("Cat").state["acted"] == 1


def test_recovery_reads_nothing_and_no_one_loses_on_time_for_the_disk(house, monkeypatch):
    def fail(*_):
        raise StoreError("disk I/O error")

    ann, _ = house.pair(clock=5)
    with monkeypatch.context() as patch:
        patch.setattr(house.database, "commit", fail)
        patch.setattr(house.database, "read", fail)
        for _ in range(3):
            house.wait(4)
            assert ann.refused("move", move={"cell": 5}) == "not_saved"
    assert ann.move(cell=5)["status"] == "playing"


def test_an_answer_holds_no_event_of_a_later_move(house):
    ann, bob = house.pair()
    ann.move(cell=1)
    resent = ann.send("move", move={"cell": 1}, n=0)
    bob.move(cell=2)
    assert (ann.answer(resent)["view"]["board"], ann.answer(resent)["events"]) == ("X........", [])


def test_parked_games_outlast_any_date_and_are_all_listed(house):
    ann = house.guest("Ann")
    codes = [ann.ask("create", game="guess")["room"] for _ in range(200)]
    ann.drop()
    house.wait(120)
    assert not house.rooms
    house.crash(down_for=400 * DAY)
    house.wait(2 * DAY)
    assert [room["room"] for room in house.guest("Ann").ask("unfinished")["rooms"]] == codes[::-1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on a file's size")
async def test_a_start_on_a_full_disk_gets_advice(server_process, wire):
    import resource

    server = await server_process()
    await wire(server.url, "Ann")
    await server.kill()
    full = await server_process(
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    )
    assert await full.ended() == 1 and "Do not delete parlour.db-wal" in full.output


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\parlour.db"), "file:////nas/games/parlour.db"),
        (PureWindowsPath(r"C:\My games\parlour.db"), "file:///C:/My%20games/parlour.db"),
        (PurePosixPath("/a?b#c/parlour.db"), "file:///a%3Fb%23c/parlour.db"),
    ],
)
def test_sqlite_is_given_a_uri_with_no_host(path, uri):
    assert read_only_uri(path) == f"{uri}?mode=ro"


def spoil(path, how):
    content = path.read_bytes()
    if how in ("newer", "foreign"):
        with sqlite3.connect(path) as file:
            file.execute(f"PRAGMA {'user_version' if how == 'newer' else 'application_id'} = 99")
        file.close()
    elif how == "cut short":
        path.write_bytes(content[: len(content) // 2])
    else:
        start = 0 if how == "no header" else 8192
        path.write_bytes(content[:start] + b"\xff" * 4096 + content[start + 4096 :])


@pytest.mark.parametrize(
    ("how", "said"),
    [
        ("newer", "from a newer Parlour"),
        ("foreign", "not Parlour's"),
        *[(how, "is damaged") for how in ("cut short", "no header", "bad page")],
    ],
)
def test_a_database_that_will_not_do_is_explained_and_left_untouched(build_house, how, said):
    house = build_house()
    house.pair()
    house.close()
    spoil(house.path, how)
    content = house.path.read_bytes()
    with pytest.raises(StoreError, match=said):
        build_house()
    assert house.path.read_bytes() == content


def test_a_locked_database_is_explained(build_house):
    build_house().database.insert("INSERT INTO server VALUES ('other')")
    with pytest.raises(StoreError, match="locked by another program"):
        build_house()
