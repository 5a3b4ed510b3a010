"""An opened OpenBOR module: a folder, or a pak."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from posixpath import basename
from typing import ClassVar

from msgspec.structs import replace

from engine.model.art import Asset, Sound
from engine.model.base import Id, Table
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.script_files import is_script_file
from engine.model.stage import Stage
from formats.errors import Unstorable
from formats.io.files import path_inside, preserve, read_file, write_folder
from formats.openbor.conventions import ModuleConventions
from formats.openbor.folder import ART_ENDINGS, ModuleFiles
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.module import Module
from formats.openbor.pak import PAK_ENDING, Pak, pack
from formats.openbor.pak_contents import PakSelection, Readers, select_files
from formats.openbor.project_files import ProjectFiles
from formats.openbor.read_game import with_game_read
from formats.openbor.read_model import read_model
from formats.openbor.source_text import model_lines, with_source
from formats.openbor.unused_models import never_loaded
from formats.openbor.write_model import with_typo_corrected, write_model
from formats.openbor.write_module import module_texts, recordings_for, reporting_unstorable
from formats.paths import fold_path
from formats.phrases import first_few
from formats.progress import Progress, no_progress, with_progress
from formats.recordings.folder import (
    added_sidecar_recordings,
    read_sidecar_recordings,
    sidecar_recording_changes,
)
from formats.source import Feature, LoadWarning, Source
from formats.sprites.sounds import SOUND_ENDINGS


class OpenBorSource(Source):
    """Opens a module as a project, and saves only the files that were edited."""

    format = "openbor"
    has_warnings = True
    cannot_store: ClassVar[Mapping[Feature, str]] = {
        Feature.LEVELS: "A module's levels are listed and named in its levels.txt.",
        Feature.STATES: "OpenBOR's animations have no states, speeds or state changes.",
        Feature.ROOM_TRAITS: "An OpenBOR model counts in pixels and hundredths of a second.",
        Feature.TRUE_COLOUR: "OpenBOR's sprites are indexed to their model's palette.",
    }
    conventions = ModuleConventions()

    def __init__(
        self, path: Path, files: ModuleFiles, named: str = "", progress: Progress = no_progress
    ) -> None:
        """Open the module, and also the file `named` if the module does not list it."""
        self._module = module = Module(path, files, named, progress)
        self._files, self._is_pak = files, isinstance(files, Pak)
        self._saved: dict[Id, bytes] = {}
        self._load_warnings, self.focus, self.labels = module.warnings, module.focus, module.labels
        sounds = (asset.id for asset in module.assets if asset.id.endswith(SOUND_ENDINGS))
        project = Project(
            path.stem if self._is_pak else path.name,
            rules="openbor-4",
            objects=module.objects,
            stages=module.stages,
            sounds=Table(Sound(key, PurePosixPath(key).stem, (key,)) for key in sounds),
            assets=module.assets,
            module=module.layout,
        )
        project = with_game_read(project, module.list_lines)
        if files.names:
            recordings, self.unread = read_sidecar_recordings(path, files.tracker)
            project = replace(project, recordings=Table(map(module.with_player_ids, recordings)))
        super().__init__(path, project, files.tracker)

    @property
    def exporter_id(self) -> str:
        return "pak" if self.path.is_file() else self.format

    def find_load_warnings(self) -> Iterator[None]:
        return self._module.check_sprites()

    def unlisted_stage(self, written: str) -> Stage | None:
        return self._module.unlisted_stage(written)

    def with_typo_corrected(self, obj: Object, warning: LoadWarning) -> Object:
        files = ProjectFiles(self.project)
        lines, _ = write_model(model_lines(obj, files), obj, files)
        corrected = [
            with_typo_corrected(line) if line.command == warning.subject else line for line in lines
        ]
        return with_source(
            read_model(obj.id, corrected, WarningCollector(files)), obj.file, corrected
        )

    def left_out_of_projects(self) -> list[str]:
        names = self._files.names
        held = {*self._module.layout.files, *(names.get(it.id) for it in self._module.assets)}
        # A project's folder is read without the files whose names begin with a dot.
        hidden = [it for it in names.values() if it not in held or basename(it)[:1] == "."]
        tops = dict.fromkeys(re.sub(r"(/\.[^/]*/).*", r"\1", name) for name in hidden)
        sentences = [f"Hidden files are left out: {first_few([*tops], 8)}."] if tops else []
        return [*sentences, *self.link_warnings(), *self.outside_data_warnings()]

    def outside_data_warnings(self) -> list[str]:
        """Return a sentence for what the folder holds besides `data`, which is not copied."""
        entries = self.path.iterdir() if self.path.is_dir() else ()
        names = sorted(it.name for it in entries if it.name.lower() != "data" and it.name[0] != ".")
        sentence = f"What is outside the data folder is left out: {first_few(names, 8)}."
        return [sentence] if names else []

    def asset_at(self, file: Path) -> Asset | None:
        file, root = file.resolve(), self.path.resolve()
        name = file.relative_to(root).as_posix() if file.is_relative_to(root) else ""
        key = fold_path(name)
        # Noting its spelling keeps a save from writing it again in lower case.
        if key.startswith("data/") and self._files.names.setdefault(key, name) == name:
            return Asset.from_bytes(key, read_file(file))
        return None

    def reload_assets(self, names: list[str]) -> list[Asset]:
        module, files = self._module, {fold_path(it): it for it in names}
        known = (key for key in files if key in module.assets or key in self._saved)
        keys = [it for it in known if it.endswith(ART_ENDINGS) or is_script_file(self.project, it)]
        new = (key for key in files if key not in self._files.names and key not in self._saved)
        keys += [it for it in new if it.startswith("data/") and self._is_new_script(files[it], it)]
        for key in keys:
            self._files.names.setdefault(key, files[key])
            module.originals.pop(key, None)
            self._saved.pop(key, None)
        fresh = list(map(module.asset, keys))
        module.assets = Table([*module.assets, *fresh])
        return fresh

    def changed_on_disk(self) -> list[Path]:
        return [*super().changed_on_disk(), *added_sidecar_recordings(self.path, self.tracker)]

    def is_never_loaded(self, object_id: Id) -> bool:
        return object_id in never_loaded(self.project)

    def save(self, project: Project, path: Path, progress: Progress = no_progress) -> None:
        as_pak = self._is_pak if path == self.path else path.suffix.lower() == PAK_ENDING
        self.write(project, path, as_pak, progress)
        self._files.moved_to(path)

    def pak_selection(self, project: Project, one_level: bool = False) -> PakSelection:
        """Return the files that a pak for players would hold, and what it would leave out."""
        with reporting_unstorable(self.path):
            changed = self._edited_files(project)
        return select_files(self._readers(changed), one_level, self._files.outside_files())

    def link_warnings(self) -> list[str]:
        """Return a sentence for each symbolic link that is no part of the module."""
        links = sorted(self._files.unfollowed_links.items())
        return [f"The link {name} {why}, and is not copied." for name, why in links]

    def _edited_files(self, project: Project) -> dict[Id, bytes]:
        """Return the module's models, levels and lists, and the assets that are new or changed."""
        module, written = self._module, {}
        if project.module is None:
            raise Unstorable("a project that was not read from it. Export that as a new module")
        for asset in project.assets:
            if asset is not (replaced := module.assets.get(asset.id)):
                is_plain = asset.id.startswith("data/") and asset.id == fold_path(asset.id)
                if not is_plain and asset.id not in module.files.names:
                    raise Unstorable(f"{asset.id}: its files have lower-case paths under data/")
                if replaced:
                    module.content(asset.id)
                    preserve(replaced)
                written[asset.id] = asset.read()
        texts, inexact = module_texts(project, self.project)
        if inexact:
            raise Unstorable(inexact[0].refusal)
        return written | texts

    def _readers(self, written: Mapping[Id, bytes]) -> Readers:
        """Return a reader for each of the module's files, with `written` in place of the old."""
        files, found = self._files, self._module.originals
        changed = {key: found[key] for key in self._saved if key in found} | dict(written)
        readers: dict[Id, Callable[[], bytes]] = {it: partial(files.read, it) for it in files.names}
        readers |= {key: partial(bytes, content) for key, content in changed.items()}
        return {name: readers[key] for key, name in files.paths_of(readers).items()}

    def write(
        self,
        project: Project,
        path: Path,
        as_pak: bool,
        progress: Progress = no_progress,
        one_level: bool = False,
    ) -> None:
        """Write the module as a folder or a pak. In its own folder, write only what changed."""
        files, in_place = self._files, path == self.path and as_pak == self._is_pak
        if isinstance(files, Pak):
            files.refresh()
        with reporting_unstorable(path):
            written = self._edited_files(project)
        found, left_out = self._module.originals, [] if in_place else self.link_warnings()
        if in_place and not as_pak:
            # A file that was saved edited, and whose edits are undone by now, gets its text back.
            changed = {key: found[key] for key in self._saved if key in found} | written
            known = found | self._saved
            contents = {key: it for key, it in changed.items() if it != known.get(key)}
            by_name = {name: contents[key] for key, name in files.paths_of(contents).items()}
        else:
            readers = self._readers(written)
            # An opened pak that is saved in place keeps all that it holds.
            if as_pak and not (isinstance(files, Pak) and files.path == path):
                readers, warnings = select_files(readers, one_level, files.outside_files())
                left_out += warnings
            by_name = {
                it: read() for it, read in with_progress(readers.items(), "Reading files", progress)
            }
        beside = partial(sidecar_recording_changes, path, recordings_for(project), self.tracker)
        if as_pak:
            self.tracker.write(path, {path: pack(path, by_name), **beside()}, progress=progress)
            if isinstance(files, Pak) and files.path == path:
                files.index()
        elif in_place:
            by_path = {path_inside(path, name): content for name, content in by_name.items()}
            self.tracker.write(path, {**by_path, **beside()}, progress=progress)
        else:
            write_folder(path, by_name, progress)
            self.tracker.record_written({path / name: by_name[name] for name in by_name})
            self.tracker.write(path, beside())  # The sidecar is named after a folder that exists.
        self.left_out = left_out
        self._saved, self.path, self._is_pak = written, path, as_pak
