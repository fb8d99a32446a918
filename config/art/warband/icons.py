"""Icons, centred on 0,0 and about 90 wide, and the frames of the theme."""

from faces import FUR, GOLD, ICE, RED, STEEL, WOOD
from figures import AXE, BOW, SHIELD, SPEAR, SWORD, banner
from land import flame
from svg import INK, WHITE, flat, inked, line, oval, paired, placed, rod

ARROW = (rod("M-34 0H24", "#d9b27a", 2) + inked("M20 -9L42 0L20 9Z", STEEL, 3)
         + inked("M-42 -9H-28L-20 0L-28 9H-42L-36 0Z", RED, 2.5))
BOOT = (inked("M-22 -30H10V4Q36 8 36 28H-24Z", WOOD) + inked("M-26 26H38V36H-26Z", "#4b3630")
        + inked("M-28 -40H16V-22H-28Z", FUR) + line("M0 -10H10M0 0H10", FUR, 3))


def crest() -> str:
    """A sprig of rowan on a shield."""
    leaves = "".join(placed(inked("M0 0Q10 -9 24 0Q10 9 0 0Z", "#6f9f52", 2), 0, y, size, -32)
                     for y, size in [(-16, 0.8), (-4, 1)])
    return (inked("M-36 -38Q0 -48 36 -38V0Q34 30 0 45Q-34 30 -36 0Z", RED)
            + inked("M-28 -32Q0 -40 28 -32V0Q26 24 0 36Q-26 24 -28 0Z", "#f7ecd0", 2)
            + line("M0 -30V10", WOOD, 3) + paired(leaves)
            + "".join(inked(oval(x, y, 6), RED, 2)
                      for x, y in [(-11, 9), (11, 9), (0, 7), (-6, 18), (6, 18)]))


def icon_rows() -> list[list[str]]:
    """For tiles of 192 by 192."""
    cross = "M-9 -28H9V-9H28V9H9V28H-9V9H-28V-9H-9Z"
    rows = [
        [BOOT, placed(SWORD, -24, 24, 1.35, 45), placed(SPEAR, -14, 14, 0.9, 45),
         placed(BOW, -6, 4, 1.1, -45) + placed(ARROW, 4, -4, 0.9, -45),
         placed(flame(1), 0, 38, 1.45), placed(banner(4), -20, 44, 0.98)],
        [placed(SHIELD, 8, 0, 1.45) + line("M-42 -16H-32M-44 0H-34M-42 16H-32", INK, 4),
         line(oval(0, 28, 32, 11), RED, 6) + placed(ARROW, 0, -4, 0.95, 90),
         placed(inked(cross, "#6fbf5a", 3), 0, 0, 1.3),
         line("M-36 10A37 37 0 1 1 0 38", RED, 6) + placed(AXE, -14, 18, 0.85, 20),
         inked("M-18 -20Q-36 -8 -32 18Q-28 38 0 38Q28 38 32 18Q36 -8 18 -20Z", "#7fbf8a")
         + inked("M-22 -36H22V-19H-22Z", FUR) + placed(flat(cross, WHITE), 0, 10, 0.55),
         placed(flame(1), 0, -14, 0.55) + inked(oval(0, 15, 29, 26), "#a85a34")
         + inked("M-14 -18H14V-7H-14Z", "#7b3f26")
         + line("M-24 14l8 7l8 -7l8 7l8 -7l8 7l8 -7", GOLD)],
        [inked("M-22 -34H22Q22 -10 5 0Q22 10 22 34H-22Q-22 10 -5 0Q-22 -10 -22 -34Z", ICE)
         + flat("M-12 -16H12L0 -3ZM-18 32Q0 6 18 32Z", GOLD)
         + rod("M-27 -36H27M-27 36H27", WOOD, 4),
         inked("M-16 -34L-36 -20L-43 20L-28 22L-27 38H27L28 22L43 20L36 -20L16 -34Z", WOOD)
         + rod("M-27 36H27M0 -14V34", FUR, 7) + rod("M-20 -34Q0 4 20 -34", FUR, 11),
         inked("M-42 12L16 -16L42 -4V14L-16 40L-42 28Z", "#7f8ba3")
         + flat("M-38 12L16 -13L38 -4L-16 22Z", "#b4bfd0")
         + line("M-8 -20L-16 -36M4 -26L6 -42M-20 -12L-34 -20", GOLD, 5),
         crest(), ARROW, inked(oval(0, 0, 12), "#9a958f")],
        [inked("M-40 0L0 -13L42 0L0 13Z", ICE), placed(flame(1), 0, 18, 0.7)],
    ]
    return [[placed(each, 96, 96, 2) for each in row] for row in rows]


def frame_rows() -> list[list[str]]:
    """For tiles of 36 by 36: a panel, a button, and the button that has the focus."""
    plate = "M7 1.5H29L34.5 7V29L29 34.5H7L1.5 29V7Z"
    inner = "M9 5.5H27L30.5 9V27L27 30.5H9L5.5 27V9Z"
    return [[inked(plate, "#f4ead2", 2.5) + line(inner, "#c2a56f", 1.2),
             flat(plate, "#e8d8b2") + line(plate, "#a88c5f", 1.5),
             flat(plate, "#fff6d8") + line(plate, "#a82c22", 2.8)]]
