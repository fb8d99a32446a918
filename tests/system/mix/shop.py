"""The step in which a game waits at a shop's screen."""

from mix import steps
from mix.steps import step
from mix.table import Broken, expect_same


@step(local=True)
def shop(table, dice):
    """The screen outlasts whatever comes before a purchase, and undo gives the money back."""
    table.shrink_actors()
    with table.changed(shop=True):
        table.ask("restart")
        dice.choice((steps.reopen, steps.kill, steps.away_and_back, steps.swap_layout))(table, dice)
        before = table.state()
        table.ask("choose bun")
        found = [table.query(f"get game.{field}") for field in ("screens.showing", "till.coins")]
        if found != ["stall", 2]:
            raise Broken("shop", f"after a purchase the screen and the coins are {found}")
        if table.ask("undo")["ok"]:  # a game with secrets may bar it
            expect_same("shop", before, table.state())
        table.ask("choose continue")
    for part in ("campaign", "screens", "story", "till"):
        table.ask(f"discard {part}")
    table.ask(f"level {dice.randint(1, table.content.game.levels)}")
    steps.deal_secrets(table, dice)
