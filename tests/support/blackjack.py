"""Blackjack from scripted decks."""


def stack(house, ranks):
    """Each rank takes the next suit that it has not had."""
    ranks = ranks.split()
    house.chance.script = [rank + "SHDC"[ranks[:i].count(rank) % 4] for i, rank in enumerate(ranks)]


def dealt(house, ranks, bet=100, chips=1000, rules="classic"):
    """The ranks come in the order of the deal: player, dealer, player, hidden card, draws."""
    ann = house.guest("Ann")
    ann.ask("create", game="blackjack", options={"rules": rules})
    ann.move(action="buy_in", amount=chips * 100)
    stack(house, ranks)
    ann.move(action="bet", amount=bet * 100)
    return ann


def play_out(guest, plays):
    for play in plays.split():
        if play in ("insure", "decline"):
            guest.move(action="insurance", take=play == "insure")
        else:
            guest.move(action=play)


def chips_of(guest, seat=0):
    return guest.view["players"][seat]["balance"] / 100
