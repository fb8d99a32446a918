"""Languages: extracting a game's words, and showing them translated."""

import re

from harness import ROOT, main, sample
from network import Served
from screens import InTerminal

GAMES = sorted(path.parent.name for path in (ROOT / "config").glob("*/game.ini"))
SCRIPT = """
tw.ability("haggle", { check = function() return false, "the shop is shut" end, use = print })
local function purse(n) return tw.words("Purse"), tw.plural(n, "a coin", "%d coins") end
"""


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
        template = self.turnwise("extract", "reversi", "--mods", "mods", "--form", "dative").stdout
        for text in ('"the shop is shut"', '"Purse"', 'msgid_plural "%d coins"', '"On sale"',
                     'msgctxt "dative"\nmsgid "little imp"', '"that square is taken"', '"New game"',
                     '"there is nothing to undo"', '"{player: object} passes"'):
            self.assertIn(text, template)
        self.assertNotIn("the pawn must promote", template)


class PseudoLanguage(InTerminal):
    def english(self, shown):
        """Words of three plain letters or more, but for keys and bots, once `shown` is there."""
        screen = self.see(shown).replace("esc", "")
        return set(re.findall(r"[A-Za-z]*[a-z]{3,}", screen)) - {"mcts", "greedy"}

    def test_no_english_shows_in_any_bundled_game(self):
        for number, game in enumerate(sample(GAMES, 2)):
            with self.subTest(game):
                self.write("mods/locale/qq.po", self.turnwise("extract", game, "--pseudo").stdout)
                self.play(game, "--mods", "mods", "--language", "qq", "--seed", 1, "--save",
                          number, "--set", "view.speed=1000", size=(160, 60))
                found = self.english("Ṁéñú")
                self.keys("u", "Up", "Enter", "1", "Enter", "Enter", "Enter", "Down", "Space", "?")
                found |= self.english("Ĥóŵ ţó þĺáý")
                self.keys("Escape")
                self.see(without="Ĥóŵ ţó þĺáý")
                found |= self.english("Ṁéñú")
                self.click_on("Ṁéñú")
                found |= self.english("Ǫúíţ") - {"kept"}  # which is in a file's name
                self.interrupt()
                self.assertEqual(found, set())

    def test_the_terminal_keeps_combining_marks(self):
        self.write("a.sok", "Title: ด่าน cafe\u0301\n#####\n#@$.#\n#####\n")
        self.play("sokoban", "--map", "a.sok", "--save", "s")
        self.see("ด่าน cafe\u0301")


if __name__ == "__main__":
    main()
