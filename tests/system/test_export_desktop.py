"""A Linux export from an installed Turnwise, played in a window in a minimal Debian root."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import BUILD, SANITIZED, main, only_in_soak
from screens import ACCENT, HERO, InWindow

# What any desktop has. There is no font, and no SDL, Pango, SQLite or Lua.
DESKTOP = """libx11-6 libx11-xcb1 libxcursor1 libxext6 libxfixes3 libxi6 libxrandr2 libxrender1
    libwayland-client0 libwayland-cursor0 libwayland-egl1 libxkbcommon0 libdrm2 libgbm1 libasound2
    libpulse0 libdbus-1-3 libfontconfig1 libfreetype6 libharfbuzz0b libglib2.0-0""".split()
BUTTON = 0x242a3a
ROOT_FOLDER = Path(os.environ.get("TURNWISE_DEBIAN_ROOT", BUILD / "debian-root"))


def debian_root():
    """It is made once, of this machine's release, since an export needs a system as new."""
    if not (ROOT_FOLDER / "ready").exists():
        release = subprocess.run(["sh", "-c", ". /etc/os-release; echo $VERSION_CODENAME"],
                                 capture_output=True, text=True, check=True).stdout.strip()
        subprocess.run(["debootstrap", "--variant=minbase", f"--include={','.join(DESKTOP)}",
                        release, ROOT_FOLDER], check=True, stdout=subprocess.DEVNULL)
        (ROOT_FOLDER / "ready").touch()
    shutil.rmtree(ROOT_FOLDER / "usr/share/fonts", ignore_errors=True)
    return ROOT_FOLDER


@only_in_soak
@unittest.skipUnless(shutil.which("debootstrap") and not os.geteuid() and not SANITIZED,
                     "needs debootstrap, root and a build with no sanitizers")
class OnADesktop(InWindow):
    def play_exported(self, game):
        """Returns its window, and its folder as seen from outside the root."""
        root = debian_root()
        home = root / "home/a player"
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(parents=True)
        self.assertFalse(list(root.glob("usr/lib/*/libSDL*")))
        self.x("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.x(self.folder / "prefix/bin/turnwise", "export", game, "--target", "linux", "-o",
               self.folder / "out")
        self.x("tar", "xf", self.folder / "out.tar.gz", "-C", home)
        name = Path(game).name

        # A container may not mount /proc, so a link stands in for the one entry that is needed.
        program = root / "proc/self/exe"
        program.parent.mkdir(exist_ok=True)
        program.unlink(missing_ok=True)
        program.symlink_to(f"/home/a player/{name}/engine/turnwise")
        with open(self.folder / "errors", "w") as errors:
            self.process = self.start(
                ["chroot", root, f"/home/a player/{name}/{name}", "--seed", "1"], stderr=errors,
                env={**self.shown, "HOME": "/home/a player", "TMPDIR": "/tmp"})
        self.wait_for(lambda: self.find(ACCENT))
        window = int(self.x("xdotool", "search", "--class", f"^{name}$"))
        self.x("xdotool", "windowfocus", "--sync", window)
        return window, home / name

    def test_it_has_its_own_name_and_icon(self):
        window, top = self.play_exported("dungeon")
        self.assertEqual(self.x("xdotool", "getwindowname", window), b"Dungeon\n")
        self.assertIn(b"Icon (", self.x("xprop", "-id", window, "_NET_WM_ICON"))
        self.keys("space")
        self.wait_for(lambda: self.find(BUTTON))
        shutil.copy(self.folder / "Xvfb_screen0", BUILD / "exported.xwd")
        self.quit()
        save, = top.parent.glob(".local/share/dungeon/saves/*/*.save")
        self.assertEqual(self.game("dungeon", "--save", save).do("hash"),
                         self.game("dungeon", "--seed", 1).do("use wait", "hash"))

    def test_keys_play_it_and_a_mod_can_be_dropped_in(self):
        _, top = self.play_exported(self.folder / "yard")
        left, _, right, _ = self.wait_for(lambda: self.find(HERO))
        self.keys("Right")
        self.wait_for(lambda: (self.find(HERO) or [left])[0] >= right)
        (top / "mods/pink.lua").write_text("--[[ini\n[patch visual hero]\nground = #ff10c0\n]]\n")
        self.wait_for(lambda: self.find(0xff10c0))
        self.quit()


if __name__ == "__main__":
    main()
