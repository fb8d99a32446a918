"""The campaign warband as a whole. Its rules are in tests/scenarios/warband."""

import statistics

from harness import SOAK, Case, main, only_in_soak
from warband import PLAYERS, commands, screen

SORTS = {"captive", "results", "shop", "north", "saga"}  # a screen of each


class Campaign(Case):
    def open(self, seed, *flags):
        return self.game("warband", "--seed", seed, *PLAYERS, *flags)

    def play(self, game, style, *wishes):
        lines = []
        for line in commands(game, style, wishes):
            game.do(line)
            lines.append(line)
        return lines

    def test_it_goes_on_after_a_kill_at_any_screen_and_the_whole_replays(self):
        """Outside the soak, it is killed at only one screen of each sort."""
        def given():
            nonlocal game
            while line := next(commands(game, "careful", ["spare_kara", "lull"]), None):
                game.do(line)
                if (showing := screen(game)) and (SOAK or showing in SORTS - killed):
                    killed.add(showing)
                    before = game.do("hash")
                    game.process.kill()
                    game.process.wait()
                    game = self.open(1, "--save", "s", "--no-supervisor")
                    self.assertEqual((screen(game), game.do("hash")), (showing, before))
                yield line
        game, killed = self.open(1, "--save", "s", "--no-supervisor"), set()
        lines = list(given())
        self.assertIn("saga", killed)
        self.assertEqual(sum(line.startswith("choose") and line.split()[1].split("_")[0] in (
            "mill", "lake", "wood", "moor", "throne") for line in lines), 4)
        self.assertEqual(game.do("get game.records.renown"), game.do("get game.company.renown"))
        self.assertIn("lull", game.do("get game.records.endings"))
        game.close()
        self.assertIn(f"{len(lines)} commands replayed",
                      self.turnwise("replay", "s", *PLAYERS).stdout)

    def test_a_copy_is_a_game_of_its_own(self):
        self.turnwise("new", "game", "saga", "--from", "warband")
        game = self.game("saga", "--seed", 1, "--language", "ru")
        game.do("choose set_out", "use march 5,5 by bram")
        self.assertIn("Брам получает", " ".join(game.ask("use end_turn")["messages"]))

    @only_in_soak
    def test_care_wins_and_carelessness_does_not(self):
        wins = {}
        for style in ("careful", "careless"):
            lengths, fallen = [], []
            for seed in range(40):
                game = self.open(seed)
                lines = self.play(game, style, ("spare_kara", "sell_kara")[seed % 2])
                if screen(game) == "saga":
                    lengths.append(len(lines))
                    fallen.append(game.do("get game.company.fallen"))
                game.close()
            wins[style] = len(lengths)
            print(f"{style}: {len(lengths)} wins of 40, in {statistics.median(lengths or [0])} "
                  f"commands and with {statistics.mean(fallen or [0]):.1f} fallen")
        self.assertGreaterEqual(wins["careful"], 28)
        self.assertLessEqual(wins["careless"], 8)

    @only_in_soak
    def test_the_captain_alone_with_no_silver_can_go_on_from_any_mission(self):
        for level in range(2, 7):
            with self.subTest(level):
                wins = 0
                for seed in range(10):
                    game = self.open(seed, "--level", level - 1, "--set", "game.debug=on")
                    game.do(game.do("legal")[0])
                    for name in "bram", "wren", "osk":
                        game.do(f"send {name} damage amount=99", "choose continue")
                    game.do("set game.company.silver = 0", f"level {level}")
                    self.assertEqual(game.do("count points"), 4)
                    for line in commands(game, "careful"):
                        game.do(line)
                        if game.do("result")["over"]:
                            break
                    wins += game.do("result")["winner"] == "player"
                    game.close()
                print(f"level {level}: {wins} wins of 10")
                self.assertGreater(wins, 0)


if __name__ == "__main__":
    main()
