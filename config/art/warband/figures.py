"""Whoever walks on the board, with the feet at 0,0 and facing right. Each has three poses: two at
rest, and one in mid-stride or mid-blow."""

from faces import FUR, GOLD, ICE, PEOPLE, RED, STEEL, WOOD, head
from svg import (INK, WHITE, dark, faded, flat, glow, inked, light, line, oval, paired, placed, rod)

FRIEND, ENEMY = "#2f9ad6", "#e03a2a"

# Each is held at 0,0 and points up.
SWORD = (inked("M-5 -8V-50L0 -60L5 -50V-8Z", "#e3ebef", 3) + line("M0 -12V-48", STEEL, 2)
         + rod("M-10 -7H10", GOLD, 3) + rod("M0 -2V8", WOOD, 3))
AXE = (rod("M0 14V-50", WOOD, 4) + inked("M2 -48L20 -58Q32 -40 20 -22L2 -34Z", STEEL, 3)
       + line("M20 -51Q26 -40 20 -29", WHITE, 2.5))
SPEAR = rod("M0 30V-58", WOOD, 3) + inked("M0 -82Q11 -64 0 -54Q-11 -64 0 -82Z", STEEL, 3)
BOW = line("M-6 -38V34", INK, 1.5) + rod("M-6 -38Q22 -2 -6 34", "#b9803f", 4)
STAFF = (glow(0, -62, 20, "#ffb03a", 0.22) + rod("M0 32V-46Q-14 -56 -8 -70", WOOD, 4)
         + inked(oval(2, -62, 7), "#ffb03a", 2.5))
SLING = line("M0 0Q14 -16 8 -34M0 0Q-2 -18 8 -34", INK, 2.5) + inked(oval(8, -36, 7), "#9a958f", 3)
MACE = rod("M0 10V-30", WOOD, 4) + inked("M-11 -44H11V-26H-11Z", STEEL, 3)
HAMMER = (rod("M0 26V-50", "#41577d", 4) + inked("M-20 -68L20 -72L24 -44L-22 -42Z", ICE, 3)
          + flat("M4 -69L18 -70L22 -46L8 -45Z", "#6fb6d6"))
SHIELD = (inked(oval(0, 0, 22, 24), FUR) + flat("M0 0V-22A20 22 0 0 1 20 0H-20A20 22 0 0 0 0 22Z",
                                                "#39699a") + inked(oval(0, 0, 6), GOLD, 2.5))
# In the front hand, and in the other.
ARMS = {"runa": (SWORD, ""), "bram": (MACE, SHIELD), "wren": (BOW, ""), "osk": (STAFF, ""),
        "kara": (AXE, placed(AXE, 0, 0, 0.8, -50)), "volunteer": (SPEAR, ""), "raider": (AXE, ""),
        "slinger": (SLING, ""), "king": (HAMMER, "")}


def base(colour: str, size: float = 1) -> str:
    """The ring that tells friend from enemy."""
    ring = oval(0, -2, 36 * size, 13 * size)
    return flat(ring, dark(colour, 0.5), 0.4) + line(ring, colour, 4)


def person(name: str, pose: int) -> str:
    who, (weapon, spare) = PEOPLE[name], ARMS[name]
    bob, stride = (0, 2.5, -1)[pose], 7 * (pose == 2)
    legs = "".join(rod(f"M{x} -22L{x + step} -6h5", "#4b3630", 8)
                   for x, step in ((-10, -stride), (8, stride)))
    body = (placed(who.back, 2, -74, 0.5)
            + inked("M-16 -54Q-34 -36 -34 -14L10 -18Z", dark(who.cloth, 0.35))
            + inked("M-16 -54H17Q24 -36 23 -18Q0 -11 -22 -18Q-23 -36 -16 -54Z", who.cloth)
            + line("M-20 -29Q0 -24 21 -29", "#4b3630", 5) + flat(oval(4, -27, 3.5), GOLD)
            + rod("M-17 -46L-23 -33", who.cloth, 7) + rod("M16 -46L30 -36", who.cloth, 7)
            + placed(head(who), 2, -74, 0.5) + placed(spare, -18, -32)
            + placed(weapon + inked(oval(0, 0, 6), who.skin, 3), 34, -36, 1, (8, 11, 40)[pose]))
    return legs + placed(body, 0, bob)


def wolf(pose: int) -> str:
    coat, stride = "#7f8b9d", 8 * (pose == 2)
    legs = "".join(rod(f"M{x} -26L{x + step} -5h4", colour, 6) for x, step, colour in [
        (-18, stride, dark(coat)), (22, -stride, dark(coat)), (-28, -stride, coat),
        (12, stride, coat)])
    tail = inked("M0 0Q-26 0 -28 -30Q-8 -26 6 -10Z", coat)
    return legs + placed(
        placed(tail, -34, -40, 1, (0, -14, -30)[pose])
        + inked("M-38 -40Q-34 -54 -10 -52L-4 -62L2 -56L10 -68L30 -56Q38 -30 20 -20L-30 -24Z", coat)
        + flat("M14 -46L32 -44Q32 -28 19 -23L14 -30L8 -26Z", "#e5ebf0")
        + inked("M16 -66L16 -90L31 -74L38 -88L44 -68L64 -58Q62 -46 46 -44Q18 -38 16 -66Z", coat)
        + flat("M36 -54L60 -55Q58 -48 46 -46L30 -46Z", "#e5ebf0") + flat(oval(63, -58, 4), INK)
        + line("M40 -51L57 -51", INK, 2) + inked("M34 -67L45 -63L37 -59Z", "#7df0ff", 1.5),
        0, (0, 2, -2)[pose])


def wraith(pose: int) -> str:
    sway = (0, 5, -6)[pose]
    return glow(0, -54, 46, "#9ff5dc", 0.1) + placed(
        inked(f"M0 -100Q28 -96 26 -62Q32 -36 {22 + sway} -14L12 -26L{sway} -8L-10 -24"
              f"L{sway - 28} -10Q-22 -40 -24 -62Q-26 -88 -14 -106Z", "#bfeee2")
        + flat("M-18 -60Q-14 -40 -22 -20L-10 -32Q-6 -48 -18 -60Z", "#7cc4bc")
        + flat("M5 -88Q22 -82 19 -60Q4 -50 -11 -60Q-12 -80 5 -88Z", "#1d2c3e")
        + flat(oval(-1, -70, 3.4, 4.6) + oval(12, -70, 3.4, 4.6), "#7dffd9")
        + inked("M20 -52L46 -50L38 -45L46 -38L34 -38L20 -34Z", "#bfeee2", 3), 0, (0, -4, 0)[pose])


def crystal(pose: int) -> str:
    shard = (inked("M-13 0L-18 -62L0 -92L18 -62L13 0Z", light("#8fd8f0", 0.25 * pose))
             + flat("M0 -87L15 -61L11 -3H0Z", "#4f9fd0") + line("M-10 -58L-7 -24", WHITE, 3))
    return (glow(0, -46, 44 + 4 * pose, "#8fe8ff") + paired(placed(shard, 12, -2, 0.55, 28))
            + shard)


def ox(pose: int) -> str:
    coat, stride = "#c98a48", 5 * (pose == 2)
    return ("".join(rod(f"M{x} -26L{x + step} -6", dark(coat), 9)
                    for x, step in [(-32, stride), (-18, -stride), (8, stride), (22, -stride)])
            + rod(f"M-42 -52Q-54 -46 {-52 - 4 * pose} -28", coat, 2)
            + inked("M-44 -48Q-40 -68 0 -68Q34 -74 36 -44L30 -20L18 -25L6 -19L-8 -25L-22 -19"
                    "L-42 -24Z", coat)
            + inked("M-28 -66H12L14 -36H-30Z", "#3f7d78") + line("M-27 -42H11", GOLD, 3)
            + inked("M-28 -68V-88H-4V-68Z", WOOD) + inked(oval(6, -76, 11, 10), FUR)
            + placed(paired(inked("M10 -14Q32 -14 28 -34Q22 -22 8 -22Z", FUR, 3))
                     + inked(oval(0, -4, 17, 20), coat) + inked(oval(2, 10, 13, 9), "#efc9a8", 3)
                     + flat(oval(-6, -6, 2.6) + oval(9, -6, 2.6) + oval(-2, 10, 1.6)
                            + oval(7, 10, 1.6), INK), 40, -52 + 2 * pose))


def figure_rows() -> list[list[str]]:
    """For tiles of 176 by 144."""
    poses = range(3)
    rows = [[base(FRIEND) + person(name, pose) for pose in poses]
            for name in ("runa", "bram", "wren", "osk", "kara", "volunteer")]
    rows += [[base(ENEMY) + person(name, pose) for pose in poses]
             for name in ("raider", "slinger", "kara")]
    rows += [[base(ENEMY) + draw(pose) for pose in poses] for draw in (wolf, wraith, crystal)]
    rows += [[base(FRIEND, 1.2) + ox(pose) for pose in poses]]
    return [[placed(each, 88, 128) for each in row] for row in rows]


def king_rows() -> list[list[str]]:
    """For tiles of 432 by 384: as he is found, and roused."""
    storm = "".join(placed(crystal(2), x, y, 0.22, x) for x, y in [(-52, -60), (-40, -104),
                                                                   (-58, -20), (62, -14)])
    auras = ["", glow(0, -62, 64, "#58c8ff", 0.2) + faded(storm, 0.9)]
    return [[placed(base(ENEMY, 1.2) + aura + person("king", pose), 200, 340, 2.4)
             for pose in range(3)] for aura in auras]


def banner(wave: int, colour: str = RED) -> str:
    return (inked(f"M2 -84Q20 {-92 + wave} 44 {-80 - wave}L34 -68L44 {-54 - wave}"
                  f"Q20 {-64 + wave} 2 -54Z", colour, 3) + rod("M0 0V-88", WOOD, 3))
