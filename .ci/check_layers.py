"""Checks that each layer of the host includes only those before it, and plugins no host at all."""

import re
import sys
from pathlib import Path

LAYERS = ["base", "world", "turn", "visibility", "content", "match", "os", "save", "mods",
          "commands", "open_game", "bots", "view", "abi", "check", "net", "ui",
          "options", "recovery", "saved_games", "cli", "main.c"]
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')


def problem(root: Path, file: Path, header: str) -> str | None:
    """Says what is wrong with a file, given from the root, including a header."""
    top, folder = file.parts[:2]
    first = header.split("/")[0]
    of_plugin = "/" in header and any((root / "plugins").glob(f"*/{header.lstrip('/')}"))
    if ".." in header.split("/") or header.startswith("/"):
        return "name a header by its layer or plugin, not by a path"
    if top == "host" and folder not in LAYERS:
        return f"'{folder}' is no layer"
    if top == "host" and first in LAYERS and LAYERS.index(first) > LAYERS.index(folder):
        return f"the layer '{folder}' comes before '{first}'"
    if top != "host" and first in LAYERS + ["host"] and "/" in header:
        return "only the host may include the host"
    if of_plugin and top != "plugins":
        return "only a plugin may include a plugin"
    if of_plugin and first != file.parent.name and header != f"{first}/{first}.h":
        return f"the public header of '{first}' is {first}/{first}.h"
    if first.startswith("SDL") and file.parts[:3] != ("host", "view", "sdl"):
        return "only host/view/sdl may use SDL"
    return None


def main(root: Path) -> int:
    found = 0
    for top in ("host", "plugins", "plugin_api"):
        for path in sorted((root / top).rglob("*.[ch]")):
            file = path.relative_to(root)
            for number, line in enumerate(path.read_text().splitlines(), 1):
                match = INCLUDE.match(line)
                why = problem(root, file, match[1]) if match else None
                if why:
                    print(f"{file}:{number}: {line.strip()}: {why}", file=sys.stderr)
                    found += 1
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parent.parent))
