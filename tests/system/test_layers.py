""".ci/check_layers.py, on small trees that break its rules."""

import subprocess
import sys

from harness import ROOT, Case, main


class Layers(Case):
    def check(self, *flags):
        return subprocess.run([sys.executable, ROOT / ".ci" / "check_layers.py", "tree", *flags],
                              cwd=self.folder, capture_output=True, text=True)

    def test_it_catches_a_forbidden_include(self):
        self.write("tree/host/world/a.c", '#include "turn/queue.h"\n#include "base/text.h"\n')
        self.write("tree/plugins/g/p/p.c",
                   '#include "world/world.h"\n#include <q/private.h>\n')
        self.write("tree/plugins/h/q/private.h", "")
        done = self.check()
        self.assertEqual(done.returncode, 1)
        self.assertEqual([line.split(": ")[0] for line in done.stderr.splitlines()],
                         ["host/world/a.c:1", "plugins/g/p/p.c:1", "plugins/g/p/p.c:2"])

    def test_it_catches_a_plugin_that_is_written_for_one_shape_of_grid(self):
        asking = ["shape == TW_SQUARES", "tw_is_shifted(shape, cell)", "tw_directions(tw) == 6",
                  "4 != tw_directions(tw)", "if (tw_grid_shape(tw))", "lattice->sides > 4",
                  "abs(a.x - b.x)", "dx * dx + dy * dy", "(tw_cell){at.x, at.y + 1, 0}",
                  "{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}", "x + (way == 0) - (way == 1)",
                  "square % 8", "cells & 0xfefefefefefefefeU"]
        passing = ["tw_position(tw_grid_shape(tw), cell)", "way <= tw_directions(tw)",
                   "cells[cell.y * width + cell.x]"]
        self.write("tree/plugins/g/p/p.c", "\n".join(asking + passing))
        done = self.check()
        self.assertEqual([line.split(": ")[1] for line in done.stderr.splitlines()], asking)

    def test_it_catches_calls_that_a_layer_may_not_make(self):
        calls = {"world/a.c": "strlen in_turn getpid sqlite3_step in_os", "turn/b.c": "",
                 "os/c.c": "open fork", "check/d.c": "fork",
                 "view/e.c": "fprintf in_os __open64_2 getenv"}
        for file, names in calls.items():
            layer = file.split("/")[0]
            self.write(f"tree/host/{file}",
                       "".join(f"void {name}(void);" for name in names.split())
                       + f"void in_{layer}(void) {{"
                       + "".join(f"{name}();" for name in names.split()) + "}")
            target = "core" if layer in ("world", "turn") else "host"
            built = f"built/host/CMakeFiles/{target}.dir/{file}.o"
            self.write(built, "")
            subprocess.run(["cc", "-fno-builtin", "-c", f"tree/host/{file}", "-o", built],
                           cwd=self.folder, check=True)
        self.write("tree/host/match/unbuilt.c", "")
        done = self.check("--build", "built")
        self.assertEqual(done.returncode, 1)
        self.assertEqual([": ".join(line.split(": ")[:2]) for line in done.stderr.splitlines()],
                         ["host/match/unbuilt.c: is not built as part of 'core'",
                          "host/view/e.c: getenv", "host/view/e.c: open",
                          "host/world/a.c: getpid", "host/world/a.c: in_os",
                          "host/world/a.c: sqlite3_step"])


if __name__ == "__main__":
    main()
