"""Plays warband's campaign, with the players of tests/fixtures/warband_players in its missions."""

from harness import ROOT

PLAYERS = ("--mods", ROOT / "tests" / "fixtures" / "warband_players")
GEAR = ["whetstones", "coats", "charms", "boots"]


def screen(game):
    showing = game.do("get game.screens.showing")
    return None if showing == "none" else showing


def choice(game, style, wishes):
    """The careless player buys nothing. The careful one buys gear, and salves for the king."""
    offered = [line.split()[1] for line in game.do("legal")]
    if style == "careful":
        salves = 4 if game.do("get game.match.level") == 5 else 1
        wishes = [*wishes, *GEAR] + ["buy_salve"] * (game.do("get game.company.salves") < salves)
    return "choose " + next((each for each in wishes if each in offered), offered[0])


def commands(game, style, wishes=()):
    """Up to the ending or a defeat. The caller gives each before asking for the next."""
    for _ in range(1000):
        if (showing := screen(game)) in ("saga", "defeat"):
            return
        yield choice(game, style, wishes) if showing else game.do(f"ask game {style}")
    game.case.fail("the campaign has come to a stop:\n" + "\n".join(game.do("map")))
