"""Who is let in, and whom a proxy or a door may speak for."""

import asyncio
import json
import socket
from types import SimpleNamespace

import psutil
import pytest
import trustme
from websockets.exceptions import InvalidStatus

from parlour_protocol.server_keys import checked_by_key, proof
from parlour_server.limits import Limits
from parlour_server.network import admission
from support.wire import Wire, fetch

PROXY = {"trust_proxy": ["127.0.0.1"]}
LOCAL = ["10.1.2.3", "172.31.0.1", "192.168.1.9:5555", "169.254.1.1", "100.100.1.1", "fd00::1"]
LOCAL += ["[fe80::1]:80", "::ffff:192.168.1.9", "203.0.113.7, 192.168.1.9"]
PUBLIC = [
    "203.0.113.7",
    "172.32.0.1",
    "100.128.0.1",
    "2001:db8::1",
    "2001::1",
    "::ffff:203.0.113.7",
]
PUBLIC += ["192.168.1.9, 203.0.113.7"]


async def status_for(listener, address, path="/admission"):
    return (await fetch(listener, path, X_Forwarded_For=address))[0]


async def test_with_no_password_only_local_networks_get_in(serve, caplog):
    listener = await serve(**PROXY)
    assert {await status_for(listener, address) for address in LOCAL} == {200}
    with caplog.at_level("INFO"):
        for path in ("/admission", "/", "/healthz"):
            assert {await status_for(listener, address, path) for address in PUBLIC} == {403}
    with pytest.raises(InvalidStatus) as refused:
        headers = {"X-Forwarded-For": PUBLIC[0]}
        await Wire.open(listener.url("127.0.0.1"), additional_headers=headers)
    for told in (refused.value.response.body.decode(), caplog.text):
        assert "203.0.113.7" in told and "--password" in told and "--public" in told
    assert caplog.text.count("203.0.113.7 is outside") == 1
    assert await status_for(listener, "unknown") == 400


@pytest.mark.parametrize("choice", [{"public": True}, {"password": "sesame"}])
async def test_the_host_can_choose_otherwise(serve, choice):
    assert await status_for(await serve(**PROXY, **choice), PUBLIC[0]) == 200


async def test_a_public_address_on_the_same_link_is_local(serve, monkeypatch):
    own = SimpleNamespace(family=socket.AF_INET6)
    own.address, own.netmask = "2001:db8:1:2::5", "ffff:ffff:ffff:ffff::"
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"wlan0": [own]})
    listener = await serve(**PROXY)
    assert await status_for(listener, "2001:db8:1:2::77") == 200
    assert await status_for(listener, "2001:db8:1:3::77") == 403


@pytest.mark.parametrize("is_trusted", [True, False])
async def test_a_proxy_s_guests_count_as_themselves_only_if_it_is_trusted(serve, stack, is_trusted):
    listener = await serve(limits=Limits(per_address=1), **PROXY if is_trusted else {})
    headers = {"X-Forwarded-For": "10.0.0.1"}
    stack.callback((await Wire.open(listener.url("127.0.0.1"), additional_headers=headers)).drop)
    assert await status_for(listener, "10.0.0.1") == 429
    assert await status_for(listener, "10.0.0.2") == (200 if is_trusted else 429)
    assert await status_for(listener, PUBLIC[0]) == 403


@pytest.mark.parametrize("header", ["Parlour-Guest", "Parlour-Door"])
async def test_a_door_must_prove_itself(serve, tmp_path, header):
    listener = await serve()

    async def status_with(key, server_key=listener.certificate.key):
        proved = {"Parlour-Door-Proof": proof(key, "door", server_key)}
        return (await fetch(listener, "/admission", **{header: "10.0.0.1"} | proved))[0]

    assert (await fetch(listener, "/admission", **{header: "10.0.0.1"}))[0] == 403
    assert await status_with(b"") == await status_with(b"second") == 403
    (tmp_path / "data" / "door.key").write_bytes(b"\xef\xbb\xbffirst\r\nsecond\r\n")
    assert await status_with(b"first") == await status_with(b"second") == 200
    assert await status_with(b"second", "SHA256:of another server") == 403


async def test_with_a_certificate_nothing_crosses_the_network_in_clear(
    serve, tmp_path, monkeypatch
):
    pem = tmp_path / "server.pem"
    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    listener = await serve(cert=pem)
    monkeypatch.setattr(admission, "is_this_machine", lambda _: False)
    status, headers, _ = await fetch(listener, "/screen")
    assert (status, headers["Location"]) == (307, f"https://127.0.0.1:{listener.port}/screen")
    with pytest.raises(InvalidStatus, match="403"):
        await Wire.open(f"ws://127.0.0.1:{listener.port}")
    (await Wire.open(listener.url("127.0.0.1"), ssl=checked_by_key())).drop()


async def test_the_addresses_are_only_for_those_who_gave_the_password(serve, wire):
    url = (await serve(password="sesame")).url("127.0.0.1")
    ways = await (await wire(url, "Ann", password="sesame")).ask("invitation")
    assert ways["links"] and ways["commands"]
    for key in (None, "wrong", ways["screen"].partition("#")[2]):
        await (screen := await wire(url)).ask("screen", key=key)
        assert "127.0.0.1" not in json.dumps(await screen.ask("invitation"))


async def test_a_goodbye_after_an_https_answer_is_no_fault(serve, caplog):
    listener = await serve()

    def get_as_curl_does():
        with checked_by_key().wrap_socket(socket.socket()) as link:
            link.connect(("127.0.0.1", listener.port))
            link.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            answer = b"".join(iter(link.recv, b""))
            link.unwrap()
        return answer

    assert (await asyncio.to_thread(get_as_curl_does)).startswith(b"HTTP/1.1 200")
    await fetch(listener, "/healthz")  # By its answer, the goodbye has been read.
    assert "fault" not in caplog.text
