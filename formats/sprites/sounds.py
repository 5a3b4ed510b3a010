"""WAV and Ogg files, and the plain WAV that old engines need."""

import io
import wave
from contextlib import suppress
from pathlib import Path

import miniaudio
import numpy as np

from engine.model.art import Asset, Sound
from formats.errors import FormatError
from formats.files import read_file
from formats.naming import slug

SOUND_ENDINGS = (".wav", ".ogg")

_RATE = 44100


def read_sound(path: Path) -> tuple[Sound, Asset]:
    content = read_file(path)
    _samples(Asset.holding(str(path), content), _RATE)
    file = Asset.holding(f"sounds/{slug(path.stem)}{path.suffix.lower()}", content)
    return Sound(slug(path.stem), path.stem, (file.id,)), file


def plain_wav(file: Asset) -> bytes:
    """Uncompressed, of 8 or 16 bits, mono or stereo. A file that is so already is not touched."""
    content = file.read()
    with suppress(wave.Error, EOFError), wave.open(io.BytesIO(content)) as sound:
        is_extensible = content[20:22] == b"\xfe\xff"
        if sound.getnchannels() <= 2 and sound.getsampwidth() <= 2 and not is_extensible:
            return content
    return mono_wav(file, _RATE, bits=16)


def mono_wav(file: Asset, rate: int, bits: int) -> bytes:
    samples = _samples(file, rate)
    unsigned = ((samples >> 8) + 128).astype(np.uint8)
    return encode_wav((unsigned if bits == 8 else samples).tobytes(), rate, bits)


def encode_wav(samples: bytes, rate: int, bits: int) -> bytes:
    """Of one channel."""
    stream = io.BytesIO()
    with wave.open(stream, "wb") as sound:
        sound.setparams((1, bits // 8, rate, 0, "NONE", ""))
        sound.writeframes(samples)
    return stream.getvalue()


def _samples(file: Asset, rate: int) -> np.typing.NDArray[np.int16]:
    try:
        sound = miniaudio.decode(file.read(), miniaudio.SampleFormat.SIGNED16, 1, rate)
    except miniaudio.MiniaudioError as error:
        raise FormatError(file.id, "is not a WAV or Ogg Vorbis sound that can be read") from error
    if not sound.samples:
        raise FormatError(file.id, "holds no sound")
    return np.array(sound.samples, np.int16)
