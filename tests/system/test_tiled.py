"""Maps from the Tiled editor, as TMX and as JSON."""

import csv
import itertools
import json
import shutil
import zlib

from harness import OUTSIDE, main, needs_outside
from tiled_maps import (DUMMY, GIDS, JSON_TILES, MARSH, PACKERS, PLAIN, STRICT, TILES, WALL,
                        Opening, binary_layer, layer, objects, packed, properties, tmj, tmx)


class Tiled(Opening):
    @needs_outside
    def test_every_map_has_its_expected_layers(self):
        with open(OUTSIDE / "tiled" / "expected.tsv") as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        self.assertEqual(len(rows), 42)
        for name, layers in itertools.groupby(rows, lambda row: row["file"]):
            layers, path = list(layers), OUTSIDE / "tiled" / name
            game = self.game("sandbox", "--map", path)
            got = game.do("show game")["tiled"]
            game.close()
            width, area = got["width"], got["width"] * got["height"]
            self.assertEqual(got["layers"], [row["name"] for row in layers], name)
            if layers[0]["infinite"] == "0":
                self.assertEqual([width, got["height"]],
                                 [int(layers[0]["width"]), int(layers[0]["height"])], name)
            for number, row in enumerate(layers):
                cells = [(i % width + got["left"], i // width + got["top"], gid) for i, gid
                         in enumerate(got["tiles"][number * area:][:area]) if gid]
                lines = "".join(f"{x},{y},{gid}\n" for x, y, gid in cells)
                self.assertEqual(
                    [len(cells), sum(gid >> 28 > 0 for _, _, gid in cells),
                     zlib.crc32(lines.encode())],
                    [int(row["nonempty"]), int(row["flipped"]), int(row["crc32"], 16)], row)

    def test_every_encoding_gives_the_same_map(self):
        elements = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)
        texts = [tmx(layer(GIDS)), tmx(f"<layer><data>\n{elements}\n</data></layer>"),
                 tmx(layer(GIDS)).encode("utf-16"), tmx(layer(GIDS)).replace("\n", "\r\n"),
                 tmj({"type": "tilelayer", "data": GIDS}),
                 tmj({"type": "tilelayer", "data": list(map(str, GIDS))})]
        for method in PACKERS:
            texts += [tmx(binary_layer(f"\n  {packed(GIDS, method)}\n ", method)),
                      tmj({"type": "tilelayer", "encoding": "base64", "compression": method,
                           "data": packed(GIDS, method)})]
        for text in texts:
            game = self.open(text)
            self.assertEqual(game.do("get game.tiled.tiles"), GIDS, text)
            self.assertEqual(self.rows(game), [".#,", " .."], text)

    def test_json_from_before_tiled_1_2(self):
        tileset = {**JSON_TILES, "firstgid": 1, "tiles": {"1": {"type": "wall"}},
                   "tileproperties": {"2": {"terrain": "marsh"}}}
        dummy = {"type": "dummy", "name": "d", "x": 0, "y": 0, "properties": {"life.hp": "6"}}
        game = self.open(tmj({"type": "tilelayer", "data": GIDS},
                             {"type": "objectgroup", "objects": [dummy]}, tilesets=[tileset]))
        self.assertEqual(game.do("get d.life.hp"), 6)
        self.assertEqual(self.rows(game), ["d#,", " .."])

    def test_the_topmost_terrain_counts_even_in_a_hidden_group(self):
        game = self.open(tmx(
            layer([WALL, WALL, WALL, PLAIN, PLAIN, 0]), layer([PLAIN, MARSH, 0, 0, 0, 0]),
            f'<group visible="0">{properties(terrain="stream")}<group>',
            layer([0, 0, PLAIN, PLAIN, 0, 0]), "</group></group>"))
        self.assertEqual(self.rows(game), ["#,~", "~."])

    def test_an_infinite_map_is_moved_only_as_far_as_it_is_negative(self):
        chunks = [{"x": -2, "y": 0, "width": 2, "height": 2, "data": [0, 0, 0, WALL]},
                  {"x": 0, "y": 0, "width": 2, "height": 2, "data": [0, 0, PLAIN, PLAIN]}]
        xml = "".join('<chunk x="{x}" y="{y}" width="2" height="2">{}</chunk>'.format(
            packed(chunk["data"], "zlib"), **chunk) for chunk in chunks)
        dummy = {"type": "dummy", "x": 20, "y": 20}
        for text in (tmj({"type": "tilelayer", "chunks": chunks},
                         {"type": "objectgroup", "objects": [dummy]}, infinite=True),
                     tmx(binary_layer(xml, "zlib"), '<layer><data encoding="csv"/></layer>',
                         '<objectgroup><object type="dummy" x="20" y="20"/></objectgroup>',
                         size='width="9" height="9" infinite="1"')):
            game = self.open(text)
            self.assertEqual(self.rows(game), ["", "#.d"])
            self.assertEqual(game.do("get game.tiled.left"), -1)

    def test_an_object_stands_where_its_middle_is(self):
        for attributes, cell in (('x="17" y="3"', "1,0"),
                                 ('x="0" y="0" width="40" height="34"', "1,1"),
                                 ('x="32" y="16" gid="1" width="16" height="16"', "2,0"),
                                 ('x="32" y="16" gid="1"', "2,0"),
                                 ('x="32" y="16" gid="1" rotation="90"', "2,1"),
                                 ('x="32" y="16" gid="1" rotation="-180"', "1,1"),
                                 ('x="1.65e1" y="1e-05"', "1,0")):
            game = self.open(objects(f'<object name="D" class="Dummy" {attributes}/>'))
            self.assertEqual(game.do("get d.object.at"), cell, attributes)
        text = objects('<object name="d" type="dummy" x="0" y="0" gid="1"/>')
        text = text.replace("<objectgroup>", '<objectgroup offsetx="30">')
        game = self.open(text.replace('name="t"', 'objectalignment="topright"'))
        self.assertEqual(game.do("get d.object.at"), "1,0")

    def test_a_polygon_stands_where_its_middle_is(self):
        points = [{"x": 0, "y": 0}, {"x": 40, "y": -4.5}, {"x": 30, "y": 44}]
        self.write("p.tx", '<template><object><polyline points="0,0 40,44"/></object></template>')
        dummy = {"name": "d", "type": "dummy", "x": 2, "y": 2}
        for text in (objects('<object name="d" type="dummy" x="2" y="2">'
                             '<polygon points="0,0 40,-4.5 30,44"/></object>'),
                     objects('<object name="d" type="dummy" x="2" y="2" template="p.tx"/>'),
                     tmj({"type": "tilelayer", "data": [PLAIN] * 6},
                         {"type": "objectgroup", "objects": [{**dummy, "polygon": points}]})):
            self.assertEqual(self.open(text).do("get d.object.at"), "1,1", text)

    def test_an_offset_moves_terrain_and_objects_alike(self):
        def moved(offset, **more):
            return self.rows(self.open(tmx(
                layer([PLAIN] * 6), f"<group {offset}>", layer([DUMMY, WALL, 0, 0, 0, WALL]),
                '<objectgroup><object type="dummy" y="16" width="16" height="16"/></objectgroup>',
                "</group>", **more)))

        for offset in ('offsetx="7.9"', 'offsetx="-8"', 'parallaxx="3"'):
            self.assertEqual(moved(offset), ["d#.", "d.#"], offset)
        for offset in ('offsetx="8"', 'offsetx="23" offsety="-3"'):
            self.assertEqual(moved(offset), [".d#", ".d."], offset)
        self.assertEqual(moved('offsetx="16"', size='width="3" height="2" infinite="1"'),
                         [".d#", ".d.#"])

    def test_in_fog_a_seat_has_what_offsets_and_turns_bring_into_sight(self):
        self.write("mods/fog.ini", "[patch kind hero]\nsight.radius = 1\n")
        text = tmx(properties(plot="murder"), layer([PLAIN] * 8),
                   layer(range(11, 19), 'offsetx="-64"'), '<objectgroup><object type="hero"/>',
                   *(f'<object gid="{gid}" x="96" y="8" width="4" height="80" rotation="{turn}"/>'
                     for gid, turn in ((31, -80), (41, 80))), "</objectgroup>",
                   size='width="8" height="1"')
        server = self.serve("sandbox", "--map", self.write("map", text), "--mods", "mods",
                            "--set", "game.plugins+=sight")
        seen = server.seat("player").do("show game")["tiled"]
        self.assertEqual([seen["cells"], seen["tiles"]], [[0, 1], [PLAIN, PLAIN, 15, 16]])
        self.assertEqual([seen["stamps"][2::10], seen["ignored"]], [[30], []])

    def test_an_infinite_map_takes_in_its_objects(self):
        game = self.open(tmx(layer([WALL], 'width="1" height="1"'), "<objectgroup>",
                             '<object type="dummy" x="-20"/><object x="900"/>',
                             '<object type="hero" y="20"/></objectgroup>', size='infinite="1"'))
        self.assertEqual(self.rows(game), ["d #", ""])

    def test_odd_maps_that_tiled_opens(self):
        empty = '<tileset firstgid="1"/>'
        loose = '<tileset firstgid="9"><tile id="1" type="wall"/></tileset>'
        usual = f'<tileset firstgid="1" {TILES}'
        embedded = usual.replace('<image source="t.png"/>', '<image format="png">'
                                 '<data encoding="base64">AAAA</data></image>')
        for text, rows, ignored in (
                (tmx(layer([WALL, 7, 1, 1, 1, 1])), ["#..", "..."], []),
                (tmx(layer([WALL, 9, 10, 1, 1, 1], 'name="a"'), tileset=loose + empty + usual),
                 ["#.#", "..."], ["layer a: tiles that are in no tileset"]),
                (tmx(layer([WALL] + [1] * 5), tileset=embedded), ["#..", "..."],
                 ["tileset t: its embedded image"]),
                (tmx(layer([WALL] + [1] * 5, 'width="2" height="3"')), ["#.", "..", ".."], []),
                (tmx('<layer/><layer><data><tile gid="2"/><tile gid="1"/></data></layer>'),
                 ["#.", ""], []),
                (tmj({"type": "tilelayer", "startx": -1, "starty": 1, "width": 2, "height": 1,
                      "data": [WALL, PLAIN]}, infinite=True), ["", "#."], [])):
            game = self.open(text, *STRICT)
            self.assertEqual([self.rows(game), game.do("get game.tiled.ignored")], [rows, ignored])

    def test_templates_share_a_tileset_however_they_spell_its_path(self):
        self.write("sets/t.tsx", "<tileset " + TILES)
        for name, path in (("a/b/c.tx", "../.././sets/t.tsx"), ("sets/d.tx", "t.tsx")):
            self.write(name, f'<template><tileset firstgid="5" source="{path}"/>'
                       '<object gid="8"/></template>')
        game = self.open(objects(
            '<object template="a/b/c.tx" y="16"/><object template="sets/d.tx" x="16" y="16"/>',
            tileset='<tileset firstgid="1" source="sets/t.tsx"/>'))
        self.assertEqual(game.do("get game.tiled.images"), ["sets/t.png"])
        self.assertEqual(self.rows(game), ["dd.", "..."])

    def test_an_object_overrides_its_template_and_that_its_tile(self):
        self.write("sets/t.tsx", "<tileset " + TILES)
        self.write("sets/guard.tx", '<template><tileset firstgid="11" source="t.tsx"/>'
                   f'<object gid="14">{properties(life_hp=5, side="green")}</object></template>')
        game = self.open(objects(
            '<object name="a" gid="4" x="0" y="16"/>',
            '<object name="b" template="sets/guard.tx" x="16" y="16"/>',
            '<object name="c" template="sets/guard.tx" x="32" y="16">'
            f'{properties(life_hp=7, melee_damage=9)}</object>'), *STRICT)
        self.assertEqual([game.do(f"get {name}.life.hp") for name in "abc"], [3, 5, 7])
        self.assertEqual([game.do(f"get {name}.life.max") for name in "abc"], [30, 30, 30])
        self.assertEqual([game.do(f"get {name}.object.side") for name in "ab"], ["red", "green"])
        self.assertEqual(game.do("get c.melee.damage"), 9)

    def test_a_tile_of_a_kind_spawns_it(self):
        game = self.open(tmx(properties(match_title="Yard"), layer([PLAIN, DUMMY, 0, 0, 0, 0])))
        self.assertEqual(game.do("get dummy@1,0.life.hp"), 3)
        self.assertEqual(game.do("get game.tiled.tiles")[:2], [PLAIN, 0])
        self.assertEqual(game.do("get game.match.title"), "Yard")

    def test_properties_of_every_type(self):
        self.write("mods/post.ini", "[part post]\nnext = object\nwatches = cell\nspeed = fixed\n"
                   "awake = bool\nsays = text\nmarks = list of int\n")
        members = {"speed": 1.5, "awake": True, "says": 'Halt {"\nnow', "marks": "1, 2"}
        guard = {"id": 1, "name": "guard", "type": "dummy", "x": 0, "y": 0, "properties": [
            {"name": "post", "type": "class", "value": members},
            {"name": "post.next", "type": "object", "value": 2},
            {"name": "post.watches", "type": "object", "value": 3}]}
        others = [{"id": 2, "name": "Player One", "type": "hero", "x": 16, "y": 0},
                  {"id": 3, "point": True, "x": 40, "y": 20},
                  {"id": 4, "name": "guard", "type": "dummy", "x": 0, "y": 16},
                  {"id": 5, "name": "Old Tom", "type": "dummy", "x": 16, "y": 16}]
        as_json = tmj({"type": "tilelayer", "data": [PLAIN] * 6},
                      {"type": "objectgroup", "objects": [guard, *others]})
        as_xml = objects(
            '<object id="1" name="guard" type="dummy"><properties>',
            '<property name="post" type="class">\n' + properties(speed=1.5, awake="true"),
            '</property><property name="post.says">Halt {"\nnow</property>',
            '<property name="post.marks" value="1, 2"/>',
            '<property name="post.next" type="object" value="2"/>',
            '<property name="post.watches" type="object" value="3"/></properties></object>',
            '<object id="2" type="hero" x="16"/><object id="3" x="40" y="20"><point/></object>')
        for text in (as_json, as_xml):
            game = self.open(text, "--mods", self.mods, *STRICT)
            self.assertEqual(game.do("show guard")["post"],
                             {**members, "marks": [1, 2], "next": "hero", "watches": "2,1"})

    def test_another_games_objects_are_errors_unless_the_game_is_lenient(self):
        for line, error in (('<object type="Chest"/>', "5: the game has no kind 'chest'"),
                            (f'<object type="dummy">{properties(hp=3)}</object>',
                             "5: the property 'hp' names no field")):
            self.refused(objects(line), error, *STRICT)
            self.assertEqual(self.open(objects(line)).do("get game.tiled.skipped"),
                             ["chest"] if "Chest" in line else [])
        self.refused(tmx(layer(GIDS, inside=properties(terrain="lava"))), "4: the game has no "
                     "terrain 'lava'", *STRICT)

    def test_a_save_opens_restarts_and_replays_without_the_maps_files(self):
        self.write("art/sets/t.tsj", json.dumps(JSON_TILES))
        self.write("art/d.tj", json.dumps({"type": "template", "object": {"type": "dummy"}}))
        self.write("art/a.tmx", tmx(
            layer(GIDS), '<objectgroup><object template="d.tj"/></objectgroup>',
            tileset='<tileset firstgid="1" source="sets/t.tsj"/>'))
        game = self.game("sandbox", "--map", "art/a.tmx", "--save", "a.save")
        self.assertEqual(game.do("get game.tiled.images"), ["sets/t.png"])
        start, moved = game.do("hash"), game.do("use move right", "hash")
        game.close()
        shutil.rmtree(self.folder / "art")
        self.turnwise("replay", "a.save")
        game = self.game("sandbox", "--save", "a.save")
        self.assertEqual([game.do("hash"), game.do("restart", "hash")], [moved, start])
        game.close()
        self.turnwise("replay", "a.save")

    def test_broken_cells_are_refused_with_line_and_cause(self):
        for line, error in (
                (layer(GIDS[1:]), "4: this layer has 5 cells, but its width and height make 6"),
                (layer(GIDS * 2), "4: this layer has more than the 6 cells"),
                (layer([1, 1, "\n1", "\nx", 1, 1]), "6: cell 4 is no tile's number"),
                (layer([1 << 32] * 6), "4: cell 1 is no tile's number"),
                ('<objectgroup><object><polygon points="0,0 1"/></object></objectgroup>',
                 "4: the points are broken"),
                (layer([DUMMY] * 6, 'offsetx="16"'), "4: this layer's offset moves a dummy off"),
                (layer(GIDS, 'opacity="half"'), "4: opacity cannot be 'half'"),
                (layer(GIDS).replace("csv", "hex"), "4: the encoding 'hex' is unknown"),
                (binary_layer("AAAA\n*", ""), "5: the cells are not base64"),
                (binary_layer("AAAA", "lzma"), "4: the compression 'lzma' is unknown"),
                (binary_layer(packed(GIDS, "zlib")[:-8], "zlib"), "4: the zlib cells are damaged"),
                (binary_layer(packed(GIDS, "gzip"), "zstd"), "4: the zstd cells are damaged"),
                (binary_layer(packed([0] * 10 ** 6, "gzip"), "gzip"), "4: this layer has more"),
                (binary_layer(packed([0] * 60, "zstd"), "zstd"), "4: this layer has more"),
                ("<group>" * 200, "4: the elements are nested too deeply"),
                ("<layer>", "5: the XML is broken: mismatched tag")):
            self.refused(tmx(line), "bad.tmx:" + error)

    def test_broken_maps_are_refused_with_file_line_and_cause(self):
        def dummy(**values):
            return objects('<object type="dummy">', properties(**values), "</object>")

        self.write("broken.tsx", '<tileset tileheight="1">\n<tile id="first"/></tileset>')
        far = '<layer><data encoding="csv"><chunk x="9000" y="9000" width="1" height="1">1</chunk>'
        for text, error in (
                ("", "bad.tmx:1: it is neither XML nor JSON"),
                ("<tileset " + TILES, "bad.tmx:1: this is a 'tileset', where a Tiled map"),
                ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "bad.tmx:1: the DOCTYPE has"),
                (tmx(layer(GIDS), tileset=""), "bad.tmx:4: this layer uses tile 1, which is in no"),
                ('{"properties": {"a": ' + "[" * 200 + "]" * 200 + "}}", "nested too deeply"),
                (tmx(size='width="3"'), "bad.tmx:2: this map has no height"),
                (tmx(size='width="3" height="-2"'), "bad.tmx:2: height cannot be '-2'"),
                (tmx(size='width="40000" height="1"'), "bad.tmx:2: a level cannot be 40000 by 1"),
                (tmx(layer([1]), size='width="9000" height="9000"'), "bad.tmx:4: the layers have"),
                (tmx(far, "</data></layer>", size='infinite="1"'), "bad.tmx:2: at 9001 by 9001"),
                (tmx(tileset='<tileset firstgid="1" source="gone.tsx"/>'),
                 "bad.tmx:3: gone.tsx: cannot be read"),
                (tmx(tileset='<tileset firstgid="1" source="broken.tsx"/>'),
                 "broken.tsx:2: id cannot be 'first'"),
                (tmx(tileset='<tileset firstgid="1" source="bad.tmx"/>'), "2: this is a 'map'"),
                (objects('<object type="dummy" x="48"/>'), "bad.tmx:5: this dummy is off the map"),
                (dummy(life_hpp=1), "bad.tmx:6: no field is called 'life.hpp'; did you mean"),
                (dummy(life_hp="lots"), "bad.tmx:6: hp cannot be 'lots'"),
                (dummy(seat="nobody"), "bad.tmx:5: cannot spawn dummy: 'nobody' is not among"),
                ('{\n"a": [1,\n}', "bad.tmx:3: the JSON is broken"),
                ('{"width": 1,\n"width": 2}', "bad.tmx:1: this map has 'width' twice"),
                (tmj({"type": "objectgroup", "objects": [{"type": "dummy", "x": None}]}),
                 "x cannot be 'null'"),
                ('{"name": "package"}', "bad.tmx:1: this is no Tiled map"),
                (tmj({"name": '{"', "type": "group"}, {"type": "tilelayer", "data": [1.5] * 6}),
                 "bad.tmx:35: cell 1 is no tile's number")):
            self.refused(text, error)
        for name in ("oblique", "round"):
            self.refused(tmx().replace("orthogonal", name), f"2: the orientation '{name}' cannot")
            self.refused(tmj(orientation=name), f"1: the orientation '{name}' cannot")


if __name__ == "__main__":
    main(supervised=False)
