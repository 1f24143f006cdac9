"""A tournament's table, its champion and its CSV agree, and no one gains by being absent."""

from parlour_server.tournaments.model import views


def check_table(tournament):
    view, record = views.view(tournament), tournament.record
    players = {each.name: each for each in view.players}
    for pairing in tournament.pairings:
        if pairing.score is not None:
            points = pairing.score_of(pairing.x) + pairing.score_of(pairing.o)
            assert points == (not pairing.both_absent), "table: points from nowhere"
    if view.champion is None:
        return
    champion = players[view.champion]
    assert champion is view.players[0] and not champion.withdrawn, "table: not the champion's"
    own = [p for p in tournament.pairings if record.champion in (p.x, p.o)]
    has_played = any(p.result for p in own) or record.entrants[record.champion].has_played
    assert has_played, "table: a champion who played no game"
    _, first, *_ = views.csv_rows(view)
    assert (first[:2], first[-1]) == ((1, view.champion), "champion"), "table: its CSV differs"
    if record.format != "knockout":
        seated = {side for p in tournament.pairings if p.result for side in (p.x, p.o)}
        seated |= {place for place, each in enumerate(record.entrants) if each.has_played}
        rivals = [players[record.entrants[place].name] for place in seated]
        best = max(each.points for each in rivals if not each.withdrawn)
        assert champion.points == best, "table: someone has more points than the champion"


def check_stacks(machine):
    """What the table of an event says that someone has is what lies before them."""
    for tournament in machine.app.tournaments.by_id.values():
        for entrant in tournament.record.entrants:
            if (room := machine.rooms.get(entrant.room)) and room.game.about.kind == "table":
                (seat,) = [
                    n for n, s in enumerate(room.record.seats) if s and s.name == entrant.name
                ]
                state = room.log.state
                stack = room.game.purse(state, seat).balance + room.game.riding(state, seat)
                assert entrant.stack == stack and state.played <= tournament.record.rounds, "stacks"
