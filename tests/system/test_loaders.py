"""Scripts are plugins like any other, whatever their language. This one is the fixture toy.c."""

import json
import shutil

import modding
from harness import BUILD, ROOT, main, plain_faults

HEADER = "(ini\n[patch kind hero]\nparts += tally\nabilities += tally\n{}ini)\n"


def tally(step=1, ini="", more=""):
    return HEADER.format(ini) + f"part tally\nadd tally {step}\n{more}"


class Case(modding.Case):
    small_dungeon = True

    def setUp(self):
        super().setUp()
        shutil.copy(BUILD / "tests" / "toy.so", self.mods)

    def listing(self, *arguments):
        done = self.turnwise("mods", "dungeon", "--mods", "mods", "--json", *arguments)
        value = json.loads(done.stdout)
        self.warnings = "\n".join(value.get("warnings", []))
        self.refused = "\n".join(each["reason"] for each in value["value"]["refused"])
        return {plugin["name"]: plugin for plugin in value["value"]["plugins"]}

    def count(self, game):
        return game.do("use tally", "get hero.tally.count")


class Scripts(Case):
    def test_one_is_dropped_in_swapped_removed_and_back_and_every_state_is_freed(self):
        self.env["TOY_LOG"] = str(self.folder / "log")
        game = self.dungeon("--no-supervisor")
        game.do("hash")
        script = self.write("mods/tally.toy", tally())
        self.assertIn("loaded plugin tally 0.0.0 (mods/tally.toy)", game.reload())
        self.assertEqual(self.count(game), 1)
        self.assertEqual((self.folder / "log").read_text(), "made\n")
        self.write("mods/tally.toy", tally(10))
        self.assertIn("swapped plugin tally", game.reload())
        self.assertEqual(self.count(game), 11)
        self.write("mods/tally.toy", tally(5, more="nonsense\n"))
        self.assertIn("(the old build keeps running): mods/tally.toy:8: 'nonsense'", game.reload())
        self.assertEqual(self.count(game), 21)
        loader = (self.mods / "toy.so").rename(self.folder / "toy.so")
        self.assertIn("refused to remove toy.so", game.reload())
        script.unlink()
        self.assertIn("kept dormant until declared again: part tally", game.reload())
        loader.rename(self.mods / "toy.so")
        self.write("mods/tally.toy", tally(100))
        game.reload()
        self.assertEqual(self.count(game), 121)
        game.close()
        log = (self.folder / "log").read_text()
        self.assertEqual(log.count("made"), log.count("freed"))

    def test_its_comment_holds_its_manifest(self):
        self.write("mods/a.toy", "(ini\n[mod]\nname = First\nversion = 2.1\nneeds = z\nini)\n")
        self.write("mods/b.toy", "part b\n")
        self.write("mods/z.toy", "part z\n")
        self.write("mods/c.toy", "\n(ini\n[mod]\nconflicts = b\nini)\n")
        self.write("mods/d.toy", "part d\n(ini\n[kind\n")
        self.write("mods/e.toy", "(ini\n[mod]\nversion = 1 ini)\n")
        self.write("mods/f g.toy", "part f\n")
        self.write("mods/h.toy", "part h\n\n(ini\n[patch kind hero]\nlife.hq = 1\nini)\n")
        self.write("mods/i.toy", b"part i\n\xff\n")
        self.write("mods/j.toy", "\n" * (4 << 20) + "part j\n")
        self.write("mods/K.TOY", "part k\n")
        self.write("mods/l.toy.txt", "part l\n")
        plugins = self.listing()
        self.assertEqual([name for name, each in plugins.items() if each["sandboxed"]],
                         ["b", "z", "first"])
        self.assertEqual(plugins["first"]["version"], "2.1")
        self.assertEqual(plugins["b"]["declares"], {"part": ["b"]})
        self.assertEqual(plugins["toy"]["declares"], {})
        for error in ("c.toy:4: the plugin 'c' conflicts", "d.toy:2: this INI never ends",
                      "e.toy:3: 'ini)' shares its line", "'f g' cannot name", "h.toy:5: ",
                      "i.toy:2: ", "j.toy: is over the limit of 4 MiB"):
            self.assertIn(error, self.refused)
        for name in ("K.TOY", "l.toy.txt"):
            self.assertIn(f"{name} is not loaded; end its name with .toy", self.warnings)

    def test_a_save_lists_it_by_a_digest_that_line_ends_and_encodings_leave_alone(self):
        self.write("mods/tally.toy", tally())
        game = self.dungeon("--save", "s")
        self.count(game)
        game.close()
        crlf = tally().replace("\n", "\r\n")
        for text in (crlf.encode("utf-8-sig"), crlf.encode("utf-16"), tally().replace("\n", "\r")):
            self.write("mods/tally.toy", text)
            self.assertEqual(self.played(), [])
        self.write("mods/tally.toy", tally(2))
        self.assertEqual(self.played(), ["plugin tally has changed since the save was made"])

    def played(self):
        game = self.dungeon("--save", "s")
        game.do("hash")
        game.close()
        return game.notices

    def test_a_folder_has_modules_which_are_watched_and_stay_inside_it(self):
        self.write("mods/tally/tally.toy", HEADER.format("") + "use part.toy\nuse lib/step.toy\n")
        self.write("mods/tally/part.toy", "part tally\n")
        self.write("mods/tally/lib/step.toy", "add tally 1\n")
        game = self.dungeon()
        self.assertEqual(self.count(game), 1)
        self.write("mods/tally/lib/step.toy", "add tally 10\n")
        self.wait_for(lambda: game.do("hash") and "swapped plugin tally" in str(game.notices))
        self.assertEqual(self.count(game), 11)
        self.write("mods/tally/lib/step.toy", "\nwrong\n")
        self.assertIn("mods/tally/lib/step.toy:2: 'wrong' means nothing", game.reload())
        (self.mods / "tally/lib/step.toy").unlink()
        (self.mods / "tally/lib/step.toy").symlink_to(self.write("out/step.toy", "add tally 7\n"))
        self.assertIn("step.toy: is a link that leads outside", game.reload())
        self.assertEqual(game.reload(), "")
        shutil.rmtree(self.mods / "tally/lib")
        (self.mods / "tally/lib").symlink_to(self.folder / "out")
        self.assertIn("there is no module lib/step.toy", game.reload())
        self.assertEqual(self.count(game), 21)

    def test_a_renamed_folder_goes_by_its_manifest(self):
        self.write("mods/tally-main/mod.ini", "[mod]\nname = tally\nversion = 1.2\n")
        self.write("mods/tally-main/tally.toy", "use part.toy\n")
        self.write("mods/tally-main/part.toy", "part tally\n")
        self.write("mods/addon.ini", "[mod]\nneeds = tally >= 1.2\n")
        self.write("mods/pair/mod.ini", "[mod]\n")
        self.write("mods/pair/one.toy", "part one\n")
        self.write("mods/pair/two.toy", "part two\n")
        plugins = self.listing()
        self.assertEqual(self.refused, "")
        self.assertEqual({name: each["version"] for name, each in plugins.items()
                          if each["sandboxed"]}, {"tally": "1.2", "one": "0.0.0", "two": "0.0.0"})

    def test_one_named_after_the_game_leaves_the_users_others_alone(self):
        for name in "dungeon", "other":
            self.write(f".local/share/turnwise/mods/dungeon/{name}.toy", f"part {name}_part\n")
        self.assertLessEqual({"dungeon", "other"}, set(self.listing()))

    def test_its_ini_is_confined_as_any_mods(self):
        self.write("secret.png", "x")
        for name, ini in dict(a="[sheet s]\nfile = ../../secret.png", b="[game]\nmap = /etc/passwd",
                              c="[keys]\nx = save ../x", d="[game]\ncontent += x.ini",
                              e="[game]\nplugins += ../../mods/toy").items():
            self.write(f"mods/{name}/{name}.toy", f"(ini\n{ini}\nini)\n")
        self.assertEqual([each for each in self.listing().values() if each["sandboxed"]], [])
        self.assertEqual(self.refused.count("leads outside the mod's folder"), 2)
        for name in "cde":
            self.assertIn(f"{name}.toy:3: ", self.refused)

    def test_a_game_lists_one_and_its_loader_comes_by_itself(self):
        game = self.folder / "own"
        shutil.copytree(ROOT / "tests/fixtures/small_dungeon", game)
        self.write("own/plugins/tally/tally.toy", HEADER.format("") + "use m.toy\n")
        self.write("own/plugins/tally/m.toy", "part tally\nadd tally 3\n")
        (self.mods / "toy.so").rename(game / "plugins/toy.so")
        playing = self.game("own", "--map", self.room(), "--set", "game.plugins+=tally")
        self.assertEqual(self.count(playing), 3)
        shutil.rmtree(game / "plugins/tally")
        self.assertIn("refused to remove tally/tally.toy", playing.reload())
        self.write("own/plugins/tally.toy", tally(4))
        self.assertIn("loaded plugin tally", playing.reload())
        self.assertEqual(self.count(playing), 7)


class Blame(Case):
    def test_a_fault_in_the_loader_is_the_scripts(self):
        self.env = plain_faults(self.env)
        self.write("mods/tally.toy", tally())
        self.write("mods/loads.toy", "crash_loading\n")
        self.write("mods/frees.toy", "crash_freeing\n")
        game = self.dungeon()
        self.assertEqual(self.count(game), 1)
        for name in ("loads", "frees"):
            self.assertIn(f"mods/{name}.toy: it ended in SIGSEGV", str(game.notices))
            (self.mods / f"{name}.toy").unlink()
        self.write("mods/tally.toy", tally(more="crash\n"))
        game.reload()
        self.assertIn("the plugin 'tally' ended in SIGSEGV", game.refusal("use tally"))
        self.assertEqual(self.count(game), 2)
        self.assertIn("the plugin's last good build", str(game.notices))

    def test_errors_why_and_check_name_the_script(self):
        self.write("mods/tally.toy", tally())
        game = self.dungeon()
        self.count(game)
        why = json.dumps(game.do("why hero.tally.count"))
        self.assertIn("tally", why)
        self.assertNotRegex(why, r"\btoy\.so|plugin '?toy")
        arguments = "check", "mods/tally.toy", "--game", "dungeon", "--mods", "mods", "--matches", 1
        self.assertIn("ok      removal and return", self.turnwise(*arguments).stdout)
        self.write("mods/tally.toy", tally(more="fail\n"))
        failure = "mods/tally.toy:7: plugin 'tally', use of 'tally': it was told to fail"
        self.assertIn(failure, self.turnwise(*arguments, status=1).stdout)
        self.write("mods/tally.toy", "add life 1\n")
        self.assertIn('add "needs = life" to its [mod]', self.turnwise(*arguments, status=1).stdout)


if __name__ == "__main__":
    main()
