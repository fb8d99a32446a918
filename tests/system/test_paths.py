"""Shortest paths: the table, the `path` command and travelling."""

import shutil

from harness import BUILD, SOAK, Case, main

ROOMS = """\
#######
#@..#.#
#.#.#.#
#...###
#######

..
"""


class Paths(Case):
    def sandbox(self, text, *flags):
        return self.game("sandbox", "--map", self.write("map.txt", text), *flags)

    def test_paths_and_distance_maps_equal_plain_relaxation(self):
        shutil.copy(BUILD / "tests" / "surveyor.so", self.mods)
        game = self.game("sandbox", "--mods", self.mods, "--seed", 1)
        for _ in range(4000 if SOAK else 400):
            game.do("use survey")

    def test_the_command_gives_cost_and_cells(self):
        game = self.sandbox(ROOMS)
        self.assertEqual(game.do("path 1,1 3,2"),
                         {"cost": 3, "cells": ["1,1", "2,1", "3,1", "3,2"]})
        self.assertEqual(game.do("path 1,1 1,1"), {"cost": 0, "cells": ["1,1"]})
        self.assertEqual(game.do("path 0,0,1 1,0,1"), {"cost": 1, "cells": ["0,0,1", "1,0,1"]})
        for ends in ("1,1 5,1", "1,1 0,0", "0,0 1,1", "1,1 0,0,1"):
            self.assertIsNone(game.do(f"path {ends}"))

    def test_a_diagonal_costs_root_two_where_there_are_any(self):
        self.assertEqual(self.sandbox("@..\n...\n").do("path 0,0 2,1")["cost"], 2.4142)
        game = self.sandbox("@..\n...\n", "--set", "game.neighbours=4")
        self.assertEqual(game.do("path 0,0 2,1")["cost"], 3)

    def test_a_total_may_be_too_great_for_32_bits(self):
        self.write("mods/tar.ini", "[terrain tar]\nrough.cost = 1000\n[patch legend]\ntar = t\n")
        game = self.sandbox("@" + "t" * 99 + "\n", "--mods", self.mods)
        self.assertEqual(game.do("path 0,0 99,0")["cost"], 99000)

    def test_bad_cells_are_refused(self):
        game = self.sandbox(ROOMS)
        self.assertIn("path X,Y X,Y", game.refusal("path 1,1"))
        self.assertIn("'here'", game.refusal("path here 1,1"))
        self.assertIn("from 0,0 to 6,4", game.refusal("path 1,1 7,1"))
        self.assertIn("no level", game.refusal("path 1,1,5 1,1"))


if __name__ == "__main__":
    main()
