"""What a reader has to say about one file, besides what it holds."""

from engine.model.base import Id
from engine.model.objects import SCRIPTS
from formats.openbor.folder import ModuleFiles, key_of
from formats.openbor.text import Line
from formats.openbor.vocabulary import is_known, is_script, likely
from formats.source import Oddity

_HARMLESS = ("load", "@include", "bbox.index")
"""Commands that have no effect on the game in OpenBOR either."""


class Remarks:
    def __init__(self, files: ModuleFiles, key: Id = "", **where: Id) -> None:
        self.files = files
        self.oddities: list[Oddity] = []
        self.where = where
        """The object, animation or level that is being read."""
        self._file = files.names.get(key, key)
        self._unsimulated: set[str] = set()

    @property
    def unsimulated(self) -> tuple[str, ...]:
        return tuple(sorted(self._unsimulated, key=lambda name: (name != SCRIPTS, name)))

    def add(self, line: Line, cause: str) -> None:
        self.oddities.append(Oddity(self._file, line.number or None, cause, **self.where))

    def require(self, line: Line, key: Id, what: str) -> Id:
        """The key of a file that the line names. It is an oddity if there is no such file."""
        if key and key not in self.files.names:
            key = self.files.image(key)
            if key not in self.files.names:
                self.add(line, f"the {what} {key} is missing")
        return key

    def pass_over(self, line: Line, known: frozenset[str]) -> None:
        """Note a line that is kept, but means nothing here."""
        command = line.command
        if command == "@include":
            self.require(line, key_of(line.word(1)), "included file")
        if command in _HARMLESS:
            return
        if is_known(command, known):
            self.not_simulated(SCRIPTS if is_script(command) else command)
        else:
            self.add(line, f"{line.words[0]} is no command{likely(command, known)}")

    def not_simulated(self, what: str) -> None:
        self._unsimulated.add(what)
