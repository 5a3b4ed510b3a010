"""Draws and describes a game in rooms, with the camera behind the hero."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from editor.checks.unsimulated import why_unsimulated
from editor.descriptions import describe_trigger, name_in
from editor.input.controls import ROOM_CONTROLS, Control
from editor.play.music_folder import tracks_in
from editor.play.painting import LABEL_BACKGROUND
from editor.play.room_sounds import Request, RoomSounds
from editor.play.screen import Screen, paint_gauge
from editor.render import legend, room_overlays
from editor.render.bubbles import Bubbles
from editor.render.camera import Orbit
from editor.render.chase_camera import ChaseCamera
from editor.render.debug_overlays import Overlay, Shape
from editor.render.framing import room_corners
from editor.render.live_scene import LiveScene
from editor.render.room_overlays import describe_activation
from editor.render.scene import Marks, translucent
from editor.render.sector_marks import trigger_marks
from editor.widgets import preferences
from editor.widgets.audio import MusicFile
from editor.widgets.fields import Field, Heading, Note, ReadOnlyField
from editor.widgets.viewport import SceneAndView
from engine.game.rooms import RoomGame
from engine.game.rulesets import why_unverified
from engine.game.views import AiView, EntityView, ExplorerView, RoomEntityView
from engine.model.audio import Voice
from engine.model.base import FULL_TURN, Id
from engine.model.effects import BUBBLES_SOUND, SECRET_SOUND, SECRET_TRACK, effect_name
from engine.model.events import Event, EventKind
from engine.model.explorer import BUTTON_MOVES, Gun, HeroMove
from engine.model.navigation import NO_BOX
from engine.model.posing import Floats
from formats.phrases import counted

_IDLE_TRIGGER = translucent(legend.TRIGGER, 0.25)
_LATEST_START = 0.5
"""For how many seconds after its tick a track is still played from its beginning."""
_EVENT_TEXTS = {
    EventKind.TRIGGER: "{who} sets off a trigger that has been deleted",
    EventKind.MOOD: "{who}'s mood is now {what}",
    EventKind.HIT: "{who} hits {whom}",
    EventKind.DEATH: "{who} dies",
    EventKind.PICKUP: "{who} picks up {whom}",
    EventKind.FLIP: "The map flips {what}",
    EventKind.SECRET: "Secret {what} is found",
    EventKind.MUSIC: "Track {what} starts",
    EventKind.EFFECT: "The effect {what} starts",
    EventKind.END: "The level ends",
}


class RoomScreen(Screen):
    scheme = ROOM_CONTROLS
    has_voices_for_events = True
    game: RoomGame

    def __init__(self, game: RoomGame, level_at: Callable[[int], Id] | None = None) -> None:
        """`level_at` gives the level of each tick, in a run that may go through several."""
        super().__init__(game)
        self._level_at, self._level = level_at, game.level.id
        self._scene = LiveScene(game)
        overview = Orbit()
        if game.hero is None:
            overview.frame(room_corners(game.terrain.rooms.values()))
        self._view = self._shown = overview.view()
        self._chase: ChaseCamera | None = None
        random_below = game.new_looks_generator()
        self._sounds, self._bubbles = RoomSounds(game, random_below), Bubbles(random_below)
        self._started: tuple[int, int] | None = None
        self._music: MusicFile | None = None
        self.update_camera()

    def controls(self) -> list[Control]:
        """Return the controls, but for those of moves that the rules do not have."""
        lacking = {it for it, move in BUTTON_MOVES.items() if move not in self.game.moves}
        return [it for it in super().controls() if it.button not in lacking]

    def scene_and_view(self, aspect: float = 1, share: float = 1) -> SceneAndView:
        scene, self._shown = self._scene.interpolate(self._view, aspect, share)
        if self._bubbles.rising:
            scene = scene._replace(marks=(*scene.marks, self._bubbles.marks(self._shown)))
        return scene, self._shown

    def paint(self, painter: QPainter, area: QRectF) -> None:
        if (hero := self.game.hero) and hero.object.health > 0:
            share = hero.health / hero.object.health
            paint_gauge(painter, QRectF(12, 12, 164, 12), share, QColor(226, 84, 62))
        if hero and (explorer := self.game.explorer_of(hero)):
            if explorer.air < 1:
                paint_gauge(painter, QRectF(12, 28, 164, 12), explorer.air, QColor(96, 184, 236))
            if explorer.stamina < 1:
                gauge = QRectF(12, 44 if explorer.air < 1 else 28, 164, 12)
                paint_gauge(painter, gauge, explorer.stamina, QColor(120, 200, 96))
            if explorer.gun:
                _paint_gun(painter, area, _describe_gun(explorer, explorer.gun))

    def projection(self, area: QRectF) -> Floats:
        return self._shown.pixel_matrix(area.width(), area.height())

    def visible_entities(self) -> list[EntityView]:
        return list(self._scene.entities())

    def update_camera(self, events: Sequence[Event] = ()) -> None:
        if self._level != self.game.level.id:
            self._level, self._chase = self.game.level.id, None
        if hero := self.game.hero:
            self._chase = self._chase or ChaseCamera(self.game, hero)
            quakes = (int(it.subject or 0) for it in events if it.kind is EventKind.QUAKE)
            view = self._chase.follow(self.game, hero, max(quakes, default=0))
            self._view = view.moved(self.game.camera_offset())
        self._follow_events(events)

    def reset_camera(self) -> None:
        self._chase = None
        self._scene.reset()
        self._sounds.clear()
        self._bubbles.rising.clear()
        self._started = self._music = None
        self.update_camera()

    def voices(self) -> Mapping[int, Voice]:
        return self._sounds.voices()

    def loudness(self, sound: Event) -> float:
        return self._sounds.loudness(sound)

    def music(self) -> MusicFile | None:
        if (started := self.game.music()) != self._started:
            self._started, self._music = started, None
            if started and (path := _track_file(started[0])):
                late = (self.game.tick - started[1]) / self.game.tick_rate
                self._music = MusicFile(path, started[1], late * (late > _LATEST_START))
        return self._music

    def _follow_events(self, events: Sequence[Event]) -> None:
        """Update the bubbles and the sounds after a tick."""
        game, view, is_water = self.game, self._view, self._scene.is_water
        is_under_water, extra = is_water(view.eye), []
        self._bubbles.rise(is_water)
        for event in events:
            entity = game.entities.get(event.entity)
            if event.kind is EventKind.BUBBLES and entity:
                if self._bubbles.breathe_out(entity) and is_under_water:
                    distance = math.dist((entity.x, entity.y, entity.z), view.target)
                    extra.append(Request(BUBBLES_SOUND, entity.id, distance))
            elif event.kind is EventKind.SECRET and not _track_file(SECRET_TRACK):
                extra.append(Request(SECRET_SOUND))
        self._sounds.update(events, view.target, is_under_water, extra)

    def banner(self) -> str:
        hero = self.game.hero
        if hero is None:
            return "This level has no hero to control."
        if self.game.has_ended:
            if len(self.game.cleared) > 1:
                return "The last level is finished. F5 plays it again."
            return "The level is finished. F5 plays it again."
        if hero.health <= 0 < hero.object.health:
            return f"{hero.name} is dead. Drag the time bar back, or start again with F5."
        return ""

    def overlay_shapes(
        self,
        entities: Sequence[EntityView],
        shown: set[Overlay],
        inspected: EntityView | None,
        fired: Iterable[Id],
    ) -> Iterator[Shape]:
        if Overlay.SEARCH in shown and inspected:
            yield from room_overlays.pathfinding_shapes(self.game, inspected)
        if Overlay.TRIGGERS in shown:
            yield from room_overlays.active_trigger_shapes(self.game, fired)
        if Overlay.CIRCUITS in shown:
            yield from room_overlays.activation_shapes(self.game, entities)
        if Overlay.MINDS in shown:
            yield from room_overlays.ai_shapes(self.game, entities)

    def floor_marks(self, shown: set[Overlay]) -> list[Marks]:
        if Overlay.TRIGGERS not in shown:
            return []
        rooms = frozenset(room.id for room in self.game.terrain.rooms.values())
        return [trigger_marks(self.game.level, rooms, _IDLE_TRIGGER)]

    def entity_fields(self, entity: EntityView) -> Iterator[Field]:
        game, entity = self.game, self.game.entities[entity.id]
        if room := game.terrain.rooms.get(entity.room):
            yield ReadOnlyField("Sector", f"{room.name} {room.cell_at(entity.x, entity.z)}")
        yield ReadOnlyField("Facing", f"{entity.yaw % FULL_TURN * 360 / FULL_TURN:.0f}°")
        if explorer := game.explorer_of(entity):
            objects = map(game.project.objects.get, explorer.carried)
            yield ReadOnlyField("Air", f"{explorer.air:.0%}")
            if HeroMove.SPRINTING in game.moves:
                yield ReadOnlyField("Stamina", f"{explorer.stamina:.0%}")
            yield ReadOnlyField("Hands", explorer.hands)
            ammo = (_describe_gun(explorer, gun) for gun in explorer.ammo)
            yield ReadOnlyField("Gun", explorer.gun.capitalize() if explorer.gun else "none")
            yield ReadOnlyField("Ammunition", ", ".join(ammo) or "none")
            yield ReadOnlyField(
                "Inventory", ", ".join(obj.name for obj in objects if obj) or "nothing"
            )
            return
        if ai := game.ai_of(entity):
            yield from self._ai_fields(entity, ai)
        yield ReadOnlyField(
            "Code bits", describe_activation(game.activation_of(entity), game.tick_rate)
        )
        if lack := why_unsimulated(game.project, entity.object.id):
            yield Note(f"Not simulated: {lack}.")
        elif not entity.object.behaviour:
            yield Note("It can be triggered, but is not simulated.")

    def game_fields(self) -> Iterator[Field]:
        if running := self.game.flip_effect():
            name = effect_name(running[0], self.game.project.rules)
            yield ReadOnlyField("Flip effect", f"{name}, tick {running[1]}")
        if started := self.game.music():
            where = music.path.name if (music := self.music()) else "no file in Play > Music Folder"
            yield ReadOnlyField("Music", f"Track {started[0]}: {where}")
        if caveat := why_unverified(self.game.project.rules):
            yield Heading("Not simulated")
            yield Note(f"{caveat} In Level, the Not simulated tab lists the rest.")

    def describe(self, event: Event, names: Mapping[Id, str]) -> str:
        level = self.game.level
        if self._level_at:
            level = self.game.project.levels.get(self._level_at(event.tick)) or level
        if event.kind is EventKind.TRIGGER and (trigger := level.triggers.get(event.subject)):
            return describe_trigger(self.game.project, level, trigger)
        if event.kind is EventKind.EFFECT:
            event = event._replace(subject=effect_name(int(event.subject), self.game.project.rules))
        who, whom = (
            name_in(level, it) if it in level.items else names.get(it) or name_in(level, it)
            for it in (event.entity, event.subject)
        )
        return _EVENT_TEXTS.get(event.kind, "").format(who=who, whom=whom, what=event.subject)

    def _ai_fields(self, creature: RoomEntityView, ai: AiView) -> Iterator[Field]:
        search, zone = self.game.search_of(creature), self.game.zone_of(creature)
        route, reached = self.game.route_boxes(creature), len(search.reached) if search else 0
        yield ReadOnlyField("Mood", "dead" if ai.is_dead else ai.mood)
        yield ReadOnlyField("Zone", "none" if zone is None else str(zone))
        for label, box in (
            ("Box", ai.box),
            ("Required box", ai.required_box),
            ("Target box", ai.target_box),
        ):
            yield ReadOnlyField(label, "none" if box == NO_BOX else str(box))
        so_far = " so far" if search and search.queued else ""
        yield ReadOnlyField("Wave", counted(reached, "box") + so_far)
        path = " → ".join(map(str, route[:6])) or "none"
        yield ReadOnlyField("Route", f"{path} …" if len(route) > 6 else path)


def _describe_gun(explorer: ExplorerView, gun: Gun) -> str:
    """Return a gun's name, with its shots if it counts them."""
    return f"{gun.capitalize()} {explorer.ammo.get(gun, '')}".rstrip()


def _paint_gun(painter: QPainter, area: QRectF, text: str) -> None:
    width = painter.fontMetrics().horizontalAdvance(text) + 16
    label = QRectF(area.right() - 12 - width, 12, width, painter.fontMetrics().height() + 6)
    painter.fillRect(label, LABEL_BACKGROUND)
    painter.setPen(Qt.GlobalColor.white)
    painter.drawText(label, Qt.AlignmentFlag.AlignCenter, text)


def _track_file(number: int) -> Path | None:
    folder = preferences.music_folder()
    return tracks_in(folder).get(number) if folder else None
