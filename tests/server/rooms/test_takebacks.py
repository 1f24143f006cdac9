import random

from support.ultimate import random_game


def test_against_the_ai_it_is_free_and_a_resend_stays_a_resend(house):
    ann = house.guest("Ann")
    ann.ask("create", game="tictactoe", seats=["me", "ai:hard"])
    assert "takeback" not in ann.state["can"] and ann.refused("takeback") == "not_allowed"
    for seconds in (0, 1):  # While the AI thinks, and after its reply.
        n = ann.state["acted"]
        ann.move(cell=5)
        house.wait(seconds)
        assert ann.ask("takeback")["view"]["board"] == "." * 9
        house.wait(5)
        assert (
            not ann.ask("move", move={"cell": 5}, n=n)["applied"] and ann.view["board"] == "." * 9
        )
    ann.ask("move", move={"cell": 1}, n=ann.state["acted"])
    house.wait(1)
    id = ann.ask("resign")["result"]
    assert [view["board"] for view in ann.ask("replay", id=id)["views"]] == [
        ".........",
        "X........",
        "X...O....",
    ]
    assert "1. 1 5 0-1" in ann.ask("export", id=id)["text"]
    assert len(ann.ask("review", id=id)["moves"]) == 2
    assert ann.ask("standings", game="tictactoe")["players"] == []


def test_between_people_it_needs_consent_and_lapses_with_a_move(house):
    ann, bob = house.pair()
    ann.move(cell=5)
    assert bob.refused("takeback") == "not_allowed"
    ann.ask("takeback")
    assert (bob.state["takeback"], bob.view["board"][4]) == (0, "X")
    bob.ask("takeback", accept=False)
    assert "takeback" not in ann.state and ann.refused("takeback") == "not_allowed"
    bob.move(cell=1), ann.ask("takeback"), ann.move(cell=2)
    assert "takeback" not in bob.state
    bob.ask("takeback")
    house.crash()
    ann, bob = house.guest("Ann"), house.guest("Bob")
    assert (ann.ask("takeback")["view"]["board"], bob.state["to_act"]) == ("....X....", [1])
    bob.move(cell=9), bob.ask("resign")
    assert ann.ask("standings", game="tictactoe")["players"] == []
    ann.ask("rematch"), bob.ask("rematch"), bob.move(cell=1), ann.move(cell=2), ann.ask("resign")
    assert ann.ask("standings", game="tictactoe")["players"][0]["rating"] == 1516


def test_it_reaches_back_over_a_page_and_a_restart(house):
    games = (list(random_game(random.Random(seed))) for seed in range(99))
    positions, ann = next(game for game in games if len(game) > 68), house.guest("Ann")
    ann.ask("create", game="ultimate", seats=["me", "me"])
    views = [ann.view] + [
        ann.move(board=p.last.board, cell=p.last.cell)["view"] for p in positions[1:67]
    ]
    for view in views[-2:-6:-1]:
        assert ann.ask("takeback")["view"] == view
        house.crash()
        ann = house.guest("Ann")
        assert (ann.view, ann.state["acted"]) == (view, 66)
    assert ann.ask("replay", id=ann.ask("resign")["result"])["views"] == views[:-4]


def test_whoever_declines_may_ask_for_their_own(house):
    ann, bob = house.pair()
    ann.move(cell=1), bob.move(cell=2), ann.ask("takeback"), bob.ask("takeback", accept=False)
    assert ann.refused("takeback") == "not_allowed"
    assert bob.ask("takeback")["takeback"] == 1
