"""With native_mods = no, no native code runs but the bundled plugins', whatever a download says."""

import json
import shutil

import modding
from harness import BUILD, ROOT, main

NO = "[game]\nnative_mods = no\n"
REFUSAL = "it is native code, and you have set native_mods = no"
# Any process that so much as loads it leaves a mark.
MARKER = """#include <turnwise/plugin.h>
TW_PLUGIN("marker", "1.0.0", "");
__attribute__((constructor)) static void mark(void) { fclose(fopen("mark", "w")); }
void tw_setup(tw_ctx *tw) { (void)tw; }
"""


class NativeSetting(modding.Case):
    small_dungeon = True
    built = None

    def setUp(self):
        super().setUp()
        if not self.built:
            NativeSetting.built = self.compile(self.write("marker.c", MARKER), "m.so").read_bytes()
        self.write("mods/marker.so", self.built)

    def listing(self, *arguments, game="dungeon", status=0):
        done = self.turnwise("mods", game, "--mods", "mods", *arguments, status=status)
        return done.stdout + done.stderr

    def assert_refused(self, said):
        self.assertIn(REFUSAL, said)
        self.assertFalse((self.folder / "mark").exists())

    def test_each_of_the_players_places_refuses_and_nothing_later_allows(self):
        self.assert_refused(self.listing("--set", "game.native_mods=off"))
        for name in ("dungeon", "turnwise"):
            setting = self.write(f".config/turnwise/{name}.ini", NO)
            self.assert_refused(self.listing("--no-user", "--set", "game.native_mods=yes"))
            setting.unlink()
        self.listing()
        self.assertTrue((self.folder / "mark").exists())

    def test_a_misspelling_lets_nothing_in(self):
        for text in (NO.replace("mods", "mod"), NO.replace("[game]\n", ""), NO.replace("=", "")):
            self.write(".config/turnwise/turnwise.ini", text)
            self.assertIn("turnwise.ini:", self.listing(status=2))
        self.write(".config/turnwise/turnwise.ini", NO.replace("no", "never"))
        self.assert_refused(self.listing())

    def test_a_game_a_mod_and_a_save_have_no_say(self):
        self.turnwise("run", "dungeon", "--save", "s", "--set", "game.native_mods=yes")
        self.write(".config/turnwise/turnwise.ini", NO)
        self.write("mods/allow.ini", NO.replace("no", "yes"))
        said = self.turnwise("run", "dungeon", "--save", "s", "--mods", "mods").stderr
        self.assert_refused(said)
        self.assertIn("allow.ini:2: only a player can set native_mods", said)
        shutil.copytree(ROOT / "tests/fixtures/small_dungeon", self.folder / "own")
        self.write("own/plugins/life.so", self.built)
        self.assert_refused(self.turnwise("mods", "own", status=2).stderr)

    def test_nothing_is_compiled_checked_or_dropped_in(self):
        self.write(".config/turnwise/turnwise.ini", NO)
        self.assert_refused(self.turnwise("check", "mods/marker.so", status=1).stdout)
        self.uninstall("marker")
        self.write("mods/marker.c", MARKER)
        self.assert_refused(self.turnwise("build", "mods/marker.c", status=2).stderr)
        self.assert_refused(self.listing("--dev"))
        self.assertEqual(list(self.folder.rglob("marker.so")), [])
        game = self.dungeon()
        game.do("hash")
        shutil.copy(BUILD / "tests" / "toy.so", self.mods)
        self.write("mods/marker.so", self.built)
        said = game.reload()
        self.assert_refused(said)
        self.assertIn("refused toy.so", said)

    def test_setting_it_in_a_running_game_says_when_it_counts(self):
        game = self.dungeon()
        game.do("hash")
        self.write(".config/turnwise/dungeon.ini", NO)
        self.assertIn("dungeon.ini:2: native_mods counts from the next start", game.reload())

    def test_mods_shows_which_are_sandboxed(self):
        self.write("mods/tally.toy", "part tally\n")
        for defines, sandboxed in (((), ["tally"]), (('SANDBOXED="no"',), [])):
            self.install("toy", *defines)
            plugins = json.loads(self.listing("--json"))["value"]["plugins"]
            self.assertEqual([each["name"] for each in plugins if each["sandboxed"]], sandboxed)
            self.assertEqual([line.split()[0] for line in self.listing().splitlines()
                              if line.endswith(") sandboxed")], sandboxed)


if __name__ == "__main__":
    main()
