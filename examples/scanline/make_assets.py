"""Makes the song and the picture from one score. Every note is both played and painted."""
import sys
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import synth

ASSETS = Path(__file__).parent / "assets"
TEMPO, BARS = 96, 26
WIDTH, ROWS_A_BEAT = 192, 48
LOWEST, COLUMNS_A_KEY = synth.key("F1"), 3

# The score. A word is an eighth note.
VERSE = """E5 - - - A4 - B4 C5 | -  - A4 - -  - .  C5 | E5 - - G5 - - E5 - | D5 - - - -  - .  . |
           E5 - - - A4 - B4 C5 | -  - F5 - E5 - C5 -  | E5 - - D5 - - C5 - | B4 - - - G4 - B4 - """
CHORUS = """A5 - - G5 A5 - C6 - | B5 - - A5 G5 - D5 - | G5 - - E5 G5 - B5 - | A5 - - - E5 - - - |
            F5 - - E5 F5 - A5 - | G5 - - F5 D5 - G5 - | A5 - - -  C6 - -  - | B5 - - - D6 - - - """
ENDING = "C6 - G5 - E5 - D5 - | C3+G3+E4+C5 - - - - - - ."
HARMONY = "Am F C G Am F C G  Am F C G Am F C G  F G Em Am Dm G F G  C".split()

# A chord's bass note, the notes over it, and its colour.
CHORDS = {
    "Am": ("A2", "E3 A3 C4 E4", (0.15, 0.25, 1.0)),
    "F": ("F2", "F3 A3 C4 F4", (0.85, 0.1, 0.65)),
    "C": ("C3", "E3 G3 C4 E4", (0.0, 0.75, 0.7)),
    "G": ("G2", "D3 G3 B3 D4", (1.0, 0.35, 0.1)),
    "Em": ("E2", "E3 G3 B3 E4", (0.45, 0.15, 1.0)),
    "Dm": ("D2", "D3 A3 D4 F4", (0.1, 0.55, 1.0)),
}
WHITE, GOLD, ICE = (1.0, 1.0, 1.0), (1.0, 0.78, 0.25), (0.45, 0.95, 1.0)

Colour = tuple[float, float, float]
song = synth.Song(TEMPO, BARS * 4)
picture = np.zeros((BARS * 4 * ROWS_A_BEAT, WIDTH, 3))
chance = np.random.default_rng(7)
X = np.arange(WIDTH)[None, :] + 0.5
FROM_MIDDLE = np.abs(X / WIDTH * 2 - 1)


def ages(beats: float) -> synth.Signal:
    """A column of each row's beats since a note began."""
    return np.arange(round(beats * ROWS_A_BEAT), dtype=np.float64)[:, None] / ROWS_A_BEAT


def paint(beat: float, light: synth.Signal, colour: Colour) -> None:
    rows = picture[round(beat * ROWS_A_BEAT):][:len(light)]
    rows += light[:len(rows), :, None] * np.array(colour)


def bar(note: int, half_width: synth.Signal | float, sway: synth.Signal | float = 0) -> synth.Signal:
    """Low notes lie to the left, as on a keyboard."""
    covered: synth.Signal = np.clip(half_width + 0.5 - np.abs(X - (note - LOWEST) * COLUMNS_A_KEY - sway), 0, 1)
    return covered


def play(beat: float, instrument: synth.Instrument, note: int, beats: float, volume: float, room: float) -> None:
    pan = ((note - LOWEST) * COLUMNS_A_KEY / WIDTH - 0.6) * 0.9
    song.add(beat, instrument(synth.hertz(note), beats * song.beat), volume, pan, room)


def piano(beat: float, note: int, beats: float, volume: float) -> None:
    play(beat, synth.piano, note, beats, volume * chance.uniform(0.9, 1.05), 0.4)
    age = ages(beats)
    light = min(1.25, volume * 4.5) * (0.35 * np.exp(-age / 0.2) + 0.65 * np.exp(-age / 1.8))
    paint(beat, bar(note, 2) * light * np.minimum((beats - age) * 4, 1), WHITE)


def pad(beat: float, notes: list[int], colour: Colour, volume: float) -> None:
    for note in notes:
        play(beat, synth.pad, note, 4, volume, 0.6)
    age = ages(4.8)
    ripple = 0.6 + 0.4 * np.cos(FROM_MIDDLE * 9 - (beat + age) * np.pi / 2)
    paint(beat, ripple * np.clip(np.minimum(age, 4.8 - age) / 0.8, 0, 1) * volume * 5.5, colour)


def bass(beat: float, note: int, beats: float, colour: Colour) -> None:
    song.add(beat, synth.bass(synth.hertz(note), beats * song.beat), 0.34, room=0.02)
    age = ages(beats)
    paint(beat, bar(note, 3 + 8 * np.exp(-age * 1.5)) * 0.9, colour)


def pluck(beat: float, note: int, volume: float) -> None:
    play(beat, synth.pluck, note, 0.25, volume, 0.4)
    song.add(beat + 0.75, synth.pluck(synth.hertz(note), 0.1), volume * 0.3, -0.7, 0.5)  # An echo.
    age = ages(0.6)
    paint(beat, bar(note, 1, age * -14) * (1 - age / 0.6) ** 2 * volume * 9, ICE)


def flute(beat: float, note: int, beats: float) -> None:
    play(beat, synth.flute, note, beats * 0.96, 0.2, 0.5)
    age = ages(beats)
    sway = np.minimum(age, 1) * 2 * np.sin(age * song.beat * 2 * np.pi * 5.3)
    paint(beat, bar(note, 2 + 4 * np.exp(-age * 3), sway) * np.minimum((beats - age) * 8, 1), GOLD)


def kick(beat: float, volume: float) -> None:
    song.add(beat, synth.kick(), volume, room=0.02)
    age = ages(0.8)
    ring = np.exp(-((FROM_MIDDLE - np.sqrt(age * 1.4)) / 0.13) ** 2)
    paint(beat, ring * (1 - age / 0.8) * volume * 1.7, (1.0, 0.3, 0.35))


def snare(beat: float, volume: float) -> None:
    song.add(beat, synth.snare(), volume, room=0.3)
    sparks = np.repeat(chance.random((1, WIDTH // 2)) ** 4, 2, axis=1)
    paint(beat, sparks * (1 - ages(0.4) / 0.4) ** 2 * volume * 2.6, (1.0, 0.9, 0.8))


def hat(beat: float, volume: float) -> None:
    song.add(beat, synth.hat(), volume, 0.3, 0.1)
    paint(beat, (FROM_MIDDLE > 0.96) * (1 - ages(0.2) / 0.2) * volume * 11, ICE)


def swell(beat: float) -> None:
    """Rises through the bar before `beat`, and breaks on it."""
    song.add(beat - 4, synth.shape(synth.noise(4 * song.beat, 1500, 7000), attack=4 * song.beat) * 0.13)
    age = ages(4) / 4
    paint(beat - 4, np.exp(-((FROM_MIDDLE - 1 + age) / 0.25) ** 2) * age**2 * 0.6, WHITE)
    song.add(beat, synth.shape(synth.noise(2.5, 3500, 11000, seed=9), 0.6, release=1), 0.25, room=0.3)
    paint(beat, (1 - ages(1.5) / 1.5) ** 3 * np.ones(WIDTH) * 0.7, WHITE)


def accompany(number: int, chord: str) -> None:
    beat = number * 4
    root, notes, colour = synth.key(CHORDS[chord][0]), [*map(synth.key, CHORDS[chord][1].split())], CHORDS[chord][2]
    piano(beat, root, 4, 0.3)
    if number < 4:
        piano(beat + 1, notes[0], 3, 0.17)
        piano(beat + 2, notes[2], 2, 0.19)
    elif number < 24:
        for eighth, index in enumerate((0, 1, 2, 3, 2, 1, 2), 1):
            piano(beat + eighth / 2, notes[index], 1, 0.17)
    if number >= 6:
        pad(beat, notes[1:], colour, min(0.025 + (number - 6) * 0.005, 0.075))
    if 8 <= number < 24:
        low = root - 12 if root >= synth.key("A2") else root
        line = [(0, 1.4), (1.5, 2.3)] if number < 16 else [(0, 0.7), (0.75, 0.7), (1.5, 0.9), (2.5, 0.9), (3.5, 0.45)]
        for start, beats in line:
            bass(beat + start, low, beats, colour)
    if 10 <= number < 24:
        for sixteenth in range(16):
            accent = 1 if sixteenth % 3 == 0 else 0.6
            pluck(beat + sixteenth / 4, notes[(1, 3, 2)[sixteenth % 3]] + 12, accent * min(number - 8, 7) * 0.014)


def drum(number: int) -> None:
    beat = number * 4
    for start in (0, 1.5) if number < 12 or number == 15 else (0, 1.5, 2.5):
        kick(beat + start, 0.4 if number < 12 else 0.58)
    if number >= 12:
        for start in (1,) if number in (15, 23) else (1, 3):
            snare(beat + start, 0.3 if number < 16 else 0.38)
        for step in range(0, 16, 2 if number < 16 else 1):
            hat(beat + step / 4, 0.09 if step % 4 == 2 else 0.045)
    if number in (15, 23):
        for step in range(8):
            snare(beat + 2 + step / 4, 0.1 + step * 0.035)
        swell(beat + 4)


def main() -> None:
    for number, chord in enumerate(HARMONY):
        accompany(number, chord)
    for number in range(8, 24):
        drum(number)
    for start, beats, note in synth.read_notes(f"{VERSE} {VERSE} {CHORUS} {ENDING}", 0.5):
        if 64 <= start < 96:
            flute(start, note, beats)
            piano(start, note - 12, beats, 0.42)
        else:
            piano(start, note, beats + 0.1, 0.5 if note >= synth.key("G4") else 0.25)
    synth.save(ASSETS / "song.ogg", song.mix(peak=0.9), quality=1)
    (ASSETS / "data").mkdir(exist_ok=True)
    levels = np.round(np.clip(picture, 0, 1) * 51) * 5  # Fewer levels make a much smaller file.
    Image.fromarray(levels.astype(np.uint8)).save(ASSETS / "data/picture.png", optimize=True)


if __name__ == "__main__":
    main()
