"""Allocations that fail, whoever makes them, end in a message that says so, and nothing is lost.

Each story is played once to learn its answers and who allocates, and then again with one allocation
failing, or all from that one on. TURNWISE_SOAK tries every chain of callers, not only a sample."""

import contextlib
import json
import os
import re
import select
import shutil
import signal
import socket
import struct
import subprocess
import tempfile
import unittest

import test_movingai
import tiled_maps
from harness import BUILD, HEADLESS, PATIENCE, ROOT, SANITIZED, Case, main, sample
from network import Served

ENTRY = struct.Struct("5Q")  # as starve.c writes it
FOR_EVER = 1 << 62
SAYS_SO = re.compile("out of memory|not enough memory")


def firsts(entries, depth):
    """The number of the first allocation by each chain of so many callers."""
    found = {}
    for number, *callers in entries:
        found.setdefault(tuple(callers[:depth]), number)
    return list(found.values())


@unittest.skipIf(SANITIZED, "a sanitizer has an allocator of its own")
class Starving(Case):
    def sweep(self, story, count):
        """`story` plays and judges one run, in an environment. It says whether it met trouble.
        Outside the soak, `count` callers are tried, and as many chains of callers."""
        entries = self.allocations(story)
        chains = sorted({*sample(firsts(entries, 1), count), *sample(firsts(entries, 4), count)})
        trials = [(number, number) for number in chains]
        trials += [(number, FOR_EVER) for number in chains[1::4]]
        troubled = 0
        for first, last in trials:
            with self.subTest(STARVE_FROM=first, STARVE_TO=last):
                troubled += story(self.starving(STARVE_FROM=str(first), STARVE_TO=str(last)))
        print(f"{len(entries)} allocations, {len(trials)} runs, {troubled} that said so")
        self.assertGreater(troubled, len(trials) // 4)

    def starving(self, **settings):
        return {**self.env, "LD_PRELOAD": str(BUILD / "tests" / "starve.so"), **settings}

    def allocations(self, story):
        log = self.write("allocations", b"")
        self.assertFalse(story(self.starving(STARVE_LOG=str(log))))
        return sorted(ENTRY.iter_unpack(log.read_bytes()))

    def judge_ending(self, status, said, as_expected):
        self.assertIn(status, (0, 1, 2), said)
        self.assertNotRegex(said, "damaged|broken|SIG|exit\\(|a hang|last good build|without the")
        if status or not as_expected:
            self.assertRegex(said, SAYS_SO)
        return bool(SAYS_SO.search(said))

    def whole_run(self, *arguments):
        """A story in which the program either prints all that it should, or fails."""
        expected = self.turnwise(*arguments).stdout

        def story(env):
            done = subprocess.run([HEADLESS, *map(str, arguments)], cwd=self.folder, env=env,
                                  stdin=subprocess.DEVNULL, capture_output=True, text=True,
                                  timeout=PATIENCE)
            if done.returncode == 0:
                self.assertEqual(done.stdout, expected, done.stderr)
            return self.judge_ending(done.returncode, done.stdout + done.stderr,
                                     done.stdout == expected)
        return story


class Saves(Starving):
    """A match is played line by line up to its first trouble, and its save must then hold exactly
    what was acknowledged."""

    FLAGS = ("dungeon", "--mods", "mods", "--save", "game.save", "--seed", "1", "--map",
             ROOT / "tests" / "scenarios" / "dungeon" / "maps" / "hall.txt")
    SAVED_WITH_VALUE = ("spawn goblin 4,1 as foe", "retry")

    def setUp(self):
        super().setUp()
        self.builds = [self.compile("pouch", "old.so"), self.compile(
            "pouch", "new.so", "-DSTEP=10", "-DMEMBERS=int64_t coins, pearls, gems;",
            "-DFIELDS=TW_FIELD(Pouch, coins, 0), TW_FIELD(Pouch, pearls, 4), "
            "TW_FIELD(Pouch, gems, 0)")]
        self.start = None

    def install(self, build):
        os.replace(shutil.copy(self.builds[build], self.folder / "next"), self.mods / "pouch.so")

    def reset(self):
        for path in self.folder.glob("*.save*"):
            path.unlink()
        if self.start:
            self.write("game.save", self.start)
        self.install(0)

    def hash_in(self, save):
        flags = [save if flag == "game.save" else flag for flag in self.FLAGS]
        return json.loads(self.turnwise("run", *flags, "--json", stdin="hash\n").stdout)["value"]

    def answers(self, lines):
        """The value of each line, and the hash before each and after the last."""
        self.reset()
        game = self.game(*self.FLAGS)
        values, hashes = [], [game.do("hash")]
        for line in lines:
            if line == "reload":
                self.install(1)
            values.append(game.do(line))
            hashes.append(game.do("hash"))
        game.close()
        return values, hashes

    def converse(self, process, lines, values):
        """How many lines were answered as they should be, and the replies. A last one of None
        means that the program ended first."""
        replies = []
        for done, line in enumerate(lines):
            if line == "reload":
                self.install(1)
            try:
                process.stdin.write(f"{line}\n".encode())
            except BrokenPipeError:
                pass
            self.assertTrue(select.select([process.stdout], [], [], PATIENCE)[0], "it hangs")
            replies.append(json.loads(process.stdout.readline() or "null"))
            if not replies[-1] or not replies[-1]["ok"]:
                return done, replies
            # A command that was saved just before the host ended stands, but its value is lost.
            lost = "recovered" in str(replies[-1].get("notices")) and line in self.SAVED_WITH_VALUE
            self.assertIn(replies[-1]["value"], [values[done], *lost * [None]], replies)
        return len(lines), replies

    def story(self, lines, *flags):
        values, hashes = self.answers(lines)

        def story(env):
            self.reset()
            with tempfile.TemporaryFile() as errors, subprocess.Popen(
                    [HEADLESS, "run", *self.FLAGS, "--json", *flags], cwd=self.folder, env=env,
                    stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors,
                    bufsize=0) as process:
                try:
                    done, replies = self.converse(process, lines, values)
                    process.communicate(timeout=PATIENCE)
                finally:
                    process.kill()
                said = json.dumps(replies) + os.pread(errors.fileno(), 1 << 20, 0).decode()
            troubled = self.judge_ending(process.returncode, said, done == len(lines))
            self.assertTrue(process.returncode or done == len(lines), said)
            unsure = done < len(lines) and (not replies[-1] or lines[done] == "reload")
            self.assertIn(self.hash_in("game.save"), hashes[done:done + 1 + unsure], said)
            if "save copy.save" in lines[:done]:
                self.assertEqual(self.hash_in("copy.save"), hashes[lines.index("save copy.save")])
            return troubled
        return story

    PLAY = ["use earn", "use move right", "spawn goblin 4,1 as foe", "use wait",
            "why hero.pouch.coins", "legal", "preview use earn", "path 1,1 3,1", "undo", "redo",
            "use haggle", "reload", "choose yes", "retry", "get hero.pouch.coins",
            "save copy.save", "map", "hash"]

    def test_a_new_match_its_commands_a_swap_and_a_copy(self):
        self.sweep(self.story(self.PLAY), 2)

    def test_the_same_with_no_supervisor(self):
        lines = [line for line in self.PLAY if line != "why hero.pouch.coins"]
        self.sweep(self.story(lines, "--no-supervisor"), 2)

    def test_opening_a_save(self):
        self.answers(self.PLAY[:4])
        self.start = (self.folder / "game.save").read_bytes()
        self.sweep(self.story(["hash", "undo", "use earn", "hash"]), 2)


class Answers(Starving):
    def test_a_command_is_not_run_again_when_its_answer_runs_out_of_memory(self):
        self.write("row.sok", "#######\n#@  $.#\n#######\n")

        def move(**settings):
            self.env = self.starving(**settings)
            game = self.game("sokoban", "--map", "row.sok", "--seed", "1")
            game.do("use move right")
            return game

        log = self.write("allocations", b"")
        game = move(STARVE_LOG=str(log))
        last = log.stat().st_size // ENTRY.size
        expected = game.do("hash")
        recoveries = 0
        for number in range(last - 5, last + 1):
            game = move(STARVE_FROM=str(number), STARVE_TO=str(number))
            recoveries += bool(game.notices)
            self.assertEqual(game.do("hash"), expected, number)
        self.assertGreater(recoveries, 0)


class Gluttons(Starving):
    SOURCE = """
#include <turnwise/plugin.h>
TW_PLUGIN("glutton", "1.0.0", "");
TW_CONTENT("[patch kind hero]\\nabilities += gorge\\n");
static tw_status gorge(tw_ctx *tw, const tw_use *use) {
    tw_delete(tw, use->actor);
    tw_scratch(tw, SIZE_MAX);
    return TW_OK;
}
void tw_setup(tw_ctx *tw) {
    tw_keep(tw, KEPT);
    TW_ABILITY(tw, .name = "gorge", .use = gorge);
}
"""

    def test_a_callback_that_asks_too_much_costs_one_command(self):
        self.compile(self.write("glutton.c", self.SOURCE), "mods/glutton.so", "-DKEPT=1")
        game = self.game("dungeon", "--mods", "mods")
        before = game.do("hash")
        self.assertRegex(game.refusal("use gorge"), "out of memory.*ability 'gorge'")
        self.assertEqual(game.do("hash"), before)
        game.do("use wait")

    def test_a_set_up_that_always_asks_too_much_is_refused(self):
        game = self.game("dungeon", "--mods", "mods")
        game.do("hash")
        self.compile(self.write("glutton.c", self.SOURCE), "mods/glutton.so", "-DKEPT=SIZE_MAX")
        self.assertRegex(game.reload(), "refused glutton.so: .*out of memory.* while loading")
        game.do("use wait")


class Maps(Starving):
    def sweep_map(self, game, name, text):
        script = self.write("look.tw", "map\nhash\n")

        def story(path):
            return self.whole_run("run", game, script, "--map", path, "--no-supervisor")
        self.sweep(story(self.write(name, text)), 2)

    def test_text(self):
        self.sweep_map("sandbox", "room.txt", (ROOT / "config/sandbox/maps/room.txt").read_text())

    def test_sokoban(self):
        self.sweep_map("sokoban", "one.sok", "#####\n#@$.#\n#####\n")

    def test_moving_ai(self):
        self.sweep_map("sandbox", "small.map", test_movingai.SMALL)

    def test_tiled_xml(self):
        layers = [tiled_maps.binary_layer(tiled_maps.packed(tiled_maps.GIDS, method), method)
                  for method in ("zlib", "gzip", "zstd")]
        self.sweep_map("sandbox", "map.tmx", tiled_maps.tmx(*layers))

    def test_tiled_json(self):
        self.sweep_map("sandbox", "map.tmj",
                       tiled_maps.tmj({"type": "tilelayer", "data": [1, 2, 3, 0, 1, 1]}))


class Subcommands(Starving):
    def test_replay(self):
        self.turnwise("run", "reversi", "--save", "game.save", stdin="use place 3,2\nundo\nredo\n")
        self.sweep(self.whole_run("replay", "game.save"), 2)

    def test_arena(self):
        self.sweep(self.whole_run("arena", "reversi", "--seats", "mcts:3,greedy", "--matches", 1,
                                  "--moves", 4, "--json"), 2)

    def test_merging_shards(self):
        shard = self.turnwise("arena", "reversi", "--seats", "random,random", "--matches", 1,
                              "--shard", "1/1").stdout
        self.sweep(self.whole_run("arena", "merge", self.write("1.json", shard), "--json"), 2)

    def test_listings(self):
        for arguments in (("mods", "sokoban"), ("config", "sokoban"), ("perft", "reversi", 2)):
            self.sweep(self.whole_run(*arguments), 2)


class Network(Starving, Served):
    FLAGS = ("sokoban", "--map", "one.sok", "--seed", "1", "--save", "game.save")
    MOVES = ["use move right", "undo", "use move down", "use move right"]

    def setUp(self):
        super().setUp()
        self.write("one.sok", "#######\n#@$  .#\n#     #\n#######\n")
        game = self.game(*self.FLAGS)
        self.hashes = [game.do("hash")] + [game.do(move, "hash") for move in self.MOVES]
        game.close()

    def reset(self):
        for path in self.folder.glob("game.save*"):
            path.unlink()

    def saved_hash(self):
        return self.turnwise("run", *self.FLAGS, stdin="hash\n").stdout.strip()

    def acknowledged(self, server):
        """How many moves a client has an answer to, before anything goes wrong."""
        self.assertTrue(select.select([server.stdout], [], [], PATIENCE)[0], "it hangs")
        told = json.loads(server.stdout.readline() or "{}").get("value")
        done = 0
        if not told:
            server.wait(PATIENCE)  # it is on its way out
            return done
        address = ("127.0.0.1", int(told["address"].rpartition(":")[2]))
        with contextlib.suppress(ConnectionError), \
                socket.create_connection(address, PATIENCE) as link, link.makefile() as lines:
            link.sendall(f"hello 1 {told['play']['player']}\n{self.MOVES[0]}\n".encode())
            for message in (json.loads(line) for line in lines if line.endswith("\n")):
                if message["type"] != "reply":
                    continue
                done += message["ok"]
                if not message["ok"] or done == len(self.MOVES):
                    break
                link.sendall(f"{self.MOVES[done]}\n".encode())
        return done

    def test_a_server(self):
        def story(env):
            self.reset()
            log = self.write("log", "")
            with log.open("w") as errors, subprocess.Popen(
                    [HEADLESS, "serve", *self.FLAGS, "--listen", "127.0.0.1:0", "--json"],
                    cwd=self.folder, env=env, stdout=subprocess.PIPE, stderr=errors,
                    text=True) as server:
                try:
                    done = self.acknowledged(server)
                    self.wait_for(lambda: done == len(self.MOVES) or server.poll() is not None
                                  or SAYS_SO.search(log.read_text()))
                    server.terminate()
                    server.communicate(timeout=PATIENCE)
                finally:
                    server.kill()
            said = log.read_text()
            status = 0 if server.returncode == 128 + signal.SIGTERM else server.returncode
            troubled = self.judge_ending(status, said, done == len(self.MOVES))
            self.assertIn(self.saved_hash(), self.hashes[done:done + 2], said)
            return troubled
        self.sweep(story, 2)

    def test_a_client(self):
        def story(env):
            self.reset()
            server = self.serve(*self.FLAGS)
            done = subprocess.run(
                [HEADLESS, "join", server.address, "--token", server.play["player"], "--json"],
                cwd=self.folder, env=env, input="\n".join(self.MOVES), capture_output=True,
                text=True, timeout=PATIENCE)
            server.stop()
            well = [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [True] * 4
            if well:
                self.assertEqual(self.saved_hash(), self.hashes[-1])
            return self.judge_ending(done.returncode, done.stdout + done.stderr, well)
        self.sweep(story, 2)


if __name__ == "__main__":
    main()
