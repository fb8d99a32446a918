"""Seeded stories that mix play, undo, edits of mods, kills, bots and serving in every bundled game,
and check the invariants after each step. See docs/testing.md.

TURNWISE_MIX="GAME SEED STEP..." runs one story. TURNWISE_MIX="GAME|all FIRST..LAST" draws one for
each of those seeds."""

import collections
import os
import unittest

import harness
from mix import story
from mix.content import GAMES

LENGTH = 70 if harness.SOAK else 32
ASKED = os.environ.get("TURNWISE_MIX", "").split()
# Each must have been accepted somewhere, or the stories have stopped testing what they should.
COMMANDS = {"use", "choose", "undo", "redo", "retry", "refusal", "set", "spawn", "delete", "save",
            "served use", "served refusal"}


def stories():
    if not ASKED and not harness.SOAK:
        return story.Story.deal(1)
    name, seeds, *steps = ASKED or ("all", "1..3")
    if steps:
        return [story.Story(name, int(seeds), tuple(steps))]
    first, _, last = seeds.partition("..")
    return [story.Story.draw(game, seed, LENGTH)
            for seed in range(int(first), int(last or first) + 1)
            for game in (GAMES if name == "all" else [name])]


class Mix(unittest.TestCase):
    def test_every_bundled_game_takes_part(self):
        self.assertCountEqual(GAMES, harness.GAMES)

    def test_the_invariants_hold_after_every_step(self):
        tally, drawn = collections.Counter(), stories()
        for each in drawn:
            with self.subTest(game=each.game, seed=each.seed):
                failure = story.run(each, tally)
                if failure:
                    self.fail(story.shrink(failure) if "TURNWISE_MIX_SHRINK" in os.environ
                              else failure)
        print(f"\n{len(drawn)} stories, {sum(len(each.steps) for each in drawn)} steps, "
              f"{sum(tally.values())} commands: {dict(tally.most_common())}")
        if not ASKED:
            self.assertLessEqual(COMMANDS, set(tally))


if __name__ == "__main__":
    harness.main()
