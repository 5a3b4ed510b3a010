"""The chunk container of .prj2 and .wad2 files."""

import zlib

import pytest

from formats import chunks
from formats.chunks import (
    VECTOR,
    chunk,
    leb,
    lebs,
    new_file,
    parent,
    read_file,
    reading,
    sized_text,
)
from formats.errors import FormatError

ROOM = parent(b"Room", [chunk(b"Name", b"Hall", width=4), chunk(b"\x07", bytes(300))], lebs(3, -70))
FILE = new_file(b"PRJ2", [chunk(b"Unknown", b"??", width=3), ROOM]) + b"surplus"


def compressed(content):
    packed = zlib.compress(content[8:], 1)
    return content[:4] + b"\0\0\0\x80" + len(packed).to_bytes(4, "little") + packed


@pytest.mark.parametrize(
    ("value", "width", "stored"),
    [(63, 1, "3f"), (64, 1, "c000"), (-64, 1, "40"), (-65, 1, "bf7f"), (5, 3, "858000")],
)
def test_numbers_are_signed_and_may_be_padded(value, width, stored):
    assert leb(value, width).hex() == stored
    assert chunk(b"N", bytes.fromhex(stored)).as_int() == value


def test_fields_are_read_in_order_and_not_past_their_chunk():
    cursor = chunk(b"F", leb(-300), sized_text("né"), chunks.floats(1, 2, 3), b"\1").fields()
    assert (cursor.leb(), cursor.text(), cursor.unpack(VECTOR)) == (-300, "né", (1, 2, 3))
    with pytest.raises(FormatError, match="chunk F at byte 0 ends before"), reading("a.prj2"):
        cursor.int32()


@pytest.mark.parametrize("pack", [bytes, compressed])
def test_an_edit_keeps_padding_unknown_chunks_and_surplus_bytes(pack):
    file = read_file(pack(FILE), b"PRJ2", "a.prj2")
    unknown, room = file.root.children()
    assert file.with_root(file.root.with_children([unknown, room])) == pack(FILE)
    cursor = room.fields()
    assert cursor.lebs(2) == [3, -70]
    name, sector = room.children(cursor.used)
    edited = room.with_children([name.with_payload(b"Cave"), sector], cursor.used)
    saved = file.with_root(file.root.with_children([unknown, edited]))
    assert saved[:8] == pack(FILE)[:8]
    assert read_file(saved, b"PRJ2", "a.prj2").root.payload == FILE[8:].replace(b"Hall", b"Cave")


@pytest.mark.parametrize("pack", [bytes, compressed])
def test_a_file_that_is_cut_anywhere_is_refused(pack):
    whole = pack(FILE.removesuffix(b"surplus"))
    for size in range(len(whole)):
        with pytest.raises(FormatError):
            read_file(whole[:size], b"PRJ2", "a.prj2")


def test_unpacking_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(chunks, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(FormatError, match="the limit"):
        read_file(compressed(FILE), b"PRJ2", "a.prj2")
