"""Maps in the real window, against what Tiled's own tmxrasterizer makes of them."""

import collections
import re
import shutil
import subprocess
import time
import unittest
from xml.etree import ElementTree

from harness import OUTSIDE, PATIENCE, main, needs_outside, only_in_soak, sample
from screens import InWindow, png_of
from tiled_maps import ACROSS, DIAGONAL, DOWN

WIDTH, HEIGHT = 8, 6
MARK, BASE, KEY, WALL = 0xfe01fd, 0x335577, 0xff00ff, 0x77aa11
# The gids of t.png's tiles, of big.png's, and of a collection's two images.
CORNER, GROUND, FIRST, BIG, TALL, WIDE = 1, 2, 3, 9, 11, 15
FLIPS = [across | down | diagonal for across in (0, ACROSS) for down in (0, DOWN)
         for diagonal in (0, DIAGONAL)]
TILESETS = f"""\
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="8" columns="4">\
<image source="t.png" width="32" height="16"/>TILES</tileset>
<tileset firstgid="{BIG}" name="big" tilewidth="16" tileheight="24" margin="1" spacing="2" BIG>\
<image source="big.png" trans="{KEY:06x}"/>OFFSET</tileset>
<tileset firstgid="{TALL}" name="loose" tilewidth="16" tileheight="16">\
<tile id="0"><image source="tall.png" width="8" height="16"/></tile>\
<tile id="4" PIECE><image source="wide.png" width="16" height="4"/></tile></tileset>"""
OFFSET = '<tileoffset x="3" y="-2"/>'
PUBLIC = ["tiled/examples/desert.tmx", "tiled/examples/orthogonal-outside.tmx",
          "tiled/examples/sewers.tmx", "rs-tiled/assets/tiled_flipped.tmx",
          "rs-tiled/assets/tiled_group_layers.tmx",
          "rs-tiled/assets/tiled_base64_zlib_infinite.tmx",
          "pytiled_parser/tests/test_data/layer_tests/all_layer_types/map.tmx"]
ROWS, COLUMNS = ([f'staggeraxis="{axis}" staggerindex="{index}"' for index in ("odd", "even")]
                 for axis in "yx")
STAGGERED = 'orientation="staggered" tilewidth="16" tileheight="8" '
HEXAGONAL = 'orientation="hexagonal" tilewidth="14" tileheight="12" hexsidelength="6" '
# The attributes of a map of WIDTH by HEIGHT, and the size of its picture.
GRIDS = [('orientation="isometric" tilewidth="16" tileheight="8"', (112, 56)),
         ('orientation="orthogonal" tilewidth="16" tileheight="12"', (128, 72)),
         *((HEXAGONAL + each, (119, 57)) for each in ROWS),
         *((HEXAGONAL + each, (84, 78)) for each in COLUMNS),
         *((STAGGERED + each, (136, 28)) for each in ROWS),
         *((STAGGERED + each, (72, 52)) for each in COLUMNS)]
MASON = """#include <turnwise/plugin.h>
TW_PLUGIN("mason", "1.0.0", "");
TW_CONTENT("[patch kind hero]\\nabilities += build\\n");
static tw_status build(tw_ctx *tw, const tw_use *use) {
    tw_set_terrain(tw, (tw_cell){3, 2, 0}, tw_intern(tw, "wall"));
    return TW_OK;
}
void tw_setup(tw_ctx *tw) { TW_ABILITY(tw, .name = "build", .use = build); }
"""


def patches(width, height, seed):
    """Blocks of 4 by 4 pixels, no two alike, so that any flip or slip shows."""
    return [[(seed + 97 * (y // 4) + x // 4) * 0x9e3779 & 0xfefefe for x in range(width)]
            for y in range(height)]


def cells(placed, more="", usual=0):
    gids = ",".join(str(placed.get((x, y), usual)) for y in range(HEIGHT) for x in range(WIDTH))
    return (f'<layer name="l" width="{WIDTH}" height="{HEIGHT}" {more}>'
            f'<data encoding="csv">{gids}</data></layer>')


def things(*objects, more=""):
    return (f'<objectgroup name="o" {more}>'
            + "".join(f'<object id="{i}" {each}/>' for i, each in enumerate(objects, 1))
            + "</objectgroup>")


def image(name, more=""):
    return f'<imagelayer name="i" {more}><image source="{name}"/></imagelayer>'


def scene(*layers, more="", base=cells({}, usual=GROUND), tiles="", big="", offset="", piece=""):
    """With a mark in the first and the last cell, by which the map is found in a picture."""
    tilesets = (TILESETS.replace("TILES", tiles).replace("BIG", big).replace("OFFSET", offset)
                .replace("PIECE", piece))
    marks = cells({(0, 0): CORNER, (WIDTH - 1, HEIGHT - 1): CORNER})
    return (f'<map version="1.8" orientation="orthogonal" width="{WIDTH}" height="{HEIGHT}" '
            f'tilewidth="8" tileheight="8" {more}>{tilesets}{base}{"".join(layers)}{marks}</map>')


def box_of(pixels, width):
    """Left, top and width of the marked map in the rasterizer's picture."""
    mark = MARK.to_bytes(3, "big")
    first, last = pixels.find(mark) // 3, pixels.rfind(mark) // 3
    return first % width, first // width, last % width + 1 - first % width


class Drawn(InWindow):
    SCREEN = ["-screen", "0", "1280x800x24"]

    def setUp(self):
        super().setUp()
        sheet = patches(32, 16, 1)
        for row in sheet[:8]:
            row[:16] = [MARK] * 8 + [BASE] * 8
        big = patches(38, 27, 1000)
        for row in big[5:9]:
            row[5:9] = [KEY] * 4
        for name, rows in (("t", sheet), ("big", big), ("tall", patches(8, 16, 2000)),
                           ("wide", patches(16, 4, 3000)), ("line", patches(1, 16, 4000)),
                           ("piece", [row[4:12] for row in patches(16, 4, 3000)])):
            self.write(f"{name}.png", png_of(rows))
        self.write("mods/plain.ini", f"[visual flat]\nlabel =\nground = #{WALL:06x}\n"
                   "[patch terrain wall]\nvisual = flat\n")
        self.x("xdotool", "mousemove", 0, 0)

    def show(self, path, *flags):
        self.play("sandbox", "--map", path, "--set", "game.plugins-=entrance", *flags, focus=False)

    def tiled(self, *command):
        subprocess.run(list(map(str, command)), cwd=self.folder, check=True, timeout=PATIENCE,
                       env={**self.env, "QT_QPA_PLATFORM": "offscreen"}, capture_output=True)

    def rasterized(self, path, size, measure="--tilesize"):
        """The pixels, of three bytes each, and the width."""
        self.tiled("tmxrasterizer", "--no-smoothing", measure, size, path, "wanted.ppm")
        data = (self.folder / "wanted.ppm").read_bytes()
        header = re.match(rb"P6\s(\d+) \d+\s255\s", data)
        return data[header.end():], int(header[1])

    def differing(self, wanted, ours, theirs, size):
        """The share of an area's pixels that are not alike, but for rounding."""
        (shown, shown_width), (drawn, drawn_width) = self.picture(), wanted
        rows = collections.Counter()  # a tile's pixel is many rows high
        for y in range(size[1]):
            here = 4 * ((ours[1] + y) * shown_width + ours[0])
            there = 3 * ((theirs[1] + y) * drawn_width + theirs[0])
            rows[bytes(shown[here:here + 4 * size[0]]), drawn[there:there + 3 * size[0]]] += 1
        count = 0
        for (row, other), times in rows.items():
            channels = [(row[2 - i::4], other[i::3]) for i in range(3)]
            count += times * len({x for a, b in channels if a != b
                                  for x in range(size[0]) if abs(a[x] - b[x]) > 4})
        return count / (size[0] * size[1])

    def assert_shows(self, wanted, ours, theirs, size, share=0):
        """The window may be caught half drawn, so it has time to come right."""
        deadline = time.monotonic() + PATIENCE
        while (found := self.differing(wanted, ours, theirs, size)) > share:
            self.assertLess(time.monotonic(), deadline, f"{found:.2%} differs; {self.said()}")
            time.sleep(0.1)


needs_tiled = unittest.skipUnless(shutil.which("tmxrasterizer"), "Tiled is not installed")


@needs_tiled
class AsTiledDrawsIt(Drawn):
    def assert_alike(self, text, like=None, share=0):
        """`like` gives the same picture, for a map that the rasterizer of Tiled 1.8 cannot draw.
        Any other is also exported as JSON by Tiled, which must give the same game."""
        self.write("a.tmx", text)
        self.write("like.tmx", like or text)
        self.show("a.tmx")
        left, top, right, bottom = self.wait_for(
            lambda: (box := self.find(MARK))
            and (box[2] - box[0]) * HEIGHT == (box[3] - box[1]) * WIDTH and box)
        wanted = self.rasterized("like.tmx", (right - left) // WIDTH)
        theirs = box_of(*wanted)
        self.assertEqual(theirs[2], right - left)
        self.assert_shows(wanted, (left, top), theirs, (right - left, bottom - top), share)
        self.assertEqual(self.said(), "")
        self.stop()
        self.wait_for(lambda: not self.find(MARK))
        if not like:
            self.tiled("tiled", "--export-map", "json", "a.tmx", "a.tmj")
            self.assertEqual(*(self.game("sandbox", "--map", name).do("show game")["tiled"]
                               for name in ("a.tmx", "a.tmj")))

    def test_flips_of_square_and_oblong_tiles(self):
        self.assert_alike(scene(cells({
            **{(x, 1): FIRST | flips for x, flips in enumerate(FLIPS)},
            **{(x % 4 * 2, 3 + x // 4 * 2): TALL | flips for x, flips in enumerate(FLIPS)}})))

    def test_large_tiles_overlap_in_each_render_order(self):
        placed = {(1, 3): BIG, (2, 3): BIG + 1, (2, 4): BIG | DIAGONAL, (5, 2): WIDE, (6, 2): TALL}
        for order in sample(("right-down", "right-up", "left-up", "left-down"), 2):
            self.assert_alike(scene(cells(placed), more=f'renderorder="{order}"', offset=OFFSET))

    def test_groups_hand_down_offset_opacity_tint_and_visibility(self):
        row = {(x, 1): FIRST + x for x in range(6)}
        self.assert_alike(scene(
            '<group offsetx="5.5" offsety="3" opacity="0.8" tintcolor="#ff8080">',
            '<group offsetx="-2.25" offsety="8">', cells(row, 'tintcolor="#80ffff" opacity="0.5"'),
            "</group>", things(f'gid="{TALL}" x="8" y="40"'), image("wide.png", 'offsetx="24"'),
            '</group><group visible="0">', cells({}, usual=FIRST), "</group>",
            cells(row, 'offsetx="-16" offsety="24"')))

    def test_layers_with_a_place_and_a_size_of_their_own(self):
        self.assert_alike(scene(
            f'<layer x="2" y="1" width="2" height="2"><data><tile gid="{FIRST}"/><tile/>'
            f'<tile gid="{FIRST + 1}"/></data></layer><layer width="8" height="6"/>'))
        old = scene(image("tall.png", 'x="40" y="8"'))
        self.assert_alike(old, like=old)

    def test_a_tileset_whose_image_has_grown(self):
        text = scene(cells({(x, 2): FIRST + x for x in range(6)}))
        self.assert_alike(text.replace('tilecount="8" columns="4"', 'tilecount="2" columns="2"'))

    def test_objects_are_sized_flipped_and_offset(self):
        self.assert_alike(scene(things(
            f'gid="{TALL}" x="2" y="26"', f'gid="{WIDE}" x="12" y="8" height="8"',
            f'gid="{BIG | ACROSS}" x="14.5" y="44.25" width="32" height="24"',
            f'gid="{TALL | DIAGONAL}" x="44" y="12" width="8" height="16"',
            f'gid="{FIRST | DOWN}" x="52" y="30" width="10" height="12"',
            f'gid="{FIRST}" x="0" y="48" visible="0"'), offset=OFFSET))

    def test_objects_turn_about_their_anchors(self):
        for anchor in sample(("unspecified", "left", "topright", "bottom", "center"), 2):
            self.assert_alike(scene(things(
                f'gid="{BIG}" x="20" y="24" rotation="90"',
                f'gid="{BIG | ACROSS}" x="44" y="24" rotation="-180"',
                f'gid="{TALL | DOWN}" x="30" y="46" rotation="270"'),
                big=f'objectalignment="{anchor}"', offset=OFFSET))

    def test_objects_turn_by_any_angle(self):
        self.assert_alike(scene(things(
            f'gid="{BIG}" x="8" y="30" rotation="30"', f'gid="{TALL | ACROSS}" x="48" y="16" '
            'rotation="-200.5"'), offset=OFFSET), share=0.02)

    def test_objects_are_drawn_from_the_top_or_by_index(self):
        pile = [f'gid="{BIG}" x="16" y="40"', f'gid="{BIG + 1}" x="20" y="32"',
                f'gid="{TALL}" x="24" y="32"']
        for order in ("topdown", "index"):
            self.assert_alike(scene(things(*pile, more=f'draworder="{order}"'),
                                    cells({(3, 3): FIRST})))

    def test_templates(self):
        self.write("sets/s.tsx", '<tileset name="s" tilewidth="8" tileheight="16">'
                   '<image source="../tall.png"/></tileset>')
        self.write("sets/a.tx", '<template><tileset firstgid="7" source="s.tsx"/>'
                   '<object gid="7" width="16" height="16" rotation="90"/></template>')
        text = scene(things(
            'template="sets/a.tx" x="8" y="8"', 'template="sets/a.tx" x="32" y="24" rotation="0"',
            f'template="sets/a.tx" x="8" y="28" gid="{FIRST}" width="8" height="8"'))
        # The rasterizer reads no templates, so the editor writes them into the map.
        self.tiled("tiled", "--export-map", "--detach-templates", "tmx",
                   self.write("with.tmx", text), "without.tmx")
        self.assert_alike(text, like=(self.folder / "without.tmx").read_text())

    def test_images_repeat(self):
        for name, repeats in sample((
                ("big.png", 'repeatx="1" repeaty="1"'), ("wide.png", 'repeaty="1"'),
                ("line.png", 'repeatx="1"'), ("tall.png", 'repeatx="1"')), 2):
            self.assert_alike(scene(image(name, f'offsetx="11" offsety="5" {repeats}')))

    def test_the_background(self):
        tiles = cells({(2, 2): BIG})
        self.assert_alike(scene(tiles, base="", more=f'backgroundcolor="#{BASE:06x}"'),
                          like=scene(tiles))

    def test_tiles_that_fill_their_cells(self):
        tiles = cells({(2, 2): BIG, (4, 2): BIG | ACROSS})
        for mode, x, width in (("stretch", 0, 8), ("preserve-aspect-fit", 4 / 3, 16 / 3)):
            self.assert_alike(
                scene(tiles, big=f'tilerendersize="grid" fillmode="{mode}"'),
                like=scene(things(*(f'gid="{gid}" x="{left + x}" y="24" width="{width}" height="8"'
                                    for gid, left in ((BIG, 16), (BIG | ACROSS, 32))))),
                share=0.002)

    def test_an_object_that_keeps_its_aspect_or_is_faint_or_is_a_piece_of_an_image(self):
        self.assert_alike(
            scene(things(f'gid="{BIG}" x="0" y="40" width="40" height="24" opacity="0.5"'),
                  cells({(5, 1): WIDE}), big='fillmode="preserve-aspect-fit"',
                  piece='x="4" y="0" width="8" height="4"'),
            like=scene(things(f'gid="{BIG}" x="12" y="40"', more='opacity="0.5"'),
                       image("piece.png", 'offsetx="40" offsety="12"')))

    def test_parallax_goes_by_the_middle_of_the_view(self):
        """That is the middle of the map, 32,24, which is 16,-8 from the origin."""
        tiles = {(2, 2): FIRST}
        self.assert_alike(
            scene('<group parallaxx="0.5">', cells(tiles, 'parallaxx="0.5" parallaxy="2"'),
                  image("tall.png", 'offsetx="40"'), "</group>",
                  more='parallaxoriginx="16" parallaxoriginy="32"'),
            like=scene(cells(tiles, 'offsetx="12" offsety="8"'), image("tall.png", 'offsetx="48"')),
            share=0.002)

    def marked_copy(self, path):
        """Over a plain colour, with a mark on its first cell, and without the outlines of objects,
        which the game leaves out, or parallax, which the rasterizer does. Returns the size of its
        tiles, its width and its height."""
        scenery = self.game("sandbox", "--map", path).do("show game")["tiled"]
        size = scenery["tile_width"]
        tree = ElementTree.ElementTree(ElementTree.XML(
            re.sub(r' parallax[xy]="[^"]*"', "", path.read_text())))
        for group in tree.iter("objectgroup"):
            group[:] = [each for each in group if each.get("gid")]
        self.write(path.parent / "base.png", png_of([[BASE] * 16] * 16))
        self.write(path.parent / "mark.png", png_of([[MARK] * size] * size))
        tree.getroot().insert(0, ElementTree.XML(image("base.png", 'repeatx="1" repeaty="1"')))
        tree.getroot().append(ElementTree.XML(image(
            "mark.png", f'offsetx="{scenery["left"] * size}" offsety="{scenery["top"] * size}"')))
        tree.write(path)
        return size, scenery["width"], scenery["height"]

    @needs_outside
    def test_the_top_left_of_public_maps(self):
        shutil.copytree(OUTSIDE / "tiled", self.folder / "public", copy_function=shutil.copyfile)
        for name in sample(PUBLIC, 2):
            with self.subTest(name):
                path = self.folder / "public" / name
                size, *extent = self.marked_copy(path)
                self.show(path, "--set", f"view.tile={size * 2 if size == 24 else size}")
                left, top, right, _ = self.wait_for(
                    lambda: (box := self.find(MARK)) and box[2] - box[0] == box[3] - box[1] and box)
                wanted = self.rasterized(path, right - left)
                area = [min(cells * (right - left), most)
                        for cells, most in zip(extent, (640, 480))]
                self.assert_shows(wanted, (left, top), box_of(*wanted), area, 0.002)
            self.stop()
            self.wait_for(lambda: not self.find(MARK))


@needs_tiled
class OtherGrids(Drawn):
    """Cells that are not square. The picture is found by a mark of 4 by 4 of the map's pixels."""

    def assert_alike(self, path, size, corner=(0, 0), share=0):
        """Over an area of that size from that corner, both in the map's pixels."""
        tree = ElementTree.parse(path)
        for group in tree.iter("objectgroup"):
            group[:] = [each for each in group if each.get("gid")]
        self.write(path.parent / "base.png", png_of([[BASE] * 16] * 16))
        self.write(path.parent / "mark.png", png_of([[MARK] * 4] * 4))
        tree.getroot().insert(0, ElementTree.XML(image("base.png", 'repeatx="1" repeaty="1"')))
        tree.getroot().append(ElementTree.XML(
            image("mark.png", f'offsetx="{corner[0]}" offsety="{corner[1]}"')))
        tree.write(path)
        self.show(path)
        left, top, right, _ = self.wait_for(
            lambda: (box := self.find(MARK)) and box[2] - box[0] == box[3] - box[1] and box)
        scale = (right - left) / 4
        wanted = self.rasterized(path, scale, "--scale")
        self.assert_shows(wanted, (left, top), box_of(*wanted),
                          [int(length * scale) for length in size], share)
        self.assertEqual(self.said(), "")
        self.stop()
        self.wait_for(lambda: not self.find(MARK))

    def assert_draws(self, grid, size, *layers, share=0):
        tilesets = re.sub("TILES| BIG| PIECE", "", TILESETS).replace("OFFSET", OFFSET)
        with self.subTest(grid):
            self.assert_alike(self.write(
                "a.tmx", f'<map version="1.8" {grid} width="{WIDTH}" height="{HEIGHT}">{tilesets}'
                f'{"".join(layers)}</map>'), size, share=share)

    def test_tiles_overlap_and_objects_stand_as_in_the_editor(self):
        ground = {(x, y): (FIRST + (x + 2 * y) % 6) | (ACROSS if x % 3 else DOWN)
                  for x in range(WIDTH) for y in range(HEIGHT)}
        large = {(2, 3): BIG, (3, 3): BIG + 1, (3, 2): BIG | ACROSS, (2, 4): TALL, (4, 2): BIG,
                 (4, 3): WIDE}
        for grid, size in sample(GRIDS, 2):
            self.assert_draws(
                grid, size, cells(ground), cells(large, 'offsetx="-3" offsety="-2"'),
                things(f'gid="{TALL}" x="40" y="26"', f'gid="{BIG}" x="30" y="30"'),
                image("wide.png", 'offsetx="9" offsety="20"'))

    @only_in_soak
    def test_hexes_turn_by_sixths(self):
        turns = {(2 + x, 3): TALL | turn for x, turn in enumerate(
            (DIAGONAL, 1 << 28, DIAGONAL | 1 << 28, DIAGONAL | ACROSS))}
        self.assert_draws(*GRIDS[2], cells(turns), share=0.005)

    @needs_outside
    def test_public_maps(self):
        shutil.copytree(OUTSIDE / "tiled", self.folder / "public", copy_function=shutil.copyfile)
        for name, size, corner in (
                ("tiled/examples/isometric_grass_and_water.tmx", (800, 640), (400, 0)),
                ("tiled/examples/hexagonal-mini.tmx", (287, 183), (0, 0)),
                ("pytiled_parser/tests/test_data/map_tests/hexagonal/map.tmx", (147, 93), (0, 0))):
            with self.subTest(name):
                self.assert_alike(self.folder / "public" / name, size, corner)


class InPlay(Drawn):
    def test_an_animated_tile_goes_round_its_frames(self):
        frames = "".join(f'<frame tileid="{tile}" duration="200"/>' for tile in (4, 5))
        self.write("a.tmx", scene(cells({(2, 2): FIRST}),
                                  tiles=f'<tile id="2"><animation>{frames}</animation></tile>'))
        self.show("a.tmx")
        sheet = patches(32, 16, 1)
        for tile in (0, 1, 0, 1):
            self.wait_for(lambda: self.find(sheet[8][8 * tile], picture := self.picture())
                          and not self.find(sheet[8][8 - 8 * tile], picture))
            self.assertFalse(self.find(sheet[0][16]))

    def test_the_games_own_terrain_shows_where_the_map_has_no_picture_of_it(self):
        """Where it has changed, over a background and a painting; and where an image is lost."""
        self.compile(self.write("mason.c", MASON), "mods/mason.so")
        self.write("a.tmx", scene(base=cells({}, 'visible="0"', GROUND) + image(
            "tall.png", 'repeatx="1" repeaty="1"'), more='backgroundcolor="#000080"'))
        game = self.game("sandbox", "--map", "a.tmx", "--mods", "mods", "--save", "s")
        game.do("use build", "delete hero")
        game.close()
        self.write("b.tmx", scene(cells({(3, 2): TALL}, 'class="wall"'), base="",
                                  more='backgroundcolor="#000080"').replace("tall.png", "lost.png"))
        for flags in (["a.tmx", "--save", "s"], ["b.tmx"]):
            self.show(*flags, "--mods", "mods")
            self.wait_for(lambda: (box := self.find(MARK)) and (size := (box[2] - box[0]) // WIDTH)
                          and self.find(WALL) == (box[0] + 3 * size, box[1] + 2 * size,
                                                  box[0] + 4 * size, box[1] + 3 * size))
            self.stop()
            self.wait_for(lambda: not self.find(MARK))


if __name__ == "__main__":
    main(supervised=False)
