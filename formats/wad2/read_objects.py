"""Reading a library's moveables, sprite sequences and statics."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.model.animation import Animation, Box
from engine.model.art import Mesh
from engine.model.base import Table
from engine.model.objects import Bone, Object, Scenery
from formats.chunks import Chunk, DamagedChunk
from formats.limits import FRAMES
from formats.tr.catalogue import static_name
from formats.tr.game_objects import game_object
from formats.tr.games import Game
from formats.tr.heroine import bone_names
from formats.tr.ids import id_of
from formats.tr.read_objects import POP, PUSH
from formats.tr.skeletons import EMPTY_MESH
from formats.wad2.keyframes import KeyframeReader
from formats.wad2.limits import ANIMATIONS, BONES, EVENTS, POSES, Tally
from formats.wad2.read_animations import FIELDS, StoredAnimation, read_animation, stored_animation
from formats.wad2.read_art import ArtReader
from formats.wad2.sections import Sections, split
from formats.wad2.vectors import BOX_CORNERS, read_point

MESH, BONE, OLD_BONE = b"W2Mesh", b"W2Bone2", b"W2Bone"
COLLISION_BOX = b"W2StaticCB"
_DEFAULT_NAME = re.compile(r"(Animation( \d+)?|bone_\d+(_root)?)?")


class ObjectReader:
    """Reads the objects of one library, and counts them against the limits."""

    def __init__(self, sections: Sections, art: ArtReader, game: Game) -> None:
        self._path, self._art, self._game = sections.path, art, game
        self._tally = Tally(sections.path)

    def moveable(self, number: int, moveable: Chunk) -> Object:
        children = split(moveable, 1)[1]
        bones = self._named(list(self._bones(children)), number)
        self._tally.add(ANIMATIONS, sum(child.name in FIELDS for child in children))
        stored = [self._counted(it, len(bones)) for it in children if it.name in FIELDS]
        keyframes = KeyframeReader(len(bones))
        animations = [read_animation(it, n, len(stored), keyframes) for n, it in enumerate(stored)]
        obj = game_object(number, self._game, bones, animations, in_library=True)
        return replace(obj, animations=Table(_with_names(animations, list(obj.animations))))

    def sequence(self, number: int, sequence: Chunk) -> Object:
        billboards = tuple(self._art.billboards(sequence))
        self._tally.add(FRAMES, len(billboards))
        return game_object(number, self._game, billboards=billboards, in_library=True)

    def static(self, number: int, static: Chunk) -> Scenery:
        numbers, children = split(static, static_field_count(static))
        parts = {child.name: child for child in children}
        lighting = numbers[2] if numbers[2:] not in ([], [-1]) else None
        mesh = self._art.mesh(parts[MESH], lighting) if MESH in parts else EMPTY_MESH
        box = parts[COLLISION_BOX].by_name() if COLLISION_BOX in parts else {}
        corners = [read_point(box.get(name)) for name in BOX_CORNERS]
        (left, right), (bottom, top), (back, front) = map(sorted, zip(*corners, strict=True))
        solid = Box(back, front, bottom, top, left, right) if any(map(any, corners)) else None
        return Scenery(id_of("scenery", number), static_name(number, self._game), mesh, solid)

    def _counted(self, animation: Chunk, bone_count: int) -> StoredAnimation:
        """Return an animation's parts, once they are known to be within the limits."""
        stored = stored_animation(animation)
        self._tally.add(FRAMES, max(stored.frame_count, len(stored.keyframes)))
        self._tally.add(POSES, len(stored.keyframes) * bone_count)
        self._tally.add(EVENTS, len(stored.children) - len(stored.keyframes))
        return stored

    def _bones(self, children: Sequence[Chunk]) -> Iterator[Bone]:
        """Yield a moveable's bones, from its list with a stack or from the older tree."""
        meshes = [self._art.mesh(child) for child in children if child.name == MESH]
        count, stack = 0, list[int]()
        trees = [(child, -1) for child in reversed(children) if child.name == OLD_BONE]
        while trees:
            bone, parent = trees.pop()
            parts = bone.by_name()
            name = parts[b"W2BoneName"].as_text() if b"W2BoneName" in parts else ""
            yield _bone(name, parent, parts, meshes)
            trees += [(it, count) for it in reversed(bone.children()) if it.name == OLD_BONE]
            count += 1
            BONES.require(count, self._path)
        for cursor in (child.fields() for child in children if child.name == BONE):
            operation, name = cursor.leb(), cursor.text()
            parent = stack.pop() if operation & POP and stack else count - 1
            if operation & PUSH and count:
                stack.append(parent)
            yield _bone(name, parent, {it.name: it for it in cursor.children()}, meshes)
            count += 1
            BONES.require(count, self._path)

    def _named(self, bones: list[Bone], number: int) -> tuple[Bone, ...]:
        """Give bones the names that a level's have, unless a builder has named them."""
        defaults = bone_names(number, len(bones))
        names = _chosen_names([bone.name for bone in bones], defaults, [])
        # Behaviours find the heroine's bones by their names.
        names = names if defaults[:1] == ["bone 0"] else defaults
        return tuple(replace(bone, name=name) for bone, name in zip(bones, names, strict=True))


def static_field_count(static: Chunk) -> int:
    """Return how many numbers precede its list: the slot, the flags and once the lighting."""
    return 3 if static.name == b"W2Static" else 2


def _bone(name: str, parent: int, parts: dict[bytes, Chunk], meshes: Sequence[Mesh]) -> Bone:
    mesh = EMPTY_MESH
    if pointer := parts.get(b"W2BoneMesh"):
        if not 0 <= (number := pointer.as_int()) < len(meshes):
            raise DamagedChunk(f"the bone {name} has mesh {number}, which does not exist")
        mesh = meshes[number]
    offset = read_point(parts.get(b"W2BoneTrans")) if parent >= 0 else (0, 0, 0)
    return Bone(name, parent, offset, mesh)


def _with_names(animations: list[Animation], defaults: list[Animation]) -> Iterator[Animation]:
    """Give animations their roles, and the names that a level's have unless they have their own."""
    stored, roles = [it.name for it in animations], [it.role for it in defaults]
    names = _chosen_names(stored, [it.name for it in defaults], roles)
    return (replace(it, name=name) for it, name in zip(defaults, names, strict=True))


def _chosen_names(stored: list[str], defaults: list[str], roles: list[str]) -> list[str]:
    """Return each stored name, or the default in place of WadTool's own. No two are the same."""
    owners = {role: number for number, role in enumerate(roles) if role}
    repeats: dict[str, int] = {}
    names = []
    for number, (own, default) in enumerate(zip(stored, defaults, strict=True)):
        name = wanted = default if _DEFAULT_NAME.fullmatch(own) else own
        while owners.setdefault(name, number) != number:
            repeats[wanted] = repeats.get(wanted, 1) + 1
            name = f"{wanted} {repeats[wanted]}"
        names.append(name)
    return names
