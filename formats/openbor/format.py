"""OpenBOR's modules and their text, as the registry sees them."""

import re
from collections.abc import Callable, Container, Sequence
from pathlib import Path

from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.base import Id, Table
from engine.model.commands import Command, Script
from engine.model.fighter import Fighter
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import ResourceKind
from engine.model.scripts import Hook
from engine.model.source_text import source_lines
from engine.model.stage import Stage
from formats.errors import FormatError
from formats.exporter import Exporter
from formats.format import TextFormat, WithText
from formats.openbor import upgrade_model
from formats.openbor.folder import ModuleFiles, ModuleFolder, find_root
from formats.openbor.hooks import MODEL_HOOKS, read_hook
from formats.openbor.links_in_text import ModelLinks
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.pak import PAK_ENDING, Pak
from formats.openbor.project_files import ProjectFiles
from formats.openbor.read_game import with_listed_game
from formats.openbor.read_model import animation_spans, read_model
from formats.openbor.source import OpenBorSource
from formats.openbor.source_text import (
    copied_source,
    encode_source,
    inlined,
    model_lines,
    model_text,
    not_in_fields,
    own_text,
    parse_source,
)
from formats.openbor.text import line_end_of, one_word
from formats.openbor.upgrade_stage import with_newer_fields
from formats.progress import Progress, no_progress
from formats.real_game import RealGame
from formats.source import Source

_DEFINITION = re.compile(r"\b(?:void|int|float|char)\s+(\w+)\s*\(")


class OpenBorFormat(TextFormat):
    title = "OpenBOR modules"
    description = "an OpenBOR module (a .pak, or a folder with data/models.txt)"
    endings = (PAK_ENDING, ".txt")

    def recognizes(self, path: Path) -> bool:
        return find_root(path) is not None if path.is_dir() else path.suffix.lower() in self.endings

    def open(self, path: Path, progress: Progress = no_progress) -> Source:
        if path.is_file() and path.suffix.lower() == PAK_ENDING:
            return OpenBorSource(path, Pak(path), progress=progress)
        if (root := find_root(path)) is None:
            cause = "a model opens with its module, but no data/models.txt is above it"
            raise FormatError(path, cause)
        named = path.resolve().relative_to(root).as_posix() if path.is_file() else ""
        return OpenBorSource(root, ModuleFolder(root), named, progress)

    def exporters(self) -> Sequence[Exporter]:
        from formats.openbor.export import MODULE_FOLDER, MODULE_PAK

        return [MODULE_FOLDER, MODULE_PAK]

    def suggested_exporter(self, project: Project) -> str:
        return "" if project.levels else "pak"

    def real_game(self, project: Project, level: Id) -> RealGame | None:
        from formats.openbor.launch import OPENBOR

        return OPENBOR if level in project.stages else None

    def not_in_fields(self, source: Sequence[str]) -> list[str]:
        return not_in_fields(source)

    def line_of(self, obj: Object, animation: Id, command: str) -> int | None:
        lines = parse_source(model_text(obj)[0]) if animation else []
        if not (span := dict(animation_spans(lines)).get(animation)):
            return None
        found = [at for at in span if command and lines[at].command == command]
        return lines[found[-1] if found else span.start].number

    def with_listed_game(self, project: Project) -> Project:
        return with_listed_game(project)

    def with_newer_stage_fields(self, project: Project, stage: Stage) -> Stage:
        return with_newer_fields(project, stage)

    def with_newer_object_fields(self, project: Project, obj: Object) -> Object:
        return upgrade_model.with_newer_fields(project, obj)

    def one_word(self, name: str) -> str:
        return one_word(name)

    def links(self, project: Project, known: Container[Id] = ()) -> ModelLinks:
        return ModelLinks(project, known)

    def with_text(self, value: WithText, change: Callable[[str], str]) -> WithText:
        source = source_lines(change(encode_source(value.source).decode(errors="surrogateescape")))
        if isinstance(value, Object):
            animations = Table(self.with_text(each, change) for each in value.animations)
            if fighter := value.fighter:
                hooks = (Hook(it.event, change(it.file), change(it.code)) for it in fighter.scripts)
                fighter = replace(fighter, scripts=tuple(hooks))
            return replace(value, source=source, animations=animations, fighter=fighter)

        def changed(command: Command) -> Command:
            return Script(change(command.text)) if isinstance(command, Script) else command

        frames = (replace(it, commands=tuple(map(changed, it.commands))) for it in value.frames)
        scripts = (replace(it, code=change(it.code)) for it in value.scripts)
        return replace(value, source=source, frames=tuple(frames), scripts=tuple(scripts))

    def script_line(self, project: Project, obj: Object) -> tuple[str, ...]:
        hooks = obj.fighter.scripts if obj.fighter else ()
        own = [it for it in hooks if it.event == "animationscript"][-1:]
        lines = model_lines(obj, ProjectFiles(project)) if own and obj.source else []
        written = (
            line.text
            for at, line in enumerate(lines)
            if line.command in MODEL_HOOKS and read_hook(lines, at) in own
        )
        return (*written, *(f"{it.event} {it.file or '@script'}\n" for it in own))[:1]

    def script_functions(self, project: Project, obj: Object) -> set[str]:
        links = ModelLinks(project)
        named = links.named_in("".join(self.script_line(project, obj)))
        texts = (links.text(it.id) for it in named if it.kind is ResourceKind.ASSETS)
        return {name for text in texts for name in _DEFINITION.findall(text)}

    def with_header_lines(self, obj: Object, lines: tuple[str, ...]) -> Object:
        source = obj.source or (f"name {obj.name}\n",)
        own = parse_source(source)
        place = next((at + 1 for at, line in enumerate(own) if line.command == "name"), 0)
        added = (line.strip() + line_end_of(own) for line in lines)
        fighter, new = obj.fighter or Fighter(), parse_source(lines)
        hooks = [read_hook(new, at) for at, line in enumerate(new) if line.command in MODEL_HOOKS]
        others = (it for it in fighter.scripts if it.event not in {hook.event for hook in hooks})
        fighter = replace(fighter, scripts=(*hooks, *others))
        return replace(obj, source=(*source[:place], *added, *source[place:]), fighter=fighter)

    def standalone(self, project: Project, animation: Animation) -> Animation:
        lines = inlined(ProjectFiles(project).lines_of(encode_source(animation.source)))
        return replace(animation, source=copied_source(own_text(lines)))

    def with_unsimulated(self, obj: Object, source: tuple[str, ...]) -> Object:
        more = read_model("", parse_source(source), WarningCollector(ModuleFiles())).unsimulated
        names = sorted({*obj.unsimulated, *more})
        return replace(obj, unsimulated=tuple(names))


FORMAT = OpenBorFormat()
