"""The bench simulation under Tomb Raider's rules, in one long room."""

from collections.abc import Iterable, Set
from typing import Any

from msgspec.structs import replace

from editor.animate.bench.explorer import POOL, ExplorerStart
from editor.animate.bench.rooms import MIDDLE, bench_level, item_at, start_z
from editor.animate.bench.simulation import (
    DUMMY,
    DUMMY_HEALTH,
    BenchSetup,
    BenchSimulation,
    EntityPose,
    Fixture,
)
from engine.game.room_sandbox import RoomSandbox
from engine.game.rulesets import ROOM_RULE_SETS
from engine.game.views import EntityView, RoomEntityView
from engine.model.angles import HALF_TURN
from engine.model.animation import Animation, Box, Frame, Link, Sprite
from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.explorer import HEIGHT, RADIUS, HeroState
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project

_BODY = Box(-RADIUS, RADIUS, 0, HEIGHT, -RADIUS, RADIUS)
_STANDING = Animation(
    "stand",
    "stand",
    state=HeroState.STAND,
    next=Link("stand"),
    frames=(Frame(Sprite(""), 1, (_BODY,)),),
)
_FALLBACK_DUMMY = Object(DUMMY, "Dummy", animations=Table([_STANDING]))


class RoomSimulation(BenchSimulation):
    """A bench run in a room. Unless the subject is an explorer, the buttons drive the dummy."""

    character_height, is_scaled, fixtures = HEIGHT, True, tuple(Fixture)
    game: RoomSandbox
    subject: RoomEntityView

    def __init__(self, project: Project, rig: BenchSetup) -> None:
        super().__init__(project, rig)
        rig, obj = self.setup, project.objects[rig.object]
        animation = obj.animations[rig.animation]
        self._is_explorer = obj.behaviour == "explorer"
        self._opening = None if rig.is_driven else _opening(project, rig)
        level = self._level()
        self.game = RoomSandbox(self.bench_project(project, level), level.id, obj.id)
        self.subject = self.game.subject
        if self._opening:
            self._opening.begin(self.game)
        elif not self._is_explorer:
            self._activate_subject(animation)

    @classmethod
    def required_setup(cls, project: Project, rig: BenchSetup) -> dict[str, Any]:
        if opening := _opening(project, rig):
            return opening.required_setup()
        species = project.objects[rig.object].species
        return POOL if species and species.swims else {}

    @classmethod
    def clamp_setup(cls, rig: BenchSetup) -> BenchSetup:
        rig = super().clamp_setup(rig)
        step = SECTOR if rig.fixture in (Fixture.PIT, Fixture.SLOPE) else CLICK
        return rig._replace(size=max(round(rig.size / step), 1) * step)

    def bench_project(self, project: Project, level: Level | None = None) -> Project:
        hero = next((it for it in project.objects if it.behaviour == "explorer"), _FALLBACK_DUMMY)
        dummy = _dummy(hero, "" if self._is_explorer else "explorer")
        if self._opening and self._opening.is_later_move:
            # The first game's rules only play it, and so ask for no ladder, ceiling or water.
            project = replace(project, rules=ROOM_RULE_SETS[0], game="")
        levels = Table([level]) if level else self.game.project.levels
        return replace(project, levels=levels, objects=project.objects.put(dummy))

    def scripted_buttons(self) -> Set[str]:
        return self._opening.buttons(self.subject) if self._opening else frozenset()

    def pose_of(self, entity: EntityView) -> EntityPose:
        entity = self.game.entities.get(entity.id, self.subject)
        place = entity.z - start_z(self.setup), entity.y, entity.yaw, entity.pitch
        return EntityPose(entity.object, entity.animation, entity.frame, *place, entity.x - MIDDLE)

    def visible_entities(self) -> Iterable[EntityView]:
        return (it for it in self.game.entities.values() if not self.game.is_hidden(it))

    def speed(self) -> float:
        return self.game.subject_speed()

    def _level(self) -> Level:
        rig, opening = self.setup, self._opening
        items = [item_at(rig, rig.object, 0)]
        if rig.dummy is not None:
            items.append(item_at(rig, DUMMY, rig.dummy, HALF_TURN if rig.dummy >= 0 else 0))
        if opening and opening.used_object and opening.use:
            floats = opening.use.behaviour != "pick-up"
            items.append(item_at(rig, opening.used_object.id, opening.use.ahead, floats=floats))
        return bench_level(rig, *items)

    def _activate_subject(self, animation: Animation) -> None:
        """Activate the subject. A mechanism is switched on, unless the move returns it to rest."""
        obj, is_driven = self.subject.object, self.setup.is_driven
        flies = obj.species and obj.species.fly and not obj.species.swims
        is_leaving_rest = obj.sequel_of(animation)[-1].state != self.subject.state
        self.game.wake(is_driven or is_leaving_rest, HEIGHT if flies else 0)
        if not is_driven:
            if obj.species and not _is_attack(obj, animation):
                self.game.hide_hero()  # or it would leave the move, to hunt
            self.game.begin_move(animation, animation.state)


def _opening(project: Project, rig: BenchSetup) -> ExplorerStart | None:
    obj = project.objects[rig.object]
    if obj.behaviour != "explorer":
        return None
    return ExplorerStart(project.objects, obj, obj.animations[rig.animation])


def _is_attack(obj: Object, animation: Animation) -> bool:
    attacks = obj.species.attack_states if obj.species else set()
    has_boxes = any(frame.attacks for frame in animation.frames)
    return has_boxes or animation.state in attacks


@identity_cache(keep=2)
def _dummy(model: Object, behaviour: str) -> Object:
    """Return a dummy made from `model`, which starts in its standing animation."""
    standing = model.roles.get("stand") or _STANDING
    model = _FALLBACK_DUMMY if standing is _STANDING else model
    animations = Table([standing, *model.animations])
    fields = {"name": "Dummy", "behaviour": behaviour, "health": DUMMY_HEALTH}
    return replace(model, id=DUMMY, animations=animations, **fields)
