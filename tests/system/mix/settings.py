"""A player changes the language and another setting in the middle of play."""

from mix.steps import step
from mix.table import SAVES, Broken, expect_same
from puppet import Puppet


@step(local=True, keeps="player's settings")
def change_settings(table, dice):
    """The state is the same while they are in force, too."""
    game, before = table.content.game, table.state()
    table.close()
    table.script.append("$ turnwise play  # given the keys f7 and f8")
    player = Puppet(table.case, *table.arguments(SAVES[0]),
                    "--seats", ",".join(f"{seat}=local" for seat in game.seats))
    player.keys(*dice.sample(("f7", "f8"), 2))
    player.close()
    file = table.case.folder / ".config" / "turnwise" / "settings" / f"{game.name}.ini"
    if not {"language = ru", "speed = 400"} <= set(file.read_text().splitlines()):
        raise Broken("player's settings", f"the keys left the settings as {file.read_text()!r}")
    table.open()
    expect_same("player's settings", before, table.state())
    table.close()
    file.unlink()
    table.open()
