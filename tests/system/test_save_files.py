"""What players, tools and accidents do to a save's file, while it is open and after a kill."""

import contextlib
import os
import shutil
import signal
import sqlite3
import subprocess

import harness
import modding
from modding import SAVE

LOG = f"{SAVE}-wal"
MOVES = ("use move right", "use wait", "use move left")


class Case(modding.Saving):
    small_dungeon = True

    def killed(self, *lines, save=SAVE):
        """As `played`, but it is killed, and so leaves its log."""
        game = self.open(save, "--no-supervisor")
        final = game.do(*lines, "hash")
        game.process.kill()
        game.process.wait()
        return final

    def files(self, folder="."):
        return sorted(path.name for path in (self.folder / folder).glob("*.save*"))

    def bytes_of(self, name):
        return (self.folder / name).read_bytes()

    def copy(self, old, new):
        shutil.copyfile(self.folder / old, self.folder / new)

    def move(self, old, new):
        os.replace(self.folder / old, self.folder / new)


class WhileOpen(Case):
    def assert_goes_on_in(self, game, save, files):
        """With every command and its undo, and even if the host is killed."""
        before = game.do("hash")
        final = game.do("use wait", "hash")
        self.assertRegex("\n".join(game.notices), f"the match goes on in .*/{save}")
        self.kill_host(modding.host_of(game))
        self.wait_for(lambda: game.ask("hash") and "recovered" in "".join(game.notices))
        self.assertEqual(game.do("hash"), final)
        game.close()
        self.assertEqual(self.files(os.path.dirname(save)), files)
        self.replayed(save)
        self.assertEqual(self.played(save=save), final)
        self.assertEqual(self.played("undo", save=save), before)
        self.assertEqual(self.played(f"undo {len(MOVES)}", save=save), self.dungeon().do("hash"))

    def started(self, save=SAVE):
        game = self.open(save)
        game.do(*MOVES)
        return game

    def test_renamed(self):
        game = self.started()
        self.move(SAVE, "other.save")
        self.assert_goes_on_in(game, "other.save", ["other.save"])
        self.assertIn("6 commands replayed", self.replayed("other.save").stdout)

    def test_renamed_with_its_log(self):
        game = self.started()
        game.process.send_signal(signal.SIGSTOP)
        os.kill(host := modding.host_of(game), signal.SIGSTOP)
        self.move(SAVE, "other.save")
        self.move(LOG, "other.save-wal")
        os.kill(host, signal.SIGCONT)
        game.process.send_signal(signal.SIGCONT)
        self.assert_goes_on_in(game, "other.save", ["other.save"])

    def test_its_folder_renamed(self):
        (self.folder / "old").mkdir()
        game = self.started(f"old/{SAVE}")
        self.move("old", "new")
        self.assert_goes_on_in(game, f"new/{SAVE}", [SAVE])

    def test_deleted(self):
        game = self.started()
        (self.folder / SAVE).unlink()
        self.assert_goes_on_in(game, SAVE, [SAVE])

    def test_its_log_deleted(self):
        game = self.started()
        (self.folder / LOG).unlink()
        self.assert_goes_on_in(game, SAVE, [SAVE])

    def test_a_backup_moved_or_copied_over_it(self):
        for restore in self.move, self.copy:
            with self.subTest(restore.__name__):
                then = self.played("use move down", save="backup")
                backup = self.bytes_of("backup")
                game = self.started()
                restore("backup", SAVE)
                self.assert_goes_on_in(game, "game-continued-1.save",
                                       ["game-continued-1.save", SAVE])
                self.assertEqual(self.bytes_of(SAVE), backup)
                self.assertEqual(self.played(), then)
                for name in self.files():
                    (self.folder / name).unlink()

    def test_a_new_time_alone_changes_nothing(self):
        game = self.started()
        os.utime(self.folder / SAVE, (1, 1))
        final = game.do("use wait", "hash")
        game.close()
        self.assertEqual((game.notices, self.files(), self.played()), ([], [SAVE], final))

    def test_renamed_just_before_the_end(self):
        game = self.started()
        final = game.do("hash")
        self.move(SAVE, "other.save")
        game.close()
        self.assertEqual((self.files(), self.played(save="other.save")), (["other.save"], final))

    def test_a_new_save_under_the_old_name_is_left_alone(self):
        game = self.started()
        os.kill(host := modding.host_of(game), signal.SIGSTOP)
        self.move(SAVE, "other.save")
        second = self.open(SAVE, "--no-supervisor")
        final = second.do("use move down", "hash")
        os.kill(host, signal.SIGCONT)
        first = game.do("hash")
        game.close()
        second.process.kill()
        second.process.wait()
        self.assertEqual((self.played(), self.played(save="other.save")), (final, first))
        self.assertEqual(self.files(), [SAVE, "other.save"])

    def test_with_its_folder_gone_no_command_is_taken_until_it_is_back(self):
        (self.folder / "old").mkdir()
        game = self.started(f"old/{SAVE}")
        then = game.do("hash")
        os.kill(host := modding.host_of(game), signal.SIGSTOP)
        shutil.rmtree(self.folder / "old")
        os.kill(host, signal.SIGCONT)
        self.assertIn("cannot be written anew", game.refusal("use wait"))
        self.assertEqual(game.do("save rescued.save", "hash"), then)
        self.assertEqual(self.played(save="rescued.save"), then)
        (self.folder / "old").mkdir()
        self.wait_for(lambda: game.ask("use wait")["ok"])
        final = game.do("hash")
        game.close()
        self.assertEqual(self.played(save=f"old/{SAVE}"), final)


class AfterAKill(Case):
    def assert_restored(self, backup, then):
        log = self.bytes_of(LOG)
        self.copy(backup, SAVE)
        self.assertEqual(self.played(), then)
        self.assertIn("was another file's, and is set aside", "\n".join(self.notices))
        (aside,) = self.folder.glob("game-stale-*")
        self.assertEqual(aside.read_bytes(), log)
        aside.unlink()

    def test_the_log_is_taken_in_wherever_the_two_are_copied(self):
        self.played("use wait")
        final = self.killed(*MOVES)
        self.copy(SAVE, "copy.save")
        self.copy(LOG, "copy.save-wal")
        self.assertEqual((self.played(), self.played(save="copy.save")), (final, final))
        self.assertEqual(self.files(), ["copy.save", SAVE])

    def test_a_backup_of_another_match(self):
        then = self.played("use move down", save="backup")
        self.killed(*MOVES)
        self.assert_restored("backup", then)

    def test_a_backup_from_just_before_the_last_opening(self):
        then = self.played("use move down")
        self.copy(SAVE, "backup")
        self.killed(*MOVES)
        self.assert_restored("backup", then)

    def test_a_backup_by_the_command_just_before_the_kill(self):
        self.killed("use move down", "save backup", *MOVES)
        self.assert_restored("backup", self.dungeon().do("use move down", "hash"))

    def test_a_backup_with_no_stamp_as_1_0_wrote_them(self):
        then = self.played("use move down", save="backup")
        self.sql("backup", "DROP TABLE stamp")
        self.played("use wait")
        self.sql(SAVE, "DROP TABLE stamp")
        self.killed(*MOVES)
        self.assert_restored("backup", then)

    def leave_unstamped_log(self, earlier=()):
        """As 1.0 would: the last command is in the log alone. Returns the hash."""
        final = self.played(*earlier, *MOVES, save="old")
        self.sql("old", "DROP TABLE stamp")
        with contextlib.closing(sqlite3.connect(self.folder / "old", isolation_level=None)) as db:
            last = db.execute("SELECT * FROM commands ORDER BY number DESC").fetchone()
            db.execute("DELETE FROM commands WHERE number = ?", last[:1])
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            db.execute("INSERT INTO commands VALUES (?, ?, ?, ?, ?)", last)
            self.copy("old", SAVE)
            self.copy("old-wal", LOG)
        return final

    def test_a_log_with_no_stamp_is_taken_into_its_own_file(self):
        final = self.leave_unstamped_log()
        self.assertEqual(self.played(), final)

    def test_a_log_with_no_stamp_is_kept_from_a_newer_file(self):
        then = self.played("use move down", save="backup")
        self.leave_unstamped_log()
        self.assert_restored("backup", then)

    def test_a_log_with_no_stamp_is_kept_from_another_match_with_none(self):
        then = self.played("use move down", save="backup")
        self.sql("backup", "DROP TABLE stamp")
        self.leave_unstamped_log()
        self.assert_restored("backup", then)

    def test_a_log_with_no_stamp_is_kept_from_a_much_earlier_backup(self):
        then = self.played("use wait", save="backup")
        self.sql("backup", "DROP TABLE stamp")
        self.leave_unstamped_log(300 * ["use wait"])
        self.assert_restored("backup", then)

    def test_a_save_that_was_renamed_without_its_log_can_have_it_back(self):
        final = self.killed(*MOVES)
        self.move(SAVE, "other.save")
        self.assertEqual(self.played(), self.dungeon().do("hash"))
        self.move("game-stale-1.save-wal", "other.save-wal")
        self.assertEqual(self.played(save="other.save"), final)

    def test_a_log_that_was_half_taken_in(self):
        self.played("use wait")
        final = self.killed(*200 * ["use wait"])
        before, log = self.bytes_of(SAVE), self.bytes_of(LOG)
        self.replayed(SAVE)
        after = self.bytes_of(SAVE)
        for cut in range(0, len(after) + 1, 4096):
            with self.subTest(cut=cut):
                self.write(SAVE, after[:cut] + before[cut:])
                self.write(LOG, log)
                self.assertEqual((self.played(), self.notices), (final, []))


class Links(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "cloud").mkdir()
        (self.folder / SAVE).symlink_to(f"cloud/{SAVE}")

    def assert_still_a_link(self):
        self.assertTrue((self.folder / SAVE).is_symlink())
        self.assertEqual((self.files(), self.files("cloud")), ([SAVE], [SAVE]))

    def test_a_link_to_no_file_yet_is_followed_even_after_a_kill(self):
        final = self.killed(*MOVES)
        self.assertEqual(self.played(save=f"cloud/{SAVE}"), final)
        self.assert_still_a_link()

    def test_a_copy_goes_through_a_link_and_keeps_the_permissions(self):
        game = self.dungeon()
        game.do(f"save {SAVE}")
        for mode in 0o600, 0o666:
            (self.folder / SAVE).chmod(mode)
            final = game.do("use wait", f"save {SAVE}", "hash")
            self.assertEqual((self.folder / SAVE).stat().st_mode & 0o777, mode)
            self.assertEqual(self.played(save=f"cloud/{SAVE}"), final)
        self.assert_still_a_link()

    def test_the_lock_holds_under_every_name(self):
        game = self.open()
        game.do("use wait")
        os.link(self.folder / "cloud" / SAVE, self.folder / "hard")
        game.do("save hard", f"save cloud/{SAVE}")
        for name in SAVE, "hard", f"cloud/{SAVE}":
            self.assertIn("is in use",
                          self.turnwise("run", "dungeon", "--save", name, status=2).stderr)

    def test_a_log_under_one_hard_link_does_not_spoil_play_under_another(self):
        self.played("use wait", save="one.save")
        os.link(self.folder / "one.save", self.folder / "two.save")
        self.killed(*MOVES, save="one.save")
        final = self.played("use wait", save="two.save")
        self.assertEqual(self.played(save="one.save"), final)

    def test_a_loop_of_links_is_refused_and_left(self):
        (self.folder / "cloud" / SAVE).symlink_to(f"../{SAVE}")
        self.assertIn("symbolic links", self.dungeon().refusal(f"save {SAVE}"))
        self.assertIn("symbolic links",
                      self.turnwise("run", "dungeon", "--save", SAVE, status=2).stderr)
        self.assert_still_a_link()


class Schemas(Case):
    def altered(self, script):
        self.copy(SAVE, "odd.save")
        with contextlib.closing(sqlite3.connect(self.folder / "odd.save")) as db:
            db.executescript(script)
        return self.bytes_of("odd.save")

    def test_one_that_turnwise_did_not_write_is_refused_untouched(self):
        self.played(*MOVES)
        for script, cause in {
            "CREATE TABLE x (n CHECK (n > 0))": "has the table 'x'",
            "CREATE VIEW v AS SELECT 1": "has the view 'v'",
            "CREATE TRIGGER t AFTER INSERT ON commands BEGIN DELETE FROM names; END":
                "has the trigger 't'",
            "CREATE INDEX i ON commands (length(text))": "has the index 'i'",
            "ALTER TABLE commands ADD COLUMN more AS (hex(changes))": "has the table 'commands'",
            "DROP TABLE names; CREATE VIEW names AS SELECT 1, 2": "has the view 'names'",
            "DROP TABLE sources": "is damaged: it lacks a table",
        }.items():
            with self.subTest(script):
                before = self.altered(script)
                for words in ("run", "dungeon", "--save", "odd.save"), ("replay", "odd.save"):
                    self.assertIn(f"odd.save: {cause}", self.turnwise(*words, status=2).stderr)
                self.assertIn(cause, self.dungeon().refusal("save odd.save"))
                self.assertEqual(self.bytes_of("odd.save"), before)
                self.assertEqual(self.files(), [SAVE, "odd.save"])

    def test_what_a_database_browser_does_is_harmless(self):
        final = self.played(*MOVES)
        for script in "ANALYZE", "VACUUM", "PRAGMA journal_mode = DELETE":
            self.altered(script)
            self.assertEqual(self.played(save="odd.save"), final)

    def test_another_programs_database_keeps_its_log(self):
        with contextlib.closing(sqlite3.connect(self.folder / "notes")) as db:
            db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
            self.copy("notes", SAVE)
            self.copy("notes-wal", LOG)
        before = self.bytes_of(SAVE), self.bytes_of(LOG)
        self.turnwise("run", "dungeon", "--save", SAVE, status=2)
        self.assertIn("is not a Turnwise save", self.dungeon().refusal(f"save {SAVE}"))
        self.assertEqual((self.bytes_of(SAVE), self.bytes_of(LOG)), before)


class Drafts(Case):
    def test_only_those_of_dead_processes_are_swept(self):
        with subprocess.Popen(["true"]) as gone:
            pass
        dead = [f"{name}.{gone.pid}.part" for name in (SAVE, "other.save", "copy")]
        others = [f"{SAVE}.{os.getpid()}.part", f"film.{gone.pid}.part", f"{SAVE}.part"]
        for name in dead + others:
            self.write(name, "")
        self.played("save copy")
        self.assertCountEqual([path.name for path in self.folder.glob("*.part")], others)

    def test_a_copy_that_is_cut_short_leaves_nothing(self):
        game = self.open()
        game.do("use wait")
        harness.limit_files(modding.host_of(game), 5000)
        game.refusal("save copy.save")
        self.assertEqual(self.files(), [SAVE, LOG])


if __name__ == "__main__":
    harness.main()
