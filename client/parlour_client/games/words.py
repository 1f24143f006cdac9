"""How the client talks about a game. The rules themselves are the server's."""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, ClassVar, Generic

from msgspec import ValidationError, convert

from parlour_client.games.scene import Scene, View
from parlour_client.profile import Profile
from parlour_protocol.codec import by_tag
from parlour_protocol.description import Description
from parlour_protocol.events import Did, Event, Started, TakenBack
from parlour_protocol.money import money
from parlour_protocol.numbers import NO, YES, read_money
from parlour_protocol.phrases import phrase
from parlour_protocol.replies import State, Summary

Move = dict[str, Any]


class Words(ABC, Generic[View]):
    opens_with_rules: ClassVar[bool] = False
    decisions: ClassVar[tuple[str, ...]] = ()  # The actions that the coach weighs.
    event_types: ClassVar[tuple[type[Event], ...]]
    view_type: type[View]

    def __init__(self, about: Description) -> None:
        self.about = about

    def scene(self, state: State, profile: Profile, before: Scene[View] | None) -> Scene[View]:
        known: tuple[type[Event], ...] = (Started, Did, TakenBack, *self.event_types)
        kinds, events = by_tag(known), []
        for event in [] if before and before.state.version == state.version else state.events:
            with suppress(ValidationError, KeyError, TypeError):  # From a newer server.
                events.append(convert(event, kinds[event["type"]]))
        last_bet = before.last_bet if before else None
        for event in events:
            last_bet = self.stake_in(event, state.you) or last_bet
        names = {seat: info.name for seat, info in enumerate(state.seats) if info}
        names = before.names | names if before else names
        notice = None if before and before.state.notice == state.notice else state.notice
        view = None if state.view is None else convert(state.view, self.view_type)
        return Scene(self.about, state, profile, events, notice, last_bet, names, view)

    def sentence(self, event: Event, scene: Scene[View]) -> str | None:
        """For any event, the room's own too."""
        if isinstance(event, Started):
            return None if self.about.kind == "table" else phrase("game.begins")
        if isinstance(event, TakenBack):
            return phrase("game.taken_back", who=scene.who(event.seat))
        if not isinstance(event, Did):
            return self.tell(event, scene)
        if event.what in ("gave_up", "timed_out") and self.about.kind == "board":
            return None  # The result says so.
        if scene.you is not None and event.name == scene.names[scene.you]:
            return phrase(f"did.{event.what}.me") or phrase(f"did.{event.what}", who="You")
        return phrase(f"did.{event.what}", who=event.name)

    def sentences(self, scene: Scene[View]) -> list[str]:
        return [line for event in scene.events if (line := self.sentence(event, scene))]

    @abstractmethod
    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        """One of this game's events, as a sentence."""

    @abstractmethod
    def picture(self, scene: Scene[View]) -> list[str]:
        """The position, as lines of text."""

    @abstractmethod
    def question(self, scene: Scene[View]) -> str:
        """What the player is asked when it is their turn."""

    @abstractmethod
    def how_to_answer(self, scene: Scene[View]) -> str: ...

    @abstractmethod
    def read(self, typed: str, scene: Scene[View]) -> Move | None:
        """The move that a typed answer stands for, or None for "stop". Raises ValueError."""

    @abstractmethod
    def move_name(self, move: Move, scene: Scene[View]) -> str:
        """A move in a few words, for a hint or a review."""

    def short_name(self, move: Move, scene: Scene[View]) -> str:
        """For a line of several."""
        return self.move_name(move, scene)

    def with_names(self, sentence: str, scene: Scene[View], **moves: Move | None) -> str:
        """A sentence of the server's, in which `{played}` and `{better}` stand for moves."""
        for part, move in moves.items():
            sentence = sentence.replace(f"{{{part}}}", self.move_name(move, scene) if move else "")
        return sentence

    def goes_on(self, typed: str, scene: Scene[View]) -> bool:
        """Whether the answer that was just given stands for the next move too."""
        return False

    def own_state(self, scene: Scene[View]) -> str:
        """Why the player is not asked for anything, if that needs saying."""
        return phrase("table.sitting_out") if "sit_in" in scene.state.view.get("can", ()) else ""

    def is_spent(self, scene: Scene[View]) -> bool:
        """Whether the player has run out of money."""
        return False

    def stake_in(self, event: Event, seat: int | None) -> int | None:
        """The amount, if the event is a bet of this seat's that Enter should repeat."""
        return None

    def leaving_warning(self, scene: Scene[View]) -> str | None:
        """What to ask first, if leaving now cannot be undone."""
        if "resign" in scene.state.can and scene.others:
            return f"{phrase('room.ask.leave')} Leave?"
        return None

    def result(self, scene: Scene[View]) -> str:
        if not (winners := scene.state.winners):
            return phrase("game.draw")
        if why := phrase(f"forfeit.{scene.state.reason}", who=scene.who(1 - winners[0])):
            return f"{why} {scene.victory()}."
        return scene.victory() + ("!" if scene.is_me(winners[0]) else ".")


class BoardWords(Words[View]):
    def question(self, scene: Scene[View]) -> str:
        mark = self.about.sides[scene.state.to_act[0]]
        return (
            phrase("game.to_move", side=mark)
            if scene.one_keyboard
            else f"Your turn: you are {mark}"
        )


class TableWords(Words[View]):
    def money(self, amount: int) -> str:
        return money(self.about.money, amount)

    def result(self, scene: Scene[View]) -> str:
        return phrase("table.over")

    @abstractmethod
    def usual_bet(self, scene: Scene[View]) -> int: ...

    @abstractmethod
    def has_bet_in_play(self, scene: Scene[View]) -> bool: ...

    def fate_of_bets(self, scene: Scene[View]) -> str:
        """What becomes of a leaver's."""
        return "played out for you"

    def leaving_warning(self, scene: Scene[View]) -> str | None:
        if self.has_bet_in_play(scene):
            return f"You have a bet in play, which will be {self.fate_of_bets(scene)}. Leave?"
        has_begun = scene.you is not None and scene.state.acted and not self.is_spent(scene)
        return "Cash out, and leave the table?" if has_begun else None

    def read_bet(self, typed: str, usual: int) -> int | None:
        """An amount; Enter or yes for the usual one; no to stop."""
        answer = typed.strip(" !").lower().removeprefix("bet").strip()
        if answer in (*NO, "stop"):
            return None
        return usual if answer in ("", *YES) else read_money(answer)

    def farewell(self, summary: Summary, scene: Scene[View]) -> list[str]:
        """`scene` is the last one before leaving."""
        why = []
        if self.is_spent(scene):
            why = ["You are out of money.", ""]
        elif self.has_bet_in_play(scene) and not summary.riding:
            why = [f"Your last bet was {self.fate_of_bets(scene)}.", ""]
        riding = [f"Still in play  {self.money(summary.riding)}"] if summary.riding else []
        return [
            *why,
            f"Name           {summary.name}",
            f"Games won      {summary.wins}",
            f"Games lost     {summary.losses}",
            f"Balance        {self.money(summary.balance)}",
            *riding,
            "",
            "Thank you for playing, and goodbye!",
        ]
