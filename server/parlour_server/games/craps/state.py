"""A craps table as it stands, and who holds the dice."""

from msgspec.structs import replace

from parlour_protocol.games.craps import Bet, Round, Rules
from parlour_server.games.craps.bets import KINDS, MINIMUM
from parlour_server.games.table import Patron, Seats


class Player(Patron, frozen=True):
    bets: tuple[Bet, ...] = ()
    ready: bool = False  # Has bet, or sits this game out.

    @property
    def undecided(self) -> bool:
        return not (self.gone or self.ready or self.sits_out) and self.balance >= MINIMUM

    @property
    def may_shoot(self) -> bool:
        on_the_line = any(KINDS[bet.bet].line for bet in self.bets)
        return not self.gone and (on_the_line or (bool(self.bets) and self.balance < MINIMUM))


class Layout(Seats[Player], frozen=True):
    rules: Rules
    seed: int | None = None
    generator: int | None = None  # Of seeded dice.
    point: int | None = None
    dice: tuple[int, int] | None = None
    shooter: int | None = None
    log: tuple[Round, ...] = ()

    def to_act(self) -> list[int]:
        if self.is_finished:
            return []
        if self.point is None and (betting := [s for s, p in self.seated() if p.undecided]):
            return betting
        return [] if self.shooter is None else [self.shooter]

    def with_shooter(self, pass_on: bool = False) -> "Layout":
        """Give the dice to the first player, from the shooter round, who can go on."""
        start = (self.shooter or 0) + pass_on
        order = sorted(self.seated(), key=lambda pair: (pair[0] - start) % len(self.players))
        present = [(seat, player) for seat, player in order if not player.gone]
        able = [s for s, p in present if p.may_shoot or (self.point is None and p.undecided)]
        if not able and self.point:
            able = [seat for seat, _ in present]  # Someone must finish the point.
        elif not able and any(player.ready for _, player in present):
            return self.unready().with_shooter(pass_on)  # All sat out, so all are asked again.
        return replace(self, shooter=able[0] if able else None)

    def unready(self) -> "Layout":
        players = tuple(None if p is None else replace(p, ready=False) for p in self.players)
        return replace(self, players=players)
