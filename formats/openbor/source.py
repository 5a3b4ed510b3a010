"""An opened OpenBOR module: a folder, or a pak."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import ClassVar

from msgspec.structs import replace

from engine.model.art import Asset, Sound
from engine.model.base import Id, Table
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.stage import Stage
from formats.files import inside, read_file, write_folder
from formats.openbor.conventions import ModuleConventions
from formats.openbor.folder import ModuleFiles, key_of
from formats.openbor.module import Module
from formats.openbor.pak import PAK_ENDING, Pak, pack
from formats.openbor.pak_contents import Readers, Selection, select_files
from formats.openbor.read_model import animation_spans, read_model
from formats.openbor.remarks import Remarks
from formats.openbor.write_model import respelt, write_model
from formats.openbor.write_module import changed_files, file_for, refusing
from formats.progress import Progress, tracked, unwatched
from formats.recordings.folder import added_beside, changes_beside, read_beside
from formats.source import Feature, Oddity, Source
from formats.sprites.sounds import SOUND_ENDINGS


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

    def __init__(
        self, path: Path, files: ModuleFiles, named: str = "", progress: Progress = unwatched
    ) -> None:
        """The file `named` is opened too, even if the module does not list it."""
        self._module = module = Module(path, files, named, progress)
        self._files, self._is_pak = files, isinstance(files, Pak)
        self._saved: dict[Id, bytes] = {}
        self.oddities, self.focus, self.labels = module.oddities, module.focus, module.labels
        sounds = (asset.id for asset in module.assets if asset.id.endswith(SOUND_ENDINGS))
        project = Project(
            path.stem if self._is_pak else path.name,
            rules="openbor-4",
            objects=module.objects,
            stages=module.stages,
            sounds=Table(Sound(key, PurePosixPath(key).stem, (key,)) for key in sounds),
            assets=module.assets,
        )
        if files.names:
            recordings, self.unread = read_beside(path, files.ledger)
            project = replace(project, recordings=Table(map(module.with_player_ids, recordings)))
        super().__init__(path, project, files.ledger)

    def unlisted_stage(self, written: str) -> Stage | None:
        return self._module.unlisted_stage(written)

    def respelt(self, kind: Object, oddity: Oddity) -> Object:
        lines = write_model(self._module.lineage.text_for(kind), kind, self._files)
        mended = [respelt(line) if line.command == oddity.subject else line for line in lines]
        return read_model(kind.id, mended, Remarks(self._files))

    def only_in_text(self, kind: Object, animation: Id = "") -> tuple[str, ...]:
        lines = self._module.lineage.text_for(kind)
        if animation:
            lines = [lines[at] for at in dict(animation_spans(lines)).get(animation, ())]
        lines = [line for line in lines if line.command != "@cmd"]
        return read_model(kind.id, lines, Remarks(self._files)).unsimulated

    def asset_at(self, file: Path) -> Asset | None:
        file, root = file.resolve(), self.path.resolve()
        name = file.relative_to(root).as_posix() if file.is_relative_to(root) else ""
        key = key_of(name)
        # Noting its spelling keeps a save from writing it again in lower case.
        if key.startswith("data/") and self._files.names.setdefault(key, name) == name:
            return Asset.holding(key, read_file(file))
        return None

    def changed_on_disk(self) -> list[Path]:
        return [*super().changed_on_disk(), *added_beside(self.path, self.ledger)]

    def save(self, project: Project, path: Path, progress: Progress = unwatched) -> None:
        as_pak = self._is_pak if path == self.path else path.suffix.lower() == PAK_ENDING
        self.write(project, path, as_pak, progress)
        self._files.moved_to(path)

    def pak_selection(self, project: Project, one_level: bool = False) -> Selection:
        """Return the files that a pak for players would hold, and what it would leave out."""
        with refusing(self.path):
            changed = dict(changed_files(self._module, project, everything=True))
        return select_files(self._readers(changed), one_level, self._files.outside_files())

    def unfollowed_links(self) -> list[str]:
        """Return a sentence for each symbolic link that is no part of the module."""
        links = sorted(self._files.unfollowed_links.items())
        return [f"The link {name} {why}, and is not copied." for name, why in links]

    def _readers(self, written: Mapping[Id, bytes]) -> Readers:
        files, found = self._files, self._module.found
        changed = {key: found[key] for key in self._saved if key in found} | dict(written)
        readers: dict[Id, Callable[[], bytes]] = {it: partial(files.read, it) for it in files.names}
        readers |= {key: partial(bytes, content) for key, content in changed.items()}
        return {name: readers[key] for key, name in files.spelt(readers).items()}

    def write(
        self,
        project: Project,
        path: Path,
        as_pak: bool,
        progress: Progress = unwatched,
        one_level: bool = False,
    ) -> None:
        files, in_place = self._files, path == self.path and as_pak == self._is_pak
        if isinstance(files, Pak):
            files.refresh()
        with refusing(path):
            written = dict(changed_files(self._module, project, everything=not in_place))
        found, left_out = self._module.found, [] if in_place else self.unfollowed_links()
        if in_place and not as_pak:
            # A file that was saved edited, and whose edits are undone by now, gets its text back.
            changed = {key: found[key] for key in self._saved if key in found} | written
            known = found | self._saved
            contents = {key: it for key, it in changed.items() if it != known.get(key)}
            by_name = {name: contents[key] for key, name in files.spelt(contents).items()}
        else:
            readers = self._readers(written)
            # An opened pak that is saved in place keeps all that it holds.
            if as_pak and not (isinstance(files, Pak) and files.path == path):
                readers, remarks = select_files(readers, one_level, files.outside_files())
                left_out += remarks
            by_name = {
                it: read() for it, read in tracked(readers.items(), "Reading files", progress)
            }
        runs = [
            replace(it, setup=replace(it.setup, level=file_for("levels", it.setup.level)))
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
        self.left_out = left_out
        self._saved, self.path, self._is_pak = written, path, as_pak
