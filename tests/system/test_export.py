"""`export`: what it ships and what it leaves alone. The web runtime here is a mock; tests/web has
the real one."""

import fcntl
import html
import json
import os
import re
import shutil
import subprocess
import tarfile
import zipfile

from exporting import OWN, files_in, unpacked, write_game
from harness import (BUILD, COUNTED, GAMES, HEADLESS, PATIENCE, ROOT, SANITIZED, SOAK, Case, main,
                     only_in_soak)
from screens import png
from tiled_maps import GIDS, PACKERS, layer, packed, tmj, tmx

PAGE = '<title>@TITLE@</title><body data-game="@GAME@" data-id="@ID@" data-size="@SIZE@">'
LEVELS = "hash\nlevel 2\nuse wait\nhash\n"


class Exporting(Case):
    def setUp(self):
        super().setUp()
        self.program = self.folder / "kit/turnwise"
        for name, text in ("index.html", PAGE), ("turnwise.wasm", "engine"), \
                          ("plugins/lua.wasm", "lua"), ("licences/lua.txt", "notice"):
            self.write(f"kit/web/{name}", text)
        shutil.copy(HEADLESS, self.program)
        for name in "games", "plugins", "export", "include", "public_headers", "templates":
            (self.folder / "kit" / name).symlink_to(BUILD / name)
        self.out = self.folder / "out"

    def start(self, *command, status=0, stdin="", cwd=None):
        done = subprocess.run(command, cwd=cwd or self.folder, env=self.env, input=stdin,
                              capture_output=True, text=True, timeout=5 * PATIENCE)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def export(self, game, out="out", target="web", *flags, status=0):
        return self.start(self.program, "export", game, "--target", target, "-o", out, *flags,
                          status=status)

    def refusal(self, game, out="out", target="web"):
        return self.export(game, out, target, status=2).stderr

    def small_game(self, more=""):
        self.write("tiny/game.ini", f"[game]\ntitle = Tiny\nplugins = phases, alternate\n{more}")
        return "tiny"

    def unpack(self):
        """The pack's game as files, which the desktop can play too."""
        for name, data in unpacked(self.out / "game.pack").items():
            self.write(f"pack/{name}", data)
        return "pack" + re.search('data-game="/turnwise(.*?)"',
                                  (self.out / "index.html").read_text())[1]


class Contents(Exporting):
    def test_the_pack_holds_what_the_game_reads_and_no_more(self):
        game = write_game(self)
        self.write(".local/share/turnwise/mods/quest/mine.ini", "[terrain private]\n")
        self.write(".config/turnwise/quest.ini", "[game]\ntitle = private\n")
        self.env["CC"] = "no-such-compiler"
        answer = json.loads(self.export(game, "out/", "web", "--json").stdout)
        self.assertEqual(answer["value"], {"folder": str(self.out), "archive": f"{self.out}.zip"})
        pack = unpacked(self.out / "game.pack")
        self.assertEqual(
            {name for name in pack if not name.startswith("games/locale/")
             and not name.endswith(".keep")},
            {"plugins/lua.wasm", "games/_/common/rules.ini", "games/_/common/sounds/hit.wav",
             "included/1/_/_/music.ini", "included/1/_/tunes/theme.ogg",
             *(f"games/_/quest/{name}" for name in (
                 "game.ini", "own.png", "locale/de.po", "maps/one.tmx", "maps/two.tmx",
                 "maps/t.tsx", "maps/t.png"))})
        self.assertIn("games/locale/ru.po", pack)
        self.assertEqual(pack["games/_/quest/own.png"], png(2))
        self.assertEqual(pack["games/_/quest/locale/de.po"], b"n != 1\0\0Wait\0\0Warte\0\0")
        self.assertNotRegex(pack["games/_/quest/maps/t.tsx"], b"^<")
        self.assertNotIn(packed(GIDS, "zlib").encode(), pack["games/_/quest/maps/one.tmx"])

        shipped = files_in(self.out)
        del shipped[".turnwise-export"]
        self.assertEqual(set(shipped), {"index.html", "turnwise.wasm", "game.pack",
                                        "licences/lua.txt", "licences/games/_/quest/LICENSE.txt"})
        for data in shipped.values():
            self.assertNotIn(b"private", data)
            self.assertNotIn(bytes(self.folder), data)
        with zipfile.ZipFile(f"{self.out}.zip") as archive:
            self.assertEqual({name: archive.read(name) for name in archive.namelist()}, shipped)
        page = shipped["index.html"].decode()
        self.assertEqual(html.unescape(re.search('<title>([^<"]*)</title>', page)[1]),
                         'Tom & "Jerry" <b>@ID@')
        self.assertIn(f'data-size="{len(shipped["game.pack"]) + len("engine")}"', page)

        hashes = self.turnwise("run", game, "--save", "s", stdin=LEVELS).stdout
        copy = self.unpack()
        shutil.rmtree(self.folder / "far")
        self.assertEqual(self.turnwise("run", copy, stdin=LEVELS).stdout, hashes)
        self.turnwise("replay", "s", "--game", copy)

    def test_converted_maps_give_the_same_hash(self):
        chunk = {"x": -2, "y": 0, "width": 3, "height": 2, "data": packed(GIDS, "gzip")}
        inner = {"type": "tilelayer", "encoding": "base64", "compression": "gzip",
                 "chunks": [chunk]}
        odd = '<properties><property name="a&quot;\\">é\n\t"</property></properties>'
        maps = [tmj({"type": "group", "layers": [inner]}, infinite=True),
                tmx(layer(GIDS, inside=odd), '<objectgroup><object x="1" y="1"/></objectgroup>')]
        if SOAK:
            maps += [tmj({"type": "tilelayer", "encoding": "base64", "compression": method,
                          "data": packed(GIDS, method)}) for method in PACKERS]
        self.write("tiny/t.png", png(1, 32))
        game = self.small_game("plugins += tiled\nmap = map\n[terrain floor]\n[terrain wall]\n"
                               "[terrain marsh]\n")
        for text in maps:
            self.write("tiny/map", text)
            self.export(game)
            self.assertEqual(self.turnwise("run", self.unpack(), stdin="hash").stdout,
                             self.turnwise("run", game, stdin="hash").stdout)
        tree = (self.folder / "pack/games/tiny/map").read_text()
        self.write("tiny/map", tree.replace('["map",', "[", 1))
        self.assertIn("is damaged; export the game again",
                      self.turnwise("run", game, status=2).stderr)

    def test_code_brings_its_modules_and_the_images_that_it_may_name(self):
        game = self.small_game("plugins += own\n")
        self.write("tiny/plugins/own/own.lua", 'local face = require "lib.names" .. ".png"\n')
        self.write("tiny/plugins/own/lib/names.lua", 'return "face"\n')
        for name in "art/face.png", "art/face.jpg", ".hidden/a.png":
            self.write(f"tiny/{name}", png(1))
        self.export(game, "tiny/out")
        self.write("tiny/out/cover.png", png(1))
        self.export(game, "tiny/out")
        self.assertEqual({name for name in unpacked(self.folder / "tiny/out/game.pack")
                          if "tiny" in name},
                         {f"games/tiny/{name}" for name in (
                             "game.ini", "art/face.png", "plugins/own/own.lua",
                             "plugins/own/lib/names.lua")})

    def test_what_is_missing_is_named_with_the_cure(self):
        game = write_game(self)
        for name in "quest/maps/t.png", "common/sounds/hit.wav":
            (self.folder / "src" / name).unlink()
        said = self.refusal(game)
        self.assertRegex(said, r"rules.ini:8: there is no file \S*/sounds/hit.wav; put it there")
        self.assertIn("quest/maps/one.tmx: there is no file", said)
        self.assertFalse(self.out.exists())
        game = self.small_game()
        self.env["PATH"] = str(self.folder)
        self.assertIn("needs the program zip; install the package zip", self.refusal(game))
        (self.folder / "kit/web/turnwise.wasm").unlink()
        self.assertIn("./run web", self.refusal(game))
        self.assertIn("--target linux|web -o DIR",
                      self.start(self.program, "export", game, status=2).stderr)

    def test_a_missing_map_is_named_with_its_line(self):
        game = write_game(self)
        for name, line in ("two", 7), ("one", 5):
            (self.folder / game / f"maps/{name}.tmx").unlink()
            self.assertRegex(self.refusal(game), rf"game.ini:{line}: there is no file \S*/{name}")

    def test_a_lua_mod_needs_no_build(self):
        self.write("zap/zap.lua", "")
        said = self.start(self.program, "build", "zap", "--target", "web", status=2).stderr
        self.assertIn("needs no build", said)

    def test_the_page_files_a_game_by_its_id(self):
        def names(game, out):
            self.assertIn("http.server --bind 127.0.0.1", self.export(game, out).stdout)
            return re.findall('data-(?:game|id)="(.*?)"',
                              (self.folder / out / "index.html").read_text())
        self.write("other/game.ini", "[game]\nid = a/b\nplugins = phases, alternate\n")
        for game in self.small_game("id = a/b\n"), "other":
            self.assertEqual(names(game, "out"), ["/turnwise/games/a_b/game.ini", "a/b"])

    def test_a_plugin_that_cannot_be_built_is_named(self):
        game = self.small_game("plugins += space\n")
        shutil.copy(BUILD / "plugins/space.so", self.write("tiny/plugins/space.so", ""))
        self.assertIn("space.so: cannot run on the web; put its C beside it", self.refusal(game))
        self.write("tiny/plugins/zap.c", "not C")
        self.assertRegex(self.refusal(game, target="linux"),
                         r"(?s)zap.c:1:.*the plugin 'zap' does not build")

    @only_in_soak
    def test_every_bundled_game(self):
        for game in GAMES:
            with self.subTest(game):
                self.out = self.folder / f"out-{game}"
                self.export(game, self.out)
                self.assertEqual(self.turnwise("run", self.unpack(), stdin="hash").stdout,
                                 self.turnwise("run", game, stdin="hash").stdout)


class Overwriting(Exporting):
    def test_what_it_did_not_make_is_left_alone(self):
        game = self.small_game()
        self.write("folder/.hidden", "mine")
        self.write("file", "mine")
        self.write("taken.zip", "mine")
        (self.folder / "broken").symlink_to("nowhere")
        before = sorted(self.folder.rglob("*"))
        for out in "folder", "file", "taken", "broken", "tiny", ".":
            self.assertIn("left alone", self.refusal(game, out))
        self.assertEqual([path for path in sorted(self.folder.rglob("*"))
                          if not path.name.startswith("turnwise-")], before)
        self.assertEqual((self.folder / "taken.zip").read_text(), "mine")

    def test_a_second_export_replaces_only_the_first(self):
        game, name = self.small_game(), "-a 'b' $c*\\\n:é"
        out, archive = self.folder / name, self.folder / f"{name}.zip"
        self.write("kit/web/old/old.js", "old")
        self.export(game, name)
        self.write(f"{name}/licences/mine.txt", "mine")
        first = files_in(out), archive.read_bytes()

        self.small_game("[sound a]\nfile = missing.wav\n")
        self.refusal(game, name)
        self.small_game()
        shutil.rmtree(self.folder / "kit/web/old")
        self.write("kit/web/licences/mine.txt", "the runtime's")
        self.assertIn("mine.txt: is not as export wrote it", self.refusal(game, name))
        (self.folder / "kit/web/licences/mine.txt").unlink()
        held = os.open(out, os.O_RDONLY)
        fcntl.flock(held, fcntl.LOCK_EX)
        self.assertIn("another export is writing it", self.refusal(game, name))
        os.close(held)
        self.assertEqual((files_in(out), archive.read_bytes()), first)

        self.export(game, name)
        self.assertFalse((out / "old").exists())
        self.assertEqual((out / "licences/mine.txt").read_text(), "mine")
        (out / "index.html").write_text("edited")
        self.assertIn("index.html: is not as export wrote it", self.refusal(game, name))
        self.assertEqual((out / "index.html").read_text(), "edited")
        shutil.rmtree(out)
        self.export(game, name)

    def test_another_game_or_target_is_left_alone(self):
        game = self.small_game("id = one\n")
        self.assertEqual(self.export(game).stderr, "")
        first = files_in(self.out)
        self.assertIn("is the web export of 'one', not the linux export of 'one'",
                      self.refusal(game, target="linux"))
        self.small_game("id = two\n")
        self.assertIn("not the web export of 'two'", self.refusal(game))
        self.assertEqual(files_in(self.out), first)
        shutil.rmtree(self.out)
        self.assertIn("out.zip: is the web export of 'one'", self.refusal(game))

    def test_a_failure_among_the_moves_is_taken_back(self):
        game = self.small_game()
        self.export(game)
        self.write("out/scripts", "mine, where a folder must go")
        first = files_in(self.out)
        self.write("kit/web/scripts/new.js", "new")
        self.write("kit/web/licences/lua.txt", "changed")
        self.assertIn("scripts: cannot be made", self.refusal(game))
        record = {".turnwise-export": "lists both exports"}
        self.assertEqual(files_in(self.out) | record, first | record)

    def test_nothing_is_written_through_a_link_inside_it(self):
        game = self.small_game()
        self.export(game)
        (self.out / "licences").rename(self.folder / "moved")
        (self.out / "licences").symlink_to("../moved")
        self.write("kit/web/licences/lua.txt", "changed")
        self.assertIn("left alone", self.refusal(game))
        self.assertEqual((self.folder / "moved/lua.txt").read_text(), "notice")


class Linux(Exporting):
    def test_a_players_files_follow_the_id_that_the_warning_gives(self):
        game = self.folder / write_game(self)
        line = re.search("id = .*", self.export(game, target="linux").stderr)[0]
        self.env["SDL_VIDEODRIVER"] = "dummy"  # so it plays, and keeps an autosave
        self.write(".local/share/quest/mods/quest/a.ini",
                   "[part a]\nb = 7\n[patch kind game]\nparts += a\n")
        self.write(".config/quest/quest.ini", "[patch kind game]\na.b = 8\n")
        self.start(self.out / "quest", stdin="use wait\n")
        game = game.rename(game.with_name("renamed"))
        ini = game / "game.ini"
        text = ini.read_text().replace("src/quest", "src/renamed")
        ini.write_text(re.sub("title = .*", f"title = New\n{line}", text))
        self.assertNotIn("no id", self.export(game, target="linux").stderr)
        again = self.start(self.out / "renamed", stdin="use wait\nget game.a.b\n").stdout
        self.assertIn("\n8\n", again)
        saves = self.folder.glob(".local/share/*/saves/*/*.save")
        self.assertEqual(sorted(save.name for save in saves), ["match-1.save", "trial-2.save"],
                         "piped play is a trial only if the game has found its match")

    @only_in_soak
    def test_a_plugins_own_library_and_the_themes_font_come_along(self):
        game = self.small_game("plugins += own\n[theme]\nfont = DejaVu Serif, serif\n"
                               "title_font = No Such-Font\n")
        self.write("tiny/plugins/lib/.keep", "")
        self.compile(self.write("help.c", "int help(void) { return 1; }"),
                     "tiny/plugins/lib/libhelp.so")
        self.compile(self.write("own.c", OWN.replace("(void)tw;", "int help(void); help();")),
                     "tiny/plugins/own.so", "-Wl,--no-as-needed", "-Ltiny/plugins/lib", "-lhelp")
        said = self.export(game, target="linux").stderr
        self.assertIn("the font 'No Such-Font' is not shipped", said)
        self.assertTrue((self.out / "engine/fonts/DejaVuSerif-Bold.ttf").exists())
        self.assertTrue((self.out / "licences/fonts-dejavu-core.txt").exists())
        shutil.rmtree(self.folder / "tiny")
        self.start(self.out / "tiny", stdin="hash")

    def test_the_archive_plays_anywhere_with_debug_off_and_takes_mods(self):
        game = write_game(self)
        ini = self.folder / game / "game.ini"
        ini.write_text(ini.read_text().replace("tiled", "tiled, own"))
        self.write(f"{game}/plugins/own.c", OWN)
        self.export(game, target="linux")
        self.assertFalse((self.folder / game / "plugins/own.so").exists())
        with tarfile.open(f"{self.out}.tar.gz") as archive:
            self.assertEqual({(member.uname, member.uid) for member in archive}, {("", 0)})
            archive.extractall(self.folder / "a b:c")
        top = self.folder / "a b:c/quest"
        for name, data in files_in(top).items():
            self.assertFalse(name.endswith(".c") or data == b"; private\n", name)
            self.assertFalse(bytes(self.folder) in data, name)
            self.assertFalse(bytes(ROOT) in data and not SANITIZED and not COUNTED, name)
        libraries = {path.name.partition(".")[0] for path in (top / "engine/lib").iterdir()}
        self.assertLessEqual({"libsqlite3", "libinih", "libzstd"}, libraries)
        self.assertNotIn("libc", libraries)
        self.assertTrue((top / "licences/libsqlite3-0.txt").exists())
        self.assertRegex((top / "README.txt").read_text(), r"glibc 2\.\d+ or newer")

        expected = self.turnwise("run", game, "--dev", stdin="hash").stdout
        shutil.rmtree(self.folder / "src")
        (self.folder / "link").symlink_to(top / "quest")
        played = self.start(self.folder / "link", stdin="hash\nset game.match.title a", status=1,
                            cwd="/")
        self.assertTrue(played.stdout.startswith(expected), played.stdout)
        self.assertIn("debug", played.stdout + played.stderr)
        self.start(top / "quest", "--set", "game.debug=on", stdin="restart")
        self.env["SDL_VIDEODRIVER"] = "dummy"  # so it plays, and keeps an autosave
        self.start(top / "quest", stdin="use wait\n")
        saves = self.folder.glob(".local/share/quest/saves/quest/*.save")
        self.assertEqual([save.name for save in saves], ["match-1.save"], "no trial, to Continue")
        del self.env["SDL_VIDEODRIVER"]
        self.env["LD_DEBUG"] = "libs"
        (top / "mods/a.ini").write_text("[part a]\nb = 7\n[patch kind game]\nparts += a\n")
        modded = self.start(top / "quest", stdin="get game.a.b")
        self.assertEqual(modded.stdout, "7\n")
        self.assertIn(f"calling init: {top}/engine/lib/libsqlite3.so.0", modded.stderr)


if __name__ == "__main__":
    main()
