"""Objects that play with another's body or moves, as wingless mutants and the double do."""

import numpy as np
from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.base import Table, frozen
from engine.model.cache import identity_cache
from engine.model.objects import Bone, Object
from engine.model.posing import bone_spheres


@identity_cache(keep=64)
def with_body(obj: Object, body: Object) -> Object:
    """Return an object with the bones and animations of `body`. Hidden bones still collide."""
    hidden = obj.species.hidden_bones if obj.species else 0
    bones: list[Bone] = list(body.bones)
    for number, (centre, radius) in enumerate(bone_spheres(body.bones)):
        if hidden >> number & 1:
            mesh, (x, y, z) = bones[number].mesh, (round(float(it)) for it in centre)
            unseen = replace(mesh, faces=mesh.faces[:0], tiles=(), ball=(x, y, z, round(radius)))
            bones[number] = replace(bones[number], mesh=unseen)
    return replace(obj, bones=tuple(bones), animations=body.animations, scale=body.scale)


@identity_cache(keep=64)
def with_animations_of(obj: Object, other: Object) -> Object:
    """Return an object with another's animations. It keeps its own bones if they fit those."""
    if len(obj.bones) != len(other.bones):
        return with_body(obj, other)
    return replace(obj, animations=other.animations)


@identity_cache(keep=8)
def with_moves(obj: Object, lender: Object) -> Object:
    """Return an object with the lender's animations, without their commands and attacks."""

    def fitted(animation: Animation) -> Animation:
        frames = tuple(replace(it, commands=(), attacks=()) for it in animation.frames)
        return replace(posed_for(obj, lender, animation), frames=frames, end_commands=())

    return replace(obj, animations=Table(map(fitted, lender.animations)))


def posed_for(obj: Object, lender: Object, animation: Animation) -> Animation:
    """Return one of the lender's animations with its angles on an object's bones.

    Bones are matched by name, or by number if the two share no name.
    """
    if (keys := animation.keyframes) is None:
        return animation
    numbers = {bone.name: number for number, bone in enumerate(lender.bones)}
    order = [numbers.get(bone.name, -1) for bone in obj.bones]
    if max(order, default=0) < 0:
        order = [n if n < len(lender.bones) else -1 for n in range(len(order))]
    with_unturned = np.pad(keys.angles, ((0, 0), (0, 1), (0, 0)))
    return replace(animation, keyframes=replace(keys, angles=frozen(with_unturned[:, order])))
