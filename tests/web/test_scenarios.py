"""Each scenario gives the same answers and hashes in WebAssembly as on the desktop."""

import shlex

from node_page import NodePage, harness

from exporting import unpacked

SCENARIOS = sorted((harness.ROOT / "tests" / "scenarios").glob("*/*.tw"))


class Scenarios(harness.Case):
    def compare(self, script):
        lines = script.read_text().splitlines()
        game = script.parent.name
        flags = [word for line in lines if line.startswith("# flags:")
                 for word in shlex.split(line.removeprefix("# flags:"))]
        commands = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
        desktop = self.game(game, *flags)
        page = NodePage(self)
        for folder in ("config", "tests/scenarios"):
            page.call("put", harness.ROOT / folder, f"/{folder}")
        page.call("put", self.folder / "converted", "/turnwise/games")
        page.open(game, "--save", "/home/scenario.save", *flags, verb="run")
        for command in commands:
            page.do(command)
            desktop.do(command)
            self.assertEqual(page.do("hash"), desktop.do("hash"), command)

        save = page.download(self.folder / f"{game}-{script.stem}.save")
        kept = [word for pair in zip(flags[::2], flags[1::2]) if pair[0] in ("--mods", "--set")
                for word in pair]
        self.turnwise("replay", save, *kept)
        page.close()
        desktop.close()

    def convert_tiled_maps(self):
        """Only the sandbox has any. A page reads them as `export` leaves them."""
        self.turnwise("export", "sandbox", "--target", "web", "-o", "out")
        for name, data in unpacked(self.folder / "out/game.pack").items():
            if name.endswith((".tmx", ".tsx")):
                self.write(f"converted/{name[name.index('sandbox/'):]}", data)

    def test_scenarios(self):
        self.convert_tiled_maps()
        for folder in ("config", "tests"):
            (self.folder / folder).symlink_to(harness.ROOT / folder)
        for game in sorted({script.parent for script in SCENARIOS}):
            for script in harness.sample((each for each in SCENARIOS if each.parent == game), 3):
                with self.subTest(f"{game.name}/{script.name}"):
                    self.compare(script)


if __name__ == "__main__":
    harness.main()
