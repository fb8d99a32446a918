"""Every bundled game and plugin passes `turnwise check`. TURNWISE_SOAK plays far more of each."""

import json

import harness
from harness import BUILD, GAMES, ROOT, SOAK, Case, main, sample

if SOAK:
    harness.PATIENCE = 600
# No bundled game has this turn order, and the dungeon, which is the default, has another.
OWN_GAMES = {BUILD / "plugins/simultaneous.so": ("--game", ROOT / "docs/examples/hands")}


class Bundled(Case):
    def check_each(self, subjects, *flags):
        self.assertTrue(subjects)
        for subject in subjects:
            with self.subTest(str(subject)):
                game = OWN_GAMES.get(subject, ())
                done = self.turnwise("check", subject, *game, *flags, "--json")
                reply = json.loads(done.stdout)
                results = {test["name"]: test["result"] for test in reply["value"]["tests"]}
                self.assertEqual(results["random play"], "passed")

    def test_games(self):
        self.check_each(GAMES, "--matches", 60 if SOAK else 1)

    def test_plugins(self):
        """Outside the soak a few are played, and more have their manifests and needs checked."""
        folders = sorted({path.parent for path in (ROOT / "plugins").glob("*/*/*.c")})
        plugins = [BUILD / "plugins" / f"{folder.name}.so" for folder in folders]
        played = sample(plugins, 2)
        self.check_each(played, "--matches", 12 if SOAK else 1)
        if rest := [plugin for plugin in plugins if plugin not in played]:
            self.check_each(sample(rest, 3), "--script", self.write("legal.tw", "legal\n"))


if __name__ == "__main__":
    main()
