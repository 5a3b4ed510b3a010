"""Whatever is done to frames, saving and opening again gives the edited model."""

import random
from functools import partial

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.objects import boxes, frames, platforms, poses, sequences
from editor.edits.objects.boxes import BoxKind, BoxSlot
from editor.edits.objects.frames import MarkerKind
from editor.edits.objects.offsets import shift_offset
from editor.edits.paths import setting
from engine.model.animation import Attack, Box, Link, Motion, Platform, Style
from engine.model.base import Table
from engine.model.commands import Launch
from engine.model.posing import rotations
from formats.opening import open_path
from tests.formats.openbor.comparing import fields


def some_frames(dice, animation):
    first = dice.randrange(len(animation.frames))
    return range(first, dice.randint(first + 1, min(first + 5, len(animation.frames))))


def rearranged(dice, kind, animation):
    numbers, count = some_frames(dice, animation), len(animation.frames)
    donor = dice.choice([each for each in kind.animations if each.frames])
    clip = sequences.copy_frames(donor, some_frames(dice, donor))
    clip = replace(clip, frames=tuple(replace(frame, commands=()) for frame in clip.frames))
    edits = [
        partial(sequences.insert_copies, numbers=numbers),
        partial(sequences.move_frames, numbers=numbers, to=dice.randint(0, count - len(numbers))),
        partial(sequences.reverse_frames, numbers=numbers),
        partial(sequences.retime, numbers=numbers, ticks=dice.randint(1, 30)),
        partial(sequences.paste_frames, place=dice.randint(0, count), copied=clip),
        partial(sequences.delete_frames, numbers=numbers if len(numbers) < count else ()),
    ]
    return dice.choice(edits)(kind, animation.id)


def redrawn(dice, kind, animation):
    numbers, onto = some_frames(dice, animation), some_frames(dice, animation)
    frame, slot = animation.frames[numbers[0]], BoxSlot(dice.choice(list(BoxKind)), 0)
    box = Box(3, dice.randint(9, 40), 5, 30, -2, dice.randint(1, 6))
    blow = Attack(box, 7, dice.choice(["normal", "burn", "attack3"]), 1, knockback=Launch(2, 0.5))
    changes = [
        setting(delay=frame.delay + 3),
        setting(picture=replace(frame.picture, style=dice.choice([None, Style(128, turn=90)]))),
        setting(attacks=dice.choice([(), (blow,), (*frame.attacks, blow)])),
        setting(motion=dice.choice([None, Motion(4), Motion(0, 1, 2, 30)])),
        setting(platform=dice.choice([None, Platform(-5, 3, 0, 0, 20, 20, 10, 15)])),
        partial(shift_offset, x=2, y=-3),
    ]
    edits = [
        *(partial(frames.change_frames, frames=numbers, change=change) for change in changes),
        partial(boxes.add_box, frames=numbers, kind=slot.kind, box=box, damage=5),
        partial(boxes.extend_box, slot=slot, run=numbers, onto=onto),
        partial(boxes.move_edges, frames=numbers, slot=slot, by={"front": 4, "left": -3}),
        partial(boxes.fit_bodies, position=0, outlines=dict.fromkeys(numbers, Box(-9, 9, 0, 50))),
        partial(platforms.reshape_platform, frames=numbers, by={"far_left": 4, "height": 3}),
        partial(frames.place_marker, kind=dice.choice(list(MarkerKind)), frame=onto[0], rise=3),
        partial(frames.place_loop, first=onto[0], last=onto[-1]),
    ]
    return replace(kind, animations=kind.animations.put(dice.choice(edits)(animation)))


def posed(dice, kind, animation):
    numbers = some_frames(dice, animation)
    keys, bone = poses.nearest_keyframes(animation, numbers), dice.randrange(len(kind.bones))
    edits = [
        partial(poses.rotate_bone, keys=keys, bone=bone, turn=rotations((5000, -900, 0))),
        partial(poses.move_root, keys=keys, by=(5, -20, 7)),
        partial(poses.mirror, numbers=numbers),
        partial(poses.interpolate, first=0, last=max(keys[-1], 1)),
        partial(poses.space_keyframes, spacing=dice.randint(1, 4)),
    ]
    return replace(kind, animations=kind.animations.put(dice.choice(edits)(animation, kind)))


def edited(project, edits, rounds):
    dice, objects = random.Random(3), []
    for kind in project.objects:
        for _ in range(rounds if kind.roles else 0):
            animation = dice.choice([each for each in kind.animations if each.frames])
            kind = dice.choice(edits)(dice, kind, animation)
        objects.append(kind)
    return replace(project, objects=Table(objects))


@pytest.mark.parametrize("name", ["beats-of-rage", "double-dragon"])
def test_any_frame_edits_to_any_real_model_read_back_the_same(shared, tmp_path, name):
    source = open_path(shared / "openbor/modules" / name)
    project = edited(source.project, (rearranged, redrawn), rounds=10)
    source.write(project, tmp_path / "it.pak", as_pak=True)
    reread = open_path(tmp_path / "it.pak").project.objects
    for obj in project.objects:
        assert fields(reread[obj.id].animations) == fields(obj.animations)


def test_any_frame_and_pose_edits_to_a_real_level_read_back_the_same(shared, tmp_path):
    source = open_path(original := shared / "tr1/levels/rando_TEST1.PHD")
    project = edited(source.project, (rearranged, posed), rounds=12)
    source.save(project, tmp_path / "it.phd")
    saved = open_path(tmp_path / "it.phd")
    assert saved.project.objects == project.objects
    # The original game has such numbers built in: it stands the heroine on frame 185.
    firsts = saved.sections.animations["first_frame"]
    assert np.array_equal(firsts, open_path(original).sections.animations["first_frame"])
    assert firsts[11] == 185


def test_an_animation_is_added_in_the_middle_of_a_level(shared, tmp_path):
    source = open_path(shared / "tr1/levels/rando_TEST1.PHD")
    heroine = source.project.objects["object-0"]
    new = replace(heroine.animations["animation-0"], id="animation-160", next=Link("animation-160"))
    longer = replace(heroine, animations=heroine.animations.put(new))
    project = replace(source.project, objects=source.project.objects.put(longer))
    source.save(project, tmp_path / "it.phd")
    saved = open_path(tmp_path / "it.phd").project.objects
    assert replace(saved["object-0"].animations[new.id], name=new.name, role=new.role) == new
    for obj in project.objects.without("object-0"):
        assert [it.keyframes for it in saved[obj.id].animations] == [
            it.keyframes for it in obj.animations
        ]
