"""A module's texts as they were found, and the models and stages that they read as."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.objects import Object
from engine.model.stage import Stage
from formats.errors import FormatError
from formats.limits import OBJECTS
from formats.openbor import lists
from formats.openbor.census import Census
from formats.openbor.folder import LEVEL_LIST, MODEL_LIST, VIDEO, ModuleFiles, key_of
from formats.openbor.lineage import Lineage
from formats.openbor.read_model import read_model, require_models
from formats.openbor.read_stage import read_stage
from formats.openbor.remarks import Remarks
from formats.openbor.text import Line, split_lines
from formats.openbor.vocabulary import LEVEL_LIST_COMMANDS, MODEL_LIST_COMMANDS
from formats.progress import Progress, tracked
from formats.source import Oddity


class Module:
    def __init__(self, path: Path, files: ModuleFiles, named: str, progress: Progress) -> None:
        """The file `named` is read too, even if the module does not list it."""
        if files.names and MODEL_LIST not in files.names:
            raise FormatError(path, f"is no OpenBOR module: it holds no {MODEL_LIST}")
        self.files = files
        self.oddities: list[Oddity] = []
        self.found: dict[Id, bytes] = {}
        """The files that saving may change, as they were when the module was opened."""
        self._census = Census(path, files.names, self.content)
        self._census.admit([MODEL_LIST, LEVEL_LIST, VIDEO, key_of(named)])
        self.models = dict(self._listed_models())
        """Each model's file, by its name."""
        self._open_too(key_of(named))
        OBJECTS.require(len(self.models), path)
        self._census.admit(self.models.values())
        listed = tracked(self.models.items(), "Reading models", progress)
        self.objects = Table(self._read_model(name, key) for name, key in listed)
        self.stages = Table(self._listed_stages())
        self.assets = files.assets()

    def unlisted_stage(self, written: str) -> Stage | None:
        """A level's file that levels.txt does not name. It is played like the first that is."""
        key = key_of(written)
        if key not in self.files.names:
            return None
        line = split_lines(b"file " + key.encode(errors="surrogateescape"))
        before = [each for each in self.lines(LEVEL_LIST) if each.command == "z"][:1]
        [(listed, _)] = lists.listed_stages(before + line, *map(self.lines, (MODEL_LIST, VIDEO)))
        return self._read_stage(replace(listed, id=key))

    @cached_property
    def lineage(self) -> Lineage:
        return Lineage(self.objects, lambda name: self.lines(self.models[name]))

    def content(self, key: Id) -> bytes:
        if key not in self.found:
            self.found[key] = self.files.read(key) if key in self.files.names else b""
        return self.found[key]

    def lines(self, key: Id) -> list[Line]:
        return self.files.lines_of(self.content(key), (key,))

    def _listed_models(self) -> Iterator[tuple[Id, Id]]:
        remarks = Remarks(self.files, MODEL_LIST)
        lists.examine(self.lines(MODEL_LIST), MODEL_LIST_COMMANDS, remarks)
        for name, key, line in lists.listed_models(self.lines(MODEL_LIST)):
            if remarks.require(line, key, "model file") in self.files.names:
                yield name, key
        self.oddities += remarks.oddities

    def _open_too(self, key: Id) -> None:
        self.focus = next((name for name, file in self.models.items() if file == key), "")
        if key and not self.focus and any(line.command == "anim" for line in self.lines(key)):
            self.models[key] = self.focus = key

    def _read_model(self, name: Id, key: Id) -> Object:
        remarks = Remarks(self.files, key, object=name)
        remarks.examine(lines := self.lines(key))
        kind = read_model(name, lines, remarks)
        remarks.where.pop("animation", None)
        require_models(lines, self.models, remarks)
        self.oddities += remarks.oddities
        return kind

    def _listed_stages(self) -> list[Stage]:
        remarks, stages = Remarks(self.files, LEVEL_LIST), dict[Id, Stage]()
        lists.examine(lines := self.lines(LEVEL_LIST), LEVEL_LIST_COMMANDS, remarks)
        if self.files.names and not any(line.command == "file" for line in lines):
            lack = "names no level" if LEVEL_LIST in self.files.names else "is missing"
            remarks.add(Line(""), f"this list {lack}, and OpenBOR does not start without a level")
        video = Remarks(self.files, VIDEO)
        video.examine(self.lines(VIDEO))
        for listed, line in lists.listed_stages(*map(self.lines, (LEVEL_LIST, MODEL_LIST, VIDEO))):
            key = remarks.require(line, listed.id, "level file")
            if key in self.files.names and key not in stages:
                stages[key] = self._read_stage(listed)
        self.oddities += remarks.oddities + video.oddities
        return list(stages.values())

    def _read_stage(self, listed: Stage) -> Stage:
        self._census.admit([listed.id])
        remarks = Remarks(self.files, listed.id, level=listed.id)
        remarks.examine(lines := self.lines(listed.id))
        stage = read_stage(listed, lines, remarks, self.objects)
        self.oddities += remarks.oddities
        return stage
