"""Random edits of every kind, made with the functions that the window's tools call."""

from contextlib import suppress

import numpy as np
from msgspec.structs import replace

from editor.edits import recordings
from editor.edits.level import levels, rooms, stages
from editor.edits.objects import art, gltf_import, library
from editor.edits.paths import Refused, in_level, in_object, in_stage, setting
from engine.model.recording import Hold, Recording, Setup
from engine.model.stage import Spawn
from formats.gltf.reader import read_figure
from formats.source import Feature
from formats.sprites.frames import SpriteFrame, SpriteSequence
from tests.editor.compare import edits
from tests.editor.edits.test_edit_sequences import some_edit
from tests.formats.gltf.files import WAVER


def randomly_edited(project, source, dice, count):
    """Return the project after so many edits that the format of `source` can store."""
    for _ in range(count):
        name = f"new{dice.randrange(10**6)}"
        kinds = [_object_edit, _recording_edit, *[_level_edit, _level_edit] * bool(project.levels)]
        kinds += [_stage_edit] * bool(project.stages)
        with suppress(Refused):
            project = dice.choice([_object_edit, *kinds])(project, source, dice, name)
    return project


def _level_edit(project, source, dice, name):
    level = project.levels.first()
    room = dice.choice(level.rooms.by_id())
    larger = (1, 1, room.size[0] - 1, room.size[1] - 2)
    if dice.random() < 0.2:
        return in_level(level.id, lambda it: rooms.resize_room(it, room.id, larger))(project)
    return some_edit(project, dice, name)(project)


def _object_edit(project, source, dice, name):
    obj = dice.choice([it for it in project.objects.by_id() if _with_frames(it)])
    animation, conventions = dice.choice(_with_frames(obj)), source.conventions
    at = dice.randrange(len(animation.frames))
    image = getattr(animation.frames[at].picture, "image", "")

    def import_art(project):
        if obj.bones:
            imported, _ = gltf_import.import_object(project, read_figure(WAVER), name)
            bare = replace(imported, objects=project.objects)
            slot = next(iter(conventions.slots(bare, imported.objects[name])), "")
            return library.add_object(bare, conventions, imported.objects[name], name, slot).project
        pixels = np.full((4, 4, 4), 255, np.uint8)
        pixels[1:, 1:, :3] = dice.randrange(255)
        reel = SpriteSequence(animation.name, (SpriteFrame(pixels, None, None),))
        how = art.ImportOptions(is_indexed=True)
        return art.import_sprite_sequence(project, conventions, obj.id, reel, how).project

    def copy(project):
        slot = next(iter(conventions.slots(project, obj)), "")
        return library.add_object(project, conventions, obj, name, slot).project

    choices = [edits.insert(obj.id, animation.id, at, image)] * 2 + [import_art, copy]
    choices.append(lambda it: library.rename_object(it, conventions, obj.id, name).project)
    if len(animation.frames) > 1:
        choices.append(edits.delete(obj.id, animation.id, at))
    if obj.behaviour != "hero" and len(project.objects) > 4:
        choices.append(lambda it: library.delete_object(it, obj.id))
    if len(obj.bones) > 1:
        choices.append(edits.pose(obj.id, animation.id, at))
    elif not obj.bones:
        choices.append(edits.frame(obj.id, animation.id, at, delay=dice.randint(1, 99)))
        choices.append(in_object(obj.id, setting(health=dice.randint(1, 999))))
    return dice.choice(choices)(project)


def _with_frames(obj):
    return [it for it in obj.animations if it.frames]


def _stage_edit(project, source, dice, name):
    stage, x = dice.choice(list(project.stages)), dice.randrange(600)
    spawn = Spawn(name, x, dice.choice(project.objects.by_id()).id, 340, 200, alias=name)
    doomed = [it.id for it in dice.sample(stage.entries, min(1, len(stage.entries)))]
    choices = [
        in_stage(stage.id, lambda it: stages.add_entry(it, spawn)),
        in_stage(stage.id, lambda it: stages.add_wall_or_hole(it, name, x, is_wall=x % 2)),
        in_stage(stage.id, lambda it: stages.remove_parts(it, doomed)),
        in_stage(stage.id, setting(time=x + 1)),
    ]
    if Feature.LEVELS not in source.cannot_store:
        choices.append(lambda it: levels.add_level(it, name, stage.id))
        if len(project.stages) > 1:
            choices += [lambda it: levels.move_stage(it, stage.id, dice.choice([-1, 1]))] * 2
            choices.append(lambda it: levels.delete_level(it, stage.id))
    return dice.choice(choices)(project)


def _recording_edit(project, source, dice, name):
    name = dice.choice([name, *(it.id for it in project.recordings.by_id()[:2])])
    if name in project.recordings and dice.random() < 0.5:
        return recordings.delete_recording(name)(project)
    setup = Setup((project.levels.first() or project.stages.first()).id)
    holds = (Hold(frozenset(["jump"]), dice.randint(1, 999)),)
    return recordings.put_recording(Recording(name, name, setup, holds))(project)
