"""What `export` converts and compiles for the web, played by the real runtime."""

from node_page import NodePage, harness
from exporting import OWN, unpacked, write_game


class Exported(harness.Case):
    def open(self, *flags, save=None):
        page = NodePage(self)
        for name, data in unpacked(self.folder / "out/game.pack").items():
            self.write(f"pack/{name}", data)
        page.call("put", self.folder / "pack", "/turnwise")
        if save:
            page.call("put", save, "/home/a.save")
        return page.open("/turnwise/games/_/quest/game.ini", "--save", "/home/a.save", *flags,
                         verb="run")

    def test_maps_code_and_saves_are_as_on_the_desktop(self):
        game = write_game(self)
        ini = self.folder / game / "game.ini"
        ini.write_text(ini.read_text().replace("tiled", "tiled, own"))
        self.write(f"{game}/plugins/own.c", OWN)
        self.turnwise("export", game, "--target", "web", "-o", "out")
        self.assertFalse(bytes(self.folder) in (self.folder / "out/game.pack").read_bytes())

        page = self.open("--seed", 1)
        desktop = self.game(game, "--dev", "--seed", 1, "--save", "desktop.save")
        for command in "use wait", "level 2", "use wait":
            self.assertEqual(page.do(command, "hash"), desktop.do(command, "hash"), command)
        last = desktop.do("hash")
        desktop.close()
        self.turnwise("replay", page.download(self.folder / "page.save"), "--game", game)
        page = self.open(save=self.folder / "desktop.save")
        self.assertEqual(page.do("hash"), last)
        self.assertEqual(page.do("undo", "redo", "hash"), last)
        self.assertEqual(page.do("restart", "use wait", "hash"), last)

    def test_a_catalog_translates(self):
        game = write_game(self)
        self.turnwise("export", game, "--target", "web", "-o", "out")
        refusals = [each.refusal("use move up") for each in (
            self.open("--language", "ru"), self.game(game, "--language", "ru"), self.game(game))]
        self.assertEqual(refusals[0], refusals[1])
        self.assertNotEqual(refusals[0], refusals[2])


if __name__ == "__main__":
    harness.main()
