"""The people's heads, about 100 wide and centred on 0,0, and the portraits made from them."""

from dataclasses import dataclass

from svg import (INK, WHITE, dark, flat, inked, light, line, mirrored, oval, paired, placed, rod)

STEEL, GOLD, WOOD, FUR, RED, ICE = "#b4c0c8", "#e9b441", "#8d5b36", "#e9dfca", "#c0392b", "#b9e6f2"
FACE = "M-46 -14Q-46 -56 0 -56Q46 -56 46 -14L45 14Q40 42 16 54Q0 60 -16 54Q-40 42 -45 14Z"
SMILE = line("M-13 33Q2 42 15 31")
STERN = line("M-11 37Q0 33 12 36")


@dataclass(frozen=True)
class Person:
    skin: str
    cloth: str
    hair: str
    eyes: str
    front: str  # hair, beard and hat
    back: str = ""
    frown: int = 0  # how far the brows dip toward the nose
    mouth: str = SMILE
    collar: str = ""  # in a portrait, whose neck is at 0,70


def plait(x: int, y: int, colour: str, count: int, lean: int = 0) -> str:
    return "".join(inked(oval(x + lean * i + i % 2 * 4, y + 15 * i, 13 - i, 12), colour)
                   for i in reversed(range(count)))


def fur(colour: str) -> str:
    half = "M0 96Q-20 70 -30 54Q-62 50 -88 74L-78 78L-98 94L-80 94L-84 110L-62 102L-58 118" \
           "L-40 106L-28 120L-18 104Z"
    return paired(inked(half, colour) + line("M-62 70l-8 12M-44 76l-5 14", dark(colour), 2.5))


def brooch(colour: str) -> str:
    return inked(oval(0, 100, 13), GOLD) + inked(oval(0, 100, 6), colour, 2)


def helmet(colour: str) -> str:
    return (inked("M-51 -20Q-52 -66 0 -82Q52 -66 51 -20Z", colour)
            + flat("M4 -78Q48 -64 48 -24L24 -24Q26 -56 4 -78Z", dark(colour, 0.2))
            + line("M-34 -40Q-30 -58 -14 -66", light(colour, 0.7), 5)
            + inked("M-53 -32Q0 -42 53 -32L53 -18Q0 -28 -53 -18Z", dark(colour, 0.15))
            + "".join(flat(oval(x, -29 + abs(x) / 12, 2.4), INK) for x in (-40, -20, 20, 40)))


def beard(colour: str, length: int) -> str:
    return (inked(f"M-47 0Q-38 26 -18 24Q0 16 18 24Q38 26 47 0Q58 44 34 {length - 22}"
                  f"L26 {length - 24}L16 {length - 6}L9 {length - 12}L0 {length}L-9 {length - 12}"
                  f"L-16 {length - 6}L-26 {length - 24}L-34 {length - 22}Q-58 44 -47 0Z", colour)
            + paired(line(f"M-30 46Q-28 58 -20 {length - 22}", dark(colour), 2.5))
            + inked("M-10 38Q0 50 10 38Z", "#6b2a2a", 2.5)
            + paired(inked("M0 24Q-22 18 -32 42Q-12 42 0 32Z", light(colour, 0.15), 3)))


def hood(colour: str) -> tuple[str, str]:
    """What is in front of the face, and what is behind it."""
    return (inked("M-58 26Q-70 -58 0 -84Q70 -58 58 26Q50 -30 0 -50Q-50 -30 -58 26Z", colour)
            + line("M-48 -28Q-36 -58 -6 -72", light(colour), 4),
            inked("M-60 0Q-72 62 0 78Q72 62 60 0Q0 -120 -60 0Z", dark(colour, 0.45)))


def crown() -> str:
    return (inked("M-52 -26L-66 -84L-38 -58L-30 -102L-14 -62L0 -114L14 -62L30 -102L38 -58L66 -84"
                  "L52 -26Q0 -42 -52 -26Z", ICE)
            + flat("M0 -108L11 -60L0 -38ZM30 -96L35 -56L24 -36ZM-30 -96L-17 -60L-26 -36Z",
                   "#6fb6d6")
            + inked("M0 -62L9 -48L0 -36L-9 -48Z", "#2f6fd0", 2.5))


FRECKLES = paired("".join(flat(oval(x, y, 1.5), "#b5714a")
                          for x, y in [(22, 18), (29, 21), (33, 16)]))
PEOPLE = {
    "runa": Person(
        "#f3c5a0", "#b5362b", "#d9a13f", "#3f7fa8", frown=3, mouth=line("M-11 36Q4 39 15 31"),
        back=inked("M-54 30Q-66 -70 0 -70Q66 -70 54 30Z", "#c08630"),
        front=plait(46, 26, "#e6b450", 6, 2)
        + inked("M-51 12Q-62 -68 0 -69Q62 -68 51 12Q44 -22 14 -42Q-8 -20 -42 -14Z", "#e6b450")
        + line("M-38 -34Q-18 -40 -2 -56M28 -52Q42 -40 46 -22", "#b98230", 2.5)
        + rod("M-50 -32Q0 -56 50 -32", STEEL, 4) + inked(oval(0, -44, 6), RED, 2.5)
        + line("M-33 12L-27 27", "#c9806a", 2.5),
        collar=fur(FUR) + brooch(RED)),
    "bram": Person(
        "#e8ae88", "#39699a", "#7b4526", "#5b3b24",
        front=beard("#8f5029", 88) + helmet(STEEL) + inked("M-6 -36H6L5 6L0 11L-5 6Z", STEEL, 3),
        collar=paired(inked("M-42 66Q-92 58 -108 116Q-72 122 -46 104Z", STEEL)
                      + line("M-92 96Q-84 76 -62 74", WHITE, 4))),
    "wren": Person(
        "#c98f66", "#4d8041", "#33242a", "#3c6b35", back=hood("#4d8041")[1], frown=1,
        front=inked("M-47 6Q-50 -54 0 -56Q50 -54 47 6L36 -22L26 -16L16 -32L0 -20L-8 -32L-30 -18"
                    "L-36 -24Z", "#3d2b2e") + hood("#58934a")[0] + FRECKLES
        + inked("M36 -54Q48 -98 82 -100Q78 -66 36 -54Z", RED) + line("M38 -56L70 -90", INK, 2),
        collar=inked("M-74 76Q-40 56 0 74Q40 56 74 76L50 104L0 122L-50 104Z", "#58934a")
        + rod("M-62 100L20 160", WOOD, 12) + brooch("#4d8041")),
    "osk": Person(
        "#ebbf9f", "#6c4a8c", "#f1ede4", "#6b5a8c", frown=-3,
        back=inked("M-48 -30Q-70 20 -58 52L58 52Q70 20 48 -30Z", "#d8d4d0"),
        front=beard("#f1ede4", 116)
        + inked("M-44 -38Q-30 -96 14 -110Q50 -116 68 -84Q44 -94 34 -82L46 -38Z", "#7b56a0")
        + inked("M-42 -52Q0 -64 42 -52L45 -38H-45Z", GOLD, 3)
        + inked("M-80 -24Q0 -66 80 -24Q0 -34 -80 -24Z", "#6c4a8c"),
        collar=paired(line("M-50 76L-40 150", GOLD, 6))),
    "kara": Person(
        "#f6cfb2", "#5b4a47", "#b8431c", "#3f8a68", frown=7,
        mouth=inked("M-14 34Q4 36 18 28Q12 44 -2 42Z", WHITE, 2.5),
        back=inked("M-50 64L-74 52L-62 36L-82 14L-64 4L-78 -30L-56 -32L-56 -66L-30 -62L-14 -88"
                   "L6 -70L34 -84L40 -60L68 -58L60 -30L82 -14L64 4L80 32L60 36L68 60L40 62Z",
                   "#c2481e"),
        front=paired(line("M-38 19L-20 21M-36 26L-22 27", "#3b73b0", 3.5))
        + inked("M-49 8Q-58 -64 0 -64Q58 -64 49 8L36 -28L24 -24L8 -42L-4 -22L-14 -36L-36 -22Z",
                "#e0612a") + plait(-50, 14, "#e0612a", 4),
        collar=fur("#8b8790") + paired(inked("M-16 100L-10 124L-4 104Z", WHITE, 2.5))),
    "volunteer": Person(
        "#efbd98", "#b98a3a", "#6b4a2e", "#5b3b24", frown=-3, mouth=STERN,
        back=inked("M-50 -20L-54 26L54 26L50 -20Z", "#6b4a2e"),
        front=FRECKLES + helmet("#a9a9a4")
        + inked("M-74 -16Q0 -52 74 -16Q0 -28 -74 -16Z", "#a9a9a4"),
        collar=inked("M-44 62Q0 88 44 62L48 82Q0 112 -48 82Z", RED)),
    "pell": Person(
        "#e9b48f", "#3f7d78", "#cfc9c4", "#5b3b24", frown=-2,
        mouth=inked("M-16 31Q0 36 16 31Q12 47 0 47Q-12 47 -16 31Z", "#8c3434", 2.5),
        back=inked("M-58 0Q-62 56 0 70Q62 56 58 0Q0 -110 -58 0Z", "#b9772a"),
        front=paired(inked("M0 -50Q-10 -18 -46 -6Q-54 -52 0 -50Z", "#dad5d0")
                     + line("M-24 26Q-26 34 -22 40", "#b9805f", 2)
                     + line(oval(-20, 3, 15), "#8a6420", 3)) + line("M-5 1Q0 -3 5 1", "#8a6420")
        + inked("M-56 18Q-68 -72 0 -74Q68 -72 56 18Q52 -44 0 -46Q-52 -44 -56 18Z", "#e0a038")
        + "".join(flat(oval(x, y, 4), WHITE) for x, y in [(-44, -40), (-22, -58), (4, -62),
                                                          (29, -55), (47, -34)]),
        collar=paired(inked("M-34 58Q-76 62 -92 92L0 150L10 110Z", "#a84434"))
        + paired(inked("M0 66Q-30 66 -30 92Q-8 90 0 66Z", "#e0a038"))),
    "raider": Person(
        "#dfb091", "#5d4f55", "#2f2830", "#2f2830", frown=8,
        front=beard("#3b3138", 72) + paired(inked("M-44 -36Q-86 -40 -76 -88Q-66 -58 -36 -58Z", FUR))
        + helmet("#77737d")),
    "slinger": Person(
        "#dfb091", "#7b6250", "#2f2830", "#2f2830", frown=8, back=hood("#74505a")[1],
        front=inked("M-46 16Q0 8 46 16Q40 56 0 70Q-40 56 -46 16Z", "#43393f") + hood("#74505a")[0]),
    "king": Person(
        "#7fb0d0", "#2d4a78", "#2d4a78", "#22e0ff", frown=11,
        back=inked("M-48 -40L-80 10L-64 12L-84 58L84 58L64 12L80 10L48 -40Z", "#cfe6f0"),
        front=beard("#eef9fd", 128) + crown(),
        collar=fur("#dcecf3") + paired(inked("M-70 76L-104 26L-92 84L-122 62L-102 108Z", ICE))),
}


def eye(person: Person, shut: bool) -> str:
    brow = line(f"M9 {-14 + person.frown}Q22 {-20 + person.frown / 2} 33 {-15 - person.frown / 3}",
                dark(person.hair, 0.35), 6)
    if shut:
        return brow + line("M10 3Q20 9 30 3")
    return (brow + flat("M9 4Q19 -10 31 2Q22 13 9 4Z", WHITE) + flat(oval(20, 2, 6.2), person.eyes)
            + flat(oval(20, 2, 3.4), INK) + line("M9 3Q19 -10 32 2", INK, 3.4))


def head(person: Person, shut: bool = False) -> str:
    """Without `person.back`, which goes behind the body."""
    shadow = dark(person.skin, 0.16)
    return (paired(inked(oval(46, 6, 8, 12), shadow)) + inked(FACE, person.skin)
            + flat("M32 -40Q44 -30 44 -14L43 14Q38 40 14 53Q40 20 32 -40Z", shadow)
            + paired(flat(oval(28, 21, 10, 6), "#e06a5a", 0.22) + eye(person, shut))
            + ("" if shut else flat(oval(18, -0.5, 1.8) + oval(-22, -0.5, 1.8), WHITE))
            + line("M3 8Q9 20 5 22Q0 25 -5 22", dark(person.skin, 0.45), 2.6)
            + person.mouth + person.front)


def portrait(name: str, shut: bool, faces_left: bool) -> str:
    """For a tile of 320 by 320."""
    person = PEOPLE[name]
    bust = (person.back + inked("M-112 170Q-110 74 -30 62H30Q110 74 112 170Z", person.cloth)
            + flat("M60 72Q108 88 110 170H70Q78 110 60 72Z", dark(person.cloth, 0.2))
            + inked("M-20 40V68Q0 92 20 68V40Z", dark(person.skin, 0.2))
            + person.collar + head(person, shut))
    return placed(mirrored(bust) if faces_left else bust, 160, 148, 1.25)
