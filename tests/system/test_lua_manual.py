"""The Lua tutorial and reference do what they say, and the definitions match the bindings."""

import re
import shutil
import subprocess

import tutorial
from harness import BUILD, ROOT, SOAK, main, only_in_soak, sample
from lua_cases import DEFINITIONS, REFERENCE, LuaCase, defined, run_example, write_examples


def first_block(page, language):
    return re.search(f"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text())[1]


class Manual(LuaCase):
    @only_in_soak
    def test_the_tutorial(self):
        self.env["PATH"] = f"{BUILD}:{self.env['PATH']}"
        tutorial.follow(self, ROOT / "docs" / "lua.md")

    def test_the_medkit_swaps_for_the_one_in_c_and_back_with_the_same_hashes(self):
        in_lua = first_block("lua.md", "lua")
        self.assertLessEqual(len(in_lua.splitlines()), 15)
        self.write("mend.c", first_block("writing-plugins.md", "c"))
        (self.folder / "native").mkdir()
        self.compile("mend.c", "native/mend.so")
        shutil.copy(self.folder / "native" / "mend.so", self.mods)
        steady, swapped = (self.game("dungeon", "--seed", 1, "--mods", mods)
                           for mods in ("native", "mods"))

        def play(*lines):
            for line in lines:
                self.assertEqual(swapped.ask(line)["ok"], steady.ask(line)["ok"], line)
                self.assertEqual(swapped.do("hash"), steady.do("hash"), line)

        play("set hero.life.hp = 1", "use mend hero")
        (self.mods / "mend.so").unlink()
        self.write("mods/mend.lua", in_lua)
        self.assertIn("mend", swapped.reload())
        play("hash", "use mend hero", "undo 2", "redo 2", "set hero.life.hp = 1", "use mend hero")
        self.assertEqual(swapped.refusal("use mend hero"), "the medkit is empty")
        (self.mods / "mend.lua").unlink()
        shutil.copy(self.folder / "native" / "mend.so", self.mods)
        self.assertIn("mend", swapped.reload())
        play("hash", "undo", "use mend hero", "undo 4", "redo 3")
        self.assertEqual(swapped.do("get hero.medkit.charges"), 1)

    def test_the_examples_of_the_reference(self):
        examples = write_examples(self.folder / "examples")
        self.assertEqual(len(examples), REFERENCE.count("\n| Name | When |"))
        for example in sample(examples, 2):
            with self.subTest(example.name):
                run_example(self, "sandbox", example)
                mod = example / "example.lua"
                if SOAK and re.search(r"tw\.(panel|behaviour)", mod.read_text()):  # needs a view
                    self.turnwise("check", mod, "--game", "sandbox", "--matches", 1)

    def test_the_tables_of_the_reference_are_those_of_the_bindings(self):
        printed = subprocess.run([BUILD / "lua" / "describe_lua", "reference"], check=True,
                                 capture_output=True, text=True).stdout
        pattern = r"(?m)^## .*\n\n\| Name \| When .*\n(?:\|.*\n)+"
        self.assertEqual("".join(re.findall(pattern, REFERENCE)).splitlines(),
                         "".join(re.findall(pattern, printed)).splitlines(),
                         "copy them from `describe_lua reference`")

    def test_the_definitions_have_just_what_a_mod_finds(self):
        subprocess.run(["lua5.4", DEFINITIONS], check=True)
        classes = defined()
        tables = [name for name in classes if name.split(".")[0] == "tw"]
        self.assertGreater(len(classes["tw"]), 40)
        self.assert_uses_pass(
            [f"""local names = {{}}; for name in pairs({table}) do names[#names + 1] = name end
                 assert(table.concat(names, " ") == "{" ".join(sorted(classes[table]))}")"""
             for table in tables] +
            [f"assert(type({value}.{name}) {'==' if type.startswith('fun(') else '~='} 'function')"
             for kind, value in (("Object", "hero"), ("Cell", "hero.cell"), ("Use", "use"))
             for name, type in classes[kind].items()])
        used = {word for members in classes.values() for type in members.values()
                for word in re.findall(r"\b[A-Z]\w+", type)}
        self.assertEqual(used - set(classes), set())

    def test_every_function_is_called_by_an_example_or_a_test(self):
        code = "".join(re.findall(r"(?ms)^```lua\n(.*?)^```", REFERENCE))
        code += (ROOT / "tests" / "system" / "test_lua_bindings.py").read_text()
        self.assertEqual(
            [f"{kind}.{name}" for kind, members in defined().items()
             for name, type in members.items()
             if (type.startswith("fun(self") and f":{name}(" not in code) or
             (kind.startswith("tw") and not re.search(rf"{kind}\.{name}\b", code))], [])


if __name__ == "__main__":
    main(supervised=False)
