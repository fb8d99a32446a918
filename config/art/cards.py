"""The sheet of playing cards, from the pieces in cards.txt: a row for each suit, from the two to
the ace, and then a row with the back and the mark of an empty pile."""

from pathlib import Path

from pixels import CLEAR, Sprite, png, read_palette
from source import read_blocks

WIDTH, HEIGHT = 41, 57
SUITS = ["clubs", "diamonds", "spades", "hearts"]
RANKS = [*map(str, range(2, 11)), "J", "Q", "K", "A"]
BLACK_MARKS = str.maketrans("rR", "k4")
BLUE_CLOTHES = str.maketrans("rRuU", "uUrR")

# The middles of the pips, from the middle of the card.
ENDS = [(0, -18), (0, 18)]
CORNERS = [(x, y) for x in (-7, 7) for y in (-18, 18)]
SIX = CORNERS + [(-7, 0), (7, 0)]
EIGHT = CORNERS + [(x, y) for x in (-7, 7) for y in (-6, 6)]
PIPS = {"2": ENDS, "3": ENDS + [(0, 0)], "4": CORNERS, "5": CORNERS + [(0, 0)], "6": SIX,
        "7": SIX + [(0, -9)], "8": SIX + [(0, -9), (0, 9)], "9": EIGHT + [(0, 0)],
        "10": EIGHT + [(0, -12), (0, 12)]}


def box(inset_x: int, inset_y: int, letter: str, rounding: int = 0) -> Sprite:
    width, height = WIDTH - 2 * inset_x, HEIGHT - 2 * inset_y
    return {(inset_x + x, inset_y + y): letter for x in range(width) for y in range(height)
            if min(x, width - 1 - x) + min(y, height - 1 - y) >= rounding}


def at(rows: list[str], x: int, y: int) -> Sprite:
    """With its middle that far from the middle of the card."""
    left, top = WIDTH // 2 + x - len(rows[0]) // 2, HEIGHT // 2 + y - len(rows) // 2
    return {(left + across, top + down): letter for down, row in enumerate(rows)
            for across, letter in enumerate(row) if letter != CLEAR}


def turned(sprite: Sprite) -> Sprite:
    return {(WIDTH - 1 - x, HEIGHT - 1 - y): letter for (x, y), letter in sprite.items()}


BLANK = box(0, 0, "4", 2) | box(1, 1, "w", 1)


def face(pieces: dict[str, list[str]], suit: str, rank: str) -> Sprite:
    def piece(name: str, if_black: dict[int, int | None]) -> list[str]:
        return [row.translate(if_black if suit in SUITS[::2] else {}) for row in pieces[name]]

    pip = piece(suit, BLACK_MARKS)
    corner = at(piece(rank, BLACK_MARKS), -15, -22) | at(pip, -15, -13)
    card = BLANK | corner | turned(corner)
    if rank == "A":
        return card | at(piece(f"big_{suit}", BLACK_MARKS), 0, 0)
    if rank not in PIPS:
        figure = at(piece(f"figure_{rank}", BLUE_CLOTHES), 0, -11)
        return (card | box(10, 5, "t") | box(11, 6, "Y") | box(11, HEIGHT // 2, "O") | figure
                | turned(figure))
    for x, y in PIPS[rank]:
        card |= turned(at(pip, -x, -y)) if y > 0 else at(pip, x, y)
    return card


def back() -> Sprite:
    lattice = {(x, y): "U" if (x + y) % 8 == 0 or (x - y) % 8 == 0 else
               "c" if (x + y) % 8 == (x - y) % 8 == 4 else "u" for x, y in box(4, 4, "u")}
    return BLANK | box(3, 3, "n", 1) | lattice


def sheet(folder: Path) -> bytes:
    palette = read_palette(folder / "palette.txt")
    pieces = {}
    for name, block in read_blocks([folder / "cards.txt"], "piece").items():
        for line in block.body:
            if not set(" ".join(line.words)) <= set(palette):
                raise line.error("not a row of pixels; use the letters of palette.txt")
        pieces[name] = [line.words[0] for line in block.body]
    rows = [[face(pieces, suit, rank) for rank in RANKS] for suit in SUITS]
    rows.append([back(), box(0, 0, "K", 2) | box(2, 2, CLEAR, 1)] + [{}] * (len(RANKS) - 2))
    return png([b"".join(palette[card.get((x, y), CLEAR)] for card in row for x in range(WIDTH))
                for row in rows for y in range(HEIGHT)])
