"""A key or a button gives a command that can work, or else the game says where and why not."""

from harness import main
from screens import YARD, InTerminal, Yard

NO_DEBUG = "[patch game]\ndebug = off\n"
WRONG = {
    "undoo": "there is no command 'undoo'; did you mean 'undo'?",
    "fireball": "'use' before an ability",
    "veiw close": "did you mean 'view'?",
    "view": "there is no 'view '; there are zoom, speed",
    "view opne menu": "there is no 'view opne'; did you mean 'open'?",
    "view open mneu": "did you mean 'menu'?",
    "view open": "write: view open PANEL",
    "view zoom inn": "write: view zoom in|out|reset",
    "view speed 5": "write: view speed PERCENT|next",
    "view quit now": "write: view quit",
    "use": "write: use ABILITY",
    "use firebal": "did you mean 'fireball'?",
    "use move lefft": "'lefft' is no direction; did you mean 'left'?",
    "use wait left": "wait takes 0 targets",
    "use wait by": "write: use ABILITY",
    "level nxet": "write: level N|next|previous",
    "undo all": "write: undo [N]",
    "restart 2": "write: restart",
    "undo | redo": "write: undo [N]",
    "spawn gobiln 1,1": "did you mean 'goblin'?",
    "get hero.life.hpp": "did you mean 'life.hp'?",
    "why hero.lief.hp": "did you mean 'life.hp'?",
    "set hero.life.hpp+=1": "no field is called 'life.hpp'",
    "set hero.hp = 1": "write: set OBJECT.PART.FIELD",
    "set": "write: set OBJECT",
    'choose a"b': "a quote is never closed",
}
BARRED = ("set hero.life.hp = 1", "set hero.life.hp-=1", "spawn goblin 1,1", "step", "retry",
          "view console", "view debugger queue")


class AtLoad(Yard):
    def refused(self, more, words):
        """The last line is the one at fault."""
        with self.subTest(more):
            self.write("yard/game.ini", YARD + more)
            errors = self.turnwise("run", "yard", status=2).stderr
            self.assertIn(f"game.ini:{len((YARD + more).splitlines())}: ", errors)
            self.assertIn(words, errors)

    def accepted(self, more, *flags):
        self.write("yard/game.ini", YARD + more)
        self.assertEqual(self.turnwise("run", "yard", *flags).stderr, "")

    def test_a_key_may_save_under_a_name_with_spaces(self):
        self.accepted("[keys]\nf6 = view save Before the corner\n")

    def test_a_command_that_cannot_be_given(self):
        for command, words in WRONG.items():
            self.refused(f"[keys]\nx = {command}\n", words)
            self.refused(f"[readout r]\ntext = Press\ncommand = {command}\n", words)
        self.refused("[keys]\nright-click = use move | view clsoe\n", "did you mean 'close'?")
        self.refused("[keys]\nx = use move | use wiat\n", "did you mean 'wait'?")
        self.refused("[keys]\nright-click = |\n", "there is no command ''")
        self.refused("[readout r]\ncommand = use firebal {it}\n", "did you mean 'fireball'?")
        self.refused("[readout r]\ncommand = save quick\n", "a button cannot write a file")

    def test_a_command_that_the_game_bars(self):
        for command in BARRED:
            self.accepted(f"[keys]\nx = {command}\n")
            self.accepted(f"[keys]\nx = {command}\n", "--set", "game.debug=off")
            for place in ("[keys]\nx", "[readout r]\ncommand"):
                self.refused(f"{NO_DEBUG}{place} = {command}\n", "barred by [game] debug = off")

    def test_commands_that_can_work_load(self):
        commands = ["quit", "UNDO 2", "View Zoom In", "level next", "restart", "use move",
                    "use move up by hero", "use fireball 6,1", "use fireball goblin@6,1",
                    "use attack goblin", "count side=good|bad", "path 1,1 2,2", "save my game",
                    "view screenshot my shot.png", "view follow none", "view speed 200", "map",
                    "get goblin@6,1.Life.HP", "get hero.abilities.own[0]"]
        self.accepted(NO_DEBUG + "[keys]\n" + "".join(
            f"ctrl+{chr(ord('a') + i)} = {command}\n" for i, command in enumerate(commands))
            + "[readout a]\ncommand = use {it.object.name} {it}\n[readout b]\ncommand = {it}\n",
            "--set", "game.plugins+=paths")

    def test_only_the_binding_in_force_counts(self):
        self.write("mods/a.ini", "[keys]\nalt+ctrl+x = undo\nz =\n[patch readout r]\ncommand =")
        self.write("yard/game.ini", YARD + "[keys]\nctrl+alt+x = step\nz = step\n"
                   "[readout r]\ncommand = retry\n")
        self.write("mods/b.ini", NO_DEBUG)
        self.assertEqual(self.turnwise("run", "yard", "--mods", "mods").stderr, "")

    def test_a_mod_with_such_a_key_is_refused_and_the_game_goes_on(self):
        game = self.game("yard", "--mods", "mods")
        game.do("hash")
        self.write("mods/a.ini", "[keys]\nx = view opne menu")
        self.assertRegex(game.reload(), "refused a.ini.*a.ini:2: there is no 'view opne'")
        game.do("use wait")

    def test_a_key_that_no_keyboard_has(self):
        for key, words in {"shift+x": "only ctrl, alt and super", "ctrl-x": "as in ctrl+z",
                           "ctrl+lfet": "did you mean 'left'?", "ctrl+click": "write click",
                           "ctrl++": "write plus", "alt+]": "write rightbracket"}.items():
            self.refused(f"[keys]\n{key} = undo\n", words)


class InPlay(InTerminal):
    def test_a_barred_key_is_not_in_the_help_and_says_so(self):
        self.play("yard", "--seed", 0, "--set", "game.debug=off", "--set", "keys.x=retry")
        self.see("Fireball")
        self.keys("Right", "r")
        self.see("That cannot be done now", without="debug")
        self.keys("Right")
        self.see(without="That cannot be done now")
        self.keys("x")
        self.see("That cannot be done now", without="retry")
        self.keys("?")
        self.assertNotRegex(self.see("Redo"), "Retry|Restart")

    def test_a_panel_that_is_switched_off_says_so(self):
        self.play("yard", "--seed", 0, "--set", "panel.help.enabled=no")
        self.click_on("Help")
        self.see("The panel 'help' is switched off")

    def test_nobody_is_to_move_once_the_game_is_over(self):
        for game in ("reversi", "skirmish", "sandbox"):
            self.play(game, "--seed", 0, "--set", "keys.x=set game.turn.over = true")
            self.see("To move")
            self.keys("x")
            self.assertNotIn("To move", self.see("New game" if game != "sandbox" else "again"))
            self.interrupt()


if __name__ == "__main__":
    main(supervised=False)
