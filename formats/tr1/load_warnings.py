"""Load warnings for faults in a level's bytes that do not show in the model."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from formats.phrases import counted
from formats.source import LoadWarning
from formats.tr1.animations import owned_animations, split_commands
from formats.tr1.container import Sections
from formats.tr1.floor_data import count_triggers
from formats.tr1.ids import id_of
from formats.tr1.layout import NONE_16


def load_warnings_of(sections: Sections, file: str) -> Iterator[LoadWarning]:
    """Yield a warning for each fault that the reader works round, and a save keeps."""
    if lonely := np.flatnonzero(sections.boxes["overlap"] == NONE_16).tolist():
        cause = f"box {lonely[0]} has 0xFFFF for its overlaps, which is read as none"
        if len(lonely) > 1:
            cause += f", as for {counted(len(lonely) - 1, 'other box')}"
        yield LoadWarning(file, None, cause)
    for number, count in Counter(sections.models["id"].tolist()).items():
        if count > 1:
            cause = f"object {number} has {count} models, and only the last is used"
            yield LoadWarning(file, None, cause, id_of("object", number))
    floor_data = sections.floor_data.tolist()
    for number, room in enumerate(sections.rooms):
        starts = set(room.sectors["floor_data"].tolist())
        if any(count_triggers(floor_data, start) > 1 for start in starts):
            cause = f"room {number} has a sector with more than one trigger, and only one counts"
            yield LoadWarning(file, None, cause)
    words = sections.commands.tolist()
    lists = sections.animations[["first_command", "command_count"]]
    for model, owned in zip(
        sections.models["id"].tolist(), owned_animations(sections), strict=True
    ):
        for number in owned:
            first, count = lists[number].tolist()
            if count and (found := len(list(split_commands(words, first, count)))) < count:
                cause = (
                    f"the commands of animation {number} run past the end of their table, so "
                    f"{found} of {count} are read"
                )
                where = id_of("object", model), id_of("animation", number - owned.start)
                yield LoadWarning(file, None, cause, *where)
