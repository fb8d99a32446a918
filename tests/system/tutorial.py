"""Following a page of the manual as its reader would."""

import re
import subprocess
from pathlib import Path

from harness import PATIENCE, SOAK


def follow(case, page: Path, leave_out: str | None = None) -> None:
    """Runs each `sh` block that does not hold the text `leave_out`. Any other block goes in the
    file that the words before it end by naming: at its end if they say "Add to", and else in its
    place. Only the soak lets `check` play all its matches."""
    steps = re.findall(r"(?ms)(.*?)^```(\w+)\n(.*?)^```", page.read_text())
    case.assertGreater(len(steps), 5)
    for words, language, block in steps:
        if leave_out and leave_out in block:
            continue
        if language == "sh":
            if not SOAK:
                block = re.sub(r"turnwise check \S+", r"\g<0> --matches 2", block)
            done = subprocess.run(["bash", "-ec", block], cwd=case.folder, env=case.env, text=True,
                                  input="quit\n", capture_output=True, timeout=10 * PATIENCE)
            case.assertEqual(done.returncode, 0, block + done.stdout + done.stderr)
            case.assertNotRegex(done.stderr, "warning|refused|not built", block)
            continue
        adds, name = re.search(r"(Add to\s+)?`([^`]+)`:\s*$", words).groups()
        with (case.folder / name).open("a" if adds else "w") as file:
            file.write("\n" + block if adds else block)
