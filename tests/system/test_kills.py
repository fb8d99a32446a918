"""kill -9 at random moments: every acknowledged command is in the save."""

import json
import random
import signal
import subprocess
import time

import harness
import modding

KILLS = 200 if harness.SOAK else 6
BATCH = 100000  # more than can be run before the kill


class Kills(modding.Case):
    small_dungeon = True

    def run_until_killed(self, dice):
        """Returns how many commands were acknowledged."""
        with open(self.folder / "lines") as lines, open(self.folder / "answers", "w") as answers:
            process = subprocess.Popen(
                [harness.HEADLESS, "run", "dungeon", "--mods", "mods", "--map", self.room(),
                 "--save", "game.save", "--json"],
                cwd=self.folder, env=self.env, stdin=lines, stdout=answers, start_new_session=True)
        try:
            # One kill in four may come while the save is being made, opened or recovered.
            if dice.random() < 0.75:
                while process.poll() is None and not (self.folder / "answers").stat().st_size:
                    time.sleep(0.002)
            time.sleep(dice.random() * dice.choice((0.02, 0.2)))
        finally:
            if process.poll() is None:
                self.kill_group(process)
        self.assertEqual(process.wait(), -signal.SIGKILL)
        whole_lines = (self.folder / "answers").read_text().split("\n")[:-1]
        self.assertTrue(all(json.loads(line)["ok"] for line in whole_lines))
        return len(whole_lines)

    def test_no_acknowledged_command_is_lost(self):
        self.install("pouch")
        self.write("lines", "use earn\n" * BATCH)
        dice = random.Random(4)
        saved = total = 0
        for kill in range(KILLS):
            if kill % 20 == 0:
                (self.folder / "game.save").unlink(missing_ok=True)
                saved = 0
            acknowledged = self.run_until_killed(dice)
            game = self.dungeon("--save", "game.save")
            coins = game.do("get hero.pouch.coins")
            self.assertIn(coins - saved, (acknowledged, acknowledged + 1), f"kill {kill}")
            self.assertEqual(game.close(), 0)
            saved = coins
            total += acknowledged
        self.assertGreater(total, 0)
        replayed = self.replayed("game.save", "--mods", "mods")
        self.assertIn(f"{saved} command", replayed.stdout)
        print(f"\n{KILLS} kills, {total} acknowledged commands, none lost")


if __name__ == "__main__":
    harness.main()
