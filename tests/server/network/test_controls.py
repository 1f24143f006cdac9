"""What a host can set, and what a browser gets."""

import json
import os
import shutil
import socket
from pathlib import Path

import pytest
import trustme
from websockets.exceptions import InvalidStatus

from parlour_client import CannotConnect, Connection, Refusal
from parlour_client.net.dial import trusting
from parlour_system.folders import occupy
from support.wire import Wire, get


async def test_a_browser_is_told_how_to_join_and_healthz_counts(url, wire):
    await (await wire(url, "Ann")).ask("create", game="guess")
    assert f"parlour join {url.removeprefix('ws://')}" in await get(url)
    health = json.loads(await get(url + "/healthz"))
    assert health.pop("tasks") > 0
    assert health == {"status": "ok", "protocol": 1, "players": 1, "rooms": 1, "playing": 1}


async def test_an_offer_of_http_2_is_passed_over(url):
    assert '"ok"' in await get(url + "/healthz", Upgrade="h2c")


async def test_web_pages_are_refused_unless_allowed_or_the_server_s_own(serve):
    listener = await serve(allow_origin=["HTTP://Games.Example:80/", "https://b.example"])
    url, port = listener.url("127.0.0.1"), listener.port
    for origin in ("http://games.example", "https://B.example:443", f"http://127.0.0.1:{port}"):
        (await Wire.open(url, origin=origin)).drop()
    for origin in ("http://b.example", "http://127.0.0.1:1", "null", "http://[", "http://a:b"):
        with pytest.raises(InvalidStatus, match="403"):
            await Wire.open(url, origin=origin)

    async def open_as(host):
        link = socket.create_connection(("127.0.0.1", port))
        (await Wire.open(f"ws://{host}:{port}", sock=link, origin=f"http://{host}:{port}")).drop()

    await open_as("localhost"), await open_as(socket.gethostname())
    with pytest.raises(InvalidStatus, match="403"):
        await open_as("pointed-here.example")


async def test_tls_is_verified(serve, tmp_path):
    authority, pem, ca = trustme.CA(), tmp_path / "server.pem", str(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    authority.cert_pem.write_to_path(ca)
    url = (await serve(cert=pem)).url("127.0.0.1")
    async with Connection(url, "Ann", tls=trusting(ca)) as ann:
        assert (await ann.create("guess")).status == "playing"
    trustme.CA().cert_pem.write_to_path(other := str(tmp_path / "other.pem"))
    with pytest.raises(CannotConnect, match=r"cannot be trusted.*--ca"):
        await Connection(url, "Bob", tls=trusting(other)).open()
    with pytest.raises(CannotConnect, match="mismatch"):
        await Connection(url.replace("127.0.0.1", "localhost"), "Bob", tls=trusting(ca)).open()


async def test_a_bad_certificate_is_explained(server_process):
    server = await server_process("--cert", __file__)
    assert await server.ended() == 1 and "must be a PEM certificate" in server.output


@pytest.mark.parametrize("encoding", [None, "utf-8-sig"])
async def test_the_password_comes_from_the_environment_or_a_file(
    server_process, tmp_path, encoding
):
    if encoding:
        (tmp_path / "secret").write_text("sésame\r\n", encoding)
        server = await server_process("--password-file", tmp_path / "secret")
    else:
        server = await server_process(env=os.environ | {"PARLOUR_PASSWORD": "sésame"})
    with pytest.raises(Refusal, match="has a password"):
        await Connection(server.url, "Ann").open()
    async with Connection(server.url, "Ann", password="sésame") as ann:
        assert ann.online


async def test_a_name_is_freed_while_the_server_runs_and_keeps_its_game(server_process, wire):
    server = await server_process()
    code = (await (await wire(server.url, "Ann")).ask("create", game="guess"))["room"]
    assert await (await server_process("--free-name", "ann")).ended() == 0
    assert (await wire(server.url, "Ann")).welcome["room"] == code
    assert (await (await wire(server.url)).ask("hello", protocol=1, name="Ann"))[
        "code"
    ] == "name_taken"
    unknown = await server_process("--free-name", "Bob")
    assert await unknown.ended() == 1 and "No one on this server" in unknown.output


async def test_a_name_is_not_freed_in_a_folder_that_another_has_locked(server_process, tmp_path):
    old = Path(__file__).parents[2] / "fixtures" / "format-1" / "parlour.db"
    with occupy(tmp_path / "data"):
        copy = Path(shutil.copy(old, tmp_path / "data"))
        refused = await server_process("--free-name", "Ann 0")
        assert await refused.ended() != 0 and "Another Parlour server" in refused.output
    assert copy.read_bytes() == old.read_bytes()


async def test_a_name_is_freed_while_no_server_runs(server_process, wire):
    server = await server_process()
    await wire(server.url, "Ann")
    await server.kill()
    assert await (await server_process("--free-name", "ann")).ended() == 0
    assert (await wire((await server.start()).url, "Ann")).welcome["name"] == "Ann"
