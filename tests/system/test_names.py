"""A game whose author has misspelt a name, or left out a map or a plugin, is told so."""

import json
import re

from harness import ROOT, Case, main

GAME = """[game]
id = org.example.farm
plugins = phases, alternate, space, walk, rules, textmap, hud, screens
keep = name=dog
[level 1]
map = field.txt
[level 2]
map = field.txt
[part voice]
barks = 2
[terrain grass]
[kind dog]
name = dog
seat = player
parts = voice
abilities = move, wait
[legend]
grass = .
dog = @
[screen shed]
options = biscuit
[option biscuit]
text = Beg
[rule treat]
on = chosen
if = option == biscuit or option == continue
do = set @dog.voice.barks += 1
"""
BARK = """#include <turnwise/plugin.h>
TW_PLUGIN("bark", "1.0.0", "");
void tw_setup(tw_ctx *tw) {
    (void)TW_ID(filter, "voise");
    tw_need(tw, TW_SPACE_PART, "vioce");
}
"""


class Names(Case):
    def farm(self, old="", new="", more=""):
        self.assertIn(old, GAME)
        self.write("farm/field.txt", "@..\n")
        self.write("farm/game.ini", GAME.replace(old, new) + more)
        return "./farm"

    def errors(self, *arguments):
        return self.turnwise(*arguments, status=2).stderr

    def notes(self, game):
        reply = json.loads(self.turnwise("check", game, "--matches", 1, "--json").stdout)
        return [note.rpartition("/")[2] for note in reply["value"]["notes"]]

    def test_an_option_must_be_declared(self):
        self.assertIn("game.ini:26: there is no [option biscit]; did you mean 'biscuit'?",
                      self.errors("run", self.farm("== biscuit", "== biscit")))

    def test_check_tells_of_a_name_that_no_object_had(self):
        self.assertEqual(self.notes(self.farm("name=dog", "name=dgo")), [
            "game.ini:4: no object ever had the name 'dgo'; did you mean 'dog'?",
            "game.ini:4: no object ever met 'keep = name=dgo', so none would go on to the next "
            "level"])

    def test_a_name_that_play_gives_counts(self):
        more = ("[rule rename]\non = round\ndo = set @dog.object.name = hog\n"
                "do += set @hog.voice.barks = 1\n[rule typo]\non = chosen\n"
                "do = set @hogg.voice.barks = 1\n")
        self.assertEqual(self.notes(self.farm(more=more)),
                         ["game.ini:34: no object ever had the name 'hogg'; did you mean 'hog'?"])

    def test_check_tells_of_a_part_that_nothing_had(self):
        purse = "[part purse]\ncoins = 0\n"
        self.assertEqual(self.notes(self.farm(more=purse)), [
            "game.ini:28: no object ever had the part 'purse'; add it to the `parts` of a kind"])
        for given in ("[rule pay]\non = round\nif = false\ndo = add game.purse\n",
                      "[patch level 1]\npurse.coins = 1\n",
                      "[patch terrain grass]\nparts = purse\n"):
            self.assertEqual(self.notes(self.farm(more=purse + given)), [])

    def test_check_tells_of_a_part_that_a_rule_looks_for_on_the_wrong_kind(self):
        more = ("[part purse]\ncoins = 0\n[kind game]\nparts = purse\n"
                "[rule pay]\non = round\nwho = kind=dog\ndo = set purse.coins += 1\n")
        self.assertEqual(self.notes(self.farm(more=more)), [
            "game.ini:35: no object of the kind 'dog' ever had the part 'purse', which the kind "
            "'game' has; add it, or put its owner first, as in OBJECT.purse.FIELD"])
        by_level = more.replace("[kind game]", "[kind bank]").replace("kind=dog", "kind=game")
        for mended in (more.replace("set purse", "set game.purse"),
                       more + "if = false\ndo += add purse\n",
                       by_level + "[patch level 1]\npurse.coins = 1\n"):
            self.assertEqual(self.notes(self.farm(more=mended)), [])

    def test_check_tells_of_a_visual_or_a_title_screen_that_its_name_leaves_unused(self):
        more = "[visual dgo]\n[visual gras]\n[screen titel]\n"
        self.assertEqual(self.notes(self.farm(more=more)), [
            "game.ini:28: nothing seems to use [visual dgo]; did you mean 'dog'?",
            "game.ini:29: nothing seems to use [visual gras]; did you mean 'grass'?",
            "game.ini:30: nothing seems to use [screen titel]; did you mean 'title'?"])
        more += "[visual grass]\n[patch screen shed]\npicture = dgo\nnext = titel\n"
        self.assertEqual(self.notes(self.farm(more=more)), [])

    def test_a_speaker_may_have_a_capital(self):
        more = "[speaker rex]\n[patch screen shed]\nline += Rex: Woof\nline += Note: it barks\n"
        words = self.turnwise("extract", self.farm(more=more)).stdout
        self.assertIn('msgid "Woof"', words)
        self.assertIn('msgid "Note: it barks"', words)

    def test_a_name_in_a_filter_may_hold_a_comma(self):
        self.assertEqual(self.game(self.farm()).do("count name=gate,2"), 0)

    def test_an_error_gives_the_cure_for_a_slip_of_form(self):
        for old, new, cure in (
                ("= Beg", "= {voice.barks}", "an object comes first, as in {game.voice.barks}"),
                ("= Beg", "= {dog.barks}", "did you mean 'voice.barks'?"),
                ("name=dog", "dog, cat", "a filter takes no commas"),
                ("name=dog", "name=dog, voice", "a filter takes no commas"),
                ("keep = name=dog", "keep_parts = barks", "it is a field of the part 'voice'"),
                ("[level 2]", "[level2]", "did you mean [level 2]?"),
                ("[kind dog]", "[kind_dog]", "did you mean [kind dog]?")):
            with self.subTest(new):
                self.assertIn(cure, self.errors("run", self.farm(old, new)))

    def test_a_value_is_no_command(self):
        self.assertIn("write 'get dog.voice.barks'",
                      self.game(self.farm()).refusal("expect dog.voice.barks == 2"))

    def test_a_plugin_of_the_game_that_is_not_listed_is_named(self):
        self.write("farm/plugins/dig.lua", 'tw.ability("dig", { use = function() end })')
        self.assertIn("no ability is called 'dig'; check the spelling, or add the plugin that "
                      "declares it to [game] plugins, which leaves out plugins/dig.lua",
                      self.errors("run", self.farm("move, wait", "move, dig")))

    def test_a_misspelt_member_in_lua_is_told_from_a_part(self):
        farm = self.farm("screens\n", "screens, dig\n", "[patch kind dog]\nabilities += dig\n")
        for code, meant in ("at:neighbor('east')", "neighbour"), ("mvoe_to(nil)", "move_to"):
            self.write("farm/plugins/dig.lua", 'tw.ability("dig", { use = function(use) '
                       f'use.actor{"." if ":" in code else ":"}{code} end }})')
            self.assertIn(f"did you mean the member '{meant}'?", self.game(farm).refusal("use dig"))

    def test_a_text_takes_a_name_as_a_rule_writes_it(self):
        more = ("[patch option biscuit]\nif = {@dog.voice.barks}\n"
                "[patch level 1]\nscreens.start = shed\n")
        self.assertEqual(self.game(self.farm(more=more)).do("legal"), ["choose biscuit"])
        self.assertEqual(self.game(self.farm("barks = 2", "barks = 0", more)).do("legal"),
                         ["choose continue"])

    def test_a_level_among_those_with_maps_needs_one(self):
        cause = "level 2 has no map, though level 1 has; write 'map = FILE' under [level 2]"
        farm = self.farm("[level 2]", "[level 3]")
        game = self.game(farm)
        self.assertIn(f"game.ini:7: {cause}", game.refusal("level 2"))
        self.assertEqual(game.do("get game.match.level"), 1)
        self.assertIn(cause, self.turnwise("check", farm, "--matches", 2, status=1).stdout)
        self.assertIn(cause, self.errors("export", farm, "--target", "linux", "-o", "out"))
        farm = self.farm("[level 2]\nmap = field.txt", "[level 2]")
        self.assertIn(f"game.ini:7: {cause}", self.errors("run", farm, "--level", 2))

    def test_a_level_may_say_that_it_needs_no_map(self):
        game = self.game(self.farm("[level 2]\nmap = field.txt", "[level 2]\nmap ="), "--level", 2)
        self.assertIn("this match has no map", game.refusal("map"))

    def test_a_missing_plugin_is_named_once(self):
        said = self.errors("run", self.farm(", screens", ""))
        self.assertEqual(len(said.splitlines()), 1, said)
        self.assertIn("game.ini:20: no section is called 'screen'; add 'screens' to [game] plugins",
                      said)

    def test_so_is_that_of_every_bundled_section(self):
        owners = {}
        for source in (ROOT / "plugins").glob("*/*/*.c"):
            plugin, code = source.parent.name, source.read_text()
            owners.update((name, plugin)
                          for name in re.findall(r'TW_SECTION\(\s*tw,\s*\.name = "(\w+)"', code))
            if "TW_SETTINGS(" in code:
                owners[plugin] = plugin
        self.assertEqual(owners["rule"], "rules")
        for section, plugin in owners.items():
            self.write("bare/game.ini", f"[game]\n[{section}]\n")
            self.assertIn(f"add '{plugin}' to", self.errors("run", "./bare"))

    def test_export_names_the_line_of_an_id_and_no_temporary_file(self):
        self.write("farm/plugins/bark.c", BARK)
        said = self.errors("export", self.farm("screens\n", "screens, bark\n"), "--target", "linux",
                           "-o", "out")
        self.assertIn("plugins/bark.so: bark.c:4: in the filter 'voise'", said)
        self.assertIn("plugins/bark.so: no part is called 'vioce'", said)


if __name__ == "__main__":
    main(supervised=False)
