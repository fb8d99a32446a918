"""Sealed moves, in which several seats move at once: in scripts, by bots and over the network."""

import itertools
import json
import re
import shutil

from harness import ROOT, main
from network import Served
from puppet import Puppet

SCRAMBLE = ROOT / "tests" / "fixtures" / "scramble"
HANDS = ROOT / "docs" / "examples" / "hands"
THREE = "--seat-count", 3
MOVES = {"ann": "use take opal", "bob": "use take ruby", "cat": "use take ruby"}
LOST = "Your move could no longer be made."
AGAIN = "The round could not be run, so all must move again."


class Local(Served):
    def test_every_order_of_arrival_gives_one_hash_and_replays(self):
        game, hashes = self.game(SCRAMBLE, *THREE, "--save", "s"), set()
        for order in itertools.permutations(MOVES):
            game.do("restart")
            for seat in order:
                self.assertEqual(game.do("count gem"), 3)
                game.do(f"as {seat} {MOVES[seat]}")
            hashes.add(game.do("hash"))
            self.assertEqual(game.do("get game.turn.scores"), [1, 12, 0])
        self.assertEqual(len(hashes), 1)
        game.close()
        self.assertIn("18 commands", self.turnwise("replay", "s", "--game", SCRAMBLE).stdout)

    def test_the_game_stays_when_its_own_seat_is_left_out(self):
        game = self.game(SCRAMBLE, "--seat-count", 2, "--set", "kind.game.seat=cat")
        self.assertEqual(game.do("get game.sealed_round.seats"), ["ann", "bob"])

    def test_a_move_is_checked_when_it_is_given_and_again_when_it_runs(self):
        game = self.game(SCRAMBLE, *THREE)
        self.assertIn("gem", game.refusal("as cat use take ann"))
        self.assertIn("a move of 'bob'", game.refusal("use rest by bob"))
        game.do("as bob use take ruby")
        self.assertIn("no move to make", game.refusal("as bob use rest"))
        self.assertIn("no move to make", game.refusal("as dan use rest"))
        self.assertIn("only a move", game.refusal("as cat show game"))
        game.do("as cat use take opal", "delete cat")
        self.assertEqual(game.ask("use take ruby")["messages"], ["ann takes ruby"])
        self.assertEqual(game.ask("use rest")["messages"], ["ann takes ruby", LOST], "for bob")
        self.assertEqual(game.do("get game.sealed_round.seats"), ["ann", "bob"])

    def test_the_next_seat_at_the_screen_learns_nothing(self):
        def told(*moves):
            lines = [*moves, "show game", "show ann", "find", "legal", "queue", "hash", "map",
                     "preview use take ruby", "use take nothing", "why ann.player.luck", "undo",
                     "redo", "get game.sealed_moves.names", "as ann legal"]
            return self.turnwise("run", SCRAMBLE, "--seat-count", 2, "--set", "game.debug=off",
                                 "--json", stdin="\n".join(lines), status=1).stdout

        first = told("use take ruby")
        self.assertEqual(first, told("use rest"))
        self.assertIn("another seat's move", first)

    def test_moves_that_are_in_outlast_a_kill_a_swap_and_their_plugin(self):
        whole = self.game(SCRAMBLE, *THREE)
        whole.do(*(f"as {seat} {move}" for seat, move in MOVES.items()))
        flags = SCRAMBLE, "--save", "s", "--mods", "mods"
        game = self.game(*flags, *THREE, "--no-supervisor")
        game.do(f"as cat {MOVES['cat']}")
        game.kill()
        game = self.game(*flags)
        game.do(f"as bob {MOVES['bob']}")
        self.write("mods/away.ini", "[game]\nplugins -= simultaneous\n")
        game.reload()
        self.assertIn("part sealed_moves", game.do("dormant"))
        self.assertNotIn("sealed_moves", game.do("seen show game"))
        self.write("mods/away.ini", "[part unused]\n")
        game.reload()
        game.do(MOVES["ann"])
        self.assertEqual(game.do("hash"), whole.do("hash"))

    def test_a_sealed_move_keeps_targets_of_every_sort_through_a_save(self):
        self.write("mods/call.ini", """[message calls]
text = {a} {b: name} {c: cell} {d: direction}
[rule call]
on = use
targets = number 1..9, one of high low, cell within=1, direction
do = say calls a = target, b = target2, c = target3, d = target4
[patch kind player]
abilities += call""")
        flags = "run", SCRAMBLE, "--seat-count", 2, "--mods", "mods", "--save", "s"
        self.turnwise(*flags, stdin="as bob play call 7 low 1,1 left")
        said = self.turnwise(*flags, stdin="use call 2 high 0,1 down").stdout
        self.assertEqual(said, "2 high 0,1 down\n7 low 1,1 left\n")

    def test_undo_takes_back_one_arrival_and_not_a_round_that_has_run(self):
        game = self.game(HANDS)
        start = game.do("hash")
        self.assertEqual(game.do("use rock", "undo", "hash"), start)
        game.do("use paper", "use rock")
        self.assertIn("no undo after", game.refusal("undo"))
        game = self.game(HANDS, "--set", "game.no_undo_after=")
        one_in = game.do("use paper", "hash")
        after = game.do("use rock", "hash")
        self.assertEqual([game.do("undo", "hash"), game.do("redo", "hash")], [one_in, after])
        self.assertEqual(game.do("use scissors", "use paper", "result")["winner"], "red")

    def test_a_round_in_which_a_rule_fails_is_opened_again(self):
        self.write("mods/flaw.ini",
                   "[patch rule rest]\ndo += set player.luck = 1 / (player.luck - player.luck)")
        flags = "--game", SCRAMBLE, "--mods", "mods"
        game = self.game(*flags[1:], *THREE, "--save", "s")
        start = game.do("hash")
        game.do("use rest", "use take opal")
        failed = game.ask("use take ruby")
        self.assertIn("by zero", failed["error"])
        self.assertIn(AGAIN, failed["messages"])
        self.assertEqual(game.do("hash"), start)
        self.assertEqual(game.do(*MOVES.values(), "get game.turn.scores"), [1, 12, 0])
        game.close()
        self.assertIn("6 commands", self.turnwise("replay", "s", *flags).stdout)

    def test_bots_alone_stop_at_a_round_that_always_fails(self):
        self.write("mods/flaw.ini",
                   "[patch rule last_gem]\nif = 1 / (count(gem) - count(gem)) == 0")
        done = self.turnwise("play", SCRAMBLE, "--mods", "mods", "--seats", "random,random,random",
                             *THREE, "--save", "s", stdin="")
        self.assertIn("by zero", done.stdout + done.stderr)
        replayed = self.turnwise("replay", "s", "--game", SCRAMBLE, "--mods", "mods")
        self.assertIn("3 commands", replayed.stdout)

    def test_step_mode_goes_through_the_round(self):
        game = self.game(HANDS)
        game.do("step on", "use paper", "use rock")
        self.assertEqual(game.do("get game.turn.scores"), [0, 0])
        self.assertEqual(game.do("step", "step off", "get game.turn.scores"), [1, 0])


class Bots(Served):
    def test_a_bots_choice_depends_on_no_move_that_is_in(self):
        def bobs_move(rival_first):
            """In a round that a rival has begun, or that he begins."""
            save = self.folder / "s"
            save.unlink(missing_ok=True)
            self.turnwise("run", SCRAMBLE, *THREE, "--save", save, "--seed", seed,
                          stdin=rival_first)
            done = self.turnwise("run", SCRAMBLE, "--save", save, "--seats", "bob=mcts:5", "--json",
                                 stdin="get game.sealed_moves.objects")
            moves = json.loads(done.stdout)["value"]
            return moves[moves.index("bob"):][:3]

        chosen = set()
        for seed in range(3):
            choices = {tuple(bobs_move(first))
                       for first in ("", "use take ruby", "as cat use rest")}
            self.assertEqual(len(choices), 1)
            chosen |= choices
        self.assertGreater(len(chosen), 1)

    def test_a_search_sees_the_round_through(self):
        for bot in "greedy", "minimax:20", "mcts:200":
            done = self.turnwise("run", SCRAMBLE, "--seat-count", 2, "--seats", bot,
                                 stdin="use rest\nget ann.standing.points")
            self.assertEqual(done.stdout.splitlines()[-1], "12", bot)

    def test_a_player_at_a_screen_moves_while_a_bot_thinks(self):
        for seats in "mcts:100000000,local", "local,mcts:100000000":
            player = Puppet(self, HANDS, "--seats", seats, "--seed", 1, most_frames=1)
            self.assertNotRegex(" ".join(player.texts()), "is thinking")
            player.step("type 2")
            player.settle(2)
            self.assertRegex(" ".join(player.texts()), "is thinking")
            self.assertEqual(sum("is thinking" in text for text in player.texts()), 1, "a refusal")

    def test_perft_counts_each_seats_move_and_check_passes(self):
        self.assertEqual(self.turnwise("perft", HANDS, 4).stdout.split()[-1], "81")
        self.turnwise("check", SCRAMBLE, "--matches", 2)


class Network(Served):
    def seats(self, *flags):
        server = self.serve(SCRAMBLE, *THREE, "--seed", 1, *flags)
        self.assertEqual(list(server.play), list(MOVES))
        return server, {seat: server.seat(seat) for seat in MOVES}

    def test_the_bytes_sent_depend_on_no_choice_and_for_a_waiting_seat_on_no_arrival(self):
        def sent(*moves):
            server, peers = self.seats()
            for seat, move in moves:
                peers[seat].do(move)
            for line in "show game", "legal", "preview use take ruby", "hash", "use take ann":
                peers["cat"].ask(line)
            peers["cat"].send("foresee use take ruby")
            peers["cat"].until("foresight")
            peers["ann"].do("show game", "hash")
            server.stop()
            return [re.sub(rb'"view":"\w+"', b"", b"".join(peers[seat].received))
                    for seat in ("cat", "ann")]

        first = sent(("ann", "use rest"), ("bob", "use take ruby"))
        self.assertEqual(first, sent(("ann", "use rest"), ("bob", "use rest")))
        self.assertEqual(first[0], sent()[0])

    def test_seats_move_in_any_order_through_a_restart(self):
        server, peers = self.seats("--save", "s")
        self.assertEqual([peer.last["turn"]["seat"] for peer in peers.values()], list(MOVES))
        self.assertIn("a move of 'ann'", peers["cat"].refusal("use rest by ann"))
        self.assertIn("barred", peers["cat"].refusal("as ann use rest"))
        peers["cat"].do("@0 use rest", "undo", f"@2 {MOVES['cat']}")
        self.assertEqual(peers["cat"].last["turn"]["legal"], [])
        self.assertIn("another seat's move", peers["bob"].refusal("undo"))
        server.kill()
        server = self.serve(SCRAMBLE, "--save", "s")
        peers = {seat: server.seat(seat) for seat in MOVES}
        self.assertEqual(peers["cat"].ask(f"@2 {MOVES['cat']}")["stale"], "move")
        for seat in "bob", "ann":
            peers[seat].do(f"@0 {MOVES[seat]}")
        self.assertEqual(peers["cat"].do("get game.turn.scores"), [1, 12, 0])
        self.assertIn(LOST.encode(), b"".join(peers["cat"].received))
        self.assertNotIn(LOST.encode(), b"".join(peers["ann"].received))
        self.assertIn("no undo after", peers["ann"].refusal("undo"))
        self.assertIn("barred over the network", peers["ann"].refusal("restart seed 5"))
        peers["bob"].do("use rest")
        peers["cat"].do("use take pearl")
        peers["ann"].do("use rest")
        turn = peers["ann"].last["turn"]
        self.assertEqual((turn["winner"], turn["winners"]), ("bob", ["bob", "cat"]))

    def test_a_round_that_crashes_the_host_is_opened_again(self):
        self.write("boom.c", """#include <stdlib.h>
#include <turnwise/plugin.h>
TW_PLUGIN("boom", "1.0.0", "");
TW_CONTENT("[patch kind player]\\nabilities += boom");
static tw_status boom(tw_ctx *tw, const tw_use *use) { abort(); }
void tw_setup(tw_ctx *tw) { TW_ABILITY(tw, .name = "boom", .use = boom); }""")
        self.compile("boom.c", "mods/boom.so")
        game = self.game(SCRAMBLE, "--seat-count", 2, "--mods", "mods")
        game.do("use boom")
        game.refusal("as bob use rest")
        self.assertEqual(game.do("get game.sealed_round.waiting"), ["ann", "bob"])
        server = self.serve(SCRAMBLE, "--seat-count", 2, "--mods", "mods")
        server.seat("ann").do("use boom")
        bob = self.game(server.address, "--token", server.play["bob"], verb="join")
        self.assertIn("a plugin failed", bob.refusal("use rest"))
        self.assertIn("use rest", server.seat("ann").last["turn"]["legal"])


class Results(Served):
    def test_several_seats_can_win(self):
        game = self.game(SCRAMBLE)
        game.do("use take pearl", "use take opal", "use rest", "use take ruby")
        self.assertEqual(game.do("result"),
                         {"over": True, "winner": "ann", "winners": ["ann", "dan"]})
        said = self.turnwise("run", SCRAMBLE, stdin="time_out bob\nresult").stdout
        self.assertEqual(said.splitlines()[-1], "ann, cat and dan win")

    def test_the_number_of_seats_is_kept_for_the_whole_match(self):
        folder = shutil.copytree(SCRAMBLE, self.folder / "scramble")
        self.assertIn("give from 2 to 4", self.turnwise("run", folder, "--seat-count", 5,
                                                        status=2).stderr)
        self.assertIn("always has 2 seats", self.turnwise("run", HANDS, "--seat-count", 1,
                                                          status=2).stderr)
        self.assertIn("no seat 'cat'", self.turnwise("run", folder, "--seat-count", 2, "--seats",
                                                     "cat=random", status=2).stderr)
        self.write("scramble/game.ini",
                   (SCRAMBLE / "game.ini").read_text().replace("map =", "seat_count = 3\nmap ="))
        self.turnwise("run", folder, "--save", "s", stdin="use rest")
        shutil.copy(SCRAMBLE / "game.ini", folder)
        game = self.game(folder, "--save", "s", "--seat-count", 2)
        self.assertEqual(game.do("get game.sealed_round.seats"), ["ann", "bob", "cat"])
        self.assertIn("its own number of seats", " ".join(game.notices))
        self.assertEqual(game.do("restart", "find player"), ["ann", "bob", "cat"])

    def test_the_arena_gives_mean_scores_that_the_matches_bear_out(self):
        flags = "arena", SCRAMBLE, "--seats", "greedy,random,random,random", "--matches", 6
        whole = json.loads(self.turnwise(*flags, "--json", "--saves", "kept").stdout)
        greedy, others, greedy_wins, shared = [], [], 0, 0
        for number in range(6):
            game = self.game(SCRAMBLE, "--save", f"kept/scramble-{number + 1}.save")
            scores, result = game.do("get game.turn.scores"), game.do("result")
            game.close()
            greedy.append(scores.pop(number % 4))
            others.append(sum(scores) / 3)
            greedy_wins += greedy[-1] >= 5
            shared += "winners" in result
        self.assertEqual((whole["wins"]["greedy"], whole["shared"]), (greedy_wins, shared))
        self.assertGreater(shared, 0)
        for bot, scores in ("greedy", greedy), ("random", others):
            mean = sum(scores) / 6
            half = 2.5706 * (sum((each - mean) ** 2 for each in scores) / 5 / 6) ** 0.5
            self.assertAlmostEqual(whole["scores"][bot], mean, places=3)
            self.assertAlmostEqual(whole["score_intervals"][bot]["low"], mean - half, delta=0.01)
            self.assertAlmostEqual(whole["score_intervals"][bot]["high"], mean + half, delta=0.01)
        for shard in 1, 2:
            self.write(f"{shard}.json", self.turnwise(*flags, "--shard", f"{shard}/2").stdout)
        merge = "arena", "merge", "2.json", "1.json"
        self.assertEqual(json.loads(self.turnwise(*merge, "--json").stdout), whole)
        self.assertRegex(self.turnwise(*merge).stdout, rf"greedy +{sum(greedy) / 6:.2f} +\S+ to ")

    def test_restart_takes_a_seed(self):
        moves = "use rest", "use rest", "hash"
        wanted = self.game(SCRAMBLE, "--seat-count", 2, "--seed", 2 ** 64 - 1).do(*moves)
        game = self.game(SCRAMBLE, "--seat-count", 2, "--save", "s")
        self.assertNotEqual(game.do(*moves), wanted)
        self.assertEqual(game.do(f"restart seed {2 ** 64 - 1}", *moves), wanted)
        for wrong in f"seed {2 ** 64}", "seed x", "seed", "seed 1 2":
            game.refusal(f"restart {wrong}")
        game.close()
        self.assertIn("4 commands", self.turnwise("replay", "s", "--game", SCRAMBLE).stdout)
        self.assertEqual(self.game(SCRAMBLE, "--save", "s").do("restart", *moves), wanted)


if __name__ == "__main__":
    main()
