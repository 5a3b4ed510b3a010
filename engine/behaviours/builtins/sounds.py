"""The built-ins that play samples and music."""

from typing import Final

from engine.behaviours.builtins.arguments import (
    integer_or,
    module_file,
    output_of,
    world_of,
)
from engine.model.audio import Voice
from engine.model.events import EventKind
from engine.script.builtins.arguments import float_at, integer_at, text_at, value_at
from engine.script.builtins.table import Entry
from engine.script.files import file_key
from engine.script.machine import Machine
from engine.script.values import Value, is_true

EFFECT_VOLUME: Final = 100
"""The volume of sound effects in OpenBOR's default settings, which is also the greatest."""
_CHANNELS: Final = 64
_STOCK: Final = (
    *("go", "beat1", "block", "fall", "get", "money", "jump", "indirect", "punch", "1up"),
    *("timeover", "beep", "beep2", "pause", "bike"),
)
"""The files in data/sounds that the `SAMPLE_` constants stand for. Loaded samples follow them."""
_STOCK_FILES: Final = [f"data/sounds/{name}.wav" for name in _STOCK]


def _load_sample(machine: Machine, args: list[Value]) -> Value:
    file, samples = module_file(machine, text_at(args, 0)), output_of(machine).samples
    if not file:
        return -1
    if file in _STOCK_FILES:
        return _STOCK_FILES.index(file)
    if file not in samples:
        samples.append(file)
    return len(_STOCK) + samples.index(file)


def _unload_sample(machine: Machine, args: list[Value]) -> Value:
    """Check the argument only: a sample keeps its number, and is loaded again when played."""
    integer_at(args, 0)
    return None


def _sample_file(machine: Machine, number: int) -> str:
    if 0 <= number < len(_STOCK):
        return module_file(machine, _STOCK_FILES[number])
    samples, place = output_of(machine).samples, number - len(_STOCK)
    return samples[place] if 0 <= place < len(samples) else ""


def _free_channel(machine: Machine) -> int:
    """Return the next channel in turn that is not looping, or -1."""
    output = output_of(machine)
    for _ in range(_CHANNELS):
        output.last_channel = (output.last_channel - 1) % _CHANNELS
        voice = output.voices.get(output.last_channel)
        if voice is None or not voice.loops:
            return output.last_channel
    return -1


def _play_sample(machine: Machine, args: list[Value]) -> Value:
    file = _sample_file(machine, integer_or(args, 0, -1))
    left = min(max(integer_or(args, 2, EFFECT_VOLUME), 0), EFFECT_VOLUME)
    right = min(max(integer_or(args, 3, EFFECT_VOLUME), 0), EFFECT_VOLUME)
    speed, loops = integer_or(args, 4, 0), integer_or(args, 5, 0) != 0
    channel = _free_channel(machine) if file else -1
    if channel >= 0:
        tick, loudness = world_of(machine).state.tick, (left + right) / (2 * EFFECT_VOLUME)
        voice = Voice(file, tick, loudness, speed if speed > 0 else 100, loops)
        output_of(machine).voices[channel] = voice
    return channel


def _stop_channel(machine: Machine, args: list[Value]) -> Value:
    output_of(machine).voices.pop(integer_at(args, 0), None)
    return None


def _start_music(machine: Machine, path: str, loops: bool, offset: int) -> None:
    world = world_of(machine)
    scenery, file = world.memory.scenery, file_key(path) if path else ""
    scenery.play_music(file, max(offset, 0), loops)
    world.report_of(EventKind.MUSIC, "", file)


def _play_music(machine: Machine, args: list[Value]) -> Value:
    """Start a piece of music, or with no arguments stop the music."""
    path = text_at(args, 0) if args else ""
    _start_music(machine, path, is_true(value_at(args, 1)), integer_or(args, 2, 0))
    return None


def _fade_music(machine: Machine, args: list[Value]) -> Value:
    fade = float_at(args, 0)
    if len(args) == 4:
        _start_music(machine, text_at(args, 1), integer_at(args, 2) != 0, integer_at(args, 3))
    else:
        world_of(machine).memory.scenery.music_fade = fade
    return None


def _pause_music(machine: Machine, args: list[Value]) -> Value:
    if args:
        world_of(machine).memory.scenery.is_music_paused = is_true(args[0])
    return None


SOUNDS: Final[dict[str, Entry]] = {
    "loadsample": _load_sample,
    "unloadsample": _unload_sample,
    "playsample": _play_sample,
    "stopchannel": _stop_channel,
    "playmusic": _play_music,
    "fademusic": _fade_music,
    "pausemusic": _pause_music,
}
