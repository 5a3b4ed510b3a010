"""Reading and writing the scripts in a model's text: hooks, and `@script` blocks."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from engine.model.scripts import MODEL_EVENTS, Hook, InlineScript
from engine.model.source_text import script_spans
from formats.openbor.grammar import key_at
from formats.openbor.text import Line, split_lines

MODEL_HOOKS = frozenset(MODEL_EVENTS)

_BEGIN, _END = "@script", "@end_script"


def read_hook(lines: Sequence[Line], place: int) -> Hook:
    """Return the hook that the line at `place` attaches."""
    line = lines[place]
    if _is_inline(line):
        return Hook(line.command, code=inline_code(lines, place))
    return Hook(line.command, key_at(line, 1))


def inline_code(lines: Sequence[Line], place: int) -> str:
    """Return the code from the `@script` on the line at `place` to its `@end_script`."""
    text = "".join([line.text for line in lines[place : _end_of_block(lines, place)]])
    text = text[text.lower().index(_BEGIN) :]
    start, end = next(script_spans(text))
    return text[start:end]


def with_hooks(
    lines: Sequence[Line], wanted: Sequence[Hook], like: Line, line_end: str
) -> list[Line]:
    """Return a model's lines with the wanted hooks. New ones are spaced `like` that line."""
    header = next((at for at, line in enumerate(lines) if line.command == "anim"), len(lines))
    places = [
        at
        for at, line in enumerate(lines)
        if line.command in MODEL_HOOKS and (at < header or line.command != _BEGIN)
    ]
    end = max((at + 1 for at in range(header) if lines[at].command), default=header)
    end = _end_of_block(lines, end - 1) if end else 0
    had = [read_hook(lines, at) for at in places]
    return _with_blocks(lines, places, had, wanted, lambda _: end, like, line_end)


def with_inline_scripts(
    lines: Sequence[Line], wanted: Sequence[InlineScript], like: Line, line_end: str
) -> list[Line]:
    """Return an animation's lines, from its `anim`, with the wanted `@script` blocks."""
    places = [at for at, line in enumerate(lines) if line.command == _BEGIN]
    calls = [0, *(at for at, line in enumerate(lines) if line.command == "@cmd")]

    def place_of(number: int) -> int:
        return calls[min(max(wanted[number].calls_before, 0), len(calls) - 1)] + 1

    had, blocks = (
        [read_hook(lines, at) for at in places],
        [Hook(_BEGIN, "", it.code) for it in wanted],
    )
    return _with_blocks(lines, places, had, blocks, place_of, like, line_end)


def _with_blocks(
    lines: Sequence[Line],
    places: Sequence[int],
    had: Sequence[Hook],
    wanted: Sequence[Hook],
    place_of: Callable[[int], int],
    like: Line,
    line_end: str,
) -> list[Line]:
    """Return the lines with the scripts at `places` changed. `place_of` places the first of all."""
    written = list(lines)
    changes = SequenceMatcher(None, had, wanted, autojunk=False).get_opcodes()
    for change, first, last, start, stop in reversed(changes):
        if change == "equal":
            continue
        if first < len(places):
            place = places[first]
        else:
            place = _end_of_block(lines, places[-1]) if places else place_of(start)
        old = lines[place] if first < last else None
        for at in reversed(places[first:last]):
            del written[at : _end_of_block(lines, at)]
        for number, hook in reversed(list(enumerate(wanted[start:stop]))):
            written[place:place] = _lines_of(hook, None if number else old, like, line_end)
    return written


def _lines_of(hook: Hook, old: Line | None, like: Line, line_end: str) -> list[Line]:
    """Return a hook's lines, spaced like the `old` one that it replaces."""
    if hook.file:
        words = (hook.event, hook.file)
        is_kept = old is not None and not _is_inline(old)
        return [old.with_words(words) if old and is_kept else like.sibling(words, line_end)]
    text = (old or like).text
    start = text[: len(text) - len(text.lstrip(" \t"))] + f"{hook.event} " * (hook.event != _BEGIN)
    code = hook.code if hook.code[:1].isspace() else line_end + hook.code
    return split_lines(f"{start}{_BEGIN}{code}{_END}{line_end}".encode(errors="surrogateescape"))


def _is_inline(line: Line) -> bool:
    return _BEGIN in (line.command, line.word(1).lower())


def _end_of_block(lines: Sequence[Line], place: int) -> int:
    """Return the index after the last line of the script that is attached at `place`."""
    if not _is_inline(lines[place]):
        return place + 1
    ends = (at + 1 for at in range(place, len(lines)) if _END in lines[at].text.lower())
    return next(ends, len(lines))
