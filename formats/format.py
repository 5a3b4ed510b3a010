"""The interfaces that a format's package gives the registry and the editor."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from engine.model.animation import Animation
from engine.model.art import Asset
from engine.model.base import Frozen, Id
from engine.model.incremental import Steps, finish
from engine.model.level import Level
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference
from engine.model.stage import Stage
from engine.model.trigger import ActionKind, TriggerKind
from formats.errors import FormatError
from formats.exporter import Exporter
from formats.progress import Progress, no_progress
from formats.real_game import RealGame
from formats.source import Source

Value = TypeVar("Value")
WithText = TypeVar("WithText", Object, Animation)


class Format(ABC):
    """A file format. One that is only exported needs no more than `exporters`."""

    title = ""
    """The name in a file dialog, in the plural."""
    description = ""
    """The phrase for the message that lists what can be opened."""
    endings: tuple[str, ...] = ()
    """The file endings that the Open dialog shows."""
    has_room_objects = False
    """Whether a project of rooms can import objects from its files."""

    def recognizes(self, path: Path) -> bool:
        """Return whether a file or folder is this format's to open, without reading it."""
        return False

    def open(self, path: Path, progress: Progress = no_progress) -> Source:
        raise FormatError(path, "is in a format that cannot be opened")

    @abstractmethod
    def exporters(self) -> Sequence[Exporter]:
        """Import and return its exporters. Opening a file does not need them."""

    def suggested_exporter(self, project: Project) -> str:
        """Return the id of its exporter, if this format is that of the project's game."""
        return ""

    def real_game(self, project: Project, level: Id) -> RealGame | None:
        """Import and return the program that plays this level or stage in this format."""
        return None


class ClipboardData(NamedTuple):
    """A copied object or animation, with all that it uses."""

    project: Project
    object: Id
    animation: Id = ""
    """Empty if the whole object is meant."""


class DerivedFile(Frozen, frozen=True):
    """A project's file that is brought up to date on opening, so either side's copy will do."""

    def edited_part(self) -> object:
        """Return what opening cannot work out again. Only this can conflict in a merge."""
        return None


class NativeFormat(Format):
    """Sectorsmith's own format, which also holds recovery copies and the clipboard."""

    index_name: str
    """The file that makes a folder a project."""
    clipboard_type: str

    @abstractmethod
    def create(self, project: Project, path: Path, progress: Progress = no_progress) -> Source:
        """Write a whole project into a new folder, or over an earlier project."""

    @abstractmethod
    def split(self, project: Project) -> dict[str, object]:
        """Return the value that each file of the project's folder holds, by its name."""

    @abstractmethod
    def encode_files(self, files: Mapping[str, object]) -> dict[str, bytes]:
        """Return the content of each of these files."""

    @abstractmethod
    def type_in(self, name: str) -> type | None:
        """Return the type that a JSON file holds, or None if no project has such a file."""

    @abstractmethod
    def encode(self, value: object) -> bytes:
        """Return a value as JSON that merges well."""

    @abstractmethod
    def decode(self, content: bytes, kind: type[Value], path: Path) -> Value:
        """Return the value in a JSON file, or raise `FormatError` with the line and the cause."""

    @abstractmethod
    def to_clipboard(self, copied: ClipboardData) -> bytes: ...

    @abstractmethod
    def from_clipboard(self, content: bytes) -> ClipboardData: ...


class LimitUsage(NamedTuple):
    """How near a level is to one of its game's limits."""

    name: str
    used: int
    limit: int
    room: Id
    """For a limit on each room, the room that is nearest to it."""
    error: str
    """The error message, or "" within the limit."""
    game: str
    """The name of the game that has the limit."""


class RoomFormat(Format):
    """The level file of a game of rooms, with what that game has built in."""

    is_compiled: bool
    """Whether we write this game's levels. If not, `count` is of an export for another."""
    knows_frames: bool
    """Whether `moved_cues` knows the frames that this game has built in."""
    hero_roles: Container[str]
    """The animations that the game's hero starts without a state change."""

    @abstractmethod
    def for_project(self, project: Project) -> "RoomFormat":
        """Return the format that answers for a project's game."""

    @abstractmethod
    def with_rules(self, project: Project, rules: str) -> Project:
        """Return a project under another rule set. Its game's objects keep their meaning."""

    @abstractmethod
    def with_its_numbers(self, project: Project, for_library: bool = False) -> Project:
        """Return a project that may be another game's, with this game's object numbers.

        They are those of a compiled level, unless `for_library` keeps Tomb Editor's for pick-ups.
        """

    @abstractmethod
    def count(
        self, project: Project, level: Level, source: Source | None
    ) -> Steps[list[LimitUsage]]:
        """Count what saving an opened level would write, or else what an export would."""

    def counters(self, project: Project, level: Level, source: Source | None) -> list[LimitUsage]:
        """Return what `count` does, without pausing."""
        return finish(self.count(project, level, source))

    @abstractmethod
    def game_number(self, kind: str, identifier: Id) -> int | None:
        """Return the game's number for an "object" or a "sound" that came from a level."""

    @abstractmethod
    def moved_cues(self, obj: Object) -> Iterable[tuple[Animation, str, int, str]]:
        """Yield each cue that Play and the game have on different frames.

        That is its animation, its name, Play's frame and a message.
        """

    @abstractmethod
    def stand_ins(self, project: Project) -> list[Object]:
        """Return the placed objects that the project made itself, rather than imported."""

    @abstractmethod
    def counterparts(self, obj: Object) -> list[Id]:
        """Return the game's objects that could replace one of the project's own, best first."""

    @abstractmethod
    def usual_mechanism(self, obj: Object) -> Mechanism | None:
        """Return the settings of the game's most similar object, if it has any."""

    @abstractmethod
    def with_built_in_rules(self, project: Project, obj: Object) -> Object:
        """Return a level's object with the rules that format version 1 did not give it.

        If it lacks none, the object itself is returned.
        """

    @abstractmethod
    def companions(self, identifier: Id) -> list[Id]:
        """Return the other objects that the game needs in order to show this one."""

    @abstractmethod
    def is_placeholder(self, obj: Object) -> bool:
        """Return whether an export made it up, empty, because the game needs one."""

    @abstractmethod
    def why_unsimulated(self, project: Project, obj: Object) -> str:
        """Return what the game does with an object and Play does not, to end a sentence, or ""."""

    @abstractmethod
    def is_never_placed(self, project: Project, obj: Object) -> bool:
        """Return whether only the game's own code shows an object, such as a font or a shadow."""

    @abstractmethod
    def why_lacking(self, project: Project, kind: TriggerKind | ActionKind) -> str:
        """Return a sentence if the project's game has no such trigger type or action, or ""."""

    @abstractmethod
    def tile_areas(self, level: Project) -> Mapping[Id, tuple[int, int, int, int]]:
        """Return the left, top, width and height of the pixels that each tile of a level shows."""


class TextLinks(Protocol):
    """Finds the files and models that source text names in one project."""

    @property
    def text(self) -> Callable[[Id], str]:
        """The function that gives a script file's text, and nothing for other files."""

    def named_by(self, value: Object | Animation) -> list[Reference]: ...
    def with_all_they_use(self, wanted: Iterable[Reference]) -> list[Reference]: ...
    def with_paths(self, text: str, paths: Mapping[Id, Id]) -> str: ...
    def placed(self, keys: Iterable[Id], into: Project) -> dict[Id, Asset]: ...


class TextFormat(Format):
    """The format of the text that objects, animations and stages carry in their `source`."""

    @abstractmethod
    def not_in_fields(self, source: Sequence[str]) -> list[str]:
        """Return what only the text holds: its scripts, comments and unsimulated commands."""

    @abstractmethod
    def line_of(self, obj: Object, animation: Id, command: str) -> int | None:
        """Return the number of an animation's line with this command, or else of its first."""

    @abstractmethod
    def with_listed_game(self, project: Project) -> Project:
        """Return the project with the options, sets and scenes of the lists among its assets."""

    @abstractmethod
    def with_newer_stage_fields(self, project: Project, stage: Stage) -> Stage:
        """Return a stage of format version 1 with the fields that only its text held then."""

    @abstractmethod
    def with_newer_object_fields(self, project: Project, obj: Object) -> Object:
        """Return an object of format version 1 with the fields that only its text held then."""

    @abstractmethod
    def one_word(self, name: str) -> str:
        """Return a name as one word that the text can hold."""

    @abstractmethod
    def links(self, project: Project, known: Container[Id] = ()) -> TextLinks:
        """Return a finder of what the project's texts name, other than the `known` models."""

    @abstractmethod
    def with_text(self, value: WithText, change: Callable[[str], str]) -> WithText:
        """Return the object or animation with all of its text changed."""

    @abstractmethod
    def script_line(self, project: Project, obj: Object) -> tuple[str, ...]:
        """Return the line that names the object's animation script, if it has one."""

    @abstractmethod
    def script_functions(self, project: Project, obj: Object) -> set[str]:
        """Return the functions that its animation script defines, includes or imports."""

    @abstractmethod
    def with_header_lines(self, obj: Object, lines: tuple[str, ...]) -> Object:
        """Return the object with these lines under its name."""

    @abstractmethod
    def standalone(self, project: Project, animation: Animation) -> Animation:
        """Return the animation with included lines copied in, and no model-wide lines."""

    @abstractmethod
    def with_unsimulated(self, obj: Object, source: tuple[str, ...]) -> Object:
        """Return the object with these lines' unsimulated commands added to its list."""
