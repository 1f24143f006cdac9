"""Real sockets, spoken to with nothing but msgpack."""

import gc

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from parlour_server.rooms.model.room import Room


async def test_two_people_play_a_whole_game_while_a_third_watches(url, wire):
    ann, bob, cat = [await wire(url, name) for name in ("Ann", "Bob", "Cat")]
    await bob.ask("list")
    code = (await ann.ask("create", game="tictactoe"))["room"]
    lobby = await bob.next(lambda message: message.get("rooms"))
    assert lobby["rooms"][0]["seats"] == [{"name": "Ann", "online": True}, None]
    await bob.ask("join", room=code)
    await cat.ask("join", room=code, watch=True)
    for turn, cell in enumerate([1, 2, 3, 5, 4, 6, 8, 7, 9]):
        player = (ann, bob)[turn % 2]
        state = await player.my_turn()
        assert (await player.ask("move", move={"cell": cell}, n=state["acted"]))["applied"]
    end = await cat.until(lambda state: state["status"] == "over")
    assert (end["view"]["board"], end["winners"], end["reason"]) == ("XOXXOOOXX", [], "draw")
    assert [state["version"] for state in cat.pushed] == list(range(4, 13))


async def test_the_answer_holds_the_move_and_the_ai_replies_in_a_push(url, wire):
    ann = await wire(url, "Ann")
    await ann.ask("create", game="tictactoe", seats=["me", "ai:hard"], options=None, new_field=1)
    assert (await ann.ask("move", move={"cell": 1}))["view"]["board"] == "X........"
    reply = await ann.receive()
    assert "ref" not in reply and reply["view"]["board"] == "X...O...."


async def test_a_closed_room_is_freed_without_the_collector(serve, wire, stack):
    ann = await wire((await serve()).url("127.0.0.1"), "Ann")
    gc.disable()
    stack.callback(gc.enable)
    code = (await ann.ask("create", game="tictactoe", seats=["ai:hard", "me"], clock=60))["room"]
    await ann.my_turn()
    await ann.ask("leave")
    assert not [each for each in gc.get_objects() if type(each) is Room and each.code == code]


async def test_the_handshake_names_the_server(url, wire):
    ids = {(await wire(url)).socket.response.headers["Parlour-Server"] for _ in range(2)}
    assert len(ids) == 1


async def test_a_name_is_claimed_and_resumed_by_its_token(url, wire):
    ann = await wire(url, "Ann")
    code = (await ann.ask("create", game="tictactoe"))["room"]
    other = await wire(url)
    for token in (None, "x" * 40):
        refusal = await other.ask("hello", protocol=1, name="ANN", token=token)
        assert refusal["code"] == "name_taken"
    again = await wire(url, "ann", token=ann.welcome["token"])
    assert (again.welcome["name"], again.welcome["room"]) == ("Ann", code)
    assert (await again.receive())["you"] == 0
    assert (await ann.receive())["code"] == "replaced"
    with pytest.raises(ConnectionClosed):
        await ann.receive()
    assert (await again.ask("join", room=code))["seats"][0]["online"]


async def test_only_a_long_token_is_adopted(url, wire):
    assert (await wire(url, "Ann", token="a" * 32)).welcome["token"] == "a" * 32
    assert len((await wire(url, "Bob", token="b" * 31)).welcome["token"]) > 32


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        ({"type": "list"}, "bad_message"),
        ({"type": "hello", "protocol": 2}, "bad_version"),
        ({"type": "hello", "protocol": True, "name": "Ann"}, "bad_message"),
        ({"type": "hello", "protocol": 1, "name": " \u202e\n"}, "bad_name"),
        ({"type": "hello", "protocol": 1, "name": "n" * 21}, "bad_name"),
        ({"type": "dance"}, "bad_message"),
    ],
)
async def test_a_refusal_has_a_code_a_sentence_and_the_ref(url, wire, request_, code):
    stranger = await wire(url)
    refusal = await stranger.ask(**request_)
    assert refusal["code"] == code and refusal["message"].endswith(".")
    assert (await stranger.ask("hello", protocol=1, name="Ann"))["type"] == "welcome"


@pytest.mark.parametrize(
    "frame",
    ["text", b"", b"\xc1", msgpack.packb([1]), msgpack.packb({1: 2}), b"\x91" * 1020 + b"\xc0"],
    ids=["text", "empty", "invalid", "list", "integer key", "deep"],
)
async def test_a_malformed_frame_is_answered_and_the_link_lives_on(url, wire, frame):
    ann = await wire(url, "Ann")
    await ann.socket.send(frame)
    assert (await ann.receive())["code"] == "bad_message"
    assert (await ann.ask("list"))["type"] == "lobby"
