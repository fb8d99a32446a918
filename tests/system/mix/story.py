"""A story is a game, a seed and a list of steps. Each step has dice of its own, so that a story can
be run again with some of them left out."""

import collections
import dataclasses
import random
import shutil
import traceback

import modding
from harness import BUILD
from mix import campaign, large, sealed, selection, settings, shop  # noqa: F401 (they add steps)
from mix import hexes, hosts, steps
from mix.checks import CHECKS
from mix.content import GAMES, Content
from mix.table import Broken, Table, expect_same


@dataclasses.dataclass(frozen=True)
class Story:
    game: str
    seed: int
    steps: tuple  # each is "NAME.NUMBER"

    @classmethod
    def draw(cls, game, seed, length):
        """The steps come in rounds, each of which has them all in an order of its own."""
        dice, names = random.Random(f"{game} {seed}"), []
        every = [name for name, step in steps.STEPS.items() for _ in range(step.times)]
        while len(names) < length:
            names += dice.sample(every, len(every))
        return cls.numbered(game, seed, names[:length])

    @classmethod
    def deal(cls, seed):
        """A short story for each game, which begins with play. Every step is in one of them."""
        rivalry = next(name for name, game in GAMES.items() if game.has_sight and game.seats[1:])
        hands = {name: ["play"] for name in GAMES}
        rest = sorted(set(steps.STEPS) - {"play"})
        random.Random(seed).shuffle(rest)
        for name in sorted(rest, key=lambda name: not steps.STEPS[name].rivals):
            shortest = min(hands, key=lambda game: len(hands[game]))
            hands[rivalry if steps.STEPS[name].rivals else shortest].append(name)
        return [cls.numbered(game, seed, names) for game, names in hands.items()]

    @classmethod
    def numbered(cls, game, seed, names):
        return cls(game, seed, tuple(f"{name}.{i}" for i, name in enumerate(names, 1)))

    def __str__(self):
        return " ".join((self.game, str(self.seed), *self.steps))


@dataclasses.dataclass
class Failure:
    story: Story  # up to the step that failed
    check: str
    message: str
    script: list

    def __str__(self):
        return "\n".join((
            f"{self.story.game}, seed {self.story.seed}:", *self.script, "", self.message, "",
            f"Its saves and mods are in {kept_folder(self.story)}. To run just this again:",
            f"  TURNWISE_BUILD={BUILD} TURNWISE_MIX='{self.story}' "
            "python3 tests/system/test_mix.py",
            "With TURNWISE_MIX_SHRINK=1, that first leaves out every step that it can."))


def kept_folder(story):
    return BUILD / "tests" / "mix" / f"{story.game}-{story.seed}"


def begin(case, story, script, tally):
    dice, game = random.Random(f"{story.game} {story.seed} start"), GAMES[story.game]
    # A game that hides nothing takes other paths through the host.
    away = frozenset() if game.has_sight or dice.random() < 0.7 else frozenset({"hand"})
    table = Table(case, Content(game, away), script, tally)
    case.write("notes.txt", "Not a save.\n")
    table.keep("notes.txt")
    flags = ["--seed", story.seed, "--level", dice.randint(1, game.levels)]
    if dice.random() < 0.3:
        table.tag = 7
        for kind in game.actor, game.piece:
            flags += ["--set", f"kind.{kind}.stock.tag={table.tag}"]
    if dice.random() < 0.2:
        flags += ["--set", "game.history=6"]
    if dice.random() < 0.4:
        flags += ["--set", "game.no_undo_after="]
    flags += hexes.flags(story)
    table.open(*flags)
    steps.deal_secrets(table, dice)
    table.ask("spawn relic nowhere")
    steps.edit_packs(table, dice)
    for ability in "pave", "unwrap", "conjure":
        table.ask(f"use {ability}")
    return table


def take_step(table, step, dice, before):
    if step.local:
        steps.hold_as(table, hosts.Local)
    step.run(table, dice)
    after = table.state()
    if step.keeps:
        expect_same(step.keeps, before, after)
    for check in CHECKS:
        check(table, after)
    return after


def run(story, tally=None):
    """Returns a Failure, or None. `tally` counts the commands that were given, by their sort."""
    case, script, taken = modding.Case(), [], 0
    case.setUp()
    try:
        table = begin(case, story, script, collections.Counter() if tally is None else tally)
        state = table.state()
        for taken, name in enumerate(story.steps, 1):
            script.append(f"--- {name}")
            dice = random.Random(f"{story.game} {story.seed} {name}")
            state = take_step(table, steps.STEPS[name.partition(".")[0]], dice, state)
        table.close()
        return None
    except Exception as error:
        kept = kept_folder(story)
        shutil.rmtree(kept, ignore_errors=True)
        shutil.copytree(case.folder, kept, ignore=shutil.ignore_patterns("turnwise-*"))
        check, message = ((error.check, str(error)) if isinstance(error, Broken)
                          else ("error", traceback.format_exc()))
        return Failure(Story(story.game, story.seed, story.steps[:taken]), check, message, script)
    finally:
        case.doCleanups()


def shrink(failure):
    """Leaves out ever shorter runs of steps, for as long as the same check fails."""
    size = len(failure.story.steps)
    while size > 1:
        size, start = (size + 1) // 2, 0
        while start < len(failure.story.steps) - 1:
            names = failure.story.steps
            fewer = names[:start] + names[min(start + size, len(names) - 1):]
            again = run(dataclasses.replace(failure.story, steps=fewer))
            if again and again.check == failure.check:
                failure = again
            else:
                start += size
    return run(failure.story) or failure
