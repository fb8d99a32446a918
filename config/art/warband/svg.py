"""Shapes as SVG text. A drawing is a string, so `+` paints one over another."""

INK = "#2e2028"
WHITE = "#fbf7ee"


def mix(first: str, second: str, share: float) -> str:
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]))
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def dark(colour: str, share: float = 0.25) -> str:
    return mix(colour, "#2a1c3a", share)


def light(colour: str, share: float = 0.3) -> str:
    return mix(colour, "#fffaea", share)


def flat(path: str, fill: str, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="{fill}" opacity="{opacity}"/>'


def inked(path: str, fill: str, width: float = 3.5) -> str:
    return f'<path d="{path}" fill="{fill}" stroke="{INK}" stroke-width="{width}"/>'


def line(path: str, colour: str = INK, width: float = 3, opacity: float = 1) -> str:
    return (f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
            f'opacity="{opacity}"/>')


def rod(path: str, colour: str, width: float) -> str:
    """A thick line with an outline."""
    return line(path, INK, width + 6) + line(path, colour, width)


def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    """A path, given its middle and its radii."""
    arc = f"a{across} {down or across} 0 1 0"
    return f"M{x - across} {y}{arc} {2 * across} 0{arc} {-2 * across} 0Z"


def placed(drawing: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x} {y}) rotate({turn}) scale({scale})">{drawing}</g>'


def mirrored(drawing: str) -> str:
    return f'<g transform="scale(-1 1)">{drawing}</g>'


def paired(drawing: str) -> str:
    return drawing + mirrored(drawing)


def faded(drawing: str, opacity: float) -> str:
    return f'<g opacity="{opacity}">{drawing}</g>'


def glow(x: float, y: float, radius: float, colour: str, opacity: float = 0.14) -> str:
    return "".join(flat(oval(x, y, radius * share), colour, opacity) for share in (1, 0.75, 0.5))


def document(width: int, height: int, drawing: str) -> str:
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'stroke-linejoin="round" stroke-linecap="round">{drawing}</svg>')


def sheet(width: int, height: int, rows: list[list[str]]) -> str:
    """A document of tiles of this size, each cut off at its edges."""
    tiles = "".join(f'<svg x="{x * width}" y="{y * height}" width="{width}" height="{height}">'
                    f"{tile}</svg>" for y, row in enumerate(rows) for x, tile in enumerate(row))
    return document(width * max(map(len, rows)), height * len(rows), tiles)
