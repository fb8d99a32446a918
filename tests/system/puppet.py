"""Playing at a window that has no pixels (tests/scripted_window.c), one input at a time."""

import collections
import random
import re
import socket
import subprocess

from harness import BUILD, PATIENCE

BACK = "escape", "pad-b"
FRAME_MS = 16  # the game waits no longer than this while it has something to do


class Puppet:
    def __init__(self, case, *arguments, verb="play", most_frames=200):
        self.case = case
        self.link, theirs = socket.socketpair()
        self.link.settimeout(PATIENCE)
        with theirs, open(case.folder / "errors", "w") as errors:
            self.process = subprocess.Popen(
                case.command(verb, *arguments, program=BUILD / "turnwise-scripted"),
                cwd=case.folder, env={**case.env, "TURNWISE_TEST_SOCKET": str(theirs.fileno())},
                pass_fds=[theirs.fileno()], stdin=subprocess.DEVNULL, stderr=errors)
        self.lines = self.link.makefile(encoding="utf-8")
        case.addCleanup(self.close)
        self.title = None
        self.shown = []  # the last frame's texts, each with its middle
        self.seen = set()  # those of every frame
        self.is_busy = self.read()
        self.settle(most_frames)

    def close(self):
        self.lines.close()
        self.link.close()
        self.case.assertEqual(self.process.wait(PATIENCE), 0, self.errors())

    def errors(self):
        return (self.case.folder / "errors").read_text()

    def read(self):
        """Up to the game's next wait. Returns whether it has more to do."""
        for line in self.lines:
            sort, _, rest = line[:-1].partition(" ")
            if sort == "wait":
                return int(rest) <= FRAME_MS
            if sort == "frame":
                self.shown = []
            elif sort == "title":
                self.title = rest
            else:
                x, y, text = rest.split(" ", 2)
                self.shown.append((text, f"{x} {y}"))
                self.seen.add(text)
        return self.case.fail(f"the game ended at {self.texts()}: {self.errors()}")

    def step(self, line=""):
        self.link.sendall(f"{line}\n".encode())
        self.is_busy = self.read()

    def settle(self, most=200):
        """Lets playback and bots go on, for at most so many frames."""
        for _ in range(most):
            if not self.is_busy:
                break
            self.step()

    def give(self, *inputs):
        for line in inputs:
            self.step(line)
            self.settle()

    def keys(self, *keys):
        self.give(*(f"type {key}" if len(key) == 1 else f"key {key}" for key in keys))

    def texts(self):
        return [text for text, _ in self.shown]

    def click_on(self, text):
        """The one in front."""
        self.case.assertIn(text, self.texts())
        self.give("click " + dict(self.shown)[text])

    def wander(self, seed, steps, keys, never, mouse=True):
        """Presses, clicks and points, at what it has tried least among much the same texts. While
        a text of `never` is shown, it only clicks on others or goes back."""
        dice, tried = random.Random(seed), collections.Counter()
        for _ in range(steps):
            if self.is_busy:  # a press would wait, and then meet a menu that is not shown yet
                self.settle()
                continue
            texts = {re.sub(r"\d+", "", text): place for text, place in self.shown}
            front = tuple(texts)[-2:]
            inputs = [((verb, text), f"{verb} {place}") for text, place in texts.items()
                      for verb in ("click", "point") if mouse and text not in never]
            inputs += [((key, front), f"type {key}" if len(key) == 1 else f"key {key}")
                       for key in keys if not never.intersection(texts) or key in BACK]
            if mouse and not never.intersection(texts) and dice.random() < 0.3:
                self.give(f"click {dice.randrange(300, 1000)} {dice.randrange(200, 800)}")
                continue
            what, line = min(inputs, key=lambda each: tried[each[0]] + 2 * dice.random())
            tried[what] += 1
            self.give(line)
