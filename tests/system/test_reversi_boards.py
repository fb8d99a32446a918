"""Reversi on boards of other shapes, small enough for bitboards and not, against a model."""

import random

import harness
import hex_model

STRAIGHT = [(0, -1), (1, 0), (0, 1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def ahead(cell, step):
    if step in hex_model.POINTED:
        return hex_model.neighbours("odd_rows", cell)[step]
    return cell[0] + step[0], cell[1] + step[1]


def turned_by(board, steps, cell, mover):
    turned = []
    for step in steps:
        line, at = [], cell
        while board.get(at := ahead(at, step)) == ("O" if mover == "X" else "X"):
            line.append(at)
        if board.get(at) == mover:
            turned += line
    return turned


class Boards(harness.Case):
    def play(self, width, height, steps, holes):
        chance = random.Random(width * height + holes)
        cells = [(x, y) for y in range(height) for x in range(width)]
        mix = "..XO" if len(cells) < 100 else ".XXXOOO"
        board = {cell: chance.choice(mix) for cell in cells}
        inner = [(x, y) for x, y in cells if 0 < x < width - 1]
        board.update(dict.fromkeys(chance.sample(inner, holes), " "))

        def rows():
            return ["".join(board[x, y] for x in range(width)) for y in range(height)]

        path = self.write("board.txt", "\n".join(rows()) + "\n")
        game = self.game("reversi", "--map", path, "--set", f"game.neighbours={len(steps)}")
        mover, passes, placed = "X", 0, 0
        while passes < 2 and "." in board.values():
            moves = [cell for cell in cells
                     if board[cell] == "." and turned_by(board, steps, cell, mover)]
            self.assertEqual(game.do("legal"),
                             ["use place %d,%d" % cell for cell in moves] or ["use pass"])
            game.refusal("use place %d,%d" % chance.choice([c for c in cells if c not in moves]))
            if moves:
                cell = chance.choice(moves)
                game.do("use place %d,%d" % cell)
                board.update(dict.fromkeys([cell, *turned_by(board, steps, cell, mover)], mover))
                passes, placed = 0, placed + 1
            else:
                game.do("use pass")
                passes += 1
            self.assertEqual(game.do("map"), rows())
            mover = "O" if mover == "X" else "X"
        self.assertTrue(game.do("result")["over"])
        self.assertGreater(placed, 0)

    def test_random_games_follow_the_model(self):
        for width, height, holes in (8, 8, 3), (5, 7, 0), (9, 8, 0), (6, 13, 3), (20, 18, 3):
            for steps in STRAIGHT, STRAIGHT + DIAGONAL, hex_model.POINTED:
                with self.subTest(width=width, height=height, ways=len(steps)):
                    self.play(width, height, steps, holes)


if __name__ == "__main__":
    harness.main(supervised=False)
