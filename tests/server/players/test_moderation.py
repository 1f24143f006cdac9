import pytest

from parlour_protocol.refusal import Refusal
from support.house import HOST_KEY, Guest


def hello_refused(house, *given):
    with pytest.raises(Refusal) as refused:
        house.guest(*given)
    return refused.value.code


def test_only_the_key_makes_a_host(house):
    ann = house.guest("Ann", host_key="BCDF")
    assert "host" not in ann.welcome and house.host().welcome["host"]
    for request in ("moderate", "sharing", "restrictions"):
        assert ann.refused(request, action="kick", name="Host") == "not_allowed"
    ann.ask("unlock", host_key=HOST_KEY.lower().replace("-", " "))
    assert ann.refused("moderate", action="ban", name="Host") == "not_allowed"
    assert ann.refused("moderate", action="kick", name="Nobody") == "no_player"
    for action in ("kick", "close", "end"):
        assert ann.refused("moderate", action=action, room=None) == "bad_message"
    guesser = Guest(house, "", "10.0.0.9")
    codes = [guesser.refused("unlock", host_key=key) for key in [*"BCDFGHJKMN", HOST_KEY]]
    assert codes == ["not_allowed"] * 10 + ["rate_limited"]


def test_a_mute_is_told_lasts_and_stops_no_game(house):
    ann, _ = house.pair()
    ann.ask("say", text="rude")
    house.host().ask("moderate", action="mute", name="ann")
    assert "muted" in ann.heard("notice")[0]["text"] and "chat" not in ann.ask("list")
    house.crash()
    ann, host = house.guest("Ann"), house.host()
    assert ann.refused("say", text="hi") == ann.refused("chat", text="hi") == "muted"
    assert ann.move(cell=5)["applied"] and host.ask("restrictions")["muted"] == ["Ann"]
    host.ask("moderate", action="unmute", name="Ann")
    assert ann.ask("say", text="sorry")["text"] == "sorry"


def test_a_kick_ends_a_game_that_counts_for_nothing(house):
    ann, bob = house.pair()
    ann.move(cell=1), bob.move(cell=2)
    house.host().ask("moderate", action="kick", name="Bob")
    assert (bob.hung_up, ann.state["winners"], ann.state["reason"]) == ("kicked", [0], "removed")
    assert ann.ask("standings", game="tictactoe")["players"] == ann.ask("tonight")["players"] == []
    assert "room" not in house.guest("Bob").welcome


def test_a_ban_outlasts_a_restart_and_holds_off_new_names_for_the_evening(house):
    pest, _ = house.guest("Pest", "10.0.0.7"), house.guest("Sis", "10.0.0.7")
    host = house.host()
    assert host.ask("sharing", name="Pest")["names"] == ["Sis"]
    host.ask("moderate", action="ban", name="Pest")
    assert pest.hung_up == "banned"
    house.crash()
    assert (
        hello_refused(house, "Pest", "10.0.0.8")
        == hello_refused(house, "New", "10.0.0.7")
        == "banned"
    )
    house.guest("Sis", "10.0.0.7"), house.guest("Other", "10.0.0.8")
    house.crash(down_for=12 * 60 * 60)
    house.guest("New", "10.0.0.7")
    assert hello_refused(house, "Pest") == "banned"
    house.host().ask("moderate", action="unban", name="Pest")
    assert house.guest("Pest").welcome["name"] == "Pest"


def test_closing_a_room_tells_those_in_it_and_leaves_no_result(house):
    ann, bob = house.pair()
    ann.move(cell=1), bob.move(cell=2)
    house.host().ask("moderate", action="close", room=ann.state["room"].lower())
    assert ann.state is bob.state is None and "closed" in ann.heard("left")[0]["why"]
    house.crash()
    assert not house.rooms and house.guest("Ann").ask("history")["games"] == []


def test_banning_again_after_a_restart_still_holds_the_address_off(house):
    house.guest("Pest", "10.0.0.7")
    for _ in range(2):
        house.host().ask("moderate", action="ban", name="Pest")
        house.crash()
    assert hello_refused(house, "Other", "10.0.0.7") == "banned"


def test_a_mute_and_a_ban_follow_a_browser_to_its_other_names(house):
    host, bob, mark = house.host(), house.guest("Bob", browser="his own"), {"browser": "shared"}
    earlier, pest = house.guest("Earlier", **mark), house.guest("Pest", **mark)
    host.ask("moderate", action="mute", name="Pest")
    assert house.guest("New", **mark).refused("say", text="again") == "muted"
    assert earlier.refused("say", text="again") == "muted" and bob.ask("say", text="hello")
    host.ask("moderate", action="unmute", name="Pest")
    earlier.ask("say", text="sorry")
    host.ask("moderate", action="ban", name="Pest", name_only=True)
    assert (pest.hung_up, earlier.hung_up, bob.hung_up) == ("banned", "banned", None)
    house.crash()
    with pytest.raises(Refusal, match="banned"):
        house.guest("Earlier", **mark)
    house.host().ask("moderate", action="unban", name="Pest")
    house.guest("Earlier", **mark)


@pytest.mark.parametrize("action", ["mute", "ban"])
def test_open_lobbies_are_told_to_drop_their_lines(house, action):
    bob = house.guest("Bob")
    house.guest("Pest", "10.0.0.9").ask("say", text="rude")
    house.host().ask("moderate", action=action, name="Pest")
    assert bob.heard("unsaid") == [{"type": "unsaid", "name": "Pest"}]
