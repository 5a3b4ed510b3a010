"""Checking from a file's header whether OpenBOR can load an image or a palette."""

from contextlib import suppress

from engine.model.base import Id

HEAD_SIZE = 768
"""The size of a whole colour table, which is more than any image's header."""

_SIGNATURES = {".png": b"\x89PNG\r\n\x1a\n", ".gif": b"GIF8", ".pcx": b"\n", ".bmp": b"BM"}
_INDEXED: dict[str, dict[int, tuple[int, ...]]] = {
    ".png": {24: (8,), 25: (0, 3)},
    ".pcx": {3: (8,), 65: (1,)},
    ".bmp": {28: (8,)},
}
"""The places in a header that give the depth and the kind of colour, and what each may hold."""

CHECKED_ENDINGS = (*_SIGNATURES, ".act")
NOT_INDEXED = "is not 8-bit indexed, so OpenBOR refuses it"


def load_error_of(key: Id, head: bytes) -> str:
    """Return why OpenBOR cannot load a file, such as "is cut short", or "" if it can."""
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
    if ending == ".bmp" and any(head[30:34]):
        return "is a compressed (RLE) BMP, which OpenBOR refuses"
    if ending == ".bmp" and int.from_bytes(head[22:26], "little", signed=True) < 0:
        return "is a BMP that is stored from the top down, which OpenBOR cannot read"
    return ""


def has_local_palette(gif: bytes) -> bool:
    """Return whether a GIF's first picture has its own colour table. OpenBOR refuses that."""
    with suppress(IndexError):
        place = 13 + (3 << (gif[10] & 7) + 1 if gif[10] & 0x80 else 0)
        while gif[place] == ord("!"):
            place += 2
            while gif[place]:
                place += gif[place] + 1
            place += 1
        return gif[place] == ord(",") and bool(gif[place + 9] & 0x80)
    return False
