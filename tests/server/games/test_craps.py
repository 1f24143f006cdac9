import pytest

from parlour_protocol.refusal import Refusal


def sit(house, **options):
    ann = house.guest("Ann")
    ann.ask("create", game="craps", options=options)
    return ann


def bet(guest, amount=500):
    return guest.move(action="bet", bet="pass", amount=amount)


def roll(guest, *totals):
    for total in totals:
        guest.house.chance.script = [total // 2, total - total // 2]
        guest.move(action="roll")


def balances(guest):
    return [player["balance"] for player in guest.view["players"] if player]


def test_seed_123_gives_the_eight_known_games(house):
    ann, games = sit(house, seed=123), []
    for _ in range(8):
        bet(ann)
        games.append([sum(ann.move(action="roll")["view"]["dice"])])
        while ann.view["point"]:
            games[-1].append(sum(ann.move(action="roll")["view"]["dice"]))
    assert games == [[7], [7], [8, 9, 8], [7], [11], [9, 9], [3], [9, 3, 12, 6, 8, 5, 8, 7]]
    assert [game["rolls"] for game in ann.view["log"]] == games
    assert ann.ask("leave")["summary"] == {"name": "Ann", "wins": 6, "losses": 2, "balance": 22_000}


@pytest.mark.parametrize(
    ("rolls", "net"),
    [([7], 1), ([11], 1), ([2], -1), ([3], -1), ([12], -1), ([4, 11, 2, 4], 1), ([10, 12, 7], -1)],
)
def test_the_pass_line(house, rolls, net):
    ann = sit(house)
    assert bet(ann, 1500)["view"]["players"][0]["balance"] == 18_500
    roll(ann, *rolls)
    assert (balances(ann), ann.view["point"]) == ([20_000 + 1500 * net], None)


@pytest.mark.parametrize(
    ("amount", "rule"),
    [
        (0, "multiple"),
        (-500, "multiple"),
        (700, "multiple"),
        (550, "multiple"),
        (20_500, "balance"),
    ],
)
def test_a_bad_bet_is_refused_with_its_rule(house, amount, rule):
    with pytest.raises(Refusal, match=rule):
        bet(sit(house), amount)


def test_what_a_classic_table_does_not_allow(house):
    ann = sit(house)
    assert ann.refused("move", move={"action": "roll"}) == "illegal_move"
    assert (
        ann.refused("move", move={"action": "bet", "bet": "field", "amount": 500}) == "illegal_move"
    )
    assert ann.refused("move", move={"action": "bet", "bet": "pass"}) == "bad_message"
    assert ann.refused("resign") == ann.refused("rematch") == "illegal_move"
    bet(ann), bet(ann), roll(ann, 6)
    assert ann.view["players"][0]["bets"] == [{"bet": "pass", "amount": 1000}]
    assert (
        ann.refused("move", move={"action": "bet", "bet": "pass", "amount": 500}) == "illegal_move"
    )


def test_running_out_of_money(house):
    ann = sit(house)
    bet(ann, 20_000), roll(ann, 2)
    assert (ann.view["broke"], ann.state["to_act"]) == (True, [])


def test_two_bets_from_the_same_state_both_count_and_share_the_dice(house):
    ann, bob = house.pair("craps")
    move = {"action": "bet", "bet": "pass", "amount": 500}
    refs = [guest.send("move", move=move, n=0) for guest in (ann, bob)]
    house.wait()
    assert ann.answer(refs[0])["applied"] and bob.answer(refs[1])["applied"]
    assert bob.refused("move", move={"action": "roll"}) == "not_your_turn"
    roll(ann, 5, 5)
    assert (balances(bob), bob.view["shooter"]) == ([20_500, 20_500], 0)
    bet(ann), bet(bob), roll(ann, 5, 7)
    assert bob.view["shooter"] == 1


def test_the_shooter_waits_fifteen_seconds_for_the_others(house):
    ann, bob = house.pair("craps")
    house.wait(3600)
    bet(ann)
    house.wait(14)
    assert ann.refused("move", move={"action": "roll"}) == "not_your_turn"
    house.wait(1)
    roll(ann, 7)
    assert (balances(ann), bob.state["acted"]) == ([20_500, 20_000], 1)


def test_an_idle_shooter_loses_the_dice(house):
    ann, bob = house.pair("craps")
    bet(bob)
    house.wait(15)
    assert bob.view["shooter"] == 1
    bet(ann), roll(bob, 6)
    house.chance.script = [1, 1]
    house.wait(10)
    bob.move(action="ready")  # Which is no roll, and buys no time.
    house.wait(5)
    assert (ann.view["dice"], ann.view["shooter"]) == ([1, 1], 0)


def test_someone_whose_time_ran_out_sits_out_and_keeps_their_bet(house):
    ann = house.guest("Ann")
    ann.ask("create", game="craps", options={"rules": "casino"}, clock=5)
    ann.move(action="bet", bet="field", amount=500)
    house.wait(10)
    assert "sit_in" in ann.view["can"] and "time_left" not in ann.state
    assert ann.move(action="sit_in")["time_left"][0] == 5
    assert ann.view["players"][0]["bets"] == [{"bet": "field", "amount": 500}]


def test_a_person_alone_with_the_ai_is_never_hurried(house):
    ann = house.guest("Ann")
    ann.ask("create", game="craps", seats=["me", "ai:easy"])
    house.wait(3600)
    assert (ann.state["to_act"], ann.view["dice"]) == ([0], None)


def test_a_leaver_s_bet_rides_on_the_table_s_dice_and_the_balance_waits(house):
    ann, bob = house.pair("craps")
    bet(ann), bet(bob), roll(ann, 6)
    assert ann.ask("leave")["summary"]["riding"] == 500
    assert bob.state["seats"][0]["left"]
    roll(bob, 6)
    assert bob.state["seats"][0] is None
    ann.ask("join", room=bob.state["room"])
    assert balances(ann) == [20_500, 20_500]


def test_the_last_to_leave_has_the_point_rolled_out(house):
    ann = house.guest("Ann")
    ann.ask("create", game="craps", seats=["me", "ai:easy"])
    bet(ann), house.wait(5), roll(ann, 6)
    house.chance.script = [2, 2, 3, 3]
    assert ann.ask("leave")["summary"] == {"name": "Ann", "wins": 1, "losses": 0, "balance": 20_500}
    assert not house.rooms


def test_a_table_has_six_seats(house):
    code = sit(house).state["room"]
    for n in range(5):
        house.guest(f"P{n}").ask("join", room=code)
    assert house.guest("Late").refused("join", room=code) == "room_full"
