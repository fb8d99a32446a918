"""Makes warband's pictures, music and sounds. It needs rsvg-convert, pngquant and oggenc."""

import argparse
import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path

import music
from faces import portrait
from figures import figure_rows, king_rows
from icons import frame_rows, icon_rows
from land import ground_rows, prop_rows
from scenes import backdrops, chart
from svg import sheet

SITTERS = ["runa", "bram", "wren", "osk", "kara", "volunteer", "pell", "king"]


def piped(command: str, data: bytes) -> bytes:
    return subprocess.run(command.split(), input=data, stdout=subprocess.PIPE, check=True).stdout


def ogg(samples: music.Samples) -> bytes:
    return piped(f"oggenc --quiet --raw --raw-chan=1 --raw-rate={music.RATE} --quality=1 "
                 "--serial=1 -",
                 struct.pack(f"<{len(samples)}h", *(int(each * 32767) for each in samples)))


def pictures() -> Iterator[tuple[str, bytes]]:
    faces = [[portrait(name, shut, name != "runa") for shut in (False, True)] for name in SITTERS]
    drawings = backdrops() | {
        "chart": chart(), "faces": sheet(320, 320, faces), "king": sheet(432, 384, king_rows()),
        "figures": sheet(176, 144, figure_rows()), "props": sheet(176, 144, prop_rows()),
        "ground": sheet(128, 128, ground_rows()), "icons": sheet(192, 192, icon_rows()),
        "frames": sheet(36, 36, frame_rows())}
    for name, drawing in drawings.items():
        yield f"{name}.png", piped("pngquant --nofs --strip -",
                                   piped("rsvg-convert", drawing.encode()))


def audio() -> Iterator[tuple[str, bytes]]:
    for name in music.SOUNDS:
        yield f"{name}.ogg", ogg(music.sound(name))
    for name, tune in music.TUNES.items():
        yield f"{name}.ogg", ogg(music.play(tune))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=Path(__file__).resolve().parents[2],
                        metavar="FOLDER", help="write FOLDER/warband/art/")
    folder = parser.parse_args().into / "warband" / "art"
    folder.mkdir(parents=True, exist_ok=True)
    for name, contents in [*pictures(), *audio()]:
        path = folder / name
        # A running game reloads whatever is touched.
        if not path.exists() or path.read_bytes() != contents:
            path.write_bytes(contents)
            print(f"wrote {path}")


if __name__ == "__main__":
    main()
