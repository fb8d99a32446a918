"""The tutorial docs/first-game.md, followed to its page in a browser."""

import shutil

from exported_page import Page, PageCase, harness
import tutorial

# With seed 1, this way takes every coin and the gem, and two of its steps strike the guard.
WIN = 10 * ["right"] + 2 * ["down"] + 5 * ["left"]


class FirstGame(PageCase):
    def test_the_page_survives_a_reload_and_has_both_levels_and_both_languages(self):
        self.env["PATH"] = f"{harness.BUILD}:{self.env['PATH']}"
        tutorial.follow(self, harness.ROOT / "docs/first-game.md", leave_out="--target linux")
        shutil.copytree(self.folder / "heist-web", self.site / "games/heist")
        page = Page(self).open("games/heist/")
        page.choose("New game")
        page.changes(lambda: page.press("ArrowRight"))
        page.reload().choose("Continue")
        self.assertEqual(page.do("get hero.object.at"), "2,1")

        page = Page(self).open("games/heist/?seed=1")
        page.do(*(f"use move {way}" for way in WIN))
        page.choose("Next level")
        self.assertEqual(page.do("get game.match.level"), 2)
        self.assertEqual(page.do("get hero.purse.coins"), 4)
        page.keep_picture("first-page")
        page.choose("Menu", "Settings", "Language", "Deutsch")
        page.press("Escape")
        page.find("Münzen")


if __name__ == "__main__":
    harness.main()
