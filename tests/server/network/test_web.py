"""What a browser needs of the server: its files, JSON, and the ways in."""

import gzip
import json
from socket import gethostname

import jsonschema
import pytest
from websockets.asyncio.client import connect

from parlour_protocol.refusal import Refusal
from parlour_server.games import GAMES
from support.wire import fetch

PAGE = {"Accept": "text/html"}


async def test_files_are_zipped_revalidated_and_only_the_pages_own(serve):
    listener = await serve()
    status, headers, page = await fetch(listener, "/", **PAGE)
    assert status == 200 and b"<parlour-app>" in page
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert (await fetch(listener, "/", If_None_Match=headers["ETag"], **PAGE))[0] == 304
    assert gzip.decompress((await fetch(listener, "/", Accept_Encoding="gzip", **PAGE))[2]) == page
    assert (await fetch(listener, "/app.js"))[1]["Content-Type"].startswith("text/javascript")
    for path in ("/", "/__init__.py", "/../parlour_client/__init__.py", "/%2e%2e/README.md"):
        status, _, text = await fetch(listener, path)
        assert b"parlour join 127.0.0.1" in text and status == (200 if path == "/" else 404)


@pytest.mark.parametrize("method", ["POST", "PUT", "OPTIONS"])
@pytest.mark.parametrize(
    "body",
    [None, b"a=1", b"x" * 200_000, [b"in ", b"chunks"]],
    ids=lambda body: type(body).__name__,
)
async def test_other_methods_are_answered(serve, method, body):
    status, headers, _ = await fetch(await serve(), "/", method, body)
    assert (status, headers["Allow"]) == (405, "GET, HEAD")


async def test_a_get_with_a_body_is_answered(serve):
    assert (await fetch(await serve(), "/", "GET", b"a=1"))[0] == 400


async def test_it_answers_to_the_name_it_announces_and_to_those_of_home_routers(serve):
    listener, machine = await serve(), gethostname().partition(".")[0]
    id = (await fetch(listener, "/"))[1]["Parlour-Server"]
    own = [
        f"parlour-{id[:12]}.local",
        *(f"{machine}.{d}" for d in ("lan", "fritz.box", "home.arpa")),
    ]
    for host in [*own, "parlour-000000000000.local", f"{machine}.example.com", "other.lan"]:
        how = {"Host": f"{host}:7275", "Origin": f"http://{host}:7275", **PAGE}
        statuses = [(await fetch(listener, path, **how))[0] for path in ("/", "/admission")]
        assert statuses == [200 if host in own else 403] * 2, host


async def test_no_web_leaves_the_note_on_how_to_join(serve, wire):
    listener = await serve(no_web=True)
    for path in ("/", "/app.js"):
        assert b"parlour join" in (await fetch(listener, path, **PAGE))[2]
    assert (await (await wire(listener.url("127.0.0.1"), "Ann")).ask("invitation"))["links"] == []


async def test_every_game_in_json_fits_the_published_schema(serve):
    listener = await serve()
    schema = json.loads((await fetch(listener, "/protocol.json"))[2])
    requests, replies = (
        jsonschema.Draft202012Validator(schema | {"anyOf": [{"$ref": f"#/$defs/{side}"}]})
        for side in ("request", "reply")
    )
    assert not requests.is_valid({"type": "join"}) and not replies.is_valid({"type": "state"})
    url = listener.url("127.0.0.1")
    async with connect(url, subprotocols=["parlour.json"], proxy=None) as socket:

        async def ask(**request):
            requests.validate(request := request | {"ref": 1})
            await socket.send(json.dumps(request))
            while True:
                frame = await socket.recv()
                assert isinstance(frame, str)
                replies.validate(reply := json.loads(frame))
                if "ref" in reply:
                    assert reply["type"] != "error", reply
                    return reply

        assert (await ask(type="ping"))["type"] == "pong"
        await ask(type="hello", protocol=1, name="Zoë")
        for game in GAMES:
            room = (await ask(type="create", game=game, seats=["me", "ai:easy"]))["room"]
            await ask(type="leave", room=room)
        for type in ("catalogue", "list", "history", "invitation"):
            await ask(type=type)
        for frame in ("[]", "{", '{"type": "ping", "ref": 1e999}', "[" * 5000, b"\x80"):
            await socket.send(frame)
            while (reply := json.loads(await socket.recv()))["type"] != "error":
                pass
            assert reply["code"] == "bad_message"


def test_a_code_carries_a_name_once_and_for_ten_minutes(house):
    ann = house.guest("Ann")
    code = ann.ask("carry")["code"]
    phone = house.guest("", code=code.lower().replace("-", " "))
    assert phone.welcome["name"] == "Ann" and phone.welcome["token"] != ann.welcome["token"]
    late = phone.ask("carry")["code"]
    with pytest.raises(Refusal, match="Check that code"):
        house.guest("", code=code)
    house.wait(601)
    with pytest.raises(Refusal, match="too old"):
        house.guest("", code=late)


async def test_a_text_frame_that_is_not_utf8_ends_the_session(serve, wire):
    listener = await serve()
    ann, bob = [await wire(listener.url("127.0.0.1"), name) for name in ("Ann", "Bob")]
    create = b"\x82\xa4type\xa6create\xa4game\xa5guess"
    masked = [b"\x81\x81\0\0\0\0\xff", b"\x82", bytes([0x80 | len(create)]), b"\0\0\0\0", create]
    ann.socket.transport.write(b"".join(masked))
    await ann.socket.wait_closed()
    assert ann.socket.close_code == 1007
    assert (await bob.ask("list"))["rooms"] == []
