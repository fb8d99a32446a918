"""Games to export, and reading what an export holds."""

import struct

from screens import png
from tiled_maps import GIDS, TILES, binary_layer, packed, tmx

GAME = """[game]
title = Tom & "Jerry" <b>@ID@
plugins = phases, alternate, space, walk, tiled
content = ../common/rules.ini
map = maps/one.tmx
[level 2]
map = maps/two.tmx
[sheet own]
file = art/../own.png
size = 4
"""
RULES = """[terrain floor]
[terrain wall]
[terrain marsh]
[kind hero]
name = hero
seat = player
abilities = move, wait
[sound hit]
file = sounds/hit.wav
"""
CATALOG = r'''msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

#: {folder}/game.ini:2
msgid "Wait"
msgstr "Warte"
'''
OWN = """#include <turnwise/plugin.h>
TW_PLUGIN("own", "1.0.0", "");
void tw_setup(tw_ctx *tw) { (void)tw; }
"""
PRIVATE = [".git/config", "notes.txt", "a.save", "unused.png", "mods/mine.ini", "maps/draft.tmx",
           "locale/de.po~", "plugins/old.c.bak"]


def write_game(case):
    """`src/quest`, which names files above its folder, behind a link and by an absolute path."""
    for name, method in ("one", "zlib"), ("two", "zstd"):
        case.write(f"src/quest/maps/{name}.tmx",
                   tmx(binary_layer(packed(GIDS, method), method),
                       '<objectgroup><object type="hero" x="1" y="1"/></objectgroup>',
                       tileset='<tileset firstgid="1" source="t.tsx"/>'))
    case.write("src/quest/maps/t.tsx", f"<tileset {TILES}")
    case.write("src/quest/maps/t.png", png(1, 32))
    case.write("src/quest/art/CREDITS", "unused, as nothing beside it is")
    case.write("src/quest/LICENSE.txt", "the game's licence")
    (case.folder / "src/quest/own.png").symlink_to(case.write("store/linked.png", png(2)))
    case.write("src/common/rules.ini", RULES)
    case.write("src/common/sounds/hit.wav", "RIFF")
    case.write("far/tunes/theme.ogg", "OggS")
    far = case.write("far/ini/music.ini", "[music theme]\nfile = ../tunes/theme.ogg\n")
    case.write("src/quest/game.ini", GAME.replace("rules.ini", f"rules.ini, {far}").replace(
        "maps/two", f"{case.folder}/src/quest/maps/two"))
    case.write("src/quest/locale/de.po", CATALOG.format(folder=case.folder))
    for name in PRIVATE:
        case.write(f"src/quest/{name}", "; private\n")
    return "src/quest"


def unpacked(pack):
    files, data = {}, pack.read_bytes()
    at = 0
    while at < len(data):
        end = data.index(b"\0", at)
        size, = struct.unpack_from("<I", data, end + 1)
        files[data[at:end].decode()] = data[end + 5:end + 5 + size]
        at = end + 5 + size
    return files


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}
