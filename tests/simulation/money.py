"""A person's money at a table is their stake, and all that the events say they won or lost."""

from collections import Counter

from parlour_server.games.interface import Table


def gains(room):
    purses = {player: (purse, 0) for player, purse in room.record.purses.items()}
    for seat, sitter in enumerate(room.record.seats):
        if sitter and sitter.player and (purse := room.game.purse(room.log.state, seat)):
            assert sitter.player not in purses, "money: two purses"
            purses[sitter.player] = purse, room.game.riding(room.log.state, seat)
    assert all(purse.balance >= 0 for purse, _ in purses.values()), "money: a debt"
    return {player: p.balance + riding - p.stake for player, (p, riding) in purses.items()}


class Money:
    def __init__(self):
        self._won = {}  # By room, and player.

    def count(self, change):
        room = change.room
        # An event's table that has ended is emptied, and its stacks stay with the event.
        if isinstance(room.game, Table) and not change.before.record.outcome:
            won = self._won.setdefault(room.id, Counter())
            for player in room.people() - change.before.people() if room.is_in_rounds else ():
                won[player] = 0  # An event seats them with a purse of its own.
            for event in change.events:
                if hasattr(event, "net") and (player := change.before.sitter(event.seat).player):
                    won[player] += event.net
            assert Counter(gains(room)) == won, f"money: {gains(room)}, and not {won}"
