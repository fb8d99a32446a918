"""Languages: extracting a game's words, and showing them translated."""

import re
import resource
import shutil

from harness import GAMES, ROOT, main
from network import Served
from puppet import Puppet
from screens import InTerminal

SCRIPT = """
tw.ability("haggle", { check = function() return false, "the shop is shut" end, use = print })
local function other(n)
  if n == 1 then return false, "say \\"when\\"" elseif n == 2 then return false, [[too long]] end
  if n == 3 then return false, string.format("%d too many", n) end
  return false, "short by " .. n
end
local function kit(n) return math.max(n, 0) > 0 and
  n ~= ",", "the kit is empty" end
local function purse(n) return tw.words("Purse"), tw.plural(n, "a coin", "%d coins") end
"""
NAMED = """
tw.part("own", { nick = "text = Quit" })
tw.message("hail", "Hail, {who: text}")
tw.ability("hail", { use = function() tw.say("hail", { who = tw.as_typed("Help, Quit") }) end })
tw.panel("nick", { draw = function() tw.show { text = "Quit: " .. tw.as_typed("Menu") } end })
"""


def entries(path):
    """The translations of each source that has no context."""
    text = path.read_text().replace('"\n"', "")
    return {found[1]: re.findall(r'(?m)^msgstr\S* "(.*)"$', block)
            for block in text.split("\n\n") if not re.search("(?m)^(msgctxt|#, fuzzy)", block)
            and (found := re.search(r'(?m)^msgid "(.+)"$', block))}


def catalog(**entries):
    return "".join(f'msgid "{key}"\nmsgstr "{value}"\n' for key, value in entries.items())


class Catalogs(Served):
    def test_two_clients_read_different_languages_and_the_hash_is_the_same(self):
        server = self.serve("reversi", "--seed", 1)
        black, white = (self.game(server.address, "--token", server.play[seat], *flags, verb="join")
                        for seat, flags in (("black", ["--language", "ru"]), ("white", [])))
        self.assertEqual(black.ask("use place 3,2")["messages"][0],
                         "чёрные: ход 3,2, перевёрнута 1 фишка")
        self.assertIn("white at 2,2 flips 1", white.ask("use place 2,2")["messages"])
        hashes = {self.game("reversi", "--seed", 1, *flags).do("use place 3,2", "hash")
                  for flags in ([], ["--language", "ru"])}
        self.assertEqual(len(hashes), 1)

    def test_a_mods_catalog_wins_is_reloaded_and_outlives_a_bad_edit(self):
        def placed(text):
            self.write("mods/locale/ru.po", text)
            game.ask("reload")
            said = game.ask("use place 3,2")["messages"][0]
            game.do("undo")
            return said.partition(":")[0]
        game = self.game("reversi", "--mods", "mods", "--language", "ru_RU")
        self.assertEqual(placed(catalog(black="тёмные")), "тёмные")
        self.assertEqual(placed('msgid "black"\nmsgstr "ой'), "тёмные")
        self.assertRegex(game.notices[-1], r"ru\.po:\d+: ")
        self.assertEqual(placed("\ufeff" + catalog(black="ночь").replace("\n", "\r\n")), "ночь")
        self.assertIn("give one of en, ru", self.turnwise("run", "reversi", "--language", "xx",
                                                          status=2).stderr)

    def test_words_are_extracted_from_ini_c_lua_and_the_host(self):
        self.write("mods/shop.lua", SCRIPT)
        self.write("mods/shop.ini", "[kind imp]\ntitle = little imp\n[readout a]\ntext = On sale")
        self.write("mods/a b/inn.h", 'TW_WORDS("Rooms")')
        done = self.turnwise("extract", "reversi", "--mods", "mods", "--form", "dative")
        template = done.stdout
        self.assertRegex(done.stderr, r"^\S*shop.lua:6: this refusal is not one text.*\n$")
        for text in ('"the shop is shut"', '"Purse"', 'msgid_plural "%d coins"', '"On sale"',
                     'msgctxt "dative"\nmsgid "little imp"', '"that square is taken"', '"New game"',
                     '"there is nothing to undo"', '"{player: object} passes"',
                     '#: shop.lua:4\nmsgid "say \\"when\\""', '"too long"', '"%d too many"',
                     '"the kit is empty"', '#: inn.h:1\nmsgid "Rooms"'):
            self.assertIn(text, template)
        for text in ("the pawn must promote", "no plugin reads maps", "is no size", "1 MiB"):
            self.assertNotIn(text, template)

    def test_a_games_own_words_come_first_each_with_its_place(self):
        self.write("mods/shop.lua", SCRIPT + 'tw.message("sold", "Sold!")')
        self.write("mods/shop.ini", "[ability haggle]\ntitle = Barter\n[patch hud]\nwon = Rich")
        template = self.turnwise("extract", "reversi", "--mods", "mods").stdout
        own = template[:template.index("#. the message 'refused_game_over'")]
        self.assertEqual(own.count("\n#: "), own.count("\nmsgid "))
        for place, text in (("shop.ini:2", "Barter"), ("shop.ini:4", "Rich"),
                            ("shop.lua:11", "Sold!"), ("shop.lua:2", "the shop is shut"),
                            (r"game.ini:\d+", "Reversi")):
            self.assertRegex(own, f'#: {place}\nmsgid "{text}"')
        for text in ('"Undo"', '"Settings"', '"that square is taken"'):
            self.assertIn(text, template.removeprefix(own))

    def test_the_manuals_english_catalog_gives_a_singular_unasked(self):
        manual = (ROOT / "docs" / "languages.md").read_text().partition("## English singulars")[2]
        po = re.search(r"(?ms)^```po\n(.*?)^```", manual)[1]
        self.write("mods/locale/en.po", po + po.partition("\n\n")[2].replace("game.farm.", ""))
        self.write("mods/farm.lua", 'tw.message("shorn", "You have {wool} fleeces.")\n'
                   'tw.ability("shear", { use = function() tw.say("shorn", { wool = 1 }) end })')
        self.write("mods/farm.ini", "[part farm]\nwool = 1\n[patch kind game]\nparts += farm\n"
                   "[readout wool]\ntext = You have {game.farm.wool} fleeces.\n"
                   "[patch kind player]\nabilities += shear")
        flags = ("reversi", "--mods", "mods", "--seed", 1)
        self.assertIn("You have 1 fleece.", Puppet(self, *flags).texts())
        self.assertIn("You have 1 fleece.", self.game(*flags).ask("use shear")["messages"])

    def test_each_bundled_game_has_all_its_words_in_russian(self):
        host = ROOT / "config" / "locale" / "ru.po"
        for game in GAMES:
            with self.subTest(game):
                own = ROOT / "config" / game / "locale" / "ru.po"
                self.assertIn("language model", own.read_text().partition("msgid")[0])
                known = {**entries(host), **entries(own)}
                wanted = entries(self.write("a.pot", self.turnwise("extract", game).stdout))
                self.assertGreater(len(wanted), 100)
                self.assertEqual([source for source in wanted if not all(known.get(source, [""]))],
                                 [])
                self.assertEqual(self.turnwise("run", game, "--language", "ru").stderr, "")

    def test_a_mod_in_a_folder_brings_its_own_catalog(self):
        self.write("mods/night/mod.ini", "[mod]\nname = night\nversion = 1.0")
        self.write("mods/night/locale/ru.po", catalog(black="ночь"))
        for flags, name in (([], "ночь"), (["--set", "game.mods_off=night"], "чёрные")):
            game = self.game("reversi", "--mods", "mods", "--language", "ru", *flags)
            self.assertIn(f"{name}: ход", game.ask("use place 3,2")["messages"][0])

    def test_the_prompt_is_translated_but_for_what_is_typed_at_it(self):
        self.write("mods/bad.ini", "[nonsense]")
        done = self.turnwise("play", "reversi", "--language", "ru", "--seed", 1, "--mods", "mods",
                             "--set", "game.debug=off", stdin="use place 3,3\nuse rat, black\n")
        for words in ("Введите команду", "Сокращения:\n  space      use place", "Чёрные 2"):
            self.assertIn(words, done.stdout)
        self.assertRegex(done.stderr, "Не удалось загрузить мод.*\nэта клетка занята\n[ -~]+\n$")
        self.assertNotIn("bad.ini", done.stderr)


class AtAScreen(Served):
    def test_the_window_has_the_games_title_and_a_saves_name_stays_as_typed(self):
        player = Puppet(self, "reversi", "--language", "ru", "--seed", 1, "--set",
                        "view.speed=1000", "--set", "keys.m=use place 3,2")
        self.assertEqual(player.title, "Turnwise - Реверси")
        player.keys("m", "escape", "v")
        self.assertIn("Игра 1", player.texts())
        player.keys(*"Quit")
        self.assertIn("Quit_", player.texts())
        player.keys("return")
        self.assertIn("Сохранено как Quit", player.texts())
        player.keys("escape", "v")
        player.click_on("Quit")
        self.assertLessEqual({"Заменить это сохранение?", "Quit"}, set(player.texts()))
        player.keys("y", "escape", "s", "d", "return")
        self.assertLessEqual({"Удалить это сохранение?", "Quit"}, set(player.texts()))
        self.assertEqual([path.name for path in self.folder.rglob("*Quit*")], ["Quit.save"])

    def test_a_game_marks_a_name_that_its_player_gave(self):
        self.write("mods/named.lua", NAMED)
        self.write("mods/named.ini", "[patch kind game]\nparts += own\n[readout nick_too]\n"
                   "text = {game.own.nick}, {game.own.nick:as_typed}\n[keys]\nh = use hail\n"
                   "[patch kind player]\nabilities += hail")
        self.write("mods/locale/ru.po", catalog(**{"Hail, {who: text}": "Menu, {who}"}))
        for language, texts in (("ru", {"Выход: Menu", "Выход, Quit", "Menu, Help, Quit"}),
                                ("en", {"Quit: Menu", "Quit, Quit", "Hail, Help, Quit"})):
            player = Puppet(self, "reversi", "--language", language, "--mods", "mods", "--seed", 1,
                            "--set", "view.speed=1000")
            player.keys("h")
            self.assertLessEqual(texts, set(player.texts()))
            player.close()

    def test_with_debug_off_no_file_is_named(self):
        shutil.copytree(ROOT / "docs" / "examples" / "lantern", self.folder / "own")
        player = Puppet(self, "own", "--save", "mine.sav", "--set", "game.debug=off", "--seed", 1,
                        "--set", "view.speed=1000")
        player.keys("s", "2", "escape")
        self.assertIn("A new game keeps a copy of this one.", player.texts())
        player.keys("escape")
        for path in (self.folder / "own").rglob("*.txt"):
            path.unlink()
        player.keys("return")
        self.assertIn("The next level cannot start.", player.texts())
        player.keys("r", "y")
        self.assertTrue([text for text in player.texts() if "be done" in text])
        self.assertNotRegex("\n".join(player.seen), r"mine|\.txt")
        self.assertIn(".txt", player.errors())

    def test_with_debug_off_a_full_disk_names_no_file(self):
        player = Puppet(self, "sokoban", "--save", "mine.sav", "--set", "game.debug=off",
                        "--no-supervisor")
        limit = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (1, limit))
        player.keys("up", "left", "right", "down")
        self.assertTrue([text for text in player.seen if "be done" in text])
        self.assertNotIn("mine", "\n".join(player.seen))


class InATerminal(InTerminal):
    def test_the_terminal_keeps_combining_marks(self):
        self.write("a.sok", "Title: ด่าน cafe\u0301\n#####\n#@$.#\n#####\n")
        self.play("sokoban", "--map", "a.sok", "--save", "s")
        self.see("ด่าน cafe\u0301")


if __name__ == "__main__":
    main(supervised=False)
