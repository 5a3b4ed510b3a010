"""Writing `TeRooms`: each room's own chunks, with its sectors and records."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from engine.model.base import Id
from engine.model.project import Project
from engine.model.room import Cell, Room, Side
from formats.chunks import Chunk, chunk, floats, leb, lebs, parent
from formats.prj2.patching import Draft, Placement, with_payloads
from formats.prj2.reader import NORMAL, QUICKSAND, WATER, stored_flips
from formats.prj2.records import Kind
from formats.prj2.stored import fields_size
from formats.prj2.write_portals import PortalWriter, flip_group
from formats.prj2.write_sectors import write_sectors
from formats.prj2.write_things import ThingWriter, stored_colour
from formats.prj2.write_triggers import TriggerWriter
from formats.progress import Progress, with_progress

FaceChunks = Callable[[Room, Mapping[Id, Room]], Mapping[Cell, bytes]]
"""Gives the texture chunks of each sector of a room, in its flip state's layout."""


def write_rooms(
    draft: Draft, project: Project, face_chunks: FaceChunks, progress: Progress
) -> Chunk:
    portals, placed = PortalWriter(draft), defaultdict(list)
    things = list(ThingWriter(draft, project.objects).placements())
    for placement in (*things, *portals.placements, *TriggerWriter(draft).placements()):
        placed[placement.room].append(placement)
    flips, rooms = stored_flips(draft.stored), portals.with_solid_floors()
    as_read, written = draft.reading.project.tiles, {}
    has_edited_tiles = any(it in as_read for it in as_read.differing(project.tiles))
    for room in with_progress(rooms.by_id(), "Writing rooms", progress):
        stored = draft.stored_rooms.get(room.id)
        payloads = _properties(draft, room, flips)
        if has_edited_tiles or _has_new_faces(draft, room):
            faces = face_chunks(room, draft.level.layout_containing(room.id))
            payloads[b"TeSecs"] = write_sectors(draft, room, faces).payload
        payloads |= _objects(draft, room.id, placed[room.id])
        old = stored.chunk if stored else parent(b"TeRoom", [], lebs(*room.size))
        children = old.children(fields_size(old))
        if b"TeRoomType" in payloads:  # It must come after the older chunks for a room's type.
            children = [it for it in children if it.name != b"TeRoomType"]
        is_unpaired = room.id in flips and room.id not in draft.level.flip_partners
        replaced = [*[b"TePos"] * (b"TePos2" in payloads), *[b"TeAlternate"] * is_unpaired]
        size = None if stored and stored.size == room.size else lebs(*room.size)
        children = with_payloads(children, payloads, replaced)
        written[room.id] = old.with_children(children, fields_size(old), size)
    listed = draft.stored.file.root.by_name()[b"TeRooms"]
    ids = {room.chunk.head: room.id for room in draft.stored.rooms}
    kept = [written.pop(ids[it.head], None) if it.head in ids else it for it in listed.children()]
    return listed.with_children([*filter(None, kept), *written.values()])


def _has_new_faces(draft: Draft, room: Room) -> bool:
    """Return whether a room, or one that shapes its walls, is not the one that was read."""
    level, before = draft.level, draft.before
    beside = [it.room for it in room.portals if it.side is Side.WALL]
    names = [*beside, *(level.flip_partners[it] for it in beside if it in level.flip_partners)]
    return room is not before.rooms.get(room.id) or any(
        level.rooms.get(name) is not before.rooms.get(name) for name in names
    )


def _properties(draft: Draft, room: Room, flips: dict[Id, tuple[Id, int]]) -> dict[bytes, bytes]:
    """Return the payloads of those of a room's own chunks that have changed."""
    stored, old = draft.stored_rooms.get(room.id), draft.before.rooms.get(room.id)
    payloads, number = {}, draft.room_numbers[room.id]
    if not (stored and b"TeI" in stored.parts and stored.parts[b"TeI"].as_int() == number):
        payloads[b"TeI"] = leb(number)
    if not old or old.name != room.name:
        payloads[b"TeName"] = room.name.encode()
    if not stored or stored.origin != draft.origins[room.id]:
        payloads[b"TePos2"] = floats(room.x, draft.origins[room.id][1], room.z)
    if not old or (old.ambient, old.ambient_colour) != (room.ambient, room.ambient_colour):
        payloads[b"TeAmbient"] = floats(*stored_colour(room.ambient, room.ambient_colour))
    if not old or (old.water, old.quicksand) != (room.water, room.quicksand):
        payloads[b"TeRoomType"] = leb(
            WATER if room.water else QUICKSAND if room.quicksand else NORMAL
        )
    alternate = (
        None if room.id in draft.level.alternates else draft.level.flip_partners.get(room.id)
    )
    if alternate and (alternate, flip_group(room, flips)) != flips.get(room.id):
        parts = {b"TeGroup": flip_group(room, flips), b"TeRoom": draft.room_numbers[alternate]}
        listed = [chunk(name, leb(value)) for name, value in parts.items()]
        payloads[b"TeAlternate"] = parent(b"TeAlternate", listed).payload
    return payloads


def _objects(draft: Draft, room: Id, placed: list[Placement]) -> dict[bytes, bytes]:
    """Return a room's `TeObjects`, with its records in their old order, and new ones last."""
    stored = draft.stored_rooms.get(room)
    listed = stored.parts.get(b"TeObjects") if stored else None
    in_place, chunks = defaultdict(list), []
    for placement in placed:
        in_place[placement.follows].append(placement.record.chunk)
    for record in stored.records if stored else ():
        chunks += [record.chunk] if record.kind is Kind.UNKNOWN else in_place.pop(record.id, [])
    chunks += (it for each in in_place.values() for it in each)
    if listed is None:
        return {b"TeObjects": parent(b"TeObjects", chunks).payload} if chunks else {}
    return {b"TeObjects": listed.with_children(chunks).payload}
