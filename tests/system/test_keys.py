"""Keys in any layout and with modifiers, in a window and in a terminal."""

import shlex
import shutil
import unittest

from harness import PATIENCE, TURNWISE, main, sample
from screens import HERO, SAVED, YARD, InTerminal, InWindow

# X11 key codes, by what a US keyboard has in each place.
CODE = {**{key: code for first, row in ((10, "1234567890-="), (24, "qwertyuiop"), (38, "asdfghjkl"),
                                        (52, "zxcvbnm,./")) for code, key in enumerate(row, first)},
        "ctrl": 37, "shift": 50, "alt": 64, "caps": 66, "numlock": 77, "altgr": 108, "super": 133,
        "kp7": 79, "kp4": 83, "kp5": 84, "kp6": 85, "kp1": 87, "kp2": 88, "enter": 36, "esc": 9,
        "left": 113, "f5": 71}


class Marks:
    """Each key of `bind` sets the goblin's life to its own number, which the save's log keeps."""

    def bind(self, *keys):
        self.bound = keys
        self.write("yard/game.ini", YARD + "[view]\nspeed = 1000\n[keys]\n" + "".join(
            f"{key} = set goblin.life.hp = {100 + i}\n" for i, key in enumerate(keys)))

    def assert_gave(self, *wanted):
        """Bound keys by their names, and other commands as they are."""
        names = {f"set goblin.life.hp = {100 + i}": key for i, key in enumerate(self.bound)}
        self.assertEqual([names.get(text, text) for text in self.logged("s")], list(wanted))


@unittest.skipUnless(shutil.which("setxkbmap"), "needs setxkbmap")
class Window(Marks, InWindow):
    def typing(self, layout, places):
        """Plays by pressing the keys that a US keyboard has these names for."""
        self.x("setxkbmap", *layout.split())
        self.play(*SAVED)
        self.press(places)
        self.keys("Escape", "Up", "Return")
        self.assertEqual(self.process.wait(PATIENCE), 0, self.said())

    def press(self, places):
        self.keys(*("+".join(f"{CODE[key]:03}" for key in chord.split("+"))
                    for chord in places.split()))

    def test_layouts_that_are_not_latin(self):
        self.bind("q", "w", "b", ">", "ctrl+z", "alt+x", "7")
        for layout in sample(("ru", "ua", "gr", "il", "ara", "ir", "am", "th"), 2):
            with self.subTest(layout):
                (self.folder / "s").unlink(missing_ok=True)
                self.typing(layout, "q w b ctrl+z alt+x 7 u")
                self.assert_gave("q", "w", "b", "ctrl+z", "alt+x", "7", "undo 1")

    def test_a_games_own_letter_wins_and_signs_are_within_reach(self):
        self.bind("г", "q", ">", "ctrl+й")
        self.typing("ru", "u shift+q caps q caps shift+. ctrl+q")
        self.assert_gave("г", "q", "q", ">", "ctrl+й")

    def test_the_layout_may_change_in_mid_game(self):
        self.bind("q", "'")
        self.play(*SAVED)
        for layout in ("ru", "us -variant dvorak", "gr -variant basic"):
            before = self.wait_for(lambda: self.find(HERO))
            self.x("setxkbmap", *layout.split())
            self.press("q kp6")
            self.wait_for(lambda: (now := self.find(HERO)) and now[0] > before[0])
        self.stop()
        self.assert_gave("q", "use move right", "'", "use move right", "q", "use move right")

    def test_azerty_goes_by_its_letters_and_has_digits_without_shift(self):
        self.bind("a", "q", "3", "ç", "9", "ctrl+z", "ctrl+3", "@")
        self.typing("fr", "q a 3 shift+3 9 shift+9 ctrl+w ctrl+3 altgr+0 1")
        self.assert_gave("a", "q", "3", "3", "ç", "9", "ctrl+z", "ctrl+3", "@", "use wait")

    def test_czech_has_digits_where_it_types_a_sign_that_zooms(self):
        self.bind("1", "2")
        self.typing("cz", "1 2")
        self.assert_gave("1", "2")

    def test_dvorak_goes_by_its_letters(self):
        self.bind("q", "g", "ctrl+g", "alt+q")
        self.typing("us -variant dvorak", "q x u ctrl+u alt+q alt+x f")
        self.assert_gave("q", "g", "ctrl+g", "alt+q", "undo 1")

    def test_altgr_types_and_is_not_alt(self):
        self.bind("@", "q", "alt+q", "alt+@", "€")
        self.typing("de", "altgr+q alt+q altgr+e altgr+u")
        self.assert_gave("@", "alt+q", "€")

    def test_a_modifier_makes_another_key(self):
        self.bind("x", "ctrl+x", "alt+x", "super+x", "Alt + Ctrl + X", "ctrl+left", "alt+f5",
                  "ctrl+plus", "1", "alt+!")
        self.typing("us", "x shift+x ctrl+x alt+x altgr+x super+x ctrl+alt+x ctrl+left alt+f5 "
                    "ctrl+shift+= altgr+shift+1 shift+1 "
                    "alt+u super+u ctrl+u altgr+u ctrl+super+x alt+left alt+1")
        self.assert_gave("x", "x", "ctrl+x", "alt+x", "alt+x", "super+x", "Alt + Ctrl + X",
                         "ctrl+left", "alt+f5", "ctrl+plus", "alt+!")

    def test_the_keypad_is_the_same_with_num_lock_on_or_off(self):
        self.bind("home", "5", "ctrl+left")
        keys = "kp6 kp2 kp7 kp5 kp1 ctrl+kp4"
        self.typing("us", f"{keys} numlock {keys}")
        self.assert_gave(*2 * ["use move right", "use move down", "home", "5", "ctrl+left"])

    def test_the_keypad_types_digits_in_the_console_and_for_a_game_that_binds_them(self):
        self.bind("7", "6")
        self.play(*SAVED)
        self.press("numlock kp7 kp6")
        self.x("xdotool", "type", ":set hero.life.hp = ")
        self.press("kp4 alt+x enter esc")
        self.quit()
        self.assert_gave("7", "use move right", "set hero.life.hp = 4")


class Terminal(Marks, InTerminal):
    def begin(self, *keys, **terminal):
        self.bind(*keys)
        self.play(*SAVED, **terminal)
        self.see("Fireball")

    def test_a_modifier_makes_another_key(self):
        chords = {"C-x": "ctrl+x", "M-x": "alt+x", "C-M-x": "ctrl+alt+x", "C-s": "ctrl+s",
                  "C-q": "ctrl+q", "C-z": "ctrl+z", "C-Left": "ctrl+left", "M-Up": "alt+up",
                  "C-F5": "ctrl+f5", "M-F1": "alt+f1", "C-DC": "ctrl+delete", "M-1": "alt+1",
                  "C-Space": "ctrl+space", "M-Enter": "alt+return", "C-M-End": "ctrl+alt+end"}
        for term in ("xterm-256color", "vt220"):
            with self.subTest(term):
                (self.folder / "s").unlink(missing_ok=True)
                self.begin(*chords.values(), term=term)
                self.keys(*chords, "M-u", "C-u", "M-r", "M-Left", "C-Right", "S-Down")
                self.quit()
                self.assert_gave(*chords.values(), "use move down")

    def test_keys_that_a_terminal_reports_in_full(self):
        self.begin("super+x", "ctrl+1", "super+left", "ctrl+z")
        self.type("\x1b[120;9u\x1b[27;5;49~\x1b[1;9D\x1b[1103;5u\x1b[117;9u")
        self.quit()
        self.assert_gave("super+x", "ctrl+1", "super+left", "ctrl+z")

    def test_no_part_of_an_unknown_sequence_is_taken_for_a_key(self):
        self.begin("x", "c", "9", "~")
        self.type(f"\x1b[?9;9c\x1b[99~\x1b[{'9' * 200}x\x1b[9;9;9;9~\x1b[55296ux")
        self.quit()
        self.assert_gave("x")

    def test_escape_alone_or_twice_is_escape(self):
        self.begin()
        self.type("\x1b")
        self.see("Quit")
        self.type("\x1b\x1b\x1b")
        self.wait_for(lambda: "Quit" not in self.said())

    def test_the_keypad_and_other_scripts(self):
        self.begin("home", "w", "e", "s", ">", "ы", "alt+x")
        self.keys("KP6", "KP2", "KP7", "KP1")
        self.type("цЦςקسыЮ\x1bчг")
        self.quit()
        self.assert_gave("use move right", "use move down", "home", "w", "w", "w", "e", "s", "ы",
                         ">", "alt+x", "undo 1")

    def test_ctrl_z_suspends_a_game_that_does_not_bind_it(self):
        self.bind("ctrl+s")
        self.terminals = 1
        self.tmux("new-session", "-d", "-s", "t1", "-x", "120", "-y", "40",
                  "HISTFILE= TERM=xterm-256color bash --norc -i")
        self.type(f"{shlex.quote(str(TURNWISE))} play yard --seed 0 --save s\n")
        self.see("Fireball")
        self.keys("C-z")
        self.see("Stopped")
        self.type("fg; echo ended with $?\n")
        self.see("Fireball")
        self.keys("C-s", "Down")
        self.click_on("Wait")
        self.quit()
        self.assert_gave("ctrl+s", "use move down", "use wait")

    def test_a_key_gives_the_first_of_several_that_works_in_any_case(self):
        self.play(*SAVED, "--set", "keys.x=USE Move Up | use move right",
                  "--set", "keys.ctrl+plus=View Open HELP")
        self.see("Fireball")
        self.keys("x", "x")
        self.type("\x1b[43;5u")
        self.see("How to play", "ctrl++")
        self.keys("Escape")
        self.quit()
        self.assert_saved_as("use move up", "use move right")


if __name__ == "__main__":
    main(supervised=False)
