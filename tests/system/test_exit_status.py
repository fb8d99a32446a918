"""A run that lacked a mod, or whose output was lost, does not pass for a success."""

import os
import subprocess

from harness import HEADLESS, PATIENCE, main
from modding import Case

TYPO = "[patch kind hero]\nlife.hpp = 9\n"


class RefusedMods(Case):
    small_dungeon = True

    def run_script(self, *flags, status):
        self.write("t.tw", "get hero.life.max\n")
        return self.turnwise("run", "dungeon", "t.tw", "--mods", "mods", *flags, status=status)

    def test_a_script_is_not_run_without_a_mod_that_it_was_given(self):
        for name, text in ("typo.ini", TYPO), ("junk.so", "junk"), ("deep/mod.ini", TYPO):
            path = self.write(f"mods/{name}", text)
            done = self.run_script(status=1)
            self.assertEqual(done.stdout, "")
            self.assertIn(f"t.tw: not run, since mods/{name} was refused", done.stderr)
            self.run_script("--set", "game.mods_off=typo,junk,deep", status=0)
            self.turnwise("perft", "dungeon", 1, "--mods", "mods", status=1)
            path.unlink()

    def test_nor_without_one_that_has_not_been_compiled(self):
        self.turnwise("new", "plugin", "zap")
        self.assertIn("t.tw: not run", self.run_script("--mods", "zap", status=1).stderr)
        self.run_script("--mods", "zap", "--dev", status=0)

    def test_a_refusal_while_it_runs_fails_it_too(self):
        self.write("spoil.c", '''#include <turnwise/plugin.h>
TW_PLUGIN("spoil", "1.0.0", "");
void tw_setup(tw_ctx *tw) {
    FILE *file = fopen("mods/late.ini", "wx");
    if (file) { fputs("junk", file); fclose(file); }
}''')
        self.compile("spoil.c", "mods/spoil.so")
        self.write("t.tw", "reload\n")
        done = self.turnwise("run", "dungeon", "t.tw", "--mods", "mods", status=1)
        self.assertIn("t.tw: failed, since mods/late.ini was refused", done.stderr)

    def test_the_users_own_mods_and_standard_input_only_get_a_notice(self):
        self.write(".local/share/turnwise/mods/dungeon/own.ini", TYPO)
        self.assertIn("refused own.ini", self.run_script(status=0).stderr)
        self.write("mods/typo.ini", TYPO)
        self.turnwise("run", "dungeon", "--mods", "mods", stdin="hash\n")


class LostOutput(Case):
    def status(self, *arguments, **popen):
        done = subprocess.run([HEADLESS, *arguments], cwd=self.folder, env=self.env, text=True,
                              input="hash\n", stderr=subprocess.PIPE, timeout=PATIENCE, **popen)
        return done.returncode, done.stderr.count("cannot write the output")

    def test_every_subcommand_on_a_full_disk(self):
        self.turnwise("run", "reversi", "--save", "s")
        self.write("t.tw", "hash\n")
        for line in ("--help", "--version", "--man", "run reversi", "run reversi t.tw --json",
                     "run reversi --no-supervisor", "play reversi --json", "replay s",
                     "mods reversi", "config reversi", "perft reversi 2", "new plugin zap",
                     "build zap", "check sokoban --matches 1", "serve reversi --listen 127.0.0.1:0",
                     "arena reversi --seats random,random --matches 1"):
            with self.subTest(line), open("/dev/full", "w") as full:
                self.assertEqual(self.status(*line.split(), stdout=full), (2, 1))

    def test_a_closed_output_fails_and_reaches_no_other_file(self):
        self.assertEqual(self.status("run", "reversi", "--save", "s",
                                     preexec_fn=lambda: os.close(1)), (2, 1))
        self.turnwise("replay", "s")

    def test_a_reader_that_has_gone_is_a_quiet_failure(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(self.status("config", "reversi", stdout=writer), (2, 0))


if __name__ == "__main__":
    main()
