"""Scripted players for the dungeon, who know only what the hero's seat is shown.

    python3 tests/system/delver.py careful 0 40     how a style fares on seeds 0 to 39
    python3 tests/system/delver.py careful 7        one game, as a scenario that expects a win
"""

import collections
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import HEADLESS, environment

Cell = tuple[int, int]
WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
FAIR = ("--set", "game.debug=off")
LIMIT = 3000
RANGED = {"archer", "shaman", "imp", "lich"}
BEST_FIRST = (("sword", "axe", "dagger"), ("plate_armour", "chain_armour", "leather_armour"),
              ("ring_of_leeching", "ring_of_might", "ring_of_embers"))


def steps(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def ahead(cell: Cell, way: str, count: int = 1) -> Cell:
    return cell[0] + WAYS[way][0] * count, cell[1] + WAYS[way][1] * count


def kind_of(name: str) -> str:
    return name.partition("#")[0]


class Seat:
    """A running game, and the commands that it has taken."""

    def __init__(self, home: str, *flags: str) -> None:
        self.process = subprocess.Popen(
            [HEADLESS, "run", "dungeon", "--json", *flags], env=environment(Path(home)),
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.log: list[str] = []

    def ask(self, *lines: str) -> list[dict[str, Any]]:
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()
        return [json.loads(self.process.stdout.readline()) for _ in lines]

    def values(self, *lines: str) -> list[Any]:
        replies = self.ask(*lines)
        assert all(reply["ok"] for reply in replies), (lines, replies)
        return [reply["value"] for reply in replies]

    def use(self, words: str) -> bool:
        taken = self.ask(f"use {words}")[0]["ok"]
        self.log += [f"use {words}"] * taken
        return taken

    def close(self) -> None:
        self.process.communicate()


@dataclass
class Thing:
    kind: str
    at: Cell
    target: str
    parts: dict[str, Any]

    @property
    def hp(self) -> int:
        return self.parts["life"]["hp"]


class Scene:
    """What the seat knows this turn."""

    def __init__(self, seat: Seat) -> None:
        self.rows, self.pack, self.worn, near, far = seat.values(
            "map", "find inside=hero", "find inside=hero worn",
            "find within=99 life|shunned !kind=web", "find within=99 kind=item|barrel")
        things = []
        for name, parts in zip(near + far, seat.values(*(f"show {n}" for n in near + far))):
            x, y, *_ = map(int, parts["object"]["at"].split(","))
            things.append(Thing(kind_of(name), (x, y), parts["object"]["at"], parts))
        self.hero = next(thing for thing in things if thing.kind == "hero")
        self.at, self.hp, self.mana = self.hero.at, self.hero.hp, self.hero.parts["mana"]["points"]
        self.hurt = self.hero.parts["life"]["max"] - self.hp
        self.foes = sorted((t for t in things if t.parts["object"]["side"] == "monsters"),
                           key=lambda foe: (steps(foe.at, self.at), foe.hp))
        self.items = {thing.at for thing in things[len(near):] if thing.kind != "barrel"}
        self.barrels = {thing.at for thing in things if thing.kind == "barrel"}
        fires = [thing.at for thing in things if thing.kind == "fire"]
        blasts = [(t.at, int(t.kind == "lit_bomb")) for t in things if "shunned" in t.parts]
        blasts += [(at, 2) for at in self.barrels if any(steps(at, fire) <= 2 for fire in fires)]
        self.danger = {(x + dx, y + dy) for (x, y), radius in blasts for dx in range(-2, 3)
                       for dy in range(-2, 3) if abs(dx) + abs(dy) <= radius}

    def glyph(self, cell: Cell) -> str:
        inside = 0 <= cell[1] < len(self.rows) and 0 <= cell[0] < len(self.rows[0])
        return self.rows[cell[1]][cell[0]] if inside else "%"

    def is_open(self, cell: Cell) -> bool:
        return self.glyph(cell) not in "#% " and cell not in self.barrels

    def is_frontier(self, cell: Cell) -> bool:
        return any(self.glyph(ahead(cell, way)) == " " for way in WAYS)

    def around(self, centre: Cell, radius: int) -> list[Thing]:
        return [foe for foe in self.foes if steps(foe.at, centre) <= radius]

    def toward(self, wanted: Callable[[Cell], bool], shunned: set[Cell]) -> Iterator[str]:
        """The first step to the nearest cell that is wanted, if there is a way."""
        first = {self.at: ""}
        waiting = collections.deque([self.at])
        while waiting:
            cell = waiting.popleft()
            if first[cell] and wanted(cell):
                yield f"move {first[cell]}"
                return
            for way in WAYS:
                after = ahead(cell, way)
                if after not in first and self.is_open(after) and after not in shunned:
                    first[after] = first[cell] or way
                    waiting.append(after)

    def spend(self, ability: str, kind: str, target: str = "") -> Iterator[str]:
        yield from [f"{ability} {item} {target}".strip() for item in self.pack
                    if kind_of(item) == kind][:1]


class Careless:
    """Explores, wears the best it finds, drinks when nearly dead, and walks into every monster."""

    def __init__(self) -> None:
        self.stairs: Cell | None = None
        self.quarry: Cell | None = None

    def wishes(self, scene: Scene) -> Iterator[str]:
        """Commands, the best first. The first that the game takes is the move."""
        if scene.hp <= 10:
            yield from scene.spend("drink", "healing_potion")
        yield from self.close_in(scene, set())
        yield from self.explore(scene, set())

    def close_in(self, scene: Scene, shunned: set[Cell]) -> Iterator[str]:
        self.quarry = None if self.quarry == scene.at else self.quarry
        # Two that are seen from afar by turns must not pull it to and fro.
        if scene.foes and (not self.quarry or steps(scene.foes[0].at, scene.at) <= 4):
            self.quarry = scene.foes[0].at
        yield from scene.toward(lambda cell: cell == self.quarry, shunned)

    def explore(self, scene: Scene, shunned: set[Cell]) -> Iterator[str]:
        for kinds in BEST_FIRST:
            owned = [item for kind in kinds for item in scene.pack if kind_of(item) == kind]
            if owned and kind_of(owned[0]) not in map(kind_of, scene.worn):
                yield f"wear {owned[0]}"
        if scene.at in scene.items:
            yield "take"
        for y, row in enumerate(scene.rows):
            self.stairs = (row.index(">"), y) if ">" in row else self.stairs
        yield from scene.toward(lambda at: at in scene.items or scene.is_frontier(at), shunned)
        if scene.at == self.stairs:
            self.stairs = self.quarry = None
            yield "descend"
        yield from scene.toward(lambda cell: cell == self.stairs, shunned)
        if not scene.danger and "webbed" not in scene.hero.parts:
            # A barrel has rolled into the way.
            yield from (f"fireball {x},{y}" for x, y in scene.barrels
                        if steps((x, y), scene.at) > 2)
            yield from (f"shove {way}" for way in WAYS)
            yield from scene.toward(lambda c: any(steps(c, b) == 1 for b in scene.barrels), shunned)
        yield "wait"


class Careful(Careless):
    """Also dodges, heals in time, and uses its abilities and supplies where they pay."""

    def wishes(self, scene: Scene) -> Iterator[str]:
        if scene.at in scene.danger:
            yield from scene.toward(lambda cell: cell not in scene.danger,
                                    {foe.at for foe in scene.foes})
        if scene.hp <= (14 if scene.foes else 8):
            yield from scene.spend("drink", "healing_potion")
            if scene.around(scene.at, 1) and "warded" not in scene.hero.parts:
                yield from scene.spend("read", "scroll_of_warding")
                yield from scene.spend("read", "scroll_of_thunder")
        if not scene.foes and scene.hurt >= 6 and (scene.mana >= 9 or scene.hurt > scene.hp):
            yield "mend_wounds"
        if scene.foes:
            yield from self.prepare(scene)
            yield from self.cast(scene)
            yield from self.strike(scene)
        yield from self.close_in(scene, scene.danger)
        if scene.danger and not scene.foes:
            yield "wait"
        yield from self.explore(scene, scene.danger)

    def prepare(self, scene: Scene) -> Iterator[str]:
        threat = sum(foe.hp for foe in scene.around(scene.at, 5))
        if threat >= 25:
            yield "summon"
            if scene.mana <= 2:
                yield from scene.spend("drink", "mana_potion")
        if threat >= 35 and scene.around(scene.at, 2):
            for effect, potion in (("mighty", "might_potion"), ("hasted", "haste_potion")):
                if effect not in scene.hero.parts:
                    yield from scene.spend("drink", potion)
        if len(scene.around(scene.at, 2)) >= 3:
            yield from scene.spend("read", "scroll_of_thunder")

    def cast(self, scene: Scene) -> Iterator[str]:
        for foe in scene.foes:
            far = steps(foe.at, scene.at)
            barrels = [at for at in scene.barrels if steps(at, foe.at) <= 3]
            safe = all(steps(at, scene.at) > 3 for at in barrels)
            if far > 2 and safe and sum(f.hp for f in scene.around(foe.at, 2)) >= 18:
                yield from scene.spend("throw", "bomb", foe.target)
            if len(scene.around(foe.at, 4)) >= 2 and sum(f.hp for f in scene.foes) >= 12:
                yield f"chain_lightning {foe.target}"
            if far > 2 and safe and foe.kind != "imp":
                if sum(f.hp for f in scene.around(foe.at, 1)) >= 14:
                    yield from scene.spend("throw", "fire_flask", foe.target)
                if len(scene.around(foe.at, 1)) >= 2 or foe.kind in RANGED | {"slime", "spider"}:
                    yield f"fireball {foe.target}"
            if far == 1 and foe.hp >= 12 and foe.kind != "lich" and "frozen" not in foe.parts:
                yield f"frost {foe.target}"

    def strike(self, scene: Scene) -> Iterator[str]:
        places = {foe.at: foe for foe in scene.foes}
        quiet = all(steps(at, scene.at) > 5 for at in scene.barrels)
        for way in WAYS:
            foe = places.get(ahead(scene.at, way))
            if foe and quiet and foe.hp > 5 and foe.kind != "lich" and any(
                    not scene.is_open(ahead(foe.at, way, count)) for count in range(1, 5)):
                yield f"shove {way}"
        yield from (f"attack {foe.target}" for foe in scene.around(scene.at, 1))
        for way in WAYS:
            for cell in (ahead(scene.at, way, count) for count in (1, 2, 3)):
                if cell in places:
                    yield f"dash {way}"
                if not scene.is_open(cell) or cell in scene.danger:
                    break
        nearest = scene.foes[0]
        if steps(nearest.at, scene.at) == 2 and nearest.kind not in RANGED and self.patient():
            yield "wait"

    waited = 0

    def patient(self) -> bool:
        """Waiting wins the first blow, but the other may be stuck."""
        self.waited += 1
        return self.waited % 3 != 0


@dataclass
class Outcome:
    won: bool
    over: bool
    depth: int
    commands: list[str]


def play(style: type[Careless], seed: int, *flags: str) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="turnwise-test-") as home:
        seat, player = Seat(home, "--seed", str(seed), *FAIR, *flags), style()
        while not (result := seat.values("result")[0])["over"] and len(seat.log) < LIMIT:
            if not any(map(seat.use, player.wishes(Scene(seat)))):
                raise AssertionError(f"seed {seed}: not even 'wait' was taken after {seat.log}")
        depth = seat.values("get game.depth.number")[0]
        seat.close()
    return Outcome(result["winner"] == "player", result["over"], depth, seat.log)


def main(name: str, first: str, last: str = "") -> None:
    style = {"careful": Careful, "careless": Careless}[name]
    if not last:
        game = play(style, int(first))
        print(f"# A whole game, as played by: delver.py {name} {first}",
              f"# flags: --seed {first} {' '.join(FAIR)}", *game.commands,
              "expect get game.turn.winner == player", sep="\n")
        return
    games = {seed: play(style, seed) for seed in range(int(first), int(last))}
    lengths = sorted(len(game.commands) for game in games.values() if game.won)
    print(f"won {len(lengths)} of {len(games)}")
    if lengths:
        print(f"commands: {lengths[0]} to {lengths[-1]}, median {statistics.median(lengths)}")
    deaths = collections.Counter(g.depth for g in games.values() if g.over and not g.won)
    print("deaths by depth:", dict(sorted(deaths.items())))
    print("unfinished seeds:", [seed for seed, game in games.items() if not game.over])
    uses = collections.Counter(line.split()[1] for g in games.values() for line in g.commands)
    print("uses a game:", {use: round(count / len(games), 1) for use, count in uses.most_common()})


if __name__ == "__main__":
    main(*sys.argv[1:])
