"""Frames from poses, and the animations that all fighters have. Delays are in 1/100 s."""

from typing import Any

from engine.model.animation import Animation, Attack, Box, Frame, Loop, Marker, Sprite
from engine.model.base import Id
from engine.model.commands import PlaySound
from samples.workshop.street.assets import AssetCollector, animation
from samples.workshop.street.canvas import Canvas
from samples.workshop.street.fighter_painter import FEET, Appearance, FighterPainter, portrait
from samples.workshop.street.palette import CLEAR, DUSK
from samples.workshop.street.poses import CYCLES, POSES
from samples.workshop.street.sounds import sound_id

UNTIL_LANDED = 200
"""The delay of a frame that a dropframe or a landframe cuts short."""

_ICON = 15


class Animator:
    """Makes one fighter's frames and animations."""

    def __init__(self, collector: AssetCollector, build: Appearance) -> None:
        self._collector, self._build = collector, build
        self._drawn: dict[str, tuple[Sprite, Box]] = {}

    def frame(
        self,
        pose: str,
        delay: int,
        *attacks: Attack,
        sound: str = "",
        is_safe: bool = False,
        **fields: Any,
    ) -> Frame:
        """Return a frame of a pose, drawing its sprite once. `is_safe` leaves out the bbox."""
        if pose not in self._drawn:
            figure = FighterPainter(self._build, POSES[pose])
            sprite = self._collector.add_sprite(f"{self._build.name}/{pose}", figure.draw(), FEET)
            self._drawn[pose] = sprite, figure.body_box()
        sprite, body = self._drawn[pose]
        sounds = (PlaySound(sound_id(sound)),) if sound else ()
        commands = (*sounds, *fields.pop("commands", ()))
        bodies = () if is_safe else (body,)
        return Frame(sprite, delay, bodies, attacks, commands=commands, **fields)

    def cycle(self, name: str, poses: str, delay: int) -> Animation:
        return animation(name, *(self.frame(pose, delay) for pose in CYCLES[poses]), loop=Loop())

    def strike(
        self, name: str, pose: str, blow: Attack, delays: tuple[int, int, int], **fields: Any
    ) -> Animation:
        """Return an attack of three frames: wind-up, hit and follow-through."""
        ready, hit, back = delays
        frames = (
            self.frame(f"{pose}-ready", ready),
            self.frame(pose, hit, blow),
            self.frame(f"{pose}-back", back),
        )
        return animation(name, *frames, **fields)

    def basic_animations(self, stance: str, step: int, *when_thrown: Attack) -> list[Animation]:
        """Return idle, walk, pain, fall and rise. `step` is the delay of a walk frame."""
        frame = self.frame
        fall = (
            frame("blown", 16, *when_thrown, is_safe=True),
            frame("flying", UNTIL_LANDED, *when_thrown, is_safe=True),
            frame("jolt", 22, is_safe=True),
            frame("flat", 20, is_safe=True),
        )
        return [
            self.cycle("idle", stance, 16),
            self.cycle("walk", f"{stance}-walk", step),
            animation("pain", frame("reel", 12), frame("wince", 20)),
            animation("fall", *fall, bounce=2.6, landframe=Marker(2)),
            animation("rise", *(frame(it, 13, is_safe=True) for it in ("sit", "kneel", "crouch"))),
        ]

    def grabbed(self) -> Animation:
        return animation("grabbed", self.frame("wince", 10))

    def icon(self) -> Id:
        icon = Canvas.blank(_ICON, _ICON)
        icon.stamp(portrait(self._build)[-_ICON:, :_ICON], 0, 0)
        icon.outline()
        icon.fill(icon.pixels == CLEAR, DUSK + 2)
        return self._collector.add_image(f"chars/{self._build.name}/icon", icon.pixels)


def light_attack(
    box: tuple[int, int, int, int], damage: int, depth: int = 14, **fields: Any
) -> Attack:
    """Return a light attack. `box` is back, front, bottom and top; `depth` extends both ways."""
    return Attack(Box(*box, -depth, depth), damage, **{"pause": 10, **fields})


def heavy_attack(
    box: tuple[int, int, int, int], damage: int, knockdown: int = 1, **fields: Any
) -> Attack:
    return light_attack(
        box, damage, knockdown=knockdown, pause=18, sound=sound_id("beat2"), **fields
    )
