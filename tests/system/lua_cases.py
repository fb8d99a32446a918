"""Running pieces of Lua as mods of a small game."""

import re

from harness import BUILD, ROOT, Case, sample

GAME = ROOT / "tests" / "lua" / "yard"
REFERENCE = (ROOT / "docs" / "lua-reference.md").read_text()
DEFINITIONS = BUILD / "lua" / "turnwise.lua"


def defined():
    """Each class's members, with their types."""
    classes = re.findall(r"(?m)^---@class (\S+)\n((?:---.*\n)*)", DEFINITIONS.read_text())
    return {name: dict(re.findall(r"@field (\w+)\?? (.*)", fields)) for name, fields in classes}


def write_examples(folder):
    """Gives each example of the reference a folder, named after its heading, and returns those."""
    examples = []
    pattern = r"(?ms)^## ([^\n]+)\n\n\| Name.*?^```lua\n(.*?)^```\n\n```text\n(.*?)^```"
    for heading, source, script in re.findall(pattern, REFERENCE):
        example = folder / heading.lower().replace(" ", "_")
        example.mkdir(parents=True)
        (example / "example.lua").write_text(source)
        (example / "test.tw").write_text(script)
        if "tw.map_format" in source:
            (example / "map.txt").write_text("field 9\n")
        examples.append(example)
    return examples


def run_example(case, game, example):
    flags = ["--map", example / "map.txt"] if (example / "map.txt").exists() else []
    done = case.turnwise("run", game, example / "test.tw", "--mods", example, *flags)
    case.assertNotIn("refused", done.stderr)


class LuaCase(Case):
    def start(self, *flags):
        return self.game(GAME, "--mods", "mods", *flags)

    def write_uses(self, name, bodies, top=""):
        """A mod that gives the hero an ability for each body, which is that ability's use and is on
        one line. Returns each one's name and place."""
        names = [f"{name}{number}" for number in range(len(bodies))]
        head = f"--[[ini\n[patch kind hero]\nabilities += {', '.join(names)}\n]]\n{top}\n"
        lines = [f'tw.ability("{each}", {{ free = true, use = function(use) '
                 f'local hero = use.actor; {" ".join(body.split())} end }})\n'
                 for each, body in zip(names, bodies)]
        self.write(f"mods/{name}.lua", head + "".join(lines))
        first = head.count("\n") + 1
        return [(each, f"{name}.lua:{first + number}") for number, each in enumerate(names)]

    def assert_uses_pass(self, bodies, top="", flags=()):
        """Each is used twice, so that what it asserts holds whatever its first use left."""
        uses = self.write_uses("case", bodies, top)
        game = self.start(*flags)
        for body, (name, _) in zip(bodies, uses):
            with self.subTest(body):
                game.do(f"use {name}", "undo", f"use {name}", "undo")

    def assert_uses_fail(self, cases, top="", flags=()):
        """`cases` has the words wanted in the error of each body, which must name its line."""
        uses = self.write_uses("case", list(cases), top)
        game = self.start(*flags)
        before = game.do("hash")
        for (body, words), (name, place) in zip(cases.items(), uses):
            with self.subTest(body):
                error = game.refusal(f"use {name}")
                self.assertIn(words, error)
                self.assertRegex(error, r"^mods/case.lua:\d+: plugin 'case'")
                self.assertRegex(error, rf"\n  at {place}\b")
                self.assertNotRegex(error, r"0x[0-9a-f]{6}")
                self.assertEqual(game.do("hash"), before)
        self.assertEqual(game.notices, [])

    def assert_loads_fail(self, cases):
        """`cases` has the words wanted in the error of each script, whose last line is at fault."""
        cases = dict(sample(cases.items(), 2))
        for number, source in enumerate(cases):
            self.write(f"mods/bad{number}.lua", source + "\n")
        said = self.turnwise("mods", GAME, "--mods", "mods")
        for number, (source, words) in enumerate(cases.items()):
            with self.subTest(source):
                line = source.count("\n") + 1
                self.assertRegex(said.stdout,
                                 rf"refused mods/bad{number}\.lua:{line}: .*{re.escape(words)}")
