"""`turnwise new game --from`, which copies a bundled game."""

from harness import GAMES, Case, main, sample


class NewGame(Case):
    def test_a_copy_of_a_bundled_game_plays_alike_and_is_a_game_of_its_own(self):
        for game in sample(GAMES, 2):
            self.turnwise("new", "game", f"my_{game}", "--from", game)
            original, copy = (self.turnwise("run", each, stdin="hash").stdout
                              for each in (game, f"my_{game}"))
            self.assertEqual(original, copy)
            ini = (self.folder / f"my_{game}/game.ini").read_text()
            self.assertIn(f"\ntitle = my_{game}\n", ini)
            self.assertNotIn("\nid =", ini)

    def test_nothing_is_written_over(self):
        notes = self.write("mine/notes.txt", "Mine.")
        self.assertIn("was left alone", self.turnwise(
            "new", "game", "mine", "--from", "sokoban", status=2).stderr)
        self.assertEqual(list(notes.parent.iterdir()), [notes])
        self.assertIn("sokoban", self.turnwise("new", "game", "a", "--from", "b", status=2).stderr)


if __name__ == "__main__":
    main()
