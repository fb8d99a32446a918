"""Hexes, worked out apart from the host's way: from where their middles lie."""

STAGGERS = ("odd_rows", "even_rows", "odd_columns", "even_columns")
# In half cells.
POINTED = {"left": (-2, 0), "right": (2, 0), "up-left": (-1, -2), "up-right": (1, -2),
           "down-left": (-1, 2), "down-right": (1, 2)}
FLAT = {"up": (0, -2), "down": (0, 2), "up-left": (-2, -1), "up-right": (2, -1),
        "down-left": (-2, 1), "down-right": (2, 1)}


def flags(stagger):
    return ["--set", "game.neighbours=6", "--set", f"game.stagger={stagger}"]


def middle(stagger, cell):
    """In half cells."""
    x, y = cell
    if stagger.endswith("rows"):
        return 2 * x + (y % 2 == stagger.startswith("odd")), 2 * y
    return 2 * x, 2 * y + (x % 2 == stagger.startswith("odd"))


def neighbours(stagger, cell):
    """By the names of the directions."""
    x, y = middle(stagger, cell)
    ways = POINTED if stagger.endswith("rows") else FLAT
    return {name: ((x + dx) // 2, (y + dy) // 2) for name, (dx, dy) in ways.items()}
