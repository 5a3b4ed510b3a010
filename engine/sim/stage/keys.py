"""A player's keys as OpenBOR's `FLAG_` numbers. A set of keys is their sum."""

from functools import lru_cache
from typing import Final

from engine.model.buttons import MAX_PLAYERS, button_of

PADS: Final = MAX_PLAYERS

UP: Final = 1
DOWN: Final = 1 << 1
LEFT: Final = 1 << 2
RIGHT: Final = 1 << 3
ATTACK: Final = 1 << 4
JUMP: Final = 1 << 8
SPECIAL: Final = 1 << 9
START: Final = 1 << 10
FORWARD: Final = 1 << 30
BACK: Final = 1 << 31

DIRECTIONS: Final = UP | DOWN | LEFT | RIGHT
BUTTONS: Final = 0b111111 << 4
"""The four attack buttons, Jump and Special."""
ANY_BUTTON: Final = BUTTONS | START

KEYS: Final = {
    "up": UP,
    "down": DOWN,
    "left": LEFT,
    "right": RIGHT,
    "attack": ATTACK,
    "attack2": ATTACK << 1,
    "attack3": ATTACK << 2,
    "attack4": ATTACK << 3,
    "jump": JUMP,
    "special": SPECIAL,
    "start": START,
}
_RELATIVE: Final = {"forward": FORWARD, "back": BACK}


def keys_of(step: str) -> int:
    """Return the keys of one step of an input sequence, such as `down+attack`."""
    keys = 0
    for name in step.split("+"):
        keys |= KEYS.get(name, 0) | _RELATIVE.get(name, 0)
    return keys


def names_of(keys: int) -> list[str]:
    return [name for name, key in KEYS.items() if keys & key]


@lru_cache(maxsize=256)
def keys_by_pad(buttons: frozenset[str]) -> list[int]:
    """Return each player's keys among the game's buttons."""
    return [
        sum([key for name, key in KEYS.items() if button_of(player, name) in buttons])
        for player in range(PADS)
    ]
