"""Compiled scripts. They hold no variables' values, so every run and model can share them."""

from collections.abc import Callable
from typing import Final, final

from engine.script.errors import Place
from engine.script.statements import Block

FILE_LEVEL: Final = ""
"""The key of a script's file-level variables, beside those of its functions."""


@final
class Code:
    """A function's compiled body, and the layout of its storage."""

    def __init__(self, body: Block, names: tuple[str, ...], parameters: int) -> None:
        self.body = body
        self.names = names
        """A different name for each slot, by which values are kept when the script is edited."""
        self.parameters = parameters
        """How many of the first slots are parameters."""


@final
class Function:
    """A function of a script. It is parsed and compiled when it is first called."""

    def __init__(self, name: str, place: Place, build: Callable[[], Code]) -> None:
        self.name = name
        self.place = place
        self.imported_from = ""
        """The file, if it is an imported one. All that import it then share its variables."""
        self.file_names: tuple[str, ...] = ()
        """The file-level variables of that file."""
        self._build = build
        self._code: Code | None = None

    def code(self) -> Code:
        code = self._code
        if code is None:
            code = self._code = self._build()
        return code


@final
class AnimationCode:
    """The `@cmd` and `@script` lines of one animation."""

    def __init__(self, function: Function, frames: set[int] | None) -> None:
        self.function = function
        self.frames = frames
        """The frames that have calls, or None if there is an `@script`, which runs on all."""


@final
class Program:
    """The entry points of a hook's script, or of a model's animation script."""

    def __init__(self, file_names: tuple[str, ...], functions: dict[str, Function]) -> None:
        self.file_names = file_names
        self.main = functions.get("main")
        self.oncreate = functions.get("oncreate")
        self.ondestroy = functions.get("ondestroy")
        self.initialisers: Function | None = None
        """Assigns to the file-level variables, before each run of `main`."""
        self.handles: dict[str, int] = {}
        """The index in `animations` of each animation that has code, by its id."""
        self.animations: list[AnimationCode] = []
        self.handle_slot = -1
        """In an animation script, the file-level slot of `animhandle`."""
        self.runs_on_every_frame = True

    def has_work(self, handle: int, frame: int) -> bool:
        """Return whether an animation script does anything on a frame."""
        if self.runs_on_every_frame or handle < 0:
            return self.runs_on_every_frame
        frames = self.animations[handle].frames
        return frames is None or frame in frames
