"""Warband is played with SDL's virtual controller alone. A second game with no window follows what
the first has saved, and says what the careful player would do next."""

import contextlib
import re
import shutil
import sqlite3
import tempfile

from controller import WithController
from harness import ROOT, SOAK, main
from warband import PLAYERS, commands, screen

SCRIPT = "\n".join(path.read_text() for path in (ROOT / "config/warband").glob("*.ini"))
BY_CLICK = {"march", "attack", "shoot", "spark", "thrust"}
SEED, MAP_SIDE = 2, 12


def steps(count, back, forth):
    return f"{forth if count > 0 else back} " * abs(count)


class Campaign(WithController):
    def saved(self):
        """From a copy, since the game has the save locked. One that is torn gives nothing."""
        newest = max(self.folder.rglob("*.save"), key=lambda path: path.stat().st_mtime)
        with (tempfile.TemporaryDirectory(dir=self.folder) as folder,
              contextlib.suppress(sqlite3.DatabaseError, FileNotFoundError)):
            for suffix in "", "-wal":
                shutil.copy(f"{newest}{suffix}", f"{folder}/copy{suffix}")
            with contextlib.closing(sqlite3.connect(f"{folder}/copy")) as database:
                return database.execute("SELECT text, hash FROM commands").fetchall()
        return []

    def cell_of(self, word):
        place = word.rpartition("@")[2]
        place = place if "," in place else self.mirror.do(f"get {word}.object.at")
        return tuple(map(int, place.split(",")))

    def clicks(self, start, cell):
        """With the right stick, whose cursor sets out from `start`."""
        return ("look-up look-down " * (start == cell and cell[1] > 0)
                + steps(cell[0] - start[0], "look-left", "look-right")
                + steps(cell[1] - start[1], "look-up", "look-down") + "a ")

    def presses_on_board(self, line):
        words, _, actor = line.partition(" by ")
        _, ability, *targets = words.split()
        if ability == "end_turn":
            self.selected = None
            return "y"
        actor, presses = actor or "runa", ""
        here = self.cell_of(actor)
        if here != self.selected:
            presses = MAP_SIDE * "look-left look-up " + self.clicks((0, 0), here)
        self.selected = self.cell_of(targets[0]) if ability == "march" else None
        if ability in BY_CLICK:
            return presses + self.clicks(here, self.cell_of(targets[0]))
        # An aim takes the first target that it offers.
        return presses + self.presses_in_bar(actor, ability) + "a " + "a" * len(targets)

    def presses_in_bar(self, actor, ability):
        """The bar is centred, and its focus starts at the button nearest to where it last was."""
        abilities = self.mirror.do(f"get {actor}.abilities.own")
        places = range(1 - len(abilities), len(abilities), 2)
        start = min(places, key=lambda place: abs(place - self.button))
        self.button = places[abilities.index(ability)]
        return "x " + steps((self.button - start) // 2, "left", "right")

    def presses_on_screen(self, name, option):
        section = re.search(rf"(?s)\[screen {name}\]\n(.*?)(\n\n|$)", SCRIPT)[1]
        offered = [line.split()[1] for line in self.mirror.do("legal")]
        if name == "shop":
            wares = [*re.search("options = (.*)", section)[1].split(", "), "continue"]
            before, self.ware = self.ware, wares.index(option) % (len(wares) - 1)
            return steps(wares.index(option) - before, "up", "down") + "a"
        pages = 1 if "sort =" in section else len(re.findall(r"(?m)^line", section))
        return "a " * (pages - 1) + "down " * offered.index(option) + "a"

    def test_from_the_title_to_the_ending(self):
        """Outside the soak, only the first few moves."""
        self.mirror = self.game("warband", "--seed", SEED, *PLAYERS)
        self.selected, self.button, self.ware = None, -99, 0
        self.play("warband", "--seed", SEED, "--set", "view.speed=1000", *PLAYERS,
                  "--set", "keys.pad-ls=view open title")
        self.pad.press("ls a")
        self.wait_for(self.pad.caught_up)
        for given, line in enumerate(commands(self.mirror, "careful", ["spare_kara", "lull"])):
            if not SOAK and given == 3:
                return
            showing = screen(self.mirror)
            self.pad.press(self.presses_on_screen(showing, line.split()[1]) if showing
                           else self.presses_on_board(line))
            self.wait_for(self.pad.caught_up)
            (text, state), = self.wait_for(lambda: self.saved()[given:])
            self.assertEqual(text.split()[:2], line.split()[:2])
            self.mirror.do(text)
            if showing != "north":  # whose hash is from before the next level starts
                self.assertEqual(self.mirror.do("hash"), state, text)
        self.assertEqual(screen(self.mirror), "saga")


if __name__ == "__main__":
    main(supervised=False)
