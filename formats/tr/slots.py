"""Giving objects, static meshes and sounds the slot numbers that the game knows them by.

What came from a level keeps its number. The game decides what an object does by its number, so one
of a project's own takes that of the game's object that is most like it.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.heights import CLICK
from engine.model.mechanism import DEFAULT_MECHANISM
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in, rename_references
from engine.model.species import Blow, Species
from formats.errors import Unstorable
from formats.tr.catalogue import catalogue_of, entry_for, is_same_family, numbers_that_behave_as
from formats.tr.games import Game, game_of
from formats.tr.ids import id_of, number_of, origin_of
from formats.tr.layout import layout_of

NUMBERED = {
    ResourceKind.OBJECTS: "object",
    ResourceKind.SCENERY: "scenery",
    ResourceKind.SOUNDS: "sound",
}
_LOCKS = ("keyhole", "puzzle slot")
_PARTNERS = {
    "partner": ResourceKind.OBJECTS,
    "becomes": ResourceKind.OBJECTS,
    "flame": ResourceKind.OBJECTS,
    "sound": ResourceKind.SOUNDS,
}


def likeliest_numbers(obj: Object, game: Game) -> list[int]:
    """Return the game's object numbers that could hold this object, the most alike first."""
    origin = origin_of("object", obj.id)
    alike = numbers_that_behave_as(obj.behaviour, game)
    alike.sort(key=lambda number: _unlikeness(obj, number, game))
    if origin is None:
        return alike or list(catalogue_of(game).inert)
    # A door is a door under any door's number, but a wolf's animations suit no bear.
    return [origin, *(n for n in alike if n != origin and is_same_family(n, origin, game))]


class Slots:
    """The number that each of a project's objects, static meshes and sounds gets."""

    def __init__(self, project: Project) -> None:
        self._project, self._game = project, game_of(project)
        self.numbers: dict[Reference, int] = {}
        self.errors: list[str] = []
        """A sentence for each thing that is left without a number."""
        self._holders: dict[tuple[ResourceKind, int], str] = {}
        layout = layout_of(self._game)
        sounds, statics = layout.sound_numbers, range(layout.static_numbers)
        for shelf, kind in NUMBERED.items():
            for row in shelf.table_in(project):
                number = number_of(kind, row.id)
                if number is not None and (shelf is not ResourceKind.SOUNDS or number < sounds):
                    self._assign(Reference(shelf, row.id), [number])

        for each in sorted(
            project.objects.by_id(), key=lambda it: _assignment_order(it, self._game)
        ):
            wanted = likeliest_numbers(each, self._game)
            if each.behaviour in _LOCKS:
                wanted.sort(key=partial(self._has_other_key, each))
            self._assign_or_report(Reference(ResourceKind.OBJECTS, each.id), wanted, each.name)
            self._assign_partners(each)
        for piece in project.scenery.by_id():
            self._assign_or_report(Reference(ResourceKind.SCENERY, piece.id), statics, piece.name)
        for name in self._sounds():
            # The game plays those with low numbers by itself.
            origin = [n for n in [origin_of("sound", name)] if n is not None and n < sounds]
            free = [*origin, *reversed(range(sounds))]
            self._assign_or_report(Reference(ResourceKind.SOUNDS, name), free, f"the sound {name}")

    def of_object(self, obj: Object) -> int | None:
        return self.numbers.get(Reference(ResourceKind.OBJECTS, obj.id))

    def applied_to(self, project: Project) -> Project:
        """Return the project with ids made from these numbers, or raise `Unstorable`."""
        if self.errors:
            raise Unstorable("\n".join(self.errors))
        ids = {each: id_of(NUMBERED[each.kind], number) for each, number in self.numbers.items()}
        if all(each.id == name for each, name in ids.items()):
            return project
        project = rename_references(project, lambda named: ids.get(named, named.id))
        tables: dict[str, Table[Any]] = {
            shelf.value: Table(
                _with_id(it, ids[Reference(shelf, it.id)]) for it in shelf.table_in(project)
            )
            for shelf in NUMBERED
        }
        return replace(project, **tables)

    def _sounds(self) -> Iterator[Id]:
        """Yield the ids of all sounds, even missing ones that are named: they stay silent."""
        yield from (sound.id for sound in self._project.sounds.by_id())
        sources = [level.sound_sources for level in self._project.levels]
        for owner in (*self._project.objects, *sources):
            named = (each.id for each in references_in(owner) if each.kind is ResourceKind.SOUNDS)
            yield from (name for name in named if number_of("sound", name) is None)

    def _has_other_key(self, lock: Object, number: int) -> bool:
        """Return whether a lock under this number would ask for another key than its own."""
        built_in, shelf = entry_for(number, self._game).mechanism, ResourceKind.OBJECTS
        key = lock.mechanism.partner if lock.mechanism else ""
        if built_in is None or key not in self._project.objects:
            return False
        slot, ours = number_of("object", built_in.partner), self.numbers.get(Reference(shelf, key))
        return (shelf, slot) in self._holders if ours is None else ours != slot

    def _assign_partners(self, obj: Object) -> None:
        """Give a mechanism's partner, next form and sound the game's numbers for them."""
        number = self.of_object(obj)
        built_in = entry_for(number, self._game).mechanism if number is not None else None
        if built_in and obj.mechanism:
            for field, shelf in _PARTNERS.items():
                ours, wanted = getattr(obj.mechanism, field), getattr(built_in, field)
                slot = number_of(NUMBERED[shelf], wanted)
                if slot is not None and ours in shelf.table_in(self._project):
                    self._assign(Reference(shelf, ours), [slot])

    def _assign_or_report(self, reference: Reference, wanted: Iterable[int], name: str) -> None:
        """Assign a number, or add a sentence to `errors` if none is free."""
        wanted = list(wanted)
        self._assign(reference, wanted)
        if reference not in self.numbers:
            rival = self._holders[reference.kind, wanted[0]]
            who = (
                f"{rival} has its only one" if len(wanted) == 1 else f"all {len(wanted)} are taken"
            )
            self.errors.append(
                f"The game has no number left for {name}: {who}. Remove one, or swap it."
            )

    def _assign(self, reference: Reference, wanted: list[int]) -> None:
        """Assign the first free one of the `wanted` numbers, unless one is assigned already."""
        shelf = reference.kind
        free = (number for number in wanted if (shelf, number) not in self._holders)
        if reference not in self.numbers and (number := next(free, None)) is not None:
            row = shelf.table_in(self._project).get(reference.id)
            self.numbers[reference] = number
            self._holders[shelf, number] = row.name if row else reference.id


def _assignment_order(obj: Object, game: Game) -> tuple[bool, ...]:
    """Return a sort key: the game's objects first, a lock before its key, and inert ones last.

    One that is named after a game's object chooses before those that only resemble it.
    """
    alike = numbers_that_behave_as(obj.behaviour, game)
    has_partner = obj.mechanism and obj.mechanism.partner
    is_named = any(_is_named_after(obj, it, game) for it in alike)
    return origin_of("object", obj.id) is None, not has_partner, not obj.behaviour, not is_named


def _is_named_after(obj: Object, number: int, game: Game) -> bool:
    return entry_for(number, game).name.lower().startswith(obj.name.lower())


def _unlikeness(obj: Object, number: int, game: Game) -> tuple[object, ...]:
    """Return a sort key that is lowest for the game's object that is most like this one."""

    def traits(it: Any) -> list[object]:
        row, species = it.mechanism, it.species
        return [
            *((row.heals, row.slope, bool(row.becomes)) if row else (0, 0, False)),
            *((row.pushes, row.waits, row.carries_over) if row else (False, False, False)),
            *((species.fly > 0, species.swims, species.step) if species else (False, False, 0)),
        ]

    entry = entry_for(number, game)
    differences = sum(a != b for a, b in zip(traits(obj), traits(entry), strict=True))
    # Any other pick-up is better off as a relic than as a gun.
    is_relic = entry.name.startswith("Relic")
    ours, theirs = (it.mechanism or DEFAULT_MECHANISM for it in (obj, entry))
    is_other_gun = (ours.gun, ours.is_ammo) != (theirs.gun, theirs.is_ammo)
    is_named, build = _is_named_after(obj, number, game), _unlike_build(obj.species, entry.species)
    return is_other_gun, not is_named, differences, build, not is_relic, number


def _unlike_build(ours: Species | None, theirs: Species | None) -> tuple[int, ...]:
    """Return how far a creature is from a later game's enemy, in what the general row has."""
    if not (ours and theirs and theirs.is_general):
        return ()
    shoots = ours.shoots or bool(ours.weapons) or any(it.blow is Blow.SHOT for it in ours.strikes)
    return (
        shoots != theirs.shoots,
        (ours.step > CLICK) != (theirs.step > CLICK),
        ours.is_bulky != theirs.is_bulky,
        abs(ours.radius - theirs.radius),
    )


def _with_id(row: Any, identifier: Id) -> Any:
    return row if row.id == identifier else replace(row, id=identifier)
