"""What must hold after every step. A check takes the table and the state of its first match."""

from mix.cards import piles_are_in_order
from mix.table import Broken, expect_same

OWN_WORTH = 99  # the only purse.worth that a step gives an object


def seats_are_told_the_same(table, state):
    table.compare_seats()


def save_opens_to_the_same_state(table, state):
    expect_same("reopening", state, table.saved_state())


def replay_accepts_the_save(table, state):
    done = table.turnwise("replay", table.copy_save(), "--mods", "mods")
    if done.returncode:
        raise Broken("replay", done.stdout + done.stderr)


def objects_follow_their_kinds(table, state):
    """Play leaves these values alone, so each is the kind's, however the object came to be here."""
    content = table.content
    for name, parts in state.objects.items():
        is_dormant = "purse" in content.away and parts["object"]["kind"] in ("relic", "idol")
        if "stock" not in parts or is_dormant:
            continue
        found = {"size": parts["stock"]["size"]}
        wanted = {"size": 1 if "tuning" in content.away else content.tuned}
        if "purse" not in content.away:
            worth, own = parts.get("purse", {}).get("worth"), parts.get("abilities", {}).get("own")
            found.update(worth=worth, shiny="shiny" in parts)
            wanted.update(worth=worth if worth == OWN_WORTH else content.worth, shiny=content.shiny)
            if own and "unwrap" in own:
                found["polish"], wanted["polish"] = "polish" in own, content.polish
        if found != wanted:
            raise Broken("kinds", f"{name} has {found}, and its kind {wanted}")


def save_keeps_its_settings(table, state):
    tags = {parts["stock"]["tag"] for parts in state.objects.values() if "stock" in parts}
    if tags - {table.tag}:
        raise Broken("settings", f"--set gave stock.tag = {table.tag}, and objects have {tags}")


def players_files_are_untouched(table, state):
    folder = table.case.folder
    mods = {f"mods/{name}": data for name, data in table.files.items()}
    for name, data in {**table.keepsakes, **mods}.items():
        if not (folder / name).exists() or (folder / name).read_bytes() != data:
            raise Broken("files", f"{name} was overwritten or deleted")
    for stray in folder.glob("*.part*"):
        raise Broken("files", f"{stray.name} was left behind")


CHECKS = (seats_are_told_the_same, save_opens_to_the_same_state, replay_accepts_the_save,
          objects_follow_their_kinds, save_keeps_its_settings, players_files_are_untouched,
          piles_are_in_order)
