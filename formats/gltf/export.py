"""Exporting a level, a stage, an object or a piece of scenery."""

from collections.abc import Iterator
from pathlib import Path

from engine.model.art import Sound, Tile
from engine.model.level import Level
from engine.model.objects import Object, Scenery
from engine.model.references import ResourceKind, references_in, with_dependencies
from engine.model.stage import Stage
from formats.exporter import Exporter, ExportJob
from formats.gltf.builder import GltfBuilder
from formats.gltf.container import GLTF_ENDINGS
from formats.gltf.write_levels import write_level
from formats.gltf.write_meshes import MeshWriter
from formats.gltf.write_objects import ObjectWriter
from formats.gltf.write_stages import write_stage
from formats.io.files import write_files
from formats.phrases import counted, first_few
from formats.progress import Progress


def _subject(job: ExportJob) -> Level | Stage | Object | Scenery | None:
    """Return the object, static mesh, level or stage that is to be exported."""
    project = job.project
    if job.object:
        return project.objects.get(job.object) or project.scenery.get(job.object)
    return project.levels.first() or project.stages.first()


def _write(job: ExportJob, path: Path, progress: Progress) -> None:
    subject = _subject(job)
    assert subject
    file = GltfBuilder(subject.name)
    meshes = MeshWriter(file, job.project)
    match subject:
        case Level():
            write_level(meshes, subject, progress)
        case Stage():
            write_stage(meshes, subject, progress)
        case Object():
            ObjectWriter(meshes).write_as_scene(subject, progress)
        case Scenery():
            file.node(subject.name, None, mesh=meshes.mesh(subject.name, subject.mesh))
    content = file.encode(as_text=path.suffix.lower() == ".gltf")
    progress("Writing the file", 0, 1)
    write_files({path: content})


def _losses(job: ExportJob) -> Iterator[str]:
    """Yield a sentence for each thing that the export changes or leaves out."""
    project, subject = job.project, _subject(job)
    named = references_in(subject)
    used = [each.kind.table_in(project)[each.id] for each in with_dependencies(project, named)]
    if any(isinstance(each, Sound) for each in used):
        yield "Sounds are named in the frame events, but their files are left out."
    if any(isinstance(each, Tile) and each.next for each in used):
        yield "Animated textures stand still."
    if any(isinstance(each, Object) and each.remaps for each in (subject, *used)):
        yield "Sprites are in their first palette, without their remaps."
    if isinstance(subject, Level):
        yield "Light is baked into the rooms' vertex colours, no brighter than their textures."
    if isinstance(subject, Stage):
        if subject.front_panels or any(layer.in_front for layer in subject.layers):
            yield "Panels and layers in front of the fighters are left out."
        if any(panel.neon or panel.glow for panel in subject.panels):
            yield "The panels' neon and glow pictures are left out."
    if any(getattr(each, "source", ()) for each in (subject, *used)):
        yield "Scripts, comments and commands that are not simulated are left out."
    if any(isinstance(each, Object) for each in (subject, *used)):
        yield "Of an object's settings, only its behaviour, health and scale are written."
    if not job.object:
        placed = {each.id for each in used if isinstance(each, Object | Scenery)}
        if spare := [it.name for it in (*project.objects, *project.scenery) if it.id not in placed]:
            yield f"What is not placed in it is left out: {first_few(spare, 8)}."
        if project.recordings:
            yield "Recordings are left out."
        if project.module:
            yield "The module's sets, scenes, menus, music and script files are left out."
        if isinstance(subject, Level) and (subject.cutscene or subject.demo):
            yield "The cut-scene's camera and the demo are left out."
        yield from job.source.left_out_of_projects() if job.source else ()
    lacking = (it for it in named if it.kind is ResourceKind.TILES and it.id not in project.tiles)
    if count := len([*lacking]):
        yield f"Faces whose texture does not exist are magenta ({counted(count, 'such texture')})."


GLTF = Exporter(
    "gltf",
    "glTF 2.0, for Blender and other engines",
    "Meshes, textures, skeletons and animations in one file, in metres. Sectors, triggers, zones "
    "and frame events are in its JSON.",
    GLTF_ENDINGS,
    _write,
    lambda job: "" if _subject(job) else "There is no level. Choose an object.",
    _losses,
    holds_one_level=True,
    holds_one_object=True,
)
