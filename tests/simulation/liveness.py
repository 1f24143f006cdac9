"""No room or tournament is stuck."""

from parlour_server.games.interface import Contest


def check_room(room):
    to_act = room.to_act()
    must_go_on = room.running and isinstance(room.game, Contest) and not room.is_in_rounds
    assert to_act or not must_go_on, "stuck: no one to act"
    for seat in to_act:
        assert room.record.seats[seat] and not room.sitter(seat).left, "stuck: an empty seat"
    is_ready = all(room.record.seats) and room.parked_by() is None
    assert room.status != "waiting" or not is_ready, "stuck: full, and not begun"


def check_tournaments(machine):
    games = {(r.record.tournament, c) for c, r in machine.rooms.items() if r.is_tournament_game}
    paired = set()
    for id, tournament in machine.app.tournaments.by_id.items():
        unplayed = [pairing for pairing in tournament.pairings if pairing.score is None]
        may_be_idle = tournament.record.status == "open" or tournament.record.is_drop_in
        assert unplayed or may_be_idle, "stuck: no game to come"
        paired |= {(id, code) for code in tournament.rooms()}
    assert games == paired, f"stuck: the games {games} for the pairings {paired}"


def waiting_for_the_server(machine):
    """All that the server should see to within seconds. Each is named, with how it stands."""
    waiting, now = set(), machine.clock.now()
    for code, room in machine.rooms.items():
        is_ais_turn = any(room.sitter(seat).level for seat in room.to_act())
        if is_ais_turn and room.is_followed() and not room.is_resting():
            waiting.add(("an AI", code, room.log.count))
        if any(each.since is not None and not each.left(now) for each in room.clocks.values()):
            waiting.add(("a clock", code, room.log.count))
    for id, tournament in machine.app.tournaments.by_id.items():
        if tournament.record.paused:
            continue
        if 0 < tournament.record.seconds <= tournament.elapsed(now) and not tournament.unplayed():
            waiting.add(("an end", id))
        playing = {side for p in tournament.pairings if p.room for side in (p.x, p.o)}
        entrants = enumerate(tournament.record.entrants)
        free = {place for place, each in entrants if _is_free(machine, each.player)} - playing
        for number, pairing in tournament.unplayed().items():
            if {pairing.x, pairing.o} <= free:
                waiting.add(("a pairing", id, number, tournament.pairings))
    return waiting


def _is_free(machine, player):
    room = machine.app.rooms.live.room_of(player)
    is_here = player in machine.core.online.peers
    return player is None or (is_here and not (room and room.holds(player)))
