"""Checking a level's counts against the limits before anything is built from them.

A few bytes can name a great deal: 65,535 frames, or one long list for every box.
"""

from pathlib import Path

import numpy as np

from formats import limits
from formats.limits import Limit
from formats.tr.container import Sections, layout_for
from formats.tr.games import Game
from formats.tr.layout import NONE_16, PAGE_SIZE, Records
from formats.tr.navigation import LAST_OVERLAP, LIST_OFFSET

_ANIMATIONS = Limit(20_000, "animations")
_TRANSITIONS = Limit(200_000, "state changes")
_COMMANDS = Limit(200_000, "animation commands")
_MESHES = Limit(20_000, "bones and static meshes")
_BONE_TRACKS = Limit(100_000, "bones, counted once for each of their animations")
_BONE_POSES = Limit(10_000_000, "bones, counted once for each of their keyframes")
_TEXTURES = Limit(200_000, "textures and sprites")
_OVERLAPS = Limit(1_000_000, "overlaps")
_IN_BLOCK = Limit(100_000, "records in its TRXJ block")
_BOXES = Limit(32_768, "boxes")


def require_few_rooms(content: bytes, path: Path) -> None:
    """Check the room count before parsing, which would be slow with too many rooms."""
    # Later games have two palettes before the pages, and each page again in 16 bits.
    pages, depth = (4, 1) if layout_for(content, path).game is Game.TR1 else (4 + 256 * 7, 3)
    at = pages + 8 + int.from_bytes(content[pages : pages + 4], "little") * depth * PAGE_SIZE**2
    limits.ROOMS.require(int.from_bytes(content[at : at + 2], "little"), path)


def require_within_limits(sections: Sections, path: Path) -> None:
    animations, changes = sections.animations, sections.state_changes
    lengths = animations["last_frame"].astype(int) - animations["first_frame"] + 1
    dispatches = np.cumsum([0, *np.maximum(changes["dispatch_count"], 1).tolist()])
    first = animations["first_change"].astype(int)
    spans = np.minimum([first, first + animations["change_count"]], len(changes))
    pictures = np.maximum(-sections.sprite_sequences["negative_length"].astype(int), 0).sum()
    bones = _bones_of_animations(sections)
    for limit, count in (
        (limits.SECTORS, sum(len(room.sectors) for room in sections.rooms)),
        (limits.ITEMS, len(sections.items_) + len(sections.cameras) + len(sections.sound_sources)),
        (limits.OBJECTS, len(sections.models) + len(sections.sprite_sequences)),
        (limits.FRAMES, np.maximum(lengths, 0).sum()),
        (_ANIMATIONS, len(animations)),
        (_TRANSITIONS, (dispatches[spans[1]] - dispatches[spans[0]]).sum()),
        (_COMMANDS, np.minimum(animations["command_count"], len(sections.commands)).sum()),
        (_MESHES, sections.models["mesh_count"].sum() + len(sections.static_meshes)),
        (_BONE_TRACKS, bones.sum()),
        (_BONE_POSES, bones @ (np.maximum(lengths, 0) // np.maximum(animations["spacing"], 1) + 2)),
        (_TEXTURES, len(sections.object_textures) + len(sections.sprite_textures) + pictures),
        (_IN_BLOCK, sum(it.records for it in sections.trxj.parts) if sections.trxj else 0),
        (_BOXES, len(sections.boxes)),
        (_OVERLAPS, _listed_overlaps(sections.boxes["overlap"], sections.overlaps)),
    ):
        limit.require(int(count), path)


def _bones_of_animations(sections: Sections) -> Records:
    """Return how many bones each animation poses: those of the model that it follows."""
    models = sections.models[np.argsort(sections.models["animation"], kind="stable")]
    owners = np.searchsorted(models["animation"], np.arange(len(sections.animations)), "right")
    return np.array([0, *models["mesh_count"].tolist()])[owners]


def _listed_overlaps(words: Records, overlaps: Records) -> int:
    """Return the total length of all the boxes' overlap lists."""
    starts = np.minimum(words[words != NONE_16].astype(int) & LIST_OFFSET, len(overlaps))
    ends = np.append(np.flatnonzero(overlaps & LAST_OVERLAP), len(overlaps))
    return int((ends[np.searchsorted(ends, starts)] - starts + 1).sum())
