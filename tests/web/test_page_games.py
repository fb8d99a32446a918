"""Each bundled game in a browser: played by touch and by mouse, reloaded, and given a mod."""

from exported_page import NOTCH, PageCase, harness
from browser import DESKTOP, PHONE, PHONE_SIDEWAYS


def step_right(page):
    page.click(*page.beside_hero())


def click_cells(*cells):
    def play(page):
        for place in [page.cell(*cell) for cell in cells]:
            page.click(*place)
            page.settle()
    return play


def pass_cards(page):
    cards = page.images()
    hand = sorted(card for card in cards if card[1] == max(each[1] for each in cards))
    for x, y, w, h in hand[:3]:
        page.click(*page.on_canvas(x + w / 8, y + h / 2))
        page.settle()
    # The bots play up to this seat's turn by themselves, between frames.
    page.case.wait_for(lambda: any(text.startswith("Play: ") for text in page.texts()))


def set_out(page):
    page.find("Next")
    page.keep_picture("dialogue")
    page.choose("Skip", "To the ford!")
    page.find("End turn")


# How each is played with seed 1, and the command that this gives.
MOVES = {"chess": (click_cells((4, 6), (4, 4)), "play e2e4"),
         "dungeon": (step_right, "use move right"),
         "hearts": (pass_cards, None),
         "match3": (click_cells((3, 0), (4, 0)), "use swap 3,0 4,0"),
         "reversi": (click_cells((3, 2)), "use place 3,2"),
         "sandbox": (step_right, None),
         "skirmish": (click_cells((2, 2), (3, 2)), "use run 3,2"),
         "sokoban": (step_right, "use move right"),
         "warband": (set_out, "choose set_out")}


class Games(PageCase):
    def play(self, game, device):
        move, command = MOVES[game]
        page = self.page(game, device=device)
        page.changes(lambda: move(page))
        played = page.do("hash", "hash")
        page.keep_picture(game)
        if command:
            desktop = self.game(game, "--seed", 1, "--set", "game.debug=off")
            self.assertEqual(played, desktop.do(command, "hash"))
        self.assertEqual(page.reload().do("hash"), played)
        page.drop(self.write("notch.lua", NOTCH % 7))
        page.says("#message", "The mod is added.")
        self.assertEqual(page.do("get game.notch.count"), 7)
        page.close()

    def test_none_is_left_out(self):
        self.assertCountEqual(MOVES, harness.GAMES)

    def test_by_touch(self):
        for game in MOVES:
            with self.subTest(game):
                self.play(game, PHONE)

    def test_by_touch_with_the_phone_on_its_side(self):
        for game in harness.sample(MOVES, 1):
            with self.subTest(game):
                self.play(game, PHONE_SIDEWAYS)

    def test_by_mouse(self):
        for game in harness.sample(reversed(MOVES), 2):
            with self.subTest(game):
                self.play(game, DESKTOP)


if __name__ == "__main__":
    harness.main()
