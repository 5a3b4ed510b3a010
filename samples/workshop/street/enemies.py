"""The street's enemies. Each attack has a clear wind-up, and leaves the enemy open afterwards."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from engine.model.animation import Animation, Jump, Marker
from engine.model.commands import Launch, Quake, Shoot
from engine.model.fighter import Fighter, Reach
from engine.model.objects import Object, Remap
from samples.workshop.street import appearances
from samples.workshop.street.animator import UNTIL_LANDED, Animator, heavy_attack, light_attack
from samples.workshop.street.assets import AssetCollector, animation, sprite_object
from samples.workshop.street.palette import BLUE, GOLD, GREEN, PINK, RED, SKIN, STEEL, WOOD
from samples.workshop.street.poses import CYCLES
from samples.workshop.street.sounds import sound_id

_THROWN_ATTACK = light_attack((-28, 28, 0, 36), 8, knockdown=1, pause=0)
"""The attack with which a thrown enemy knocks down others."""
_IN_LINE = (-7, 7)
"""The AI attacks from the very edge of its depth range, so that must be within its boxes' depth."""


def enemies(collector: AssetCollector) -> list[Object]:
    return [_thug(collector), _slinger(collector), _foreman(collector)]


def _thug(collector: AssetCollector) -> Object:
    """Return the Thug, who walks up and punches."""
    make = Animator(collector, appearances.THUG)
    jab, haymaker = (
        light_attack((10, 42, 36, 56), 6, depth=10),
        heavy_attack((10, 48, 36, 56), 10, depth=10),
    )
    animations = [
        *make.basic_animations("swagger", 9, _THROWN_ATTACK),
        make.grabbed(),
        make.strike("attack1", "jab", jab, (16, 9, 16), reach=Reach((0, 48), _IN_LINE)),
        make.strike("attack2", "cross", haymaker, (36, 10, 34), reach=Reach((20, 56), _IN_LINE)),
    ]
    fighter = Fighter(speed=0.8, score=100, shadow=3)
    ramp_swaps = (
        {GREEN: PINK, BLUE: WOOD, RED: GOLD},
        {GREEN: GOLD, SKIN: WOOD, STEEL: RED, RED: STEEL},
    )
    return _enemy(collector, make, "Thug", animations, fighter, ramp_swaps, health=34)


def _slinger(collector: AssetCollector) -> Object:
    """Return the Slinger, who throws bottles from afar and slides at close range."""
    make = Animator(collector, appearances.SLINGER)
    frame = make.frame
    pitch = animation(
        "attack1",
        frame("cross-ready", 10),
        frame("pitch-ready", 34),
        frame("cross", 10, sound="punch", commands=(Shoot(up=44),)),
        frame("cross-back", 40),
        reach=Reach((90, 240), _IN_LINE),
    )
    slide = animation(
        "attack2",
        frame("crouch", 32),
        frame("slide", 32, heavy_attack((8, 38, 0, 22), 8, depth=10), sound="punch"),
        frame("sit", 16),
        frame("kneel", 22),
        jumpframe=Jump(1, "dust", Launch(0.9, 3)),
        reach=Reach((24, 84), _IN_LINE),
    )
    animations = [*make.basic_animations("skulk", 7, _THROWN_ATTACK), make.grabbed(), pitch, slide]
    fighter = Fighter(speed=0.9, missile="bottle", score=150, shadow=3)
    return _enemy(collector, make, "Slinger", animations, fighter, ({PINK: GREEN},), health=24)


def _foreman(collector: AssetCollector) -> Object:
    """Return the boss, who charges from afar, leaps from nearer, and withstands a chain."""
    make = Animator(collector, appearances.FOREMAN)
    frame, shoulder = make.frame, heavy_attack((0, 34, 10, 64), 14, depth=12)
    charge = animation(
        "freespecial",
        frame("roar", 36, sound="roar"),
        frame("charge-ready", 30),
        *(frame(pose, 6, shoulder) for pose in [*CYCLES["run"]] * 2),
        jumpframe=Jump(2, "dust", Launch(0, 2.3)),
        reach=Reach((120, 240), _IN_LINE),
    )
    fists = heavy_attack((-10, 52, 0, 30), 16, depth=18)
    smash = animation(
        "freespecial2",
        frame("crouch", 36),
        frame("smash-ready", UNTIL_LANDED, sound="jump"),
        frame("smash", 10, fists, sound="fall", commands=(Quake(),)),
        frame("stoop", 70),
        jumpframe=Jump(1, launch=Launch(3.6, 0.9)),
        landframe=Marker(2, "dust"),
        reach=Reach((50, 125), depth=(-20, 20)),
    )
    shrug = animation(
        "special2",
        frame("crouch", 44, is_safe=True, sound="roar"),
        frame("roar", 14, heavy_attack((-40, 40, 10, 80), 6), is_safe=True),
        frame("roar", 20),
    )
    swing = heavy_attack((12, 58, 40, 68), 12, depth=12)
    animations = [
        *make.basic_animations("swagger", 11),
        make.strike("attack1", "cross", swing, (32, 12, 36), reach=Reach((0, 64), _IN_LINE)),
        *(charge, smash, shrug),
    ]
    fighter = Fighter(
        speed=0.7,
        aggression=60,
        steadiness=1,
        escapes_after=3,
        cannot_be_grabbed=True,
        score=2000,
        shadow=5,
    )
    return _enemy(collector, make, "Foreman", animations, fighter, ({SKIN: RED},), health=160)


def _enemy(
    collector: AssetCollector,
    make: Animator,
    name: str,
    animations: list[Animation],
    fighter: Fighter,
    ramp_swaps: tuple[Mapping[int, int], ...],
    **fields: Any,
) -> Object:
    """Return an enemy with one remap for each mapping of palette ramps in `ramp_swaps`."""
    fighter = replace(
        fighter,
        fall_dust="dust",
        rise_time=80,
        thrown_toss=3.4,
        thrown_speed=2,
        icon=make.icon(),
        death_sound=sound_id("defeat"),
    )
    remaps = tuple(
        Remap(collector.add_palette(f"{name.lower()}/outfit-{number}", swaps))
        for number, swaps in enumerate(ramp_swaps, 1)
    )
    palette = collector.add_palette("palette", {})
    return sprite_object(
        name, "enemy", animations, fighter, palette=palette, remaps=remaps, **fields
    )
