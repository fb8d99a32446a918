"""Working a window with SDL's virtual game controller, through preload/virtual_controller.c."""

import subprocess

from harness import PATIENCE, TURNWISE, preloading
from screens import Yard

FULL = 32767
BUTTONS = {"up": "dpup", "down": "dpdown", "left": "dpleft", "right": "dpright",
           "lb": "leftshoulder", "rb": "rightshoulder", "ls": "leftstick", "rs": "rightstick"}
TRIGGERS = {"lt": "lefttrigger", "rt": "righttrigger"}


def stick_at(stick, x, y):
    """The line that puts it at a place from -1 to 1 each way."""
    return f"{stick}x {int(x * FULL)} {stick}y {int(y * FULL)}"


class Controller:
    """For the program that is next started in `folder` with `env`, which this amends."""

    def __init__(self, folder, env):
        self.script, self.done = folder / "controller", folder / "controller.done"
        self.script.write_text("")
        self.done.write_text("")
        self.lines = 0
        env.update(preloading(env, "virtual_controller"), SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1")

    def send(self, *lines):
        self.lines += len(lines)
        with open(self.script, "a") as script:
            script.write("".join(f"{line}\n" for line in lines))

    def plug(self):
        """SDL takes the first place at which it sees an axis for its place of rest."""
        self.send("plug", "")

    def unplug(self):
        self.send("unplug")

    def push(self, x, y):
        """Holds the left stick."""
        self.send(stick_at("left", x, y))

    def press(self, words):
        """Each is a button as [keys] names it after "pad-", or a diagonal such as up-left. It is
        sent together with its release, since one that is held for a moment repeats."""
        for word in words.split():
            if word in TRIGGERS:
                self.send(f"{TRIGGERS[word]} {FULL}", f"{TRIGGERS[word]} {-FULL - 1}")
            elif "-" in word:
                stick = "right" if word.startswith("look") else "left"
                x, y = ("right" in word) - ("left" in word), ("down" in word) - ("up" in word)
                self.send(stick_at(stick, x, y), stick_at(stick, 0, 0))
            else:
                self.send(f"{BUTTONS.get(word, word)} 1", f"{BUTTONS.get(word, word)} 0")

    def caught_up(self):
        """Whether the program has seen all that was sent."""
        return self.done.stat().st_size >= self.lines


class WithController(Yard):
    """A window on SDL's `dummy` driver, which needs no display, with a controller plugged in."""

    def play(self, *arguments, verb="play", **variables):
        env = {**self.env, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "none-such", **variables}
        # The font libraries keep some memory for the life of the process.
        env["ASAN_OPTIONS"] += ":detect_leaks=0"
        self.pad = Controller(self.folder, env)
        self.pad.plug()
        with open(self.folder / "errors", "w") as errors:
            self.process = subprocess.Popen(self.command(verb, *arguments, program=TURNWISE),
                                            env=env, cwd=self.folder, stderr=errors)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.terminate)

    def said(self):
        return (self.folder / "errors").read_text()

    def quit(self):
        """By the menu's last button, once all that was pressed before has been played."""
        self.pad.press("start up a")
        self.assertEqual(self.process.wait(PATIENCE), 0, self.said())
