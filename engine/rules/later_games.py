"""Tomb Raider 2 and 3: the first game's tick, with more moves. Not checked tick for tick."""

from typing import Final

from msgspec.structs import replace

from engine.model.explorer import HeroMove
from engine.rules.tr1 import TR1

TR2: Final = replace(
    TR1,
    name="tr2",
    is_verified=False,
    trigger_rules=2,
    moves=frozenset({HeroMove.WADING, HeroMove.LADDERS, HeroMove.AIR_ROLLS, HeroMove.WATER_ROLLS}),
)
TR3: Final = replace(TR1, name="tr3", is_verified=False, trigger_rules=3, moves=frozenset(HeroMove))
