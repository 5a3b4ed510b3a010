"""Each game's built-in objects by number: names, behaviours, states and roles."""

import re
from functools import cache
from importlib import import_module

from msgspec.structs import replace

from engine.model.mechanism import Mechanism
from engine.model.stand_in_animations import STAND_IN_BEHAVIOURS
from formats.tr.catalogue.entry import HEROINE, Catalogue, CatalogueEntry, object_id
from formats.tr.games import Game
from formats.tr.ids import number_of

__all__ = ["HEROINE", "Catalogue", "CatalogueEntry"]

UNKNOWN = "Sectorsmith does not know what these objects do"
_STATIC_KINDS = ("Plant", "Furniture", "Rock", "Architecture", "Debris", "Shatter")


@cache
def catalogue_of(game: Game) -> Catalogue:
    """Return a game's catalogue. Each is imported when it is first needed."""
    module = import_module(f"{__name__}.{game.original.name.lower()}")
    catalogue: Catalogue = module.CATALOGUE
    if game.original is Game.TR1:
        return catalogue
    return catalogue._replace(
        entries={n: _with_stand_ins(it) for n, it in catalogue.entries.items()}
    )


def _with_stand_ins(entry: CatalogueEntry) -> CatalogueEntry:
    """Let a later game's mechanism work without animations, since code moves many of them."""
    if entry.species or entry.behaviour not in STAND_IN_BEHAVIOURS:
        return entry
    return entry._replace(mechanism=replace(entry.mechanism or Mechanism(), has_stand_ins=True))


def entry_for(number: int, game: Game = Game.TR1) -> CatalogueEntry:
    """Return a game's entry for an object number, or a plain one if it is unknown."""
    found = catalogue_of(game).entries.get(number)
    return found or CatalogueEntry(f"Object {number}", unsimulated=UNKNOWN)


def library_entry_for(number: int, game: Game) -> CatalogueEntry:
    """Return the entry for a slot of a Tomb Editor project or library.

    There a pick-up of TR1 or TR2 is placed as its inventory model. So that model has the
    pick-up's entry, and a lock asks for the model.
    """
    entry = entry_for(compiled_number(number, game), game)
    if placed_number(number, game) != number:
        return CatalogueEntry(f"{entry.name} sprite")
    if (row := entry.mechanism) is None:
        return entry
    named = {field: number_of("object", getattr(row, field)) for field in ("partner", "becomes")}
    placed = {f: object_id(placed_number(n, game)) for f, n in named.items() if n is not None}
    return entry._replace(mechanism=replace(row, **placed))


def compiled_number(number: int, game: Game) -> int:
    """Return the number that a compiled level has for an item that Tomb Editor places."""
    return _sprites_by_model(game).get(number, number)


def placed_number(number: int, game: Game) -> int:
    """Return the slot in which Tomb Editor places an item of a compiled level."""
    catalogue = catalogue_of(game)
    return catalogue.in_inventory.get(number, number) if catalogue.has_sprite_pickups else number


@cache
def _sprites_by_model(game: Game) -> dict[int, int]:
    catalogue = catalogue_of(game)
    pairs = catalogue.in_inventory.items() if catalogue.has_sprite_pickups else ()
    # Of two sprites with one model, the lower number wins.
    return {model: sprite for sprite, model in sorted(pairs, reverse=True)}


def static_name(number: int, game: Game = Game.TR1) -> str:
    """Return a static mesh's name. From TR4 on, builders know the first sixty in sets of ten."""
    kind, within = divmod(number, 10)
    if game.original in (Game.TR4, Game.TR5) and 0 <= kind < len(_STATIC_KINDS):
        return f"{_STATIC_KINDS[kind]} {within}"
    return f"Static {number}"


def numbers_that_behave_as(behaviour: str, game: Game = Game.TR1) -> list[int]:
    return list(_numbers_by_behaviour(game).get(behaviour, ())) if behaviour else []


@cache
def _numbers_by_behaviour(game: Game) -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for number, entry in sorted(catalogue_of(game).entries.items()):
        numbers.setdefault(entry.behaviour, []).append(number)
    return numbers


def is_same_family(number: int, other: int, game: Game = Game.TR1) -> bool:
    """Return whether two objects differ at most by a letter, as Door A and Door B do."""
    return len({re.sub(" [A-Z]$", "", entry_for(it, game).name) for it in (number, other)}) == 1


def required_objects(number: int, game: Game = Game.TR1) -> list[int]:
    """Return the other objects that the game needs with this one.

    The heroine needs her guns, menus and effects, and a pick-up its inventory model.
    """
    catalogue = catalogue_of(game)
    if number == HEROINE:
        return list(catalogue.with_heroine)
    return [catalogue.in_inventory[number]] if number in catalogue.in_inventory else []


def number_in(number: int, game: Game, other: Game) -> int | None:
    """Return the number that another game has for the same thing, or None if it has none.

    That is the object with the same name and behaviour. An enemy's animations suit only its own
    game, and so do those of an object that the catalogue knows only by name.
    """
    if game.original is other.original:
        return number
    entry = entry_for(number, game)
    alike = () if entry.species else numbers_that_behave_as(entry.behaviour, other)
    return next((it for it in alike if entry_for(it, other).name == entry.name), None)
