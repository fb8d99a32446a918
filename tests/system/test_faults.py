"""Plugins that crash, exit, hang or eat memory, and the supervisor that goes on after them."""

import contextlib
import fcntl
import json
import os
import re
import shlex
import shutil
import signal
import struct
import subprocess
import termios
import time
import unittest
from pathlib import Path

import harness
import modding

REPEATS = 20 if harness.SOAK else 2
HANGS = ("loop", "sleep")

# Each fault, what is said of it, and the exit status that it gives with no supervisor.
FAULTS = {
    "null_write": ("SIGSEGV", -signal.SIGSEGV),
    "stack_overflow": ("SIGSEGV", -signal.SIGSEGV),
    "abort": ("SIGABRT", -signal.SIGABRT),
    "double_free": ("SIGABRT", -signal.SIGABRT),
    "division": ("SIGFPE", -signal.SIGFPE),
    "exit": ("exit(0)", 0),
    "bare_exit": ("exit(3)", 3),
    "loop": ("a hang", None),
    "sleep": ("a hang", None),
    "allocation": ("endless allocation", None),
}

if harness.SANITIZED:
    del FAULTS["double_free"]  # a finding of ASan's, which ends the run

# The callbacks that `use trip` reaches, and what each is called in a message.
PLACES = {
    "use": "ability 'trip'",
    "check": "ability 'trip'",
    "refresh": "ability 'trip'",
    "look": "ability 'trip'",
    "candidates": "ability 'grope'",
    "wrapper": "wrapper of 'wait'",
    "action": "action 'fall'",
    "listener": "listener 'wince' on tripped",
    "observer": "listener 'count' on fuse.trips",
    "processor": "processor 'ache'",
    "bulk": "processor 'throb'",
}


def arm(place, fault):
    return f"set game.fuse.place = {place}", f"set game.fuse.fault = {fault}"


def faults_of_each_ending():
    """All in the soak. Otherwise a signal, an exit, and a kill by the supervisor."""
    return FAULTS if harness.SOAK else ("abort", "exit", "sleep")


def unread_bytes(pipe):
    return struct.unpack("i", fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)))[0]


def patience(fault):
    return ("--timeout", harness.HANG_SECONDS if fault in HANGS else 60)


class Case(modding.Case):
    small_dungeon = True

    def fail_at(self, game, place, fault, command="use trip"):
        """Returns the error and the notice, having checked that the world is as before."""
        before = game.do(*arm(place, fault), "hash")
        game.notices = []
        error = game.refusal(command)
        self.assertEqual(len(game.notices), 1, game.notices)
        self.assertIn(error, game.notices[0])
        self.assertEqual(game.do("hash"), before)
        return error, game.notices[0]


class Callbacks(Case):
    def test_each_fault_costs_one_command(self):
        places = list(PLACES)
        for number, (fault, (ending, _)) in enumerate(FAULTS.items()):
            game = self.dungeon(*patience(fault))
            for turn in range(REPEATS):
                place = places[(number * REPEATS + turn) % len(places)]
                with self.subTest(fault=fault, place=place):
                    self.assertIn("loaded plugin faulty", self.arrive(game))
                    game.do(*arm("nowhere", "none"), "use trip")
                    error, _ = self.fail_at(game, place, fault)
                    self.assertIn(f"the plugin 'faulty' ended in {ending}", error)
                    self.assertIn(PLACES[place], error)
                    self.assertEqual(game.do("get game.fuse.trips"), turn + 1)
            self.assertEqual(game.close(), 1)
            self.uninstall("faulty")

    def arrive(self, game):
        game.do("hash")
        return self.swap(game, "faulty")

    def test_a_derived_ability_is_laid_to_its_plugin(self):
        self.install("faulty")
        error, _ = self.fail_at(self.dungeon(), "use", "abort", "use stumble")
        self.assertRegex(error, "the plugin 'faulty' ended in SIGABRT.* ability 'stumble'")

    def test_a_query_or_preview_may_be_what_fails(self):
        game = self.dungeon()
        for command in ("legal", "preview use trip"):
            self.arrive(game)
            self.assertIn("'trip'", self.fail_at(game, "check", "null_write", command)[0])

    def test_in_step_mode_the_whole_command_is_taken_back(self):
        self.install("faulty")
        game = self.dungeon()
        before = game.do(*arm("action", "abort"), "hash")
        game.do("step on", "use trip", "step")
        self.assertIn("action 'fall'", game.refusal("step off"))
        self.assertEqual(self.reproduce(game.notices[-1]), -signal.SIGABRT)
        self.assertEqual(game.do("hash"), before)

    def test_a_turn_order(self):
        game = self.dungeon()
        game.do("hash")
        self.swap(game, "faulty", "PLACE=turn_order", "FAULT=none")
        self.assertIn("turn order 'energy'", self.fail_at(game, "turn_order", "abort")[0])
        game.do("use move right")

    def test_a_map_format_before_the_game_has_begun(self):
        self.write("mods/arm.ini", "[patch kind game]\nfuse.place = map\nfuse.fault = abort\n")
        self.install("faulty")
        game = self.dungeon()
        game.do("use move right")
        self.assertRegex(game.notices[-1], "recovered: .*map format 'blot'.*without the plugin")

    def test_a_migration_hook(self):
        self.install("faulty")
        game = self.dungeon()
        before = game.do("use trip", "hash")
        self.install("faulty", "PLACE=migration", "FAULT=null_write", "REVISION=1")
        game.ask("reload")
        self.assertEqual(game.do("hash"), before)
        self.assertRegex(game.notices[-1], "SIGSEGV.*migration of 'fuse'.*last good build;")
        self.assertEqual(self.reproduce(game.notices[-1]), -signal.SIGSEGV)
        game.do("undo", "use trip")

    def test_a_table_is_laid_to_its_provider(self):
        self.install("lender")
        self.install("borrower")
        game = self.dungeon()
        game.do("use borrow")
        self.swap(game, "lender", "ABORT")
        self.assertRegex(game.refusal("use borrow"), "the plugin 'lender' ended in SIGABRT.* "
                                                     "called by the ability 'borrow' of 'borrower'")
        self.assertEqual(game.do("use borrow", "get hero.debt.owed"), 2)

    def test_no_piped_line_is_lost_or_run_twice(self):
        self.install("pouch")
        self.install("faulty")
        earning = ["use earn", "get hero.pouch.coins"] * 150
        for fault in faults_of_each_ending():
            lines = [*arm("action", fault), *earning, "use trip", *earning]
            done = self.turnwise("run", "dungeon", "--mods", "mods", "--json", *patience(fault),
                                 "--map", self.room(), stdin="\n".join(lines), status=1)
            replies = dict(enumerate(map(json.loads, done.stdout.splitlines())))
            self.assertEqual([lines[n] for n in replies if not replies[n]["ok"]], ["use trip"])
            self.assertEqual([replies[n]["value"] for n in replies if lines[n].startswith("get")],
                             list(range(1, 301)))

    def test_a_script_stops_at_the_fault_unless_it_expects_it(self):
        self.install("faulty")
        armed = "\n".join(arm("use", "abort"))
        run = ("run", "dungeon", "script.tw", "--mods", "mods")
        self.write("script.tw", f"{armed}\nuse trip\nget hero.life.hp\n")
        done = self.turnwise(*run, status=1)
        self.assertIn("script.tw:3: the plugin 'faulty'", done.stderr)
        self.assertNotIn("30", done.stdout)
        self.write("script.tw", f'{armed}\nexpect refused "SIGABRT" use trip\nget hero.life.hp\n')
        self.assertIn("30", self.turnwise(*run).stdout)

    def test_the_script_left_behind_reproduces_it(self):
        self.install("faulty")
        for fault, (_, status) in FAULTS.items():
            if status is None:
                continue
            game = self.dungeon("--seed", 77)
            game.do("use move right", "restart", "use move down", "use trip", "retry", "undo")
            _, notice = self.fail_at(game, "listener", fault)
            script = Path(notice.rpartition("this script reproduces it: ")[2])
            self.assertEqual(script.parent, self.folder / ".local/state/turnwise/crashes")
            words = shlex.split(script.read_text().splitlines()[1].replace("THIS_FILE", "-"))[2:]
            script.write_text(script.read_text().replace("\nuse trip\n", "\nhash\nuse trip\n"))
            words[words.index("-")] = script
            again = subprocess.run([harness.HEADLESS, *words, "--json"], cwd=self.mods, text=True,
                                   env=harness.plain_faults(self.env), capture_output=True,
                                   timeout=harness.PATIENCE)
            self.assertEqual(again.returncode, status, again.stderr)
            self.assertEqual(json.loads(again.stdout.splitlines()[-1])["value"], game.do("hash"))


class Loading(Case):
    def test_each_fault_in_a_constructor_or_set_up_keeps_the_old_build(self):
        for number, (fault, (ending, status)) in enumerate(harness.sample(FAULTS.items(), 4)):
            self.install("faulty")
            game = self.dungeon(*patience(fault))
            for turn in harness.sample(range(REPEATS), 1):
                place = ("constructor", "setup")[(number + turn) % 2]
                with self.subTest(fault=fault, place=place):
                    before = game.do("use trip", "hash")
                    said = self.swap(game, "faulty", f"PLACE={place}", f"FAULT={fault}")
                    self.assertIn("refused faulty.so (the old build keeps running)", said)
                    self.assertIn(f"it ended in {ending}", said)
                    if status is not None:
                        self.assertEqual(self.reproduce(said), status)
                    self.assertEqual(game.do("hash"), before)
            game.close()

    def test_a_mod_that_fails_from_the_start_is_left_out(self):
        self.install("faulty", "PLACE=constructor", "FAULT=null_write")
        self.install("pouch")
        game = self.dungeon()
        game.do("use earn")
        self.assertRegex(game.notices[0], "refused faulty.so: .*SIGSEGV")
        self.assertEqual(self.reproduce(game.notices[0]), -signal.SIGSEGV)

    def test_a_set_up_that_gets_past_the_probe(self):
        for fault in ("abort", "loop"):
            self.install("faulty")
            game = self.dungeon(*patience(fault))
            before = game.do("use trip", "hash")
            self.install("faulty", "PLACE=after_probe", f"FAULT={fault}")
            game.ask("reload")
            self.assertEqual(game.do("hash"), before)
            self.assertRegex(game.notices[-1], f"faulty.so ended in {FAULTS[fault][0]}.*last good")
            game.do("use trip")
            game.close()
            (self.folder / "probed").unlink()

    def test_a_destructor_loses_nothing_in_a_swap_or_at_the_end(self):
        for fault in harness.sample(("abort", "loop"), 1):
            self.install("faulty", "PLACE=destructor", f"FAULT={fault}")
            game = self.dungeon(*patience(fault), "--save", f"{fault}.save")
            before = game.do("use trip", "hash")
            self.assertEqual(game.close(), 0)
            game = self.dungeon(*patience(fault), "--save", f"{fault}.save")
            self.assertEqual(game.do("hash"), before)
            self.install("faulty")
            game.ask("reload")
            self.assertEqual(game.do("hash"), before)
            self.assertIn(f"faulty.so ended in {FAULTS[fault][0]}", game.notices[-1])
            game.do("use trip")
            game.close()


class GoingOn(Case):
    def upgraded(self, *defines):
        self.install("faulty", "HARMLESS")
        game = self.dungeon()
        game.do("use trip")
        self.assertIn("swapped", self.swap(game, "faulty", *defines))
        return game

    def test_with_the_last_good_build(self):
        game = self.upgraded()
        self.assertIn("last good build", self.fail_at(game, "use", "null_write")[1])
        self.assertEqual(game.do("use trip", "get game.fuse.trips"), 2)
        self.assertEqual(game.do("undo 4", "get game.fuse.trips"), 0)

    def test_not_with_a_build_that_never_ran(self):
        game = self.upgraded("PLACE=elsewhere", "FAULT=none")
        self.assertIn("swapped", self.swap(game, "faulty"))
        self.fail_at(game, "use", "abort")
        self.assertEqual(game.do("use trip", "get game.fuse.trips"), 2)

    def test_without_the_plugin_until_it_is_rebuilt(self):
        self.install("faulty")
        game = self.dungeon()
        self.assertIn("without the plugin", self.fail_at(game, "use", "null_write")[1])
        self.assertEqual(game.reload(), "")
        self.assertIn("no ability", game.refusal("use trip"))
        self.assertIn("loaded", self.swap(game, "faulty", "HARMLESS"))
        self.assertEqual(game.do("use trip", "get game.fuse.trips"), 1)

    def test_not_with_an_old_build_that_would_drop_a_value(self):
        game = self.upgraded("WIDER")
        game.do("set game.fuse.bruises = 4")
        self.assertIn("without the plugin", self.fail_at(game, "use", "abort")[1])
        self.swap(game, "faulty", "WIDER", "HARMLESS")
        self.assertEqual(game.do("use trip", "get game.fuse.bruises"), 4)

    def test_not_with_an_old_build_of_an_earlier_revision(self):
        game = self.upgraded("REVISION=1")
        self.assertIn("without the plugin", self.fail_at(game, "use", "abort")[1])

    def own_game(self, more=""):
        shutil.copytree(harness.ROOT / "config" / "dungeon", self.folder / "own")
        file = self.folder / "own" / "game.ini"
        file.write_text(file.read_text().replace("plugins = ", "plugins = faulty, ") + more)
        self.install("faulty", folder="own/plugins")

    def test_with_a_plugin_of_the_game_itself(self):
        self.own_game()
        game = self.game("own")
        for _ in range(8):
            self.assertIn("the game needs the plugin", self.fail_at(game, "action", "abort")[1])
        game.do(*arm("nowhere", "none"), "use trip")

    def test_restarts_are_bounded(self):
        self.own_game("[patch kind game]\nfuse.place = map\nfuse.fault = abort\n")
        done = self.turnwise("run", "own", "--map", self.room(), stdin="hash\n", status=2)
        self.assertRegex(done.stderr, "giving up after 5 restarts.*'faulty'.*SIGABRT.*'blot'")

    def test_a_host_killed_from_outside_blames_nobody(self):
        self.install("pouch")
        game = self.dungeon()
        before = game.do("use earn", "hash")
        self.kill_host(modding.host_of(game))
        self.assertEqual(game.do("hash"), before)
        self.assertRegex(game.notices[-1], "SIGKILL.* outside any plugin call; the game goes on$")
        game.do("use earn")

    def test_a_host_that_dies_in_answering_does_not_run_the_line_again(self):
        self.install("pouch")
        game = self.dungeon()
        game.do("hash")
        host = modding.host_of(game)
        fcntl.fcntl(game.process.stdout, fcntl.F_SETPIPE_SZ, 4096)
        count = 4096
        game.send(*["use earn"] * count)
        # Nobody reads its answers, so in the end it blocks in writing one.
        self.wait_for(lambda: unread_bytes(game.process.stdout) > 4000)
        self.kill_host(host)
        self.assertTrue(all(game.reply()["ok"] for _ in range(count)))
        self.assertEqual(game.do("get hero.pouch.coins"), count)

    @contextlib.contextmanager
    def stopped(self, pid):
        os.kill(pid, signal.SIGSTOP)
        try:
            self.wait_for(lambda: harness.is_in_state(pid, "T"))
            yield
        finally:
            os.kill(pid, signal.SIGCONT)

    def test_a_stopped_host_has_not_hung(self):
        self.install("faulty")
        game = self.dungeon(*patience("sleep"))
        game.do(*arm("use", "sleep"))
        host = modding.host_of(game)
        # The supervisor is held, so that it counts no time before the host is stopped.
        with self.stopped(game.process.pid):
            game.send("use trip")
            self.wait_for(lambda: not unread_bytes(game.process.stdin)
                          and harness.is_in_state(host, "S"))
            with self.stopped(host):
                game.process.send_signal(signal.SIGCONT)
                time.sleep(2 * harness.HANG_SECONDS)
                self.assertTrue(harness.is_in_state(host, "T"))
        self.assertIn("a hang", game.reply()["error"])


@unittest.skipUnless(harness.SANITIZED, "it needs a sanitizer")
class Sanitizer(Case):
    def test_a_finding_ends_the_run(self):
        for fault, flags, said in (("double_free", [], "attempting double-free"),
                                   ("null_write", ["-fsanitize=address"], "SEGV on unknown"),
                                   ("division", ["-fsanitize=undefined"], "division by zero")):
            self.compile("faulty", "mods/faulty.so", *flags)
            done = self.turnwise("run", "dungeon", "--mods", "mods", status=99,
                                 stdin="\n".join([*arm("use", fault), "use trip"]))
            self.assertIn(said, done.stderr)
            self.assertNotIn("recovered", done.stderr)


class Store(Case):
    def test_it_is_private_and_removed_at_the_end(self):
        game = self.dungeon()
        game.do("hash")
        folders = [self.store(), *self.store().iterdir()]
        self.assertEqual([folder.stat().st_mode & 0o777 for folder in folders], [0o700, 0o700])
        game.close()
        self.assertEqual(list(self.store().iterdir()), [])

    def test_the_next_run_clears_up_after_one_that_was_killed_but_not_a_live_one(self):
        killed, live = self.dungeon("--no-supervisor"), self.dungeon()
        killed.do("hash")
        live.do("hash")
        killed.process.kill()
        killed.process.wait()
        self.turnwise("run", "dungeon")
        self.assertEqual(len(list(self.store().iterdir())), 1)
        live.do("use wait")

    def test_a_folder_that_others_can_write_is_refused(self):
        self.store().mkdir()
        self.store().chmod(0o777)
        done = self.turnwise("run", "dungeon", status=2)
        self.assertIn("not a folder private to you", done.stderr)

    def test_only_the_latest_scripts_are_kept(self):
        for number in range(30):
            self.write(f".local/state/turnwise/crashes/2001{number:04}-dungeon.tw", "")
        self.install("faulty")
        self.fail_at(self.dungeon(), "use", "abort")
        kept = sorted((self.folder / ".local/state/turnwise/crashes").iterdir())
        self.assertEqual((len(kept), kept[0].name), (20, "20010011-dungeon.tw"))


class Debugging(Case):
    def test_with_no_supervisor_a_crash_is_a_crash(self):
        self.install("faulty")
        self.env = harness.plain_faults(self.env)
        self.turnwise("run", "dungeon", "--mods", "mods", "--no-supervisor",
                      stdin="\n".join([*arm("use", "null_write"), "use trip"]),
                      status=-signal.SIGSEGV)

    @unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
    def test_a_breakpoint_is_hit_in_a_swapped_plugin(self):
        self.install("pouch")
        self.write("next.so", self.build("pouch", "STEP=10"))
        self.write("script.tw", "use earn\nreload\nuse earn\nuse earn\n")
        steps = ["set breakpoint pending on", "break earn", "run",
                 "shell mv next.so mods/pouch.so", "continue", "continue", "next",
                 "print own->coins", "kill"]
        done = subprocess.run(
            ["gdb", "-batch", "-nx", "-iex", "set debuginfod enabled off",
             *(word for step in steps for word in ("-ex", step)), "--args",
             harness.TURNWISE, "run", "dungeon", "script.tw", "--mods", "mods", "--no-supervisor"],
            cwd=self.folder, env=self.env, text=True, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=harness.PATIENCE)
        if re.search("ptrace: Operation not permitted|Could not trace", done.stdout):
            self.skipTest("gdb may not trace processes here")
        self.assertEqual(len(re.findall(r"Breakpoint \S+ earn .*pouch\.c", done.stdout)), 3,
                         done.stdout)
        self.assertIn("$1 = 11", done.stdout)


class Stopping(harness.Case):
    def test_a_request_to_stop_as_a_host_starts_is_no_fault(self):
        self.env.update(harness.preloading(self.env, "stop_at_fork"))
        done = self.turnwise("run", "reversi", status=128 + signal.SIGTERM)
        self.assertEqual(done.stderr, "")


if __name__ == "__main__":
    harness.main()
