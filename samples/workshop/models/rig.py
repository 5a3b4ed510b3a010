"""Rigs of bones, and animations baked from a few postures."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from engine.model.animation import Animation, Attack, Frame, Keyframes, Link, Pose, Transition
from engine.model.base import FULL_TURN, Id, Ints, Point, frozen
from engine.model.commands import Command, PlaySound
from engine.model.objects import Bone
from engine.model.posing import ANGLE_STEP, Floats, bone_matrices, posed_vertices
from samples.workshop.models.foot_placement import Pace, Steps, with_steps
from samples.workshop.models.inverse_kinematics import Limb
from samples.workshop.models.postures import (
    Pin,
    Posture,
    Track,
    bone_angles,
    interpolate,
    scalar_setting,
)
from samples.workshop.models.shapes import Solid, mesh_of, round_to_ints

SIDES = {"left": -1, "right": 1}

_WIDEST_SWING = FULL_TURN // 11
"""A limb that turns further from one keyframe to the next is drawn short between them."""
_SHIFTS = ("aside", "lift", "ahead")
_ON_THE_SPOT = Pace()


def bone(name: str, parent: int, offset: Point, *solids: Solid) -> Bone:
    return Bone(name, parent, offset, mesh_of(*solids))


def id_of(name: str) -> Id:
    return name.lower().replace(" ", "-")


class LimbPart(NamedTuple):
    """The upper or lower half of a limb."""

    name: str
    length: int
    solid: Solid


@dataclass(frozen=True)
class Rig:
    """A skeleton with meshes and limbs, which bakes postures into animations."""

    bones: tuple[Bone, ...]
    limbs: Mapping[str, Limb] = field(default_factory=dict)
    step_sound: Id = ""
    """The sound that ends each of an animation's `steps`."""
    spacing: int = 0
    """The ticks between keyframes, or 0 to choose by how fast the motion is."""

    def with_limbs(
        self, end: str, parent: int, joint: Point, upper: LimbPart, lower: LimbPart, bends: int
    ) -> "Rig":
        """Return the rig with a left and a right limb named `end`. `joint` is the right one's."""
        bones, limbs, (x, y, z) = list(self.bones), dict(self.limbs), joint
        for side, sign in SIDES.items():
            names = f"{side} {upper.name}", f"{side} {lower.name}"
            bones.append(bone(names[0], parent, (sign * x, y, z), upper.solid))
            bones.append(bone(names[1], len(bones) - 1, (0, -upper.length, 0), lower.solid))
            limbs[f"{side} {end}"] = Limb(names, upper.length, lower.length, bends)
        return replace(self, bones=tuple(bones), limbs=limbs)

    def animate(
        self,
        name: str,
        state: int,
        move: Track | Mapping[int, Posture],
        then: str = "",
        *,
        ways: Mapping[Any, str] | None = None,
        sounds: Mapping[int, Id] | None = None,
        commands: Mapping[int, Command] | None = None,
        attacks: Mapping[int, Attack] | None = None,
        pace: Pace = _ON_THE_SPOT,
        steps: Steps | None = None,
        **fields: Any,
    ) -> Animation:
        """Bake an animation that continues with `then`, or loops.

        `ways` maps goal states to animations, as state changes that apply on every frame.
        """
        move = move if isinstance(move, Track) else self.interpolate(move)
        ticks, steps, attacks = move.ticks, steps or {}, attacks or {}
        footfalls = (down for swings in steps.values() for _, down in swings if self.step_sound)
        sounds = {**dict.fromkeys(footfalls, self.step_sound), **(sounds or {})}
        commands = {**{tick: PlaySound(it) for tick, it in sounds.items()}, **(commands or {})}
        always = [Transition(goal, 0, ticks, Link(id_of(to))) for goal, to in (ways or {}).items()]
        return Animation(
            id_of(name),
            name,
            state=int(state),
            speed=pace.speed,
            acceleration=pace.acceleration,
            next=fields.pop("next", Link(id_of(then or name))),
            transitions=(*fields.pop("transitions", ()), *always),
            frames=tuple(
                Frame(
                    Pose(tick),
                    attacks=(attacks[tick],) if tick in attacks else (),
                    commands=(commands[tick],) if tick in commands else (),
                )
                for tick in range(ticks)
            ),
            keyframes=self._keyframes(with_steps(move, pace, steps)),
            **fields,
        )

    def interpolate(self, postures: Mapping[int, Posture], evenly: bool = False) -> Track:
        """Return a motion through `postures`, which are keyed by tick. The last tick is its length.

        A limb that is pinned in two postures in a row stays pinned between them.
        """
        return interpolate({tick: self._solve(each) for tick, each in postures.items()}, evenly)

    def _solve(self, posture: Posture) -> Posture:
        """Return the posture with every angle and shift set to meet its pins, top and bottom."""
        names = [each.name for each in self.bones]
        posture = {**dict.fromkeys((*names, *_SHIFTS), 0), **posture}
        if pins := {name: pin for name, pin in posture.items() if isinstance(pin, Pin)}:
            matrices = self._matrices(posture)
            for name, pin in pins.items():
                first = names.index(self.limbs[name].bones[0])
                joint, frame = matrices[first, :3, 3], matrices[self.bones[first].parent, :3, :3]
                posture.update(self.limbs[name].solve(pin, joint, frame))
        for edge, furthest in (("top", max), ("bottom", min)):
            if edge in posture:
                excess = furthest(self._vertices(posture)[:, 1]) - scalar_setting(posture, edge)
                posture["lift"] = round(scalar_setting(posture, "lift")) - float(excess)
        return posture

    def _keyframes(self, move: Track) -> Keyframes:
        """Return a keyframe for every other tick, or for every tick if the motion is fast."""
        if self.spacing:
            return self._sample(move, self.spacing)
        sparse = self._sample(move, 2)
        is_quick = np.abs(np.diff(sparse.angles, axis=0)).max() > _WIDEST_SWING
        return self._sample(move, 1) if is_quick else sparse

    def _sample(self, move: Track, spacing: int) -> Keyframes:
        ticks = range(0, move.ticks + spacing, spacing)
        postures = [self._solve(move.at(tick)) for tick in ticks]
        roots, angles = zip(*map(self._root_and_angles, postures), strict=True)
        points = map(self._vertices, postures)
        bounds = [np.column_stack([each.min(axis=0), each.max(axis=0)]).ravel() for each in points]
        return Keyframes(spacing, frozen(roots), frozen(angles), frozen(bounds))

    def _root_and_angles(self, posture: Posture) -> tuple[Ints, Ints]:
        degrees = np.array([bone_angles(posture, each.name) for each in self.bones])
        angles = round_to_ints(degrees * FULL_TURN / 360 / ANGLE_STEP) * ANGLE_STEP
        return round_to_ints([scalar_setting(posture, name) for name in _SHIFTS]), angles

    def _matrices(self, posture: Posture) -> Floats:
        root, angles = self._root_and_angles(posture)
        keyframe = Keyframes(1, frozen([root]), frozen([angles]), frozen([[0] * 6]))
        return bone_matrices(self.bones, keyframe, 0)

    def _vertices(self, posture: Posture) -> Ints:
        return round_to_ints(posed_vertices(self.bones, self._matrices(posture)))


def held(posture: Posture, ticks: int = 1) -> Track:
    return Track(ticks, lambda _: posture)
