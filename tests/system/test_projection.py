"""Diamonds and hexes in a real window and a real terminal: what is drawn is what a click picks."""

from harness import main, sample
from screens import InTerminal, InWindow

MARSH, SPRITE = 0x406020, 0x806040
# One cell is a plain colour and one is a sprite, and the hero can step on to either.
GROUND = f"""
[terrain marsh]
[terrain mud]
[legend]
marsh = ,
mud = ~
[sheet mud]
size = 1
palette = m:#{SPRITE:06x}
row += m
[visual marsh]
label =
ground = #{MARSH:06x}
[visual mud]
sprite = mud
"""
HEXES = ["--set", "game.neighbours=6"]
# With the share of its box that a cell covers.
BOARDS = [(["--set", "view.projection=isometric"], 1 / 2), (HEXES, 7 / 9),
          ([*HEXES, "--set", "game.stagger=even_columns"], 7 / 9)]


class Window(InWindow):
    def test_a_smooth_sheet_blends_its_pixels_with_no_fringe(self):
        """Beside the clear pixel, which is black, the green only fades into the white."""
        self.write("mods/smooth.ini", "[sheet s]\nsize = 3x1\nsmooth = yes\nrow += bg.\n"
                   "palette = b:#0000ff g:#00ff00 .:none\n[patch visual goblin]\nsprite = s\n"
                   "[patch visual floor]\nground = #ffffff\nlabel =\n")
        self.play("yard", "--mods", "mods", "--seed", 0)
        left, top, _, _ = self.wait_for(lambda: self.find(0x0000ff))
        pixels, width = self.picture()
        row = [tuple(pixels[4 * (top * width + x):][:3]) for x in range(left, width)]
        row = row[:row.index((255, 255, 255))]
        self.assertGreater(len({b for b, g, r in row if not r}), 10, row)
        self.assertGreater(min(g for b, g, r in row if r), 250, row)

    def test_a_cell_has_its_shape_and_a_click_at_its_tip_picks_it(self):
        self.write("mods/ground.ini", GROUND)
        self.write("yard/yard.txt", "....\n.@..\n.,..\n.~..\n")
        for number, (flags, share) in enumerate(sample(BOARDS, 1)):
            self.x("xdotool", "mousemove", 0, 0)
            self.play("yard", "--mods", "mods", "--save", f"{number}.save", *flags)
            self.wait_for(lambda: self.find(SPRITE))
            tips = []
            for colour in MARSH, SPRITE:
                xs, ys = zip(*(pixels := self.pixels_of(colour)))
                box = (max(xs) + 1 - min(xs)) * (max(ys) + 1 - min(ys))
                self.assertAlmostEqual(len(pixels) / box, share, delta=0.04)
                tips.append(pixels[-1])
            for tip in tips:
                self.click(*tip)
            self.quit()
            game = self.game("yard", "--mods", "mods", "--save", f"{number}.save")
            self.assertEqual(game.do("get hero.object.at"), "1,3")
            self.wait_for(lambda: not self.find(SPRITE))


class Terminal(InTerminal):
    def test_hexes_are_laid_like_bricks_and_picked(self):
        self.write("yard/yard.txt", "....\n.@..\n..g.\n")
        self.play("yard", "--seed", 0, *HEXES)
        self.see(pattern=r"(?m)^( +)\. \. \. \..*\n\1 \. @ \. \..*\n\1\. \. g \.")
        self.keys("f")
        self.see("Fireball:")
        self.click_on("-4")
        self.see("5 / 10")


if __name__ == "__main__":
    main(supervised=False)
