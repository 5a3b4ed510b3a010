"""OpenBOR's names for a fighter's animations and buttons, which hold in a project too."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from engine.model.base import natural_order


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


BUTTONS_BY_LETTER = {
    "u": "up",
    "d": "down",
    "f": "forward",
    "b": "back",
    "a": "attack",
    "a2": "attack2",
    "a3": "attack3",
    "a4": "attack4",
    "j": "jump",
    "s": "special",
}
LETTERS_BY_BUTTON = {button: letter for letter, button in BUTTONS_BY_LETTER.items()}
BUTTONS_BY_LETTER |= {"a1": "attack", "k": "special"}

_ANIMATIONS = word_set("""
    attackbackward attackboth attackdown attackforward attackup backbdie backblockpainb
    backblockpains backbpain backburn backedge backgrab backriseattackb backriseattacks
    backriseb backrises backrun backsdie backshock backspain bdie block blockpainb blockpains
    blockrelease blockstart bpain burn cant charge chargeattack chipdeath dodge duck duckattack
    ducking duckrise edge faint forwardjump get grab grabattack grabattack2 grabbackwalk
    grabbackward grabbackward2 grabbed grabbedbackwalk grabbedturn grabbedwalk grabbedwalkdown
    grabbedwalkup grabdown grabdown2 grabforward grabforward2 grabturn grabup grabup2 grabwalk
    grabwalkdown grabwalkup guardbreak hitobstacle hitplatform hitwall jump jumpattack
    jumpattack2 jumpattack3 jumpcant jumpdelay jumpforward jumpland jumpspecial land lose
    respawn riseattackb riseattacks riseb rises run runattack runjump runjumpattack runslide
    sdie select selectin selectout shock sleep slide spain spawn special special2 special3 throw
    throwattack turn upper vault vault2 victory waiting walkoff
    """)

_NUMBERED_ANIMATIONS = word_set("""
    attack backblockpain backdeath backfall backpain backrise backriseattack backwalk blockpain
    death down fall follow freespecial idle pain rise riseattack up walk
    """)

DEFAULT_COUNTS = {"attack": 4, "follow": 4, "freespecial": 8} | dict.fromkeys(
    ("idle", "walk", "backwalk", "up", "down"), 1
)
"""How many of these the engine has room for, unless `maxattacks` and the like give it more."""

DAMAGE_TYPES = 10
"""The number of the other numbered animations, such as `pain`."""

_NUMBERED = re.compile(r"([a-z]+)([0-9]*)")


@lru_cache(maxsize=1024)
def animation_id(written: str) -> str:
    """Return the one name used for an animation that has two, such as `pain` and `pain1`."""
    name = written.lower()
    if name in ("attack", "follow"):
        return f"{name}1"
    stem = name.removesuffix("1")
    is_first = stem == "special" or stem in _NUMBERED_ANIMATIONS - {"attack", "follow"}
    return stem if is_first else name


@lru_cache(maxsize=1024)
def is_animation(name: str) -> bool:
    found = _NUMBERED.fullmatch(name)
    return name in _ANIMATIONS or (found is not None and found[1] in _NUMBERED_ANIMATIONS)


def highest_numbers(names: Iterable[str]) -> Counter[str]:
    """Return the highest number among these names for each stem, such as `attack`."""
    highest = Counter[str]()
    for found in filter(None, map(_NUMBERED.fullmatch, names)):
        if found[1] in _NUMBERED_ANIMATIONS:
            highest[found[1]] = max(highest[found[1]], int(found[2][:4] or 1))
    return highest


def names_to_offer(taken: Iterable[str]) -> frozenset[str]:
    """Return the default animation names, and one more of each numbered kind."""
    highest = highest_numbers(taken)
    counts = dict.fromkeys(_NUMBERED_ANIMATIONS, DAMAGE_TYPES) | {
        stem: max(usual, highest[stem] + 1) for stem, usual in DEFAULT_COUNTS.items()
    }
    numbered = (f"{stem}{n}" for stem, count in counts.items() for n in range(1, count + 1))
    return _ANIMATIONS | set(map(animation_id, numbered))


def free_animation_names(taken: set[str]) -> list[str]:
    """Return the names that a fighter with these animations can give a new one, in order."""
    return sorted(names_to_offer(taken) - taken, key=natural_order)
