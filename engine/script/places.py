"""Finds the file and the line of code that is written inside a model's or a stage's text."""

import re
from functools import cached_property

from engine.model.animation import Animation
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.scripts import Hook
from engine.model.stage import Stage
from engine.script.errors import Place
from engine.script.tokens import plain_line_ends

_ANIMATION, _END_OF_COPIES = "@animation ", "@end_animation"
_COMMAND = re.compile(r"[ \t]*(@cmd|frame)[ \t]([^#]*)", re.IGNORECASE)


class SourcePlaces:
    """The lines of an object's or a stage's file, as it was read.

    Code that the text lacks, since it was added later, is given the nearest line that is known.
    """

    def __init__(self, owner: Object | Stage) -> None:
        self._owner = owner
        self.file = (owner.file if isinstance(owner, Object) else "") or owner.id

    def of_hook(self, hook: Hook) -> Place:
        """Return where a hook's code begins, or else the line that names its file."""
        if not hook.file:
            return self.of_code(hook.code)
        event, name = hook.event.lower(), hook.file.rpartition("/")[2]
        for number, line in enumerate(self._layout[0], 1):
            if line.lower().lstrip().startswith(event) and name in line.lower():
                return Place(self.file, number)
        return Place(self.file)

    def of_code(self, code: str, animation: Id = "") -> Place:
        """Return where an `@script` block begins, at or after the start of an animation."""
        start = self._layout[1].get(animation, 0)
        text = plain_line_ends("".join(self._layout[0][start:]))
        body = plain_line_ends(code)
        found = re.search(
            rf"(?i:@script)\s*({re.escape(body.strip())})\s*(?i:@end_script|\Z)", text
        )
        if found is None:
            return Place(self.file, start + 1 if animation in self._layout[1] else 0)
        blank_lines = body[: len(body) - len(body.lstrip())].count("\n")
        return Place(
            self.file, max(start + 1 + text.count("\n", 0, found.start(1)) - blank_lines, 1)
        )

    def of_animation(self, animation: Animation) -> Place:
        start = self._layout[1].get(animation.id)
        return Place(self.file, 0 if start is None else start + 1)

    def of_calls(self, animation: Animation, calls: list[tuple[int, str]]) -> list[Place]:
        """Return the line of each of an animation's `@cmd` calls, given its frame and its text."""
        first = self.of_animation(animation)
        written: dict[str, list[tuple[int, int]]] = {}
        frame = 0
        for offset, line in enumerate(animation.source if first.line else ()):
            if found := _COMMAND.match(line):
                if found[1].lower() == "frame":
                    frame += 1
                else:
                    written.setdefault("".join(found[2].split()), []).append((frame, offset))
        places = []
        for frame, text in calls:
            lines = written.get("".join(text.partition("#")[0].split()), [])
            nearest = min(lines, key=lambda it: abs(it[0] - frame), default=(0, 0))
            if len(lines) > 1:
                lines.remove(nearest)
            places.append(Place(self.file, first.line + nearest[1]))
        return places

    @cached_property
    def _layout(self) -> tuple[list[str], dict[Id, int]]:
        """The file's lines, and the index at which each animation's begin."""
        owner = self._owner
        if isinstance(owner, Stage):
            return list(owner.source), {}
        lines: list[str] = []
        starts: dict[Id, int] = {}
        end_of_animation = 0
        for line in owner.source:
            if line.startswith(_ANIMATION):
                if animation := owner.animations.get(line[len(_ANIMATION) :].strip()):
                    starts[animation.id] = len(lines)
                    lines += animation.source
                end_of_animation = len(lines)
            elif line.strip() == _END_OF_COPIES:
                del lines[end_of_animation:]
            else:
                lines.append(line)
        return lines, starts
