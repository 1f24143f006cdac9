"""The colours. All are mid-tones on the terminal's own background, so light and dark both work.

Nothing is said by colour alone: under NO_COLOR the shapes, bold and reverse remain.
"""

ORANGE = "fg:#d75f00"
BLUE = "fg:#0087d7"

DIM = "fg:#808080"
BOLD = "bold"
ACCENT = "fg:#af5fd7 bold"
GOOD = "fg:#00875f bold"
BAD = "fg:#d75f5f bold"
GOLD = "fg:#af8700 bold"
RED = "fg:#ff0000"
SPEECH = "fg:#008787 bold"
QR = "fg:#ffffff bg:#000000"  # Both are set, since some scanners cannot read one in negative.
SELECTED = "reverse bold"
CALL = f"{GOLD} reverse"
SIDES = (ORANGE, BLUE)
