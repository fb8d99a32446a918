"""Sprites from text grids, and PNG sheets from sprites. README.md describes the steps."""

import re
import struct
import zlib
from pathlib import Path

from source import Block, Line, SourceError, read_blocks, read_lines

SIZE = 16
CLEAR, INK, SHADE = ".", "k", "_"
CELLS = {(x, y) for x in range(SIZE) for y in range(SIZE)}

Sprite = dict[tuple[int, int], str]  # the palette's letter for each pixel that is not clear


def read_palette(path: Path) -> dict[str, bytes]:
    palette = {CLEAR: bytes(4)}
    for line in read_lines(path):
        if not re.fullmatch(r". #[0-9a-fA-F]{6}([0-9a-fA-F]{2})?", " ".join(line.words)):
            raise line.error("not a colour; write a letter, then #RRGGBB or #RRGGBBAA")
        letter, colour = line.words
        if letter in palette:
            raise line.error(f"`{letter}` has a colour already; choose another letter")
        palette[letter] = bytes.fromhex(colour[1:].ljust(8, "f"))
    for letter in INK, SHADE:
        if letter not in palette:
            raise SourceError(f"{path}: `{letter}` has no colour; outlines and shadows need one")
    return palette


def moved(sprite: Sprite, right: int, down: int) -> Sprite:
    return {(x + right, y + down): letter for (x, y), letter in sprite.items()
            if (x + right, y + down) in CELLS}


def outlined(sprite: Sprite) -> Sprite:
    solid = {cell: INK for cell, letter in sprite.items() if letter != SHADE}
    return (moved(solid, -1, 0) | moved(solid, 1, 0) | moved(solid, 0, -1) | moved(solid, 0, 1)
            | sprite)


def shadowed(sprite: Sprite, width: int) -> Sprite:
    left = (SIZE - width) // 2
    return {(x, SIZE - 2 + dy): SHADE for dy in (-1, 0, 1)
            for x in range(left + abs(dy), left + width - abs(dy))} | sprite


def bobbed(sprite: Sprite, row: int) -> Sprite:
    above = {(x, y + 1): letter for (x, y), letter in sprite.items() if y < row}
    return above | {(x, y): letter for (x, y), letter in sprite.items() if y > row}


class Sprites:
    """Every sprite in a folder's sources, each drawn once."""

    def __init__(self, folder: Path) -> None:
        self.palette = read_palette(folder / "palette.txt")
        self.blocks = read_blocks(sorted(folder.glob("sprites/*.txt")), "sprite")
        self.drawn: dict[str, Sprite] = {}
        self.begun: set[str] = set()
        for name, block in self.blocks.items():
            self.named(name, block.heading)

    def named(self, name: str, user: Line) -> Sprite:
        if name not in self.blocks:
            raise user.error(f"there is no sprite {name}; draw it in sprites/")
        if name not in self.drawn:
            if name in self.begun:
                raise user.error(f"{name} is made from itself; use another sprite")
            self.begun.add(name)
            self.drawn[name] = self.draw(self.blocks[name])
        return self.drawn[name]

    def letters(self, line: Line, word: str) -> str:
        for letter in word:
            if letter not in self.palette:
                raise line.error(f"`{letter}` is not a colour; use the letters of palette.txt")
        return word

    def draw(self, block: Block) -> Sprite:
        sprite: Sprite = {}
        y = 0
        for line in block.body:
            if line.words[0] == "at":
                y = line.number(line.arguments("ROW")[0], 0, SIZE - 1)
            elif len(line.words) == 1 and len(line.words[0]) == SIZE:
                if y == SIZE:
                    raise line.error(f"a sprite has only {SIZE} rows; remove one")
                row = self.letters(line, line.words[0])
                sprite = sprite | {(x, y): each for x, each in enumerate(row) if each != CLEAR}
                y += 1
            else:
                sprite = self.step(sprite, line)
        return sprite

    def step(self, sprite: Sprite, line: Line) -> Sprite:
        match line.words:
            case ["use", name]:
                return sprite | self.named(name, line)
            case ["use", name, right, down]:
                return sprite | moved(self.named(name, line), line.number(right, -SIZE, SIZE),
                                      line.number(down, -SIZE, SIZE))
            case ["swap", old, new] if len(old) == len(new):
                swaps = dict(zip(self.letters(line, old), self.letters(line, new)))
                swapped = {cell: swaps.get(letter, letter) for cell, letter in sprite.items()}
                return {cell: letter for cell, letter in swapped.items() if letter != CLEAR}
            case ["outline"]:
                return outlined(sprite)
            case ["shadow", width]:
                return shadowed(sprite, line.number(width, 2, SIZE))
            case ["bob", row]:
                return bobbed(sprite, line.number(row, 1, SIZE - 1))
            case ["mirror"]:
                return {(SIZE - 1 - x, y): letter for (x, y), letter in sprite.items()}
        raise line.error(f"neither a row of {SIZE} pixels nor a step; write `at ROW`, `outline`, "
                         "`use NAME [RIGHT DOWN]`, `swap abc xyz`, `shadow WIDTH`, `bob ROW` "
                         "or `mirror`")

    def sheet(self, block: Block) -> bytes:
        """A PNG file with a row of tiles for each line of names."""
        rows = [[self.named(name, line) for name in line.words] for line in block.body]
        columns = max(map(len, rows))
        return png([b"".join(self.palette[tile.get((x, y), CLEAR)]
                             for tile in row + [{}] * (columns - len(row)) for x in range(SIZE))
                    for row in rows for y in range(SIZE)])


def png(rows: list[bytes]) -> bytes:
    """From rows of RGBA pixels."""
    def chunk(name: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + name + data + struct.pack(
            ">I", zlib.crc32(name + data))

    header = struct.pack(">IIBBBBB", len(rows[0]) // 4, len(rows), 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels)
            + chunk(b"IEND", b""))
