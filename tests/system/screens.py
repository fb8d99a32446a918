"""A real window under Xvfb and a real terminal under tmux, and a small game of flat colours."""

import contextlib
import os
import re
import shlex
import shutil
import socket
import struct
import subprocess
import time
import unittest
import zlib
from concurrent.futures import ThreadPoolExecutor

from harness import PATIENCE, SOAK, TURNWISE, Case

HERO, GOBLIN, FLOOR, LIFE = 0x00c0ff, 0x10f010, 0x203040, 0xe0485a
ACCENT = 0xf2c14e
SAVED = ("yard", "--seed", 0, "--save", "s")
GRAB_SERVER, UNGRAB_SERVER, GET_INPUT_FOCUS, REPLY = 36, 37, 43, 1  # of the X11 protocol

YARD = """
[game]
title = Yard
plugins = phases, energy, cooldown, space, walk, life, melee, fireball, textmap, slide, effects, hud
map = yard.txt
[terrain floor]
[legend]
floor = .
hero = @
goblin = g
[kind creature]
parts = solid, life
[kind hero]
extends = creature
name = hero
side = good
seat = player
parts += energy, mana, melee
abilities = move, wait, attack, fireball
[kind goblin]
extends = creature
name = goblin
side = bad
life.hp = 9
[ability fireball]
damage = 4
radius = 0
mana = 1
[cooldown fireball]
turns = 2
[keys]
left = use move left
right = use move right
up = use move up
down = use move down
click = use move
f = use fireball
[visual floor]
glyph = .
ground = #203040
[visual hero]
glyph = @
label =
ground = #00c0ff
layer = 1
behaviours = slide
[visual goblin]
glyph = g
label =
ground = #10f010
on.deleted = fade
[readout foe]
text = Foe
value = {goblin.life.hp}
max = {goblin.life.max}
colour = #e0485a
"""


def png_of(rows):
    def chunk(sort, data):
        return struct.pack(f">I{4 + len(data)}sI", len(data), sort + data, zlib.crc32(sort + data))
    pixels = b"".join(b"\0" + b"".join(each.to_bytes(3, "big") for each in row) for row in rows)
    return (b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 2, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b""))


def png(colour, size=4):
    return png_of([[colour] * size] * size)


class Yard(Case):
    def setUp(self):
        super().setUp()
        self.write("yard/game.ini", YARD)
        self.write("yard/yard.txt", "........\n.@....g.\n........\n........\n")

    def assert_saved_as(self, *commands):
        """That the save `s` holds what these commands come to with no view."""
        self.assertEqual(self.turnwise("run", "yard", "--save", "s", stdin="hash").stdout.strip(),
                         self.game("yard", "--seed", 0).do(*commands, "hash"))


@unittest.skipUnless(all(map(shutil.which, ("Xvfb", "xdotool"))), "needs Xvfb and xdotool")
class InWindow(Yard):
    SCREEN = ["-screen", "0", "1024x640x24"]

    def start(self, command, **popen):
        process = subprocess.Popen(command, cwd=self.folder, **popen)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def setUp(self):
        super().setUp()
        reader, writer = os.pipe()
        self.start(["Xvfb", "-displayfd", str(writer), "-noreset", "-fbdir", ".", *self.SCREEN,
                    "-ardelay", str(1000 * PATIENCE),  # or a key that is let go late would repeat
                    "-extension", "GLX"],  # off, since it is unused and slow to load
                   pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as pipe:
            self.shown = {**self.env, "DISPLAY": f":{pipe.readline().strip()}",
                          "SDL_AUDIODRIVER": "none-such"}
        # X11 and its libraries keep some memory for the life of the process.
        self.shown["ASAN_OPTIONS"] += ":detect_leaks=0"
        self.connect_to_x()

    def connect_to_x(self):
        link = self.enterContext(socket.socket(socket.AF_UNIX))
        link.settimeout(PATIENCE)
        link.connect(f"\0/tmp/.X11-unix/X{self.shown['DISPLAY'][1:]}")
        self.x_link = self.enterContext(link.makefile("rwb"))
        self.tell_x(struct.pack("<cxH8x", b"l", 11))
        accepted, words = struct.unpack("<B5xH", self.x_link.read(8))
        self.assertEqual(accepted, 1, self.x_link.read(4 * words))

    def tell_x(self, request):
        self.x_link.write(request)
        self.x_link.flush()

    @contextlib.contextmanager
    def screen_held(self):
        """Xvfb finishes the frame that it is copying to the screen, and begins no other."""
        self.tell_x(struct.pack("<BxHBxH", GRAB_SERVER, 1, GET_INPUT_FOCUS, 1))
        try:
            while self.x_link.read(32)[0] != REPLY:  # the others are events
                pass
            yield
        finally:
            self.tell_x(struct.pack("<BxH", UNGRAB_SERVER, 1))

    def x(self, *command):
        return subprocess.run(list(map(str, command)), env=self.shown, check=True,
                              capture_output=True, timeout=PATIENCE).stdout

    def keys(self, *keys):
        self.x("xdotool", "key", *keys)

    def click(self, x, y):
        self.x("xdotool", "mousemove", x, y, "click", 1)

    def console(self, line):
        """Leaves the debugger as it was, which must be closed."""
        self.x("xdotool", "type", f":{line}")
        self.keys("Return", "Escape", "F3")

    def said(self):
        return (self.folder / "errors").read_text()

    def play(self, game, *flags, focus=True):
        with open(self.folder / "errors", "w") as errors:
            self.process = self.start(self.command("play", game, *flags, program=TURNWISE),
                                      env=self.shown, stderr=errors)
        if focus:
            self.wait_for(lambda: self.find(ACCENT))
            self.window = int(self.x("xdotool", "search", "--name", "Turnwise"))
            self.x("xdotool", "windowfocus", "--sync", self.window)

    def picture(self):
        """The screen's pixels, of four bytes each, and its width."""
        with self.screen_held(), open(self.folder / "Xvfb_screen0", "rb", buffering=0) as image:
            header = struct.unpack(">25I", image.read(100))
            pixels = bytearray(4 * header[4] * header[5])
            image.seek(header[0] + 12 * header[19])
            image.readinto(pixels)
        pixels[3::4] = len(pixels) // 4 * b"\xff"
        return pixels, header[4]

    def find(self, colour, picture=None):
        """Left, top, right and bottom of where a colour is first and last seen; or None."""
        pixels, width = picture or self.picture()
        wanted = colour.to_bytes(3, "little") + b"\xff"
        if (first := pixels.find(wanted) // 4) < 0:
            return None
        last = pixels.rfind(wanted) // 4
        return first % width, first // width, last % width + 1, last // width + 1

    def pixels_of(self, colour):
        pixels, width = self.picture()
        values = memoryview(pixels).cast("I")
        _, top, _, bottom = self.find(colour, (pixels, width))
        return [(i % width, i // width) for i in range(top * width, bottom * width)
                if values[i] == colour | 0xff000000]

    def stop(self):
        self.process.terminate()
        self.assertEqual(self.process.wait(PATIENCE), 143, self.said())

    def quit(self):
        """Through the menu, once all that was pressed before has been played."""
        self.keys("Escape", "q")
        self.assertEqual(self.process.wait(PATIENCE), 0, self.said())


@unittest.skipUnless(shutil.which("tmux"), "tmux is not installed")
class InTerminal(Yard):
    def setUp(self):
        super().setUp()
        self.env.update(SHELL="/bin/sh", LANG="C.UTF-8", LC_ALL="C.UTF-8")
        self.env.pop("TMUX", None)
        self.tmux("new-session", "-d", "-s", "idle", "cat")
        self.addCleanup(self.tmux, "kill-server")
        self.typist = self.enterContext(ThreadPoolExecutor(1))
        self.addCleanup(self.interrupt_all)
        self.terminals = 0

    def interrupt(self):
        """Ends the game in the last terminal."""
        if "ended with" not in self.said():
            self.keys("C-c")
            self.see("ended with")

    def interrupt_all(self):
        """So that every game has let go of its files before they are removed."""
        while self.terminals:
            self.interrupt()
            self.terminals -= 1

    def tmux(self, *words):
        return subprocess.run(["tmux", "-uf", os.devnull, "-S", self.folder / "socket", *words],
                              cwd=self.folder, env=self.env, check=True, text=True,
                              stdout=subprocess.PIPE).stdout

    def play(self, *arguments, size=(120, 40), term="xterm-256color", verb="play"):
        """The terminal's modes are written down before and after."""
        self.terminals += 1
        command = shlex.join(self.command(verb, *arguments))
        # The game inherits the lock, so the shell waits for a host that outlives its supervisor.
        lock = f".terminal{self.terminals}"
        self.tmux("new-session", "-d", "-s", f"t{self.terminals}", "-x", str(size[0]), "-y",
                  str(size[1]), f"trap : INT QUIT; stty -g >before; exec 9>{lock}; flock 9; "
                  f"TERM={term} {command}; status=$?; exec 9>&-; flock {lock} true; "
                  'stty -g >after; echo "ended with $status"; cat; cat')

    def on_pane(self, verb, *words):
        return self.tmux(verb, "-t", f"t{self.terminals}:", *words)

    def said(self):
        return self.on_pane("capture-pane", "-pJ")

    def see(self, *texts, pattern="", without=r"(?!)"):
        """Waits until all of this holds at once, since a screen can be caught half drawn."""
        def shows(screen):
            return (all(text in screen for text in texts) and re.search(pattern, screen)
                    and not re.search(without, screen) and screen)
        return self.wait_for(lambda: shows(self.said()))

    def send_keys(self, *strokes):
        """In the soak they arrive late and one by one, as on a busy machine. So a test fails there
        every time if it takes a screen on the way for the one that it is waiting for."""
        command = ("send-keys", "-t", f"t{self.terminals}:")
        if not SOAK:
            self.tmux(*command, *(word for stroke in strokes for word in stroke))
            return
        for stroke in strokes:
            self.typist.submit(time.sleep, min(0.2, 3 / len(strokes)))
            self.typist.submit(self.tmux, *command, *stroke)

    def keys(self, *keys):
        """Escape goes as a sequence of its own, since ESC with a key on its heels is Alt."""
        self.send_keys(*(["\x1b[27u" if key == "Escape" else key] for key in keys))

    def type(self, text):
        self.send_keys(["-l", text])

    def place_of(self, text):
        """Waits for it, and gives the column and the row of its first letter, from 0."""
        lines = self.see(text).splitlines()
        return next((line.index(text), row) for row, line in enumerate(lines) if text in line)

    def click(self, *places, button=0):
        """The clicks are sent in one piece."""
        self.type("".join(f"\x1b[<{button};{column + 1};{row + 1}{end}"
                          for column, row in places for end in "Mm"))

    def click_on(self, text):
        self.click(self.place_of(text))

    def quit(self):
        self.keys("Escape")
        self.see("Quit")
        self.keys("q")
        self.see("ended with 0")
