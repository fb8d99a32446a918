"""Swapping builds that differ in layout but not in behaviour, again and again, during play."""

import random
import re
from pathlib import Path

import harness
import modding
from modding import layout

SWAPS = 1000 if harness.SOAK else 30
MOVES_PER_SWAP = 3
SLACK_KB = 256

BUILDS = [
    layout("int32_t gems, coins;", "gems, 0", "coins, 0"),
    (*layout("int64_t coins, gems;", "coins, 0", "gems, 0"), "DEAL_MEMBERS=int64_t tip, price;"),
    (),
]


class Soak(modding.Case):
    def play(self, between):
        """Plays seeded random moves, and returns the hash after each stretch."""
        self.install("pouch")
        # A short history, so that what is kept for undo is not taken for a leak.
        game = self.game("dungeon", "--mods", "mods", "--seed", 5, "--set", "game.history=20",
                         "--set", "game.map=maps/cellar.txt")
        game.do("set hero.life.hp = 1000000", "spawn rat nowhere")
        dice = random.Random(5)
        hashes = []
        for number in range(SWAPS):
            for _ in range(MOVES_PER_SWAP):
                moves = game.do("legal")
                # Haggling multiplies the coins, which must go on fitting in 32 bits.
                if moves[0].startswith("use") and game.do("get hero.pouch.coins") > 10000:
                    game.do("set hero.pouch.coins = 0")
                # Each sort of move is as likely, however many targets it has.
                sort = dice.choice(sorted({move.split()[1] for move in moves} - {"fireball"}))
                game.do(dice.choice([move for move in moves if move.split()[1] == sort]))
                if dice.random() < 0.1 or game.do("result")["over"]:
                    game.do("undo")
            between(game, number)
            hashes.append(game.do("hash"))
        game.close()
        return hashes

    def measure(self, game):
        process = Path(f"/proc/{modding.host_of(game)}")
        return {
            "memory_kb": int(re.search(r"RssAnon:\s*(\d+)", (process / "status").read_text())[1]),
            "open_files": len(list((process / "fd").iterdir())),
            "mapped_plugins": len(set(re.findall(r"run-\S+\.so", (process / "maps").read_text()))),
            "stored_files": len(list(self.store().glob("*/*"))),
        }

    def test_swaps_change_nothing_and_leak_nothing(self):
        samples = []

        def swap(game, number):
            said = self.swap(game, "pouch", *BUILDS[number % len(BUILDS)])
            self.assertRegex(said, r"^swapped plugin pouch .*$")
            samples.append(self.measure(game))

        plain = self.play(lambda game, number: None)
        self.assertGreater(len(set(plain)), SWAPS // 2)
        self.assertEqual(self.play(swap), plain)
        # Peaks, since malloc gives the top of the heap back after some swaps and not after others.
        memory = [sample.pop("memory_kb") for sample in samples]
        early, late = max(memory[:SWAPS // 2]), max(memory[SWAPS // 2:])
        print(f"\n{SWAPS} swaps: at most {early} KiB in the first half, and {late} KiB in the "
              f"second; {samples[-1]}")
        self.assertEqual(samples[-1], samples[SWAPS // 2])
        # A sanitizer holds freed memory back, and reports leaks itself.
        if not harness.SANITIZED:
            self.assertLess(late - early, SLACK_KB)


if __name__ == "__main__":
    harness.main()
