"""Making a game's object from its slot number and its art: names, behaviour, roles and rules."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.art import Billboard
from engine.model.base import Table
from engine.model.objects import Bone, Object
from formats.tr.catalogue import (
    CatalogueEntry,
    catalogue_of,
    compiled_number,
    entry_for,
    library_entry_for,
    placed_number,
)
from formats.tr.catalogue.entry import GENERAL_ENEMY, NO_BEHAVIOUR
from formats.tr.games import Game
from formats.tr.ids import id_of, number_of, origin_of


def game_object(
    number: int,
    game: Game,
    bones: Iterable[Bone] = (),
    animations: Iterable[Animation] = (),
    billboards: Iterable[Billboard] = (),
    in_library: bool = False,
) -> Object:
    """Return the object in a game's slot, with what the game has built in for that slot.

    `in_library` is for a slot of a Tomb Editor project or library: see `library_entry_for`.
    """
    entry = (library_entry_for if in_library else entry_for)(number, game)
    return Object(
        id_of("object", number),
        entry.name,
        entry.behaviour,
        entry.health,
        species=entry.species,
        mechanism=entry.mechanism,
        states=entry.states or {},
        bones=tuple(bones),
        billboards=tuple(billboards),
        animations=Table(named_animations(animations, entry)),
    )


def is_never_placed(obj: Object, game: Game) -> bool:
    """Return whether only the game's own code shows an object: an effect, a skin or a menu."""
    number, catalogue = number_of("object", obj.id), catalogue_of(game)
    if number is None or obj.behaviour or number in catalogue.inert:
        return False
    if number in catalogue.with_heroine or placed_number(number, game) != number:
        return True
    # A later game's catalogue says what is missing of every object that a builder can place.
    return game.original is not Game.TR1 and not entry_for(number, game).unsimulated


def why_unsimulated(obj: Object, game: Game) -> str:
    """Return what a game does with one of its objects and Play does not, to end a sentence."""
    number = origin_of("object", obj.id)
    if number is None:
        return ""
    if obj.species:
        return GENERAL_ENEMY if obj.species.is_general else ""
    entry = entry_for(compiled_number(number, game) if obj.behaviour else number, game)
    if entry.behaviour != obj.behaviour:
        return "" if obj.behaviour else NO_BEHAVIOUR
    return entry.unsimulated


def named_animations(animations: Iterable[Animation], entry: CatalogueEntry) -> Iterator[Animation]:
    """Name each by its role, or else after its state: "run", "run 2"."""
    roles, states = entry.roles or {}, entry.states or {}
    used = Counter(roles.values())
    for number, animation in enumerate(animations):
        if number in roles:
            yield replace(animation, name=roles[number], role=roles[number])
        elif (state := states.get(animation.state)) is None:
            yield replace(animation, name=f"animation {number}")
        else:
            used[state] += 1
            yield replace(animation, name=f"{state} {used[state]}")
