"""Moving AI maps, and the lengths of that benchmark's paths."""

from harness import OUTSIDE, Case, main, needs_outside, sample

HEADER = "type octile\nheight 2\nwidth 4\nmap\n"
SMALL = HEADER + ".GS.\n@OTW\n"


class MovingAi(Case):
    @needs_outside
    def test_the_lengths_of_the_benchmark(self):
        known = 0
        for scenario in sorted((OUTSIDE / "movingai" / "scenarios").glob("*/*.scen")):
            map_file = OUTSIDE / "movingai" / "maps" / scenario.parent.name / scenario.stem
            game = self.game("sandbox", "--map", map_file)
            lines = [line for line in scenario.read_text().splitlines()[1:] if line]
            for line in sample(lines, 30):
                x, y, goal_x, goal_y, length = line.split()[4:]
                path = game.do(f"path {x},{y} {goal_x},{goal_y}")
                self.assertAlmostEqual(path["cost"], float(length), delta=0.01, msg=line)
            known += len(lines)
            game.close()
        self.assertEqual(known, 7587)

    def test_each_character_has_its_terrain(self):
        for text in (SMALL, SMALL.replace("\n", "\r\n"), SMALL + "\n\n", SMALL.strip(),
                     SMALL.replace("height 2\nwidth 4", "width  4 \nheight\t2")):
            game = self.game("sandbox", "--map", self.write("any name", text))
            self.assertEqual(game.do("map"), ["..@.", "####"])

    def test_a_game_chooses_the_terrains(self):
        game = self.game("sandbox", "--map", self.write("a.map", SMALL),
                         "--set", "movingai.swamp=marsh", "--set", "movingai.water=stream")
        self.assertEqual(game.do("path 0,0 3,0")["cost"], 5)
        self.assertEqual(game.do("map")[1], "###~")
        done = self.turnwise("run", "sandbox", "--map", "a.map", "--set", "movingai.trees=oak",
                             status=2)
        self.assertIn("a.map:6: the game has no terrain 'oak' for 'T'", done.stderr)

    def test_the_hero_is_placed_only_where_there_is_none(self):
        for text, at in (("@....\n", "0,0"), ("..d.#\n", "1,0")):
            game = self.game("sandbox", "--map", self.write("a.txt", text))
            self.assertEqual(game.do("count kind=hero"), 1)
            self.assertEqual(game.do("get hero.object.at"), at)

    def test_a_broken_map_is_refused_with_line_and_cause(self):
        for text, error in (
                (SMALL.replace("octile", "hex"), "1: 'type hex' is not a sort"),
                (SMALL.replace("height 2", "height two"), "2: 'height two' gives no size"),
                (SMALL.replace("height 2", "height"), "2: 'height' gives no size"),
                (SMALL.replace("width 4", "width 0"), "3: 'width 0' gives no size"),
                (SMALL.replace("width 4\n", ""), "3: the header gives no width"),
                (SMALL.replace("map\n", ""), "4: the header goes on with"),
                (SMALL.replace("width 4", "width 99999"), "4: a level cannot be 99999 by 2"),
                (HEADER + "....\n", "5: the map ends after 1 rows"),
                (HEADER + "....\n...\n", "6: this row has 3 cells"),
                (HEADER + ".....\n....\n", "5: this row has 5 cells"),
                (HEADER + "....\n..x.\n", "6: the character in column 3"),
                (SMALL + "....\n", "7: there are more rows")):
            self.write("bad.map", text)
            done = self.turnwise("run", "sandbox", "--map", "bad.map", status=2)
            self.assertIn("bad.map:" + error, done.stderr)


if __name__ == "__main__":
    main(supervised=False)
