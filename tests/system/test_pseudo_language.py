"""With debug off and in a pseudo-language, a player meets no English in any bundled game, and
nothing that is meant for a developer. A puppet goes through the menus, wanders in each level,
watches bots play, and opens each screen and each ending."""

import re
import string

from harness import GAMES, ROOT, SOAK, main, sample
from network import Served
from puppet import Puppet

LETTERS = "áƀçđéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇĐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
KEYS = ["up", "down", "left", "right", "return", "escape", "tab", "space", "pagedown", "f2", "f3",
        *"uyr?:1234"]
BUTTONS = [f"pad-{name}" for name in "a b x y up down left right lb rb lt start back".split()]
# What is printed on a controller stays. Keys, cells and moves of chess have a digit or one letter.
ENGLISH = re.compile(r"(?<!\w)(?!([LR][BTS]|START|BACK)\b)[A-Za-z]{2,}(?!\w)")
NAMES = {"English", "qq", "keys", "bad"}  # of languages and of mods, which stay as they are
FOR_DEVELOPERS = re.compile(
    r"\.(ini|lua|so|save|db|txt)\b|debug|plugin|\w/\w+/|^(?!Try: ).*\w_\w|mcts")


def pseudo(text):
    return text.translate(str.maketrans(string.ascii_letters, LETTERS))


NEVER = {pseudo("Quit"), "q", pseudo("Settings")}  # which could change the language or the keys


def plain(text):
    return text.translate(str.maketrans(LETTERS, string.ascii_letters))


def sections(game, sort, files="*.ini"):
    return [name for path in sorted((ROOT / "config" / game).glob(files))
            for name in re.findall(rf"(?m)^\[{sort} (\w+)\]", path.read_text())]


class PseudoLanguage(Served):
    def prepare(self, game):
        self.name, self.seen, self.runs = game, set(), 0
        self.screens = dict(zip((f"{held}+{key}" for held in ("alt", "super", "alt+super")
                                 for key in string.ascii_lowercase), sections(game, "screen")))
        self.write("mods/keys.ini", "[keys]\n" + "".join(
            f"{key} = view open {screen}\n" for key, screen in self.screens.items()))
        (self.mods / "bad.ini").unlink(missing_ok=True)
        self.write("mods/locale/qq.po",
                   self.turnwise("extract", game, "--pseudo", "--mods", "mods").stdout)

    def visit(self, *arguments, verb="play"):
        return Puppet(self, *arguments, "--mods", "mods", "--language", "qq", "--set",
                      "view.speed=1000", verb=verb)

    def play(self, *flags):
        return self.visit(self.name, "--seed", 1, "--set", "game.debug=off", *flags)

    def play_after(self, level, *commands):
        """Those that a game does not take are passed over. With none, it makes one move."""
        self.runs += 1
        flags = "--save", f"{self.name}{self.runs}", "--level", level
        game = self.game(self.name, "--seed", 1, "--set", "game.debug=on", *flags)
        while game.ask("legal")["value"][:1] == ["choose continue"]:
            game.do("choose continue")
        for line in commands or game.ask("legal")["value"][:1]:
            game.ask(line)
        game.close()
        return self.play(*flags)

    def wander(self, player, steps):
        player.wander(self.runs, steps, KEYS, NEVER)
        player.wander(self.runs, steps // 2, BUTTONS, NEVER, mouse=False)
        self.seen |= player.seen
        player.close()

    def go_through_the_menus(self, seats):
        self.write("mods/bad.ini", "[nonsense]")
        self.wander(self.play(), 0)
        (self.mods / "bad.ini").unlink()
        self.wander(self.play("--seats", ",".join(seats * ["random"])), 0)
        player = self.play("--seats", ",".join(["local"] + (seats - 1) * ["random"]))
        player.wander(0, 30, ["return", "1", "right", "down"], NEVER)
        self.wander(player, 0)
        player = self.play()
        player.keys("escape", "s", "return")  # the game that the bots played, or the last
        for keys in ("escape v return return", "escape v down down return n",
                     "escape s d return n", "? escape"):
            player.keys(*keys.split())
        self.wander(player, 0)
        player = self.play_after(1)
        player.keys("escape", "n", "n", "r", "n")
        self.wander(player, 0)

    def go_through_the_settings(self):
        player = self.play()
        player.keys("escape")
        for text in ("Settings", "Language", "Controls", "Restore defaults"):
            player.click_on(pseudo(text))
        player.keys(*40 * ["down"])
        self.wander(player, 0)

    def go_through_a_level(self, level, seat, steps):
        things = [f"spawn {kind} hero" for files in ("items.ini", "gear.ini")
                  for kind in sections(self.name, "kind", files)]
        self.wander(self.play_after(level, *things), steps)
        for winner in sample((seat, "none"), 1):
            self.wander(self.play_after(level, f"set game.turn.winner = {winner}",
                                        "set game.turn.over = true"), steps // 10)

    def go_through_the_screens(self):
        player = self.play()
        for key in self.screens:
            player.keys(key)
            while pseudo("Next") in player.texts():
                player.click_on(pseudo("Next"))
            player.keys(*8 * ["down"])
            for _ in range(len(self.screens)):
                if pseudo("Back") in player.texts():
                    player.keys("escape")
        self.wander(player, 0)

    def test_no_english_shows_in_any_bundled_game(self):
        for game in sample(GAMES, 1):
            with self.subTest(game):
                self.prepare(game)
                levels = self.game(game).do("get game.match.levels")
                server = self.serve(game, "--seed", 1)
                seats = list(server.play)
                self.go_through_the_menus(len(seats))
                for level in sample(range(1, levels + 1), 1):
                    self.go_through_a_level(level, seats[0], max(400 // levels, 40) if SOAK else 20)
                self.go_through_the_settings()
                self.go_through_the_screens()
                client = self.visit(server.address, "--token", server.play[seats[0]], verb="join")
                while pseudo("Skip") in client.texts():  # a dialogue covers the panels
                    client.click_on(pseudo("Skip"))
                    client.keys("return")
                self.wander(client, 100 if SOAK else 10)
                server.stop()
                self.assertEqual([text for text in self.seen - NAMES if ENGLISH.search(text)
                                  or FOR_DEVELOPERS.search(plain(text))], [])
                self.assertEqual([text for text in (
                    "How to play", "Save game", "Saved games", "Saved as Game 1", "Players",
                    "Replace this saved game?", "Delete this saved game?", "Start a new game?",
                    "A mod or a changed file could not be loaded.")
                    if pseudo(text) not in self.seen], [])


if __name__ == "__main__":
    main(supervised=False)
