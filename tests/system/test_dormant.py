"""What content stops declaring lies dormant, and only `discard` drops it."""

import json
import shutil

import harness
import modding
import network
from harness import BLANK
from modding import layout

SAVE = "game.save"
PURSE = "[part purse]\ncoins = 0\nkeys = 1\n[patch kind hero]\nparts += purse\n"
NO_COINS = PURSE.replace("coins = 0\n", "")
YETI = "[kind yeti]\nextends = monster\ntitle = Old Yeti\nlife.hp = 3\n[legend]\nyeti = Y\n"
HEDGE = "[terrain hedge]\nextends = wall\n[legend]\nhedge = H\n"


class Case(modding.Case):
    small_dungeon = True

    def begin(self, mod, rows="#@..#"):
        self.write("room.txt", f"#####\n{rows}\n#####\n#.r.#\n#####\n")
        self.write("mods/mod.ini", mod)
        self.play = self.dungeon("--save", SAVE)
        self.play.do("hash")

    def edit(self, mod):
        self.write("mods/mod.ini", mod)
        said = self.play.reload()
        self.assertNotIn("refused", said)
        return said

    def reopen(self):
        """Returns the notices of the opening."""
        before = self.play.do("hash")
        self.play.close()
        self.play = self.game("dungeon", "--mods", "mods", "--save", SAVE)
        self.assertEqual(self.play.do("hash"), before)
        return "\n".join(self.play.notices)


class Fields(Case):
    def setUp(self):
        super().setUp()
        self.begin(PURSE)
        self.before = self.play.do("set hero.purse.coins = 500", "hash")

    def test_one_is_named_kept_and_woken(self):
        self.assertIn("dormant until declared again: field purse.coins", self.edit(NO_COINS))
        self.assertIn("purse.coins lies dormant", self.play.refusal("get hero.purse.coins"))
        self.assertEqual(self.play.do("show hero")["purse"], {"keys": 1})
        self.assertIn("field purse.coins", self.reopen())
        self.assertNotIn("dormant", self.edit(PURSE))
        self.assertEqual(self.play.do("hash"), self.before)

    def test_a_typo_leaves_nothing_behind(self):
        self.edit(PURSE.replace("coins", "cions"))
        self.edit(PURSE)
        self.assertEqual((self.play.do("dormant"), self.play.do("hash")), ([], self.before))

    def test_undo_and_deletion_carry_it_meanwhile(self):
        self.play.do("spawn hero 2,1 as twin", "set twin.purse.coins = 7")
        self.edit(NO_COINS)
        self.play.do("delete twin")
        self.reopen()
        self.edit(PURSE)
        self.assertEqual(self.play.do("undo", "get twin.purse.coins"), 7)
        self.assertEqual(self.play.do("undo 3", "get hero.purse.coins"), 0)

    def test_one_that_only_the_history_holds(self):
        self.play.do("undo")
        self.edit(NO_COINS)
        self.edit(PURSE)
        self.assertEqual(self.play.do("redo", "get hero.purse.coins"), 500)

    def test_spent_coins_are_not_given_again(self):
        self.edit(PURSE + "purse.coins = 9\n")
        self.play.do("spawn hero 2,1 as twin", "set twin.purse.coins = 0", "delete hero")
        self.edit(NO_COINS)
        self.edit(PURSE + "purse.coins = 9\n")
        self.assertEqual(self.play.do("get twin.purse.coins"), 0)

    def test_it_does_not_wake_as_a_type_that_would_lose_it(self):
        self.edit(NO_COINS)
        self.write("mods/mod.ini", PURSE.replace("coins = 0", "coins = int8"))
        self.assertRegex(self.play.reload(), "refused.*coins is 500")

    def test_a_narrower_range_keeps_the_value_and_says_so(self):
        said = self.edit(PURSE.replace("coins = 0", "coins = int 0..8"))
        self.assertIn("hero.purse.coins is outside its field's range", said)
        self.assertEqual(self.play.do("hash"), self.before)

    def test_a_notice_names_a_folder_mod(self):
        self.write("mods/yetis/mod.ini", YETI)
        self.play.close()
        self.play = self.game("dungeon", "--mods", "mods", "--save", SAVE)
        self.play.do("hash")
        self.assertEqual(self.play.notices, ["the save was made without file yetis/mod.ini"])

    def test_a_forgotten_was_can_be_added(self):
        gold = PURSE.replace("coins = 0\n", "gold = 0\n")
        self.edit(gold)
        self.reopen()
        self.edit(gold.replace("keys", "gold.was = coins\nkeys"))
        self.assertEqual(self.play.do("get hero.purse.gold"), 500)
        self.assertEqual(self.play.do("dormant"), [])

    def test_a_late_was_overwrites_nothing(self):
        gold = PURSE.replace("coins = 0\n", "gold = 0\n")
        self.edit(gold)
        self.play.do("set hero.purse.gold = 3")
        self.edit(gold.replace("keys", "gold.was = coins\nkeys"))
        self.assertEqual(self.play.do("get hero.purse.gold"), 3)
        self.assertEqual(self.play.do("dormant"), ["field purse.coins"])

    def test_discard(self):
        self.edit(NO_COINS)
        self.assertIn("did you mean 'purse.coins'", self.play.refusal("discard purse.coin"))
        self.play.do("discard purse.coins")
        self.assertIn("nothing to undo", self.play.refusal("undo"))
        self.assertNotIn("dormant", self.reopen())
        self.assertIn("nothing lies dormant", self.play.refusal("discard all"))
        self.edit(PURSE)
        self.assertEqual(self.play.do("get hero.purse.coins"), 0)


class Parts(Case):
    BOW = "abilities += bow\n[rule bow]\non = use\ndo = set purse.keys = 2\n"

    def test_a_restart_keeps_none(self):
        self.begin("")
        plain = self.play.do("hash")
        self.edit(PURSE)
        self.play.do("set hero.purse.keys = 2")
        self.assertIn("part purse", self.edit(BLANK))
        self.assertEqual(self.play.do("restart", "hash"), plain)
        self.assertEqual(self.play.do("dormant"), [])

    def test_discarding_gives_the_game_without_the_mod(self):
        self.begin(PURSE + self.BOW)
        self.edit(BLANK)
        self.assertEqual(self.play.do("dormant"), ["part purse", "ability bow"])
        discarded = self.play.do("discard all", "hash")
        self.reopen()
        self.assertEqual(self.play.do("restart", "hash"), discarded)

    def test_a_mod_that_came_in_mid_match_lies_dormant_too(self):
        self.begin("")
        self.edit(PURSE + self.BOW)
        before = self.play.do("hash")
        self.assertIn("part purse", self.edit(BLANK))
        self.reopen()
        self.assertEqual(self.play.do("hash"), before)

    def test_a_misspelt_part_leaves_no_trace(self):
        self.begin(PURSE + self.BOW)
        before = self.play.do("set hero.purse.coins = 14", "hash")
        self.edit((PURSE + self.BOW).replace("purse", "pruse").replace("bow", "bwo"))
        self.reopen()
        self.edit(PURSE + self.BOW)
        self.assertEqual((self.play.do("dormant"), self.play.do("hash")), ([], before))

    def test_one_that_play_removed_is_not_given_again(self):
        mod = PURSE + "abilities += pay\n[rule pay]\non = use\ndo = remove purse\n"
        self.begin(mod)
        before = self.play.do("use pay", "hash")
        for away in ("", "[part purse]\ncoins = 0\nkeys = 1\n"):
            self.edit(away)
            self.reopen()
            self.edit(mod)
            self.assertEqual((self.play.do("count purse"), self.play.do("hash")), (0, before))

    def test_objects_follow_what_changed_while_it_was_away(self):
        self.begin(PURSE)
        self.edit(BLANK)
        self.edit(PURSE + "purse.keys = 5\n")
        self.assertEqual(self.play.do("get hero.purse.keys"), 5)


class Kinds(Case):
    def test_one_keeps_its_definition(self):
        self.begin(YETI, "#@Y.#")
        before = self.play.do("hash")
        self.assertIn("kind yeti", self.edit(BLANK))
        self.assertIn("kind yeti", self.reopen())
        self.assertEqual(self.play.do("count kind=monster"), 2)
        self.edit(YETI)
        self.assertEqual(self.play.do("hash"), before)
        self.edit(BLANK)
        self.edit(YETI.replace("hp = 3", "hp = 2"))
        self.assertEqual(self.play.do("get yeti@2,1.life.hp"), 2)

    def test_one_that_nothing_uses_just_goes(self):
        self.begin(YETI)
        self.assertNotIn("dormant", self.edit(BLANK))
        self.assertIn("no kind is called", self.play.refusal("spawn yeti 2,1"))

    def test_undo_brings_one_back_with_its_definition(self):
        self.begin(YETI, "#@Y.#")
        self.play.do("delete yeti@2,1")
        self.edit(BLANK)
        self.assertEqual(self.play.do("undo", "count kind=monster"), 2)

    def test_discarding_deletes_its_objects(self):
        self.begin(YETI, "#@Y.#")
        self.edit(BLANK)
        self.assertEqual(self.play.do("discard yeti", "count kind=monster"), 1)
        self.reopen()

    def test_a_terrain_still_blocks(self):
        self.begin(HEDGE, "#@H.#")
        before = self.play.do("hash")
        self.assertIn("terrain hedge", self.edit(BLANK))
        self.reopen()
        self.play.refusal("use move right")
        self.edit(HEDGE)
        self.assertEqual(self.play.do("hash"), before)

    def test_discarding_a_landmark_leaves_the_others_that_are_remembered_with_it(self):
        statue = ("[game]\nplugins += sight\n[patch terrain wall]\nparts += opaque\n"
                  "[kind statue]\nparts = landmark\n")
        self.begin(statue + "[kind altar]\nparts = landmark\n")
        self.play.do("spawn altar 2,1", "spawn statue 2,1", "set hero.object.at = 1,3")
        self.assertEqual(self.play.do("seen count kind=altar|statue"), 2)
        self.edit(statue)
        self.play.do("discard altar")
        self.reopen()
        self.assertEqual(self.play.do("seen count kind=statue"), 1)


class Renaming(Case):
    OLD = YETI + HEDGE + "[part lair]\nbeast = name of kind\n[patch kind hero]\nparts += lair\n"
    NEW = OLD.replace("yeti", "troll").replace("hedge", "bush").replace("hp = 3", "hp = 2")
    WAS = NEW.replace("troll]", "troll]\nwas = ogre, yeti").replace("bush]", "bush]\nwas = hedge")

    def script(self, kind):
        return [f"set hero.lair.beast = {kind}", f"spawn {kind} 1,3", f"delete {kind}@3,1"]

    def hashes(self):
        """Of each state that undo reaches."""
        return [self.play.do("hash"), *(self.play.do("undo", "hash") for _ in range(3))]

    def assertRenamed(self, *edits):
        self.begin(self.NEW, "#@HY#")
        self.play.do(*self.script("troll"))
        wanted = self.hashes()
        self.play.close()
        (self.folder / SAVE).unlink()
        self.begin(self.OLD, "#@HY#")
        self.play.do(*self.script("yeti"))
        for mod in edits:
            self.edit(mod)
            self.reopen()
        self.assertEqual((self.play.do("dormant"), self.hashes()), ([], wanted))

    def test_it_is_as_if_they_had_always_had_the_new_names(self):
        self.assertRenamed(self.WAS)

    def test_a_forgotten_was_can_be_added(self):
        self.assertRenamed(self.NEW, self.WAS)

    def test_mistakes(self):
        self.begin("")
        for text, error in (("[kind a]\nwas = a\n", "mod.ini:2: 'a' is no earlier name"),
                            ("[kind a]\nwas = game\n", "'game' cannot be renamed"),
                            ("[kind a]\nwas = c\n[kind b]\nwas = c\n", "both 'a' and 'b' were")):
            self.write("mods/mod.ini", text)
            self.assertIn(error, self.play.reload())

    def test_was_is_not_inherited(self):
        self.begin(YETI, "#@Y.#")
        self.edit("[kind cub]\nextends = troll\n[kind troll]\nextends = monster\nwas = yeti\n")
        self.assertEqual(self.play.do("get troll@2,1.object.kind"), "troll")


class Plugins(modding.Case):
    small_dungeon = True

    def setUp(self):
        super().setUp()
        self.install("pouch")
        self.play = self.dungeon()

    def test_an_older_build_keeps_a_newer_field(self):
        self.play.do("set hero.pouch.gems = 4")
        self.assertIn("field pouch.gems",
                      self.swap(self.play, "pouch", *layout("int32_t coins;", "coins, 0")))
        self.play.do("use earn")
        self.swap(self.play, "pouch")
        self.assertEqual(self.play.do("show hero")["pouch"], {"coins": 1, "gems": 4})

    def test_a_revision_does_not_go_back_without_a_hook(self):
        self.swap(self.play, "pouch", "REVISION=1")
        self.assertRegex(self.swap(self.play, "pouch"), "refused.*at revision 1")

    def test_a_waiting_action_loses_no_argument(self):
        self.play.do("use haggle")
        source = (harness.ROOT / "tests" / "fixtures" / "pouch.c").read_text()
        self.write("fee.c", source.replace("tip", "fee"))
        self.compile("fee.c", "built.so").rename(self.mods / "pouch.so")
        self.assertRegex(self.play.reload(), r"refused.*pay\.tip is 7, which would be lost")


class Secrecy(network.Served):
    CARDS = "[part hand]\ncard = 0\nnote = 0\n[patch kind blue_knight]\nhand.card = 4242\n"
    VEIL = """#include <turnwise/plugin.h>
TW_PLUGIN("veil", "1.0.0", "");
static tw_status shows(tw_ctx *tw, const tw_gaze *gaze) {
    return gaze->part.id == tw_intern(tw, "hand") ? TW_REFUSED : TW_OK;
}
void tw_setup(tw_ctx *tw) { TW_VISIBILITY(tw, .name = "veil", .shows = shows); }
"""

    def setUp(self):
        super().setUp()
        self.write("near.txt", ".....\n.K.k.\n..F..\n")
        self.write("mods/cards.ini", self.CARDS)

    def local(self, *lines):
        return self.turnwise("run", "skirmish", "--mods", "mods", "--map", "near.txt", "--save",
                             SAVE, "--set", "game.debug=on", stdin="\n".join(lines)).stdout

    def red_is_told(self):
        server = self.serve("skirmish", "--mods", "mods", "--save", SAVE)
        told = json.dumps(server.seat("red").heard)
        server.stop()
        return "4242" in told

    def test_a_secret_lasts_until_it_is_discarded(self):
        secret = self.write("mods/secret.ini", "[secret hand]\n")
        self.local()
        secret.unlink()
        self.assertFalse(self.red_is_told())
        self.assertEqual(self.local("dormant", "discard hand"), "secret hand\n")
        self.assertTrue(self.red_is_told())

    def test_no_seat_is_sent_a_dormant_field(self):
        self.local()
        self.assertTrue(self.red_is_told())
        self.write("mods/cards.ini",
                   "[part hand]\nnote = 0\n[patch kind blue_knight]\nparts += hand\n")
        self.assertFalse(self.red_is_told())

    def test_a_match_is_not_served_without_a_visibility_that_it_had(self):
        self.write("veil.c", self.VEIL)
        veil = self.compile("veil.c", "mods/veil.so")
        self.local()
        self.assertFalse(self.red_is_told())
        veil.unlink()
        self.assertEqual(self.local("dormant"), "visibility veil\n")
        done = self.turnwise("serve", "skirmish", "--mods", "mods", "--save", SAVE, "--listen",
                             "127.0.0.1:0", status=2)
        self.assertIn("'discard veil'", done.stderr)
        self.local("discard veil")
        self.assertTrue(self.red_is_told())


class FirstFormat(modding.Case):
    def test_a_save_that_a_refused_undo_damaged_opens_whole(self):
        """Made by 1.0: black moves, discs gain a part, white's undo is refused, white moves."""
        shutil.copy(harness.ROOT / "tests" / "fixtures" / "damaged-by-1.0.save", self.folder / SAVE)
        self.write("mods/t.ini", "[part shiny]\n[patch kind disc]\nparts += shiny\n")
        arguments = ("reversi", "--mods", "mods", "--set", "game.debug=on")
        fresh = self.game(*arguments, "--seed", self.seed(arguments))
        hashes = [fresh.do("hash"), *(fresh.do(f"use place {at}", "hash") for at in ("3,2", "2,2"))]
        game = self.game(*arguments, "--save", SAVE)
        self.assertEqual(game.do("count shiny"), 6)
        self.assertEqual(game.do("hash"), hashes[2])
        self.assertEqual(game.do("undo 2", "redo 2", "hash"), hashes[2])
        game.close()
        self.turnwise("replay", SAVE, "--mods", "mods")
        self.assertEqual(self.sql(SAVE, "PRAGMA user_version"), [(2,)])

    def seed(self, arguments):
        game = self.game(*arguments, "--save", SAVE)
        seed = game.do("get game.match.seed")
        self.assertIn("damaged at command 2", "".join(game.notices))
        game.close()
        return seed


if __name__ == "__main__":
    harness.main(supervised=False)
