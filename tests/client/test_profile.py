import json
import os

import pytest

from parlour_client.local_server import SoloServer
from parlour_client.player import Player
from parlour_client.profile import OwnProfile
from support.proxy import Proxy


def test_it_is_private_and_two_clients_do_not_overwrite_each_other(home):
    one, other = OwnProfile(home), OwnProfile(home)
    tokens = one.token("server", "Ann"), other.token("server", "Bob")
    assert (OwnProfile(home).token("server", "ANN"), one.token("server", "Bob")) == tokens
    if os.name == "posix":
        assert (home / "profile.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "content", [b"", b'{"names": ["An', b"\xff\xfe\x00", b'{"names": 5}', b"[]"]
)
def test_a_damaged_one_is_set_aside_and_told_of(home, content):
    home.mkdir()
    (home / "profile.json").write_bytes(content)
    profile = OwnProfile(home)
    assert "damaged" in profile.trouble and profile.take_name("Ann") == "Ann"
    assert [file.read_bytes() for file in home.glob("profile.damaged*")] == [content]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_saved_by_a_windows_editor_is_read(home, encoding):
    home.mkdir()
    (home / "profile.json").write_text(json.dumps({"names": ["Zoë"]}, ensure_ascii=False), encoding)
    assert OwnProfile(home).take_any_name() == "Zoë"


def test_one_that_cannot_be_saved_does_not_stop_the_game(home):
    home.write_text("a file, where the folder should be")
    profile = OwnProfile(home)
    assert profile.take_name("Ann") == "Ann" and "cannot be saved" in profile.trouble


async def test_a_server_is_known_again_at_a_new_address(home, serve):
    listener = await serve()
    player = Player(OwnProfile(home), "Ann")
    first = await player.connect(listener.url("127.0.0.1"))
    code = (await first.create("guess")).room
    await first.close()
    async with Proxy(listener.port) as elsewhere:
        second = await player.connect(elsewhere.url)
        await second.close()
    assert second.state.room == code
    assert list(player.profile.memory.servers.values()) == [str(second.address)]


async def test_losing_the_profile_does_not_lose_the_solo_games(home):
    solo = SoloServer(home)
    first = await Player(OwnProfile(home), "Ann").connect(solo)
    code = (await first.create("guess")).room
    await first.close()
    (home / "profile.json").unlink()
    second = await Player(OwnProfile(home), "Ann").connect(solo)
    await second.close()
    await solo.stop()
    assert second.state.room == code
