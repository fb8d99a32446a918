"""WAV sounds from lists of notes. It needs no maths library, so every machine gets the same
samples."""

import io
import struct
import wave
from collections.abc import Callable

from source import Block, Line

RATE = 22050
ATTACK = RATE // 300  # samples; a note that began at once would click


def sine(phase: float) -> float:
    """Two parabolas, which are near enough."""
    x = phase % 1 * 2 - 1
    return 4 * x * (abs(x) - 1)


def scatter(number: int) -> float:
    for _ in range(3):
        number = (number ^ number >> 15) * 0x2C1B3C6D + 1 & 0xFFFFFFFF
    return number / 0x80000000 - 1


def noise(phase: float) -> float:
    """A line through a random point in each cycle: the lower the pitch, the duller."""
    whole, part = divmod(phase, 1)
    return scatter(int(whole)) * (1 - part) + scatter(int(whole) + 1) * part


VOICES: dict[str, Callable[[float], float]] = {
    "sine": sine,
    "reed": lambda phase: sine(phase) + sine(3 * phase) / 3 + sine(5 * phase) / 6,
    "brass": lambda phase: 0.6 * sine(phase) + 0.35 * sine(2 * phase) + 0.2 * sine(3 * phase),
    "bell": lambda phase: 0.7 * sine(phase) + 0.2 * sine(2 * phase) + 0.1 * sine(4.2 * phase),
    "noise": noise,
}


def add_note(mix: list[float], line: Line) -> None:
    voice = VOICES.get(line.words[0])
    if not voice:
        raise line.error(f"`{line.words[0]}` is not a voice; use {', '.join(VOICES)}")
    words = line.arguments("START_MS LENGTH_MS FIRST_HZ LAST_HZ PER_CENT")
    start = line.number(words[0], 0, 5000) * RATE // 1000
    length = line.number(words[1], 5, 5000) * RATE // 1000
    first, last = (line.number(word, 20, RATE // 2) for word in words[2:4])
    volume = line.number(words[4], 1, 100) / 100
    mix.extend([0.0] * (start + length - len(mix)))
    phase = 0.0
    for i in range(length):
        left = 1 - i / length
        mix[start + i] += voice(phase) * volume * min(1, i / ATTACK) * left * left
        phase += (last + (first - last) * left) / RATE


def sound(block: Block) -> bytes:
    """A 16-bit mono WAV file."""
    mix: list[float] = []
    for line in block.body:
        add_note(mix, line)
    peak = max(abs(each) for each in mix)
    if peak > 1:
        raise block.heading.error(f"the notes add up to {peak:.0%}; make them quieter")
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, RATE, len(mix), "NONE", ""))
        out.writeframes(struct.pack(f"={len(mix)}h", *(int(each * 32767) for each in mix)))
    return file.getvalue()
