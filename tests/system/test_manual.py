"""The examples in the README and the manual do what the text says."""

import re
import subprocess

import tutorial
from harness import BUILD, PATIENCE, ROOT, Case, main


def blocks(page, language):
    return re.findall(f"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text())


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors(page):
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"(?m)^#+ (.*)", prose(page))]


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

    def test_the_add_on(self):
        steps = (ROOT / "docs/mods.md").read_text().partition("## Where mods go")[0]
        tutorial.follow(self, self.write("steps.md", steps))
        self.write("mods/glaciers.ini", "[part glacier]\n")
        self.assertEqual(self.game("dungeon", "--mods", "mods").do(
            "spawn yeti hero as beast", "get beast.melee.damage"), 12)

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

    def test_the_puzzle_with_no_hero(self):
        lamps = ROOT / "docs/examples/lamps"
        self.turnwise("run", lamps, lamps / "test.tw")

    def test_every_page_is_in_the_contents_and_every_picture_is_shown(self):
        pages = list((ROOT / "docs").glob("*.md"))
        contents = (ROOT / "README.md").read_text().partition("## Manual")[2]
        for page in pages:
            self.assertIn(f"(docs/{page.name})", contents)
        text = "".join(page.read_text() for page in [ROOT / "README.md", *pages])
        for picture in (ROOT / "docs/images").iterdir():
            self.assertRegex(text, rf"!\[[^]]+\]\((docs/)?images/{picture.name}\)")

    def test_every_command_and_flag_is_described(self):
        page = (ROOT / "docs" / "commands.md").read_text()
        for line in self.game("dungeon").do("help"):
            self.assertRegex(page, rf"(?m)(`|^){line.split()[0]}\b")
        for flag in set(re.findall(r"--[a-z-]+", self.turnwise("--help").stdout)):
            self.assertIn(flag, page)

    def test_files_are_completed_wherever_they_are_taken(self):
        for words, wanted in (("replay", ":files"), ("replay a.save", ""),
                              ("arena merge", ":files"), ("arena merge a.json b.json", ":files")):
            said = self.turnwise("--complete", *words.split(), "").stdout
            self.assertEqual(said.strip(), wanted, words)

    def test_the_transcripts_of_the_examples(self):
        transcripts = blocks("docs/examples.md", "console")
        self.assertGreater(len(transcripts), 8)
        for transcript in transcripts:
            command, *lines = transcript.splitlines()
            typed = "".join(line[2:] + "\n" for line in lines if line.startswith("> "))
            said = subprocess.run(command.split()[1:], cwd=self.folder, env=self.env, input=typed,
                                  text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                  timeout=PATIENCE).stdout
            self.assertEqual(said.splitlines(),
                             [line for line in lines if not line.startswith("> ")], command)

    def test_the_examples_quote_their_sources(self):
        sources = [*ROOT.glob("plugins/*/*/*.c"), *ROOT.glob("config/sandbox/*.ini")]
        known = "".join("".join(source.read_text().split()) for source in sources)
        for quote in "\n".join(blocks("docs/examples.md", "(?:c|ini)")).split("\n\n"):
            self.assertTrue("".join(quote.split()) in known, quote)

    def test_every_link_leads_somewhere(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose(page)):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    self.assertIn(anchor, anchors(target), f"{page.name}: {path}")


if __name__ == "__main__":
    main()
