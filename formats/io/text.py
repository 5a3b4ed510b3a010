"""Decoding text files in any encoding, and parsing JSON with errors that name line and cause."""

import json
import re
from pathlib import Path

from formats.errors import FormatError


def text_of(content: bytes, path: Path | str) -> str:
    """Return a file's text with LF line ends. A merge conflict in it is refused."""
    text = re.sub(r"\r\r?\n|\r", "\n", decode_text(content, path))
    if conflict := re.search(r"\n(<<<<<<<|=======|>>>>>>>)", f"\n{text}"):
        raise FormatError(
            path, "holds an unresolved merge conflict", line_at(text, conflict.start())
        )
    return text


def decode_text(content: bytes, path: Path | str) -> str:
    """Decode UTF-8 or UTF-16, with or without a byte order mark."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FormatError(path, "is neither UTF-8 nor UTF-16 text", line) from error


def line_at(text: str, position: int) -> int:
    """Return the number of the line that a character position is on, from 1."""
    return text.count("\n", 0, position) + 1
