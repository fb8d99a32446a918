"""The examples in the README and the manual do what the text says."""

import re
import subprocess

from harness import BUILD, ROOT, Case, main


def blocks(page, language):
    return re.findall(f"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text())


class Manual(Case):
    def shell(self, script):
        subprocess.run(["bash", "-ec", script], cwd=self.folder, env=self.env, check=True)

    def setUp(self):
        super().setUp()
        self.env["PATH"] = f"{BUILD}:{self.env['PATH']}"
        (self.folder / "build").symlink_to(BUILD)
        (self.folder / "plugin_api").symlink_to(ROOT / "plugin_api")

    def test_the_readmes_first_example(self):
        drop_in, change = (next(block for block in blocks("README.md", "sh") if words in block)
                           for words in ("new plugin zap", "STEP 10"))
        game = self.game("dungeon", "--mods", "mods")
        game.do("use wait")
        self.shell(drop_in)
        self.assertEqual(game.do("use zap", "get hero.zap.uses"), 1)
        self.shell(change)
        self.assertEqual(game.do("use zap", "get hero.zap.uses"), 11)
        self.assertEqual(game.do("undo 2", "get hero.zap.uses"), 0)

    def test_the_least_plugin(self):
        self.write("idle.c", re.search(r"(?s)```\n(#include.*?)```",
                                       (ROOT / "docs/writing-plugins.md").read_text())[1])
        self.turnwise("build", "idle.c", "mods")
        self.assertIn("idle 1.0.0", self.turnwise("mods", "dungeon", "--mods", "mods").stdout)

    def test_the_medkit(self):
        self.assertLessEqual(len(blocks("docs/writing-plugins.md", "c")[0].splitlines()), 30)
        self.write("mend.c", blocks("docs/writing-plugins.md", "c")[0])
        self.shell(blocks("docs/writing-plugins.md", "sh")[0])
        game = self.game("dungeon", "--mods", "mods")
        game.do("set hero.life.hp = 1", *3 * ["use mend hero"])
        self.assertEqual(game.do("get hero.life.hp"), 16)
        self.assertEqual(game.refusal("use mend hero"), "the medkit is empty")

    def test_the_smallest_game(self):
        self.write("yard/game.ini", blocks("docs/ini.md", "ini")[0])
        self.write("yard/yard.txt", blocks("docs/ini.md", "text")[0])
        game = self.game("yard")
        game.do(*4 * ["use move right"])
        self.assertEqual(game.do("count kind=goblin"), 1)
        self.assertEqual(game.do("use move right", "count kind=goblin"), 0)

    def test_every_command_and_flag_is_described(self):
        page = (ROOT / "docs" / "commands.md").read_text()
        for line in self.game("dungeon").do("help"):
            self.assertRegex(page, rf"(?m)(`|^){line.split()[0]}\b")
        for flag in set(re.findall(r"--[a-z-]+", self.turnwise("--help").stdout)):
            self.assertIn(flag, page)

    def test_every_link_leads_somewhere(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            for target in re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")


if __name__ == "__main__":
    main()
