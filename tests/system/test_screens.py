"""The manual's game of screens: as moves, in a terminal and in a window; and themes."""

import re
import shutil

from harness import ROOT, Case, main
from puppet import Puppet
from screens import ACCENT, InTerminal, InWindow

LANTERN = ROOT / "docs" / "examples" / "lantern"
PAGE = (ROOT / "docs" / "screens.md").read_text().partition("## Screens")[2]
WIN = ("use move right", "use move right")
SHOWING = "get game.screens.showing"


class Moves(Case):
    def test_the_whole_game_is_moves_and_it_reopens_on_each_screen_and_replays(self):
        steps = [((), "arrival"), (("choose ask_for_gold",), "chandlery"),
                 (("choose boots",), "chandlery"), (("choose continue",), "isle")]
        for mission in ("cove", "cliff"):
            steps += [((f"choose {mission}", *WIN), "lit"), (("choose continue",) * 2, "isle")]
        for commands, screen in [*steps, (("choose point", *WIN), "ending")]:
            game = self.game(LANTERN, "--save", "s", "--set", "game.debug=off")
            self.assertEqual(game.do(*commands, SHOWING), screen)
            game.close()
        self.turnwise("replay", "s", "--game", LANTERN)
        game = self.game(LANTERN, "--save", "s")
        self.assertEqual(game.do("get game.purse.gold"), 12 + 5 - 9 + 30)
        self.assertEqual(game.do("get game.story.done"),
                         ["ask_for_gold", "boots", "cove", "cliff", "point"])
        self.assertEqual(game.do("count kind=boots"), 1)

    def test_only_what_is_open_can_be_chosen_and_undo_gives_money_back(self):
        self.write("mods/stingy.ini",
                   "[rule none_left]\non = chosen\nif = option == oil\ndo = veto")
        game = self.game(LANTERN, "--mods", "mods")
        self.assertIn("ask_for_gold, set_out", game.refusal("choose continue"))
        before = game.do("choose ask_for_gold", "hash")
        self.assertRegex(game.refusal("choose cloak"), "continue, oil, boots$")
        self.assertEqual(game.do("choose boots", "choose oil", "get game.purse.gold"), 8)
        self.assertRegex(game.refusal("choose boots"), "continue, oil$")
        self.assertEqual(game.do("undo 2", "hash"), before)
        game.do("choose continue")
        self.assertRegex(game.refusal("choose cliff"), ": cove$")

    def test_an_option_takes_the_conditions_that_a_readout_does(self):
        self.write("mods/plain.ini", "[patch option ask_for_gold]\nif = False\n"
                   "[patch option set_out]\nif = true\nunless = {game.turn.over}")
        self.assertEqual(self.game(LANTERN, "--mods", "mods").do("legal"), ["choose set_out"])

    def test_a_rule_puts_a_screen_up_and_a_lost_level_ends_at_its_own(self):
        self.write("mods/tide.ini", "[rule warn]\non = moved\n"
                   "do = send game show_screen screen = tide\n[screen tide]\noptions = swim\n"
                   "leave = Wait\n[option swim]\ntext = Swim\n[screen drowned]\nsort = results\n"
                   "[rule drown]\non = chosen\nif = option == swim\ndo = end\n"
                   "[patch level 2]\nscreens.lost = drowned")
        game = self.game(LANTERN, "--mods", "mods")
        game.do("choose set_out", "choose cove", "use move down")
        self.assertIn("continue, swim", game.refusal("use move up"))
        self.assertIsNone(game.do("choose continue", SHOWING))
        self.assertEqual(game.do("use move up", "choose swim", SHOWING), "drowned")
        self.assertEqual(game.do("get game.story.done"), ["set_out", "swim"])
        self.assertEqual(game.do("restart", "get game.story.done"), ["set_out"])

    def test_mistakes_are_told_with_their_place(self):
        mistakes = {"[patch screen isle]\nnext = ilse": "did you mean 'isle'",
                    "[patch screen isle]\noptions += clif": "did you mean 'cliff'",
                    "[patch screen lit]\nline += tomm: Hello": "did you mean 'tom'",
                    "[patch screen lit]\nsort = menu": "give one of: title",
                    "[patch screen lit]\npurse = gold": "OBJECT.PART.FIELD",
                    "[patch screen lit]\noptions = oil": "give this screen a purse",
                    "[patch option cove]\nat = 3,101": "per cent",
                    "[patch option cove]\nif = gold > 3": "one value in braces",
                    "[patch theme]\nfont = own.ttf": "font_files",
                    "[patch theme]\nframe = coast": "cut in thirds",
                    "[patch visual sand]\nidle = 0 1": "raise `frames`"}
        shutil.copytree(LANTERN, self.folder / "own")
        for index, text in enumerate(mistakes):
            self.write(f"own/{index}.ini", text)
        files = ",".join(f"{index}.ini" for index in range(len(mistakes)))
        first = (LANTERN / "game.ini").read_text()
        self.write("own/game.ini", first.replace("screens.ini", f"screens.ini,{files}"))
        told = self.turnwise("run", "own", status=2).stderr
        for index, words in enumerate(mistakes.values()):
            self.assertRegex(told, rf"\b{index}\.ini:2: .*{re.escape(words)}")

    def test_the_manuals_lines_are_the_games(self):
        own = "".join(path.read_text() for path in LANTERN.glob("*.ini")).splitlines()
        for block in re.findall(r"(?ms)^```ini\n(.*?)^```", PAGE):
            self.assertLessEqual(set(block.splitlines()), set(own))


class Progress(Case):
    def at_the_end(self, name, mod, *moves):
        self.write(f"{name}/end.ini", mod)
        flags = (LANTERN, "--seed", 1, "--save", f"{name}.save", "--mods", name)
        self.turnwise("run", *flags, stdin="\n".join(("choose set_out", "choose cove", *moves)))
        return Puppet(self, *flags, "--set", "view.speed=1000", "--set", "keys.f7=level 1")

    def test_a_win_is_never_given_up_unasked(self):
        player = self.at_the_end("won", "[patch screen chandlery]\nnext =\n", *WIN,
                                 "choose continue", "choose oil", "choose continue")
        for key, question in (("r", "Start again?"), ("f7", "Leave this level?"),
                              ("return", "Start again?")):
            player.give("point " + dict(player.shown)["Play it again"])
            player.keys(key)
            self.assertIn(question, player.texts())
            player.keys("n")
        player.click_on("Play it again")
        player.keys("y")
        self.assertFalse({"Start again?", "Play it again"}.intersection(player.texts()))

    def test_nor_is_one_that_opens_the_next_level_of_a_game_that_carries_nothing(self):
        player = Puppet(self, "sokoban", "--level", 1, "--set", "view.speed=1000", "--set",
                        "keys.x=set game.turn.winner = player", "--set",
                        "keys.z=set game.turn.over = true")
        player.keys("x", "z", "down", "return")
        self.assertIn("Start again?", player.texts())

    def test_a_held_key_does_not_work_what_has_come_up_since_it_went_down(self):
        for name, ending in (("popup", "none"), ("screen", "plain\n[screen plain]\nsort=results")):
            player = self.at_the_end(name, f"[patch level 2]\nscreens.won = {ending}", WIN[0])
            player.give("key right", "repeat down", "key return")
            self.assertFalse({"Start again?", "Next level"}.intersection(player.texts()), name)
        player = self.at_the_end("held", "[patch level 2]\nscreens.won = none", *WIN)
        player.give("key down", "repeat down", "repeat down", "repeat down", "key return",
                    "repeat return")
        self.assertIn("Start again?", player.texts())

    def test_the_games_own_space_buys_nothing(self):
        player = self.at_the_end("shop", "[patch keys]\nspace = use move left", *WIN,
                                 "choose continue")
        before = player.texts()
        self.assertIn("The Chandlery", before)
        player.keys("space")
        self.assertEqual(player.texts(), before)
        player.keys("return")
        self.assertNotEqual(player.texts(), before)

    def test_the_last_win_offers_a_new_game(self):
        for name, ending in (("popup", "none"), ("screen", "plain\n[screen plain]\nsort=results")):
            player = self.at_the_end(
                name, f"[patch level 2]\ncampaign.last = yes\nscreens.won = {ending}", *WIN)
            player.click_on("New game")
            self.assertIn("Start a new game?", player.texts())

    def test_going_on_and_restarting_a_lost_level_do_not_ask(self):
        for name, mod, moves, key in (
                ("won", "[patch level 2]\nscreens.won = none", WIN, "return"),
                ("lost", "[rule fall]\non = moved\ndo = end", ["use move down"], "r")):
            player = self.at_the_end(name, mod, *moves)
            self.assertIn("Play it again", player.texts())
            player.keys(key)
            self.assertFalse({"Yes", "Play it again"}.intersection(player.texts()))

    def test_level_next_says_that_a_screen_waits(self):
        game = self.game(LANTERN, "--set", "game.debug=off")
        game.do("choose set_out", "choose cove", *WIN)
        self.assertIn("until the choice is answered", game.refusal("level next"))

    def test_the_save_button_takes_the_name_as_it_stands(self):
        player = Puppet(self, LANTERN, "--set", "view.speed=1000")
        player.keys("n", "s", "1")
        for typed, name in (("", "Game 1"), ("bay", "bay")):
            player.keys("escape", "v", *typed)
            player.click_on("Save")
            self.assertIn(f"Saved as {name}", player.texts())

    def test_a_player_who_saves_under_no_name_is_shown_no_command(self):
        player = Puppet(self, LANTERN, "--set", "view.speed=1000", "--set", "game.debug=off")
        player.keys("n", "s", "1", "escape", "v", "x", "backspace", "return")
        self.assertIn("That cannot be done now.", player.texts())


class Faults(Case):
    def test_an_error_in_a_use_or_a_check_is_printed_and_shown_only_to_an_author(self):
        self.write("mods/bad.lua", 'tw.ability("trip", { use = function() error("tripped") end })\n'
                   'tw.ability("slip", { check = function() error("slipped") end, use = print })')
        self.write("mods/bad.ini", "[patch kind player]\nabilities += trip, slip\n"
                   "[keys]\nt = use trip\nl = use slip")
        for debug in ("on", "off"):
            player = Puppet(self, "reversi", "--mods", "mods", "--seed", 1, "--set",
                            f"game.debug={debug}")
            player.keys("t", "l")
            for error in ("tripped", "slipped"):
                self.assertRegex(player.errors(), rf"bad\.lua:\d.*{error}")
                self.assertEqual(error in "\n".join(player.seen), debug == "on", error)
            player.close()


class Pages(Case):
    def test_a_dialogue_keeps_its_page_under_another_screen(self):
        player = Puppet(self, LANTERN, "--seed", 1, "--set", "view.speed=1000", "--set",
                        "keys.f7=view open isle")
        first = player.texts()
        player.keys("return")
        second = player.texts()
        self.assertNotEqual(second, first)
        player.keys("f7")
        self.assertIn("The Isle", " ".join(player.texts()))
        player.keys("escape")
        self.assertEqual(player.texts(), second)

    def test_a_click_on_a_dialogues_words_turns_the_page_but_chooses_nothing(self):
        player = Puppet(self, LANTERN, "--seed", 1, "--set", "view.speed=1000")
        while "Next" in (page := player.texts()):
            player.click_on(max(page, key=len))
            self.assertNotEqual(player.texts(), page)
        player.give("click 5 5")
        self.assertEqual(player.texts(), page)


FORM = """
tw.panel("form", { place = "popup", draw = function(screen)
  if not screen.opened then return end
  tw.show { text = "Page " .. screen.page }
  tw.show { sort = "bar", text = "Pages", value = screen.page, max = 9, command = "view page" }
  tw.show { sort = "entry", text = "Panel", detail = "gelp!", max = 8, command = "view open" }
end })
"""


class Keys(InTerminal):
    def test_the_arrows_and_return_go_through_every_screen(self):
        self.write("mods/own.lua", re.search(r"(?ms)^```lua\n(.*?)^```", PAGE)[1])
        self.play(LANTERN, "--mods", "mods", size=(80, 24))
        for keys, texts in (("", ["The Last Lantern"]), ("Down Enter", ["Story and pictures"]),
                            ("Escape n", ["One by one"]), ("Enter", ["Ada", "The boats"]),
                            ("Enter Enter", ["The Chandlery", "17 gold"]),
                            ("Down Enter", ["8 gold", "Sold out"]), ("Down", ["cannot afford"])):
            self.keys(*keys.split())
            self.see(*texts)
        self.interrupt()
        self.play(LANTERN, "--mods", "mods", size=(80, 24))
        self.see("Continue")
        self.keys("Enter")
        self.see("8 gold", "Sold out")
        for mission in ("Gull Cove", "High Cliff", "Last Point"):
            self.click_on("To the map")
            self.see(pattern=f"(?s){mission}.*{mission}")
            self.keys("Enter")
            self.see("@", without="The Isle")
            self.keys("Right", "Right")
            if mission != "Last Point":
                self.see("The lantern is lit", "Unharmed")
                self.keys("Enter")
        self.see("Safe harbour")

    def test_the_arrows_work_a_slider_and_an_entry(self):
        self.write("mods/form.lua", FORM)
        self.play("yard", "--seed", 0, "--mods", "mods", "--set", "keys.o=view open form")
        self.see("Foe")
        self.keys("o", "Right", "Right", "Right", "Left")
        self.see("Page 2")
        self.keys("Down", "Enter", "Left", "Right", "Down")
        self.see("gelpb_")
        self.keys("Escape")
        self.type("he-\x7flp")
        self.keys("Enter")
        self.see("How to play")

    def test_the_focused_button_can_be_read_whatever_the_theme(self):
        for plain, ink in (("ffffff", "255;255;255|5;231"), ("402000", "2;0;0;0|5;16")):
            self.play(LANTERN, "--set", "theme.edge=#8a6010", "--set", "theme.accent=#a03000",
                      "--set", f"theme.ink=#{plain}")
            self.see("New game")
            before = self.on_pane("capture-pane", "-p", "-e").partition("New game")[0]
            self.assertRegex(re.findall(r"\[38;([\d;]+)m", before)[-1], f"({ink})$")
            self.interrupt()

    def test_with_debug_off_a_player_is_shown_no_file(self):
        self.play("yard", "--seed", 0, "--mods", "mods", "--set", "game.debug=off")
        self.see("Foe")
        self.write("mods/good.ini", "[patch readout foe]\ntext = Enemy")
        self.see("Enemy")
        self.assertNotIn(".ini", self.said())
        self.write("mods/bad.ini", "[nonsense]")
        self.assertNotIn(".ini", self.see("could not be loaded"))


class Look(InWindow):
    def test_a_theme_changes_as_the_game_runs_and_a_sprite_idles(self):
        self.write("mods/look.ini",
                   "[sheet two]\nsize = 3\npalette = a:#102030 b:#405060 c:#708090\n"
                   + 3 * "row += aaabbbccc\n" + "[visual rim]\nsprite = two 2,0\n"
                   "[patch visual goblin]\nsprite = two 0,0\nframes = 2\n"
                   "idle = 0 1\nidle_time = 200\n")
        self.play("yard", "--seed", 0, "--mods", "mods")
        for colour in (0x102030, 0x405060, 0x102030):
            self.wait_for(lambda: self.find(colour))
        self.write("mods/theme.ini", "[patch theme]\npanel = #310031\nbutton = rim\nicon = rim")
        self.wait_for(lambda: self.find(0x310031) and self.find(0x708090))
        self.assertIsNone(self.find(0x161923))
        title = self.find(ACCENT)
        self.write("mods/font.ini", "[patch theme]\ntitle_font = monospace\nfont_files = lost.ttf")
        self.wait_for(lambda: "lost.ttf cannot be read" in self.said())
        self.wait_for(lambda: self.find(ACCENT) not in (title, None))


if __name__ == "__main__":
    main(supervised=False)
