"""What content says either takes effect or is an error at load, with its place."""

from harness import Case, main
from screens import InTerminal

GAME = """[game]
plugins = phases, alternate, space, walk, life, textmap, rules, hud
map = map.txt
[terrain floor]
[legend]
floor = .
hero = @
[kind hero]
name = hero
side = town
seat = player
parts = life
abilities = wait
"""
SIDES = "[side town]\n[side raiders]\n"


class Content(Case):
    def put(self, more):
        self.write("game/map.txt", "@.\n")
        self.write("game/game.ini", GAME + more)

    def start(self, more):
        self.put(more)
        return self.game("./game", "--mods", "mods")

    def refused(self, more, words):
        """The last line is the one at fault."""
        with self.subTest(more):
            self.put(more)
            errors = self.turnwise("run", "./game", status=2).stderr
            self.assertIn(f"game.ini:{len((GAME + more).splitlines())}: ", errors)
            self.assertIn(words, errors)


class Sides(Content):
    def test_a_misspelt_side_is_an_error_wherever_it_is(self):
        for more in ("[kind guard]\nside = twon\n",
                     "[side farm]\nallied = raiders, twon\n",
                     "[side farm]\nneutral = twon\n",
                     "[rule r]\non = round\ndo = delete\nwho = side=raiders|twon\n",
                     "[rule r]\non = round\ndo = delete\nwho = allied=hero hostile=twon\n",
                     "[rule r]\non = spawned\ndo = set object.side = twon\n",
                     "[rule r]\non = spawned\ndo = delete\nif = object.side == twon\n"):
            self.refused(SIDES + more, "no side is called 'twon'; did you mean 'town'?")
        self.refused(SIDES + "[kind wolf]\nside = wildlife\n", "give it a [side] section")

    def test_play_cannot_make_one_either(self):
        game = self.start(SIDES)
        self.assertIn("did you mean 'town'?", game.refusal("set hero.object.side = twon"))
        self.assertIn("did you mean 'town'?", game.refusal("count side=twon"))
        game.do("set hero.object.side = none", "set hero.object.side = raiders")

    def test_a_filter_takes_none_for_having_none(self):
        game = self.start(SIDES + "[kind rock]\n")
        game.do("spawn rock 1,0", "expect count side=none == 2", "expect find !side=none == hero",
                "expect count side=none|town == 3", "expect count seat=none at=0,0 within=1 == 1",
                "expect count name=none == 1")

    def test_a_game_that_declares_none_takes_any_whatever_its_mods_declare(self):
        self.write("mods/farm.ini", "[side farm]\nallied = town\n[kind cow]\nside = farm\n")
        game = self.start("")
        game.do("spawn cow 1,0", "expect count allied=hero == 2", "set hero.object.side = exiles")


class Names(Case):
    def test_a_bundled_field_that_names_something_is_checked(self):
        for game, text, words in (
                ("dungeon", "[patch terrain grass]\nflammable.becomes = ashh", "mean 'ash'"),
                ("dungeon", "[patch terrain wall]\nbreakable.becomes = ruble", "mean 'rubble'"),
                ("dungeon", "[patch kind shaman]\nhunt.helps = chnat", "mean 'chant'"),
                ("dungeon", "[rule r]\non = bump\ndo = amend ability = opne", "mean 'open'"),
                ("dungeon", "[rule r]\non = round\ndo = send self kindle kind = frie", "'fire'"),
                ("dungeon", "[rule r]\non = died\ndo = set object.visual = ogr", "mean 'ogre'"),
                ("sokoban", "[patch kind crate]\ncrate.placed_visual = crat", "mean 'crate'"),
                ("match3", "[patch kind stone]\nblocker.last_visual = icee", "mean 'ice'"),
                ("skirmish", "[kind k]\nstanding.seat = rde", "mean 'red'")):
            self.write(f".config/turnwise/{game}.ini", text + "\n")
            self.assertIn(words, self.turnwise("run", game, status=2).stderr)


class Readouts(Content):
    def test_a_key_that_could_have_no_effect_is_an_error(self):
        gauge = "place = board\nvalue = 1\nmax = 2\n"
        for keys, words in (("value = {hero.life.hp}", "value has no effect without max"),
                            ("max = 9\nvalue = hero.life.hp", "give a whole number"),
                            ("max = {hero.object.side}", "give a whole number"),
                            ("max = {hero}", "give a whole number"),
                            (gauge + "command = use wait", "no effect on the board"),
                            (gauge + "icon = it", "no effect on the board"),
                            (gauge + "text = Life", "no effect on the board"),
                            ("place = board\nhint = Here", "no effect on the board")):
            self.refused(f"[readout r]\n{keys}\n", words)

    def test_a_condition_is_one_value(self):
        for key in ("if", "unless"):
            for value in ("{actor.life.hp} < 5", "actor.life.hp", "not {hero}", "{hero}{it}", "no"):
                self.refused(f"[readout r]\n{key} = {value}\n", "give one value in braces")
        self.start("[readout r]\nif = {actor.life.hp}\nunless = false\n").do("hash")

    def test_an_object_that_seems_misspelt_has_a_notice(self):
        for more, meant in (("[readout r]\ntext = {actr.life.hp}\n", "actor"),
                            ("[readout r]\nif = {heor}\n", "hero"),
                            ("[view]\nfollow = heor\n", "hero"),
                            ("[keys]\nz = get gmae.turn.over\n", "game")):
            self.put(more)
            self.assertRegex(self.turnwise("run", "./game").stderr,
                             rf"game.ini:{len((GAME + more).splitlines())}: .* mean '{meant}'")
        self.put("[view]\nfollow = boss\n[readout r]\ntext = {hero2} {hero} {actor} {game}\n")
        self.assertEqual(self.turnwise("run", "./game").stderr, "")

    def test_a_patch_can_empty_such_a_key(self):
        self.start("[readout r]\ntext = Life\nicon = it\nvalue = {hero.life.hp}\nmax = 10\n"
                   "[patch readout r]\nplace = board\ntext =\nicon =\n").do("hash")


class Bars(InTerminal, Content):
    def test_the_largest_number_is_shown_as_it_is(self):
        self.put("[part n]\nu = uint64 = 18446744073709551615\n[patch kind hero]\nparts += n\n"
                 "[readout r]\nplace = top\nvalue = 7\nmax = {hero.n.u}\n")
        self.play("./game")
        self.see("7 / 18446744073709551615")


class Fields(Content):
    def test_the_error_for_a_type_says_what_is_wrong(self):
        for spec, words in (("int 0 .. 9", "with no spaces"), ("int 0.. 9 = 1", "with no spaces"),
                            ("int 9..0", "the smaller number first"),
                            ("int8 0..300", "from -128 to 127"), ("int a..9", "cannot be 'a'"),
                            ("uint64 0..9", "uint64 takes no range"),
                            ("list of bool 0..1", "bool takes no range"),
                            ("0..9", "write 'int 0..9'"), ("..9", "write 'int ..9'"),
                            ("0.5..2", "write 'fixed 0.5..2'"), ("1.5", "write 'fixed = 1.5'")):
            self.refused(f"[part p]\nx = {spec}\n", words)

    def test_a_range_may_be_open_and_a_field_starts_nearest_to_0(self):
        game = self.start("[part p]\na = int 3..\nb = int ..9\nc = int ..-2\n"
                          "[patch kind hero]\nparts += p\n")
        self.assertEqual([game.do(f"get hero.p.{name}") for name in "abc"], [3, 0, -2])


class Placeholders(Content):
    def test_one_that_does_not_parse_is_an_error(self):
        for text, words in (("{who takes it", "the '{' at '{who takes it' has no partner"),
                            ("who} takes it", "the '}' at '} takes it' has no partner"),
                            ("{who takes {amount}", "has no partner"),
                            ("{} falls", "names no argument"),
                            ("{: object} falls", "names no argument"),
                            ("{who.life.hp} left", "names no argument"),
                            ("{who: object: title} falls", "is no type"),
                            ("{who:} falls", "is no type"),
                            ("{who: object} is at {who: cell}", "already has the type object")):
            self.refused(f"[message m]\ntext = {text}\n", words)
        self.refused("[text]\ndies = {victim is dead\n", "has no partner")
        self.refused("[text]\ndies = {victim: cell} is dead\n", "already has the type object")

    def test_so_is_one_in_a_readout(self):
        for text, words in (("{hero.life.hp", "has no partner"), ("hero.life.hp}", "no partner"),
                            ("{}", "names no value"), ("{ hero }", "names no value"),
                            ("{hero: object}", "names no value"), ("{hero.life}", "no field")):
            self.refused(f"[readout r]\ntext = {text}\n", words)

    def test_a_doubled_brace_is_a_brace(self):
        self.put("[text]\nhurt = {{{victim: object}}} :-{{ {amount}\n")
        said = self.turnwise("run", "./game", stdin="send hero damage amount=2\n").stdout
        self.assertEqual(said, "{hero} :-{ 2\n")


if __name__ == "__main__":
    main(supervised=False)
