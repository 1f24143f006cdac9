"""What every game must do in the client, checked by seeded random play."""

import inspect
import random

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from parlour_client.games.pane import pane_type
from parlour_client.local.user import User
from parlour_client.profile import OwnProfile
from parlour_client.screens.results.replay import ReplayScreen
from parlour_client.screens.results.standings import StandingsScreen
from parlour_client.screens.rooms.new_game import RoomForm, SoloForm
from parlour_client.screens.rooms.screen import RoomScreen
from parlour_client.ui import chrome
from parlour_client.ui.canvas import Canvas
from parlour_client.ui.shell import Shell
from parlour_client.visit import results
from parlour_client.visit.rooms import InRoom
from parlour_client.visit.visit import visiting
from parlour_protocol import replies, requests
from parlour_server.games import GAMES
from parlour_server.limits import Limits
from support.house import Seeded
from support.plain import plain
from support.random_play import VARIANTS

every_game = pytest.mark.parametrize(("name", "options"), VARIANTS, ids=str)
MOVES_AT_A_TABLE = 25


class NoQuestions:
    async def wait(self, work, _):
        return await work


@pytest.fixture
async def url(serve):
    return (await serve(Seeded(), think_ms=10, limits=Limits(messages_a_second=0))).url("127.0.0.1")


def shown(*screens):
    """At a large size, and then at the smallest that must do."""
    for size in ((140, 40), (79, 23)):
        canvas = Canvas(*size)
        assert chrome.draw(canvas, list(screens), None)
    return "\n".join("".join(text for _, text in row) for row in canvas.rows)


@every_game
async def test_it_is_set_up_played_and_replayed_on_the_screens(
    url, home, stack, monkeypatch, name, options
):
    with create_app_session(DummyInput(), DummyOutput()):
        shell = Shell()
    visit = await stack.enter_async_context(
        visiting(User(OwnProfile(home), "Ann"), url, NoQuestions())
    )
    about, dice = visit.games.playable[name], random.Random(0)
    standings = StandingsScreen(shell, visit)
    await standings._show(list(GAMES).index(name) + 1)
    assert about.title in shown(standings)
    for form in (RoomForm({name: about}), solo := SoloForm(about)):
        assert all(option.label in shown(standings, form) for option in about.options)

    monkeypatch.setattr(solo._options, "read", lambda: options)
    room = InRoom(visit, await solo.request(visit.connection))
    monkeypatch.setattr(pane_type(room.scene), "pause_before", lambda *_: 0.001)
    monkeypatch.setattr("parlour_client.games.craps.classic_pane.SECONDS_TO_READ_A_ROLL", 0)
    with room.following(screen := RoomScreen(shell, visit, room)):
        while (await visit.connection.my_turn()).status == "playing":
            assert about.title in shown(screen)
            await screen.told_all()
            if about.kind == "table" and (room.state.acted > MOVES_AT_A_TABLE or room.is_spent):
                break
            if (field := screen.field()) and dice.random() < 0.5:
                field.paste(str(dice.randint(1, 100)))
            actions = [a for key in screen._layout.pane.keys() for a in key.actions.values()]
            outcome = dice.choice([action for action in actions if action != screen.leave])()
            if inspect.isawaitable(outcome):
                await outcome
        assert about.kind == "table" or room.words.result(room.scene)[:20] in shown(screen)
    await room.leave()

    (played,) = (await visit.connection.ask(requests.History(), replies.History)).games
    scenes = await results.fetch_replay(visit, played.id)
    replay = ReplayScreen(shell, visit, played.id, scenes, False)
    for at in range(0, len(scenes), 3):
        replay._go_to(at)
        assert f"{about.title} · replay" in shown(replay)


@every_game
async def test_it_is_played_in_plain_mode(url, name, options):
    dice, flags = random.Random(0), "".join(f" --{key} {value}" for key, value in options.items())
    answers = [
        str(dice.choice([dice.randint(1, 9), dice.randint(1, 99), "y", ""])) for _ in range(700)
    ]
    lines = [
        f"play {GAMES[name].about.title.replace(' ', '')}{flags} --level easy",
        "look",
        "hint",
        *answers,
    ]
    said = await plain(f"join {url} --name Ann", "\n".join(lines))
    assert ("Games won" if GAMES[name].about.kind == "table" else "Another game?") in said


@pytest.mark.parametrize("name", GAMES)
async def test_its_flags_are_told_with_no_server(home, name):
    said = await plain(f"play {name} --help", "")
    assert all(f"--{option.name}" in said for option in GAMES[name].about.options)
    assert "--clock" in said and not home.exists()
