"""The saves that `play` keeps: what Continue opens, what makes way, and whose they are."""

import os
import shutil

from harness import ROOT, children, limit_files, main
from puppet import Puppet
from screens import YARD, InTerminal

KEPT = 10
HIT = "use fireball 6,1"
WIDE = (300, 50)


class Case(InTerminal):
    def setUp(self):
        super().setUp()
        self.saves = self.folder / ".local" / "share" / "turnwise" / "saves"
        self.own = self.saves / "yard"

    def piped(self, *flags, commands=(HIT,), game="yard"):
        """With no menu. Returns what it said on standard error."""
        lines = "".join(f"{command}\n" for command in commands)
        return self.turnwise("play", game, *flags, stdin=lines).stderr

    def names(self, folder=None):
        return sorted(path.name for path in (folder or self.own).glob("*.save*"))

    def fill(self, count):
        """So many matches, of which the nth has n moves."""
        self.piped(commands=["use wait"])
        for number in range(2, count + 1):
            self.turnwise("run", "yard", "--save", self.own / f"match-{number}.save",
                          stdin=number * "use wait\n")

    def assert_continues(self, foe="5 / 10", game="yard"):
        self.play(game)
        self.see("New game", "Continue")
        self.keys("c")
        self.see(foe)
        self.quit()

    def assert_has_no_match(self, game="yard"):
        self.play(game)
        self.assertNotIn("Continue", self.see("New game"))
        self.keys("q")
        self.see("ended with 0")

    def foe_in(self, save):
        return int(self.turnwise("run", "yard", "--save", save, stdin="get goblin.life.hp").stdout)

    def fill_disk(self):
        """As far as the host that is in the terminal can tell."""
        supervisor = children(int(self.on_pane("display-message", "-p", "#{pane_pid}")))[0]
        limit_files(children(supervisor)[0], 5000)


class Continuing(Case):
    def test_the_last_match_is_offered_with_its_history(self):
        self.play("yard")
        self.assertNotIn("Continue", self.see("New game"))
        self.keys("Enter", "f", "Enter")
        self.see("5 / 10")
        self.quit()
        self.assertEqual(self.names(), ["match-1.save"])
        self.play("yard")
        self.see("Continue", "5 / 10")
        self.keys("c", "u")
        self.see("9 / 10")

    def test_no_number_of_trials_touches_it(self):
        self.piped()
        before = (self.own / "match-1.save").read_bytes()
        self.write("other.txt", "@.....\n......g\n")
        for flags in 3 * (["--seed", 1], ["--level", 1], ["--map", "other.txt"], [],
                          ["--set", "ability.fireball.damage=1"]):
            said = self.piped(*flags, commands=["use wait"])
        self.assertIn("the oldest autosave is deleted", said)
        self.assertCountEqual(self.names(),
                              ["match-1.save", *(f"trial-{n}.save" for n in range(6, 7 + KEPT))])
        self.assertEqual((self.own / "match-1.save").read_bytes(), before)
        self.assert_continues()

    def test_a_set_is_a_trial_at_the_menu_too_unless_it_is_for_the_view(self):
        self.piped()
        self.play("yard", "--set", "ability.fireball.damage=1")
        self.assertNotRegex(self.see("New game"), "Continue|Saved games")
        self.keys("n", "f", "Enter")
        self.see("8 / 10")
        self.quit()
        self.play("yard", "--set", "view.speed=200")
        self.see("Continue", "5 / 10")

    def test_games_in_which_nothing_was_done_take_no_place(self):
        self.piped()
        self.piped("--seed", 1)
        for _ in range(KEPT + 1):
            self.piped("--seed", 1, commands=[])
        self.play("yard")
        self.see("A new game keeps this one")
        self.keys("n")
        self.see("9 / 10")
        self.quit()
        self.assert_continues()
        self.assertEqual(self.names(), ["match-1.save", "trial-2.save"])

    def test_a_second_host_plays_a_trial(self):
        first = self.game("yard", verb="play")
        first.do(HIT)
        self.play("yard", size=WIDE)
        self.see("New game", "is in use")
        self.keys("n", "Right")
        self.quit()
        first.close()
        self.assertEqual(self.names(), ["match-1.save", "trial-2.save"])
        self.assert_continues()

    def test_a_match_that_was_killed(self):
        game = self.game("yard", "--no-supervisor", verb="play")
        game.do(HIT)
        game.process.kill()
        game.process.wait()
        self.piped("--seed", 1)
        self.assert_continues()


class MakingWay(Case):
    supervised = True

    def test_the_menu_names_the_one_that_goes_and_asks(self):
        self.fill(KEPT + 1)
        self.play("yard", size=WIDE)
        self.see("Continue", pattern=r"deletes the oldest\s+autosave: .*, 1 move\b")
        self.keys("n")
        self.see("Start a new game?", "deletes the oldest")
        self.assertIn("match-1.save", self.names())
        self.keys("y")
        self.see("the oldest autosave is deleted")
        self.quit()
        self.assertCountEqual(self.names(), [f"match-{n}.save" for n in range(2, KEPT + 2)])

    def test_only_a_sound_save_with_a_name_of_the_sets_own_ever_goes(self):
        self.fill(KEPT + 4)
        self.write(self.own / "match-1.save", "scribbles")
        for number, change in ((2, "UPDATE commands SET changes = NULL"),
                               (3, "PRAGMA user_version = 99")):
            self.sql(self.own / f"match-{number}.save", change)
        shutil.copy(self.own / "match-4.save", self.own / "match-4 (copy).save")
        self.play("yard", size=WIDE)
        self.see("Continue")
        self.keys("n", "y")
        self.see("the oldest autosave is deleted")
        self.quit()
        self.assertNotIn("match-4.save", self.names())
        self.assertLessEqual({"match-1.save", "match-2.save", "match-3.save", "match-5.save",
                              "match-4 (copy).save"}, set(self.names()))

    def test_one_that_cannot_be_continued_is_explained_and_kept(self):
        self.piped()
        self.write(self.own / "match-2.save", "scribbles")
        self.play("yard", size=WIDE)
        self.see("is not a Turnwise save", "Saved games")
        self.keys("q")
        self.see("ended with 0")
        self.assertEqual((self.own / "match-2.save").read_text(), "scribbles")

    def test_a_game_that_does_not_load_costs_nothing(self):
        self.piped()
        self.write("yard/game.ini", YARD.replace("life.hp", "life.hpp"))
        self.play("yard")
        self.see("ended with 2")
        self.write("yard/game.ini", YARD)
        self.assert_continues()
        self.assertEqual(self.names(), ["match-1.save"])

    def test_on_a_full_disk_the_match_goes_on_and_none_goes(self):
        self.fill(KEPT + 1)
        before = self.names()
        self.play("yard", size=WIDE)
        self.see("Continue")
        self.fill_disk()
        self.keys("n", "y")
        self.see("cannot be written")
        self.keys("Escape")
        self.see("Continue")
        self.keys("q")
        self.see("ended with 0")
        self.assertEqual([name for name in self.names() if name.endswith(".save")], before)

    def test_a_new_game_in_a_named_save_keeps_the_old_one_beside_it(self):
        self.turnwise("run", "yard", "--save", "my.save", stdin=HIT)
        self.play("yard", "--save", "my.save", size=WIDE)
        self.see("5 / 10")
        self.keys("Escape")
        self.see("my-kept-1.save")
        self.keys("n", "y")
        self.see("9 / 10")
        self.quit()
        self.assertEqual((self.foe_in("my.save"), self.foe_in("my-kept-1.save")), (9, 5))

    def test_and_does_not_start_if_it_cannot(self):
        self.turnwise("run", "yard", "--save", "my.save", stdin=HIT)
        self.play("yard", "--save", "my.save", size=WIDE)
        self.see("5 / 10")
        self.fill_disk()
        self.keys("Escape", "n", "y")
        self.see("my-kept-1.save: cannot be written")
        self.quit()
        self.assertEqual((self.foe_in("my.save"), self.names(self.folder)), (5, ["my.save"]))


class Loading(Case):
    def load(self, label):
        self.see("Saved games")
        self.keys("s")
        self.click_on(label)

    def test_an_older_match_becomes_the_one_to_continue(self):
        self.piped()
        self.turnwise("run", "yard", "--save", self.own / "match-2.save", stdin=2 * "use wait\n")
        self.play("yard")
        self.see("Continue", "9 / 10")
        self.load(", 1 move")
        self.see("5 / 10")
        self.quit()
        self.assertEqual(self.names(), ["match-2.save", "match-3.save"])
        self.assert_continues()

    def test_the_arrows_scroll_a_list_that_is_longer_than_the_screen(self):
        self.fill(KEPT + 1)
        self.play("yard", size=(80, 12))
        self.see("Saved games")
        self.keys("s")
        self.see(", 10 moves", without=", 1 move")
        self.keys("Up", "Up")
        self.see(", 1 move", without=", 10 moves")

    def test_a_trial_stays_one(self):
        self.piped(commands=["use wait"])
        self.piped("--seed", 1)
        self.play("yard")
        self.load("Trial")
        self.see("5 / 10")
        self.quit()
        self.assert_continues("9 / 10")

    def test_one_that_fails_leaves_all_as_it_was(self):
        self.fill(2)
        self.sql(self.own / "match-1.save", "UPDATE commands SET changes = NULL")
        self.play("yard", size=WIDE)
        self.load(", 1 move")
        self.see("is damaged at command 1")
        self.quit()
        self.assertEqual(self.names(), ["match-1.save", "match-1.save.unopened", "match-2.save"])

    def test_those_of_1_0_are_played_in_copies(self):
        self.saves.mkdir(parents=True)
        old = ROOT / "tests" / "released" / "1.0" / "saves" / "sokoban.save"
        for name in "sokoban.save", "sokoban.previous.save":
            shutil.copy(old, self.saves / name)
        self.piped(game="sokoban", commands=[])
        self.play("sokoban")
        self.see("Continue")
        self.load("sokoban.previous.save")
        self.wait_for(lambda: "Saved games" not in self.said())
        self.quit()
        self.assertEqual(self.names(self.saves / "sokoban"), ["match-1.save", "match-2.save"])
        for name in self.names(self.saves):
            self.assertEqual((self.saves / name).read_bytes(), old.read_bytes())


class Slots(Case):
    def save_as(self, name):
        self.keys("Escape", "v")
        self.see("Name")
        self.keys("Enter", *6 * ["BSpace"], *name, "Enter")

    def test_the_one_that_is_open_stays_locked(self):
        player = Puppet(self, "yard", "--seed", 1, "--set", "keys.1=use wait",
                        "--set", "keys.2=view save A", "--set", "keys.3=view load 2",
                        "--set", "keys.4=view delete 2")
        player.keys("1")
        (self.own / "trial-1.save").rename(self.own / "0.save")
        player.keys("1", "2")
        for keys in "3", "4y":
            player.keys(*keys)
            self.assertIn("in use", self.turnwise("run", "yard", "--save", self.own / "0.save",
                                                  stdin="", status=2).stderr)

    def test_one_is_played_in_a_copy_and_replaced_or_deleted_only_after_a_yes(self):
        slot = self.own / "Hurt.save"
        self.piped()
        self.play("yard", size=WIDE)
        self.see("Continue")
        self.keys("c")
        self.save_as("../up")
        self.see("cannot hold /", "Name")
        self.save_as("Hurt")
        self.see("Saved as Hurt")
        saved = slot.read_bytes()
        self.keys("u")
        self.see("9 / 10")
        self.save_as("Hurt")
        self.see("Replace this saved game?")
        self.keys("n", "Escape", "s")
        self.see("Delete one")
        self.click_on(", 1 move")
        self.see("5 / 10")
        self.keys("u", "Escape", "s")
        self.see("Hurt", "Autosave", ", 2 moves")
        self.assertEqual(slot.read_bytes(), saved)
        self.keys("d", "Enter")
        self.see("Delete this saved game?")
        self.assertTrue(slot.exists())
        self.keys("y")
        self.wait_for(lambda: not slot.exists())
        self.see("Delete a saved game")
        self.keys("Escape", "Escape", "q")
        self.see("ended with 0")
        self.assertEqual(self.names(), ["match-1.save", "match-2.save"])

    def test_none_is_taken_for_an_autosave_and_a_damaged_one_is_listed_and_kept(self):
        self.piped()
        (self.own / "Torn.save").write_text("no save")
        self.play("yard", size=WIDE)
        self.see("Continue")
        self.keys("c")
        self.save_as("match-0")
        self.see("Saved as match-0")
        self.keys("Escape", "s", "d")
        self.see("Delete a saved game", "match-0", "In use, or cannot be read")
        self.click_on("Torn")
        self.keys("y")
        self.see("cannot be read, and is kept")
        self.assertEqual((self.own / "Torn.save").read_text(), "no save")


class Whose(Case):
    def install(self, folder, text=YARD):
        self.write(f"{folder}/game.ini", text)
        shutil.copy(self.folder / "yard" / "yard.txt", self.folder / folder)

    def test_games_of_one_name_and_title_keep_apart(self):
        self.install("other/yard")
        self.piped()
        self.assert_has_no_match("other/yard")
        self.piped(game="other/yard", commands=["use wait"])
        self.assert_continues()
        self.assert_continues("9 / 10", "other/yard")

    def test_a_game_that_is_moved_renamed_or_retitled_keeps_its_saves(self):
        self.piped()
        (self.folder / "far").mkdir()
        os.rename(self.folder / "yard", self.folder / "far" / "yard-1.1")
        self.assert_continues(game="far/yard-1.1")
        self.write("far/yard-1.1/game.ini", YARD.replace("title = Yard", "title = Big yard"))
        self.assert_continues(game="far/yard-1.1/game.ini")

    def test_another_title_does_not_inherit_them(self):
        self.piped()
        self.install("other/yard", YARD.replace("title = Yard", "title = Garden"))
        shutil.rmtree(self.folder / "yard")
        self.assert_has_no_match("other/yard")

    def test_an_upgrade_beside_the_old_copy_gets_them_once_that_is_gone(self):
        self.piped()
        self.install("new/yard")
        self.assert_has_no_match("new/yard")
        self.assert_continues()
        shutil.rmtree(self.folder / "yard")
        self.assert_continues(game="new/yard")

    def test_an_id_settles_it(self):
        named = YARD.replace("[game]", "[game]\nid = org.example.yard")
        self.piped()
        self.write("yard/game.ini", named)
        self.assert_continues()
        self.install("new/yard-2", named.replace("title = Yard", "title = Yard II"))
        self.assert_continues(game="new/yard-2")
        self.write("new/yard-2/game.ini", named.replace("example", "other"))
        self.assert_has_no_match("new/yard-2")

    def test_an_id_goes_with_a_named_save_too(self):
        named = YARD.replace("[game]", "[game]\nid = ours")
        self.install("yard-2", named)
        self.install("other/yard", named.replace("ours", "theirs"))
        self.write("yard/game.ini", named)
        self.turnwise("run", "yard", "--save", "s", stdin=HIT)
        done = self.turnwise("run", "other/yard", "--save", "s", status=2)
        self.assertIn("is a save of 'ours', not of 'theirs'", done.stderr)
        done = self.turnwise("run", "yard-2", "--save", "s", stdin="get goblin.life.hp")
        self.assertEqual((done.stdout, done.stderr), ("5\n", ""))

    def test_a_copy_of_a_bundled_game_is_another_game(self):
        self.piped(game="reversi", commands=["use place 3,2"])
        shutil.copytree(ROOT / "config" / "reversi", self.folder / "mine" / "reversi")
        self.assert_has_no_match("mine/reversi")
        owner = (self.saves / "reversi" / "owner.txt").read_text()
        self.assertEqual(owner.splitlines()[0], "turnwise.reversi")


if __name__ == "__main__":
    main(supervised=False)
