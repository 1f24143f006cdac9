"""Number guessing: alone, or as a race for the same number in which the fewest tries win."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from parlour_protocol.games.guess import ABOUT, Answer, Guess, Guessed, Move, Options, View
from parlour_protocol.refusal import Refusal, illegal
from parlour_server.games.chance import Chance
from parlour_server.games.interface import Hunt, Outcome, Reason, Turn, with_item

FURTHEST = 1_000_000_000
MOST_TRIES = 100
PATIENCE = 30


class Guesser(Struct, frozen=True):
    numbers: tuple[int, ...] = ()
    done: Reason | None = None  # "won" once they have found it, however the race ends.


class Race(Struct, frozen=True):
    low: int
    high: int
    tries: int
    secret: int
    guessers: tuple[Guesser, ...]
    is_shared: bool = False  # Other rooms are still hunting this number.


class NumberGuessing(Hunt[Options, Race, Move, View]):
    about = ABOUT
    options_type, state_type, move_type = Options, Race, Move

    def objection(self, options: Options) -> str | None:
        low, high = options.low, options.high
        if max(abs(low), abs(high)) > FURTHEST:
            return "The range must lie within a billion of zero."
        if low > high:
            return f"The lowest number ({low:,}) must not be above the highest ({high:,})."
        if options.tries is not None and not 1 <= options.tries <= MOST_TRIES:
            return f"The tries must be from 1 to {MOST_TRIES}."
        return None

    def start(self, options: Options, seats: int, chance: Chance) -> Race:
        numbers = range(options.low, options.high + 1)
        tries = options.tries or len(numbers).bit_length()  # Just enough for halving.
        return Race(options.low, options.high, tries, chance.pick(numbers), (Guesser(),) * seats)

    def together(self, options: Options, sizes: Sequence[int], chance: Chance) -> list[Race]:
        race = replace(self.start(options, 0, chance), is_shared=True)
        return [replace(race, guessers=(Guesser(),) * size) for size in sizes]

    def points(self, state: Race, seat: int) -> int:
        guesser = state.guessers[seat]
        return state.tries + 1 - len(guesser.numbers) if guesser.done == "won" else 0

    def finish(self, state: Race) -> Race:
        for seat in self.to_act(state):
            state = self.concede(state, seat, "time")
        return replace(state, is_shared=False)

    def apply(self, state: Race, seat: int, move: Move, chance: Chance) -> Turn[Race]:
        guesser, number = state.guessers[seat], move.number
        if guesser.done:
            raise Refusal("not_your_turn", "You have finished. Wait for the others.")
        if not state.low <= number <= state.high:
            raise illegal(f"The number is from {state.low:,} to {state.high:,}. That cost no try.")
        if number in guesser.numbers:
            raise illegal(f"You have tried {number:,} already. That cost no try.")
        guesser = Guesser((*guesser.numbers, number))
        if number == state.secret:
            guesser = replace(guesser, done="won")
        elif len(guesser.numbers) == state.tries:
            guesser = replace(guesser, done="out_of_tries")
        state = replace(state, guessers=with_item(state.guessers, seat, guesser))
        return state, [Guessed(seat, len(guesser.numbers))]

    def concede(self, state: Race, seat: int, reason: Reason) -> Race:
        guesser = replace(state.guessers[seat], done=reason)
        return replace(state, guessers=with_item(state.guessers, seat, guesser))

    def in_play(self, state: Race, seat: int) -> bool:
        return not state.guessers[seat].done

    def with_latecomer(self, state: Race) -> Race | None:
        # Tries count, not time. But someone who has finished may have called out the number.
        if any(guesser.done for guesser in state.guessers):
            return None
        return replace(state, guessers=(*state.guessers, Guesser()))

    def to_act(self, state: Race) -> list[int]:
        return [seat for seat, guesser in enumerate(state.guessers) if not guesser.done]

    def patience(self, state: Race) -> float:
        return PATIENCE

    def outcome(self, state: Race) -> Outcome | None:
        reasons = [guesser.done for guesser in state.guessers if guesser.done]
        if len(reasons) < len(state.guessers) or state.is_shared:
            return None
        tries = {seat: len(g.numbers) for seat, g in enumerate(state.guessers) if g.done == "won"}
        if tries:
            return Outcome(tuple(s for s in tries if tries[s] == min(tries.values())), "won")
        return Outcome((), "out_of_tries" if "out_of_tries" in reasons else reasons[0])

    def view(self, state: Race, seat: int | None) -> View:
        guesses = () if seat is None else _answered(state, state.guessers[seat].numbers)
        return View(
            low=state.low,
            high=state.high,
            tries=state.tries,
            guesses=guesses,
            between=guesses[-1].between if guesses else (state.low, state.high),
            tries_left=None if seat is None else state.tries - len(guesses),
            used=tuple(len(guesser.numbers) for guesser in state.guessers),
            secret=state.secret if self.outcome(state) else None,
            done=None if seat is None else state.guessers[seat].done,
        )


def _answered(race: Race, numbers: tuple[int, ...]) -> tuple[Guess, ...]:
    low, high, guesses = race.low, race.high, []
    answer: Answer
    for number in numbers:
        if number > race.secret:
            answer, high = "high", min(high, number - 1)
        elif number < race.secret:
            answer, low = "low", max(low, number + 1)
        else:
            answer, low, high = "correct", number, number
        guesses.append(Guess(number, answer, (low, high)))
    return tuple(guesses)


GAME = NumberGuessing()
