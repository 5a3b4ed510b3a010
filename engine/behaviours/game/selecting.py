"""The select screen, and the `skipselect` that takes its place."""

from typing import Final

from engine.behaviours.game.choosing import browse, fixed_fighter, offer_first
from engine.behaviours.game.joining import credits_of, spend_credit
from engine.model.sets import Phase
from engine.sim.stage import keys
from engine.sim.stage.pads import NOT_YET, Pad
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld

_LONGEST_WAIT: Final = 2 * SECOND


def skip_select(world: StageWorld) -> None:
    """Give the players the fighters that the set names. One that it leaves out keeps its own.

    As in OpenBOR, a player who has joined in during a stage is dropped.
    """
    for pad in world.pads:
        kept, pad.lives = pad.object, pad.lives if pad.was_selected else 0
        _reset(pad)
        if pad.lives > 0:
            pad.object = fixed_fighter(world, pad) or kept
            if not pad.object:
                offer_first(world, pad)


def begin_select(world: StageWorld) -> None:
    world.clear_stage()
    world.begin_phase(Phase.SELECT)
    for pad in world.pads:
        _reset(pad)
    for pad in world.pads:
        if pad.lives > 0:
            offer_first(world, pad)


def _reset(pad: Pad) -> None:
    """Forget all but the lives, score and credits of a player who is still in the game."""
    pad.object, pad.is_joining, pad.has_played = "", False, pad.lives > 0
    pad.remap = pad.weapon = pad.spawn_health = pad.spawn_energy = pad.shown_at = 0
    pad.chosen_at, pad.was_selected = NOT_YET, pad.lives > 0
    pad.forget_keys()
    if pad.lives <= 0:
        pad.score = pad.credits = 0


def update_select(world: StageWorld) -> None:
    """Let each player join in and choose. The screen ends a second after the last is ready."""
    progress, now = world.progress, world.now
    for pad in world.pads[: progress.max_players]:
        if not pad.has_played:
            if pad.pressed & keys.ANY_BUTTON and credits_of(world, pad) > 0:
                spend_credit(world, pad)
                pad.has_played, pad.lives, pad.shown_at = True, world.progress.lives, now
                pad.was_selected = True
                offer_first(world, pad)
                world.play_stock_sound("beep")
        elif pad.chosen_at != NOT_YET:
            continue
        elif pad.pressed & keys.ANY_BUTTON:
            pad.chosen_at = pad.shown_at = now
            ready = now + _pose_ticks(world, pad)
            progress.phase_until = max(progress.phase_until, ready + SECOND)
            world.play_stock_sound("beep2")
        elif browse(world, pad, pad.pressed) and pad.pressed & (keys.LEFT | keys.RIGHT):
            pad.shown_at = now
            world.play_stock_sound("beep")
    is_choosing = any(pad.has_played and pad.chosen_at == NOT_YET for pad in world.pads)
    has_player = any(pad.has_played for pad in world.pads)
    progress.is_phase_over = has_player and not is_choosing and now > progress.phase_until


def _pose_ticks(world: StageWorld, pad: Pad) -> int:
    """Return how long a chosen fighter shows its `select` animation."""
    obj = world.project.objects.get(pad.object)
    clip = world.clips_of(obj).by_role("select") if obj else None
    if clip is None or clip.animation.loop is not None:
        return _LONGEST_WAIT
    return sum([frame.ticks for frame in clip.frames])
