"""Each check of test_mix.py fails when a fault is planted for it."""

import contextlib
import shutil
import unittest
from unittest import mock

import harness
from mix import checks, hosts, steps, story
from mix.table import SAVES


@contextlib.contextmanager
def meddling_before(verbs):
    """Both matches act like a host that changes the world whenever it is given such a command."""
    send = harness.Game.send

    def meddle(game, *lines):
        if lines and lines[0].split()[0] in verbs:
            count = game.do("get player.stock.count")
            game.do(f"set player.stock.count = {count + 10}")
        send(game, *lines)

    with mock.patch.object(harness.Game, "send", meddle):
        yield


def ignoring(verb):
    ask = hosts.Local.ask
    return mock.patch.object(hosts.Local, "ask", lambda host, line, seat=None: ask(
        host, "hash" if line.startswith(verb) else line))


def tell_the_secret(table):
    table.ask("set player.stock.count = 1", second_line="set player.stock.count = 2")


class PlantedFaults(unittest.TestCase):
    def failure(self, *names, only=checks.CHECKS):
        with mock.patch.object(story, "CHECKS", only):
            failure = story.run(story.Story("sokoban", 1, names))
        self.assertTrue(failure, "no check failed")
        self.addCleanup(shutil.rmtree, story.kept_folder(failure.story), ignore_errors=True)
        return failure

    def expect(self, check, fault, only=checks.CHECKS):
        planted = steps.Step(lambda table, dice: fault(table), 1, None, True)
        with mock.patch.dict(steps.STEPS, planted=planted):
            failure = self.failure("planted.1", only=only)
        self.assertEqual(failure.check, check, str(failure))

    def test_commands_that_should_leave_the_state_alone(self):
        for check, verbs, name in (
                ("refusal", ("choose", "dance", "undo", "redo", "level", "delete"),
                 "refused_commands"),
                ("queries", ("preview",), "queries"),
                ("retry", ("retry",), "move_and_retry"), ("swap", ("reload",), "swap_layout"),
                ("bad edit", ("reload",), "bad_edit"), ("rename", ("reload",), "rename"),
                ("away and back", ("reload",), "away_and_back")):
            with self.subTest(check), meddling_before(verbs):
                failure = self.failure(*(f"{name}.{i}" for i in range(1, 5)), only=())
                self.assertEqual(failure.check, check, str(failure))

    def test_a_redo_that_does_nothing(self):
        with ignoring("redo"):
            self.assertEqual(self.failure("edit_world.1", "undo_and_redo.2").check, "undo and redo")

    def test_a_discard_that_does_nothing(self):
        with ignoring("discard"):
            self.assertEqual(self.failure("discard.1", "discard.2", "discard.3").check, "discard")

    def test_a_save_that_lacks_a_command(self):
        def fault(table):
            old = table.save_bytes()
            table.save_bytes = lambda: old
            table.ask("set player.stock.count = 9")
        self.expect("reopening", fault)

    def test_a_save_that_does_not_open(self):
        def fault(table):
            whole = table.save_bytes()[""]
            table.save_bytes = lambda: {"": whole[:100]}
        self.expect("reopening", fault)

    def test_a_log_that_does_not_lead_to_its_hashes(self):
        def fault(table):
            table.ask("set player.stock.count = 9")
            table.close()
            table.case.sql(SAVES[0], "UPDATE commands SET text = replace(text, '= 9', '= 8')")
            table.open()
        self.expect("replay", fault, only=[checks.replay_accepts_the_save])

    def test_a_secret_in_a_public_field(self):
        self.expect("secret", tell_the_secret)

    def test_a_secret_that_is_sent_to_a_client(self):
        def fault(table):
            tell_the_secret(table)
            with mock.patch.object(table, "compare_seats"):
                steps.hold_as(table, hosts.Served)
        self.expect("secret", fault)

    def test_an_object_that_has_not_followed_its_kind(self):
        self.expect("kinds", lambda table: table.ask("set player.purse.worth = 1"))

    def test_an_edit_that_is_refused(self):
        self.expect("good edit", lambda table: table.change(worth="much"))

    def test_a_lost_setting(self):
        self.expect("settings", lambda table: table.ask("set player.stock.tag = 3"))

    def test_a_pile_that_has_lost_count(self):
        self.expect("piles", lambda table: checks.piles_are_in_order(table, hosts.State(
            "", {"deck": {"pile": {"count": 1, "top": None}}}, [], [], [])))

    def test_a_file_that_is_overwritten_or_left_behind(self):
        for name in "notes.txt", "first.save.part":
            self.expect("files", lambda table: table.case.write(name, "?"))

    def test_a_failure_shrinks_to_the_steps_that_matter_and_says_how_to_run_them(self):
        def spoil(table, dice):
            if table.content.wide:
                table.case.write("notes.txt", "?")

        with mock.patch.dict(steps.STEPS, spoil=steps.Step(spoil, 1, None, False)):
            only = [checks.players_files_are_untouched]
            failure = self.failure("play.1", "swap_layout.2", "undo.3", "spoil.4", only=only)
            with mock.patch.object(story, "CHECKS", only):
                self.assertIn("TURNWISE_MIX='sokoban 1 swap_layout.2 spoil.4'",
                              str(story.shrink(failure)))


if __name__ == "__main__":
    harness.main()
