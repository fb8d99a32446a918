"""Every bundled game gives the same hashes, however the host was compiled and whatever its C
library does where it is free to choose.

This build plays seeded random moves, and each other variant is given the same commands.
`./run compilers` names the other builds in TURNWISE_OTHER_BUILDS."""

import json
import os
import random
import subprocess
import unittest
from pathlib import Path

from harness import BUILD, GAMES, HEADLESS, PATIENCE, SANITIZED, Case, main

OTHER_BUILDS = [Path(build) for build in os.environ.get("TURNWISE_OTHER_BUILDS", "").split(":")
                if build]
MOVES, MOST_IN_A_MATCH = (3000, 300) if OTHER_BUILDS else (40, 40)


@unittest.skipIf(SANITIZED, "a sanitizer must be the first library loaded")
class Variants(Case):
    def variants(self):
        if OTHER_BUILDS:
            return {build.name: (build / "turnwise", self.env) for build in OTHER_BUILDS}
        return {"another qsort, and litter in fresh memory": (HEADLESS, {
            **self.env, "LD_PRELOAD": str(BUILD / "tests" / "other_sort.so"),
            "MALLOC_PERTURB_": "165"})}

    def compare(self, arguments, lines, expected, value_of=lambda reply: reply["value"]):
        for name, (program, env) in self.variants().items():
            done = subprocess.run([program, *map(str, arguments), "--json"], cwd=self.folder,
                                  env=env, input="".join(f"{line}\n" for line in lines), text=True,
                                  capture_output=True, timeout=10 * PATIENCE)
            place = f"{name}: {' '.join(map(str, arguments))}"
            replies = [json.loads(line) for line in done.stdout.splitlines()]
            for number, (reply, wanted) in enumerate(zip(replies, expected)):
                self.assertEqual(value_of(reply), wanted, f"{place}, after {lines[:number + 1]}")
            self.assertEqual(len(replies), len(expected), f"{place}: {done.stderr}")

    def play_match(self, name, seed, level):
        """Returns how many moves were made, the hashes met, and how many levels there are."""
        arguments = [name, "--seed", seed, "--level", level]
        game, chance = self.game(*arguments), random.Random(seed)
        lines, answers, hashes = [], [], set()

        def ask(line):
            lines.append(line)
            answers.append(game.ask(line).get("value"))
            return answers[-1]

        moves, levels = 0, ask("get game.match.levels")
        while moves < MOST_IN_A_MATCH and (legal := ask("legal")):
            # By ability first, or those with many targets would crowd out the rest.
            ability = chance.choice(sorted({line.split()[1] for line in legal}))
            ask(chance.choice([line for line in legal if line.split()[1] == ability]))
            if chance.random() < 0.05:
                ask("undo")
            hashes.add(ask("hash"))
            moves += 1
        game.kill()
        self.compare(["run", *arguments], lines, answers, lambda reply: reply.get("value"))
        return moves, hashes, max(levels, 1)

    def test_random_play(self):
        self.assertEqual(len(GAMES), 9)
        for name in GAMES:
            with self.subTest(name):
                played, seed, levels, hashes = 0, 0, 1, set()
                while played < MOVES:
                    moves, met, levels = self.play_match(name, seed + 1, seed % levels + 1)
                    self.assertGreater(moves, 0)
                    played, seed, hashes = played + moves, seed + 1, hashes | met
                print(f"{name}: {played} moves in {seed} matches, {len(hashes)} different hashes")
                self.assertGreater(len(hashes), played // 4)

    def test_bots_choose_alike(self):
        for name in ("reversi", "skirmish"):
            arguments = ["arena", name, "--seats", "mcts:8,greedy", "--matches", 2,
                         "--moves", 100 if OTHER_BUILDS else 4]
            result = json.loads(self.turnwise(*arguments, "--json").stdout)
            # The digest is of the plugins' bytes.
            self.compare(arguments, [], [result],
                         lambda reply: {**reply, "digest": result["digest"]})


if __name__ == "__main__":
    main()
