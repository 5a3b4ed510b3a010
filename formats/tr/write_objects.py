"""Writing models, sprite sequences and static meshes. New meshes follow those that were read."""

from collections.abc import Iterator, Sequence

import numpy as np
from construct import Container
from msgspec.structs import replace

from engine.model.art import NORMAL_LENGTH, Mesh
from engine.model.base import NEUTRAL_LIGHT, Table, frozen
from engine.model.objects import Bone, Object, Scenery
from engine.model.posing import bone_spheres
from engine.model.project import Project
from formats.errors import Unstorable
from formats.phrases import counted
from formats.tr import layout
from formats.tr.container import Sections
from formats.tr.ids import id_of, number_of
from formats.tr.layout import I16, I32, MESH, NONE_16, U16, U32, Records, flag_if
from formats.tr.limits import MESH_VERTICES
from formats.tr.read_objects import NOT_SOLID, POP, PUSH
from formats.tr.space import DARKEST_SHADE, flip_point, flip_y
from formats.tr.write_animations import write_animations
from formats.tr.write_textures import TileNumbers

_VISIBLE = 2
_FARTHEST = 32767
_TO_THE_LIGHT = (0.37, 0.84, -0.4)


def write_objects(
    sections: Sections, before: Project, after: Project, tile_numbers: TileNumbers
) -> None:
    meshes = _Meshes(sections, tile_numbers)
    kept = Table(
        old
        for old in before.objects
        if (new := after.objects.get(old.id))
        and (new.bones, new.billboards) == (old.bones, old.billboards)
    )
    added = [obj for obj in after.objects.by_id() if obj.id not in kept]
    if added or len(kept) < len(before.objects):
        _write_models(sections, kept, added, meshes)
        _write_sequences(sections, kept, added, tile_numbers)
    if after.objects != before.objects:
        write_animations(sections, kept, after.objects)
    if after.scenery != before.scenery:
        _write_statics(sections, before.scenery, after.scenery, meshes)
    meshes.finish()


class _Meshes:
    """Appends meshes to a level's mesh data, storing equal ones once."""

    def __init__(self, sections: Sections, tile_numbers: TileNumbers) -> None:
        self._sections, self._tile_numbers = sections, tile_numbers
        self._data = bytearray(sections.mesh_data.tobytes())
        self._offsets: list[int] = sections.mesh_offsets.tolist()
        self._offset_of: dict[bytes, int] = {}

    def add(self, bones: Sequence[Bone], owner: str) -> int:
        """Add the bones' meshes, and return the number of the first."""
        for bone, (centre, radius) in zip(bones, bone_spheres(bones), strict=True):
            content = _encode_mesh(
                bone.mesh, centre.round(), round(radius), self._tile_numbers, owner
            )
            if content not in self._offset_of:
                self._data += bytes(-len(self._data) % 4)
                self._offset_of[content] = len(self._data)
                self._data += content
            self._offsets.append(self._offset_of[content])
        return len(self._offsets) - len(bones)

    def finish(self) -> None:
        if self._offset_of:
            self._sections.mesh_data = np.frombuffer(self._data + bytes(-len(self._data) % 4), U16)
            self._sections.mesh_offsets = np.array(self._offsets, U32)


def _write_models(
    sections: Sections, kept: Table[Object], added: list[Object], meshes: _Meshes
) -> None:
    rows = [row for row in sections.models.tolist() if id_of("object", row[0]) in kept]
    tree: list[int] = sections.mesh_tree.tolist()
    for obj in added:
        if obj.bones:
            first = meshes.add(obj.bones, obj.name)
            number = number_of("object", obj.id)
            rows.append((number, len(obj.bones), first, len(tree), 0, NONE_16))
            tree += mesh_tree(obj.bones)
    sections.models, sections.mesh_tree = np.array(rows, layout.MODEL), np.array(tree, I32)


def mesh_tree(bones: Sequence[Bone]) -> Iterator[int]:
    """Yield the mesh tree's words for bones that are in depth-first order."""
    for number, bone in enumerate(bones[1:], 1):
        has_later_sibling = any(other.parent == bone.parent for other in bones[number + 1 :])
        yield flag_if(POP, bone.parent != number - 1) | flag_if(PUSH, has_later_sibling)
        yield from flip_point(bone.offset)


def _write_sequences(
    sections: Sections, kept: Table[Object], added: list[Object], tile_numbers: TileNumbers
) -> None:
    rows = [row for row in sections.sprite_sequences.tolist() if id_of("object", row[0]) in kept]
    rows += [
        (
            number_of("object", obj.id),
            -len(obj.billboards),
            tile_numbers.sprite_number(obj.billboards),
        )
        for obj in added
        if obj.billboards and not obj.bones
    ]
    sections.sprite_sequences = np.array(rows, layout.SPRITE_SEQUENCE)


def _write_statics(
    sections: Sections, before: Table[Scenery], after: Table[Scenery], meshes: _Meshes
) -> None:
    as_read = {id_of("scenery", row[0]): row for row in sections.static_meshes.tolist()}
    rows = []
    for each in after.by_id():
        if each == before.get(each.id):
            rows.append(as_read[each.id])
            continue
        points = flip_y(each.mesh.vertices) if each.mesh.vertices.size else np.zeros((1, 3), int)
        drawn = np.column_stack([points.min(axis=0), points.max(axis=0)]).ravel().tolist()
        box = each.solid
        solid = (box.left, box.right, -box.top, -box.bottom, box.back, box.front) if box else drawn
        mesh = meshes.add([Bone("", -1, (0, 0, 0), with_shades(each.mesh))], each.name)
        flags = _VISIBLE | flag_if(NOT_SOLID, box is None)
        rows.append((number_of("scenery", each.id), mesh, drawn, solid, flags))
    sections.static_meshes = np.array(rows, layout.STATIC)


def with_shades(mesh: Mesh) -> Mesh:
    """Give a static mesh vertex shades if it has none, as the game would draw it white."""
    if mesh.light.size:
        return mesh
    facing = vertex_normals(mesh) @ _TO_THE_LIGHT / NORMAL_LENGTH
    return replace(mesh, light=frozen(NEUTRAL_LIGHT * (0.85 + 0.3 * facing)))


def _encode_mesh(
    mesh: Mesh, centre: Records, radius: int, tile_numbers: TileNumbers, owner: str
) -> bytes:
    """Return a mesh as the bytes of the mesh data table."""
    count = len(mesh.vertices)
    MESH_VERTICES.of(tile_numbers.game).require(count, f"A mesh of {owner}")
    if np.abs(mesh.vertices).max(initial=0) > _FARTHEST:
        raise Unstorable(f"a mesh of {owner} reaches more than {_FARTHEST} units from its middle")
    if bare := sum(
        t not in tile_numbers.textures and t not in tile_numbers.colours for t in mesh.tiles
    ):
        raise Unstorable(f"{owner} has {counted(bare, 'face')} with no texture")
    is_flat = np.array([tile in tile_numbers.colours for tile in mesh.tiles], bool)
    textures = [tile for tile in mesh.tiles if tile not in tile_numbers.colours]
    colours = [tile for tile in mesh.tiles if tile in tile_numbers.colours]
    raw = Container(centre=flip_y(centre), radius=radius, vertices=flip_y(mesh.vertices))
    raw.quads, raw.triangles = tile_numbers.textured_faces(mesh.faces[~is_flat], textures)
    coloured = tile_numbers.coloured_faces(mesh.faces[is_flat], colours)
    raw.coloured_quads, raw.coloured_triangles = coloured
    raw.normal_count = -count if mesh.light.size else count
    raw.normals = np.zeros((0, 3), I16) if mesh.light.size else flip_y(vertex_normals(mesh))
    raw.shades = (DARKEST_SHADE - mesh.light).clip(0, DARKEST_SHADE)
    return bytes(MESH.build(raw))


def vertex_normals(mesh: Mesh) -> Records:
    """Return a mesh's normals, or else the mean of the faces that meet at each vertex."""
    if mesh.normals.size:
        return mesh.normals
    corners = mesh.quads
    a, b, c, d = mesh.vertices[corners.T].astype(float)
    sums = np.zeros((len(mesh.vertices) + 1, 3))  # A triangle's fourth corner adds to the last.
    np.add.at(sums, mesh.faces.T, np.cross(c - a, d - b))
    lengths = np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-9)
    return np.array(sums / lengths * NORMAL_LENGTH)[:-1].round()
