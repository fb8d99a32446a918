"""`turnwise check` finds each sort of flaw, says what to change, and leaves a script for it."""

import json
import os
import pty
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

import yard
from harness import BUILD, HANG_SECONDS, HEADLESS, PATIENCE, ROOT, SANITIZED, main


class Check(yard.Case):
    def check(self, *defines, flags=("--matches", 6), status=1):
        self.install("flawed", *defines, folder="built")
        done = self.turnwise("check", "built/flawed.so", "--game", "yard", "--json", *flags,
                             status=status)
        reply = json.loads(done.stdout)
        self.assertEqual(reply["ok"], not status)
        self.error = reply.get("error")
        self.found = reply["value"]
        return {test["name"]: test["result"] for test in self.found["tests"]}

    def follow(self, line):
        """The exit status of the command on a line of the script that was left."""
        script = Path(self.found["script_file"])
        words = shlex.split(script.read_text().splitlines()[line].partition("turnwise ")[2])
        return subprocess.run([HEADLESS, *(script if w == "THIS_FILE" else w for w in words)],
                              env=self.env, capture_output=True, timeout=PATIENCE).returncode

    def caught(self, define, test, script, *words, **more):
        """The script must fail for as long as the flaw is there, and no longer."""
        results = self.check(define, **more)
        self.assertEqual([name for name in results if results[name] == "failed"], [test],
                         self.error)
        for each in words:
            self.assertIn(each, self.error)
        if script is not None:
            self.assertEqual(self.found["script"], script)
        if "script" in self.found:
            self.assertEqual(self.follow(1), 1)
            self.install("flawed", folder="built")
            self.assertEqual(self.follow(1), 0)

    def test_a_sound_mod_passes_and_what_never_ran_is_named(self):
        self.assertEqual(set(self.check(status=0).values()), {"passed"})
        self.assertEqual(self.found["never_ran"], ["action 'linger'"])
        self.assertEqual(self.found["notes"], [])

    def test_a_mod_with_no_content_is_given_its_chance(self):
        self.check("NO_CONTENT", status=0)
        self.assertEqual(self.found["never_ran"], ["action 'linger'"])

    def test_a_bot_is_asked_to_think(self):
        self.caught("BAD_BOT", "random play", ["# check: think dunce"], "bot 'dunce'",
                    "tw_take_back has no move")

    def test_state_in_a_static(self):
        self.caught("STATIC", "undo", ["use rub", "# check: undo"], "hero.charm.luck is 2, not 1",
                    "the static 'tally' of the plugin 'flawed'", "keep that state in a part")

    @unittest.skipUnless(shutil.which("c++"), "there is no C++ compiler")
    def test_the_guard_of_a_static_in_cpp_is_not_named(self):
        source = self.write("zap.cpp", """#include <turnwise/plugin.h>
            TW_PLUGIN("zap", "1.0.0", "needs = life");
            TW_CONTENT("[patch kind hero]\\nabilities += zap\\n");
            static tw_field hp;
            static tw_status zap(tw_ctx *tw, const tw_use *use) {
                static tw_value tally = tw_read(tw, use->actor, hp);
                return tw_write(tw, use->actor, hp, ++tally);
            }
            void tw_setup(tw_ctx *tw) {
                hp = tw_need_field(tw, "life.hp");
                TW_ABILITY(tw, .name = "zap", .use = zap);
            }""")
        subprocess.run(["c++", "-std=c++20", "-shared", "-fPIC", "-I", ROOT / "plugin_api/include",
                        "-o", self.folder / "zap.so", source], check=True)
        done = self.turnwise("check", "./zap.so", "--game", "yard", "--matches", 6, status=1)
        self.assertIn("tally", done.stdout + done.stderr)
        self.assertNotIn("_ZGV", done.stdout + done.stderr)

    def test_a_static_that_undo_does_not_show(self):
        self.caught("STATIC_LATCH", "save and load",
                    ["use rub", "use rub", "# check: reopen", "use rub"], "'tally'")

    def test_a_swap_and_a_removal_each_start_the_statics_afresh(self):
        for directive, test in [("swap", "swap"), ("remove flawed", "removal and return")]:
            self.write("s.tw", f"use rub\nuse rub\n# check: {directive}\nuse rub\n")
            results = self.check("STATIC_LATCH", flags=("--script", "s.tw"))
            self.assertEqual(results[test], "failed")
            self.assertIn("hero.charm.luck is 0, not 1", self.error)

    def test_a_static_that_check_changes(self):
        self.caught("STATIC_IN_CHECK", "second run", ["# check: legal", "use rub"], "'tally'")

    def test_a_set_up_that_cannot_run_twice(self):
        self.caught("SET_UP_COUNTS", "swap", ["# check: reload", "use rub"], "tw_setup runs again")

    def test_an_address_in_the_world(self):
        self.caught("ADDRESS", "second run", ["# check: again", "use rub"], "an address")

    def test_what_does_no_harm_is_a_note(self):
        for define, words in [("CACHE", "'tally'"), ("UNREACHED_RAND", "rand()")]:
            self.check(define, flags=("--matches", 1), status=0)
            [note] = self.found["notes"]
            self.assertIn(words, note)

    def test_rand(self):
        self.caught("RAND", "random play", ["use rub"],
                    "the ability 'rub' of the plugin 'flawed' calls rand()", "tw_roll")

    def test_the_clock(self):
        self.caught("CLOCK", "random play", ["use rub"], "reads the clock with time()",
                    "count turns in a part")

    def test_a_hardened_and_stripped_build(self):
        for define, words in [("RAND", "calls rand()"), ("STATIC", "a static of the plugin")]:
            self.compile("flawed", "hard.so", f"-D{define}", "-O2", "-s", "-fno-plt",
                         "-Wl,-z,relro,-z,now")
            self.assertIn(words, self.turnwise("check", "hard.so", "--game", "yard",
                                               status=1).stdout)

    def test_a_write_through_get(self):
        self.caught("WRITE_THROUGH_GET", "random play", ["use rub"],
                    "hero.charm.luck was written through a pointer from tw_get",
                    "the ability 'rub' of the plugin 'flawed'", "tw_edit")

    def test_a_write_in_check(self):
        self.caught("WRITE_IN_CHECK", "random play", ["legal"], "check of 'rub': tw_edit",
                    "move the write to `use`")
        self.caught("CAST_IN_CHECK", "random play", None, "hero.charm.luck was written",
                    "in a callback that may write")

    def test_a_crash_on_a_rare_path(self):
        self.caught("RARE_CRASH", "random play", None, "the ability 'rub' of the plugin 'flawed'",
                    *[] if SANITIZED else ["SIGSEGV", "test each pointer"], flags=())
        self.assertEqual(set(self.found["script"]), {"use rub"})
        self.install("flawed", "RARE_CRASH", folder="built")
        self.assertNotIn(self.follow(2), (0, 1, 2))

    def test_a_crash_that_only_steering_reaches(self):
        self.caught("CRASH_ON_OMEN", "random play", None, "the listener 'flee' on omen", "SIGABRT")
        self.assertEqual([line.split()[0] for line in self.found["script"]], ["spawn", "send"])

    def test_an_ability_that_is_legal_only_out_of_reach(self):
        self.write("mods/far.ini", "[terrain altar]\n[terrain wall]\nparts = solid\n"
                   "[legend]\naltar = A\nwall = W\n")
        self.write("far.txt", "@.W..\n..W.A\n")
        self.check("AT_THE_ALTAR", "EXIT", flags=("--mods", "mods", "--map", "far.txt"))
        self.assertEqual(self.found["script"], ["set hero.object.at = 4,1,0", "use rub"])

    def test_an_ability_that_legal_does_not_list(self):
        self.check("UNLISTED", "EXIT")
        self.assertRegex("\n".join(self.found["script"]), r"^use rub \d,\d by hero$")

    def test_a_crash_in_a_panel(self):
        self.caught("CRASH_IN_PANEL", "with a view", ["# check: show", "use rub", "use rub"],
                    "the panel 'charms' of the plugin 'flawed' ended in SIGABRT")

    def test_a_hang(self):
        self.check("HANG", flags=("--timeout", HANG_SECONDS))
        self.assertRegex(self.error, "ability 'rub'.* a hang .*make its loop end")
        self.assertEqual(self.found["script"], 3 * ["use rub"])

    def test_an_exit(self):
        self.caught("EXIT", "random play", ["use rub"], "exit(3)", "tw_fail")

    def test_an_endless_chain(self):
        self.caught("ENDLESS_CHAIN", "random play", ["use rub"], "over its budget", "end the chain",
                    flags=("--set", "game.budget=500"))

    def test_an_ability_that_is_handed_out_and_only_needs_a_larger_budget_is_a_note(self):
        said = self.turnwise("check", BUILD / "plugins/counter.so", "--game", "sandbox",
                             "--level", 1, "--matches", 1, "--set", "game.budget=200",
                             "--set", "ability.count.steps=500",
                             "--set", "ability.count_million.steps=500").stdout
        self.assertIn("can go over [game] budget", said)

    def test_a_script_may_give_a_move_in_notation(self):
        self.write("mods/slip.lua", 'tw.listen("moved", { hear = function() error("slip") end })')
        said = self.turnwise("check", "chess", "--mods", "mods", "--script",
                             self.write("s.tw", "play e2e4\n"), status=1).stdout
        self.assertIn("slip.lua:1", said)

    def test_a_plugin_that_was_not_declared(self):
        self.caught("USES_LIFE", "declared needs", None,
                    "built/flawed.so: the plugin 'flawed' uses the event 'damage' of the plugin "
                    "'life'", 'add "needs = life"')
        self.check("USES_LIFE", 'MANIFEST="optional = life"')
        self.assertIn("an optional plugin may be missing", self.error)
        self.check("USES_LIFE", 'MANIFEST="needs = melee"', flags=("--matches", 1), status=0)

    def test_a_look_at_a_plugin_that_was_not_declared(self):
        self.caught("PEEK", "load order", ["# check: reorder 2", "use rub"], "`optional`")
        self.check("PEEK", 'MANIFEST="optional = life"', status=0)

    def test_a_need_that_the_game_lacks_is_added(self):
        self.check('MANIFEST="needs = gear"', flags=("--matches", 1), status=0)
        self.assertIn("gear.so was added for the check", self.found["notes"][0])

    def test_what_cannot_be_loaded(self):
        self.caught("CRASH_IN_SET_UP", "manifest and ABI", None, "built/flawed.so", "SIGABRT")
        self.caught('MANIFEST="needs = nothing"', "manifest and ABI", None, "needs 'nothing'")
        whole = self.build("flawed")
        for bytes_, words in [(whole[:3000], "cut short"), (b"text", "not a plugin"),
                              (whole.replace(b"abi = 1.", b"abi = 7."), "ABI 7.")]:
            self.write("bad.so", bytes_)
            said = self.turnwise("check", "bad.so", "--game", "yard", status=1).stdout
            self.assertRegex(said, f"(?s)FAILED +manifest and ABI.*bad.so.*{words}")

    def test_a_game_is_checked_with_its_mods(self):
        self.install("flawed", "STATIC")
        said = self.turnwise("check", "yard", "--mods", "mods", status=1).stdout
        self.assertIn("    use rub\n    # check: undo\n", said)
        self.assertEqual(self.reproduce(said), 1)
        self.assertIn("'tally'", self.turnwise("check", "mods/flawed.so", "--game", "yard",
                                               "--mods", self.mods, status=1).stdout)

    def test_the_users_mods_count_for_a_game_and_not_for_a_mod(self):
        self.install("flawed", "RAND", folder=".local/share/turnwise/mods/yard")
        self.assertIn("rand()", self.turnwise("check", "yard", status=1).stdout)
        self.check(flags=("--matches", 1), status=0)

    def test_the_default_game(self):
        self.install("flawed", "NO_CONTENT", folder="built")
        for mod, game in [("built/flawed.so", "dungeon"), (BUILD / "plugins/crates.so", "sokoban")]:
            reply = json.loads(self.turnwise("check", mod, "--matches", 1, "--json").stdout)
            self.assertEqual(reply["value"]["game"], game)

    def test_bad_usage(self):
        self.write("broken/game.ini", "[game]\nbudgit = 1\n")
        self.write("s.tw", "use wait\n# check: dance\nsave x\n")
        self.write("zap/zap.c", "")
        self.write("mods/hard/mod.ini", "")
        for arguments, words in [
                (["zap"], "run 'turnwise build zap'"), (["mods/hard"], "check GAME --mods"),
                (["none.so"], "none.so: there is no such file"), (["yadr"], "no game 'yadr'"),
                (["yard", "--game", "yard"], "--game is for"), (["broken"], "game.ini:2"),
                (["yard", "--matches", "0"], "--matches takes"), (["yard", "--level", "9"], "9"),
                (["yard", "--map", "none.txt"], "none.txt"),
                (["yard", "--script", "s.tw"], "s.tw:2: there is no directive 'dance'"),
                (["yard", "--script", "s.tw"], "s.tw:3: check cannot follow")]:
            self.assertIn(words, self.turnwise("check", *arguments, status=2).stderr)

    def test_the_progress_bar_is_for_a_terminal(self):
        self.assertEqual(self.turnwise("check", "yard", "--matches", 2).stderr, "")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        subprocess.run([HEADLESS, "check", "yard", "--matches", "2"], cwd=self.folder, env=self.env,
                       stdout=subprocess.DEVNULL, stderr=theirs, check=True, timeout=PATIENCE)
        self.assertRegex(os.read(ours, 4096).decode(), r"\r\[#+\.+\] +\d+% playing")


class Art(yard.Case):
    def test_a_missing_file_is_named(self):
        self.write("mods/art.ini", "[sheet s]\nfile = lost.png")
        done = self.turnwise("check", "sokoban", "--mods", "mods", "--matches", 1, status=1)
        self.assertRegex(done.stdout, "art.ini:1: there is no file .*lost.png")


if __name__ == "__main__":
    main()
