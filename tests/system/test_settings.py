"""The player's settings: their screen, their file, and what wins over them."""

import re

from controller import Controller
from harness import PATIENCE, ROOT, main
from network import Served
from puppet import Puppet
from screens import HERO, LIFE, InTerminal, InWindow, Yard

GERMAN = 'msgid "Foe"\nmsgstr "Feind"\n'
PURSE = """[part purse]
gold = 3
[patch kind hero]
parts += purse
[readout gold]
text = Gold {hero.purse.gold}
"""
BY_HAND = """; mine
[view]
speed = 200 ; brisk
text_size = huge
what is this
[keys]
escape =
x = use of_a_mod_that_is_away
"""


class Settings:
    @property
    def file(self):
        return self.folder / ".config" / "turnwise" / "settings" / "yard.ini"

    def stored(self):
        return self.file.read_text() if self.file.exists() else ""

    def store(self, text):
        self.write(self.file.relative_to(self.folder), text)


class Offers(Settings, Yard):
    def test_only_the_games_own_languages_and_the_one_in_use_are_offered(self):
        self.write("yard/locale/de.po", GERMAN)
        for flags, button, more in (((), "Language", set()),
                                    (("--language", "ru"), "Язык", {"Русский"})):
            player = Puppet(self, "yard", "--seed", 0, "--save", button, *flags)
            player.keys("escape", "o")
            player.click_on(button)
            self.assertEqual({"English", "Deutsch", "Русский"}.intersection(player.texts()),
                             {"English", "Deutsch", *more})

    def test_a_save_names_its_mod_that_is_switched_off(self):
        self.write("mods/purse.ini", PURSE)
        flags = ("yard", "--seed", 0, "--save", "s", "--mods", "mods", "--set", "game.debug=off")
        self.turnwise("run", *flags, stdin="use move right")
        self.store("[mods]\npurse = off\n")
        said = " ".join(Puppet(self, *flags).seen)
        self.assertIn("saved with the mod purse, which is switched off", said)
        self.assertNotIn("missing", said)


class AtATerminal(Settings, InTerminal, Served):
    def open(self, page=None):
        self.keys("Escape", "o")
        self.see("General", "Controls")
        if page:
            self.click_on(page)

    def test_a_key_is_rebound_by_pressing_it_and_the_menu_keeps_its_own(self):
        self.play("yard", "--seed", 0, "--save", "s")
        self.see("Foe")
        self.open("Controls")
        for action, key in (("Move right", "f"), ("Move up", "Escape"), ("Move down", "Enter")):
            self.click_on(action)
            self.see("Press a key")
            self.keys(key)
            self.see(without="Press a key")
        self.see("That key was for “Fireball”, which is now on right", "cannot be given another")
        self.assertEqual(self.stored(), "[keys]\nright = use fireball\nf = use move right\n")
        self.keys("Escape", "Escape", "f", "?")
        self.see("Move left", pattern=r"\bf +Move right[\s\S]*right +Fireball")
        self.keys("Escape")
        self.open("Controls")
        self.click_on("Restore defaults")
        self.keys("Escape", "Escape", "Right")
        self.quit()
        self.assertEqual(self.stored(), "[keys]\n")
        self.assert_saved_as("use move right", "use move right")

    def test_what_was_written_by_hand_stays_and_flags_win_without_being_stored(self):
        self.write("yard/locale/de.po", GERMAN)
        self.write("yard/locale/ru.po", 'msgid "Foe"\nmsgstr "Враг"\n')
        self.store(BY_HAND)
        self.play("yard", "--seed", 0, "--set", "view.speed=50", "--language", "de",
                  size=(200, 40))
        self.see("Feind", "yard.ini:4: text_size cannot be 'huge'", "yard.ini:5: cannot read")
        self.open()
        self.see("50%", without="Fullscreen|Music|Size of text|Mods")
        self.store(BY_HAND + "[mods]\nof_another_copy = off\n")
        self.keys("Down", "Left")
        self.see("No animation")
        self.click_on("Language")
        self.see("Deutsch")
        self.click_on("Русский")
        self.see("Настройки")
        self.assertEqual(self.stored(), BY_HAND.replace(
            "speed = 200 ; brisk\ntext_size = huge\n",
            "; brisk\nspeed = 1000\ntext_size = huge\nlanguage = ru\n")
            + "[mods]\nof_another_copy = off\n")
        self.play("yard", "--seed", 0)  # beside the first, which has had no chance to tidy up
        self.keys("Escape", "o")
        self.see("Настройки", "Без анимации")

    def test_a_file_that_cannot_be_read_is_left_alone(self):
        self.write("yard/locale/de.po", GERMAN)
        self.store("")
        self.file.write_bytes(b"[view]\n\xff")
        self.tmux("set-environment", "-g", "LANGUAGE", "ru:de_AT")
        self.play("yard", "--seed", 0, "--set", "game.debug=off")
        self.see("Feind", "Some of your settings could not be read.", without=r"\.ini")
        self.keys("F2")
        self.see("Speed 200%", "Your settings cannot be saved", without=r"\.ini")
        self.assertEqual(self.file.read_bytes(), b"[view]\n\xff")

    def test_a_mod_is_switched_off_and_on_again_and_loses_nothing(self):
        self.write("mods/purse.ini", PURSE)
        self.write("mods/rich+.ini", "[mod]\nneeds = purse\n")
        flags = ("--seed", 0, "--save", "s", "--mods", "mods")
        before = self.game("yard", *flags)
        whole = before.do("set hero.purse.gold = 9", "hash")
        before.close()
        self.play("yard", *flags)
        self.see("Gold 9")
        self.open("Mods")
        self.see(pattern=r"rich\+ +On")
        self.click_on("purse  ")
        self.see("irst switch off rich")
        self.keys("Down", "Enter", "Up", "Enter")
        self.see(pattern=r"purse +Off[\s\S]*rich\+ +Off", without="Gold 9")
        self.assertEqual(self.stored(), "[mods]\nrich_ = off\npurse = off\n")
        for more, count in (((), 0), (("--set", "game.mods_off=rich+"), 1)):
            self.assertEqual(self.game("yard", "--mods", "mods", *more).ask("count purse")["ok"],
                             bool(count))
        self.keys("Enter")
        self.see("Gold 9")
        self.keys("Escape", "q")
        self.see("ended with 0")
        self.assertEqual(self.game("yard", *flags).do("hash"), whole)

    def test_a_client_has_settings_but_no_mods_and_the_manuals_own_screen_works(self):
        page = (ROOT / "docs" / "input.md").read_text()
        self.write("mods/own.lua", re.search(r"```lua\n(.*?)```", page, re.S)[1])
        server = self.serve("yard", "--seed", 0)
        for flags, absent in (((), "Mods"), (("--mods", "mods"), "Controls")):
            self.write(".local/share/turnwise/mods/yard/tweak.ini", "[view]\nspeed = 400\n")
            self.play(server.address, "--token", server.play["player"], "--game", "yard", *flags,
                      verb="join")
            self.see("Foe")
            self.keys("Escape", "o")
            self.see("Animation speed", without=absent)
            self.click_on("Animation speed")
            self.see("50%" if flags else "No animation")
            self.interrupt()

    def test_a_key_that_gives_a_wrong_setting_is_an_error_at_load(self):
        for command, told in (("sped 3", "there is no setting 'sped'"), ("speed 3", "10 to 1000")):
            done = self.turnwise("run", "yard", "--set", f"keys.x=view set {command}", status=2)
            self.assertIn(told, done.stderr)


class AtAWindow(Settings, InWindow):
    def test_a_controller_alone_sets_the_volume_the_size_of_text_and_a_button(self):
        self.store("[keys]\nright =\nd = use move right\n")
        pad = Controller(self.folder, self.shown)
        self.play("yard", "--seed", 0, "--save", "s")
        gauge, hero = self.wait_for(lambda: self.find(LIFE)), self.find(HERO)
        pad.plug()
        pad.press("right start down down a down left down down down a a")
        self.wait_for(lambda: "130" in self.stored())
        pad.press("up up up up right a down a y b b")
        self.wait_for(lambda: (now := self.find(LIFE)) and now[3] - now[1] > gauge[3] - gauge[1])
        self.wait_for(lambda: self.find(HERO) not in (None, hero))
        pad.press("y start up a")
        self.assertEqual(self.process.wait(PATIENCE), 0)
        self.assertEqual(self.stored(), "[keys]\nright =\nd = use move right\n"
                         "pad-y = use move left\n\n[view]\nmusic_volume = 95\ntext_size = 130\n")
        self.assert_saved_as("use move right", "use move left")


if __name__ == "__main__":
    main(supervised=False)
