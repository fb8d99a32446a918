"""The real window, under Xvfb, played with xdotool. What happened is read from its save."""

import collections
import shutil
import signal
import struct
import subprocess

from harness import PATIENCE, ROOT, TURNWISE, main
from screens import ACCENT, FLOOR, GOBLIN, HERO, LIFE, InWindow, png

SAVED = ("--seed", 0, "--save", "s")

VAST = """
#include <turnwise/plugin.h>
TW_PLUGIN("vast", "1.0.0", "");
static tw_behaviour here, below;
static tw_status draw(tw_ctx *tw, const tw_panel *panel) {
    (void)panel;
    tw_draw_tile(tw, TW_DESC(tw_tile, .image = "vast.png", .columns = 4, .rows = 4, .x = -500,
                             .y = -500, .width = 1000, .height = 1000, .opacity = 1));
    return TW_OK;
}
static tw_status moved(tw_ctx *tw, const tw_heard *heard) {
    TW_CUE(tw, .object = heard->object, .behaviour = below, .to = {5, 2, 1});
    TW_CUE(tw, .object = heard->object, .behaviour = here, .to = {2, 2, 0});
    return TW_OK;
}
void tw_setup(tw_ctx *tw) {
    here = tw_behaviour_named(tw, "here");
    below = tw_behaviour_named(tw, "below");
    TW_LISTEN(tw, .event = "moved", .filter = "life", .hear = moved);
    TW_PANEL(tw, .name = "vast", .place = TW_BOARD, .draw = draw);
}
"""


class Playing(InWindow):
    def cell(self, x, y):
        left, top, right, _ = self.find(FLOOR)
        size = (right - left) // 8
        return left + size * x + size // 2, top + size * y + size // 2

    def test_the_hash_is_the_same_at_any_speed_and_headless(self):
        for speed in (40, 1000):
            self.play("yard", *SAVED, "--set", f"view.speed={speed}")
            self.keys("Right", "Down", "u", "f", "Return", "Up", "Tab", "Left")
            self.quit()
            self.assert_saved_as("use move right", "use fireball 6,1", "use move up",
                                 "use move left")
            (self.folder / "s").unlink()

    def test_five_quick_clicks_are_five_moves_one_after_another(self):
        self.play("yard", *SAVED, "--set", "behaviour.slide.duration=900")
        left, top, right, _ = self.find(HERO)
        size = right - left
        path = [(2, 1), (2, 2), (3, 2), (3, 3), (4, 3)]
        self.x("xdotool", *(word for cell in [self.cell(*each) for each in path]
                            for word in ("mousemove", *cell, "click", 1)))
        seen = set()
        goal = (left + 3 * size, top + 2 * size)
        self.wait_for(lambda: seen.add((self.find(HERO) or (left, top))[:2]) or goal in seen)
        between = [(x, y) for x, y in seen if (x - left) % size or (y - top) % size]
        self.assertTrue(between)
        self.assertFalse([(x, y) for x, y in between if (x - left) % size and (y - top) % size])
        self.quit()
        self.assert_saved_as(*(f"use move {way}" for way in "right down right down right".split()))

    def test_a_bar_drops_when_the_blow_lands_in_fog_too(self):
        self.test_a_bar_drops_when_the_blow_lands_and_tab_skips_to_that(
            "--set", "game.plugins+=sight", "--set", "kind.hero.sight.radius=9")

    def test_a_bar_drops_when_the_blow_lands_and_tab_skips_to_that(self, *flags):
        self.write("mods/slow.ini", "[visual shot]\nground = #ff00ff\nlabel =\n[visual fireball]\n"
                   "on.used = projectile shot duration=10000")
        self.play("yard", *SAVED, "--mods", "mods", *flags)
        full = self.find(LIFE)
        self.keys("f", "Return")
        self.wait_for(lambda: self.find(0xff00ff))
        self.assertEqual(self.find(LIFE), full)
        self.keys("Tab")
        self.wait_for(lambda: self.find(LIFE)[2] < full[2])
        self.assertIsNone(self.find(0xff00ff))

    def test_what_dies_fades_before_it_goes(self):
        self.play("yard", *SAVED, "--set", "kind.goblin.life.hp=1", "--set",
                  "behaviour.fade.duration=3000")
        x, y = self.cell(6, 1)
        greens = []

        def gone():
            pixels, width = self.picture()
            if not self.find(LIFE, (pixels, width)):
                greens.append(pixels[4 * (y * width + x) + 1])
            return greens[-1:] == [FLOOR >> 8 & 0xff]
        self.keys("f", "Return")
        self.wait_for(gone)
        self.assertTrue([green for green in greens if 0x40 < green < 0xe0], greens)

    def test_zoom_a_new_size_and_the_camera(self):
        self.play("yard", *SAVED)
        start = self.find(HERO)
        self.keys("minus")
        self.wait_for(lambda: (box := self.find(HERO))[2] - box[0] < start[2] - start[0])
        self.keys(*8 * ["plus"])
        self.wait_for(lambda: not self.find(GOBLIN))
        self.console("view follow goblin")
        self.wait_for(lambda: self.find(GOBLIN) and not self.find(HERO))
        self.console("view zoom reset")
        self.wait_for(lambda: self.find(HERO) == start)
        self.x("xdotool", "windowsize", self.window, 700, 420)
        self.wait_for(lambda: (box := self.find(HERO)) and box[2] - box[0] == 48)

    def test_a_cell_is_never_smaller_than_tile(self):
        self.play("yard", *SAVED, "--set", "view.tile=100")
        left, _, right, _ = self.find(HERO)
        self.assertEqual(right - left, 128)

    def test_a_vast_tile_is_drawn_and_another_levels_figures_are_not(self):
        (self.folder / "yard" / "vast.png").write_bytes(png(0x654321))
        self.compile(self.write("vast.c", VAST), "mods/vast.so")
        self.write("mods/sparks.ini", "[visual red]\nground = #d12131\nlabel =\n"
                   "[visual blue]\nground = #2232d2\nlabel =\n[patch visual hero]\n"
                   "on.here = particles visual=blue duration=10000\n"
                   "on.below = particles visual=red duration=10000")
        self.play("yard", *SAVED, "--mods", "mods")
        self.wait_for(lambda: self.find(0x654321))
        self.keys("Down")
        picture = self.wait_for(lambda: self.find(0x2232d2, shown := self.picture()) and shown)
        self.assertIsNone(self.find(0xd12131, picture))

    def test_the_history_slider_and_the_inspector(self):
        self.play("yard", *SAVED)
        self.keys("Down", "Right", "Right", "F3")
        left, top, right, _ = self.wait_for(
            lambda: (box := self.find(0x6fa8ff)) and box[2] - box[0] > 500 and box)
        self.wait_for(lambda: self.find(HERO)[0] > self.cell(2, 2)[0])
        self.click(left + (right - left) // 3, top + 2)
        self.wait_for(lambda: self.find(HERO)[0] < self.cell(1, 2)[0])
        self.click(*self.cell(6, 1))
        self.wait_for(lambda: self.find(0x9fc3ff))
        self.quit()
        self.assert_saved_as("use move down")


class Recording(InWindow):
    def test_a_replay_is_shown_to_its_end(self):
        self.turnwise("run", "yard", *SAVED, stdin="use move down\nuse move down\n")
        replay = self.start([TURNWISE, "replay", "s", "--game", "yard", "--window"],
                            env=self.shown, stdout=subprocess.PIPE, text=True)
        self.write("errors", "")

        def is_on_the_last_row():
            picture = self.picture()
            hero, floor = self.find(HERO, picture), self.find(FLOOR, picture)
            return hero and floor and hero[3] == floor[3]
        self.wait_for(is_on_the_last_row)
        self.assertEqual(replay.communicate(timeout=PATIENCE)[0],
                         "2 commands replayed to the same hash\n")
        self.assertEqual(replay.returncode, 0)

    def test_a_screenshot_takes_a_name_that_is_free(self):
        self.write("yard-1.png", "mine")
        self.play("yard", *SAVED, "--set", "keys.x=view screenshot")
        self.keys("x")
        self.quit()
        self.assertEqual((self.folder / "yard-1.png").read_text(), "mine")
        header = struct.unpack(">8s8xII", (self.folder / "yard-2.png").read_bytes()[:24])
        self.assertEqual(header[0], png(0)[:8])
        self.assertGreater(min(header[1:]), 100)


class Art(InWindow):
    def test_each_shape_covers_its_share_of_a_cell(self):
        # Each has a pure hue, which shading keeps. The shares are worked out from their geometry.
        shapes = {"square": ("f00", 0.94), "block": ("0f0", 0.63), "disc": ("00f", 0.50),
                  "diamond": ("f0f", 0.43), "ring": ("ff0", 0.12)}
        self.write("mods/shapes.ini", "".join(
            f"[kind {shape}]\n[legend]\n{shape} = {digit}\n"
            f"[visual {shape}]\nlabel =\nshape = {shape}\ncolour = #{hue}\n"
            for digit, (shape, (hue, _)) in enumerate(shapes.items())))
        self.write("yard/yard.txt", "........\n.@....g.\n.01234..\n........\n")
        self.play("yard", *SAVED, "--mods", "mods")
        left, top, right, bottom = self.wait_for(lambda: self.find(HERO))
        pixels = self.picture()[0].translate(b"0" + 127 * b"-" + 128 * b"f")
        areas = collections.Counter(zip(pixels[2::4], pixels[1::4], pixels[0::4]))
        cell = (right - left) * (bottom - top)
        for shape, (hue, share) in shapes.items():
            self.assertAlmostEqual(areas[tuple(hue.encode())] / cell, share, msg=shape, delta=0.04)

    def test_a_gauge_under_an_object_shows_what_is_left(self):
        colour = 0xa0b0c0
        self.write("mods/gauge.ini", "[readout gauge]\nplace = board\neach = kind=goblin\n"
                   f"value = {{it.life.hp}}\nmax = {{it.life.max}}\ncolour = #{colour:06x}\n")
        self.play("yard", *SAVED, "--mods", "mods")

        def width():
            box = self.find(colour)
            return box and box[2] - box[0]
        nine = self.wait_for(width)
        self.console("set goblin.life.hp = 3")
        self.wait_for(lambda: width() and abs(width() - nine / 3) <= 1)

    SHEET = "[sheet s]\nfile = s.png\nsize = 4\n[patch visual hero]\nsprite = s 0,0\n"

    def test_a_sheet_is_read_again_and_a_bad_one_loses_nothing(self):
        self.write("mods/art.ini", self.SHEET)
        self.play("yard", *SAVED, "--mods", "mods")
        self.wait_for(lambda: "art.ini:1: the image mods/s.png cannot be read" in self.said())
        place = self.find(HERO)
        for colour in (0xaa5501, 0x0155aa):
            self.write("mods/s.png", png(colour))
            self.wait_for(lambda: self.find(colour) == place)
        self.write("mods/s.png", "scribbles")
        self.wait_for(lambda: "it stays as it was" in self.said())
        self.assertEqual(self.find(0x0155aa), place)
        self.write("mods/s.png", png(0x0155aa, size=2))
        self.wait_for(lambda: "needs the tile 0,0, but the sheet 's' has 0 by 0" in self.said())

    def test_art_inside_a_plugin_or_an_ini_file(self):
        self.write("inner.png", png(0xaa5501))
        self.write("skin.c", '#include <turnwise/plugin.h>\nTW_PLUGIN("skin", "1.0.0", "");\n'
                   'TW_EMBED("other", "skin.c");\nTW_EMBED("s.png", "inner.png");\n'
                   f'TW_CONTENT("{self.SHEET.encode("unicode_escape").decode()}");\n'
                   "void tw_setup(tw_ctx *tw) {}")
        self.compile("skin.c", "mods/skin.so")
        self.write("mods/imp.ini", "[sheet imp]\nsize = 1\npalette = r:#d04031\nrow = r\n"
                   "[patch visual goblin]\nsprite = imp")
        self.play("yard", *SAVED, "--mods", "mods")
        self.wait_for(lambda: self.find(0xaa5501) and self.find(0xd04031))

    def test_a_sound_reaches_the_device_and_without_one_is_silent(self):
        self.write("mods/push.wav", (ROOT / "config/sokoban/art/push.wav").read_bytes())
        self.write("mods/loud.ini", "[sound step]\nfile = push.wav\n"
                   "[patch visual hero]\non.slide += sound step")
        self.play("yard", *SAVED, "--mods", "mods")
        self.keys("Right")
        self.quit()
        self.assertEqual(self.said(), "")
        self.shown.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="heard")
        self.play("yard", *SAVED, "--mods", "mods")
        self.keys("Right")
        heard = self.folder / "heard"
        self.wait_for(lambda: heard.exists() and any(heard.read_bytes()))


class Dense(InWindow):
    SCREEN = ["-screen", "0", "2048x1280x24"]

    def test_everything_is_twice_the_size(self):
        widths = []
        self.shown["GDK_SCALE"] = "2"
        for flags in ((), ("--set", "view.scale=1")):
            self.play("yard", "--seed", 0, *flags)
            left, _, right, _ = self.find(LIFE)
            widths.append(right - left)
            self.stop()
        self.assertAlmostEqual(widths[0] / widths[1], 2, delta=0.05)


class Modding(InWindow):
    def test_a_mod_is_dropped_in_and_swapped_with_no_reload(self):
        self.turnwise("new", "plugin", "zap")
        self.play("yard", "--mods", "mods", *SAVED)
        source = self.folder / "zap" / "zap.c"
        for verb, way in (("loaded", "Down"), ("swapped", "Up")):
            before = self.find(HERO)
            shutil.copyfile(self.compile(source, "zap.so"), self.mods / "zap.so")
            self.wait_for(lambda: f"{verb} plugin zap" in self.said())
            self.keys("3", way)
            self.wait_for(lambda: (box := self.find(HERO)) and abs(box[1] - before[1]) == 80)
            source.write_text(source.read_text().replace("STEP 1", "STEP 10"))
        self.stop()
        self.assertEqual(self.game("yard", "--save", "s").do("get hero.zap.uses"), 11)

    def test_every_bundled_game_opens_on_its_menu_with_all_its_art(self):
        for game in ("dungeon", "sokoban", "reversi", "match3", "sandbox"):
            self.play(game)
            menu = self.find(ACCENT)
            self.keys("n")
            self.wait_for(lambda: self.find(ACCENT) != menu)
            self.quit()
            self.assertEqual(self.said(), "")

    def press(self, key):
        """Does nothing between one host's window and the next one's."""
        subprocess.run(["xdotool", "search", "--name", "Turnwise", "windowfocus", "key",
                        "--window", "0", key], env=self.shown, capture_output=True)

    def test_it_outlives_a_crash_in_a_behaviour_or_a_check_of_the_games_own(self):
        (self.folder / "yard" / "plugins").mkdir()
        self.compile("brittle", "yard/plugins/brittle.so")
        with open(self.folder / "yard" / "game.ini", "a") as file:
            file.write("[patch kind hero]\nabilities += shatter\n[game]\nplugins += brittle")
        self.play("yard", *SAVED, focus=False)
        self.wait_for(lambda: "SIGABRT (Aborted) in its ability 'shatter'" in self.said())
        self.wait_for(lambda: self.press("Up") or "behaviour 'slide'" in self.said())
        self.stop()
        notice = next(line for line in self.said().splitlines() if "behaviour 'slide'" in line)
        self.assertEqual(self.reproduce(notice, self.shown), -signal.SIGABRT)
        self.assertEqual(self.game("yard", "--save", "s").do("get hero.object.at"), "1,0")


if __name__ == "__main__":
    main()
