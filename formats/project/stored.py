"""Tracking what a project's files hold, to find which of them an edit changes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Self

from msgspec.structs import replace

from engine.model.animation import Pose
from engine.model.art import Asset
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from formats.errors import FormatError
from formats.project import parts
from formats.project.imported import NavigationFile
from formats.project.stage_order import StageFile, relinked


@dataclass(frozen=True)
class StoredFiles:
    """A project's files as they were last read or saved."""

    values: Mapping[str, object] = field(default_factory=dict)
    """The project as it was last read or saved, by the names that a save gives its files."""
    broken: Collection[str] = ()
    irregular: Collection[str] = ()
    """Names under which the disk has something else, because files were rearranged by hand."""

    @classmethod
    def as_read(
        cls, project: Project, loaded: Mapping[str, object], broken: Collection[str]
    ) -> Self:
        """Describe a project that was just put together from the `loaded` files."""
        links = {it.id: it.after for it in loaded.values() if isinstance(it, StageFile)}
        values = _split(project, links)
        irregular = {
            name
            for name, value in {**loaded, **values}.items()
            if not isinstance(value, Asset) and name not in broken
            if not isinstance(value, NavigationFile) or name in values
            if (name in loaded) != (name in values)
            or (isinstance(value, Level | parts.TileFile) and value != loaded.get(name, value))
        }
        if not values.keys().isdisjoint(broken):
            irregular &= values.keys()  # A misnamed file may be the only good copy of a broken one.
        return cls(values, broken, irregular)

    def split(self, project: Project) -> dict[str, object]:
        """Return the files of an edited project. Stages keep their links where they can."""
        stored = {it.id: it.after for it in self.values.values() if isinstance(it, StageFile)}
        has_unread = any(name.lower().startswith("stages") for name in self.broken)
        return _split(project, relinked(stored, [it.id for it in project.stages], has_unread))

    def changes(self, files: Mapping[str, object]) -> dict[str, object]:
        """Return the files to write so that the disk holds `files`, with None for one to remove."""
        names = {name for name, value in files.items() if _differs(self.values.get(name), value)}
        names |= {
            name
            for name, value in self.values.items()
            if name not in files and name not in self.broken and not isinstance(value, Asset)
        }
        # Writing only some of the rearranged files could leave a row in two of them, or in none.
        affected = {*self.irregular, *map(owner_of, self.irregular)}
        folders = {
            _folder_of(name)
            for name in names
            if name in affected or owner_of(name) in self.irregular
        }
        names |= {name for name in self.irregular if _folder_of(name) in folders}
        names |= {
            owner_of(name)
            for name in names
            if name in self.irregular and name.startswith("rigs/") and name in files
        }
        return {name: files.get(name) for name in sorted(names)}

    def after_saving(self, files: Mapping[str, object], written: Collection[str]) -> "StoredFiles":
        return StoredFiles(files, self.broken, {it for it in self.irregular if it not in written})

    def harmed_broken_file(self, changes: Mapping[str, object]) -> tuple[str, str] | None:
        """Return a broken file that these changes would harm, and how."""
        for name in sorted(self.broken):
            if changes.get(name) is not None:
                return name, "saving would replace it"
            owner = name.replace("rigs/", "objects/", 1).replace("/meshes/", "/rooms/", 1)
            old, new = self.values.get(owner), changes.get(owner)
            if old and new and (not isinstance(new, Object) or _poses(old) != _poses(new)):
                return name, f"would no longer fit {owner}"
        return None


def owner_of(name: str) -> str:
    """Return the file without which this one is not read: its level's, its object's, or itself."""
    top, _, rest = name.partition("/")
    if top == "levels":
        return f"levels/{rest.partition('/')[0]}/level.json"
    return f"objects/{rest}" if top == "rigs" else name


def _folder_of(name: str) -> str:
    return owner_of(name).partition("/")[0]


def _split(project: Project, links: Mapping[str, str]) -> dict[str, object]:
    return {
        name: replace(value, after=links[value.id]) if isinstance(value, StageFile) else value
        for name, value in parts.split(project)
    }


def _differs(old: object, new: object) -> bool:
    try:
        return old is not new and old != new
    except FormatError:  # An asset whose file has gone.
        return True


def _poses(obj: object) -> list[tuple[str, Pose]]:
    animations = obj.animations if isinstance(obj, Object) else ()
    pictures = ((it.id, frame.picture) for it in animations for frame in it.frames)
    return [(name, picture) for name, picture in pictures if isinstance(picture, Pose)]
