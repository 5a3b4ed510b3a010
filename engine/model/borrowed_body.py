"""A creature that plays with another object's bones and animations, as the wingless mutants do."""

from msgspec.structs import replace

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
