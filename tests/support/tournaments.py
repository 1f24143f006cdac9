"""Tournaments of tic-tac-toe whose results the test chooses."""

# The cells, move by move, by X's score.
GAMES = {1: "14253", 0.5: "123546879", 0: "142596"}


def organise(house, format, names, start=True, **how):
    """Returns its id, and the entrants by name. The organiser is Org, who does not play."""
    organiser = house.guest("Org")
    id = organiser.ask("organise", **{"game": "tictactoe", "format": format} | how)["id"]
    guests = {name: house.guest(name) for name in names}
    for guest in guests.values():
        guest.ask("enter", id=id)
    if start:
        organiser.ask("start", id=id)
    return id, guests


def next_cell(state, score):
    """The move towards a game that gives X this score."""
    return int(GAMES[score][9 - state["view"]["board"].count(".")])


def names_in(state):
    return [seat["name"] for seat in state["seats"]]


def is_to_move(guest):
    return bool(guest.state) and guest.state["you"] in guest.state["to_act"]


def play_on(guests, score, games=None):
    """Until no one can move, or so many have ended. `score` is given X's and O's names."""
    played = []
    while len(played) != games and (guest := next(filter(is_to_move, guests.values()), None)):
        names = names_in(guest.state)
        if guest.move(cell=next_cell(guest.state, score(*names)))["status"] == "over":
            played.append(tuple(names))
    return played


def first_wins(x, o):
    """By the alphabet."""
    return int(x < o)


def points(tournament):
    return [(player["name"], player["points"]) for player in tournament["players"]]


def game_between(house, winner, loser):
    """One of tic-tac-toe, outside any tournament."""
    x, o = house.guest(winner), house.guest(loser)
    o.ask("join", room=x.ask("create", game="tictactoe")["room"])
    for guest, cell in zip([x, o] * 3, [1, 4, 2, 5, 3], strict=False):
        guest.move(cell=cell)
    x.ask("leave")
    o.ask("leave")


def usual_move(view):
    if "between" in view:
        return {"number": sum(view["between"]) // 2}
    if "dealer" in view:
        return {
            "action": next(a for a in ("bet", "insurance", "stand") if a in view["can"]),
            "amount": 1000,
            "take": False,
        }
    return (
        {"action": "roll"}
        if "roll" in view["can"]
        else {"action": "bet", "bet": "pass", "amount": 1000}
    )
