"""Finding a server by mDNS, between network namespaces that the test makes for itself."""

import asyncio
import os
import shutil
import subprocess

import pytest

from support.process import BIN
from support.terminal import ENTER

ON = {"PARLOUR_DISCOVERY": "on"}


def ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True)


@pytest.fixture
def machines():
    """Two machines joined by a cable, and to nothing else. The first also has a dead address."""
    attic, study = names = [f"parlour-{os.getpid()}-{name}" for name in ("attic", "study")]
    if not shutil.which("ip"):
        pytest.skip("network namespaces need iproute2")
    try:
        try:
            for name in names:
                ip(f"netns add {name}")
            ip(f"-n {attic} link add eth0 type veth peer name eth0 netns {study}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"network namespaces cannot be made here: {error.stderr.decode().strip()}")
        ip(f"-n {attic} address add 198.51.100.1/24 dev eth0")
        for number, name in enumerate(names, 1):
            ip(f"-n {name} address add 192.0.2.{number}/24 dev eth0")
            ip(f"-n {name} link set lo up")
            ip(f"-n {name} link set eth0 up")
        yield [("ip", "netns", "exec", name) for name in names]
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], capture_output=True)


async def test_a_friend_finds_the_host_and_they_play(machines, terminal, tmp_path):
    attic, study = ([*machine, BIN / "parlour"] for machine in machines)
    ann = await terminal("host", "--name", "Ann", program=attic, env=ON)
    await ann.sees("parlour join 19")
    await ann.press("1", "Waiting for a player")
    elsewhere = ON | {"PARLOUR_HOME": str(tmp_path / "study")}
    cat = await terminal("--name", "Cat", program=study, env=elsewhere)
    await cat.sees("Nearby")
    bob = await terminal("join", "--name", "Bob", program=study, env=elsewhere)
    await bob.sees("Lobby of 192.0.2.1", "waiting")
    await bob.press(ENTER, "Ann to play")
    for turn, cell in enumerate("14253"):
        await (ann, bob)[turn % 2].sees("Your turn")
        (ann, bob)[turn % 2].type(cell)
        await (ann, bob)[turn % 2].loses("Your turn")
    await bob.sees("Ann wins")
    await ann.press("qq", "Stop the server?")
    ann.type("y")
    await cat.loses("Nearby")


async def test_two_servers_are_offered_and_one_on_loopback_is_not(
    machines, terminal, server_process, tmp_path
):
    attic, study = machines
    await asyncio.gather(
        *(
            server_process(
                "--host", host, "--data", tmp_path / host, inside=attic, env=os.environ | ON
            )
            for host in ("127.0.0.1", "0.0.0.0", "192.0.2.1")
        )
    )
    bob = await terminal("--name", "Bob", program=[*study, BIN / "parlour"], env=ON)
    await bob.until(lambda: bob.text.count("Nearby") == 2)
    cat = await terminal(
        "join", "--name", "Cat", "--plain", program=[*attic, BIN / "parlour"], env=ON
    )
    await cat.sees("Which server?", "2: ")
    assert "3: " not in cat.text
    await cat.press("2" + ENTER, "Online (1): Cat")


@pytest.mark.parametrize("network", ["192.0.2.{}/24", "2001:db8::{}/64 nodad"])
async def test_a_network_that_comes_later_is_used(machines, terminal, server_process, network):
    attic, study = machines
    for machine in machines:
        ip(f"-n {machine[-1]} link set eth0 down")
        ip(f"-n {machine[-1]} address flush dev eth0")
    host = "::" if ":" in network else "0.0.0.0"
    await server_process("--host", host, inside=attic, env=os.environ | ON)
    bob = await terminal("--name", "Bob", program=[*study, BIN / "parlour"], env=ON)
    await bob.sees("No server was found")
    for number, machine in enumerate(machines, 1):
        ip(f"-n {machine[-1]} link set eth0 up")
        ip(f"-n {machine[-1]} address add {network.format(number)} dev eth0")
    await bob.sees("Nearby")
    bob.click("Nearby")
    await bob.sees("Online (1)")
