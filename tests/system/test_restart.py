"""A player is asked before progress is thrown away, and a script never is."""

from harness import main
from screens import SAVED, InTerminal, InWindow


class Terminal(InTerminal):
    def begin(self, *flags):
        self.play(*SAVED, *flags)
        self.see("Fireball")

    def test_only_a_yes_restarts(self):
        self.begin()
        self.keys("Right", "r")
        self.see("Start again?")
        for answer in ("n", "Escape", "Enter", "Space"):
            self.keys("r", "r", "Right", "u", answer, "y")
        self.quit()
        self.assert_saved_as("use move right")
        self.begin()
        self.keys("r", "y", "Down")
        self.quit()
        self.assert_saved_as("use move down")

    def test_the_mouse_answers_too(self):
        self.begin()
        self.keys("Right", "r")
        self.click_on("keep playing")
        self.wait_for(lambda: "Start again?" not in self.said())
        self.keys("Right", "r")
        self.click_on("Yes")
        self.quit()
        self.assert_saved_as()

    def test_a_double_click_does_not_answer_the_question_that_it_brings_up(self):
        self.begin()
        self.keys("Right", "r")
        yes = self.place_of("Yes")
        self.keys("n")
        self.wait_for(lambda: "Yes" not in self.said())
        self.click(yes, button=1)  # the middle button, which only puts the mouse there
        self.keys("r")
        self.see("Yes")
        self.click(yes)
        self.keys("n")
        self.quit()
        self.assert_saved_as("use move right")

    def test_a_question_that_was_declined_cannot_be_confirmed(self):
        self.begin("--set", "keys.x=view confirm")
        self.keys("Right", "r", "Escape", "x")
        self.see("nothing to confirm")
        self.quit()
        self.assert_saved_as("use move right")

    def test_nothing_is_asked_with_nothing_to_lose(self):
        self.begin()
        self.keys("r", "Right", "r", "y", "r", "Down")
        self.quit()
        self.assert_saved_as("use move down")
        self.begin("--set", "keys.x=set game.turn.over = true")
        self.keys("x", "r", "Right")
        self.quit()
        self.assert_saved_as("use move right")

    def test_moves_that_cannot_be_undone_are_progress_too(self):
        flags = ("--set", "game.history=0")
        self.turnwise("run", *SAVED, *flags, stdin="use move right")
        self.begin(*flags)
        self.keys("r")
        self.see("Start again?")

    def test_another_level_and_a_new_game(self):
        self.play("sokoban", "--level", 1, "--save", "s")
        self.see("Undo")
        self.keys("Right", "p")
        self.see("There is no level 0")
        self.keys("n")
        self.see("Leave this level?")
        self.keys("y", "n", "Escape", "n")
        self.see("Start a new game?")
        self.keys("n")
        self.quit()
        self.assertEqual(self.game("sokoban", "--save", "s").do("get game.match.level"), 3)

    def test_the_console_asks_and_a_new_game_can_be_confirmed(self):
        self.begin()
        self.keys("Right")
        self.type(":RESTART\r")
        self.see("Start again?")
        self.keys("n", "Escape", "n")
        self.see("Start a new game?")
        self.keys("y")
        self.quit()
        self.assertEqual(self.game("yard", "--save", "s").do("get hero.object.at"), "1,1")

    def test_a_person_at_the_prompt_is_asked(self):
        self.play(*SAVED, term="dumb")
        self.see("Short forms")
        self.type("right\nr\n\nright\nquit\n")
        self.see("ended with 0", "Start again?")
        self.assert_saved_as("use move right", "use move right")
        self.play(*SAVED, term="dumb")
        self.see("Short forms")
        self.type("restart\nYes\ndown\nquit\n")
        self.see("ended with 0")
        self.assert_saved_as("use move down")

    def test_a_script_or_a_pipe_is_never_asked(self):
        for verb in ("run", "play"):
            self.turnwise(verb, *SAVED, stdin="use move right\nrestart\nuse move down\n")
            self.assert_saved_as("use move down")


class Window(InWindow):
    def test_a_held_key_and_a_modifier_lose_nothing(self):
        self.play(*SAVED)
        self.keys("Right", "alt+r", "y", "super+r", "y", "ctrl+r", "y", *5 * ["r"], "Return")
        self.quit()
        self.assert_saved_as("use move right")
        self.play(*SAVED)
        self.keys("r", "y", "Down")
        self.quit()
        self.assert_saved_as("use move down")


if __name__ == "__main__":
    main(supervised=False)
