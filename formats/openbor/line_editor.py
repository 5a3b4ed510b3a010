"""Editing lines of OpenBOR text with as few changes as possible."""

from collections.abc import Callable, Collection, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from formats.openbor.grammar import Argument, Grammar
from formats.openbor.text import Line

Words = Sequence[str]


class LineEditor:
    """Changes, adds and removes commands in a list of lines, keeping comments and spacing."""

    def __init__(
        self, lines: Sequence[Line], like: Line, line_end: str, before: Collection[str] = ()
    ) -> None:
        """Start from `lines`. New lines are spaced `like` that one, and precede `before`."""
        self.lines = list(lines)
        self._like, self._line_end, self._before = like, line_end, before

    def new(self, *words: str) -> Line:
        """Return a new line with these words, without adding it."""
        return self._like.sibling(words, self._line_end)

    def add(self, *words: str) -> None:
        """Add a line at the end, or ahead of the first command among `before`."""
        commands = [line.command for line in self.lines]
        place = next((at for at, each in enumerate(commands) if each in self._before), None)
        if place is None:
            self.lines.append(self.new(*words))
            return
        # The comments and blank lines above a command belong to it.
        while place and not commands[place - 1] and self.lines[place - 1].text.strip()[:1] in "#":
            place -= 1
        self.lines.insert(place, self.new(*words))

    def remove(self, *commands: str) -> None:
        self.lines = [line for line in self.lines if line.command not in commands]

    def set_values(
        self, grammar: Grammar, had: Mapping[str, Any], wanted: Mapping[str, Any]
    ) -> None:
        """Write each value that differs into the line that sets it, or else into a new line.

        A value of None removes its line.
        """
        for name, value in wanted.items():
            if value == had.get(name):
                continue
            if value is None:
                self.remove(*(each for each in grammar if position_of(name, grammar[each]) == 1))
            elif not self.set_word(grammar.get, name, wanted):
                self.add_setter(grammar, name, wanted)

    def rewrite_values(
        self, grammar: Grammar, had: Mapping[str, Any], wanted: Mapping[str, Any]
    ) -> None:
        """Replace the lines that set each differing value by a new one, where `add` puts it.

        This is for values that a later line undoes, as `type` does to an earlier `bounce`.
        """
        for name, value in wanted.items():
            if value != had.get(name) and value is not None:
                self.remove(*(each for each in grammar if position_of(name, grammar[each])))
                self.add_setter(grammar, name, wanted)

    def add_setter(self, grammar: Grammar, name: str, wanted: Mapping[str, Any]) -> None:
        """Add the first command that sets a value, if there is one."""
        for command, arguments in grammar.items():
            if position_of(name, arguments):
                self.add(command, *setter_words(arguments, wanted))
                return

    def set_word(
        self,
        arguments_of: Callable[[str], tuple[Argument, ...] | None],
        name: str,
        wanted: Mapping[str, Any],
        places: Sequence[int] | None = None,
    ) -> bool:
        """Change the word that sets a value. Return False if no line here sets it."""
        places = range(len(self.lines)) if places is None else places
        # The last line that sets a value counts, except that a model keeps its first name.
        for place in places if name == "name" else reversed(places):
            line = self.lines[place]
            arguments = arguments_of(line.command) or ()
            if position := position_of(name, arguments):
                spelt = format_arguments(arguments[:position], wanted)
                kept = [*line.words[:position], *spelt[len(line.words) - 1 : position - 1]]
                after = () if arguments[position - 1].is_rest else line.words[position + 1 :]
                self.lines[place] = line.with_words([*kept, *spelt[position - 1 :], *after])
                return True
        return False

    def set_lines(
        self, places: Sequence[int], had: Sequence[Words], wanted: Sequence[Words]
    ) -> None:
        """Change the lines at `places`, which read as `had`, to read as `wanted`."""
        end = places[-1] + 1 if places else None
        matcher = SequenceMatcher(None, [*map(tuple, had)], [*map(tuple, wanted)], autojunk=False)
        for change, first, last, start, stop in reversed(matcher.get_opcodes()):
            if change == "equal":
                continue
            paired = min(last - first, stop - start)
            following = places[last] if last < len(places) else end
            for words in wanted[start + paired : stop]:
                if following is None:
                    self.add(*words)
                else:
                    self.lines.insert(following, self.new(*words))
                    following += 1
            for place in reversed(places[first + paired : last]):
                del self.lines[place]
            for step in range(paired):
                place, old, new = places[first + step], had[first + step], wanted[start + step]
                line = self.lines[place]
                self.lines[place] = line.with_words(_merge_words(line.words, old, new))

    def indexes_of(self, *commands: str) -> list[int]:
        """Return the indexes of the lines that have one of these commands."""
        return [place for place, line in enumerate(self.lines) if line.command in commands]


def position_of(name: str, arguments: tuple[Argument, ...]) -> int:
    """Return the position of a value's word in its line, from 1, or 0 if it has none."""
    return next((at for at, argument in enumerate(arguments, 1) if argument.name == name), 0)


def format_arguments(arguments: tuple[Argument, ...], values: Mapping[str, Any]) -> list[str]:
    """Return the words that give the arguments these values."""
    spelt = (
        each.unset if (v := values.get(each.name)) is None else each.format(v) for each in arguments
    )
    return " ".join(spelt).split()


def setter_words(arguments: tuple[Argument, ...], values: Mapping[str, Any]) -> list[str]:
    """Return the arguments of a new line, without those at its end that need not be written."""
    while arguments[1:] and arguments[-1].is_optional and not values.get(arguments[-1].name):
        arguments = arguments[:-1]
    words = format_arguments(arguments, values)
    return words[:-1] if words[1:] and words[-1] == "none" else words


def _merge_words(written: Words, old: Words, new: Words) -> list[str]:
    """Return the `new` words, keeping the spelling of unchanged ones and any extra words."""
    if len(old) != len(new) or old[0] != new[0]:
        return list(new)
    words = [w if a == b else b for w, a, b in zip(written, old, new, strict=False)]
    missing = [at for at in range(len(written), len(new)) if old[at] != new[at]]
    return [*words, *new[len(written) : max(missing, default=0) + 1], *written[len(new) :]]
