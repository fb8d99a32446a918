"""turnwise new, turnwise build and --dev."""

import os

from harness import main
from modding import Case


class New(Case):
    def test_a_new_game_passes_its_test_and_can_be_won_and_lost(self):
        self.turnwise("new", "game", "heist")
        self.turnwise("run", "heist", "heist/test.tw")
        game = self.game("heist")
        for way, steps in (("right", 2), ("left", 2), ("down", 2), ("right", 12)):
            for _ in range(steps):
                game.ask(f"use move {way}")
        self.assertEqual(game.do("result"), {"over": True, "winner": "player"})
        game.do("restart", *3 * ["use move right"])
        for _ in range(20):
            game.ask("use wait")
        self.assertEqual(game.do("result"), {"over": True, "winner": None})

    def test_nothing_is_written_if_any_file_is_in_the_way(self):
        mine = self.write("zap/test.tw", "mine")
        self.assertIn("zap/test.tw: exists", self.turnwise("new", "plugin", "zap", status=2).stderr)
        self.assertEqual((list(mine.parent.iterdir()), mine.read_text()), ([mine], "mine"))


class Build(Case):
    def setUp(self):
        super().setUp()
        self.turnwise("new", "plugin", "zap")

    def test_a_folder_becomes_one_file_whatever_its_paths_and_encodings(self):
        folder = (self.folder / "zap").rename(self.folder / 'my "zäp" \\')
        (folder / "art").mkdir()
        (folder / "art" / "a b.png").write_bytes(b"\0pixels")
        (folder / "mod.ini").write_text("[sheet mine]\nfile = art/a b.png\n[patch kind hero]\n"
                                        "zap.uses = 4\nlife.max = 77\n", "utf-16")
        (folder / "a.ini").write_text("[patch kind hero]\nzap.uses = 5")
        self.turnwise("build", folder, "mods/zap.so")
        game = self.dungeon()
        self.assertEqual(game.do("use zap", "get hero.zap.uses"), 6)
        self.assertEqual(game.do("get hero.life.max"), 77)
        self.assertIn(b"art/a b.png\0\7\0\0\0\0pixels", (self.mods / "zap.so").read_bytes())

    def test_a_failure_says_why_and_leaves_the_old_file(self):
        self.turnwise("build", "zap/zap.c")
        built = (self.folder / "zap.so").read_bytes()
        self.write("zap/zap.c", "void f(void) { tw_sned(); }\n")
        self.assertRegex(self.turnwise("build", "zap", status=1).stderr, "zap/zap.c:1:.*tw_sned")
        self.assertEqual((self.folder / "zap.so").read_bytes(), built)
        self.write("zap/mod.ini", "")
        for arguments, cure in ((["absent.c"], "check the path"), (["mods"], "check the path"),
                                (["zap", "zap/zap.c"], "cannot be the output"),
                                (["zap", "absent/zap.so"], "cannot be the output"),
                                (["zap", "zap"], "read them twice")):
            self.assertIn(cure, self.turnwise("build", *arguments, status=2).stderr)
        self.env["CC"] = "no-such-compiler"
        self.assertIn("install a C compiler", self.turnwise("build", "zap", status=1).stderr)


class Dev(Case):
    def setUp(self):
        super().setUp()
        self.turnwise("new", "plugin", "zap")
        self.source = (self.folder / "zap" / "zap.c").read_text()
        self.save()

    def line_of(self, code):
        return self.source[:self.source.index(code)].count("\n") + 1

    def save(self, old="", new=""):
        self.write("mods/zap.c", self.source.replace(old, new))

    def await_notice(self, game, words):
        """Without `reload`, which would wait for the compiler."""
        game.notices = []
        self.wait_for(lambda: game.do("hash") and words in "\n".join(game.notices))
        return "\n".join(game.notices)

    def test_a_compiler_that_is_stuck_holds_nothing_up_and_ends_with_the_game(self):
        stuck = self.folder / "stuck"
        self.write("cc", f'#!/bin/sh\ngrep -qs STUCK mods/zap.c && echo $$ >{stuck} && '
                   'exec sleep 600\nexec cc "$@"\n').chmod(0o755)
        self.env["CC"] = str(self.folder / "cc")
        game = self.game("dungeon", "--mods", "mods", "--dev")
        game.do("use zap")
        self.save("STEP 1", "STEP STUCK")
        self.wait_for(lambda: game.do("hash") and stuck.exists() and stuck.read_text())
        self.assertEqual(game.do("use zap", "get hero.zap.uses"), 2)
        self.assertEqual(game.close(), 0)
        self.assertFalse(os.path.exists(f"/proc/{stuck.read_text().strip()}"))

    def test_an_error_saved_as_the_game_crashes_is_still_told(self):
        self.save("return TW_OK", 'fputs("wrong", fopen("mods/zap.c", "w")); fflush(NULL); '
                                  "__builtin_trap()")
        game = self.dungeon("--dev")
        game.do("hash")
        self.assertFalse(game.ask("use zap")["ok"])
        self.assertRegex("\n".join(game.notices), "(?s)zap.c:1:.*error.*recovered")

    def test_only_dev_compiles(self):
        said = self.turnwise("run", "dungeon", "--mods", "mods", stdin="use zap", status=1).stderr
        self.assertIn("mods/zap.c has not been compiled; add --dev", said)
        self.assertFalse((self.mods / "zap.so").exists())

    def test_a_script_does_not_pass_on_an_old_build(self):
        command = "run", "dungeon", "zap/test.tw", "--mods", "mods", "--dev"
        self.turnwise(*command)
        self.save("STEP 1", "STEP")
        self.assertRegex(self.turnwise(*command, status=1).stderr, "(?s)error.*test.tw: not run")

    def test_a_games_own_plugin_is_compiled_with_its_content(self):
        self.turnwise("new", "game", "heist")
        self.write("heist/plugins/zap/zap.c", "wrong")
        self.write("heist/plugins/zap/zap.ini", "[patch kind hero]\nzap.uses = 5\n")
        command = "run", "heist", "--set", "game.plugins+=zap"
        self.assertIn("not built; add --dev", self.turnwise(*command, status=2).stderr)
        self.assertIn("zap/zap.c:1:", self.turnwise(*command, "--dev", status=2).stderr)
        self.write("heist/plugins/zap/zap.c", self.source)
        self.assertEqual(self.turnwise(*command, "--dev", stdin="get hero.zap.uses").stdout, "5\n")

    def test_a_plugin_that_is_named_before_it_is_built_is_waited_for(self):
        self.turnwise("new", "game", "heist")
        self.write("heist/plugins/zap.c", "wrong")
        game = self.game("heist", "--dev")
        game.do("hash")
        with open(self.folder / "heist" / "game.ini", "a") as file:
            file.write("[game]\nplugins += zap\n")
        self.assertIn("'zap' is not built", game.reload())
        self.write("heist/plugins/zap.c", self.source)
        self.await_notice(game, "loaded plugin zap")

    def test_the_game_goes_on_while_the_compiler_works(self):
        self.write("slow-cc", "#!/bin/sh\ntouch begun\nwhile [ -e hold ]; do sleep 0.02; done\n"
                              'exec cc "$@"\n').chmod(0o755)
        self.env["CC"] = "./slow-cc"
        game = self.dungeon("--dev")
        game.do("use zap")
        (self.folder / "begun").unlink()
        hold = self.write("hold", "")
        self.save("STEP 1", "STEP 10")
        self.wait_for((self.folder / "begun").exists)
        (self.folder / "begun").unlink()
        self.assertEqual(game.do("use zap", "get hero.zap.uses"), 2)
        hold.unlink()
        self.await_notice(game, "swapped plugin zap")
        self.assertEqual(game.do("use zap", "get hero.zap.uses"), 12)
        self.assertEqual(sorted(os.listdir(self.mods)), ["zap.c", "zap.so"])

    def test_errors_are_notices_at_the_users_line_and_the_old_build_stays(self):
        game = self.dungeon("--dev")
        game.do("use zap")
        for old, new, complaint in (
                ("+= STEP", "+= stpe", rf"mods/zap.c:{self.line_of('+= STEP')}:\d+: error: .*stpe"),
                ("(Counter, uses, 0)", "(Counter, usse, 0)",
                 rf"mods/zap.c:{self.line_of('(Counter, uses, 0)')}:\d+: error: .*usse"),
                ("return TW_OK", "int gone(void); return gone()", "undefined reference to .gone")):
            self.save(old, new)
            said = self.await_notice(game, "mods/zap.so was not built; the old build stays")
            self.assertRegex(said, complaint)
            self.assertEqual(game.reload(), "")
        self.assertEqual(game.do("use zap", "get hero.zap.uses"), 2)
        self.save("return TW_OK", "int idle; return TW_OK")
        self.assertRegex(game.reload(), "(?s)warning: unused variable.*swapped plugin zap")

    def test_a_folder_is_one_plugin_and_its_headers_count(self):
        (self.mods / "zap.c").unlink()
        self.write("mods/zap/zap.c", self.source.replace("#define STEP 1", "extern int STEP;"))
        self.write("mods/zap/step.c", '#include "step.h"\nint STEP = SIZE;\n')
        self.write("mods/zap/step.h", "#define SIZE 2\n")
        game = self.dungeon("--dev")
        game.do("use zap")
        self.write("mods/zap/step.h", "#define SIZE 20\n")
        self.await_notice(game, "swapped plugin zap")
        self.assertEqual(game.do("use zap", "get hero.zap.uses"), 22)

    def test_a_build_that_crashed_is_not_made_again_until_it_is_edited(self):
        game = self.dungeon("--dev")
        game.do("use zap")
        self.save("counter->uses += STEP", "__builtin_trap()")
        game.reload()
        game.refusal("use zap")
        self.assertEqual(game.do("reload", "use zap", "get hero.zap.uses"), 2)
        self.save("STEP 1", "STEP 10")
        self.assertEqual(game.do("reload", "use zap", "get hero.zap.uses"), 12)


if __name__ == "__main__":
    main()
