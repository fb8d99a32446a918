"""The client, against real servers and against ones that lie."""

import itertools
import json
import os
import random
import re
import select
import shutil
import signal
import socket
import subprocess
import threading
import unittest
from pathlib import Path

from harness import HEADLESS, PATIENCE, ROOT, SANITIZED, SOAK, TURNWISE, main, sample
from network import Joining, Peer, Served
from puppet import Puppet
from screens import ACCENT, HERO, InTerminal, InWindow

SCRAMBLE = ROOT / "tests" / "fixtures" / "scramble"


class Whole(Joining):
    def test_a_match_outlives_a_killed_client_and_a_killed_server(self):
        flags = ("skirmish", "--save", "s", "--seed", 3)
        server = self.serve(*flags)
        clients = {seat: self.join(server, seat, start_new_session=True) for seat in server.play}
        dice, given, kills = random.Random(1), [], 0
        while True:
            watcher = server.seat("red", server.watch)
            turn = watcher.last["turn"]
            watcher.close()
            self.assertLessEqual(turn["number"], len(given))
            if turn["over"]:
                break
            client = clients[turn["seat"]]
            move = dice.choice(client.do("legal"))
            if len(given) >= 8 and kills == 0:
                kills += 1
                os.killpg(client.process.pid, signal.SIGKILL)
                client.process.wait()
                client = clients[turn["seat"]] = self.join(server, turn["seat"])
            client.send(move)
            if len(given) >= 8 * (kills + 1) and kills < 3:
                kills += 1
                server.kill()
                server = self.serve(*flags, listen=server.address)
            if client.reply()["ok"]:
                given.append(move)
        self.assertEqual(kills, 3)
        for client in clients.values():
            self.assertEqual(client.do("result"), {"over": True, "winner": turn["winner"]})
            client.close()
        self.assertEqual(server.process.wait(PATIENCE), 0)
        self.turnwise("replay", "s")
        self.assertEqual(self.game("skirmish", "--save", "s").do("hash"),
                         self.game("skirmish", "--seed", 3).do(*given, "hash"))

    def test_a_command_or_its_reply_is_lost_on_the_way(self):
        server = self.serve("reversi", "--save", "s")
        listener, address = self.listen()
        client = self.join(server, "black", address=address)

        def relay():
            near = Peer(self, listener.accept()[0])
            far = server.connect(b"".join(near.lines.readline() for _ in range(3)).decode().strip())
            far.until("turn")
            near.send("\n".join(map(json.dumps, far.heard)))
            return near, far, near.lines.readline().decode().strip()

        client.send("use place 3,2")
        for delivered in (False, True, True):
            near, far, command = relay()
            self.assertRegex(command, r"^@0:\w+ use place 3,2$")
            reply = far.ask(command) if delivered else None
            if reply and not reply["ok"]:
                near.send(json.dumps(reply))
                self.assertTrue(client.reply()["ok"])
            near.close()
        self.assertEqual(reply["stale"], "move")
        server.stop()
        client.process.terminate()
        client.process.wait()
        self.assertEqual(self.logged("s"), ["use place 3,2"])

    def test_a_client_draws_what_the_server_has_in_every_game(self):
        for game in ("dungeon", "sokoban", "match3", "skirmish"):
            server = self.serve(game, "--seed", 1, *(["--seats", "remote,random"]
                                                     if game == "skirmish" else []))
            seat = next(iter(server.play))
            player = server.seat(seat)
            watcher = subprocess.Popen(
                [TURNWISE, "join", server.address], env={**self.env,
                                                         "TURNWISE_TOKEN": server.watch[seat]},
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
            watcher.stdout.readline()
            dice = random.Random(2)
            for _ in range(25):
                while not player.last["turn"]["legal"] and not player.last["turn"]["over"]:
                    player.next()
                if player.last["turn"]["legal"]:
                    player.ask(dice.choice(player.last["turn"]["legal"]))
            while not player.last["turn"]["seat"] in (seat, None):
                player.next()
            rows = player.do("map")
            out, errors = watcher.communicate("count\n", PATIENCE)
            self.assertEqual(watcher.returncode, 0, errors)
            self.assertIn("\n".join(rows), out, game)

    @unittest.skipUnless(shutil.which("socat") and shutil.which("openssl"), "needs socat, openssl")
    def test_the_manuals_way_through_tls(self):
        server = self.serve("reversi")
        page = (ROOT / "docs/multiplayer.md").read_text().replace("example.org", "localhost")
        subprocess.run(re.search("(?m)^openssl .*", page)[0].split(), cwd=self.folder, check=True,
                       capture_output=True)
        port = server.port
        for line, (own, onward) in zip(re.findall("(?m)^socat (.*)", page),
                                       ((7448, 7447), (7446, 7448))):
            line = re.sub(f":{own},(bind=127.0.0.1,)?", ":0,bind=127.0.0.1,", line)
            line = line.replace(f":{onward}", f":{port}")
            socat = subprocess.Popen(["socat", "-d", "-d", *line.split()], cwd=self.folder,
                                     stderr=subprocess.PIPE, text=True)
            for undo in (socat.stderr.close, socat.wait, socat.terminate):
                self.addCleanup(undo)
            port = next(found[1] for said in socat.stderr
                        if (found := re.search(r"listening on .*:(\d+)", said)))
        client = self.join(server, "black", address=f"127.0.0.1:{port}")
        self.assertEqual(client.do("count disc"), 4)
        client.close()


class Large(Joining):
    def test_a_large_map_comes_whole_in_memory_like_its_own(self):
        side = 4096 if SOAK else 800
        dice = random.Random(1)
        ground = "".join(dice.choices(".#", k=2 * side))
        rows = [ground[y:y + side] for y in range(side - 1)] + ["@".ljust(side, ".")]
        self.write("map.txt", "\n".join(rows))
        server = self.serve("sandbox", "--map", "map.txt")
        with subprocess.Popen(
                [HEADLESS, "join", server.address, "--token", server.play["player"],
                 "--no-supervisor"],
                env=self.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT, text=True) as client:
            lines = (line.rstrip("\n") for line in client.stdout if len(line) > side)
            shown = list(itertools.islice(lines, side))
            status = Path(f"/proc/{client.pid}/status").read_text()
            client.communicate("", PATIENCE)
        self.assertTrue(shown == rows, f"{len(shown)} rows")
        if not SANITIZED:
            self.assertLess(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) << 10,
                            20e6 + 24 * side * side)

    def test_a_packed_view_says_what_a_plain_one_does(self):
        gids = ",".join(str(0 if i % 97 == 0 else 1 + i * i % 101) for i in range(80 * 70))
        self.write("a.tmx", "".join([
            '<map orientation="orthogonal" width="80" height="70" tilewidth="2" tileheight="2">',
            '<tileset firstgid="1" tilewidth="2" tileheight="2" columns="20" tilecount="200">',
            '<image source="t.png"/></tileset>',
            f'<layer><data encoding="csv">{gids}</data></layer>' * 12, '</map>']))
        server = self.serve("sandbox", "--map", "a.tmx")
        plain = server.seat("player").last["view"]["changes"]
        peer = server.connect(f"#packed\nhello 1 {server.watch['player']}")
        peer.until("turn")
        pieces, changes = peer.heard[1:-1], []
        self.assertEqual([("continues" in piece, "more" in piece) for piece in pieces],
                         [(False, True), (True, False)])
        for change in (each for piece in pieces for each in piece["changes"]):
            values = [change["legend"][ord(letter) - ord("a")]
                      for letter in change.get("letters", "")]
            if change["change"] == "append":
                changes[-1]["new"] += values
            elif change["change"] == "terrains":
                x, y = map(int, change["at"].split(","))
                changes += [{"change": "terrain", "at": f"{x + i},{y}", "new": value}
                            for i, value in enumerate(values)]
            else:
                changes.append(change)
        self.assertTrue(changes == plain)


class Lied(Joining):
    def hear(self, lines, *flags, status):
        """What the client shows of a server that says just this."""
        listener, address = self.listen()

        def speak():
            with listener.accept()[0] as link:
                link.sendall("".join(f"{line}\n" for line in lines).encode())
                try:
                    while link.recv(4096):
                        pass
                except ConnectionError:
                    pass

        speaker = threading.Thread(target=speak)
        speaker.start()
        done = self.turnwise("join", address, "--token", "ab", "--no-supervisor", *flags,
                             status=status)
        speaker.join()
        return done.stdout + done.stderr

    def story(self, changes, game="reversi", **turn):
        return map(json.dumps, [
            {"type": "welcome", "game": game, "seat": "black", "plays": False},
            {"type": "view", "number": 0, "view": "1", "changes": changes},
            {"type": "turn", "number": 0, "seat": "black", **turn}])

    def test_a_server_cannot_name_a_folder_or_speak_to_the_terminal(self):
        self.write("trap/game.ini", "[game]\nplugins = sprung")
        said = self.hear(self.story([
            {"change": "level", "level": 0, "width": 2, "height": 1},
            {"change": "look", "of": "terrain", "name": "moss", "glyph": "%\x1b[2J"},
            {"change": "terrain", "at": "0,0", "new": "moss"},
            {"change": "remove", "object": "#0:1", "part": "turn"},
            {"change": "delete", "object": "#0:1"}, {"change": "from the future"},
            {"change": "set", "object": "#0:1", "field": "match.title", "new": "a\x1b[2Jb"},
        ], game="trap"), status=0)
        self.assertIn("This game is not installed", said)
        self.assertIn("a\ufffd[2Jb\n% \n", said)

    def test_a_command_fails_with_the_reason_when_the_server_says_goodbye(self):
        listener, address = self.listen()
        game = self.game(address, "--token", "ab", verb="join")
        with listener.accept()[0] as link, link.makefile("rw") as lines:
            print(*self.story([]), sep="\n", file=lines, flush=True)
            game.send("legal")
            self.assertEqual([lines.readline().split()[0] for _ in range(4)],
                             ["#packed", "#players", "hello", "legal"])
            print(json.dumps({"type": "bye", "error": "closing time"}), file=lines, flush=True)
            self.assertEqual(game.reply()["error"], f"{address}: closing time")
        game.process.stdin.close()
        self.assertEqual(game.process.wait(PATIENCE), 2)

    def test_a_splice_is_made_whole_or_not_at_all(self):
        self.write("own/game.ini", "[game]\nplugins = hud\n[part bag]\nitems = list of int\n"
                   "[readout bag]\ntext = Bag\ndetail = {game.bag.items}\n")
        bag = {"object": "#0:1", "part": "bag", "field": "bag.items"}
        splices = [[[0, 0, [7]], [1, 2, []], [4, 0, [8, 9]]], [[0, 1, []], [9, 0, [6]]],
                   [[2, 1, []], [1, 1, []]], [[0, -1, [6]]], [[1, 1e300, []]]]
        self.assertIn("Bag 7, 1, 4, 8, 9\n", self.hear(self.story([
            {"change": "level", "level": 0, "width": 1, "height": 1},
            {"change": "set", **bag, "field": "object.name", "new": "game"},
            {"change": "add", **bag}, {"change": "set", **bag, "new": [1, 2, 3, 4]},
            *({"change": "splice", **bag, "edits": edits} for edits in splices),
            {"change": "splice", **bag, "field": "match.title", "edits": splices[0]},
        ]), "--game", "own", status=0))

    def test_packed_values_are_taken_whole_or_not_at_all(self):
        self.write("own/game.ini", "[game]\nplugins = hud\n[part bag]\nitems = list of int\n"
                   "[readout bag]\ntext = Bag\ndetail = {game.bag.items}\n")
        bag = {"object": "#0:1", "part": "bag", "field": "bag.items", "legend": [7, 8]}
        said = self.hear(self.story([
            {"change": "level", "level": 0, "width": 3, "height": 1},
            {"change": "look", "of": "terrain", "name": "moss", "glyph": "%"},
            {"change": "terrains", "at": "1,0", "legend": ["moss"], "letters": "aaaa"},
            {"change": "set", **bag, "field": "object.name", "new": "game"},
            {"change": "add", **bag},
            *({"change": "append", **bag, "letters": letters}
              for letters in ("aba", "ac", "a!", "a" * 4097, 5, "b")),
            {"change": "append", **bag, "field": "match.title", "letters": "a"},
        ]), "--game", "own", status=0)
        self.assertIn("Bag 7, 8, 7, 8\n", said)
        self.assertIn(" %%\n", said)

    def test_what_is_past_all_reason_ends_the_connection(self):
        level = {"change": "level", "width": 4096, "height": 4096}
        for lines, words in (
                (["SSH-2.0-OpenSSH"], "no Turnwise server"), (["[" * 5000], "no Turnwise server"),
                (['{"type":"bye","error":"go \\u001b away"}'], "go \ufffd away"),
                (self.story([{"change": "spawn", "object": "#16000000:1"}]), "too many objects"),
                (self.story([{**level, "level": i} for i in range(5)]), "too many cells"),
                (self.story([], number=5), "out of order")):
            self.assertIn(words, self.hear(lines, status=2))

    def test_a_line_that_the_server_would_not_reply_to_is_refused(self):
        client = self.join(self.serve("dungeon"), "player")
        self.assertIn("no command", client.refusal("foresee use wait"))
        client.do("use wait")

    def test_bad_arguments(self):
        server = self.serve("reversi")
        with socket.socket() as unheard:
            unheard.bind(("127.0.0.1", 0))
            for words, wanted in (([server.address], "--token"),
                                  ([server.address, "--token", "ab"], "no token of this match"),
                                  (["nowhere", "--token", "ab"], "write HOST:PORT"),
                                  ([unheard.getsockname()[1], "--token", "ab"], "no connection")):
                self.assertIn(wanted, self.turnwise("join", *words, status=2).stderr)


JUNK = [None, -1, 1e300, "", "#0:1", "#1:1", "#9:9", "9999,9999,99", "-1,-1", [], {}, True,
        ["#1:1"], "object.inside", "object.facing", "turn", "delete", "level", "object"]


def mangled(value, dice):
    if isinstance(value, dict):
        return {key: mangled(each, dice) for key, each in value.items()}
    if isinstance(value, list) and dice.random() < 0.98:
        return [mangled(each, dice) for each in value]
    return dice.choice(JUNK) if dice.random() < 0.02 else value


class Aiming(Joining):
    """Ann begins to aim, something happens at the server, and she confirms."""

    def setUp(self):
        super().setUp()
        self.server = self.serve(SCRAMBLE, "--seat-count", 2, "--seed", 1)

    def aim(self, address):
        self.ann = Puppet(self, address, "--token", self.server.play["ann"], "--game", SCRAMBLE,
                          verb="join", most_frames=5)
        self.ann.click_on("Take")
        self.assertTrue(self.is_aiming())

    def is_aiming(self):
        self.ann.step()
        return any(text.startswith("Take: ") for text in self.ann.texts())

    def test_another_seats_sealed_move_leaves_the_aim(self):
        self.aim(self.server.address)
        bob = self.server.seat("bob")
        bob.do("use rest", "undo", "use rest")
        self.assertTrue(self.is_aiming())
        self.ann.keys("return")
        bob.until("turn")
        self.assertEqual(bob.do("count gem"), 2)

    def resume(self, change):
        """The connection breaks, and the server then says what `change` makes of its greeting."""
        greeting = self.server.seat("ann").heard
        listener, address = self.listen()

        def greet(messages):
            self.peer = Peer(self, listener.accept()[0])
            self.peer.send("\n".join(map(json.dumps, messages)))

        greeter = threading.Thread(target=greet, args=[greeting])
        greeter.start()
        self.aim(address)
        greeter.join()
        self.peer.close()
        self.wait_for(lambda: self.ann.step() or select.select([listener], [], [], 0)[0])
        *others, turn = change(*greeting)
        greet([*others, {**turn, "abilities": [*turn["abilities"], {"name": "resumed"}]}])
        self.wait_for(lambda: self.ann.step() or "Resumed" in self.ann.texts())

    def test_it_outlasts_a_broken_connection(self):
        self.resume(lambda welcome, view, turn: [welcome, turn])
        self.assertTrue(self.is_aiming())
        self.ann.step("key return")
        self.ann.settle(5)
        self.assertIn(b" use take ", next(line for line in self.peer.lines if line[:1] == b"@"))

    def test_it_ends_with_its_view_since_ids_may_differ(self):
        self.resume(lambda welcome, view, turn: [welcome, {**view, "view": "1"}, turn])
        self.assertFalse(self.is_aiming())

    def test_it_ends_when_its_moves_are_no_longer_offered(self):
        self.resume(lambda welcome, view, turn: [welcome, {**turn, "legal": []}])
        self.assertFalse(self.is_aiming())


class AtATerminal(InTerminal, Joining):
    def sit(self, server, *flags):
        self.play(server.address, "--token", server.play["player"], *flags, verb="join")

    def test_aiming_previews_and_refusals_are_the_servers(self):
        server = self.serve("yard", "--seed", 0, "--save", "s",
                            "--set", "ability.fireball.damage=5")
        self.sit(server, "--game", "yard")
        self.see("9 / 10")
        self.keys("Right", "f")
        self.see("goblin takes 5 damage", "-5")
        self.keys("Enter", "f")
        self.see("Fireball: ready in 2 turns", "4 / 10")
        server.kill()
        self.see("The connection is lost")
        self.keys("Down")
        self.serve("yard", "--save", "s", listen=server.address)
        watcher = server.seat("player", server.watch)
        self.wait_for(lambda: watcher.do("get hero.object.at") == "2,2")
        self.quit()

    def test_one_press_ends_a_squads_turn_and_a_watcher_has_no_undo(self):
        server = self.serve("skirmish")
        self.play(server.address, "--token", server.play["red"], verb="join")
        self.see("End turn", "Undo")
        self.keys("Space")
        self.see("waiting for blue")
        self.quit()
        self.play(server.address, "--token", server.watch["red"], verb="join")
        self.assertNotIn("Undo", self.see("Watching red"))
        self.see("Help")

    def test_a_choice_goes_to_its_own_seat(self):
        server = self.serve("sandbox", "--level", 8)
        self.play(server.address, "--token", server.play["rival"], verb="join")
        self.see("You are rival; waiting for player")
        player = server.seat("player")
        player.do("use travel 7,2")
        self.assertEqual((player.last["turn"]["seat"], player.last["turn"]["legal"]), ("rival", []))
        self.assertIn("move of 'rival'", player.refusal("choose hold"))
        self.click_on("strike")
        self.assertEqual(player.until("turn")["seat"], "player")
        self.assertEqual(player.do("get hero.life.hp"), 6)
        self.assertIn("another seat's move", player.refusal("undo"))

    def test_mangled_messages_crash_nothing(self):
        red = self.serve("skirmish", "--seed", 1, "--seats", "remote,random").seat("red")
        red.do("use run 4,4 by red_knight", "use run 5,4 by red_knight", "use end_turn")
        while not red.until("turn")["legal"]:
            pass
        listener, address = self.listen()
        self.play(address, "--token", "ab", "--no-supervisor", verb="join")
        liar = Peer(self, listener.accept()[0])
        liar.send(json.dumps(red.heard[0]))
        for seed in sample(range(20), 5):
            dice = random.Random(seed)
            for each in red.heard[1:]:
                liar.send(json.dumps({**mangled(each, dice), "type": each["type"],
                                      "number": each.get("number")}))
            liar.send(json.dumps({**red.last["turn"], "abilities": [
                *mangled(red.last["turn"]["abilities"], dice),
                {"name": "mark", "title": f"Mark{seed}"}]}))
            self.assertNotIn("ended with", self.wait_for(
                lambda: re.search(f"Mark{seed}|ended with.*", self.said()))[0], self.said())
            self.keys("m", "Tab", "Right", "Tab")

    def test_a_game_that_is_not_installed_is_played_in_glyphs(self):
        self.sit(self.serve("yard"))
        self.see("Fireball", "not installed", pattern=r"\. @ \. \. \. \. g \.")
        self.click_on("Move")
        self.keys("Right")
        self.wait_for(lambda: re.search(r"\. \. @ \. \. \. g \.", self.said()))


class AtAWindow(InWindow, Served):
    def test_a_key_moves_the_hero(self):
        server = self.serve("yard", "--seed", 0)
        with open(self.folder / "errors", "w") as errors:
            self.process = self.start(
                [TURNWISE, "join", server.address, "--game", "yard", "--token",
                 server.play["player"]], env=self.shown, stderr=errors)
        self.wait_for(lambda: self.find(ACCENT))
        before = self.wait_for(lambda: self.find(HERO))
        self.x("xdotool", "search", "--name", "Turnwise.*yard.*player", "windowfocus", "--sync")
        self.keys("Right")
        self.wait_for(lambda: (self.find(HERO) or before)[0] >= before[2])
        self.quit()
        self.assertEqual(server.seat("player").do("get hero.object.at"), "2,1")


if __name__ == "__main__":
    main()
