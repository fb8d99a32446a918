"""What is taken down of a version when it is released, and asked again of each later one."""

import json
import re

from harness import GAMES
from lua_cases import defined


def facts(game):
    """All that the command language tells of a match."""
    return {"hash": game.do("hash"), "result": game.do("result"), "queue": game.do("queue"),
            "map": game.ask("map").get("value"),  # a game of cards has none
            "objects": {name: game.do(f"show {name}") for name in game.do("find")}}


def lua_names():
    """Each member of each class, and each word that its type allows, as `Panel.place popup`."""
    return [f"{kind}.{name} {word}".strip() for kind, members in defined().items()
            for name, type in members.items() for word in ("", *re.findall(r'"(\w+)"', type))]


def spellings(case):
    """Lists of words on which scripts and content rely."""
    usage = case.turnwise("--help").stdout
    words = {"flags": re.findall(r"(?m)^  (--[a-z-]+)", usage),
             "verbs": re.findall(r"(?m)^  ([a-z]+) ", usage),
             "commands": [line.split()[0] for line in case.game("sandbox").do("help")],
             "lua": lua_names()}
    for game in GAMES:
        for plugin in json.loads(case.turnwise("mods", game, "--json").stdout)["value"]["plugins"]:
            for sort, names in plugin["declares"].items():
                words.setdefault(sort, []).extend(names)
        for entry in json.loads(case.turnwise("config", game, "--json").stdout)["value"]:
            section, _, key = entry["key"].partition(".")
            words.setdefault(f"keys of [{section}]", []).append(key.partition(".")[2] or key)
    return {topic: sorted(set(each)) for topic, each in words.items()}
