"""The steps in which a game's seats move at once, with sealed moves."""

from mix import hosts, steps
from mix.steps import step
from mix.table import expect_same


def waiting(table):
    """The seats that have yet to move, as the save has them."""
    return table.state().objects["game"].get("sealed_round", {}).get("waiting", [])


def pick_move_of(table, dice, seat):
    prefix = "" if table.served else f"as {seat} "
    legal = table.ask(f"{prefix}legal", seat).get("value") or []
    return prefix + dice.choice([line for line in legal if "resign" not in line] or ["use rub"])


@step(local=True, rivals=True)
def sealed_round(table, dice):
    """The seats arrive in any order, and those that are in outlast whatever comes between."""
    table.shrink_actors()
    with table.changed(sealed=True):
        table.ask("restart")
        steps.deal_secrets(table, dice)
        steps.hold_as(table, dice.choice((hosts.Local, hosts.Served)))
        seats = waiting(table)
        for seat in dice.sample(seats, len(seats)):
            table.ask(pick_move_of(table, dice, seat), seat)
            before = table.state()
            with table.changed(**steps.any_loss(table.content, dice)):
                dice.choice((steps.reopen, steps.kill, steps.undo_and_redo, steps.queries,
                             steps.swap_layout))(table, dice)
            expect_same("away and back", before, table.state())
        steps.hold_as(table, hosts.Local)
    table.ask("restart")
    steps.deal_secrets(table, dice)
