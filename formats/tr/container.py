"""Parsing a level into its sections, building it again, and recognising other games' levels."""

from pathlib import Path
from typing import Any, TypeAlias

from construct import ConstructError

from formats.errors import LFS_POINTER, ONLY_LFS_POINTER, FormatError
from formats.tr import trxj
from formats.tr.games import Game
from formats.tr.layout import LAYOUTS, Layout, layout_of

Sections: TypeAlias = Any
"""A construct container with the fields of `Layout.level`, its `game`, and `trxj`.

`trxj` is a `trxj.Block` in a level for TR1X or TR2X, and else None. `trailing` is what follows it.
"""

_PORTS = {Game.TR1: Game.TR1X, Game.TR2: Game.TR2X}
_LATER_GAMES = {b"TR4\0": "Tomb Raider 4 or 5", b"TR4c": "Tomb Raider 4", b"TEN\0": "TombEngine"}
_LATER_ENDINGS = {".tr4": "Tomb Raider 4", ".trc": "Tomb Raider 5", ".ten": "TombEngine"}
_ONLY_PC = "Only Tomb Raider 1, 2 and 3 levels for the PC can be opened."


def parse(content: bytes, path: Path) -> Sections:
    """Return a level's sections. Tomb Raider 1's palette may be where a .PHD or a .TUB has it."""
    layout = layout_for(content, path)
    fitting, errors = [], []
    for palette_is_early in (False, True) if layout.game is Game.TR1 else (False,):
        try:
            sections = layout.level.parse(content, palette_is_early=palette_is_early)
        except ConstructError as error:
            errors.append(error)
            continue
        fitting.append(sections)
        if sections.trailing[:4] in (b"", trxj.MAGIC):
            fitting = [sections]
            break
    if not fitting:
        section = errors[0].path.split(" -> ")[1].removesuffix("_16").replace("_", " ")
        where = section.removeprefix("late ").strip()
        cause = f"the file is cut short or damaged: its {len(content):,} bytes end in the {where}"
        raise FormatError(path, cause)
    sections = min(fitting, key=lambda sections: len(sections.trailing))
    sections.trxj, sections.trailing = trxj.parse(sections.trailing, path)
    sections.game = _PORTS.get(layout.game, layout.game) if sections.trxj else layout.game
    return sections


def build(sections: Sections) -> bytes:
    """Return the bytes of a level file."""
    trailing = (trxj.build(sections.trxj) if sections.trxj else b"") + sections.trailing
    is_early = sections.get("early_palette") is not None
    level = layout_of(sections.game).level
    return bytes(level.build({**sections, "trailing": trailing}, palette_is_early=is_early))


def layout_for(content: bytes, path: Path) -> Layout:
    """Return the layout of a PC level, or raise a `FormatError` that says what the file is."""
    if content.startswith(LFS_POINTER):
        raise FormatError(path, ONLY_LFS_POINTER)
    if not content:
        raise FormatError(path, "the file is empty")
    version, ending = int.from_bytes(content[:4], "little"), path.suffix.lower()
    if content.startswith(b"ROOMFILE") or ending == ".sat":
        raise FormatError(path, f"this is a level for the Saturn. {_ONLY_PC}")
    if b"pBAV" in content[:64] or ending == ".psx":
        raise FormatError(path, f"this is a level for the PlayStation. {_ONLY_PC}")
    if found := next((it for it in LAYOUTS.values() if version in it.versions), None):
        return found
    if game := _LATER_ENDINGS.get(ending) or _LATER_GAMES.get(content[:4]):
        raise FormatError(
            path,
            f"this is a compiled {game} level, which cannot be opened. Open the Tomb Editor "
            "project (.prj2) that it was built from. For its objects alone, open it in Tomb "
            "Editor's WadTool and save them as a .wad2.",
        )
    if len(content) < 4:
        return LAYOUTS[Game.TR1]  # It is then found to be cut short.
    raise FormatError(
        path,
        f"it starts with version {version:#x}, so it is a console level or no level at all. "
        f"{_ONLY_PC}",
    )
