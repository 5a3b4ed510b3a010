"""Finding a library's game, textures, sprites, moveables and statics, without decoding them."""

from pathlib import Path
from typing import NamedTuple

from formats.chunks import Chunk, ChunkFile, DamagedChunk, read_file, reading
from formats.errors import FormatError
from formats.limits import OBJECTS
from formats.tr.games import Game
from formats.wad2.limits import PICTURES

MAGIC = b"WAD2"
GAME, SOUND_SYSTEM = b"W2SuggestedGameVersion", b"W2SoundSystem"
SOUNDS_IN_CATALOGUES = 1
"""The sound system of today's libraries and projects."""
_FIRST_MAGIC = b"Wad2"


class Section(NamedTuple):
    """One of the file's lists: its chunk's name, and the names that its entries have had."""

    name: bytes
    entries: tuple[bytes, ...]


TEXTURES = Section(b"W2Textures", (b"W2Txt",))
SPRITES = Section(b"W2Sprites", (b"W2Spr",))
SEQUENCES = Section(b"W2SpriteSequences", (b"W2SpriteSeq",))
MOVEABLES = Section(b"W2Moveables", (b"W2Moveable",))
STATICS = Section(b"W2Statics", (b"W2Static2", b"W2Static"))
SECTIONS = (TEXTURES, SPRITES, SEQUENCES, MOVEABLES, STATICS)
"""In the order in which Tomb Editor must meet them."""


class Sections(NamedTuple):
    """A library's file, and the chunks in each of its lists by their numbers."""

    path: Path
    file: ChunkFile
    game: Game
    entries: dict[Section, dict[int, Chunk]]


def parse(content: bytes, path: Path) -> Sections:
    """Return a library's sections, or raise `FormatError`."""
    if content.startswith(_FIRST_MAGIC):
        raise FormatError(
            path,
            "this is the first kind of .wad2, which Tomb Editor no longer reads. Save it again "
            "with the WadTool of Tomb Editor 1.3.15, and open that.",
        )
    file = read_file(content, MAGIC, path)
    with reading(path):
        top = file.root.by_name()
        number = top[GAME].as_int() if GAME in top else Game.TR4.value
        if number not in {game.value for game in Game}:
            raise FormatError(
                path, f"it is for game {number}, which this Sectorsmith does not know"
            )
        found = {it: entries_in(top[it.name], it) if it.name in top else [] for it in SECTIONS}
        PICTURES.require(len(found[TEXTURES]) + len(found[SPRITES]), path)
        OBJECTS.require(sum(len(found[it]) for it in (SEQUENCES, MOVEABLES, STATICS)), path)
        entries = {it: _by_index(found[it]) for it in (TEXTURES, SPRITES)}
        entries |= {it: _by_slot(found[it]) for it in (SEQUENCES, MOVEABLES, STATICS)}
    return Sections(path, file, Game(number), entries)


def entries_in(parent: Chunk, section: Section) -> list[Chunk]:
    """Return the entries in a section's chunk, without the chunks that are unknown."""
    return [child for child in parent.children() if child.name in section.entries]


def split(entry: Chunk, numbers: int) -> tuple[list[int], list[Chunk]]:
    """Return the LEB128 numbers that a chunk starts with, and the list that follows them."""
    cursor = entry.fields()
    return cursor.lebs(numbers), cursor.children()


def _by_index(pictures: list[Chunk]) -> dict[int, Chunk]:
    """Number textures or sprites. Each follows the last, unless it has an index of its own."""
    numbered, index = dict[int, Chunk](), 0
    for picture in pictures:
        for child in split(picture, 2)[1]:
            if child.name == b"W2Index":
                index = child.as_int()
        numbered.setdefault(index, picture)
        index += 1
    return numbered


def _by_slot(objects: list[Chunk]) -> dict[int, Chunk]:
    """Number objects by their slots. Of two in one slot the first counts, as in Tomb Editor."""
    numbered: dict[int, Chunk] = {}
    for entry in objects:
        if not 0 <= (slot := entry.as_int()) < 1 << 32:
            raise DamagedChunk(f"{entry.label} at byte {entry.head:,} has the slot {slot}")
        numbered.setdefault(slot, entry)
    return numbered
