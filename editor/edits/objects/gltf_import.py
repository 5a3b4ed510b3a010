"""Imports a glTF model as scenery, as an object, or as new animations for an object."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from editor.edits.objects.retargeting import (
    keyframes_of,
    renumber_bones,
    retarget_animation,
    with_poses,
)
from editor.edits.paths import Refused
from engine.model.animation import Animation, Box, Frame, Link, Pose
from engine.model.base import Id, Ints, Table
from engine.model.heights import SECTOR
from engine.model.objects import Bone, Object, Scenery
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in
from formats.gltf.names import animation_names, bone_names, unique_names
from formats.gltf.read_faces import IMPORTED_TILE_PREFIX, MeshMaker
from formats.gltf.reader import ImportedAnimation, ImportedBone, ImportedModel
from formats.gltf.space import UNITS_PER_METRE
from formats.phrases import counted, first_few

_MAX_EXTENT = 256 * SECTOR
_MOST_NAMED = 12


class Imported(NamedTuple):
    """The project after an import, and a report of what changed."""

    project: Project
    report: list[str]
    """One sentence for each change."""


def import_scenery(
    project: Project, figure: ImportedModel, identifier: Id, size: float = 1
) -> Imported:
    """Add a static mesh with a solid box, or replace only the mesh of an existing one."""
    if not len(figure.triangles.corners):
        raise Refused("The file holds no mesh.")
    maker, old = MeshMaker(project, figure.materials), project.scenery.get(identifier)
    mesh = maker.mesh(figure.triangles, _scale(figure, size), np.zeros(3))
    (left, bottom, back), (right, top, front) = (
        edge(mesh.vertices, axis=0).tolist() for edge in (np.min, np.max)
    )
    name = _free_name(figure.name, [each.name for each in project.scenery])
    new = Scenery(identifier, name, mesh, Box(back, front, bottom, top, left, right))
    scenery = project.scenery.put(replace(old, mesh=mesh) if old else new)
    report = [f"{counted(len(mesh.faces), 'face')}."]
    if figure.clips:
        report.append("A static mesh does not move, so the animations are left out.")
    return Imported(
        _without_unused_imports(replace(maker.with_new_tiles(), scenery=scenery), old), report
    )


def import_object(
    project: Project, figure: ImportedModel, identifier: Id, size: float = 1
) -> Imported:
    """Add an object, or replace only the bones, meshes and poses of an existing one."""
    if figure.object_disabled_reason or not len(figure.triangles.corners):
        raise Refused(
            figure.object_disabled_reason or "The file holds no mesh. Take only its animations."
        )
    name = _free_name(figure.name, [each.name for each in project.objects])
    old = project.objects.get(identifier) or Object(identifier, name)
    maker, scale = MeshMaker(project, figure.materials), _scale(figure, size / old.scale)
    bones = tuple(_build_bones(figure, old, maker, scale))
    old_bones, new_names = bone_names(old), [bone.name for bone in bones]
    animations = Table(retarget_animation(each, old, bones) for each in old.animations)
    obj = replace(old, bones=bones, billboards=(), animations=animations)
    obj = renumber_bones(
        obj, {n: new_names.index(name) for n, name in enumerate(old_bones) if name in new_names}
    )
    obj, report = _with_clips(obj, figure, figure.clips, scale)
    if not obj.animations:
        turns = np.tile(np.eye(3), (2, len(figure.parts), 1, 1))
        obj, _ = _with_clips(
            obj, figure, [ImportedAnimation("stand", turns[..., 0] * 0, turns)], scale
        )
    faces = sum(len(bone.mesh.faces) for bone in bones)
    report[:0] = [
        f"{counted(len(bones), 'bone')} and {counted(faces, 'face')}.",
        *_report_line(
            "Bones removed, because the file lacks them",
            [it for it in old_bones if it not in new_names],
        ),
    ]
    stocked = maker.with_new_tiles()
    return Imported(
        _without_unused_imports(replace(stocked, objects=project.objects.put(obj)), old), report
    )


def import_animations(
    project: Project, figure: ImportedModel, identifier: Id, size: float = 1
) -> Imported:
    """Import the file's animations onto an object's bones, matched by name."""
    old, parts = project.objects[identifier], {part.name for part in figure.parts}
    if figure.object_disabled_reason or not figure.clips:
        raise Refused(figure.object_disabled_reason or "The file holds no animation.")
    missing = [name for name in bone_names(old) if name not in parts]
    if len(missing) == len(old.bones):
        raise Refused(f"No bone in the file has the name of one of {old.name}'s.")
    obj, report = _with_clips(old, figure, figure.clips, _scale(figure, size / old.scale))
    report += _report_line("Bones not animated, because the file lacks them", missing)
    return Imported(replace(project, objects=project.objects.put(obj)), report)


def _scale(figure: ImportedModel, size: float) -> float:
    """Return the units per metre, or refuse a model that would be too large."""
    spread = (figure.triangles.corners, *(it.place for it in figure.parts))
    moves = (clip.shifts for clip in figure.clips)
    reach = max(np.abs(each).max(initial=0) for each in (*spread, *moves)) * size * UNITS_PER_METRE
    if reach > _MAX_EXTENT:
        raise Refused(f"It reaches {reach / SECTOR:,.0f} sectors from its origin. Scale it down.")
    return size * UNITS_PER_METRE


def _build_bones(
    figure: ImportedModel, old: Object, maker: MeshMaker, scale: float
) -> Iterator[Bone]:
    old_bones = dict(zip(bone_names(old), old.bones, strict=True))
    order = _bone_order(figure.parts, [*old_bones])
    places = np.round([part.place * scale for part in figure.parts])
    for number in order:
        part = figure.parts[number]
        mesh = maker.mesh(part.triangles, scale, places[number])
        if (was := old_bones.get(part.name)) and _extent(was.mesh.vertices) == _extent(
            mesh.vertices
        ):
            mesh = replace(mesh, ball=was.mesh.ball)
        parent = order.index(part.parent) if part.parent in order else -1
        x, y, z = (places[number] - places[part.parent] * (parent >= 0)).astype(int).tolist()
        yield Bone(part.name, parent, (x, y, z), mesh)


def _extent(vertices: Ints) -> list[list[int]]:
    return [vertices.min(axis=0, initial=0).tolist(), vertices.max(axis=0, initial=0).tolist()]


def _bone_order(parts: list[ImportedBone], known: list[str]) -> list[int]:
    """Return the parts to keep as bones, in order. Known bones keep theirs, as games need.

    New parts that have no mesh, and none below them, are dropped.
    """
    needed = {
        n for n, part in enumerate(parts) if part.name in known or len(part.triangles.corners)
    }
    below = defaultdict[int, list[int]](list)
    for number, part in reversed([*enumerate(parts)]):
        if number in needed or below[number]:
            below[part.parent].append(number)
    order, ready = list[int](), [0]
    while ready[0] not in needed and len(below[ready[0]]) == 1:
        ready = below[ready[0]]
    ranks = {name: rank for rank, name in enumerate(known)}
    while ready:
        order.append(min(ready, key=lambda n: (ranks.get(parts[n].name, len(known)), n)))
        ready = [n for n in ready if n != order[-1]] + below[order[-1]]
    return order


def _with_clips(
    obj: Object, figure: ImportedModel, clips: list[ImportedAnimation], scale: float
) -> tuple[Object, list[str]]:
    """Return the object with the clips as new or updated animations, and report lines."""
    names = animation_names(obj)
    waiting = {name.casefold(): identifier for identifier, name in names.items()}
    sliding = [clip.name for clip in clips if clip.slides]
    changed, stretched, new = list[str](), list[str](), list[str]()
    for clip in clips:
        keyframes = keyframes_of(clip, figure.parts, obj, scale)
        # Some tools put the armature's name first.
        spellings = (clip.name.casefold(), clip.name.casefold().rpartition("|")[2])
        if identifier := next((waiting.pop(it) for it in spellings if it in waiting), ""):
            before, obj = obj.animations[identifier], with_poses(obj, identifier, keyframes)
            after = obj.animations[identifier]
            if len(after.frames) != len(before.frames):
                stretched.append(f"{before.name} ({len(before.frames)} to {len(after.frames)})")
            elif after.keyframes is not before.keyframes:
                changed.append(before.name)
        else:
            stem = "-".join(clip.name.lower().split()) or "animation"
            identifier = unique_names([*(each.id for each in obj.animations), stem])[-1]
            blank = Animation(
                identifier, clip.name, next=Link(identifier), frames=(Frame(Pose(0)),)
            )
            obj = with_poses(
                replace(obj, animations=obj.animations.put(blank)), identifier, keyframes
            )
            new.append(clip.name)
    return obj, [
        *_report_line("New animations", new),
        *_report_line("New poses, under the same boxes, commands and transitions", changed),
        *_report_line("More or fewer frames, with their events spread to fit", stretched),
        *_report_line("Not in the file, and kept", [names[each] for each in waiting.values()]),
        *_report_line("Bone translation is ignored in", sliding),
    ]


def _without_unused_imports(project: Project, replaced: object) -> Project:
    """Remove the now unused tiles and images of an earlier import."""
    made = {
        it
        for it in references_in(replaced)
        if it.kind is ResourceKind.TILES and it.id.startswith(IMPORTED_TILE_PREFIX)
    }
    if not made:
        return project
    users = (project.levels, project.objects, project.scenery, project.tiles)
    unused_tiles = made.difference(*map(references_in, users))
    tiles = Table(
        tile for tile in project.tiles if Reference(ResourceKind.TILES, tile.id) not in unused_tiles
    )
    images = set(
        references_in(Table(project.tiles[it.id] for it in unused_tiles if it.id in project.tiles))
    )
    unused = images.difference(*map(references_in, (tiles, project.objects, project.stages)))
    assets = Table(
        it for it in project.assets if Reference(ResourceKind.ASSETS, it.id) not in unused
    )
    return replace(project, tiles=tiles, assets=assets) if unused_tiles else project


def _free_name(name: str, taken: list[str]) -> str:
    return unique_names([*dict.fromkeys(taken), name[:1].upper() + name[1:]])[-1]


def _report_line(heading: str, names: Collection[str]) -> list[str]:
    return [f"{heading}: {first_few(names, _MOST_NAMED)}."] if names else []
