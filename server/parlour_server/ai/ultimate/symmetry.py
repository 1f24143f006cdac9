"""The eight ways to turn and mirror a grid of nine. It needs no numba."""

from collections.abc import Iterator

from parlour_protocol.games.ultimate import Move, View

_TURNED = (2, 5, 8, 1, 4, 7, 0, 3, 6)
_MIRRORED = (2, 1, 0, 5, 4, 3, 8, 7, 6)

Symmetry = tuple[int, ...]  # Where each place goes, from 0.


def _symmetries() -> Iterator[Symmetry]:
    for places in (tuple(range(9)), _MIRRORED):
        for _ in range(4):
            yield places
            places = tuple(_TURNED[place] for place in places)


SYMMETRIES = tuple(_symmetries())


def image_of(view: View, symmetry: Symmetry) -> str:
    """As text: the cells, and the boards that are open."""
    source = [symmetry.index(place) for place in range(9)]
    cells = "".join(view.boards[board][cell] for board in source for cell in source)
    return cells + "".join(sorted(str(symmetry[board - 1] + 1) for board in view.open))


def moved(move: Move, symmetry: Symmetry) -> Move:
    return Move(symmetry[move.board - 1] + 1, symmetry[move.cell - 1] + 1)


def own_symmetries(view: View) -> list[Symmetry]:
    """Those that leave a position as it is. The first is to do nothing."""
    images = [image_of(view, symmetry) for symmetry in SYMMETRIES]
    return [s for s, image in zip(SYMMETRIES, images, strict=True) if image == images[0]]
