"""The check of piles, for the games that have cards."""

import collections

from mix.table import Broken


def piles_are_in_order(table, state):
    """Each card in a pile has a place of its own, with no gaps, and the pile knows the last."""
    held = collections.defaultdict(dict)
    for name, parts in state.objects.items():
        if "card" in parts:
            held[parts["object"]["inside"]][name] = parts["card"]["place"]
    for name, parts in state.objects.items():
        if "pile" not in parts:
            continue
        places, pile = held[name], parts["pile"]
        if (sorted(places.values()) != list(range(pile["count"]))
                or pile["top"] != max(places, key=places.get, default=None)):
            raise Broken("piles", f"{name} has {pile}, and holds {places}")
