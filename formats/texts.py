"""Text files as people really have them."""

import codecs
import re
from pathlib import Path

from formats.errors import FormatError


def text_of(content: bytes, path: Path | str) -> str:
    """UTF-8 with or without a byte order mark. Whatever the line ends were, they become LF."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in content[:2]:
        raise FormatError(path, "is UTF-16 text; save it as UTF-8", 1)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FormatError(path, "is not UTF-8 text", line) from error
    text = re.sub(r"\r\r?\n|\r", "\n", text)
    if conflict := re.search(r"\n(<<<<<<<|=======|>>>>>>>)", f"\n{text}"):
        raise FormatError(
            path, "holds an unresolved merge conflict", line_at(text, conflict.start())
        )
    return text


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
