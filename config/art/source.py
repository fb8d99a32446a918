"""Reading the text sources: lines of words, grouped under headings such as `sprite goblin`."""

from dataclasses import dataclass
from pathlib import Path


class SourceError(Exception):
    """Its text is `file:line: what is wrong; what to do`."""


@dataclass(frozen=True)
class Line:
    place: str
    words: list[str]

    def error(self, text: str) -> SourceError:
        return SourceError(f"{self.place}: {text}")

    def arguments(self, usage: str) -> list[str]:
        """The words after the first, which must be as many as `usage` has."""
        if len(self.words) - 1 != len(usage.split()):
            form = f"{self.words[0]} {usage}".strip()
            raise self.error(f"wrong number of words; write `{form}`")
        return self.words[1:]

    def number(self, word: str, least: int, most: int) -> int:
        if not word.removeprefix("-").isdecimal() or not least <= int(word) <= most:
            raise self.error(f"`{word}` does not fit; give a whole number from {least} to {most}")
        return int(word)


@dataclass(frozen=True)
class Block:
    heading: Line
    body: list[Line]


def read_lines(path: Path) -> list[Line]:
    """Without blank lines and `;` comments."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    lines = [Line(f"{path}:{number}", line.partition(";")[0].split())
             for number, line in enumerate(text.splitlines(), 1)]
    return [line for line in lines if line.words]


def read_blocks(paths: list[Path], keyword: str) -> dict[str, Block]:
    """What follows each line `KEYWORD NAME`, by name."""
    blocks: dict[str, Block] = {}
    for path in paths:
        block = None
        for line in read_lines(path):
            if line.words[0] == keyword:
                [name] = line.arguments("NAME")
                if name in blocks:
                    raise line.error(f"{name} is also at {blocks[name].heading.place}; rename one")
                block = blocks[name] = Block(line, [])
            elif block:
                block.body.append(line)
            else:
                raise line.error(f"this belongs to nothing; begin with `{keyword} NAME`")
    for name, block in blocks.items():
        if not block.body:
            raise block.heading.error(f"{name} is empty; fill it or remove it")
    return blocks
