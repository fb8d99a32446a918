"""Checks that each layer of the host includes only those before it, and plugins no host at all.

Given a build, it also checks what the objects call: the core only itself and pure library
functions, and the system only from os/, recovery/ and check/. It also checks that no plugin asks
which shape the grid has, or does the usual sums that hold only on squares.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

LAYERS = ["base", "language", "world", "turn", "visibility", "content", "match", "os",
          "save", "mods", "commands", "open_game", "words", "bots", "view", "abi", "check",
          "net", "ui", "options", "recovery", "saved_games", "web", "packaging", "cli",
          "main.c"]
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
CORE = LAYERS[:LAYERS.index("match") + 1]
MAY_CALL_SYSTEM = ["os", "recovery", "check"]

PURE = re.compile(r"""
    (m|c|re)alloc | reallocarray | free | qsort(_r)? | v?snprintf | l*abs | bcmp | stpcpy
    | strerror
    | mem(chr|rchr|cmp|p?cpy|move|set|mem) | strto(l|ll|ul|ull)
    | str(n?(case)?cmp|n?len|n?cpy|r?chr|chrnul|c?spn|pbrk|(case)?str)
    | ini_parse_\w*(string|stream)\w* | XXH\w* | iconv(_open|_close)?
    | errno_location | stack_chk_fail | GLOBAL_OFFSET_TABLE_""", re.VERBOSE)
# Running out of memory ends the process with a message.
OUT_OF_MEMORY = {"base/exhaustion.c": {"exit", "fputs", "fwrite", "stderr", "getpid"}}
SYSTEM = re.compile(r"""
    (f|fd|fre|p)?open(at|dir)? | creat | close(dir|from|_range)? | p?(read|write)v? | readdir
    | scandir | n?ftw | glob | [fl]?stat(at|x|v?fs)? | f?access(at)? | lseek | f?truncate
    | f(data)?sync | syncfs | flock | fcntl | ioctl | dup[23]? | pipe2? | (un|sym|read)?link(at)?
    | rename(at2?)? | remove | (mk|rm|ch)dir(at)? | mk(o?s|d)temps? | tmpfile | f?chmod | umask
    | realpath | getcwd | utimensat | futimens | inotify_\w+ | memfd_create | sendfile
    | copy_file_range | v?fork | exec[lv]p?e? | posix_spawnp? | system | wait(pid|id|4)?
    | kill(pg)? | raise | alarm | prctl | set(sid|pgid) | get(p?pid|e?[ug]id|pw\w+)
    | [gs]etrlimit | getrusage | sysconf | sched_[gs]etaffinity | syscall | dl(open|close|sym|addr)
    | dlinfo | dl_iterate_phdr | signal | sig(action|procmask|altstack) | p?(poll|select)
    | epoll_\w+ | socket(pair)? | bind | listen | accept4? | connect | shutdown
    | (send|recv)(to|from|msg)? | [gs]etsockopt | get(addr|name)info | get(sock|peer|host)name
    | isatty | tc[gs]etattr | tcflush | time | clock(_gettime)? | gettimeofday | (u|nano)?sleep
    | (get|set|unset|put)env | getentropy | getrandom | m(un)?map | madvise | mprotect
    """, re.VERBOSE)
# A plugin may pass a shape on, and may read the lattice. It may not name a shape or compare one,
# nor compare the number of directions with a constant.
COUNTS = r"(tw_directions\(\w+\)|(\.|->)(neighbours|sides|touching)\b)"
SHAPE = r"(tw_grid_shape\([^()]*\)|lattice(\.|->)shape\b)"
NAMES_A_SHAPE = re.compile(rf"""
    \bTW_(SQUARES|(ODD|EVEN)_(ROWS|COLUMNS))\b | \btw_is_shifted\b
    | {COUNTS} \s* [=!<>]=? \s* \d | \b[468] \s* [=!<>]=? \s* \w*{COUNTS}
    | {SHAPE} \s* ([=!]=|[<>?]|&&|\|\|) | (!|\b(if|switch)\ \() {SHAPE}""", re.VERBOSE)
# The usual forms of square arithmetic. Others can be found only by reading.
XY = r"(\.|->)[xy]\b"
SQUARE_SUMS = re.compile(rf"""
    abs\( [^()]* {XY} [^()]* - [^()]* {XY}                # a distance
    | \b(?P<axis>d[xy]|across|down) \ \*\ (?P=axis)\b     # or its square
    | {XY}\ [-+]\ 1,\ \w+{XY}, | {XY},\ \w+{XY}\ [-+]\ 1,  # the next cell
    | (\{{-?[01],\ -?[01]\}},\ ){{3}}                     # a table of steps
    | \((way|direction)\ ==\ \d\)\ -                      # or the same as a sum
    | \b(square|from|to|y|ctzll\(\w+\)) \ [*/%]\ 8\b      # a bitboard's numbering
    | \b0x(00|01|55|7f|80|aa|fe|ff){{8}}U                 # and its masks
    """, re.VERBOSE)
# Tiled's files say which shape they have, and both of these work with points on the screen.
EXEMPT = {Path("plugins/maps/tiled"), Path("plugins/view/screens")}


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


def symbols(objects: dict[Path, Path]) -> dict[Path, tuple[set[str], set[str]]]:
    """For each source, the names that its object defines, and those that it needs."""
    found: dict[str, tuple[set[str], set[str]]] = {
        str(path): (set(), set()) for path in objects.values()}
    listing = subprocess.run(["nm", "--extern-only", "--portability", "--print-file-name", *found],
                             check=True, stdout=subprocess.PIPE, text=True).stdout if found else ""
    for line in listing.splitlines():
        path, _, entry = line.rpartition(": ")
        name, sort = entry.split()[:2]
        found[path][sort == "U"].add(name)
    return {file: found[str(path)] for file, path in objects.items()}


def as_written(symbol: str) -> str:
    """Undoes glibc's renaming, as in __open64_2, __read_chk and __isoc23_strtol."""
    return re.sub(r"^_+(isoc\d+_)?|(64)?(_chk|_2)?$", "", symbol)


def call_problems(root: Path, build: Path) -> list[str]:
    problems, built = [], {}
    for source in sorted((root / "host").rglob("*.c")):
        file = source.relative_to(root / "host")
        target = ("core" if file.parts[0] in CORE
                  else "turnwise" if file == Path("main.c") else "host")
        object_file = build / "host" / "CMakeFiles" / f"{target}.dir" / f"{file}.o"
        if object_file.exists():
            built[file] = object_file
        elif not {"sdl", "no_window.c", "web"} & set(file.parts):
            problems.append(f"host/{file}: is not built as part of '{target}'")
    objects = symbols(built)
    in_core = {name for file, (defined, _) in objects.items() if file.parts[0] in CORE
               for name in defined}
    for file, (_, needed) in objects.items():
        for name in sorted(map(as_written, needed - in_core)):
            if file.parts[0] in CORE:
                if not PURE.fullmatch(name) and name not in OUT_OF_MEMORY.get(str(file), ()):
                    problems.append(f"host/{file}: {name}: the core may call only pure functions")
            elif file.parts[0] not in MAY_CALL_SYSTEM and SYSTEM.fullmatch(name):
                problems.append(f"host/{file}: {name}: call the system through host/os")
    return problems


def main(root: Path, build: Path | None) -> int:
    found = 0
    for top in ("host", "plugins", "plugin_api"):
        for path in sorted((root / top).rglob("*.[ch]")):
            file = path.relative_to(root)
            for number, line in enumerate(path.read_text().splitlines(), 1):
                match = INCLUDE.match(line)
                why = problem(root, file, match[1]) if match else None
                if top == "plugins" and EXEMPT.isdisjoint(file.parents):
                    if NAMES_A_SHAPE.search(line) or SQUARE_SUMS.search(line):
                        why = "write a rule once for every shape, with grid.h, shape.h or block.h"
                if why:
                    print(f"{file}:{number}: {line.strip()}: {why}", file=sys.stderr)
                    found += 1
    for line in call_problems(root, build) if build else []:
        print(line, file=sys.stderr)
        found += 1
    return 1 if found else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=Path(__file__).resolve().parents[1])
    parser.add_argument("--build", type=Path, help="a build with no sanitizers or coverage")
    sys.exit(main(**vars(parser.parse_args())))
