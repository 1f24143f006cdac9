"""The bets of casino craps by name: to say them, and to read them as they are typed."""

import re

from parlour_client.games.words import Move
from parlour_protocol.games.craps import Offer
from parlour_protocol.numbers import read_money
from parlour_protocol.phrases import phrase

NAMES = {
    "pass": "pass",
    "dont_pass": "don't pass",
    "come": "come",
    "dont_come": "don't come",
    "pass_odds": "pass odds",
    "dont_pass_odds": "don't pass odds",
    "come_odds": "come odds",
    "dont_come_odds": "don't come odds",
    "place": "place",
    "hardway": "hard",
    "field": "field",
    "any_seven": "any seven",
}
EXAMPLES = "pass 10, place 6 12, come odds 8 10, down field"

_SPELLINGS = {re.sub("[' ]", "", said): bet for bet, said in NAMES.items()}
_SPELLINGS |= {"passline": "pass", "odds": "pass_odds", "hardway": "hardway", "seven": "any_seven"}
_NUMBERED = ("place", "hardway", "come_odds", "dont_come_odds")


def bet_name(bet: str, number: int | None) -> str:
    return NAMES.get(bet, bet) + (f" {number}" if number else "")


def read_named_bet(typed: str, usual: int) -> Move | None:
    """Such as "place 6 $12" or "down field". None if the text names no bet."""
    text = re.sub(r"\bany ?7\b", "any seven", typed.lower())
    found = re.fullmatch(r"\s*(take ?down|down|bet)?([^\d$]*)(.*)", text)
    assert found is not None
    verb, name, rest = found.groups()
    bet = _SPELLINGS.get("".join(filter(str.isalpha, name)))
    if bet is None:
        return None
    down = verb not in (None, "bet")
    move: Move = {"action": "take_down" if down else "bet", "bet": bet}
    if (bet in _NUMBERED or down) and (number := re.match(r"(\d{1,2})(?:\s+|$)", rest)):
        move["number"], rest = int(number[1]), rest[number.end() :]
    if not down:
        move["amount"] = read_money(rest) if rest.strip() else usual
    return move


def explanation(offer: Offer) -> str:
    terms = phrase("craps.terms", pays=offer.pays, cents=f"{round(100 * offer.edge, 1):g}")
    return f"{phrase(f'craps.bet.{offer.bet}', number=offer.number)} {terms}"
