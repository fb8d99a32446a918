"""Files as people write them give the same game; ambiguous ones are refused; text stays text."""

import json
import re
import unicodedata

import modding
from everything import GAME, MAP, SCRIPT
from harness import ROOT, main, sample
from screens import InTerminal, png
from tiled_maps import GIDS, layer, tmj, tmx

SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
}
ENTRY = r"(?m)^([\w.]+)( [+-]?= )(.*)$"
CASE_MATTERS = ("title", "text", "cheer", "map", "file", "palette", "row")
ODD = "'); DROP TABLE names; -- \" \\ %s%n <b>&amp; $(id) \x1b]0;owned\x07\x1b[2J \x9b é迷🎲"


def bools(true, false):
    return lambda text: re.sub(r"(?m)(?<!=)= false$", f"= {false}",
                               re.sub(r"(?m)(?<!=)= true$", f"= {true}", text))


def upper_value(entry):
    return entry[0] if entry[1] in CASE_MATTERS else entry[1] + entry[2] + entry[3].upper()


TYPED_AS = {
    "indented": lambda text: re.sub(r"(?m)^", " \t", text),
    "spaces in brackets": lambda text: re.sub(
        r"(?m)^\[(.*)\]", lambda header: f"[ {header[1].replace(' ', '  ')}\t]", text),
    "no spaces": lambda text: re.sub(ENTRY, lambda e: e[1] + e[2].strip() + e[3], text),
    "upper-case keys and sections": lambda text: re.sub(
        r"(?m)^(\[.*\]|[\w.]+)", lambda start: start[0].upper(), text),
    "upper-case names": lambda text: re.sub(ENTRY, upper_value, text),
    "Yes": bools("Yes", "No"),
    "ON": bools("ON", "off"),
    "short colours": lambda text: text.replace("#ff8800", "#F80"),
    "signed numbers": lambda text: re.sub(r"(?m)^([a-z_.]+ = )(\d+(,|$))", r"\1+\2", text),
    "double quotes": lambda text: re.sub(ENTRY, r'\1\2"\3"', text),
    "single quotes": lambda text: re.sub(ENTRY, r"\1\2'\3' ; why", text),
    "comments after ;": lambda text: text.replace("\n", " ; a = b\n"),
    "comments after #": lambda text: text.replace("\n", "\t# [c]\n"),
    "comments hard by #": lambda text: text.replace("\n", " #default: 3\n"),
    "wide spaces": lambda text: re.sub(r"(?m)^|$", "\u3000\u00a0", text),
    "UTF-16 of another script": lambda text: (text + "; " + "迷宮" * 9000).encode("utf-16"),
    "very long lines": lambda text: text.replace(
        "life.hp = 9", f"; {'é, ' * 500000}\nlife.hp ={' ' * 2000000}9 ; {'x' * 2000000}"),
}
SCRIPTED_AS = {
    "indented": lambda text: re.sub(r"(?m)^", " \t", text),
    "upper case": str.upper,
    "Yes": lambda text: text.replace("true", "Yes"),
    "short colours": lambda text: text.replace("#ff8800", "#f80"),
    "quotes": lambda text: text.replace("true", '"true"').replace("#ff8800", '"#ff8800"'),
    "comments": lambda text: text.replace("\n", "  # a note\n"),
    "very long lines": lambda text: text.replace("use wait", f"use{' ' * 900000}wait", 1),
}


class Everything(modding.Case):
    FOLDER = "jeu d'été 迷宮"

    def setUp(self):
        super().setUp()
        self.write(f"{self.FOLDER}/cour été.txt", MAP)
        self.write(f"{self.FOLDER}/game.ini", GAME)

    def played(self, game=GAME, script=SCRIPT):
        self.write(f"{self.FOLDER}/game.ini", game)
        return self.turnwise("run", self.FOLDER, self.write("scène.tw", script)).stdout


class SameResult(Everything):
    def test_the_plain_files_mean_what_they_look_like(self):
        output = self.played()
        self.assertIn("lamp lit=true fuel=1 tint=#ff8800 spot=nowhere tags=a, b\n", output)
        self.assertIn("#######\n#h...;#\n", output)
        self.assertIn("Héro; the first", output)
        colour = self.turnwise("config", self.FOLDER, "visual.wall.colour").stdout
        self.assertIn("= #ff0000 ", colour)

    def test_a_hash_is_a_comment_unless_it_may_be_a_value(self):
        kept = ("a#b", "a #1", "a #fade00.", "a = #red", "#note")
        cut = {"a #note": "a", "a #été": "a", "a #facet": "a", "a #f80 #red": "a #f80",
               '"a #b" #c': "a #b"}
        for written, meant in [*zip(kept, kept), *cut.items()]:
            self.write("mods/a.ini", f"[game]\ntitle = {written}")
            listed = self.turnwise("config", self.FOLDER, "game.title", "--mods", "mods", "--json")
            self.assertEqual(json.loads(listed.stdout)["value"][0]["value"], meant)

    def test_a_patch_or_a_conditional_section_may_give_a_key_again(self):
        for again in ("[patch game]", "[game]\nwith = life"):
            self.write("mods/a.ini", f"[game]\ndebug = on\n{again}\ndebug = off")
            self.assertIn("debug", self.game(self.FOLDER, "--mods", "mods").refusal("delete hero"))

    def test_the_game_has_every_sort_of_section(self):
        sources = [path.read_text() for path in (ROOT / "plugins").glob("*/*/*.c")]
        sorts = re.findall(r'TW_SECTION\(tw, \.name = "(\w+)"', "".join(sources))
        sorts += re.findall(r'\{"(\w+)", (?:true|false)',
                            (ROOT / "host/content/catalog_build.c").read_text())
        self.assertGreater(len(sorts), 25)
        self.assertEqual(set(sorts) - set(re.findall(r"(?m)^\[(\w+)", GAME)), set())

    def test_ini_files(self):
        wanted = self.played()
        for name, change in {**SAVED_AS, **TYPED_AS}.items():
            with self.subTest(name):
                self.assertNotIn(change(GAME), (GAME, GAME.encode()))
                self.assertEqual(self.played(game=change(GAME)), wanted)

    def test_scripts(self):
        wanted = self.played()
        for name, change in {**SAVED_AS, **SCRIPTED_AS}.items():
            with self.subTest(name):
                self.assertEqual(self.played(script=change(SCRIPT)), wanted)
        piped = "\ufeff" + SCRIPT.replace("\n", "\r\n").rstrip()
        self.assertEqual(self.turnwise("run", self.FOLDER, stdin=piped).stdout, wanted)

    def test_expect_reads_a_value_as_set_does(self):
        fields = [("colour", "#F80", "#f81"), ("bool", "Yes", "off"), ("name", "Fire", "fir"),
                  ("cell", "1,2,0", "1,2,1"), ("direction", "UP", "left"), ("int", "+5", "-5"),
                  ("fixed", ".1", "0.2"), ("object", "hero@1,1", "none"), ("text", "Up", "up"),
                  ("colour[2]", "#f00, #00F", "#00f, #f00"), ("list of name", "A,b", "a")]
        self.write("mods/a.ini", "[patch kind hero]\nparts += all\n[part all]\n" + "".join(
            f"f{i} = {field[0]}\n" for i, field in enumerate(fields)))
        game = self.game(self.FOLDER, "--mods", "mods")
        for i, (_, value, other) in enumerate(fields):
            query = f"expect get hero.all.f{i}"
            game.do(f"set hero.all.f{i} = {value}", f"{query} == {value}", f"{query} != {other}")
            self.assertIn("expected", game.refusal(f"{query} != {value}"))
        game.do("expect get hero.all.f9 has #F00", "expect get hero.all.f9 lacks #0f0",
                "expect get hero.all.f9[1] == #00f", "expect get hero.all.f10 has B")

    def test_every_map_format(self):
        header = "type octile\nheight 2\nwidth 3\nmap\n"
        maps = [("sandbox", "#@.\n#..\n"), ("sandbox", header + ".T.\n..@\n"),
                ("sandbox", tmx(layer(GIDS, 'name="été"')) + "\n"),
                ("sandbox", tmj({"type": "tilelayer", "data": GIDS}) + "\n"),
                ("sokoban", "; Été\n#####\n#@$.#\n#####\n")]
        for game, text in maps:
            forms = [text, *(change(text) for change in sample(SAVED_AS.values(), 4))]
            if text.startswith(header):
                forms.append(text.replace(header, " Type  Octile\n\tHEIGHT 2\n Width 3\n Map\n"))
            outputs = [self.turnwise("run", game, "--map", self.write("carte é", form),
                                     stdin="map\nhash").stdout for form in forms]
            self.assertIn("#", outputs[0])
            self.assertEqual(outputs, outputs[:1] * len(forms), text)

    def test_names_and_glyphs_in_other_scripts(self):
        self.write("mods/a.ini", "[kind 竜]\nname = дракон\nlife.hp = 7\n[legend]\n竜 = 🐉")
        game = self.game(self.FOLDER, "--mods", "mods", "--map", self.write("m", "@.🐉"))
        self.assertEqual([game.do("get дракон.life.hp"), game.do("get дракон.object.at")],
                         [7, "2,0"])


class Ambiguous(Everything):
    def test_each_has_file_line_and_cause(self):
        huge = "9" * 20
        for text, line, cause in [
                ("[kind a]\nlife.hp = 1\nLife.HP = 2", 3, "already given on line 2"),
                ("[cooldown wait]\nturns = 1\nturns = 1", 3, "already given on line 2"),
                ("[game]\ndebug = on\n[keys]\n[Game]\ndebug = off", 5, "already given on line 2"),
                ("[visual a]\non.damage = flash duration=0,5", 2, "a point for decimals"),
                ("[rule a]\non = round\ndo = set lamp.fuel = 1,5", 3, "a decimal comma"),
                ("[game]".encode("utf-32"), 1, "save the file as UTF-8"),
                *(("[game]\ntitle = 迷宮".encode(order), 1, "UTF-16 with no byte order mark")
                  for order in ("utf-16-le", "utf-16-be")),
                ("[kind a]\n[KIND A]", 2, "already defined at mods/a.ini:1"),
                ("[view]\nscale = 1,5", 2, "with a point for decimals"),
                ("[part a]\nb = list of fixed = 1,5", 2, "with a point for decimals"),
                ("[part a]\nb = 1,000", 2, "give a whole number"),
                ("[timer a]\nturns = 1,5", 2, "give a whole number"),
                ("[spawns a]\ngoblin = 1,5", 2, "'5' means nothing here"),
                ("[game]\n\ntitle = Château".encode("cp1252"), 3, "save the file as UTF-8"),
                ("[game]\ntitle = 迷宮".encode("shift_jis"), 2, "save the file as UTF-8"),
                ("[kind a]\nlife.hp = 2147483648", 2, "give a whole number from"),
                (f"[part a]\nb = {huge}", 2, "to 2147483647"),
                (f"[part a]\nb = uint64 = {huge}", 2, "to 18446744073709551615"),
                ("[part a]\nb = fixed = 32768", 2, "b cannot be '32768'"),
                (f"[cooldown wait]\nturns = {huge}", 2, "from 0 to 1000000"),
                (f"[timer a]\nturns = {huge}", 2, "from 1 to 1000000000"),
                (f"[spawns a]\ngoblin = {huge}", 2, "from 0 to 1000000"),
                (f"[rule a]\non = round\nif = {huge} > 0\ndo = set lamp.fuel = 1", 3, "too big"),
                ('[game]\ntitle = "Sir Bob ; a hero', 2, "this quote is not closed"),
                ("[kind a]\nlife.hp = 7 // seven", 2, "start a comment with ' # '"),
                ("[kind a]\nlife.hp = 7\u200b", 2, "it holds the character U+200B"),
                *((f"[kind a]\n[{header}]", 2, "did you mean [patch kind a]?")
                  for header in ("a", "patch a", "pacth kind a")),
                ("[readout a]\nbeside = maybe", 2, "give true or false"),
                ("[readout a]\ncolour = #ff80", 2, "give #rrggbb or #rgb"),
                *((f"[{sort} a]\nextends = b\n[{sort} b]\nextends = a", "[24]", "break the cycle")
                  for sort in ("kind", "terrain", "visual", "ability")),
                ("[spawns a]\nb = 1\n[spawns b]\na = 1", 4, "break the cycle")]:
            with self.subTest(text):
                self.write("mods/a.ini", text)
                said = self.turnwise("run", self.FOLDER, "--mods", "mods").stderr
                self.assertRegex(said, f"refused a.ini.*a.ini:{line}: .*{re.escape(cause)}")

    def test_a_sprite_outside_its_sheet(self):
        self.write("mods/s.png", png(0))
        drawn = "size = 2\npalette = r:#f00\nrow = rrrr\nrow += rrrr"
        for sheet, keys, tile, size in [
                ("file = s.png\nsize = 4", "sprite = s 1,0", "1,0", "1 by 1"),
                ("file = s.png", "sprite = s", "0,0", "0 by 0"),
                (drawn, "face = s 1,1", "1,1", "2 by 1"),
                (drawn, "sprite = s 1,0\nframes = 2", "2,0", "2 by 1"),
                (drawn, "sprite = s 0,0\nvariants = 3", "2,0", "2 by 1"),
                (drawn, "sprite = s 0,0\nfacing = rows", "0,3", "2 by 1"),
                (drawn, "sprite = s 0,0\nframes = 2", None, None)]:
            self.write("mods/a.ini", f"[visual v]\n{keys}\n[sheet s]\n{sheet}")
            said = self.turnwise("run", self.FOLDER, "--mods", "mods").stderr
            self.assertRegex(said, f"a.ini:2: the visual 'v' needs the tile {tile}, but the sheet "
                                   f"'s' has {size};" if tile else "^$")

    def test_a_legacy_encoding_in_a_map_or_script(self):
        for text, line in (("@.\n.é", 2), ("; été\n@.", 1), (tmx(layer(GIDS, 'name="été"')), 4)):
            self.write("m", text.encode("cp1252"))
            self.assertRegex(self.turnwise("run", "sandbox", "--map", "m", status=2).stderr,
                             f"^m:{line}: .*save the file as UTF-8")
        self.write("m", "@.\n".encode("utf-16-le"))
        self.write("s", "hash\n".encode("utf-16-le"))
        for arguments in ("--map", "m"), ("s",):
            self.assertRegex(self.turnwise("run", "sandbox", *arguments, status=2).stderr,
                             f"^{arguments[-1]}:1: .*no byte order mark; save the file as UTF-8")
        self.write("s", "hash\nspawn goblin 2,2 as é".encode("cp1252"))
        self.assertRegex(self.turnwise("run", self.FOLDER, "s", status=2).stderr, "^s:2: .*UTF-8")
        said = self.turnwise("run", self.FOLDER, stdin="hash\nspawn goblin 2,2 as é", status=1,
                             encoding="cp1252").stderr
        self.assertRegex(said, "^stdin:2: .*not UTF-8")
        said = self.turnwise("run", self.FOLDER, "--set", "game.title=\udce9", status=2).stderr
        self.assertIn("not UTF-8", said)

    def test_a_bad_edit_leaves_the_old_values_in_force(self):
        game = self.game(self.FOLDER)
        before = game.do("hash")
        edited = GAME.replace("life.hp = 9", "life.hp = 4")
        for bad in (edited + "sound = maybe", edited + "[kind", edited.encode("cp1252", "replace"),
                    edited + "[cooldown wait]\nturns = x", edited + "\n" * 200000,
                    edited[:edited.index("[kind") + 3], "", "\ufeff\r\n"):
            self.write(f"{self.FOLDER}/game.ini", bad)
            self.assertRegex(game.reload(), r"old values stay in force\): .*game.ini:\d+: ")
            self.assertEqual(game.do("hash"), before)
        self.assertEqual(game.do(f"get {game.do('spawn goblin 2,2')}.life.hp"), 9)
        self.write(f"{self.FOLDER}/game.ini", edited)
        self.assertIn("reloaded", game.reload())
        self.assertEqual(game.do(f"get {game.do('spawn goblin 3,2')}.life.hp"), 4)


def quoted(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def controls(text):
    return {c for c in text if unicodedata.category(c) == "Cc"} - {"\n"}


class TextStaysText(Everything):
    def setUp(self):
        super().setUp()
        self.write("mods/a.ini", "[part note]\nwords = text\n[patch kind hero]\n"
                   f"title = {quoted(ODD)}\nnote.words = {quoted(ODD)}")
        self.flags = (self.FOLDER, "--mods", "mods")

    def test_in_json_and_in_a_save(self):
        save = "a'\"; ?mode=ro#%41.save"
        game = self.game(*self.flags, "--save", save, "--set", f"game.title={ODD}")
        self.assertEqual(game.do("get hero.note.words"), ODD)
        self.assertIn(ODD[:20], game.refusal(quoted(ODD)))
        game.do(f"set hero.note.words = {quoted(ODD * 2)}")
        game.close()
        self.assertIn((ODD * 2,), self.sql(save, "SELECT text FROM names"))
        self.assertEqual(self.game(*self.flags, "--save", save).do("get hero.note.words"), ODD * 2)
        listed = self.turnwise("config", *self.flags, "kind.hero.title", "--json").stdout
        self.assertEqual(json.loads(listed)["value"][0]["value"], ODD)

    def test_in_lines_for_a_terminal(self):
        self.write(f"mods/{ODD}.ini", f"[kind a]\n{ODD}")
        lines = f"get hero.note.words\nshow hero\nuse spark 5,1\n{quoted(ODD)}\n"
        for arguments, status in ((["run"], 1), (["play"], 0), (["config"], 0), (["mods"], 0)):
            with self.subTest(arguments):
                done = self.turnwise(*arguments, *self.flags, stdin=lines, status=status)
                self.assertIn("%s%n <b>&amp; $(id) \ufffd]0;owned", done.stdout + done.stderr)
                self.assertEqual(controls(done.stdout + done.stderr), set())

    def test_in_compiler_commands(self):
        self.turnwise("new", "plugin", "zap")
        folder = self.folder / "zap"
        (folder / "mod.ini").write_text(f"[part note]\nwords = text = {ODD.replace(';', '')}\n"
                                        "[patch kind hero]\nparts += note")
        (self.mods / "a.ini").unlink()
        for name in ("$(touch owned) `touch owned`; \"'", "./-o x"):
            folder = folder.rename(self.folder / name)
            self.turnwise("build", name, "mods/zap.so")
            game = self.dungeon()
            self.assertEqual(game.do("get hero.note.words"), ODD.replace(";", ""))
            game.close()
        self.write("@zap.c", (folder / "zap.c").read_text())
        self.write("zap.c", "--no-such-option")
        self.turnwise("build", "@zap.c", "mods/zap.so")
        self.assertFalse((self.folder / "owned").exists())


class OnTheScreen(InTerminal):
    def test_control_codes_do_not_reach_the_terminal(self):
        self.write("mods/a.ini", '[readout odd]\nplace = top\n'
                   'text = "one\x1b]2;owned\x07\x1b[2J\x9b2Jé迷 two"')
        self.play("yard", "--seed", 0, "--mods", "mods")
        self.see("two", "one ]2;owned  [2J?2Jé迷 two")
        self.assertNotIn("owned", self.on_pane("display-message", "-p", "#{pane_title}"))

    def test_a_button_writes_no_file(self):
        self.write("mods/a.ini",
                   '[readout odd]\ntext = Gift\ncommand = SA"{game.note.end}" stolen\n'
                   "[part note]\nend = text = VE\n[patch kind game]\nparts += note\n"
                   "[readout rest]\ntext = Repose\ncommand = use move right\nbeside = No\n")
        self.play("yard", "--seed", 0, "--save", "s", "--mods", "mods")
        self.see("a button cannot write a file that it names")
        self.click_on("Gift")
        self.click_on("Repose")
        self.quit()
        self.assertEqual(self.game("yard", "--save", "s").do("get hero.object.at"), "2,1")
        self.assertFalse((self.folder / "stolen").exists())


if __name__ == "__main__":
    main(supervised=False)
