"""Past each limit of docs/limits.md the refusal is clear, under a cap on memory and CPU time."""

import base64
import os
import resource
import shutil
import unittest
import zlib

from harness import BUILD, COUNTED, PATIENCE, SANITIZED, SOAK, Case, main, only_in_soak
from tiled_maps import binary_layer, tmj, tmx

GAME = """\
[game]
plugins = phases, space, textmap, rules, hud, depths, movingai, tiled
map = map
[terrain floor]
[kind a]
[legend]
floor = .
a = a
"""
NO_TILES = '<tileset firstgid="1"/>'
MIB = 1 << 20


def cap(times=1):
    """A sanitizer needs terabytes of address space, and is several times slower, as coverage is."""
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (times * 1024 * MIB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (times * (50 if SANITIZED or COUNTED else 5),) * 2)


def lines(pattern, count):
    """In the pattern, {0} counts from 0 and {1} from 1."""
    return "".join(pattern.format(i, i + 1) + "\n" for i in range(count))


def bomb(cell, mebibytes):
    """One mebibyte is packed, so that it stands alone, and repeated."""
    plain, packer = cell * (MIB // 4), zlib.compressobj(wbits=-15)
    block = packer.compress(plain) + packer.flush(zlib.Z_FULL_FLUSH)
    checksum = 1
    for _ in range(mebibytes):
        checksum = zlib.adler32(plain, checksum)
    data = b"\x78\x9c" + block * mebibytes + packer.flush() + checksum.to_bytes(4, "big")
    return binary_layer(base64.b64encode(data).decode(), "zlib")


class Limits(Case):
    def run_with(self, ini="", map=".", stdin="", status=0, game="g"):
        self.write("g/game.ini", GAME + ini)
        if map is not None:
            self.write("g/map", map)
        return self.turnwise("run", game, "--map", "g/map", "--timeout", PATIENCE,
                             stdin=stdin, status=status,
                             preexec_fn=cap)

    def refused(self, error, status=2, **files):
        said = self.run_with(status=status, **files).stderr
        self.assertRegex(said, error)
        self.assertLess(len(said), 100000)

    def test_files(self):
        os.truncate(self.write("g/map", ""), 8192 * MIB)
        self.refused("^g/map: is over the limit of 256 MiB", map=None)
        for arguments in (["--map", "/dev/zero"], ["/dev/zero"]):
            said = self.turnwise("run", "g", *arguments, status=2, preexec_fn=cap).stderr
            self.assertIn("/dev/zero: is over the limit of 256 MiB", said)
        self.run_with(ini=";" * (16 * MIB - len(GAME)))
        self.refused("game.ini: is over the limit of 16 MiB", ini=";" * 16 * MIB)

    def test_lines(self):
        self.run_with(ini="\n" * (200000 - 8))
        self.refused("game.ini:200001: .* limit of 200000 lines",
                     ini="\n" * (15 if SOAK else 1) * MIB)
        done = self.run_with(stdin="x" * (20 if SOAK else 2) * MIB + "\ncount kind=a", status=1)
        self.assertEqual([done.stderr, done.stdout],
                         ["stdin:1: this line is over the limit of 1 MiB\n", "0\n"])

    def test_an_error_does_not_quote_a_huge_value_whole(self):
        self.refused(r"game.ini:10: facing cannot be 'é+\.\.\.é+'.*; give a direction",
                     ini="[kind b]\nfacing = " + "é" * MIB)

    def test_sections_and_keys(self):
        self.run_with(ini=lines("[side s{0}]", 10000))
        self.refused(r"game.ini:10008: .* 10000 \[kind\] sections", ini=lines("[kind k{0}]", 99999))
        self.refused("game.ini:4106: .* 4096 keys", ini="[part p]\n" + lines("k{0} = 1", 99999))
        self.refused(r"game.ini:\d+: with its patches.* 4096 keys",
                     ini=lines("[patch kind a]\ntitle = {0}", 50000))
        self.refused("game.ini:10: .* limit of 160 bytes", ini=f"[kind b]\n{'k' * MIB} = 1")
        self.refused("game.ini:9: .* up to 127 letters", ini=f"[kind {'k' * 128}]")

    def test_values(self):
        many = 200000 if SOAK else 20000
        words = ",".join(f"k{i}" for i in range(many))
        self.run_with(ini=lines("[side k{0}]", 4096) + "[side s]\nallied = "
                      + words.partition(",k4096")[0])
        self.run_with(ini=f"[part p]\nnames = list of name = {words}")
        for key in ("[interface i]\nshows =", "[side s]\nallied =", "[kind b]\nabilities -=",
                    "[kind b]\nextends =", "[game]\nseats =", "[game]\nplugins +=",
                    "[game]\ncontent =", "[machine m]\nstates ="):
            self.refused("game.ini:10: .* 4096 items", ini=f"{key} {words}")
        self.refused("game.ini:10: .* 256 values", ini="[message m]\ntext = " + "".join(
            f"{{a{i}}}" for i in range(many)))
        self.refused("game.ini:11: .* 65536 bytes", ini="[part p]\na = int[16384]\nb = 1")
        self.refused("game.ini:10: .* 256 values", ini="[readout r]\ntext = " + "{it}" * MIB)

    def test_content_in_memory(self):
        limit = r"^g/game.ini:\d+: .* limit of 256 MiB in memory[^\n]*\n$"
        self.refused(limit, ini=lines("[part p{0}]\na = int64[8192]", 9000))
        self.refused(limit,
                     ini="[part p]\na = int[16384]\n" + lines("[kind k{0}]\nparts = p", 9000))

    def test_errors_past_those_shown_are_not_looked_for(self):
        self.refused("game.ini:208: no kind is called 'x99'.*\nand more errors",
                     ini=lines("[kind k{0}]\nextends = x{0}", 9000))

    def test_an_old_tileset_of_many_tiles(self):
        ids = range(100000)
        self.run_with(map=tmj(tilesets=[{"firstgid": 1, "tiles": {i: {} for i in ids},
                                         "tileproperties": {i: {} for i in ids}}]))

    def test_nesting(self):
        for sort in ("kind", "terrain", "visual", "ability"):
            self.refused(r"game.ini:\d+: .* limit of 64 levels of extends",
                         ini=lines(f"[{sort} k{{0}}]\nextends = k{{1}}", 2000) + f"[{sort} k2000]")
        self.refused("game.ini:9: .* limit of 64 deep",
                     ini=lines("[kind k{0}]\ncarries = k{1}", 2000) + "[kind k2000]")
        self.refused("game.ini:11: .*64", ini="[rule r]\non = round\nif = " + "(" * MIB)
        self.refused("went over 64 deep", status=1, stdin="send game e",
                     ini="[event e]\n[rule r]\non = e\ndo = send self e")
        self.refused("g/map:4: .*nested too deeply", map=tmx("<group>" * MIB))
        self.refused("g/map:1: .*nested too deeply", map='{"layers":[' * 200 + "]}" * 200)
        self.refused("g/map:1: the JSON is broken", map='{"layers":[' * MIB)

    def test_what_is_shared_is_not_walked_again(self):
        tables = "".join(f"[spawns {name}{i}]\nj{i + 1} = 1\nk{i + 1} = 1\n"
                         for i in reversed(range(60)) for name in "jk")
        self.run_with(ini="[spawns j60]\n[spawns k60]\n" + tables)
        kinds = lines("[kind j{0}]\nextends = j{1}, k{1}\n[kind k{0}]\nextends = j{1}", 60)
        self.run_with(ini=kinds + "[kind j60]\n[kind k60]")

    def test_actions_in_a_command(self):
        self.refused("stdin:1: .* budget of 200000 actions", status=1, stdin="spawn k0 0,0",
                     ini=lines("[kind k{0}]\ncarries = k{1}, k{1}", 60) + "[kind k60]")

    def test_commands_that_can_be_undone(self):
        self.refused("stdin:10002: .*only 10000", status=1,
                     ini="[part p]\nn = 0\n[kind game]\nparts = p",
                     stdin=lines("set game.p.n = {1}", 10001) + "undo 10001")
        self.refused("game.ini:10: .* to 10000000", ini="[patch game]\nhistory = 10000001")

    def glut(self, ability, *flags, times=1):
        """What it says of the ability, after which the game must go on as it was."""
        shutil.copy(BUILD / "tests" / "glutton.so", self.mods)
        self.write("g/game.ini", "[game]\nbudget = 2000000000")
        done = self.turnwise("run", "g", "--mods", "mods", "--timeout", PATIENCE, *flags, status=1,
                             stdin=f"count\nuse {ability}\ncount", preexec_fn=lambda: cap(times))
        self.assertEqual(done.stdout, "1\n1\n")
        return done.stderr

    def test_items_of_a_list(self):
        self.assertRegex(self.glut("hoard"), "^stdin:2: .*'hoard': tw_splice: .*16777216")

    @only_in_soak
    @unittest.skipIf(SANITIZED, "it has no cap on memory")
    def test_memory_runs_out_before_objects_do(self):
        self.assertRegex(self.glut("breed"), "(?s)out of memory.*the game goes on.*stdin:2: ")

    @unittest.skipIf(SANITIZED or not SOAK, "it takes 2 GiB")
    def test_objects_of_a_world(self):
        self.assertRegex(self.glut("breed", "--no-supervisor", times=4),
                         "^stdin:2: .*limit of 16777216 objects")

    def test_maps(self):
        limits = "the limits are 32768 a side, 16777216 cells, 4096 levels and 67108864 cells in"
        self.run_with(map="." * 32768)
        self.refused(f"g/map:1: a level cannot be 32769 by 1; {limits}", map="." * 32769)
        self.refused(f"g/map:8193: .*{limits}", map=".\n\n" * 5000)
        self.refused(f"g/map:16389: .*{limits}", map=("." * 4096 + "\n." * 4095 + "\n\n") * 40)
        self.refused(f"g/map:4: .*{limits}", map="type octile\nheight 4097\nwidth 4096\nmap\n")
        self.refused("g/map:4: .*16777216",
                     map=tmx(bomb(b"\1\0\0\0", 1), tileset=NO_TILES,
                             size='width="30000" height="30000"'))
        self.refused("g/map:1: .* 1000 squares a side", game="sokoban",
                     map="#@999(999(999(999(|))))#")

    def test_objects_of_a_map(self):
        self.refused("g/map:251: .* limit of 1000000 objects", map=("a" * 4000 + "\n") * 4000)
        tileset = ('<tileset firstgid="1" tilewidth="1" tileheight="1"><tile id="0" class="a"/>'
                   "</tileset>")
        self.refused("g/map:4: .* limit of 1000000 objects", map=tmx(
            bomb(b"\1\0\0\0", 16), tileset=tileset, size='width="2048" height="2048"'))

    def test_files_of_a_map(self):
        for i in range(4097):
            self.write(f"g/{i}.tsx", "<tileset/>")
        self.refused("more than 4096 files",
                     map=tmx(tileset=lines('<tileset firstgid="{1}" source="{0}.tsx"/>', 4097)))

    @only_in_soak
    def test_bytes_in_the_files_of_a_map(self):
        self.write("g/large.tsx", "<tileset/>" + " " * 100 * MIB)
        for i in range(3):
            os.link(self.folder / "g/large.tsx", self.folder / f"g/large{i}.tsx")
        self.refused("with g/large2.tsx, the map's files are over the limit of 256 MiB",
                     map=tmx(tileset=lines('<tileset firstgid="{1}" source="large{0}.tsx"/>', 3)))

    def test_decompressed_size(self):
        self.refused("g/map:4: this layer has more than the 6 cells",
                     map=tmx(bomb(bytes(4), 1100), tileset=NO_TILES))
        self.refused("g/map:1: the DOCTYPE has definitions",
                     map='<?xml version="1.0"?><!DOCTYPE map [<!ENTITY a "aaaa">]><map/>')


if __name__ == "__main__":
    main()
