"""Hexes of ground, and what stands on them with its foot at 0,0."""

from random import Random

from faces import GOLD, RED, WOOD
from figures import banner
from svg import INK, WHITE, dark, flat, glow, inked, light, line, oval, placed, rod

HEX = "M64 0L128 28V84L64 112L0 84V28Z"
SNOW, GRASS, MOOR = "#eef3f6", "#a9b85c", "#586a84"
LEAVES = ["#d9722b", "#e5a52f", "#bf4a2a"]


def hexagon(colour: str, side: str, detail: str) -> str:
    """For a tile of 128 by 128. The next row hides its sides, but for at the board's edge."""
    return (flat("M0 83L64 111V128L0 100Z", side) + flat("M128 83L64 111V128L128 100Z", dark(side))
            + flat(HEX, colour) + detail + line(HEX, dark(colour, 0.22), 2.5)
            + line("M4 80V31L64 4L124 31", light(colour, 0.45), 2, 0.55))


def strewn(seed: int, marks: list[str], count: int) -> str:
    dice = Random(seed)
    places = dice.sample([(28, 40), (62, 22), (98, 40), (46, 58), (84, 62), (24, 74), (64, 92),
                          (102, 76)], count)
    return "".join(placed(dice.choice(marks), x + dice.randint(-5, 5), y + dice.randint(-4, 4))
                   for x, y in places)


def ground(colour: str, side: str, marks: list[str], count: int = 5) -> list[str]:
    return [hexagon(light(colour, 0.04 * seed), side, strewn(seed, marks, count))
            for seed in range(4)]


def water(colour: str, extra: str = "") -> list[str]:
    ripple = line("M-12 0q6 -5 12 0q6 5 12 0", light(colour, 0.5), 3)
    return [hexagon(colour, dark(colour), extra + "".join(
        placed(ripple, x + (0, 3, 6, 3)[(frame + i) % 4], y, (0.7, 0.9, 1, 0.9)[(frame + i) % 4])
        for i, (x, y) in enumerate([(40, 34), (86, 48), (34, 70), (72, 84)])))
        for frame in range(4)]


def tuft(colour: str) -> str:
    return line("M-5 3L-8 -4M0 3V-7M5 3L8 -4", colour, 2.5)


def pebble(colour: str) -> str:
    return flat(oval(0, 1, 6, 4), dark(colour)) + flat(oval(-1, -1, 5, 3), light(colour))


def ground_rows() -> list[list[str]]:
    earth, frost = "#8a6240", "#8fa5bd"
    drift = line("M-11 2Q0 -5 11 2", "#c5d5e4", 3)
    gleam = line("M-8 5L6 -5M2 7L10 1", WHITE, 2.5, 0.8)
    ear = line("M0 8V-4M-8 8L-10 -2M8 8L10 -2", "#a87a22", 2) + flat(
        oval(0, -7, 3, 6) + oval(-10, -4, 3, 6) + oval(10, -4, 3, 6), "#fbe38a")
    planks = inked("M0 30H128V82H0Z", "#bd8a52", 2) + line(
        "".join(f"M{x} 32V80" for x in range(16, 128, 16)), WOOD, 2) + rod("M2 29H126M2 83H126",
                                                                           WOOD, 3)
    cracks = line("M62 56L40 40L14 44M62 56L78 32L70 10M62 56L92 66L120 58M62 56L56 82L70 102"
                  "M40 40L44 18M92 66L98 88M56 82L26 78", "#1f4468", 4) + flat(
                      "M50 52L66 44L78 60L60 70Z", "#1f4468")
    joints = line("M0 56H128M32 14V56M96 14V56M64 56V112", "#aebbd2", 2)
    return [
        ground(GRASS, earth, [tuft("#7f9442")] * 3 + [flat(oval(0, 0, 4, 2.5), each)
                                                      for each in LEAVES]),
        ground("#d8bb84", earth, [pebble("#c4a26c")], 4),
        ground("#e3bd52", earth, [ear], 8),
        water("#3a83ab"),
        water("#8cc6c4", strewn(3, [pebble("#b9b49a")], 6)),
        ground(SNOW, frost, [drift], 3),
        ground("#cdbba6", frost, [pebble("#b5a18c"), line("M-9 0H9", SNOW, 4)]),
        ground("#f3e3a8", frost, [tuft("#b39a4e"), pebble("#d9c58a")], 4),
        ground("#bfe2ee", "#6fa9c9", [gleam], 3),
        [hexagon("#86b9d6", "#6fa9c9", cracks)],
        water("#22507c"),
        ground(MOOR, "#3a4058", [tuft("#7f93a8"), tuft("#8d76ad"),
                                 line("M-9 1Q0 -4 9 1", "#a9bdd4", 3)]),
        [hexagon(light("#cdd6e6", 0.06 * seed), "#66789c", joints + strewn(seed, [gleam], 2))
         for seed in range(4)],
        [water("#3a83ab")[0] + planks],
    ]


def rowan(colour: str) -> str:
    return (rod("M0 0V-24", "#6b4630", 5)
            + inked("M-20 -20Q-36 -30 -25 -46Q-26 -66 -6 -66Q10 -78 21 -60Q37 -52 28 -36"
                    "Q28 -18 8 -21Q-6 -14 -20 -20Z", colour, 3)
            + flat("M26 -38Q26 -21 8 -24Q-6 -17 -18 -23Q12 -26 26 -46Z", dark(colour, 0.2))
            + line("M-18 -48Q-16 -59 -5 -59", light(colour), 4)
            + flat(oval(8, -48, 2.6) + oval(13, -44, 2.6) + oval(-10, -36, 2.6), "#9c1f1f"))


def pine(colour: str, snow: str) -> str:
    tier = (inked("M0 -32L26 0Q0 7 -26 0Z", colour, 3) + flat("M0 -28L22 -1L4 2Z", dark(colour))
            + flat("M0 -29L13 -13L5 -15L0 -9L-6 -15L-14 -12Z", snow))
    return (rod("M0 0V-12", "#5b4030", 4) + placed(tier, 0, -12) + placed(tier, 0, -31, 0.82)
            + placed(tier, 0, -49, 0.62))


def grove(trees: list[str]) -> str:
    """They keep to the back and sides, so that whoever stands among them is seen."""
    return "".join(placed(flat(oval(0, 0, 20, 7), INK, 0.18) + tree, *place)
                   for tree, place in zip(trees, [(2, -30, 0.92), (-34, -4, 0.85), (35, 2, 0.8)]))


def rock(colour: str, cap: str, tall: float) -> str:
    top = -56 * tall
    return (flat(oval(0, 6, 48, 14), INK, 0.18)
            + inked(f"M-44 6L-34 {top * 0.6}L-10 {top}L20 {top * 0.85}L44 -6L34 12L-8 16Z", colour)
            + flat(f"M19 {top * 0.8}L41 -6L32 10L2 13L10 {top * 0.35}Z", dark(colour))
            + flat(f"M-31 {top * 0.6}L-9 {top + 3}L18 {top * 0.82}L8 {top * 0.5}L-6 {top * 0.62}"
                   f"L-16 {top * 0.45}Z", cap))


def menhir() -> str:
    return (flat(oval(0, 6, 32, 11), INK, 0.25)
            + inked("M-22 8L-20 -58L-4 -78L16 -66L24 8Q0 15 -22 8Z", "#8b93a8")
            + flat("M14 -64L22 7L8 10Z", "#666d86")
            + line("M-4 -52V-14M-4 -44L6 -34L-4 -26M-4 -36L-12 -44", "#9ff5dc", 3))


def flame(frame: int) -> str:
    lean = (0, 6, -2, -6)[frame]
    tongue = (f"M0 0Q-26 -4 -18 -28L-11 -22Q-12 -42 {lean} {-56 + abs(lean)}Q6 -36 12 -30"
              f"L{17 + lean / 2} -38Q28 -4 0 0Z")
    return inked(tongue, "#f2702a", 2.5) + placed(flat(tongue, "#ffd75a"), 0, -2, 0.58)


def beacon(fire: str) -> str:
    return (flat(oval(0, 6, 38, 12), INK, 0.25)
            + inked("M-28 8L-18 -34H18L28 8Q0 16 -28 8Z", "#a9a39e")
            + line("M-22 -8H22M-20 -22H20M-4 -8V10M6 -22V-8", "#6f6870", 2.5)
            + rod("M-16 -52L12 -40M16 -54L-12 -40", WOOD, 5) + placed(fire, 0, -44)
            + inked("M-28 -48H28L18 -32H-18Z", "#4a4048"))


def barn() -> str:
    return (flat(oval(0, 8, 56, 14), INK, 0.18) + inked("M-44 12V-34L0 -66L44 -34V12Z", "#b5452f")
            + line("M-30 -36V10M30 -36V10", "#8c3324", 2)
            + inked("M-16 12V-24H16V12Z", "#6b3424", 3)
            + line("M-13 -21L13 9M13 -21L-13 9", WHITE, 3) + inked(oval(0, -42, 6), GOLD, 2.5)
            + inked("M-56 -26L0 -84L56 -26L44 -22L0 -62L-44 -22Z", "#e3bd52"))


def ruin() -> str:
    return (flat(oval(0, 4, 52, 16), INK, 0.45)
            + inked("M-42 10V-34L-30 -20L-22 -28L-14 -4L14 -8L26 -36L34 -24L42 -30V10Z", "#4a3a38")
            + rod("M-20 4L12 -44", "#3a2c2c", 4))


def grave() -> str:
    return (flat(oval(0, 4, 28, 9), INK, 0.2) + inked("M-17 4V-26Q0 -50 17 -26V4Z", "#aaa6a4", 3)
            + line("M0 -28V-8M-7 -21H7", "#5f5860", 3)
            + flat(oval(12, 3, 4) + oval(19, 1, 4) + oval(16, 7, 4), RED))


def prop_rows() -> list[list[str]]:
    """For tiles of 176 by 144, like the figures'."""
    frames = range(4)
    rows = [
        [grove([rowan(LEAVES[(first + i) % 3]) for i in range(3)]) for first in range(3)],
        [grove([pine("#3a7562", WHITE)] * 3), grove([pine("#2f4a58", "#a9bdd4")] * 3), menhir()],
        [rock("#a39c94", "#8fa54e", 0.9), rock("#7f8ba3", WHITE, 1.4), barn(), grave()],
        [glow(0, -62, 50, "#ffc94d", 0.2) + beacon(flame(frame)) for frame in frames],
        [ruin() + placed(flame(frame), -4, 2, 0.7) for frame in frames],
        [placed(banner(wave, "#3a3038"), -12, 6, 0.8) for wave in (0, 5, 8, 4)],
        [beacon("")],
    ]
    return [[placed(each, 88, 118) for each in row] for row in rows]
