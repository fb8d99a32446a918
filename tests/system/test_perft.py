"""Reversi against published move counts, and against a model that shares no code with it."""

import csv
import random

import harness

STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
CELLS = [(x, y) for y in range(8) for x in range(8)]
SEATS = {"X": "black", "O": "white"}


class Model:
    """A position. A move is a cell, or None for a pass."""

    def __init__(self, discs=None, mover="X", passes=0):
        self.discs = discs or {(4, 3): "X", (3, 4): "X", (3, 3): "O", (4, 4): "O"}
        self.mover, self.passes = mover, passes
        self.other = "O" if mover == "X" else "X"
        self.over = passes == 2 or len(self.discs) == len(CELLS)

    def turned_by(self, cell):
        turned = []
        for dx, dy in STEPS:
            line = [(cell[0] + dx * n, cell[1] + dy * n) for n in range(1, 8)]
            text = "".join(self.discs.get(each, ".") for each in line)
            rest = text.lstrip(self.other)
            if rest.startswith(self.mover):
                turned += line[:len(text) - len(rest)]
        return turned

    def moves(self):
        if self.over:
            return []
        return [cell for cell in CELLS if cell not in self.discs and self.turned_by(cell)] or [None]

    def after(self, move):
        if move is None:
            return Model(self.discs, self.other, self.passes + 1)
        taken = dict.fromkeys([move, *self.turned_by(move)], self.mover)
        return Model({**self.discs, **taken}, self.other)

    def rows(self):
        return ["".join(self.discs.get((x, y), ".") for x in range(8)) for y in range(8)]

    def scores(self):
        return [list(self.discs.values()).count(disc) for disc in SEATS]

    def result(self):
        black, white = self.scores()
        decided = self.over and black != white
        return {"over": self.over, "winner": SEATS["XO"[white > black]] if decided else None}

    def perft(self, depth):
        if not depth or self.over:
            return 1
        return sum(self.after(move).perft(depth - 1) for move in self.moves())


def command(move):
    return "use pass" if move is None else "use place %d,%d" % move


class Perft(harness.Case):
    def perft(self, depth):
        return int(self.turnwise("perft", "reversi", depth).stdout.splitlines()[-1])

    @harness.needs_outside
    def test_counts_are_the_published_ones(self):
        with open(harness.OUTSIDE / "perft" / "perft.tsv", newline="") as file:
            counts = {int(row["depth"]): int(row["nodes"])
                      for row in csv.DictReader(file, delimiter="\t")
                      if (row["game"], row["convention"]) == ("reversi", "pass_is_a_ply")}
        deepest = 10 if harness.SOAK else 8
        for depth in range(1, deepest + 1):
            with self.subTest(depth=depth):
                self.assertEqual(self.perft(depth), counts[depth])

    def test_counts_are_the_models(self):
        for depth in range(6):
            with self.subTest(depth=depth):
                self.assertEqual(self.perft(depth), Model().perft(depth))

    def test_a_game_that_ends_early_counts_nothing_unless_it_asks(self):
        # Take one or two from a heap of three: 1-1-1, 1-2 and 2-1 are all the games there are.
        self.write("nim/game.ini", "[game]\nplugins = rules\n[part heap]\nleft = 3\n"
                   "[kind game]\ncarries = taker\n"
                   "[kind taker]\nseat = player\nparts = heap\nabilities = take1, take2\n"
                   + "".join(f"[rule take{n}]\non = use\nif = heap.left >= {n}\n"
                             f"do = set heap.left -= {n}\ndo += end if heap.left == 0\n"
                             for n in (1, 2)))
        for flags, counts in (((), [1, 2, 3, 1, 0]),
                              (("--set", "game.perft_counts_ended=yes"), [1, 2, 3, 3, 3])):
            self.assertEqual([int(self.turnwise("perft", "./nim", depth, *flags).stdout.split()[-1])
                              for depth in range(5)], counts)

    def test_reversi_counts_a_game_that_has_ended(self):
        board = self.write("board.txt", "XO.\n")
        self.assertEqual(self.turnwise("perft", "reversi", 3, "--map", board).stdout.split()[-1],
                         "1")

    def test_random_games_follow_the_model(self):
        game = self.game("reversi")
        passes, winners = 0, set()
        for seed in range(30 if harness.SOAK else 8):
            chance, model = random.Random(seed), Model()
            game.do("restart")
            self.compare(game, model)
            while not model.over:
                # Candidates only speed things up: `check` must refuse the rest by itself.
                legal = model.moves()
                game.refusal(command(chance.choice([m for m in [None, *CELLS] if m not in legal])))
                move = chance.choice(legal)
                passes += move is None
                game.do(command(move))
                model = model.after(move)
                self.compare(game, model)
            winners.add(model.result()["winner"])
        self.assertGreater(passes, 0)
        self.assertLessEqual({"black", "white"}, winners)

    def compare(self, game, model):
        self.assertEqual(game.do("map"), model.rows())
        self.assertCountEqual(game.do("legal"), map(command, model.moves()))
        self.assertEqual(game.do("get game.turn.scores"), model.scores())
        self.assertEqual(game.do("result"), model.result())


if __name__ == "__main__":
    harness.main(supervised=False)
