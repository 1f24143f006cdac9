"""What a host can set, and what a browser gets."""

import asyncio
import json
import os
import urllib.request

import pytest
import trustme
from websockets.exceptions import InvalidStatus

from parlour_client import CannotConnect, Connection, Refusal
from parlour_client.dial import trusting
from support.wire import Wire


async def get(url):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with await asyncio.to_thread(opener.open, url.replace("ws", "http", 1)) as response:
        return response.read().decode()


async def test_a_browser_is_told_how_to_join_and_healthz_counts(url, wire):
    await (await wire(url, "Ann")).ask("create", game="guess")
    assert f"parlour join {url.removeprefix('ws://')}" in await get(url)
    health = json.loads(await get(url + "/healthz"))
    assert health.pop("tasks") > 0
    assert health == {"status": "ok", "protocol": 1, "players": 1, "rooms": 1, "playing": 1}


async def test_web_pages_are_refused_unless_allowed(serve):
    url = (await serve(allow_origin=["http://games.example/"])).url("127.0.0.1")
    with pytest.raises(InvalidStatus, match="403"):
        await Wire.open(url, origin="http://other.example")
    (await Wire.open(url, origin="http://games.example")).drop()


async def test_tls_is_verified(serve, tmp_path):
    authority, pem, ca = trustme.CA(), tmp_path / "server.pem", str(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    authority.cert_pem.write_to_path(ca)
    url = (await serve(cert=pem)).url("127.0.0.1")
    async with Connection(url, "Ann", tls=trusting(ca)) as ann:
        assert (await ann.create("guess")).status == "playing"
    with pytest.raises(CannotConnect, match=r"cannot be trusted.*--ca"):
        await Connection(url, "Bob").open()
    with pytest.raises(CannotConnect, match="mismatch"):
        await Connection(url.replace("127.0.0.1", "localhost"), "Bob", tls=trusting(ca)).open()
    with pytest.raises(CannotConnect, match="wss://"):
        await Connection(url.replace("wss", "ws"), "Bob").open()


async def test_a_bad_certificate_is_explained(server_process):
    server = await server_process("--cert", __file__)
    assert await server.ended() == 1 and "must be a PEM certificate" in server.output


@pytest.mark.parametrize("encoding", [None, "utf-8-sig", "utf-16"])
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
