"""Money is a whole number of hundredths. These are the only places where it is not."""

UNIT = 100


def dollars(amount: int) -> str:
    whole, cents = divmod(abs(amount), UNIT)
    return f"{'-' * (amount < 0)}${whole:,}.{cents:02}"


def chips(amount: int) -> str:
    return dollars(amount).replace("$", "").removesuffix(".00")


def money(kind: str, amount: int) -> str:
    """`kind` is a description's `money`."""
    if kind == "dollars":
        return dollars(amount)
    return f"{chips(amount)} {'chip' if amount == UNIT else 'chips'}"
