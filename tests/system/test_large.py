"""Large objects in maps, generated levels, saves and served matches; and the tactics plugins'
opponent and errors. tests/unit/footprints.c has the index, paths and fog."""

import json

import hex_model
from harness import SOAK, main
from network import Joining
from tiled_maps import PLAIN, Opening, layer, tmx

GIANT = 5
GIANT_TILES = ('<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="6" '
               'columns="2"><image source="t.png"/><tile id="4" class="giant"/></tileset>')


def places(game, kind):
    return [game.do(f"get {each}.object.at") for each in game.do(f"find kind={kind}")]


class Maps(Opening):
    def text_refused(self, text, error, *flags):
        self.write("bad.txt", text)
        done = self.turnwise("run", "sandbox", "--map", "bad.txt", *flags, status=2)
        self.assertIn(error, done.stderr)

    def test_text_gives_one_for_its_top_left_cell_or_for_all_of_its_cells(self):
        game = self.open("Q.QQQQ\n..QQQQ\n@.....\n")
        self.assertEqual(places(game, "great_boulder"), ["0,0", "2,0", "4,0"])
        self.write("bad.txt", "@..\n..Q\n...\n")
        self.assertRegex(self.turnwise("run", "sandbox", "--map", "bad.txt", status=2).stderr,
                         "bad.txt:2: .*2x2 cells from 2,1 would reach off the map")

    def test_text_refuses_one_over_a_wall_a_gap_or_a_solid_object(self):
        for rows, cause in (("Q.\n.#", "wall"), ("Q.\n.", "empty"), ("Q.\n.B", "the docker")):
            self.text_refused(f"; a comment\n@.\n{rows}\n",
                              "bad.txt:3: the great_boulder at 0,1 covers 0,1 1,1 0,2 1,2, "
                              f"but 1,2 is {cause}; ")

    def test_a_block_on_hexes_is_refused_if_its_rhombus_covers_something_else(self):
        self.write("mods/coin.ini", "[kind penny]\n[legend]\npenny = ¢\n")
        for stagger in hex_model.STAGGERS:
            flags = "--mods", "mods", *hex_model.flags(stagger)
            at = 1 if stagger.startswith("odd") else 2
            x, y = (at + 2, at + 1) if stagger.endswith("rows") else (at + 1, at + 2)

            def drawn(corner, cells):
                marks = {(0, 0): "@", (x, y): corner, **dict.fromkeys(cells, "Q")}
                return "".join("".join(marks.get((column, row), ".") for column in range(6)) + "\n"
                               for row in range(6))

            block = [(at + i % 2, at + i // 2) for i in range(4)]
            rhombus = [(at, at), (x, y), (at + 1, at + 1),
                       (at + 1, at) if stagger.endswith("rows") else (at, at + 1)]
            for corner, cause in ("#", "wall"), ("¢", "the penny"):
                self.text_refused(drawn(corner, block), f"but {x},{y} is {cause}; ", *flags)
            for text in drawn(".", block), drawn(".", rhombus), drawn("¢", block[:1]):
                self.assertEqual(places(self.open(text, *flags), "great_boulder"), [f"{at},{at}"])

    def test_one_may_start_on_the_solid_terrain_that_its_character_gives(self):
        self.write("mods/ship.ini", "[kind ship]\nparts = solid\nsize = 2x2\n"
                                    "[terrain sea]\nparts = solid\n[legend]\nsea = ≈Š\nship = Šš\n")
        game = self.open("@Š≈.šŠ\n.≈≈.šŠ\n", "--mods", "mods")
        self.assertEqual(places(game, "ship"), ["1,0", "4,0"])

    def test_a_character_too_many_or_too_few_is_refused(self):
        for flags in [], *map(hex_model.flags, hex_model.STAGGERS):
            for rows, line, at in (("QQQ..\nQQ...", 1, "2,0"), ("QQ...\nQQ...\nQ....", 3, "0,2"),
                                   ("QQ...\nQ....", 1, "0,0")):
                self.text_refused(
                    rows + "\n.....\n....@\n",
                    f"bad.txt:{line}: the great_boulder at {at} is drawn on only some", *flags)

    def test_tiled_refuses_a_stray_tile_and_one_over_another(self):
        def giants(cells, *more):
            return tmx(layer([GIANT if (x, y) in cells else PLAIN
                              for y in range(4) for x in range(6)]), *more,
                       tileset=GIANT_TILES, size='width="6" height="4"')

        block = [(1, 1), (2, 1), (1, 2), (2, 2)]
        self.refused(giants(block + [(3, 1)]), "bad.tmx:4: the giant at 3,1 is drawn on only some")
        self.refused(giants(block, "<objectgroup>", '<object id="1" class="giant" x="8" y="8"/>',
                            "</objectgroup>"),
                     "bad.tmx:6: the giant at 0,0 covers 0,0 1,0 0,1 1,1, but 1,1 is the giant; ")

    def test_tiled_gives_one_for_painted_tiles_a_point_or_a_drawing_of_its_size(self):
        painted = [GIANT if x < 2 and y < 2 else PLAIN for y in range(4) for x in range(6)]
        game = self.open(tmx(
            layer(painted), "<objectgroup>",
            '<object id="1" class="giant" x="40" y="8"><point/></object>',
            '<object id="2" class="giant" x="64" y="0" width="32" height="32"/>',
            f'<object id="3" gid="{GIANT}" x="16" y="64" width="32" height="48"/>',
            "</objectgroup>", tileset=GIANT_TILES, size='width="6" height="4"'))
        self.assertEqual(places(game, "giant"), ["0,0", "2,0", "4,0", "1,2"])

    def test_the_generator_gives_each_its_own_open_ground(self):
        self.write("mods/large.ini", "[patch kind ogre]\nsize = 2x2\n[patch kind hero]\n"
                                     "size = 2x2\n[patch depth 1]\nogre = 3\n")
        for neighbours in 8, 6:
            game = self.game("dungeon", "--mods", "mods", "--set", f"game.neighbours={neighbours}")
            ogres = []
            for seed in range(40 if SOAK else 2):
                game.do(f"restart seed {seed}")
                large = game.do("find kind=ogre|hero")
                ogres.append(len(large) - 1)
                for each in large:
                    x, y = map(int, game.do(f"get {each}.object.at").split(","))
                    slant = neighbours == 6 and y % 2
                    for cell in (x, y), (x + 1, y), (x + slant, y + 1), (x + slant + 1, y + 1):
                        cell = "%d,%d" % cell
                        self.assertEqual(game.do(f"find solid within=0 at={cell}"), [each])
                        self.assertIsNotNone(game.do(f"path {cell} {cell}"))
            self.assertGreaterEqual(sum(ogres), 2 * len(ogres), "a small level may have no room")


class Lasting(Joining):
    def test_a_size_follows_its_kind_and_outlasts_its_mod(self):
        mod = self.write("mods/whale.ini", "[kind whale]\nsize = 2x1\n")
        game = self.game("sandbox", "--mods", "mods", "--save", "s")
        game.do("spawn whale 2,2 as plain", "spawn whale 2,5 as own", "set own.object.size = 1x2")
        self.write("mods/whale.ini", "[kind whale]\nsize = 3x2\n")
        game.reload()
        self.assertEqual(game.do("get whale@4,3.object.name"), "plain")
        self.assertEqual(game.do("get whale@2,6.object.size"), "1x2")
        before = game.do("hash")
        game.close()
        mod.unlink()
        game = self.game("sandbox", "--mods", "mods", "--save", "s")
        self.assertEqual(game.do("get whale@4,3.object.name"), "plain")
        game.do("undo 3", "redo 3")
        game.close()
        self.write("mods/whale.ini", "[kind whale]\nsize = 3x2\n")
        self.assertEqual(self.game("sandbox", "--mods", "mods", "--save", "s").do("hash"), before)

    def test_a_client_has_the_footprints_and_the_announced_attacks(self):
        flags = ("sandbox", "--level", 16)
        local, client = self.game(*flags), self.join(self.serve(*flags), "player")
        for game in local, client:
            game.do("use end_turn by soldier", "use end_turn by soldier")
        for query in "map", "get stomper.object.size", "get stomper.announced.radius":
            self.assertEqual(client.do(query), local.do(query))
        self.assertEqual(sum(row.count("Z") for row in client.do("map")), 4)


class Tactics(Opening):
    def test_the_squads_mind_beats_random_play(self):
        matches = 100 if SOAK else 5
        done = self.turnwise("arena", "sandbox", "--level", 17, "--seats", "random,random",
                             "--matches", matches, "--workers", 1, "--json")
        self.assertEqual(json.loads(done.stdout)["seat_wins"]["rival"], matches)

    def test_a_mistake_in_a_type_of_movement_is_named(self):
        for text, error in (("[movement fins]\nlaek = 1", "bad.ini:2: .*'laek'.*'lake'"),
                            ("[movement fins]\nlake = 0", "bad.ini:2: .*1 to 100"),
                            ("[movement fins]\nlake += 1", "bad.ini:2: a cost takes no \\+="),
                            ("[kind fish]\nmarch.type = wigs", "bad.ini:2: .*wigs.*'wings'")):
            self.write("mods/bad.ini", text + "\n")
            done = self.turnwise("run", "sandbox", "--mods", "mods")
            self.assertRegex(done.stderr, error)


if __name__ == "__main__":
    main(supervised=False)
