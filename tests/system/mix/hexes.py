"""Some stories are played on hexes."""

import random

STAGGERS = ("odd_rows", "even_rows", "odd_columns", "even_columns")


def flags(story):
    """Those of every third seed, and the dungeon's first, which is in the short form."""
    if story.seed % 3 and (story.game, story.seed) != ("dungeon", 1):
        return []
    stagger = random.Random(f"{story.game} {story.seed} hexes").choice(STAGGERS)
    return ["--set", "game.neighbours=6", "--set", f"game.stagger={stagger}"]
