"""Hearts against a referee of its own, what a seat is told of the deal, and its bots."""

import json
import os
import random
import re
import shutil
import signal

import harness
from harness import BUILD, PATIENCE, SOAK, main, sample
from network import Served
from screens import InTerminal

if SOAK:
    harness.PATIENCE = 600
SEATS = ["north", "east", "south", "west"]
SUITS = ["clubs", "diamonds", "spades", "hearts"]
RANKS = [*map(str, range(2, 11)), "jack", "queen", "king", "ace"]
PACK = [f"{suit}_{rank}" for suit in SUITS for rank in RANKS]


def suit(card):
    return card.partition("_")[0]


def points(card):
    return 13 if card == "spades_queen" else int(suit(card) == "hearts")


def allowed(hand, trick, first, broken):
    if first and not trick:
        return {"clubs_2"}
    following = {card for card in hand if trick and suit(card) == suit(trick[0])}
    if first:
        return following or {card for card in hand if not points(card)} or hand
    if trick:
        return following or hand
    return hand if broken else {card for card in hand if suit(card) != "hearts"} or hand


def stack(game, hands):
    """Deals these hands, each in the order given."""
    game.send(*(f"send {card} put to={seat}" for seat, hand in zip(SEATS, hands) for card in hand))
    for _ in PACK:
        game.case.assertTrue(game.reply()["ok"])


class Rules(Served):
    def referee(self, game, steps, choose):
        """Plays a deal in which cards pass so many seats on, and returns the penalties."""
        hands = [set(game.do(f"find card inside={seat}")) for seat in SEATS]
        self.assertEqual([len(hand) for hand in hands], [13] * 4)
        passed = [[choose(sorted(hand))] if steps else [] for hand in hands]
        for hand, cards in zip(hands, passed):
            while 0 < len(cards) < 3:
                cards.append(choose(sorted(hand - set(cards))))
            if cards:
                self.assertEqual(len(game.do("legal")), 286)
                game.do("use pass " + " ".join(cards))
        hands = [hand - set(passed[i]) | set(passed[i - steps]) for i, hand in enumerate(hands)]
        leader = next(i for i, hand in enumerate(hands) if "clubs_2" in hand)
        taken, broken = [0] * 4, False
        for number in range(13):
            trick = []
            for mover in [(leader + i) % 4 for i in range(4)]:
                cards = allowed(hands[mover], trick, number == 0, broken)
                self.assertEqual(sorted(game.do("legal")), [f"use play {c}" for c in sorted(cards)])
                for card in sorted(hands[mover] - cards)[:1]:
                    game.refusal(f"use play {card}")
                trick.append(choose(sorted(cards)))
                game.do(f"use play {trick[-1]}")
                hands[mover].remove(trick[-1])
                broken |= suit(trick[-1]) == "hearts"
            best = max((card for card in trick if suit(card) == suit(trick[0])), key=PACK.index)
            leader = (leader + trick.index(best)) % 4
            taken[leader] += sum(map(points, trick))
        return [26 - each for each in taken] if 26 in taken else taken

    def expect_end(self, game, totals):
        self.assertEqual(game.do("get game.turn.scores"), [-each for each in totals])
        self.assertEqual(game.do("result")["winner"], SEATS[totals.index(min(totals))])

    def test_a_match_is_one_deal(self):
        for seed in sample(range(40), 1):
            game = self.game("hearts", "--seed", seed)
            self.expect_end(game, self.referee(game, 1, random.Random(seed).choice))

    def test_a_game_to_100_passes_left_right_across_and_not_at_all(self):
        game = self.game("hearts", "--set", "hearts.ends_at=100")
        totals, deals, dice = [0] * 4, 0, random.Random(0)
        while max(totals) < 100 and (SOAK or deals < 5):
            self.assertFalse(game.do("result")["over"])
            taken = self.referee(game, [1, 3, 2, 0][deals % 4], dice.choice)
            totals, deals = [a + b for a, b in zip(totals, taken)], deals + 1
        self.assertEqual(game.do("get game.turn.scores"), [-each for each in totals])
        self.assertEqual(game.do("result")["over"], max(totals) >= 100)

    def test_shooting_the_moon_and_a_hand_of_nothing_but_points(self):
        """The passing leaves each seat with one whole suit, so the clubs take every trick."""
        game = self.game("hearts")
        low = PACK[3:13], PACK[16:26], PACK[29:39], PACK[42:52]
        passed = PACK[13:16], PACK[26:29], PACK[39:42], PACK[0:3]
        stack(game, [a + b for a, b in zip(passed, low)])
        given = sum(passed, [])
        taken = self.referee(game, 1, lambda cards: min(cards, key=lambda card: card not in given))
        self.assertEqual(taken, [0, 26, 26, 26])
        self.expect_end(game, taken)

    def test_moves_in_notation(self):
        game = self.game("hearts")
        stack(game, [PACK[i::4] for i in range(4)])
        game.do("play 6C-10C-AC")
        self.assertIn("3C-7C-JC", game.do("legal notation"))


class Secrets(Served):
    def deal(self, save, seed):
        """The seed decides only what south is not to see: all but its own cards, the three that it
        is passed, and a club in each other hand. Returns what those seats are to pass."""
        south = PACK[4:8] + PACK[13:16] + PACK[26:29] + PACK[39:42]
        fixed = {"north": [PACK[0]], "east": [PACK[1], *PACK[16:19]], "west": [PACK[2]]}
        rest = [card for card in PACK if card not in south + sum(fixed.values(), [])]
        dice = random.Random(seed)
        dice.shuffle(rest)
        hands, passes = {"south": south}, {"east": PACK[16:19]}
        for seat, own in fixed.items():
            hidden = [rest.pop() for _ in range(13 - len(own))]
            passes.setdefault(seat, hidden[:3])
            hands[seat] = dice.sample(own + hidden, 13)
        game = self.game("hearts", "--save", save)
        stack(game, [hands[seat] for seat in SEATS])
        game.close()
        return passes

    def test_a_client_is_sent_the_same_bytes(self):
        told, hidden = [], []
        for seed in range(2):
            passes = {**self.deal(f"{seed}.save", seed), "south": PACK[13:16]}
            server = self.serve("hearts", "--save", f"{seed}.save")
            peers = {seat: server.seat(seat) for seat in SEATS}
            south = peers["south"]
            lines = ["use pass " + " ".join(passes[seat]) for seat in SEATS]
            lines += [f"use play {PACK[i]}" for i in (0, 1, 4, 2)]
            for seat, line in zip(SEATS * 2, lines):
                peers[seat].do(line)
                for query in ("hash", "find", "legal", "show west", f"show {PACK[-1]}",
                              f"use play {PACK[-1]}", f"preview use play {PACK[5]}"):
                    south.ask(query)
            south.refusal("undo")
            self.assertEqual(south.do("get west.pile.count"), 12)
            self.assertEqual(south.do("count card"), 13 + 3 + 3)
            told.append([re.sub(rb'"view":"\w+"', b"", line)
                         for line in south.received + server.seat("south").received])
            hidden.append(peers["north"].do("find card inside=north"))
            server.stop()
        self.assertNotEqual(*hidden)
        self.assertEqual(*told)

    def test_a_bot_makes_the_same_moves(self):
        seen = []
        for seed in range(2):
            passes = self.deal(f"{seed}.save", seed)
            game = self.game("hearts", "--save", f"{seed}.save", "--seats", "south=mcts:40")
            game.do(*("use pass " + " ".join(passes[seat]) for seat in ("north", "east", "west")))
            hand = game.do("find card inside=south")
            game.do("use play clubs_2", "use play clubs_3")
            seen.append((hand, game.do("find card inside=south")))
            self.assertEqual([len(each) for each in seen[-1]], [13, 12])
        self.assertEqual(*seen)


class Bots(Served):
    def test_every_guess_is_a_deal_that_the_play_allows(self):
        shutil.copy(BUILD / "tests" / "card_counter.so", self.mods)
        done = self.turnwise("arena", "hearts", "--mods", "mods", "--json", "--workers", 1,
                             "--seats", ",".join(["card_counter"] * 4),
                             "--matches", 50 if SOAK else 2)
        self.assertEqual(json.loads(done.stdout)["failures"], [])

    def test_mcts_takes_under_half_the_penalty_of_random_players(self):
        bot, matches = ("mcts", 100) if SOAK else ("mcts:30", 8)
        done = self.turnwise("arena", "hearts", "--seats", f"{bot},random,random,random", "--json",
                             "--matches", matches, "--workers", 2 if SOAK else 1)
        scores = json.loads(done.stdout)["scores"]
        self.assertLess(-scores["mcts"], -scores["random"] / (2 if SOAK else 1))


class Network(Served):
    def test_four_clients_finish_a_deal_while_one_is_killed_and_rejoins(self):
        server = self.serve("hearts", "--save", "s", "--seed", 5)

        def join(seat):
            return self.game(server.address, "--token", server.play[seat], verb="join",
                             start_new_session=True)

        def rejoin(seat):
            os.killpg(clients[seat].process.pid, signal.SIGKILL)
            clients[seat].process.wait()
            clients[seat] = join(seat)

        clients, dice = {seat: join(seat) for seat in SEATS}, random.Random(5)
        watcher = server.seat("north", server.watch)
        for seat in reversed(SEATS):
            clients[seat].do(dice.choice(clients[seat].do("legal")))
            if seat == "south":
                rejoin(seat)
        for played in range(52):
            seat = watcher.do("get game.turn.seat")
            if played == 21:
                hand = sorted(clients[seat].do(f"find card inside={seat}"))
                rejoin(seat)
                self.assertEqual(sorted(clients[seat].do(f"find card inside={seat}")), hand)
            clients[seat].do(dice.choice(clients[seat].do("legal")))
        self.assertIn(sum(watcher.do("get game.turn.scores")), (-26, -78))
        watcher.close()
        for client in clients.values():
            self.assertTrue(client.do("result")["over"])
            client.close()
        self.assertEqual(server.process.wait(PATIENCE), 0)
        self.turnwise("replay", "s")


class Table(InTerminal):
    def test_a_person_plays_south_by_clicks_and_keys(self):
        self.play("hearts", "--seed", 3, "--save", "s", "--set", "view.speed=1000", "--set",
                  "game.players=random,random,local,random", size=(80, 24))
        self.see("2♣  3♣  6♣  8♣  10♣ J♣  3♦  8♠  J♠  A♠  10♥ J♥  K♥", "North 13", "(1 of 3)")
        for card, number in ("K♥", 2), ("8♠", 3), ("8♠", 2), ("A♠", 3):
            self.click_on(card)
            self.see(f"({number} of 3)")
        self.click_on("J♠")
        self.see("South passes J♠ A♠ K♥", "Play:")
        self.click_on("3♦")
        self.see("The two of clubs leads")
        self.keys("Right", "Enter")
        self.see("takes the trick")
        self.quit()
        self.assertEqual(self.game("hearts", "--save", "s").do("get south.pile.count"), 12)


if __name__ == "__main__":
    main(supervised=False)
