"""Writes tests/released/VERSION: what that release promises to keep.

    python3 tests/released/freeze.py 1.1 [FOLDER]

It needs clang and a built program. A version's folder is written once, when it is released, and
is never edited; test_released.py holds every later version to it.
Give another FOLDER to try it out.
"""

import json
import random
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))
from harness import BUILD, ROOT, Case  # noqa: E402
from lua_cases import write_examples  # noqa: E402
from released import GAMES, facts, spellings  # noqa: E402

PUBLIC_HEADERS = sorted((BUILD / "public_headers").glob("*/*.h"))
# A public header's names begin with its plugin's, or with that of a table that it offers.
PREFIXES = {"tw", *(header.stem for header in PUBLIC_HEADERS),
            *(table for header in PUBLIC_HEADERS
              for table in re.findall(r'_TABLE "(\w+)/', header.read_text()))}
OURS = re.compile(rf"(?i)({'|'.join(PREFIXES)})_\w*[^\W_]$")
PRELUDE = """/* What version {version} promises. It must compile with every later one's headers. */
{includes}

#define SAME(a, ...) __builtin_types_compatible_p(a, __VA_ARGS__)
/* Offsets and sizes are those of 64-bit machines. */
#define WIDE(condition) (sizeof(void *) != 8 || (condition))

#define TYPE(name, ...) _Static_assert(SAME(name, __VA_ARGS__), #name)
#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define CALL(name, ...) _Static_assert(SAME(__typeof__(name), __VA_ARGS__), #name)
#define FIXED(type, size) _Static_assert(WIDE(sizeof(type) == (size)), #type)
#define GROWS(type, size) _Static_assert(WIDE(sizeof(type) >= (size)), #type)
#define MEMBER(type, name, offset, ...) \\
    _Static_assert(WIDE(offsetof(type, name) == (offset)) && \\
                   SAME(__typeof__(((type *)0)->name), __VA_ARGS__), #type "." #name)
"""


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def copy_headers(include):
    shutil.copytree(ROOT / "plugin_api" / "include", include)
    for header in PUBLIC_HEADERS:
        (include / header.stem).mkdir()
        shutil.copy(header, include / header.stem)


def spelling(node):
    return re.sub(r"\b_Bool\b", "bool", node["type"]["qualType"])


def record(node):
    """Lines about a struct, each with the expression whose value fills its gap."""
    name, members = node["name"], [m for m in node["inner"] if m["kind"] == "FieldDecl"]
    grows = members[0]["name"] == "size" or re.fullmatch(r"tw_(ctx|entry|\w+_\d+)", name)
    yield f"\n{'GROWS' if grows else 'FIXED'}({name}, @);", f"sizeof({name})"
    for member in members:
        if member["name"] != "reserved":
            yield (f"MEMBER({name}, {member['name']}, @, {spelling(member)});",
                   f"offsetof({name}, {member['name']})")


def declarations(nodes):
    for node in nodes:
        kind, name = node["kind"], node.get("name", "")
        if kind == "EnumDecl":
            yield from declarations(node["inner"])
        elif not OURS.match(name):
            continue
        elif kind == "EnumConstantDecl":
            yield f"VALUE({name}, @);", name
        elif kind == "FunctionDecl":
            yield f"CALL({name}, {spelling(node)});", "0"
        elif kind == "TypedefDecl" and not spelling(node).startswith("struct "):
            yield f"TYPE({name}, {spelling(node)});", "0"
        elif kind == "RecordDecl" and node.get("completeDefinition"):
            yield from record(node)


def macros(definitions):
    for name, body in sorted(re.findall(r"(?m)^#define (\w+)(.*)", definitions)):
        if not OURS.match(name):
            continue
        if re.fullmatch(r" (\d+|U?INT\d+_MAX)", body) and name != "TW_ABI_MINOR":
            yield f"VALUE({name},{body});", "0"
        else:
            yield f"#ifndef {name}\n#error {name}\n#endif", "0"


def layout(version, include, scratch):
    headers = sorted(path for path in include.glob("*/*.h") if path.name != "cxx.h")
    head = PRELUDE.format(version=version, includes="\n".join(
        f"#include <{path.relative_to(include)}>" for path in headers))
    clang = ("clang", "-I", include, "-x", "c", "-")
    tree = json.loads(run(*clang, "-fsyntax-only", "-Xclang", "-ast-dump=json", input=head))
    lines = [*declarations(tree["inner"]), ("", "0"), *macros(run(*clang, "-E", "-dM", input=head))]
    prints = "".join(f'printf("%lld\\n", (long long)({value}));\n' for _, value in lines)
    run(*clang, "-o", scratch / "values", input=f"{head}int main(void) {{\n{prints}}}")
    values = run(scratch / "values").split()
    text = "".join(f"{line.replace('@', value)}\n" for (line, _), value in zip(lines, values))
    return run("clang-format", "--assume-filename", ROOT / "tests" / "layout.c",
               input=f"{head}\n{text}")


def make_save(case, name, saves):
    """Random play with an undo left to redo: in the campaign, of a level into which units were
    carried; in the sandbox, up to a choice that waits."""
    folder = shutil.copytree(ROOT / "config" / name, case.folder / name)
    flags = ("--level", 8) if name == "sandbox" else ()
    game = case.game(folder, "--seed", 7, "--save", f"{name}.save", "--set", "game.debug=on",
                     "--set", "game.no_undo_after=", *flags)
    if name == "warband":
        game.do("level next")
    dice, played = random.Random(name), 0
    start = facts(game)
    while played < 40 and not flags and not game.do("result")["over"]:
        played += game.ask(dice.choice(game.do("legal")))["ok"]
    game.do("use travel 7,2" if flags else "undo")
    end = facts(game)
    game.close()
    with closing(sqlite3.connect(case.folder / f"{name}.save")) as save:
        save.execute("VACUUM INTO ?", (str(saves / f"{name}.save"),))
    (saves / f"{name}.json").write_text(one_a_line(
        {"undos": 1 if flags else played - 1, "redos": 0 if flags else 1, "start": start,
         "end": end}))


def one_a_line(value, depth=3):
    if not depth or not isinstance(value, dict):
        return json.dumps(value, separators=(",", ":"))
    members = (f"{json.dumps(key)}:{one_a_line(each, depth - 1)}" for key, each in value.items())
    return "{\n" + ",\n".join(members) + "\n}" + "\n" * (depth == 3)


def copy_lua(folder):
    """The reference's examples, and the game that they run in, whose numbers may change later."""
    write_examples(folder / "mods")
    shutil.copytree(ROOT / "config" / "sandbox", folder / "sandbox",
                    ignore=shutil.ignore_patterns("locale"))


def freeze(version, folder=None):
    folder = Path(folder).resolve() if folder else ROOT / "tests" / "released" / version
    (folder / "saves").mkdir(parents=True)
    copy_headers(folder / "include")
    copy_lua(folder / "lua")
    with tempfile.TemporaryDirectory() as scratch:
        (folder / "layout.c").write_text(layout(version, folder / "include", Path(scratch)))
    case = Case()
    case.setUp()
    try:
        case.turnwise("new", "plugin", "zap")
        shutil.copytree(case.folder / "zap", folder / "templates" / "zap",
                        ignore=shutil.ignore_patterns("CMakeLists.txt", "compile_flags.txt", ".*"))
        for name in GAMES:
            make_save(case, name, folder / "saves")
        (folder / "spellings.json").write_text(one_a_line(spellings(case)))
    finally:
        case.doCleanups()


if __name__ == "__main__":
    freeze(*sys.argv[1:])
