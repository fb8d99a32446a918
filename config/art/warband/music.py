"""The music and sounds, as samples. A tune is notes such as `d4:2`, which is two beats of the D
above middle C; `-` is a rest."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import exp, pi, sin
from random import Random

RATE = 22050
Samples = list[float]
Voice = Callable[[float, float], Samples]  # from a pitch in hertz and a length in seconds


def times(seconds: float) -> list[float]:
    return [i / RATE for i in range(int(seconds * RATE))]


@cache
def harp(pitch: float, _: float) -> Samples:
    return [min(1, t * 300, (1.6 - t) * 5) * sum(
        sin(2 * pi * pitch * n * t) * exp(-t * (2 + 1.8 * n)) / n ** 1.4 for n in (1, 2, 3, 4, 5))
        for t in times(1.6)]


@cache
def bell(pitch: float, _: float) -> Samples:
    return [min(1, t * 400, (2 - t) * 4) * (sin(2 * pi * pitch * t) * exp(-2 * t)
                                            + 0.3 * sin(2 * pi * pitch * 3 * t) * exp(-6 * t))
            for t in times(2)]


def blown(overtones: list[float], attack: float) -> Voice:
    @cache
    def voice(pitch: float, seconds: float) -> Samples:
        def sample(t: float) -> float:
            phase = 2 * pi * pitch * t + pitch / 1300 * min(1, 2 * t) * sin(2 * pi * 5 * t)
            return min(1, t / attack, (seconds + 0.06 - t) / 0.12) * sum(
                share * sin(n * phase) for n, share in enumerate(overtones, 1))
        return [sample(t) for t in times(seconds + 0.06)]
    return voice


flute = blown([0.8, 0.18, 0.07], 0.05)
horn = blown([0.55, 0.35, 0.2, 0.1, 0.05], 0.04)
viol = blown([0.5, 0.28, 0.16, 0.1], 0.25)


@cache
def drum(pitch: float, seconds: float) -> Samples:
    return [sin(2 * pi * pitch * (t + 0.03 * (1 - exp(-30 * t)))) * exp(-5 * t / seconds)
            for t in times(seconds)]


@cache
def hiss(pitch: float, seconds: float) -> Samples:
    """Noise, which is duller at a lower pitch."""
    dice, level, share, samples = Random(1), 0.0, min(1, 6 * pitch / RATE), []
    for t in times(seconds):
        level += share * (dice.uniform(-1, 1) - level)
        samples.append(level / share ** 0.5 * min(1, t * 200) * (1 - t / seconds) ** 2)
    return samples


def hertz(note: str, up: int = 0) -> float:
    step = "c d ef g a b".index(note[0]) + note.count("#") - note[1:].count("b")
    return float(440 * 2 ** (int(note[-1]) - 4 + (step + up - 9) / 12))


def add(mix: Samples, start: float, samples: Samples, volume: float) -> None:
    """What runs over the end goes on at the start, so that a tune loops with no seam."""
    first = int(start * RATE)
    for i, sample in enumerate(samples, first):
        mix[i % len(mix)] += sample * volume


def levelled(mix: Samples, peak: float) -> Samples:
    gain = peak / max(max(mix), -min(mix))
    return [sample * gain for sample in mix]


@dataclass(frozen=True)
class Tune:
    tempo: int
    beats: int  # in a bar
    chords: str  # a root for each bar, with `m` after a minor one
    melody: str
    leads: tuple[Voice, Voice]  # it is played twice, once by each
    drums: str = ""  # a letter for each half beat: `O` a drum, `x` a rattle


def play(tune: Tune) -> Samples:
    beat, chords = 60 / tune.tempo, tune.chords.split()
    mix = [0.0] * int(2 * len(chords) * tune.beats * beat * RATE)
    for bar, chord in enumerate(2 * chords):
        root, third = chord.rstrip("m"), 3 if chord[-1] == "m" else 4
        start = bar * tune.beats * beat
        add(mix, start, viol(hertz(root), tune.beats * beat), 0.3)
        for half, up in enumerate([0, 7, 12, 12 + third, 12, 7, 12 + third, 7][:2 * tune.beats]):
            add(mix, start + half * beat / 2, harp(hertz(root, up + 12), 0), 0.2 - half % 2 * 0.06)
        for half, hit in enumerate(tune.drums):
            if hit != ".":
                add(mix, start + half * beat / 2, drum(70, 0.4) if hit == "O" else hiss(2500, 0.09),
                    0.6 if hit == "O" else 0.16)
    at = 0.0
    for lead in tune.leads:
        for word in tune.melody.replace("|", "").split():
            note, _, beats = word.partition(":")
            length = float(beats or 1) * beat
            if note != "-":
                add(mix, at, lead(hertz(note), length * 0.94), 0.42)
            at += length
    assert abs(at * RATE - len(mix)) < 2, "the melody must be as long as its chords"
    dry = mix[:]
    for delay, volume in (0.13, 0.2), (0.29, 0.15), (0.47, 0.09):
        add(mix, delay, dry, volume)
    return levelled(mix, 0.8)


TUNES = {
    "rowan": Tune(96, 3, "d2m c2 f2 a2m bb2 f2 g2m a2 d2m c2 f2 g2m bb2 c2 d2m d2m",
                  "d4 a4:1.5 g4:.5 | g4 e4 c4 | f4 a4 c5 | a4:3 | bb4 d5:1.5 c5:.5 | a4 f4 a4 |"
                  "g4:1.5 f4:.5 d4 | e4:3 | d4 a4 d5 | e5:1.5 d5:.5 c5 | c5 a4 f4 | g4:2 a4 |"
                  "bb4:1.5 a4:.5 f4 | g4 e4 c4 | d4:3 | -:3", (flute, horn), "O....."),
    "hearth": Tune(84, 3, "g2 e2m c2 d2 g2 c2 d2 g2 e2m c2 d2 g2",
                   "b4 d5 b4 | g4:2 b4 | c5 e5:1.5 d5:.5 | a4:3 | b4 d5 g5 | e5:2 c5 | d5 a4 f#4 |"
                   "g4:3 | e5 b4 g4 | e4 g4 c5 | b4:1.5 a4:.5 f#4 | g4:3", (bell, flute)),
    "steel": Tune(116, 4, "e2m e2m g2 d2 e2m c2 d2 e2m c2 g2 a2m b2 e2m c2 d2 e2m",
                  "e4 e4:.5 f#4:.5 g4 b4 | a4:.5 g4:.5 f#4 e4:2 | g4 b4 d5:1.5 b4:.5 | a4:3 - |"
                  "e4 g4:.5 a4:.5 b4 e5 | e5:.5 d5:.5 c5 g4:2 | a4 d5 a4:.5 g4:.5 f#4 | e4:3 - |"
                  "e5:2 c5 e5 | d5:2 b4 g4 | a4 c5 e5 c5 | b4:3 f#4 | g4 b4 e5:2 | e5 d5 c5 g4 |"
                  "a4:1.5 g4:.5 f#4 d4 | e4:3 -", (horn, flute), "O.xOO.x."),
    "frost": Tune(88, 4, "a2m f2 a2m e2m d2m a2m f2 e2 a2m f2 e2 a2m",
                  "e5:2 a4 b4 | c5:3 a4 | e5 a5 g5 e5 | b4:4 | d5 f5 e5 d5 | c5:2 a4:2 |"
                  "a4 c5 f5 e5 | e5:2 g#4:2 | a4 e5 c5 b4 | a4:2 c5:2 | b4:2 g#4:2 | a4:4",
                  (bell, flute), "O...x..x"),
    "throne": Tune(132, 4, "c2m c2m ab2 g2 c2m eb2 f2m g2 ab2 eb2 f2m g2 c2m db2 g2 c2m",
                   "c4:1.5 c4:.5 eb4 g4 | f#4 g4:3 | ab4:1.5 g4:.5 eb4 c4 | d4:2 b3:2 |"
                   "c4:1.5 eb4:.5 g4 c5 | bb4:2 g4:2 | ab4 g4 f4 ab4 | g4:4 | c5:2 eb5 c5 |"
                   "bb4:2 g4 bb4 | ab4 c5 f5 eb5 | d5:2 b4:2 | c5 g4 eb4 g4 | ab4:2 f4 db4 |"
                   "d4 g4 b4 d5 | c5:3 -", (horn, horn), "OxOOx.Ox"),
}

# For each note: its start, voice, pitch, length and volume.
SOUNDS: dict[str, list[tuple[float, Voice, float, float, float]]] = {
    "step": [(0, hiss, 400, 0.07, 1)],
    "blow": [(0, drum, 120, 0.16, 1), (0, hiss, 1800, 0.12, 0.9)],
    "bow": [(0, drum, 330, 0.1, 0.7), (0.02, hiss, 3200, 0.2, 0.5)],
    "fire": [(0, hiss, 300, 0.6, 1), (0.05, hiss, 1500, 0.3, 0.4)],
    "splash": [(0, drum, 180, 0.14, 0.8), (0.04, hiss, 1100, 0.55, 1)],
    "crash": [(0, drum, 48, 0.8, 1), (0, hiss, 240, 0.8, 0.8)],
    "chime": [(0.08 * i, bell, hertz(note), 0, 1) for i, note in enumerate(["g5", "b5", "d6"])],
    "fanfare": [(0.13 * i, horn, hertz(note), 0.12 + 0.3 * (i == 3), 1)
                for i, note in enumerate(["d4", "g4", "b4", "d5"])],
}


def sound(name: str) -> Samples:
    notes = [(start, voice(pitch, length), volume)
             for start, voice, pitch, length, volume in SOUNDS[name]]
    mix = [0.0] * max(int(start * RATE) + len(samples) for start, samples, _ in notes)
    for note in notes:
        add(mix, *note)
    return levelled(mix, 0.7)
