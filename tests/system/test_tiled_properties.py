"""A Tiled map's properties: each sets something, is an error, or is listed as ignored."""

import json
from xml.sax.saxutils import quoteattr

from harness import main
from screens import InTerminal
from tiled_maps import (DUMMY, PLAIN, STRICT, TILES, WALL, Opening, layer, objects, properties, tmj,
                        tmx)

BAG = """\
[part bag]
count = int
weight = fixed
hue = colour
note = text
owner = object
spot = cell
numbers = list of int
notes = list of text
hues = list of colour
friends = list of object
route = list of cell
[part lucky]
"""


def as_xml(sort, value, name=None):
    """A value is plain, a class's members or a list's items. Each of those has a sort too."""
    tag, named = ("item", "") if name is None else ("property", f' name="{name}"')
    if sort == "class":
        return f'<{tag}{named} type="class">{all_as_xml(value)}</{tag}>'
    if sort == "list":
        return f'<{tag}{named} type="list">{"".join(as_xml(*item) for item in value)}</{tag}>'
    text = f"{value:g}" if sort == "float" else str(value)
    return f'<{tag}{named} type="{sort}" value={quoteattr(text)}/>'


def all_as_xml(members):
    return f'<properties>{"".join(as_xml(*v, name) for name, v in members.items())}</properties>'


def as_json(sort, value):
    """The members of a class lose their sorts, as they do in Tiled's JSON."""
    if sort == "class":
        return {name: as_json(*member) for name, member in value.items()}
    if sort == "list":
        return [{"type": item[0], "value": as_json(*item)} for item in value]
    return value


def all_as_json(members):
    return [{"name": name, "type": v[0], "value": as_json(*v)} for name, v in members.items()]


def both(own, of_map=()):
    """As TMX and as JSON: the dummy `d`, which has `own`, then the dummy `e` and a point at 2,1."""
    of_map = dict(of_map)
    others = [{"id": 2, "name": "e", "type": "dummy", "x": 16, "y": 0}, {"id": 3, "x": 40, "y": 20}]
    first = {"id": 1, "name": "d", "type": "dummy", "properties": all_as_json(own)}
    return (tmx(all_as_xml(of_map), layer([PLAIN] * 6) + "<objectgroup>",
                f'<object id="1" name="d" type="dummy">{all_as_xml(own)}</object>',
                '<object id="2" name="e" type="dummy" x="16"/><object id="3" x="40" y="20"/>',
                "</objectgroup>"),
            tmj({"type": "tilelayer", "data": [PLAIN] * 6},
                {"type": "objectgroup", "objects": [first, *others]},
                properties=all_as_json(of_map)))


class Properties(Opening):
    def setUp(self):
        super().setUp()
        self.write("mods/bag.ini", BAG)

    def open(self, text, *flags):
        return super().open(text, "--mods", "mods", *flags)

    def test_each_type_alone_and_in_a_class_on_an_object_and_on_the_map(self):
        given = {"count": ("float", 1e6), "weight": ("float", 6.103515625e-05),
                 "hue": ("color", "#ffff8000"), "note": ("string", "1e3, #ff000000"),
                 "owner": ("object", 2), "spot": ("object", 3),
                 "numbers": ("list", [("int", 4), ("int", -5)]),
                 "notes": ("list", [("string", "a, b"), ("string", "none"), ("string", "")]),
                 "hues": ("list", [("color", "#ff010203")]),
                 "friends": ("list", [("object", 2), ("object", 1)]),
                 "route": ("list", [("object", 3), ("string", "0,1")])}
        wanted = {"count": 1000000, "weight": 0.00006, "hue": "#ff8000", "note": "1e3, #ff000000",
                  "owner": "e", "spot": "2,1", "numbers": [4, -5], "notes": ["a, b", "none", ""],
                  "hues": ["#010203"], "friends": ["e", "d"], "route": ["2,1", "0,1"]}
        for members in ({f"Bag.{name}": v for name, v in given.items()}, {"bag": ("class", given)}):
            hashes = []
            for text in both(members, members):
                game = self.open(text, *STRICT)
                for name in ("d", "game"):
                    bag = game.do(f"show {name}")["bag"]
                    self.assertEqual({**bag, "weight": round(bag["weight"], 5)}, wanted, text)
                self.assertEqual(game.do("get game.tiled.ignored"), [])
                hashes.append(game.do("hash"))
            self.assertEqual(*hashes)

    def test_values_that_were_never_chosen(self):
        for text in both({"bag.hue": ("color", "#00000000"), "bag.owner": ("object", 0),
                          "bag.friends": ("object", 0), "bag.numbers": ("list", [])}):
            bag = self.open(text, *STRICT).do("show d")["bag"]
            self.assertEqual([bag[name] for name in ("hue", "owner", "friends", "numbers")],
                             [None, None, [], []])

    def test_a_class_with_no_members_adds_its_part(self):
        for text in both({"lucky": ("class", {}), "bag": ("class", {})}, {"lucky": ("class", {})}):
            game = self.open(text, *STRICT)
            self.assertEqual([game.do("count lucky"), game.do("get d.bag.count")], [2, 0])

    def test_a_tile_may_refer_to_an_object(self):
        tileset = f'<tileset firstgid="1" {TILES}'.replace(
            'name="life.max" value="30"', 'name="bag.spot" type="object" value="3"')
        game = self.open(tmx(layer([DUMMY] + [PLAIN] * 5), '<objectgroup><object id="3" x="40"/>',
                             "</objectgroup>", tileset=tileset))
        self.assertEqual(game.do("get dummy@0,0.bag.spot"), "2,0")

    def test_a_file_is_named_from_the_maps_folder(self):
        note = {"bag.note": ("file", "../lore/a.txt")}
        self.write("x/y/d.tx", f'<template><object type="dummy">{all_as_xml(note)}</object>'
                   "</template>")
        self.write("x/y/d.tj", json.dumps(
            {"type": "template", "object": {"type": "dummy", "properties": all_as_json(note)}}))
        for name in ("d.tx", "d.tj"):
            game = self.open(objects(f'<object name="d" template="x/y/{name}"/>'))
            self.assertEqual(game.do("get d.bag.note"), "x/lore/a.txt")

    def test_terrain_may_be_spelled_in_capitals_and_with_stray_spaces(self):
        game = self.open(tmx(layer([PLAIN] * 5 + [0], inside=properties(Terrain=" Marsh "))))
        self.assertEqual(self.rows(game), [",,,", ",,"])

    def test_a_value_that_does_not_fit_its_field_is_an_error(self):
        for name, value, error in (
                ("bag.count", ("list", [("int", 1)]), "bag.count holds no list"),
                ("bag.note", ("class", {}), "bag.note holds no class"),
                ("bag.note", ("object", 2), "bag.note holds no object or cell"),
                ("bag.numbers", ("list", [("string", "x")]), "numbers cannot be 'x'"),
                ("bag.numbers", ("list", [("string", "1, 2")]), "give each item one value"),
                ("bag.notes", ("list", [("list", [])]), "cannot be a list or a class"),
                ("bag.friends", ("list", [("object", 3)]), "refers to object 3, which is not in"),
                ("bag.spot", ("object", 9), "refers to object 9, which is not in"),
                ("bag.hue", ("color", "#ff12345g"), "cannot be '#ff12345g'"),
                ("bag", ("class", {"note": ("class", {"a": ("int", 1)})}), "'bag.note.a'")):
            for text in both({name: value}) + both({}, {name: value}):
                self.refused(text, error, "--mods", "mods", *STRICT)

    def test_all_that_has_no_effect_is_listed(self):
        self.write("d.tx", f'<template><object>{properties(lore=1)}</object></template>')
        tileset = f'<tileset firstgid="1" {TILES}'.replace(
            "<image", f'{properties(licence="free")}<tile id="0" type="grass">'
            f'{properties(soft=1)}</tile><tile id="9">{properties(unplaced=1)}</tile><image')
        text = tmx(properties(author="me", other_game=1), layer([PLAIN] * 6, 'name="l" mode="add"'),
                   f'<objectgroup name="o" class="wall">{properties(life_hp=1)}',
                   f'<object id="1" template="d.tx">{properties(life_max=2)}</object>',
                   f'<object id="2" type="dummy" name="Old Tom">{properties(hp=1, foreign_x=1)}'
                   f'{properties(bag_hue="#80ff0000", terrain="wall")}</object></objectgroup>',
                   tileset=tileset)
        game = self.open(text)
        self.assertEqual(game.do("get game.tiled.ignored"), [
            "layer l: the blend mode add", "layer o: life.hp", "layer o: the class wall",
            "map: author", "map: other.game", "object 1: life.max", "object 2: foreign.x",
            "object 2: hp", "object 2: terrain", "object 2: the name Old Tom",
            "object 2: the opacity of bag.hue", "template d.tx: lore", "tile 0 of tileset t: soft",
            "tile 0 of tileset t: the class grass", "tileset t: licence"])
        self.assertEqual(game.do("get dummy@0,0.bag.hue"), "#ff0000")

    def test_a_near_miss_of_a_terrain_or_kind_is_an_error_if_strict(self):
        walls = tmx(layer([WALL] * 6))
        for text, meant in (*((walls.replace("Wall", wrong), "wall")
                              for wrong in ("wal", "Walll", "wlal", "wsll")),
                            (walls.replace("Wall", "dumy"), "dummy"),
                            (tmx(layer([PLAIN] * 6, 'class="marhs"')), "marsh")):
            self.refused(text, f"did you mean '{meant}'?", *STRICT)
            self.open(text).do("hash")
        self.open(walls.replace("Wall", "scenery"), *STRICT).do("hash")

    def test_a_visual_a_seat_and_a_side_must_be_declared(self):
        for name in ("visual", "object_visual", "seat", "side"):
            text = objects(f'<object id="1" type="dummy">{properties(**{name: "nope"})}</object>')
            self.refused(text, "'nope'", *STRICT)
        game = self.open(text.replace('"side"', '"visual"'))
        self.assertEqual(game.do("get game.tiled.ignored"), ["object 1: visual"])

    def test_a_field_where_there_is_nothing_to_set_is_an_error_if_strict(self):
        hp = properties(life_hp=1)
        for text in (tmx(layer([PLAIN] * 6, inside=hp)), objects(f"<object>{hp}</object>"),
                     tmx(f"<group>{all_as_xml({'life': ('class', {'hp': ('int', 1)})})}</group>"),
                     objects().replace("<image", hp + "<image"),
                     objects().replace("<image", f'<tile id="0">{hp}</tile><image')):
            self.refused(text, "the property 'life.hp' sets nothing here", *STRICT)
        game = self.open(tmx(layer([PLAIN] * 6, 'name="l"', properties(collides=1))), *STRICT)
        self.assertEqual(game.do("get game.tiled.ignored"), ["layer l: collides"])


class InPlay(InTerminal):
    def test_a_near_miss_is_told_if_not_strict(self):
        self.write("a.tmx", tmx(layer([PLAIN, WALL] * 3)).replace("Wall", "wal"))
        self.play("sandbox", "--map", "a.tmx")
        self.see("'wall'?")


if __name__ == "__main__":
    main(supervised=False)
