"""Saves: continuing, copying and replaying them, and all that can be wrong with the file."""

import contextlib
import ctypes
import os
import shutil
import subprocess

import harness
import modding
from modding import SAVE, layout

ADDED = layout("int64_t keys, coins, gems;", "keys, 9", "coins, 0", "gems, 0")


def obey_permissions():
    """For a child of root, which could otherwise write anywhere."""
    pr_capbset_drop, cap_dac_override = 24, 1
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(pr_capbset_drop, cap_dac_override, 0, 0, 0):
        raise OSError("root cannot give up its right to write anywhere")


class Case(modding.Saving):
    small_dungeon = True

    def setUp(self):
        super().setUp()
        self.install("pouch")

    def beside(self, save=SAVE):
        return sorted(path.name for path in self.folder.glob(f"{save}*"))

    def replay(self, *arguments, status=0):
        done = self.replayed(SAVE, "--mods", "mods", *arguments, status=status)
        return done.stdout + done.stderr


class Continuing(Case):
    def test_a_closed_save_is_one_file_with_its_map_and_seed(self):
        game = self.open(SAVE, "--seed", 42)
        final = game.do("use earn", "use move right", "hash")
        game.close()
        self.assertEqual(self.beside(), [SAVE])
        (self.folder / self.room()).unlink()
        game = self.game("dungeon", "--mods", "mods", "--save", SAVE)
        self.assertEqual(game.do("hash"), final)
        self.assertEqual(game.do("get game.match.seed"), 42)
        self.assertEqual(game.notices, [])
        self.assertEqual(game.do("restart", "get hero.object.at"), "1,1")

    def test_save_writes_one_whole_file_and_may_replace_it(self):
        game = self.dungeon()
        for _ in range(2):
            then = game.do("use earn", "save copy.save", "hash")
            game.do("use earn")
            self.assertEqual(self.beside("copy.save"), ["copy.save"])
            self.assertEqual(self.played(save="copy.save"), then)

    def test_any_name_is_a_file_name(self):
        for name in (":memory:", "file:a b?mode=ro#%41", f"/{self.folder}/far.save"):
            final = self.played("use earn", save=name)
            self.assertEqual(self.played(save=name), final)
            self.assertTrue((self.folder / name).is_file())

    def test_saving_over_the_open_save_makes_it_whole(self):
        game = self.open()
        then = game.do("use earn", f"save {SAVE}", "hash")
        shutil.copy(self.folder / SAVE, self.folder / "copy.save")
        self.assertEqual(self.played(save="copy.save"), then)
        final = game.do("use earn", "hash")
        game.close()
        self.assertEqual(self.played(), final)

    def test_it_is_whole_after_a_recovery(self):
        self.install("faulty")
        game = self.open()
        then = game.do("set game.fuse.place = use", "set game.fuse.fault = abort", "hash")
        game.refusal("use trip")
        shutil.copy(self.folder / SAVE, self.folder / "copy.save")
        self.assertEqual(self.played(save="copy.save"), then)

    def test_a_second_host_is_locked_out(self):
        game, other = self.open(), self.dungeon()
        game.do("use earn")
        for words in (("run", "dungeon", "--save", SAVE), ("replay", SAVE)):
            self.assertIn(f"{SAVE}: is in use", self.turnwise(*words, status=2).stderr)
        self.assertIn("is in use", other.refusal(f"save {SAVE}"))
        final = game.do("use earn", "hash")
        game.close()
        self.assertEqual(self.played(), final)

    def test_of_hosts_that_make_a_save_at_once_one_gets_it(self):
        command = [harness.TURNWISE, "run", "dungeon", "--save", SAVE]
        with contextlib.ExitStack() as stack:
            hosts = [stack.enter_context(subprocess.Popen(
                command, cwd=self.folder, env=self.env, stdin=subprocess.PIPE, bufsize=0,
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)) for _ in range(4)]
            for host in hosts:
                with contextlib.suppress(BrokenPipeError):
                    host.stdin.write(b"get hero.life.hp\n")
            said = sorted(host.stdout.readline().decode().split(" by ")[0] for host in hosts)
        self.assertEqual(said, ["30\n"] + [f"{SAVE}: is in use"] * 3)

    def test_undo_and_redo_go_on_after_reopening(self):
        first = self.played("use earn")
        last = self.played("use move right", "use earn")
        self.played("undo")
        self.assertEqual(self.played("undo"), first)
        self.assertEqual(self.played("redo 2"), last)

    def test_a_choice_is_still_pending_after_reopening(self):
        self.played("use earn", "use haggle")
        game = self.open()
        self.assertEqual(game.do("legal"), ["choose yes", "choose no"])
        self.assertEqual(game.do("choose yes", "get hero.pouch.coins"), 1 + 17 + 203)

    def test_a_long_log_opens_from_its_one_periodic_snapshot(self):
        self.turnwise("run", "dungeon", "--mods", "mods", "--map", self.room(), "--save", SAVE,
                      "--set", "game.history=3000", stdin="use earn\n" * 9000)
        (start, (reason, after)) = self.sql(SAVE, "SELECT reason, after FROM snapshots")
        self.assertEqual((start, reason), (("start", 0), "periodic"))
        self.assertIn("9000 commands replayed", self.replay())
        self.sql(SAVE, f"UPDATE commands SET changes = NULL WHERE number <= {after}")
        game = self.open(SAVE, "--set", "game.history=3000")
        self.assertEqual(game.do("get hero.pouch.coins"), 9000)
        self.assertEqual(game.do("undo 3000", "get hero.pouch.coins"), 6000)


class OtherMods(Case):
    def test_opening_says_what_differs(self):
        self.install("lender")
        self.write("mods/edit.ini", harness.BLANK)
        self.played("use earn")
        self.uninstall("lender")
        self.install("pouch", "STEP=10")
        self.write("mods/edit.ini", "[patch kind rat]\nlife.max = 9\n")
        self.write("mods/new.ini", harness.BLANK)
        game = self.open(SAVE, "--set", "game.history=5", "--seed", 3)
        self.assertEqual(game.do("get hero.pouch.coins"), 1)
        self.assertCountEqual(game.notices, [
            "the save was made with plugin lender, which is missing now; its parts stay dormant",
            "plugin pouch has changed since the save was made",
            "file edit.ini has changed since the save was made",
            "the save was made without file new.ini",
            "the save was made without --set game.history=5",
            "the save holds its own map, level and seed, so those on the command line are not used",
        ])

    def test_data_outlasts_playing_on_without_the_mod(self):
        before = ("use earn", "set hero.pouch.gems = 12")
        meanwhile = ("use move right", "use move down")
        expected = self.played(*before, *meanwhile, save="control.save")
        self.played(*before)
        self.uninstall("pouch")
        self.played(*meanwhile, "save later.save")
        self.install("pouch")
        for save in (SAVE, "later.save"):
            game = self.open(save)
            self.assertEqual(game.do("hash"), expected)
            self.assertEqual(game.do("use earn", "get hero.pouch.coins"), 2)
            self.assertEqual(game.do("get hero.pouch.gems"), 12)

    def test_waiting_actions_outlast_opening_without_the_mod(self):
        self.played("use earn", "use haggle")
        self.uninstall("pouch")
        self.played()
        self.install("pouch")
        self.assertEqual(self.open().do("choose yes", "get hero.pouch.coins"), 1 + 17 + 203)

    def test_an_old_save_is_migrated_with_its_history(self):
        self.played("use earn", "use earn")
        self.install("pouch", *ADDED)
        game = self.open()
        self.assertEqual(game.do("undo", "get hero.pouch.coins"), 1)
        self.assertEqual(game.do("get hero.pouch.keys"), 9)

    def test_a_mod_that_would_lose_a_value_is_left_out(self):
        self.played("set hero.pouch.coins = 300")
        self.install("pouch", *layout("int8_t coins, gems;", "coins, 0", "gems, 0"))
        game = self.open()
        self.assertEqual(game.do("get hero.pouch.coins"), 300)
        self.assertRegex(game.notices[0], "refused pouch.so: .*coins is 300")


class Replay(Case):
    def test_every_sort_of_entry_is_checked(self):
        self.played("use haggle", "choose yes", "undo", "redo", "retry", "restart", "use earn")
        before = (self.folder / SAVE).read_bytes()
        self.assertIn("6 commands replayed to the same hash", self.replay())
        self.assertEqual((self.folder / SAVE).read_bytes(), before)

    def test_it_names_the_first_command_object_and_field(self):
        self.played("use move right", "use wait", "use earn", "use earn")
        self.install("pouch", "STEP=10")
        said = self.replay(status=1)
        self.assertIn("2 commands replayed", said)
        self.assertRegex(said, r"command 3 \(use earn\) differs.*hero.pouch.coins\D+1 -> 10")

    def test_it_names_a_command_that_is_refused_now(self):
        self.played("use wait", "use haggle", "choose no")
        self.write("mods/edit.ini", "[ability haggle]\nactor = undead\n")
        self.assertIn("command 2 (use haggle) is refused now", self.replay(status=1))

    def swapped_midway(self, *defines):
        game = self.open()
        game.do("use earn", "use earn")
        self.assertIn("swapped", self.swap(game, "pouch", *defines))
        game.do("use earn", "undo 2", "use earn")
        game.close()

    def test_a_swap_that_changes_no_outcome_is_replayed_through(self):
        self.swapped_midway(*layout("int32_t gems, coins;", "gems, 0", "coins, 0"))
        self.assertIn("5 commands replayed", self.replay())

    def test_after_a_swap_of_layouts_it_picks_up_at_the_swap(self):
        self.swapped_midway(*ADDED, "STEP=10")
        self.assertRegex(self.replay(), "3 commands replayed.*\n2 more could not be checked")
        self.install("pouch", *ADDED, "STEP=11")
        self.assertIn("command 3 (use earn) differs", self.replay(status=1))

    def test_after_a_swap_of_code_alone_it_picks_up_at_the_swap(self):
        self.swapped_midway("STEP=10")
        self.assertRegex(self.replay(), "3 commands replayed.*\n2 more could not be checked")
        self.install("pouch", "STEP=11")
        self.assertIn("command 3 (use earn) differs", self.replay(status=1))

    def test_a_retry_is_replayed_in_a_game_that_bars_undo(self):
        self.turnwise("run", "skirmish", "--save", SAVE, stdin="use run 4,2\nretry\n")
        self.assertIn("2 commands replayed", self.turnwise("replay", SAVE).stdout)

    def test_a_mod_that_came_and_went(self):
        self.played("use earn", "use earn")
        self.write("mods/guest.ini", "[part hat]\nsize = 3\n[patch kind hero]\nparts += hat\n")
        self.played("set hero.hat.size = 4")
        (self.mods / "guest.ini").unlink()
        self.played("use earn", "undo 2", "restart", "use earn")
        self.assertRegex(self.replay(), "5 commands replayed.*\n1 more could not be checked")

    def test_each_attempt_at_a_level_is_checked(self):
        self.played(*["use earn", "use move right", "restart"] * 3, "use earn")
        self.assertEqual(self.replay(), "7 commands replayed to the same hash\n")


class Growth(Case):
    def setUp(self):
        super().setUp()
        self.play = self.open()
        self.play.do(*["use move right", "use move left"] * 150)

    def kept(self):
        """The bytes in snapshots."""
        self.play.do("save copy.save")
        return self.sql("copy.save", "SELECT sum(length(outline) + length(state) + length(history))"
                                     " FROM snapshots")[0][0]

    def assertLevelsOff(self, step):
        for number in range(2):
            step(number)
        early = self.kept()
        for number in range(2, 12):
            step(number)
        self.assertLess(self.kept(), early * 1.05)

    def edit(self, number, *lines):
        self.write("mods/tuning.ini", f"[patch kind hero]\nlife.max = {40 + number}\n")
        self.play.do("reload", *lines)

    def test_edits(self):
        self.assertLevelsOff(lambda number: self.edit(number, "use earn"))

    def test_restarts(self):
        self.assertLevelsOff(lambda number: self.play.do("use earn", "restart"))

    def test_edits_and_restarts(self):
        self.assertLevelsOff(lambda number: self.edit(number, "use earn", "restart"))

    def test_openings(self):
        def reopen(_):
            self.play.close()
            self.play = self.open()
        self.assertLevelsOff(reopen)


class Overrides(Case):
    def damage(self, *arguments):
        game = self.open(SAVE, *arguments)
        damage = game.do("get hero.melee.damage")
        self.notices = "\n".join(game.notices)
        game.close()
        return damage

    def test_they_stay_until_they_are_given_again(self):
        self.assertEqual(self.damage("--set", "kind.hero.melee.damage=21"), 21)
        self.assertEqual(self.damage("--set", "kind.hero.life.max=50"), 21)
        self.assertEqual((self.damage(), self.notices), (21, ""))
        self.assertEqual(self.damage("--set", "kind.hero.melee.damage=22"), 22)
        self.assertEqual(self.damage(), 22)
        self.assertEqual(self.open().do("get hero.life.max"), 50)

    def test_one_outlasts_the_absence_of_its_mod(self):
        self.damage("--set", "kind.hero.pouch.coins=8", "--set", "kind.hero.melee.damage=21")
        self.uninstall("pouch")
        self.assertEqual(self.damage(), 21)
        self.assertIn("--set kind.hero.pouch.coins=8 does not fit", self.notices)
        self.install("pouch")
        self.assertEqual(self.open().do("restart", "get hero.pouch.coins"), 8)

    def test_a_save_names_no_file_and_no_plugin(self):
        self.played("use earn")
        self.write("extra.ini", "[patch kind hero]\nmelee.damage = 21\n")
        for text in (f"game.content+={self.folder}/extra.ini", "game.plugins+=reversi",
                     "GAME.Map=nowhere.txt"):
            self.sql(SAVE, f"INSERT INTO sources VALUES ('--set', '{text}', '')")
        self.assertNotEqual(self.damage(), 21)
        self.assertEqual(self.notices.count("which is missing now"), 3)


class BadFiles(Case):
    def assertRefused(self, content, cause):
        """By every way of opening it, and with no byte changed."""
        path = self.write("bad.save", content)
        for words in (("run", "dungeon", "--save", path.name), ("replay", path.name)):
            self.assertRegex(self.turnwise(*words, status=2).stderr, f"bad.save: {cause}.*; ")
        self.assertRegex(self.dungeon().refusal("save bad.save"), cause)
        self.assertEqual(path.read_bytes(), content)
        self.assertEqual(self.beside("bad.save"), ["bad.save"])

    def good_bytes(self):
        self.played(*["use earn"] * 100)
        return (self.folder / SAVE).read_bytes()

    def test_cut_off(self):
        whole = self.good_bytes()
        for size in (1, 50, 100, 4096, 5000, len(whole) - 4096, len(whole) - 512, len(whole) - 1):
            with self.subTest(size=size):
                self.assertRefused(whole[:size], "is damaged or cut short")

    def test_foreign(self):
        self.sql("other.db", "CREATE TABLE notes (text)")
        for content in (b"Dear diary\n", bytes(8192), (self.folder / "other.db").read_bytes()):
            self.assertRefused(content, "is not a Turnwise save")

    def test_a_newer_format(self):
        self.played("use earn")
        self.sql(SAVE, "PRAGMA user_version = 3")
        self.assertRefused((self.folder / SAVE).read_bytes(), "has save format 3")

    def test_damage_inside_names_the_command(self):
        self.played("use earn", "use earn")
        self.sql(SAVE, "UPDATE commands SET changes = substr(changes, 2) WHERE number = 2")
        before = (self.folder / SAVE).read_bytes()
        done = self.turnwise("run", "dungeon", "--save", SAVE, status=2)
        self.assertIn("is damaged at command 2", done.stderr)
        self.assertEqual((self.folder / SAVE).read_bytes(), before)

    def test_another_game(self):
        before = self.good_bytes()
        done = self.turnwise("run", "sokoban", "--save", SAVE, status=2)
        self.assertIn("is a save of 'dungeon', not of 'sokoban'", done.stderr)
        self.assertEqual((self.folder / SAVE).read_bytes(), before)

    def test_a_folder_or_a_path_into_none(self):
        for path, cause in (("mods", "it is not a file"), ("none/x.save", "No such file")):
            done = self.turnwise("run", "dungeon", "--save", path, status=2)
            self.assertRegex(done.stderr, f"{path}: .*{cause}")

    def test_a_full_disk_refuses_commands_until_there_is_room(self):
        self.played("use wait", save="old.save")
        old = (self.folder / "old.save").read_bytes()
        game = self.open()
        before = game.do("use earn", "use earn", "hash")
        harness.limit_files(modding.host_of(game), 5000)
        for line in ("use earn", "undo", "retry", "restart", "save old.save", "save new.save"):
            self.assertRegex(game.refusal(line), r"\.save: cannot be written: File too large; ")
            self.assertEqual(game.do("hash"), before)
        self.assertEqual((self.folder / "old.save").read_bytes(), old)
        self.assertEqual(self.beside("old.save") + self.beside("new.save"), ["old.save"])
        harness.limit_files(modding.host_of(game), None)
        final = game.do("use move right", "hash")
        game.close()
        self.assertEqual(self.played(), final)
        self.assertIn("3 commands replayed", self.replay())

    def test_closing_on_a_full_disk_loses_nothing(self):
        game = self.open()
        final = game.do(*["use earn"] * 600, "hash")
        harness.limit_files(modding.host_of(game), 5000)
        game.close()
        self.assertIn(f"keep {SAVE}-wal", game.stderr())
        self.assertEqual(self.played(), final)
        self.assertEqual(self.beside(), [SAVE])

    def test_an_unwritable_folder(self):
        shut = self.folder / "shut"
        shut.mkdir()
        self.played("use earn", save="shut/old.save")
        before = (shut / "old.save").read_bytes()
        shut.chmod(0o555)
        self.addCleanup(shut.chmod, 0o755)
        try:
            game = self.dungeon(preexec_fn=obey_permissions)
        except subprocess.SubprocessError:
            self.skipTest("root cannot give up its right to write anywhere")
        for path in ("shut/new.save", "shut/old.save"):
            cause = f"{path}: cannot be written: Permission denied; "
            self.assertIn(cause, game.refusal(f"save {path}"))
            done = self.turnwise("run", "dungeon", "--save", path, status=2,
                                 preexec_fn=obey_permissions)
            self.assertIn(cause, done.stderr)
        done = self.replayed("shut/old.save", "--mods", "mods", preexec_fn=obey_permissions)
        self.assertIn("1 command replayed", done.stdout)
        self.assertEqual([path.read_bytes() for path in shut.iterdir()], [before])


if __name__ == "__main__":
    harness.main()
