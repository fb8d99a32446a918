"""Users' text stays text in the CSV and SVG of `turnwise arena`."""

import csv
import json
from xml.etree import ElementTree

from harness import Case, main

GAME = """\
[game]
plugins = phases, alternate, rules
seats = été, 迷宮
[part score]
points = 0
[kind game]
carries = one, other
[kind one]
seat = été
parts = score
abilities = côté
[kind other]
extends = one
seat = 迷宮
[rule côté]
on = use
do = set score.points = score.points + 1
"""
ODD = '=1+1,"<script>&amp;]]>\x1b é'


class Text(Case):
    def arena(self, folder, *flags, status=0):
        self.write(f"{folder}/game.ini", GAME)
        return self.turnwise("arena", folder, "--seats", "random,random", "--matches", 2, "--moves",
                             4, "--sweep", "kind.one.score.points=1..2", "--plot", "p.svg", *flags,
                             status=status)

    def labels(self):
        return [each.text for each in ElementTree.parse(self.folder / "p.svg").findall("{*}text")]

    def test_names_come_back_as_they_were_given(self):
        rows = list(csv.reader(self.arena(ODD, "--csv").stdout.splitlines()))
        self.assertEqual({len(row) for row in rows}, {9})
        self.assertEqual({row[1] for row in rows} & {"wins", "seat_wins"}, {"seat_wins"})
        self.assertLessEqual({"été", "迷宮", "côté"}, {cell for row in rows for cell in row})
        self.assertLessEqual({"été", "迷宮"}, set(self.labels()))
        self.assertTrue(self.labels()[0].startswith(ODD.partition("\x1b")[0]))
        self.assertEqual(json.loads(self.arena(ODD, "--json").stdout)["game"], ODD)
        self.assertNotIn("\x1b", self.arena(ODD).stdout)

    def test_a_name_that_a_spreadsheet_would_run_is_refused(self):
        for seat in ("=1+1", "@a", "-a", "+a", 'a"b'):
            said = self.arena("g", "--csv", "--set", f"game.seats+={seat}", status=2).stderr
            self.assertIn("cannot name a seat", said)

    def test_a_folder_in_a_legacy_encoding_leaves_the_plot_well_formed(self):
        self.arena("caf\udce9")
        self.assertTrue(self.labels()[0].startswith("caf\ufffd"))


if __name__ == "__main__":
    main()
