"""Writing a library's moveables, sprite sequences and statics."""

from collections.abc import Iterator

import numpy as np

from engine.model.objects import Bone, Object, Scenery
from engine.model.posing import bone_spheres
from formats.chunks import Chunk, chunk, floats, leb, lebs, parent, sized_text
from formats.errors import Unstorable
from formats.tr.write_objects import mesh_tree, with_shades
from formats.wad2.limits import BONES
from formats.wad2.patching import replaced, with_list, with_numbers
from formats.wad2.read_animations import FIELDS
from formats.wad2.read_objects import BONE, COLLISION_BOX, MESH, OLD_BONE, static_field_count
from formats.wad2.sections import MOVEABLES, SEQUENCES, STATICS, split
from formats.wad2.vectors import box_chunk
from formats.wad2.write_animations import animation_chunks
from formats.wad2.write_art import ArtWriter

_MESH_POINTER, _SPRITE_POINTER, _VISIBILITY_BOX = b"W2BoneMesh", b"W2SpritePtr", b"W2StaticVB"
_STATIC_AMBIENT = 128


def moveable_chunk(
    number: int, obj: Object, old: Object | None, stored: Chunk | None, art: ArtWriter
) -> Chunk:
    """Return a moveable's chunk. `old` is what the slot's `stored` chunk was read as."""
    if not (old and stored and _is_edit_of(obj, old)):
        old, stored = None, parent(MOVEABLES.entries[0], [], leb(number))
    children = split(stored, 1)[1]
    tiles = (tile for bone in obj.bones for tile in bone.mesh.tiles)
    if not (old and obj.bones == old.bones and art.keeps_look(tiles)):
        if len(obj.bones) > BONES.most:
            raise Unstorable(f"{obj.name} has more than {BONES.most} bones")
        spheres = zip(obj.bones, bone_spheres(obj.bones), strict=True)
        meshes = [art.mesh(bone.mesh, sphere, obj.name) for bone, sphere in spheres]
        bones = _bone_chunks(obj, old, [it for it in children if it.name == BONE])
        children = replaced(children, [BONE, OLD_BONE], bones)
        # Tomb Editor must meet the meshes before the bones that point at them.
        children = [*meshes, *(it for it in children if it.name != MESH)]
    if not (old and list(obj.animations) == list(old.animations)):
        as_read = [it for it in children if it.name in FIELDS]
        children = replaced(children, FIELDS, animation_chunks(obj, old, as_read))
    return with_list(stored, 1, children)


def sequence_chunk(
    number: int, obj: Object, old: Object | None, stored: Chunk | None, art: ArtWriter
) -> Chunk:
    """Return a sprite sequence's chunk. `old` is what the slot's `stored` chunk was read as."""
    is_same = old and old.billboards == obj.billboards
    if stored and is_same and art.keeps_look(it.tile for it in obj.billboards):
        return stored
    numbers = [art.sprite_number(it, obj.name) for it in obj.billboards]
    pointers = [chunk(_SPRITE_POINTER, leb(it)) for it in numbers]
    return parent(SEQUENCES.entries[0], pointers, leb(number))


def static_chunk(
    number: int, piece: Scenery, old: Scenery | None, stored: Chunk | None, art: ArtWriter
) -> Chunk:
    """Return a static's chunk. `old` is what the slot's `stored` chunk was read as."""
    if not (old and stored):
        ambient = chunk(b"W2StaticAmbientLight", leb(_STATIC_AMBIENT))
        old, stored = None, parent(STATICS.entries[0], [ambient], lebs(number, 0))
    field_count = static_field_count(stored)
    children = split(stored, field_count)[1]
    # In both boxes Tomb Editor calls the top the least Y, as a level does.
    if not (old and old.mesh == piece.mesh and art.keeps_look(piece.mesh.tiles)):
        mesh = with_shades(piece.mesh)
        (sphere,) = bone_spheres([Bone("", -1, (0, 0, 0), mesh)])
        points = mesh.vertices if mesh.vertices.size else np.zeros((1, 3))
        (left, bottom, back), (right, top, front) = points.min(axis=0), points.max(axis=0)
        drawn = box_chunk(_VISIBILITY_BOX, (left, top, back), (right, bottom, front))
        new = [art.mesh(mesh, sphere, piece.name), drawn]
        children = replaced(children, [MESH, _VISIBILITY_BOX], new)
        stored = with_numbers(stored, {2: -1} if field_count == 3 else {})
    if not (old and old.solid == piece.solid):
        box = piece.solid
        first = (box.left, box.top, box.back) if box else (0, 0, 0)
        second = (box.right, box.bottom, box.front) if box else (0, 0, 0)
        children = replaced(children, [COLLISION_BOX], [box_chunk(COLLISION_BOX, first, second)])
    return with_list(stored, field_count, children)


def _is_edit_of(obj: Object, old: Object) -> bool:
    """Return whether an object still has a mesh or an animation of its slot's old one."""

    def outlines(it: Object) -> set[object]:
        return {(each.id, each.name, each.state, len(each.frames)) for each in it.animations}

    return (
        obj == old
        or any(new.mesh == was.mesh for new, was in zip(obj.bones, old.bones, strict=False))
        or not outlines(obj).isdisjoint(outlines(old))
    )


def _bone_chunks(obj: Object, old: Object | None, stored: list[Chunk]) -> Iterator[Chunk]:
    """Yield a chunk for each bone, which points at the mesh of its own number."""
    is_joined_alike = (
        old
        and len(stored) == len(obj.bones)
        and [it.parent for it in old.bones] == [it.parent for it in obj.bones]
    )
    operations = [0, *list(mesh_tree(obj.bones))[::4]]
    for number, bone in enumerate(obj.bones):
        pointer = chunk(_MESH_POINTER, leb(number))
        was = old.bones[number] if old and is_joined_alike else None
        fields = leb(operations[number]) + sized_text(bone.name)
        children = [chunk(b"W2BoneTrans", floats(*bone.offset)), pointer]
        if was is None:
            yield parent(BONE, children, fields)
            continue
        cursor = stored[number].fields()
        operation, name, skip = cursor.leb(), cursor.text(), cursor.used
        new = children[was.offset == bone.offset :]
        children = replaced(cursor.children(), [it.name for it in new], new)
        fields = leb(operation) + sized_text(name if was.name == bone.name else bone.name)
        yield stored[number].with_children(children, skip, fields)
