"""What a served seat can learn from ids, from undo and from refusals, and what check finds."""

import json
import re

from harness import ROOT, SANITIZED, limit_files, main
from network import Served

WITHHELD = "it failed, and was taken back; whoever runs the server is told why"
FLAWS = """
[patch kind captain]
abilities += flawed_use, flawed_check
[rule flawed_use]
on = use
do = set life.hp = 1 / (life.hp - life.hp)
[rule flawed_check]
on = use
if = 1 / (life.hp - life.hp) > 0
do = set life.hp = 1
"""
# Bob's only move fails.
FLAWED_GAME = """
[game]
plugins = phases, {order}, rules
seats = ann, bob
[part tally]
count = 0
[kind game]
carries = ann, bob
[kind ann]
parts = tally
seat = ann
abilities = rest
[kind bob]
parts = tally
seat = bob
abilities = flawed
[rule rest]
on = use
do = set tally.count = 1
[rule flawed]
on = use
do = set tally.count = 1 / tally.count
"""

# Two players and a stake, with no map. Each test adds its rules.
TABLE = """
[game]
plugins = phases, alternate, rules, sight, standing
seats = ann, bob
[part pick]
value = 0
[part note]
value = 0
[secret pick]
[kind game]
carries = ann, bob
[kind player]
parts = pick, note, {seen}standing
abilities = {abilities}
[kind ann]
extends = player
name = ann
seat = ann
[kind bob]
extends = player
name = bob
seat = bob
[rule rock]
on = use
do = set pick.value = 1
[rule paper]
on = use
do = set pick.value = 2
"""
RESOLVE = """
[rule resolve]
on = round
do = set @ann.standing.points += 1 if @ann.pick.value > @bob.pick.value
"""
DECK = """
[game]
plugins = sight, rules
[part card]
rank = 0
[part face]
rank = 0
[secret card]
from = all
[kind card]
parts = card, face, revealed
visual = card
[visual card]
glyph = c
on.spawned = glint
[kind me]
name = me
seat = player
abilities = flip, deal
[kind game]
carries = me
[rule flip]
on = use
targets = face
do = set target.face.rank = target.card.rank
"""
DEALER = """
#include <turnwise/plugin.h>
TW_PLUGIN("dealer", "1.0.0", "");
static tw_status deal(tw_ctx *tw, const tw_use *use) {
    for (int rank = 1; rank <= 8; rank++)
        TW_SPAWN(tw, tw_intern(tw, "card"), TW_NOWHERE, {"card.rank", rank});
    return TW_OK;
}
static tw_status glint(tw_ctx *tw, const tw_frame *frame) { return TW_OK; }
void tw_setup(tw_ctx *tw) {
    TW_ABILITY(tw, .name = "deal", .use = deal);
    TW_BEHAVIOUR(tw, .name = "glint", .frame = glint, .duration = 50);
}
"""
# Each rule takes the rival's pick for granted.
PEEKER = """
#include <turnwise/plugin.h>
TW_PLUGIN("peeker", "1.0.0", "");
static tw_part pick;
static tw_action open;
static int32_t rivals_pick(tw_ctx *tw, tw_object actor) {
    const tw_object ann = tw_named(tw, tw_intern(tw, "ann"));
    const tw_object bob = tw_named(tw, tw_intern(tw, "bob"));
    const int32_t *value = tw_get(tw, actor == ann ? bob : ann, pick);
    return CAREFUL && !value ? 0 : *value;
}
static tw_status duel(tw_ctx *tw, const tw_use *use) {
    tw_set_score(tw, tw_seat(tw, 0), rivals_pick(tw, use->actor) == 2);
    return TW_OK;
}
static tw_status offer(tw_ctx *tw, const tw_use *use) {
    const int32_t prize = rivals_pick(tw, use->actor);
    return TW_ASK_SEAT(tw, .seat = tw_read_name(tw, use->actor, TW_SEAT), .prompt = "Which?",
                       .options = "left, right", .owner = use->actor, .then = open, .args = &prize);
}
typedef struct { int32_t prize; } Door;
static tw_status run_open(tw_ctx *tw, const tw_act *act) {
    tw_set_score(tw, tw_seat(tw, 0), ((const Door *)act->args)->prize);
    return TW_OK;
}
void tw_setup(tw_ctx *tw) {
    pick = tw_need_part(tw, "pick");
    open = TW_ACTION(tw, .name = "open", .args = TW_SCHEMA(Door, TW_FIELD(Door, prize, 0)),
                     .run = run_open);
    TW_ABILITY(tw, .name = "duel", .use = duel);
    TW_ABILITY(tw, .name = "offer", .flags = TW_FREE, .use = offer);
}
"""
HIDDEN = "depended on something hidden"


def bytes_heard(peer):
    return re.sub('"view": "[0-9a-f]+"', "", json.dumps(peer.heard))


class Table(Served):
    def table(self, more="", abilities="", seen=True):
        self.write("table/game.ini", TABLE.format(seen="revealed, " if seen else "",
                                                  abilities="rock, paper" + abilities) + more)

    def sit(self, *flags):
        self.server = self.serve("table", "--mods", "mods", *flags)
        return self.server.seat("ann"), self.server.seat("bob")

    def peeker(self, careful, **options):
        self.compile(self.write("peeker.c", PEEKER), "mods/peeker.so", f"-DCAREFUL={careful}")
        self.table(abilities=", duel, offer", **options)


class Undo(Table):
    def test_a_secret_move_can_be_taken_back_until_it_is_answered(self):
        self.table(RESOLVE)
        ann, _ = self.sit()
        self.assertEqual(ann.do("use rock", "undo", "use paper", "get ann.pick.value"), 2)

    def test_an_outcome_bars_undo_even_if_nothing_came_of_it(self):
        for seen in (True, False):
            for first in ("use rock", "use paper"):
                self.table(RESOLVE, seen=seen)
                ann, bob = self.sit()
                ann.do(first)
                bob.do("use rock")
                self.assertIn(HIDDEN, bob.refusal("undo"))

    def test_each_way_of_asking_about_a_secret_bars_undo(self):
        for rule in ("do = set note.value = @ann.pick.value",
                     "do = set note.value = 1 if @ann.pick.value == 7",
                     "do = set note.value = count(traitor)",
                     "do = set note.value = count(note inside=ann)",
                     "do = set note.value = count(note)",
                     "do = for(traitor) set it.note.value = 1"):
            self.table(f"[part traitor]\n[secret traitor]\n[rule ask]\non = use\n{rule}\n", ", ask")
            ann, bob = self.sit()
            ann.do("use rock")
            bob.do("use ask")
            self.assertIn(HIDDEN, bob.refusal("undo"), rule)

    def test_a_rule_that_finds_nothing_where_something_could_hide_bars_undo(self):
        for rule in ("on = round\nwho = traitor", "on = used\nwho = mole",
                     "on = round\nif = count(spy) > 0"):
            self.table("[part traitor]\n[secret traitor]\n[part spy]\n[part mole]\n[secret mole]\n"
                       f"from = all\n[rule unmask]\n{rule}\ndo = set note.value = 1\n")
            ann, bob = self.sit()
            ann.do("use rock")
            bob.do("use rock")
            self.assertIn(HIDDEN, bob.refusal("undo"), rule)

    def test_a_round_that_asks_for_nothing_hidden_can_be_undone(self):
        self.table("[rule tally]\non = round\ndo = set @ann.note.value += 1\n")
        ann, bob = self.sit()
        ann.do("use rock")
        self.assertEqual(bob.do("use rock", "get ann.note.value"), 1)
        bob.do("undo")

    def test_a_rule_that_takes_a_secret_for_granted_still_plays(self):
        for seen in (True, False):
            self.peeker(careful=0, seen=seen)
            ann, bob = self.sit()
            ann.do("use paper")
            self.assertEqual(bob.do("use duel", "get game.turn.scores")[0], 1)
            self.assertIn(HIDDEN, bob.refusal("undo"))

    def test_a_choice_that_holds_a_secret_has_no_preview_and_no_undo(self):
        self.peeker(careful=1)
        transcripts = []
        for first in ("use rock", "use paper"):
            ann, bob = self.sit()
            ann.do(first)
            bob.do("use offer")
            self.assertIn("has no preview", bob.refusal("preview choose left"))
            transcripts.append(bytes_heard(bob))
            bob.do("choose left")
            self.assertIn(HIDDEN, bob.refusal("undo"))
        self.assertEqual(*transcripts)

    def test_a_reopened_save_bars_just_what_was_barred(self):
        self.table(RESOLVE)
        ann, _ = self.sit("--save", "s")
        ann.do("use rock")
        self.server.stop()
        ann, bob = self.sit("--save", "s")
        self.assertIn("another seat's move", bob.refusal("undo"))
        ann.do("undo", "use paper")
        bob.do("use rock")
        self.server.stop()
        _, bob = self.sit("--save", "s")
        self.assertIn(HIDDEN, bob.refusal("undo"))

    def test_a_game_may_allow_it_and_any_save_replays(self):
        self.table(RESOLVE + "[patch game]\nno_undo_after =\n")
        ann, bob = self.sit("--save", "s")
        ann.do("use paper")
        bob.do("use rock", "undo", "use paper")
        self.server.stop()
        self.table(RESOLVE)
        self.assertIn("4 commands replayed", self.turnwise("replay", "s", "--game", "table").stdout)

    def test_seats_at_one_screen_are_held_to_it_too(self):
        self.table(RESOLVE)
        game = self.game("table")
        game.do("use rock", "undo", "use rock", "use rock")
        self.assertIn(HIDDEN, game.refusal("undo"))
        game = self.game("table", "--set", "game.debug=off")
        game.do("use rock")
        self.assertIn("another seat's move", game.refusal("undo"))


class Fog(Served):
    def dungeon(self, row, *flags):
        self.write("m.txt", f"{'#' * len(row)}\n{row}\n{'#' * len(row)}\n")
        return self.serve("dungeon", "--map", "m.txt", "--seed", 1, *flags).seat("player")

    def test_a_step_in_a_known_room_can_be_undone_and_a_look_cannot(self):
        player = self.dungeon("#@..+...#")
        player.do("use move right", "undo", "use move right", "use move right", "use move right")
        self.assertIn("came into sight", player.refusal("undo"))

    def test_a_move_or_a_blow_in_plain_sight_can_be_undone(self):
        self.write("m.txt", "Kk.\nF..\n")
        red = self.serve("skirmish", "--map", "m.txt").seat("red")
        red.do("use run 0,1", "undo", "use attack blue_knight", "undo")

    def test_seeing_that_remembered_ground_is_empty_is_a_reveal(self):
        self.write("m.txt", "K" + "." * 18 + "k\nF" + "#" * 19 + "\n")
        server = self.serve("skirmish", "--map", "m.txt")
        red, blue = server.seat("red"), server.seat("blue")
        red.do("use run 2,0", "use run 0,0")
        blue.do("use end_turn")
        red.do("use run 1,0")
        self.assertIn("came into sight", red.refusal("undo"))

    def test_a_refusal_does_not_tell_what_the_other_seat_saw(self):
        transcripts = []
        for row in ("K......a........F", "K..........a....F"):
            self.write("m.txt", row + "\n")
            server = self.serve("skirmish", "--map", "m.txt")
            red, blue = server.seat("red"), server.seat("blue")
            red.do("use end_turn")
            x = row.index("a")
            blue.do(f"use run {x - 1},0", f"use run {x},0")  # so that only a sighting is new to it
            red.do("use end_turn")
            blue.do(f"use run {x - 1},0")
            for line in ("undo", "undo 2", "undo 99", "redo"):
                red.refusal(line)
            transcripts.append(bytes_heard(red))
        self.assertEqual(*transcripts)

    def test_a_blow_does_not_tell_where_an_invisible_archer_stands(self):
        transcripts = []
        for row in ("K.a..", "K...a"):
            self.write("m.txt", row + "\nF....\n")
            server = self.serve("skirmish", "--map", "m.txt", "--seed", 1,
                                "--set", "kind.blue_archer.parts+=invisible")
            red, blue = server.seat("red"), server.seat("blue")
            red.do("use end_turn")
            blue.do("use shoot red_knight")
            self.assertIn("damage", json.dumps(red.until("record")))
            transcripts.append(bytes_heard(red))
        self.assertEqual(*transcripts)

    def test_a_bots_move_is_not_the_players_to_undo(self):
        self.write("m.txt", "K..........aF\n")
        game = self.game("skirmish", "--map", "m.txt", "--seats", "local,random")
        before = game.do("use end_turn", "hash")
        self.assertIn("another seat's move", game.refusal("undo"))
        self.assertEqual(game.do("hash"), before)

    def test_a_roll_bars_undo_only_on_a_server_and_changes_no_hash(self):
        player = self.serve("match3", "--seed", 5, "--save", "s").seat("player")
        move = player.last["turn"]["legal"][0]
        player.do(move)
        self.assertIn("dice were rolled", player.refusal("undo"))
        self.game("match3", "--seed", 5).do(move, "undo")

    def test_serving_changes_no_hash(self):
        self.write("m.txt", "#########\n#@+..O..#\n#########\n")
        server = self.serve("dungeon", "--map", "m.txt", "--seed", 1, "--save", "s")
        server.seat("player").do("use move right", "use move right")
        server.stop()
        local = self.game("dungeon", "--map", "m.txt", "--seed", 1)
        self.assertEqual(self.game("dungeon", "--save", "s", "--set", "game.debug=on").do("hash"),
                         local.do("use move right", "use move right", "hash"))

    def test_an_undo_that_cannot_be_saved_is_not_seen(self):
        server = self.serve("reversi", "--save", "s")
        black = server.seat("black")
        after = black.do("use place 3,2", "hash")
        limit_files(server.host(), 5000)
        heard = len(black.heard)
        self.assertEqual(black.refusal("undo"), WITHHELD)
        self.wait_for(lambda: "cannot be written" in server.log.read_text())
        self.assertEqual([each["type"] for each in black.heard[heard:]], ["reply"])
        limit_files(server.host(), None)
        self.assertEqual(black.do("hash"), after)
        self.assertEqual(black.do("undo", "redo", "hash"), after)

    def test_no_failure_tells_a_client_of_the_servers_files(self):
        self.write("private/flaw.ini", FLAWS)
        server = self.serve(ROOT / "docs/examples/expedition", "--mods", "private")
        player = server.seat("player")
        self.assertIn("a rule failed", player.refusal("use flawed_use"))
        self.wait_for(lambda: re.search(r"flaw.ini:\d+: .*by zero", server.log.read_text()))
        for line in ("use flawed_check", "preview use flawed_use", "legal", "seen legal",
                     "expect legal == none", 'expect refused "private" legal',
                     'expect refused "public" legal'):
            self.assertEqual(player.refusal(line), WITHHELD, line)
        player.send("foresee use flawed_check")
        player.until("foresight")
        self.assertNotIn(b"flaw.ini", b"".join(player.received))
        self.assertRegex(server.log.read_text(), r"flaw.ini:\d+: .*flawed_use.*by zero")

    def test_only_the_servers_log_says_why_a_bots_move_failed(self):
        self.write("flawed/game.ini", FLAWED_GAME.format(order="alternate"))
        server = self.serve("flawed", "--seats", "remote,random")
        ann = server.seat("ann")
        ann.do("use rest")
        self.wait_for(lambda: "the bot looks for another move" in server.log.read_text())
        self.assertRegex(server.log.read_text(), r"game.ini:\d+: .*flawed.*by zero")
        ann.do("result")
        self.assertNotIn(b"by zero", b"".join(ann.received))

    def test_only_the_servers_log_says_why_a_sealed_round_failed(self):
        self.write("flawed/game.ini", FLAWED_GAME.format(order="simultaneous"))
        server = self.serve("flawed")
        ann, bob = server.seat("ann"), server.seat("bob")
        bob.do("use flawed")
        self.assertIn("a rule failed", ann.refusal("use rest"))
        self.wait_for(lambda: re.search(r"game.ini:\d+: .*flawed.*by zero", server.log.read_text()))
        self.assertNotIn(b"by zero", b"".join(ann.received + bob.received))


class Counts(Served):
    """Red has passed the turn, and blue's archer is in a room of its own."""
    ONE = ["use run 6,1 by blue_archer"]
    THREE = [*ONE, "use run 7,1 by blue_archer", "use run 7,2 by blue_knight"]

    def start(self, *flags):
        self.write("m.txt", "#########\n#K..#a..#\n#.F.#.k.#\n#########\n")
        server = self.serve("skirmish", "--map", "m.txt", "--seed", 1, *flags)
        red, blue = server.seat("red"), server.seat("blue")
        red.do("use end_turn")
        return server, red, blue

    def test_one_unseen_move_and_three_send_the_same_bytes(self):
        transcripts = []
        for moves in ([], self.ONE, self.THREE, [*self.THREE, "undo 2", "redo", "undo"]):
            server, red, blue = self.start()
            watcher = server.seat("red", server.watch)
            blue.do(*moves, "hash")
            for line in ("hash", "queue", "show game", "redo", "@0 use end_turn", "@2 legal"):
                red.ask(line)
            blue.do("use end_turn")
            red.do("@2 use run 2,1")
            for line in ("undo 2", "undo 99", "hash", "@1 use end_turn"):
                red.ask(line)
            watcher.do("hash")
            self.assertEqual(blue.last["turn"]["number"], len(moves) + 2)
            transcripts.append([bytes_heard(red), bytes_heard(watcher)])
        for other in transcripts[1:]:
            self.assertEqual(transcripts[0], other)

    def test_a_number_means_the_same_after_a_restart(self):
        server, red, blue = self.start("--save", "s")
        blue.do(*self.THREE, "undo")
        server.kill()
        server = self.serve("skirmish", "--save", "s")
        red, blue = server.seat("red"), server.seat("blue")
        self.assertEqual([peer.last["turn"]["number"] for peer in (red, blue)], [1, 5])
        self.assertEqual(blue.ask("@4 undo")["stale"], "undo")
        blue.do("@5 use end_turn")
        red.do("@2 use run 2,1", "@3 undo")
        server.kill()
        red = self.serve("skirmish", "--save", "s").seat("red")
        replies = [red.ask(f"@{number} use run 2,1") for number in (2, 3, 5, 4)]
        self.assertEqual([each.get("stale") for each in replies], ["move", "undo", "view", None])

    def test_a_client_resumes_past_what_it_was_not_told(self):
        server, red, blue = self.start()
        red.close()
        blue.do(*self.THREE, "use end_turn")
        back = server.connect(f"hello 1 {server.play['red']} 1 {red.last['view']['view']}")
        back.until("turn")
        self.assertEqual([(each["type"], each["number"]) for each in back.heard[1:]],
                         [("record", 2), ("turn", 2)])

    def test_a_list_that_is_ahead_of_its_save_or_cut_short_does_no_harm(self):
        server, _, blue = self.start("--save", "s")
        blue.do(*self.ONE)
        server.kill()
        with (self.folder / "s.unseen").open("a") as unseen:
            unseen.write("\n2 red\n3 red\n1 re\n1")
        for number in (1, 2):
            server = self.serve("skirmish", "--save", "s")
            self.assertEqual(server.seat("red").last["turn"]["number"], number)
            server.seat("blue").ask("use end_turn")
            server.kill()

    def test_zero_bytes_in_the_list_lose_none_of_its_entries(self):
        server, _, blue = self.start("--save", "s")
        blue.do(*self.THREE)
        server.kill()
        unseen = self.folder / "s.unseen"
        whole = unseen.read_bytes()
        self.assertEqual(whole, b"\n2 red\n3 red\n4 red")
        unseen.write_bytes(b"\n2 red\0\0\0\n3 red\n\0\0\0\n4 red\0")
        server = self.serve("skirmish", "--save", "s")
        self.assertEqual(server.seat("red").last["turn"]["number"], 1)
        self.assertEqual(unseen.read_bytes(), whole)


class Asides(Table):
    def test_a_previews_dice_do_not_count_the_moves_out_of_sight(self):
        self.table("[rule fidget]\non = use\ndo = set pick.value += 1\n[ability fidget]\ncost = 0\n"
                   "[rule toss]\non = use\ndo = set note.value = roll(1, 1000)\n", ", fidget, toss")
        transcripts = []
        for count in (1, 3):
            server = self.serve("table", "--seed", 1)
            ann, bob = server.seat("ann"), server.seat("bob")
            ann.do(*["use fidget"] * count, "use rock")
            self.assertTrue(bob.do("preview use toss"))
            transcripts.append(bytes_heard(bob))
        self.assertEqual(*transcripts)

    def test_a_choice_out_of_sight_is_not_in_the_queue(self):
        self.compile(self.write("peeker.c", "#define CAREFUL 1\n" + PEEKER), "mods/peeker.so")
        self.table(abilities=", offer")
        server = self.serve("table", "--mods", "mods")
        ann, bob = server.seat("ann"), server.seat("bob")
        before = bob.do("queue"), bob.do("hash")
        self.assertTrue(ann.do("use offer", "queue"))
        self.assertEqual((bob.do("queue"), bob.do("hash")), before)


class Numbers(Served):
    def blast(self, damage, secret="[secret life]\n"):
        """The cues and messages that each seat gets when red's mage burns blue's knight."""
        self.write("m.txt", "M..k\nF...\n")
        self.write("mods/secret.ini", "[patch kind mage]\nabilities += zap\n[rule zap]\non = use\n"
                   f"do = send @blue_knight damage amount = {damage}, type = fire\n{secret}")
        server = self.serve("skirmish", "--map", "m.txt", "--seed", 1, "--mods", "mods")
        red, blue = server.seat("red"), server.seat("blue")
        red.do("use zap")
        blue.do("hash")
        return [json.dumps([change for change in peer.last["record"]["changes"]
                            if change["change"] in ("cue", "event", "message")])
                for peer in (red, blue)]

    def test_a_blow_does_not_tell_what_it_took_from_a_secret_life(self):
        red, blue = self.blast(3)
        self.assertEqual(red, self.blast(2)[0])
        for words in ("takes some fire damage", '"name": "damage"'):
            self.assertIn(words, red)
        self.assertNotIn("interrupt", red)
        for words in ("takes 3 fire damage", '"amount": 3', "interrupt"):
            self.assertIn(words, blue)

    def test_a_blow_tells_what_it_took_from_a_life_in_plain_sight(self):
        red, _ = self.blast(3, secret="")
        for words in ("takes 3 fire damage", '"amount": 3'):
            self.assertIn(words, red)


class Probes(Served):
    BURIAL = """#include <turnwise/plugin.h>
TW_PLUGIN("burial", "1.0.0", "");
static tw_status hide(tw_ctx *tw, const tw_masking *masking) { return TW_REFUSED; }
void tw_setup(tw_ctx *tw) {
    TW_LABEL(tw, "buried");
    TW_MASK(tw, .part = "buried", .flags = TW_HIDES_OBJECT, .edit = hide);
}
"""

    def test_what_a_refusal_told_cannot_be_had_for_nothing(self):
        self.write("m.txt", "K.a\nF##\n")
        # To rest searches no cell, so it is not in itself a reveal.
        self.write("mods/cloak.ini", "[rule rest]\non = use\ndo = set life.hp = 1\n"
                   "[patch kind red_knight]\nabilities += rest\n"
                   "[patch kind blue_archer]\nparts += invisible\n")
        flags = ("skirmish", "--mods", "mods", "--save", "s")
        server = self.serve(*flags, "--map", "m.txt")
        red = server.seat("red")
        red.do("use rest", "undo", "use rest")
        self.assertNotIn("unseen", red.refusal("use run 1,1"))
        red.do("undo", "use rest")
        self.assertIn("something unseen", red.refusal("use run 2,0"))
        self.assertIn(HIDDEN, red.refusal("undo"))
        server.kill()
        server = self.serve(*flags)
        self.assertIn(HIDDEN, server.seat("red").refusal("undo"))
        server.stop()
        self.turnwise("replay", "s", "--mods", "mods")

    def test_nobody_can_feel_for_an_invisible_unit_and_take_the_move_back(self):
        # The game has such a kind, and whether one is on the map must make no difference.
        self.write("mods/poke.ini", "[rule poke]\non = use\ntargets = cell without solid\n"
                   "do = set life.hp = 1\n[patch kind red_knight]\nabilities += poke\n"
                   "[patch kind blue_archer]\nparts += invisible\n")
        for row, ability in ("K..a", "run"), ("K..k", "run"), ("K..a", "poke"):
            self.write("m.txt", row + "\nF###\n")
            red = self.serve("skirmish", "--map", "m.txt", "--mods", "mods").seat("red")
            red.do(f"use {ability} 1,0")
            self.assertIn(HIDDEN, red.refusal("undo"))

    def test_only_a_kind_that_the_search_could_find_makes_it_a_reveal(self):
        self.write("m.txt", "K..k\nF###\n")
        self.compile(self.write("burial.c", self.BURIAL), "mods/burial.so")
        for parts, free in ("invisible", True), ("buried", True), ("buried, solid", False):
            self.write("mods/trap.ini", f"[kind trap]\nparts = {parts}\n")
            red = self.serve("skirmish", "--map", "m.txt", "--mods", "mods").seat("red")
            red.do("use run 1,0")
            if free:
                red.do("undo")
            else:
                self.assertIn(HIDDEN, red.refusal("undo"))

    def assert_step_is(self, free, *flags):
        """In a game where no kind is hidden."""
        server = self.serve("skirmish", *flags)
        red = server.seat("red")
        red.do("use run 1,0")
        if free:
            red.do("undo")
        else:
            self.assertIn(HIDDEN, red.refusal("undo"))
        server.stop()

    def assert_step_with_mods_is(self, free):
        self.assert_step_is(free, "--map", self.write("m.txt", "K..k\nF###\n"), "--mods", "mods")

    def test_a_rule_that_could_hide_a_unit_makes_a_step_a_reveal(self):
        for effect, free in ("add invisible", False), ("remove invisible", True):
            self.write("mods/potion.ini", f"[rule drink]\non = use\ndo = {effect}\n")
            self.assert_step_with_mods_is(free)

    def test_so_does_a_field_that_names_the_part(self):
        self.write("mods/potion.ini", "[part potion]\ngives = name of part\n"
                   "[kind flask]\npotion.gives = invisible\n")
        self.assert_step_with_mods_is(False)

    def test_so_does_a_lua_mod(self):
        for part, free in ("Invisible", False), ("invisible_ink", True):
            self.write("mods/potion.lua", 'tw.part("invisible_ink")\ntw.ability("drink", '
                       f'{{use = function(use) use.actor:add("{part}") end}})\n')
            self.assert_step_with_mods_is(free)

    def test_so_does_a_c_plugin_that_needs_a_masked_part(self):
        self.compile(self.write("burial.c", self.BURIAL), "mods/burial.so")
        self.compile(self.write("spade.c", """#include <turnwise/plugin.h>
TW_PLUGIN("spade", "1.0.0", "");
void tw_setup(tw_ctx *tw) { tw_need_part(tw, "buried"); }
"""), "mods/spade.so")
        self.assert_step_with_mods_is(False)

    def test_so_does_a_map_even_when_only_a_save_holds_it(self):
        for part, free in ("invisible", False), ("landmark", True):
            self.write("spy.tx", f"""<template><object type="blue_archer"><properties>
<property name="{part}" type="class"/></properties><point/></object></template>""")
            self.write("m.tmx", """<map orientation="orthogonal" width="4" height="1" tilewidth="8"
tileheight="8"><tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1">
<tile id="0" type="floor"/></tileset>
<layer name="l" width="4" height="1"><data encoding="csv">1,1,1,1</data></layer>
<objectgroup><object id="1" type="red_knight" x="4" y="4"><point/></object>
<object id="2" template="spy.tx" x="28" y="4"/></objectgroup></map>""")
            flags = ("--set", "game.plugins+=tiled", "--save", part)
            self.turnwise("run", "skirmish", *flags, "--map", "m.tmx", stdin="hash")
            (self.folder / "spy.tx").unlink()
            self.assert_step_is(free, *flags)


class OldSaves(Served):
    """Format 1 does not say whose move a command was, nor what it showed."""

    def old(self, game):
        return self.write("s", (ROOT / "tests/released/1.0/saves" / f"{game}.save").read_bytes())

    def test_no_client_can_undo_its_moves(self):
        server = self.serve("reversi", "--save", self.old("reversi"))
        for seat in ("black", "white"):
            self.assertIn("another seat's move", server.seat(seat).refusal("undo"))

    def test_nor_can_a_player_where_reveals_bar_undo(self):
        game = self.game("skirmish", "--save", self.old("skirmish"),
                         "--set", "game.no_undo_after=reveal")
        self.assertIn("the save does not say", game.refusal("undo"))

    def test_a_plain_undo_still_passes_over_a_bots_move(self):
        game = self.game("reversi", "--save", self.old("reversi"))
        seat, earlier = game.do("get game.turn.seat"), game.do("undo 2", "hash")
        game.close()
        bot = "white" if seat == "black" else "black"
        game = self.game("reversi", "--save", self.old("reversi"), "--seats", f"{bot}=random")
        self.assertEqual(game.do("undo", "hash"), earlier)
        self.assertNotEqual(game.do(game.do("legal")[0], "hash"), earlier)
        self.assertEqual(game.do("undo", "hash"), earlier)


class Ids(Served):
    def test_neither_ids_nor_cues_tell_the_order_in_which_cards_were_made(self):
        self.write("deck/game.ini", DECK)
        self.compile(self.write("dealer.c", DEALER), "mods/dealer.so")
        orders, transcripts = set(), set()
        for seed in range(3):
            player = self.serve("deck", "--mods", "mods", "--seed", seed).seat("player")
            cards = player.do("use deal", "find kind=card")
            self.assertEqual(sum(change.get("name") == "spawned"
                                 for change in player.last["record"]["changes"]), 8)
            transcripts.add(bytes_heard(player))
            orders.add(tuple(player.do(f"use flip {card}", f"get {card}.face.rank")
                             for card in cards))
            self.assertIn(HIDDEN, player.refusal("undo"))
        self.assertEqual((len(orders), len(transcripts)), (3, 1))


class Check(Table):
    def check(self, status):
        return json.loads(self.turnwise("check", "table", "--mods", "mods", "--matches", 1,
                                        "--json", status=status).stdout)

    def test_a_rule_that_takes_a_secret_for_granted_is_found(self):
        self.peeker(careful=0)
        found = self.check(1)
        end = "exit" if SANITIZED else "SIGSEGV"
        self.assertRegex(found["error"], f"on a seat's view, the ability '(duel|offer)' .* {end}")
        self.assertRegex(found["value"]["script"][-1], "# check: (preview|search) ")
        script = found["value"]["script_file"]
        self.assertEqual(self.reproduce(script), 1)
        self.peeker(careful=1)
        self.assertEqual(self.reproduce(script), 0)

    def test_a_search_plays_moves_that_the_script_does_not(self):
        self.peeker(careful=0)
        self.write("s.tw", "".join(f"# check: search {seed}\n" for seed in range(4)))
        self.assertIn("on a seat's view", self.turnwise(
            "check", "table", "--mods", "mods", "--script", "s.tw", status=1).stdout)


class Order(Served):
    GAME = """
[game]
plugins = life, sight, rules
[part count]
turn = 0
rank = 0
[kind game]
parts = count
carries = me, lurker, elder
[kind me]
name = me
seat = player
abilities = ring
[kind lurker]
name = lurker
parts = life
[kind elder]
name = elder
parts = count, revealed
count.rank = 1
[kind younger]
name = younger
parts = count, revealed
[rule ring]
on = use
do = for(count revealed) send it rung
[event rung]
[rule answer]
on = rung
do = set game.count.turn += 1
do += set count.turn = game.count.turn
"""

    KILL = "send lurker damage amount=99"

    def told(self, *unseen, mod=""):
        self.write("order/game.ini", self.GAME)
        self.write("mods/cure.ini", mod)
        game = self.game("order", "--mods", "mods")
        game.do(*unseen, "spawn younger nowhere", "use ring")
        self.assertEqual(game.do("seen count kind=lurker"), 0)
        return [game.do(f"seen get {name}.count.turn") for name in ("elder", "younger")]

    def test_objects_act_in_the_order_of_their_ids(self):
        self.assertEqual(self.told(), [1, 2])

    def test_a_newcomer_takes_the_place_of_one_that_died_unseen(self):
        """As in 1.0, whose replays depend on it. See "What is public" in docs/sight.md."""
        self.assertEqual(self.told(self.KILL), [2, 1])

    def test_an_unseen_death_does_not_show_if_the_dead_remain(self):
        self.assertEqual(self.told(self.KILL, mod="[patch kind lurker]\nparts += remains"), [1, 2])

    def test_an_unseen_death_does_not_show_if_a_field_gives_the_order(self):
        by_rank = ("[patch rule ring]\n"
                   "do = for(count revealed) send it rung if it.count.rank == 1\n"
                   "do += for(count revealed) send it rung if it.count.rank == 0\n")
        self.assertEqual(self.told(self.KILL, mod=by_rank), [1, 2])


if __name__ == "__main__":
    main()
