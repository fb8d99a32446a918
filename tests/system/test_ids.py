"""TW_ID: ids that a plugin names where it uses them."""

import shutil
import subprocess

from harness import ROOT, main
from modding import Case

HEADER = """#include <turnwise/plugin.h>
static inline tw_value health(tw_ctx *tw, tw_object o) { return tw_read(tw, o, TW_ID(field, HP)); }
static inline tw_part never_called(void) { return TW_ID(part, "nonsense"); }
tw_status measure(tw_ctx *tw, const tw_use *use);
"""
FIRST = """#include "gauge.h"
TW_PLUGIN("gauge", "1.0.0", "needs = life");
TW_CONTENT("[patch kind hero]\\n parts += gauge\\n abilities += measure\\n");
typedef struct { int32_t hp, extra; } Gauge;
void tw_setup(tw_ctx *tw) {
    const tw_part own = TW_PART(tw, "gauge", Gauge, TW_FIELD(Gauge, hp, 0),
                                TW_FIELD(Gauge, extra, -1));
    if (own.id != TW_ID(part, "gauge").id)
        tw_fail(tw, "the ids differ");
    TW_ABILITY(tw, .name = "measure", .use = measure);
}
"""
SECOND = """#include "gauge.h"
tw_status measure(tw_ctx *tw, const tw_use *use) {
    tw_write(tw, use->actor, TW_ID(field, "gauge.extra"), TW_OPTIONAL_ID(tw, part, "extra").id > 0);
    return tw_write(tw, use->actor, TW_ID(field, "gauge.hp"), health(tw, use->actor));
}
"""


class Ids(Case):
    def build(self, field, compiler="cc", *flags):
        self.write("gauge.h", HEADER)
        subprocess.run([compiler, "-shared", "-fPIC", f"-I{ROOT / 'plugin_api' / 'include'}",
                        f'-DHP="{field}"', *flags, self.write("first.c", FIRST),
                        self.write("second.c", SECOND), "-o", self.mods / "gauge.so"], check=True)

    def test_a_swap_finds_them_anew_and_a_misspelt_one_is_refused(self):
        self.build("life.hp")
        game = self.dungeon()
        game.do("set hero.life.hp = 3", "set hero.life.max = 77")
        self.assertEqual(game.do("use measure", "get hero.gauge.hp"), 3)
        self.build("life.mxa")
        self.assertIn("gauge.so: gauge.h:2: no field is called 'life.mxa'; did you mean "
                      "'life.max'?",
                      game.reload())
        self.assertEqual(game.do("set hero.life.hp = 4", "use measure", "get hero.gauge.hp"), 4)
        self.build("life.max", shutil.which("clang") or "cc", "-O2", "-fdata-sections",
                   "-Wl,--gc-sections")
        self.assertIn("swapped plugin gauge", game.reload())
        self.assertEqual(game.do("use measure", "get hero.gauge.hp"), 77)

    def test_an_optional_one_follows_the_content_in_use(self):
        self.build("life.hp")
        game = self.dungeon()
        self.assertEqual(game.do("use measure", "get hero.gauge.extra"), 0)
        self.write("mods/extra.ini", "[part extra]\n[kind odd]\nparts = nonsense\n")
        self.assertIn("nonsense", game.reload())
        self.assertEqual(game.do("use measure", "get hero.gauge.extra"), 0)
        self.write("mods/extra.ini", "[part extra]\n")
        game.reload()
        self.assertEqual(game.do("use measure", "get hero.gauge.extra"), 1)


if __name__ == "__main__":
    main()
