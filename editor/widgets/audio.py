"""Audio playback. A missing sound device, or a file that does not decode, gives silence.

miniaudio is imported when the first sound plays, so that the window does not wait for it.
"""

import sys
from collections import deque
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from engine.model.art import Asset
from engine.model.audio import Track, Voice
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.project import Project
from formats.errors import FormatError
from formats.sprites.music import find_music, music_samples
from formats.sprites.sounds import decodable

RATE = 44100

Samples = npt.NDArray[np.float32]

_MAX_VOICES = 16
_MUSIC_VOLUME = 0.6
_STAGE_TICK_RATE = 200
_LATEST_START = 0.1
"""For how many seconds after its tick a sample is still played from its beginning."""


class MusicFile(NamedTuple):
    """A piece of music outside the document, which plays once."""

    path: Path
    tick: int
    """The tick on which it began, so that the same one can begin anew."""
    skipped: float = 0
    """The seconds to leave out at its start."""


class _Channel:
    """A sample that may be stopped, loop, or change its loudness as it plays."""

    def __init__(self, voice: Voice, samples: Samples, skipped: float) -> None:
        self.voice, self._samples = voice, samples
        self._step = voice.speed / 100
        self._position = skipped * RATE * self._step

    def take(self, count: int) -> Samples:
        """Return the next samples, which are fewer than `count` once it has ended."""
        length = len(self._samples)
        if not length or (self._position >= length and not self.voice.loops):
            return self._samples[:0]
        places = (self._position + np.arange(count) * self._step).astype(np.int64)
        self._position += count * self._step
        places = places % length if self.voice.loops else places[places < length]
        return self._samples[places] * np.float32(self.voice.loudness)


class _Music:
    """A track that is decoded as it plays, on the device's thread."""

    def __init__(self, pieces: Iterator[Samples]) -> None:
        self._pieces, self._ready = pieces, np.zeros(0, np.float32)

    def take(self, count: int) -> Samples:
        """Return the next samples, which are fewer than `count` once the track has ended."""
        while len(self._ready) < count and (piece := next(self._pieces, None)) is not None:
            self._ready = np.concatenate([self._ready, piece])
        taken, self._ready = self._ready[:count], self._ready[count:]
        return taken


class AudioPlayer:
    """Mixes and plays a project's sounds, and opens the sound device on first use."""

    def __init__(self, opens_device: bool = True) -> None:
        self._device: Any = None
        self._may_open = opens_device
        self._play_count = 0
        # Filled here and emptied on the device's thread.
        self._queue: deque[Samples] = deque(maxlen=_MAX_VOICES)
        self._track: tuple[Track, Asset] | MusicFile | None = None
        self._music: _Music | None = None
        self._is_music_heard = False
        self._channels: dict[int, _Channel] = {}

    def play(self, project: Project, sound_id: Id, loudness: float = 1) -> None:
        sound = project.sounds.get(sound_id)
        if sound is None or not sound.files or loudness <= 0:
            return
        self._play_count += 1
        if asset := project.assets.get(sound.files[self._play_count % len(sound.files)]):
            self._queue.append(_decoded(asset) * np.float32(sound.volume * loudness))
            self._open_device()

    def set_music(
        self, project: Project, track: Track | MusicFile | None, is_heard: bool = True
    ) -> None:
        """Start a track, unless it is playing already. It waits in place while it is not heard."""
        old = self._track
        if isinstance(track, MusicFile):
            if track != old:
                self._track, self._music = track, _Music(_file_samples(track))
        elif track and (asset := find_music(project.assets, track.file)):
            if not (old and old[0] == track and old[1] is asset):
                self._track, self._music = (track, asset), _Music(_track_samples(track, asset))
        else:
            self._track = self._music = None
        self._is_music_heard = is_heard
        if self._music and is_heard:
            self._open_device()

    def set_voices(
        self,
        project: Project,
        voices: Mapping[int, Voice],
        tick: int,
        tick_rate: int = _STAGE_TICK_RATE,
    ) -> None:
        """Play these samples from where they are on a tick, and no others."""
        channels = {}
        for number, voice in voices.items():
            playing = self._channels.get(number)
            if playing and playing.voice._replace(loudness=voice.loudness) == voice:
                channels[number], playing.voice = playing, voice
            elif asset := project.assets.get(voice.file):
                late = (tick - voice.tick) / tick_rate
                channels[number] = _Channel(voice, _decoded(asset), late * (late > _LATEST_START))
                self._open_device()
        self._channels = channels

    def close(self) -> None:
        if self._device is not None:
            self._device.close()
            self._device = None

    def mix(self) -> Generator[bytes, int, None]:
        """Yield mixed audio: the device sends a number of samples, and gets that many back."""
        voices: list[Samples] = []
        count = yield b""
        while True:
            while self._queue:
                voices.append(self._queue.popleft())
            mixed = np.zeros(count, np.float32)
            for voice in voices:
                mixed[: len(voice)] += voice[:count]
            for channel in self._channels.values():
                played = channel.take(count)
                mixed[: len(played)] += played
            if self._is_music_heard and (music := self._music):
                played = music.take(count)
                mixed[: len(played)] += played * _MUSIC_VOLUME
            voices = [voice[count:] for voice in voices[-_MAX_VOICES:] if len(voice) > count]
            count = yield mixed.clip(-1, 1).tobytes()

    def _open_device(self) -> None:
        if not self._may_open:
            return
        self._may_open = False
        import miniaudio

        with suppress(miniaudio.MiniaudioError):
            self._device = miniaudio.PlaybackDevice(
                miniaudio.SampleFormat.FLOAT32, 1, RATE, buffersize_msec=40, backends=_backends()
            )
            mixer = self.mix()
            next(mixer)
            self._device.start(mixer)


def _track_samples(track: Track, asset: Asset) -> Iterator[Samples]:
    try:
        content = asset.read()
    except FormatError:
        return iter(())
    return music_samples(content, RATE, track.offset if track.loops else None)


def _file_samples(music: MusicFile) -> Iterator[Samples]:
    import miniaudio

    with suppress(miniaudio.MiniaudioError, OSError):
        skipped, sample_format = round(music.skipped * RATE), miniaudio.SampleFormat.FLOAT32
        for piece in miniaudio.stream_file(
            str(music.path), sample_format, 1, RATE, seek_frame=skipped
        ):
            yield np.array(piece, np.float32)


def seconds_of(asset: Asset) -> float:
    """Return how long a sample lasts, or 0 if it does not decode."""
    return len(_decoded(asset)) / RATE


def _backends() -> list[Any] | None:
    """Return the audio backends to try, or None for all. ALSA prints errors if there is no card."""
    import miniaudio

    has_no_card = sys.platform == "linux" and not any(Path("/dev/snd").glob("pcm*"))
    return [miniaudio.Backend.PULSEAUDIO] if has_no_card else None


@identity_cache(keep=128)
def _decoded(asset: Asset) -> Samples:
    import miniaudio

    try:
        sound = miniaudio.decode(decodable(asset.read()), miniaudio.SampleFormat.FLOAT32, 1, RATE)
    except (miniaudio.MiniaudioError, FormatError):
        return np.zeros(0, np.float32)
    return np.array(sound.samples, np.float32)
