"""Which of a module's files an edited project changes, and to what."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.stage import Stage
from formats.errors import FormatError, Unstorable
from formats.naming import numbered_paths
from formats.openbor import lists
from formats.openbor.folder import LEVEL_LIST, MODEL_LIST, VIDEO, key_of
from formats.openbor.lineage import renamed_in
from formats.openbor.module import Module
from formats.openbor.read_model import read_model
from formats.openbor.remarks import Remarks
from formats.openbor.text import Line, join_lines
from formats.openbor.write_model import with_loads, write_model
from formats.openbor.write_stage import as_written, write_stage


def changed_files(module: Module, project: Project, everything: bool) -> Iterator[tuple[Id, bytes]]:
    """The files of what was edited, or else all that go through a writer."""
    if project.levels:
        raise Unstorable("levels of rooms")
    for asset in project.assets:
        if asset is not module.assets.get(asset.id):
            is_plain = asset.id.startswith("data/") and asset.id == key_of(asset.id)
            if not is_plain and asset.id not in module.files.names:
                raise Unstorable(f"{asset.id}: its files have lower-case paths under data/")
            if replaced := module.assets.get(asset.id):
                module.content(asset.id)
                replaced.keep_in_memory()
            yield asset.id, asset.read()
    edited = [kind for kind in project.objects if kind != module.objects.get(kind.id)]
    heirs = _heirs(module, project, edited)
    names = {
        old: heirs[old].name if old in heirs else ""
        for old in module.models
        if old not in heirs or heirs[old].id != old
    }
    files = {kind.id: module.models[old] for old, kind in heirs.items()}
    new = {it.id: _new_file(module, it.id) for it in project.objects if it.id not in files}
    files |= new
    model_list = lists.with_models(module.lines(MODEL_LIST), names, new, module.model_at)
    known = (module.model_at(it) for it in module.lines(MODEL_LIST) if it.command == "know")
    on_demand = {key_of(names.get(name, name)) for name in known}

    def is_due(key: Id) -> bool:
        """Whether a file is written even if what it holds has not been edited."""
        if everything or not names:
            return everything
        return renamed_in(lines := module.lines(key), names) != lines

    # Two names may share a file, and then the one that was edited counts.
    for kind in (*(it for it in project.objects if is_due(files[it.id])), *edited):
        key = files[kind.id]
        lines = write_model(renamed_in(module.lineage.text_for(kind), names), kind, module.files)
        lines = with_loads(lines, module.lineage.newly_named(kind, names) & on_demand)
        read = partial(read_model, kind.id, remarks=Remarks(module.files))
        yield key, _text(module, key, lines, read)
    stages = {file_for("levels", stage.id): stage for stage in project.stages}
    for key, stage in stages.items():
        if stage != module.stages.get(key) or is_due(key):
            lines = write_stage(renamed_in(module.lines(key), names), stage, module.files)
            yield key, _text(module, key, lines, partial(as_written, stage, files=module.files))
    had = {each.id for kind in module.objects for each in kind.animations}
    added = {each.id for kind in edited for each in kind.animations} - had
    yield from _lists(module, lists.with_room_for(model_list, added), names, stages)


def _heirs(module: Module, project: Project, edited: list[Object]) -> dict[Id, Object]:
    """For each model that was read, the object that has its file now."""
    origins = {kind.id: module.lineage.model_of(kind) for kind in edited}
    heirs = {it.id: it for it in project.objects if origins.get(it.id, it.id) == it.id}
    for kind in edited:
        if origins[kind.id]:
            heirs.setdefault(origins[kind.id], kind)
    return heirs


def _new_file(module: Module, name: Id) -> Id:
    paths = numbered_paths(file_for("chars", name), ".")
    return next(key for key in paths if key not in module.files.names)


def _lists(
    module: Module, model_list: list[Line], names: dict[Id, str], stages: dict[Id, Stage]
) -> Iterator[tuple[Id, bytes]]:
    had = {stage.id: stage for stage in module.stages}
    level_list = lists.with_stages(renamed_in(module.lines(LEVEL_LIST), names), had, stages)
    video = module.lines(VIDEO)
    reread = {
        it.id: it for it, _ in reversed([*lists.listed_stages(level_list, model_list, video)])
    }
    for key, stage in stages.items():
        for name in lists.LISTED:
            if getattr(reread[key], name) != getattr(stage, name):
                what = name.replace("_", " ")
                raise Unstorable(f"the `{what}` of {stage.name}, which it shares with others")
    for key, lines in ((MODEL_LIST, model_list), (LEVEL_LIST, level_list), (VIDEO, video)):
        if lines or key == MODEL_LIST:
            yield key, _text(module, key, lines, lambda text: [it.words for it in text])


def _text(
    module: Module, key: Id, lines: list[Line], read: Callable[[list[Line]], object]
) -> bytes:
    """Included files are shared, and never written, so an edit to their lines may be lost."""
    text = join_lines(lines)
    included = dict.fromkeys(it.word(1) for it in lines if it.command == "@include")
    if included and read(module.files.lines_of(text, (key,))) != read(lines):
        raise Unstorable(
            f"an edit to what {key} takes from {', '.join(included)} with @include. "
            "Undo it, and make it in a text editor"
        )
    return text


def file_for(folder: str, identifier: Id) -> Id:
    """Where a new model or level goes. One that was read has its file as its id."""
    key = key_of(identifier)
    return identifier if key.startswith("data/") else f"data/{folder}/{key.replace(' ', '_')}.txt"


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except Unstorable as error:
        raise FormatError(path, f"an OpenBOR module cannot hold {error}") from error
