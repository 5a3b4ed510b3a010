"""A starter figure for each of Tomb Raider's enemies, with the game's own species."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.base import Id, Table
from engine.model.commands import Deactivate
from engine.model.objects import Bone, Object
from engine.model.references import Reference, ResourceKind, rename_references
from formats.tr.catalogue import entry_for
from formats.tr.ids import number_of
from samples.workshop.models.enemies.builds import BUILDS
from samples.workshop.models.enemies.moves import animations_of
from samples.workshop.models.enemies.skeleton import rig_of
from samples.workshop.models.postures import pose
from samples.workshop.models.rig import Rig, bone, held, id_of
from samples.workshop.models.shapes import gem, loft, plate

_DOUBLE, _CENTAUR, _STATUE, _POD, _LARGE_POD, _SHARD, _FIREBALL = 6, 23, 161, 163, 181, 172, 173
_BURSTING_SOUND = 171


def enemies(hero: Object) -> Iterator[Object]:
    yield from map(_creature, BUILDS)
    yield _still(_STATUE, Rig(_repainted(_rig(_CENTAUR).bones, "limestone")))
    yield _pod(_POD, 1)
    yield _pod(_LARGE_POD, 2.6)
    yield _still(_SHARD, Rig((bone("shard", -1, (0, 0, 0), gem("linen", 50, 300).lying()),)))
    yield _still(_FIREBALL, Rig((bone("ball", -1, (0, 0, 0), gem("ember", 170, 190, 6)),)))
    stand = hero.roles["stand"]
    still = replace(stand, next=None, transitions=(), frames=stand.frames[:1])
    yield _as_the_games(_DOUBLE, _repainted(hero.bones, "coral"), Table([still]))


def _rig(number: int) -> Rig:
    species = entry_for(number).species
    assert species is not None
    return rig_of(BUILDS[number], species)


def _creature(number: int) -> Object:
    entry, rig = entry_for(number), _rig(number)
    if entry.species and entry.species.body:
        # It plays with another's body, and needs only a pose for the editor to show.
        return _still(number, rig)
    return _as_the_games(number, rig.bones, Table(animations_of(rig, BUILDS[number], entry)))


def _still(number: int, rig: Rig) -> Object:
    return _as_the_games(number, rig.bones, Table([rig.animate("still", 0, held({}))]))


def _pod(number: int, size: float) -> Object:
    """Return a bud of four petals, which fall open."""
    petal = plate("plum", 40, (0, 0), (-330, 380), (-280, 800), (0, 1150), (280, 800), (330, 380))
    base = loft(8, umber=[(0, 900), (90, 760)], coral=[(130, 300)]).scaled(size, size, size)
    bones = [bone("base", -1, (0, 0, 0), base)]
    sides = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
    for turns, (name, (x, z)) in enumerate(sides.items()):
        leaf = petal.turned(x=-14).turned(y=90 * turns).scaled(size, size, size)
        bones.append(bone(name, 0, (round(330 * size * x), 60, round(330 * size * z)), leaf))
    rig, opened = Rig(tuple(bones), spacing=4), pose(north=100, south=-100)
    opened |= pose(east=(0, 0, -100), west=(0, 0, 100))
    animations = (
        rig.animate("whole", 0, held({}, 2), ways={1: "bursting"}),
        rig.animate("bursting", 1, {0: {}, 12: opened}, "burst"),
        rig.animate("burst", 1, held(opened, 2), end_commands=(Deactivate(),)),
    )
    return _as_the_games(number, rig.bones, Table(animations))


def _repainted(bones: tuple[Bone, ...], tile: Id) -> tuple[Bone, ...]:
    return tuple(
        replace(it, mesh=replace(it.mesh, tiles=(tile,) * len(it.mesh.tiles))) for it in bones
    )


def _as_the_games(number: int, bones: tuple[Bone, ...], animations: Table[Animation]) -> Object:
    """Return an object with the name and settings of the game's, and starter ids in them."""
    entry = entry_for(number)
    return Object(
        id_of(entry.name),
        entry.name,
        entry.behaviour,
        entry.health,
        species=rename_references(entry.species, _starter_id),
        mechanism=rename_references(entry.mechanism, _starter_id),
        states=entry.states or {},
        bones=bones,
        animations=animations,
    )


def _starter_id(named: Reference) -> Id:
    if named.kind is ResourceKind.SOUNDS:
        return "thump" if number_of("sound", named.id) == _BURSTING_SOUND else "swish"
    return id_of(entry_for(number_of("object", named.id) or 0).name)
