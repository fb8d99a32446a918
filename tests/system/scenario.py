"""Runs one scenario, and then replays its save, so that each also tests saves and determinism.

The game is the name of the script's folder. In its "# flags:" line, {build} is the build folder."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import BUILD, ROOT, TURNWISE, environment


def replay_flags(flags):
    """A save holds the map, level and seed, but not the mods or the overrides."""
    pairs = zip(flags[::2], flags[1::2])
    return [word for pair in pairs if pair[0] in ("--mods", "--set") for word in pair]


def main(script):
    lines = [line for line in script.read_text().splitlines() if line.startswith("# flags:")]
    flags = [word.replace("{build}", str(BUILD)) for line in lines
             for word in shlex.split(line.removeprefix("# flags:"))]
    with tempfile.TemporaryDirectory(prefix="turnwise-test-") as home:
        save = f"{home}/scenario.save"
        for command in (["run", script.parent.name, script, "--save", save, *flags],
                        ["replay", save, *replay_flags(flags)]):
            status = subprocess.run([TURNWISE, *command], cwd=ROOT, env=environment(home))
            if status.returncode:
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
