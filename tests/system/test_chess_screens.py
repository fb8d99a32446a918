"""A labelled and turned board, and picking names and numbers, in a terminal and a window."""

from harness import main
from network import Served
from screens import YARD, InTerminal, InWindow, Yard

PROMOTING = "4k3/8/8/8/8/8/6p1/K6R b - - 0 9"
BETTING = """
[game]
plugins += rules
[part purse]
chips = 40
[rule bet]
on = use
targets = number 5..500
if = target <= purse.chips
do = set purse.chips -= target
[patch kind hero]
parts += purse
abilities += bet
[keys]
b = use bet
[readout chips]
text = Chips {hero.purse.chips}
"""


class Mistakes(Yard):
    def test_each_is_an_error_with_its_cause(self):
        for text, cause in (
                ("[view]\nrow_labels = " + 17 * "x", "over the limit of 16 bytes"),
                ("[view]\nturned = nobody", "no seat is called 'nobody'"),
                ("[keys]\nc = use bet 4", "give a number from 5 to 500"),
                ("[rule call]\non = use\ntargets = one of heads tails\nif = target == tials\n"
                 "do = end", "never 'tials'; give one of: heads tails")):
            with self.subTest(text):
                self.write("yard/game.ini", f"{YARD}{BETTING}{text}\n")
                self.assertIn(cause, self.turnwise("run", "yard", status=2).stderr)


class Terminal(InTerminal, Served):
    def click_square(self, square):
        """By the labels alone."""
        lines = self.see(pattern="a b c d e f g h|h g f e d c b a").splitlines()
        files = next(line for line in lines if "a b c" in line or "c b a" in line)
        left = min(files.index("a"), files.index("h"))
        row = next(i for i, line in enumerate(lines) if line[:left].strip() == square[1])
        self.click((files.index(square[0]), row))

    def test_a_client_promotes_by_clicks_on_a_board_that_is_turned_for_it(self):
        server = self.serve("chess", "--map", self.write("p.fen", PROMOTING),
                            "--set", "text.black_moves={move} was played")
        self.play(server.address, "--token", server.play["black"], verb="join")
        self.see("h g f e d c b a", pattern=r"1 R[ .]+K")
        self.click_square("g2")
        self.see("Promote: ")
        self.click_square("h1")
        self.click_on("Rook")
        self.see("g2h1r was played", "Check", pattern=r"1 r[ .]+K")
        self.keys("t")
        self.see("a b c d e f g h", pattern=r"1 K[ .]+r")

    def test_arrows_go_the_way_that_they_point_on_a_turned_board(self):
        self.play("chess", "--map", self.write("p.fen", "8/8/8/3k4/8/8/P7/K7 b - -"),
                  "--seats", "random,local")
        self.click_square("d5")
        self.see("Move: ")
        self.keys("Up", "Up", "Left", "Left", "Enter")
        self.see("1... d5e4")

    def test_a_number_is_set_with_the_arrows_and_the_slider(self):
        self.write("mods/betting.ini", BETTING)
        self.play("yard", "--mods", "mods", "--seed", 0)
        self.keys("b")
        self.see("5 to 40")
        self.keys("Right", "Right", "Right", "Left")
        self.see("Bet 7")
        self.click_on("5 to 40")
        self.see("Bet 5")
        self.keys("Right", "Enter")
        self.see("Chips 34")


class Window(InWindow):
    def test_black_clicks_a_man_a_square_and_a_role_on_a_turned_board(self):
        self.play("chess", "--map", self.write("p.fen", PROMOTING), "--save", "s", "--seats",
                  "random,local")
        left, top, right, _ = self.wait_for(lambda: self.find(0xb4c4da))
        side = (right - left) // 8
        for place in 1.5, 0.5:
            self.click(int(left + place * side), int(top + place * side))
        self.keys("4")
        self.quit()
        self.assertEqual(self.game("chess", "--save", "s").do("count kind=black_knight"), 1)


if __name__ == "__main__":
    main(supervised=False)
