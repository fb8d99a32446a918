"""What a save is worth if the disk keeps only what was synced, as it may when the power fails."""

import shutil
import time
import unittest

from harness import SANITIZED, main, preloading
from network import Server
from screens import SAVED, InTerminal, InWindow, Yard

NEEDS_PLAIN_BUILD = unittest.skipIf(SANITIZED, "tmux and xdotool cannot load a sanitized library")


class Disk(Yard):
    def setUp(self):
        super().setUp()
        self.disk = self.folder / "disk"
        self.disk.mkdir()
        self.plain = dict(self.env)
        self.synced_only = {**preloading(self.env, "synced_only"), "SYNCED_ONLY": str(self.disk)}
        self.synced_only["ASAN_OPTIONS"] += ":detect_leaks=0"
        self.env.update(self.synced_only)

    def said(self):
        return "it never reached the disk"

    def after_a_cut(self, save="s"):
        """The hash that the save would open with; None if there is no file or no match in it."""
        cut = self.folder / "cut"
        shutil.rmtree(cut, ignore_errors=True)
        cut.mkdir()
        listing = self.disk / str(self.folder.stat().st_ino)
        entries = listing.read_text().splitlines() if listing.exists() else []
        inodes = {name: inode for inode, name in (entry.split(" ", 1) for entry in entries)}
        # The file is copied first: its log is never older than it.
        for name in save, f"{save}-wal":
            if name in inodes and (self.disk / inodes[name]).exists():
                shutil.copy(self.disk / inodes[name], cut / name)
        return self.hash_of("--save", cut / save) if (cut / save).exists() else None

    def hash_of(self, *flags, commands=()):
        watched, self.env = self.env, self.plain
        try:
            lines = "".join(f"{line}\n" for line in (*commands, "hash"))
            return self.turnwise("run", "yard", *flags, stdin=lines).stdout.split()[-1]
        finally:
            self.env = watched

    def assert_reaches_the_disk(self, *commands):
        wanted = self.hash_of("--seed", 0, commands=commands)
        self.wait_for(lambda: self.after_a_cut() == wanted)


class FromAScript(Disk):
    def test_a_pause_is_enough_each_time(self):
        game = self.game(*SAVED)
        for count in 1, 2:
            game.do("use move right")
            self.assert_reaches_the_disk(*count * ["use move right"])

    def test_play_that_never_pauses_reaches_the_disk_too(self):
        game = self.game(*SAVED)
        start = game.do("hash")
        # These are too few to fill the log, and take four times as long as the manual allows.
        for most in range(100, 300):
            game.do(f"set hero.life.max = {most}")
            time.sleep(0.1)
            if any(b"max = 100" in path.read_bytes() for path in self.disk.glob("[0-9]*")):
                break
        else:
            self.fail("nothing was synced")
        self.assertNotIn(self.after_a_cut(), (None, start))

    def test_a_copy_is_there_when_it_is_answered(self):
        game = self.game("yard")
        for _ in range(2):
            then = game.do("use move right", "save copy", "hash")
            self.assertEqual(self.after_a_cut("copy"), then)

    def test_all_is_there_at_the_end(self):
        final = self.hash_of("--seed", 0, commands=["use move right"])
        self.turnwise("run", *SAVED, stdin="use move right\n")
        self.assertEqual(self.after_a_cut(), final)

    def test_in_play_with_no_screen(self):
        self.game(*SAVED, verb="play").do("use move right")
        self.assert_reaches_the_disk("use move right")

    def test_on_a_server(self):
        Server(self, *SAVED, "--seats", "remote").seat("player").do("use move right")
        self.assert_reaches_the_disk("use move right")


@NEEDS_PLAIN_BUILD
class FromATerminal(InTerminal, Disk):
    def test_a_pause_is_enough(self):
        self.play(*SAVED)
        self.see("Fireball")
        self.keys("Right")
        self.assert_reaches_the_disk("use move right")


@NEEDS_PLAIN_BUILD
class FromAWindow(InWindow, Disk):
    def test_a_pause_is_enough(self):
        self.shown.update(self.synced_only)
        self.play(*SAVED)
        self.keys("Right")
        self.assert_reaches_the_disk("use move right")


if __name__ == "__main__":
    main()
