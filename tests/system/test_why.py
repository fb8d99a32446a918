"""`why` takes a number apart, and traces each share to the line that set it."""

import yard
from harness import main
from yard import line_of

BLOW = [
    "30 -> 23",
    "by listener life on damage for dummy",
    "from use attack dummy by hero",
    "in the command: use attack dummy",
    "it heard damage with amount = 7",
    f"  5 to begin with, from hero.melee.damage = 5 ({line_of('melee.damage = 5')})",
    "  +4 by listener rage of plugin fury on strength, from fury.bonus = 4 (mods/tuning.ini:2)",
    "  -2 by listener soften of plugin tempering on damage, from dummy.plate.thickness = 2 "
    "(mods/tuning.ini:4)"]
TUNING = """\
[fury]
bonus = 4
[patch kind dummy]
plate.thickness = 2
[patch kind hero]
parts += plate
abilities += buff
"""


class Why(yard.Case):
    def setUp(self):
        super().setUp()
        self.install("tempering")
        self.write("mods/fury.so", self.build("tempering", "FURY"))
        self.write("mods/tuning.ini", TUNING)

    def yard(self, *flags):
        return self.game("yard", "--mods", "mods", *flags)

    def test_across_code_and_config(self):
        game = self.yard()
        before = game.do("use attack dummy", "use wait", "use move down", "hash")
        self.assertEqual(game.do("why dummy.life.hp"), BLOW)
        self.assertEqual(game.do("hash"), before)
        self.assertEqual(game.do("undo 3", "use attack dummy", "get dummy.life.hp"), 23)

    def test_a_number_that_is_merely_equal_is_no_source(self):
        game = self.yard("--set", "ability.fireball.damage=5", "--set", "ability.fireball.mana=5")
        lines = game.do("use fireball 1,0", "why dummy.life.hp")
        self.assertEqual(lines[5], "  5 to begin with, from ability.fireball.damage = 5 "
                         "(--set ability.fireball.damage=5)")
        self.assertEqual(game.do("why hero.mana.points")[-1], "the change depends on "
                         "ability.fireball.mana = 5 (--set ability.fireball.mana=5)")

    def test_a_default_and_a_value_set_in_play(self):
        lines = self.yard().do("set hero.melee.damage = 6", "use attack dummy", "why dummy.life.hp")
        self.assertEqual(lines[5], "  6 to begin with, from hero.melee.damage = 6 (set in play)")
        lines = self.yard().do("send hero damage amount=3", "why hero.life.hp")
        self.assertEqual(lines[-2:], [
            "  3 to begin with", "  -1 by listener soften of plugin tempering on damage, from "
            "hero.plate.thickness = 1 (the default of plugin tempering)"])

    def test_a_rule_is_given_with_its_line(self):
        self.write("mods/z.ini", "\n[rule curse]\non = damage\norder = -20\n"
                   "do = amend amount = amount * 2\n")
        lines = self.yard().do("use attack dummy", "why dummy.life.hp")
        self.assertEqual(lines[0], "30 -> 14")
        self.assertIn("  +9 by listener curse of plugin rules on damage (mods/z.ini:3)", lines)

    def test_a_write_through_a_held_pointer_is_its_holders(self):
        game = self.yard()
        self.assertEqual(game.do("use buff", "why hero.plate.polish")[1], "by use buff by hero")
        self.assertEqual(game.do("why hero.plate.dents")[1],
                         "by listener soften on damage for hero")

    def test_in_step_mode(self):
        game = self.yard()
        game.do("step on", "use attack dummy", "step")
        self.assertEqual(game.do("why dummy.life.hp"), BLOW)
        self.assertEqual(game.do("step off", "get dummy.life.hp"), 23)

    def test_after_a_save_is_loaded(self):
        game = self.yard("--save", "a.save")
        game.do("use attack dummy", "use wait")
        game.close()
        self.assertEqual(self.yard("--save", "a.save").do("why dummy.life.hp"), BLOW)

    def test_once_the_values_are_others_the_record_alone_speaks(self):
        game = self.yard()
        game.do("use attack dummy")
        self.write("mods/tuning.ini", TUNING.replace("bonus = 4", "bonus = 9"))
        self.assertEqual(game.do("reload", "why dummy.life.hp"), [
            *(line.partition(", from")[0] for line in BLOW),
            "its sources are not known: the command would not do the same now, or is too slow"])

    def test_a_value_that_comes_from_its_kind(self):
        game = self.yard()
        origin = f"it is as its kind has it: {line_of('life.max = 30')}"
        self.assertEqual(game.do("why hero.life.max"),
                         ["no command that can be undone has changed it", origin])
        self.assertEqual(game.do("spawn creature 2,2 as twin", "why twin.life.max")[-1], origin)
        self.write("mods/z.ini", "[patch kind creature]\nlife.max = 40\n")
        self.assertEqual(game.do("reload", "why twin.life.max")[-1],
                         "it is as its kind has it: mods/z.ini:2")

    def test_earlier_changes_in_the_command(self):
        self.write("mods/z.ini", "[rule echo]\non = used\ndo = send @dummy damage amount = 3\n")
        lines = self.yard().do("use attack dummy", "why dummy.life.hp")
        self.assertEqual((lines[0], lines[-1]), ("23 -> 22", "earlier in that command: 30 -> 23"))


if __name__ == "__main__":
    main(supervised=False)
