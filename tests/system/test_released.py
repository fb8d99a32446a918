"""The two promises: what was written against a release, or by one, works with this version."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

from harness import BUILD, ROOT, Case, main, sample
from lua_cases import run_example
from released import facts, spellings
from screens import InWindow, png

RELEASES = sorted(path.parent for path in (ROOT / "tests" / "released").glob("*/layout.c"))
FIRST = ROOT / "tests" / "released" / "1.0"


def lost(then, now, place=""):
    """The places at which `now` lacks or contradicts `then`. It may have more."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [each for key in then
                for each in lost(then[key], now.get(key, "nothing"), f"{place}.{key}")]
    return [] if then == now else [f"{place}: {then} is now {now}"]


def install(case, source, release):
    """Builds a plugin from a release's headers alone."""
    subprocess.run(["cc", "-shared", "-fPIC", "-I", release / "include", source,
                    "-o", case.mods / f"{source.stem}.so"], check=True)


def install_every(case, release=FIRST):
    """The game `every`, with its plugin."""
    folder = shutil.copytree(FIRST / "every", case.folder / release.name / "every")
    install(case, folder / "every.c", release)
    return folder


class Headers(Case):
    def errors(self, release, include):
        return subprocess.run(["cc", "-fsyntax-only", "-Wpadded", "-Werror", "-I", include, "-I",
                               BUILD / "public_headers", release / "layout.c"],
                              capture_output=True, text=True).stderr

    def test_every_member_value_and_call_is_as_it_was(self):
        self.assertIn(FIRST, RELEASES)
        for release in RELEASES:
            self.assertEqual(self.errors(release, ROOT / "plugin_api" / "include"), "")

    def test_a_member_that_moved_or_changed_its_type_would_be_noticed(self):
        include = shutil.copytree(ROOT / "plugin_api" / "include", self.folder / "include")
        header = include / "turnwise" / "turn.h"
        header.write_text(header.read_text().replace("int32_t cost;", "uint32_t cost;").replace(
            "    void *user;\n    tw_object actor;", "    tw_object actor;\n    void *user;"))
        errors = self.errors(FIRST, include)
        for member in ("cost", "user", "actor"):
            self.assertIn(f'"tw_turn.{member}"', errors)


class Plugin(Case):
    def test_a_plugin_of_each_releases_headers_uses_every_table(self):
        for release in RELEASES:
            game = install_every(self, release)
            self.turnwise("run", game, game / "tour.tw", "--mods", "mods", "--save", game / "s",
                          "--set", "game.no_undo_after=")
            self.turnwise("replay", game / "s", "--game", game, "--mods", "mods")
            done = self.turnwise("arena", game, "--mods", "mods", "--seats", "every,every",
                                 "--matches", 2, "--json")
            self.assertEqual(json.loads(done.stdout.splitlines()[-1])["unfinished"], 0)
            self.assertEqual(done.stderr, "")

    def test_the_scaffold_of_each_release_finds_its_ids(self):
        self.assertGreater(len(RELEASES), 1)
        for release in RELEASES[1:]:
            zap = release / "templates" / "zap"
            install(self, zap / "zap.c", release)
            self.turnwise("run", "dungeon", zap / "test.tw", "--mods", "mods")

    def test_it_uses_the_tables_of_the_bundled_plugins(self):
        room = self.write("room.txt", "@.#.\n....\n")
        for release in RELEASES:
            install(self, FIRST / "borrower.c", release)
            game = self.game("sandbox", "--map", room, "--mods", "mods",
                             "--set", "game.plugins+=sight")
            self.assertEqual(game.do("use borrow", "get hero.object.at"), "1,0")
            game.close()


class Lua(Case):
    def test_the_mods_of_each_release_pass_their_tests(self):
        for release in RELEASES[1:]:
            for mod in sample(sorted((release / "lua" / "mods").iterdir()), 5):
                with self.subTest(release=release.name, mod=mod.name):
                    run_example(self, release / "lua" / "sandbox", mod)


class Shown(InWindow):
    def test_its_panel_and_its_behaviour_are_drawn(self):
        game = install_every(self)
        (game / "tile.png").write_bytes(png(0x12ab34))
        self.play(game, "--mods", "mods", "--seats", "local,every", focus=False)
        self.wait_for(lambda: self.find(0x12ab34))
        window = int(self.x("xdotool", "search", "--name", "Every"))
        self.x("xdotool", "windowfocus", "--sync", window)
        self.keys("e")
        self.wait_for(lambda: "the glint is over" in self.said())
        self.stop()
        self.assertNotIn("plugin 'every'", self.said())


class Saves(Case):
    def each(self):
        saves = [save for release in RELEASES for save in (release / "saves").glob("*.save")]
        self.assertGreaterEqual(len(saves), 15)
        for save in saves:
            yield (save.stem, shutil.copy(save, self.folder / f"{save.parts[-3]}{save.name}"),
                   json.loads(save.with_suffix(".json").read_text()))

    def test_each_opens_in_its_game_with_its_history_and_plays_on(self):
        for name, save, known in self.each():
            game = self.game(name, "--save", save, "--set", "game.debug=on",
                             "--set", "game.no_undo_after=")
            # A plugin that gains a field changes the hash, and loses nothing.
            del known["start"]["hash"], known["end"]["hash"]
            self.assertEqual(lost(known["end"], facts(game)), [])
            game.do(f"undo {known['undos']}")
            self.assertEqual(lost(known["start"], facts(game)), [])
            game.do(f"redo {known['undos'] + known['redos']}", f"undo {known['redos'] + 1}")
            self.assertTrue(any(game.ask(move)["ok"] for move in game.do("legal")))

    def test_with_no_plugins_every_position_has_the_hash_that_was_saved(self):
        for name, save, known in self.each():
            with closing(sqlite3.connect(save)) as file:
                hashes = [row[0] for row in file.execute("SELECT hash FROM commands")]
            # The title follows the game's INI, as any value of a kind does.
            title = known["end"]["objects"]["game"]["match"]["title"] or ""
            self.write(f"{name}/game.ini", f"[game]\nseats = player\n"
                                           f'[patch kind game]\nmatch.title = "{title}"\n')
            game = self.game(self.folder / name, "--save", save)
            self.assertEqual(game.do("hash"), known["end"]["hash"])
            for saved in reversed([known["start"]["hash"], *hashes[:known["undos"] - 1]]):
                self.assertEqual(game.do("undo", "hash"), saved)


class Spellings(Case):
    def test_no_flag_command_or_name_is_gone(self):
        now = spellings(self)
        for release in RELEASES:
            for topic, words in json.loads((release / "spellings.json").read_text()).items():
                self.assertEqual(set(words) - set(now.get(topic, ())), set(), topic)


if __name__ == "__main__":
    main()
