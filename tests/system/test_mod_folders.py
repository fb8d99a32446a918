"""Where mods are found, mods that are folders, and switching them off."""

import shutil

from harness import main
from modding import SETTINGS, USER_MODS, Case, hit_points


class Folders(Case):
    small_dungeon = True

    def test_a_folder_is_watched_from_its_arrival_to_its_removal(self):
        game = self.dungeon()
        game.do("hash")
        self.write("mods/tough/more.ini", "[patch kind hero]\nmelee.damage = 9\n")
        self.assertEqual(game.do("get hero.melee.damage"), 3)
        self.write("mods/tough/mod.ini", hit_points(40))
        self.assertEqual((game.do("get hero.life.max"), game.do("get hero.melee.damage")), (40, 9))
        self.write("mods/tough/mod.ini", hit_points(50))
        self.assertEqual(game.do("get hero.life.max"), 50)
        self.write("mods/tough/mod.ini", hit_points("many"))
        self.assertRegex(game.reload(), "refused tough/mod.ini .*mods/tough/mod.ini:2:")
        (self.mods / "tough" / "mod.ini").unlink()
        self.assertIn("removed mods/tough/more.ini", game.reload())
        self.assertEqual((game.do("get hero.life.max"), game.do("get hero.melee.damage")), (30, 3))

    def test_what_is_nearly_a_mod_gets_one_notice(self):
        for name in "mine/mine.ini", "Win/Mod.ini", "LOUD.INI", "tweak.ini.txt", "notes/a.txt":
            self.write(f"mods/{name}", hit_points(40))
        game = self.dungeon()
        self.assertEqual(game.do("reload", "get hero.life.max"), 30)
        self.assertCountEqual([notice.partition(" is not loaded; ")[0] for notice in game.notices],
                              ["mods/mine", "mods/Win", "mods/LOUD.INI", "mods/tweak.ini.txt"])

    def test_a_mod_that_is_too_deep_or_still_packed_is_named(self):
        for name in "frail-1.0/frail/mod.ini", "a/b/c/mod.ini", "tough.zip", "Strong-2.ZIP":
            self.write(f"mods/{name}", hit_points(40))
        self.write("mods/strong/mod.ini", "[kind ox]\n")
        self.install("pouch", folder="mods/pouch-1.0")
        game = self.dungeon()
        self.assertEqual(game.do("get hero.life.max"), 30)
        deep = "is not loaded; it is too deep, so move it up into mods"
        self.assertCountEqual(game.notices, [
            f"mods/frail-1.0/frail {deep}", f"mods/a/b/c {deep}", f"mods/pouch-1.0/pouch.so {deep}",
            "mods/tough.zip is not loaded; unpack it"])
        listed = self.turnwise("mods", "dungeon", "--mods", "mods").stderr
        self.assertCountEqual(listed.splitlines(), game.notices)

    def test_the_folder_settings_of_windows_are_passed_over(self):
        self.write("mods/tough/mod.ini", hit_points(40))
        for name in "desktop.ini", "tough/Desktop.ini":
            self.write(f"mods/{name}", "[.ShellClassInfo]\r\n")
        game = self.dungeon()
        self.assertEqual((game.do("get hero.life.max"), game.notices), (40, []))

    def test_layers_go_by_the_mods_name_and_then_mod_ini_first(self):
        for name, number in (("b/mod.ini", 41), ("b/a.ini", 42), ("c.ini", 43), ("d/mod.ini", 44)):
            self.write("mods/a.ini", hit_points(40))
            self.write(f"mods/{name}", hit_points(number))
            self.assertEqual(self.dungeon().do("get hero.life.max"), number)

    def test_a_folder_may_hold_plugins_and_be_given_itself(self):
        self.install("pouch", folder="mods/bags")
        self.write("mods/bags/mod.ini", "[patch kind rat]\nparts += pouch\n")
        for folder in ("mods", "mods/bags", "mods/bags/"):
            game = self.game("dungeon", "--map", self.room(), "--mods", folder)
            self.assertEqual(game.do("count kind=rat pouch"), 1)

    def test_the_users_mods_are_for_one_game_and_can_be_left_out(self):
        self.write(f"{USER_MODS}/tough.ini", hit_points(40))
        self.write(SETTINGS, "[patch kind hero]\nmelee.damage = 9\n")
        game = self.dungeon()
        self.assertEqual(game.do("get hero.life.max"), 40)
        self.write(f"{USER_MODS}/tough.ini", hit_points(50))
        self.assertEqual(game.do("get hero.life.max"), 50)
        self.assertNotIn("tough", self.turnwise("mods", "sokoban").stdout)
        bare = self.dungeon("--no-user")
        self.assertEqual((bare.do("get hero.life.max"), bare.do("get hero.melee.damage")), (30, 3))
        self.env["XDG_DATA_HOME"] = str(self.folder / "data")
        self.write("data/turnwise/mods/dungeon/tough.ini", hit_points(60))
        self.assertEqual(self.dungeon().do("get hero.life.max"), 60)

    def test_only_play_makes_the_users_folder(self):
        self.turnwise("run", "dungeon")
        self.assertFalse((self.folder / USER_MODS).exists())
        self.turnwise("play", "dungeon", "--json")
        self.assertTrue((self.folder / USER_MODS).is_dir())

    def test_a_mod_being_worked_on_takes_the_place_of_its_installed_self(self):
        self.install("pouch", folder=USER_MODS)
        game = self.dungeon()
        game.do("hash")
        self.install("pouch", folder="mods/pouch")
        said = game.reload()
        self.assertRegex(said, f"switched off .*{USER_MODS}/pouch.so")
        self.assertRegex(said, r"loaded plugin pouch .*\(mods/pouch/pouch.so\)")
        shutil.rmtree(self.mods / "pouch")
        self.assertRegex(game.reload(), f"loaded plugin pouch .*{USER_MODS}")


class Switches(Case):
    small_dungeon = True

    def switch_off(self, game, names):
        self.write(SETTINGS, f"[game]\nmods_off = {names}\n")
        return game.reload()

    def test_each_sort_of_mod_goes_off_and_comes_back_with_its_state(self):
        self.turnwise("new", "plugin", "zap")
        self.compile("zap/zap.c", "mods/zap-1.0.so")
        self.write("mods/tough.ini", hit_points(40))
        self.write("mods/Strong/mod.ini", "[patch kind hero]\nmelee.damage = 9\n")
        game = self.dungeon()
        game.do("use zap")
        self.assertEqual(self.switch_off(game, "zap, tough, strong").count("switched off"), 3)
        self.assertIn("zap", game.refusal("use zap"))
        self.assertEqual((game.do("get hero.life.max"), game.do("get hero.melee.damage")), (30, 3))
        self.assertEqual(self.switch_off(game, "none").count("loaded "), 4)
        self.assertEqual(game.do("use zap", "get hero.zap.uses"), 2)
        self.assertEqual((game.do("get hero.life.max"), game.do("get hero.melee.damage")), (40, 9))

    def test_none_of_its_code_runs(self):
        self.write("loud.c", '#include <turnwise/plugin.h>\nTW_PLUGIN("loud", "1.0.0", "");\n'
                             "void tw_setup(tw_ctx *tw) {}\n__attribute__((constructor))\n"
                             'static void mark(void) { fclose(fopen("ran", "w")); }\n')
        self.compile("loud.c", "mods/loud.so")
        self.turnwise("run", "dungeon", "--mods", "mods", "--set", "game.mods_off=loud")
        self.assertFalse((self.folder / "ran").exists())
        self.turnwise("run", "dungeon", "--mods", "mods")
        self.assertTrue((self.folder / "ran").exists())

    def test_a_broken_mod_is_quiet_until_it_is_switched_on(self):
        self.write("mods/junk.so", "no plugin")
        self.write("mods/wrong.ini", hit_points("many"))
        self.write(SETTINGS, "[game]\nmods_off = junk, wrong\n")
        game = self.dungeon()
        self.assertEqual(game.reload(), "")
        said = self.switch_off(game, "none")
        for part in ("refused junk.so", "refused wrong.ini", "reloaded "):
            self.assertIn(part, said)

    def test_one_that_another_needs_stays_on(self):
        self.install("lender")
        self.install("borrower")
        game = self.dungeon()
        game.do("hash")
        self.assertRegex(self.switch_off(game, "lender"), "refused dungeon.ini.*needs 'lender'")
        self.assertEqual(self.switch_off(game, "lender, borrower").count("switched off"), 2)

    def test_a_misspelt_name_is_told_once_and_a_mod_cannot_switch(self):
        self.write("mods/tough.ini", hit_points(40))
        game = self.dungeon()
        self.assertRegex(self.switch_off(game, "tuogh"), "dungeon.ini:2: .*did you mean 'tough'")
        self.write("mods/bully.ini", "[game]\nmods_off = tough\n")
        said = game.reload()
        self.assertIn("bully.ini:2: a mod cannot switch mods off", said)
        self.assertNotIn("tuogh", said)
        self.assertEqual(game.do("get hero.life.max"), 40)


if __name__ == "__main__":
    main(supervised=False)
