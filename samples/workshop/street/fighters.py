"""Ada, and the thug who is in her way."""

from typing import Any

from msgspec.structs import replace

from engine.model.animation import Animation, Attack, Box, Frame, Jump, Loop, Marker, Motion
from engine.model.base import Table
from engine.model.commands import Launch, Shoot
from engine.model.fighter import Cancel, Fighter, Move, Reach
from engine.model.objects import Object, Remap
from formats.openbor.read_model import DELAYS_A_SECOND, PIXEL
from samples.workshop.street.art import Pose, Studio

_POSES = {
    "guard": Pose(),
    "breathe": Pose((0, 29), (2, 50), ((16, 46), (10, 40))),
    "stride": Pose(feet=((13, 0), (-13, 0))),
    "pass": Pose((0, 31), (2, 53), feet=((0, 0), (2, 6))),
    "stride-back": Pose(feet=((-13, 0), (13, 0))),
    "dash": Pose((0, 28), (9, 48), ((22, 44), (-8, 38)), ((-20, 8), (18, 2))),
    "dash-back": Pose((0, 28), (9, 48), ((-8, 38), (22, 44)), ((18, 2), (-20, 8))),
    "crouch": Pose((-4, 18), (6, 38), ((16, 20), (14, 8))),
    "tuck": Pose((0, 32), (3, 54), feet=((6, 12), (-6, 10))),
    "jab": Pose((1, 30), (6, 51), ((14, 44), (36, 49))),
    "cross": Pose((3, 30), (10, 50), ((40, 48), (8, 42))),
    "kick": Pose((2, 32), (-6, 53), ((8, 50), (-14, 42)), ((-2, 0), (38, 38))),
    "flying": Pose((0, 30), (-8, 50), ((6, 50), (-16, 42)), ((0, 16), (34, 20))),
    "upper": Pose((2, 32), (6, 54), ((-6, 40), (18, 78)), ((-4, 0), (10, 14))),
    "cover": Pose((-2, 29), (-2, 50), ((11, 60), (12, 54))),
    "grip": Pose((0, 30), (5, 51), ((27, 50), (25, 44))),
    "knee": Pose((4, 31), (5, 52), ((27, 46), (25, 42)), ((-4, 0), (20, 22))),
    "heave": Pose((0, 28), (-8, 48), ((-20, 64), (-24, 58))),
    "reel": Pose((-2, 29), (-9, 49), ((6, 40), (-18, 36))),
    "tumble": Pose((0, 16), (-20, 26), ((-12, 42), (-28, 12)), ((24, 22), (22, 10))),
    "flat": Pose((0, 4), (-22, 5), ((-30, 14), (-12, 1)), ((28, 4), (26, 0))),
}
_BODY = Box(-10, 12, 0, 66)
_FIST, _FOOT, _RISING = Box(12, 44, 40, 58), Box(10, 44, 14, 46), Box(6, 34, 36, 84)
_UNTIL_LANDED = 200


class _Animator:
    def __init__(self, studio: Studio, armed: bool = False) -> None:
        self._studio, self._armed = studio, armed

    def frame(self, pose: str, delay: int, attack: Attack | None = None, **fields: Any) -> Frame:
        sprite = self._studio.figure(pose, _POSES[pose], self._armed)
        return Frame(sprite, delay, (_BODY,), (attack,) if attack else (), **fields)

    def poses(self, name: str, delay: int, *poses: str, **fields: Any) -> Animation:
        return Animation(name, name, frames=tuple(self.frame(p, delay) for p in poses), **fields)

    def strike(
        self,
        name: str,
        pose: str,
        attack: Attack,
        wind_up: int = 4,
        rest: str = "guard",
        **fields: Any,
    ) -> Animation:
        frames = (self.frame(rest, wind_up), self.frame(pose, 9, attack), self.frame(rest, 6))
        return Animation(name, name, frames=frames, **fields)

    def basics(self) -> list[Animation]:
        fall = self.poses("fall", 12, "reel", "tumble", "flat", bounce=4, landframe=Marker(2))
        first, second, last = (replace(frame, bodies=()) for frame in fall.frames)
        rise = self.poses("rise", 14, "tumble", "crouch")
        return [
            *self.gaits(),
            self.poses("jump", _UNTIL_LANDED, "tuck"),
            self.poses("pain", 12, "reel", "reel"),
            self.poses("grabbed", 10, "reel"),
            replace(fall, frames=(first, replace(second, delay=_UNTIL_LANDED), last)),
            replace(rise, frames=tuple(replace(frame, bodies=()) for frame in rise.frames)),
        ]

    def gaits(self) -> list[Animation]:
        return [
            self.poses("idle", 35, "guard", "breathe", loop=Loop()),
            self.poses("walk", 12, "stride", "pass", "stride-back", "pass", loop=Loop()),
        ]


def sprite_object(name: str, behaviour: str, animations: list[Animation], **fields: Any) -> Object:
    fields.setdefault("fighter", Fighter())
    table = Table(animations)
    return Object(
        name.lower(),
        name,
        behaviour,
        scale=PIXEL,
        tick_rate=DELAYS_A_SECOND,
        animations=table,
        **fields,
    )


def ada(studio: Studio) -> Object:
    make = _Animator(studio)
    uppercut = (
        make.frame("crouch", 8),
        make.frame("upper", _UNTIL_LANDED, Attack(_RISING, 16, knockdown=1, pause=10)),
        make.frame("tuck", _UNTIL_LANDED),
        make.frame("crouch", 14),
    )
    throw = (make.frame("guard", 10), make.frame("cross", 22, commands=(Shoot(up=48),)))
    kick = Attack(_FOOT, 12, knockdown=1, pause=10)
    into_uppercut = Cancel(("attack2",), "freespecial", first=1, last=2, hits=1)
    animations = [
        *make.basics(),
        make.poses("run", 9, "dash", "pass", "dash-back", "pass", loop=Loop()),
        make.poses("walkoff", 5, "tuck"),
        make.poses("get", 16, "crouch"),
        make.poses("block", 10, "cover"),
        make.poses("grab", 5, "grip"),
        make.poses("grabwalk", 12, "grip", "knee", loop=Loop()),
        make.poses("throw", 14, "grip", "heave", "heave"),
        make.strike("attack1", "jab", Attack(_FIST, 4, pause=6)),
        make.strike("attack2", "cross", Attack(_FIST, 6, pause=6), cancels=(into_uppercut,)),
        make.strike("attack3", "kick", kick, wind_up=7),
        make.strike("runattack", "flying", kick, jumpframe=Jump(1, "dust", Launch(1.5, 2.4))),
        make.strike("grabattack", "knee", Attack(_FOOT, 6, pause=6), rest="grip", hits_one=True),
        make.strike("grabattack2", "kick", kick, rest="grip", hits_one=True),
        Animation("jumpattack", "jumpattack", frames=(make.frame("flying", _UNTIL_LANDED, kick),)),
        Animation(
            "freespecial",
            "freespecial",
            jumpframe=Jump(1, launch=Launch(3.2, 0.5)),
            dropframe=Marker(2),
            landframe=Marker(3, "dust"),
            frames=uppercut,
        ),
        Animation("freespecial2", "freespecial2", cost=10, paid_in=1, frames=throw),
    ]
    fighter = Fighter(
        speed=1.2,
        jump_height=3.6,
        run_speed=2.4,
        run_jump_height=3.2,
        run_jump_length=1.8,
        runs_in_depth=True,
        height=64,
        fall_dust="dust",
        energy=30,
        chain=(1, 2, 3),
        moves=(Move(("down", "up", "attack"), "freespecial"), Move(("attack2",), "freespecial2")),
        hurts=("enemy", "obstacle"),
        spawn_shield=2,
        holds_block=True,
        grab_distance=32,
        missile="spark",
        weapons=("ada_pipe",),
        shadow=3,
    )
    return sprite_object("Ada", "player", animations, health=100, fighter=fighter)


def ada_with_pipe(studio: Studio) -> Object:
    make = _Animator(studio, armed=True)
    swing = make.strike("attack1", "jab", Attack(Box(12, 60, 40, 60), 14, knockdown=1, pause=10), 9)
    return sprite_object("Ada_Pipe", "none", [*make.gaits(), swing], fighter=Fighter(chain=(1,)))


def thug(studio: Studio) -> Object:
    make = _Animator(studio)
    basics = {animation.id: animation for animation in make.basics()}
    # Whoever is thrown knocks over those that it meets.
    first, flying, last = basics["fall"].frames
    flying = replace(flying, attacks=(Attack(Box(-26, 26, 6, 40), 8, knockdown=1),))
    basics["fall"] = replace(basics["fall"], frames=(first, flying, last))
    lunge = make.strike(
        "attack2",
        "kick",
        Attack(_FOOT, 9, knockdown=1, pause=8),
        24,
        "crouch",
        reach=Reach((48, 64)),
    )
    wind_up, kick, recover = lunge.frames
    animations = [
        *basics.values(),
        make.strike("attack1", "jab", Attack(_FIST, 5, pause=6), 16, reach=Reach((0, 46))),
        replace(lunge, frames=(wind_up, replace(kick, motion=Motion(14)), recover)),
    ]

    def dressed(name: str, shirt: tuple[int, int, int]) -> str:
        sleeve = (shirt[0] * 3 // 4, shirt[1] * 3 // 4, shirt[2] * 3 // 4)
        dark = {"trousers": (58, 60, 74), "far trousers": (42, 44, 56), "hair": (30, 28, 34)}
        return studio.palette(name, {"shirt": shirt, "sleeve": sleeve, **dark})

    return sprite_object(
        "Thug",
        "enemy",
        animations,
        health=30,
        fighter=Fighter(speed=0.8, height=64, fall_dust="dust", score=100, shadow=3),
        palette=dressed("thug", (210, 70, 60)),
        remaps=(
            Remap(dressed("thug-green", (90, 175, 90))),
            Remap(dressed("thug-gold", (240, 200, 70))),
        ),
    )
