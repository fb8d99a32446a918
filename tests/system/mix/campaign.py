"""The step in which a game is a campaign, and carries its actors to another level."""

from mix import steps
from mix.steps import step
from mix.table import Broken, expect_same


def carried(table):
    """What play leaves alone of the marked actor, whose id differs from level to level."""
    return [(parts["stock"], parts.get("purse")) for parts in table.state().objects.values()
            if parts.get("stock", {}).get("count") == 77]


@step(local=True)
def campaign(table, dice):
    """What was brought outlasts whatever comes between the level's start and its restart."""
    game = table.content.game
    table.shrink_actors()
    with table.changed(campaign=True):
        table.ask("restart")
        actor = steps.pick_object(table, dice, f"stock kind={game.actor}")
        table.ask(f"set {actor}.stock.count = 77")
        before = carried(table)
        with table.changed(**steps.any_loss(table.content, dice)):
            if dice.random() < 0.5:
                table.ask(f"level {dice.randint(1, game.levels)}")
            else:
                table.ask(f"set game.campaign.next = {dice.randint(1, game.levels)}")
                table.ask("set game.campaign.go = true")
                if table.query("get game.screens.showing") not in (None, "none"):
                    table.ask(table.query("legal")[0])  # a screen is answered first
        if not table.query("get game.campaign.from") or carried(table) != before:
            raise Broken("campaign", f"{before} was to be carried, and {carried(table)} was")
        start = table.state()
        steps.move(table, dice)
        dice.choice((steps.reopen, steps.kill, steps.away_and_back, steps.swap_layout))(table, dice)
        table.ask("restart")
        expect_same("campaign", start, table.state())
    table.ask("discard campaign")
    table.ask(f"level {dice.randint(1, game.levels)}")
    steps.deal_secrets(table, dice)
