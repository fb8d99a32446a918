"""For tests that change mods under a running game, or look at its processes and saves."""

import os
import shutil

import harness

SAVE = "game.save"
SETTINGS = ".config/turnwise/dungeon.ini"
USER_MODS = ".local/share/turnwise/mods/dungeon"

_builds = {}


def hit_points(number):
    return f"[patch kind hero]\nlife.max = {number}\n"


def layout(members, *fields):
    """The defines that give pouch.c another struct. A field is "name, initial[, more]"."""
    described = ", ".join(f"TW_FIELD{'_AS' if 'list' in f else ''}(Pouch, {f})" for f in fields)
    return f"MEMBERS={members}", f"FIELDS={described}"


def host_of(game):
    """The id of the process that runs the plugins. Ask only between commands."""
    host, = harness.children(game.process.pid)
    return host


class Case(harness.Case):
    # Set by tests that need only a hero and a rat. The soak plays the bundled dungeon all the same.
    small_dungeon = False

    def setUp(self):
        super().setUp()
        if self.small_dungeon and not harness.SOAK:
            # A folder here comes before the bundled game of its name.
            shutil.copytree(harness.ROOT / "tests/fixtures/small_dungeon", self.folder / "dungeon")

    def build(self, name, *defines):
        """A fixture's bytes. Each variant is compiled once."""
        if (name, defines) not in _builds:
            built = self.compile(name, "built.so", "-g", *(f"-D{each}" for each in defines))
            _builds[name, defines] = built.read_bytes()
            built.unlink()
        return _builds[name, defines]

    def install(self, name, *defines, folder="mods"):
        draft = self.write("draft", self.build(name, *defines))
        (self.folder / folder).mkdir(parents=True, exist_ok=True)
        draft.rename(self.folder / folder / f"{name}.so")

    def uninstall(self, name):
        (self.mods / f"{name}.so").unlink()

    def swap(self, game, name, *defines):
        """Installs a build, and returns what the game says of it."""
        self.install(name, *defines)
        return game.reload()

    def room(self):
        """A map for the dungeon in which nothing can reach the hero."""
        path = self.folder / "room.txt"
        if not path.exists():
            path.write_text("#####\n#@..#\n#...#\n#####\n#.r.#\n#####\n")
        return path.name

    def dungeon(self, *arguments, **popen):
        return self.game("dungeon", "--mods", "mods", "--map", self.room(), *arguments, **popen)

    def replayed(self, save, *arguments, **how):
        return self.turnwise("replay", save, "--game", "dungeon", *arguments, **how)

    def store(self):
        return self.folder / f"turnwise-{os.geteuid()}"


class Saving(Case):
    def open(self, save=SAVE, *arguments, **popen):
        return self.dungeon("--save", save, *arguments, **popen)

    def played(self, *lines, save=SAVE):
        """Runs commands on a save, closes it, and returns the hash. Its notices are kept."""
        game = self.open(save)
        final = game.do(*lines, "hash")
        game.close()
        self.notices = game.notices
        return final
