"""SDL's virtual game controller plays each bundled game, and reaches the menus and the aims."""

from controller import WithController
from harness import ROOT, main, only_in_soak, sample

QUICK = ("--seed", 1, "--set", "view.speed=1000")
LANTERN = ROOT / "docs" / "examples" / "lantern"
TWO = ("--seats", "local,local")

# A game with its flags, what is pressed, and the commands that this must come to.
PLAYS = [
    (("chess", "--map", "p.fen", *TWO), "rb rb down-right a down a", "use promote 7,7 rook"),
    (("sokoban",), "right up lt rt", "use move right; use move up; undo 1; redo 1"),
    (("dungeon",), "left y x right right right a up", "use move left; use wait; use dash up"),
    (("dungeon", "--set", "kind.hero.carries=haste_potion"), "x up a", "use drink haste_potion#2"),
    (("skirmish", *TWO), "rb rb lb right right a y", "use run 4,2; use end_turn"),
    (("match3",), "a down down right a a", "use swap 2,7 1,7"),
    (("reversi", *TWO), "right a a right a", "use place 3,2; use place 4,2"),
    (("hearts", "--seats", "local,local,local,local"), "right a right a right a",
     "use pass clubs_6 clubs_king clubs_ace"),
    (("sandbox", "--level", 12, "--set", "keys.pad-lb=use move"), "up-right lb left down a",
     "use move up-right; use move down-left"),
    (("sandbox", "--level", 19), "down-right look-left a", "use move right; use move left"),
]


class Controllers(WithController):
    def commands(self, save):
        return "; ".join(self.logged(save))

    def test_each_game_is_played_with_nothing_else(self):
        self.write("p.fen", "4k3/8/8/8/8/8/6p1/K6R b - - 0 9")
        for number, (game, presses, commands) in sample(enumerate(PLAYS), 1):
            with self.subTest(game):
                self.play(*game, *QUICK, "--save", f"s{number}")
                self.pad.press(presses)
                self.quit()
                self.assertEqual(self.commands(f"s{number}"), commands)

    def test_buttons_are_bound_but_keep_their_meaning_in_an_aim_and_can_be_unplugged(self):
        self.write("mods/pad.ini", "[patch keys]\npad-a = use fireball\npad-lt =\n"
                   "pad-left = use wait")
        self.play("yard", "--mods", "mods", *QUICK, "--save", "s")
        self.pad.press("left a b a left a lt")
        self.pad.push(0.3, 0.3)
        self.pad.send("dpdown 1", "unplug")
        self.pad.plug()
        self.pad.press("right")
        self.quit()
        self.assertEqual(self.commands("s"),
                         "use wait; use fireball 6,1; use move down; use move right")

    @only_in_soak
    def test_a_button_is_bound_on_the_settings_screen_and_kept(self):
        self.play("yard", *QUICK)
        self.pad.press("start up up up a right a down a rt b b")
        self.quit()
        self.play("yard", *QUICK, "--save", "s")
        self.pad.press("rt")
        self.quit()
        self.assertEqual(self.commands("s"), "use move left")

    @only_in_soak
    def test_a_number_is_set(self):
        self.write("mods/bet.ini", "[patch game]\nplugins += rules\n[rule bet]\non = use\n"
                   "targets = number 5..9\ndo = set life.hp = target\n"
                   "[patch kind hero]\nabilities += bet\n[patch keys]\npad-y = use bet")
        self.play("yard", "--mods", "mods", *QUICK, "--save", "s")
        self.pad.press("y right right right left a")
        self.quit()
        self.assertEqual(self.commands("s"), "use bet 7")

    @only_in_soak
    def test_a_held_stick_repeats(self):
        self.play("yard", *QUICK, "--set", "keys.pad-right=view screenshot")
        self.pad.push(1, 0)
        self.wait_for((self.folder / "yard-3.png").exists)

    @only_in_soak
    def test_a_campaign_is_played_from_its_title_to_its_ending(self):
        self.play(LANTERN, "--set", "view.speed=1000")
        mission = "a right right a up a "
        self.pad.press(f"a a a a down a up up a {2 * mission} a right right")
        self.quit()
        game = self.game(LANTERN, "--save", self.only_save())
        self.assertEqual(game.do("get game.screens.showing"), "ending")

    def only_save(self):
        save, = self.folder.rglob("*.save")
        return save

    @only_in_soak
    def test_the_result_and_the_question_before_a_restart_are_answered(self):
        self.play("sokoban", *QUICK, "--save", "s", "--set", "keys.pad-y=restart")
        self.pad.press("right right right a up y a up y down a right")
        self.quit()
        game = self.game("sokoban", "--save", "s")
        self.assertEqual((game.do("get game.match.level"), game.do("get player.tally.moves")),
                         (2, 1))

    @only_in_soak
    def test_a_game_is_saved_under_another_name_and_loaded(self):
        self.play("yard", "--set", "view.speed=1000", "--set", "keys.pad-y=save loaded")
        self.pad.press("a down start down down a a left right down a right")
        self.pad.press("start down down down a a up y")
        self.quit()
        self.assertEqual(self.game("yard", "--save", "loaded").do("get hero.object.at"), "1,1")
        self.assertTrue(any(b"Game b" in file.read_bytes() or "Game b" in file.name
                            for file in self.folder.rglob("*") if file.is_file()))


if __name__ == "__main__":
    main(supervised=False)
