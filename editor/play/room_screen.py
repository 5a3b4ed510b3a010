"""A game in rooms, seen from behind the hero."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from editor.play.screen import Binding, Screen, paint_gauge
from editor.render.camera import Orbit
from editor.render.chase import Chase
from editor.render.live_scene import world_scene
from editor.render.scene import room_corners
from editor.shell.fields import Fact, Field, Note
from editor.shell.viewport import Shot
from editor.wording import describe_trigger, name_in
from engine.behaviours.creature.mind import Mind
from engine.behaviours.explorer import hero as explorer
from engine.model.trigger import ALL_BITS
from engine.sim.entity import Entity
from engine.sim.events import Event, EventKind
from engine.sim.room_site import rooms_of
from engine.sim.world import World

_Key = Qt.Key
_SENTENCES = {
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
    bindings = (
        Binding("↑  ↓", "Run, hop back", {_Key.Key_Up: "forward", _Key.Key_Down: "back"}),
        Binding("←  →", "Turn", {_Key.Key_Left: "left", _Key.Key_Right: "right"}),
        Binding("Space", "Jump, swim", {_Key.Key_Space: "jump"}),
        Binding("E  Ctrl", "Grab, use, fire", {_Key.Key_Control: "action", _Key.Key_E: "action"}),
        Binding("Shift", "Walk, dive", {_Key.Key_Shift: "walk"}),
        Binding("R", "Roll", {_Key.Key_R: "roll"}),
        Binding("Z  X", "Sidestep", {_Key.Key_Z: "step_left", _Key.Key_X: "step_right"}),
        Binding("D", "Draw pistols", {_Key.Key_D: "draw"}),
        Binding("H", "Use medipack", {_Key.Key_H: "heal"}),
    )

    def __init__(self, world: World) -> None:
        super().__init__(world)
        overview = Orbit()
        overview.frame(room_corners(rooms_of(world).terrain.rooms.values()))
        self._view = overview.view()
        self._chase: Chase | None = None
        self.follow()

    def shot(self) -> Shot:
        return world_scene(self.world), self._view

    def paint(self, painter: QPainter, area: QRectF) -> None:
        if (hero := self.world.state.hero) and hero.object.health > 0:
            share = hero.health / hero.object.health
            paint_gauge(painter, QRectF(12, 12, 164, 12), share, QColor(226, 84, 62))
        if hero and isinstance(hero.mind, explorer.Mind) and hero.mind.air < explorer.FULL_AIR:
            share = hero.mind.air / explorer.FULL_AIR
            paint_gauge(painter, QRectF(12, 28, 164, 12), share, QColor(96, 184, 236))

    def follow(self) -> None:
        if hero := self.world.state.hero:
            self._chase = self._chase or Chase(hero)
            self._view = self._chase.follow(self.world, hero)

    def banner(self) -> str:
        hero = self.world.state.hero
        if hero is None:
            return "This level has no hero to control."
        if self.world.state.ended:
            return "The level is finished. F5 plays it again."
        return (
            f"{hero.name} is dead. F5 starts again."
            if hero.health <= 0 < hero.object.health
            else ""
        )

    def readout(self) -> Iterator[Field]:
        if hero := self.world.state.hero:
            yield Fact("Health", str(max(hero.health, 0)))
            yield Fact("State", hero.object.state_name(hero.state))
            yield Fact("Animation", hero.animation.name)
            if isinstance(hero.mind, explorer.Mind):
                kinds = map(self.world.project.objects.get, hero.mind.carried)
                yield Fact("Hands", hero.mind.hands)
                yield Fact("Carries", ", ".join(kind.name for kind in kinds if kind) or "nothing")
        for entity in self.world.state.active.values():
            if entity.id in rooms_of(self.world).level.items:
                yield Note(f"{entity.name}: {self._doing(entity)}")

    def describe(self, event: Event) -> str:
        level = rooms_of(self.world).level
        if event.kind is EventKind.TRIGGER and (trigger := level.triggers.get(event.subject)):
            return describe_trigger(self.world.project, level, trigger)
        sentence = _SENTENCES.get(event.kind, "")
        who, whom = self._name(event.entity), self._name(event.subject)
        return sentence.format(who=who, whom=whom, what=event.subject)

    def _name(self, identifier: str) -> str:
        entity = self.world.state.entities.get(identifier)
        return entity.name if entity else name_in(rooms_of(self.world).level, identifier)

    def _doing(self, entity: Entity) -> str:
        doing, circuit = entity.animation.name, rooms_of(self.world).memory.circuits[entity.id]
        if not entity.object.behaviour:
            return "triggered, but not simulated"
        if isinstance(entity.mind, Mind):
            return doing if entity.mind.is_dead else f"{doing}, in {entity.mind.mood} mood"
        if circuit.timer and circuit.bits == ALL_BITS:
            return f"{doing}, {circuit.timer / self.world.rules.tick_rate:.1f} s left"
        return doing
