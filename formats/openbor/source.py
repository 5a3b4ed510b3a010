"""An opened OpenBOR module."""

from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import ClassVar

from engine.model.art import Sound
from engine.model.base import Id, Table
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.stage import Stage
from formats.files import inside, require_vacant, write_files
from formats.openbor.folder import LEVEL_LIST, MODEL_LIST, ModuleFolder, key_of
from formats.openbor.read_model import read_model
from formats.openbor.text import Line, join_lines, split_lines
from formats.openbor.write_model import write_model
from formats.source import Feature, FormatError, Source


class OpenBorSource(Source):
    format = "openbor"
    cannot_store: ClassVar[Mapping[Feature, str]] = {
        Feature.NAMES: "OpenBOR knows models and animations by these names.",
        Feature.STATES: "OpenBOR's animations have no states, speeds or transitions.",
        Feature.SEVERAL_SOUNDS: "An OpenBOR frame has at most one sound.",
    }

    def __init__(self, root: Path, model_file: Path | None = None) -> None:
        """`model_file` is opened too, even if the module does not list it."""
        self._folder = folder = ModuleFolder(root)
        self._files = dict(self._listed_models())
        if model_file:
            key = key_of(model_file.resolve().relative_to(root).as_posix())
            listed = next((name for name, file in self._files.items() if file == key), None)
            if listed is None and any(line.command == "anim" for line in self._lines(key)):
                self._files[listed := key] = key
            self.focus = listed or ""
        self._texts = {key: self._lines(key) for key in self._files.values()}
        self._saved: dict[Id, bytes] = {}
        assets = folder.assets()
        sounds = (asset.id for asset in assets if asset.id.endswith((".wav", ".ogg")))
        project = Project(
            root.name,
            rules="openbor-4",
            stages=Table(self._listed_stages()),
            objects=Table(
                read_model(n, self._texts[key], folder) for n, key in self._files.items()
            ),
            sounds=Table(Sound(key, PurePosixPath(key).stem, (key,)) for key in sounds),
            assets=assets,
        )
        super().__init__(root, project)

    def save(self, project: Project, path: Path) -> None:
        edited = {
            self._files[kind.id]: self._text_for(kind)
            for kind in project.objects
            if kind != self.project.objects[kind.id]
        }
        # A file that was saved edited, and whose edits have been undone since, gets its text back.
        texts = {key: join_lines(self._texts[key]) for key in self._saved} | edited
        if path == self.path:
            contents = {key: text for key, text in texts.items() if text != self._saved.get(key)}
        else:
            require_vacant(path)
            contents = {key: self._folder.read(key) for key in self._folder.names} | texts
        write_files({inside(path, self._folder.names[key]): it for key, it in contents.items()})
        self._saved, self.path = edited, path

    def _text_for(self, kind: Object) -> bytes:
        key = self._files[kind.id]
        text = join_lines(write_model(self._texts[key], self.project.objects[kind.id], kind))
        reread = read_model(kind.id, split_lines(text), self._folder)
        if reread != kind:
            lost = [each.name for each in kind.animations if reread.animations.get(each.id) != each]
            what = f"the changes to {', '.join(lost) or kind.name}"
            raise FormatError(self.path / self._folder.names[key], f"cannot hold {what}")
        return text

    def _lines(self, key: Id) -> list[Line]:
        return split_lines(self._folder.read(key)) if key in self._folder.names else []

    def _listed_models(self) -> Iterator[tuple[Id, Id]]:
        for line in self._lines(MODEL_LIST):
            if line.command in ("load", "know") and key_of(line.word(2)) in self._folder.names:
                yield line.word(1).lower(), key_of(line.word(2))

    def _listed_stages(self) -> Iterator[Stage]:
        for line in self._lines(LEVEL_LIST):
            if line.command == "file" and (key := key_of(line.word(1))) in self._folder.names:
                yield Stage(key, PurePosixPath(key).stem)
