"""Which sounds play in a level of rooms, and how loud: chance, variation, loops and distance.

Nothing here reaches the simulation. Its random numbers come from the generator for looks.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from editor.render.camera import Position
from editor.widgets.audio import seconds_of
from engine.game.rooms import RoomGame
from engine.model.art import Sound
from engine.model.audio import Voice
from engine.model.base import Id
from engine.model.effects import STARTER_SOUNDS, UNDER_WATER_SOUND
from engine.model.events import Event, EventKind
from engine.model.heights import SECTOR
from engine.model.project import Project

_RANGE = 8 * SECTOR
"""How far a sound at full volume carries."""
_FALL_OFF = 0.5 / math.log10(2)
"""The power that makes half the volume 10 dB quieter."""
_STEPS = 32768
_VOLUME_VARIATION, _PITCH_VARIATION = 0.25, 10
_MOST_VOICES = 50


class Request(NamedTuple):
    """A sound that is asked for on one tick."""

    sound: Id
    owner: Id = ""
    """The entity or sound source that makes it, or "" for the level."""
    distance: float = 0


@dataclass
class _Playing:
    channel: int
    voice: Voice
    volume: float
    """Its volume with no distance, after variation."""
    ticks: float
    """How long it lasts."""


class RoomSounds:
    """Turns each tick's events and the level's sound sources into the mixer's voices."""

    def __init__(self, game: RoomGame, random_below: Callable[[int], int]) -> None:
        self._game, self._below = game, random_below
        self._playing: dict[tuple[Id, Id], _Playing] = {}
        """By sound and owner. A loop has no owner, since it plays only once at a time."""
        self._channels = count()
        self._ear: Position = (0, 0, 0)

    def voices(self) -> dict[int, Voice]:
        return {it.channel: it.voice for it in self._playing.values()}

    def clear(self) -> None:
        self._playing.clear()

    def update(
        self,
        events: Iterable[Event],
        ear: Position,
        is_under_water: bool,
        extra: Iterable[Request] = (),
    ) -> None:
        """Follow one tick. `ear` is what the camera looks at, and `extra` is always heard."""
        self._ear = ear
        self._follow_owners()
        loops: dict[Id, Request] = {}
        for request in (*self._requests(events, is_under_water), *extra):
            sound = sound_in(self._game.project, request.sound)
            if sound is None or request.distance >= _RANGE:
                continue
            if sound.chance < 1 and self._below(_STEPS) > sound.chance * _STEPS:
                continue
            if sound.again != "loop":
                self._play_once(sound, request)
            elif request.distance <= loops.get(sound.id, request).distance:
                loops[sound.id] = request
        self._keep_loops(loops)

    def loudness(self, event: Event) -> float:
        """Return the share of a sound's loudness that is left at its distance."""
        return _gain(1, self._distance_to(event.entity) or 0)

    def _requests(self, events: Iterable[Event], is_under_water: bool) -> Iterator[Request]:
        """Yield the sounds that are on the camera's side of the water. The hero's always are."""
        game, hero = self._game, self._game.hero
        for event in events:
            if event.kind is EventKind.DRONE and not is_under_water:
                yield Request(event.subject, distance=game.drone_distance())
            elif event.kind is EventKind.SOUND:
                entity = game.entities.get(event.entity)
                room = game.terrain.rooms.get(entity.room) if entity else None
                if (entity and entity is hero) or bool(room and room.water) == is_under_water:
                    yield Request(event.subject, event.entity, self._distance_to(event.entity) or 0)
        if is_under_water:
            yield Request(UNDER_WATER_SOUND)
            return
        for source in game.level.sound_sources:
            if source.when_flipped if game.is_flipped else source.when_normal:
                yield Request(source.sound, source.id, math.dist(source.position, self._ear))

    def _distance_to(self, owner: Id) -> float | None:
        if entity := self._game.entities.get(owner):
            return math.dist((entity.x, entity.y, entity.z), self._ear)
        source = self._game.level.sound_sources.get(owner)
        return math.dist(source.position, self._ear) if source else None

    def _follow_owners(self) -> None:
        """Set each sound's loudness by where its owner is now, and forget those long over."""
        for key, playing in list(self._playing.items()):
            # The mixer runs on the wall clock, so it lags behind a game that is sped up.
            if self._game.tick - playing.voice.tick > 2 * playing.ticks + self._game.tick_rate:
                del self._playing[key]
            elif (distance := self._distance_to(key[1])) is not None:
                playing.voice = playing.voice._replace(loudness=_gain(playing.volume, distance))

    def _play_once(self, sound: Sound, request: Request) -> None:
        key = sound.id, request.owner
        old = self._playing.get(key)
        if old and sound.again == "wait" and self._game.tick - old.voice.tick < old.ticks:
            return
        has_room = old or len(self._playing) < _MOST_VOICES
        if has_room and (playing := self._start(sound, request.distance)):
            self._playing[key] = playing

    def _keep_loops(self, nearest: dict[Id, Request]) -> None:
        """Play each loop as loud as its nearest request, and stop those that have none."""
        for key in [key for key, it in self._playing.items() if it.voice.loops]:
            if key[0] not in nearest:
                del self._playing[key]
        for name, request in nearest.items():
            sound, playing = self._game.project.sounds[name], self._playing.get((name, ""))
            if playing and playing.voice.loops:
                loudness = _gain(self._volume_of(sound), request.distance)
                playing.voice = playing.voice._replace(loudness=loudness)
            elif playing := self._start(sound, request.distance):
                self._playing[name, ""] = playing

    def _volume_of(self, sound: Sound) -> float:
        loss = self._below(_STEPS) / _STEPS * _VOLUME_VARIATION if sound.varies_volume else 0
        return sound.volume - loss

    def _start(self, sound: Sound, distance: float) -> _Playing | None:
        """Choose a sound's volume, pitch and sample. Return None if nothing would be heard."""
        game, volume, speed = self._game, self._volume_of(sound), 100
        if not (sound.files and (loudness := _gain(volume, distance))):
            return None
        if sound.varies_pitch:
            speed += self._below(2 * _PITCH_VARIATION) - _PITCH_VARIATION
        file = sound.files[self._below(len(sound.files)) if len(sound.files) > 1 else 0]
        if (asset := game.project.assets.get(file)) is None:
            return None
        loops = sound.again == "loop"
        ticks = math.inf if loops else seconds_of(asset) * game.tick_rate * 100 / speed
        voice = Voice(file, game.tick, loudness, speed, loops)
        return _Playing(next(self._channels), voice, volume, ticks)


def sound_in(project: Project, name: Id) -> Sound | None:
    """Return a sound, or the starter sound that stands in for one of the game's."""
    return project.sounds.get(name) or project.sounds.get(STARTER_SOUNDS.get(name, ""))


def _gain(volume: float, distance: float) -> float:
    return math.pow(min(max(volume - distance / _RANGE, 0), 1), _FALL_OFF)
