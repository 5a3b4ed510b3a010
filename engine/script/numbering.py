"""OpenBOR's numbers for animations, and the values of `openborconstant`."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.model.cache import identity_cache
from engine.model.damage import ATTACK_TYPES, attack_type_number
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
        self.animation_number = lru_cache(maxsize=4096)(self._animation_number)
        """Returns the `ANI_` number of an animation's name, or -1 if OpenBOR has no such name."""
        self.animation_name = lru_cache(maxsize=4096)(self._animation_name)
        """Returns the name that `animation_id` gives the animation of a number, or ""."""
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

    def _animation_number(self, name: str) -> int:
        name = "jumpspecial" if name == "special3" else animation_id(name)
        if (number := self._fixed_numbers.get(name)) is not None:
            return number
        found = _NUMBERED.fullmatch(name)
        if found is None or (series := self._series.get(found[1])) is None:
            return -1
        if (index := int(found[2]) - series.first) < series.length:
            return series.start + index
        return _UNCOUNTED * (2 + list(self._series).index(found[1])) + int(found[2])

    def _animation_name(self, number: int) -> str:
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
            number = _attack_number(name[4:])
        else:
            number = -1
        return number if number >= 0 else fixed_constants().get(name.upper())

    @cached_property
    def names(self) -> list[str]:
        """The names of the constants, without the numbered ones."""
        return [*fixed_constants(), *(f"ANI_{name.upper()}" for name in self._fixed_numbers)]

    @cached_property
    def _fixed_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(_fixed_animations()) if name}


@identity_cache(keep=8)
def numbering_of(options: GameOptions) -> Numbering:
    return Numbering(options)


def _attack_number(name: str) -> int:
    """Return the value of an `ATK_` constant without that prefix, or -1 if there is none."""
    kind = {"normal1": "normal", "item": "itembox"}.get(name, name)
    kind = kind if kind == "normal" else kind.replace("normal", "attack")
    is_known = kind in ATTACK_TYPES or re.fullmatch(r"attack[1-9][0-9]{1,3}", kind)
    return attack_type_number(kind) if is_known else -1


@lru_cache(maxsize=1)
def _fixed_animations() -> list[str]:
    names: list[str] = []
    for word in _ANIMATIONS.split():
        if found := re.fullmatch(r"([a-z]+)([0-9]+)-([0-9]+)", word):
            names += [f"{found[1]}{n}" for n in range(int(found[2]), int(found[3]) + 1)]
        else:
            names.append(word.strip("-"))
    return names
