"""The meshes of a running level's entities: each awake one alone, and the sleeping in batches."""

from collections.abc import Iterator, Sequence
from operator import attrgetter, is_

from editor.render.armed_figure import armed_figure, drawn_pistol
from editor.render.batches import Batch, Batches, MeshInstance, RoomMask
from editor.render.effects import figure_meshes
from editor.render.level_scene import LevelMeshes
from editor.render.scene import item_instances, lighting_of, placement_matrix
from engine.game.rooms import RoomGame
from engine.game.views import RoomEntityView
from engine.model.base import Id
from engine.model.explorer import HeroState
from engine.model.room import Room

_GOLD = (1.9, 1.05, 0.2)
_LOOK = attrgetter(
    "id", "room", "x", "y", "z", "yaw", "pitch", "roll", "object.id", "animation.id", "frame"
)
"""All of an entity that its meshes depend on, unless it is the hero."""


class LiveEntities:
    """Makes and caches the meshes of a game's entities, until an edit or a flip map."""

    def __init__(self, game: RoomGame, level: LevelMeshes, previous: "LiveEntities | None") -> None:
        self._game, self._level = game, level
        self._inputs: tuple[object, object] = game.project.objects, game.level.items
        self._cache: dict[Id, tuple[object, Room, list[MeshInstance]]] = {}
        if previous and all(map(is_, self._inputs, previous._inputs)):
            self._cache = previous._cache
        self._seen: dict[Id, None] = {}
        """The rooms that have been in view. Only their sleeping entities are batched."""
        self._seen_mask = level.mask_of(())
        self._batches = Batches(())
        self._looks: Sequence[object] = []
        self._stamp: object = None
        """Stays equal while no sleeping entity can have changed, which saves looking at each."""

    def awake(self, rooms: RoomMask) -> dict[Id, list[MeshInstance]]:
        """Return the meshes of each awake entity in these rooms, and of the hero."""
        game, numbers = self._game, self._level.numbers
        hero, entities = game.hero, game.entities
        if len(self._cache) > 2 * len(entities):  # Most are of entities that are gone.
            self._cache.clear()
        figures = {
            it.id: _with_figures(game, it, self._meshes_of(it, _LOOK(it)))
            for it in map(entities.__getitem__, game.awake)
            if it is not hero
            and it.room in numbers
            and rooms[numbers[it.room]]
            and game.is_shown(it)
        }
        if hero and game.is_shown(hero):
            figures[hero.id] = _with_figures(game, hero, list(_entity_meshes(game, hero)))
        return figures

    def asleep(self, rooms: RoomMask) -> list[Batch]:
        """Return the meshes of the sleeping entities in these rooms."""
        game, names = self._game, self._level.names
        self._seen.update((names[it], None) for it in (rooms > self._seen_mask).nonzero()[0])
        self._seen_mask |= rooms
        version, touched = game.sleepers_changed()
        changes = [(_LOOK(it), game.is_shown(it)) for it in touched]
        if self._stamp != (stamp := (version, changes, list(game.awake), len(self._seen))):
            self._stamp = stamp
            self._update_batches()
        return self._batches.within(rooms)

    def _update_batches(self) -> None:
        game, numbers = self._game, self._level.numbers
        hero, awake = game.hero, game.awake
        shown = game.shown_entities(self._seen)
        asleep = [
            it for it in shown if it is not hero and it.id not in awake and it.room in numbers
        ]
        if self._looks != (looks := list(map(_LOOK, asleep))):
            self._looks = looks
            self._batches = Batches(
                (numbers[entity.room], instance)
                for entity, look in zip(asleep, looks, strict=True)
                for instance in _with_figures(game, entity, self._meshes_of(entity, look))
            )

    def _meshes_of(self, entity: RoomEntityView, look: object) -> list[MeshInstance]:
        """Return an entity's meshes, cached until it moves, changes frame or its room is edited."""
        room, latest = self._level.layout[entity.room], self._cache.get(entity.id)
        if latest is None or latest[0] != look or latest[1] is not room:
            latest = self._cache[entity.id] = look, room, list(_entity_meshes(self._game, entity))
        return latest[2]


def _with_figures(
    game: RoomGame, entity: RoomEntityView, meshes: list[MeshInstance]
) -> list[MeshInstance]:
    """Return an entity's own meshes, and the same list if nothing is drawn with it."""
    figures = list(figure_meshes(game, entity))
    return [*meshes, *figures] if figures else meshes


def _entity_meshes(game: RoomGame, entity: RoomEntityView) -> Iterator[MeshInstance]:
    if not game.is_drawn(entity):
        return
    obj, item = entity.object, game.level.items.get(entity.id)
    at = (entity.x, entity.y, entity.z)
    lit = lighting_of(game.terrain.rooms.get(entity.room), at, item)
    if entity is game.hero and entity.state == HeroState.DIE_MIDAS:
        lit = lit[0], _GOLD
    placement = placement_matrix(at, entity.yaw, obj.scale, entity.pitch, entity.roll)
    plain = item_instances(obj, entity.animation, entity.current_frame, placement, *lit)
    explorer = game.explorer_of(entity)
    for figure in plain:
        if game.holds_pistol(entity) and not (explorer and explorer.arms):
            yield from drawn_pistol(game.project, obj, figure)
        yield from armed_figure(obj, explorer, figure) if explorer else [figure]
