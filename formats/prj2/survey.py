"""Counting what a project holds, and what of that is only kept."""

from collections import Counter

from formats.phrases import counted
from formats.prj2.reader import Reading
from formats.prj2.records import Kind
from formats.prj2.stored import StoredProject
from formats.prj2.triggers import unmodelled

_EVENT_LISTS = (b"TeEventSets", b"TeGlobalEventSets", b"TeVolumeEventSets")
_TRIGGER_ACTIONS = {
    11: "TRNG action",
    12: "flyby",
    13: "TRNG condition",
    14: "video",
    15: "TRNG timer",
    16: "event",
    17: "event",
    9: "TRNG effect",
}
_UNCOMPILED_SETTINGS = (b"TeCold", b"TeDmg")
_STONE = 6
"""The footstep sound that every compiled sector gets."""
_SOUND_GRID_SIZE = 8
"""The bytes of width and height that come before a texture's footstep sounds."""


def unsimulated_in_rooms(reading: Reading) -> list[str]:
    """Return a phrase for each kind of marker and trigger that has no effect here."""
    (level,) = reading.project.levels
    counts = Counter(marker.kind for room in level.rooms for marker in room.markers)
    counts["piece of imported geometry"] = counts.pop(Kind.IMPORTED_GEOMETRY.value, 0)
    for member in unmodelled(reading.triggers.members):
        action = _TRIGGER_ACTIONS.get(member.settings.action, "unknown")
        counts[f"{action if member.is_valid else 'invalid'} trigger"] += 1
    return _phrases(counts)


def unsimulated_settings(stored: StoredProject) -> list[str]:
    """Return a phrase for each kind of thing that a save keeps, and the model has no trace of."""
    counts = _unmodelled(stored)
    counts["room with sky, wind, cold, damage, reverb or no pathfinding"] = _rooms_with(
        stored, (*_UNCOMPILED_SETTINGS, b"TeHorizon", b"TeOutside", b"TeNoPath", b"TeReverb")
    )
    return _phrases(counts)


def uncompiled_settings(stored: StoredProject) -> list[str]:
    """Return a phrase for each kind of thing that a compiled level lacks too."""
    counts = _unmodelled(stored)
    counts["room with cold or damage"] = _rooms_with(stored, _UNCOMPILED_SETTINGS)
    counts["texture with footstep sounds"] = sum(
        any(sound != _STONE for sound in sounds.data[sounds.start + _SOUND_GRID_SIZE : sounds.end])
        for it in stored.entries(b"TeTextures", b"TeLvlTexture")
        if (sounds := it.get(b"TeTextureSounds")) is not None
    )
    return _phrases(counts)


def _unmodelled(stored: StoredProject) -> Counter[str]:
    counts = Counter[str]()
    counts["event set"] = sum(len(stored.entries(it, b"TeEventSet")) for it in _EVENT_LISTS)
    counts["camera with a locked or sniper mode"] = sum(
        bool(it.get("mode")) for room in stored.rooms for it in room.of_kind(Kind.CAMERA)
    )
    counts["object of an unknown kind"] = sum(
        it.kind is Kind.UNKNOWN for room in stored.rooms for it in room.records
    )
    return counts


def _rooms_with(stored: StoredProject, settings: tuple[bytes, ...]) -> int:
    return sum(
        any(room.parts[it].as_bool() for it in settings if it in room.parts)
        for room in stored.rooms
    )


def stored_counts(reading: Reading) -> dict[str, int | str]:
    """Return the game, and how many of each kind of record there are, for `sectorsmith info`."""
    found = Counter(it.kind for room in reading.stored.rooms for it in room.records)
    kinds = {
        "statics": Kind.STATIC,
        "lights": Kind.LIGHT,
        "portals": Kind.PORTAL,
        "triggers": Kind.TRIGGER,
        "cameras": Kind.CAMERA,
        "sinks": Kind.SINK,
    }
    return {"game": reading.stored.game.name, **{key: found[it] for key, it in kinds.items()}}


def _phrases(counts: Counter[str]) -> list[str]:
    return [_counted(count, noun) for noun, count in counts.items() if count]


def _counted(count: int, noun: str) -> str:
    """Count a noun that may be followed by "of" or "with", as in "2 pieces of geometry"."""
    head, *rest = noun.split()
    return (
        " ".join([counted(count, head), *rest])
        if rest[:1] in (["of"], ["with"])
        else counted(count, noun)
    )
