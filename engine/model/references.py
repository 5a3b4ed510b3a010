"""Finding and renaming references to objects, static meshes, tiles, sounds and assets."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from itertools import chain
from operator import is_
from typing import Any, NamedTuple, TypeVar, cast, get_args, get_type_hints

from msgspec.structs import replace

from engine.model.animation import Animation, Attack, Marker, Sprite
from engine.model.animation_settings import Projectile
from engine.model.art import Billboard, Mesh, Sound, Tile
from engine.model.backdrop import Layer, Panel
from engine.model.base import Frozen, Id, Table
from engine.model.cache import identity_cache
from engine.model.commands import Create, PlaySound, Shoot
from engine.model.fighter import Fighter
from engine.model.fighter_display import Arrow, Display
from engine.model.level import Item, SoundSource
from engine.model.mechanism import Mechanism
from engine.model.objects import Object, Remap
from engine.model.project import Project
from engine.model.room import Finish, Paint, Prop
from engine.model.species import Burst, Species, Weapon
from engine.model.stage import Spawn, Stage
from engine.model.stage_references import OBJECTS_OF_STAGES

Value = TypeVar("Value")


class ResourceKind(StrEnum):
    """A kind of resource: one of the project's tables that levels and stages share."""

    OBJECTS = "objects"
    SCENERY = "scenery"
    TILES = "tiles"
    SOUNDS = "sounds"
    ASSETS = "assets"

    def table_in(self, project: Project) -> Table[Any]:
        """Return the project's table of this kind of resource."""
        return cast(Table[Any], getattr(project, self))


class Reference(NamedTuple):
    """The kind and id of a resource that some value uses."""

    kind: ResourceKind
    id: Id


_REFERENCE_FIELDS: dict[ResourceKind, dict[type, str]] = {
    ResourceKind.OBJECTS: {
        Attack: "flash block_flash",
        Create: "object",
        Fighter: "fall_dust land_dust jump_dust rider missile star bomb weapons flash block_flash "
        "ground_shot carried_projectile",
        Item: "object",
        Marker: "effect",
        Mechanism: "hatches partner becomes flame extra_moves",
        Projectile: "star ground_shot",
        Shoot: "object",
        Spawn: "object item weapon",
        Burst: "debris",
        Species: "other_form body",
        Weapon: "missile",
        **OBJECTS_OF_STAGES,
    },
    ResourceKind.SCENERY: {Prop: "scenery"},
    ResourceKind.TILES: {
        Billboard: "tile",
        Finish: "floor wall ceiling",
        Mesh: "tiles",
        Paint: "tile",
        Tile: "next",
    },
    ResourceKind.SOUNDS: {
        Attack: "sound block_sound",
        Fighter: "death_sound",
        Mechanism: "sound",
        PlaySound: "sound",
        SoundSource: "sound",
        Burst: "sound",
        Weapon: "sound",
    },
    ResourceKind.ASSETS: {
        Arrow: "image",
        Display: " ".join(it for it in Display.__struct_fields__ if it.endswith("_icon")),
        Fighter: "icon",
        Layer: "image",
        Object: "palette",
        Panel: "image neon glow",
        Remap: "file original",
        Sound: "files",
        Sprite: "image mask",
        Stage: "front_panels",
        Tile: "image",
    },
}


def rename_references(
    value: Value, new_id: Callable[[Reference], Id], only: ResourceKind | None = None
) -> Value:
    """Return the value with every reference in it, at any depth, replaced by `new_id`'s answer.

    With `only`, references of other kinds are skipped.
    """

    def rename(kind: ResourceKind, named: Any) -> Any:
        if isinstance(named, str):
            return new if named and (new := new_id(Reference(kind, named))) != named else named
        names = {name: rename(kind, name) for name in dict.fromkeys(named)}
        renamed = tuple([names[name] for name in named])
        return named if renamed == named else renamed

    def visit(part: Any) -> Any:
        if isinstance(part, Frozen):
            changes = {}
            for field, kind in _fields(type(part), only):
                old = getattr(part, field)
                if old and (new := rename(kind, old) if kind else visit(old)) is not old:
                    changes[field] = new
            return replace(part, **changes) if changes else part
        if not isinstance(part, (Table, tuple)) or not isinstance(next(iter(part), None), Frozen):
            return part
        rows = [visit(row) for row in part]
        return part if all(map(is_, rows, part)) else type(part)(rows)

    return cast(Value, visit(value))


def references_in(value: object) -> list[Reference]:
    """Return the resources that a value refers to, once each, whether or not they exist."""
    if isinstance(value, Object):
        return [*_references_in_object(value)]
    return [*_references_in_part(value)] if isinstance(value, Animation) else _references_in(value)


def with_dependencies(project: Project, wanted: list[Reference]) -> list[Reference]:
    """Return these resources and all that they depend on, leaving out any that do not exist."""
    seen, queue, found = set(wanted), list(dict.fromkeys(wanted)), []
    for reference in queue:
        if (row := reference.kind.table_in(project).get(reference.id)) is not None:
            found.append(reference)
            queue += [each for each in references_in(row) if each not in seen]
            seen.update(queue[len(seen) :])
    return found


def _references_in(value: object) -> list[Reference]:
    found: dict[Reference, Id] = {}
    rename_references(value, lambda reference: found.setdefault(reference, reference.id))
    return list(found)


_references_in_part = identity_cache(keep=1 << 17)(_references_in)


@identity_cache(keep=8192)
def _references_in_object(obj: Object) -> list[Reference]:
    """Return an object's references. After an edit, only the parts that changed are searched."""
    header = _references_in(replace(obj, bones=(), animations=Table()))
    parts = map(_references_in_part, (obj.bones, *obj.animations))
    return list(dict.fromkeys(chain(header, *parts)))


@cache
def _fields(
    struct: type[Frozen], only: ResourceKind | None
) -> list[tuple[str, ResourceKind | None]]:
    """Return each field that is a reference, with its kind, or whose type can hold one."""
    kinds = {
        field: kind
        for kind, owners in _REFERENCE_FIELDS.items()
        for owner, fields in owners.items()
        if issubclass(struct, owner) and only in (kind, None)
        for field in fields.split()
    }
    return [
        (field, kinds.get(field))
        for field, annotation in _annotations(struct).items()
        if field in kinds or _can_hold_references(annotation, only)
    ]


def _can_hold_references(annotation: Any, only: ResourceKind | None) -> bool:
    if isinstance(annotation, type) and issubclass(annotation, Frozen):
        inner = annotation.__subclasses__()
        return bool(_fields(annotation, only)) or any(
            _can_hold_references(it, only) for it in inner
        )
    return any(_can_hold_references(it, only) for it in get_args(annotation))


@cache
def _annotations(struct: type[Frozen]) -> dict[str, Any]:
    hints = get_type_hints(struct)
    return {field: hints[field] for field in struct.__struct_fields__}
