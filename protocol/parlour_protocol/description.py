"""What a game is, for any client's menus, forms, flags and help."""

from msgspec import Struct

from parlour_protocol.vocabulary import Kind


class Option(Struct, frozen=True, omit_defaults=True):
    """One of `choices`, or else a whole number."""

    name: str
    label: str
    default: str  # What leaving it out means.
    choices: tuple[str, ...] = ()
    # For some choices, the game's rules in place of the usual ones. Its view must name the choice.
    rules: dict[str, tuple[str, ...]] = {}


class Description(Struct, frozen=True):
    name: str
    title: str
    blurb: str
    kind: Kind
    rules: tuple[str, ...]
    sides: tuple[str, ...] = ("1", "2", "3", "4", "5", "6")  # A name for each seat.
    seats: tuple[int, int] = (1, 6)  # The fewest and the most.
    options: tuple[Option, ...] = ()
    # The weakest first, and none where the server has no AI for it.
    levels: tuple[str, ...] = ("easy", "normal", "hard")
    usual_level: str = "normal"  # In a player's catalogue, the one that they last played,
    beaten: tuple[str, ...] = ()  # and those that they have beaten unaided.
    minutes: float = 1  # What one game or round usually takes.
    # Its kinds of tournament, each with the minutes that a dozen people usually need.
    formats: dict[str, float] = {}
    money: str = "chips"  # At a table: `chips` or `dollars`.
    reviews: bool = False  # Whether the server's AI can review it.
    study: tuple[str, ...] = ()  # Which of `analyse`, `puzzle`, `drill` and `costs` it has.
    lesson: bool = False

    def level_list(self) -> str:
        words = ", ".join(level for level in self.levels if not level.isdigit())
        return f"{words}, or 1 to {len(self.levels)}" if self.level_named("1") else words

    def level_named(self, typed: str) -> str | None:
        """Where some levels have only a number, each can be asked for by its number."""
        is_numbered = any(map(str.isdigit, self.levels))
        by_number = {str(n): level for n, level in enumerate(self.levels, 1) if is_numbered}
        return typed if typed in self.levels else by_number.get(typed)

    def level_label(self, level: str) -> str:
        number = str(self.levels.index(level) + 1)
        if not self.level_named(number):
            return level.title()
        return f"Level {level}" if level == number else f"{level.title()} (level {number})"

    def ladder(self) -> dict[str, str]:
        """By level, its label."""
        return {
            each: self.level_label(each) + ", beaten" * (each in self.beaten)
            for each in self.levels
        }


def ai_name(level: str) -> str:
    return f"Level {level} AI" if level.isdigit() else f"{level.title()} AI"
