"""What names a frame goes on naming it, and poses survive being rearranged."""

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.objects import boxes, poses, sequences
from editor.edits.objects.boxes import BoxKind, BoxSlot
from engine.model.animation import (
    Animation,
    Attack,
    Box,
    Frame,
    Link,
    Loop,
    Marker,
    Sprite,
    Transition,
)
from engine.model.base import Table
from engine.model.bone_boxes import as_posed
from engine.model.commands import PlaySound, Quake
from engine.model.fighter import Cancel
from engine.model.objects import Object
from engine.model.posing import bone_matrices, rotations
from formats.opening import open_path
from tests.builders import starter


def spelt(letters="abcdef", **fields):
    """An object whose `move` has a frame for each letter, and whose `idle` leads to its third."""
    move = Animation("move", "move", frames=tuple(Frame(Sprite(it), 4) for it in letters), **fields)
    idle = Animation("idle", "idle", frames=move.frames[:1], next=Link("move", 2))
    return Object("it", "It", animations=Table([move, idle]))


def letters_of(kind, first=0, last=99):
    return "".join(it.picture.image for it in kind.animations["move"].frames[first : last + 1])


def windows_of(kind, field="transitions"):
    return [letters_of(kind, it.first, it.last) for it in getattr(kind.animations["move"], field)]


def pose_of(kind, name, frame):
    animation = kind.animations[name]
    return bone_matrices(kind.bones, animation.keyframes, animation.frames[frame].picture.tick)


def is_same_pose(one, other):
    return np.allclose(one[:, :3, 3], other[:, :3, 3], atol=12) and np.allclose(
        one[:, :3, :3], other[:, :3, :3], atol=0.05
    )


@pytest.mark.parametrize(
    ("edit", "arguments", "order", "marked", "windows"),
    [
        (sequences.insert_copies, ([0, 1],), "ababcdef", "c", ["babcd"]),
        (sequences.insert_copies, ([3],), "abcddef", "c", ["bcd"]),
        (sequences.delete_frames, ([0, 3],), "bcef", "c", ["bc"]),
        (sequences.delete_frames, ([1, 2, 3],), "aef", "e", ["e"]),
        (sequences.delete_frames, ([1, 2, 3, 4, 5],), "a", "a", ["a"]),
        (sequences.reverse_frames, (range(6),), "fedcba", "c", ["dcb"]),
        (sequences.move_frames, ([1, 2, 3], 3), "aefbcd", "c", ["bcd"]),
        (sequences.move_frames, ([5], 2), "abfcde", "c", ["b", "cd"]),
    ],
)
def test_markers_windows_and_links_follow_their_frames(edit, arguments, order, marked, windows):
    kind = spelt(
        landframe=Marker(2),
        transitions=(Transition(1, 1, 3, Link("move", 2)),),
        cancels=(Cancel(("attack",), "idle", 1, 3),),
    )
    kind = edit(kind, "move", *arguments)
    move = kind.animations["move"]
    assert letters_of(kind) == order
    named = (move.landframe, move.transitions[0].to, kind.animations["idle"].next)
    assert [order[each.frame] for each in named] == [marked] * 3
    assert windows_of(kind) == windows_of(kind, "cancels") == windows


def test_a_window_that_ends_past_the_end_still_does():
    kind = spelt(transitions=(Transition(1, 4, 6, Link("idle")),), loop=Loop(2, 5))
    move = sequences.insert_copies(kind, "move", [0, 5]).animations["move"]
    assert (move.transitions[0].first, move.transitions[0].last) == (4, 8)
    move = sequences.delete_frames(kind, "move", [0, 4]).animations["move"]
    assert (move.transitions[0].last, move.loop) == (4, Loop(1, 3))


def test_a_quake_is_not_broken_in_two():
    kind = spelt()
    frames = [replace(it, commands=(Quake(),)) for it in kind.animations["move"].frames[:2]]
    kind = replace(kind, animations=Table([Animation("move", "move", frames=tuple(frames))]))
    frames = sequences.insert_copies(kind, "move", [0]).animations["move"].frames
    assert [frame.commands for frame in frames] == [(Quake(),)] * 3


@pytest.mark.parametrize(("ticks", "delays"), [(24, [8, 8, 8]), (7, [2, 3, 2]), (1, [1, 1, 1])])
def test_retimed_sprites_share_the_new_length(ticks, delays):
    frames = sequences.retime(spelt(), "move", [1, 2, 3], ticks).animations["move"].frames
    assert [frame.delay for frame in frames] == [4, *delays, 4, 4]


@pytest.mark.parametrize("ticks", [1, 5, 43])
def test_a_retimed_skeleton_keeps_its_last_pose_and_each_sound_once(ticks):
    hero = starter().objects["hero"]
    new = sequences.retime(hero, "run", range(22), ticks)
    run = new.animations["run"]
    assert [frame.picture.tick for frame in run.frames] == list(range(ticks))
    assert is_same_pose(pose_of(new, "run", -1), pose_of(hero, "run", -1))
    steps = [
        number for number, frame in enumerate(run.frames) if PlaySound("step") in frame.commands
    ]
    assert steps == {1: [0], 5: [1, 3], 43: [1, 23]}[ticks]


def test_reversed_and_pasted_poses_look_as_they_did():
    hero = starter().objects["hero"]
    clip = sequences.copy_frames(hero.animations["jump"], [3, 4, 5])
    new = sequences.paste_frames(sequences.reverse_frames(hero, "run", range(22)), "run", 22, clip)
    wanted = [("run", 21 - n) for n in range(22)] + [("jump", n) for n in (3, 4, 5)]
    for number, (name, frame) in enumerate(wanted):
        assert is_same_pose(pose_of(new, "run", number), pose_of(hero, name, frame))


def test_a_mirrored_pose_has_each_limb_where_the_other_was():
    hero = starter().objects["hero"]
    mirrored = poses.mirror(hero.animations["run"], hero, range(22))
    before = pose_of(hero, "run", 4)
    after = pose_of(replace(hero, animations=Table([mirrored])), "run", 4)
    names = [bone.name for bone in hero.bones]
    for bone in ("forearm", "shin"):
        left, right = names.index(f"left {bone}"), names.index(f"right {bone}")
        assert np.allclose(after[left, :3, 3], before[right, :3, 3] * (-1, 1, 1), atol=1)
        assert not np.allclose(after[left, :3, 3], before[left, :3, 3], atol=30)


def test_mirroring_swaps_legs_whose_shoulders_hang_from_the_spine(shared):
    wolf = open_path(shared / "tr1/levels/rando_TEST1.PHD").project.objects["object-7"]
    walk = wolf.animations["animation-3"]
    before, after = walk.keyframes, poses.mirror(walk, wolf, range(len(walk.frames))).keyframes
    right_foreleg, left_foreleg = slice(7, 11), slice(11, 15)
    assert np.array_equal(after.angles[:, left_foreleg, 0], before.angles[:, right_foreleg, 0])


def test_interpolation_turns_a_bone_evenly():
    hero = starter().objects["hero"]
    run = hero.animations["run"]
    still = replace(run, keyframes=replace(run.keyframes, angles=run.keyframes.angles * 0))
    turned = poses.rotate_bone(still, hero, [4], 0, rotations((0, 24576, 0)))
    angles = poses.interpolate(turned, hero, 0, 4).keyframes.angles
    assert angles[:6, 0, 1].tolist() == [0, 6144, 12288, 18432, 24576, 0]


def test_a_box_that_rides_a_bone_starts_where_it_was_and_goes_along():
    hero, slot = starter().objects["hero"], BoxSlot(BoxKind.ATTACK, 0)
    shin = [bone.name for bone in hero.bones].index("left shin")
    x, y, z = pose_of(hero, "run", 0)[shin, :3, 3].round().astype(int).tolist()
    knee = Box(z - 20, z + 20, y - 20, y + 20, x - 20, x + 20)
    run = boxes.add_box(hero.animations["run"], range(22), slot.kind, knee, 10)
    run = boxes.attach_box_to_bone(run, hero, 0, range(22), slot, "left shin")
    assert as_posed(hero, run, run.frames[0]).attacks == (Attack(knee, 10),)
    for number in (5, 11, 16):
        box = as_posed(hero, run, run.frames[number]).attacks[0].box
        corner = pose_of(hero, "run", number)[shin, :3, 3] - 20
        assert np.allclose((box.left, box.bottom, box.back), corner, atol=2)
