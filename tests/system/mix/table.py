"""Two matches that are given the same commands and mods, and differ only in a secret."""

import contextlib
import dataclasses
import subprocess

from harness import HEADLESS, PATIENCE
from mix import hosts

SAVES = ("first.save", "second.save")


class Broken(AssertionError):
    """A check failed."""

    def __init__(self, check, detail):
        super().__init__(f"{check}: {detail}")
        self.check = check


def differences(old, new, path=""):
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from differences(old.get(key), new.get(key), f"{path}.{key}" if path else key)
    elif old != new:
        yield f"{path}: {old} -> {new}"


def expect_same(check, old, new):
    if old != new:
        found = list(differences(vars(old), vars(new)))
        raise Broken(check, "; ".join(found[:6]) + f" ({len(found)} in all)")


class Table:
    """What steps act on. All that they do through it is written to `script`."""

    def __init__(self, case, content, script, tally):
        self.case, self.script, self.tally = case, script, tally
        self.content, self.files = content, {}
        self.sort, self.hosts = hosts.Local, []
        self.tag = 0  # the actors' stock.tag, which only --set gives
        self.insider = None  # a seat that knows how the matches differ
        self.keepsakes = {}  # the player's own files, and their bytes
        self.saved = None, None  # the last copy of the save that was opened, and its state
        self.write_files()

    @property
    def served(self):
        return self.sort is hosts.Served

    def arguments(self, save):
        return [self.content.game.name, "--mods", "mods", "--save", save]

    def open(self, *flags):
        words = ["serve" if self.served else "run", *self.arguments(SAVES[0]), *flags]
        self.script.append(f"$ turnwise {' '.join(map(str, words))}")
        self.hosts = [self.sort(self.case, [*self.arguments(save), *flags]) for save in SAVES]
        self.expect_mods_loaded()

    def expect_mods_loaded(self):
        for said in [host.notices() for host in self.hosts]:
            if "refused" in said and not self.content.spoilt:
                raise Broken("good edit", said)

    def close(self, kill=False):
        self.compare_seats()
        self.script.append("(killed)" if kill else "(closed)")
        while self.hosts:
            host = self.hosts.pop()
            host.kill() if kill else host.close()

    def turnwise(self, *words, lines=()):
        return subprocess.run([HEADLESS, *words], cwd=self.case.folder, env=self.case.env,
                              input="".join(f"{line}\n" for line in lines), text=True,
                              capture_output=True, timeout=PATIENCE)

    def visit(self, *words, lines=()):
        """A `run` of just those commands. It may be refused, but may not crash."""
        self.script.append(f"$ turnwise run {' '.join(words)}  # given {list(lines)}")
        done = self.turnwise("run", *words, lines=lines)
        self.case.assertIn(done.returncode, (0, 1, 2), done.stderr)

    def mover(self):
        return [host.mover() for host in self.hosts][0]

    def hash(self):
        """Like every query it goes to both matches, so that their seats are told the same."""
        return [host.hash() for host in self.hosts][0]

    def ask(self, line, seat=None, second_line=None):
        """Gives a command in both matches, and returns the first's reply."""
        before = self.hash()
        self.script.append(f"{seat}: {line}" if seat and self.served else line)
        if second_line:
            self.script[-1] += f"  # in the second match: {second_line}"
        reply = self.hosts[0].ask(line, seat)
        self.hosts[1].ask(second_line or line, seat)
        self.tally["served " * self.served + (line.split()[0] if reply["ok"] else "refusal")] += 1
        if not reply["ok"]:
            self.script[-1] += f"  # refused: {reply['error']}"
            # A sealed round that fails is taken back, and then the host gives a command of its own.
            if (self.hash() != before
                    and self.case.logged(self.copy_save())[-1:] != ["reopen_round"]):
                raise Broken("refusal", f"'{line}' was refused, and changed the hash")
        return reply

    def query(self, line):
        """The value of a command that changes nothing, or None."""
        return [host.ask(line) for host in self.hosts][0].get("value")

    def change(self, **settings):
        """Rewrites the mods, and has any open match take them up."""
        self.content = dataclasses.replace(self.content, **settings)
        self.script.append("(mods: " + ", ".join(
            f"{key} = {sorted(value) if isinstance(value, frozenset) else value}"
            for key, value in settings.items()) + ")")
        self.write_files()

    @contextlib.contextmanager
    def changed(self, **settings):
        old = {key: getattr(self.content, key) for key in settings}
        self.change(**settings)
        yield
        self.change(**old)

    def shrink_actors(self):
        """Before a step that must start a level, whose map may have no room for large actors."""
        sizes = {line for line in self.content.tweaks if line.startswith("size")}
        if sizes:
            self.change(tweaks=self.content.tweaks - sizes)

    def write_files(self):
        files = self.content.files(self.case.build)
        for host in self.hosts:
            host.notices()
        changed = {name for name in {*files, *self.files}
                   if files.get(name) != self.files.get(name)}
        # A plugin's file in one language takes the place of that in another as one change.
        for mod in sorted({name.partition(".")[0] for name in changed}):
            for name in sorted(changed, key=lambda name: name in files):
                if name.startswith(f"{mod}.") and name in files:
                    self.case.write("draft", files[name]).rename(self.case.mods / name)
                elif name.startswith(f"{mod}."):
                    (self.case.mods / name).unlink()
            for host in self.hosts:
                host.reload()
            self.expect_mods_loaded()
        self.files = files

    def keep(self, name):
        self.keepsakes[name] = (self.case.folder / name).read_bytes()

    def state(self):
        """A server tells nobody the true state, so there it is read from the save."""
        return self.saved_state() if self.served else hosts.state_of(self.hosts[0].game)

    def save_bytes(self):
        """The first save and its log as a kill would leave them, though the host may be syncing."""
        def read():
            files = {}
            for suffix in ("", "-wal"):
                with contextlib.suppress(FileNotFoundError):
                    files[suffix] = (self.case.folder / (SAVES[0] + suffix)).read_bytes()
            return files

        old, new = None, read()
        while old != new:
            old, new = new, read()
        return new

    def copy_save(self, files=None):
        for stale in self.case.folder.glob("copy.save*"):
            stale.unlink()
        for suffix, data in (files or self.save_bytes()).items():
            self.case.write(f"copy.save{suffix}", data)
        return "copy.save"

    def saved_state(self, files=None):
        """What the save opens to with today's mods; or an earlier result of save_bytes does."""
        inputs = files or self.save_bytes(), self.files
        if inputs != self.saved[0]:
            game = self.case.game(*self.arguments(self.copy_save(inputs[0])), "--no-supervisor")
            try:
                self.saved = inputs, hosts.state_of(game)
            except (AssertionError, BrokenPipeError):
                raise Broken("reopening", f"the save does not open: {game.stderr()}") from None
            game.kill()
        return self.saved[1]

    def compare_seats(self):
        first, second = (host.told(self.insider) for host in self.hosts)
        for one, other in zip([*first, b""], [*second, b""]):
            if one != other:
                at = next(i for i in range(len(one) + 1) if one[i:i + 1] != other[i:i + 1])
                one, other = (line[max(at - 150, 0):at + 80] for line in (one, other))
                raise Broken("secret", f"a seat is told\n  {one}\nin one match, and\n  {other}")
