"""Bots beside local players: what they may know and do, and what happens when they go wrong."""

import itertools
import re
import shutil

from harness import BUILD, GAMES, HANG_SECONDS, ROOT, Case, main, plain_faults, sample
from screens import InWindow

YARD = (ROOT / "config/skirmish/yard.txt").read_text()

STUBBORN = """
#include <turnwise/plugin.h>
TW_PLUGIN("stubborn", "1.0.0", "");
TW_CONTENT("[patch kind hero]\\nabilities = balk, wait\\n");
static tw_status balk(tw_ctx *tw, const tw_use *use) { return tw_refuse(tw, "on second thoughts"); }
static tw_status think(tw_ctx *tw, const tw_thought *thought) {
    const tw_plies plies = tw_legal(tw);
    for (size_t i = 0; i < plies.count; i++) {
        if (tw_play(tw, plies.items[i]) == TW_OK) {
            tw_take_back(tw);
        } else {
            puts("prefers what is refused");
            tw_prefer(tw, plies.items[i]);
        }
    }
    return TW_DECIDED;
}
void tw_setup(tw_ctx *tw) {
    TW_ABILITY(tw, .name = "balk", .use = balk);
    TW_BOT(tw, .name = "stubborn", .think = think);
}
"""


class Bots(Case):
    def setUp(self):
        super().setUp()
        shutil.copy(BUILD / "tests/wayward.so", self.mods)

    def against(self, bot, *flags):
        return self.game("reversi", "--mods", "mods", "--seats", f"local,{bot}", *flags)

    def spied(self, *arguments):
        errors = self.turnwise("run", *arguments, "--mods", "mods").stderr
        return [line.split()[1:] for line in errors.splitlines() if line.startswith("spy ")]

    def test_a_bot_answers_and_undo_passes_over_it(self):
        game = self.against("greedy")
        start = game.do("hash")
        self.assertRegex(game.ask("use place 2,3")["messages"][1], r"^white \(greedy\): use place")
        self.assertEqual(game.do("count disc"), 6)
        answered = game.do("hash")
        self.assertEqual(game.do("undo", "hash"), start)
        self.assertEqual(game.do("redo", "hash"), answered)

    def test_an_undo_that_is_barred_part_way_takes_nothing_back(self):
        game = self.game("skirmish", "--seats", "local,spy", "--mods", "mods", "--map",
                         self.write("m.txt", "A..k\nF...\n"), "--set", "game.no_undo_after=roll")
        after = game.do("use shoot blue_knight", "use shoot blue_knight", "hash")
        self.assertIn("no undo after dice", game.refusal("undo"))
        self.assertEqual(game.do("hash"), after)

    def test_a_move_that_is_refused_after_all_is_not_chosen_again(self):
        self.compile(self.write("stubborn.c", STUBBORN), "mods/stubborn.so")
        done = self.turnwise("arena", "dungeon", "--mods", "mods", "--seats", "stubborn",
                             "--matches", 1, "--moves", 3, "--saves", "saves")
        self.assertEqual(done.stderr.count("prefers what is refused"), 3)
        self.assertEqual(self.turnwise("replay", "saves/dungeon-1.save", "--mods", "mods").stdout,
                         "3 commands replayed to the same hash\n")

    def test_a_seat_can_be_named_and_a_bot_can_start(self):
        self.assertEqual(self.game("reversi", "--seats", "black=random").do("count disc"), 5)

    def test_a_bots_opening_move_is_not_the_players_to_undo(self):
        game = self.game("reversi", "--seats", "black=random")
        opened = game.do("hash")
        self.assertEqual(game.do(game.do("legal")[0], "undo", "hash"), opened)
        self.assertIn("you have no move to undo", game.refusal("undo"))
        self.assertEqual(game.do("hash"), opened)

    def test_every_bot_plays_every_game_and_the_save_needs_no_bot(self):
        bots = "random", "greedy", "minimax:20", "mcts:3"
        for game, bot in sample(itertools.product(GAMES, bots), len(GAMES) + 1):
            with self.subTest(game=game, bot=bot):
                seats = [bot, bot][:2 if game in ("chess", "reversi", "skirmish") else 1]
                seats += ["random"] * {"sandbox": 1, "hearts": 3}.get(game, 0)
                self.turnwise("arena", game, "--seats", ",".join(seats), "--matches", 1,
                              "--moves", 8, "--saves", bot)
                done = self.turnwise("replay", f"{bot}/{game}-1.save")
                self.assertRegex(done.stdout, "^[1-8] commands? replayed")
                self.assertEqual(done.stderr, "")

    def test_a_bot_answers_a_choice(self):
        game = self.game("skirmish", "--seats", "local,spy", "--mods", "mods", "--map",
                         self.write("m.txt", "K..k\nF...\n"), "--set", "game.plugins+=overwatch",
                         "--set", "kind.blue_knight.parts+=overwatch")
        self.assertEqual(game.do("use run 2,0", "get red_knight.life.hp"), 7)
        self.assertRegex(game.stderr(), "spy .* 2\n")

    def test_a_bot_sees_neither_through_fog_nor_the_seed_and_keeps_to_its_budget(self):
        for budget, iterations in (("", "01"), (":3", "012")):
            seen = self.spied("skirmish", "--seats", f"spy{budget},local", "--seed", 77)
            self.assertEqual([each[0] for each in seen[:len(iterations) + 1]], [*iterations, "0"])
            self.assertEqual(seen[0][1], "3")
        seeds = [each[2] for each in self.spied("reversi", "--seats", "spy,local", "--seed", 77)]
        self.assertEqual(len({"77", *seeds}), 3)

    def test_a_budget_in_time_ends(self):
        self.assertEqual(self.against("mcts:20ms").do("use place 2,3", "count disc"), 6)

    def test_what_is_hidden_does_not_change_a_decision(self):
        def first_move(yard, seed):
            self.write("yard.txt", yard)
            game = self.game("skirmish", "--seats", "mcts:200,local", "--map", "yard.txt",
                             "--seed", seed, "--set", "kind.unit.points.max=1", "--set",
                             "kind.unit.sight.radius=3", "--set", "kind.archer.sight.radius=3")
            return [game.do(f"get red_{unit}.object.at") for unit in ("knight", "archer", "mage")]
        moved = YARD.replace("m.#", "..#").replace("k.#", "km#").replace("a.#", "..#")
        self.assertNotEqual(moved, YARD)
        moves = [first_move(YARD, seed) for seed in range(3)]
        self.assertEqual([first_move(moved, seed) for seed in range(3)], moves)
        self.assertNotEqual(moves[0], moves[1])

    def test_a_move_that_the_truth_refuses_is_followed_by_another(self):
        self.write("mods/ghost.ini", "[patch kind crate]\nparts += invisible\n")
        self.write("m.txt", "xxx...F\nxKx...k\nxxx....\n")
        game = self.game("skirmish", "--seats", "random,local", "--mods", "mods", "--map", "m.txt")
        self.assertEqual(game.do("get game.turn.seat"), "blue")
        self.assertEqual(game.do("find kind=knight at=1,1"), ["red_knight"])

    def test_the_player_keeps_their_own_view(self):
        game = self.game("skirmish", "--seats", "random,local", "--set", "game.debug=off")
        self.assertNotIn("messages", game.ask("result"))
        self.assertEqual(game.do("count points side=blue"), 3)

    def test_a_bot_that_misuses_the_api_is_named_and_changes_nothing(self):
        for bot, words in [("cheat", "bot 'cheat': tw_end_game cannot be called here"),
                           ("invent", "tw_play was given no move of this position"),
                           ("retreat", "tw_take_back has no move to take back"),
                           ("idle", "the bot 'idle' never called tw_prefer")]:
            with self.subTest(bot):
                game = self.against(bot)
                self.assertEqual(game.do("use place 2,3", "count disc"), 6)
                self.assertFalse(game.do("result")["over"])
                self.assertIn(words, "\n".join(game.notices))

    def test_a_crash_or_a_hang_is_recovered_from(self):
        self.env = plain_faults(self.env)
        for bot, ending in (("crash", "SIGSEGV"), ("hang", "a hang")):
            with self.subTest(bot):
                game = self.against(bot, "--timeout", HANG_SECONDS)
                self.assertEqual(game.do("use place 2,3", "count disc"), 6)
                notice = next(each for each in game.notices if each.startswith("recovered"))
                self.assertRegex(notice, f"'wayward' ended in {ending}.* in its bot '{bot}'")
                self.assertEqual(game.do(game.do("legal")[0], "count disc"), 8)
                if bot == "crash":
                    self.assertEqual(self.reproduce(notice), -11)

    def test_a_bad_rebuild_falls_back_to_the_last_good_one(self):
        source = (ROOT / "plugins/bots/random/random.c").read_text().replace('"random"', '"mine"')
        self.compile(self.write("good.c", source), "mods/mine.so")
        game = self.against("mine")
        game.do("use place 2,3")
        self.compile(self.write("bad.c", source.replace("(void)thought;", "__builtin_trap();")),
                     "mods/mine.so")
        game.reload()
        self.assertEqual(game.do(game.do("legal")[0], "count disc"), 8)
        self.assertIn("last good build", "\n".join(game.notices))

    def test_bad_seats(self):
        for seats, words in [("local,mtcs", "there is no bot 'mtcs'"), ("", "a bot for each seat"),
                             ("local,,mcts", "a bot for each seat"), ("local,pop", "no bot 'pop'"),
                             ("local,local,local", "more players than seats; the game has: black"),
                             ("red=mcts", "there is no seat 'red'"), ("local,remote", "serve"),
                             ("white=mcts,local", "before every player"), ("local:5", "a budget"),
                             ("white=mcts,white=local", "only once"), ("mcts:0", "a budget"),
                             ("mcts:5h", "a budget"), ("mcts:99999999999999999999", "a budget")]:
            with self.subTest(seats):
                done = self.turnwise("run", "reversi", "--seats", seats, "--save", "s", status=2)
                self.assertIn(words, done.stderr)
                self.assertFalse((self.folder / "s").exists())


class Window(InWindow):
    def test_the_window_lives_while_a_bot_thinks_and_the_player_cannot_move_for_it(self):
        self.play("reversi", "--seats", "mcts:3600s,local", "--save", "s")
        self.console("use place 2,3")
        self.quit()
        self.assertEqual(self.game("reversi", "--save", "s").do("count disc"), 4)

    def test_bots_play_a_game_to_its_end(self):
        self.write("line.txt", "XO.\n")
        self.play("reversi", "--seats", "greedy,random", "--map", "line.txt", "--save", "s")
        self.wait_for(lambda: re.search(b"use place 2,0", (self.folder / "s-wal").read_bytes()))
        self.stop()
        self.assertEqual(self.game("reversi", "--save", "s").do("result")["winner"], "black")


if __name__ == "__main__":
    main()
