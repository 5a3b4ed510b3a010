"""Tokenising OpenBOR's text into lines and words, so that joining them gives the same bytes."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count

from msgspec import Struct

from formats.errors import Unstorable

BYTE_ORDER_MARK = "\ufeff"

_WORD = re.compile(r"""#.*|"[^"\r\n]*"?|'[^'\r\n]*'?|[^ \t\r\n#]+""")
_SPECIAL = re.compile(r"""[^ \t\r\n!$-&(-?A-~]""")
"""Any character that makes a line more than words between blanks."""
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")
_DECIMAL = re.compile(r"([+-]?[0-9]{1,9}(?:\.[0-9]*)?)(%?)")
_LONGEST_LINE, _MOST_WORDS = 511, 64


class Line(Struct, frozen=True, gc=False):
    """One line of a module's text, with its words."""

    text: str
    """The line as written, with its line end."""
    words: tuple[str, ...] = ()
    """Empty for a blank line, a comment, the inside of a script or after a byte order mark."""
    command: str = ""
    """The first word, in lower case."""
    number: int = 0
    """The line number in its file, from 1, or 0 for a new line."""
    is_included: bool = False
    """Whether it stands in another file, which an `@include` line brings in."""
    resolve: Callable[[str], str] | None = None
    """Finds a path's file, in a module where the path alone does not tell its key."""

    def word(self, position: int) -> str:
        return self.words[position] if position < len(self.words) else ""

    def integer(self, position: int) -> int:
        """Return a word as an integer: 0 if it is missing or does not begin with a digit."""
        return _whole(self.words[position]) if position < len(self.words) else 0

    def decimal(self, position: int) -> float:
        found = _DECIMAL.match(self.word(position))
        return float(found[1]) / (100 if found[2] else 1) if found else 0.0

    def with_words(self, words: Sequence[str]) -> "Line":
        """Return the line with other words, keeping its spacing and its comment."""
        spans = [found.span() for found in _words(self.text)]
        pieces, position = [], 0
        for (start, end), word in zip(spans, words, strict=False):
            pieces += [self.text[position:start], word]
            position = end
        pieces += [f" {word}" for word in words[len(spans) :]]
        return Line("".join(pieces) + self.text[spans[-1][1] :], tuple(words), words[0].lower())

    def sibling(self, words: Sequence[str], line_end: str) -> "Line":
        """Return a new line that is indented and spaced like this one."""
        spans = [found.span() for found in _words(self.text)]
        gap = self.text[spans[0][1] : spans[1][0]] if len(spans) > 1 else " "
        indent = self.text[: spans[0][0]] if spans else ""
        text = f"{indent}{words[0]}{gap}{' '.join(words[1:])}".rstrip() + line_end
        return Line(text, tuple(words), words[0].lower())


def split_lines(content: bytes) -> list[Line]:
    """Split a file into lines and words as OpenBOR does."""
    texts = io.StringIO(content.decode(errors="surrogateescape"), newline="")
    if content and b"@script" not in content.lower():
        # No line depends on another, so the loops can be Python's own.
        each_text, each_words, each_command, _ = zip(*map(_split_line, texts), strict=True)
        return list(map(Line, each_text, each_words, each_command, count(1)))
    lines, in_script = [], False
    for number, text in enumerate(texts, 1):
        if in_script:
            lines.append(Line(text, number=number))
        else:
            text, words, command, in_script = _split_line(text)
            lines.append(Line(text, words, command, number))
        in_script = in_script and "@end_script" not in text.lower()
    return lines


@lru_cache(maxsize=4096)  # Most lines are repeated, and then share their memory too.
def _split_line(text: str) -> tuple[str, tuple[str, ...], str, bool]:
    """Return a line's text, its words, its command, and whether it begins a script."""
    begins_script = False
    if len(text) <= _LONGEST_LINE and not _SPECIAL.search(text):
        words = tuple(text.split())
    elif text.startswith(BYTE_ORDER_MARK):
        words = ()  # OpenBOR takes the mark for a part of the command, which it then does not know.
    else:
        words = tuple(found[0] for found in _words(text[:_LONGEST_LINE]))[:_MOST_WORDS]
        begins_script = "@script" in map(str.lower, words)
    return text, words, words[0].lower() if words else "", begins_script


def join_lines(lines: Sequence[Line]) -> bytes:
    """Return the file's bytes. Raises `Unstorable` if a new line would read as other words."""
    for line in lines:
        if line.words and not line.number:
            _require_plain_words(line)
    texts = [line.text for line in lines if not line.is_included]
    if _NOT_UTF_8.search("".join(texts)):
        own = (line for line in lines if not line.is_included)
        texts = [line.text if line.number else _with_windows_paths(line) for line in own]
    # The line that ended the file may have been given others after it.
    end = line_end_of(lines)
    ended = (text if text.endswith(("\r", "\n")) else text + end for text in texts[:-1])
    return "".join([*ended, *texts[-1:]]).encode(errors="surrogateescape")


def _require_plain_words(line: Line) -> None:
    """Raise `Unstorable` if OpenBOR would read the line as other words."""
    reread = split_lines(line.text.encode(errors="surrogateescape"))
    if [it.words for it in reread] != [line.words] or "@script" in map(str.lower, line.words):
        raise Unstorable(
            f"the line {' '.join(line.words)[:80]!r}, which it would read as something else. "
            "A name or a path is one word, without # or @script"
        )


def _with_windows_paths(line: Line) -> str:
    """Return a new line's text with its paths in Windows-1252, like the text around it."""
    text = line.text
    for path in (word for word in line.words if "/" in word):
        with suppress(UnicodeEncodeError):
            text = text.replace(path, path.encode("cp1252").decode(errors="surrogateescape"))
    return text


def line_end_of(lines: Sequence[Line]) -> str:
    """Return the line end that the first line uses, or LF."""
    first = lines[0].text if lines else ""
    return first[len(first.rstrip("\r\n")) :] or "\n"


def one_word(name: str, longest: int = 200) -> str:
    """Return a name as one word that OpenBOR reads as text, and as nothing else."""
    printable = "".join(
        each if each.isprintable() or _NOT_UTF_8.match(each) else " " for each in name
    )
    word = re.sub(r'[\s#"]+', "_", printable).lstrip("'")
    word = re.sub(r"@(?=script|end_script|include|cmd)", "_", word, flags=re.IGNORECASE)
    while len(word[:longest].encode(errors="surrogateescape")) > longest:
        word = word[: min(len(word), longest) - 1]
    return word[:longest]


def format_number(number: float) -> str:
    """Format a number as OpenBOR reads it, without an exponent."""
    return f"{number + 0:.6f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=4096)  # A module repeats a few hundred numbers very often.
def _whole(word: str) -> int:
    found = _WHOLE.match(word)
    # OpenBOR keeps 32 bits.
    return (int(found[0]) + 2**31) % 2**32 - 2**31 if found else 0


def _words(text: str) -> Iterator[re.Match[str]]:
    for found in _WORD.finditer(text):
        if found[0].startswith("#"):
            return
        yield found
