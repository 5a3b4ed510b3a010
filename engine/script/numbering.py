"""OpenBOR's numbers for animations and attack types, and the values of `openborconstant`."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.model.cache import identity_cache
from engine.model.fighter_names import animation_id
from engine.model.options import GameOptions
from engine.script.constants import fixed_constants

# In the order of their numbers, from 0. `pain2-4` stands for three. A dash has no animation.
_ANIMATIONS = """
    - idle walk jump land pain fall rise - attack1-4 upper block blockrelease blockstart jumpattack
    jumpattack2 get grab backgrab vault vault2 grabattack grabattack2 throw special freespecial
    spawn death select freespecial2 jumpattack3 freespecial3 up down shock burn spain bpain grabbed
    special2 run runattack runjumpattack attackup attackdown attackforward attackbackward
    freespecial4-8 riseattack dodge attackboth grabforward grabforward2 jumpforward grabdown
    grabdown2 grabup grabup2 waiting selectin selectout duck faint cant throwattack chargeattack
    jumpcant jumpspecial bdie sdie pain2-4 fall2-4 death2-4 charge backwalk sleep follow1-4 pain5-10
    fall5-10 death5-10 turn respawn forwardjump runjump jumpland jumpdelay hitobstacle hitplatform
    hitwall grabbackward grabbackward2 grabwalk grabbedwalk grabwalkup grabbedwalkup grabwalkdown
    grabbedwalkdown grabturn grabbedturn grabbackwalk grabbedbackwalk slide runslide blockpain
    duckattack rise2-10 riseb rises blockpain2-10 blockpainb blockpains chipdeath guardbreak
    riseattack2-10 riseattackb riseattacks walkoff backpain backpain2-10 backfall backfall2-10
    backdeath backdeath2-10 backrun backbpain backspain backburn backshock backbdie backsdie
    backriseb backrises backrise backrise2-10 backriseattackb backriseattacks backriseattack
    backriseattack2-10 backblockpainb backblockpains backblockpain backblockpain2-10 edge backedge
    ducking duckrise victory falllose lose
"""
_CONSTANT_STEMS = {
    "die": "death",
    "pick": "select",
    "select": "waiting",
    "backdie": "backdeath",
    **{
        f"{side}{element}{what}": f"{side}{element[0]}{what}"
        for side in ("", "back")
        for element in ("burn", "shock")
        for what in ("pain", "die")
    },
}
"""The animations whose `ANI_` constant is not their name."""
_PLAIN_ATTACK = 8
_REACTIONS = """
    pain backpain fall backfall rise backrise riseattack backriseattack blockpain backblockpain
    death backdeath
"""
_ATTACK_KINDS = (
    *("normal", "attack2", "attack3", "attack4", "blast", "burn", "freeze", "shock", "steal"),
    *("attack5", "attack6", "attack7", "attack8", "attack9", "attack10", "boss_death", "item"),
    *("land", "lifespan", "lose", "pit", "sub_entity_parent_kill", "sub_entity_unsummon"),
    "timeover",
)
_OWN_TYPE_OFFSET = 22
"""What is added to 11 and more in `attack11` to give its type."""
_UNCOUNTED = 100_000
"""The numbers of the animations that models.txt makes no room for begin at multiples of this."""
_MAX_COUNT = 9999
_NUMBERED = re.compile(r"([a-z]+)([1-9][0-9]{0,3})")


class _Series(NamedTuple):
    """The animations of one stem that come after those that are built in."""

    first: int
    """The number in the name of the first."""
    start: int
    """The animation number of the first."""
    length: int


class Numbering:
    """Maps between names and numbers for one module's `maxfollows` and the like."""

    def __init__(self, options: GameOptions) -> None:
        self._series: dict[str, _Series] = {}
        start = len(_fixed_animations())
        for stem, built_in, count in (
            ("down", 1, options.max_downs),
            ("up", 1, options.max_ups),
            ("backwalk", 1, options.max_backwalks),
            ("walk", 1, options.max_walks),
            ("idle", 1, options.max_idles),
            ("freespecial", 8, options.max_freespecials),
            ("attack", 4, options.max_attacks),
            ("follow", 4, options.max_follows),
            # A reaction is found by its attack type, and those between 10 and 11 have no name.
            *((stem, 1, options.max_attack_types) for stem in _REACTIONS.split()),
        ):
            length = max(min(count, _MAX_COUNT) - built_in, 0)
            self._series[stem] = _Series(built_in + 1, start, length)
            start += length

    def animation_number(self, name: str) -> int:
        """Return the `ANI_` number of an animation's name, or -1 if OpenBOR has no such name."""
        name = "jumpspecial" if name == "special3" else animation_id(name)
        if (number := self._fixed_numbers.get(name)) is not None:
            return number
        found = _NUMBERED.fullmatch(name)
        if found is None or (series := self._series.get(found[1])) is None:
            return -1
        if (index := int(found[2]) - series.first) < series.length:
            return series.start + index
        return _UNCOUNTED * (2 + list(self._series).index(found[1])) + int(found[2])

    def animation_name(self, number: int) -> str:
        """Return the name that `animation_id` gives the animation of a number, or ""."""
        fixed = _fixed_animations()
        if number < len(fixed):
            return fixed[number] if number >= 0 else ""
        for place, (stem, series) in enumerate(self._series.items()):
            if series.start <= number < series.start + series.length:
                name = f"{stem}{number - series.start + series.first}"
            elif number // _UNCOUNTED == 2 + place:
                name = f"{stem}{number % _UNCOUNTED}"
            else:
                continue
            return name if self.animation_number(name) == number else ""
        return ""

    def constant(self, written: str) -> int | None:
        """Return the value of `openborconstant`, or None for a name that no OpenBOR has had."""
        name = written.lower()
        if name == "ani_attack":
            return _PLAIN_ATTACK
        if name.startswith("ani_"):
            stem = name[4:].rstrip("0123456789")
            number = self.animation_number(_CONSTANT_STEMS.get(stem, stem) + name[4 + len(stem) :])
        elif name.startswith("atk_"):
            number = attack_type_number(name[4:].replace("normal", "attack"))
        else:
            number = -1
        return number if number >= 0 else fixed_constants().get(name.upper())

    @cached_property
    def _fixed_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(_fixed_animations()) if name}


@identity_cache(keep=8)
def numbering_of(options: GameOptions) -> Numbering:
    return Numbering(options)


def attack_type_number(kind: str) -> int:
    """Return the `ATK_` number of an `Attack.kind`, or -1 if OpenBOR has no such kind."""
    kind = "normal" if kind in ("attack", "attack1") else kind
    if kind in _ATTACK_KINDS:
        return _ATTACK_KINDS.index(kind)
    found = _NUMBERED.fullmatch(kind)
    return int(found[2]) + _OWN_TYPE_OFFSET if found and found[1] == "attack" else -1


def attack_kind(number: int) -> str:
    """Return the `Attack.kind` of an `ATK_` number. One that has no name counts as normal."""
    if 0 <= number < len(_ATTACK_KINDS):
        return _ATTACK_KINDS[number]
    return f"attack{number - _OWN_TYPE_OFFSET}" if number > 10 + _OWN_TYPE_OFFSET else "normal"


@lru_cache(maxsize=1)
def _fixed_animations() -> list[str]:
    names: list[str] = []
    for word in _ANIMATIONS.split():
        if found := re.fullmatch(r"([a-z]+)([0-9]+)-([0-9]+)", word):
            names += [f"{found[1]}{n}" for n in range(int(found[2]), int(found[3]) + 1)]
        else:
            names.append(word.strip("-"))
    return names
