"""A Lua mod from `new` to a running game, on a machine with no compiler."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import modding
from harness import BUILD, ROOT, SOAK, main, only_in_soak


class LuaMods(modding.Case):
    small_dungeon = True

    def declared(self, folder):
        listing = json.loads(self.turnwise("mods", "dungeon", "--mods", folder, "--json").stdout)
        return next((each["version"], each["declares"], each["sets"])
                    for each in listing["value"]["plugins"] if each["name"] == "zap")

    def test_the_readmes_drop_in_and_swap_with_no_compiler_and_native_mods_refused(self):
        blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", (ROOT / "README.md").read_text())
        drop_in, change = (next(block for block in blocks if words in block)
                           for words in ("--lua", "STEP = 10"))
        (self.folder / "build").symlink_to(BUILD)
        (self.folder / "bin").mkdir()
        for tool in "bash", "cp", "sed":
            (self.folder / "bin" / tool).symlink_to(shutil.which(tool))
        self.env["PATH"] = str(self.folder / "bin")
        self.env.pop("CC", None)
        self.write(".config/turnwise/turnwise.ini", "[game]\nnative_mods = no\n")
        game = self.dungeon()
        game.do("use wait")
        for script, uses in (drop_in, 1), (change, 11):
            subprocess.run(["bash", "-ec", script], cwd=self.folder, env=self.env, check=True,
                           stdout=subprocess.DEVNULL)
            self.assertEqual(game.do("use zing", "get hero.zing.uses"), uses)
        self.assertEqual(game.do("undo 2", "get hero.zing.uses"), 0)
        self.assertEqual(game.notices, [f"{verb} plugin zing 0.1.0 (mods/zing.lua)"
                                        for verb in ("loaded", "swapped")])

    def test_the_scaffold_passes_its_test_and_check_and_leads_to_the_definitions(self):
        self.turnwise("new", "plugin", "a-b", "--lua")
        source = (self.folder / "a-b/a-b.lua").read_text()
        self.assertIn("\nlocal STEP = 1\n", source)
        self.assertEqual(source.count("+ STEP"), 1)
        self.turnwise("run", "dungeon", "a-b/test.tw", "--mods", "a-b")
        if SOAK:
            said = self.turnwise("check", "a-b", "--game", "dungeon", "--matches", 1).stdout
            self.assertIn("a-b/a-b.lua in dungeon", said)
        library, = json.loads((self.folder / "a-b/.luarc.json").read_text())["workspace.library"]
        self.assertTrue(Path(library, "turnwise.lua").is_file())
        self.turnwise("new", "game", "c", "--lua", status=2)

    @only_in_soak
    def test_the_scaffolds_swap_for_each_other_and_play_alike(self):
        self.turnwise("new", "plugin", "zap")
        built = self.compile("zap/zap.c", "zap.so").read_bytes()
        shutil.rmtree(self.folder / "zap")
        self.turnwise("new", "plugin", "zap", "--lua")
        forms = {"zap.so": built, "zap.lua": (self.folder / "zap/zap.lua").read_bytes()}
        self.write("mods/zap.so", built)
        self.assertEqual(self.declared("zap"), self.declared("mods"))
        game = self.dungeon()
        before = game.do("use zap", "hash")
        reply, after = game.ask("use zap"), game.do("hash")
        for old, new in ("zap.so", "zap.lua"), ("zap.lua", "zap.so"):
            game.notices = []
            (self.mods / old).unlink()
            self.write(f"mods/{new}", forms[new])
            self.assertEqual(game.do("undo", "hash"), before)
            self.assertCountEqual(game.notices, [f"removed plugin zap 0.1.0 (mods/{old})",
                                                 f"loaded plugin zap 0.1.0 (mods/{new})"])
            self.assertEqual((game.ask("use zap"), game.do("hash")), (reply, after))


if __name__ == "__main__":
    main()
