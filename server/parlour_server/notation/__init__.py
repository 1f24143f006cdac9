"""Games and positions of the two boards, as text. docs/notation.md gives the forms."""
