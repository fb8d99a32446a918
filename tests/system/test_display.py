"""The window on Wayland, under weston inside Xvfb, and on displays of any density."""

import shutil
import struct
import subprocess
import unittest

from harness import PATIENCE, TURNWISE, main, sample
from screens import HERO, LIFE, SAVED, InWindow


class Large(InWindow):
    SCREEN = ["-screen", "0", "2048x1280x24"]

    def bar_width(self):
        left, _, right, _ = self.wait_for(lambda: self.find(LIFE))
        return right - left


@unittest.skipUnless(shutil.which("xrdb"), "needs xrdb")
class X11(Large):
    def width_at(self, dpi, *flags):
        self.x("xrdb", "-nocpp", "-load", self.write("resources", f"Xft.dpi: {dpi}\n"))
        self.play("yard", "--seed", 0, *flags)
        width = self.bar_width()
        self.stop()
        return width

    def test_the_picture_follows_xft_dpi(self):
        usual = self.width_at(96)
        scales = {120: 1.25, 192: 2, "nonsense": 1, 144.0: 1.5, -5: 1}
        for dpi, scale in sample(scales.items(), 2):
            self.assertAlmostEqual(self.width_at(dpi) / usual, scale, delta=0.03, msg=dpi)
        self.assertEqual(self.width_at(192, "--set", "view.scale=1"), usual)


@unittest.skipUnless(shutil.which("weston"), "needs weston")
class Wayland(Large):
    def play_on_weston(self, scale, shell="kiosk"):
        """The game sees no X11 display. The kiosk shell gives it all of the output."""
        size = (1024, 640)
        wayland = {**self.shown, "XDG_RUNTIME_DIR": str(self.folder)}
        self.write("errors", "")
        self.weston = self.start(
            ["weston", "--backend=x11-backend.so", "--use-pixman", f"--shell={shell}-shell.so",
             "--no-config", f"--socket=w{scale}", f"--scale={scale}", f"--width={size[0]}",
             f"--height={size[1]}"], env=wayland, stderr=subprocess.DEVNULL)
        self.wait_for((self.folder / f"w{scale}").exists)
        del wayland["DISPLAY"]
        with open(self.folder / "errors", "w") as errors:
            self.process = self.start([TURNWISE, "play", *map(str, SAVED)], stderr=errors,
                                      env={**wayland, "WAYLAND_DISPLAY": f"w{scale}"})
        self.x("xdotool", "mousemove", 5, 5)
        least = (size[0] - 60) * scale if shell == "kiosk" else 0
        self.wait_for(lambda: (bar := self.find(LIFE)) and least < bar[2] < size[0] * scale)

    def leave_weston_window(self):
        """Weston's own pointer can be out of step with X's, until that next enters its window."""
        self.x("xdotool", "mousemove", 2047, 1279)

    def whole_hero(self):
        """Its square, unless the compositor is midway through a frame or still moving it."""
        box = self.find(HERO)
        return box and box[2] - box[0] == box[3] - box[1] and box == self.find(HERO) and box

    def click_right_of_hero(self):
        left, top, right, bottom = self.wait_for(self.whole_hero)
        x = 2 * right - left - (right - left) // 2
        self.leave_weston_window()
        self.click(x, (top + bottom) // 2)
        self.wait_for(lambda: (now := self.whole_hero()) and now[0] < x < now[2]
                      and (now[1], now[3]) == (top, bottom))

    def leave(self):
        self.quit()
        self.weston.terminate()
        self.weston.wait(PATIENCE)

    def test_keys_and_clicks_at_each_scale(self):
        widths = []
        for scale in (1, 2):
            self.play_on_weston(scale)
            widths.append(self.bar_width())
            self.click_right_of_hero()
            self.keys("Down", "Down", "alt+u", "u")
            self.leave()
            self.assert_saved_as("use move right", "use move down")
            (self.folder / "s").unlink()
        self.assertAlmostEqual(widths[1] / widths[0], 2, delta=0.05)

    def test_the_window_leaves_room_for_the_desktops_bars(self):
        self.play_on_weston(1, shell="desktop")
        self.keys("F12")
        self.leave()
        self.assertEqual(struct.unpack(">16xII", (self.folder / "yard-1.png").read_bytes()[:24]),
                         (896, 560))

    def test_it_draws_what_x11_does_at_the_full_resolution(self):
        self.shown["GDK_SCALE"] = "2"
        self.play(*SAVED)
        self.x("xdotool", "mousemove", 5, 5)
        self.keys("F12")
        self.quit()
        del self.shown["GDK_SCALE"]
        self.play_on_weston(2)
        self.keys("F12")
        self.leave()
        on_x11, on_wayland = ((self.folder / f"yard-{n}.png").read_bytes() for n in (1, 2))
        self.assertTrue(on_x11 == on_wayland)


if __name__ == "__main__":
    main(supervised=False)
