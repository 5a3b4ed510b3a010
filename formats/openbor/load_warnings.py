"""Collecting load warnings while a module's text file is read."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, TypeAlias

from engine.model.base import Id
from formats.openbor.animation_commands import EVENTS
from formats.openbor.asset_checks import NOT_INDEXED
from formats.openbor.folder import ModuleFiles
from formats.openbor.grammar import key_at
from formats.openbor.header import HEADER
from formats.openbor.text import BYTE_ORDER_MARK, Line, split_lines
from formats.openbor.vocabulary import corrected_command, did_you_mean, is_known
from formats.paths import fold_path
from formats.source import LoadWarning

_HARMLESS = ("load", "@include", "bbox.index", "ebox.index", "attack.tag", "nograb")
"""Commands that have no effect on the game in OpenBOR either."""
_NO_BREAK_SPACE = "\xa0"
_UTF_16_MARKS = ("\udcff\udcfe", "\udcfe\udcff")

SpriteUse: TypeAlias = tuple[Id, Id, Id, int]
"""A sprite's key, and the object, the animation and the number of the line that shows it."""


class WarningCollector:
    """Collects one file's load warnings, and its commands that are not simulated."""

    def __init__(
        self, files: ModuleFiles, key: Id = "", labels: Mapping[str, Id] | None = None, **where: Id
    ) -> None:
        self._labels = labels or {}
        self.files = files
        self.found: list[LoadWarning] = []
        self.unchecked_sprites: list[SpriteUse] = []
        """The sprites that exist, but whose files `check_sprite` has left to be read later."""
        self.where = where
        """The object, animation or level that is being read."""
        self._file = files.names.get(key, key)
        self._unsimulated: set[str] = set()
        self._is_readable = True
        self._spellings: dict[str, str] = {}
        self._lines: Sequence[Line] = ()

    @property
    def unsimulated(self) -> tuple[str, ...]:
        return tuple(sorted(self._unsimulated))

    def add(self, line: Line, cause: str, subject: str = "", spelling: str = "") -> None:
        """Add a warning about a line. `spelling` is the suggested correction of `subject`."""
        if self._is_readable:
            shown = "".join(each if each.isprintable() else "?" for each in cause)
            about: dict[str, Any] = {"subject": subject, "spelling": spelling, **self.where}
            self.found.append(LoadWarning(self._file, line.number or None, shown, **about))

    def add_harmless(self, line: Line, cause: str, subject: str = "", spelling: str = "") -> None:
        """Add a warning about a line that OpenBOR skips, or runs with all the same."""
        if self._is_readable:
            self.add(line, cause, subject, spelling)
            self.found[-1] = self.found[-1]._replace(is_harmless=True)

    def check_text(self, lines: Sequence[Line]) -> None:
        """Warn of a wrong encoding, a merge conflict or an unclosed `@script`."""
        script, self._lines, whole = None, lines, "".join([line.text for line in lines])
        for line in [it for it in lines if _is_unusual(it.text)] if _is_unusual(whole) else ():
            text = line.text
            if text.startswith(_UTF_16_MARKS) or (line.number == 1 and "\0" in text[:2]):
                self.add(line, "OpenBOR cannot read UTF-16; save the text as UTF-8 without BOM")
                # Anything else would only be a result of that.
                self._is_readable = False
            elif text.startswith(BYTE_ORDER_MARK) and (skipped := _command_after_mark(text)):
                self.add_harmless(
                    line,
                    f"OpenBOR skips this {skipped}, because a byte order mark comes before "
                    "it; save the text as UTF-8 without BOM",
                )
            elif text.startswith("<<<<<<<"):
                self.add(line, "this is an unresolved merge conflict")
            elif _NO_BREAK_SPACE in text and _joins_words(line):
                self.add(line, "OpenBOR takes this no-break space for a letter; type a plain one")
            if "@" in text:
                script = line if "@script" in map(str.lower, line.words) else script
                script = None if "@end_script" in text.lower() else script
        if script:
            self.add(script, "this @script has no @end_script, and takes the rest of the file")

    def check_file(self, line: Line, key: Id, what: str) -> Id:
        """Return the key of a file that the line names, and warn if it cannot be loaded."""
        if key := self.files.image(key):
            error = self.files.load_error(key) if key in self.files.names else "is missing"
            may_be_true_colour = line.command == "background" and key.lower().endswith(".png")
            if error and (link := self._link_over(key)):
                why = self.files.unfollowed_links[link]
                self.add(
                    line, f"the link {link} {why}, so its files are not read", f"{fold_path(link)}/"
                )
            elif error == "is missing" and (what == "sound" or line.command == "diesound"):
                self.add_harmless(line, f"the {what} {key} {error}", key)
            elif error and not (error == NOT_INDEXED and may_be_true_colour):
                self.add(line, f"the {what} {key} {error}", key)
        return key

    def check_sprite(self, line: Line) -> Id:
        """Return the key of a frame's sprite, and warn if it is missing. Its file is not read."""
        key, where, names = line.word(1), self.where, self.files.names
        # Most paths are written just as their keys are.
        if (line.resolve or key not in names) and (
            key := self.files.image(key_at(line, 1))
        ) not in names:
            return self.check_file(line, key, "sprite")
        self.unchecked_sprites.append(
            (key, where.get("object", ""), where["animation"], line.number)
        )
        return key

    def _link_over(self, key: Id) -> str:
        """Return the unfollowed link to a folder that a file would be in, or nothing."""
        links = self.files.unfollowed_links
        return next((it for it in links if key.startswith(f"{fold_path(it)}/")), "")

    def check_model(self, line: Line, position: int, models: Container[Id]) -> None:
        """Warn if the word at `position` names a model that is not in `models`."""
        if (name := key_at(line, position)) and name not in models:
            cause = f"there is no model called {line.word(position)}"
            if meant := self._labels.get(name):
                cause += f"; OpenBOR knows that one by the `name` in its file, {meant}"
            self.add(line, cause, name)

    def skip_command(self, line: Line, known: frozenset[str]) -> None:
        """Record a line's command as not simulated, or warn if OpenBOR does not know it."""
        command = line.command
        if command == "@include":
            self.check_file(line, self.files.key(line.word(1)), "included file")
        if command in _HARMLESS or command in ("<<<<<<<", "=======", ">>>>>>>", "|||||||"):
            return
        if is_known(command, known):
            self.add_unsimulated(command)
        else:
            cause = f"{line.words[0]} is no command{did_you_mean(command, known)}"
            self.add_harmless(line, cause, command, self._safe_spelling(command))

    def _safe_spelling(self, word: str) -> str:
        """Return the command that was meant, unless it would override a line that works."""
        if not (meant := corrected_command(word)):
            return ""
        if word not in self._spellings:
            sections = [set[str]()]
            for line in self._lines:
                sections += [set()] * (line.command == "anim" and meant in EVENTS)
                sections[-1].add(line.command)
            is_set_once = meant in HEADER or meant in EVENTS
            overrides = is_set_once and any({word, meant} <= each for each in sections)
            self._spellings[word] = "" if overrides else meant
        return self._spellings[word]

    def add_unsimulated(self, what: str) -> None:
        self._unsimulated.add(what)


def _is_unusual(text: str) -> bool:
    """Return whether a text has anything that `check_text` may warn of."""
    return not text.isascii() or "@" in text or "<" in text or "\0" in text


def _command_after_mark(text: str) -> str:
    """Return the command that follows a byte order mark, or ""."""
    rest = split_lines(text.lstrip(BYTE_ORDER_MARK).encode(errors="surrogateescape"))
    return rest[0].command if rest else ""


def _joins_words(line: Line) -> bool:
    """Return whether a no-break space is in a line's words, outside a name or an alias."""
    return _NO_BREAK_SPACE in "".join(line.words) and line.command not in ("name", "alias")
