"""Positions of ultimate tic-tac-toe, with their counts of legal move sequences by depth."""

from parlour_protocol.games.ultimate import Move
from parlour_server.games.ultimate import BigBoard, Ultimate

GAME = Ultimate()
SENT_TO_DRAWN = (
    "95 52 29 93 31 11 16 62 25 54 45 59 91 19 96 63 36 65 57 74 49 94 41 18 88 87 71 15 58 85 "
    "51 35 53 32 23 38 81 55 56 64 86 67 77 75"
)
SENT_TO_OPEN = (
    "92 27 74 47 75 54 44 46 65 58 87 77 76 63 35 57 69 98 84 45 59 97 17 51 18 85 95 41 11 14 "
    "42 24 49 94 43 34 48"
)
SENT_TO_WON = (
    "53 39 91 15 55 57 79 94 44 42 24 46 63 31 18 85 51 12 22 29 92 28 88 84 43 38 82 27 78 81 "
    "19 97 77 48 83 33 35 59 98 87 58 67 47 54 49 95 56 64 45 52"
)
COUNTS = {
    "": (81, 720, 6_336, 55_080, 473_256, 4_020_960),
    SENT_TO_DRAWN: (19, 184, 1_592, 13_004, 93_363, 623_862),
    SENT_TO_OPEN: (6, 34, 327, 3_322, 30_689, 292_250),
    SENT_TO_WON: (18, 164, 1_482, 11_288, 84_647, 517_450),
}


def moves_in(text):
    return [Move(int(board), int(cell)) for board, cell in text.split()]


def after(text):
    position = BigBoard()
    for move in moves_in(text):
        position, _ = GAME.play(position, move)
    return position


def legal_moves(position):
    boards = position.boards
    return [
        Move(b, c)
        for b in position.open_boards()
        for c in range(1, 10)
        if boards[b - 1][c - 1] == "."
    ]


def random_game(random, tiebreak="draw"):
    """Yields each position, the last one too."""
    yield (position := BigBoard(tiebreak=tiebreak))
    while not position.outcome:
        position, _ = GAME.play(position, random.choice(legal_moves(position)))
        yield position
