"""Dropping plugins in, swapping them, and refusing the ones that cannot be used."""

import json
import shutil

from harness import Case, main


class Plugins(Case):
    def scaffold(self, step, output):
        source = self.folder / "zap" / "zap.c"
        if not source.exists():
            self.turnwise("new", "plugin", "zap")
        changed = source.read_text().replace("#define STEP 1\n", f"#define STEP {step}\n")
        return self.compile(self.write("changed.c", changed), output)

    def blank(self, output, **defines):
        quoted = {"NAME", "VERSION", "MORE", "CONTENT"}
        return self.compile("blank", output, *(f"-D{k}={json.dumps(v) if k in quoted else v}"
                                               for k, v in defines.items()))

    def test_a_new_ability_is_dropped_in_and_swapped_with_no_reload(self):
        game = self.game("dungeon", "--mods", "mods")
        self.assertIn("no ability is called 'zap'", game.refusal("use zap"))
        self.scaffold(1, "mods/zap.so")
        self.assertEqual(game.do("use zap", "use zap", "get hero.zap.uses"), 2)
        shutil.copyfile(self.scaffold(10, "zap.so"), self.mods / "zap.so")
        self.assertEqual(game.do("use zap", "get hero.zap.uses"), 12)
        self.assertEqual(game.do("undo 2", "get hero.zap.uses"), 1)
        self.scaffold(100, "zap.so").rename(self.mods / "zap.so")
        self.assertEqual(game.do("use zap", "get hero.zap.uses"), 101)
        self.assertEqual([notice.split(" (")[0] for notice in game.notices],
                         ["loaded plugin zap 0.1.0"] + 2 * ["swapped plugin zap 0.1.0"])
        self.assertLessEqual(len((self.folder / "zap" / "zap.c").read_text().splitlines()), 30)

    def test_a_slow_writer_is_waited_for(self):
        built = self.scaffold(1, "zap.so").read_bytes()
        game = self.game("dungeon", "--mods", "mods")
        game.do("hash")
        with open(self.mods / "zap.so", "wb") as file:
            game.do("hash")
            file.write(built)
        game.do("use zap")
        self.assertEqual(game.notices, ["loaded plugin zap 0.1.0 (mods/zap.so)"])

    def test_a_late_mod_gives_the_hash_of_an_early_one(self):
        late = self.game("dungeon", "--mods", "mods")
        late.do("use move up")
        self.scaffold(1, "mods/zap.so")
        early = self.game("dungeon", "--mods", "mods")
        self.assertEqual(late.do("use zap", "hash"), early.do("use move up", "use zap", "hash"))

    def test_a_bad_file_is_refused_by_name_and_the_old_build_goes_on(self):
        good = self.scaffold(1, "mods/zap.so").read_bytes()
        game = self.game("dungeon", "--mods", "mods")
        half = len(good) // 2
        cases = [(good[:cut], "cut short") for cut in (0, 3, 100, half, len(good) - 1)]
        cases += [(good[:half] + bytes(len(good) - half), "damaged"), (b"hello", "not a plugin")]
        for defines, cause in (
                ({"NO_MANIFEST": 1}, "no manifest"), ({"NO_SETUP": 1}, "no tw_setup"),
                ({"ABI": 2}, "built for ABI 2."), ({"MORE": "needs = ghost"}, "needs 'ghost'"),
                ({"MORE": "needs = life >= 2"}, "version 1.0.0 is loaded"),
                ({"MORE": "conflicts = walk < 3"}, "conflicts with 'walk'"),
                ({"MORE": "needs = zap"}, "leads back"), ({"VERSION": "one"}, "no version"),
                ({"SETUP": "not_defined_anywhere()"}, "not_defined_anywhere"),
                ({"SETUP": "__builtin_abort()"}, "SIGABRT"),
                ({"SETUP": 'TW_LABEL(tw, "life")'}, "both plugin 'life'"),
                ({"SETUP": 'tw_need_event(tw, "damgae")'}, "did you mean 'damage'"),
                ({"CONTENT": "[patch kind hero]\nlife.hpp = 1"}, "zap.so(content):2: ")):
            cases.append((self.blank("bad.so", NAME="zap", **defines).read_bytes(), cause))
        for uses, (content, cause) in enumerate(cases, 1):
            with self.subTest(cause):
                game.notices = []
                self.write("mods/zap.so", content)
                self.assertEqual(game.do("reload", "use zap", "get hero.zap.uses"), uses)
                self.assertEqual(len(game.notices), 1, game.notices)
                self.assertRegex(game.notices[0], r"refused zap.so \(the old build keeps running")
                self.assertIn(cause, game.notices[0])

    def test_a_refused_mod_loads_when_its_need_arrives(self):
        self.blank("mods/a.so", NAME="late", MORE="needs = early >= 1.2 < 2")
        self.write("mods/junk.so", "junk")
        game = self.game("dungeon", "--mods", "mods")
        game.do("use wait")
        self.assertEqual(len(game.notices), 2)
        self.blank("mods/z.so", NAME="early", VERSION="1.10")
        self.assertRegex(game.reload(), "(?s)loaded plugin late.*loaded plugin early")

    def test_load_order_is_needs_then_names_whatever_the_files_are_called(self):
        self.blank("mods/1.so", NAME="zz_c")
        self.blank("mods/2.so", NAME="zz_a", MORE="optional = zz_c, absent")
        self.blank("mods/3.so", NAME="zz_b", SETUP='TW_LABEL(tw, "mark")')
        self.blank("mods/4.so", NAME="zz_b")
        value = json.loads(self.turnwise("mods", "dungeon", "--mods", "mods", "--json").stdout)
        plugins = value["value"]["plugins"]
        self.assertEqual([plugin["name"] for plugin in plugins[-3:]], ["zz_b", "zz_c", "zz_a"])
        self.assertEqual(plugins[-3]["declares"], {"part": ["mark"]})
        self.assertIn("both the plugin 'zz_b'", value["value"]["refused"][0]["reason"])
        self.assertRegex(self.turnwise("mods", "dungeon").stdout, r"walk 1.0.0 .*\n +ability +move")

    def test_layers_win_in_order_and_lists_add_up(self):
        def hero(*flags):
            game = self.game("dungeon", "--mods", "mods", *flags)
            added = [name for name in game.do("get hero.abilities.own") if len(name) == 1]
            return game.do("get hero.melee.damage"), added

        self.assertEqual(hero(), (3, []))
        self.blank("mods/m.so", CONTENT="[ability a]\nextends = wait\n"
                   "[patch kind hero]\nmelee.damage = 4\nabilities += a")
        self.assertEqual(hero(), (4, ["a"]))
        self.write("mods/b.ini", "[ability b]\nextends = wait\n"
                   "[patch kind hero]\nmelee.damage = 5\nabilities += b")
        self.assertEqual(hero(), (5, ["a", "b"]))
        self.write(".config/turnwise/dungeon.ini", "[patch kind hero]\nmelee.damage = 6")
        self.assertEqual(hero(), (6, ["a", "b"]))
        self.assertEqual(hero("--set", "kind.hero.melee.damage=7", "--set=kind hero.abilities-=a"),
                         (7, ["b"]))

    def test_an_ini_edit_is_noticed_while_the_game_waits(self):
        self.write("mods/m.ini", "[patch kind hero]\nmelee.damage = 5\n")
        game = self.game("dungeon", "--mods", "mods")
        self.assertEqual(game.do("get hero.melee.damage"), 5)
        self.write("mods/m.ini", "[patch kind hero]\nmelee.damage = 8\n")
        self.assertEqual(game.do("get hero.melee.damage"), 8)
        self.write("mods/m.ini", "[patch kind hero]\nmelee.damage = lots\n")
        self.assertEqual(game.do("get hero.melee.damage"), 8)
        self.assertIn("mods/m.ini:2: melee.damage cannot be 'lots'", game.notices[-1])
        (self.mods / "m.ini").unlink()
        self.wait_for(lambda: game.do("get hero.melee.damage") == 3)

    def test_what_a_plugin_prints_stays_out_of_the_json(self):
        self.blank("mods/loud.so", SETUP='puts("hello")')
        done = self.turnwise("run", "dungeon", "--mods", "mods", "--json", stdin="count goblin\n",
                             status=1)
        self.assertFalse(json.loads(done.stdout)["ok"])
        self.assertIn("hello", done.stderr)


if __name__ == "__main__":
    main()
