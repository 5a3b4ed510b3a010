"""What is drawn with entities in Play: flames, embers, a hammer's head and bolts of lightning."""

from collections.abc import Iterator

import numpy as np

from editor.render.batches import NO_TINT, MeshInstance
from editor.render.scene import (
    Marks,
    billboard_instance,
    item_instances,
    lighting_of,
    placement_matrix,
)
from engine.game.rooms import RoomGame
from engine.game.views import RoomEntityView
from engine.model.base import NEUTRAL_LIGHT
from engine.model.objects import first_animation

_GLOWING = NEUTRAL_LIGHT * 3 // 2, NO_TINT
_BOLT_COLOUR = (0.85, 0.92, 1.0, 0.9)
_BOLT_BENDS, _BOLT_SWAY, _BOLT_WIDTH = 10, 150, 18


def figure_meshes(game: RoomGame, entity: RoomEntityView) -> Iterator[MeshInstance]:
    """Yield the meshes of an entity's figures. Those that are no part of it glow."""
    for figure in game.figures_of(entity):
        obj = game.project.objects.get(figure.object)
        if obj and obj.billboards:
            picture = obj.billboards[figure.frame % len(obj.billboards)]
            yield billboard_instance(picture, figure.position, *_GLOWING)
        elif obj:
            own = obj.animations.get(figure.animation)
            room = game.terrain.rooms.get(entity.room)
            lit = lighting_of(room, figure.position, None) if own else _GLOWING
            animation = own or first_animation(obj)
            frame = animation.frames[figure.frame % len(animation.frames)]
            placement = placement_matrix(figure.position, figure.yaw, obj.scale)
            yield from item_instances(obj, animation, frame, placement, *lit)


def bolt_marks(game: RoomGame) -> Iterator[Marks]:
    """Yield each bolt as two crossed ribbons, with other bends on every tick."""
    for start, end in game.bolts():
        path = np.linspace(start, end, _BOLT_BENDS + 1)
        sway = np.random.default_rng(game.tick).uniform(-1, 1, (_BOLT_BENDS - 1, 3))
        path[1:-1] += sway * _BOLT_SWAY
        for across in np.eye(3)[[0, 2]] * _BOLT_WIDTH:
            left, right = path - across, path + across
            strip = (left[:-1], right[:-1], right[1:], left[:-1], right[1:], left[1:])
            yield Marks(np.stack(strip, axis=1).reshape(-1, 3), _BOLT_COLOUR)
