"""Parsing a .PHD or .TUB into its sections, building it again, and recognising other games."""

from pathlib import Path
from typing import Any, TypeAlias

from construct import ConstructError

from formats.errors import FormatError
from formats.tr.layout import LEVEL, VERSION

Sections: TypeAlias = Any
"""A construct container with the fields of `layout.LEVEL`."""

_OTHER_GAMES = {
    0x2D: "Tomb Raider 2",
    0xFF080038: "Tomb Raider 3",
    0xFF180038: "Tomb Raider 3",
    0xFF180034: "Tomb Raider 3",
    0x00345254: "Tomb Raider 4 or 5",
    0x63345254: "Tomb Raider 4",
}
_ONLY_TR1 = "Only Tomb Raider 1 levels for the PC can be opened."


def parse(content: bytes, path: Path) -> Sections:
    """Return a level's sections, with its palette in either the .PHD or the .TUB position."""
    _require_tr1(content, path)
    fitting, errors = [], []
    for palette_is_early in (False, True):
        try:
            sections = LEVEL.parse(content, palette_is_early=palette_is_early)
        except ConstructError as error:
            errors.append(error)
            continue
        if not sections.trailing:
            return sections
        fitting.append(sections)
    if fitting:
        return min(fitting, key=lambda sections: len(sections.trailing))
    section = errors[0].path.split(" -> ")[1].replace("_", " ").removeprefix("late ").strip()
    raise FormatError(
        path, f"the file is cut short or damaged: its {len(content):,} bytes end in the {section}"
    )


def build(sections: Sections) -> bytes:
    """Return the bytes of a level file."""
    return bytes(LEVEL.build(sections, palette_is_early=sections.early_palette is not None))


def _require_tr1(content: bytes, path: Path) -> None:
    """Raise a `FormatError` that says what the file is, unless it is a TR1 PC level."""
    if not content:
        raise FormatError(path, "the file is empty")
    version = int.from_bytes(content[:4], "little")
    if content.startswith(b"ROOMFILE") or path.suffix.lower() == ".sat":
        raise FormatError(path, f"this is a level for the Saturn. {_ONLY_TR1}")
    if b"pBAV" in content[:64] or path.suffix.lower() == ".psx":
        raise FormatError(path, f"this is a level for the PlayStation. {_ONLY_TR1}")
    if version in _OTHER_GAMES:
        raise FormatError(path, f"this is a {_OTHER_GAMES[version]} level. {_ONLY_TR1}")
    if version != VERSION and len(content) >= 4:
        raise FormatError(
            path,
            f"it starts with version {version:#x}, not {VERSION:#x}, so it is a console level "
            f"or no level at all. {_ONLY_TR1}",
        )
