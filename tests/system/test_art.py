"""The committed sheets and sounds against their text sources, and the tool that makes them."""

import re
import shutil
import struct
import subprocess
import sys
import unittest
import wave
import zlib

import harness

CONFIG = harness.ROOT / "config"


def pixels(path):
    """Rows of RGBA. Versions of zlib pack the same pixels differently, so bytes will not do."""
    data = path.read_bytes()
    width, height = struct.unpack(">II", data[16:24])
    raw = zlib.decompress(data[data.index(b"IDAT") + 4:])
    pitch = 1 + 4 * width
    return [[raw[y * pitch + 1 + 4 * x:][:4].hex() for x in range(width)] for y in range(height)]


def samples(path):
    with wave.open(str(path)) as file:
        count = file.getnframes()
        return file.getframerate(), struct.unpack(f"={count}h", file.readframes(count))


def outputs(folder):
    """Of make.py. Warband has a tool of its own."""
    return sorted(path.relative_to(folder) for path in folder.glob("*/art/*")
                  if path.parts[-3] != "warband")


class Art(harness.Case):
    def make(self, tool, *arguments):
        return subprocess.run([sys.executable, "-BS", tool / "make.py", *arguments], text=True,
                              capture_output=True, timeout=harness.PATIENCE)

    def make_from(self, sprites="sprite a\nk...............", sheets="sheet game/tiles\na",
                  sounds="", palette="k #000000\nR #ff0000\n_ #00000080"):
        tool = self.folder / "art"
        (tool / "sprites").mkdir(parents=True, exist_ok=True)
        for module in CONFIG.glob("art/*.py"):
            shutil.copy(module, tool)
        for name, text in [("sprites/all", sprites), ("sheets", sheets), ("sounds", sounds),
                           ("palette", palette)]:
            (tool / f"{name}.txt").write_text(text)
        return self.make(tool)

    @harness.only_in_soak
    def test_what_is_committed_is_what_the_sources_make(self):
        made = self.make(CONFIG / "art", "--into", self.folder)
        self.assertEqual(made.returncode, 0, made.stderr)
        self.assertEqual({name.suffix for name in outputs(self.folder)}, {".png", ".wav"})
        self.assertEqual(outputs(CONFIG), outputs(self.folder))
        for name in outputs(CONFIG):
            read = pixels if name.suffix == ".png" else samples
            self.assertTrue(read(CONFIG / name) == read(self.folder / name),
                            f"config/{name} is out of date; run ./run art")

    @harness.only_in_soak
    @unittest.skipUnless(all(map(shutil.which, ("rsvg-convert", "pngquant", "oggenc"))),
                         "needs the packages of ./run art")
    def test_warbands_art_is_what_its_sources_make(self):
        subprocess.run([sys.executable, "-B", CONFIG / "art/warband/paint.py", "--into",
                        self.folder], check=True, stdout=subprocess.DEVNULL)
        made, kept = ({path.name: path.read_bytes() for path in folder.glob("warband/art/*")}
                      for folder in (self.folder, CONFIG))
        text = "".join(path.read_text() for path in CONFIG.glob("warband/*.ini"))
        self.assertEqual(set(re.findall(r"^file = art/(.*)", text, re.M)), set(kept))
        self.assertEqual([name for name in made | kept if made.get(name) != kept.get(name)], [],
                         "out of date; run ./run art")

    def test_every_sprite_and_sound_that_a_game_names_is_there(self):
        for game in {name.parts[0] for name in outputs(CONFIG)}:
            text = "".join(path.read_text() for path in (CONFIG / game).glob("*.ini"))
            files = set(re.findall(r"^file = art/(.*)", text, re.M))
            self.assertEqual(files, {path.name for path in (CONFIG / game / "art").iterdir()})
            sheets = {path.stem: pixels(path) for path in (CONFIG / game).glob("art/*.png")}
            sprites = re.findall(r"^(?:sprite|face) = (\w+) (\d+),(\d+)", text, re.M)
            self.assertTrue(sprites, game)
            for sheet, column, row in sprites:
                tile = {colour for line in sheets[sheet][16 * int(row):][:16]
                        for colour in line[16 * int(column):][:16]}
                self.assertGreater(len(tile), 1, f"{game}: {sheet} {column},{row} is blank")

    def test_steps(self):
        made = self.make_from("sprite dot\nat 1\n._..............\n"
                              "sprite a\nuse dot 12 0\nswap _ R\noutline\nmirror\nbob 2",
                              "sheet game/tiles\ndot a\ndot")
        self.assertEqual(made.returncode, 0, made.stderr)
        rows = pixels(self.folder / "game/art/tiles.png")
        self.assertEqual((len(rows[0]), len(rows)), (32, 32))
        self.assertEqual({(x, y): colour for y, row in enumerate(rows)
                          for x, colour in enumerate(row) if colour != "00000000"},
                         {(1, 1): "00000080", (1, 17): "00000080", (18, 1): "000000ff",
                          (17, 2): "000000ff", (18, 2): "ff0000ff", (19, 2): "000000ff"})

    def test_a_note_has_its_start_length_and_pitch(self):
        self.make_from(sounds="sound game/beep\nsine 100 500 440 440 50")
        rate, data = samples(self.folder / "game/art/beep.wav")
        self.assertEqual(len(data), rate * 6 // 10)
        self.assertFalse(any(data[:rate // 10]))
        quarter = data[rate // 10:][:rate // 4]
        self.assertAlmostEqual(sum(a < 0 <= b for a, b in zip(quarter, quarter[1:])), 110, delta=1)

    def test_an_unchanged_file_is_not_written(self):
        self.assertIn("tiles.png", self.make_from().stdout)
        self.assertEqual(self.make_from().stdout, "")

    def test_a_mistake_is_placed_and_nothing_is_written(self):
        row = "k" * 16 + "\n"
        for source, text, error in harness.sample([
                ("sprites", "sprite a\nkkk", "all.txt:2: neither a row of 16 pixels"),
                ("sprites", "sprite a\n" + "z" * 16, "all.txt:2: `z` is not a colour"),
                ("sprites", "sprite a\n" + row * 17, "all.txt:18: a sprite has only 16 rows"),
                ("sprites", "sprite a\nuse a", "all.txt:2: a is made from itself"),
                ("sprites", "sprite a\nat 16", "all.txt:2: `16` does not fit"),
                ("sprites", "sprite a\nmirror\nsprite a", "all.txt:3: a is also at"),
                ("sprites", row, "all.txt:1: this belongs to nothing"),
                ("sheets", "sheet game/tiles\nb", "sheets.txt:2: there is no sprite b"),
                ("sheets", "sheet game/tiles", "sheets.txt:1: game/tiles is empty"),
                ("sheets", "sheet tiles\na", "sheets.txt:1: `tiles` names no file"),
                ("palette", "k black", "palette.txt:1: not a colour"),
                ("palette", "k #000000", "palette.txt: `_` has no colour"),
                ("sounds", "sound game/a\nsine 0 50", "sounds.txt:2: wrong number of words"),
                ("sounds", "sound game/a\nharp", "sounds.txt:2: `harp` is not a voice"),
                ("sounds", "sound game/a" + "\nsine 0 99 440 440 90" * 2,
                 "sounds.txt:1: the notes add up to")], 5):
            with self.subTest(error):
                made = self.make_from(**{source: text})
                self.assertEqual(made.returncode, 2)
                self.assertIn(error, made.stderr)
                self.assertEqual(outputs(self.folder), [])


if __name__ == "__main__":
    harness.main()
