"""Who is connected to a served match, and its clock. A turn lasts ten hours here, and the tests put
the server's own clock forward."""

from harness import ROOT, main
from network import Late

SCRAMBLE = ROOT / "tests" / "fixtures" / "scramble"
HOUR = 3600
CLOCK = "--clock", 10 * HOUR


class Clock(Late):
    def serve_late(self, *arguments):
        """A supervisor would take the leap for a hang."""
        return self.serve(*arguments, "--no-supervisor")

    def pass_hours(self, hours):
        self.let_pass(hours * HOUR)

    def join(self, server, seat):
        peer = server.connect(f"#players\nhello 1 {server.play[seat]}")
        peer.until("players")
        return peer

    def hours_left(self, peer):
        return {each["seat"]: round(each["ms_left"] / 1000 / HOUR)
                for each in peer.do("players") if "ms_left" in each}

    def await_hours(self, peer, **hours):
        self.wait_for(lambda: self.hours_left(peer) == hours)

    def await_players(self, peer, key, values):
        while [each.get(key) for each in peer.last["players"]["players"]] != values:
            peer.until("players")

    def test_players_see_who_is_connected(self):
        server = self.serve(SCRAMBLE, "--seat-count", 3, "--seats", "cat=random")
        ann = self.join(server, "ann")
        server.seat("bob", server.watch)
        self.assertEqual(ann.ask("players")["text"],
                         "ann: here, to move\nbob: away, to move\ncat: random")
        bob = server.seat("bob")
        self.await_players(ann, "connected", [True, True, False])
        bob.do("use rest")
        self.await_players(ann, "to_move", [True, False, False])
        self.assertNotIn("players", bob.last, "it did not ask for them")
        bob.close()
        self.await_players(ann, "connected", [True, False, False])

    def test_time_is_for_a_turn_outlasts_a_restart_and_is_lost_in_a_replay_too(self):
        server = self.serve_late("reversi", "--save", "s", *CLOCK)
        black = self.join(server, "black")
        self.pass_hours(20)
        black.do("hash", "hash")
        self.assertEqual(self.hours_left(black), {"black": 10}, "white has yet to join")
        white = self.join(server, "white")
        self.await_players(black, "running", [True, None])
        self.pass_hours(3)
        self.await_hours(white, black=7)
        black.do(black.do("legal")[0], "undo")
        self.assertEqual(self.hours_left(white), {"black": 7})
        black.do("redo")
        white.do(white.do("legal")[0])
        self.assertEqual(self.hours_left(white), {"black": 10})
        self.pass_hours(6)
        self.await_hours(white, black=4)
        white.do("hash")  # the file is written after that answer, and before this one
        server.kill()
        self.pass_hours(100)
        server = self.serve_late("reversi", "--save", "s")
        white = self.join(server, "white")
        self.assertEqual(self.hours_left(white), {"black": 4})
        self.pass_hours(4)
        self.assertEqual(white.until("turn")["winner"], "white")
        self.assertIn(b"black ran out of time", b"".join(white.received))
        white.close()
        self.assertEqual(server.line(), {"over": True, "winner": "white"})
        server.process.wait()
        self.assertIn("5 commands", self.turnwise("replay", "s").stdout)

    def test_all_who_are_late_in_a_sealed_round_lose(self):
        server = self.serve_late(SCRAMBLE, *CLOCK)
        ann, cat = self.join(server, "ann"), self.join(server, "cat")
        cat.do("use rest")
        self.pass_hours(6)
        self.await_hours(cat, ann=4, bob=4, dan=4)
        for undo in "undo", '"undo"', "expect undo != nothing":
            cat.do(undo, "use rest")
            self.assertEqual(self.hours_left(cat), {"ann": 4, "bob": 4, "dan": 4}, undo)
        ann.do("use rest")
        self.assertEqual(self.hours_left(cat), {"bob": 4, "dan": 4})
        self.pass_hours(4)
        self.assertEqual(ann.until("turn")["winners"], ["ann", "cat"])
        bob = self.join(server, "bob")
        self.assertEqual(bob.ask("@0 use rest")["stale"], "server")
        self.assertIn("another seat's move", bob.refusal("undo"))

    def test_a_stand_in_moves_for_those_who_are_late(self):
        flags = SCRAMBLE, "--seat-count", 3, "--save", "s"
        server = self.serve_late(*flags, *CLOCK, "--stand-in", "greedy", "--seed", 2)
        self.join(server, "cat").do("use rest", "hash")
        server.kill()
        server = self.serve_late(*flags)
        bob, cat = self.join(server, "bob"), self.join(server, "cat")
        self.pass_hours(10)
        self.await_players(cat, "stand_in", ["greedy", "greedy", None])
        self.await_hours(cat, ann=10, bob=10, cat=10)
        self.assertEqual(cat.do("get ann.standing.points"), 12)
        self.assertEqual(bob.ask("@0 use rest")["stale"], "server")
        self.assertEqual(cat.ask("@0 use rest")["stale"], "move")
        server.stop()
        self.assertIn("3 commands", self.turnwise("replay", "s", "--game", SCRAMBLE).stdout)

    def test_wrong_flags(self):
        for flags, error in ((("--clock", "soon"), "--clock takes a number of seconds"),
                             (("--stand-in", "random"), "give --clock too"),
                             ((*CLOCK, "--stand-in", "local"), "--stand-in takes one bot"),
                             ((*CLOCK, "--stand-in", "nobody"), "--stand-in: there is no bot")):
            done = self.turnwise("serve", "reversi", "--listen", 0, *flags, status=2)
            self.assertIn(error, done.stderr)


if __name__ == "__main__":
    main()
