"""Edits of the samples, each a function of a project, for two people to make."""

from functools import reduce

from msgspec.structs import replace

from editor.edits.level import rooms, sectors, things, triggers
from editor.edits.level.placeables import Placeable, PlaceableKind, place_in_level
from editor.edits.objects import frames
from editor.edits.paths import in_animation, in_level, in_object, setting
from engine.model.animation import Pose, Sprite
from engine.model.base import frozen
from engine.model.keyframes import sample_keyframes
from engine.model.trigger import TriggerKind


def edited(project, *edits):
    return reduce(lambda so_far, edit: edit(so_far), edits, project)


def on_level(change, *arguments, **options):
    def edit(project):
        level = project.levels.first().id
        return in_level(level, lambda old: change(old, *arguments, **options))(project)

    return edit


def shape(change, room, cells, *arguments):
    return on_level(sectors.reshape, room, lambda old: change(old, cells, *arguments))


def floor(room, *cells, by=1):
    return shape(sectors.move_floor, room, cells, by)


def place(name, room, cell, kind="wolf", what=PlaceableKind.ITEM):
    def edit(project):
        stock = Placeable(
            what, project.objects[kind].name if what is PlaceableKind.ITEM else what, kind
        )
        return on_level(lambda old: place_in_level(project, old, stock, name, room, cell))(project)

    return edit


def light(name, room, cell):
    return place(name, room, cell, what=PlaceableKind.LIGHT)


def remove(*names):
    return on_level(things.remove_things, names)


def pad(name, room, cell, target):
    def change(level):
        level = triggers.paint_trigger(level, name, TriggerKind.PAD, room, [cell])
        aimed = triggers.add_item_action(level.triggers[name], target)
        return replace(level, triggers=level.triggers.put(aimed))

    return on_level(change)


def move_room(room, **how):
    return on_level(rooms.move_room, room, **how)


def frame(kind, animation, *numbers, **fields):
    return in_animation(
        kind, animation, lambda old: frames.change_frames(old, numbers, setting(**fields))
    )


def insert(kind, animation, at, image=""):
    """With an image a new sprite, and otherwise the pose that is there once more."""

    def change(takes):
        like = takes[at].frame
        picture = like.picture if isinstance(like.picture, Pose) else Sprite(image)
        return [
            *takes[:at],
            frames.NewFrame(replace(like, picture=picture, commands=())),
            *takes[at:],
        ]

    return rearrange(kind, animation, change)


def delete(kind, animation, at):
    return rearrange(kind, animation, lambda takes: takes[:at] + takes[at + 1 :])


def rearrange(kind, animation, change):
    def edit(old):
        return frames.replace_frames(
            old, animation, change(frames.numbered_frames(old.animations[animation]))
        )

    return in_object(kind, edit)


def pose(kind, animation, at):
    def change(old):
        keyframes = sample_keyframes(old.keyframes, range(len(old.frames)))
        angles = keyframes.angles.copy()
        angles[at, 1] += 999
        return replace(old, keyframes=replace(keyframes, angles=frozen(angles)))

    return in_animation(kind, animation, change)
