"""A secret goes only to the server that it is for, and never in clear."""

import asyncio
import hashlib
import json
from contextlib import asynccontextmanager

import pytest
import trustme

from parlour_client import CannotConnect, Connection
from parlour_client.local.user import User
from parlour_client.net.dial import KeyChanged, trusting
from parlour_client.profile import OwnProfile
from parlour_server.server import running
from parlour_server.settings import Settings
from parlour_system.folders import read_host_key
from support.impostor import Impostor, fake_server
from support.proxy import Proxy
from support.terminal import ENTER
from support.wire import Wire, fetch

TOKEN = "t" * 43


@pytest.fixture
def server(tmp_path):
    """Each time on the same folder, and so at the same address."""

    @asynccontextmanager
    async def start(**how):
        settings = Settings("127.0.0.1", 0, tmp_path / "data", password="sesame", **how)
        async with running(settings) as listener:
            listener.address = f"127.0.0.1:{listener.port}"
            yield listener

    return start


async def visit(home, address, password=None, key=None, **how):
    connection = await User(OwnProfile(home), "Ann", **how).connect(address, password, key)
    await connection.close()
    return connection


async def old_profile(home, listener, tmp_path):
    """As a release with no keys left it. Returns the server's id."""
    ann = await Wire.open(f"ws://{listener.address}")
    await ann.ask("hello", protocol=1, name="Ann", token=TOKEN, password="sesame")
    ann.drop()
    id = (await fetch(listener, "/"))[1]["Parlour-Server"]
    memory = {"tokens": {"bob": "refused", "ann": TOKEN}, "passwords": "sesame"}
    memory |= {"host_keys": read_host_key(tmp_path / "data"), "servers": listener.address}
    home.mkdir()
    (home / "profile.json").write_text(json.dumps({k: {id: v} for k, v in memory.items()}))
    return id


def certificate(tmp_path, authority):
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "pem")
    return tmp_path / "pem"


@pytest.mark.parametrize("scheme", ["", "ws://", "http://", "wss://"])
async def test_no_secret_crosses_the_wire_however_the_address_is_spelt(
    server, home, tmp_path, scheme
):
    async with server() as listener, Proxy(listener.port) as tap:
        user, key = User(OwnProfile(home), "Ann"), read_host_key(tmp_path / "data")
        ann = await user.connect(tap.url.replace("ws://", scheme), "sesame")
        await ann.unlock(key)
        await ann.close()
    assert ann.server_key == listener.certificate.key
    # A client's frames are masked, so it is the first byte that shows them to be encrypted.
    assert tap.captured[:1] == b"\x16" and ann.token.encode() not in tap.captured


@pytest.mark.parametrize("shows", ["the same id", "another id", "no TLS"])
async def test_an_impostor_at_the_same_address_is_sent_nothing(server, home, shows, monkeypatch):
    monkeypatch.setattr("parlour_client.net.dial.SECONDS_TO_ANSWER", 1 if shows == "no TLS" else 60)
    async with server() as listener:
        ann = await visit(home, listener.address, "sesame")
    id, impostor = "another" if shows == "another id" else ann.server.id, Impostor()
    async with fake_server(impostor, id, listener.port, tls=shows != "no TLS"):
        with pytest.raises(CannotConnect if shows == "no TLS" else KeyChanged):
            await visit(home, f"ws://{listener.address}", "sesame")
        with pytest.raises(CannotConnect):
            await Connection(listener.address, "Bot", keep_name=True, password="sesame").open()
    assert impostor.heard == []
    async with server():
        assert (await visit(home, listener.address)).token == ann.token


async def test_a_connection_holds_to_the_key_that_it_first_saw_or_was_handed(server):
    async with server() as listener:
        ann = await Connection(listener.address, "Ann", password="sesame").open()
    async with fake_server(impostor := Impostor(), ann.server.id, listener.port) as address:
        with pytest.raises(CannotConnect, match="another key"):
            await ann.wait_until(lambda: False)
        with pytest.raises(CannotConnect, match="another key"):
            await Connection(address, "Bob", server_key=ann.server_key).open()
    assert impostor.heard == []


async def test_an_impostor_that_announces_itself_elsewhere_ends_no_game(server):
    async with server() as listener:
        elsewhere = asyncio.Future()
        how = {"password": "sesame", "relocate": lambda _: elsewhere}
        ann = await Connection(listener.address, "Ann", **how).open()
    async with fake_server(impostor := Impostor(), ann.server.id) as address:
        elsewhere.set_result(address)
        await impostor.was_visited.wait()
        async with server():
            assert (await ann.lobby()).online == 1 and impostor.heard == []
            await ann.close()


@pytest.mark.parametrize("profile", ["old", "new"])
async def test_an_impostor_that_is_let_in_still_learns_no_secret(server, home, tmp_path, profile):
    async with server() as listener:
        id = await old_profile(home, listener, tmp_path)
        if profile == "new":
            await visit(home, listener.address)
    async with fake_server(impostor := Impostor(), id, listener.port):
        with pytest.raises(KeyChanged) as changed:
            await visit(home, listener.address)
        with pytest.raises(Exception, match="The password, please"):
            await visit(home, listener.address, key=changed.value.key)
    for secret in (TOKEN, "sesame", read_host_key(tmp_path / "data")):
        assert impostor.heard and secret not in str(impostor.heard)
    async with server():
        again = await visit(home, listener.address, "sesame", listener.certificate.key)
    assert again.token == TOKEN


async def test_a_token_that_has_leaked_brings_an_impostor_nothing_more(server, home, tmp_path):
    async with server() as listener:
        id = await old_profile(home, listener, tmp_path)
        await visit(home, listener.address)
    async with fake_server(impostor := Impostor(TOKEN), id, listener.port):
        with pytest.raises(KeyChanged) as changed:
            await visit(home, listener.address)
        impostor.key = changed.value.key
        with pytest.raises(Exception, match="The password, please"):
            await visit(home, listener.address, key=impostor.key)
    assert TOKEN in (heard := str(impostor.heard))
    assert "sesame" not in heard and read_host_key(tmp_path / "data") not in heard


async def test_an_authority_vouches_only_for_the_address_that_was_known(
    server, home, tmp_path, monkeypatch
):
    async with server() as listener:
        id = await old_profile(home, listener, tmp_path)
    (authority := trustme.CA()).cert_pem.write_to_path(ca := str(tmp_path / "ca.pem"))
    monkeypatch.setenv("SSL_CERT_FILE", ca)
    async with fake_server(Impostor(), id, authority=authority) as elsewhere:
        with pytest.raises(KeyChanged):
            await visit(home, elsewhere)


async def test_a_profile_from_before_keys_keeps_its_secrets(server, home, tmp_path):
    async with server() as listener:
        await old_profile(home, listener, tmp_path)
        ann = await visit(home, listener.address)
    assert (ann.token, ann.is_host) == (TOKEN, True)


async def test_at_a_new_address_it_keeps_its_names_and_can_still_go_back(server, home, tmp_path):
    async with server() as listener, Proxy(listener.port) as new_address:
        id = await old_profile(home, listener, tmp_path)
        ann = await visit(home, new_address.url, "sesame")
    assert (ann.token, ann.is_host) == (TOKEN, False)
    assert OwnProfile(home).memory.tokens[id]["ann"] == TOKEN


async def test_a_bot_keeps_the_name_that_it_took_on_a_plain_link(server, home):
    async with server() as listener:
        how, tokens = {"keep_name": True, "password": "sesame"}, set()
        for scheme in ("ws://", "", "ws://", "wss://"):
            async with Connection(scheme + listener.address, "Robo", **how) as bot:
                tokens.add(bot.token)
    file = hashlib.sha256(f"{bot.server.id} robo".encode()).hexdigest()[:32]
    assert tokens == {(home / "bots" / file).read_text()}


@pytest.mark.parametrize("trusted", ["by --ca", "by the system"])
@pytest.mark.parametrize("can_prove", [True, False], ids=["direct", "as behind a proxy"])
async def test_a_renewal_that_an_authority_vouches_for_loses_no_name(
    server, home, tmp_path, monkeypatch, trusted, can_prove
):
    (authority := trustme.CA()).cert_pem.write_to_path(ca := str(tmp_path / "ca.pem"))
    how = {"tls": trusting(ca)} if trusted == "by --ca" else {}
    if not how:
        monkeypatch.setenv("SSL_CERT_FILE", ca)
    if not can_prove:
        monkeypatch.setattr("parlour_server.players.requests.names.is_proof", lambda *_: False)
    visits = []
    for password in ("sesame", None):
        async with server(cert=certificate(tmp_path, authority)) as listener:
            visits.append(await visit(home, listener.address, password, **how))
    assert visits[0].token == visits[1].token and visits[0].server_key != visits[1].server_key


async def test_a_changed_key_is_explained_and_there_is_a_way_on(server, home, tmp_path, terminal):
    async with server() as listener:
        await visit(home, listener.address, "sesame")
    (tmp_path / "data" / "identity.pem").unlink()
    async with server() as listener:
        script = await terminal("export", listener.address, "--name", "Ann", size=(400, 24))
        await script.sees(f"--server-key {listener.certificate.key}")
        assert await script.ended() == 1
        ann = await terminal("join", listener.address, "--name", "Ann")
        await ann.sees("key has changed", listener.certificate.key)
        await ann.press(ENTER + "y", "has a password")
        await ann.press("sesame" + ENTER, "Online (1)")
