"""Selecting units with clicks and keys, and refusals in a player's words."""

import hex_model
from harness import SOAK, main
from network import Served
from puppet import Puppet
from screens import InTerminal, InWindow, Yard

FIELD = """
[game]
plugins = phases, squads, space, walk, paths, march, life, melee, textmap, rules, hud
map = field.txt
seats = red, blue
[terrain floor]
[legend]
floor = .
lancer = &
slinger = $
ogre = %
thug = !
rock = ^
[kind rock]
parts = solid
[kind unit]
parts = solid, life, points, march
abilities = march, end_turn
side = red
seat = red
march.budget = 3
[kind lancer]
extends = unit
name = lancer
parts += melee
abilities += attack
[kind slinger]
extends = unit
abilities += sling
[kind thug]
extends = unit
name = thug
side = blue
seat = blue
[kind ogre]
extends = thug
name = ogre
size = 2x2
life.hp = 20
life.max = 20
[ability march]
renews = yes
[ability attack]
title = Stab
targets = damageable hostile within=1
[rule sling]
on = use
targets = damageable hostile within=4
do = send target damage amount = 3
[visual floor]
glyph = .
[visual lancer]
glyph = &
[visual slinger]
glyph = $
[visual ogre]
glyph = %
[visual thug]
glyph = !
[visual rock]
glyph = ^
[view]
select = march
any_actor = end_turn
[keys]
click = use attack | use sling | use march
e = use end_turn
s = use sling
k = delete lancer
[readout who]
text = For {actor} at {actor.object.at}
[readout ogre]
text = Ogre {ogre.life.hp}
[readout turn]
text = Turn of {game.turn.seat}
"""
MAP = "^........\n.&.......\n.$...%%..\n.....%%.!\n"
NOT_NOW = "the lancer cannot do that now"
# One gives no reason, and one passes on the host's.
REFUSER = """#include <turnwise/plugin.h>
TW_PLUGIN("zap", "1.0.0", "");
static tw_status zap(tw_ctx *tw, const tw_use *use) { return TW_REFUSED; }
static tw_status flee(tw_ctx *tw, const tw_use *use) {
    return tw_move(tw, use->actor, (tw_cell){40, 0, 0});
}
void tw_setup(tw_ctx *tw) {
    TW_ABILITY(tw, .name = "zap", .check = zap);
    TW_ABILITY(tw, .name = "flee", .use = flee);
}
"""


class Field(Yard):
    def setUp(self):
        super().setUp()
        self.write("field/game.ini", FIELD)
        self.write("field/field.txt", MAP)


class Terminal(Field, InTerminal, Served):
    def click_cell(self, x, y, button=0):
        """By the rock at 0,0."""
        left, top = self.place_of("^")
        self.click((left + 2 * x, top + y), button=button)

    def test_a_click_on_a_friend_selects_it_unless_an_ability_is_aimed(self):
        self.write("mods/rough.ini", "[patch ability attack]\ntargets = damageable within=1\n"
                   "[readout hurt]\ntext = Hurt {lancer.life.hp} of {lancer.life.max}.\n"
                   "[patch kind lancer]\nlife.hp = 9\nlife.max = 9\n"
                   "[patch rule sling]\ntargets = damageable within=4\n")
        self.play("field", "--seed", 0, "--mods", "mods")
        for y, unit in ((2, "slinger"), (1, "lancer"), (1, "lancer"), (2, "slinger")):
            self.click_cell(1, y)
            self.see(f"For {unit}", "Hurt 9 of 9.")
        self.keys("s")
        self.click_cell(1, 1)
        self.see("Hurt 6 of 9.")

    def play_a_turn(self):
        self.see("Click one of yours")
        self.click_cell(8, 3)
        self.see("The thug is not yours to move")
        self.click_cell(1, 1)
        self.see("For lancer", "March: click", "Stab", without="Sling")
        self.click_cell(8, 3)
        self.see("That is too far away")
        self.keys("s")
        self.see("Sling: the lancer cannot do that")
        self.click_cell(1, 2)
        self.see("For slinger", "Sling or March: click", without="Stab")
        self.keys("Right", "Right", "Right", "Right")
        self.see("Sling: ", "-3", "Ogre 20")
        self.click_cell(6, 3)  # the corner of the ogre that is out of range
        self.see("Ogre 17", "Sling or March")
        self.click_cell(0, 0, button=2)
        self.see("Click one of yours")
        self.keys("Tab", "Tab", "Right", "Enter")
        self.see("at 2,2", "Click one of yours")
        self.keys("Tab", "Tab")  # the slinger is spent, and is passed over
        self.keys("Up", "Enter")
        self.see("For lancer at 1,0")
        self.click_cell(2, 2)
        self.see("March: it has no action points left")
        self.keys("Escape")
        self.see("Click one of yours", without="Quit")

    def test_a_turn_is_played_and_leaves_only_its_uses(self):
        self.play("field", "--seed", 0, "--save", "s")
        self.play_a_turn()
        self.quit()
        self.assertIn("3 commands", self.turnwise("replay", "s", "--game", "field").stdout)
        self.assertEqual(self.game("field", "--save", "s").do("hash"),
                         self.game("field", "--seed", 0).do(
                             "use sling ogre", "use march 2,2 by slinger@1,2",
                             "use march 1,0 by lancer", "hash"))

    def test_clicks_select_and_move_on_every_stagger_of_hexes(self):
        self.write("field/field.txt", "^....\n.&...\n..:..\n$...!\n")
        self.write("mods/moss.ini", "[terrain moss]\n[legend]\nmoss = :\n[visual moss]\nglyph = ¤")
        for stagger in hex_model.STAGGERS:
            self.play("field", "--mods", "mods", "--seed", 0, *hex_model.flags(stagger))
            self.click_on("&")
            self.see("For lancer at 1,1")
            self.click_on("¤")
            self.see("For lancer at 2,2")
            self.interrupt()

    def test_a_button_shows_a_key_that_has_other_uses_too(self):
        self.play("field", "--seed", 0, "--set", "keys.z=use attack | use march")
        self.see(pattern=r"\bz\W+March")

    def test_a_client_plays_the_same_turn(self):
        server = self.serve("field")
        self.play(server.address, "--token", server.play["red"], "--game", "field", verb="join")
        self.play_a_turn()
        self.keys("Tab", "e")
        self.see("waiting for blue")

    def test_it_follows_an_undo_a_swap_a_death_and_the_turn(self):
        self.play("field", "--seed", 0)
        self.keys("Tab", "Right", "Enter")
        self.see("For lancer at 2,1")
        self.keys("u")
        self.see("For lancer at 1,1", "March: click")
        self.write("field/game.ini", FIELD.replace("Stab", "Skewer"))
        self.see("Skewer", "For lancer", "March: click", without="Sling")
        self.keys("k")  # the last unit needs no selecting
        self.see("For slinger", "Sling or March: click", without="Skewer")
        self.keys("e")
        self.see("Turn of blue", "Click one of yours")
        self.click_cell(6, 3)
        self.see("For ogre at 5,2", "March: click")
        self.click_cell(6, 2)  # a move onto a cell that it covers
        self.see("For ogre at 6,2")


class Slanted(Field, InWindow):
    """Each click is at the middle of what is drawn in a colour of its own."""
    COLOURS = {"lancer": 0x00c0ff, "thug": 0x10f010, "moss": 0x406020}
    BOARDS = [["--set", "view.projection=isometric"], *map(hex_model.flags, hex_model.STAGGERS)]

    def middle_of(self, name):
        xs, ys = zip(*self.pixels_of(self.COLOURS[name]))
        return sum(xs) // len(xs), sum(ys) // len(ys)

    def test_clicks_select_move_and_attack_on_diamonds_and_on_every_stagger_of_hexes(self):
        self.write("field/field.txt", ".....\n.&.,!\n.....\n$....\n")
        self.write("mods/moss.ini", "[terrain moss]\n[legend]\nmoss = ,\n[visual moss]\n")
        self.write("mods/paint.ini", "".join(
            f"[patch visual {name}]\nlabel =\nground = #{colour:06x}\n"
            for name, colour in self.COLOURS.items()))
        for number, flags in enumerate(self.BOARDS if SOAK else self.BOARDS[:1]):
            field = "field", "--mods", "mods", "--seed", 0, *flags
            self.x("xdotool", "mousemove", 0, 0)
            self.play(*field, "--save", f"{number}.save")
            self.wait_for(lambda: all(map(self.find, self.COLOURS.values())))
            for place in list(map(self.middle_of, ("lancer", "moss", "thug"))):
                self.click(*place)
            self.quit()
            self.assertEqual(self.game(*field, "--save", f"{number}.save").do("hash"),
                             self.game(*field).do("use march 3,1 by lancer",
                                                  "use attack thug by lancer", "hash"), flags)
            self.wait_for(lambda: not self.find(self.COLOURS["thug"]))


class Tall(Field):
    def test_a_click_on_a_head_picks_its_unit_unless_the_cell_behind_can_be_picked(self):
        self.write("mods/tall.ini", "[sheet tall]\nsize = 1x2\npalette = a:#102030\n"
                   "row += a\nrow += a\n[patch visual lancer]\nsprite = tall 0,0\n"
                   "[readout hat]\nplace = board\neach = kind=lancer\ntext = Hat\n")
        player = Puppet(self, "field", "--seed", 0, "--mods", "mods", "--set", "view.speed=1000")
        x, top = map(int, dict(player.shown)["Hat"].split())
        self.assertIn("Click one of yours, or press Tab", player.texts())
        player.give(f"click {x} {top + 10}")
        self.assertIn("For lancer at 1,1", player.texts())
        self.assertNotIn("Click one of yours, or press Tab", player.texts())
        player.give(f"click {x} {top + 10}")
        self.assertIn("For lancer at 1,0", player.texts())


class Refusals(Field, Served):
    RULES = """
[rule leap]
on = use
targets = cell within=2 without solid
do = set object.at = target
[rule mend]
on = use
targets = life allied other
do = set target.life.hp += 1
[patch kind lancer]
abilities += leap, mend
"""

    def test_a_player_gets_plain_words_and_a_script_the_exact_reason(self):
        self.write("field/game.ini", FIELD + self.RULES)
        red = self.serve("field").seat("red")
        for line, exact, plain in (
                ("leap 0,0", "0,0 already has solid", "the rock is in the way"),
                ("leap 8,0", "8,0 is out of range", "that is too far away"),
                ("leap 40,0", "40,0 is off the map", "that is off the map"),
                ("attack 1,2", "is not hostile", "the slinger is not an enemy"),
                ("attack 0,0", "is not damageable", "that cannot be done to the rock"),
                ("mend thug", "thug is not allied", "the thug is not on your side"),
                ("mend lancer", "lancer is itself", "the lancer cannot do that to itself"),
                ("sling ogre by lancer", "has no ability", "the lancer cannot do that"),
                ("march 8,2 by thug", "not under the seat", "the thug is not yours to move"),
                ("march 8,0 by lancer", "it cannot get that far", None)):
            reply = red.ask(f"use {line}")
            self.assertIn(exact, reply["error"])
            self.assertEqual(reply.get("text"), plain, line)

    def test_a_game_words_its_own(self):
        self.write("field/game.ini", FIELD + self.RULES + "[ability mend]\nrefusal = Not a friend\n"
                   "[text]\nrefused_occupied = {actor} bumps into {target}")
        red = self.serve("field").seat("red")
        self.assertEqual(red.ask("use leap 0,0")["text"], "lancer bumps into rock")
        self.assertEqual(red.ask("use mend thug")["text"], "Not a friend")

    def test_a_reason_that_is_for_authors_is_not_shown_to_a_player(self):
        rules = ("[rule brood]\non = use\nif = life.hp < 0\ndo = set life.hp = 1\n"
                 "[rule pray]\non = use\ndo = veto\n"
                 "[rule sulk]\non = use\nif = life.hp < 0 else it is well\ndo = set life.hp = 1\n"
                 "[rule fret]\non = use\ndo = veto\n[ability fret]\nrefusal = All is well\n"
                 "[patch kind lancer]\nabilities += brood, pray, sulk, fret, zap, flee\n")
        self.write("field/game.ini", FIELD + rules)
        self.write("mods/zap.c", REFUSER)
        self.turnwise("build", "mods/zap.c", "mods/zap.so")
        red = self.serve("field", "--mods", "mods").seat("red")
        reasons = {each["name"]: each.get("reason") for each in red.last["turn"]["abilities"]}
        for ability, exact, plain in (("zap", "lancer cannot zap now", NOT_NOW),
                                      ("flee", "40,0 is off the map", NOT_NOW),
                                      ("brood", "brood needs life.hp < 0", NOT_NOW),
                                      ("pray", "the rule 'pray' forbids it", NOT_NOW),
                                      ("fret", "the rule 'fret' forbids it", "All is well"),
                                      ("sulk", "it is well", None)):
            reply = red.ask(f"use {ability}")
            self.assertEqual((reply["error"], reply.get("text")), (exact, plain))
        self.assertEqual([reasons[each] for each in ("zap", "brood", "sulk")],
                         [NOT_NOW, NOT_NOW, "it is well"])

    def test_a_preview_marks_the_way(self):
        red = self.serve("field").seat("red")
        red.send("foresee use march 4,1 by lancer")
        self.assertEqual([mark["at"] for mark in red.until("foresight")["marks"]
                          if mark.get("path")], ["2,1", "3,1"])

    def test_a_wrong_filter_is_an_error_with_its_place(self):
        self.write("field/game.ini", FIELD.replace("select = march", "select = marhc"))
        line = FIELD.splitlines().index("select = march") + 1
        self.assertRegex(self.turnwise("run", "field", status=2).stderr, f"ini:{line}: .*marhc")


if __name__ == "__main__":
    main(supervised=False)
