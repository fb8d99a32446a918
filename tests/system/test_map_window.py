"""A Tiled map in the real window: its tiles, and travelling over it by a click."""

import base64
import itertools
import struct

from harness import TURNWISE, main
from network import Served
from screens import InWindow, png_of

CORNERS = [[0xf01010, 0x10f010], [0x1010f0, 0xf0f010]]
KEY, PLAIN, HERO = 0xff00ff, 0x405060, 0x00c0ff
# Across, down and diagonal.
FLIPS = list(itertools.product((0, 1), repeat=3))

LOOK = f"""\
[visual marker]
label =
ground = #{HERO:06x}
[patch kind hero]
visual = marker
"""


def layer(gids, more=""):
    cells = base64.b64encode(struct.pack("<16I", *gids)).decode()
    return f'<layer {more}><data encoding="base64">{cells}</data></layer>'


class TiledMap(InWindow):
    def setUp(self):
        """Eight flips of a tile of four colours, over a row of plain ones with the hero at its
        left. The tileset has a margin and spacing, and does not say how large its image is."""
        super().setUp()
        tiles = [[KEY, *row, KEY, PLAIN, PLAIN, KEY, KEY, KEY] for row in CORNERS]
        self.write("art/t.png", png_of([[KEY] * 9, *tiles]))
        self.write("art/t.tsx", '<tileset tilewidth="2" tileheight="2" margin="1" spacing="1">'
                   f'<image source="t.png" trans="{KEY:06x}"/></tileset>')
        flipped = [1 | across << 31 | down << 30 | diagonal << 29
                   for across, down, diagonal in FLIPS]
        self.write("maps/a.tmx", "".join([
            '<map orientation="orthogonal" width="8" height="2" tilewidth="2" tileheight="2">',
            '<tileset firstgid="1" source="../art/t.tsx"/>', layer(flipped + [2] * 8),
            layer([3] * 16), layer([2] * 16, 'visible="0"'),
            '<objectgroup><object type="hero" x="0" y="2"/></objectgroup></map>']))
        self.write("mods/look.ini", LOOK)


class TiledInWindow(TiledMap):
    def setUp(self):
        super().setUp()
        self.play("sandbox", "--map", "maps/a.tmx", "--mods", "mods", focus=False)
        self.left, self.top, right, _ = self.wait_for(lambda: self.find(HERO))
        self.size = right - self.left

    def test_each_flip_is_drawn_as_tiled_does(self):
        def seen(cell, x, y):
            pixels, width = picture
            at = ((self.top - self.size + (1 + 2 * y) * self.size // 4) * width
                  + self.left + cell * self.size + (1 + 2 * x) * self.size // 4)
            return int.from_bytes(pixels[4 * at:4 * at + 3], "little")

        self.wait_for(lambda: self.find(PLAIN))
        picture = self.picture()
        for cell, (across, down, diagonal) in enumerate(FLIPS):
            wanted = [list(row) for row in (zip(*CORNERS) if diagonal else CORNERS)]
            wanted = [row[::-1] if across else row for row in (wanted[::-1] if down else wanted)]
            self.assertEqual([[seen(cell, x, y) for x in (0, 1)] for y in (0, 1)], wanted, cell)

    def test_one_click_walks_all_the_way(self):
        self.click(self.left + 15 * self.size // 2, self.top + self.size // 2)
        self.wait_for(lambda: (self.find(HERO) or [0])[0] == self.left + 7 * self.size)


class TiledOnAClient(TiledMap, Served):
    def join(self, *flags):
        self.write("mods/fog.ini", "[patch kind hero]\nsight.radius = 2\n")
        shared = ["--mods", "mods", "--set", "game.plugins+=sight", "--map"]
        server = self.serve("sandbox", *shared, "maps/a.tmx")
        with open(self.folder / "errors", "w") as errors:
            self.process = self.start(
                [TURNWISE, "join", server.address, "--token", server.watch["player"], *shared,
                 "maps/a.tmx", *flags], env=self.shown, stderr=errors)
        self.wait_for(lambda: self.find(HERO))
        return server.seat("player")

    def test_it_draws_the_tiles_that_come_into_sight(self):
        self.write("mod.ini", "")
        player = self.join("--mods", ".")
        left, _, right, _ = self.find(HERO)
        size = right - left
        for reach in (3, 4):
            self.wait_for(lambda: (box := self.find(PLAIN))
                          and box[2] - self.find(HERO)[0] == 3 * size
                          and box[2] - min(box[0], self.find(HERO)[0]) == reach * size)
            player.do("use move right")

    def test_a_server_cannot_show_an_image_from_elsewhere(self):
        self.join()
        self.wait_for(lambda: "outside the folder of the game, mod or map" in self.said())
        self.assertFalse(self.find(PLAIN))


if __name__ == "__main__":
    main(supervised=False)
