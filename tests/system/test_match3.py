"""match3 under seeded play: what must hold after every move, whichever processors are on."""

import random
import re

import harness

GEMS = "rseta"
LEVELS = range(1, 5)
PROCESSORS = ["input", "matching", "boss", "score", "blockers", "clearing", "falling", "refill",
              "goal", "move_limit", "reshuffle"]
ENDLESS = ["--set", "level.1.off=goal,move_limit"]


def cells_of(rows):
    return {(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)
            if glyph != " "}


def matched(cells, through=None):
    """The cells of every line of three, or at least of those through some cells."""
    starts = cells if through is None else {
        start for x, y in through for back in range(3) for start in ((x - back, y), (x, y - back))}
    found = set()
    for x, y in starts:
        glyph = cells.get((x, y), " ")
        for line in ([(x + 1, y), (x + 2, y)], [(x, y + 1), (x, y + 2)]):
            if glyph in GEMS and all(cells.get(cell) == glyph for cell in line):
                found.update([(x, y), *line])
    return found


def swaps(cells):
    """Each legal command, with the cells that it matches."""
    found = {}
    for a, glyph in cells.items():
        for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)):
            other = cells.get(b, " ")
            if glyph in GEMS and other in GEMS and glyph != other:
                match = matched({**cells, a: other, b: glyph}, through=(a, b))
                if a in match or b in match:
                    found["use swap %d,%d %d,%d" % (*a, *b)] = match
                    found["use swap %d,%d %d,%d" % (*b, *a)] = match
    return found


def sensible_swap(cells):
    """What a player who looks no further than the match itself would do."""
    reach = {"*": 1, "#": 1, "%": 1, "B": 2}
    targets = [(cell, reach[glyph]) for cell, glyph in cells.items() if glyph in reach]

    def worth(match):
        gaps = [[abs(x - tx) + abs(y - ty) - near for x, y in match] for (tx, ty), near in targets]
        return (len(match) + 4 * sum(min(each) <= 0 for each in gaps)
                - min(map(min, gaps), default=0) + max(y for _, y in match) / 10)

    options = swaps(cells)
    return max(options, key=lambda command: worth(options[command]))


class Match3(harness.Case):
    def play(self, game, seed, moves, check):
        """Random swaps, with `check` before and after each; then takes them all back."""
        chance, first, played = random.Random(seed), game.do("hash"), 0
        check(game)
        while played < moves and not game.do("result")["over"]:
            legal = game.do("legal")
            self.assertTrue(legal, "the game is stuck")
            game.do(chance.choice(legal))
            played += 1
            check(game)
        last = game.do("hash")
        self.assertEqual(game.do(f"undo {played}", "hash"), first)
        self.assertEqual(game.do(f"redo {played}", "hash"), last)

    def check_legal(self, game):
        cells = cells_of(game.do("map"))
        over = game.do("result")["over"]
        self.assertCountEqual(game.do("legal"), [] if over else swaps(cells))
        self.assertEqual(game.do("count gem"), sum(glyph in GEMS for glyph in cells.values()))
        return cells

    def check_at_rest(self, game):
        cells = self.check_legal(game)
        self.assertNotIn(".", cells.values())
        self.assertEqual(matched(cells), set())
        self.assertEqual(game.do("count matched|broken|cascade"), 0)

    def test_the_board_is_full_still_and_playable_after_every_move(self):
        for level in LEVELS:
            for seed in range(2 if harness.SOAK else 1):
                with self.subTest(level=level, seed=seed):
                    game = self.game("match3", "--level", level, "--seed", seed)
                    self.play(game, seed, 30, self.check_at_rest)
                    self.assertTrue(game.do("result")["over"])

    def test_the_seed_decides_the_deal(self):
        boards = [self.game("match3", "--seed", seed).do("map") for seed in (1, 1, 2)]
        self.assertEqual(boards[0], boards[1])
        self.assertNotEqual(boards[0], boards[2])

    def test_any_one_processor_can_be_switched_off(self):
        def outcome(*flags):
            game = self.game("match3", "--level", 4, *flags)
            self.play(game, 1, 10, self.check_legal)
            return game.do("hash")

        with_all = outcome()
        for name in PROCESSORS:
            with self.subTest(off=name):
                # Ten moves neither win this level nor come to a dead board.
                same = name in ("goal", "reshuffle")
                self.assertEqual(outcome("--set", f"level.4.off={name}") == with_all, same)

    def test_the_boss_runs_between_matching_and_score(self):
        game = self.game("match3", "--level", 3)
        game.do("step on", game.do("legal")[0])
        for _ in range(3):
            order = re.findall(r"\b(?:%s)\b" % "|".join(PROCESSORS), " ".join(game.do("queue")))
            if order:
                break
            game.do("step")
        self.assertEqual(order, PROCESSORS)

    def test_every_level_works_without_the_boss(self):
        for level in LEVELS:
            with self.subTest(level=level):
                game = self.game("match3", "--level", level, "--set", "game.plugins-=boss")
                self.assertNotIn("B", "".join(game.do("map")))
                self.play(game, level, 5, self.check_at_rest)

    def test_every_level_can_be_won(self):
        def wins(level, seed):
            game = self.game("match3", "--level", level, "--seed", seed)
            while not game.do("result")["over"]:
                game.do(sensible_swap(cells_of(game.do("map"))))
            return game.do("result")["winner"] == "player"

        for level in LEVELS:
            with self.subTest(level=level):
                self.assertTrue(any(wins(level, seed) for seed in range(5)))

    def test_a_reshuffle_rescues_the_board_on_which_the_game_would_end(self):
        flags = ["match3", "--map", self.write("small.txt", "....\n" * 4), *ENDLESS]
        for seed in range(5):
            with self.subTest(seed=seed):
                game = self.game(*flags, "--seed", seed)
                bare = self.game(*flags, "--seed", seed, "--set", "level.1.off+=reshuffle")
                for _ in range(200):
                    self.assertEqual(game.do("map"), bare.do("map"))
                    command = game.do("legal")[0]
                    game.do(command)
                    if bare.do(command, "result")["over"]:
                        break
                dead = cells_of(bare.do("map"))
                self.assertEqual(swaps(dead), {})
                self.assertCountEqual(cells_of(game.do("map")).values(), dead.values())
                self.assertTrue(game.do("legal"))
                self.check_at_rest(game)

    def test_cascades_end_on_a_large_board_with_three_kinds(self):
        game = self.game("match3", "--map", self.write("large.txt", ("." * 16 + "\n") * 16),
                         "--set", "kind.game.palette.gems=ruby,topaz,emerald", *ENDLESS)
        self.play(game, 0, 3, self.check_at_rest)

    def test_a_bad_palette_is_an_error(self):
        for gems, error in (("ruby,topaz,ruby", "too few kinds"), ("ruby,topaz,opal", "no kind"),
                            ("ruby,topaz,ice", "no gem")):
            with self.subTest(gems=gems):
                done = self.turnwise("run", "match3", "--set", f"kind.game.palette.gems={gems}",
                                     status=2)
                self.assertIn(error, done.stderr)


if __name__ == "__main__":
    harness.main(supervised=False)
