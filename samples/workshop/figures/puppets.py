"""Jointed figures made of blocks, and animations made from a few poses."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from engine.model.animation import Animation, Attack, Frame, Keyframes, Link, Pose, Transition
from engine.model.art import Mesh
from engine.model.base import FULL_TURN, Id, Point, frozen
from engine.model.commands import Command
from engine.model.objects import Bone
from engine.model.posing import bone_matrices, posed_vertices

Posture: TypeAlias = Mapping[str, float | tuple[float, float, float]]
"""Degrees by bone name. One number turns about X: a hanging limb back, an upright one forward.
The names "lift" and "ahead" move the whole figure, from where its anchor has it."""
Anchor: TypeAlias = Literal["lowest", "highest", "root"]
"""The point of a figure that is level with its position."""

_SPACING = 2
_CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])
_SIDES = ((3, 7, 6, 2), (0, 4, 5, 1), (2, 6, 4, 0), (7, 3, 1, 5), (3, 2, 0, 1), (6, 7, 5, 4))


class Block(NamedTuple):
    tile: Id
    size: Point
    centre: Point = (0, 0, 0)
    taper: float = 1
    """How wide the bottom is, as a share of the top."""


def bone(name: str, parent: int, offset: Point, *blocks: Block) -> Bone:
    vertices, faces, tiles = [], list[list[int]](), list[Id]()
    for number, block in enumerate(blocks):
        corners = _CORNERS * block.size / 2
        corners[_CORNERS[:, 1] < 0] *= (block.taper, 1, block.taper)
        vertices.append(np.round(corners + block.centre))
        faces += [[8 * number + corner for corner in side] for side in _SIDES]
        tiles += [block.tile] * len(_SIDES)
    nothing = frozen([])
    mesh = Mesh(frozen(np.concatenate(vertices)), frozen(faces), tuple(tiles), nothing, nothing)
    return Bone(name, parent, offset, mesh)


def mirrored(posture: Posture) -> Posture:
    """The same posture on the other side of the body."""

    def opposite(name: str) -> str:
        return " ".join({"left": "right", "right": "left"}.get(w, w) for w in name.split())

    return {
        opposite(name): (turn[0], -turn[1], -turn[2]) if isinstance(turn, tuple) else turn
        for name, turn in posture.items()
    }


class Puppet(NamedTuple):
    bones: tuple[Bone, ...]

    def animate(
        self,
        name: str,
        state: int,
        postures: Mapping[int, Posture],
        then: str = "",
        ways: Mapping[Any, str] | None = None,
        commands: Mapping[int, Command] | None = None,
        attacks: Mapping[int, Attack] | None = None,
        anchor: Anchor = "lowest",
        **fields: Any,
    ) -> Animation:
        """`postures` are by tick, and the last one's tick is the length.

        It goes on to `then`, or else repeats. `ways` are transitions that are open on every frame.
        """
        ticks, commands, attacks = max(postures), commands or {}, attacks or {}
        always = [Transition(goal, 0, ticks, Link(_id(to))) for goal, to in (ways or {}).items()]
        return Animation(
            _id(name),
            name,
            state=int(state),
            next=fields.pop("next", Link(_id(then or name))),
            transitions=(*fields.pop("transitions", ()), *always),
            frames=tuple(
                Frame(
                    Pose(tick),
                    attacks=(attacks[tick],) if tick in attacks else (),
                    commands=(commands[tick],) if tick in commands else (),
                )
                for tick in range(ticks)
            ),
            keyframes=self._keyframes(postures, range(0, ticks + _SPACING, _SPACING), anchor),
            **fields,
        )

    def _keyframes(
        self, postures: Mapping[int, Posture], ticks: Sequence[int], anchor: Anchor
    ) -> Keyframes:
        given = np.array([self._numbers(posture) for posture in postures.values()])
        keys = np.array([np.interp(ticks, list(postures), column) for column in given.T]).T
        angles = frozen(np.round(keys[:, 2:] * FULL_TURN / 360).reshape(len(ticks), -1, 3))
        roots, bounds = [], []
        for (lift, ahead), turns in zip(np.round(keys[:, :2]), angles, strict=True):
            alone = Keyframes(1, frozen([(0, 0, 0)]), frozen([turns]), frozen([[0] * 6]))
            points = np.round(posed_vertices(self.bones, bone_matrices(self.bones, alone, 0)))
            level = {"lowest": points[:, 1].min(), "highest": points[:, 1].max(), "root": 0}
            roots.append((0, lift - level[anchor], ahead))
            points += roots[-1]
            bounds.append(np.column_stack([points.min(axis=0), points.max(axis=0)]).ravel())
        return Keyframes(_SPACING, frozen(roots), angles, frozen(bounds))

    def _numbers(self, posture: Posture) -> list[object]:
        turns = (posture.get(each.name, 0) for each in self.bones)
        angles = (turn if isinstance(turn, tuple) else (turn, 0, 0) for turn in turns)
        shift = (posture.get(name, 0) for name in ("lift", "ahead"))
        return [*shift, *(angle for three in angles for angle in three)]


def _id(name: str) -> Id:
    return name.replace(" ", "-")
