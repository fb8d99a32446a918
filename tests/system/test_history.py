"""The bound on the memory that undo takes, in a match, its save and its replay."""

import re
import unittest
from pathlib import Path

from harness import SANITIZED, Case, main


class HistoryMemory(Case):
    def options(self, steps, megabytes):
        """Each `use count` is then so many actions, each with one change."""
        return ("--set", f"ability.count.steps={steps}", "--set", f"game.history_mb={megabytes}")

    def counting(self, steps, megabytes, *more):
        return self.game("sandbox", "--level", 2, *self.options(steps, megabytes), *more)

    def test_the_oldest_commands_go_first(self):
        game = self.counting(3000, 1)
        hashes = [game.do("use count", "hash") for _ in range(15)]
        # 3,000 changes of 32 bytes fit into a MiB ten times.
        self.assertIn("only 10", game.refusal("undo 11"))
        self.assertEqual(game.do("undo 10", "hash"), hashes[4])
        self.assertIn("use count", str(game.do("redo", "why hero.counter.value")))
        self.assertEqual(game.do("redo 9", "hash"), hashes[14])

    def test_what_can_no_longer_be_redone_makes_room(self):
        game = self.counting(3000, 1)
        game.do(*["use count"] * 10, "undo 6", *["use count"] * 6)
        self.assertEqual(game.do("undo 10", "get hero.counter.value"), 0)

    def test_the_last_command_is_kept_whatever_its_size(self):
        game = self.counting(50000, 1)
        game.do("use count", "use count")
        self.assertIn("only 1", game.refusal("undo 2"))
        self.assertEqual(game.do("undo", "get hero.counter.value"), 50000)

    def test_a_save_and_its_replay_reach_as_far_as_the_match(self):
        for count in (25, 4):
            game = self.counting(3000, 1, "--save", "game.save")
            game.do(*["use count"] * count, "undo 10", "redo 10")
            game.close()
        game = self.counting(3000, 1, "--save", "game.save")
        self.assertIn("only 10", game.refusal("undo 11"))
        game.close()
        replay = self.turnwise("replay", "game.save", *self.options(3000, 1))
        self.assertIn("33 commands replayed", replay.stdout)

    @unittest.skipIf(SANITIZED, "a sanitizer holds freed memory back")
    def test_a_long_match_of_heavy_commands_stays_within_it(self):
        game = self.counting(3000, 8, "--no-supervisor")

        def megabytes_after(count):
            game.do(*["use count"] * count)
            status = Path(f"/proc/{game.process.pid}/status").read_text()
            return int(re.search(r"RssAnon:\s*(\d+)", status)[1]) / 1024

        first = megabytes_after(1)
        # Whole, their records would take 240 MiB, and with no steps 55. The heap has its gaps.
        self.assertLess(megabytes_after(600) - first, 3 * 8)


if __name__ == "__main__":
    main(supervised=False)
