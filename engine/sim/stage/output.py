"""What scripts have drawn and played, and the drawmethods and screens that they hold."""

from __future__ import annotations

from typing import ClassVar, Final, final

from engine.model.audio import Voice
from engine.model.base import Id
from engine.model.drawing import (
    DRAW_STAGE,
    PLAIN_METHOD,
    ColourTable,
    DrawCommand,
    Method,
    Picture,
)
from engine.script.state import ENTRY_BYTES, Store
from engine.snapshots.journal import Stateful

MAX_COMMANDS: Final = 5000
"""How many things OpenBOR draws in one picture. It leaves out the rest."""
COMMAND_BYTES: Final = 2 * ENTRY_BYTES
LONGEST_TEXT: Final = 511


@final
class Drawmethod(Store):
    """A drawmethod that scripts can change: the common one, an entity's, or one of their own."""

    unkeyed: ClassVar[tuple[str, ...]] = ("method",)

    def __init__(self, method: Method) -> None:
        super().__init__()
        self.method = method

    def size(self) -> int:
        return 8 * ENTRY_BYTES


@final
class Screen(Store):
    """An image that a script draws on. It holds the commands since it was last cleared."""

    unkeyed: ClassVar[tuple[str, ...]] = ("commands",)

    def __init__(self, number: int, width: int, height: int) -> None:
        super().__init__()
        self.number, self.width, self.height = number, width, height
        self.commands: list[DrawCommand] = []

    def size(self) -> int:
        return ENTRY_BYTES + COMMAND_BYTES * len(self.commands)


@final
class TextObject(Store):
    """A text that stays on the screen until it is cleared, or its time has come."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.x = 0
        self.y = 0
        self.layer = 0
        self.font = 0
        self.until = 0
        """The tick on which it goes, or 0 for never."""

    def is_over(self, now: int) -> bool:
        return self.until != 0 and self.until <= now

    def size(self) -> int:
        return ENTRY_BYTES + len(self.text)


@final
class Pointers:
    """One pointer for each of the models' sprites and palettes, since scripts compare them."""

    def __init__(self) -> None:
        self._pictures: dict[Picture, Picture] = {}
        self._tables: dict[ColourTable, ColourTable] = {}

    def picture(self, picture: Picture) -> Picture:
        return self._pictures.setdefault(picture, picture)

    def table(self, model: Id, remap: int) -> ColourTable:
        table = ColourTable(model, remap)
        return self._tables.setdefault(table, table)


@final
class ScriptOutput(Stateful):
    """The pictures and sounds of a run's scripts."""

    unkeyed: ClassVar[tuple[str, ...]] = ("queue", "shown_screens", "pointers", "voices")

    def __init__(self) -> None:
        super().__init__()
        self.queue: list[DrawCommand] = []
        """What has been drawn on this tick, in that order."""
        self.shown_screens: dict[int, Screen] = {}
        """The screens that the queue shows, by their numbers."""
        self.screens_made = 0
        self.game_screen = Screen(0, 0, 0)
        """OpenBOR's `vscreen`, which is cleared before the stage is drawn."""
        self.common = Drawmethod(PLAIN_METHOD)
        """The drawmethod of all that scripts draw."""
        self.default = Drawmethod(PLAIN_METHOD)
        """OpenBOR's `drawmethod_default`, which cannot be changed."""
        self.pointers = Pointers()
        self.samples: list[Id] = []
        """The files that `loadsample` has given numbers to."""
        self.voices: dict[int, Voice] = {}
        """The latest sample on each channel, which may have ended."""
        self.last_channel = 0

    def new_tick(self) -> None:
        if self.queue:
            self.queue, self.shown_screens = [], {}

    def add_stage(self) -> None:
        """Clear the game's screen, and put all that the game draws by itself into the queue."""
        self.game_screen.commands = []
        self.queue.append(DRAW_STAGE)

    def draw(self, command: DrawCommand) -> None:
        if len(self.queue) < MAX_COMMANDS:
            self.queue.append(command)
