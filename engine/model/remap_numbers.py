"""Keeping the remap numbers in a fighter's settings right when its remaps change."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.model.fighter import Fighter

_SINGLE = ("frozen_remap", "burn_remap", "shock_remap", "death_remap")


def with_remaps_renumbered(fighter: Fighter, numbers: Mapping[int, int], count: int) -> Fighter:
    """Return the fighter with new `numbers` for its `count` remaps. One that has none becomes 0."""
    single = {
        name: numbers.get(old, 0)
        for name in _SINGLE
        if 0 < (old := getattr(fighter, name)) <= count
    }
    hidden = fighter.hidden_remaps
    if hidden and 0 < hidden[0] <= min(hidden[1], count):
        first, last = hidden
        left = [new for old, new in numbers.items() if first <= old <= last] or [0]
        hidden = (left[0], left[-1] if last <= count else last)
    return replace(fighter, **single, hidden_remaps=hidden)
