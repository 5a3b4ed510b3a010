"""The bench simulation under OpenBOR's rules, on a generated stage."""

from collections.abc import Iterable, Set
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from editor.animate.bench.simulation import (
    DUMMY,
    DUMMY_HEALTH,
    BenchSetup,
    BenchSimulation,
    EntityPose,
    Fixture,
)
from editor.edits.objects.transitions import role_of
from engine.game.stage_sandbox import FIGHTERS, HOLDS, StageSandbox
from engine.game.views import ActorView, EntityView
from engine.model.angles import HALF_TURN
from engine.model.animation import Animation, Box, Frame, Platform, Sprite
from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.commands import Script
from engine.model.fighter import Fighter
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.stage import Entrance, Patch, Stage

_WIDTH, _X, _Z, _DEPTH = 4000, 1500, 1000, 80
_ROOF = "bench ceiling"
_THICKNESS = 1000

_FALLBACK_DUMMY = Object(
    DUMMY,
    "Dummy",
    tick_rate=100,
    animations=Table(
        Animation(role, role, frames=(Frame(Sprite(""), 20, (Box(-10, 10, 0, 70),)),))
        for role in ("idle", "pain", "fall", "rise")
    ),
)


class StageSimulation(BenchSimulation):
    character_height, is_scaled = 70, False
    fixtures = (Fixture.NONE, Fixture.LEDGE, Fixture.PIT, Fixture.CEILING)
    game: StageSandbox
    subject: ActorView

    def __init__(self, project: Project, rig: BenchSetup) -> None:
        super().__init__(project, rig)
        rig, (obj, weapon) = self.setup, _weapon_holder(project.objects, rig.object)
        stage = _stage(rig.fixture, rig.edge, rig.size)
        dressed = self.bench_project(project, stage)
        self.game = game = StageSandbox(dressed, stage.id, obj.id, (_X, _Z), rig.is_driven)
        self.subject = game.subject
        if weapon:
            game.wield(weapon)
        if rig.fixture is Fixture.CEILING:
            game.spawn(_ROOF, rig.edge, rig.size)
        if rig.dummy is not None:
            game.add_dummy(DUMMY, rig.dummy)
        if not rig.is_driven:
            game.begin_move(project.objects[rig.object].animations[rig.animation])

    @classmethod
    def required_setup(cls, project: Project, rig: BenchSetup) -> dict[str, Any]:
        role = role_of(project.objects[rig.object].animations[rig.animation])
        fighter = _weapon_holder(project.objects, rig.object)[0].fighter
        return {"dummy": fighter.grab_distance} if fighter and HOLDS.fullmatch(role) else {}

    def bench_project(self, project: Project, stage: Stage | None = None) -> Project:
        dummy = _dummy(_dummy_model(project.objects, self.setup.object))
        stages = Table([stage or self.game.stage])
        return replace(project, stages=stages, objects=project.objects.put(dummy, _CEILING))

    def scripted_buttons(self) -> Set[str]:
        self.game.continue_move()
        return frozenset()

    def pose_of(self, entity: EntityView) -> EntityPose:
        yaw = 0 if entity.yaw > 0 else HALF_TURN
        return EntityPose(
            entity.object, entity.animation, entity.frame, entity.x - _X, entity.y, yaw
        )

    def visible_entities(self) -> Iterable[EntityView]:
        return self.game.entities.values()

    def speed(self) -> float:
        return self.subject.vx


_SLAB = Platform(0, _DEPTH, 0, 0, _WIDTH, _WIDTH, 2 * _DEPTH, _THICKNESS)
_CEILING = Object(
    _ROOF,
    "Ceiling",
    "panel",
    animations=Table([Animation("idle", "idle", frames=(Frame(Sprite(""), 0, platform=_SLAB),))]),
)


@lru_cache(maxsize=4)
def _stage(fixture: Fixture, edge: float, size: float) -> Stage:
    def patches(wanted: Fixture, length: float, height: float) -> Table[Patch]:
        # An edge at 0 would get a hole's default size.
        place, edges = (_X + edge - 1, _Z + _DEPTH), (1, 1, length + 1, length + 1)
        patch = Patch(*place, *edges, 2 * _DEPTH, height, fixture.value)
        return Table([patch] if fixture is wanted else [])

    return Stage(
        "bench",
        "Bench",
        screen=(_WIDTH, 2 * _Z),
        far=_Z - _DEPTH // 2,
        near=_Z + _DEPTH // 2,
        time=0,
        goal=2,
        lives=1,
        drops_enemies_in=False,
        entrances=(Entrance(_X, _DEPTH // 2),),
        walls=patches(Fixture.LEDGE, _WIDTH - _X, size),
        holes=patches(Fixture.PIT, size, 0),
    )


def _weapon_holder(objects: Table[Object], subject: str) -> tuple[Object, int]:
    """Return a weapon's holder and its weapon number, or else the object itself and 0."""
    obj = objects[subject]
    for owner in () if obj.behaviour in FIGHTERS else objects:
        if owner.behaviour in FIGHTERS and owner.fighter and subject in owner.fighter.weapons:
            return owner, owner.fighter.weapons.index(subject) + 1
    return obj, 0


def _dummy_model(objects: Table[Object], subject: str) -> Object:
    """Return the first object with a bbox, pain and fall, trying the subject first."""

    def can_be_hit(obj: Object) -> bool:
        idle = obj.roles.get("idle")
        return bool(idle and idle.frames[0].bodies) and {"pain", "fall"} <= obj.roles.keys()

    return next(
        filter(can_be_hit, (_weapon_holder(objects, subject)[0], *objects)), _FALLBACK_DUMMY
    )


@identity_cache(keep=2)
def _dummy(model: Object) -> Object:
    """Return a model with nothing of its own but its height and animations, and no scripts."""
    fighter = Fighter(height=model.fighter.height if model.fighter else 0)
    animations = Table(map(_without_scripts, model.animations))
    return replace(
        model, id=DUMMY, name="Dummy", health=DUMMY_HEALTH, fighter=fighter, animations=animations
    )


@identity_cache(keep=1024)
def _without_scripts(animation: Animation) -> Animation:
    frames = tuple(
        replace(it, commands=tuple(each for each in it.commands if not isinstance(each, Script)))
        for it in animation.frames
    )
    return replace(animation, frames=frames, scripts=())
