"""Hexes in whole games: commands, rules, edits, saves, the network, keys, and Tiled's maps."""

import itertools

import hex_model
from harness import main
from hex_model import STAGGERS
from network import Served
from screens import InTerminal

# Writes a direction with the number that it had in set-up.
TURNER = """
#include <turnwise/plugin.h>
TW_PLUGIN("turner", "1.0.0", "");
static tw_direction way;
static tw_status turn(tw_ctx *tw, const tw_heard *heard) {
    return tw_write(tw, heard->object, TW_FACING, way);
}
void tw_setup(tw_ctx *tw) {
    way = tw_direction_named(tw, "up-left");
    TW_LISTEN(tw, .event = "moved", .hear = turn);
}
"""
ROOM = ".....\n.....\n..@..\n.....\n.....\n"
GEMS = "ruby", "sapphire", "emerald", "topaz", "amethyst"


def text(cell):
    return "%d,%d" % cell


def place(game, name="hero"):
    return tuple(map(int, game.do(f"get {name}.object.at").split(",")))


def moves(game):
    return {line.split()[2] for line in game.do("legal") if line.startswith("use move ")}


class Hexes(Served):
    def room(self, stagger):
        return "sandbox", "--map", self.write("room.txt", ROOM), *hex_model.flags(stagger)

    def test_each_direction_leads_to_its_hex_and_the_arrows_keep_to_a_row_or_column(self):
        for stagger in STAGGERS:
            game = self.game(*self.room(stagger))
            for x, y in (2, 2), (1, 1):
                game.do(f"set hero.object.at = {x},{y}")
                ways = hex_model.neighbours(stagger, (x, y))
                self.assertEqual(moves(game), set(ways))
                arrows = {"left": (x - 1, y), "right": (x + 1, y), "up": (x, y - 1),
                          "down": (x, y + 1)}
                for name, cell in {**ways, **arrows}.items():
                    game.do(f"use move {name}")
                    self.assertEqual(place(game), cell, (stagger, name))
                    game.do("undo")

    def test_a_direction_means_the_same_in_ini_in_a_rule_and_in_a_command(self):
        self.write("mods/vane.ini", "[part vane]\nway = direction = down-left\n"
                   "lacked = direction = right\nagrees = false\n[rule point]\non = use\n"
                   "do = set vane.agrees = vane.way == down-left\ndo += set vane.way = up-left\n"
                   "[patch kind hero]\nparts += vane\nabilities += point\n")
        for stagger, lacked in ("odd_rows", "right"), ("even_columns", "down-right"):
            game = self.game(*self.room(stagger), "--mods", "mods")
            self.assertEqual(game.do("show hero")["vane"],
                             {"way": "down-left", "lacked": lacked, "agrees": False})
            self.assertEqual(game.do("use point", "show hero")["vane"],
                             {"way": "up-left", "lacked": lacked, "agrees": True})
            self.assertFalse(game.do("use point", "get hero.vane.agrees"))
            self.assertTrue(game.do("set hero.vane.way = down-left", "use point",
                                    "get hero.vane.agrees"))

    def test_an_edit_of_the_grid_keeps_the_game_and_can_be_taken_back(self):
        self.write("mods/grid.ini", "[game]\nneighbours = 6\n")
        flags = "dungeon", "--mods", "mods", "--save", "s"
        game = self.game(*flags, "--seed", 4)
        game.do("use move down-right", "use move up-right")
        level, spot, digest = game.do("map"), place(game), game.do("hash")
        for setting, ways in (("neighbours = 4", {"up", "down", "left", "right"}),
                              ("neighbours = 6\nstagger = odd_columns", set(hex_model.FLAT)),
                              ("neighbours = 6", set(hex_model.POINTED))):
            self.write("mods/grid.ini", f"[game]\n{setting}\n")
            game.reload()
            self.assertEqual((game.do("map"), place(game)), (level, spot))
            self.assertTrue(set() < moves(game) <= ways, setting)
        self.assertEqual(game.do("undo 2", "redo 2", "hash"), digest)
        game.close()
        game = self.game(*flags)
        self.assertEqual(game.do("hash"), digest)
        self.assertIn("down-left", moves(game))

    def test_stored_directions_keep_their_meaning_through_edits_undo_and_saves(self):
        def grid(setting, more=""):
            self.write("mods/vane.ini", f"[game]\n{setting}\n[part vane]\nways = list of direction"
                       f"\n{more}\n[patch kind hero]\nparts += vane\n")

        def stored():
            shown = game.do("show hero")
            return [shown["object"]["facing"], *shown["vane"]["ways"]]

        flat, pointed = "neighbours = 6\nstagger = odd_columns", "neighbours = 6"
        flags = "sandbox", "--map", self.write("room.txt", ROOM), "--mods", "mods", "--save", "s"
        grid("neighbours = 8")
        game = self.game(*flags)
        game.do("set hero.object.facing = right", "set hero.vane.ways = down-left, up-left",
                "set hero.object.facing = up")
        grid(flat, "gust = direction = right")
        game.reload()
        self.assertEqual(game.do("get hero.vane.gust"), "down-right")
        self.assertEqual(stored(), ["up", "down-left", "up-left"])
        game.do("undo")
        self.assertEqual(stored(), ["down-right", "down-left", "up-left"])
        # One direction has one number, so to set it again changes nothing.
        digest = game.do("hash")
        self.assertEqual(game.do("set hero.vane.ways = down-left, up-left", "hash"), digest)
        for setting in flat, pointed, "neighbours = 8":
            game.close()
            grid(setting, "gust = direction = right")
            game = self.game(*flags)
            self.assertEqual(stored(), ["down-right", "down-left", "up-left"], setting)

    def test_a_direction_from_set_up_keeps_the_hash_through_a_swap_and_a_save(self):
        self.compile(self.write("turner.c", TURNER), "mods/turner.so")
        self.write("mods/grid.ini", "[game]\nneighbours = 6\n")
        flags = "sandbox", "--map", self.write("room.txt", ROOM), "--mods", "mods", "--save", "s"
        game = self.game(*flags)
        self.assertEqual(game.do("set hero.object.at = 1,1", "get hero.object.facing"), "up-left")
        digest = game.do("hash")
        game.close()
        game = self.game(*flags)
        self.assertEqual(game.do("hash"), digest)
        self.write("mods/grid.ini", "[game]\nneighbours = 6\ntitle = Another\n")
        game.reload()
        self.assertEqual(game.do("hash"), digest)

    def test_contents_directions_keep_their_meaning_on_a_map_that_brings_flat_hexes(self):
        def content(facing):
            self.write("mods/vane.ini", "[part vane]\nway = direction = right\n"
                       f"[patch kind hero]\nfacing = {facing}\nvane.way = {facing}\n"
                       "abilities += point\n[patch kind game]\nparts += vane\n[part wind]\n"
                       "way = direction = right\n[event gust]\nway = direction = right\n"
                       "[rule point]\non = use\ndo = add wind\ndo += send self gust\n"
                       "[rule gust]\non = gust\ndo = set game.vane.way = none if way == wind.way\n")

        def hero():
            return game.do("get hero.object.facing"), game.do("get hero.vane.way")

        content("right")
        flat = self.write("map.tmx", tiled("hexagonal", "odd_columns", side=8))
        game = self.game("sandbox", "--map", flat, "--mods", "mods")
        self.assertEqual((*hero(), game.do("get game.vane.way")), ("down-right",) * 3)
        self.assertEqual(game.do("use point", "get hero.wind.way"), "down-right")
        self.assertIsNone(game.do("get game.vane.way"))
        content("down-left")
        game.reload()
        self.assertEqual(hero(), ("down-left",) * 2)

    def test_what_is_there_before_the_map_keeps_the_directions_that_the_map_has(self):
        self.write("flat.tmx", tiled("hexagonal", "odd_columns", side=8))
        self.write("squares.tmx", tiled("orthogonal", "odd_rows"))
        self.write("room.txt", "...\n")
        self.write("game.ini", "[game]\nplugins = textmap, tiled, rules\nneighbours = 6\n"
                   "keep = kind=flag\nkeep_parts = vane\n[level 1]\nmap = flat.tmx\n"
                   "[level 2]\nmap = squares.tmx\n[level 3]\nmap = flat.tmx\n"
                   "[level 4]\nmap = room.txt\n[terrain floor]\n[legend]\nfloor = .\n"
                   "[part vane]\nway = direction = up\n[part wind]\nway = direction\n"
                   "[kind game]\nparts = vane, wind\n[kind flag]\nparts = vane\nfacing = down\n"
                   "[rule blow]\non = spawned\nwho = wind\ndo = set wind.way = down\n")

        def ways():
            return [game.do(f"get {path}") for path in
                    ("game.vane.way", "banner.vane.way", "banner.object.facing", "game.wind.way")]

        game = self.game("game.ini", "--save", "s")
        game.do("spawn flag 0,0 as banner")
        for commands in ["hash"], ["level next"], ["spawn flag 1,1", "retry"], ["level next"]:
            game.do(*commands)
            self.assertEqual(ways(), ["up", "up", "down", "down"], commands)
        digest = game.do("hash")
        game.close()
        self.turnwise("replay", "s", "--game", "game.ini")
        game = self.game("game.ini", "--save", "s")
        self.assertEqual(game.do("restart", "hash"), digest)
        game.do("level next")
        self.assertEqual(ways(), ["up-left", "up-left", "down-right", "down-right"])

    def test_a_direction_can_take_another_type_only_while_it_is_the_initial_one(self):
        def vane(way):
            self.write("mods/vane.ini", f"[part vane]\nway = {way}\n[rule fit]\non = use\n"
                       "do = add vane\n[patch kind hero]\nabilities += fit\n")

        # Pointed hexes lack `down`, and give `down-left` the number that it has on squares.
        vane("direction = down")
        game = self.game(*self.room("odd_rows"), "--mods", "mods")
        game.do("use fit", "set hero.vane.way = down-left")
        vane("7")
        self.assertIn("hero.vane.way is down-left, which would be lost", game.reload())
        vane("direction = down")
        game.reload()
        game.do("undo")
        vane("7")
        self.assertNotIn("lost", game.reload())
        self.assertEqual(game.do("get hero.vane.way"), 7)
        game.do("undo")
        self.assertNotIn("vane", game.do("show hero"))

    def test_a_block_of_characters_is_one_large_object_in_any_row_or_column(self):
        self.write("mods/ogre.ini", "[kind ogre]\nsize = 2x2\n[legend]\nogre = Ö\n")
        self.write("room.txt", "ÖÖ.....\nÖÖ.ÖÖ..\n...ÖÖ..\n@......\n")
        for stagger in STAGGERS:
            game = self.game("sandbox", "--map", "room.txt", "--mods", "mods",
                             *hex_model.flags(stagger))
            self.assertEqual([place(game, ogre) for ogre in game.do("find kind=ogre")],
                             [(0, 0), (3, 1)], stagger)

    def test_chess_refuses_hexes(self):
        done = self.turnwise("run", "chess", *hex_model.flags("odd_rows"), status=2)
        self.assertIn("chess is played on squares; set [game] neighbours to 4", done.stderr)

    def test_match3_swaps_and_matches_along_the_three_lines_of_hexes(self):
        def lined_up(gems, cell):
            for way in hex_model.neighbours(stagger, cell):
                second = hex_model.neighbours(stagger, cell)[way]
                third = hex_model.neighbours(stagger, second)[way]
                if gems[cell] == gems.get(second) == gems.get(third):
                    return True
            return False

        def has_match(gems):
            return any(lined_up(gems, cell) for cell in gems)

        for stagger in STAGGERS:
            game = self.game("match3", "--seed", 5, "--map", self.write("tray.txt", ".....\n" * 5),
                             *hex_model.flags(stagger))
            for _ in range(2):
                gems = {place(game, each): kind for kind in GEMS
                        for each in game.do(f"find kind={kind}")}
                self.assertEqual(len(gems), 25)
                self.assertFalse(has_match(gems))
                swaps = {f"use swap {text(a)} {text(b)}" for a in gems
                         for b in hex_model.neighbours(stagger, a).values()
                         if b in gems and has_match({**gems, a: gems[b], b: gems[a]})}
                self.assertEqual(set(game.do("legal")), swaps)
                before = game.do("get game.score.points")
                self.assertGreater(game.do(min(swaps), "get game.score.points"), before)

    def test_a_client_is_told_of_the_hexes_and_has_them(self):
        server = self.serve(*self.room("even_columns"))
        peer = server.seat("player")
        level = next(each for each in peer.last["view"]["changes"] if each["change"] == "level")
        for message in peer.last["welcome"], level:
            self.assertEqual((message["neighbours"], message["stagger"]), (6, "even_columns"))
        move = next(each for each in peer.last["turn"]["abilities"] if each["name"] == "move")
        self.assertEqual({use[3] for use in move["uses"]}, set(hex_model.FLAT))
        for use in move["uses"]:
            self.assertEqual(peer.last["turn"]["legal"][use[0]], f"use move {use[3]}")


def tiled(orientation, stagger, *objects, width=4, height=5, side=0, chunk=None):
    """Every tile is floor. A tile is 32 by 16, and a picture 32 by 48."""
    axis = "y" if stagger.endswith("rows") else "x"
    gids = ",".join("1" * (width * height))
    data = (f'<chunk x="{chunk[0]}" y="{chunk[1]}" width="{width}" height="{height}">{gids}</chunk>'
            if chunk else gids)
    return (f'<map orientation="{orientation}" width="{width}" height="{height}" tilewidth="32" '
            f'tileheight="16" staggeraxis="{axis}" staggerindex="{stagger.split("_")[0]}" '
            f'hexsidelength="{side}" infinite="{int(bool(chunk))}">\n'
            '<tileset firstgid="1" tilewidth="32" tileheight="48"><image source="t.png"/></tileset>'
            f'<layer offsety="-16"><data encoding="csv">{data}</data></layer>'
            f'<objectgroup>{"".join(objects)}</objectgroup></map>')


def marker(name, x, y, more=""):
    return f'<object type="dummy" name="{name}" x="{x}" y="{y}" {more}/>'


def pixel(stagger, tile, side):
    """Of a tile's middle, by the description of Tiled's format."""
    x, y = hex_model.middle(stagger, tile)
    if stagger.endswith("rows"):
        return x * 16 + 16, y * (16 + side) // 4 + 8
    return x * (32 + side) // 4 + 16, y * 8 + 8


TILES = list(itertools.product(range(4), range(5)))


class Orientations(Served):
    def open(self, source, *flags):
        return self.game("sandbox", "--map", self.write("map.tmx", source), *flags)

    def marked(self, orientation, stagger, side, *flags):
        """Each tile has a marker near a corner of its own, in the box of another tile too."""
        dx, dy = (0, 6) if stagger.endswith("rows") else (13, 0)
        markers = [marker("t%d_%d" % tile, x + dx * sign, y + dy * sign)
                   for tile, sign in zip(TILES, itertools.cycle((1, -1, -1)))
                   for x, y in [pixel(stagger, tile, side)]]
        game = self.open(tiled(orientation, stagger, *markers, side=side), *flags)
        return game, {tile: place(game, "t%d_%d" % tile) for tile in TILES}

    def test_a_hexagonal_map_brings_its_hexes_and_its_save_keeps_them(self):
        for stagger in STAGGERS:
            game, cells = self.marked("hexagonal", stagger, 8, "--save", stagger)
            self.assertEqual(cells, {tile: tile for tile in TILES})
            game.close()
            game = self.game("sandbox", "--save", stagger)
            beside = {tile for tile in TILES if game.do(f"path 1,2 {text(tile)}")["cost"] == 1}
            self.assertEqual(beside, set(hex_model.neighbours(stagger, (1, 2)).values()))

    def test_a_staggered_map_is_a_grid_of_squares_turned_by_an_eighth(self):
        for stagger in STAGGERS:
            game, cells = self.marked("staggered", stagger, 0)
            (x0, y0), (left, top) = cells[0, 0], pixel(stagger, (0, 0), 0)
            for tile, (x, y) in cells.items():
                self.assertEqual(pixel(stagger, tile, 0),
                                 (left + 16 * (x - x0 - y + y0), top + 8 * (x - x0 + y - y0)))
            rows = game.do("map")
            self.assertEqual({(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row)
                              if glyph != " "}, set(cells.values()))

    def test_an_isometric_map_places_shapes_by_their_middles_and_pictures_by_their_feet(self):
        game = self.open(tiled("isometric", "odd_rows", marker("point", 17, 63),
                               marker("box", 16, 0, 'width="48" height="16"'),
                               marker("picture", 48, 64, 'gid="1"')))
        self.assertEqual([place(game, name) for name in ("point", "box", "picture")],
                         [(1, 3), (2, 0), (2, 3)])

    def test_rows_at_negative_places_keep_their_stagger(self):
        game = self.open(tiled("hexagonal", "odd_rows", side=8, chunk=(-1, -3)))
        self.assertEqual(game.do("get game.tiled.top"), -4)
        self.assertEqual([game.do(f"path 0,1 {to}")["cost"] for to in ("1,2", "2,2")], [1, 2])

    def test_a_map_of_squares_is_squares_in_a_game_of_hexes(self):
        game = self.open(tiled("isometric", "odd_rows"), *hex_model.flags("odd_rows"))
        self.assertEqual(moves(game), {"up", "down", "left", "right"})

    def test_a_seat_in_fog_gets_the_tiles_of_a_staggered_map_that_it_has_seen(self):
        hero = '<object type="hero" x="%d" y="%d"/>' % pixel("odd_rows", (1, 2), 0)
        game = self.open(tiled("staggered", "odd_rows", hero, height=9),
                         "--set", "game.plugins+=sight")
        seen = game.do("seen show game")
        around = (1, 0), (0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (1, 4)
        self.assertEqual(seen["tiled"]["cells"], [y * 4 + x for x, y in around])
        self.assertEqual(seen["tiled_layout"], game.do("show game")["tiled_layout"])

    def test_a_bad_stagger_is_refused(self):
        good = tiled("hexagonal", "odd_rows", side=8)
        for old, new, error in (('axis="y"', 'axis="z"', "staggeraxis cannot be 'z'; give x or y"),
                                ('"odd"', '"1"', "staggerindex cannot be '1'; give odd or even"),
                                ('length="8"', 'length="17"', "hexsidelength cannot be 17"),
                                ('length="8"', 'length="-1"', "hexsidelength")):
            self.write("bad.tmx", good.replace(old, new))
            done = self.turnwise("run", "sandbox", "--map", "bad.tmx", status=2)
            self.assertIn(f"bad.tmx:1: {error}", done.stderr)


class Keys(InTerminal, Served):
    def test_keys_reach_all_six_neighbours_in_a_game_that_binds_only_the_arrows(self):
        flags = "--map", self.write("room.txt", ROOM), *hex_model.flags("odd_rows")
        self.play("dungeon", *flags, "--save", "s")
        self.see("@")
        self.keys("?")
        self.see("Move up-left", "Move down-right")
        self.keys("Escape", "Home", "Right", "NPage", "End", "Left", "PPage", "Up")
        self.quit()
        game = self.game("dungeon", "--save", "s")
        trail = [place(game)]
        for _ in range(7):
            game.do("undo")
            trail.insert(0, place(game))
        self.assertEqual(trail, [(2, 2), (1, 1), (2, 1), (3, 2), (2, 3), (1, 3), (2, 2), (2, 1)])

    def test_a_client_has_the_keys_of_the_servers_grid(self):
        server = self.serve("dungeon", "--map", self.write("room.txt", ROOM),
                            *hex_model.flags("odd_columns"))
        watcher = server.seat("player", server.watch)
        self.play(server.address, "--token", server.play["player"], verb="join")
        self.see("@")
        self.keys("End")
        self.assertIn("1,2", [change.get("new") for change in watcher.until("record")["changes"]])


if __name__ == "__main__":
    main(supervised=False)
