"""Every bundled game and plugin passes `turnwise check`. TURNWISE_SOAK plays far more of each."""

import json

import harness
from harness import BUILD, ROOT, SOAK, Case, main

if SOAK:
    harness.PATIENCE = 600


class Bundled(Case):
    def check_each(self, subjects, matches):
        self.assertTrue(subjects)
        for subject in subjects:
            with self.subTest(str(subject)):
                reply = json.loads(
                    self.turnwise("check", subject, "--matches", matches, "--json").stdout)
                results = {test["name"]: test["result"] for test in reply["value"]["tests"]}
                self.assertEqual(results["random play"], "passed")

    def test_games(self):
        games = sorted(path.parent.name for path in (ROOT / "config").glob("*/game.ini"))
        self.check_each(games, 120 if SOAK else 3)

    def test_plugins(self):
        names = sorted({path.parent.name for path in (ROOT / "plugins").glob("*/*/*.c")})
        self.check_each([BUILD / "plugins" / f"{name}.so" for name in names], 30 if SOAK else 1)


if __name__ == "__main__":
    main()
