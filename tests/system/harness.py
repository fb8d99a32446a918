"""Running the built program from a test, in a folder and a home of its own."""

import contextlib
import json
import os
import resource
import select
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TURNWISE_BUILD", ROOT / "build"))
TURNWISE = BUILD / "turnwise"
HEADLESS = BUILD / "turnwise-headless"  # the same with no window, which starts much sooner
OUTSIDE = Path(os.environ.get("TURNWISE_OUTSIDE", ROOT.parent / "shared" / "outside"))
GAMES = sorted(path.parent.name for path in ROOT.glob("config/*/game.ini"))
SANITIZED = "TURNWISE_SANITIZED" in os.environ
COUNTED = "TURNWISE_COUNTED" in os.environ  # for coverage
SOAK = "TURNWISE_SOAK" in os.environ
PATIENCE = 60  # seconds; only a hung program meets it
# For --timeout where a plugin is to hang. It leaves out waits for a processor, so load is safe.
HANG_SECONDS = 0.5 if SANITIZED or COUNTED else 0.2
BLANK = "\n"  # a file that says nothing; an empty one is waited for, as if it were being written
only_in_soak = unittest.skipUnless(SOAK, "it has no short form; ./run soak runs it")


def needs_outside(test):
    """Such tests run apart, under the flag --outside, so that ctest shows them when skipped."""
    test.outside = True
    return unittest.skipUnless(OUTSIDE.is_dir(), f"no outside test data in {OUTSIDE}")(test)


def sample(cases, count):
    """All the cases in the soak, and otherwise so many of them, evenly spread."""
    cases = list(cases)
    if SOAK or len(cases) <= count:
        return cases
    return [cases[number * len(cases) // count] for number in range(count)]


def environment(home):
    """With no display, and nothing of the user's own settings or saves."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "SDL_"))}
    kept["LANGUAGE"] = "en"
    kept.pop("DISPLAY", None)
    kept.pop("WAYLAND_DISPLAY", None)
    # So that a sanitizer's report is never taken for a refused command.
    return {**kept, "HOME": str(home), "TMPDIR": str(home), "ASAN_OPTIONS": "exitcode=99",
            "UBSAN_OPTIONS": "exitcode=99:print_stacktrace=1"}


def plain_faults(env):
    """For a fault made on purpose that ASan would report: the signal is to end the process."""
    return {**env, "ASAN_OPTIONS": env["ASAN_OPTIONS"] + ":handle_segv=0:handle_sigfpe=0"}


def preloading(env, name):
    """The variables to add to `env` so that programs load tests/preload/NAME.c."""
    return {"LD_PRELOAD": str(BUILD / "tests" / f"{name}.so"),
            "ASAN_OPTIONS": env["ASAN_OPTIONS"] + ":verify_asan_link_order=0"}


def children(pid):
    return list(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def is_in_state(pid, letter):
    """S is asleep, and T is stopped."""
    return f"State:\t{letter}" in Path(f"/proc/{pid}/status").read_text()


def limit_files(pid, size):
    """To that process the disk is full once a file has `size` bytes. None lifts the limit."""
    hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size or hard, hard))


class Game:
    """A running `turnwise run ... --json`."""

    def __init__(self, case, arguments, verb="run", **popen):
        self.case = case
        self.errors = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            case.command(verb, *arguments, "--json"), cwd=case.folder, env=case.env,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.errors, bufsize=0, **popen)
        self.unread = b""
        self.notices = []
        case.addCleanup(self.kill)

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    def reply(self):
        while b"\n" not in self.unread:
            ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
            more = self.process.stdout.read(65536) if ready else b""
            self.case.assertTrue(more, f"no reply; it said: {self.stderr()}")
            self.unread += more
        line, self.unread = self.unread.split(b"\n", 1)
        reply = json.loads(line)
        self.notices += reply.get("notices", [])
        return reply

    def ask(self, line):
        self.send(line)
        return self.reply()

    def do(self, *lines):
        """The value of the last command. All must succeed."""
        for line in lines:
            reply = self.ask(line)
            self.case.assertTrue(reply["ok"], f"{line}: {reply}; notices: {self.notices}")
        return reply["value"]

    def refusal(self, line):
        reply = self.ask(line)
        self.case.assertFalse(reply["ok"], f"{line}: {reply}")
        return reply["error"]

    def reload(self):
        """What it has to say of the files as they are now, as one string."""
        self.notices = []
        self.do("reload")
        return "\n".join(self.notices)

    def stderr(self):
        return os.pread(self.errors.fileno(), 1 << 20, 0).decode(errors="replace")

    def close(self):
        """Ends its input, and returns its exit status."""
        self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self.case.assertIn(status, (0, 1), self.stderr())
        return status

    def kill(self):
        try:
            if self.process.poll() is None:
                self.close()
        finally:
            self.process.kill()
            self.process.wait()
            for file in (self.process.stdin, self.process.stdout, self.errors):
                file.close()


class Case(unittest.TestCase):
    supervised = True  # see main

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="turnwise-test-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.mods = self.folder / "mods"
        self.mods.mkdir()
        self.env = environment(self.folder)

    def command(self, *arguments, program=HEADLESS):
        words = [str(program), *map(str, arguments)]
        if not self.supervised and words[1] in ("run", "play", "serve", "join"):
            words.insert(2, "--no-supervisor")
        return words

    def turnwise(self, *arguments, stdin="", status=0, **popen):
        """Runs it to its end, and checks its exit status."""
        done = subprocess.run(
            self.command(*arguments), cwd=self.folder, env=self.env, input=stdin,
            capture_output=True, text=True, timeout=PATIENCE, **popen)
        self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr)
        return done

    def said(self):
        """What there is to show when a wait fails."""
        return ""

    def wait_for(self, condition):
        """Returns its value. Asking may be costly, so it rests for longer than that took."""
        deadline = (asked := time.monotonic()) + PATIENCE
        while not (value := condition()):
            if time.monotonic() > deadline:
                self.fail(f"it never came about; {self.said()}")
            time.sleep(min(0.01 + 3 * (time.monotonic() - asked), 0.1))
            asked = time.monotonic()
        return value

    def kill_host(self, host):
        """Once it waits for input: until then it has not noted that its last answer was sent."""
        self.wait_for(lambda: is_in_state(host, "S"))
        os.kill(host, signal.SIGKILL)
        self.wait_for(lambda: not Path(f"/proc/{host}").exists())

    def kill_group(self, process):
        """A host may outlive its supervisor, and has the save and the port until it has ended."""
        handles = []
        for child in children(process.pid):
            with contextlib.suppress(ProcessLookupError):
                handles.append(os.pidfd_open(child))
        os.killpg(process.pid, signal.SIGKILL)
        for handle in handles:
            select.select([handle], [], [], PATIENCE)
            os.close(handle)
        return process.wait()

    def reproduce(self, notice, env=None):
        """Runs the script that a notice names, as its second line says, for the exit status."""
        script = Path(notice.rpartition("this script reproduces it: ")[2].splitlines()[0])
        words = shlex.split(script.read_text().splitlines()[1])[2:]
        program = TURNWISE if env and "DISPLAY" in env else HEADLESS
        return subprocess.run([program, *(script if w == "THIS_FILE" else w for w in words)],
                              env=plain_faults(env or self.env), capture_output=True,
                              timeout=PATIENCE).returncode

    def game(self, *arguments, **popen):
        return Game(self, arguments, **popen)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def sql(self, save, statement):
        with contextlib.closing(sqlite3.connect(self.folder / save)) as database, database:
            return database.execute(statement).fetchall()

    def logged(self, save):
        """The commands in a save."""
        return [text for text, in self.sql(save, "SELECT text FROM commands ORDER BY number")]

    def compile(self, source, output, *flags):
        """Builds a plugin with the README's one command. A bare name is a fixture's."""
        if isinstance(source, str) and not source.endswith(".c"):
            source = ROOT / "tests" / "fixtures" / f"{source}.c"
        subprocess.run(["cc", "-shared", "-fPIC", "-I", ROOT / "plugin_api" / "include", *flags,
                        source, "-o", output], cwd=self.folder, check=True)
        return self.folder / output


class Loader(unittest.TestLoader):
    outside = "--outside" in sys.argv

    def getTestCaseNames(self, case):
        return [name for name in super().getTestCaseNames(case)
                if hasattr(getattr(case, name), "outside") == self.outside]


def main(supervised=True):
    """Exits with 77, which ctest shows as skipped, if every test was. A file whose tests need no
    recovery from a fault may turn the supervisor off, outside the soak, so that games start sooner.
    """
    Case.supervised = supervised or SOAK
    words = [word for word in sys.argv if word != "--outside"]
    result = unittest.main(argv=words, testLoader=Loader(), exit=False, verbosity=2).result
    if not result.wasSuccessful() or not result.testsRun:
        sys.exit(1)
    sys.exit(77 if len(result.skipped) >= result.testsRun else 0)
