"""Reading a level's models with their animations, sprite sequences and static meshes."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from msgspec.structs import replace

from engine.model.animation import Animation, Box, Frame, Keyframes, Pose, Transition
from engine.model.art import Mesh
from engine.model.commands import Command
from engine.model.objects import Bone, Object, Scenery
from formats.progress import Progress, with_progress
from formats.tr.animations import (
    SPEED_UNIT,
    AnimationNumbering,
    decode_command,
    owned_animations,
    split_commands,
)
from formats.tr.container import Sections
from formats.tr.game_objects import game_object
from formats.tr.heroine import bone_names
from formats.tr.ids import id_of
from formats.tr.keyframes import decode_keyframes
from formats.tr.layout import Records
from formats.tr.read_art import read_billboard, read_mesh
from formats.tr.space import flip_point

POP, PUSH = 1, 2
NOT_SOLID = 1


@cache
def _plain_frame(tick: int) -> Frame:
    return Frame(Pose(tick))


class ObjectReader:
    def __init__(self, sections: Sections) -> None:
        self._sections = sections
        self._commands: list[int] = sections.commands.tolist()
        self._changes: list[tuple[int, int, int]] = sections.state_changes.tolist()
        self._dispatches: list[tuple[int, int, int, int]] = sections.dispatches.tolist()
        self._mesh: Callable[[int], Mesh] = cache(partial(read_mesh, sections))

    def objects(self, progress: Progress) -> Iterator[Object]:
        sections = self._sections
        models = with_progress(sections.models, "Reading objects", progress)
        for model, owned in zip(models, owned_animations(sections), strict=True):
            yield self._model(model, owned)
        modelled = set(sections.models["id"].tolist())
        for number, negative_length, first in sections.sprite_sequences.tolist():
            if number not in modelled:
                pictures = range(first, first - negative_length)
                billboards = tuple(read_billboard(sections, picture) for picture in pictures)
                yield game_object(number, sections.game, billboards=billboards)

    def scenery(self) -> Iterator[Scenery]:
        for number, mesh, _, edges, flags in self._sections.static_meshes.tolist():
            left, right, top, bottom, back, front = edges.tolist()
            solid = None if flags & NOT_SOLID else Box(back, front, -bottom, -top, left, right)
            yield Scenery(id_of("scenery", number), f"Static {number}", self._mesh(mesh), solid)

    def _model(self, model: Records, owned: range) -> Object:
        number, bone_count, first_mesh, tree, _, _ = model.tolist()
        numbering = AnimationNumbering(self._sections, owned)
        animations = [self._animation(each, numbering, bone_count) for each in owned]
        bones = self._bones(first_mesh, bone_names(number, bone_count), tree)
        return game_object(number, self._sections.game, bones, animations)

    def _bones(self, first_mesh: int, names: list[str], tree: int) -> Iterator[Bone]:
        """Yield a model's bones. Each one's parent is the one before, or a popped one."""
        if names:
            yield Bone(names[0], -1, (0, 0, 0), self._mesh(first_mesh))
        stack: list[int] = []
        for bone in range(1, len(names)):
            flags, *offset = self._sections.mesh_tree[tree + 4 * (bone - 1) :][:4].tolist()
            parent = stack.pop() if flags & POP and stack else bone - 1
            if flags & PUSH:
                stack.append(parent)
            yield Bone(names[bone], parent, flip_point(offset), self._mesh(first_mesh + bone))

    def _animation(self, number: int, numbering: AnimationNumbering, bone_count: int) -> Animation:
        record = self._sections.animations[number]
        row = dict(zip(record.dtype.names, record.tolist(), strict=True))
        first = row["first_frame"]
        frames = [_plain_frame(tick) for tick in range(row["last_frame"] - first + 1)]
        at_end: list[Command] = []
        for words in split_commands(self._commands, row["first_command"], row["command_count"]):
            frame, command = decode_command(words)
            if command and frame is None:
                at_end.append(command)
            elif command and frame is not None and 0 <= frame - first < len(frames):
                shown = frames[frame - first]
                frames[frame - first] = replace(shown, commands=(*shown.commands, command))
        changes = self._changes[row["first_change"] :][: row["change_count"]]
        return Animation(
            numbering.id_of(number),
            name="",
            state=row["state"],
            speed=row["speed"] / SPEED_UNIT,
            acceleration=row["acceleration"] / SPEED_UNIT,
            next=numbering.link(row["next_animation"], row["next_frame"]),
            end_commands=tuple(at_end),
            transitions=tuple(
                Transition(goal, low - first, high - first, numbering.link(target, frame))
                for goal, count, start in changes
                for low, high, target, frame in self._dispatches[start : start + count]
            ),
            frames=tuple(frames),
            keyframes=self._keyframes(row, len(frames), bone_count),
        )

    def _keyframes(self, row: dict[str, int], ticks: int, bones: int) -> Keyframes | None:
        words, game = self._sections.keyframes[row["keyframes"] // 2 :], self._sections.game
        return decode_keyframes(words, row["spacing"], row["keyframe_size"], ticks, bones, game)
