"""The ABI is plain C: the medkit in C++ and in Rust takes the C one's place in mid-game."""

import os
import re
import shutil
import subprocess
import unittest

from harness import ROOT, main
from modding import Case

INCLUDE = f"-I{ROOT / 'plugin_api' / 'include'}"
STRICT = "-std=c++20 -Wall -Wextra -Wconversion -Werror -shared -fPIC".split()

EVERY_MACRO = """#include <turnwise/plugin.h>
TW_PLUGIN("wide", "1.0.0", "");
TW_CONTENT("[patch kind hero]\\n parts += wide\\n abilities += widen\\n[wide]\\n by = 7\\n");
struct Wide { int8_t small; bool flag; tw_name word; tw_object whom; int64_t big; };
struct Settings { int32_t by; };
static tw_part part;
inline tw_name wait_ability() { return TW_ID(ability, "wait"); }
template <class T> T said() { return TW_ID(message, "said"); }
static tw_status widen(tw_ctx *tw, const tw_use *use) {
    int calls = 0;
    auto *own = static_cast<Wide *>(tw_edit(tw, use->actor, part));
    TW_SAY(tw, 0, said<tw_message>(), {"a", ++calls}, {"b", own->small});
    own->big += calls * static_cast<const Settings *>(tw_settings(tw))->by;
    own->flag = TW_OPTIONAL_ID(tw, part, "narrow").id && !TW_OPTIONAL_ID(tw, kind, "yeti");
    own->whom = tw_same_cell(tw_where(tw, TW_GAME), TW_NOWHERE) ? use->actor : 0;
    return tw_use_now(tw, TW_REQUEST(.ability = wait_ability(), .actor = use->actor));
}
void tw_setup(tw_ctx *tw) {
    part = TW_PART(tw, "wide", Wide, TW_FIELD(Wide, small, -3, .was = "tiny"),
                   TW_FIELD(Wide, flag, true), TW_FIELD_AS(Wide, word, "name = fire", .was = "w"),
                   TW_FIELD(Wide, whom, 0), TW_FIELD(Wide, big, 1));
    TW_SETTINGS(tw, Settings, TW_FIELD(Settings, by, 1));
    TW_LABEL(tw, "narrow");
    tw_declare_message(tw, "said", "{a} and {b}");
    TW_ABILITY(tw, .name = "widen", .use = widen);
    TW_LISTEN(tw, .event = "moved", .hear = [](tw_ctx *, const tw_heard *) -> tw_status {
        return TW_OK;
    });
}
"""


class Languages(Case):
    def build_example(self, source):
        """By the command at the top of its file, and with the user's toolchain."""
        command = source.read_text().splitlines()[1].lstrip("/! ")
        subprocess.run(command.replace("$(pkg-config --cflags turnwise)", f"'{INCLUDE}'"),
                       shell=True, cwd=source.parent, env=os.environ, check=True)
        shutil.copy(source.with_suffix(".so"), self.mods)

    def swap_for_c(self, folder, name):
        page = (ROOT / "docs" / "writing-plugins.md").read_text()
        self.write("mend.c", re.search(r"(?s)```c\n(.*?)```", page)[1])
        self.compile("mend.c", "mods/mend.so")
        game = self.dungeon()
        game.do("set hero.life.hp = 1", "use mend hero")
        after_c = game.do("use mend hero", "hash")
        source = shutil.copytree(ROOT / "docs" / "examples" / folder, self.folder / folder) / name
        self.build_example(source)
        self.assertIn("swapped plugin mend", game.reload())
        self.assertEqual(game.do("undo", "use mend hero", "hash"), after_c)
        source.write_text(re.sub(r"(?i)(cost(: i32)? =) 1", r"\1 2", source.read_text()))
        self.build_example(source)
        self.assertIn("swapped plugin mend", game.reload())
        self.assertEqual(game.refusal("use mend hero"), "the medkit is empty")
        self.assertEqual(game.do("undo", "use mend hero", "get hero.medkit.charges"), 0)

    @unittest.skipUnless(shutil.which("c++"), "there is no C++ compiler")
    def test_cpp(self):
        self.swap_for_c("cpp", "mend.cpp")

    @unittest.skipUnless(shutil.which("rustc"), "there is no Rust compiler")
    def test_rust(self):
        self.swap_for_c("rust", "mend.rs")

    @unittest.skipUnless(shutil.which("c++"), "there is no C++ compiler")
    def test_the_macros_mean_the_same_in_cpp(self):
        self.write("wide.cpp", EVERY_MACRO)
        for compiler in filter(shutil.which, ("c++", "clang++")):
            subprocess.run([compiler, *STRICT, INCLUDE, "wide.cpp", "-o", "mods/wide.so"],
                           cwd=self.folder, check=True)
            game = self.dungeon()
            self.assertIn("1 and -3", game.ask("use widen")["messages"])
            self.assertEqual(game.do("show hero")["wide"],
                             {"small": -3, "flag": True, "word": "fire", "whom": "hero", "big": 8})
            game.close()


if __name__ == "__main__":
    main()
