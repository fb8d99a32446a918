"""The backdrops, of 1280 by 800, and the chart of the road north."""

from dataclasses import dataclass
from math import sin
from random import Random

from faces import FUR, GOLD, ICE, PEOPLE, RED, WOOD, head
from figures import banner, crystal, ox, person, wolf
from land import LEAVES, barn, beacon, flame, menhir, pine, rock, rowan
from svg import (INK, WHITE, dark, document, faded, flat, glow, inked, light, line, mirrored, mix,
                 oval, paired, placed, rod)


@dataclass(frozen=True)
class Weather:
    zenith: str
    horizon: str
    far: str  # the mountains
    near: str  # the ground
    trees: str
    sun: tuple[int, int]
    starry: bool = False
    snowing: bool = False


def wave(y: float, height: float, seed: float) -> list[tuple[int, float]]:
    return [(x, y + height * (sin(x / 210 + seed) + 0.4 * sin(x / 97 + 2 * seed)))
            for x in range(-10, 1300, 10)]


def below(edge: list[tuple[int, float]]) -> str:
    return "M-10 810" + "".join(f"L{x} {y:.1f}" for x, y in edge) + "V810Z"


def specks(seed: int, count: int, lowest: int, largest: float) -> str:
    dice = Random(seed)
    return "".join(flat(oval(dice.randrange(1280), dice.randrange(lowest),
                             dice.uniform(1, largest)), WHITE, 0.8) for _ in range(count))


def sky(weather: Weather) -> str:
    bands = "".join(flat(below(wave(52 * i - 40, 12, i * 0.5)),
                         mix(weather.zenith, weather.horizon, i / 8)) for i in range(9))
    cloud = flat("M-110 0Q-90 -26 -56 -20Q-36 -56 6 -40Q40 -52 58 -20Q96 -26 116 0Z",
                 light(weather.horizon, 0.6), 0.6)
    x, y = weather.sun
    return (bands + (specks(1, 130, 420, 2) if weather.starry else "")
            + glow(x, y, 150, "#fff3c8", 0.12) + flat(oval(x, y, 48), "#fff6d8")
            + ("" if weather.starry else placed(cloud, 170, 120) + placed(cloud, 1120, 170, 1.2)
               + placed(cloud, 400, 250, 0.6)))


def mountain(colour: str, snow: str) -> str:
    return (flat("M-330 0L-150 -170L-110 -160L0 -300L90 -190L130 -200L340 0Z", colour)
            + flat("M0 -300L90 -190L130 -200L340 0H60L10 -110L34 -190Z", dark(colour, 0.14))
            + flat("M0 -300L-84 -193L-48 -206L-30 -172L-4 -208L30 -176L46 -210L82 -200Z", snow)
            + flat("M0 -300L26 -180L30 -176L46 -210L82 -200Z", mix(snow, colour, 0.35)))


def mountains(weather: Weather) -> str:
    pale, snow = mix(weather.far, weather.horizon, 0.5), light(weather.horizon, 0.7)
    return ("".join(placed(mountain(pale, mix(snow, pale, 0.4)), x, 520, size)
                    for x, size in [(60, 0.7), (430, 0.62), (700, 0.5), (1240, 0.75)])
            + "".join(placed(mountain(weather.far, snow), x, 560, size)
                      for x, size in [(220, 0.72), (960, 1.08)]))


def hills(weather: Weather) -> str:
    dice, drawing = Random(4), ""
    fir = "M0 -60L13 -34H7L19 -14H11L24 6H-24L-11 -14H-19L-7 -34H-13Z"
    for row, haze in enumerate((0.55, 0.3, 0)):
        edge = wave(500 + 62 * row, 20, 2.2 * row)
        colour = mix(weather.trees, weather.far, haze)
        for x, y in edge:
            if sin(x / 120 + 2 * row) > 0.1 and dice.random() < 0.75 - 0.2 * row:
                drawing += placed(flat(fir, dark(colour, dice.choice((0, 0.12)))), x, y + 4,
                                  (0.4 + 0.25 * row) * dice.uniform(0.7, 1.2))
        drawing += flat(below(edge), mix(weather.near, weather.far, haze))
    return drawing


def scene(weather: Weather, front: str, behind: str = "") -> str:
    return document(1280, 800, sky(weather) + behind + mountains(weather) + hills(weather)
                    + flat(below(wave(720, 14, 1)), dark(weather.near, 0.1)) + front
                    + (specks(2, 150, 800, 3.4) if weather.snowing else ""))


def flanked(trees: list[str]) -> str:
    """Large trees at both edges, where no panel covers them."""
    places = [(30, 660, 1.3), (1250, 670, 1.4), (140, 690, 1.5), (1150, 700, 1.5), (50, 770, 2),
              (1230, 780, 2.1)]
    return "".join(placed(trees[i % len(trees)], *place) for i, place in enumerate(places))


def aurora() -> str:
    def ribbon(y: int, seed: int, depth: int) -> str:
        edge = wave(y, 46, seed)
        return "M" + "L".join([f"{x} {y:.1f}" for x, y in edge] + [
            f"{x} {y - depth * (1 + 0.3 * sin(x / 23)):.1f}" for x, y in reversed(edge)]) + "Z"
    return "".join(flat(ribbon(y, seed, depth), colour, 0.13) for depth in (30, 65, 110)
                   for y, seed, colour in [(250, 1, "#6dffc0"), (170, 4, "#b88cff")])


def wagon() -> str:
    wheel = inked(oval(0, 0, 17), WOOD) + line("M-15 0H15M0 -15V15M-10 -10L10 10M10 -10L-10 10")
    return (inked("M-56 -44Q-66 -112 0 -112Q66 -112 56 -44Z", FUR)
            + line("M-24 -46Q-30 -90 -20 -108M24 -46Q30 -90 20 -108", RED, 9)
            + inked("M-62 -48H62L56 -18H-56Z", "#3f7d78") + paired(placed(wheel, 34, -14)))


def cover(weather: Weather) -> str:
    king = PEOPLE["king"]
    looming = king.back + flat("M-150 260Q-130 70 -30 62H30Q130 70 150 260Z", king.cloth)
    band = "".join(placed(flat(oval(0, 0, 34, 8), INK, 0.2) + person(name, 0), x, y, size)
                   for name, x, y, size in [("osk", 80, 670, 1.5), ("wren", 215, 660, 1.5),
                                            ("bram", 140, 765, 1.8), ("runa", 330, 755, 2)])
    wolves = "".join(placed(mirrored(wolf(0)), x, y, size)
                     for x, y, size in [(1130, 670, 1.2), (980, 730, 1.5), (1170, 780, 1.7)])
    return scene(weather, placed(banner(5), 268, 700, 3) + band + wolves,
                 placed(faded(looming + king.collar + head(king), 0.5), 1110, 200, 1.6))


def backdrops() -> dict[str, str]:
    autumn = Weather("#8fbfcf", "#fbe9bd", "#8c93b5", "#c2ad52", "#b8602c", (520, 210))
    dusk = Weather("#8a6a9c", "#ffc37d", "#8a5f86", "#b98a45", "#6b3f48", (620, 370))
    winter = Weather("#9dbbd6", "#f6eee2", "#8ba0c4", "#f1f5f8", "#3a6f68", (560, 230),
                     snowing=True)
    night = Weather("#171d3f", "#4f6796", "#323f6b", "#56698f", "#1d2a45", (330, 150), True)
    peak = Weather("#121634", "#38588a", "#40578c", "#a9bfdf", "#2c3f6b", (1130, 110), True, True)
    evening = Weather("#c9a9b8", "#ffe0ae", "#9488ae", "#e6dfe2", "#4a5a72", (1040, 300))
    summer = Weather("#f2c36b", "#fff3c4", "#c9976b", "#d9b64f", "#9a8a36", (640, 230))
    spring = Weather("#86c3e6", "#f4f7dc", "#86a5c4", "#8fc466", "#3f8558", (560, 220))
    dawn = Weather("#a9c4dc", "#ffe9c4", "#8d9cc4", "#f1f3f6", "#3f6a70", (330, 300), snowing=True)
    pines = [pine("#3a7562", WHITE)]
    barns = placed(barn(), 540, 560, 0.8) + placed(barn(), 650, 580) + placed(barn(), 760, 556, 0.7)
    lit = glow(0, -62, 70, "#ffc94d") + beacon(flame(1))
    river = flat("M640 520Q560 560 660 600Q760 650 480 810H860Q900 640 730 596Q620 556 660 520Z",
                 "#6fb0c9")
    return {
        "cover": cover(dawn),
        "autumn": scene(autumn, river + flanked([rowan(each) for each in LEAVES])),
        "dusk": scene(dusk, barns + flanked([rowan(dark(each)) for each in LEAVES])),
        "winter": scene(winter, flat(oval(700, 575, 190, 26), "#b5dcec") + flanked(pines)),
        "night": scene(night, placed(beacon(""), 640, 560) + placed(menhir(), 520, 570, 0.8)
                       + flanked([menhir(), menhir(), pine("#22384a", "#7f93b8"),
                                  pine("#22384a", "#7f93b8")])),
        "peak": scene(peak, flanked([crystal(0)]), aurora()),
        "camp": scene(evening, placed(wagon(), 130, 720, 1.7)
                      + placed(mirrored(ox(0)), 1190, 690, 1.4) + glow(1090, 740, 110, "#ffb03a")
                      + rod("M1056 778L1124 766M1060 764L1122 780", WOOD, 9)
                      + placed(flame(1), 1090, 768, 1.4)),
        "summer": scene(summer, barns + flanked([rowan("#b5a53a"), rowan("#c99a36")])),
        "spring": scene(spring, river + placed(lit, 520, 540, 0.8) + placed(lit, 790, 530, 0.6)
                        + flanked([rowan("#f6d9e0"), rowan("#9fd06a")])),
    }


def chart() -> str:
    """1200 by 520. camp.ini has the places of the missions on it."""
    dice = Random(7)

    def clump(things: list[str], x: int, y: int, across: int, down: int, count: int) -> str:
        places = sorted((y + dice.randint(-down, down), x + dice.randint(-across, across))
                        for _ in range(count))
        return "".join(placed(dice.choice(things), left, top, 0.5) for top, left in places)

    rowans, pines = [rowan(each) for each in LEAVES], [pine("#3a7562", WHITE)]
    peak = mountain("#8d9cc4", WHITE) + line("M-330 0L-150 -170L-110 -160L0 -300L90 -190L130 -200"
                                             "L340 0", INK, 7)
    sheet = "M14 12L400 8L800 14L1188 9L1192 260L1186 510L700 513L300 507L10 512L15 250Z"
    needle = "M0 -40L8 -8L0 0L-8 -8Z"
    compass = "".join(placed(inked(needle, RED if turn == 90 else FUR, 2), 0, 0, 1, turn)
                      for turn in (0, 90, 180, 270))
    return document(1200, 520, (
        inked(sheet, "#efe0b8", 4)
        + flat("M26 24H330Q470 200 450 300Q430 420 500 498H26Z", "#cfcb80", 0.7)
        + flat("M400 24H1176V498H570Q490 400 510 290Q520 190 400 24Z", "#eef2f2", 0.85)
        + flat(oval(870, 270, 150, 80), "#a9aecb", 0.6)
        + rod("M250 28Q170 130 210 230Q240 310 150 380Q110 420 190 494", "#7fb9d2", 11)
        + inked("M410 130Q440 66 540 76Q650 70 660 130Q680 200 560 206Q420 220 410 130Z", ICE, 3)
        + line("M560 90L580 112L610 108M450 186L480 190L490 204", "#5f9fc4", 2.5)
        + clump(rowans, 90, 250, 50, 90, 11) + clump(rowans, 320, 130, 44, 50, 6)
        + clump(rowans, 370, 460, 70, 24, 7) + clump(pines, 690, 385, 120, 24, 15)
        + clump(pines, 700, 480, 140, 14, 14) + clump(pines, 1060, 420, 90, 50, 10)
        + placed(barn(), 312, 266, 0.5) + placed(barn(), 372, 262, 0.6)
        + "".join(placed(peak, x, y, size) for x, y, size in [
            (790, 110, 0.2), (900, 120, 0.27), (1110, 200, 0.2), (1030, 150, 0.41)])
        + placed(rock("#7f8ba3", WHITE, 1.4), 1130, 290, 0.5)
        + "".join(placed(beacon(""), x, y, 0.55) for x, y in [(810, 236), (870, 226), (940, 336)])
        + placed(menhir(), 980, 290, 0.45) + placed(wolf(0), 590, 350, 0.45)
        + placed(line(oval(0, 0, 26), GOLD, 4) + compass, 80, 80)
        + line("M26 24H1176V498H26Z", "#a88c5f", 2)))
