"""What the system's loader would share between builds: C++ constants, and a mod's libraries."""

import shutil
import subprocess
import unittest

from harness import ROOT, main, sample
from modding import Case

PLUGIN = """#include <turnwise/plugin.h>
TW_PLUGIN(NAME, "1.0.0", "");
typedef struct { int32_t n; } Told;
static tw_part told;
static tw_status tell(tw_ctx *tw, const tw_use *use) {
    ((Told *)tw_add(tw, use->actor, told))->n = value();
    return TW_OK;
}
void tw_setup(tw_ctx *tw) {
    told = TW_PART(tw, NAME, Told, TW_FIELD(Told, n, 0));
    TW_ABILITY(tw, .name = NAME, .use = tell);
}
TW_CONTENT("[patch kind hero]\\nabilities += " NAME);
"""
CONSTANTS = """#include <string>
struct Table { static constexpr int row[] = {VALUE, VALUE}; };
inline int variable = VALUE;
inline thread_local std::string text(VALUE, 'x');
template <class T> struct Member { static int held; };
template <class T> int Member<T>::held = VALUE;
inline int &local() { static int held = variable; return held; }
static volatile int zero;
int value() {
    try { throw Table::row[zero]; } catch (int caught) {
        return caught + variable + (int)text.size() + Member<int>::held + local();
    }
}
"""
LINKERS = [[]] + [[f"-fuse-ld={name}"] for name in ("gold", "lld") if shutil.which(f"ld.{name}")]


class Native(Case):
    small_dungeon = True

    def link(self, compiler, source, output, *flags):
        (self.folder / output).parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([compiler, "-shared", "-fPIC", "-I", ROOT / "plugin_api" / "include",
                        "-o", output, source, *flags], cwd=self.folder, check=True)

    def told(self, game, name="zap"):
        return game.do(f"use {name}", f"get hero.{name}.n")


@unittest.skipUnless(shutil.which("g++"), "there is no g++")
class Constants(Native):
    def test_a_swap_brings_the_new_values_whatever_the_flags(self):
        source = self.write("zap.cpp", CONSTANTS + PLUGIN)
        game = self.dungeon()
        for number, flags in enumerate(sample(
                (["-O0"], ["-O2"], ["-O2", "-flto", "-s"], ["-Wl,-z,nodelete,-soname,zap.so"],
                 ["-static-libstdc++"]), 2), 1):
            self.link("g++", source, "mods/zap.so", "-std=c++20", '-DNAME="zap"',
                      f"-DVALUE={number}", *flags)
            self.assertRegex(game.reload(), "^(loaded|swapped) plugin zap")
            self.assertEqual(self.told(game), 5 * number, flags)

    def test_nor_does_a_library_of_its_own_keep_the_old_ones(self):
        def library(number):
            self.link("g++", self.write("help.cpp", CONSTANTS), "mods/libhelp.so", "-std=c++20",
                      f"-DVALUE={number}")

        library(1)
        self.link("g++", self.write("zap.cpp", "int value();\n" + PLUGIN), "mods/zap.so",
                  "-std=c++20", '-DNAME="zap"', "-Lmods", "-lhelp")
        game = self.dungeon()
        self.assertEqual(self.told(game), 5)
        library(2)
        game.reload()
        self.assertEqual(self.told(game), 10)


class Libraries(Native):
    def library(self, output, body, *flags):
        self.link("cc", self.write("help.c", f"int deep(void);\nint value(void) {{ {body}; }}\n"),
                  output, *flags)

    def plugin(self, name, library, *flags):
        path = self.folder / library
        self.link("cc", self.write("zap.c", "int value(void);\n" + PLUGIN),
                  f"mods/{name}/{name}.so", f'-DNAME="{name}"', f"-L{path.parent}",
                  f"-l:{path.name}", *flags)

    def test_it_is_found_beside_the_plugin_or_by_the_run_path(self):
        versions = self.write("versions", "V1 { global: value; };")
        for library, own_flags, flags in (
                ("libhelp.so", [], []), ("help.so", [], []), ("lib/libhelp.so", [], []),
                ("x/y/libhelp.so", [], ["-Wl,-rpath,/nowhere:$ORIGIN/x/y"]),
                ("x/libhelp.so", [], ["-Wl,--disable-new-dtags,-rpath,${ORIGIN}/x"]),
                *(("libhelp.so.1", [*ld, f"-Wl,-soname,libhelp.so.1,--version-script,{versions}"],
                   ld) for ld in LINKERS)):
            with self.subTest(library, flags=flags):
                self.library(f"mods/zap/{library}", "return 7", *own_flags)
                self.plugin("zap", f"mods/zap/{library}", *flags)
                game = self.dungeon()
                self.assertEqual((self.told(game), game.notices), (7, []))
                game.close()
                shutil.rmtree(self.mods / "zap")

    def test_two_mods_each_have_their_own_library_of_one_name(self):
        for number, name in enumerate(("zap", "zip")):
            self.library(f"mods/{name}/libhelp.so", f"return {number}", "-Wl,-soname,libhelp.so")
            self.plugin(name, f"mods/{name}/libhelp.so")
        game = self.dungeon()
        self.assertEqual((self.told(game), self.told(game, "zip")), (0, 1))

    def test_a_change_to_a_library_of_a_library_is_a_swap(self):
        def deep(number):
            self.link("cc", self.write("deep.c", f"int deep(void) {{ return {number}; }}\n"),
                      "libdeep.so.2")
            self.write("mods/zap/lib/libdeep.so.2", (self.folder / "libdeep.so.2").read_bytes())

        deep(1)
        self.library("mods/zap/libhelp.so", "return deep()", "-L.", "-l:libdeep.so.2")
        self.plugin("zap", "mods/zap/libhelp.so")
        game = self.dungeon()
        self.assertEqual(self.told(game), 1)
        deep(2)
        self.assertEqual(self.told(game), 2)
        self.write("mods/zap/lib/libdeep.so.2", (self.folder / "libdeep.so.2").read_bytes()[:999])
        self.assertRegex(game.reload(), "old build keeps running.*libdeep.so.2: it is cut short")
        self.assertEqual(self.told(game), 2)

    def test_a_missing_one_is_named_and_may_come_later(self):
        self.library("libhelp.so", "return 7")
        self.plugin("zap", "libhelp.so")
        game = self.dungeon()
        game.do("hash")
        self.assertRegex(game.notices[0], "libhelp.so: cannot open .* put it beside the plugin")
        (self.folder / "libhelp.so").rename(self.mods / "zap" / "libhelp.so")
        self.assertEqual(self.told(game), 7)

    def test_one_that_crashes_gives_way_to_the_last_that_worked(self):
        self.library("mods/zap/libhelp.so", "return 7")
        self.plugin("zap", "mods/zap/libhelp.so")
        game = self.dungeon()
        self.assertEqual(self.told(game), 7)
        self.library("mods/zap/libhelp.so", "__builtin_trap()")
        game.reload()
        game.refusal("use zap")
        self.assertEqual(game.do("set hero.zap.n = 0", "use zap", "get hero.zap.n"), 7)


if __name__ == "__main__":
    main()
