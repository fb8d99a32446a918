"""Changing plugins and INI files under a running game."""

import shutil

import harness
import modding
from modding import layout

ADDED = layout("int32_t keys, coins, gems;", "keys, 9", "coins, 0", "gems, 0")
REMOVED = layout("int32_t coins;", "coins, 0")
REORDERED = layout("int32_t gems, coins;", "gems, 0", "coins, 0")
WIDENED = layout("int64_t coins, gems;", "coins, 0", "gems, 0")
NARROWED = layout("int8_t coins, gems;", "coins, 0", "gems, 0")
RENAMED = (*layout("int32_t gold, gems;", 'gold, 0, .was = "coins"', "gems, 0"), "COINS=gold")
HOOKED = (*REMOVED, "REVISION=1")


class Pouch(modding.Case):
    small_dungeon = True

    def setUp(self):
        super().setUp()
        self.install("pouch")
        self.play = self.dungeon()
        self.play.do("use earn", "use earn", "set hero.pouch.gems = -5")

    def become(self, *defines):
        said = self.swap(self.play, "pouch", *defines)
        self.assertIn("swapped plugin pouch", said)
        return said

    def assertPouch(self, **fields):
        self.assertEqual({name: self.play.do(f"get hero.pouch.{name}") for name in fields}, fields)


class Fields(Pouch):
    def test_an_added_field_takes_its_initial_value(self):
        self.become(*ADDED)
        self.play.do("use earn")
        self.assertPouch(keys=9, coins=3, gems=-5)

    def test_a_removed_field_is_gone(self):
        self.become(*REMOVED)
        self.assertPouch(coins=2)
        self.assertIn("gems", self.play.refusal("get hero.pouch.gems"))

    def test_reordering_keeps_values_and_hash(self):
        before = self.play.do("hash")
        self.become(*REORDERED)
        self.assertEqual(self.play.do("hash"), before)
        self.play.do("use earn")
        self.assertPouch(coins=3, gems=-5)

    def test_widening_keeps_the_sign(self):
        self.become(*WIDENED)
        self.play.do("set hero.pouch.coins = 5000000000", "use earn")
        self.assertPouch(coins=5000000001, gems=-5)

    def test_a_rename_is_made_once(self):
        self.become(*RENAMED)
        self.play.do("use earn")
        self.become(*RENAMED, "STEP=10")
        self.play.do("use earn")
        self.assertPouch(gold=13, gems=-5)

    def test_another_field_in_the_same_bytes_inherits_nothing(self):
        self.become(*layout("int32_t coins, keys;", "coins, 0", "keys, 9"))
        self.assertPouch(coins=2, keys=9)

    def test_other_types_in_the_same_size(self):
        self.become(*layout("int16_t gems, keys; int32_t coins;", "gems, 0", "keys, 9", "coins, 0"))
        self.assertPouch(coins=2, gems=-5, keys=9)

    def test_every_object_is_migrated(self):
        self.play.do(*(f"spawn hero nowhere as twin{n}" for n in range(300)))
        self.play.do(*(f"set twin{n}.pouch.gems = {n}" for n in range(300)))
        self.become(*ADDED)
        self.assertEqual([self.play.do(f"get twin{n}.pouch.gems") for n in range(300)],
                         list(range(300)))

    def test_a_value_that_would_be_lost_refuses_the_build_until_it_fits(self):
        before = self.play.do("set hero.pouch.coins = 300", "hash")
        said = self.swap(self.play, "pouch", *NARROWED, "STEP=10")
        self.assertRegex(said, r"refused pouch.so \(the old build keeps running\).*"
                               r"hero.pouch.coins is 300, which would be lost.*int8.*`migrate`")
        self.assertEqual(self.play.do("hash"), before)
        self.assertEqual(self.play.do("use earn", "get hero.pouch.coins"), 301)
        self.play.do("set hero.pouch.coins = 100")
        self.assertIn("swapped plugin pouch", self.play.reload())
        self.assertEqual(self.play.do("use earn", "get hero.pouch.coins"), 110)

    def test_a_number_cannot_become_unsigned_or_a_list(self):
        for change in (layout("int32_t coins; uint16_t gems;", "coins, 0", "gems, 0"),
                       layout("int64_t coins; tw_list gems;", "coins, 0", 'gems, "list of int"')):
            self.assertIn("hero.pouch.gems is -5", self.swap(self.play, "pouch", *change))
            self.assertPouch(gems=-5)

    def test_the_hook_runs_once_and_ends_undo(self):
        self.play.do("set hero.pouch.gems = 4")
        self.assertIn("can no longer be undone", self.become(*HOOKED))
        self.assertPouch(coins=402)
        self.assertIn("nothing to undo", self.play.refusal("undo"))
        self.become(*HOOKED, "STEP=10")
        self.assertPouch(coins=402)

    def test_the_hook_may_refuse(self):
        said = self.swap(self.play, "pouch", *HOOKED)
        self.assertRegex(said, "refused pouch.so.*hero.pouch: a debt of gems cannot be cashed")
        self.assertPouch(coins=2, gems=-5)
        self.play.do("undo")


class History(Pouch):
    def test_undo_and_redo_cross_a_swap(self):
        self.become(*RENAMED)
        self.play.do("use earn", "undo 3")
        self.assertPouch(gold=1, gems=0)
        self.play.do("redo 3")
        self.assertPouch(gold=3, gems=-5)

    def test_undo_brings_back_a_deleted_object_in_the_new_layout(self):
        self.play.do("spawn hero 3,2 as twin", "set twin.pouch.gems = 8", "delete twin")
        self.become(*ADDED)
        self.assertEqual(self.play.do("undo", "get twin.pouch.gems"), 8)
        self.assertEqual(self.play.do("get twin.pouch.keys"), 9)

    def test_undo_ends_where_an_old_value_no_longer_fits(self):
        self.play.do("set hero.pouch.coins = 300", "set hero.pouch.coins = 3")
        self.assertIn("can no longer be undone", self.become(*NARROWED))
        self.assertIn("nothing to undo", self.play.refusal("undo"))

    def test_waiting_actions_go_on_in_the_new_code(self):
        self.play.do("use haggle")
        self.become("DEAL_MEMBERS=int64_t tip, price;", "STEP=2")
        self.play.do("choose yes")
        self.assertPouch(coins=2 + 2 * 27 + 2 * 203)

    def test_undo_brings_back_waiting_actions_in_the_new_layout(self):
        self.play.do("use haggle", "choose no")
        self.become("DEAL_MEMBERS=int64_t tip, price;", "STEP=2")
        self.play.do("undo", "choose yes")
        self.assertPouch(coins=2 + 2 * 27 + 2 * 203)

    def test_a_waiting_argument_that_would_be_lost_refuses_the_build(self):
        self.play.do("set hero.pouch.coins = 300", "use haggle")
        said = self.swap(self.play, "pouch", "DEAL_MEMBERS=int8_t price, tip;")
        self.assertIn("the waiting action pay.price is 300", said)
        self.play.do("choose yes")
        self.assertPouch(coins=300 + 3007 + 203)

    def test_retry_lists_what_the_new_code_does_otherwise(self):
        self.play.do("use earn")
        self.assertEqual(self.play.do("retry"), [])
        self.become("STEP=10")
        self.assertEqual(self.play.do("retry"), [
            {"change": "set", "object": "hero", "field": "pouch.coins", "old": 3, "new": 12}])
        self.assertPouch(coins=12)
        self.play.do("undo")
        self.assertPouch(coins=2, gems=-5)

    def test_a_retry_that_is_refused_changes_nothing(self):
        self.play.do("use earn")
        self.uninstall("pouch")
        before = self.play.do("reload", "hash")
        self.assertIn("earn", self.play.refusal("retry"))
        self.assertEqual(self.play.do("hash"), before)


class Removal(Pouch):
    def test_parts_lie_dormant_and_wake(self):
        before = self.play.do("hash")
        self.uninstall("pouch")
        self.assertIn("removed plugin pouch", self.play.reload())
        self.assertPouch(coins=2, gems=-5)
        self.assertIn("earn", self.play.refusal("use earn"))
        self.play.do("use move right", "undo")
        self.assertIn("loaded plugin pouch", self.swap(self.play, "pouch", *REORDERED))
        self.assertEqual(self.play.do("hash"), before)
        self.assertEqual(self.play.do("use earn", "get hero.pouch.coins"), 3)

    def test_waiting_actions_keep_their_arguments_meanwhile(self):
        before = self.play.do("use haggle", "hash")
        self.uninstall("pouch")
        self.assertEqual(self.play.do("reload", "hash"), before)
        self.play.do("choose yes")
        self.assertPouch(coins=2)
        self.play.do("undo")
        self.swap(self.play, "pouch")
        self.play.do("choose yes")
        self.assertPouch(coins=2 + 27 + 203)


class Tables(modding.Case):
    small_dungeon = True

    def setUp(self):
        super().setUp()
        self.install("lender")
        self.install("borrower")
        self.play = self.dungeon()
        self.play.do("use borrow")

    def test_a_provider_is_swapped_under_its_user(self):
        self.assertNotIn("borrower", self.swap(self.play, "lender", "RATE=50"))
        self.assertEqual(self.play.do("use borrow", "get hero.debt.owed"), 51)

    def test_a_provider_stays_while_it_is_needed(self):
        self.uninstall("lender")
        self.assertRegex(self.play.reload(), "refused to remove lender.so.*'borrower' needs")
        self.assertEqual(self.play.do("use borrow", "get hero.debt.owed"), 2)
        self.uninstall("borrower")
        said = self.play.reload()
        self.assertIn("removed plugin lender", said)
        self.assertIn("removed plugin borrower", said)


class Content(modding.Case):
    small_dungeon = True

    def setUp(self):
        super().setUp()
        shutil.copytree(harness.ROOT / "config" / "dungeon", self.folder / "own")
        self.install("pouch")
        self.play = self.game("own", "--mods", "mods")
        self.play.do("spawn goblin 1,1 as whole", "spawn goblin 1,2 as hurt",
                     "set hurt.life.hp = 2")

    def edit(self, text):
        self.write("mods/edit.ini", text)
        return self.play.reload()

    def lives(self):
        return [self.play.do(f"get {name}.life.hp") for name in ("whole", "hurt")]

    def test_a_field_follows_its_kind_unless_it_has_changed(self):
        self.edit("[patch kind goblin]\nlife.hp = 20\n")
        self.assertEqual(self.lives(), [20, 2])
        (self.mods / "edit.ini").unlink()
        self.assertIn("removed", self.play.reload())
        self.assertEqual(self.lives(), [7, 2])

    def test_parts_and_abilities_arrive_and_leave(self):
        self.edit("[patch kind monster]\npouch.gems = 4\nabilities += earn\n")
        self.assertEqual(self.play.do("get hurt.pouch.gems"), 4)
        self.assertIn("earn", self.play.do("get hurt.abilities.own"))
        self.play.do("set hurt.pouch.coins = 1")
        self.edit(harness.BLANK)
        self.assertEqual(self.play.do("find pouch kind=goblin"), ["hurt"])
        self.assertNotIn("earn", self.play.do("get hurt.abilities.own"))

    def test_a_part_declared_in_ini_migrates(self):
        kind = "[patch kind goblin]\nparts += mood\n"
        self.edit(f"[part mood]\nanger = int8\n{kind}")
        self.play.do("set hurt.mood.anger = -3")
        self.edit(f"[part mood]\nfear = int = 6\nanger = int64\n{kind}")
        self.assertEqual([self.play.do(f"get hurt.mood.{f}") for f in ("fear", "anger")], [6, -3])

    def mood(self, fields):
        return self.edit(f"[part mood]\n{fields}\n[patch kind goblin]\nparts += mood\n")

    def test_a_field_declared_in_ini_is_renamed(self):
        self.mood("anger = int")
        self.play.do("set hurt.mood.anger = 5")
        self.mood("rage = int\nrage.was = anger")
        self.assertEqual(self.play.do("get hurt.mood.rage"), 5)

    def test_a_value_changes_type_only_if_nothing_is_lost(self):
        for name, old, new, lossy, fitting, expected in [
                ("anger", "fixed", "int", "1.5", "3", 3),
                ("motto", "text", "name", "two words", "word", "word"),
                ("scars", "list of int", "list of int8", "1, 300", "1, -100", [1, -100]),
                ("age", "int", "uint16", "-1", "65535", 65535)]:
            with self.subTest(old=old, new=new):
                self.mood(f"{name} = {old}")
                field = f"hurt.mood.{name}"
                self.play.do(f"set {field} = {lossy}")
                self.assertRegex(self.mood(f"{name} = {new}"), "refused edit.ini.*hurt")
                self.play.do(f"set {field} = {fitting}")
                self.assertIn("reloaded", self.mood(f"{name} = {new}\n"))
                self.assertEqual(self.play.do(f"get {field}"), expected)

    def test_a_side_follows_its_kind_unless_it_has_changed(self):
        self.play.do("set hurt.object.side = turncoats")
        self.edit("[patch kind goblin]\nside = rebels\n")
        self.assertEqual([self.play.do(f"get {name}.object.side") for name in ("whole", "hurt")],
                         ["rebels", "turncoats"])

    def test_a_part_that_becomes_an_interface_leaves_nothing_to_the_next(self):
        self.edit("[part mood]\nanger = 7\n[kind sprite]\nparts = mood\n")
        self.play.do("spawn sprite 2,1 as cross", "delete cross")
        self.assertIn("reloaded", self.edit(
            "[interface mood]\n[part luck]\nleft = 3\n[kind sprite]\nparts = luck\n"))
        self.assertEqual(self.play.do("count luck"), 0)
        self.assertEqual(self.play.do("spawn sprite 2,1 as lucky", "get lucky.luck.left"), 3)
        self.assertEqual(self.play.do("find luck"), ["lucky"])
        self.assertEqual(self.play.do("count mood"), 0)

    def test_a_bad_edit_leaves_the_old_values_and_stops_no_other(self):
        file = self.folder / "own" / "monsters.ini"
        good = file.read_text()
        file.write_text(good + "[patch kind goblin]\nlife.hp = 20\nlife.maxx = 20\n")
        line = good.count("\n") + 3
        self.assertRegex(self.play.reload(), r"refused monsters.ini \(the old values stay in "
                                             rf"force\).*monsters.ini:{line}: .*did you mean")
        self.assertEqual(self.lives(), [7, 2])
        self.assertIn("swapped plugin pouch", self.swap(self.play, "pouch", "STEP=10"))
        file.write_text(good + "[patch kind goblin]\nlife.hp = 20\n")
        self.assertIn("reloaded", self.play.reload())
        self.assertEqual(self.lives(), [20, 2])


if __name__ == "__main__":
    harness.main()
