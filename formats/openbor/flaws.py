"""Files that OpenBOR cannot load, told from their first bytes so that nothing is decoded."""

from engine.model.base import Id

HEAD_SIZE = 768
"""That of a whole colour table, which is more than any picture's header."""

_SIGNATURES = {".png": b"\x89PNG\r\n\x1a\n", ".gif": b"GIF8", ".pcx": b"\n", ".bmp": b"BM"}
_INDEXED: dict[str, dict[int, tuple[int, ...]]] = {
    ".png": {24: (8,), 25: (0, 3)},
    ".pcx": {3: (8,), 65: (1,)},
    ".bmp": {28: (8,)},
}
"""The places in a header that give the depth and the kind of colour, and what each may hold."""

CHECKED_ENDINGS = (*_SIGNATURES, ".act")
NOT_INDEXED = "is not 8-bit indexed, so OpenBOR refuses it"


def flaw_of(key: Id, head: bytes) -> str:
    """The end of a sentence about the file, or nothing."""
    ending = key[key.rindex(".") :]
    if ending == ".act":
        return "holds fewer than 256 colours" if len(head) < HEAD_SIZE else ""
    if not head.startswith(_SIGNATURES[ending]):
        return f"is not a {ending[1:].upper()} image"
    for place, allowed in _INDEXED.get(ending, {}).items():
        if place >= len(head):
            return "is cut short"
        if head[place] not in allowed:
            return NOT_INDEXED
    return ""
