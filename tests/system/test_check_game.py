"""`check` passes a game only for what it has tried, and tries what `export` would ship."""

import json
import os

import yard
from harness import main

NAP = """#include <turnwise/plugin.h>
TW_PLUGIN("nap", "1.0.0", "");
static tw_status nap(tw_ctx *tw, const tw_use *use) {
    return %s;
}
void tw_setup(tw_ctx *tw) { TW_ABILITY(tw, .name = "nap", .use = nap); }
"""
HEALS = NAP % 'TW_SEND(tw, use->actor, TW_ID(event, "heal"), {"amount", 1})'
WITH_NAP = "[game]\nplugins += nap\n[patch kind hero]\nabilities += nap\n"
CATALOG = """msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

#~ msgid "Gone"
#~ msgstr "Fort"

msgid "a fleece"
msgid_plural "%%d fleeces"
msgstr[0] "ein Vlies"
msgstr[1] "%%d Vliese"

msgid "You have {wool}"
msgstr "Du hast %s
"""


class Game(yard.Case):
    def check(self, *flags, status=0, subject="yard"):
        done = self.turnwise("check", subject, "--matches", 1, *flags, status=status)
        return done.stdout + done.stderr

    def follow(self, script, status):
        self.write("s.tw", script)
        return self.check("--script", "s.tw", status=status)

    def export_error(self):
        return self.turnwise("export", "yard", "--target", "linux", "-o", "out", status=2).stderr

    def test_a_newer_source_is_what_is_checked_and_run_tells_of_it(self):
        self.write("yard/game.ini", yard.GAME + WITH_NAP)
        built = self.compile(self.write("yard/plugins/nap.c", HEALS), "yard/plugins/nap.so")
        self.assertEqual(self.turnwise("run", "yard").stderr, "")
        self.follow("use nap\n", 0)  # though it uses `life`, and does not say so
        self.write("yard/plugins/nap.c", NAP % 'tw_fail(tw, "no sleep")')
        os.utime(built, (1, 1))
        self.assertIn("no sleep", self.follow("use nap\n", 1))
        self.assertRegex(self.turnwise("run", "yard", stdin="use nap\n").stderr,
                         r"nap\.so is older than \S*yard/plugins/nap\.c; add --dev")
        self.assertEqual(built.stat().st_mtime, 1)

    def test_an_error_names_no_temporary_build(self):
        self.write("yard/game.ini", yard.GAME + WITH_NAP)
        self.write("yard/plugins/nap.c", HEALS.replace("heal", "hael"))
        for said in self.check(status=2), self.export_error():
            self.assertRegex(said, r"yard/plugins/nap\.(so|c).*'hael'")

    def test_a_mod_that_is_not_built_from_its_source_fails(self):
        source = self.write("mods/nap.c", NAP % "TW_OK")
        self.assertIn("nap.c has not been compiled", self.check("--mods", "mods", status=1))
        os.utime(self.compile(source, "mods/nap.so"), (1, 1))
        for said in (self.check("--mods", "mods", status=1),
                     self.check("--game", "yard", subject="mods/nap.so", status=1)):
            self.assertIn("mods/nap.so is older than mods/nap.c", said)

    def test_a_script_fails_at_a_line_that_is_false_or_refused(self):
        start = '# A test.\nuse attack dummy\n\nexpect refused "" use brak\n'
        self.follow(start + "expect get dummy.life.hp == 25\n", 0)
        for line, words in [("expect get dummy.life.hp == 1", "it is 25"), ("use brak", "brak"),
                            ("set dumy.life.hp = 1", "dumy"), ("# check: think nobody", "nobody"),
                            ("# check: give hero wings", "wings"), ("# check: remove lfe", "lfe")]:
            self.assertRegex(self.follow(start + line, 1), f"s.tw:5: .*{words}")

    def test_a_script_that_check_left_may_have_a_refused_move(self):
        self.follow("# flaw\n# turnwise check yard --script THIS_FILE\nuse move left\n", 0)
        self.follow("use move left\n", 1)

    def test_the_games_test_is_pointed_to(self):
        self.write("yard/test.tw", "use wait\n")
        self.assertIn("test.tw was not run", self.check())
        self.assertIn("turnwise run GAME SCRIPT", self.check("yard/test.tw", status=2))

    def test_a_game_in_which_nobody_can_move_fails(self):
        for line in "seat = player\n", "abilities = move, wait, attack, fireball\n":
            self.write("yard/game.ini", yard.GAME.replace(line, ""))
            self.assertRegex(self.check(status=1), "(?s)FAILED +random play.*seat = player")

    def test_choices_are_play_only_in_a_game_with_no_abilities(self):
        screen = ("[game]\nplugins += hud, screens\n[screen hello]\nline = Hello\n"
                  "[level 1]\nscreens.start = hello\n")
        self.write("yard/game.ini", yard.GAME.replace("seat = player\n", "") + screen)
        self.assertIn("no player could ever", self.check(status=1))
        self.write("yard/game.ini", yard.GAME.replace("abilities =", "; abilities =") + screen)
        self.check()

    def test_catalogs(self):
        for ending, place in [('{wolle}"', "de.po:12: '{wolle}'"), ("{wool}", "de.po:1[34]: ")]:
            self.write("yard/locale/de.po", CATALOG % ending)
            self.assertRegex(self.check(status=1), f"(?s)FAILED +translations.*{place}")
            self.assertRegex(self.export_error(), place)
        self.write("yard/locale/de.po", CATALOG % '{wool}"')
        self.assertRegex(self.follow("use wait\n", 0), "ok +translations")

    def test_only_a_mod_must_declare_its_needs(self):
        code = 'tw.processor("idle", { phase = "act", filter = "life", each = function() end })'
        self.write("mods/idle.lua", code)
        self.assertRegex(self.check("--mods", "mods", status=1), r"needs = phases.*--\[\[ini")
        self.write("yard/plugins/idle.lua", code)
        self.check("--set", "game.plugins+=idle")

    def test_what_never_ran_is_the_authors(self):
        self.write("yard/game.ini", yard.GAME + "[game]\nplugins += hud, screens\n"
                   "[event omen]\n[rule dread]\non = omen\ndo = end\n")
        self.assertEqual(json.loads(self.check("--json"))["value"]["never_ran"],
                         ["listener 'dread' on omen"])


if __name__ == "__main__":
    main()
