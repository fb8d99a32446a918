"""The server, as a program that speaks the protocol meets it."""

import json
import re
import shutil
import socket
import stat
import subprocess
import sys

from harness import PATIENCE, ROOT, main
from network import Served

# Two rooms, neither of which sees into the other.
ROOMS = "#########\n#K..#{}#\n#.F.#{}#\n#########\n"


class Honesty(Served):
    def transcript(self, rows, blue_moves, *flags):
        self.write("rooms.txt", ROOMS.format(*rows))
        server = self.serve("skirmish", "--map", "rooms.txt", *flags)
        red, blue = server.seat("red"), server.seat("blue")
        watcher = server.seat("red", server.watch)
        red.do("use run 2,1", "use end_turn")
        blue.do(*blue_moves, "use end_turn")
        for query in ("find", "map", "hash", "legal", "queue", "show game", "count life",
                      "preview use run 3,1", "use run 5,1", "show blue_archer@5,1", "show #9",
                      "why game.turn.seat", "seen find", "expect count life == 1"):
            red.ask(query)
            watcher.ask(query)
        red.send("foresee use run 3,1")
        self.assertTrue(red.until("foresight")["marks"])
        return [re.sub('"view": "[0-9a-f]+"', "", json.dumps(peer.heard))
                for peer in (red, watcher, blue)]

    def test_what_a_seat_is_sent_does_not_depend_on_what_it_cannot_see(self):
        one = self.transcript(("a..", "..k"), ["use run 6,1 by blue_archer"], "--seed", 1)
        other = self.transcript(("x.m", "k.#"), ["use run 6,2 by blue_knight@5,2"], "--seed", 2,
                                "--set", "kind.blue_mage.life.hp=1")
        self.assertEqual(one[:2], other[:2])
        self.assertIn("red_knight", one[0])
        self.assertIn("blue_mage", other[2])
        self.assertNotIn("blue_mage", other[0])

    def tiled(self, hidden, *flags, width=40):
        """A strip with the hero at its left. What is far off, or in a hidden layer, is one tile."""
        def layer(tile, more=""):
            gids = ",".join(str(tile(x, y)) for y in range(9) for x in range(width))
            return f'<layer {more}><data encoding="csv">{gids}</data></layer>'

        self.write("mods/fog.ini", "[patch kind hero]\nsight.radius = 4\n")
        self.write("a.tmx", "".join([
            f'<map orientation="orthogonal" width="{width}" height="9" tilewidth="2"',
            ' tileheight="2"><tileset firstgid="1" tilewidth="2" tileheight="2" columns="100"',
            ' tilecount="9999"><image source="t.png"/></tileset>',
            layer(lambda x, y: hidden if x > 20 else 100 + (x * y) % 3),
            layer(lambda x, y: hidden, 'visible="0"'),
            '<objectgroup><object type="hero" x="0" y="8"/><object gid="4321" x="26" y="10"/>',
            f'<object gid="{hidden}" x="60" y="10"/><object type="plot{hidden}"/>',
            '</objectgroup></map>']))
        return self.serve("sandbox", "--map", "a.tmx", "--mods", "mods", "--set",
                          "game.plugins+=sight", *flags)

    def test_a_seat_gets_only_the_tiles_that_it_has_seen(self):
        transcripts = []
        for hidden in (7777, 8888):
            player = self.tiled(hidden).seat("player")
            self.assertNotIn(4320, player.do("get game.tiled.stamps"))
            player.do(*["use move right"] * 12, "show game")
            self.assertIn(4320, player.do("get game.tiled.stamps"))
            cells = player.do("get game.tiled.cells")
            self.assertEqual(cells, [40 * y + x for y, row in enumerate(player.do("map"))
                                     for x, glyph in enumerate(row) if glyph != " "])
            self.assertEqual(player.do("get game.tiled.tiles"),
                             [100 + (i % 40 * (i // 40)) % 3 for i in cells] + [0] * len(cells))
            transcripts.append(re.sub('"view": "[0-9a-f]+"', "", json.dumps(player.heard)))
        self.assertEqual(*transcripts)

    def test_splices_keep_a_clients_long_list_whole(self):
        player = self.tiled(1, "--set", "game.no_undo_after=").seat("player")
        for line in ["use move right"] * 9 + ["undo"] * 2:
            player.do(line)
            tiles, sorts = [], []
            for change in (each for message in player.heard for each in message.get("changes", [])):
                if change.get("field") == "tiled.tiles":
                    sorts.append(change["change"])
                    tiles = list(change.get("new", tiles))
                    for index, drop, items in reversed(change.get("edits", [])):
                        tiles[index:index + drop] = items
            self.assertEqual(tiles, player.do("get game.tiled.tiles"))
        self.assertEqual(sorts[-4:], ["splice"] * 4)

    def test_an_unseen_attackers_ability_is_not_told(self):
        self.write("rooms.txt", "K...a\nF....\n")
        for radius, ability in ((1, None), (5, "shoot")):
            server = self.serve("skirmish", "--map", "rooms.txt",
                                "--set", f"kind.red_knight.sight.radius={radius}")
            red, blue = server.seat("red"), server.seat("blue")
            red.do("use end_turn")
            blue.do("use shoot red_knight")
            self.assertEqual({change["ability"] for change in red.until("record")["changes"]
                              if "ability" in change}, {ability})

    def test_a_game_that_hides_nothing_still_hides_its_dice(self):
        player = self.serve("match3", "--seed", 987654321).seat("player")
        player.do(player.last["turn"]["legal"][0])
        shown = player.do("show game")
        self.assertEqual(shown["match"]["seed"], 0)
        self.assertNotIn("987654321", json.dumps(player.heard))
        local = self.game("match3", "--seed", 987654321)
        dice = set(local.do(local.do("legal")[0], "show game")) - set(shown)
        self.assertTrue(dice)
        for name in dice:
            self.assertNotIn(f'"{name}', json.dumps(player.heard))
        self.assertEqual(player.do("map"), local.do("map"))

    def test_a_client_has_only_its_own_moves(self):
        server = self.serve("reversi", "--set", "game.debug=on")
        black, white = server.seat("black"), server.seat("white")
        watcher = server.seat("black", server.watch)
        before = black.do("hash")
        for line in ("set black.player.discs = 9", "spawn disc 0,0", "delete white", "save copy",
                     "reload", "restart", "level 1", "step on", "retry", "send game started",
                     "refresh all disc", "why black.player.discs", "seen save copy", "seen reload",
                     "expect save copy == 1", "preview spawn disc 0,0", "SAVE copy"):
            self.assertIn("barred over the network", black.refusal(line))
        self.assertFalse((self.folder / "copy").exists())
        self.assertNotIn("save", " ".join(black.do("help")).split())
        self.assertEqual(white.last["turn"]["legal"] + watcher.last["turn"]["legal"], [])
        self.assertIn("move of 'black'", white.refusal("use place 3,2 by black"))
        self.assertIn("not under the seat", black.refusal("use place 4,2 by white"))
        for line in ("use place 3,2", "undo", "redo"):
            self.assertIn("for watching", watcher.refusal(line))
        self.assertEqual(black.do("hash"), before)
        black.do("use place 3,2")
        for line in ("undo", "expect undo == 1"):
            self.assertIn("another seat's move", white.refusal(line))
        self.assertIn("for watching", watcher.refusal("undo"))
        self.assertEqual(black.do("undo", "hash"), before)
        self.assertIn("another seat's move", white.refusal("redo"))
        black.do("redo")
        white.do("use place 2,2")
        self.assertIn("another seat's move", white.refusal("undo 2"))
        self.assertEqual(watcher.do("count disc"), 6)

    def test_a_seat_needs_its_token(self):
        server = self.serve("reversi", "--save", "s", "--seats", "white=random")
        tokens = self.folder / "s.tokens"
        self.assertEqual(stat.S_IMODE(tokens.stat().st_mode), 0o600)
        self.assertEqual(list(server.play), ["black"])
        token = server.play["black"]
        bots = re.search(r"white play (\w+)", tokens.read_text())[1]
        for hello, words in ((f"hello 1 {token[:-1]}", "no token"), ("legal", "first line"),
                             (f"hello 1 {token[:-1]}x", "no token"), ("hello 1", "write"),
                             (f"hello 2 {token}", "protocol 1"), (f"hello 1 {bots}", "a bot")):
            stranger = server.connect(hello)
            self.assertIn(words, stranger.next()["error"])
            self.assertEqual(stranger.lines.read(), b"")
        first = server.seat("black")
        second = server.seat("black")
        self.assertFalse(first.until("bye")["retry"])
        second.do("use place 3,2")
        self.assertEqual(second.until("turn")["number"], 2)
        server.stop()
        self.assertNotIn(token.encode(), (self.folder / "s").read_bytes())
        tokens.write_text(tokens.read_text().replace(f"black play {token}\n", ""))
        again = self.serve("reversi", "--save", "s")
        self.assertNotEqual(again.play["black"], token)
        self.assertEqual(again.watch, server.watch)
        again.stop()
        tokens.write_text("\nblack play 12\n")
        self.assertIn("s.tokens:2: ", self.turnwise("serve", "reversi", "--save", "s", "--listen",
                                                    "0", status=2).stderr)
        (self.folder / "s").unlink()
        self.assertNotEqual(self.serve("reversi", "--save", "s").watch, server.watch)


class Endurance(Served):
    def test_bad_clients_are_dropped_and_the_match_goes_on(self):
        server = self.serve("reversi")
        black = server.seat("black")
        for bad, words in (("x" * 5000, "over 4096 bytes"), ("map\n" * 500, "over 64 lines")):
            white = server.seat("white")
            white.link.sendall(bad.encode())
            self.assertIn(words, white.until("bye")["error"])
            black.do("use place 3,2", "undo")
        silent = [server.connect() for _ in range(70)]
        self.assertIn("hello", silent[0].next()["error"])
        deaf = server.seat("white")
        try:
            for _ in range(20000):
                deaf.send("help")
                black.do("result")
            self.fail("it was never dropped")
        except ConnectionError:
            self.assertIn("does not read", server.log.read_text())
        black.do("use place 3,2")
        white = server.seat("white")
        white.link.sendall(b"map\0\n\xff\xfe\n@x map\n@\n\n# nothing\r\nuse place 2,2\r\n")
        white.link.shutdown(socket.SHUT_WR)
        self.assertEqual([white.until("reply")["ok"] for _ in range(5)], [False] * 4 + [True])

    def test_a_client_resumes_by_number_and_nothing_runs_twice(self):
        server = self.serve("skirmish", "--save", "s")
        blue, red = server.seat("blue"), server.seat("red")
        watcher = server.seat("blue", server.watch)
        blue.close()
        red.do("@0 use run 3,4 by red_knight@2,4")
        self.assertEqual(red.ask("@0 use end_turn")["stale"], "move")
        self.assertEqual(red.ask("@1:0 use run 3,5 by #1")["stale"], "view")
        red.do("@1:0 use end_turn")
        back = server.connect(f"hello 1 {server.play['blue']} 0 {blue.last['view']['view']}")
        back.until("turn")
        self.assertEqual([each["type"] for each in back.heard], ["welcome", "record", "turn"])
        watcher.do("result")
        self.assertEqual(back.heard[1:2], [m for m in watcher.heard if m["type"] == "record"])
        server.kill()
        again = self.serve("skirmish", "--save", "s", listen=server.address)
        back = again.connect(f"hello 1 {server.play['blue']} 1 {blue.last['view']['view']}")
        self.assertEqual(back.until("view")["number"], 1)
        self.assertIn("another seat's move", back.refusal("undo"))
        self.assertEqual(again.seat("red", server.play).ask("@1 use end_turn")["stale"], "move")

    def test_a_restarted_server_keeps_its_bots_until_told_otherwise(self):
        self.serve("reversi", "--save", "s", "--seats", "white=greedy").kill()
        again = self.serve("reversi", "--save", "s")
        black = again.seat("black")
        black.do("use place 3,2")
        self.assertEqual((list(again.play), black.until("turn")["number"]), (["black"], 2))
        again.stop()
        for flags in (["--seats", "remote"], []):
            again = self.serve("reversi", "--save", "s", *flags)
            self.assertEqual(list(again.play), ["black", "white"])
            again.stop()

    def test_a_swap_needs_no_reconnect(self):
        self.turnwise("new", "plugin", "zap")
        player = self.serve("dungeon", "--mods", "mods").seat("player")
        for step, uses in ((1, 1), (10, 11)):
            source = (self.folder / "zap/zap.c").read_text().replace("STEP 1", f"STEP {step}")
            shutil.move(self.compile(self.write("zap.c", source), "zap.so"), self.mods / "zap.so")
            player.until("view")
            self.assertIn("use zap", player.until("turn")["legal"])
            self.assertEqual(player.do("use zap", "get hero.zap.uses"), uses)

    def test_bad_flags(self):
        taken = self.serve("reversi").address
        for flags, words in ((["--listen", taken], "cannot listen there"),
                             (["--listen", "127.0.0.1:99999"], "is no address"),
                             (["--listen", "0", "--seats", "local"], "no screen for 'black'"),
                             (["--listen", "0", "--seats", "random,random"], "no seat is remote")):
            self.assertIn(words, self.turnwise("serve", "reversi", *flags, status=2).stderr)
        self.assertRegex(self.serve("reversi", listen="0").address, r"^127\.0\.0\.1:")

    def test_a_crash_costs_one_command_and_no_port(self):
        self.compile("faulty", "mods/faulty.so")
        server = self.serve("dungeon", "--mods", "mods", "--set", "kind.game.fuse.place=action",
                            "--set", "kind.game.fuse.fault=abort")
        client = self.game(server.address, "--token", server.play["player"], verb="join")
        client.do("use wait")
        self.assertIn("a plugin failed", client.refusal("use trip"))
        client.do("use wait")
        self.assertEqual(server.seat("player", server.watch).last["turn"]["number"], 2)


class Page(Served):
    def test_the_pages_script_plays_whole_games(self):
        page = (ROOT / "docs/multiplayer.md").read_text()
        script = self.write("play.py", re.search(r"(?s)```python\n(.*?)```", page)[1])
        self.assertLessEqual(len(script.read_text().splitlines()), 30)
        for game in ("reversi", "skirmish"):
            server = self.serve(game, "--seats", "remote,random", "--save", game)
            said = subprocess.run([sys.executable, script, server.address, *server.play.values()],
                                  capture_output=True, text=True, timeout=PATIENCE)
            result = server.line()
            self.assertTrue(result["over"])
            self.assertEqual(said.stdout, f"winner: {result['winner']}\n", said.stderr)
            self.assertEqual(server.process.wait(PATIENCE), 0)
            self.assertGreater(len(self.logged(game)), 8)


if __name__ == "__main__":
    main()
