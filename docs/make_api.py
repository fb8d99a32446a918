"""Writes the reference in api.md from the headers. What is above the page's mark stays."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

PAGE = Path(__file__).resolve().parent / "api.md"
HEADERS = PAGE.parent.parent / "plugin_api" / "include" / "turnwise"
MARK = "<!-- The rest is made from the headers by make_api.py. -->\n"
ORDER = ("plugin core types id schema world grid shape block ability event queue processor turn "
         "view panel visibility content map command bot loader cxx").split()

COMMENT = r"/\*.*?\*/"
# At the top level of a header: a blank line, a comment, a directive, or the start of a declaration.
TOKEN = re.compile(rf'(?s)\n\n|{COMMENT}|//[^\n]*|#(?:\\\n|[^\n])*|extern "C" {{|\S')
IN_DECLARATION = re.compile(rf"(?s){COMMENT}|[{{}};]")
ATTRIBUTE = re.compile(r"__attribute__\(\(\w+(\([^)]*\))?\)\)\s*")
WHEN = {"setup": "In set-up", "write": "In a writer", "read": "In a reader",
        "any": "In any callback"}


@dataclass
class Entry:
    """A comment, and the declarations that follow it with no blank line between."""

    comment: str = ""
    calls: dict[str, str] = field(default_factory=dict)  # signatures, by name
    types: list[str] = field(default_factory=list)
    is_private: bool = False


def declaration_end(text: str, start: int) -> int:
    """Just past its `;`, or past a function's body."""
    depth = 0
    for token in IN_DECLARATION.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth and (token[0] == ";" or (token[0] == "}" and text[token.end()] == "\n")):
            return token.end()
    raise ValueError(f"no end to: {text[start:start + 60]}")


def is_public(name: str) -> bool:
    """Not the headers' own, and not one of the tables that the functions hide."""
    return bool(re.fullmatch(r"(tw|TW)_\w+", name)) and not re.search(r"(_|_\d+)$", name)


def add_declaration(entry: Entry, text: str) -> None:
    text = ATTRIBUTE.sub("", text).removeprefix("static inline").strip()
    macro = re.match(r"#define (\w+)(\([^)]*\))?", text)
    function = re.match(r"(?!typedef)[\w\s*]*?(\w+)\([^{;]*\)", text)
    if ids := re.fullmatch(r"TW_ID_TYPE_\((\w+)\);", text):
        entry.types.append(f"typedef struct {{ tw_name id; }} {ids[1]};")
    elif macro and macro[2] and is_public(macro[1]):
        entry.calls[macro[1]] = macro[1] + macro[2]
    elif function and is_public(function[1]):
        entry.calls[function[1]] = " ".join(function[0].split()) + ";"
    elif (macro and is_public(macro[1])) or text.startswith("enum") or (
            text.startswith("typedef") and not re.match(r"typedef struct \w+_\d+ ", text)):
        entry.types.append(text)
    else:
        entry.is_private = True


def entries(text: str) -> Iterator[Entry]:
    entry, at = Entry(), 0
    while token := TOKEN.search(text, at):
        at = token.end()
        if token[0] == "\n\n":
            yield entry
            entry = Entry()
        elif token[0].startswith("/*") and not entry.comment and not entry.types:
            entry.comment = token[0]
        elif token[0].startswith("/*"):
            entry.types.append(token[0])
        elif token[0].startswith("#define"):
            add_declaration(entry, token[0])
        elif token[0].isalpha() or token[0] == "_":
            at = declaration_end(text, token.start())
            add_declaration(entry, text[token.start():at])
    yield entry


def prose(comment: str) -> str:
    """A comment as Markdown. Lines that it indents stay as they are, as code."""
    lines = [re.sub(r"^(/\*| \*) ?", "", line) for line in comment[:-2].rstrip().split("\n")]
    blocks = []
    for block in re.findall(r"(?m)(?:^  .*\n)+|(?:^\S.*\n)+", "\n".join(lines) + "\n"):
        if block.startswith("  "):
            blocks.append(f"```text\n{textwrap.dedent(block)}```")
            continue
        words = re.sub(r"`[^`]*`|\b((?:tw|TW)_\w+(?:\((?:[^()]|\([^()]*\))*\))?)",
                       lambda found: f"`{found[1]}`" if found[1] else found[0],
                       " ".join(block.split()))
        blocks.append(re.sub(r"\[(setup|write|read|any)\](,| or)?",
                             lambda tag: f"*{WHEN[tag[1]]}*{tag[2] or '.'}", words))
    return "\n\n".join(blocks)


def section(header: str) -> Iterator[str]:
    opening, *rest = entries((HEADERS / f"{header}.h").read_text())
    yield f"## {header}.h"
    about = prose(opening.comment)
    # What core.h says of all calls is at the top of the page.
    yield about.partition("\n\n")[0] if header == "core" else about
    if header == "cxx":  # It declares the same macros again, for C++.
        return
    types = [f"{entry.comment}\n".lstrip() + "\n".join(entry.types)
             for entry in rest if entry.types and not entry.calls]
    if types:
        yield "```c\n" + "\n\n".join(types) + "\n```"
    for entry in rest:
        if entry.calls:
            yield "### " + ", ".join(entry.calls)
            yield "```c\n" + "\n".join(
                textwrap.fill(signature, 100, subsequent_indent="    ")
                for signature in entry.calls.values()) + "\n```"
        if entry.comment and (entry.calls or not (entry.types or entry.is_private)):
            yield prose(entry.comment)


def page() -> str:
    unlisted = {header.stem for header in HEADERS.glob("*.h")} - set(ORDER)
    if unlisted:
        raise SystemExit(f"give these headers a place in ORDER: {' '.join(sorted(unlisted))}")
    index = " · ".join(f"[{header}.h](#{header}h)" for header in ORDER)
    blocks = [index, *(block for header in ORDER for block in section(header))]
    return PAGE.read_text().partition(MARK)[0] + MARK + "\n" + "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page())
