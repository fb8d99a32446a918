"""Makes the bundled games' sprite sheets and sounds from the text files in this folder."""

import argparse
import re
import sys
from pathlib import Path

import cards
import synth
from pixels import Sprites
from source import Block, SourceError, read_blocks


def output(block: Block, suffix: str) -> Path:
    name = block.heading.words[1]
    if not re.fullmatch(r"\w+/\w+", name):
        raise block.heading.error(f"`{name}` names no file; write GAME/NAME")
    game, stem = name.split("/")
    return Path(game, "art", stem + suffix)


def make(folder: Path) -> dict[Path, bytes]:
    """Each file's contents, by its path under config/."""
    sprites = Sprites(folder)
    files = {output(block, ".png"): sprites.sheet(block)
             for block in read_blocks([folder / "sheets.txt"], "sheet").values()}
    if (folder / "cards.txt").exists():
        files[Path("hearts/art/cards.png")] = cards.sheet(folder)
    return files | {output(block, ".wav"): synth.sound(block)
                    for block in read_blocks([folder / "sounds.txt"], "sound").values()}


def main() -> int:
    here = Path(__file__).resolve().parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=here.parent, metavar="FOLDER",
                        help="write FOLDER/GAME/art/ in place of config/GAME/art/")
    into = parser.parse_args().into
    try:
        for name, contents in make(here).items():
            path = into / name
            # A running game reloads whatever is touched.
            if not path.exists() or path.read_bytes() != contents:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(contents)
                print(f"wrote {path}")
    except (SourceError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
