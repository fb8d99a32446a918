"""The campaign warband as a whole. Its rules are in tests/scenarios/warband."""

import statistics

from harness import SOAK, Case, Game, main, only_in_soak
from puppet import Puppet
from warband import PLAYERS, commands, screen

SORTS = {"captive", "results", "shop", "north", "saga"}  # a screen of each


class Interface(Case):
    def test_the_bar_keeps_its_shape_and_the_panels_tell_of_healing_and_of_who_can_act(self):
        game = self.game("warband", "--seed", 1, "--save", "s", "--set", "game.debug=on")
        game.do("choose set_out", "set bram.life.hp = 9", "set wren.life.hp = 9",
                "set wren.points.left = 0", "use mend bram by osk")
        game.close()
        player = Puppet(self, "warband", "--save", "s", "--set", "view.speed=1000",
                        "--set", "game.debug=on")
        end_turn = dict(player.shown)["End turn"]
        self.assertIn("Osk · done", player.texts())
        self.assertIn("Wren · free action", player.texts())
        self.assertNotIn("Bash", player.texts())
        player.click_on("Bram · ready")
        self.assertEqual(dict(player.shown)["End turn"], end_turn)
        texts = player.texts()
        self.assertEqual([texts[texts.index(title) - 1] for title in ("Strike", "Bash", "Salve")],
                         ["2", "3", "4"])
        player.keys("4", "return")
        self.assertIn("Bram regains 3 health", player.seen)
        player.give(*(f"point {x} 320" for x in range(500, 1000, 50)))
        self.assertTrue(any(text.startswith("Red dot: ") for text in player.seen))


class Campaign(Case):
    def open(self, seed, *flags):
        return self.game("warband", "--seed", seed, *PLAYERS, *flags)

    def play(self, game, style, *wishes):
        lines = []
        for line in commands(game, style, wishes):
            game.do(line)
            lines.append(line)
        return lines

    def play_with_stops(self, seed, style, *wishes):
        """It is killed and reopened at each screen, and in the soak also quit and reopened. Outside
        the soak that is done at one screen of each sort. Returns the records and screens."""
        flags = "--save", f"{style}{seed}", "--no-supervisor"
        game, screens, count = self.open(seed, *flags), [], 0
        while line := next(commands(game, style, wishes), None):
            game.do(line)
            count += 1
            showing = screen(game)
            if showing and (SOAK or showing in SORTS.difference(screens)):
                before = game.do("hash")
                for stop in (lambda game: game.process.kill(), Game.close)[:1 + SOAK]:
                    stop(game)
                    game.process.wait()
                    game = self.open(seed, *flags)
                    self.assertEqual((screen(game), game.do("hash")), (showing, before))
            screens += [showing] if showing else []
        records = game.do("show game")["records"]
        game.close()
        self.assertIn(f"{count} commands replayed",
                      self.turnwise("replay", flags[1], *PLAYERS).stdout)
        return records, screens

    def test_it_goes_on_from_any_screen_and_the_whole_replays(self):
        records, screens = self.play_with_stops(1, "careful", "spare_kara", "lull")
        self.assertEqual([name for name in screens if name.endswith("_briefing")],
                         ["mill_briefing", "lake_briefing", "moor_briefing", "throne_briefing"])
        self.assertEqual(screens[-2:], ["ending_spring", "saga"])
        self.assertIn("lull", records["endings"])
        self.assertGreater(records["renown"], 0)

    @only_in_soak
    def test_so_does_the_other_road_and_a_defeat(self):
        _, screens = self.play_with_stops(0, "careful", "shatter")
        self.assertLessEqual({"mill_burnt", "wood_won", "ending_summer"}, set(screens))
        self.assertEqual(self.play_with_stops(0, "careless")[1][-1], "defeat")

    def test_a_copy_is_a_game_of_its_own(self):
        self.turnwise("new", "game", "saga", "--from", "warband")
        game = self.game("saga", "--seed", 1, "--language", "ru")
        game.do("choose set_out", "use march 5,5 by bram")
        self.assertIn("Налётчик бьёт Брама", " ".join(game.ask("use end_turn")["messages"]))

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
    main(supervised=False)
