"""A modder with no checkout: the packages, unpacked elsewhere, and the tutorials followed there."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import tutorial
from harness import BUILD, COUNTED, GAMES, PATIENCE, ROOT, SANITIZED, Case, main, only_in_soak


def package(generator, folder):
    subprocess.run(["cpack", "-G", generator, "-B", folder, "--config",
                    BUILD / "CPackConfig.cmake"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return next(Path(folder).glob("turnwise*.*"))


class Installed(Case):
    @classmethod
    def setUpClass(cls):
        place = Path(tempfile.mkdtemp(prefix="turnwise-test-"))
        cls.addClassCleanup(shutil.rmtree, place)
        cls.prefix = place / "moved here"
        cls.prefix.mkdir()
        subprocess.run(["tar", "xf", package("TGZ", place), "--strip-components=1"],
                       cwd=cls.prefix, check=True)
        cls.manual = cls.prefix / "share" / "doc" / "turnwise"

    def setUp(self):
        super().setUp()
        self.env["PATH"] = f"{self.prefix / 'bin'}:{os.environ['PATH']}"

    def shell(self, script):
        done = subprocess.run(["bash", "-ec", script], cwd=self.folder, env=self.env, text=True,
                              capture_output=True, timeout=10 * PATIENCE)
        self.assertEqual(done.returncode, 0, script + done.stdout[-3000:] + done.stderr)
        return done.stdout

    def test_every_game_runs_on_installed_files_alone(self):
        for game in GAMES:
            listing = json.loads(self.shell(f"turnwise mods {game} --json"))["value"]
            self.assertTrue(listing["plugins"])
            for plugin in listing["plugins"]:
                self.assertIn(self.prefix, Path(plugin["file"]).parents)

    def test_no_file_leads_back_to_the_checkout(self):
        for path in self.prefix.rglob("*"):
            self.assertIn(self.prefix, path.resolve().parents)
            # A sanitizer's reports name the sources, and coverage is written beside the objects.
            if path.is_file() and not SANITIZED and not COUNTED:
                self.assertFalse(bytes(ROOT) in path.read_bytes(), path)

    def test_the_manuals_links_lead_somewhere(self):
        for page in [self.manual / "README.md", *self.manual.glob("docs/*.md")]:
            for target in re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_the_first_mod(self):
        tutorial.follow(self, self.manual / "docs" / "first-mod.md")
        shutil.rmtree(self.folder / "zap")
        self.assertEqual(self.shell("echo get hero.wand.power | turnwise run dungeon"), "4\n")

    def test_a_new_plugin_in_lua_plays_and_finds_its_definitions(self):
        self.shell("turnwise new plugin zap --lua; turnwise run dungeon zap/test.tw --mods zap")
        library, = json.loads((self.folder / "zap/.luarc.json").read_text())["workspace.library"]
        self.assertIn(Path(library, "turnwise.lua"), self.prefix.rglob("*.lua"))

    def test_the_first_game(self):
        tutorial.follow(self, self.manual / "docs" / "first-game.md", leave_out="--target web")
        self.shell("rm -r heist; tar xf heist-linux.tar.gz")
        boards = {self.shell(f"echo map | heist/heist --seed {seed}") for seed in range(4)}
        self.assertGreater(len(boards), 1)
        self.assertIn("*", "".join(boards))

    def test_a_new_plugin_builds_with_cmake_and_its_test_can_fail(self):
        self.shell("turnwise new plugin zap")
        how = (self.folder / "zap" / "CMakeLists.txt").read_text().splitlines()[0][2:]
        self.assertIn("100% tests passed", self.shell(f"cd zap; {how}"))
        self.shell("sed -i 's/STEP 1/STEP 2/' zap/zap.c")
        self.assertIn("1 tests failed", self.shell(f"cd zap; ! ({how})"))

    def test_cmake_embeds_content_and_art_and_follows_their_changes(self):
        recipe = re.search(r"(?s)```cmake\n(.*?)```", (self.manual / "docs/mods.md").read_text())[1]
        self.write("imps/CMakeLists.txt",
                   f"cmake_minimum_required(VERSION 3.18)\nproject(imps C)\n{recipe}")
        self.write("imps/imps.c", '#include <space/space.h>\nTW_PLUGIN("imps", "1.0.0", "");\n'
                                  "void tw_setup(tw_ctx *tw) {}\n")
        self.write("imps/mod.ini", "[sheet imps]\nfile = art/imp.png\n"
                                   "[patch kind hero]\nlife.hp = 9\n")
        for picture in (b"first\0picture", b"second\0picture"):
            self.write("imps/art/imp.png", picture)
            self.shell("cd imps; cmake -B build && cmake --build build; cp build/imps.so ../mods")
            self.assertIn(b"art/imp.png\0" + len(picture).to_bytes(4, "little") + picture,
                          (self.mods / "imps.so").read_bytes())
        self.assertEqual(self.shell("echo get hero.life.hp | turnwise run dungeon --mods mods"),
                         "9\n")

    def test_pkg_config_finds_the_headers(self):
        # Its answer is split at spaces.
        (self.folder / "prefix").symlink_to(self.prefix)
        self.env["PKG_CONFIG_PATH"] = str(self.folder / "prefix" / "share" / "pkgconfig")
        self.shell("turnwise new plugin zap; cc -shared -fPIC $(pkg-config --cflags turnwise) "
                   "-include space/space.h zap/zap.c -o mods/zap.so; "
                   "turnwise run dungeon zap/test.tw --mods mods")

    def test_the_man_page_is_sound_and_has_every_flag(self):
        page = self.prefix / "share" / "man" / "man6" / "turnwise.6"
        done = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", page], text=True,
                              capture_output=True, check=True)
        self.assertEqual(done.stderr, "")
        for usage in re.findall(r"(?m)^  (\S+(?: \S+)*)  ", self.shell("turnwise --help")):
            self.assertIn(usage, done.stdout)

    def test_bash_completes(self):
        script = self.prefix / "share" / "bash-completion" / "completions" / "turnwise"
        for line, wanted in (("pl", "play"), ("play so", "sokoban"), ("new ", "plugin game"),
                             ("run --seed 3 --set a.b=c du", "dungeon"), ("run x --de", "--dev"),
                             ("new --", "--json --lua --from"), ("replay --game re", "reversi"),
                             ("perft reversi ", "")):
            said = self.shell(f"set +e; . '{script}'; COMP_LINE='turnwise {line}'; "
                              "COMP_POINT=${#COMP_LINE}; _turnwise turnwise; echo ${COMPREPLY[*]}")
            self.assertEqual(said.strip(), wanted, line)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "this is no Debian system")
    @only_in_soak
    def test_the_deb_names_its_libraries_and_plays(self):
        deb = package("DEB", self.folder)
        depends = self.shell(f"dpkg-deb --field {deb} Depends")
        self.assertIn("libsqlite3-0", depends)
        self.assertIn("liblua5.4-0", depends)
        self.shell(f"dpkg-deb --extract {deb} root; PATH=$PWD/root/usr/bin:$PATH; "
                   "turnwise new plugin zap; turnwise build zap mods; "
                   "turnwise run dungeon zap/test.tw --mods mods")


if __name__ == "__main__":
    main()
