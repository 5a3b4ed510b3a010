"""Playing a project's sounds. No sound device, or a file that will not decode, means silence."""

import sys
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

import miniaudio
import numpy as np
import numpy.typing as npt

from engine.model.art import Asset
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.project import Project
from formats.errors import FormatError
from formats.sprites.sounds import decodable

RATE = 44100

Samples = npt.NDArray[np.float32]

_MOST_VOICES = 16


class AudioPlayer:
    def __init__(self, opens_device: bool = True) -> None:
        self._device: Any = None
        self._may_open = opens_device
        self._plays = 0
        # Filled here and emptied on the device's thread.
        self._waiting: deque[Samples] = deque(maxlen=_MOST_VOICES)

    def play(self, project: Project, identifier: Id, loudness: float = 1) -> None:
        sound = project.sounds.get(identifier)
        if sound is None or not sound.files or loudness <= 0:
            return
        self._plays += 1
        if asset := project.assets.get(sound.files[self._plays % len(sound.files)]):
            self._waiting.append(_decoded(asset) * np.float32(sound.volume * loudness))
            self._start()

    def close(self) -> None:
        if self._device is not None:
            self._device.close()
            self._device = None

    def mix(self) -> Generator[bytes, int, None]:
        """Is sent how many samples the device wants, and yields them."""
        voices: list[Samples] = []
        count = yield b""
        while True:
            while self._waiting:
                voices.append(self._waiting.popleft())
            mixed = np.zeros(count, np.float32)
            for voice in voices:
                mixed[: len(voice)] += voice[:count]
            voices = [voice[count:] for voice in voices[-_MOST_VOICES:] if len(voice) > count]
            count = yield mixed.clip(-1, 1).tobytes()

    def _start(self) -> None:
        if not self._may_open:
            return
        self._may_open = False
        with suppress(miniaudio.MiniaudioError):
            self._device = miniaudio.PlaybackDevice(
                miniaudio.SampleFormat.FLOAT32, 1, RATE, buffersize_msec=40, backends=_backends()
            )
            mixer = self.mix()
            next(mixer)
            self._device.start(mixer)


def _backends() -> list[Any] | None:
    """Without a sound card, ALSA would fill the terminal with complaints."""
    has_no_card = sys.platform == "linux" and not any(Path("/dev/snd").glob("pcm*"))
    return [miniaudio.Backend.PULSEAUDIO] if has_no_card else None


@identity_cache(keep=128)
def _decoded(asset: Asset) -> Samples:
    try:
        sound = miniaudio.decode(decodable(asset.read()), miniaudio.SampleFormat.FLOAT32, 1, RATE)
    except (miniaudio.MiniaudioError, FormatError):
        return np.zeros(0, np.float32)
    return np.array(sound.samples, np.float32)
