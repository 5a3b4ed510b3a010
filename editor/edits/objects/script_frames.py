"""Updates the frame numbers in an animation's `@script` when its frames are rearranged.

A number that cannot be updated gets a comment beside it. The comment is saved with the script, so
Problems and `check` list it until it is marked as checked.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from editor.edits.objects.frame_mapping import FrameMapping
from editor.edits.objects.script_code import TOKEN, command_texts
from engine.model.animation import Animation
from engine.model.source_text import script_spans, source_lines

_NOTE = "check frame number"
_IN_SCRIPT, _FOR_CMD = f" /* {_NOTE} */", f"# {_NOTE} in @cmd"
_NOTES = re.compile(rf" ?/\* {_NOTE} \*/|{_FOR_CMD}[^\r\n]*(?:\r\n|\r|\n)?")
_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
_SWAPPED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_BEFORE = {"", "(", "&&", "||", ",", "=", ";", "{", "}", "?", ":", "return"}
_AFTER = {"", ")", "&&", "||", ",", ";", "?", ":"}
"""With `_BEFORE`: what may stand next to a comparison, without being part of its operands."""
_OTHER_USE = re.compile(r'updateframe|"(?:animpos|animation_frame)"', re.IGNORECASE)
"""Built-ins that take or give a frame's number, which may be another entity's."""


def with_script_frames_moved(animation: Animation, moves: FrameMapping) -> Animation:
    """Return the animation with the numbers in its scripts changed as its frames were."""
    if not (animation.source or animation.scripts) or all(
        moves.places(n) == [n] for n in range(moves.count)
    ):
        return animation

    def moved(text: str, spans: Iterable[tuple[int, int]]) -> str:
        edits = [each for span in spans for each in _script_edits(text, *span, moves)]
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    scripts = (replace(it, code=moved(it.code, [(0, len(it.code))])) for it in animation.scripts)
    animation, old = replace(animation, scripts=tuple(scripts)), "".join(animation.source)
    if (text := moved(old, script_spans(old))) != old:
        animation = replace(animation, source=source_lines(text))
    calls = (it for it in command_texts(animation) if _OTHER_USE.search(it))
    return with_calls_marked(animation, [it.partition(" ")[0] for it in calls])


def with_calls_marked(animation: Animation, functions: Iterable[str]) -> Animation:
    """Return the animation with a comment for each function whose frame number may be stale."""
    first = animation.source[0] if animation.source else ""
    end = first[len(first.rstrip("\r\n")) :] or "\n"
    notes = (f"{_FOR_CMD} {name}{end}" for name in dict.fromkeys(functions))
    new = [it for it in notes if it not in animation.source]
    return replace(animation, source=(*new, *animation.source)) if new else animation


def unchecked_lines(animation: Animation) -> list[str]:
    """Return the lines with a frame number that could not follow an edit."""
    codes = (it.code for it in animation.scripts if it.code not in "".join(animation.source))
    only_in_fields = [line for code in codes for line in source_lines(code)]
    return [
        _NOTES.sub("", line).strip() or line[line.find("@cmd") :].strip()
        for line in (*animation.source, *only_in_fields)
        if _NOTE in line and _NOTES.search(line)
    ]


def mark_checked(animation: Animation) -> Animation:
    """Remove the "check frame number" comments from an animation's script."""
    source = source_lines(_NOTES.sub("", "".join(animation.source)))
    scripts = (replace(it, code=_NOTES.sub("", it.code)) for it in animation.scripts)
    return replace(animation, source=source, scripts=tuple(scripts))


def _script_edits(
    text: str, start: int, end: int, moves: FrameMapping
) -> Iterator[tuple[int, int, str]]:
    """Yield the start, end and new text of each change to one script."""
    tokens = [it for it in TOKEN.finditer(text, start, end) if it.lastgroup != "comment"]
    words = ["frame" if it.lastgroup == "frame" else it[0] for it in tokens]
    for place, operator in _frame_uses(words):
        token, is_exact = tokens[place], False
        new = token[0]
        if operator:
            number, is_exact = _renumber_comparison(operator, int(new), moves)
            new = str(number)
        if not is_exact and not text.startswith(_IN_SCRIPT, token.end()):
            new += _IN_SCRIPT
        yield token.start(), token.end(), new


def _frame_uses(words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield the place of each number that `frame` is compared with, and `frame`'s operator.

    For any other use of a frame's number, yield its place and no operator.
    """

    def word(place: int) -> str:
        return words[place] if 0 <= place < len(words) else ""

    for at, each in enumerate(words):
        if _OTHER_USE.fullmatch(each):
            yield at, ""
        if each != "frame":
            continue
        before, after = word(at - 1), word(at + 1)
        if (word(at - 2), before, after) == ("switch", "(", ")"):
            for case in _cases(words, at + 2):
                is_number = _NUMBER.fullmatch(word(case)) and word(case + 1) == ":"
                yield case, "==" if is_number else ""
        elif after in _SWAPPED and before in _BEFORE and word(at + 2) == "-":
            if not (_NUMBER.fullmatch(word(at + 3)) and word(at + 4) in _AFTER):
                yield at, ""
        elif after in _SWAPPED and before in _BEFORE and _NUMBER.fullmatch(word(at + 2)):
            yield (at + 2, after) if word(at + 3) in _AFTER else (at, "")
        elif before in _SWAPPED and after in _AFTER and _NUMBER.fullmatch(word(at - 2)):
            yield (at - 2, _SWAPPED[before]) if word(at - 3) in _BEFORE else (at, "")
        # `int frame = getlocalvar("frame");` only declares it again.
        elif ("=", "frame") not in ((after, word(at + 2)), (before, word(at - 2))):
            yield at, ""


def _cases(words: Sequence[str], start: int) -> Iterator[int]:
    """Yield the places of the labels of the switch whose block opens at `start`."""
    is_own: list[bool] = []
    opens_switch = False
    for at in range(start, len(words) - 1):
        if words[at] == "{":
            is_own.append(not opens_switch)
            opens_switch = False
        elif words[at] == "}" and is_own:
            is_own.pop()
        elif words[at] == "switch":
            opens_switch = True
        elif words[at] == "case" and all(is_own):
            yield at + 1
        if not is_own:
            return


def _renumber_comparison(operator: str, number: int, moves: FrameMapping) -> tuple[int, bool]:
    """Return the number that makes a comparison match the same frames, and if exactly."""
    if operator in ("==", "!="):
        return moves.frame(number), number >= moves.count or bool(moves.places(number))
    is_inclusive = operator in ("<=", ">")
    first_above = number + is_inclusive
    if first_above == 0:
        return number, True
    if number >= moves.count:
        return moves.frame(number), True
    below = [place for old in range(first_above) for place in moves.places(old)]
    above = [place for old in range(first_above, moves.count) for place in moves.places(old)]
    last_below = max(below, default=-1)
    first = min(above, default=moves.frame(moves.count))
    if last_below > first:
        return moves.frame(number), False
    return last_below if is_inclusive else first, True
