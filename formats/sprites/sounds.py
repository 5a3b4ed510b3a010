"""Reading WAV and Ogg files, and converting them to the PCM WAV that old engines need."""

import io
import struct
import wave
from contextlib import suppress
from pathlib import Path

import numpy as np

from engine.model.art import Asset, Sound
from formats.errors import FormatError
from formats.io.files import read_file
from formats.naming import slug

SOUND_ENDINGS = (".wav", ".ogg")

_RATE = 44100


def read_sound(path: Path) -> tuple[Sound, Asset]:
    """Return a sound file as a Sound and its asset. Raise `FormatError` if it is unreadable."""
    content = read_file(path)
    _samples(Asset.from_bytes(str(path), content), _RATE)
    file = Asset.from_bytes(f"sounds/{slug(path.stem)}{path.suffix.lower()}", content)
    return Sound(slug(path.stem), path.stem, (file.id,)), file


def is_playable_wav(content: bytes) -> bool:
    """Return whether OpenBOR can load it: PCM of 8 or 16 bits, mono or stereo, with all its data.

    OpenBOR does not skip the pad byte after a chunk of odd length.
    """
    place, is_pcm = 12, False
    with suppress(struct.error):
        while content[:4] == b"RIFF" and content[8:12] == b"WAVE":
            tag, size = struct.unpack_from("<4sI", content, place)
            if tag == b"fmt ":
                code, channels, bits = struct.unpack_from("<HH10xH", content, place + 8)
                is_pcm = code == 1 and channels in (1, 2) and bits in (8, 16)
            place += 8 + size
            if tag == b"data":
                return is_pcm and size > 0 and place <= len(content)
    return False


def plain_wav(file: Asset) -> bytes:
    """Return a WAV that OpenBOR can play. One that it can play already is not touched.

    Samples of 8 or 16 bits, in mono or stereo, only get a new header.
    """
    content = file.read()
    if is_playable_wav(content):
        return content
    return _with_plain_header(content) or mono_wav(file, _RATE, bits=16)


def decodable(content: bytes) -> bytes:
    """Return a sound as miniaudio takes it. Old WAVs have junk in the header that it refuses."""
    return _with_plain_header(content) or content


def _with_plain_header(content: bytes) -> bytes:
    """Return a PCM WAV of 8 or 16 bits with a new header, or nothing for any other sound."""
    with suppress(wave.Error, EOFError, RuntimeError), wave.open(io.BytesIO(content)) as sound:
        channels, width, rate, count, *_ = sound.getparams()
        samples = sound.readframes(min(count, len(content)))
        samples = samples[: len(samples) - len(samples) % (channels * width)]
        if channels <= 2 and width <= 2 and samples:
            return encode_wav(samples, rate, 8 * width, channels)
    return b""


def mono_wav(file: Asset, rate: int, bits: int) -> bytes:
    """Convert a sound to a mono WAV of 8 or 16 bits."""
    samples = _samples(file, rate)
    unsigned = ((samples >> 8) + 128).astype(np.uint8)
    return encode_wav((unsigned if bits == 8 else samples).tobytes(), rate, bits)


def encode_wav(samples: bytes, rate: int, bits: int, channels: int = 1) -> bytes:
    stream = io.BytesIO()
    with wave.open(stream, "wb") as sound:
        sound.setparams((channels, bits // 8, rate, 0, "NONE", ""))
        sound.writeframes(samples)
    return stream.getvalue()


def _samples(file: Asset, rate: int) -> np.typing.NDArray[np.int16]:
    """Decode a sound to 16-bit mono samples."""
    import miniaudio  # Slow to import, and most commands decode no sound.

    try:
        sound = miniaudio.decode(decodable(file.read()), miniaudio.SampleFormat.SIGNED16, 1, rate)
    except miniaudio.MiniaudioError as error:
        raise FormatError(file.id, "is not a WAV or Ogg Vorbis sound that can be read") from error
    if not sound.samples:
        raise FormatError(file.id, "holds no sound")
    return np.array(sound.samples, np.int16)
