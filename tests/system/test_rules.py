"""The plugin `rules`: its language, its errors, and the examples of docs/rules.md."""

import operator
import re

from harness import ROOT, Case, main

GAME = """
[game]
plugins = phases, alternate, space, walk, life, melee, textmap, rules
content = rules.ini
map = map.txt
[terrain floor]
[legend]
floor = .
hero = @
imp = i
[part notes]
n = 0
m = 0
flag = false
word = name
words = text
friend = object
spot = cell
way = direction
many = list of int
shade = colour
[part marked]
[event poke]
amount = 1
type = name = blunt
by = object
[kind game]
parts = notes
[kind creature]
parts = notes, life, melee
[kind hero]
extends = creature
name = hero
side = heroes
seat = player
abilities = move, wait, attack
[kind imp]
extends = creature
name = imp
side = imps
[kind rat]
extends = creature
side = imps
[kind ring]
parts = notes
"""
MOOD = "[machine mood]\nstates = calm, angry, fled\n[patch kind imp]\nparts += mood\n"


def rule(name, on, *lines):
    """Lines with no key of a rule are effects."""
    keyed = re.compile(r"(who|held|in|order|targets|if|do) [+-]?= ")
    body = "".join(f"{line}\n" if keyed.match(line) else f"do += {line}\n" for line in lines)
    return f"[rule {name}]\non = {on}\n{body}"


class RulesCase(Case):
    def put(self, *sections, game=GAME):
        self.write("game/game.ini", game)
        self.write("game/map.txt", "@i...\n.....\n")
        self.write("game/rules.ini", "".join(sections))

    def start(self, *sections, flags=(), game=GAME):
        self.put(*sections, game=game)
        self.running = self.game(self.folder / "game", *flags)
        return self.running

    def expect(self, *checks):
        """Each is an expectation of a query, or of a field's value."""
        for check in checks:
            is_field = "." in check.split()[0]
            self.running.do(f"expect get {check}" if is_field else f"expect {check}")


class Expressions(RulesCase):
    def check(self, field, cases):
        game = self.start(*(f"[event e{i}]\n" + rule(f"r{i}", f"e{i}", f"set {field} = {text}")
                            for i, text in enumerate(cases)))
        for i, (text, value) in enumerate(cases.items()):
            with self.subTest(text):
                self.assertEqual(game.do(f"send hero e{i}", f"get hero.{field}"), value)

    def test_numbers(self):
        self.check("notes.n", {
            "2 + 3 * 4": 14, "(2 + 3) * 4": 20, "10 - 3 - 2": 5, "24 / 4 / 2": 3, "-7 / 2": -3,
            "-7 % 3": -1, "- -4": 4, "7 / -1": -7, "life.hp-1": 9, "min(3, 8) * max(3, 8)": 24,
            "(-9223372036854775807 - 1) % -1": 0, "damageable.hit_points": 10, "roll(6, 6)": 6,
            "count(life)": 2, "count(hostile within=1)": 1, "count(marked)": 0,
            "distance(self, cell(4, 1))": 5, "distance(here, @imp)": 1, "@nobody.life.hp": 0})

    def test_conditions(self):
        self.check("notes.flag", {
            "1 < 2 and 2 <= 2 and 3 > 2 and 2 >= 2 and 1 != 2": True, "2 < 2 or 2 > 2": False,
            "true or false and false": True, "not true and false": False, "not 1 == 2": True,
            "false and 1 / 0 == 1": False, "true or 1 / 0 == 1": True, "has(marked)": False,
            "has(@imp.damageable)": True, "matches(@imp, kind=hero)": False,
            "matches(@imp, hostile life)": True, "object.kind == imp": False,
            "heroes == object.side": True, "object.side != 'heroes'": False,
            "notes.word == none": True, "self == @imp": False, "game.notes.friend == none": True,
            "chance(0)": False, "chance(100)": True, "object.at == cell(1, 0)": False,
            "@nobody.notes.spot == none": True})

    def test_each_comparison_with_a_constant_and_with_a_field(self):
        operators = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
                     ">": operator.gt, ">=": operator.ge}
        most = 2 ** 63 - 1
        self.check("notes.flag", {
            f"{left} {word} {text}": holds(left, right)
            for word, holds in operators.items()
            for text, right in (("10", 10), ("life.hp", 10), (most, most))
            for left in (-most, right - 1, right, most)})

    def test_luck_follows_the_seed_and_the_odds(self):
        def hits(seed):
            game = self.start(rule("luck", "poke", "if = chance(25)", "set notes.n += 1",
                                   "set notes.m += roll(1, 6)"), flags=("--seed", seed))
            game.do(*["send hero poke"] * 400)
            return game.do("get hero.notes.n"), game.do("get hero.notes.m")
        count, total = hits(1)
        self.assertTrue(65 < count < 135 and 2.8 < total / count < 4.2, (count, total))
        self.assertEqual(hits(1), (count, total))
        self.assertNotEqual(hits(2), (count, total))


class Occasions(RulesCase):
    def test_a_change_has_old_and_new_even_when_it_kills(self):
        game = self.start(rule("watch", "changed life.hp", "who = kind=imp",
                               "set game.notes.n = old", "set game.notes.m = new"))
        game.do("send imp damage amount=3", "send hero damage")
        self.expect("game.notes.n == 10", "game.notes.m == 7",
                    "why game.notes.n has by listener watch on life.hp for imp")
        game.do("send imp damage amount=99")
        self.expect("game.notes.n == 7", "game.notes.m == 0", "count kind=imp == 0")

    def test_order_among_rules(self):
        for on, command in (("poke", "send game poke"), ("round", "use wait")):
            digits = (rule(name, on, f"order = {order}", f"set notes.n = notes.n * 10 + {digit}")
                      for name, order, digit in zip("azmy", (9, 5, 5, 1), (4, 2, 3, 1)))
            self.assertEqual(self.start(*digits).do(command, "get game.notes.n"), 1234)

    def test_rounds_phases_and_held_items(self):
        game = self.start(rule("regain", "round", "who = life", "held = kind=ring",
                               "set life.hp += 1", "set item.notes.n += 1"),
                          rule("think", "phase act", "who = notes life", "set notes.m += 1"))
        game.do("spawn ring hero as ring", "spawn ring hero", "spawn ring 3,0", "use wait")
        self.expect("hero.life.hp == 12", "ring.notes.n == 1", "imp.life.hp == 10",
                    "imp.notes.m == 1", "hero.notes.m == 0")

    def test_a_level_switches_a_rule_off(self):
        game = self.start(rule("clock", "round", "set notes.n += 1"), "[level 1]\noff = clock\n")
        self.assertEqual(game.do("use wait", "get game.notes.n"), 0)

    def test_phases_are_needed_only_for_rounds(self):
        bare = GAME.replace("phases, alternate, ", "")
        game = self.start(rule("r", "poke", "set notes.n = 4"), game=bare)
        self.assertEqual(game.do("send hero poke", "get hero.notes.n"), 4)
        self.put("[timer t]\n", rule("r", "round", "end"), game=bare)
        errors = self.turnwise("run", "game", status=2).stderr
        for line in (1, 3):
            self.assertIn(f"rules.ini:{line}: this game has no rounds", errors)


class Effects(RulesCase):
    def test_set_reaches_other_objects(self):
        game = self.start(
            rule("r", "poke", "set by.notes.n = amount", "set notes.friend = by",
                 "set notes.friend.notes.m -= 2", "set notes.word = type", "set notes.way = left",
                 "set @imp.notes.words = \"Two Words\"", "set notes.spot = by.object.at",
                 "set game.life.hp = 1", "set @nobody.notes.n = 1", "set object.at = cell(3, 1)"),
            rule("thorns", "damage", "who = kind=imp", "set actor.life.hp -= 2"))
        game.do("use attack imp", "send hero poke amount=7 type=fire by=imp")
        self.expect("imp.notes.n == 7", "imp.notes.m == -2", "hero.notes.word == fire",
                    "hero.notes.way == left", "hero.notes.spot == 1,0", "hero.object.at == 3,1",
                    "hero.life.hp == 8")
        self.assertEqual(game.do("get imp.notes.words"), "Two Words")

    def test_amend_and_veto_come_before_the_event_is_carried_out(self):
        game = self.start(rule("armour", "damage", "amend amount = max(0, amount - 2)"),
                          rule("ward", "damage", "if = type == fire", "veto \"it is warded\"",
                               "set notes.m = 1"),
                          rule("r", "poke", "send self damage amount=9 type=fire",
                               "send self damage amount = 5", "set notes.n = life.hp"))
        game.do("send imp poke")
        self.expect("imp.life.hp == 7", "imp.notes.n == 7", "imp.notes.m == 0")
        self.assertIn("it is warded", game.do("send imp damage type=fire"))
        self.expect("imp.life.hp == 7")

    def test_say(self):
        self.put("[message ouch]\ntext = {who: object} feels {n} of {what: name}\n",
                 rule("r", "poke", "say ouch who = self, n = amount * 2, what = type"))
        said = self.turnwise("run", "game", stdin="send imp poke amount=3\n").stdout
        self.assertIn("imp feels 6 of blunt", said)

    def test_spawn_and_delete(self):
        game = self.start(rule("split", "poke", "delete", "spawn rat life.hp = amount",
                               "spawn ring at by", "spawn ring at cell(4, 1)",
                               "spawn marker at @nobody"), "[kind marker]\n")
        game.do("send imp poke amount=4 by=hero")
        self.expect("count kind=imp == 0", "rat@1,0.life.hp == 4", "count kind=ring at=0,0 == 1",
                    "count kind=ring at=4,1 == 1", "count kind=marker == 1")

    def test_parts_and_triggers(self):
        game = self.start("[trigger alarm]\n", rule(
            "r", "poke", "add by.marked", "remove melee", "raise alarm if amount == 1",
            "lower alarm if amount == 2", "set notes.flag = raised(alarm)"))
        game.do("send imp poke by=hero")
        self.expect("count marked name=hero == 1", "count melee == 1", "imp.notes.flag == true")
        self.assertFalse(game.do("send imp poke amount=2", "get imp.notes.flag"))

    def test_for_takes_each_match(self):
        game = self.start(rule("r", "poke", "for(hostile within=2) delete it if it.life.hp < 5"))
        game.do("spawn rat 1,1 as near", "spawn rat 4,1 as far",
                *(f"set {name}.life.hp = 1" for name in ("near", "far", "hero")), "send hero poke")
        self.expect("count name=near == 0", "count life == 3")

    def test_endings(self):
        game = self.start(rule("r", "poke", "end if amount == 1", "win object.seat if amount == 2"))
        self.assertEqual(game.do("send hero poke", "result"), {"over": True, "winner": None})
        self.assertEqual(game.do("undo", "send hero poke amount=2", "result"),
                         {"over": True, "winner": "player"})

    def test_patches(self):
        base = rule("r", "poke", "if = amount > 1", "set notes.n += 1", "set notes.n += 10")
        for patch, total in (("do += set notes.n += 100", 111), ("do -= set notes.n+=1", 10),
                             ("do = set notes.n = 5", 5), ("do = none", 0), ("on = none", 0),
                             ("if += amount > 2", 0), ("who = marked", 0),
                             ("do -= set notes.n += 10\ndo -= set notes.n += 10", 1)):
            with self.subTest(patch):
                game = self.start(base, f"[patch rule r]\n{patch}\n")
                self.assertEqual(game.do("send imp poke amount=2", "get imp.notes.n"), total)


class Timers(RulesCase):
    def test_each_object_counts_for_itself(self):
        game = self.start("[timer fuse]\nturns = 2\n",
                          rule("bang", "timer fuse", "set notes.n += 1"),
                          rule("r", "poke", "start fuse if amount == 1", "stop fuse if amount == 0",
                               "start fuse = amount if amount > 1"))
        game.do("send hero poke", "send imp poke amount=3", "use wait")
        self.expect("hero.fuse.left == 1", "imp.fuse.left == 2", "hero.notes.n == 0")
        game.do("use wait")
        self.expect("hero.notes.n == 1", "imp.notes.n == 0", "count fuse == 1")
        game.do("send imp poke amount=0", "use wait", "use wait")
        self.expect("hero.notes.n == 1", "imp.notes.n == 0", "count fuse == 0")

    def test_repeating_and_chained_timers_lose_no_turn(self):
        game = self.start("[timer a]\nturns = 2\nrepeat = yes\n[timer b]\n",
                          "[patch kind imp]\nparts += a\n", rule("x", "timer a", "start b"),
                          rule("y", "timer b", "set notes.n += 1"))
        self.assertEqual([game.do("use wait", "get imp.notes.n") for _ in range(5)],
                         [0, 0, 1, 1, 2])


class Machines(RulesCase):
    RULES = (MOOD, rule("a", "poke", "in = mood.calm", "go mood.angry", "go mood.fled"),
             rule("b", "poke", "in = mood.angry", "go mood.fled"),
             rule("c", "enter mood.fled", "set notes.n = notes.n * 10 + 2"),
             rule("d", "leave mood.angry", "set notes.n = notes.n * 10 + 1"),
             rule("e", "round", "in = mood.angry", "set notes.m += 1"))

    def test_one_event_makes_one_transition(self):
        game = self.start(*self.RULES)
        self.assertEqual(game.do("use wait", "get imp.mood.state"), "calm")
        game.do("send imp poke", "send hero poke", "use wait")
        self.expect("imp.mood.state == angry", "imp.notes.n == 0", "imp.notes.m == 1")
        game.do("send imp poke", "use wait")
        self.expect("imp.mood.state == fled", "imp.notes.n == 12", "imp.notes.m == 1")

    def test_a_state_from_outside_is_checked(self):
        game = self.start(MOOD, "[kind odd]\nmood.state = clam\n")
        self.assertIn("did you mean 'angry'?", game.refusal("set imp.mood.state = angyr"))
        self.assertIn("did you mean 'calm'?", game.refusal("spawn odd 3,0"))


class Abilities(RulesCase):
    def test_conditions_decide_what_is_legal(self):
        game = self.start("[patch kind hero]\nabilities += bite\n", rule(
            "bite", "use", "who = melee", "targets = damageable other within=1",
            "if += notes.n < 1 else your jaw aches", "if += not notes.flag",
            "send target damage amount = melee.damage + 2", "set notes.n += 1"))
        self.assertEqual(len([use for use in game.do("legal") if "bite" in use]), 1)
        game.do("spawn rat 4,0 as far")
        self.assertIn("out of range", game.refusal("use bite far"))
        self.assertEqual(game.do("use bite imp", "get imp.life.hp"), 7)
        self.assertIn("your jaw aches", game.refusal("use bite imp"))
        self.assertFalse([use for use in game.do("legal") if "bite" in use])
        game.do("set hero.notes.n = 0", "set hero.notes.flag = true")
        self.assertIn("bite needs not notes.flag", game.refusal("use bite imp"))

    def test_a_rule_wraps_an_ability_and_those_derived_from_it(self):
        game = self.start(
            "[ability jab]\nextends = attack\n[patch kind hero]\nabilities += jab\n",
            rule("tire", "use attack", "who = marked", "if = notes.n < 2 else you are tired"),
            rule("note", "use attack", "targets = object", "set notes.n += 1",
                 "set notes.m = target.life.hp", "set notes.word = ability"),
            rule("mark", "poke", "add marked"))
        game.do("use attack imp", "use attack imp", "use jab imp")
        self.expect("hero.notes.n == 3", "hero.notes.m == 7", "hero.notes.word == jab")
        game.do("send hero poke")
        self.assertEqual(game.refusal("use jab imp"), "you are tired")
        game.do("set hero.notes.n = 0", "spawn rat 4,1 as far")
        self.assertIn("out of range", game.refusal("use jab far"))

    def test_places_and_teaching(self):
        game = self.start(rule("hum", "use", "set notes.flag = vacant(cell(2, 0))"), rule(
            "look", "poke", "set notes.n = near(cell(4, 1), amount, life)", "teach self hum",
            "set notes.way = toward(@imp, self)", "near(@imp, 1, other) set it.notes.m += 1"))
        game.do("spawn rat 4,0", "send hero poke amount=4", "send hero poke amount=4", "use hum")
        self.expect("hero.notes.n == 2", "hero.notes.way == left", "imp.notes.m == 2",
                    "hero.notes.m == 0", "hero.notes.flag == true")
        self.assertEqual(game.do("get hero.abilities.own"), ["move", "wait", "attack", "hum"])

    def test_an_ability_section_tunes_and_extends_one(self):
        game = self.start(rule("hum", "use", "set notes.n += 1"),
                          rule("clock", "round", "set notes.n += 1"),
                          "[ability hum]\ncost = 0\n[ability sing]\nextends = hum\ncost = 1\n",
                          "[patch kind hero]\nabilities += hum, sing\n")
        game.do("use hum", "use sing")
        self.expect("hero.notes.n == 2", "game.notes.n == 1")

    def test_an_item_grants_one_with_several_targets(self):
        game = self.start("[patch kind ring]\ngrants = blink\n", rule(
            "blink", "use", "targets = cell within=3, direction", "set object.at = target",
            "set object.facing = target2", "delete item", "veto 'not up' if target2 == up"))
        before = game.do("spawn ring hero", "hash")
        self.assertIn("not up", game.refusal("use blink 2,1 up"))
        self.assertEqual(game.do("hash"), before)
        game.do("use blink 2,1 left")
        self.expect("hero.object.at == 2,1", "hero.object.facing == left", "count kind=ring == 0")


class State(RulesCase):
    BUSY = (MOOD, "[timer t]\nturns = 2\n[trigger alarm]\n",
            rule("a", "damage", "start t", "raise alarm", "go mood.angry"),
            rule("b", "timer t", "spawn rat at cell(roll(2, 4), 1)", "go mood.fled"))

    def test_undo_saves_and_replay_cover_all_state(self):
        game = self.start(*self.BUSY, flags=("--save", "busy.save"))
        hashes = [game.do("hash")] + [game.do(f"use {what}", "hash")
                                      for what in ("attack imp", "wait")]
        self.assertEqual(len(set(hashes)), 3)
        self.expect("count kind=rat == 1", "imp.mood.state == fled")
        self.assertEqual([game.do("undo", "hash") for _ in range(2)], hashes[1::-1])
        game.do("use attack imp")
        game.close()
        game = self.start(*self.BUSY, flags=("--save", "busy.save"))
        self.assertEqual([game.do("hash"), game.do("use wait", "hash")], hashes[1:])
        game.close()
        self.turnwise("replay", "busy.save", "--game", "game")

    def test_editing_a_running_game(self):
        def edit(effect):
            self.put(*self.BUSY, rule("r", "poke", effect))
            return game.reload()
        game = self.start(*self.BUSY, rule("r", "poke", "set notes.n += 1"))
        before = game.do("use attack imp", "send hero poke", "hash")
        edit("set notes.n += 10")
        self.assertEqual(game.do("hash"), before)
        self.assertEqual(game.do("send hero poke", "get hero.notes.n"), 11)
        self.assertRegex(edit("set ntoes.n += 100"), r"rules.ini:\d+: .*did you mean 'notes'")
        game.do("send hero poke", "use wait")
        self.expect("hero.notes.n == 21", "imp.mood.state == fled")

    def test_a_failure_names_the_rule_and_changes_nothing(self):
        least = "(-9223372036854775807 - 1)"
        cases = {"set notes.m = 1 / 0": "division by zero in 'set notes.m = 1 / 0'",
                 "end if 1 % 0 == 0": "division by zero", f"end if -{least} > 0": "overflows",
                 f"end if {least} / -1 > 0": "overflows", f"end if {least} * 2 > 0": "overflows",
                 f"end if {least} + -1 > 0": "overflows", "set notes.m = roll(2, 1)": "range",
                 "set notes.m = 3000000000": "cannot hold", "start t = 0": "a timer cannot",
                 "set object.at = cell(9, 9)": "on the map", "spawn rat at cell(9, 9)": "off the",
                 "set notes.spot = cell(99999999, 0)": "beyond any map",
                 "send self poke": "over 64 deep"}
        for effect, words in cases.items():
            with self.subTest(effect):
                game = self.start("[timer t]\n", rule("bad", "poke", "set notes.n = 1", effect))
                before = game.do("hash")
                error = game.refusal("send hero poke")
                self.assertRegex(error, r"rules.ini:3: .*'bad'")
                self.assertIn(words, error)
                self.assertEqual(game.do("hash"), before)


class LoadErrors(RulesCase):
    def check(self, cases):
        """Each is a section whose last line is wrong. All must be reported by one load."""
        text = MOOD + "[timer fuse]\n[trigger alarm]\n[message hi]\ntext = {count}\n"
        lines = []
        for number, (section, _) in enumerate(cases):
            text += section.replace("NAME", f"case{number}").rstrip("\n") + "\n"
            lines.append(text.count("\n"))
        self.put(text)
        errors = self.turnwise("run", "game", status=2).stderr
        found = re.findall(r"rules\.ini:(\d+): (.*)", errors)
        for line, (section, words) in zip(lines, cases):
            with self.subTest(section[:200]):
                self.assertIn(words, " ".join(said for at, said in found if int(at) == line))
        self.assertEqual({int(at) for at, _ in found}, set(lines), errors)

    def check_lines(self, cases):
        self.check([(rule("NAME", "poke", "end", line), words) for line, words in cases.items()])

    def test_misspellings(self):
        self.check_lines({line: f"did you mean '{word}'?" for line, word in {
            "who = lief": "life", "held = kind=rnig": "ring", "if = lfie.hp > 0": "life",
            "if = life.mxa > 0": "max", "if = amuont > 0": "amount", "if = has(markd)": "marked",
            "if = count(notse) > 0": "notes", "if = chnace(5)": "chance", "in = mood.clam": "calm",
            "if = object.kind == ipm": "imp", "if = mood.state == angyr": "angry",
            "if = actr.life.hp > 0": "actor", "if = bye.life.hp > 0": "by", "dlete": "delete",
            "send self damge": "damage", "send self damage amonut = 1": "amount",
            "amend tpye = fire": "type", "say ho": "hi", "say hi cuont = 1": "count",
            "spawn rta": "rat", "spawn rat life.hpp = 1": "hp", "add makred": "marked",
            "raise alram": "alarm", "start fsue": "fuse", "go mood.feld": "fled",
            "go modo.fled": "mood", "win palyer": "player",
            "teach self atack": "attack", "if = ability == wiat": "wait"}.items()})
        self.check_lines({"if = sees(self, here)": "needs the plugin 'sight'"})

    def test_types(self):
        self.check_lines({
            "if = life.hp": "a whole number stands where a condition is needed",
            "if = type > 1": "a name stands where a whole number is needed",
            "if = by == 3": "a whole number stands where an object is needed",
            "set notes.shade = 255": "a whole number stands where a colour is needed",
            "if = 1 < 2 < 3": "a condition stands where a whole number",
            "set notes.word += 1": "a name stands where", "set notes.many = 1": "is a list",
            "send self damage type = 3": "where a name is needed", "delete here": "a cell stands",
            "set notes.way = north": "no direction 'north'", "raise life": "not a trigger",
            "start life": "not a timer", "go life.hp": "not a machine",
            "set object.kind = rat": "cannot change", "if = new > 1": "needs 'on = changed",
            "delete target": "needs 'on = use'", "delete it": "for(FILTER)",
            "set hero.life.hp = 1": "write @hero", "if = by.hp > 1": "write by.PART.FIELD"})

    def test_syntax_and_limits(self):
        self.check_lines({
            "if = amount = 1": "compare with '=='", "if = (true": "add ')'",
            "if = 1 +": "add a value", "if = 1 $ 2": "is needed", "end now": "cannot read 'now'",
            "set hp = 1": "write PART.FIELD", "set notes.n = 1.5": "only whole numbers",
            "set notes.n = 9223372036854775808": "too big", "veto 'no": "never closed",
            "veto no way": "in quotes", "send damage": "needs an object first",
            "send self poke amount = 1, amount = 2": "given twice", "if = count() > 0": "a filter",
            "if = true else no": "needs 'on = use'", "in = calm": "write MACHINE.STATE",
            "if = " + "(" * 50000: "over 64 deep", "if = " + "not " * 50000: "over 64 deep",
            "set notes.n = 1" + " + 1" * 50000: "over 64 deep",
            "delete " + "notes.friend." * 5 + "x": "more than 8 words",
            "do -= delete": "no 'delete' to remove", "order = soon": "give a whole number",
            "who += life": "is no list", "targets = cell": "needs 'on = use'"})

    def test_a_question_cannot_write(self):
        effects = ("set notes.n = 1", "send self poke", "say hi", "spawn rat", "delete", "end",
                   "add marked", "remove marked", "raise alarm", "lower alarm", "start fuse",
                   "stop fuse", "go mood.calm", "win player", "if = chance(5)",
                   "amend amount = roll(1, 2)")
        self.check([(rule("NAME", "strength", "amend amount += 1", "veto if false", effect),
                     "a rule on the question 'strength' cannot") for effect in effects])

    def test_what_the_host_would_not_allow(self):
        self.check([(rule("NAME", "moved", "veto"), "cannot be vetoed"),
                    (rule("NAME", "poke", "add damageable"), "cannot be added"),
                    (rule("NAME", "poke", "remove alarm"), "use 'raise' or 'lower'")])

    def test_sections(self):
        occasions = {"pkoe": "'poke'?", "ruond": "'round'?", "chnaged life.hp": "'changed'?",
                     "changed life.hpp": "'hp'?", "timer fsue": "'fuse'?", "phase atc": "'act'?",
                     "enter mood.agnry": "'angry'?", "poke, damage": "takes one event"}
        self.check([
            *((f"[rule NAME]\ndo = end\non = {on}", said) for on, said in occasions.items()),
            (rule("NAME", "poke", "end") + "woh = life", "did you mean 'who'?"),
            ("[rule NAME]\ndo = end", "has no 'on'"), ("[rule NAME]\non = poke", "has no 'do'"),
            ("[timer NAME]\ntruns = 1", "'turns'?"), ("[timer NAME]\nturns = 0", "from 1 to"),
            ("[timer NAME]\nrepeat = often", "true or false"), ("[timer life]", "defined by both"),
            ("[machine NAME]", "has no 'states'"), ("[machine NAME]\nstates = a b", "commas"),
            ("[trigger NAME]\nup = true", "it takes none"),
            (rule("NAME", "round", "end", "held = life"), "add 'who = FILTER'"),
            (rule("NAME", "round", "veto"), "only an event or a use"),
            (rule("NAME", "changed life.hp", "amend new = 1"), "only an event can be amended"),
            (rule("NAME", "used", "end if ability == wiat"), "'wait'?"),
            (rule("NAME", "use", "end", "targets = lvie"), "in the filter"),
            (rule("NAME", "use", "end", "held = life"), "grants"),
            (rule("NAME", "use", "end", "if = chance(5)"), "cannot roll dice")])


class Manual(RulesCase):
    """Every example of the page, added to the dungeon."""

    def setUp(self):
        super().setUp()
        examples = re.findall(r"```ini\n(.*?)```", (ROOT / "docs/rules.md").read_text(), re.S)
        self.write("mods/manual.ini", "\n".join(examples))
        self.running = self.game("dungeon", "--mods", self.mods, "--set",
                                 "game.map=maps/cellar.txt")

    def test_rage(self):
        self.running.do("spawn goblin 3,4 as grik", "send grik damage amount=4")
        self.expect("grik.melee.damage == 2")
        self.running.do("send grik damage", "send grik damage")
        self.expect("grik.melee.damage == 4")

    def test_mine_and_insulated(self):
        self.write("mods/idol.ini", "[kind idol]\nparts = life, insulated\n")
        self.running.do("reload", "spawn idol 4,4 as idol", "spawn mine 3,4", "use wait")
        self.expect("hero.life.hp == 30")
        self.running.do("use wait")
        self.expect("hero.life.hp == 25", "idol.life.hp == 10", "count kind=mine == 0")

    def test_charm(self):
        self.running.do("spawn ogre 3,4 as og", "spawn charm hero", "use attack og")
        self.expect("og.life.hp == 13")

    def test_blood_magic(self):
        self.running.do("spawn ogre 5,4 as og", "set og.energy.stored = 0",
                        "use fireball og")
        self.expect("og.object.at == 6,4", "hero.life.hp == 29")
        self.running.do("set hero.life.hp = 1")
        self.assertIn("too weak", self.running.refusal("use fireball og"))

    def test_troll_and_kick(self):
        self.running.do("spawn troll 3,4 as troll", "use wait")
        self.expect("troll.mood.state == asleep", "hero.life.hp == 30")
        self.running.do("use kick troll")
        self.expect("troll.life.hp == 6", "troll.mood.state == angry", "hero.life.hp == 29")
        self.assertIn("out of breath", self.running.refusal("use kick troll"))
        self.assertEqual(self.running.do("use wait", "use kick troll", "get troll.life.hp"), 2)


if __name__ == "__main__":
    main(supervised=False)
