"""What the bundled rules come to in a small game of one's own: costs, deaths, timers and walks."""

from harness import Case, main

GAME = """[game]
plugins = phases, alternate, energy, squads, space, walk, paths, wayfind, travel, rush, textmap
plugins += life, melee, kills, chase, overwatch, fire, rules
seats = player, rival
turns = energy
map = map.txt
[terrain floor]
[terrain lava]
parts = shunned
[legend]
floor = .
lava = ~
hero = @
[kind fighter]
parts = solid, melee, energy, kills
abilities = move, attack, wait
life.hp = 100
life.max = 100
[kind hero]
extends = fighter
name = hero
side = town
seat = player
abilities += go_to, travel, rush
[kind dummy]
extends = fighter
side = raiders
[kind orc]
extends = dummy
parts += chase
[kind fire]
parts = flame
"""
POISON = """[timer poisoned]
[rule poison]
on = round
who = poisoned
do = send self damage amount = 1
[rule sting]
on = use
targets = life other
do = start target.poisoned = 3
[patch kind hero]
abilities += sting
"""


class Yard(Case):
    def start(self, more="", *settings, rows="@.......\n........\n"):
        self.write("yard/map.txt", rows)
        self.write("yard/game.ini", GAME + more)
        return self.game("./yard", *(word for each in settings for word in ("--set", each)))

    def lost(self, game, name):
        return 100 - game.do(f"get {name}.life.hp")


class Costs(Yard):
    DEAR = "[ability attack]\ncost = 3\n"

    def test_hero_and_monster_strike_as_often_however_the_hero_does_it(self):
        for blow in ("use attack orc", "use move right", "use go_to 1,0"):
            game = self.start(self.DEAR)
            game.do("spawn orc 1,0 as orc", *[blow] * 6)
            self.assertEqual((self.lost(game, "orc"), self.lost(game, "hero")), (6, 6), blow)

    def test_a_monster_pays_for_its_steps(self):
        game = self.start("[ability move]\ncost = 2\n")
        game.do("spawn orc 7,0 as orc", *["use wait"] * 6)
        self.assertEqual(game.do("get orc.object.at"), "4,0")

    def test_what_is_free_still_takes_a_monsters_turn(self):
        game = self.start("[ability attack]\ncost = 0\n")
        game.do("spawn orc 1,0", *["use wait"] * 4)
        self.assertEqual(self.lost(game, "hero"), 4)

    def test_a_free_step_into_an_enemy_is_a_blow_that_is_paid_for(self):
        game = self.start("[ability move]\ncost = 0\n")
        game.do("spawn orc 2,0", "use move right")
        self.assertEqual(self.lost(game, "hero"), 0)
        game.do("use move right")
        self.assertEqual(self.lost(game, "hero"), 1)

    def test_a_squad_pays_the_points_of_the_blow_or_cannot_bump(self):
        game = self.start(self.DEAR + "[patch kind hero]\npoints.max = 5\n", "game.turns=squads")
        game.do("spawn dummy 1,0", "use move right", "expect get hero.points.left == 2",
                "expect legal lacks use move right")
        self.assertIn("takes 3 action points", game.refusal("use move right"))


class Frozen(Yard):
    ICE = ("[timer frozen]\n[part clock]\nrounds = 0\n"
           "[patch kind hero]\nparts += clock\nabilities += freeze\n"
           "[rule tick]\non = round\nwho = clock\ndo = set clock.rounds += 1\n"
           "[rule thaw]\non = round\nwho = clock !frozen\ndo = set energy.speed = 100\n"
           "[rule freeze]\non = use\ndo = set energy.speed = 0\ndo += start frozen = {}\n")

    def test_rounds_pass_until_the_thaw(self):
        game = self.start(self.ICE.format(3))
        game.do("spawn orc 1,0", "use freeze", "expect get hero.clock.rounds == 4",
                "expect get hero.energy.stored == 100", "use move down")
        self.assertEqual(self.lost(game, "hero"), 4)

    def test_a_long_freeze_is_waited_out_with_no_free_turn_and_no_debt(self):
        game = self.start(self.ICE.format(250))
        game.do("use freeze")
        for rounds in (100, 200):
            game.do(f"expect get hero.clock.rounds == {rounds}",
                    "expect get hero.energy.stored == 0")
            self.assertEqual(game.do("legal"), ["use wait"])
            self.assertIn("can only wait", game.refusal("use move right"))
            game.do("use wait")
        game.do("expect get hero.clock.rounds == 251", "use move right")

    def test_a_use_by_what_has_no_energy_takes_a_round(self):
        game = self.start("[patch kind hero]\nparts -= energy\n")
        game.do("spawn orc 1,0", *["use wait"] * 3)
        self.assertEqual(self.lost(game, "hero"), 3)

    def test_rounds_stop_with_the_last_seated_object(self):
        game = self.start("[patch kind hero]\nlife.hp = 5\n", "kind.hero.energy.speed=0")
        game.do("spawn orc 1,0", "use wait", "expect count kind=hero == 0",
                "expect count energy-stall == 0")


class Deaths(Yard):
    def test_remains_are_no_enemy(self):
        game = self.start("[patch kind dummy]\nparts += remains\n[patch kind hero]\n"
                          "abilities += fireball, chain_lightning\nparts += mana, sight\n"
                          "[ability chain_lightning]\nleaps = 1\n",
                          "game.plugins+=fireball, sight, chain")
        game.do("spawn dummy 1,0 as dead")
        self.assertIn("in sight", game.refusal("use go_to 3,1"))
        game.do("set dead.life.hp = 0", "use go_to 3,1", "undo")
        self.assertIn("no enemy", game.refusal("use fireball 1,0"))
        self.assertIn("it is dead", game.refusal("use chain_lightning dead"))
        game.do("expect legal lacks use move right", "spawn dummy 2,0 as near",
                "spawn dummy 5,0 as far", "use chain_lightning near")
        self.assertEqual((self.lost(game, "near"), self.lost(game, "far")), (8, 7))

    def test_nobody_reacts_to_remains(self):
        game = self.start("[kind guard]\nextends = dummy\nparts += overwatch\nseat = rival\n"
                          "[patch kind hero]\nlife.hp = 1\nparts += remains\n",
                          "game.turns=alternate")
        game.do("spawn guard 2,0", "spawn guard 1,1", "use move right", "choose strike",
                "expect queue == none")

    def test_the_dead_stop_in_mid_run(self):
        for run in ("use rush right", "use travel 6,0"):
            game = self.start("[patch kind hero]\nparts += remains\nlife.hp = 1\n")
            game.do("spawn fire 1,0", run, "expect get hero.object.at == 1,0")

    def test_remains_neither_strike_nor_react(self):
        game = self.start("[patch kind orc]\nparts += remains\n"
                          "[kind guard]\nextends = dummy\nparts += remains, overwatch\n"
                          "parts -= energy\nseat = rival\n")
        game.do("spawn orc 1,0 as orc", "spawn guard 1,1 as guard", "set orc.life.hp = 0",
                "set guard.life.hp = 0", "use wait", "use move down", "expect queue == none")
        self.assertEqual(self.lost(game, "hero"), 0)

    def test_a_change_of_state_outlives_the_blow(self):
        game = self.start("[machine body]\nstates = up, down\n"
                          "[patch kind dummy]\nparts += remains, body\nlife.hp = 1\n"
                          "[rule fall]\non = damage\nif = life.hp == 0\ndo = go body.down\n")
        game.do("spawn dummy 1,0 as it", "use attack it", "expect get it.body.state == down")

    def test_a_count_of_kills_stays_at_its_top(self):
        game = self.start("[patch kind hero]\nkills.count = 2147483647\nmelee.damage = 100\n")
        game.do("spawn dummy 1,0", "use move right", "expect count kind=dummy == 0",
                "expect get hero.kills.count == 2147483647")

    def test_a_reaction_gets_its_kill(self):
        game = self.start("[kind guard]\nextends = dummy\nparts += overwatch\nseat = rival\n"
                          "[patch kind hero]\nlife.hp = 1\n", "game.turns=alternate")
        game.do("spawn guard 2,0 as guard", "use move right", "choose strike",
                "expect get guard.kills.count == 1")


class Timers(Yard):
    def test_poison_for_three_turns_hurts_three_times_under_each_turn_order(self):
        for order in ("energy", "alternate", "squads"):
            game = self.start(POISON, f"game.turns={order}", "game.seats=player")
            game.do("spawn dummy 5,0 as it", "use sting it", "use wait", "use wait",
                    "expect count poisoned == 0", "use wait")
            self.assertEqual(self.lost(game, "it"), 3, order)

    def test_so_it_does_wherever_in_the_round_it_starts(self):
        for order in (1, 1000):
            game = self.start(POISON + f"[part gassed]\n[rule gas]\non = round\norder = {order}\n"
                              "who = gassed\ndo = start poisoned = 3\ndo += remove gassed\n"
                              "[patch kind fighter]\nparts += gassed\n")
            game.do(*["use wait"] * 6)
            self.assertEqual(self.lost(game, "hero"), 3, order)

    def test_poison_kills_for_whoever_gave_it(self):
        game = self.start(POISON)
        game.do("spawn dummy 5,0 as it", "set it.life.hp = 3", "use sting it", "use wait",
                "use wait", "expect get hero.kills.count == 1")

    def test_so_does_a_fuse_however_it_was_lit(self):
        for lighting in ("spawn mine at target", "add target.fuse", "start target.fuse"):
            game = self.start("[timer fuse]\nturns = 2\n[kind mine]\nparts = fuse\n"
                              "[rule blast]\non = timer fuse\n"
                              "do = for(life within=0) send it damage amount = 100\n"
                              f"[rule lay]\non = use\ntargets = life other\ndo = {lighting}\n"
                              "[patch kind hero]\nabilities += lay\n")
            game.do("spawn dummy 5,0 as it", "use lay it", "expect get hero.kills.count == 0",
                    "use wait", "expect get hero.kills.count == 1")

    def test_a_rule_names_its_own_actor(self):
        game = self.start("[part cursed]\nby = object\n[kind victim]\nextends = dummy\n"
                          "parts += cursed\n[rule curse]\non = round\nwho = cursed\n"
                          "actor = cursed.by\ndo = send self damage amount = 100\n")
        game.do("spawn victim 5,0 as it", "set it.cursed.by = hero", "use wait",
                "expect get hero.kills.count == 1")

    def test_who_walks_into_a_fire_is_killed_by_who_lit_it(self):
        game = self.start("[rule light]\non = use\ndo = spawn fire at cell(4, 0)\n"
                          "[patch kind hero]\nabilities += light\n", rows="@.......\n")
        game.do("spawn orc 6,0 as orc", "set orc.life.hp = 2", "use light", "use wait",
                "expect count kind=orc == 0", "expect get hero.kills.count == 1")


class Walks(Yard):
    def test_go_to_goes_round_shunned_ground_unless_it_is_the_goal(self):
        game = self.start(rows="@~.\n...\n")
        steps = [game.do("use go_to 2,0", "get hero.object.at") for _ in range(4)]
        self.assertEqual(steps, ["0,1", "1,1", "2,1", "2,0"])
        game.do("use go_to 1,0", "expect get hero.object.at == 1,0")

    def test_a_straight_walk_ends_at_the_step_that_hurt(self):
        game = self.start()
        game.do("spawn fire 2,0", "use travel 6,0", "expect get hero.object.at == 2,0",
                "use travel 6,0", "expect get hero.object.at == 6,0")


class Unsigned(Yard):
    TOP = 2 ** 64 - 1

    def after(self, effect, gold):
        game = self.start("[part bank]\ngold = uint64\ndebt = int64\nrich = false\n"
                          "[event paid]\namount = uint64\n"
                          "[patch kind hero]\nparts += bank\nabilities += deal\n"
                          f"[rule deal]\non = use\ndo = {effect}\n")
        game.do(f"set hero.bank.gold = {gold}")
        reply = game.ask("use deal")
        field = effect.split()[1]
        return str(game.do(f"get hero.{field}")) if reply["ok"] else reply["error"]

    def test_sums_and_comparisons_are_right_up_to_the_top(self):
        for effect, gold, wanted in (
                ("set bank.rich = bank.gold > 5", self.TOP, True),
                ("set bank.rich = bank.gold == -1", self.TOP, False),
                ("set bank.rich = bank.gold - 5 < 0", 3, True),
                ("set bank.gold += 1", self.TOP - 1, self.TOP),
                ("set bank.gold = bank.gold / 2 * 2", self.TOP, self.TOP - 1),
                ("set bank.gold = max(0, bank.gold - 5)", 3, 0),
                ("set bank.gold = min(7, bank.gold)", self.TOP, 7),
                ("set bank.debt = bank.gold % 10", self.TOP, 5),
                ("set bank.debt = -bank.gold", 2 ** 63, -2 ** 63)):
            self.assertEqual(self.after(effect, gold), str(wanted), effect)

    def test_what_does_not_fit_fails(self):
        for effect, gold, words in (
                ("set bank.gold -= 5", 3, "below 0"),
                ("set bank.gold = -1", 3, "below 0"),
                ("send self paid amount = -1", 3, "below 0"),
                ("set bank.gold += 1", self.TOP, "overflows"),
                ("set bank.gold = bank.gold * 2", 2 ** 63, "overflows"),
                ("set bank.debt = bank.gold", 2 ** 63, "overflows"),
                ("set bank.gold = 1 / bank.gold", 0, "division by zero")):
            self.assertIn(words, self.after(effect, gold), effect)


if __name__ == "__main__":
    main(supervised=False)
