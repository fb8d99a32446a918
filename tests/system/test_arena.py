"""`turnwise arena`, and how strong the bots are. TURNWISE_SOAK plays the full hundred games."""

import csv
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import time
import unittest
from xml.etree import ElementTree

import harness
from harness import BUILD, HANG_SECONDS, ROOT, SOAK, TURNWISE, Case, main, only_in_soak

harness.PATIENCE = 850 if SOAK else 300
QUICK = ("reversi", "--seats", "greedy,random")
SWEEP = ("skirmish", "--seats", "greedy,mcts:5", "--matches", 5, "--seed", 9, "--sweep",
         "kind.game.battle.rounds=1..5:2")


def example(language, words):
    blocks = re.findall(f"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs/bots.md").read_text())
    return next(block for block in blocks if words in block)


class Arena(Case):
    def arena(self, *arguments, status=0):
        return json.loads(self.turnwise("arena", *arguments, "--json", status=status).stdout)

    def shards(self, count, *arguments, status=0):
        return [self.write(f"{k}.json", self.turnwise("arena", *arguments, "--shard",
                                                      f"{k}/{count}", status=status).stdout)
                for k in range(1, count + 1)]

    def shell(self, script):
        return subprocess.run(["bash", "-ec", script], cwd=self.folder, check=True, text=True,
                              env={**self.env, "PATH": f"{BUILD}:{self.env['PATH']}"},
                              stdout=subprocess.PIPE, timeout=harness.PATIENCE).stdout


class Strength(Arena):
    def test_mcts_beats_random_at_reversi(self):
        bot, matches, least = ("mcts:1000", 100, 95) if SOAK else ("mcts:50", 10, 8)
        result = self.arena("reversi", "--seats", f"{bot},random", "--matches", matches)
        print(result["wins"])
        self.assertEqual(result["matches"], matches)
        self.assertGreaterEqual(result["wins"]["mcts"], least)

    def test_minimax_sees_further_than_greedy(self):
        result = self.arena("reversi", "--seats", "minimax:40,greedy", "--matches", 20)
        self.assertGreater(result["rates"]["minimax"]["low"], 0.5)

    def test_mcts_and_greedy_clearly_beat_random_at_skirmish(self):
        for bot in ("mcts:1000" if SOAK else "mcts:200", "greedy"):
            result = self.arena("skirmish", "--seats", f"{bot},random", "--matches",
                                100 if SOAK else 8)
            print(result["wins"])
            self.assertGreater(result["rates"][bot.partition(":")[0]]["low"], 0.5)
            self.assertEqual(result["unfinished"], 0)


class Results(Arena):
    def test_the_statistics_are_those_of_the_saves(self):
        result = self.arena(*QUICK, "--matches", 6, "--saves", "kept")
        winners, lengths, discs = [], [], 0
        for number in range(1, 7):
            save = f"kept/reversi-{number}.save"
            lengths.append(int(self.turnwise("replay", save).stdout.split()[0]))
            game = self.game("reversi", "--save", save)
            winners.append(game.do("result")["winner"])
            discs += game.do("count disc") - 4
        greedy = sum(won == seat for won, seat in zip(winners, 3 * ["black", "white"]))
        self.assertEqual(result["wins"],
                         {"greedy": greedy, "random": 6 - greedy - winners.count(None)})
        self.assertEqual(result["seat_wins"], {s: winners.count(s) for s in ("black", "white")})
        self.assertEqual(result["length"],
                         {"mean": round(sum(lengths) / 6, 2), "total": sum(lengths),
                          "shortest": min(lengths), "longest": max(lengths)})
        self.assertEqual(sum(result["uses"]["place"].values()), discs)
        self.assertEqual(self.arena(*QUICK, "--matches", 6), result)

        self.arena(*QUICK, "--only", 4, "--saves", "one")
        self.assertEqual(*(self.game("reversi", "--save", shutil.copy(
            self.folder / each / "reversi-4.save", self.folder / f"{each}.save")).do("hash")
            for each in ("one", "kept")))

    def test_intervals_and_who_sits_where(self):
        line = ("--map", self.write("line.txt", "XO.\n"), "--matches", 10)
        result = self.arena(*QUICK, *line)
        self.assertEqual(result["rates"]["greedy"], {"rate": 0.5, "low": 0.2366, "high": 0.7634})
        self.assertEqual(result["seat_rates"]["black"], {"rate": 1, "low": 0.7225, "high": 1})
        named = self.arena("reversi", "--seats", "white=mcts:5,black=mcts:9", *line)
        self.assertEqual(named["wins"], {"mcts:5": 0, "mcts:9": 10})
        self.assertRegex(self.turnwise("arena", *QUICK, *line).stdout,
                         r"\ngreedy +5 +50\.0% +23\.7 to 76\.3%\n")
        rows = csv.DictReader(self.turnwise("arena", *QUICK, *line, "--csv").stdout.splitlines())
        self.assertEqual(list(next(rows).values()),
                         ["", "wins", "greedy", "", "5", "10", "0.5000", "0.2366", "0.7634"])

    def test_workers_and_shards_change_nothing(self):
        shards = self.shards(4, *SWEEP)
        for form in [*([[], ["--csv"]] if SOAK else []), ["--json"]]:
            outputs = [(self.turnwise("arena", *arguments, *form, "--plot", "p.svg").stdout,
                        (self.folder / "p.svg").read_text())
                       for arguments in ([*SWEEP, "--workers", 1], [*SWEEP, "--workers", 2],
                                         ["merge", *reversed(shards)])]
            self.assertEqual(outputs, 3 * outputs[:1])
        self.assertNotEqual(self.arena(*SWEEP, "--seed", 10)["uses"],
                            json.loads(outputs[0][0])["uses"])

    def test_a_sweep_changes_the_key_and_is_plotted(self):
        points = self.arena(*SWEEP)["points"]
        self.assertEqual([(each["value"], each["matches"]) for each in points],
                         [(1, 5), (3, 5), (5, 5)])
        self.assertLessEqual(points[0]["length"]["longest"], 12)
        self.assertGreater(points[2]["length"]["mean"], 24)
        lines = ElementTree.parse(self.folder / "skirmish-sweep.svg").findall("{*}polyline")
        self.assertEqual(len(lines), 4)
        heights = [float(point.split(",")[1]) for point in lines[0].get("points").split()]
        self.assertEqual([round(heights[0] - height) for height in heights],
                         [40 * (each["seat_wins"]["red"] - points[0]["seat_wins"]["red"])
                          for each in points])

    def test_a_match_with_no_end_is_unfinished(self):
        result = self.arena("sokoban", "--seats", "random", "--level", 3, "--moves", 3,
                            "--matches", 2)
        self.assertEqual((result["unfinished"], result["length"]["total"]), (2, 6))

    def test_a_terminal_gets_a_progress_bar_and_ctrl_c_the_results_so_far(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        with subprocess.Popen([TURNWISE, "arena", *QUICK, "--matches", "1000000", "--json"],
                              env=self.env, stdout=subprocess.PIPE, stderr=theirs) as process:
            shown = b""
            deadline = time.monotonic() + harness.PATIENCE
            while not re.search(rb"\[\.{30}\] [1-9]\d*/1000000, \d+:\d\d left", shown):
                self.assertLess(time.monotonic(), deadline)
                shown += os.read(ours, 4096)
            process.send_signal(signal.SIGINT)
            result = json.loads(process.stdout.read())
        self.assertEqual((process.returncode, result["failed"]), (130, 0))
        self.assertIn(result["matches"], range(1, 1000000))


class Trouble(Arena):
    def wayward(self, bot):
        shutil.copy(BUILD / "tests/wayward.so", self.mods)
        return "reversi", "--mods", "mods", "--seats", f"{bot},random", "--matches", 4

    def test_a_crash_is_reported_and_the_rest_go_on(self):
        self.env = harness.plain_faults(self.env)
        result = self.arena(*self.wayward("brittle"), status=1)
        error = "the bot 'brittle' of the plugin 'wayward' ended in SIGSEGV (Segmentation fault)"
        self.assertEqual(result["failures"], [{"match": n, "error": error} for n in (1, 3)])
        self.assertEqual(sum(result["wins"].values()) + result["draws"], 2)
        shards = self.shards(3, *self.wayward("brittle")[:-1], 6, status=1)
        self.assertEqual(self.arena("merge", *shards, status=1),
                         self.arena(*self.wayward("brittle")[:-1], 6, status=1))

    def test_no_match_is_played_without_a_mod_that_was_refused(self):
        self.write("mods/m.ini", "[game]\nbudget = plenty\n")
        done = self.turnwise("arena", *self.wayward("random"), status=2)
        self.assertIn("mods/m.ini: this mod was refused", done.stderr)
        self.assertEqual(done.stdout, "")

    def test_the_bots_of_mods_are_offered_for_a_misspelt_one(self):
        done = self.turnwise("arena", *self.wayward("britle"), status=2)
        self.assertRegex(done.stderr, "no bot 'britle'; give one of: .*mcts, .*brittle")

    def test_so_are_a_hang_and_a_failure(self):
        for bot, words in (("hang", "bot 'hang' .* ended in a hang"),
                           ("cheat", "tw_end_game cannot be called")):
            done = self.turnwise("arena", *self.wayward(bot)[:-1], 2, "--timeout", HANG_SECONDS,
                                 status=1)
            self.assertIn("2 failed", done.stdout)
            self.assertRegex(done.stderr, f"match 2: .*{words}")

    def test_merge_takes_exactly_the_shards_of_one_run(self):
        one, two = self.shards(2, *QUICK, "--matches", 4)
        text = two.read_text()
        other = self.turnwise("arena", *QUICK, "--matches", 4, "--shard", "2/2", "--set",
                              "game.budget=9999").stdout
        short = json.loads(text) | {"matches": 0, "wins": {}, "seat_wins": {}, "draws": 0}
        for second, words in [(None, "the first one missing is 2"), (one.read_text(), "each once"),
                              (other, "of another run"), (text[:-20], "not one whole JSON object"),
                              (text + text, "not one whole"), ("", "not one whole"),
                              (json.dumps(short), "0 of its 2 matches"),
                              (text.replace('"draws":', '"draws":-1,"x":'), "'draws' is missing"),
                              (text.replace('"failed":0', '"failed":1'), "'matches' is missing"),
                              (json.dumps(self.arena(*QUICK, "--matches", 4)), "'shard' is")]:
            with self.subTest(words):
                more = [] if second is None else [self.write("bad.json", second)]
                self.assertIn(words, self.turnwise("arena", "merge", one, *more, status=2).stderr)

    def test_bad_usage(self):
        self.write("kept/reversi-2.save", "mine")
        for flags, words in [(["--seats", "mcts"], "nobody plays 'white'"),
                             (["--seats", "local,mcts"], "a bot in every seat"),
                             (["--seats", "mcts,nobody"], "there is no bot 'nobody'"),
                             (["--shard", "3/2"], "K from 1 to N"), (["--workers", 0], "from 1"),
                             (["--sweep", "game.budget=5..1"], "A no greater than B"),
                             (["--sweep", "game.budget=1..999"], "at most 200 values"),
                             (["--sweep", "game.bugdet=500..501"], "did you mean 'budget'"),
                             (["--sweep", "game.neighbours=8..9"], "neighbours"),
                             (["--plot", "p.svg"], "give --sweep"),
                             (["--plot", "p.png"], "ends in .svg"),
                             (["--sweep", "game.budget=500..501", "--plot", "none/p.svg"],
                              "cannot write the plot: No such"),
                             (["--only", 101], "past the last"),
                             (["--csv", "--json"], "not both"), (["--saves", "kept"], "it exists")]:
            with self.subTest(flags):
                done = self.turnwise("arena", *QUICK, *flags, status=2)
                self.assertIn(words, done.stderr)
                self.assertEqual(done.stdout, "")
        self.assertEqual((self.folder / "kept/reversi-2.save").read_text(), "mine")


class Manual(Arena):
    @only_in_soak
    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed")
    def test_gnu_parallel(self):
        whole = self.turnwise("arena", "skirmish", "--seats", "greedy,random", "--matches", 40)
        self.assertEqual(self.shell(example("sh", "parallel '")), whole.stdout)

    @only_in_soak
    def test_a_sweep_and_a_save(self):
        self.assertRegex(self.shell(example("sh", "--only 17")), r"\d+ commands replayed")

    def test_writing_a_bot(self):
        self.write("cramp.c", example("c", "cramp"))
        self.assertRegex(self.shell(example("sh", "cramp.c")), r"0 failed(.|\n)*\ncramp +\d+")


if __name__ == "__main__":
    main()
