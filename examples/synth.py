"""A small synthesiser, for the scripts that make the examples' sounds. It needs NumPy and ffmpeg.

    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    import synth

    synth.save(ASSETS / "jump.wav", synth.jump())
    song = synth.Song(tempo=120, beats=16)
    song.melody(0, "C4 E4 G4 - C5 . G4 .", synth.marimba, step=0.5)
    synth.save(ASSETS / "theme.ogg", song.mix(loop=True))

A signal is an array of samples at RATE; a stereo one has two columns. Times are seconds.
"""
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 48000
Signal = NDArray[np.float64]
Instrument = Callable[[float, float], Signal]  # Of a frequency and how long the note is held.


def key(name: str) -> int:
    """The MIDI number of a note such as "C4", "F#3" or "Bb5"."""
    return "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b") + 12 * (int(name[-1]) + 1)


def hertz(note: str | int) -> float:
    return float(440 * 2 ** (((key(note) if isinstance(note, str) else note) - 69) / 12))


# Raw material.


def times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def tone(pitches: Sequence[float], seconds: float, harmonics: Sequence[float] = (1,)) -> Signal:
    """Slides evenly through the frequencies. Harmonics that would alias are left out."""
    frequency = np.exp(np.interp(times(seconds), np.linspace(0, seconds, len(pitches)), np.log(pitches)))
    phase = 2 * np.pi * np.cumsum(frequency) / RATE
    return add(*(size * np.sin(n * phase) for n, size in enumerate(harmonics, 1)
                 if size and n * max(pitches) < 0.4 * RATE))


def band(signal: Signal, low: float = 0, high: float = RATE) -> Signal:
    """Keeps what lies between two frequencies, with gentle slopes. It treats the signal as a loop."""
    frequency = np.fft.rfftfreq(len(signal), 1 / RATE) + 1e-9
    response = 1 / np.sqrt((1 + (low / frequency) ** 4) * (1 + (frequency / high) ** 4))
    return np.fft.irfft(np.fft.rfft(signal) * response, len(signal))


def noise(seconds: float, low: float = 0, high: float = RATE, seed: int = 1) -> Signal:
    return level(band(np.random.default_rng(seed).standard_normal(round(seconds * RATE)), low, high))


def shape(signal: Signal, decay: float = np.inf, attack: float = 0.002, release: float = 0.02) -> Signal:
    """Rises over `attack`, falls by a factor of e each `decay`, and reaches silence over `release`."""
    t = times(len(signal) / RATE)
    edges = np.minimum(t / attack, 1) * np.minimum(t[::-1] / release, 1)
    shaped: Signal = signal * np.exp(-t / decay) * np.sin(edges * np.pi / 2) ** 2
    return shaped


def add(*signals: Signal) -> Signal:
    total = np.zeros(max(map(len, signals)))
    for signal in signals:
        total[:len(signal)] += signal
    return total


def after(seconds: float, signal: Signal) -> Signal:
    return np.concatenate([np.zeros(round(seconds * RATE)), signal])


def level(signal: Signal, peak: float = 1) -> Signal:
    return signal * (peak / float(np.abs(signal).max()))


# Instruments.


def struck(frequency: float, seconds: float, partials: Sequence[tuple[float, float, float]],
           release: float = 0.05) -> Signal:
    """Partials that ring on their own: each is a multiple of the frequency, a level and a decay."""
    t = times(seconds)
    return shape(add(*(size * np.exp(-t / decay) * np.sin(2 * np.pi * frequency * ratio * t + int(ratio)**2)
                       for ratio, size, decay in partials if frequency * ratio < 14000)), release=release)


def piano(frequency: float, seconds: float) -> Signal:
    """Stiff strings, slightly apart, struck an eighth of the way along: a quick decay, then a long one."""
    ring, stiffness = 2.6 * (262 / frequency) ** 0.6, 3e-4 * frequency / 262
    partials: list[tuple[float, float, float]] = []
    for n in range(1, 19):
        ratio = n * (1 + stiffness * (n * n - 1)) ** 0.5
        size = (abs(np.sin(n * np.pi / 8.3)) + 0.1) / n**1.25 / (1 + (frequency * n / 2600) ** 2)
        decay = ring / (1 + 0.22 * n)
        partials += [(ratio, size, decay * 0.22), (ratio * 1.0007, size * 0.45, decay * 1.3)]
    hammer = shape(noise(0.06, 100, 1400), decay=0.012)
    return add(level(struck(frequency, seconds + 0.18, partials, release=0.18)), 0.07 * hammer)


def marimba(frequency: float, seconds: float) -> Signal:
    return level(struck(frequency, max(seconds, 0.6), [(1, 1, 0.18), (4, 0.3, 0.04), (9.9, 0.08, 0.012)]))


def bell(frequency: float, seconds: float) -> Signal:
    partials = [(1, 1, 0.35), (2, 0.25, 0.2), (3.01, 0.12, 0.1), (5.43, 0.05, 0.04)]
    return level(struck(frequency, seconds + 0.3, partials, release=0.3))


def pluck(frequency: float, seconds: float) -> Signal:
    partials = [(n, n**-1.2, 0.45 / n) for n in range(1, 14)]
    return level(struck(frequency, seconds + 0.1, partials, release=0.1))


def bass(frequency: float, seconds: float) -> Signal:
    """It has enough harmonics to be heard from a phone."""
    partials = [(1, 1, 1.2), (2, 0.55, 0.5), (3, 0.3, 0.25), (4, 0.16, 0.15), (5, 0.1, 0.1), (6, 0.06, 0.07)]
    return level(struck(frequency, seconds, partials, release=0.04))


def pad(frequency: float, seconds: float) -> Signal:
    harmonics = [1 / n / (1 + (frequency * n / 1400) ** 2) for n in range(1, 11)]
    chorus = add(*(size * tone([frequency * detune], seconds + 0.5, harmonics)
                   for detune, size in ((0.996, 0.4), (1, 1), (1.0047, 0.35))))
    return level(shape(chorus, attack=min(0.5, seconds / 2), release=0.6))


def flute(frequency: float, seconds: float) -> Signal:
    t = np.linspace(0, seconds + 0.08, 200)
    vibrato = frequency * (1 + 0.005 * np.minimum(t * 2, 1) * np.sin(2 * np.pi * 5.3 * t))
    return level(shape(tone(list(vibrato), seconds + 0.08, (1, 0.3, 0.18, 0.05, 0.03)), 2, 0.03, 0.1))


def kick() -> Signal:
    return level(shape(tone([170, 62, 52, 48, 46, 45, 44], 0.3, (1, 0.12)), decay=0.09, release=0.08))


def snare() -> Signal:
    return level(add(shape(noise(0.24, 900, 7000), 0.055), 0.4 * shape(tone([220, 170], 0.12), 0.035)))


def hat(seconds: float = 0.07) -> Signal:
    return level(shape(noise(seconds, 6500, 12000), seconds / 4))


# Effects, at levels that sit well together.


def blip(note: str = "A5") -> Signal:
    return level(shape(tone([hertz(note)], 0.08, (1, 0.2, 0.15)), 0.03), 0.4)


def jump() -> Signal:
    return level(shape(tone([240, 420, 620], 0.17, (1, 0.15, 0.2)), 0.1, release=0.06), 0.45)


def arpeggio(notes: str, gap: float = 0.08, instrument: Instrument = bell, hold: float = 0.1) -> Signal:
    played = (after(i * gap, instrument(hertz(note), hold)) for i, note in enumerate(notes.split()))
    return level(add(*played), 0.5)


def coin() -> Signal:
    return arpeggio("A5 E6", 0.06, hold=0.02)


def win() -> Signal:
    return arpeggio("C5 E5 G5 C6 E6", 0.09, hold=0.4)


def lose() -> Signal:
    return arpeggio("G4 Eb4 D4 C4", 0.15, marimba)


def thud() -> Signal:
    body = shape(tone([210, 110, 85], 0.14, (1, 0.4, 0.15)), 0.04)
    return level(add(body, 0.4 * shape(noise(0.05, 200, 1600), 0.012)), 0.6)


def hit() -> Signal:
    return level(add(shape(tone([520, 130], 0.18, (1, 0, 0.3, 0, 0.15)), 0.07),
                     shape(noise(0.12, 400, 4000), 0.03)), 0.55)


def laser() -> Signal:
    return level(shape(tone([1500, 620, 330], 0.16, (1, 0.3, 0.2)), 0.06), 0.35)


def explosion(seconds: float = 0.8) -> Signal:
    return level(add(shape(noise(seconds, 40, 350), seconds / 4, release=seconds / 3),
                     0.5 * shape(noise(seconds / 2, 300, 2800), seconds / 12), 0.5 * kick()), 0.75)


def whoosh(seconds: float = 0.3) -> Signal:
    return level(shape(noise(seconds, 500, 2400), attack=seconds * 0.4, release=seconds * 0.6), 0.35)


def rumble(seconds: float = 1, low: float = 70, high: float = 380) -> Signal:
    """It loops without a seam: for wheels, engines and wind."""
    return level(noise(seconds, low, high), 0.5)


class Song:
    """Notes placed by the beat, mixed in stereo in a small hall."""

    def __init__(self, tempo: float, beats: float) -> None:
        self.beat = 60 / tempo
        self.length = round(beats * self.beat * RATE)
        self.dry = np.zeros((self.length + 8 * RATE, 2))
        self.sent = np.zeros(len(self.dry))

    def add(self, beat: float, signal: Signal, volume: float = 1, pan: float = 0, room: float = 0.2) -> None:
        start = round(beat * self.beat * RATE)
        self.dry[start:start + len(signal)] += np.outer(signal * volume, np.sqrt([1 - pan, 1 + pan]))
        self.sent[start:start + len(signal)] += signal * volume * room

    def melody(self, beat: float, notes: str, instrument: Instrument, step: float = 1, volume: float = 1,
               pan: float = 0, room: float = 0.3) -> None:
        """Plays a word each `step` beats: a note, a chord such as C4+E4, "-" to hold or "." to rest."""
        for start, beats, note in read_notes(notes, step):
            self.add(beat + start, instrument(hertz(note), beats * self.beat), volume, pan, room)

    def mix(self, loop: bool = False, peak: float = 0.8) -> Signal:
        """A loop has what rings past its end wrapped round to its start. Anything else fades there."""
        total = self.dry.copy()
        size = 1 << len(total).bit_length()
        for side in range(2):
            hall = after(0.018, add(shape(noise(2.4, 180, 1800, side + 2), 0.36, 0.02),
                                    0.6 * shape(noise(1.2, 1800, 6000, side + 4), 0.17, 0.01)))
            response = np.fft.rfft(hall * (0.35 / np.sqrt(np.sum(hall**2))), size)
            total[:, side] += np.fft.irfft(np.fft.rfft(self.sent, size) * response)[:len(total)]
        if loop:
            total = np.pad(total, ((0, -len(total) % self.length), (0, 0)))
            return level(total.reshape(-1, self.length, 2).sum(axis=0), peak)
        fade = np.minimum(np.arange(self.length)[::-1] / RATE, 1)
        return level(total[:self.length] * fade[:, None], peak)


def read_notes(notes: str, step: float) -> list[tuple[float, float, int]]:
    """The start, length in beats and MIDI number of each note that Song.melody would play."""
    words = [word for word in notes.split() if word != "|"]
    found = []
    for index, word in enumerate(words):
        held = next((n for n, later in enumerate(words[index + 1:], 1) if later != "-"), len(words) - index)
        found += [(index * step, held * step, key(name)) for name in word.split("+") if word not in ".-"]
    return found


def save(path: Path, signal: Signal, rate: int | None = None, quality: float = 2) -> None:
    """Writes .wav, by default at 24 kHz to keep effects small, or .ogg at a quality from -1 to 10."""
    is_ogg = path.suffix == ".ogg"
    rate = rate or (RATE if is_ogg else RATE // 2)
    count = len(signal) * rate // RATE  # Resampling the spectrum leaves a loop without a seam.
    resampled = np.fft.irfft(np.fft.rfft(signal, axis=0), count, axis=0) * count / len(signal)
    codec = ["libvorbis", "-q:a", str(quality)] if is_ogg else ["pcm_s16le"]
    path.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "f32le", "-ar", str(rate), "-ac", str(signal.ndim),
                    "-i", "-", "-c:a", *codec, "-bitexact", str(path)],
                   input=resampled.astype("<f4").tobytes(), check=True)
