"""Sokoban: people's collections, and solutions with known counts."""

import csv
import itertools
import json

from harness import OUTSIDE, Case, main, needs_outside, sample

WAYS = {"l": "left", "r": "right", "u": "up", "d": "down"}
OWN_SOLUTIONS = [
    "rRR",
    "rRluRdRUU",
    "luurRRlllddrrrrruuulDllDullddrRR",
    "luRRuululldRRRddllUdrrurruulDrdLullulldRRRDrruulDlllddrdrU",
    "rrrdrdddllluuRldlluRdrrdrruuululllDDldRR",
    "rurrrruuuulldLLulldRDDldRRurrrruuLDrdLLLuuRurDDullLulDDDRlldRdrU",
]


def table(name):
    with open(OUTSIDE / "sokoban" / name, newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def moves(letters):
    return [f"use move {WAYS[letter.lower()]}" for letter in letters]


class Sokoban(Case):
    def solve(self, game, solution, move_count, push_count):
        first = game.do("hash")
        game.send(*moves(solution[:-1]))
        self.assertTrue(all([game.reply()["ok"] for _ in solution[:-1]]))
        self.assertEqual(game.do("result"), {"over": False, "winner": None})
        game.do(*moves(solution[-1]))
        self.assertEqual(game.do("result"), {"over": True, "winner": "player"})
        self.assertEqual(game.do("get player.tally.moves"), move_count)
        self.assertEqual(game.do("get player.tally.pushes"), push_count)
        self.assertEqual(game.do(f"undo {move_count}", "hash"), first)

    def test_own_levels_can_be_solved(self):
        game = self.game("sokoban")
        self.assertEqual(game.do("get game.match.levels"), len(OWN_SOLUTIONS))
        for number, solution in enumerate(OWN_SOLUTIONS, 1):
            game.do(f"level {number}")
            self.solve(game, solution, len(solution), sum(map(str.isupper, solution)))
        self.assertIn("no level", game.refusal("level next"))

    @needs_outside
    def test_every_outside_solution_wins_with_its_counts(self):
        rows = table("expected.tsv")
        self.assertEqual(len(rows), 159)
        games = {name: self.game("sokoban", "--map", OUTSIDE / "sokoban" / name)
                 for name in {row["file"] for row in rows}}
        for row in sample(rows, 30):
            with self.subTest(file=row["file"], level=row["level"]):
                game = games[row["file"]]
                game.do(f"level {row['level']}")
                self.solve(game, row["solution"], int(row["moves"]), int(row["pushes"]))

    @needs_outside
    def test_what_is_no_solution_does_not_win(self):
        rows = table("not_solutions.tsv")
        self.assertEqual(len(rows), 4)
        for row in rows:
            script = self.write("try.tw", "\n".join(moves(row["moves_string"]) + ["result"]))
            done = self.turnwise("run", "sokoban", script, "--json", "--level", row["level"],
                                 "--map", OUTSIDE / "sokoban" / row["file"],
                                 status=int(row["result"] == "illegal"))
            last = json.loads(done.stdout.splitlines()[-1])
            if row["result"] == "illegal":
                self.assertRegex(last["error"], "blocked|the game is over")
            else:
                self.assertEqual(last["value"], {"over": False, "winner": None})

    @needs_outside
    def test_every_outside_board_is_found(self):
        titles = {}
        for name, count in (("Microban.txt", 155), ("Parsing.sok", 12), ("SokEvo.sok", 107)):
            game = self.game("sokoban", "--map", OUTSIDE / "sokoban" / name)
            self.assertEqual(game.do("get game.match.levels"), count)
            for number in range(1, count + 1):
                if (name, number) == ("Parsing.sok", 10):
                    self.assertRegex(game.refusal("level 10"), r"Parsing.sok:\d+: .* 0 goals")
                else:
                    titles[name, number] = game.do(f"level {number}", "get game.match.title")
        self.assertEqual(titles["Microban.txt", 2], "2")
        self.assertEqual(titles["SokEvo.sok", 1], "Level 1")
        self.assertEqual(titles["Parsing.sok", 8], "Sasquatch VII No 10")
        self.assertEqual(titles["Parsing.sok", 12], "Steaming Hot")

    def test_every_way_of_writing_a_board_gives_the_same_one(self):
        plain = "  ####\n###  #\n#@$ .#\n######\n"
        ways = ["--4#|3#--#|#@$_.#|6#", "2-2(##)\n3#2-#|\n#pb-.#\n6#",
                plain.replace("\n", "\r"), plain.replace("\n", "  \r\n"),
                "".join(f"\t{line}\n" for line in plain.splitlines()),
                f"########\n# Mine #\n########\n\n#1\n\n{plain}\nSolution\nR\n",
                plain.replace(" ", "\u00a0"), f"*****\n*   *\n*****\n\n{plain}\n*****\n",
                plain.encode("utf-16"), "café\n\n" + plain]
        wanted = self.game("sokoban", "--map", self.write("plain", plain)).do("map")
        self.assertEqual(wanted, plain.splitlines())
        for way in ways:
            game = self.game("sokoban", "--map", self.write("way", way))
            self.assertEqual(game.do("map"), wanted, way)
            self.assertEqual(game.do("get game.match.levels"), 1)
        self.write("old", f"{plain}\nAuthor: François".encode("latin-1"))
        self.assertIn("old:6: is not UTF-8; save the file as UTF-8",
                      self.turnwise("run", "sokoban", "--map", "old", status=2).stderr)

    def test_a_row_needs_no_wall(self):
        for rows, crates in ((["#####", "#@$.#", " *** ", "#   #", "#####"], 4),
                             (["#####", "#@$.#", "-3B", "5-", "#   #", "#####"], 4),
                             ([" ***", "*@$.*", " ***"], 9), (["5*|*@$.*|5*"], 13),
                             (["  *", "## ##", "#@$.#", "#####"], 2)):
            game = self.game("sokoban", "--map", self.write("rows", "\n".join(["One", *rows])))
            self.assertEqual([game.do("count crate"), game.do("get game.match.levels"),
                              game.do("get game.match.title")], [crates, 1, "One"], rows)

    def titles(self, layout):
        """In a layout "/" ends a line, and "=" is a board."""
        text = layout.replace("/", "\n").replace("=", "#####\n#@$.#\n#####")
        game = self.game("sokoban", "--map", self.write("titled", text))
        self.assertEqual(game.do("get game.match.levels"), layout.count("="), layout)
        return [game.do(f"level {number + 1}", "get game.match.title") or ""
                for number in range(layout.count("="))]

    def test_titles_above_or_below_with_any_spacing(self):
        for form, near, far in itertools.product(("{}", "; {}", "Title: {}"), *[("/", "//")] * 2):
            lines = [form.format(name) for name in "ABCD"]
            if len(near) <= len(far):
                for layout in (far.join(f"{line}{near}=" for line in lines),
                               far.join(f"={near}{line}" for line in lines)):
                    self.assertEqual(self.titles(layout), list("ABCD"), layout)

    def test_titles_among_other_text(self):
        for layout, wanted in (
                ("Title: All//=/Title: A//=/Title: B", ["A", "B"]),
                ("Title: All/=/Title: A/=/Title: B", ["A", "B"]),
                ("Title: All//One//=//Two//=", ["One", "Two"]),
                ("Title: All//=//=", ["", ""]),
                ("; All//=/; 1//=/; 2", ["1", "2"]),
                ("One//=/a note//Two//=/another", ["One", "Two"]),
                ("One/=/Two//=", ["One", "Two"]),
                ("Title: A/Author: me//=//Title: B/Author: me//=", ["A", "B"]),
                ("=/Author: me//=/Author: me", ["", ""]),
                ("=//Solution//rR//=//llUUrrDDllUU//=/Solution/R", ["", "", ""]),
                (":: File Format ::/:::::/One/=/:: note//=", ["One", ""]),
                ("; 1/'Easy'//=//; 2/;//=", ["1", "2"]),
                ("=/*****/=/-----/=", ["", "", ""]),
                ("Level 1/'Alpha'/=//Level 2/Beta//=", ["Level 1", "Level 2"]),
                ("Alpha/Author: me/=//Beta/Author: me/Date: 1999//=", ["Alpha", "Beta"]),
                ("A//=/a note/Author: me//=", ["A", ""]),
                ("########/## Up ##/########//=/### A ###/=", ["", "### A ###"]),
                ("some/notes/=", [""]), ("level design/by me/=", [""]),
                ("=/Only", ["Only"])):
            self.assertEqual(self.titles(layout), wanted, layout)

    def test_a_mistyped_character_is_an_error_of_its_level_alone(self):
        good = "#####\n#@$.#\n#####\n"
        for board in ("######\n#@$ .#\n######\n", "######\n#    #\n#@$ .#\n#    #\n######\n",
                      "#####\n#@$.#\n#   #\n#   #\n#   #\n#   #\n#####\n", "6#|#@$ .#|6#\n"):
            places = [i for i, square in enumerate(board) if square != "\n"]
            for at, wrong in zip(sample(places, 7), itertools.cycle("Soé")):
                text = f"{good}\n{board[:at]}{wrong}{board[at + 1:]}\nLast\n{good}"
                game = self.game("sokoban", "--map", self.write("typo", text))
                self.assertEqual(game.do("get game.match.levels"), 3, text)
                line = 5 + board.count("\n", 0, at)
                self.assertIn(f"typo:{line}: level 2 ", game.refusal("level 2"), text)
                self.assertEqual(game.do("level 3", "get game.match.title"), "Last")

    def test_a_text_map_is_left_to_its_own_format(self):
        self.write("mods/text.ini", "[game]\nplugins += textmap\n[legend]\nfloor = .\nwall = #\n"
                                    "player = @\ncrate = c\n")
        game = self.game("sokoban", "--mods", "mods", "--map", self.write("m", "#####\n#@c.#\n"))
        self.assertEqual(game.do("count kind=crate"), 1)

    def test_a_bad_collection_is_named_with_line_and_cause(self):
        for text, level, error in (("x\n\n#####\n# $.#\n#####\n", 1, "bad:3: level 1 has 0 player"),
                                   ("#####\n#@$.#\n#####\n", 2, "the collection has 1"),
                                   ("999(999(999#))|#@$.#|5#\n", 1, "over the limit"),
                                   ("####\n#@$.#\n# x #\n####\n", 1, "bad:3: level 1 has a stray"),
                                   ("####\n#  #\n\n#@$.#\n####\n", 1, "bad:2: level 1 is cut off"),
                                   ("####\n#@$.#\n\n# #\n# #\n###\n", 1, "bad:4: level 1 is cut"),
                                   ("#####\n#@$.#\n#@$.#\n#####\n", 1, "has 2 players"),
                                   ("just words\n", 1, "no Sokoban board")):
            self.write("bad", text)
            done = self.turnwise("run", "sokoban", "--map", "bad", "--level", level, status=2)
            self.assertIn(error, done.stderr)


if __name__ == "__main__":
    main(supervised=False)
