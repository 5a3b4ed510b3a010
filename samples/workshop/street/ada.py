"""Ada, the street's player character."""

from engine.model.animation import Animation, Jump, Marker
from engine.model.commands import Launch, Script
from engine.model.fighter import Cancel, Fighter, Move
from engine.model.objects import Object
from engine.model.openbor_enums import Payment
from engine.model.scripts import Hook
from samples.workshop.street.animator import UNTIL_LANDED, Animator, heavy_attack, light_attack
from samples.workshop.street.appearances import ADA
from samples.workshop.street.assets import AssetCollector, animation, sprite_object
from samples.workshop.street.sounds import sound_id

_UPPERCUT, _POUNCE = "freespecial", "freespecial2"


def ada(collector: AssetCollector) -> Object:
    make = Animator(collector, ADA)
    animations = [
        *make.basic_animations("guard", 7),
        *_movement(make),
        *_strikes(make),
        *_specials(make),
        _pounce(make),
        *_grabs(make),
    ]
    fighter = Fighter(
        speed=1.1,
        jump_height=3.4,
        run_speed=2,
        run_jump_height=3.6,
        run_jump_length=2.1,
        runs_in_depth=True,
        height=66,
        fall_dust="dust",
        energy=30,
        chain=(1, 1, 2, 3),
        moves=(
            Move(("down", "up", "attack"), _UPPERCUT),
            Move(("attack2",), _UPPERCUT),
            Move(("attack3",), _POUNCE),
        ),
        hurts=("enemy", "obstacle"),
        spawn_shield=3,
        rise_shield=1,
        grab_distance=30,
        throw_damage=16,
        icon=make.icon(),
        death_sound=sound_id("defeat"),
        shadow=3,
        scripts=(Hook("animationscript", collector.add_script("ada.c")),),
    )
    return sprite_object("Ada", "player", animations, fighter, health=100)


def _movement(make: Animator) -> list[Animation]:
    frame = make.frame
    jump = (frame("leap", 20), frame("tuck", 26), frame("drop", UNTIL_LANDED))
    return [
        make.cycle("run", "run", 7),
        animation("jump", *jump),
        animation("jumpland", frame("crouch", 8, sound="step")),
        animation("walkoff", frame("drop", 5)),
        animation("get", frame("crouch", 5), frame("stoop", 14), frame("crouch", 6)),
    ]


def _strikes(make: Animator) -> list[Animation]:
    frame = make.frame
    jab, cross = light_attack((10, 43, 30, 56), 4), light_attack((10, 47, 30, 56), 6)
    kick, flying = heavy_attack((10, 48, 24, 58), 10), heavy_attack((4, 42, 6, 36), 10)
    into_uppercut = Cancel(("attack2",), _UPPERCUT, first=1, last=2, hits=1)
    return [
        make.strike("attack1", "jab", jab, (3, 6, 4)),
        make.strike("attack2", "cross", cross, (6, 8, 6), cancels=(into_uppercut,)),
        make.strike("attack3", "kick", kick, (8, 12, 11)),
        animation(
            "jumpattack",
            frame("tuck", 4, sound="punch"),
            frame("flying-kick", UNTIL_LANDED, flying),
        ),
        animation(
            "runattack",
            frame("crouch", 5),
            frame("flying-kick", UNTIL_LANDED, flying, sound="punch"),
            frame("crouch", 16),
            jumpframe=Jump(1, "dust", Launch(1.8, 2.2)),
            landframe=Marker(2),
        ),
    ]


def _specials(make: Animator) -> list[Animation]:
    """Return the specials, which cost energy. Ada cannot be hit during the whirl."""
    frame, all_round = make.frame, heavy_attack((-46, 46, 14, 56), 12, knockdown=2, depth=20)
    rising = heavy_attack((4, 40, 24, 84), 16, knockdown=2, knockback=Launch(4.2, 0.8))
    turn = (
        frame("whirl", 7, all_round, is_safe=True, sound="punch"),
        frame("whirl-behind", 7, all_round, is_safe=True),
    )
    return [
        animation(
            "special",
            frame("crouch", 6, is_safe=True, sound="power"),
            *turn * 3,
            frame("kick-back", 8),
            frame("crouch", 8),
            cost=15,
            paid_in=Payment.ENERGY,
        ),
        animation(
            _UPPERCUT,
            frame("crouch", 8, sound="power"),
            frame("uppercut", UNTIL_LANDED, rising),
            frame("drop", UNTIL_LANDED),
            frame("crouch", 14, sound="step"),
            jumpframe=Jump(1, launch=Launch(3.2, 0.6)),
            dropframe=Marker(2),
            landframe=Marker(3, "dust"),
            cost=10,
            paid_in=Payment.ENERGY,
        ),
    ]


def _pounce(make: Animator) -> Animation:
    """Return the scripted move. It has no jumpframe: `pounce` in ada.c aims the leap."""
    frame, kick = make.frame, heavy_attack((4, 42, 0, 36), 12)
    return animation(
        _POUNCE,
        frame("crouch", 10, sound="power"),
        frame("tuck", UNTIL_LANDED, commands=(Script("pounce 3.2 160"),)),
        frame("flying-kick", UNTIL_LANDED, kick, sound="punch"),
        frame("crouch", 16, sound="step"),
        dropframe=Marker(2),
        landframe=Marker(3, "dust"),
        cost=10,
        paid_in=Payment.ENERGY,
    )


def _grabs(make: Animator) -> list[Animation]:
    frame, ribs = make.frame, (8, 34, 22, 48)
    knee = (frame("knee-ready", 7), frame("knee", 10, light_attack(ribs, 6)), frame("grip", 6))
    last = (
        frame("knee-ready", 10),
        frame("knee", 16, heavy_attack(ribs, 10)),
        frame("kick-ready", 8),
    )
    throw = (frame("heave", 20, sound="punch"), frame("hurl", 14), frame("crouch", 6))
    return [
        animation("grab", frame("grip", 5)),
        animation("grabattack", *knee, hits_one=True),
        animation("grabattack2", *last, hits_one=True),
        animation("throw", *throw),
    ]
