import errno
import json
import os

import pytest

from parlour_client.local.local_server import SoloServer
from parlour_client.local.user import User
from parlour_client.profile import DamagedProfile, OwnProfile
from support.proxy import Proxy


def test_it_is_private_and_two_clients_do_not_overwrite_each_other(home):
    one, other = OwnProfile(home), OwnProfile(home)
    tokens = one.token("server", "Ann"), other.token("server", "Bob")
    assert (OwnProfile(home).token("server", "ANN"), one.token("server", "Bob")) == tokens
    if os.name == "posix":
        assert (home / "profile.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'{\n"bell": true,\n}', "line [23] column"),
        (b'{"bell": "yes"}', "Expected `bool`.*bell"),
        ('{\n\n"names": ["Zoë"]}'.encode("cp1252"), "can't decode byte 0xeb"),
        (b'{"names": ["An', "line 1 column 12"),
        (b'{"names": 5}', "Expected `array`.*names"),
        (b"[]", "Expected `object`"),
        (b"", "line 1 column 1"),
        (b'{"names": ["\\ud800"]}', "surrogates"),
    ],
)
def test_a_fault_is_named_and_the_file_is_left_for_its_owner(home, content, said):
    running = OwnProfile(home)
    token = running.token("server", "Ann")
    (home / "profile.json").write_bytes(content)
    with pytest.raises(DamagedProfile, match=said):
        OwnProfile(home)
    assert running.take_name("Bob") == "Bob" and running.token("server", "Ann") == token
    assert (home / "profile.json").read_bytes() == content
    assert "nothing new is saved" in running.take_trouble()


def test_a_field_that_is_not_known_is_kept(home):
    home.mkdir()
    (home / "profile.json").write_text('{"colour": "red"}')
    OwnProfile(home).take_name("Ann")
    assert json.loads((home / "profile.json").read_text())["colour"] == "red"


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
    player = User(OwnProfile(home), "Ann")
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
    first = await User(OwnProfile(home), "Ann").connect(solo)
    code = (await first.create("guess")).room
    await first.close()
    (home / "profile.json").unlink()
    second = await User(OwnProfile(home), "Ann").connect(solo)
    await second.close()
    await solo.stop()
    assert second.state.room == code


def test_what_could_not_be_saved_lasts_and_is_saved_later(home, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    profile = OwnProfile(home)
    profile.take_name("Ann")
    with monkeypatch.context() as patch:
        patch.setattr("parlour_client.profile.write_privately", full)
        token = profile.token("server", "Ann")
        assert profile.token("server", "Ann") == token and "No space" in profile.take_trouble()
    other = OwnProfile(home).token("server", "Bob")
    assert profile.token("server", "Ann") == token
    assert OwnProfile(home).memory.tokens == {"server": {"ann": token, "bob": other}}
