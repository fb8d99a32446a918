"""Shortest paths: the table, the `path` command and travelling."""

import shutil

import hex_model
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
        for _ in range(3000 if SOAK else 50):
            game.do("use survey")

    def test_they_do_so_on_hexes_of_each_stagger(self):
        shutil.copy(BUILD / "tests" / "surveyor.so", self.mods)
        for seed, stagger in enumerate(hex_model.STAGGERS):
            game = self.game("sandbox", "--mods", self.mods, "--seed", seed,
                             *hex_model.flags(stagger))
            for _ in range(500 if SOAK else 8):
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


FOG = """\
[patch terrain wall]
parts += opaque
[patch kind hero]
sight.radius = 4
[kind boulder]
parts = solid
[kind embers]
parts = shunned
[legend]
boulder = 0
embers = 1
"""

# The short way from one end to the other is the upper.
RING = """\
##########
#@.......#
#.######.#
#.######.#
#........#
##########
"""


class Travel(Case):
    def start(self, text, fog=True):
        self.write("mods/fog.ini", FOG if fog else FOG[FOG.index("[kind"):])
        flags = ["--set", "game.plugins+=sight"] if fog else []
        game = self.game("sandbox", "--map", self.write("map.txt", text), "--mods", self.mods,
                         *flags)
        game.do("count kind=embers")
        return game

    def travel(self, game, goal):
        """The cells passed, and why it stopped."""
        cells = []
        while (reply := game.ask(f"use go_to {goal}"))["ok"]:
            cells.append(game.do("get hero.object.at"))
            self.assertLess(len(cells), 60, "it goes round in circles")
        return cells, reply["error"]

    def walk(self, game, **steps):
        for direction, count in steps.items():
            game.do(*count * [f"use move {direction}"])

    def test_each_use_is_one_step_of_the_path(self):
        game = self.start(RING, fog=False)
        path = game.do("path 1,1 8,2")["cells"]
        self.assertEqual(self.travel(game, "8,2"), (path[1:], "you are there"))
        self.assertEqual(game.do("undo", "get hero.object.at"), path[-2])
        self.assertEqual(game.refusal("use go_to 0,0"), "you know no way there")
        self.assertFalse([line for line in game.do("legal") if "go_to" in line])

    def test_it_goes_round_what_is_solid_or_shunned(self):
        for thing in "01":
            game = self.start(RING.replace("@..", "@." + thing), fog=False)
            self.assertEqual(len(self.travel(game, "8,1")[0]), 13)

    def test_it_stops_for_an_enemy_unless_the_goal_is_adjacent(self):
        for fog, stop, back in ((False, "6,0", "5,0"), (True, "5,0", "4,0")):
            game = self.start("@.........\n", fog)
            self.walk(game, right=8, left=8)
            game.do("spawn dummy 9,0")
            cells, reason = self.travel(game, "8,0")
            self.assertEqual(cells[-1], stop)
            self.assertIn("dummy in sight", reason)
            self.assertEqual(game.do(f"use go_to {back}", "get hero.object.at"), back)

    def test_it_takes_no_short_cut_that_it_has_not_seen(self):
        wide = RING.replace("######.", "############.").replace("....#", "..........#")
        game = self.start(wide.replace("#" * 10 + "\n", "#" * 16 + "\n"))
        self.assertEqual(game.refusal("use go_to 14,1"), "you know no way there")
        self.walk(game, down=3, right=13, up=3)
        self.assertEqual(len(self.travel(game, "1,1")[0]), 19)

    def test_it_learns_of_an_obstacle_only_by_seeing_it_and_does_not_turn_back_to_it(self):
        game = self.start(RING)
        self.walk(game, right=7, down=3, left=7, up=3)
        game.do("spawn boulder 7,1")
        cells, reason = self.travel(game, "8,1")
        self.assertEqual((cells[:4], reason), (["2,1", "3,1", "2,1", "1,1"], "you are there"))


if __name__ == "__main__":
    main(supervised=False)
