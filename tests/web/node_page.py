"""Running the engine in WebAssembly from a test, through page.js."""

import json
import select
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))
import harness  # noqa: E402

RUNTIME = harness.BUILD / "web"
HANG_MS = 3000


class NodePage:
    """Has the bundled games. It is asked as a harness.Game is."""

    def __init__(self, case):
        self.case = case
        self.notices = []
        self.errors = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            ["node", Path(__file__).with_name("page.js"), RUNTIME, str(HANG_MS)],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.errors, text=True)
        case.addCleanup(self.close)
        self.call("put", harness.ROOT / "config", "/turnwise/games")

    def call(self, *call):
        print(json.dumps(call, default=str), file=self.process.stdin, flush=True)
        ready = select.select([self.process.stdout], [], [], 5 * harness.PATIENCE)[0]
        line = self.process.stdout.readline() if ready else ""
        self.case.assertTrue(line, f"no answer to {call}; it said: {self.stderr()}")
        answer = json.loads(line)
        self.notices += answer.get("notices", []) if isinstance(answer, dict) else []
        return answer

    def open(self, *arguments, verb="play"):
        answer = self.call("open", list(map(str, arguments)), verb)
        self.case.assertTrue(answer["ok"], f"{answer}; it said: {self.stderr()}")
        return self

    def ask(self, line):
        return self.call("run", line)

    do = harness.Game.do
    refusal = harness.Game.refusal
    stderr = harness.Game.stderr

    def download(self, path):
        self.call("get", self.call("savePath"), path)
        return path

    def close(self):
        self.process.kill()
        self.process.wait()
        for file in (self.process.stdin, self.process.stdout, self.errors):
            file.close()
