"""The dungeon as a whole: its generator and spawn tables, whole games, and the example mods."""

import collections
import random
import shutil

import delver
import hex_model
from harness import ROOT, SOAK, Case, main

EXAMPLES = ROOT / "config" / "dungeon" / "examples"
HALL = ("--map", ROOT / "tests" / "scenarios" / "dungeon" / "maps" / "hall.txt")


def cells(rows, wanted):
    return {(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if wanted(glyph)}


class Generator(Case):
    def check_level(self, game, stagger=None):
        """All floor can be reached with no wall broken and no barrel moved."""
        rows = game.do("map")
        left = cells(rows, lambda glyph: glyph not in "#%0")
        waiting = list(cells(rows, "@".__eq__))
        self.assertEqual(len(waiting), 1)
        left.remove(waiting[0])
        while waiting:
            here = waiting.pop()
            fresh = left & set(hex_model.neighbours(stagger, here).values() if stagger
                               else (delver.ahead(here, way) for way in delver.WAYS))
            left -= fresh
            waiting += fresh
        self.assertFalse(left, "\n".join(["", *rows]))
        self.assertEqual(set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)), {"%"})
        return rows

    def test_every_level_is_connected_starts_quietly_and_has_its_goal(self):
        seen = set()
        seeds = 1000 if SOAK else 6
        for seed in range(seeds):
            game = self.game("dungeon", "--seed", seed)
            for depth in range(1, 6):
                with self.subTest(seed=seed, depth=depth):
                    game.do(f"level {depth}")
                    picture = "".join(self.check_level(game))
                    seen.add(picture)
                    self.assertEqual((picture.count(">"), picture.count("L")),
                                     (0, 1) if depth == 5 else (1, 0))
                    self.assertEqual(picture.count("&"), 2 if depth <= 3 else 0)
                    game.do("use wait", "use wait")
                    self.assertEqual("".join(game.do("map")), picture)
            game.kill()
        self.assertEqual(len(seen), 5 * seeds)

    def test_levels_of_any_shape_are_connected(self):
        dice = random.Random(1)
        for seed in range(1200 if SOAK else 10):
            shape = {"width": dice.randint(11, 60), "height": dice.randint(11, 40),
                     "rooms": dice.randint(1, 30), "smallest_room": dice.randint(5, 12),
                     "largest_room": dice.randint(5, 20), "loops": dice.randint(0, 9),
                     "ragged": dice.choice([0, 30, 100]), "quiet": 0,
                     "wall": "30, group 1..6", "barrel": dice.randint(0, 60)}
            self.write("mods/shape.ini", "[patch depth 1]\n" + "".join(
                f"{key} = {value}\n" for key, value in shape.items()))
            stagger = hex_model.STAGGERS[seed // 2 % 4] if seed % 2 and seed > 1 else None
            flags = hex_model.flags(stagger) if stagger else ()
            with self.subTest(seed=seed, stagger=stagger, **shape):
                game = self.game("dungeon", "--seed", seed, "--mods", "mods", *flags)
                rows = self.check_level(game, stagger)
                self.assertEqual((len(rows[0]), len(rows)), (shape["width"], shape["height"]))
                game.kill()

    def test_a_seed_gives_the_same_level_however_it_is_reached(self):
        game = self.game("dungeon", "--seed", 9)
        (x, y), = cells(game.do("map"), ">".__eq__)
        game.do("use wait", "send hero spawn_from table=supplies", f"set hero.object.at = {x},{y}")
        self.assertEqual(game.do("use descend", "map"),
                         self.game("dungeon", "--seed", 9, "--level", 2).do("map"))

    def test_a_table_is_drawn_from_by_weight_and_depth_and_mods_add_to_it(self):
        self.write("mods/a.ini", "[spawns chest]\nsword = 1\nbomb = 50, depth 2..\nnothing = 4\n"
                   "[spawns blades]\naxe = 1\n")
        self.write("mods/b.ini", "[patch spawns chest]\nblades = 3, group 2\nsword = 5\n")
        game = self.game("dungeon", "--mods", "mods", *HALL)
        game.do(*1200 * ["send hero spawn_from table=chest"])
        self.assertAlmostEqual(game.do("count kind=sword"), 500, delta=60)
        self.assertAlmostEqual(game.do("count kind=axe"), 600, delta=100)
        self.assertEqual(game.do("count kind=bomb"), 0)
        self.assertIn("no [spawns chets]", game.refusal("send hero spawn_from table=chets"))

    def test_the_manuals_example(self):
        page = (ROOT / "docs" / "maps.md").read_text().partition("## Generated levels")[2]
        self.write("mods/manual.ini", page.split("```ini\n")[1].split("```")[0])
        game = self.game("dungeon", "--mods", "mods", "--level", 2)
        game.do("expect count kind=bat == 0", "expect count kind=barrel >= 6")
        self.assertEqual(game.do("get game.depth.title"), "The flooded halls")

    def test_errors_have_a_line_and_a_cure(self):
        game = self.game("dungeon", "--mods", "mods")
        for text, said in (
                ("[spawns a]\ngoblim = 1", "did you mean 'goblin'"),
                ("[spawns a]\nrat = many", "give a whole number from 0 to 1000000"),
                ("[spawns a]\nrat = -1", "give a whole number from 0 to 1000000"),
                ("[spawns a]\nrat = 99999999999999999999", "give a whole number from 0 to 1000000"),
                ("[spawns a]\nrat += 1", "is no list"),
                ("[spawns a]\nrat = 1, group 3..2", "group cannot be '2'; .* from 3 to 1000"),
                ("[spawns a]\nrat = 1, depth", "depth cannot be ''"),
                ("[spawns a]\nrat = 1, often", "use group A..B"),
                ("[spawns a]\na = 1", "break the cycle"),
                ("\n[spawns rat]", "rename the table"),
                ("\n[depth deep]", "give a number from 1"),
                ("\n[depth 1000]", "from 1 to 999"),
                ("[rule a]\ndo = send self spawn_from table = lot\non = died",
                 r"no \[spawns lot\]; did you mean 'loot'"),
                ("[rule a]\nif = table == lot\non = spawn_from\ndo = veto", "did you mean 'loot'"),
                ("[rule a]\ndo = send self spill kind = fir\non = died", "did you mean 'fire'"),
                ("[part a]\nfrom = name of spawn", "is no type"),
                ("[kind a]\nb.c = lot\n[part b]\nc = name of spawns", "did you mean 'loot'"),
                ("[depth 6]\nwidth = 5", "from 11 to 255"),
                ("[depth 6]\nwidht = 15", "or use title, width"),
                ("[depth 6]\nwall_terrain = wal", "did you mean 'wall'")):
            with self.subTest(text):
                self.write("mods/bad.ini", text + "\n")
                self.assertRegex(game.reload(), "bad.ini:2: .*" + said.replace("..", r"\.\."))


class WholeGames(Case):
    def test_random_legal_play_has_no_fault(self):
        tally = collections.Counter()
        for seed in range(1000 if SOAK else 5):
            with self.subTest(seed=seed):
                tally[self.play_at_random(seed, 300)] += 1
        print(dict(tally))
        self.assertTrue(tally["ended"] and tally["reached the limit"])

    def play_at_random(self, seed, limit):
        game = self.game("dungeon", "--seed", seed, "--level", seed % 5 + 1)
        dice = random.Random(seed)
        move = None
        for _ in range(limit):
            legal = game.do("legal")
            if not legal:
                break
            # It keeps its way, or it would seldom leave the first room. Each ability is as likely.
            if move not in legal or not move.startswith("use move") or dice.random() < 0.25:
                sorts = sorted({each.split()[1] for each in legal})
                sort = "move" if "move" in sorts and dice.random() < 0.6 else dice.choice(sorts)
                move = dice.choice([each for each in legal if each.split()[1] == sort])
            game.do(move)
        over = game.do("result")["over"]
        self.assertTrue(over or legal)
        solids = game.do("find solid")
        self.assertEqual(len({game.do(f"get {each}.object.at") for each in solids}), len(solids))
        for monster in game.do("find kind=monster"):
            self.assertGreater(game.do(f"get {monster}.life.hp"), 0)
        self.assertEqual((game.notices, game.close()), ([], 0))
        game.kill()
        return "ended" if over else "reached the limit"

    def test_careful_play_usually_wins_and_careless_play_loses(self):
        seeds = range(100 if SOAK else 1)
        careful = [delver.play(delver.Careful, seed) for seed in seeds]
        won = [len(game.commands) for game in careful if game.won]
        self.assertGreaterEqual(len(won), 0.6 * len(seeds))
        self.assertTrue(600 <= sum(won) / len(won) <= 1000, won)
        careless = [delver.play(delver.Careless, seed) for seed in seeds]
        self.assertLessEqual(sum(game.won for game in careless), 0.05 * len(seeds))


class ExampleMods(Case):
    """Each is dropped into a game that is under way."""

    def setUp(self):
        super().setUp()
        self.play = self.game("dungeon", "--mods", "mods", *HALL)
        self.play.do("use wait")

    def stand(self, **places):
        for name, at in places.items():
            self.play.do(f"spawn ogre {at} as {name}", f"set {name}.energy.stored = -500")

    def test_the_new_spell(self):
        self.stand(near="6,4", far="10,4")
        shutil.copy(EXAMPLES / "vortex.ini", self.mods)
        self.play.do("use vortex 9,4", "expect count kind=ogre at=9,4 == 1",
                     "expect get near.life.hp == 15", "expect get far.life.hp == 15",
                     "expect get hero.mana.points == 7")

    def test_the_new_monster(self):
        shutil.copy(EXAMPLES / "fire_beetle.ini", self.mods)
        self.play.do(*3 * ["use wait"], "expect count kind=fire_beetle == 1")
        self.assertIn("B", "".join(self.play.do("map")))
        self.play.do("use dash right", "expect count kind=fire > 0")
        found = [self.game("dungeon", "--mods", "mods", "--level", 3, "--seed", seed).do(
            "count kind=fire_beetle") for seed in range(4)]
        self.assertGreater(sum(found), 0)

    def test_the_changed_fireball(self):
        self.stand(middle="7,4", beside="7,5")
        self.play.do("spawn rat 7,3", "use fireball middle", "expect get middle.object.at == 7,4",
                     "expect get hero.mana.points == 6", "undo")
        self.turnwise("build", EXAMPLES / "backdraft.c", "mods")
        self.play.do("use fireball middle", "expect get middle.life.hp == 13",
                     "expect get middle.object.at == 9,4", "expect get beside.object.at == 7,7",
                     "expect get hero.mana.points == 7")


if __name__ == "__main__":
    main(supervised=False)
