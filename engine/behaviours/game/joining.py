"""Credits, and players who join in or continue during a stage."""

from typing import Final

from engine.behaviours.brawler.lives import bring_in
from engine.behaviours.game.choosing import browse, fixed_fighter, offer_first
from engine.sim.stage import keys
from engine.sim.stage.pads import Pad
from engine.sim.stage.world import StageWorld

_CLEARS_SCORE: Final = 1
_ADDS_POINT: Final = 2


def credits_of(world: StageWorld, pad: Pad) -> int:
    """Return the credits that a player could join in with."""
    if not world.setting.options.own_credits:
        return world.credits
    return pad.credits if pad.has_played else world.progress.level_set.credits


def spend_credit(world: StageWorld, pad: Pad) -> None:
    if world.setting.options.own_credits:
        pad.credits = credits_of(world, pad) - 1
    else:
        world.credits -= 1


def update_joining(world: StageWorld) -> None:
    """Let an absent player press Start, choose a fighter, and come in with any button."""
    for pad in world.pads:
        if pad.actor is not None or not (pad.pending or pad.is_joining):
            continue
        if pad.is_joining:
            _choose(world, pad)
        elif pad.pending & keys.START and _can_join(world, pad):
            _begin_choosing(world, pad)


def _can_join(world: StageWorld, pad: Pad) -> bool:
    has_place = pad.number < world.progress.max_players
    return has_place and world.memory.can_join and credits_of(world, pad) > 0


def _begin_choosing(world: StageWorld, pad: Pad) -> None:
    offer_first(world, pad)
    pad.lives, pad.is_joining = 0, True
    pad.forget_keys()
    if not world.stage.keeps_time:
        world.memory.time_left = world.setting.time_limit
    spend_credit(world, pad)
    rule: int = world.progress.level_set.continue_score
    pad.score = 0 if rule == _CLEARS_SCORE else pad.score + (rule == _ADDS_POINT)


def _choose(world: StageWorld, pad: Pad) -> None:
    memory = world.memory
    has_chosen = bool(pad.pending & keys.ANY_BUTTON or fixed_fighter(world, pad))
    if has_chosen and memory.can_join and memory.text_box is None:
        pad.lives, pad.is_joining, pad.has_played = world.progress.lives, False, True
        if obj := world.project.objects.get(pad.object):
            pad.spawn_health, pad.spawn_energy = obj.health, world.stats_of(obj).fighter.energy
        bring_in(world, pad, "join")
        pad.forget_keys()
    elif browse(world, pad, pad.pending):
        pad.pending = 0
