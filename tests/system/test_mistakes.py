"""Everyday mistakes in INI, commands, manifests and flags: each is told with place and cause."""

import json
import re

import yard
from harness import main

SHOWS = "[interface shiny]\nshows = gleam: int\n[part coat]\n"

# A mod's text, the line that is at fault, and what is said of it.
INI = [
    ("hp = 3", 1, "'hp' is in no section"),
    ("[]", 1, "this section has no name"),
    ("[game]\nneighbours = 5", 2, "a cell cannot have 5 neighbours; give 4, 6 or 8"),
    ("[game]\nstagger = odd", 2, "hexes cannot be staggered in 'odd'; give odd_rows, even_rows"),
    ("[level two]", 1, "a level is named by its number"),
    ("[level 2]\nmpa = yard.txt", 2, "'mpa'.*did you mean 'map'"),
    ("[kind imp]\nextends = creatur", 2, "did you mean 'creature'"),
    ("[kind imp]\nparts = object", 2, "'object'"),
    ("[kind imp]\nlife.hp += 1", 2, "hp is no list, so '\\+=' does not apply"),
    ("[part p]\nv = int[3]\n[kind imp]\np.v = 1, 2", 4, "v has 3 elements, not 2"),
    ("[part p]\nv = object\n[kind imp]\np.v = hero", 4, "cannot be named before the game starts"),
    ("[part p]\nv += int", 2, "a field is declared with '=', not '\\+='"),
    ("[part p]\ngold = int\ngodl.was = coins", 3, "'godl.was'"),
    ("[part hostile]", 1, "'hostile' is a word of filters"),
    ("[part p]\nimplements = solid", 1, "'solid', which is no interface"),
    (SHOWS + "implements = shiny", 3, "no int field 'gleam'"),
    (SHOWS + "gleam = int\nimplements = shiny glow=gleam", 3, "'shiny' does not show"),
    ("[message hello]", 1, "this message has no words"),
    ("[message hello]\ntext = {n}\n[text]\nhello = {m}", 4, "has no argument 'm'"),
    ("[ability fireball]\ntargets = cell within=$raduis", 2, "no parameter 'raduis'.*'radius'"),
    ("[ability fireball]\nactor = within=far", 2, "'far' is no radius"),
    ("[ability fireball]\nactor = at=here", 2, "'here' is no cell"),
    ("[ability fireball]\nactor = seat=plyer", 2, "did you mean 'player'"),
    ("[visual v]\nglyph = ab", 2, "the glyph 'ab' is more than one character"),
    ("[visual v]\nsprite = s 3", 2, "'s 3' is no sprite"),
    ("[visual v]\ngylph = a", 2, "did you mean 'glyph'"),
    ("[sheet s]\nsize = 2\npalette = red\nrow = rr\nrow += rr", 3, "'red' is no part of a palette"),
    ("[sheet s]\nsize = 2\npalette = r:#f00\nrow = rr\nrow += r", 5, "and the first has 2"),
]

COMMANDS = [
    ("set hero.life.hp", "write: set"),
    ("set hero.object.kind = dummy", "an object's kind cannot change"),
    ("set game.object.name = other", "the game object cannot be renamed"),
    ("set game.object.at = 1,1", "the game object cannot be moved"),
    ("set hero.object.at = 1,1,7", "1,1,7 is off the map"),
    ("set dummy.mana.max = 1", "dummy has no mana"),
    ("spawn", "write: spawn"),
    ("spawn dumy 1,1", "did you mean 'dummy'"),
    ("spawn dummy 1,x", "'1,x' is no cell"),
    ("delete dumy@1,0", "did you mean 'dummy'"),
    ("delete dummy@here", "'here' is no cell"),
    ("delete dummy#x", "'dummy#x' is no object's id"),
    ("send hero", "write: send"),
    ("send hero damag", "did you mean 'damage'"),
    ("send hero damage amuont=1", "has no field 'amuont'; did you mean 'amount'"),
    ("send hero damage amount=lots", "amount cannot be 'lots'"),
    ("ask hero damage", "'damage' is no question"),
    ("use move 3,2", "3,2"),
    ("use move sideways", "sideways"),
    ("choose yes", "there is nothing to choose"),
    ("step", "no action is waiting to run"),
    ("retry", "there is no command to retry"),
    ("expect expect hash == 1 == 1", "an expect cannot hold another"),
    ("expect get hero.object.name < hero", "'<' compares numbers"),
]

MANIFESTS = [
    ('MORE="needs = life >>> 1"', "write such as 'life >= 1.2 < 2'"),
    ('MORE="wants = life"', "has the key 'wants'"),
    ('MORE="[kind imp]"', "its manifest has a section"),
    ('NAME="two words"', "'two words' cannot name a plugin"),
]

USAGE = [
    (["new", "thing", "x"], "write: turnwise new plugin NAME"),
    (["arena", "merge"], "write: turnwise arena merge FILE"),
    (["arena", "merge", "a.json", "--matches", 3], "arena merge has no use for --matches"),
    (["run", "yard", "--seed"], "--seed"),
    (["run", "yard", "--json=yes"], "--json.*no value"),
    (["run", "yard", "--save", "no/such/folder.save"], "no/such/folder.save: cannot be written"),
    (["replay", "absent.save"], "absent.save: "),
]


class Mistakes(yard.Case):
    def test_in_ini(self):
        game = self.game("yard", "--mods", "mods")
        before = game.do("hash")
        for text, line, cause in INI:
            with self.subTest(text):
                self.write("mods/m.ini", f"{text}\n")
                self.assertRegex(game.reload(), f"m.ini:{line}: .*{cause}")
                self.assertEqual(game.do("hash"), before)

    def test_in_commands(self):
        game = self.game("yard")
        before = game.do("hash")
        for line, cause in COMMANDS:
            with self.subTest(line):
                self.assertIn(cause, game.refusal(line))
                self.assertEqual(game.do("hash"), before)

    def test_in_manifests(self):
        game = self.game("yard", "--mods", "mods")
        game.do("hash")
        for define, cause in MANIFESTS:
            with self.subTest(define):
                self.assertRegex(self.swap(game, "blank", define),
                                 f"refused blank.so.*{re.escape(cause)}")

    def test_on_the_command_line(self):
        for arguments, cause in USAGE:
            with self.subTest(arguments):
                self.assertRegex(self.turnwise(*arguments, status=2).stderr, cause)

    def test_two_bad_mods_at_once_stop_no_others_even_those_that_need_each_other(self):
        game = self.game("yard", "--mods", "mods")
        game.do("hash")
        mods = {"a": "[kind elder]\nextends = imp", "b": "[kind b]\nparts = nonesuch",
                "c": "[kind imp]\nlife.hp = 4", "d": "[kind d]\nlife.hp = lots"}
        for name, text in mods.items():
            self.write(f"drafts/{name}.ini", f"{text}\n")
        (self.folder / "drafts").rename(self.mods)
        self.assertEqual(sorted(set(re.findall(r"refused (\w)\.ini", game.reload()))), ["b", "d"])
        self.assertEqual(game.do("spawn elder 2,2 as it", "get it.life.hp"), 4)

    def test_a_replay_answers_in_json(self):
        self.turnwise("run", "yard", "--save", "s", stdin="use move down\nuse wait\n")
        replay = "replay", "s", "--game", "yard", "--json"
        self.assertEqual(json.loads(self.turnwise(*replay).stdout),
                         {"ok": True, "value": {"checked": 2, "skipped": 0}})
        reply = json.loads(self.turnwise(*replay, "--set", "kind.hero.life.hp=1", status=1).stdout)
        self.assertFalse(reply["ok"])
        self.assertIn("hero.life.hp", reply["error"])


if __name__ == "__main__":
    main(supervised=False)
