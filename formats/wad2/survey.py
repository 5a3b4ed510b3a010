"""Counting what a library's file holds, and finding the faults that the reader works round."""

from collections import Counter
from collections.abc import Iterator

from formats.chunks import Chunk
from formats.source import LoadWarning
from formats.tr.ids import id_of
from formats.wad2.read_animations import (
    COMMANDS,
    FIELDS,
    STATE_CHANGE,
    StoredAnimation,
    read_dispatches,
    stored_animation,
)
from formats.wad2.read_objects import MESH, static_field_count
from formats.wad2.sections import MOVEABLES, SEQUENCES, SPRITES, STATICS, TEXTURES, Sections, split
from formats.wad2.vectors import read_vectors

_PARTS = (
    *("meshes", "vertices", "polygons"),
    *("animations", "keyframes", "state_changes", "dispatches", "commands"),
)


def count_contents(sections: Sections) -> dict[str, int]:
    """Return how many of each thing the file holds, in WadTool's terms."""
    entries = sections.entries
    counts = Counter(
        moveables=len(entries[MOVEABLES]),
        statics=len(entries[STATICS]),
        sprite_sequences=len(entries[SEQUENCES]),
        sprites=len(entries[SPRITES]),
        textures=len(entries[TEXTURES]),
        **dict.fromkeys(_PARTS, 0),
    )
    owners = [split(it, 1)[1] for it in entries[MOVEABLES].values()]
    owners += [split(it, static_field_count(it))[1] for it in entries[STATICS].values()]
    for mesh in (child.by_name() for owner in owners for child in owner if child.name == MESH):
        counts["meshes"] += 1
        counts["vertices"] += len(read_vectors(mesh.get(b"W2VrtPos"), b"W2Pos"))
        counts["polygons"] += len(mesh[b"W2Polys"].children()) if b"W2Polys" in mesh else 0
    for moveable in entries[MOVEABLES].values():
        for animation in _animations(moveable):
            changes = [it for it in animation.children if it.name == STATE_CHANGE]
            counts["animations"] += 1
            counts["keyframes"] += len(animation.keyframes)
            counts["state_changes"] += len(changes)
            counts["dispatches"] += sum(1 for it in changes for _ in read_dispatches(it, 0))
            counts["commands"] += sum(it.name in COMMANDS for it in animation.children)
    return dict(counts)


def load_warnings_of(sections: Sections) -> Iterator[LoadWarning]:
    """Yield a warning for each link to no animation, which Tomb Editor's compiler mends too."""
    for slot, moveable in sections.entries[MOVEABLES].items():
        animations = _animations(moveable)
        for number, animation in enumerate(animations):
            changes = (it for it in animation.children if it.name == STATE_CHANGE)
            ways = [way for it in changes for _, way in read_dispatches(it, len(animations))]
            causes = []
            if (following := animation.fields["next"]) >= len(animations):
                causes.append(f"its next animation, {following}, does not exist, so 0 is played")
            if None in ways:
                causes.append("a state change leads to no animation, and is left out")
            for cause in causes:
                yield LoadWarning(
                    sections.path.name,
                    None,
                    f"animation {number} of moveable {slot}: {cause}",
                    id_of("object", slot),
                    id_of("animation", number),
                    is_harmless=True,
                )


def _animations(moveable: Chunk) -> list[StoredAnimation]:
    return [stored_animation(it) for it in split(moveable, 1)[1] if it.name in FIELDS]
