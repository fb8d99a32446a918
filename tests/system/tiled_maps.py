"""Writing small Tiled maps, as TMX and as JSON, and opening them in the sandbox."""

import base64
import gzip
import json
import struct
import zlib

from network import Served

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
PLAIN, WALL, MARSH, DUMMY = 1, 2, 3, 4
GIDS = [PLAIN, WALL | ACROSS | DIAGONAL, MARSH, 0, PLAIN | DOWN, PLAIN]
STRICT = ("--set", "tiled.strict=yes")
TILES = """name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2">\
<image source="t.png"/><tile id="1" type="Wall"/>\
<tile id="2"><properties><property name="terrain" value="marsh"/></properties></tile>\
<tile id="3" class="dummy"><properties><property name="life.hp" value="3"/>\
<property name="life.max" value="30"/></properties></tile></tileset>"""
JSON_TILES = {"image": "t.png", "tilewidth": 16, "tileheight": 16, "tiles": [
    {"id": 1, "type": "wall"}, {"id": 2, "properties": [{"name": "terrain", "value": "marsh"}]}]}


def zstd(data):
    """One frame of one raw block."""
    return b"\x28\xb5\x2f\xfd\x20" + bytes([len(data)]) + (
        len(data) << 3 | 1).to_bytes(3, "little") + data


PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd}


def packed(gids, method):
    return base64.b64encode(PACKERS[method](struct.pack(f"<{len(gids)}I", *gids))).decode()


def layer(gids, more="", inside=""):
    return f'<layer {more}>{inside}<data encoding="csv">{",".join(map(str, gids))}</data></layer>'


def binary_layer(text, method):
    return f'<layer><data encoding="base64" compression="{method}">{text}</data></layer>'


def tmx(*lines, tileset=f'<tileset firstgid="1" {TILES}', size='width="3" height="2"'):
    """The first of `lines` is line 4."""
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>',
                      f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">',
                      tileset, *lines, "</map>"])


def objects(*lines, **more):
    """The first of `lines` is line 5."""
    return tmx(layer([PLAIN] * 6) + "<objectgroup>", *lines, "</objectgroup>", **more)


def properties(**values):
    return "<properties>" + "".join(f'<property name="{name.replace("_", ".")}" value="{value}"/>'
                                    for name, value in values.items()) + "</properties>"


def tmj(*layers, **more):
    return json.dumps({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16,
                       "tileheight": 16, "tilesets": [{"firstgid": 1, **JSON_TILES}],
                       "layers": layers, **more}, indent=1)


class Opening(Served):
    def open(self, text, *flags):
        return self.game("sandbox", "--map", self.write("map", text), *flags)

    def rows(self, game):
        """Without the hero."""
        return [row.rstrip() for row in game.do("delete hero", "map")]

    def refused(self, text, error, *flags):
        self.write("bad.tmx", text)
        done = self.turnwise("run", "sandbox", "--map", "bad.tmx", *flags, status=2)
        self.assertIn(error, done.stderr)
