"""The lobby's people and its chat, ignoring, and challenges."""

from support.tournaments import names_in


def ended(guest):
    return [each["reason"] for each in guest.heard("challenge_ended")]


def test_the_lobby_says_what_each_is_doing_but_nothing_of_a_private_room(house):
    ann, _ = house.pair()
    house.guest("Cat").ask("join", room=ann.state["room"], watch=True)
    house.guest("Dan").ask("create", game="ultimate", private=True)
    where = {"game": "tictactoe", "room": ann.state["room"]}
    assert house.host().ask("list")["people"] == [
        {"name": "Ann", "doing": "playing", **where},
        {"name": "Bob", "doing": "playing", **where},
        {"name": "Cat", "doing": "watching", **where},
        {"name": "Dan", "doing": "waiting"},
        {"name": "Host", "doing": "free", "host": True},
    ]


def test_the_lobby_keeps_twenty_lines_and_limits_them(house):
    ann, bob, cat = map(house.guest, ("Ann", "Bob", "Cat"))
    bob.ask("list")
    assert ann.refused("say", text=" \x1b ") == ann.refused("say", text="x" * 501) == "bad_message"
    for number in range(60):
        ann.ask("say", text=f"line\n{number}")
    assert ann.refused("say", text="more") == "rate_limited"
    assert (len(bob.heard("said")), cat.heard("said")) == (60, [])
    house.crash()
    lines = house.guest("Dan").ask("list")["chat"]
    assert [line["text"] for line in lines] == [f"line {number}" for number in range(40, 60)]


def test_someone_ignored_is_not_heard_anywhere_and_is_not_told(house):
    ann, bob = house.pair()
    assert ann.refused("ignore", name="Nobody") == "no_player"
    assert ann.ask("ignore", name="bob")["names"] == ["Bob"]
    ann.ask("list")
    bob.ask("chat", text="pest"), bob.ask("say", text="pest"), bob.ask("resign")
    bob.ask("challenge", name="Ann", game="tictactoe")
    house.wait(60)
    assert ended(bob) == ["lapsed"]
    assert not any(map(ann.heard, ("chat", "said", "challenge", "challenge_ended")))
    house.crash()
    ann = house.guest("Ann")
    assert ann.welcome["ignoring"] == ["Bob"]
    assert "chat" not in ann.state and "chat" not in ann.ask("list")
    ann.ask("ignore", name="Bob", on=False)
    assert len(ann.ask("list")["chat"]) == 1


def test_an_accepted_challenge_seats_both_from_wherever_they_were(house):
    ann, bob, cat = map(house.guest, ("Ann", "Bob", "Cat"))
    solo = bob.ask("create", game="guess")["room"]
    ann.ask("challenge", name="Cat", game="guess")
    id = ann.ask("challenge", name="BOB", game="ultimate", clock=20)["id"]
    (heard,) = bob.heard("challenge")
    assert (heard["id"], heard["by"], heard["game"], heard["clock"]) == (id, "Ann", "ultimate", 20)
    assert ann.refused("answer", id=id, accept=True) == "not_allowed"
    assert cat.refused("answer", id=id, accept=True) == "no_game"
    state = bob.ask("answer", id=id, accept=True)
    assert (names_in(state), state["clock"], state["room"]) == (
        ["Ann", "Bob"],
        20,
        ann.state["room"],
    )
    assert ended(cat) == ["withdrawn"] and bob.refused("answer", id=id, accept=True) == "no_game"
    assert solo in [room["room"] for room in bob.ask("unfinished")["rooms"]]


def test_a_challenge_to_a_table_leaves_its_other_seats_open(house):
    ann, bob = house.guest("Ann"), house.guest("Bob")
    id = ann.ask("challenge", name="Bob", game="craps", options={"rules": "casino"})["id"]
    state = bob.ask("answer", id=id, accept=True)
    assert (state["seats"].count(None), state["view"]["rules"]) == (4, "casino")


def test_the_ways_in_which_a_challenge_ends(house):
    ann, bob = house.guest("Ann"), house.guest("Bob")
    for end in (
        lambda id: bob.ask("answer", id=id, accept=False),
        lambda id: ann.ask("answer", id=id, accept=False),
        lambda id: house.wait(60),
        lambda id: bob.drop(),
    ):
        end(ann.ask("challenge", name="Bob", game="tictactoe")["id"])
    assert ended(ann) == ["declined", "withdrawn", "lapsed", "gone"] == [*ended(bob), "gone"]
    assert ann.refused("challenge", name="Bob", game="tictactoe") == "no_player"
    assert ann.refused("challenge", name="Ann", game="tictactoe") == "not_allowed"


def test_two_who_challenge_each_other_get_one_game(house):
    ann, bob = house.guest("Ann"), house.guest("Bob")
    ann.ask("challenge", name="Bob", game="guess")
    ann.send("challenge", name="Bob", game="tictactoe")
    bob.ask("challenge", name="Ann", game="tictactoe")
    assert [ann.state["room"]] == [bob.state["room"]] == list(house.rooms)
    assert ended(ann) == ended(bob) == ["withdrawn", "accepted"]


def test_a_challenge_takes_no_one_out_of_a_game_with_another(house):
    ann, bob = house.pair()
    cat = house.guest("Cat")
    assert ann.refused("challenge", name="Cat", game="guess") == "in_room"
    id = cat.ask("challenge", name="Ann", game="guess")["id"]
    assert ann.refused("answer", id=id, accept=True) == "in_room"
    bob.ask("resign")
    assert ann.ask("answer", id=id, accept=True)["game"] == "guess"


def test_challenges_are_limited(build_house):
    house = build_house(open_challenges=1, challenges_a_minute=3)
    ann, _, _ = map(house.guest, ("Ann", "Bob", "Cat"))
    ann.ask("challenge", name="Bob", game="guess")
    assert ann.refused("challenge", name="Cat", game="guess") == "rate_limited"
    for _ in range(2):
        ann.ask("challenge", name="Bob", game="guess")
    assert ann.refused("challenge", name="Bob", game="guess") == "rate_limited"
