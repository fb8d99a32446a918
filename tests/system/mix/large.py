"""Objects that cover several cells."""

from mix.steps import move, pick_object, step


@step(local=True)
def resize_and_play(table, dice):
    """What would reach off the map is refused."""
    for terms in "seat=*", "stock", "stock":
        size = dice.choice(("2x2", "2x2", "1x2", "3x1", "none"))
        table.ask(f"set {pick_object(table, dice, terms)}.object.size = {size}")
    for _ in range(3):
        move(table, dice)
