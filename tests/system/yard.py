"""A small game for the tests of `check`, `why` and `config`, which count on its lines."""

import modding

GAME = """\
[game]
plugins = space, walk, life, melee, fireball, phases, textmap, rules
map = yard.txt
[terrain floor]
[legend]
floor = .
hero = @
dummy = d
[kind creature]
parts = solid
life.hp = 30
life.max = 30
[kind hero]
extends = creature
name = hero
side = heroes
seat = player
parts += mana
abilities = move, wait, attack, fireball
melee.damage = 5
[kind dummy]
extends = creature
name = dummy
side = straw
"""


def line_of(text):
    return f"yard/game.ini:{GAME.splitlines().index(text) + 1}"


class Case(modding.Case):
    def setUp(self):
        super().setUp()
        self.write("yard/game.ini", GAME)
        self.write("yard/yard.txt", "@d..\n....\n....\n")
