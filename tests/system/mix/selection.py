"""A player at a terminal selects units, points, and perhaps gives a move."""

import contextlib
import os
import select
import subprocess
import termios

from harness import PATIENCE, TURNWISE
from mix.steps import step
from mix.table import SAVES, Broken, expect_same

GAMES = ("chess", "sandbox", "skirmish")  # which have `[view] select`
TAB, RETURN, QUIT = "\t", "\r", ":view quit\r"
ARROWS = ("\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D")


def press(table, save, keys):
    """Returns the commands that the save has gained."""
    before = table.case.logged(save)
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (40, 120))
    process = subprocess.Popen([TURNWISE, "play", *table.arguments(save)], cwd=table.case.folder,
                               env={**table.case.env, "TERM": "xterm"}, stdin=terminal,
                               stdout=terminal, stderr=subprocess.DEVNULL)
    os.close(terminal)
    with contextlib.suppress(OSError):  # which is how a terminal ends
        while select.select([screen], [], [], PATIENCE)[0] and os.read(screen, 1 << 16):
            # Its first output shows that it has set the terminal's modes.
            os.write(screen, keys.encode())
            keys = ""
    os.close(screen)
    try:
        table.case.assertEqual(process.wait(PATIENCE), 0)
    finally:
        process.kill()
    return table.case.logged(save)[len(before):]


@step(local=True, rivals=True)
def select_units(table, dice):
    """Selecting and pointing leave no trace, and Return gives at most one whole move."""
    if table.content.game.name not in GAMES or not table.query("legal"):
        return
    before = table.state()
    keys = TAB * dice.randint(1, 4)
    if table.content.game.name != "sandbox":  # whose arrows are moves in most scenes
        keys += "".join(dice.choices(ARROWS, k=dice.randint(1, 2))) + RETURN * dice.randint(0, 1)
    table.close()
    table.script.append(f"$ turnwise play  # given the keys {keys!r}")
    first, second = (press(table, save, keys + QUIT) for save in SAVES)
    table.open()
    table.tally["selected move"] += len(first)
    if len(first) != len(second) or len(first) > keys.count(RETURN):
        raise Broken("selection", f"the keys gave {first} in one match, and {second} in the other")
    if not first:
        expect_same("selection", before, table.state())
