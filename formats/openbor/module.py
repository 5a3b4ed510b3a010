"""Reading a module's text files into models, stages and assets."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.objects import Object
from engine.model.project import ModuleLayout
from engine.model.recording import Recording
from engine.model.stage import Stage
from formats.errors import FormatError
from formats.io.files import AssetFile
from formats.limits import OBJECTS
from formats.openbor import lists
from formats.openbor.folder import ART_ENDINGS, LEVEL_LIST, MODEL_LIST, VIDEO, ModuleFiles
from formats.openbor.load_warnings import SpriteUse, WarningCollector
from formats.openbor.read_model import check_model_names, model_id_in, read_model
from formats.openbor.read_stage import read_stage
from formats.openbor.size_check import SizeCheck
from formats.openbor.source_text import own_text, with_source
from formats.openbor.text import Line, split_lines
from formats.openbor.vocabulary import LEVEL_LIST_COMMANDS, MODEL_LIST_COMMANDS
from formats.progress import Progress, with_progress
from formats.source import LoadWarning


class Module:
    """A module as it was when opened: its texts, and what they were read as."""

    def __init__(self, path: Path, files: ModuleFiles, named: str, progress: Progress) -> None:
        """Read the module, and also the file `named` if the module does not list it."""
        if files.names and MODEL_LIST not in files.names:
            raise FormatError(path, f"is no OpenBOR module: it holds no {MODEL_LIST}")
        self.files, self._read_file = files, files.read
        self.warnings: list[LoadWarning] = []
        self._unchecked_sprites = deque[SpriteUse]()
        self.originals: dict[Id, bytes] = {}
        """The files that saving may change, as they were when the module was opened."""
        self._size_check = SizeCheck(path, files, self.content)
        self._size_check.count_files([MODEL_LIST, LEVEL_LIST, VIDEO, files.key(named)])
        self.models: dict[Id, Id] = {}
        """Each model's file, by its id: the `name` in that file, or else its label."""
        self.labels: dict[str, Id] = {}
        """The id of each model that models.txt calls something else, by that label."""
        self._list_models()
        self._focus_on(files.key(named))
        OBJECTS.require(len(self.models), path)
        listed = with_progress(self.models.items(), "Reading models", progress)
        self.objects = Table(self._read_model(name, key) for name, key in listed)
        self.stages = Table(self._listed_stages())
        texts = {*self.models.values(), *(stage.id for stage in self.stages)}
        others = (key for key in files.names if key not in texts and not self._is_hidden(key))
        self.assets = Table(map(self.asset, others))
        held = (name for key, name in files.names.items() if key in texts or key in self.assets)
        self.layout = ModuleLayout(dict(self.models), tuple(held))

    def check_sprites(self) -> Iterator[None]:
        """Add a warning for each frame whose sprite OpenBOR cannot load, yielding after each file.

        Reading the header of every sprite takes longer than all the rest of opening.
        """
        while self._unchecked_sprites:
            key, name, animation, number = self._unchecked_sprites.popleft()
            if self.files.load_error(key):
                where = {"object": name, "animation": animation}
                warnings = WarningCollector(self.files, self.models[name], None, **where)
                warnings.check_file(Line("", number=number), key, "sprite")
                self.warnings += warnings.found
            yield

    def unlisted_stage(self, written: str) -> Stage | None:
        """Read a level that levels.txt does not list, with the first level's settings."""
        key = self.files.key(written)
        if key not in self.files.names:
            return None
        line = split_lines(b"file " + key.encode(errors="surrogateescape"))
        before = [each for each in self.lines(LEVEL_LIST) if each.command == "z"][:1]
        [(listed, _)] = lists.listed_stages(before + line, *map(self.lines, (MODEL_LIST, VIDEO)))
        return self._read_stage(replace(listed, id=key))

    def content(self, key: Id) -> bytes:
        """Return a file's bytes as they were first read, or nothing if it is missing."""
        if key not in self.originals:
            self.originals[key] = self.files.read(key) if key in self.files.names else b""
        return self.originals[key]

    def lines(self, key: Id) -> list[Line]:
        return self.files.lines_of(self.content(key), (key,))

    def list_lines(self, key: Id) -> Sequence[Line]:
        """Return the lines of a list, a scene or a select screen, within the limits on size."""
        if key not in self.originals:
            self._size_check.count_files([key])
        return self.files.with_resolver(self.lines(key))

    def with_player_ids(self, run: Recording) -> Recording:
        """Return a recording that names its players by id, where it used their labels."""
        players = tuple(self.labels.get(it, it) for it in run.setup.players)
        return replace(run, setup=replace(run.setup, players=players))

    def _is_hidden(self, key: Id) -> bool:
        """Return whether a file is one such as git's, which is no part of the game."""
        return (
            "/." in f"/{key}"
            and key not in self.originals
            and not key.lower().endswith(ART_ENDINGS)
        )

    def asset(self, key: Id) -> Asset:
        """Return a file as an asset. A text that has been read stays as it was, even once saved."""
        if key in self.originals:
            return Asset.from_bytes(key, self.originals[key])
        return Asset(key, AssetFile(partial(self._read_file, key)))

    def _list_models(self) -> None:
        """Fill `models` and `labels` from models.txt."""
        warnings = WarningCollector(self.files, MODEL_LIST)
        lists.check_list(self.lines(MODEL_LIST), MODEL_LIST_COMMANDS, warnings)
        listed = list(lists.listed_models(self.lines(MODEL_LIST)))
        self._size_check.count_files([key for _, key, _ in listed])
        for label, key, line in listed:
            warnings.check_file(line, key, "model file")
            if key not in self.files.names:
                continue
            name = model_id_in(self.content(key)) or label
            if (first := self.models.setdefault(name, key)) != key:
                warnings.add_harmless(
                    line, f"OpenBOR never loads {key}, as {first} is named {name} too"
                )
                continue
            if label != name:
                self.labels.setdefault(label, name)
        self.labels = {old: new for old, new in self.labels.items() if old not in self.models}
        self.warnings += warnings.found

    def _focus_on(self, key: Id) -> None:
        """Make a model's file the `focus`, adding the model if models.txt does not list it."""
        self.focus = next((name for name, file in self.models.items() if file == key), "")
        if key and not self.focus and any(line.command == "anim" for line in self.lines(key)):
            self.models[key] = self.focus = key

    def _read_model(self, name: Id, key: Id) -> Object:
        warnings = WarningCollector(self.files, key, self.labels, object=name)
        warnings.check_text(lines := self.lines(key))
        obj = read_model(name, lines, warnings)
        warnings.where.pop("animation", None)
        check_model_names(lines, self.models, warnings)
        self.warnings += warnings.found
        self._unchecked_sprites += warnings.unchecked_sprites
        return with_source(obj, key, lines)

    def _listed_stages(self) -> list[Stage]:
        warnings, stages = WarningCollector(self.files, LEVEL_LIST), dict[Id, Stage]()
        lists.check_list(lines := self.lines(LEVEL_LIST), LEVEL_LIST_COMMANDS, warnings)
        if self.files.names and not any(line.command == "file" for line in lines):
            lack = "names no level" if LEVEL_LIST in self.files.names else "is missing"
            warnings.add(Line(""), f"this list {lack}, and OpenBOR does not start without a level")
        video = WarningCollector(self.files, VIDEO)
        video.check_text(self.lines(VIDEO))
        for listed, line in lists.listed_stages(*map(self.lines, (LEVEL_LIST, MODEL_LIST, VIDEO))):
            key = warnings.check_file(line, listed.id, "level file")
            if key in self.files.names and key not in stages:
                stages[key] = self._read_stage(listed)
        self.warnings += warnings.found + video.found
        return list(stages.values())

    def _read_stage(self, listed: Stage) -> Stage:
        self._size_check.count_files([listed.id])
        warnings = WarningCollector(self.files, listed.id, self.labels, level=listed.id)
        warnings.check_text(lines := self.lines(listed.id))
        stage = read_stage(listed, lines, warnings, self.objects)
        self.warnings += warnings.found
        return replace(stage, source=own_text(lines))
