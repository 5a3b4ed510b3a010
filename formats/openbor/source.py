"""An opened OpenBOR module: a folder, or a pak."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from itertools import chain, count
from pathlib import Path, PurePosixPath
from typing import ClassVar

from msgspec.structs import replace

from engine.model.art import Sound
from engine.model.base import Id, Table
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.stage import Stage
from formats.errors import FormatError, Unstorable
from formats.files import inside, write_folder
from formats.limits import OBJECTS
from formats.openbor import lists
from formats.openbor.census import Census
from formats.openbor.conventions import ModuleConventions
from formats.openbor.folder import LEVEL_LIST, MODEL_LIST, SOUND_ENDINGS, VIDEO, ModuleFiles, key_of
from formats.openbor.lineage import Lineage, retold
from formats.openbor.pak import PAK_ENDING, Pak, pack
from formats.openbor.read_model import animation_spans, read_model, require_models
from formats.openbor.read_stage import read_stage
from formats.openbor.remarks import Remarks
from formats.openbor.text import Line, join_lines, split_lines
from formats.openbor.vocabulary import LEVEL_LIST_COMMANDS, MODEL_LIST_COMMANDS
from formats.openbor.write_model import respelt, with_loads, write_model
from formats.openbor.write_stage import as_written, write_stage
from formats.progress import Progress, tracked, unwatched
from formats.recordings.folder import added_beside, changes_beside, read_beside
from formats.source import Feature, Oddity, Source


class OpenBorSource(Source):
    format = "openbor"
    left_out_of_projects = (
        "A project holds the module's models and stages, with their art and sound. It leaves out "
        "scripts, comments, commands that are not simulated, menus, scenes, and the sets "
        "and branches of levels.txt."
    )
    cannot_store: ClassVar[Mapping[Feature, str]] = {
        Feature.LEVELS: "A module's levels are listed and named in its levels.txt.",
        Feature.STATES: "OpenBOR's animations have no states, speeds or transitions.",
        Feature.ROOM_TRAITS: "An OpenBOR model counts in pixels and hundredths of a second.",
        Feature.TRUE_COLOUR: "OpenBOR's sprites are indexed to their model's palette.",
    }
    conventions = ModuleConventions()
    oddities: list[Oddity]

    def __init__(
        self, path: Path, files: ModuleFiles, named: str = "", progress: Progress = unwatched
    ) -> None:
        """The file `named` is opened too, even if the module does not list it."""
        self._files, self.oddities = files, []
        self._is_pak = isinstance(files, Pak)
        self._found: dict[Id, bytes] = {}
        """The files that saving may change, as they were when the module was opened."""
        self._saved: dict[Id, bytes] = {}
        if files.names and MODEL_LIST not in files.names:
            raise FormatError(path, f"is no OpenBOR module: it holds no {MODEL_LIST}")
        self._census = Census(path, files.names, self._content)
        self._census.admit([MODEL_LIST, LEVEL_LIST, VIDEO, key_of(named)])
        self._models = dict(self._listed_models())
        self._open_too(key_of(named))
        OBJECTS.require(len(self._models), path)
        self._census.admit(self._models.values())
        listed = tracked(self._models.items(), "Reading models", progress)
        self._objects = Table(self._read_model(name, key) for name, key in listed)
        assets = files.assets()
        sounds = (asset.id for asset in assets if asset.id.endswith(SOUND_ENDINGS))
        project = Project(
            path.stem if self._is_pak else path.name,
            rules="openbor-4",
            objects=self._objects,
            stages=Table(self._listed_stages()),
            sounds=Table(Sound(key, PurePosixPath(key).stem, (key,)) for key in sounds),
            assets=assets,
        )
        if files.names:
            recordings, self.unread = read_beside(path, files.ledger)
            project = replace(project, recordings=recordings)
        super().__init__(path, project, files.ledger)

    def unlisted_stage(self, written: str) -> Stage | None:
        """A level's file that levels.txt does not name. It is played like the first that is."""
        key = key_of(written)
        if key not in self._files.names:
            return None
        line = split_lines(b"file " + key.encode(errors="surrogateescape"))
        before = [each for each in self._lines(LEVEL_LIST) if each.command == "z"][:1]
        [(listed, _)] = lists.listed_stages(before + line, *map(self._lines, (MODEL_LIST, VIDEO)))
        return self._read_stage(replace(listed, id=key))

    def respelt(self, kind: Object, oddity: Oddity) -> Object:
        lines = write_model(self._lineage.text_for(kind), kind, self._files)
        mended = [respelt(line) if line.command == oddity.subject else line for line in lines]
        return read_model(kind.id, mended, Remarks(self._files))

    def only_in_text(self, kind: Object, animation: Id = "") -> tuple[str, ...]:
        lines = self._lineage.text_for(kind)
        if animation:
            lines = [lines[at] for at in dict(animation_spans(lines)).get(animation, ())]
        lines = [line for line in lines if line.command != "@cmd"]
        return read_model(kind.id, lines, Remarks(self._files)).unsimulated

    def changed_on_disk(self) -> list[Path]:
        return [*super().changed_on_disk(), *added_beside(self.path, self.ledger)]

    def save(self, project: Project, path: Path, progress: Progress = unwatched) -> None:
        as_pak = self._is_pak if path == self.path else path.suffix.lower() == PAK_ENDING
        self.write(project, path, as_pak, progress)
        self._files.moved_to(path)

    def write(
        self, project: Project, path: Path, as_pak: bool, progress: Progress = unwatched
    ) -> None:
        files, in_place = self._files, path == self.path and as_pak == self._is_pak
        if isinstance(files, Pak):
            files.refresh()
        try:
            written = dict(self._contents(project, everything=not in_place))
        except Unstorable as error:
            raise FormatError(path, f"an OpenBOR module cannot hold {error}") from error
        # A file that was saved edited, and whose edits have been undone since, gets its text back.
        changed = {key: self._found[key] for key in self._saved if key in self._found} | written
        if in_place and not as_pak:
            known = self._found | self._saved
            contents = {key: it for key, it in changed.items() if it != known.get(key)}
        else:
            copied = tracked(files.names.keys(), "Reading files", progress)
            contents = {key: b"" if key in changed else files.read(key) for key in copied} | changed
        by_name = {name: contents[key] for key, name in files.spelt(contents).items()}
        runs = [
            replace(it, setup=replace(it.setup, level=_file_for("levels", it.setup.level)))
            for it in project.recordings
        ]
        beside = partial(changes_beside, path, runs, self.ledger)
        if as_pak:
            self.ledger.write(path, {path: pack(path, by_name), **beside()}, progress=progress)
            if isinstance(files, Pak) and files.path == path:
                files.index()
        elif in_place:
            by_path = {inside(path, name): content for name, content in by_name.items()}
            self.ledger.write(path, {**by_path, **beside()}, progress=progress)
        else:
            write_folder(path, by_name, progress)
            self.ledger.wrote({path / name: by_name[name] for name in by_name})
            self.ledger.write(path, beside())  # The sidecar is named after a folder that exists.
        self._saved, self.path, self._is_pak = written, path, as_pak

    def _contents(self, project: Project, everything: bool) -> Iterator[tuple[Id, bytes]]:
        """The files of what was edited, or else all that go through a writer."""
        if project.levels:
            raise Unstorable("levels of rooms")
        for asset in project.assets:
            if asset is not self.project.assets.get(asset.id):
                if not asset.id.startswith("data/") or asset.id != key_of(asset.id):
                    raise Unstorable(f"{asset.id}: its files have lower-case paths under data/")
                if replaced := self.project.assets.get(asset.id):
                    self._content(asset.id)
                    replaced.keep_in_memory()
                yield asset.id, asset.read()
        edited = [kind for kind in project.objects if kind != self.project.objects.get(kind.id)]
        heirs = self._heirs(project, edited)
        names = {
            old: heirs[old].name if old in heirs else ""
            for old in self._models
            if old not in heirs or heirs[old].id != old
        }
        files = {kind.id: self._models[old] for old, kind in heirs.items()}
        new = {it.id: self._new_file(it.id) for it in project.objects if it.id not in files}
        files |= new
        model_list = lists.with_models(self._lines(MODEL_LIST), names, new)
        listed = lists.listed_models(model_list)
        on_demand = {name for name, _, line in listed if line.command == "know"}

        def is_due(key: Id) -> bool:
            return everything or bool(names and retold(lines := self._lines(key), names) != lines)

        # Two names may share a file, and then the one that was edited counts.
        for kind in (*(it for it in project.objects if is_due(files[it.id])), *edited):
            key = files[kind.id]
            lines = write_model(retold(self._lineage.text_for(kind), names), kind, self._files)
            lines = with_loads(lines, self._lineage.newly_named(kind, names) & on_demand)
            read = partial(read_model, kind.id, remarks=Remarks(self._files))
            yield key, self._text(key, lines, read)
        stages = {_file_for("levels", stage.id): stage for stage in project.stages}
        for key, stage in stages.items():
            if stage != self.project.stages.get(key) or is_due(key):
                lines = write_stage(retold(self._lines(key), names), stage, self._files)
                yield key, self._text(key, lines, partial(as_written, stage, files=self._files))
        had = {each.id for kind in self._objects for each in kind.animations}
        added = {each.id for kind in edited for each in kind.animations} - had
        yield from self._lists(lists.with_room_for(model_list, added), names, stages)

    @cached_property
    def _lineage(self) -> Lineage:
        return Lineage(self._objects, lambda name: self._lines(self._models[name]))

    def _heirs(self, project: Project, edited: list[Object]) -> dict[Id, Object]:
        """For each model that was read, the object that has its file now."""
        origins = {kind.id: self._lineage.model_of(kind) for kind in edited}
        heirs = {it.id: it for it in project.objects if origins.get(it.id, it.id) == it.id}
        for kind in edited:
            if origins[kind.id]:
                heirs.setdefault(origins[kind.id], kind)
        return heirs

    def _new_file(self, name: Id) -> Id:
        wanted = PurePosixPath(_file_for("chars", name))
        others = (str(wanted.with_stem(f"{wanted.stem}.{number}")) for number in count(2))
        return next(key for key in chain([str(wanted)], others) if key not in self._files.names)

    def _lists(
        self, model_list: list[Line], names: dict[Id, str], stages: dict[Id, Stage]
    ) -> Iterator[tuple[Id, bytes]]:
        had = {stage.id: stage for stage in self.project.stages}
        level_list, video = (
            lists.with_stages(retold(self._lines(LEVEL_LIST), names), had, stages),
            self._lines(VIDEO),
        )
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
                yield key, self._text(key, lines, lambda text: [it.words for it in text])

    def _text(self, key: Id, lines: list[Line], read: Callable[[list[Line]], object]) -> bytes:
        """Included files are shared, and never written, so an edit to their lines may be lost."""
        text = join_lines(lines)
        included = dict.fromkeys(it.word(1) for it in lines if it.command == "@include")
        if included and read(self._files.lines_of(text, (key,))) != read(lines):
            raise Unstorable(
                f"an edit to what {key} takes from {', '.join(included)} with @include. "
                "Undo it, and make it in a text editor"
            )
        return text

    def _content(self, key: Id) -> bytes:
        if key not in self._found:
            self._found[key] = self._files.read(key) if key in self._files.names else b""
        return self._found[key]

    def _lines(self, key: Id) -> list[Line]:
        return self._files.lines_of(self._content(key), (key,))

    def _listed_models(self) -> Iterator[tuple[Id, Id]]:
        remarks = Remarks(self._files, MODEL_LIST)
        lists.examine(self._lines(MODEL_LIST), MODEL_LIST_COMMANDS, remarks)
        for name, key, line in lists.listed_models(self._lines(MODEL_LIST)):
            if remarks.require(line, key, "model file") in self._files.names:
                yield name, key
        self.oddities += remarks.oddities

    def _open_too(self, key: Id) -> None:
        self.focus = next((name for name, file in self._models.items() if file == key), "")
        if key and not self.focus and any(line.command == "anim" for line in self._lines(key)):
            self._models[key] = self.focus = key

    def _read_model(self, name: Id, key: Id) -> Object:
        remarks = Remarks(self._files, key, object=name)
        remarks.examine(lines := self._lines(key))
        kind = read_model(name, lines, remarks)
        remarks.where.pop("animation", None)
        require_models(lines, self._models, remarks)
        self.oddities += remarks.oddities
        return kind

    def _listed_stages(self) -> list[Stage]:
        remarks, stages = Remarks(self._files, LEVEL_LIST), dict[Id, Stage]()
        lists.examine(lines := self._lines(LEVEL_LIST), LEVEL_LIST_COMMANDS, remarks)
        if self._files.names and not any(line.command == "file" for line in lines):
            lack = "names no level" if LEVEL_LIST in self._files.names else "is missing"
            remarks.add(Line(""), f"this list {lack}, and OpenBOR does not start without a level")
        video = Remarks(self._files, VIDEO)
        video.examine(self._lines(VIDEO))
        for listed, line in lists.listed_stages(*map(self._lines, (LEVEL_LIST, MODEL_LIST, VIDEO))):
            key = remarks.require(line, listed.id, "level file")
            if key in self._files.names and key not in stages:
                stages[key] = self._read_stage(listed)
        self.oddities += remarks.oddities + video.oddities
        return list(stages.values())

    def _read_stage(self, listed: Stage) -> Stage:
        self._census.admit([listed.id])
        remarks = Remarks(self._files, listed.id, level=listed.id)
        remarks.examine(lines := self._lines(listed.id))
        stage = read_stage(listed, lines, remarks, self._objects)
        self.oddities += remarks.oddities
        return stage


def _file_for(folder: str, identifier: Id) -> Id:
    """Where a new model or level goes. One that was read has its file as its id."""
    key = key_of(identifier)
    return key if key.startswith("data/") else f"data/{folder}/{key.replace(' ', '_')}.txt"
