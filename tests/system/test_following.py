"""Objects follow edits of their kinds, in the world and in all that undo and redo can reach."""

import random

import harness
import modding
from harness import BLANK

PARTS = """[part shield]
value = 1
spikes = int[2]
[part shiny]
[rule bow]
on = use
do = set shield.value = 9
"""
RULES = {"strip": "remove shield", "arm": "add shield", "dull": "remove shiny", "buff": "add shiny"}
CHOICES = [
    ["life.hp = 2", "life.hp = 3", "life.hp = 4"],
    ["parts += shield", "shield.value = 2", "shield.value = 3\nshield.spikes = 1, 2"],
    ["parts += shiny"],
    ["abilities += bow", "abilities += bow, wait", "abilities += wait"],
    ["facing = left", "facing = up"],
]
NAMES = ["a", "b", "c"]


def content(chance):
    rules = "".join(f"[event {name}]\n[rule on_{name}]\non = {name}\ndo = {effect}\n"
                    for name, effect in RULES.items())
    lines = [chance.choice(options) for options in CHOICES if chance.random() < 0.6]
    fields = PARTS.replace("value = 1", chance.choice(["value = 1", "value = 1\nextra = 5"]))
    return fields + rules + "[kind dummy]\nlife.max = 9\n" + "\n".join(lines) + "\n"


def command(chance):
    name = chance.choice(NAMES)
    return chance.choice([
        f"spawn dummy nowhere as {name}", f"spawn dummy nowhere as {name}", f"delete {name}",
        f"set {name}.life.hp = {chance.randint(2, 4)}", f"send {name} {chance.choice([*RULES])}",
        f"set {name}.shield.value = {chance.randint(1, 3)}", f"set {name}.shield.spikes = 1, 2",
        f"set {name}.abilities.own {chance.choice('+-')}= {chance.choice(['bow', 'wait'])}",
        f"set {name}.object.facing = {chance.choice(['left', 'up'])}"])


def state_of(game):
    return [game.ask(line).get("value") for line in (*(f"show {name}" for name in NAMES), "hash")]


class Following(modding.Case):
    small_dungeon = True
    maxDiff = None

    def edit(self, text, *games):
        self.write("mods/dummy.ini", text)
        for game in games:
            self.assertNotIn("refused", game.reload())

    def begin(self, text):
        self.write("mods/dummy.ini", text)
        return self.dungeon()

    def test_a_value_stays_its_own_when_the_kind_comes_to_equal_it(self):
        game = self.begin("[patch kind hero]\nlife.max = 100\nlife.hp = 100\n")
        game.do("set hero.life.hp = 30")
        self.edit("[patch kind hero]\nlife.hp = 30\n", game)
        self.edit("[patch kind hero]\nlife.max = 100\nlife.hp = 100\n", game)
        self.assertEqual([game.do(f"get hero.life.{f}") for f in ("hp", "max")], [30, 100])

    def test_an_ability_that_was_learnt_or_lost_stays_so(self):
        game = self.begin(PARTS)
        before = game.do("set hero.abilities.own += bow", "set hero.abilities.own -= wait", "hash")
        self.edit(PARTS + "[patch kind hero]\nabilities += bow\nabilities -= wait\n", game)
        self.edit(PARTS, game)
        self.assertEqual(game.do("hash"), before)

    def test_abilities_return_to_their_order_whatever_came_between(self):
        kind = PARTS + "[kind dummy]\nlife.max = 9\n"
        game = self.begin(kind + "abilities = bow, wait\n")
        owns = {"a": "bow, wait, bow", "b": "bow, wait, move", "c": "bow, move", "d": "wait, bow"}
        for name, own in owns.items():
            game.do(f"spawn dummy nowhere as {name}", f"set {name}.abilities.own = {own}")
        for between in (["", "wait"], ["", "wait, bow"], ["", "move, bow"]):
            for names in (*between, "bow, wait"):
                self.edit(kind + (names and f"abilities = {names}\n"), game)
            now = {name: ", ".join(game.do(f"get {name}.abilities.own")) for name in owns}
            self.assertEqual(now, owns, between)

    def test_a_slot_that_is_used_again_owns_nothing(self):
        game = self.begin("[kind dummy]\nlife.hp = 2\n")
        game.do("spawn dummy nowhere as old", "set old.life.hp = 1")
        self.edit("[kind dummy]\nlife.hp = 3\n", game)
        game.do("delete old", "spawn dummy nowhere as new")
        self.edit("[kind dummy]\nlife.hp = 1\n", game)
        self.edit("[kind dummy]\nlife.hp = 4\n", game)
        self.assertEqual(game.do("get new.life.hp"), 4)
        self.assertEqual(game.do("undo 2", "get old.life.hp"), 1)

    def test_editing_and_undoing_commute(self):
        """One game moves through its history before some edits, and its twin after them."""
        self.write("mods/dummy.ini", content(random.Random(0)))
        early, late = self.dungeon(), self.dungeon("--save", "late.save")
        for seed in range(100 if harness.SOAK else 2):
            chance = random.Random(seed)
            for game in (early, late):
                game.do("restart", "spawn dummy nowhere as a")
            done = depth = 1
            for _ in range(4):
                for line in (command(chance) for _ in range(25)):
                    worked = {game.ask(line)["ok"] for game in (early, late)}
                    self.assertEqual(len(worked), 1, (seed, line))
                    if worked.pop():
                        depth = done = done + 1
                for _ in range(2):
                    goal = chance.choice([each for each in range(depth + 1) if each != done])
                    move = f"{'undo' if goal < done else 'redo'} {abs(goal - done)}"
                    done = goal
                    early.do(move)
                    for _ in range(2):
                        self.edit(content(chance), early, late)
                    late.do(move)
                    self.assertEqual(state_of(late), state_of(early), (seed, move))
        final = late.do("hash")
        late.close()
        self.assertEqual(self.dungeon("--save", "late.save").do("hash"), final)

    def test_away_and_back_gives_every_state_again(self):
        self.write("mods/dummy.ini", content(random.Random(0)))
        game = self.dungeon()
        for seed in range(100 if harness.SOAK else 3):
            chance = random.Random(seed)
            home = content(chance)
            self.edit(home, game)
            game.do("restart")
            states = [state_of(game)]
            for line in (command(chance) for _ in range(40)):
                if game.ask(line)["ok"]:
                    states.append(state_of(game))
            for away in (content(chance), BLANK, content(chance)):
                if "extra" in home or "extra" not in away:
                    self.edit(away, game)
            self.edit(home, game)
            while states:
                self.assertEqual(state_of(game), states.pop(), seed)
                game.ask("undo")


if __name__ == "__main__":
    harness.main(supervised=False)
