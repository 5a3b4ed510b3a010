"""A game in rooms, seen from behind the hero."""

import math
from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from editor.descriptions import describe_trigger, name_in
from editor.input.controls import IN_ROOMS
from editor.play.screen import Screen, paint_gauge
from editor.render.camera import Orbit
from editor.render.chase import Chase
from editor.render.framing import room_corners
from editor.render.live_scene import LiveScene
from editor.render.room_overlays import describe_activation, zone_of
from editor.widgets.fields import Fact, Field, Note
from editor.widgets.viewport import Shot
from engine.behaviours.creature.machine import Creature
from engine.behaviours.explorer.machine import Explorer
from engine.model.base import FULL_TURN, Id
from engine.model.events import Event, EventKind
from engine.model.navigation import NO_BOX
from engine.model.posing import Floats
from engine.model.room import SECTOR
from engine.play import AnyEntity
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import FULL_AIR, CreatureMemory
from engine.sim.rooms.state import Activation
from engine.sim.rooms.world import RoomWorld

_EARSHOT = 12 * SECTOR
_SENTENCES = {
    EventKind.TRIGGER: "{who} sets off a trigger that has been deleted",
    EventKind.MOOD: "{who}'s mood is now {what}",
    EventKind.HIT: "{who} hits {whom}",
    EventKind.DEATH: "{who} dies",
    EventKind.PICKUP: "{who} picks up {whom}",
    EventKind.FLIP: "The map flips {what}",
    EventKind.SECRET: "Secret {what} is found",
    EventKind.MUSIC: "Track {what} starts",
    EventKind.EFFECT: "Effect {what} starts",
    EventKind.END: "The level ends",
}


class RoomScreen(Screen):
    scheme = IN_ROOMS
    world: RoomWorld

    def __init__(self, world: RoomWorld) -> None:
        super().__init__(world)
        self._scene = LiveScene(world)
        overview = Orbit()
        overview.frame(room_corners(world.terrain.rooms.values()))
        self._view = self._shown = overview.view()
        self._chase: Chase | None = None
        self.follow()

    def shot(self, aspect: float = 1, share: float = 1) -> Shot:
        scene, self._shown = self._scene.shot(self._view, aspect, share)
        return scene, self._shown

    def paint(self, painter: QPainter, area: QRectF) -> None:
        if (hero := self.world.state.hero) and hero.object.health > 0:
            share = hero.health / hero.object.health
            paint_gauge(painter, QRectF(12, 12, 164, 12), share, QColor(226, 84, 62))
        if hero and isinstance(hero.behaviour, Explorer) and hero.explorer.air < FULL_AIR:
            share = hero.explorer.air / FULL_AIR
            paint_gauge(painter, QRectF(12, 28, 164, 12), share, QColor(96, 184, 236))

    def lens(self, area: QRectF) -> Floats:
        return self._shown.onto(area.width(), area.height())

    def in_sight(self) -> list[AnyEntity]:
        return list(self._scene.entities())

    def follow(self, events: Sequence[Event] = ()) -> None:
        if hero := self.world.state.hero:
            self._chase = self._chase or Chase(hero)
            self._view = self._chase.follow(self.world, hero)

    def cut(self) -> None:
        self._chase = None
        self.follow()

    def loudness(self, sound: Event) -> float:
        state = self.world.state
        source, hero = state.entities.get(sound.entity), state.hero
        if not (source and hero):
            return 1
        distance = math.dist((source.x, source.y, source.z), (hero.x, hero.y, hero.z))
        return max(1 - distance / _EARSHOT, 0)

    def banner(self) -> str:
        hero = self.world.state.hero
        if hero is None:
            return "This level has no hero to control."
        if self.world.state.ended:
            return "The level is finished. F5 plays it again."
        if hero.health <= 0 < hero.object.health:
            return f"{hero.name} is dead. Drag the time bar back, or start again with F5."
        return ""

    def facts(self, entity: AnyEntity) -> Iterator[Field]:
        assert isinstance(entity, RoomEntity)
        world = self.world
        if room := world.terrain.rooms.get(entity.room):
            yield Fact("Sector", f"{room.name} {room.cell_at(entity.x, entity.z)}")
        yield Fact("Facing", f"{entity.yaw % FULL_TURN * 360 / FULL_TURN:.0f}°")
        if isinstance(entity.behaviour, Explorer):
            kinds = map(world.project.objects.get, entity.explorer.carried)
            yield Fact("Air", f"{max(entity.explorer.air, 0) / FULL_AIR:.0%}")
            yield Fact("Hands", entity.explorer.hands)
            yield Fact("Carries", ", ".join(obj.name for obj in kinds if obj) or "nothing")
            return
        if isinstance(entity.behaviour, Creature):
            yield from self._ai_facts(entity, entity.ai)
        activation = world.memory.activations.get(entity.id) or Activation()
        yield Fact("Code bits", describe_activation(activation, world.rules.tick_rate))
        if not entity.object.behaviour:
            yield Note("It can be triggered, but is not simulated.")

    def describe(self, event: Event, names: Mapping[Id, str]) -> str:
        level = self.world.level
        if event.kind is EventKind.TRIGGER and (trigger := level.triggers.get(event.subject)):
            return describe_trigger(self.world.project, level, trigger)
        who, whom = (names.get(it) or name_in(level, it) for it in (event.entity, event.subject))
        return _SENTENCES.get(event.kind, "").format(who=who, whom=whom, what=event.subject)

    def _ai_facts(self, creature: RoomEntity, ai: CreatureMemory) -> Iterator[Field]:
        search, zone = ai.search, zone_of(self.world, creature)
        reached = sum(wave == search.wave for wave in search.reached_by.values())
        route = list(search.route(ai.box, self.world.blocked))
        yield Fact("Mood", "dead" if ai.is_dead else ai.mood)
        yield Fact("Zone", "none" if zone is None else str(zone))
        for label, box in (
            ("Box", ai.box),
            ("Required box", search.required_box),
            ("Target box", search.target_box),
        ):
            yield Fact(label, "none" if box == NO_BOX else str(box))
        yield Fact("Wave", f"{reached} boxes{' so far' if search.queue else ''}")
        way = " → ".join(map(str, route[:6])) or "none"
        yield Fact("Route", f"{way} …" if len(route) > 6 else way)
