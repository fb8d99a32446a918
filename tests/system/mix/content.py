"""The mods that a story plays with, written for any bundled game from a few settings."""

from dataclasses import dataclass

from harness import ROOT


@dataclass(frozen=True)
class Game:
    """What the mods need to know of a bundled game."""
    name: str
    actor: str  # the kind that the seats' objects extend
    piece: str  # a kind that play spawns, changes or deletes
    floor: str  # a terrain; empty in a game with no map
    levels: int = 1
    seats: tuple = ("player",)
    has_sight: bool = False
    bots: tuple = ("random",)
    tweaks: tuple = ()  # lines for the actors' kind that change the game's own parts


SEARCHERS = ("random", "greedy", "mcts:3")
GAMES = {game.name: game for game in (
    Game("chess", "man", "black_pawn", "dark_square", seats=("white", "black"),
         bots=(*SEARCHERS, "chess:8"), tweaks=("parts += queen", "abilities -= move")),
    Game("dungeon", "hero", "rat", "floor", levels=5, has_sight=True,
         tweaks=("life.hp = 28", "sight.radius = 12", "parts -= kills", "abilities -= dash",
                 "size = 2x2")),
    Game("hearts", "player", "card", "", seats=("north", "east", "south", "west"), bots=SEARCHERS,
         tweaks=("player.total = 3", "abilities -= pass", "pile.face_up = yes")),
    Game("match3", "player", "ruby", "tray", levels=4, bots=SEARCHERS),
    Game("reversi", "player", "disc", "baize", seats=("black", "white"), bots=SEARCHERS,
         tweaks=("player.discs = 3", "abilities -= pass")),
    Game("sandbox", "walker", "dummy", "floor", levels=18, seats=("player", "rival"),
         tweaks=("life.hp = 3", "side = red", "parts -= solid", "abilities -= move", "size = 2x2")),
    Game("skirmish", "unit", "crate", "floor", seats=("red", "blue"), has_sight=True,
         bots=SEARCHERS, tweaks=("sight.radius = 9", "points.max = 3", "parts -= movable",
                                 "size = 1x2")),
    Game("sokoban", "player", "crate", "floor", levels=6,
         tweaks=("tally.moves = 1", "parts -= solid")),
    Game("warband", "soldier", "raider", "grass", levels=6,
         tweaks=("march.budget = 6", "parts -= movable", "abilities -= march")),
)}
TWEAKS = ("facing = left", "grants += resign", "carries += stash")

# The part `pack` has a field of each sort: its type and initial value, a wider type, and values
# for the kinds and for play to give it.
PACK = {
    "marks": ("int[2]", "int64[3]", ("1", "4")),
    "weight": ("uint8 = 3", "fixed = 3", ("0", "7")),
    "words": ("list of name", "list of name", ("up, down", "none")),
    "note": ("text", "text", ("a few words", "more")),
    "likes": ("name of kind", "name of kind", ("stash", "pixie")),
    "home": ("cell", "cell", ("1,1", "2,1")),
}

# Each is one file, and needs none of the others.
MODS = ("purse", "tuning", "pack", "trinket", "hand")
BAD_LINES = ("[kind", "[patch kind nothing]\nparts += solid", "[kind game]\n[kind game]",
             "[patch kind {actor}]\nstock.count = many", "[patch kind {actor}]\nstock.cuont = 1")


@dataclass(frozen=True)
class Content:
    """One version of all the mods. Steps make the next with dataclasses.replace."""
    game: Game
    away: frozenset = frozenset()  # of MODS
    tuned: int = 2  # stock.count and stock.size under `tuning`; without it they are 1
    worth: int = 5  # the kinds' purse.worth
    shiny: bool = False  # whether the kinds have that label
    wrapped: bool = True  # likewise for `wrapping`, which play removes
    polish: bool = True  # whether the actors have that ability
    # The names of a field, a kind and a terrain, each with any that it had before. With () it is
    # not declared.
    coins: tuple = ("coins",)
    relic: tuple = ("relic",)
    moss: tuple = ("moss",)
    has_wrapping: bool = True  # whether that part is declared
    tweaks: frozenset = frozenset()  # of TWEAKS and the game's, in `tuning`
    # Of PACK: those that are not declared, that have the wider type, and that the kinds set.
    missing: frozenset = frozenset()
    widened: frozenset = frozenset()
    packed: frozenset = frozenset()
    wide: bool = False  # trinket.c's WIDE and STEP
    step: int = 1
    in_lua: bool = False  # whether trinket.lua stands in for it
    sealed: bool = False  # whether the seats move at once, in place of the game's own turn order
    campaign: bool = False  # whether the actors are kept from level to level
    shop: bool = False  # whether each level starts at a shop's screen
    spoilt: tuple = ()  # a mod, and what is wrongly added to its INI file or cut from its plugin

    def files(self, build):
        """The bytes of each file. `build` compiles a fixture with defines."""
        files = {
            "base.ini": self.base(),
            "purse.ini": self.purse(),
            "tuning.ini": self.tuning(),
            "pack.ini": self.pack(),
            **self.trinket(build),
        }
        if self.game.has_sight:
            files["hand.ini"] = ("[part hand]\ncard = 0\n[secret hand]\nfrom = all\n"
                                 + self.patch("parts += hand"))
        else:
            files["hand.so"] = build("hand")
        present = {}
        for name, data in files.items():
            mod = name.partition(".")[0]
            if self.spoilt[:1] == (mod,):
                data = (data[:len(data) // 2] if name.endswith(".so")
                        else data + self.spoilt[1].format(actor=self.game.actor) + "\n")
            if mod not in self.away:
                present[name] = data if isinstance(data, bytes) else data.encode()
        return present

    def trinket(self, build):
        if not self.in_lua:
            return {"trinket.so": build("trinket", f"STEP={self.step}", *["WIDE"] * self.wide)}
        source = (ROOT / "tests/fixtures/trinket.lua").read_text()
        return {"trinket.lua": source.replace("STEP = 1", f"STEP = {self.step}")
                .replace('"int"', '"int64"' if self.wide else '"int"')}

    def patch(self, *lines, kinds=None):
        return "".join(f"[patch kind {kind}]\n" + "".join(f"{line}\n" for line in lines if line)
                       for kind in kinds or (self.game.actor, self.game.piece))

    def base(self):
        has_map = bool(self.game.floor)
        shop = ("[part till]\ncoins = 5\n[option bun]\ntext = Bun\nprice = 3\n"
                "[screen stall]\nsort = shop\npurse = game.till.coins\noptions = bun\n"
                + self.patch("parts += till", "screens.start = stall", kinds=["game"])
                + "".join(f"[patch level {number + 1}]\noptional = yes\nscreens.start = stall\n"
                          for number in range(self.game.levels)))
        return (self.shop * shop
                + "[game]\ndebug = on\n" + self.shop * "plugins += hud, screens\n"
                + self.sealed * "plugins += phases, simultaneous\nturns = simultaneous\n"
                + self.campaign * f"keep = kind={self.game.actor}\n"
                + "plugins += rules\n[part stock]\ncount = 1\nsize = 1\ntag = 0\n"
                "[keys]\nf7 = view set language ru\nf8 = view set speed 400\n"
                "[kind stash]\n[rule resign]\non = use\ndo = end\n"
                + self.patch("abilities += resign", kinds=[self.game.actor])
                + self.patch("parts += stock")
                + self.patch("with = hand", "parts += hand")
                + self.patch("with = trinket", "parts += trinket",
                             "abilities += rub, wish, " + "pave, " * has_map + "fumble",
                             kinds=[self.game.actor]))

    def tuning(self):
        tweaks = (self.patch(line, kinds=[self.game.actor]) for line in sorted(self.tweaks))
        return (self.patch(f"stock.count = {self.tuned}", f"stock.size = {self.tuned}")
                + "".join(tweaks))

    def pack(self):
        fields = [name for name in PACK if name not in self.missing]
        return ("[part pack]\nfriend = object\n"
                + "".join(f"{name} = {PACK[name][name in self.widened]}\n" for name in fields)
                + "[machine glow]\nstates = dim, bright\n[kind pixie]\nparts = pack, glow\n"
                  "[rule conjure]\non = use\ndo = spawn pixie at self\ndo += teach self dismiss\n"
                  "do += for(glow) set pack.friend = it\ndo += for(glow) go it.glow.bright\n"
                  "[rule dismiss]\non = use\ndo = delete pack.friend\ndo += remove pack\n"
                + self.patch("parts += pack", *(f"pack.{name} = {PACK[name][2][0]}"
                                                for name in fields if name in self.packed),
                             kinds=["game", self.game.actor, self.game.piece])
                + self.patch("abilities += conjure", kinds=[self.game.actor]))

    def purse(self):
        def was(names, prefix=""):
            return "".join(f"{prefix}was = {old}\n" for old in names[1:])

        text = "[part shiny]\n[part purse]\nworth = 0\n"
        if self.coins:
            text += f"{self.coins[0]} = 0\n" + was(self.coins, f"{self.coins[0]}.")
        text += "[rule polish]\non = use\nwho = purse\n"
        text += f"do = set purse.{self.coins[0]} += roll(1, 6)\n" if self.coins else "do = end\n"
        text += "[rule unwrap]\non = use\n[ability unwrap]\ncost = 0\n[patch rule unwrap]\n"
        text += "do = remove wrapping\n[part wrapping]\n" if self.has_wrapping else "do = end\n"
        if self.relic:
            text += f"[kind {self.relic[0]}]\nextends = {self.game.piece}\n" + was(self.relic)
        if self.moss:
            text += (f"[terrain {self.moss[0]}]\n" + was(self.moss)
                     + f"extends = {self.game.floor}\n" * bool(self.game.floor))
        return (text
                + self.patch(f"purse.worth = {self.worth}", self.shiny and "parts += shiny",
                             self.wrapped and self.has_wrapping and "parts += wrapping")
                + self.patch("abilities += " + "polish, " * self.polish + "unwrap",
                             kinds=[self.game.actor]))
