"""The bench as a long room."""

from collections.abc import Set
from typing import Any

from msgspec.structs import replace

from editor.animate.bench.explorer import POOL, Opening
from editor.animate.bench.rooms import MIDDLE, item_at, level_of, origin_of
from editor.animate.bench.trial import DUMMY, DUMMYS_HEALTH, Figure, Fixture, Rig, Trial
from editor.edits.objects.transitions import sequel_of
from engine.model.angles import HALF_TURN
from engine.model.animation import Animation, Box, Frame, Link, Sprite
from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.explorer import HEIGHT, RADIUS, Stance
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import CLICK, SECTOR
from engine.model.trigger import ALL_BITS
from engine.play import AnyEntity, play_level
from engine.sim.animation import enter, start
from engine.sim.rooms.behaviour import wake
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld

_BODY = Box(-RADIUS, RADIUS, 0, HEIGHT, -RADIUS, RADIUS)
_STANDING = Animation(
    "stand",
    "stand",
    state=Stance.STAND,
    next=Link("stand"),
    frames=(Frame(Sprite(""), 1, (_BODY,)),),
)
_POST = Object(DUMMY, "Dummy", animations=Table([_STANDING]))


class RoomTrial(Trial):
    """The dummy of anything but an explorer is the hero, which is what the buttons drive."""

    stature, is_scaled, fixtures = HEIGHT, True, tuple(Fixture)
    world: RoomWorld
    subject: RoomEntity

    def __init__(self, project: Project, rig: Rig) -> None:
        super().__init__(project, rig)
        rig, obj = self.rig, project.objects[rig.object]
        animation = obj.animations[rig.animation]
        self._is_explorer = obj.behaviour == "explorer"
        self._opening = None if rig.is_driven else _opening(project, rig)
        level = self._level()
        self.world = world = play_level(self.dressed(project, level), level.id)
        self.subject = entity = world.state.entities[obj.id]
        entity.yaw = 0
        if self._opening:
            self._opening.begin(world, entity)
        elif not self._is_explorer:
            self._set_going(animation)

    @classmethod
    def needs(cls, project: Project, rig: Rig) -> dict[str, Any]:
        if opening := _opening(project, rig):
            return opening.needs()
        species = project.objects[rig.object].species
        return POOL if species and species.swims else {}

    @classmethod
    def buildable(cls, rig: Rig) -> Rig:
        rig = super().buildable(rig)
        step = SECTOR if rig.fixture in (Fixture.PIT, Fixture.SLOPE) else CLICK
        return rig._replace(size=max(round(rig.size / step), 1) * step)

    def dressed(self, project: Project, level: Level | None = None) -> Project:
        hero = next((it for it in project.objects if it.behaviour == "explorer"), _POST)
        dummy = _dummy(hero, "" if self._is_explorer else "explorer")
        levels = Table([level]) if level else self.world.project.levels
        return replace(project, levels=levels, objects=project.objects.put(dummy))

    def cue(self) -> Set[str]:
        return self._opening.buttons(self.subject) if self._opening else frozenset()

    def figure(self, entity: AnyEntity) -> Figure:
        assert isinstance(entity, RoomEntity)
        place = entity.z - origin_of(self.rig), entity.y, entity.yaw, entity.pitch
        return Figure(entity.object, entity.animation, entity.frame, *place, entity.x - MIDDLE)

    def motion(self) -> tuple[float, bool]:
        entity = self.subject
        is_swimming = entity.behaviour.is_swimming(entity)
        return entity.explorer.stroke / 4 if is_swimming else entity.speed, entity.airborne

    def _level(self) -> Level:
        rig, opening = self.rig, self._opening
        items = [item_at(rig, rig.object, 0)]
        if rig.dummy is not None:
            items.append(item_at(rig, DUMMY, rig.dummy, HALF_TURN if rig.dummy >= 0 else 0))
        if opening and opening.prop and opening.use:
            floats = opening.use.behaviour != "pick-up"
            items.append(item_at(rig, opening.prop.id, opening.use.ahead, floats=floats))
        return level_of(rig, *items)

    def _set_going(self, animation: Animation) -> None:
        """A mechanism is switched on, unless the move is its way back to rest."""
        world, entity, obj = self.world, self.subject, self.subject.object
        if self.rig.is_driven or sequel_of(obj, animation)[-1].state != entity.state:
            world.memory.activations[entity.id].bits = ALL_BITS
        if obj.species and obj.species.fly and not obj.species.swims:
            entity.y += HEIGHT
        entity.behaviour.rouse(world, entity)
        wake(world, entity)
        if not self.rig.is_driven:
            if obj.species and not _is_attack(obj, animation):
                world.state.hero = None  # or it would leave the move, to hunt
            start(world, entity, animation)
            entity.goal = animation.state
            enter(world, entity, 0)


def _opening(project: Project, rig: Rig) -> Opening | None:
    obj = project.objects[rig.object]
    if obj.behaviour != "explorer":
        return None
    return Opening(project.objects, obj, obj.animations[rig.animation])


def _is_attack(obj: Object, animation: Animation) -> bool:
    strikes = obj.species.strikes if obj.species else ()
    has_boxes = any(frame.attacks for frame in animation.frames)
    return has_boxes or any(strike.state == animation.state for strike in strikes)


@identity_cache(keep=2)
def _dummy(model: Object, behaviour: str) -> Object:
    """It begins in its first animation."""
    standing = model.roles.get("stand") or _STANDING
    model = _POST if standing is _STANDING else model
    animations = Table([standing, *model.animations])
    fields = {"name": "Dummy", "behaviour": behaviour, "health": DUMMYS_HEALTH}
    return replace(model, id=DUMMY, animations=animations, **fields)
