"""Writes the text files of a module from a project: its models, its levels and their lists."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import ModuleLayout, Project
from engine.model.recording import Defeats, Ends, Mark, Reaches, Recording
from engine.model.references import ResourceKind, references_in
from engine.model.stage import Stage
from formats.errors import FormatError, Unstorable
from formats.naming import numbered_paths
from formats.openbor import lists
from formats.openbor.folder import LEVEL_LIST, MODEL_LIST, SCRIPT_SETTINGS, VIDEO
from formats.openbor.grammar import key_at
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.project_files import ProjectFiles
from formats.openbor.read_model import read_model
from formats.openbor.source_text import (
    encode_source,
    inlined,
    model_lines,
    model_text,
    placed_animations,
)
from formats.openbor.text import Line, join_lines
from formats.openbor.write_game import write_game
from formats.openbor.write_model import with_loads, write_model
from formats.openbor.write_stage import as_written, write_stage
from formats.paths import fold_path
from formats.progress import Progress, no_progress, with_progress

_LISTS_MODELS = ("allowselect", "skipselect")


class Inexact(NamedTuple):
    """Something that the written text does not say as the project does."""

    refusal: str
    """Completes "an OpenBOR module cannot hold"."""
    loss: str
    """A sentence for an export, which goes ahead."""


class ModuleTexts(NamedTuple):
    contents: dict[Id, bytes]
    inexact: list[Inexact]


def module_texts(
    project: Project, as_read: Project | None = None, progress: Progress = no_progress
) -> ModuleTexts:
    """Return every model, level and list. What `as_read` has too is known to be unedited."""
    if project.levels:
        raise Unstorable("levels of rooms")
    return _Writer(project, as_read or Project("", "")).texts(progress)


class _Writer:
    def __init__(self, project: Project, as_read: Project) -> None:
        self._project, self._as_read = project, as_read
        self._layout, self._files = project.module or ModuleLayout(), ProjectFiles(project)
        self._inexact: list[Inexact] = []
        self._file_owners = _file_owners(project, self._layout)
        self._names = {
            old: self._file_owners[old].name if old in self._file_owners else ""
            for old in self._layout.models
            if old not in self._file_owners or self._file_owners[old].id != old
        }
        """The new name of each model that has another, and nothing for one that is gone."""
        self._in_texts = {
            old: new for old, new in self._names.items() if new or old not in project.objects
        }
        """`_names` without models that were deleted and remade, which files may still name."""
        self._listed = self._files.lines(MODEL_LIST)
        known = (self._model_at(line) for line in self._listed if line.command == "know")
        self._on_demand = {fold_path(self._names.get(name, name)) for name in known}

    def texts(self, progress: Progress) -> ModuleTexts:
        project, contents, new = self._project, dict[Id, bytes](), dict[str, Id]()
        homes = {obj.id: self._layout.models[old] for old, obj in self._file_owners.items()}
        added: set[Id] = set()
        for obj in with_progress(project.objects, "Writing models", progress):
            if (key := homes.get(obj.id)) is None:
                key = new[obj.name] = self._new_file(obj.id, contents)
            text = self._write_model(obj, key)
            # Two names may share a file, and then the one that was edited counts.
            if key not in contents or text != encode_source(model_text(obj)[0]):
                contents[key] = text
            had = placed_animations(obj) if obj.file else set()
            added |= {each.id for each in obj.animations} - had
        stages = {file_for("levels", stage.id): stage for stage in project.stages}
        for key, stage in with_progress(stages.items(), "Writing stages", progress):
            contents[key] = self._write_stage(stage, key)
        model_list = lists.with_models(self._listed, self._names, new, self._model_at)
        contents |= self._write_lists(lists.with_animation_limits(model_list, added), stages)
        return ModuleTexts(contents, self._inexact)

    def _model_at(self, line: Line) -> Id:
        """Return the id of the model that a line of models.txt listed, if it listed one."""
        models, label, key = self._layout.models, fold_path(line.word(1)), key_at(line, 2)
        if models.get(label) == key:
            return label
        return next((name for name, file in models.items() if file == key), "")

    def _new_file(self, name: Id, taken: Mapping[Id, bytes]) -> Id:
        """Return a free path for a new model's file."""
        paths = numbered_paths(file_for("chars", name), ".")
        return next(key for key in paths if key not in self._files.names and key not in taken)

    def _write_model(self, obj: Object, key: Id) -> bytes:
        """Return the bytes of a model's file."""
        if not self._names and obj == self._as_read.objects.get(obj.id):
            return encode_source(model_text(obj)[0])
        lines = model_lines(obj, self._files)
        if (
            obj == self._as_read.objects.get(obj.id)
            and with_models_renamed(lines, self._in_texts) == lines
        ):
            return join_lines(lines)
        read = partial(read_model, obj.id, warnings=WarningCollector(self._files))
        loads = self._newly_named(obj, read) & self._on_demand if self._on_demand else set()

        def write(start: list[Line]) -> tuple[list[Line], list[str]]:
            written, lost = write_model(
                with_models_renamed(start, self._in_texts), obj, self._files
            )
            return with_loads(written, loads), lost

        lines, lost = write(lines)
        if self._edits_an_include(key, lines, read, is_new=key != obj.file):
            lines, lost = write(model_lines(obj, self._files, inline=True))
        self._record_inexact(lost, f"the changes to {', '.join(lost)}", obj.name)
        return join_lines(lines)

    def _newly_named(self, obj: Object, read: Callable[[list[Line]], Object]) -> set[Id]:
        """Return the other models that an object uses, and that its file did not."""
        placed = placed_animations(obj) if obj.file else set()
        own = replace(obj, animations=obj.animations.without(*_ids(obj) - placed))
        had = _models_named(read(model_lines(own, self._files))) if obj.file else set()
        return _models_named(obj) - {obj.id, *(fold_path(self._names.get(it, it)) for it in had)}

    def _write_stage(self, stage: Stage, key: Id) -> bytes:
        """Return the bytes of a level's file."""
        if not self._names and stage == self._as_read.stages.get(key):
            return encode_source(stage.source)
        start = with_models_renamed(
            self._files.lines_of(encode_source(stage.source), (key,)), self._in_texts
        )
        lines, lost = write_stage(start, stage, self._files)
        if self._edits_an_include(key, lines, partial(as_written, stage, files=self._files)):
            lines, lost = write_stage(inlined(start), stage, self._files)
        self._record_inexact(
            lost, f"the changes to the {', '.join(lost)} of {stage.name}", stage.name
        )
        return join_lines(lines)

    def _write_lists(self, model_list: list[Line], stages: dict[Id, Stage]) -> dict[Id, bytes]:
        """Return the bytes of models.txt, levels.txt, video.txt, script.txt and edited scenes."""
        texts = {key: self._files.lines(key) for key in (LEVEL_LIST, VIDEO, SCRIPT_SETTINGS)}
        texts[LEVEL_LIST] = with_models_renamed(texts[LEVEL_LIST], self._in_texts)
        texts = self._with_game(texts | {MODEL_LIST: model_list})
        model_list, level_list, video = texts[MODEL_LIST], texts[LEVEL_LIST], texts[VIDEO]

        def listed(levels: list[Line]) -> dict[Id, Stage]:
            found: dict[Id, Stage] = {}
            for stage, _ in lists.listed_stages(levels, model_list, video):
                found.setdefault(stage.id, stage)
            return found

        # A line whose file was missing from the start has no stage, and stays.
        had = {key: it for key, it in listed(level_list).items() if key in self._files.names}
        level_list = lists.with_stages(level_list, had, stages)
        reread = listed(level_list)
        for key, stage in stages.items():
            for name in lists.LIST_FILE_FIELDS:
                if getattr(reread[key], name) != getattr(stage, name):
                    what = f"the `{name.replace('_', ' ')}` of {stage.name}"
                    loss = f"The module keeps its own value for {what}, which stages share."
                    self._inexact.append(Inexact(f"{what}, which it shares with others", loss))
        texts[LEVEL_LIST] = level_list
        for key, lines in texts.items():
            if self._edits_an_include(key, lines, lambda text: [it.words for it in text]):
                texts[key] = inlined(lines)
        return {key: join_lines(it) for key, it in texts.items() if it or key == MODEL_LIST}

    def _with_game(self, texts: dict[Id, list[Line]]) -> dict[Id, list[Line]]:
        """Return the lists with the project's options and sets, and any scenes that differ."""

        def lines_of(key: Id) -> list[Line]:
            return self._files.lines(key) if key in self._files.names else []

        written, lost = write_game(self._project, texts, lines_of, self._model_at)
        self._record_inexact(lost, f"the changes to the game's {', '.join(lost)}", "the game")
        return written

    def _record_inexact(self, lost: list[str], refusal: str, name: str) -> None:
        """Record the values that the text could not store exactly, if there are any."""
        if lost:
            loss = f"Values that OpenBOR cannot store exactly, in {name}: {', '.join(lost)}."
            self._inexact.append(Inexact(refusal, loss))

    def _edits_an_include(
        self, key: Id, lines: list[Line], read: Callable[[list[Line]], object], is_new: bool = False
    ) -> bool:
        """Return whether included lines were edited. Other files share them, so they stay."""
        files = ", ".join(dict.fromkeys(it.word(1) for it in lines if it.command == "@include"))
        if not files or read(self._files.lines_of(join_lines(lines), (key,))) == read(lines):
            return False
        if not is_new:
            refusal = (
                f"an edit to what {key} takes from {files} with @include. "
                "Undo it, and make it in a text editor"
            )
            loss = f"{key} gets its own copy of {files}, since lines that it includes were edited."
            self._inexact.append(Inexact(refusal, loss))
        return True


def _file_owners(project: Project, layout: ModuleLayout) -> dict[Id, Object]:
    """Return, for each model that was read, the object that has its file now."""
    owners = {obj.id: obj for obj in project.objects if obj.file == layout.models.get(obj.id)}
    vacant = {file: old for old, file in layout.models.items() if old not in owners}
    for obj in project.objects:
        if owners.get(obj.id) is not obj and obj.file in vacant:
            owners[vacant.pop(obj.file)] = obj
    return owners


def _ids(obj: Object) -> set[Id]:
    return {each.id for each in obj.animations}


def _models_named(obj: Object) -> set[Id]:
    return {it.id for it in references_in(obj) if it.kind is ResourceKind.OBJECTS}


def with_models_renamed(lines: Sequence[Line], names: Mapping[Id, str]) -> list[Line]:
    """Return the lines with the new names of the models that they load or offer.

    An empty name is that of a deleted model.
    """
    kept = []
    for line in lines:
        named = line.words[1:2] if line.command == "load" else line.words[1:]
        if line.command not in ("load", *_LISTS_MODELS) or names.keys().isdisjoint(
            map(str.lower, named)
        ):
            kept.append(line)
        elif left := [new for word in named if (new := names.get(word.lower(), word))]:
            kept.append(line.with_words([line.words[0], *left, *line.words[1 + len(named) :]]))
    return kept


def recordings_for(project: Project) -> list[Recording]:
    """Return the recordings, naming their levels by the files that those are written to."""

    def moved(mark: Mark) -> Mark:
        stage = mark.stage if isinstance(mark, Reaches | Defeats | Ends) else ""
        return replace(mark, stage=file_for("levels", stage)) if stage else mark

    return [
        replace(
            it,
            setup=replace(it.setup, level=file_for("levels", it.setup.level)),
            marks=tuple(map(moved, it.marks)),
        )
        for it in project.recordings
    ]


def file_for(folder: str, identifier: Id) -> Id:
    """Return where a new model or level goes. A level that was read has its file as its id."""
    key = fold_path(identifier)
    return identifier if key.startswith("data/") else f"data/{folder}/{key.replace(' ', '_')}.txt"


@contextmanager
def reporting_unstorable(path: Path) -> Iterator[None]:
    """Turn `Unstorable` into a `FormatError` that says what a module cannot hold."""
    try:
        yield
    except Unstorable as error:
        raise FormatError(path, f"an OpenBOR module cannot hold {error}") from error
