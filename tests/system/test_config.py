"""`turnwise config` and `turnwise mods` show who set what, and who overrode it."""

import json
import re

import yard
from harness import ROOT, main
from yard import line_of


class Config(yard.Case):
    def rows(self, *arguments):
        said = self.turnwise("config", "yard", *arguments, "--mods", "mods").stdout
        return [re.sub(" +; ", " ; ", line) for line in said.splitlines()]

    def ask(self, command, *arguments):
        return json.loads(
            self.turnwise(command, "yard", *arguments, "--mods", "mods", "--json").stdout)

    def test_a_value_and_all_that_it_overrode(self):
        self.write("mods/a.ini", "[patch kind hero]\nlife.hp = 9\n")
        self.write(".config/turnwise/yard.ini", "\n[patch kind hero]\nlife.hp = 11\n")
        self.assertEqual(self.rows("kind.hero.life.hp", "--set", "kind.hero.life.hp=12"), [
            "kind.hero.life.hp = 12 ; --set kind.hero.life.hp=12",
            f"    overrode = 11 ; {self.folder}/.config/turnwise/yard.ini:3",
            "    overrode = 9 ; mods/a.ini:2",
            f"    overrode = 30 ; {line_of('life.hp = 30')}, inherited from creature",
            "    overrode = 10 ; default of the plugin 'life'"])

    def test_lists_are_merged(self):
        self.write("mods/a.ini", "[patch kind hero]\nabilities -= wait, move\ncarries = creature\n")
        self.write("mods/b.ini", "[patch kind hero]\nabilities += wait\ncarries += creature\n")
        self.assertEqual(self.rows("kind.hero.abilities")[:3], [
            "kind.hero.abilities = attack, fireball, wait ; merged",
            "    from += wait ; mods/b.ini:2", "    from -= wait, move ; mods/a.ini:2"])
        self.assertEqual(self.ask("config", "kind.hero.carries")["value"][0]["value"],
                         "creature, creature")
        self.assertEqual(self.ask("config")["warnings"], [])

    def test_defaults(self):
        self.write("mods/a.ini", "[ability fireball]\nradius = 2\n"
                   "[ability nova]\nextends = fireball\nradius = 3\n")
        values = {each["key"]: each for each in self.ask("config")["value"]}
        for key, value, default in [
                ("game.budget", "200000", "200000"), ("game.seats", "player", "player"),
                ("ability.attack.reach", "1", "1"), ("ability.fireball.radius", "2", "1"),
                ("ability.nova.radius", "3", "1"), ("ability.nova.damage", "5", "5"),
                ("kind.hero.mana.max", "6", "6")]:
            self.assertEqual((values[key]["value"], values[key]["default"]), (value, default), key)
        self.assertEqual(values["ability.nova.radius"]["lines"], [
            {"op": "=", "value": "2", "file": "mods/a.ini", "line": 2, "overridden": True,
             "inherited_from": "fireball"},
            {"op": "=", "value": "3", "file": "mods/a.ini", "line": 5, "overridden": False}])

    def test_two_mods_that_set_one_key(self):
        self.install("flawed")
        self.write("mods/a.ini", "[patch kind hero]\nlife.hp = 9\n[kind imp]\nlife.hp = 1\n")
        self.write("mods/b.ini", "[patch kind hero]\nlife.hp = 12\nabilities = wait\n")
        for command in ("config", "mods"):
            hp, abilities = warnings = self.ask(command)["warnings"]
            self.assertIn("mods/b.ini:2: two mods set kind.hero.life.hp, and '= 12' here wins over "
                          "'= 9' at mods/a.ini:2", hp)
            self.assertRegex(abilities, r"'\+= rub' at mods/flawed.so\(content\):3; write \+=")
            self.assertEqual(self.turnwise(command, "yard", "--mods", "mods").stderr.splitlines(),
                             warnings)
        listed = self.ask("mods")["value"]
        self.assertEqual(listed["files"][0], {
            "file": "mods/a.ini", "defines": ["[kind imp]"],
            "sets": [f"kind.hero.life.hp = 9; overrides {line_of('life.hp = 30')}; "
                     "overridden by mods/b.ini:2"]})
        [flawed] = [plugin for plugin in listed["plugins"] if plugin["name"] == "flawed"]
        self.assertEqual(flawed["sets"], [
            "kind.hero.parts += charm", "kind.hero.abilities += rub; overridden by mods/b.ini:3"])

    def test_mods_shows_what_a_plugin_replaces(self):
        self.write("nap.c", '#include <turnwise/plugin.h>\n'
                   'TW_PLUGIN("nap", "1.0.0", "needs = walk");'
                   '\nstatic tw_status nap(tw_ctx *tw, const tw_use *use) { return TW_OK; }\n'
                   'void tw_setup(tw_ctx *tw) {\n'
                   '    TW_ABILITY(tw, .name = "wait", .flags = TW_REPLACES, .use = nap);\n}\n')
        self.compile("nap.c", "mods/nap.so")
        self.assertRegex(self.turnwise("mods", "yard", "--mods", "mods").stdout,
                         r"nap 1.0.0 .*\n.*\n +replaces +ability wait of walk\n")

    def test_plugins_that_name_the_same_cue_replace_nothing(self):
        listed = self.turnwise("mods", "match3").stdout
        self.assertIn("boss 1.0.0", listed)
        self.assertNotIn("replaces", listed)

    def test_an_ability_is_listed_once_however_often_it_is_wrapped(self):
        plugins = json.loads(self.turnwise("mods", "dungeon", "--json").stdout)["value"]["plugins"]
        [rules] = [plugin for plugin in plugins if plugin["name"] == "rules"]
        self.assertEqual(rules["declares"]["wraps"].count("attack"), 1)

    def test_a_mods_own_keys_are_listed_only_once_another_touches_them(self):
        self.write("mods/a.ini", "[kind imp]\nparts = life\nparts += solid\nlife.hp = 2\n")
        self.write("mods/b.ini", "[patch kind imp]\nlife.hp = 3\n")
        self.assertEqual([listed["sets"] for listed in self.ask("mods")["value"]["files"]],
                         [["kind.imp.life.hp = 2; overridden by mods/b.ini:2"],
                          ["kind.imp.life.hp = 3; overrides mods/a.ini:4"]])

    def test_one_mod_in_two_files_and_a_mod_that_is_off(self):
        self.write("mods/big/mod.ini", "[patch kind hero]\nlife.hp = 9\n")
        self.write("mods/big/more.ini", "[patch kind hero]\nlife.hp = 8\n")
        self.write("mods/small.ini", "[patch kind hero]\nlife.hp = 7\n")
        listed = self.ask("mods", "--set", "game.mods_off=small")
        self.assertEqual((listed["value"]["off"], listed["warnings"]), (["mods/small.ini"], []))

    def test_a_wrong_key(self):
        said = self.turnwise("config", "yard", "kind.heor", status=2).stderr
        self.assertIn("did you mean 'kind.hero'?", said)

    def test_every_line_of_a_bundled_game_is_where_it_is_said_to_be(self):
        for game in (ROOT / "config").glob("*/game.ini"):
            settings = json.loads(self.turnwise("config", game, "--json").stdout)["value"]
            self.assertEqual(len({each["key"] for each in settings}), len(settings))
            files = {}
            for setting in settings:
                for line in setting["lines"]:
                    if line["file"].endswith(".ini"):
                        if line["file"] not in files:
                            files[line["file"]] = (ROOT / line["file"]).read_text().splitlines()
                        key = re.split("[-+]?=", files[line["file"]][line["line"] - 1])[0]
                        self.assertTrue(setting["key"].endswith(key.strip().lower()), line)
            self.assertTrue(files)


if __name__ == "__main__":
    main(supervised=False)
