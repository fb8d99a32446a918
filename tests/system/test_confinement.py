"""A mod's content or a save cannot name a path outside its own folders."""

import json
import os
import shutil

import yard
from harness import BLANK, main
from screens import InWindow, png_of
from tiled_maps import GIDS, JSON_TILES, layer, tmx

OUTSIDE = "leads outside the mod's folder"
ANNEX = """/* A map format that asks for the file that its setting names. */
#include <turnwise/plugin.h>
TW_PLUGIN("annex", "1.0.0", "");
typedef struct { tw_name file; } Settings;
static tw_status load(tw_ctx *tw, const tw_map *map) {
    const Settings *settings = tw_settings(tw);
    return tw_map_file(tw, tw_text(tw, settings->file)) ? TW_OK : TW_FAILED;
}
void tw_setup(tw_ctx *tw) {
    TW_SETTINGS(tw, Settings, TW_FIELD_AS(Settings, file, "text"));
    TW_MAP_FORMAT(tw, .name = "annex", .load = load);
}
"""


def tiled_map(tileset):
    return tmx(layer(GIDS), tileset=f'<tileset firstgid="1" source="{tileset}"/>')


class Mods(yard.Case):
    def setUp(self):
        super().setUp()
        self.write("private/file", "@dd\n")
        self.write("private/t.tsj", json.dumps(JSON_TILES))
        self.write("mods/m/art/own", "@...d\n")
        self.write("mods/more/file", "@dd\n")
        self.own = self.mods / "m"
        (self.own / "link").symlink_to(self.folder / "private/file")
        (self.own / "door").symlink_to("../../private")
        (self.own / "broken").symlink_to("../../private/later")
        (self.own / "alias").symlink_to("art/own")

    def with_mod(self, text, game="yard", status=0):
        self.write("mods/m/mod.ini", text)
        return self.turnwise("run", game, "--mods", "mods", stdin="map", status=status)

    def test_no_key_leads_out(self):
        for key in ("[game]\nmap", "[level 1]\nmap", "[sheet s]\nfile", "[sound s]\nfile",
                    "[music s]\nfile"):
            for path in (self.folder / "private/file", "../../private/file", "../more/file", "link",
                         "door/file", "door/later", "broken", "none/../../more/file", "door/../x"):
                with self.subTest(key=key, path=path):
                    done = self.with_mod(f"{key} = {path}")
                    self.assertIn(f"mods/m/mod.ini:2: '{path}' {OUTSIDE}", done.stderr)
                    self.assertEqual(len(done.stdout.splitlines()), 3)
            for path in ("art/own", "alias", "art/../art/own"):
                self.assertEqual(self.with_mod(f"{key} = {path}").stderr, "")

    def test_a_map_is_the_mods_own_or_else_the_games(self):
        self.write("yard/other.txt", "@.d\n")
        self.assertEqual(self.with_mod("[game]\nmap = art/own").stdout, "h...d\n")
        self.assertEqual(self.with_mod("[game]\nmap = other.txt").stdout, "h.d\n")

    def test_the_player_may_name_any_path(self):
        done = self.turnwise("run", "yard", "--set", "game.map=../private/file", stdin="map")
        self.assertEqual(done.stdout, "hdd\n")

    def test_nor_does_content_embedded_in_a_plugin(self):
        for text, cause in (("[game]\\nmap = ../private/file", OUTSIDE),
                            ("[sound s]\\nfile = ../private/file", "embeds no file")):
            self.write("p.c", '#include <turnwise/plugin.h>\nTW_PLUGIN("p", "1.0.0", "");\n'
                       f'TW_CONTENT("{text}");\nvoid tw_setup(tw_ctx *tw) {{}}')
            self.compile("p.c", "mods/p.so")
            self.assertRegex(self.with_mod(BLANK).stderr, rf"p.so\(content\):2: .*{cause}")

    def test_a_mod_names_no_content_or_plugin_by_path(self):
        self.write("private/a.ini", BLANK)
        self.assertIn("mod.ini:2: only the game's own game.ini can name content",
                      self.with_mod("[game]\ncontent += ../private/a.ini").stderr)
        self.assertIn("mod.ini:2: there is no plugin '../plugins/paths'",
                      self.with_mod("[game]\nplugins += ../plugins/paths").stderr)

    def test_its_ini_files_are_its_own(self):
        (self.own / "a.ini").symlink_to("../../private/file")
        os.mkfifo(self.own / "b.ini")
        said = self.with_mod(BLANK).stderr
        self.assertIn(f"a.ini: is a link that {OUTSIDE}", said)
        self.assertIn("b.ini: cannot be read: it is not a file", said)
        self.assertNotIn("@dd", said)

    def test_build_embeds_nothing_from_outside(self):
        self.turnwise("new", "plugin", "zap")
        (self.folder / "zap/a.png").symlink_to("../private/file")
        self.assertIn(f"zap/a.png: is a link that {OUTSIDE}",
                      self.turnwise("build", "zap", status=2).stderr)

    def test_its_maps_tilesets_stay_inside(self):
        shutil.copy(self.folder / "private/t.tsj", self.own / "art")
        for path, status in (("../art/t.tsj", 0), ("../../../private/t.tsj", 2),
                             ("../door/t.tsj", 2), (self.folder / "private/t.tsj", 2)):
            self.write("mods/m/maps/a.tmx", tiled_map(path))
            said = self.with_mod("[patch level 1]\nmap = maps/a.tmx", "sandbox", status).stderr
            self.assertEqual(f"a.tmx:3: '{path}' {OUTSIDE}" in said, status == 2, said)

    def test_its_keys_write_no_file(self):
        for command in ("save ../x", 'SA"VE" x', "view screenshot x", 'expect refused "" save x',
                        "use wait | save x"):
            self.assertIn("mod.ini:2: a mod's key cannot write a file",
                          self.with_mod(f"[keys]\nx = {command}").stderr)
        self.assertEqual(self.with_mod("[keys]\nx = view screenshot").stderr, "")


class Saves(yard.Case):
    def test_a_saves_map_reads_no_file_from_disk(self):
        self.compile(self.write("annex.c", ANNEX), "mods/annex.so")
        for name in "ab":
            self.write(name, BLANK)
        flags = ("yard", "--mods", "mods", "--map", "yard/yard.txt", "--save", "s")
        self.turnwise("run", *flags, "--set", "annex.file=../a", stdin="restart")
        self.turnwise("run", *flags, "--set", "annex.file=../a", stdin="restart")
        done = self.turnwise("run", *flags, "--set", "annex.file=../b", stdin="restart", status=1)
        self.assertIn("the save does not hold the map's file '../b'", done.stderr)

    def test_a_replay_takes_no_path_from_a_save(self):
        """Each of these would not fit if it were taken, as the last is."""
        self.turnwise("run", "yard", "--save", "s", stdin="use wait")
        for override, taken in (("sheet.none.file=/x", False), ("Sound none FILE =/x", False),
                                ("music.none.file=/x", False),
                                ("theme.font_files=" + "/x," * 99, False),
                                ("game.content+=/x.ini", False), ("sheet.none.size=1", True)):
            self.sql("s", f"INSERT INTO sources VALUES ('--set', '{override}', '')")
            said = self.turnwise("replay", "s", "--game", "yard").stderr
            self.assertEqual(f"{override} does not fit" in said, taken, said)


class Images(InWindow):
    COLOUR = 0x13a5c7

    def setUp(self):
        super().setUp()
        self.write("private/t.png", png_of([[self.COLOUR]]))

    def map_of(self, image):
        return tmx(layer([1] * 6), tileset='<tileset firstgid="1" tilewidth="1" tileheight="1">'
                   f'<image source="{image}"/></tileset>')

    def assert_not_shown(self, *flags):
        self.play("sandbox", *flags, focus=False)
        self.wait_for(lambda: "t.png is outside the folder" in self.said())
        self.assertIsNone(self.find(self.COLOUR))
        self.stop()

    def test_a_mods_map_shows_none_from_outside(self):
        self.write("mods/m/a.tmx", self.map_of("../../private/t.png"))
        self.write("mods/m/mod.ini", "[patch level 1]\nmap = a.tmx")
        self.assert_not_shown("--level", 1, "--mods", "mods")

    def test_a_save_from_another_copy_of_the_game_shows_this_copys(self):
        self.write("one/yard/game.ini", "[game]\nplugins = tiled\nmap = a.tmx\n[terrain floor]\n")
        self.write("one/yard/a.tmx", self.map_of("t.png"))
        (self.folder / "private/t.png").rename(self.folder / "one/yard/t.png")
        self.turnwise("run", "one/yard", "--save", "s")
        (self.folder / "one").rename(self.folder / "two")
        self.play("two/yard", "--save", "s", focus=False)
        self.wait_for(lambda: self.find(self.COLOUR))

    def test_a_save_shows_one_from_outside_only_if_the_player_gives_the_map(self):
        self.write("saves/a.tmx", self.map_of("../private/t.png"))
        self.turnwise("run", "sandbox", "--map", "saves/a.tmx", "--save", "saves/s")
        self.assert_not_shown("--save", "saves/s")
        self.play("sandbox", "--save", "saves/s", "--map", "saves/a.tmx", focus=False)
        self.wait_for(lambda: self.find(self.COLOUR))


if __name__ == "__main__":
    main(supervised=False)
