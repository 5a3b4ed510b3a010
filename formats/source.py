"""`Source`: an opened document in any format, with its load warnings."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from types import MappingProxyType
from typing import ClassVar, NamedTuple

from engine.model.art import Asset
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.script_files import is_script_file
from engine.model.stage import Stage
from formats.conventions import Conventions
from formats.errors import FormatError
from formats.io.file_tracker import FileTracker
from formats.progress import Progress, no_progress


class LoadWarning(NamedTuple):
    """Something wrong with a file that did not stop it from opening."""

    file: str
    """The file's path from the document's folder."""
    line: int | None
    cause: str
    object: Id = ""
    animation: Id = ""
    level: Id = ""
    """The level or stage that the warning is about."""
    subject: str = ""
    """The word, file or marker that is at fault."""
    entry: Id = ""
    """The id of the stage's entry, if the line is part of one."""
    spelling: str = ""
    """The suggested correction of `subject`."""
    is_harmless: bool = False
    """Whether the real game runs all the same."""

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.cause}"


class RoomSettings(NamedTuple):
    """What a Tomb Editor project says of a room that only a compiled level needs."""

    y: int
    """The height that its sectors are measured from."""
    has_boxes: bool = True
    has_sky: bool = False
    has_wind: bool = False
    reverb: int = 0


class MissingFile(NamedTuple):
    """A library or a texture that a document names, and that could not be read."""

    kind: str
    """Such as "library" or "texture"."""
    written: str
    """The file's path, as the document has it."""
    name: str
    cause: str


class Feature(Enum):
    """The parts of the model that some format cannot store."""

    LEVELS = auto()
    """Adding or removing levels."""
    BOXES = auto()
    MARKERS = auto()
    DELAYS = auto()
    STATES = auto()
    SPRITES = auto()
    TRAITS = auto()
    """An object's behaviour, health, and creature or mechanism settings."""
    ROOM_TRAITS = auto()
    """The object settings that apply only in rooms, and its scale and tick rate."""
    TRUE_COLOUR = auto()
    DIAGONALS = auto()
    """Single corners, folds, diagonal steps and walls, and half-open portals."""
    PORTAL_OPACITY = auto()
    LADDERS = auto()
    MONKEY_SWINGS = auto()
    QUICKSAND = auto()
    FLIP_GROUPS = auto()
    COLOURED_LIGHT = auto()
    LIGHT_KINDS = auto()
    """Spot, sun and shadow lights."""
    OCB = auto()
    """An item's object code bits."""


class Source(ABC):
    """An opened file or folder: the project that was read, and all that is needed to save over it.

    Saving compares with `project`, so whatever was not edited stays exactly as it was found.
    """

    format: ClassVar[str]
    has_warnings: ClassVar[bool] = False
    """Whether a problem that the real game runs with is only a warning."""
    is_native: ClassVar[bool] = False
    """Whether it is a project folder, which holds the whole model under stable ids."""
    has_art_files: ClassVar[bool] = True
    """False if the reader makes the pictures and sounds, so that none can be unreadable."""
    own_folders: ClassVar[frozenset[str]] = frozenset({"data"})
    """The names in its folder that are part of the document, in lower case."""
    cannot_store: ClassVar[Mapping[Feature, str]] = {}
    renumbers: ClassVar[bool] = False
    """Whether things may have other ids when a saved file is read again."""
    conventions: ClassVar[Conventions] = Conventions()
    _load_warnings: Sequence[LoadWarning] = ()
    unread: Sequence[LoadWarning] = ()
    """The files that had to be left out. Saving leaves them alone."""
    left_out: Sequence[str] = ()
    """Sentences that list the files that the last save left out."""
    focus: Id = ""
    """The object that the opened path named, if it named one."""
    labels: Mapping[str, Id] = MappingProxyType({})
    """Objects' ids by the other names that a list gives them, in lower case."""
    missing: Sequence[MissingFile] = ()
    """The files that placeholders stand in for. See `locate`."""
    placeholders: frozenset[Id] = frozenset()
    """The objects and static meshes that only stand in for those of `missing` files."""
    missing_hero: Id = ""
    """The hero's object, if it is a placeholder. The editor puts the starter hero in `project`."""

    def __init__(self, path: Path, project: Project, tracker: FileTracker) -> None:
        self.path = path
        self.tracker = tracker
        self.project = project

    @abstractmethod
    def save(self, project: Project, path: Path, progress: Progress = no_progress) -> None:
        """Write an edited project in this format, and become the source for that path.

        It is all or nothing, and raises `ChangedElsewhere` rather than replace another's change.
        """

    def find_load_warnings(self) -> Iterator[None]:
        """Make the checks that were too slow for opening, and yield wherever the caller may pause.

        A later call goes on from where an unfinished one stopped.
        """
        yield from ()

    @property
    def load_warnings(self) -> Sequence[LoadWarning]:
        """All that is wrong with the files. It first does the rest of `find_load_warnings`."""
        for _ in self.find_load_warnings():
            pass
        return self._load_warnings

    def with_typo_corrected(self, obj: Object, warning: LoadWarning) -> Object:
        """Return the object with the warning's suggested spelling applied to its text."""
        return obj

    @property
    def exporter_id(self) -> str:
        """The exporter that writes the same kind of file or folder."""
        return self.format

    def save_warnings(self, project: Project) -> list[str]:
        """Return a sentence for each edit that the real game will not follow in the saved file."""
        return []

    def counts(self) -> Mapping[str, int | str]:
        """Return what `sectorsmith info` adds to the project's counts, or says in their place."""
        return {}

    def unlisted_stage(self, written: str) -> Stage | None:
        """Read a stage by its path, although the document does not list it."""
        return None

    def left_out_of_projects(self) -> list[str]:
        """Return a sentence for each thing in the file that the model does not hold."""
        return []

    def not_simulated(self) -> list[str]:
        """Return a phrase for each kind of thing that only the file has, as in "2 event sets"."""
        return []

    def not_compiled(self) -> list[str]:
        """Return a phrase for each kind of thing that only the file has, and no level gets."""
        return self.not_simulated()

    def room_settings(self) -> Mapping[Id, RoomSettings]:
        """Return the settings of each room that has them in the file."""
        return {}

    def locate(self, files: Mapping[str, Path]) -> None:
        """Remember where `missing` files are, by their written paths, for the next opening."""
        raise FormatError(self.path, "names no other files")

    def reload_assets(self, names: list[str]) -> list[Asset]:
        """Return new assets for the art and scripts among these files, and count them as saved.

        The names are paths from the document's folder. A script may be new, but art may not.
        """
        return []

    def _is_new_script(self, name: str, asset_id: Id) -> bool:
        """Return whether a file that has appeared is a script. Links and hidden files are not."""
        file = self.path.resolve() / name
        is_plain = "/." not in f"/{name}" and file.resolve() == file
        return is_plain and is_script_file(self.project, asset_id)

    def asset_at(self, file: Path) -> Asset | None:
        """Return a file as an asset, if it lies where the document keeps its art."""
        return None

    def is_never_loaded(self, object_id: Id) -> bool:
        """Return whether the real game never loads an object of the document as it was read."""
        return False

    def changed_on_disk(self) -> list[Path]:
        """Return the files that other programs have changed, added or removed. This is quick."""
        return self.tracker.changed(self.path)


def require_whole(source: Source) -> None:
    """Raise `FormatError` if a file is unread, for callers that would take it as deleted."""
    if source.unread:
        first = source.unread[0]
        raise FormatError(source.path / first.file, first.cause, first.line)
