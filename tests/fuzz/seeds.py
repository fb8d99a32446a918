"""Each fuzz target's first inputs, from the project's files and from what the program writes."""

import base64
import json
import re
import socket
import sqlite3
import struct
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))

import tiled_maps as tiled  # noqa: E402
from harness import PATIENCE, ROOT, TURNWISE, environment  # noqa: E402
from test_tiled_properties import both  # noqa: E402

GAME = ROOT / "tests" / "fuzz" / "game"
MARK = b"\n%%\n"
PLAY, WATCH = f"{1:032}", f"{2:032}"
PARENTS = {"kind": "creature", "visual": "hero", "ability": "attack", "terrain": "floor"}
MOVES = ["use attack right", "use move down", "use wait"]


def texts(*patterns):
    return [path.read_text() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def sections():
    """Those of the bundled games and the manual, without comments."""
    manual = [block for page in texts("docs/*.md")
              for block in re.findall(r"```ini\n(.*?)```", page, re.S)]
    return [re.sub(r"(?m)^;.*\n", "", section).strip() + "\n"
            for text in texts("config/*/*.ini", "templates/game/*.ini") + manual
            for section in re.findall(r"(?ms)^\[.*?(?=^\[|\Z)", text)]


def rewritten(text, *replacements):
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text, flags=re.M)
    return text


def ini():
    """One section for each set of keys that its sort is seen with, moved onto the small game."""
    def fitted(text):
        sort = re.match(r"\[(?:patch )?(\w*)", text)[1]
        if sort in PARENTS:
            text = rewritten(text, (r"^\[(patch )?\w+ \w+", f"[{sort} input"),
                             (r"^extends = .*", f"extends = {PARENTS[sort]}"))
        if sort in ("kind", "terrain"):
            text = rewritten(text, (r"^(?!life|melee|sight)\w+\.\w+ .*\n", ""))
        text = rewritten(text, (r"^parts (.?=) .*", r"parts \1 solid"),
                         (r"^(abilities|grants) (.?=) .*", r"\1 \2 wait"),
                         (r"^carries (.?=) .*", r"carries \1 crate"),
                         (r"= \w+ (\d+,\d+)", r"= pages \1"))
        return text + "[sheet pages]\nfile = pages.png\n" * ("= pages" in text)

    shapes = {(re.match(r"\[(patch )?\w*", text)[0], *sorted(re.findall(r"(?m)^\w+", text))): text
              for text in sections() if not text.startswith("[rule")}
    own = (GAME / "game.ini").read_text().partition("room.txt\n")[2]
    patched = re.sub(r"(?m)^\[(?=\w+ )", "[patch ", own)
    depth = ("[spawns vermin]\nrat = 3, group 1..2, depth 1..\nnothing = 1\n[depth 1]\nwidth = 11\n"
             "height = 11\nhero_kind = hero\nfloor_terrain = floor\nwall_terrain = wall\n"
             "vermin = 2, anywhere\n")
    return [*sorted(set(map(fitted, shapes.values()))), patched, patched.encode("utf-16"), depth]


def rules():
    """They are moved onto the small game, with the declarations that they are likely to name."""
    declared = "[timer fuse]\n[machine mood]\nstates = asleep, angry\n[trigger alarm]\n"
    for text in sections():
        if text.startswith("[rule"):
            text = rewritten(
                text.partition("\n")[2],
                (r"^(who|held) = .*", r"\1 = life"),
                (r"^targets = .*", "targets = life"),
                (r"^on = (?!(use|timer|enter|leave|raise|lower|changed)\b).*", "on = damage"),
                (r"\b(?!object|life)[a-z_]+\.(?!object|life)[a-z_]+\b(?!\.)", "life.hp"),
                (r"\b(has|count|for|any)\([^()]*\)", r"\1(life)"),
                (r"\b(send \S+) \w+.*?( if .*)?$", r"\1 heal amount = 1\2"),
                (r"\bby\b", "source"),
                (r"\b(timer|start|stop) ((?:\w+\.)?)\w+", r"\1 \2fuse"),
                (r"\b(raise |lower |raised\()((?:\w+\.)?)\w+", r"\1\2alarm"),
                (r"\b(go|enter|leave|in =) \w+\.\w+", r"\1 mood.angry"),
                (r"\bsay .*", "say shrugs who = self"),
                (r"spawn \w+", "spawn rat"))
            yield text + declared + "[patch kind hero]\nparts += mood, fuse\n" + (
                "abilities += input\n" if "on = use\n" in text else "")


def maps():
    def fitted(text):
        return re.sub(r"(?i)dummy", "rat", re.sub("marsh|stream", "goal", text))

    garden, tileset = texts("config/sandbox/maps/garden.tmx", "config/sandbox/maps/garden.tsx")
    thing = {"id": 1, "type": "rat", "x": 0, "y": 0,
             "properties": [{"name": "life.hp", "value": 2}, {"name": "side", "value": "a"}]}
    chunk = {"x": -2, "y": 0, "width": 3, "height": 2, "data": tiled.GIDS}
    found = [
        "\n%%\n".join([garden, "garden.tsx", tileset]),
        "\n%%\n".join([tiled.objects('<object id="1" template="t.tx" x="16" y="16"/>'), "t.tx",
                       '<template><object type="rat">' + tiled.properties(life_hp=2) +
                       "</object></template>"]),
        tiled.tmx('<imagelayer offsetx="3" opacity="0.5" tintcolor="#ff0000">'
                  '<image source="i.png"/></imagelayer>',
                  "<layer><data>" + '<tile gid="4"/>' * 6 + "</data></layer>"),
        tiled.tmj({"type": "tilelayer", "data": tiled.GIDS},
                  {"type": "group", "layers": [{"type": "objectgroup", "objects": [thing]}]}),
        tiled.tmj({"type": "tilelayer", "chunks": [chunk]}, infinite=True),
        *(tiled.tmj({"type": "tilelayer", "chunks": [chunk]},
                    {"type": "objectgroup", "objects": [{"type": "rat", "x": 9, "y": 9}]},
                    infinite=True, orientation=name, staggeraxis="x", staggerindex="even",
                    hexsidelength=6) for name in ("isometric", "staggered", "hexagonal")),
        *(text.replace("dummy", "rat") for text in both({"bag": ("class", {
            "tint": ("color", "#80ff8000"), "owner": ("object", 2), "count": ("float", 3),
            "marks": ("list", [("string", "a")])})})),
        tiled.objects('<object type="rat" rotation="30"><polygon points="0,0 8,4"/></object>'),
        tiled.tmj({"type": "tilelayer", "encoding": "base64",
                   "data": base64.b64encode(struct.pack("<6I", *tiled.GIDS)).decode()}),
        *(tiled.tmx(tiled.binary_layer(tiled.packed(tiled.GIDS, method), method))
          for method in tiled.PACKERS),
        '{"turnwise_tree":["map",1,1,{"orientation":"orthogonal","width":"1","height":"1",'
        '"tilewidth":"8","tileheight":"8"},null,["layer",2,2,{"encoding":"csv"},"0,"]]}',
        "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n", "Title: runs\n5#|#@$.#|5#\n",
        "#@$.#\n ***\n; below\n\nSolution\nR\n",
        "; two levels\n#@r#\n\n .. \n", "#@HH.H.#\n#rHH...#\n",
        tiled.objects('<object type="hulk" x="0" y="0"><point/></object>'),
        *texts("config/sokoban/levels.sok", "tests/fuzz/game/room.txt")]
    return map(fitted, found)


def commands():
    scripts = [re.sub(r"spawn \w+ \S+", "spawn rat 4,1", re.sub(r"(?m)^#.*\n", "", text))
               for text in texts("tests/scenarios/dungeon/*.tw")]
    values = {"count": "9", "weight": "-0.25", "full": "on", "spot": "1,2,0", "way": "up-left",
              "label": "é", "note": '"a \\"b\\""', "owner": "rat@2,1", "tint": "#0af",
              "slots[1]": "-128", "slots": "1, 2", "marks": "c, d"}
    return [*(text + "hash\n" for text in scripts if len(text) < 300),
            *(f"set hero.bag.{field} = {value}\nexpect get hero.bag.{field} == {value}\n"
              for field, value in values.items()),
            "step on\nuse move right\nqueue\nstep\nstep off\nretry\nundo\nredo 1\nhash\nresult\n",
            "preview use wait\nwhy hero.life.hp\nseen map\nshow hero\nask hero strength\n",
            "path 1,1 4,2\nrefresh all life\nlevel next\nrestart\nhelp\nlegal\nsave x\nchoose a\n"]


def filters():
    found = re.findall(r"(?m)(?:^who = |^held = |\bfind |\bcount )([^<>\n]*?)(?: [=!]= .*)?$",
                       "\n".join(sections() + texts("tests/scenarios/dungeon/*.tw")))
    return [*sorted(set(found)), "life !flying|solid side=monsters within=3 at=2,2 other",
            "hostile=hero !allied neutral=monsters seat=* name=hero", "inside=rat@1,1 !inside"]


def manifest():
    """The plugin is one of data alone, since the fuzzer is slow on a large file."""
    found = re.findall(r'TW_PLUGIN\("(\w+)", "([^"]*)", "([^"]*)"\)',
                       "".join(texts("plugins/*/*/*.c")))
    with tempfile.TemporaryDirectory() as folder:
        source = ('#include <turnwise/plugin.h>\nTW_PLUGIN("seed", "1.0", "needs = a >= 1.2 < 2");'
                  f'TW_CONTENT("[kind a]");TW_EMBED("room.txt", "{GAME}/room.txt");')
        subprocess.run(["cc", "-shared", "-nostdlib", "-Wl,-N,--build-id=none", "-xc", "-", "-I",
                        ROOT / "plugin_api" / "include", "-o", "seed.so"], cwd=folder,
                       input=source, text=True, check=True, stderr=subprocess.DEVNULL)
        yield Path(folder, "seed.so").read_bytes()
    for more, (name, version, _) in {each[2]: each for each in found}.items():
        yield f"abi = 1.0\nname = {name}\nversion = {version}\n" + more.replace("\\n", "\n")
    yield "part a\n(ini\n[mod]\nname = a\nversion = 1.2\nneeds = b < 2\nini)\n"


def saves():
    for script in ([], [*MOVES, "undo 2", "redo", "retry", "spawn crate hero", "delete hero"]):
        with tempfile.TemporaryDirectory() as folder:
            # The second run's other values make it write a snapshot that has a history.
            for lines, flags in ((script[:2], []), (script, ["--set", "kind.rat.life.hp=4"])):
                subprocess.run([TURNWISE, "run", GAME, "--save", "s", *flags], cwd=folder,
                               env=environment(folder), input="\n".join(lines).encode(),
                               capture_output=True, timeout=PATIENCE)
            with closing(sqlite3.connect(Path(folder, "s"))) as db:
                names = "\n".join(text for text, in db.execute("SELECT text FROM names"))
                after, *blobs = db.execute("SELECT after, outline, state, history FROM snapshots "
                                           "ORDER BY id DESC").fetchone()
                log = db.execute("SELECT sort, text, changes FROM commands WHERE number > ?",
                                 [after])
                yield MARK.join([names.encode(), *(blob[:-8] for blob in blobs), *(
                    b"%d" % ["command", "undo", "redo", "retry"].index(sort) +
                    (changes[:-8] if changes else text.encode()) for sort, text, changes in log)])


def server():
    talks = [MOVES, ["@0 use wait", "@0 use wait", "@1:0a use attack #3:1", "undo", "redo"],
             ["foresee use attack right", "preview use wait", "legal", "help", "map", "result"],
             ["get hero.life.hp", "show hero", "find life", "expect count life == 3", "save x"]]
    return ["\n".join([f"hello 1 {hello}", *talk, ""])
            for hello in (PLAY, f"{WATCH} 0 0a") for talk in talks] + [
                f"#packed\n#players\nhello 1 {PLAY}\nplayers\nuse wait\n"]


def client():
    for asks, talk in (([], []), (["#packed", "#players"], MOVES),
                       ([], [*MOVES, "foresee use wait", "undo", "show hero", "nonsense"])):
        with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
                [TURNWISE, "serve", GAME, "--listen", "127.0.0.1:0", "--seed", "1", "--json"],
                env=environment(folder), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as host:
            try:
                told = json.loads(host.stdout.readline())["value"]
                port = int(told["address"].rpartition(":")[2])
                with socket.create_connection(("127.0.0.1", port), PATIENCE) as link:
                    hello = f"hello 1 {told['play']['player']}"
                    link.sendall("\n".join([*asks, hello, *talk, ""]).encode())
                    link.shutdown(socket.SHUT_WR)
                    yield link.makefile("rb").read() + b'{"type":"bye","error":"x","retry":true}\n'
            finally:
                host.terminate()


def lua():
    """The reference's examples, each with the lines of its INI that the small game can take."""
    for source in re.findall(r"(?ms)^```lua\n(.*?)^```", texts("docs/lua-reference.md")[0]):
        given = re.findall(r"(?m)^(?:parts|abilities) \+= .*", source)
        turns = re.findall(r"(?m)^turns = .*", source)
        yield "\n".join([source, "%%", "[game]", *turns, "[patch kind hero]", *given])
    yield 'assert(("a1 (b)"):gsub("%f[%w]([a-z]+)%d?%s-%b()", "%1") .. #{ 2^3 })'


def keys():
    return ["[A", "[1;5D", "OP", "O3Q", "Ov", "Ok", "[15;7~", "[27;9;114~", "[1075;3u"]


def fen():
    return [line for text in texts("config/chess/*.fen", "tests/scenarios/chess/*.fen")
            for line in text.splitlines() if not line.startswith("#")]


def catalog():
    header, *entries = next(iter(texts("config/locale/ru.po"))).split("\n\n")
    return [f"{header}\n\n{entry}\n%%\n" + entry.split('"')[1].replace("%d", "21")
            for entry in entries[::10]]


def screens():
    """The manual's game of screens, moved onto the small game, starting at each in turn."""
    text = rewritten(texts("docs/examples/lantern/screens.ini")[0],
                     (r"^(backdrop|picture|visual|level) = .*\n", ""),
                     (r"^kind = .*", "kind = rat"),
                     (r"game\.purse\.gold", "hero.life.hp"), (r"purse\.gold", "@hero.life.hp"),
                     (r"(holder = |name=)ada", r"\1hero"))
    return [f"{text}\n[patch kind game]\nscreens.start = {name}\n"
            for name in re.findall(r"\[screen (\w+)", text)]


def side_module():
    imports = (b"\x04\x03env\x06memory\x02\x01\x01\x02\x03env\x01t\x01\x70\x00\x01"
               b"\x03env\x06malloc\x00\x00\x07GOT.mem\x06stderr\x03\x7f\x01")
    return [b"\0asm\1\0\0\0\x00\x02\x01x\x02" + bytes([len(imports)]) + imports]


def clock():
    return ["7\nred 1200\n", "7\nred 99999\nred 1\nblue 2"]


def ini_edit():
    return ["[keys]\nf = use wait ; mine\ng =\n[view]\nf = 1\n[keys]\nF = undo", "[mods]\nx = off"]


def unseen():
    return ["\n1 red", "\n2 red\n2 blue\n5 red\n7 r"]


def settings():
    return ["[view]\nspeed = 200\nlanguage = ru\nfullscreen = yes",
            "[keys]\nAlt + Ctrl + X = undo\npad-a =\n[mods]\npurse = off"]


def refusals():
    return ['return false, "the shop is shut"', "return n ~= ',' and\n f(a, b), [[too long]]",
            'return false, string.format("%d", n)\nreturn false, "short by " .. n']


def web_ini():
    return ["life.hp += 3", "title: a ; b", "; a comment"]


def log_start():
    """Two frames, of pages of 8 bytes. The second commits."""
    return [struct.pack(">8xI20x", 8) + struct.pack(">II24x", 1, 0) + struct.pack(">II24x", 2, 2)]


TARGETS = [ini, rules, maps, commands, filters, manifest, saves, server, client, keys, clock,
           unseen, fen, lua, ini_edit, catalog, screens, side_module, settings, refusals,
           log_start, web_ini]


def words():
    """What the manual sets as code, and numbers at which types end."""
    pages = texts(*(f"docs/{page}.md"
                    for page in ("ini", "rules", "commands", "maps", "multiplayer")))
    found = {word for code in re.findall(r"`([^`\n]+)`", "".join(pages))
             for word in re.findall(r"[a-z_]{2,}[=(]?", code)}
    edges = {str(sign * (2 ** bits) - less) for bits in (7, 15, 16, 31, 32, 63)
             for sign in (1, -1) for less in (0, 1)}
    return "".join(f'"{word}"\n' for word in sorted(found | edges))


def write(folder, target):
    """Returns the files."""
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.iterdir():
        old.unlink()
    for number, seed in enumerate(target()):
        (folder / f"{number:03}").write_bytes(seed if isinstance(seed, bytes) else seed.encode())
    return sorted(folder.iterdir())
