"""The steps that stories are made of. To add one, write a function under @step.

A step takes the table and dice of its own. It must cope with any state, as when the game is over, a
choice waits, a mod is away or the match is served, and must leave the match open."""

import dataclasses
import json
import shutil
from collections.abc import Callable

from mix import hosts
from mix.checks import OWN_WORTH, objects_follow_their_kinds
from mix.content import BAD_LINES, MODS, PACK, TWEAKS
from mix.table import SAVES, Broken, expect_same


@dataclasses.dataclass(frozen=True)
class Step:
    run: Callable
    times: int
    keeps: str
    local: bool
    rivals: bool = False


STEPS = {}


def step(times=1, keeps=None, local=False, rivals=False):
    """`times`: how often it comes in one round of all the steps.
    `keeps`: the state must be the same after it as before, or the check of this name fails.
    `local`: it needs debugging commands, so a served match is first taken back to `run`.
    `rivals`: it does all that it can only in a game of two seats that do not see everything."""
    def add(run):
        STEPS[run.__name__] = Step(run, times, keeps, local, rivals)
        return run
    return add


# Play

def pick_move(table, dice):
    """By ability first, or those with many targets would crowd out the rest."""
    legal = [line for line in table.query("legal") if not line.startswith("use resign")]
    if not legal:
        return None
    ability = dice.choice(sorted({line.split()[1] for line in legal}))
    return dice.choice([line for line in legal if line.split()[1] == ability])


def move(table, dice):
    """Returns whether one was made."""
    line = pick_move(table, dice)
    return bool(line) and table.ask(line)["ok"]


def pick_object(table, dice, terms="stock"):
    return dice.choice(table.query(f"find {terms}") or ["game"])


def is_sealed(table):
    """Whether the next move will be kept, and run only once all are in."""
    return bool(table.query("get game.sealed_round.waiting"))


def any_seat(table, dice):
    return dice.choice(table.content.game.seats)


@step(times=4)
def play(table, dice):
    if not table.query("legal"):
        table.ask("restart")
    for _ in range(dice.randint(1, 6)):
        move(table, dice)


@step(times=2)
def undo(table, dice):
    table.ask(dice.choice(("undo", "undo", "undo 2", "undo 5")), any_seat(table, dice))


@step()
def redo(table, dice):
    table.ask(dice.choice(("redo", "redo 2")), any_seat(table, dice))


@step(times=2, keeps="undo and redo")
def undo_and_redo(table, dice):
    seat = any_seat(table, dice)
    count = dice.choice((1, 1, 2, 4, 9))
    if table.ask(f"undo {count}", seat)["ok"] or table.ask(f"undo {(count := 1)}", seat)["ok"]:
        table.ask(f"redo {count}", seat)


@step(keeps="refusal")
def refused_commands(table, dice):
    for line in dice.sample(("use fumble", "use nothing", "use rub 900,900", "choose perhaps",
                             "undo 100000", "redo 100000", "set game.stock.count = many",
                             "spawn nothing nowhere", "delete game", "level 900", "dance"), 5):
        if line != "use fumble" or not is_sealed(table):
            table.ask(line, any_seat(table, dice))


@step(keeps="queries")
def queries(table, dice):
    table.query(f"preview {pick_move(table, dice)}")
    table.query(f"why {pick_object(table, dice)}.object.at")


@step(local=True)
def retry(table, dice):
    table.ask("retry")


@step(local=True)
def move_and_retry(table, dice):
    if move(table, dice):
        before = table.state()
        table.ask("retry")
        expect_same("retry", before, table.state())


@step(times=2, local=True)
def edit_world(table, dice):
    """stock.count gets values that its kind has had or will have."""
    game, relic = table.content.game, table.content.relic[0]
    table.ask(f"set {pick_object(table, dice)}.stock.count = {dice.randint(1, 3)}")
    table.ask(f"set {pick_object(table, dice)}.purse.{table.content.coins[0]} = 500")
    table.ask(f"spawn {dice.choice((relic, game.piece))} nowhere")
    table.ask(f"delete {pick_object(table, dice, f'kind={game.piece}')}")


@step(local=True)
def edit_packs(table, dice):
    for name in dice.sample(sorted(PACK), 3):
        holder = pick_object(table, dice, "pack")
        table.ask(f"set {holder}.pack.{name} = {dice.choice(PACK[name][2])}")


@step(local=True)
def deal_secrets(table, dice):
    for each in (table.query("find hand") or [])[:8]:
        card = dice.randint(1000, 4999)
        table.ask(f"set {each}.hand.card = {card}", second_line=f"set {each}.hand.card = -{card}")


@step(local=True)
def change_level(table, dice):
    if dice.random() < 0.4:
        table.ask(f"level {dice.randint(1, table.content.game.levels)}")
        deal_secrets(table, dice)


@step(local=True, rivals=True)
def bots(table, dice):
    """A bot takes the seat to move. With no other seat it plays on until it loses or resigns."""
    seat, game = table.mover(), table.content.game
    if not table.query("legal"):
        return
    flags = "--seats", f"{seat}={dice.choice(game.bots)}"
    table.close()
    if len(game.seats) > 1:
        table.open(*flags)
        # A bot that never passes the turn plays on after every command, even a refused one.
        table.hash()
        if not any("moves in a row" in notice for notice in table.hosts[0].game.notices):
            for _ in range(3):
                dice.choice((move, move, undo_and_redo, edit_kinds))(table, dice)
            table.ask("undo")
        table.close()
    else:
        for save in SAVES:
            table.visit(*table.arguments(save), *flags)
    table.open()
    if not table.query("legal"):
        table.ask("undo")


# Processes and files

@step(keeps="reopening")
def reopen(table, dice):
    table.close()
    table.open()


@step(keeps="reopening")
def kill(table, dice):
    table.close(kill=True)
    table.open()


@step(local=True, keeps="reopening")
def crash(table, dice):
    """The supervisor starts another host."""
    table.script.append("(the host is killed, and its supervisor is not)")
    for host in table.hosts:
        host.crash()


@step(local=True, keeps="reopening")
def kill_in_step_mode(table, dice):
    """A sealed move has no steps: it is saved at once."""
    table.ask("step on")
    if not is_sealed(table) and move(table, dice) and len(table.query("queue")) > 1:
        table.script.append("step")
        table.query("step")
    table.close(kill=True)
    table.open()


@step(local=True)
def kill_during_a_move(table, dice):
    """The first match is killed while the second shows what the move does."""
    line, (first, second) = pick_move(table, dice), table.hosts
    table.compare_seats()
    before = first.hash(), second.hash()
    if not line:
        return
    second.game.ask(line)
    changes_hash = second.hash() != before[1]
    table.script.append(f"{line}  # killed at once; given again below if it was lost")
    first.game.send(line)
    if not changes_hash:
        first.game.reply()
    while table.hosts:
        table.hosts.pop(0).kill()
    table.open()
    if changes_hash and table.hosts[0].hash() == before[0]:
        table.hosts[0].game.do(line)
    table.hosts[0].close()
    table.hosts[0] = hosts.Local(table.case, table.arguments(SAVES[0]))


def hold_as(table, sort):
    if table.sort is not sort:
        table.close()
        table.sort = sort
        table.open()


@step(keeps="reopening")
def serve(table, dice):
    hold_as(table, hosts.Served)


@step(times=2)
def serve_and_play(table, dice):
    """Each seat tries to take back whatever came last, which may be from before an edit."""
    hold_as(table, hosts.Served)
    for _ in range(3):
        move(table, dice)
        if dice.random() < 0.2:
            edit_kinds(table, dice)
        for seat in table.content.game.seats:
            if table.ask("undo", seat)["ok"] and dice.random() < 0.7:
                table.ask("redo", seat)


@step(rivals=True)
def serve_against_a_bot(table, dice):
    game, mover = table.content.game, table.mover()
    if len(game.seats) < 2 or not table.query("legal"):
        return
    table.close()
    table.sort = hosts.Served
    table.open("--seats", f"{game.seats[mover == game.seats[0]]}={dice.choice(game.bots)}")
    for _ in range(3):
        move(table, dice)
    edit_kinds(table, dice)
    for line in "undo", "redo":
        table.ask(line, mover)
    table.close()
    table.open("--seats", "remote")


@step(local=True, rivals=True)
def serve_with_unseen_objects(table, dice):
    """For a while the matches differ in how many objects there are, and so in the true ids."""
    if not table.content.game.has_sight:
        return
    holder = pick_object(table, dice, "stock seat=*")
    table.close()
    for save, line in zip(SAVES, (f"set {holder}.stock.tag = {table.tag}", "spawn stash nowhere")):
        table.visit(*table.arguments(save), lines=[line, line, f"spawn stash {holder}"])
    table.sort = hosts.Served
    table.open()
    serve_and_play(table, dice)
    make_alike(table, dice)


@step(local=True, rivals=True)
def serve_with_unseen_moves(table, dice):
    """The seat to move does different things out of the other's sight."""
    game, mover = table.content.game, table.mover()
    if not game.has_sight or len(game.seats) < 2 or not table.query("legal"):
        return
    other = game.seats[mover == game.seats[0]]
    hold_as(table, hosts.Served)
    for lines in ("use pave", "use unwrap"), ("use rub", "use polish"):
        if (table.ask(f"find seat={mover}", other)["value"] or table.content.moss[0] != "moss"
                or not set(lines) <= set(table.query("legal"))):
            break
        table.insider = mover
        first, second = dice.sample(lines, 2)
        table.ask(first, mover, second_line=second)
        for line in "undo", "undo 2", "redo", "use rub":
            table.ask(line, other)
    make_alike(table, dice)


def make_alike(table, dice):
    """Afterwards the two matches again differ only in the part `hand`."""
    table.close()
    shutil.copy(table.case.folder / SAVES[0], table.case.folder / SAVES[1])
    table.sort, table.insider = hosts.Local, None
    table.open()
    deal_secrets(table, dice)


@step(local=True, keeps="files")
def save_a_copy(table, dice):
    name = f"kept-{len(table.keepsakes)}.save"
    table.ask(f"save {name}", second_line="save second-copy.save")
    table.keep(name)
    table.ask("save notes.txt")


@step(keeps="files")
def open_wrongly(table, dice):
    """While it is in use, as another game or with another start; or what is no save at all."""
    game, save = table.content.game.name, SAVES[0]
    words = dice.choice(([game, "--save", "notes.txt"], [game, "--save", save, "--seed", "77"],
                         ["reversi" if game == "sokoban" else "sokoban", "--save", save],
                         [game, "--save", save, "--level", "1"]))
    closed = dice.random() < 0.7
    if closed:
        table.close()
    table.visit(*words)
    if closed:
        table.open()


# Mods

def any_edit(content, dice):
    tweaks = TWEAKS + content.game.tweaks
    return dice.choice(({"worth": content.worth % 8 + 1}, {"tuned": 5 - content.tuned},
                        {"shiny": not content.shiny}, {"polish": not content.polish},
                        {"wrapped": not content.wrapped},
                        {"packed": content.packed ^ set(dice.sample(sorted(PACK), 3))},
                        {"tweaks": content.tweaks ^ set(dice.sample(tweaks, 2))}))


def any_loss(content, dice):
    """Content stops declaring something."""
    if dice.random() < 0.5:
        return {"away": content.away | {dice.choice(MODS)}}
    return dice.choice(({"coins": ()}, {"coins": ("cions",)}, {"relic": ()}, {"moss": ()},
                        {"has_wrapping": False},
                        {"missing": frozenset(dice.sample(sorted(PACK), 3))}))


def meanwhile(table, dice):
    """Something that leaves the state as it is, or nothing."""
    dice.choice((reopen, kill, undo_and_redo, refused_commands, queries))(table, dice)
    table.compare_seats()


def there_and_back(table, dice, settings):
    if dice.random() < 0.7:
        with table.changed(**settings):
            meanwhile(table, dice)
        return
    table.close()
    with table.changed(**settings):
        table.open()
        meanwhile(table, dice)
        table.close()
    table.open()


@step(times=2)
def edit_kinds(table, dice):
    table.change(**any_edit(table.content, dice))


@step(keeps="away and back")
def edit_and_revert(table, dice):
    there_and_back(table, dice, any_edit(table.content, dice))


@step(times=3, keeps="away and back")
def away_and_back(table, dice):
    there_and_back(table, dice, any_loss(table.content, dice))


@step()
def edit_while_away(table, dice):
    """It comes to the same as the edit alone, made while the save was closed."""
    earlier = table.save_bytes()
    with table.changed(**any_loss(table.content, dice)):
        edit_kinds(table, dice)
        meanwhile(table, dice)
    expect_same("away and back", table.saved_state(earlier), table.state())


@step(keeps="bad edit")
def bad_edit(table, dice):
    """The old version stays in force, until an opening has to do without the mod."""
    before = table.hash()
    with table.changed(spoilt=(dice.choice(MODS), dice.choice(BAD_LINES))):
        if table.hash() != before:
            raise Broken("bad edit", "it changed the hash")
        meanwhile(table, dice)


@step()
def mod_leaves_or_returns(table, dice):
    away = table.content.away
    table.change(away=away ^ {dice.choice(sorted(away) * 4 + list(MODS))})


@step()
def play_while_away(table, dice):
    """What belongs to the mod is kept for it."""
    def kept():
        return {name: {key: value for key, value in parts.items() if key in owned}
                for name, parts in table.state().objects.items()}

    mod, owned = dice.choice((("purse", ("purse", "shiny", "wrapping")), ("hand", ("hand",))))
    if mod in table.content.away:
        return
    before = kept()
    with table.changed(away=table.content.away | {mod}):
        move(table, dice)
        meanwhile(table, dice)
        move(table, dice)
    for name, parts in kept().items():
        if parts != before.get(name, parts):
            raise Broken("away and back", f"{name} had {before[name]}, and has {parts}")


@step(local=True)
def undo_across_an_edit(table, dice):
    """The check of kinds looks at what comes back."""
    piece = pick_object(table, dice, f"kind={table.content.game.piece}")
    table.ask(dice.choice((f"delete {piece}", f"set {piece}.purse.worth = {OWN_WORTH}")))
    edit_kinds(table, dice)
    table.ask("undo")


def past_states(table):
    """Those that undo reaches, from this one back. It ends by redoing them all."""
    states = [table.state()]
    while len(states) < 12 and table.ask("undo")["ok"]:
        states.append(table.state())
        objects_follow_their_kinds(table, states[-1])
    for state in reversed(states[:-1]):
        table.ask("redo")
        expect_same("undo and redo", state, table.state())
    return states


@step(times=2, local=True)
def history_across_a_change(table, dice):
    before = past_states(table)
    dice.choice((away_and_back, edit_and_revert, swap_layout, kill))(table, dice)
    after = past_states(table)
    if len(after) != len(before):
        raise Broken("away and back", f"undo reached {len(before)} states, and now {len(after)}")
    for old, new in zip(before, after):
        expect_same("away and back", old, new)


@step(local=True)
def discard(table, dice):
    with table.changed(**any_loss(table.content, dice)):
        table.ask("discard all")
        if table.query("dormant"):
            raise Broken("discard", f"{table.query('dormant')} still lie dormant")
        meanwhile(table, dice)


@step(keeps="swap")
def swap_layout(table, dice):
    table.change(wide=not table.content.wide)


@step()
def retype_a_field(table, dice):
    """It is only widened: going back could lose a value, and would be refused."""
    table.change(widened=table.content.widened | {dice.choice(sorted(PACK))})


@step(keeps="swap")
def swap_code(table, dice):
    table.change(step=3 - table.content.step)


@step(keeps="swap")
def swap_language(table, dice):
    table.change(in_lua=not table.content.in_lua)


@step()
def lua_mod_comes_and_goes(table, dice):
    """It is dropped in, played, edited and removed, and perhaps swapped back for the one in C."""
    table.change(away=table.content.away | {"trinket"})
    table.change(away=table.content.away - {"trinket"}, in_lua=True)
    for line in "use rub", "use pave", "use fumble", "use wish":
        table.ask(line, table.mover())
    before = table.state()
    dice.choice((swap_code, swap_layout))(table, dice)
    there_and_back(table, dice, {"away": table.content.away | {"trinket"}})
    table.change(in_lua=dice.random() < 0.5)
    expect_same("swap", before, table.state())


@step()
def rename(table, dice):
    key, *names = dice.choice((("coins", "coins", "gold"), ("relic", "relic", "idol"),
                               ("moss", "moss", "lichen")))
    old = getattr(table.content, key)[0]
    new = names[old == names[0]]
    if "purse" in table.content.away:
        return
    before = table.state()
    table.change(**{key: (new, old)})
    after = table.state()
    renamed = json.loads(json.dumps(before.objects).replace(f'"{old}', f'"{new}'))
    expect_same("rename", dataclasses.replace(after, objects=renamed), after)
