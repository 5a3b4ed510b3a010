"""The proportions, colours and pace of each starter enemy, by the game's object number."""

from enum import Enum, auto
from typing import NamedTuple

from engine.model.base import Id


class Stance(Enum):
    FOUR_LEGS = auto()
    UPRIGHT = auto()
    DINOSAUR = auto()
    """Two legs under a level body, with short arms."""
    CENTAUR = auto()


class Build(NamedTuple):
    """A figure's proportions, in the level's units."""

    stance: Stance
    legs: int
    length: int
    """From rump to shoulders, or from hips to shoulders if it is upright."""
    girth: int
    coat: Id
    skin: Id
    speed: int
    """Of a run. A walk is a third of it."""
    muzzle: float = 0.5
    """The length of its muzzle, as a part of the size of its head."""
    tail: int = 0
    extras: tuple[str, ...] = ()
    """Any of `mane`, `hat`, `guns`, `wings` and `board`."""
    draught: int = 0
    """How far below its position a swimmer's feet are."""


_BEAST, _UPRIGHT, _DINOSAUR = Stance.FOUR_LEGS, Stance.UPRIGHT, Stance.DINOSAUR
_CROCODILE = Build(_BEAST, 90, 900, 300, "leaf", "teal", 42, muzzle=1.8, tail=900)
_LIONESS = Build(_BEAST, 340, 700, 300, "ochre", "limestone", 90, tail=480)
_RAT = Build(_BEAST, 90, 330, 190, "fur", "skin", 54, muzzle=0.9, tail=380)
_MUTANT = Build(_UPRIGHT, 420, 380, 250, "coral", "linen", 84, muzzle=0.8, extras=("wings",))
_GUNMAN = Build(_UPRIGHT, 390, 290, 200, "indigo", "skin", 48, muzzle=0.1, extras=("guns",))

BUILDS = {
    8: Build(_BEAST, 300, 760, 500, "leather", "umber", 72, tail=70),
    10: _CROCODILE,
    11: _CROCODILE._replace(coat="teal", skin="leaf", speed=90, draught=240),
    12: _LIONESS._replace(coat="gold", extras=("mane",)),
    13: _LIONESS,
    14: _LIONESS._replace(coat="dark", skin="pelt"),
    15: Build(_BEAST, 380, 400, 400, "pelt", "fur", 66, muzzle=0.25),
    16: _RAT,
    17: _RAT._replace(coat="pelt", speed=66, draught=200),
    18: Build(_DINOSAUR, 900, 1900, 850, "umber", "ochre", 120, muzzle=0.9, tail=1900),
    19: Build(_DINOSAUR, 420, 600, 280, "bronze", "coral", 90, muzzle=1, tail=750),
    20: _MUTANT,
    21: _MUTANT,
    22: _MUTANT,
    23: Build(Stance.CENTAUR, 520, 760, 380, "coral", "linen", 90, tail=350, extras=("guns",)),
    24: _GUNMAN._replace(coat="linen", skin="limestone", extras=()),
    27: _GUNMAN._replace(coat="ochre"),
    28: _GUNMAN._replace(coat="leather"),
    30: _GUNMAN._replace(legs=350, coat="turquoise", speed=120, extras=("guns", "board")),
    31: _GUNMAN._replace(extras=("guns", "hat")),
    32: _GUNMAN._replace(coat="dark", girth=280),
    33: _GUNMAN._replace(coat="plum", girth=170, extras=("guns", "wings")),
    34: Build(_UPRIGHT, 260, 1500, 950, "coral", "linen", 60, muzzle=0.3),
}
