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
from engine.sim.events import Event, EventKind
from engine.sim.room_site import rooms_of
from engine.sim.world import World

_Key = Qt.Key


class RoomScreen(Screen):
    bindings = (
        Binding("↑  ↓", "Run, hop back", {_Key.Key_Up: "forward", _Key.Key_Down: "back"}),
        Binding("←  →", "Turn", {_Key.Key_Left: "left", _Key.Key_Right: "right"}),
        Binding("Space", "Jump", {_Key.Key_Space: "jump"}),
        Binding("Shift", "Walk", {_Key.Key_Shift: "walk"}),
        Binding("R", "Roll", {_Key.Key_R: "roll"}),
        Binding("Z  X", "Sidestep", {_Key.Key_Z: "step_left", _Key.Key_X: "step_right"}),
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

    def follow(self) -> None:
        if hero := self.world.state.hero:
            self._chase = self._chase or Chase(hero)
            self._view = self._chase.follow(hero, rooms_of(self.world).terrain)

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
        for entity in self.world.state.active.values():
            mood = f", in {entity.mind.mood} mood" if isinstance(entity.mind, Mind) else ""
            yield Note(f"{entity.name}: {entity.animation.name}{mood}")

    def describe(self, event: Event) -> str:
        level = rooms_of(self.world).level
        who = name_in(level, event.entity)
        if event.kind is EventKind.TRIGGER and (trigger := level.triggers.get(event.subject)):
            return describe_trigger(self.world.project, level, trigger)
        return {
            EventKind.MOOD: f"{who}'s mood is now {event.subject}",
            EventKind.HIT: f"{who} hits {name_in(level, event.subject)}",
            EventKind.END: "The level ends",
        }.get(event.kind, "")
