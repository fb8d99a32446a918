"""The engine in WebAssembly: saves, mods that are dropped on it, and mods that fail."""

import shutil
from pathlib import Path

from node_page import RUNTIME, NodePage, harness

SNARE = Path(__file__).with_name("snare.c")
BELL = """--[[ini
[mod]
version = 1.0.0 ; a comment
needs = life
[patch kind hero]
abilities += ring
]]
tw.ability("ring", { free = true, use = function(use) use.actor.life.hp = %d end })
"""


class Case(harness.Case):
    def dungeon(self):
        return NodePage(self).open("dungeon", "--seed", 5)

    def build(self, source, flags="", status=0):
        self.env["EMCC_CFLAGS"] = flags
        done = self.turnwise("build", "--target", "web", source, status=status)
        return done.stderr if status else self.folder / f"{Path(source).stem}.wasm"


class Saves(Case):
    def test_a_save_goes_to_the_desktop_and_back(self):
        games = ("dungeon", "hearts", "chess", "warband", "reversi", "match3")
        for game in harness.sample(games, 2):
            with self.subTest(game):
                page = NodePage(self).open(game, "--seed", 5, "--save", "/home/a.save", verb="run")
                page.do(page.do("legal")[0])
                save = page.download(self.folder / f"{game}.save")
                desktop = self.game(game, "--save", save)
                self.assertEqual(desktop.do("hash"), page.do("hash"))
                desktop.do(desktop.do("legal")[0])
                last = desktop.do("hash")
                desktop.close()

                back = NodePage(self)
                back.call("put", save, "/home/b.save")
                back.open(game, "--save", "/home/b.save", verb="run")
                self.assertEqual(back.do("hash"), last)
                back.open(game, "--save", "/home/b.save")
                self.assertEqual(desktop.notices + back.notices, [])
                self.turnwise("replay", back.download(save))

    def test_a_save_of_the_first_release_opens(self):
        save = shutil.copy(next((harness.ROOT / "tests/released/1.0").rglob("*reversi*.save")),
                           self.folder)
        page = NodePage(self)
        page.call("put", save, "/home/old.save")
        page.open("reversi", "--save", "/home/old.save", verb="run")
        self.assertEqual(page.do("hash"), self.game("reversi", "--save", save).do("hash"))

    def test_a_reload_goes_on_unless_the_seed_is_another(self):
        page = self.dungeon()
        start, played = page.do("hash"), page.do("use wait", "hash")
        page.call("reload")
        self.assertEqual(page.do("hash"), played)
        self.assertEqual(page.do("undo", "hash"), start)
        page.do("redo")
        page.open("dungeon", "--seed", 6)
        self.assertEqual(page.do("hash"), self.game("dungeon", "--seed", 6).do("hash"))

    def test_a_seeded_game_goes_on_at_a_level_that_it_has_just_reached(self):
        page = NodePage(self).open("sokoban", "--seed", 1)
        reached = page.do("level 2", "hash")
        page.call("reload")
        self.assertEqual(page.do("hash"), reached)

    def test_seeded_games_leave_the_match_alone(self):
        page = NodePage(self).open("reversi")
        played = page.do("use place 3,2", "hash")
        for seed in range(12):
            page.open("reversi", "--seed", seed).do("use place 2,3")
        self.assertEqual(page.open("reversi").do("hash"), played)


class Mods(Case):
    def test_a_refused_mod_changes_nothing(self):
        page = self.dungeon()
        page.call("addMod", self.write("bell.lua", BELL % 7))
        for name, text in ("bell.lua", "tw.ability(\n"), ("bell (1).lua", BELL % 3):
            self.assertFalse(page.call("addMod", self.write(name, text))["ok"])
            self.assertEqual(page.call("mods"), ["bell.lua"])
            self.assertEqual(page.do("use ring", "get hero.life.hp"), 7)
        page.call("reload")
        self.assertEqual(page.do("use ring", "get hero.life.hp"), 7)

    def test_a_script_is_swapped_in_live_and_stays(self):
        page = self.dungeon()
        for hp in (7, 3):
            page.call("addMod", self.write("bell.lua", BELL % hp))
            self.assertEqual(page.do("use ring", "get hero.life.hp"), hp)
        refusal = page.call("addMod", self.write("bell.lua", "tw.ability(\n"))
        self.assertRegex(refusal["error"], r"bell.lua:\d")
        page.call("addMod", self.write("bell.lua", BELL % 9))
        page.call("reload")
        self.assertEqual(page.do("use ring", "get hero.life.hp"), 9)
        self.assertEqual(page.call("mods"), ["bell.lua"])
        self.assertTrue(page.call("removeMod", "bell.lua")["ok"])
        page.refusal("use ring")

    def test_a_script_fails_as_it_does_on_the_desktop(self):
        page = self.dungeon()
        for body in ("error('no')", "while true do end", "local function f() f() end f()",
                     "local function f() ('x'):gsub('x', f) end f()"):
            bell = self.write("mods/bell.lua", BELL.replace("use.actor.life.hp = %d", body))
            page.call("addMod", bell)
            desktop = self.game("dungeon", "--seed", 5, "--mods", self.mods)
            self.assertEqual(*(each.refusal("use ring").rpartition("bell.lua")[1:]
                               for each in (page, desktop)))
            desktop.close()
        self.assertNotIn("recovered", str(page.notices))

    def test_no_bundled_plugin_uses_what_the_host_lacks(self):
        page = NodePage(self).open("sandbox")
        plugins = sorted((RUNTIME / "plugins").iterdir())
        self.assertEqual([each.stem for each in plugins],
                         sorted(each.stem for each in (harness.BUILD / "plugins").glob("*.so")))
        for plugin in plugins:
            self.assertNotIn("cannot be loaded", page.call("addMod", plugin).get("error", ""))
            page.call("removeMod", plugin.name)

    def test_what_is_no_mod_is_refused_with_the_cure(self):
        page = self.dungeon()
        native = harness.BUILD / "plugins" / "counter.so"
        for file in (native, self.write("counter.wasm", native.read_bytes())):
            self.assertIn("turnwise build --target web", page.call("addMod", file)["error"])
        self.assertIn("bad.ini:2: cannot read 'oops'",
                      page.call("addMod", self.write("bad.ini", "[game]\noops\n"))["error"])
        page.do("use wait")

    def test_a_folder_is_built_with_its_content_and_art(self):
        self.write("imp/imp.c", '#include <turnwise/plugin.h>\nTW_PLUGIN("imp", "1.0.0", "");\n'
                   "void tw_setup(tw_ctx *tw) { (void)tw; }\n")
        self.write("imp/imp.ini", '[patch kind hero]\nlife.max = 77 ; "é"\n'
                   "[sheet imp]\nfile = imp.png\n")
        shutil.copy(next((harness.ROOT / "config/dungeon").rglob("*.png")),
                    self.folder / "imp/imp.png")
        page = self.dungeon()
        answer = page.call("addMod", self.build("imp"))
        self.assertTrue(answer["ok"], answer)
        self.assertEqual(page.do("get hero.life.max"), 77)

    def test_a_plugin_that_cannot_run_in_a_page_is_not_built(self):
        self.write("spy.c", '#include <unistd.h>\n#include <turnwise/plugin.h>\n'
                   'TW_PLUGIN("spy", "1.0.0", "");\n'
                   'void tw_setup(tw_ctx *tw) { (void)tw; sleep(fork()); }\n')
        self.assertRegex(self.build("spy.c", status=2), "spy.wasm: it uses fork, sleep, which")
        self.assertFalse((self.folder / "spy.wasm").exists())
        self.env["PATH"] = str(self.folder)
        self.assertIn("apt install emscripten", self.build("spy.c", status=1))


class Faults(Case):
    def with_snare(self, fault):
        page = self.dungeon()
        self.assertTrue(page.call("addMod", self.snare)["ok"], page.notices)
        page.do("use spring", f"set game.snare.fault = {fault}")
        self.assertEqual(page.do("get game.snare.victim"), "hero")  # not taken for a number
        return page

    def test_a_fault_costs_one_command_and_names_the_mod(self):
        self.snare = self.build(SNARE)
        faults = {"wild_write": "a trap", "division": "a trap", "recursion": "a trap",
                  "loop": "a hang", "abort": r"abort\(\)", "exit": r"exit\(3\)"}
        for fault in harness.sample(faults, 2):
            with self.subTest(fault):
                page = self.with_snare(fault)
                self.assertRegex(page.refusal("use spring"),
                                 f"'snare' ended in {faults[fault]}.* in its ability 'spring'")
                self.assertIn("recovered: the plugin 'snare'", page.notices[-1])
                self.assertEqual(page.do("use wait", "get game.snare.springs"), 1)

    @harness.only_in_soak
    def test_a_hang_after_many_callbacks_costs_one_command_too(self):
        self.snare = self.build(SNARE)
        page = self.with_snare("late_loop")
        self.assertIn("'snare' ended in a hang", page.refusal("use spring"))
        self.assertEqual(page.do("use wait", "get game.snare.springs"), 1)

    def test_a_mod_that_traps_as_it_loads_is_left_out(self):
        page = self.dungeon()
        played = page.do("use wait", "hash")
        snare = self.build(SNARE, "-DAT_SETUP=abort")
        page.call("addMod", snare)
        self.assertRegex(page.notices[-1], "snare.wasm ended in abort.* while it was loaded")
        self.assertEqual(page.do("hash"), played)

    def test_a_game_that_cannot_load_is_given_up(self):
        page = NodePage(self)
        page.call("put", self.build(SNARE, "-DAT_SETUP=abort"), "/turnwise/plugins/snare.wasm")
        answer = page.call("open", ["dungeon", "--set", "game.plugins+=snare"])
        self.assertRegex(answer["error"], "giving up after 5 restarts.*snare.wasm")


if __name__ == "__main__":
    harness.main()
