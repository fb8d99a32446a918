"""Mods that build on mods: manifests, the order of layers, versions, and what bad mods cost."""

import itertools
import json
import shutil

from harness import main, sample
from modding import SETTINGS, USER_MODS, Case, hit_points

YETI = "[kind yeti]\nparts = life\nlife.hp = 5\n"
TYPO = "[patch kind hero]\nlife.hpp = 1\n"


def manifest(**keys):
    return "[mod]\n" + "".join(f"{key} = {value}\n" for key, value in keys.items())


class Mods(Case):
    small_dungeon = True

    def mod(self, name, text="", /, **keys):
        return self.write(f"mods/{name}", (manifest(**keys) if keys else "") + text)

    def plugin(self, output, name, setup="", **defines):
        (self.folder / output).parent.mkdir(parents=True, exist_ok=True)
        return self.compile("blank", output, f"-DSETUP={setup}", *(
            f"-D{key.upper()}={json.dumps(value)}"
            for key, value in {"name": name, **defines}.items()))

    def listing(self, *flags):
        done = self.turnwise("mods", "dungeon", "--mods", "mods", "--json", *flags)
        return json.loads(done.stdout)["value"]

    def refused(self, *flags):
        return {each["file"].removeprefix("mods/"): each["reason"]
                for each in self.listing(*flags)["refused"]}

    def get(self, field, *flags):
        game = self.dungeon(*flags)
        value = game.do(f"get {field}")
        game.close()  # or it would go on reloading the mods that the test writes next
        return value

    def clear(self):
        shutil.rmtree(self.mods)
        self.mods.mkdir()


class Patches(Mods):
    def yeti(self):
        game = self.dungeon()
        game.do("spawn yeti 2,2 as it")
        self.assertEqual(game.notices, [])
        return game.do("get it.life.hp"), game.do("count kind=yeti undead")

    def test_a_patch_follows_its_definition_wherever_the_two_are(self):
        patch = "[patch kind yeti]\nparts += undead\nlife.hp = 9\n"
        for early, late in ("a.ini", "b.ini"), ("a/mod.ini", "a/z.ini"), ("a.so", "b.ini"):
            with self.subTest(early):
                self.clear()
                if early == "a.so":
                    self.plugin("mods/a.so", "a", content=patch)
                else:
                    self.mod(early, patch)
                self.mod(late, YETI)
                self.assertEqual(self.yeti(), (9, 1))
        self.clear()
        self.mod("one.ini", patch + YETI)
        self.assertEqual(self.yeti(), (9, 1))

    def test_patches_keep_their_own_order_and_raise_no_warning_over_the_definition(self):
        self.mod("a.ini", "[patch kind yeti]\nlife.hp = 7\n")
        self.mod("m.ini", YETI)
        self.assertEqual(self.turnwise("mods", "dungeon", "--mods", "mods").stderr, "")
        self.mod("z.ini", "[patch kind yeti]\nlife.hp = 8\n")
        self.assertEqual(self.yeti(), (8, 0))

    def test_the_same_for_what_a_mod_tunes_but_the_user_has_the_last_word(self):
        def cost():
            said = self.turnwise("config", "dungeon", "ability.nap.cost", "--mods", "mods").stdout
            return said.split()[2]

        self.plugin("mods/nap.so", "nap", 'TW_ABILITY(tw, .name = "nap", .use = (void *)tw_setup)')
        self.mod("a.ini", "[patch ability nap]\ncost = 3\n")
        self.mod("b.ini", "[ability nap]\ncost = 2\n")
        self.assertEqual(cost(), "3")
        (self.mods / "b.ini").unlink()
        self.write(SETTINGS, "[ability nap]\ncost = 4\n")
        self.assertEqual(cost(), "4")


class Manifests(Mods):
    def test_a_mod_comes_after_what_it_needs_whatever_sort_either_is(self):
        def install(sort, name, number, more):
            if sort == "so":
                self.plugin(f"mods/{name}.so", name, content=hit_points(number), more=more)
            else:
                self.mod(name + sort, f"[mod]\n{more}\n{hit_points(number)}")

        sorts = ".ini", "/mod.ini", "so"
        for key, addon, base in sample(itertools.product(("needs", "optional"), sorts, sorts), 8):
            with self.subTest(addon=addon, base=base, key=key):
                self.clear()
                install(addon, "addon", 41, f"{key} = base")
                install(base, "base", 42, "")
                self.assertEqual(self.get("hero.life.max"), 41)
                self.assertEqual(self.turnwise("mods", "dungeon", "--mods", "mods").stderr, "")

    def test_what_is_not_met_is_refused_at_its_line(self):
        self.mod("yetis-1.2/mod.ini", YETI, name="Yetis", version="1.2")
        self.mod("plain.ini", "[kind ox]\n")
        for keys, cause in (
                ({"needs": "yeti"}, ":2: the mod 'addon' needs 'yeti', which is not loaded; "
                                    "did you mean 'yetis'"),
                ({"needs": "yetis >= 1.10"}, ":2: the mod 'addon' needs 'yetis >= 1.10', and "
                                             "version 1.2 is loaded"),
                ({"optional": "yetis < 1"}, "version 1.2 is loaded"),
                ({"needs": "plain >= 1"}, "mods/plain.ini has no version"),
                ({"needs": "life >= 2"}, "version 1.0.0 is loaded"),
                ({"conflicts": "yetis < 2"}, ":2: the mod 'addon' conflicts with 'yetis'"),
                ({"conflicts": "plain"}, "conflicts with 'plain'"),
                ({"needs": "yetis ~ 1"}, "write such as"),
                ({"version": "one"}, ":2: 'one' is no version"),
                ({"name": "my mod"}, "cannot name a mod"),
                ({"need": "yetis"}, "did you mean 'needs'"),
                ({"needs": "yetis >= 1.2 < 2, plain, life", "optional": "absent > 3",
                  "conflicts": "yetis < 1, absent"}, None)):
            with self.subTest(keys):
                self.mod("addon.ini", hit_points(40), **keys)
                refused = self.refused()
                self.assertEqual(list(refused), ["addon.ini"] if cause else [])
                self.assertIn(cause or "", refused.get("addon.ini", ""))
        listed = [(each.get("name"), each.get("version")) for each in self.listing()["files"]]
        self.assertEqual(listed, [(None, None), ("yetis", "1.2"), ("addon", "")])

    def test_a_cycle_and_a_misplaced_section(self):
        self.mod("a.ini", needs="b")
        self.mod("b.ini", needs="a")
        self.mod("c/mod.ini", "[kind ox]\n")
        self.mod("c/more.ini", version="1")
        self.mod("fine.ini", hit_points(40))
        refused = self.refused()
        self.assertEqual(list(refused), ["a.ini", "b.ini", "c/more.ini"])
        self.assertIn("move that to mod.ini", refused["c/more.ini"])
        self.assertEqual(self.get("hero.life.max"), 40)
        self.write(SETTINGS, manifest(version="1"))
        self.assertIn("dungeon.ini:1: only a mod has a [mod] section",
                      self.turnwise("run", "dungeon", status=2).stderr)

    def test_a_folder_comes_in_whole_or_not_at_all(self):
        self.mod("addon/mod.ini", needs="base")
        self.mod("addon/more.ini", hit_points(40))
        self.mod("base/mod.ini", YETI)
        self.mod("base/more.ini", TYPO)
        self.assertIn("'base', which is not loaded; it is switched off or refused",
                      self.refused()["addon/mod.ini"])
        game = self.dungeon()
        self.assertEqual(game.do("get hero.life.max"), 30)
        self.assertIn("none of that mod's files is loaded", game.notices[1])
        self.assertIn("yeti", game.refusal("spawn yeti 2,2"))
        (self.mods / "base/more.ini").unlink()
        self.assertEqual(game.do("reload", "spawn yeti 2,2", "get hero.life.max"), 40)

    def test_an_edit_to_one_file_tells_of_the_error_in_another(self):
        self.mod("addon/mod.ini", needs="ghost")
        self.mod("addon/more.ini", TYPO)
        game = self.dungeon()
        game.do("hash")
        self.mod("addon/mod.ini", version="1")
        self.assertIn("refused addon/more.ini", game.reload())

    def test_what_another_needs_stays_until_both_go(self):
        self.mod("addon.ini", hit_points(40), needs="yetis")
        base = self.mod("yetis/mod.ini", YETI, version="1")
        game = self.dungeon()
        game.do("hash")
        shutil.rmtree(base.parent)
        self.assertRegex(game.reload(), "refused to remove yetis/mod.ini.*needs 'yetis'")
        (self.mods / "addon.ini").unlink()
        self.assertEqual(game.reload().count("removed "), 2)

    def test_the_name_in_the_manifest_switches_it_off(self):
        self.mod("download-7/mod.ini", hit_points(40), name="tough")
        self.assertEqual(self.get("hero.life.max", "--set", "game.mods_off=tough"), 30)

    def test_a_built_plugin_keeps_the_manifest_of_its_folder(self):
        self.turnwise("new", "plugin", "zap")
        self.write("zap/mod.ini", manifest(needs="zoo >= 1") + hit_points(41))
        self.turnwise("build", "zap", "mods")
        self.assertIn("zap.so(content):2: the plugin 'zap' needs 'zoo'", self.refused()["zap.so"])
        self.write("base/zoo.ini", manifest(version="1") + hit_points(42))
        self.assertEqual(self.get("hero.life.max", "--mods", "base"), 41)
        self.turnwise("check", "mods/zap.so", "--mods", "base", "--game", "sandbox", "--matches", 1)

    def test_a_folder_and_its_plugin_must_agree_on_the_version(self):
        self.plugin("mods/zap/zap.so", "zap", version="1.0")
        self.mod("zap/mod.ini", version="2.0")
        self.assertIn("its plugin gives 1.0", self.refused()["zap/mod.ini"])

    def test_a_manifest_as_people_save_it(self):
        text = "; mine\n" + manifest(Name="Addon", NEEDS="Base>=1") + hit_points(41)
        self.mod("base.ini", hit_points(42), version="1")
        for encoding in "utf-16", "utf-8-sig":
            self.write("mods/a.ini", text.replace("\n", " \r\n").encode(encoding))
            self.assertEqual(self.get("hero.life.max"), 41)


class With(Mods):
    def test_it_takes_any_sort_of_mod_and_follows_its_coming_and_going(self):
        self.mod("bridge.ini", "[patch kind hero]\nwith = Yetis, life\nlife.max = 40\n")
        game = self.dungeon()
        for name, keys in ("yetis.ini", {}), ("yetis/mod.ini", {}), ("y.ini", {"name": "yetis"}):
            self.assertEqual(game.do("reload", "get hero.life.max"), 30)
            path = self.mod(name, YETI, **keys)
            self.assertEqual(game.do("reload", "get hero.life.max"), 40)
            self.assertEqual(self.get("hero.life.max", "--set", "game.mods_off=yetis"), 30)
            path.unlink()

    def test_a_file_that_is_named_after_a_plugin_does_not_pass_for_it(self):
        self.mod("mcts.ini", "[kind ox]\n")
        self.mod("zap.ini", "[patch kind hero]\nwith = zap\nlife.max = 40\n")
        self.mod("other.ini", "[patch kind hero]\nwith = mcts\nlife.max = 50\n")
        self.assertEqual(self.get("hero.life.max"), 30)
        self.plugin("mods/zap.so", "zap")
        self.assertEqual(self.get("hero.life.max"), 40)

    def test_it_holds_for_the_list_of_plugins(self):
        def added():
            return {each["name"] for each in self.listing()["plugins"]} & {"mcts", "greedy"}

        self.mod("a.ini", "[game]\nwith = mcts\nplugins += greedy\n"
                          "[game]\nwith = yetis\nplugins += mcts\n")
        self.assertEqual(added(), set())
        self.mod("yetis.ini", YETI)
        self.assertEqual(added(), {"mcts", "greedy"})
        self.write(SETTINGS, "[game]\nwith = yetis\nmods_off = a\n")
        self.assertIn("dungeon.ini:3: 'mods_off' cannot depend on 'with'",
                      self.turnwise("run", "dungeon", "--mods", "mods", status=2).stderr)


class Versions(Mods):
    def test_the_newer_loads_whatever_the_files_are_called(self):
        for old, new in (("1.9", "1.10"), ("2.0-beta", "2.0"), ("2.0-rc.9", "2.0-rc.10"),
                         ("1+99", "1.0.1")):
            for names in ("a", "b"), ("b", "a"):
                with self.subTest(new, names=names):
                    self.mod(f"{names[0]}/mod.ini", YETI + hit_points(41), name="m", version=old)
                    self.mod(f"{names[1]}/mod.ini", YETI + hit_points(42), name="m", version=new)
                    game = self.dungeon()
                    self.assertEqual((game.do("get hero.life.max"), game.notices), (42, [
                        f"mods/{names[0]} is not loaded; mods/{names[1]} is a newer 'm', "
                        f"version {new}"]))

    def test_plugins_and_the_files_in_their_folders(self):
        self.plugin("mods/zap-1/zap.so", "zap", version="1.9")
        self.mod("zap-1/mod.ini", "[patch kind hero]\nmelee.damage = 9\n")
        self.plugin("mods/zap-2.so", "zap", version="1.10", content=hit_points(42))
        self.mod("zap.ini", YETI)
        listed = self.listing()
        self.assertEqual(listed["off"], ["mods/zap-1/mod.ini", "mods/zap-1/zap.so"])
        self.assertEqual((listed["refused"], len(listed["files"])), ([], 1))
        self.assertEqual((self.get("hero.life.max"), self.get("hero.melee.damage")), (42, 3))

    def test_an_update_arrives_is_broken_and_leaves_while_the_game_runs(self):
        self.mod("m.ini", YETI + hit_points(41))
        game = self.dungeon()
        game.do("hash")
        newer = self.mod("m-2.ini", YETI + TYPO, name="m", version="2")
        self.assertRegex(game.reload(), "^refused m-2.ini")
        self.assertEqual((game.do("get hero.life.max"), self.get("hero.life.max")), (41, 41))
        self.mod("m-2.ini", YETI + hit_points(42), name="m", version="2")
        self.assertEqual(game.do("reload", "get hero.life.max"), 42)
        newer.unlink()
        self.assertEqual(game.do("reload", "get hero.life.max"), 41)

    def test_the_same_version_twice_and_an_older_one_that_is_worked_on(self):
        self.write(f"{USER_MODS}/m-9.ini", manifest(name="m", version="9") + hit_points(49))
        self.mod("a.ini", hit_points(41), name="m", version="1")
        self.mod("b.ini", hit_points(42), name="m", version="1.0")
        self.assertIn("both the mod 'm'", self.refused()["b.ini"])
        self.assertEqual(self.get("hero.life.max"), 41)


class BadMods(Mods):
    supervised = True

    def start(self, good, bad, status=0, flags=()):
        """How many catalogs the start builds, and the files that it refuses."""
        self.clear()
        self.plugin("mods/counter.so", "counter", 'puts("set up")')
        for i in range(good):
            self.mod(f"m{i:03}.ini", f"[part p{i}]\nv = 1\n")
        for i, text in enumerate(bad):
            self.mod(f"m{i * good // len(bad):03}x.ini", text)
        said = self.turnwise("run", "dungeon", "--mods", "mods", *flags, status=status).stderr
        return said.count("set up"), [line.split()[1] for line in said.splitlines()
                                      if line.startswith("refused")]

    def test_the_count_of_attempts_follows_neither_the_good_mods_nor_the_bad(self):
        mixed = [TYPO, "[mod]\nneeds = ghost\n", "[kind\n", "[patch kind ghost]\nx = 1\n"]
        for bad, most in ([], 1), ([TYPO], 2), (2 * [TYPO], 5), (64 * [TYPO], 15), (16 * mixed, 16):
            with self.subTest(len(bad)):
                attempts, refused = self.start(150, bad)
                self.assertIn(attempts, range(1, most + 1))
                self.assertEqual([name.endswith("x.ini:") for name in refused], len(bad) * [True])

    def test_errors_that_come_out_one_at_a_time_cost_a_few_attempts_each(self):
        attempts, refused = self.start(40, [101 * f"[patch kind ghost{i}]\n" for i in range(8)])
        self.assertEqual(len(refused), 8)
        self.assertLessEqual(attempts, 3 * 8 + 2)

    def test_an_error_that_shows_in_the_games_files_is_traced_by_halves(self):
        attempts, refused = self.start(150, ["[game]\nplugins -= melee\n",
                                             "[game]\nplugins -= textmap\n"])
        self.assertEqual(refused, ["m000x.ini:", "m075x.ini:"])
        self.assertLess(attempts, 25)

    def test_an_error_of_the_game_itself_is_laid_to_no_mod(self):
        attempts, refused = self.start(150, [], 2, ("--set", "kind.hero.life.hpp=1"))
        self.assertEqual((attempts, refused), (1, []))

    def test_a_game_that_cannot_start_names_only_the_mod_that_it_lacks(self):
        def refusals():
            said = self.turnwise("run", "dungeon", "--mods", "mods", "--set",
                                 "kind.yeti.life.max=3", *more, status=2).stderr
            return [line.split()[1] for line in said.splitlines() if line.startswith("refused")]

        self.mod("base.ini", YETI + "[part fur]\n")
        self.mod("tuning.ini", "[patch kind hero]\nparts += fur\n")
        more = "--set", "game.plugins-=melee"
        self.assertEqual(refusals(), [])
        more = ()
        self.mod("base.ini", YETI + "[part fur]\n" + TYPO)
        self.assertIn("base.ini:", refusals())

    def test_a_good_mod_whose_errors_a_bad_one_caused_gets_in(self):
        self.mod("a.ini", "[kind yeti]\nlife.hpp = 1\n")
        self.mod("b.ini", YETI)
        self.mod("c.ini", "[patch kind yeti]\nlife.hp = 9\n")
        self.mod("d.ini", TYPO)
        self.assertEqual(list(self.refused()), ["a.ini", "d.ini"])

    def test_mods_that_need_each_other_get_in_beside_bad_ones(self):
        self.mod("a.ini", "[part fur]\n[kind yeti]\nparts = claws\n")
        self.mod("m.ini", "[game]\nplugins -= melee\n")
        self.mod("n.ini", TYPO)
        self.mod("z.ini", "[part claws]\n[kind bear]\nparts = fur\n")
        self.assertEqual(list(self.refused()), ["m.ini", "n.ini"])
        self.assertIn("refused mods/m.ini: ",
                      self.turnwise("mods", "dungeon", "--mods", "mods").stdout)
        self.clear()
        self.mod("0.ini", "[kind yeti]\nlife.hpp = 1\n")
        self.mod("a.ini", "[part fur]\n[kind yeti]\nparts = claws\n")
        self.mod("z.ini", "[part claws]\n[kind bear]\nparts = fur\n")
        self.assertEqual(list(self.refused()), ["0.ini"])
        self.mod("0.ini", "[game]\nplugins -= textmap\n", needs="a, z")
        self.assertEqual(list(self.refused()), ["0.ini"])


if __name__ == "__main__":
    main(supervised=False)
