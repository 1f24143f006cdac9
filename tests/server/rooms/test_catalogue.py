from parlour_protocol.requests import REQUESTS


def test_it_describes_every_game_and_names_every_request(house):
    catalogue = house.guest("Ann").ask("catalogue")
    games = {game["name"]: game for game in catalogue["games"]}
    assert list(games) == house.guest("Bob").welcome["games"]
    assert (games["ultimate"]["sides"], games["ultimate"]["reviews"]) == (["X", "O"], True)
    assert games["craps"]["options"][0]["choices"] == ["classic", "casino"]
    assert (games["guess"]["kind"], games["guess"]["reviews"]) == ("race", False)
    assert {kind.__struct_config__.tag for kind in REQUESTS} == set(catalogue["requests"])
    assert set(house.core.dispatch.handlers) == set(REQUESTS)


def test_rooms_work_with_no_ai_at_all(build_house):
    house = build_house(opponents={})
    ann, bob = house.guest("Ann"), house.guest("Bob")
    assert all(game["levels"] == [] for game in ann.ask("catalogue")["games"])
    assert ann.refused("create", game="tictactoe", seats=["me", "ai:easy"]) == "bad_options"
    assert "can" not in ann.ask("create", game="tictactoe", hints=True)
    assert ann.refused("seat", seat=1, who="ai:easy") == "bad_options"
    bob.ask("join", room=ann.state["room"])
    assert ann.state["can"] == ["resign"] and ann.refused("hint") == "not_allowed"
    for turn, cell in enumerate((1, 4, 2, 5, 3)):
        (ann, bob)[turn % 2].move(cell=cell)
    assert ann.refused("review", id=ann.state["result"]) == "not_allowed"


async def test_with_a_seed_the_ai_plays_the_same_game(serve, wire, tmp_path):
    async def game(seed, folder):
        ann = await wire(
            (await serve(ai_seed=seed, data=tmp_path / folder)).url("127.0.0.1"), "Ann"
        )
        await ann.ask("create", game="ultimate", seats=["ai:easy", "ai:normal"])
        return (await ann.until(lambda state: state["status"] == "over"))["view"]

    assert await game(1, "a") == await game(1, "b") != await game(2, "c")
