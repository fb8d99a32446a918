"""A small game with every sort of section, and a script whose results depend on their values."""

GAME = """\
[game]
title = Château 迷宮
plugins = phases, alternate, space, walk, life, melee, fireball, cooldown, sight, textmap
plugins += rules, depths, hud, slide, effects, movingai, tiled, cards, paths, march, screens
map = cour été.txt
debug = true
no_undo_after = reveal
seats = player
[theme]
accent = #ff8800
[speaker guide]
title = Hélène
[option agree]
text = Oui
[screen greeting]
line = guide: Bienvenue
options = agree
[terrain floor]
[terrain wall]
parts = solid
[part lamp]
lit = true
fuel = int 0..9 = 3
tint = colour = #ff8800
spot = cell = nowhere
tags = list of name = none
[interface shining]
shows = fuel: int
[event rang]
loud = false
[phase dusk]
[message cheer]
text = {who: object} cheers
[text]
cheer = {who} jubile
[side farm]
[side raiders]
[side town]
allied = farm
neutral = none
[kind fighter]
parts = solid, life, melee, lamp
abilities = move, attack, wait, spark
grants = none
[kind hero]
extends = fighter
name = hero
side = town
seat = player
parts += mana, tick, mood
parts -= melee
title = Héro; the first
[kind goblin]
extends = fighter
side = raiders
life.hp = 9
lamp.lit = false
[ability spark]
extends = fireball
needs_enemy = false
listed = true
[processor cool]
enabled = true
phase = upkeep
[level 1]
on = none
[cooldown spark]
turns = 2
[secret lamp]
from = others
[timer tick]
turns = 2
repeat = true
[machine mood]
states = calm, angry
[trigger alarm]
[rule burn]
on = timer tick
if = lamp.lit == true
do = set lamp.fuel = lamp.fuel - 1
order = 5
[readout fuel]
text = Fuel
value = {hero.lamp.fuel}
max = 9
beside = true
colour = #ff8800
place = side
icon = it
[spawns pests]
goblin = 3, group 1..2, anywhere
[depth 1]
width = 21
floor_terrain = floor
pests = 1
[tiled]
strict = false
[legend]
floor = .
wall = #
hero = @
goblin = ;
[pack tarot]
cards = 2 card
suits = swords, cups
ranks = 9, 10, page
[kind tarot]
extends = pile
pile.pack = tarot
[movement wings]
wall = 2
floor = no
[spot tarot]
piles = kind=tarot
x = -40
spread = true
[sheet dot]
size = 1
palette = r:#ff8800
row = r
[sound step]
file = pas à pas.wav
[music tune]
file = pas à pas.wav
fade = 0
loop = false
[visual wall]
glyph = #
shape = square
colour = #ff0000
sprite = none
[visual goblin]
glyph = ;
on.slide = none
on.damage = flash colour=#ff8800
[behaviour slide]
[panel fuel]
enabled = true
[keys]
left = use move left
[view]
sound = false
music = tune
"""

MAP = "#######\n#@...;#\n#.....#\n#######\n"

SCRIPT = """\
# What the files come to.
use spark 5,1
use wait
use wait
use wait
set hero.lamp.tags = a, b
set hero.lamp.lit = true
set hero.lamp.tint = #ff8800
spawn goblin nowhere as twin
expect get hero.lamp.lit == true
expect get hero.lamp.tint == #ff8800
spawn tarot nowhere as deck
show deck
show hero
find hostile=hero
refresh all lamp
map
hash
"""
