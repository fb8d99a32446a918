"""Hidden information from outside: through a save, a replay, a swap and a mod."""

import re

from harness import ROOT, Case, main

GAME = """
[game]
plugins = phases, energy, space, walk, life, melee, chase, textmap{more}
map = map.txt
[terrain floor]
[terrain wall]
parts = solid
[legend]
floor = .
wall = #
hero = @
rat = r
[kind hero]
name = hero
seat = player
side = heroes
parts = solid, life, melee, energy
abilities = move, attack, wait
life.hp = 99
[kind rat]
side = rats
parts = solid, life, melee, energy, chase
abilities = move, attack
life.hp = 2
chase.range = 2
"""
MAP = "############\n#r#r#r#....#\n############\n#@.....r...#\n############\n"
PAGE = (ROOT / "docs" / "sight.md").read_text()
FOG = re.search(r"```ini\n(.*?)```", PAGE, re.S)[1]
WALK = ["use move right"] * 4
MASK = """
#include <turnwise/plugin.h>
TW_PLUGIN("veil", "1.0.0", "needs = life, energy");
static tw_status round_down(tw_ctx *tw, const tw_masking *masking) {
    int32_t *hp = masking->row;
    *hp = *hp == 13 ? 0 : *hp / 10 * 10;
    return *hp ? TW_OK : TW_REFUSED;
}
static tw_status spoil(tw_ctx *tw, const tw_masking *masking) {
    int32_t *speed = masking->row;
    *speed = *speed == 13 ? -1 : *speed;
    return TW_OK;
}
void tw_setup(tw_ctx *tw) {
    TW_MASK(tw, .part = "life", .edit = round_down);
    TW_MASK(tw, .part = "energy", .edit = spoil);
}
"""


class Sight(Case):
    def setUp(self):
        super().setUp()
        self.write("caves/map.txt", MAP)
        self.write("caves/game.ini", GAME.format(more=", sight") + FOG)

    def test_a_mask_edits_a_seats_copy_and_a_bad_one_hides_the_part(self):
        self.compile(self.write("veil.c", MASK), "mods/veil.so")
        game = self.game("caves", "--mods", "mods")
        self.assertEqual(game.do("seen get hero.life.hp"), 90)
        self.assertEqual(game.do("set hero.life.hp = 57", "seen get hero.life.hp"), 50)
        self.assertEqual(game.do("get hero.life.hp"), 57)
        game.do("set hero.life.hp = 13")
        self.assertIn("life", game.refusal("seen get hero.life.hp"))
        self.assertEqual(game.notices, [])
        game.do("set hero.energy.speed = 13")
        self.assertIn("energy", game.refusal("seen get hero.energy.speed"))
        self.assertIn("the field cannot hold", " ".join(game.notices))

    def test_a_save_keeps_the_memory_and_replays_the_ids_of_a_view(self):
        flags = ("caves", "--save", "a.save", "--set", "game.debug=off")
        game = self.game(*flags)
        self.assertEqual(game.do("find kind=rat"), [])
        self.assertEqual(game.do(*WALK, "find kind=rat"), ["rat#2"])
        self.assertIn("has no chase", game.refusal("get rat#2.chase.range"))
        game.do("use attack rat#2", "use move left", "undo", "use attack rat#2")
        before = game.do("map"), game.do("hash")
        self.assertEqual(before[0][1].strip(), "")
        game.close()
        game = self.game(*flags)
        self.assertEqual((game.do("map"), game.do("hash")), before)
        game.close()
        self.turnwise("replay", "a.save", "--game", "caves")

    def test_sight_comes_and_goes_in_a_running_game(self):
        self.write("caves/game.ini", GAME.format(more=""))
        game = self.game("caves", "--save", "a.save")
        self.assertEqual(game.do("use move right", "seen count kind=rat"), 4)
        self.write("caves/game.ini", GAME.format(more=", sight") + FOG)
        game.reload()
        self.assertEqual(game.do("seen count kind=rat"), 0)
        self.assertEqual(game.do(*WALK[1:], "seen count kind=rat"), 1)
        game.do("save b.save")
        self.turnwise("replay", "b.save", "--game", "caves")
        self.write("caves/game.ini", GAME.format(more=""))
        game.reload()
        self.assertEqual(game.do("undo 4", "seen count kind=rat"), 4)

    def test_the_manuals_telepathy_works(self):
        look, declaration = re.search(r"```c\n(.*?)\n(TW_VISIBILITY.*?)```", PAGE, re.S).groups()
        source = self.write("telepathy.c", f"""#include <turnwise/plugin.h>
            TW_PLUGIN("telepathy", "1.0.0", "");
            TW_CONTENT("[patch kind hero]\\nparts += telepath\\n");
            static tw_part telepath;
            static tw_filter living;
            {look}
            void tw_setup(tw_ctx *tw) {{
                telepath = TW_LABEL(tw, "telepath");
                living = tw_make_filter(tw, "life");
                {declaration}
            }}""")
        self.compile(source, "mods/telepathy.so")
        game = self.game("caves", "--mods", "mods", "--set", "game.debug=off")
        self.assertEqual(game.do("count kind=rat"), 4)
        self.assertNotIn("#", game.do("map")[1])

    def test_with_debug_off_a_game_restarts_only_once_it_is_over(self):
        self.write("one.sok", "#####\n#@$.#\n#####\n")
        game = self.game("sokoban", "--map", "one.sok", "--set", "game.debug=off")
        self.assertIn("until the game is over", game.refusal("restart"))
        self.assertTrue(game.do("use move right", "result")["over"])
        self.assertFalse(game.do("restart", "result")["over"])

    def test_with_debug_off_a_preview_does_not_foretell_the_dice(self):
        def spawns(*flags):
            game = self.game("match3", "--seed", "3", *flags)
            changes = game.do(f"preview {game.do('legal')[0]}")
            return [c["object"].partition("#")[0] for c in changes if c["change"] == "spawn"]
        foretold = spawns()
        self.assertEqual(spawns(), foretold)
        self.assertNotEqual(spawns("--set", "game.debug=off"), foretold)


if __name__ == "__main__":
    main(supervised=False)
