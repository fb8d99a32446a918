"""The real window, under Xvfb, played with xdotool. What happened is read from its save."""

import os
import shutil
import signal
import struct
import subprocess
import time
import unittest

from harness import PATIENCE, ROOT, SANITIZED, TURNWISE, Case, main

TOOLS = ("Xvfb", "xdotool", "xwd")


@unittest.skipUnless(all(map(shutil.which, TOOLS)), f"needs {', '.join(TOOLS)}")
class Window(Case):
    def start(self, command, **popen):
        process = subprocess.Popen(command, cwd=self.folder, **popen)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def setUp(self):
        super().setUp()
        reader, writer = os.pipe()
        self.start(["Xvfb", "-displayfd", str(writer), "-screen", "0", "1024x640x24", "-noreset"],
                   pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as pipe:
            self.shown = {**self.env, "DISPLAY": f":{pipe.readline().strip()}"}
        # X11 and its libraries keep some memory for the life of the process.
        self.shown["ASAN_OPTIONS"] += ":detect_leaks=0"

    def x(self, *command):
        return subprocess.run(list(map(str, command)), env=self.shown, check=True,
                              capture_output=True, timeout=PATIENCE).stdout

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline, self.said())
            self.assertIsNone(self.process.poll(), self.said())
            time.sleep(0.02)

    def said(self):
        return (self.folder / "errors").read_text()

    def play(self, game, *flags, focus=True):
        with open(self.folder / "errors", "w") as errors:
            self.process = self.start([TURNWISE, "play", game, *map(str, flags)], env=self.shown,
                                      stderr=errors)
        if focus:
            self.focus(game)

    def focus(self, game):
        self.wait_for(lambda: self.columns(0x1b1e27, 630))
        window = self.x("xdotool", "search", "--name", f"Turnwise.*{game}").split()[0].decode()
        self.x("xdotool", "windowfocus", "--sync", window)

    def press(self, game, key):
        """Does nothing between one host's window and the next one's."""
        subprocess.run(["xdotool", "search", "--name", f"Turnwise.*{game}", "windowfocus", "key",
                        "--window", "0", key], env=self.shown, capture_output=True)

    def columns(self, colour, row):
        """Where in a row of the screen a colour is, give or take the shading of shapes."""
        image = self.x("xwd", "-root", "-silent")
        header = struct.unpack(">25I", image[:100])
        start = header[0] + 12 * header[19] + row * header[12]
        wanted = colour.to_bytes(3, "little")
        return [x for x in range(header[4])
                if all(0.8 * w <= p <= w for p, w in zip(image[start + 4 * x:][:3], wanted))]

    def wait_until_drawn(self, colour, column, row):
        self.wait_for(lambda: column in self.columns(colour, row))

    def stop(self):
        self.process.terminate()
        self.assertEqual(self.process.wait(PATIENCE), 143, self.said())

    # Sokoban's first level has tiles of 72 from 110,120; the player's row is at 300.
    PLAYER = 0x6cb6ff

    def test_keys_and_clicks_solve_a_level_as_a_script_would(self):
        self.play("sokoban", "--seed", 0, "--save", "s")
        self.x("xdotool", "key", "Up", "u", "Right", "Right", "mousemove", 600, 300, "click", 1)
        self.wait_for(lambda: [x for x in self.columns(0xf2c14e, 30) if x < 700])  # "Solved"
        self.stop()
        script = self.game("sokoban")
        self.assertEqual(self.game("sokoban", "--save", "s").do("hash"),
                         script.do(*3 * ["use move right"], "hash"))
        self.assertTrue(script.do("result")["over"])

    def test_a_move_slides_and_the_next_waits_for_it(self):
        self.play("sokoban", "--level", 1, "--set", "behaviour.slide.duration=4000")
        start = self.columns(self.PLAYER, 282)[0]
        self.x("xdotool", "key", "Right", "Up")
        seen = set()
        self.wait_for(lambda: seen.update(self.columns(self.PLAYER, 282)[:1])
                      or self.columns(self.PLAYER, 230))
        self.assertTrue([x for x in seen if start < x < start + 72], seen)
        self.assertGreater(self.columns(self.PLAYER, 230)[0], start + 50)

    def test_a_mod_is_dropped_in_and_swapped_with_no_reload(self):
        self.turnwise("new", "plugin", "zap")
        self.play("dungeon", "--mods", "mods", "--save", "s", "--set", "game.map=maps/cellar.txt",
                  "--set", "kind.hero.abilities-=open,swap,dash,shove,throw,drink,read,wear,take,"
                  "drop,descend,go_to")
        source = self.folder / "zap" / "zap.c"
        for verb, way, row in (("loaded", "Up", 205), ("swapped", "Down", 245)):
            shutil.copyfile(self.compile(source, "zap.so"), self.mods / "zap.so")
            self.wait_for(lambda: f"{verb} plugin zap" in self.said())
            self.x("xdotool", "key", "2", way)
            self.wait_until_drawn(0xf2c14e, 122, row + 3)
            source.write_text(source.read_text().replace("STEP 1", "STEP 10"))
        self.stop()
        self.assertEqual(self.game("dungeon", "--save", "s").do("get hero.zap.uses"), 11)

    @unittest.skipIf(SANITIZED, "the supervisor is off under a sanitizer")
    def test_it_outlives_a_crash_in_a_behaviour_or_a_check_of_the_games_own(self):
        shutil.copytree(ROOT / "config" / "sokoban", self.folder / "own")
        (self.folder / "own" / "plugins").mkdir()
        self.compile("brittle", "own/plugins/brittle.so")
        with open(self.folder / "own" / "game.ini", "a") as file:
            file.write("[patch kind player]\nabilities += shatter\n")
        self.play("own", "--seed", 0, "--save", "s", "--set", "game.plugins+=brittle",
                  focus=False)
        self.wait_for(lambda: "SIGABRT (Aborted) in its ability 'shatter'" in self.said())
        self.wait_for(lambda: self.press("own", "Up") or "behaviour 'slide'" in self.said())
        self.stop()
        notice = next(line for line in self.said().splitlines() if "behaviour 'slide'" in line)
        self.assertEqual(self.reproduce(notice, self.shown), -signal.SIGABRT)
        game = self.game("own", "--save", "s", "--set", "game.plugins+=brittle")
        self.assertEqual(game.do("get player.object.at"), "1,1")


if __name__ == "__main__":
    main()
