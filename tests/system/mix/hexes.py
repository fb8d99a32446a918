"""Some stories are played on hexes."""

import random

import hex_model


def flags(story):
    """Those of every third seed, and the dungeon's first, which is in the short form."""
    if story.game == "chess":  # which refuses hexes
        return []
    if story.seed % 3 and (story.game, story.seed) != ("dungeon", 1):
        return []
    dice = random.Random(f"{story.game} {story.seed} hexes")
    stagger = dice.choice(hex_model.STAGGERS)
    if stagger == "even_rows" and story.game in ("sandbox", "warband"):
        stagger = "odd_rows"  # or the giant and the king would start in a wall
    return hex_model.flags(stagger)
