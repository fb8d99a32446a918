"""The plugin `cards` from INI rules: what a seat can follow, previews, Kuhn poker and mistakes."""

import re

from harness import ROOT, Case, main, sample
from screens import InTerminal

KUHN = ROOT / "tests" / "fixtures" / "kuhn"

# Six cards that are alike but for a mark, which each holds too.
SHELLS = """
[game]
plugins = cards, rules
seats = dealer, watcher
[part marked]
[message drew]
text = {who: object} draws {card: object}
[kind shell]
extends = card
parts += marked
carries = pea
[kind pea]
[pack shells]
cards = 6 shell
[kind game]
carries = deck, table, dealer
[kind deck]
extends = pile
name = deck
pile.pack = shells
[kind table]
extends = pile
name = table
pile.face_up = yes
[kind dealer]
extends = pile
name = dealer
seat = dealer
pile.hand = yes
abilities = lay, collect, take
[rule lay]
on = use
do = send @deck draw to = @table, count = 6
[rule collect]
on = use
do = send @table draw to = @deck, count = 6
do += send @deck shuffle
[rule take]
on = use
do = say drew who = self, card = @deck.pile.top
do += send @deck draw to = self
"""

BOMB = """
[part bomb]
[part luck]
safe = false
[kind bomb]
extends = card
parts += bomb
[kind aside]
extends = pile
name = aside
[patch kind game]
carries += aside
[patch kind dealer]
parts += luck
abilities += pray, dare
[rule set_one_aside]
on = started
do = send @deck draw to = @aside
[rule pray]
on = use
do = set luck.safe = true if @deck.pile.count > 0
[rule dare]
on = use
"""


class Hidden(Case):
    def setUp(self):
        super().setUp()
        self.write("shells/game.ini", SHELLS)

    def test_a_card_cannot_be_followed_through_a_shuffle(self):
        told, true_orders = [], []
        for seed in range(3):
            game = self.game("shells", "--seed", seed, "--set", "game.debug=off", "--save", seed)
            lines = ["use lay", "find", "use collect", "find", "hash", "use take", "use lay",
                     "hash"]
            told.append([game.ask(line) for line in lines])
            told[-1] += [game.do(f"show {each}") for each in game.do("find")]
            game.close()
            truth = self.game("shells", "--save", seed, "--set", "game.debug=on")
            true_orders.append(truth.do("get table.pile.top"))
        self.assertGreater(len(set(true_orders)), 1)
        self.assertEqual(told[1:], told[:1] * 2)

    def test_a_seat_sees_counts_its_hand_and_what_it_is_shown(self):
        game = self.game("shells")
        game.do("use take", "set game.turn.seat = watcher")
        self.assertEqual(game.do("seen get dealer.pile.count"), 1)
        self.assertEqual(game.do("seen find kind=shell|pea"), [])
        held = game.do("get dealer.pile.top")
        game.do(f"send {held} show seat=watcher")
        self.assertEqual(game.do("seen count kind=shell|pea"), 2)
        game.do("send dealer shuffle")
        self.assertEqual(game.do("seen count kind=shell|pea"), 0)
        game.do("set deck.pile.face_up = true")
        self.assertEqual(game.do("seen count card"), 5)
        game.do("undo")
        self.assertEqual(game.do("seen count card"), 0)

    def test_a_preview_moves_a_hidden_card_without_naming_it(self):
        self.write("shells/game.ini", SHELLS.replace("6 shell", "3 shell"))
        changes = self.game("shells").do("preview use take")
        self.assertEqual({(each["object"], each["field"], each["new"]) for each in changes[:-1]},
                         {("deck", "pile.count", 2), ("dealer", "pile.count", 1)})
        self.assertEqual(changes[-1], {"change": "unknown"})

    def test_a_preview_never_takes_a_likely_outcome_for_certain(self):
        """The bomb is on top of the deck, or set aside, once in 401 times."""
        for rule in ("do = set luck.safe = true if not has(@deck.pile.top.bomb)",
                     "do = set luck.safe = true if count(bomb inside=aside) == 0"):
            self.write("shells/game.ini", SHELLS.replace("6 shell", "400 card, bomb") + BOMB + rule)
            game = self.game("shells")
            self.assertEqual(game.do("preview use dare"), [{"change": "unknown"}], rule)
            self.assertEqual([each["field"] for each in game.do("preview use pray")], ["luck.safe"])

    def test_cards_stay_hidden_while_their_plugin_is_away(self):
        game = self.game("shells", "--save", "s")
        before = game.do("use take", "hash")
        game.close()
        self.write("shells/game.ini", "[game]\nseats = dealer, watcher\n")
        for _ in range(2):
            game = self.game("shells", "--save", "s")
            self.assertEqual(game.do("count kind=shell"), 6)
            self.assertEqual(game.do("seen count kind=shell"), 0)
            game.close()
        self.write("shells/game.ini", SHELLS)
        game = self.game("shells", "--save", "s")
        self.assertEqual((game.do("hash"), game.do("seen count card")), (before, 1))

    def test_mistakes_are_placed(self):
        for text, error in [("[pack p]\nsuit = a", "[pack] has no key 'suit'"),
                            ("[pack p]\ncards = 2 shel", "shell"),
                            ("[pack p]\ncards = 0 shell", "a number of copies"),
                            ("[pack p]\ncards = 1024 shell, shell", "over 1024 cards"),
                            ("[pack p]\nranks = 2x", "a rank"),
                            ("[kind k]\nparts = pile\npile.pack = shels", "shells"),
                            ("[spot s]\npiles = pile\nx = 101", "-100 to 100"),
                            ("[spot s]\nx = 1", "give a filter as `piles`")]:
            with self.subTest(text):
                self.write("shells/game.ini", SHELLS + text + "\n")
                done = self.turnwise("run", "shells", status=2)
                self.assertIn(f"game.ini:{(SHELLS + text).count(chr(10)) + 1}: ", done.stderr)
                self.assertIn(error, done.stderr)


class Manual(Case):
    def test_the_whole_game(self):
        text = (ROOT / "docs" / "cards.md").read_text()
        game, void = re.findall(r"(?ms)^```ini\n(.*?)^```", text)
        self.write("mods/swap.lua", re.search(r"(?ms)^```lua\n(.*?)^```", text)[1])
        self.write("shed/game.ini", game + void + "[part seen]\nlacks = name\n")
        played = self.game("shed", "--seats", "mcts:5,random")
        self.assertTrue(played.do("result")["over"])
        self.assertGreater(played.do("get discards.pile.count"), 5)
        modded = self.game("shed", "--mods", "mods")
        hand = modded.do("find card inside=you")
        self.assertNotEqual(modded.do("use swap", "find card inside=you"), hand)
        self.assertEqual((len(hand), modded.do("get you.pile.count")), (5, 5))
        by_default = self.game("shed", "--seed", 0, verb="play")
        self.assertEqual(by_default.do("use take deck", "get game.turn.seat"), "you")


class Table(InTerminal):
    def test_a_click_uses_the_very_card_that_grants_the_ability(self):
        self.write("shells/game.ini", SHELLS + "[patch kind shell]\ngrants = burn\n[rule burn]\n"
                   "on = use\ndo = delete item\n[keys]\nclick = use burn\n")
        game = self.game("shells", "--save", "s")
        second = game.do("use take", "use take", "get dealer.pile.top")
        hand = game.do("use take", "find card inside=dealer")
        game.close()
        self.play("shells", "--save", "s", "--set", "view.speed=1000")
        self.see("sh… sh… sh…", "Burn: click")
        self.keys("Right", "Right", "Enter")
        self.see("Dealer 2")
        self.interrupt()
        self.assertEqual(self.game("shells", "--save", "s").do("find card inside=dealer"),
                         [card for card in hand if card != second])

    def test_a_click_tells_why_when_no_card_can_be_played(self):
        self.write("shells/game.ini", SHELLS + "[patch kind dealer]\nabilities += burn\n"
                   "[rule deal]\non = started\ndo = send @deck deal\n"
                   "[rule burn]\non = use\ntargets = card inside\n"
                   "if = pile.count > 1 else keep one card\ndo = delete target\n"
                   "[keys]\nclick = use burn\n")
        self.play("shells", "--set", "view.speed=1000")
        self.click_on("sh…")
        self.see("eep one card")


class Kuhn(Case):
    def facing_a_bet(self, seed, card, *flags):
        game = self.game(KUHN, "--seed", seed, *flags)
        game.do("send first draw to=deck", "send second draw to=deck",
                f"send spades_{card} put to=second", "send deck shuffle", "send deck draw to=first",
                "use bet")
        return game

    def test_mcts_folds_the_lowest_card_and_calls_with_the_highest(self):
        for seed in sample(range(120), 4):
            for card, scores in ("jack", [1, -1]), ("king", [-2, 2]):
                game = self.facing_a_bet(seed, card, "--seats", "local,mcts")
                self.assertEqual(game.do("get game.turn.scores"), scores, (seed, card))
                game.kill()

    def test_a_preview_names_a_winner_only_if_it_is_certain(self):
        for card, winner in ("jack", None), ("queen", None), ("king", "second"):
            changes = self.facing_a_bet(0, card).do("preview use call")
            fields = {each["field"]: each["new"] for each in changes[:-1]}
            self.assertEqual((fields["turn.over"], fields.get("turn.winner")), (True, winner))
            self.assertEqual(changes[-1], {"change": "unknown"})


if __name__ == "__main__":
    main(supervised=False)
