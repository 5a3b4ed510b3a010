"""The players in a tick: reading their keys, their score, and the stage's clock."""

from typing import Final

from engine.model.openbor_enums import Goal
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_ignored
from engine.sim.stage import keys
from engine.sim.stage.actor import Actor
from engine.sim.stage.pads import Pad
from engine.sim.stage.state import CLOCK_UNIT
from engine.sim.stage.traits import FALLS_FIRST, PLAYS_DEATH, SECOND
from engine.sim.stage.world import StageWorld

MOST_SCORE: Final = 999_999_999
_MOST_SHOWN: Final = 99


def read_pads(world: StageWorld) -> None:
    """Update each player's keys and input history."""
    buttons, memory = world.state.buttons, world.memory
    # Scripts can change the keys, but without them the same buttons come to the same.
    if buttons is world.read_buttons and not world.scripts.is_used:
        for pad in world.pads:
            if pad.history:
                pad.record(world.now)
        return
    physical: list[int] = keys.keys_by_pad(buttons)
    world.read_buttons, memory.skips_text, first = buttons, False, world.pads[0]
    for pad in world.pads:
        pad.read(physical[pad.number])
        if pad.pressed or pad.released:
            world.read_buttons = None
            _explain_short_press(world, pad)
        # OpenBOR 4 looks at the first player's releases, whichever player it is reading.
        if pad.pressed or first.released or (first.held and world.setting.options.key_script_rate):
            world.scripts.run_shared("inputall", {"player": pad.number})
        pad.record(world.now)
        memory.skips_text = memory.skips_text or bool(pad.pressed & keys.BUTTONS)


def _explain_short_press(world: StageWorld, pad: Pad) -> None:
    actor = pad.actor
    if actor is not None and pad.history and actor.clock.thought_at < pad.history[-1][0]:
        for button in keys.names_of(pad.released & pad.history[-1][1]):
            cause = Phrase("it was let go before {} could act", actor.name)
            record_ignored(world, actor, button, cause)


def run_key_scripts(world: StageWorld) -> None:
    """Run the key scripts for each player who has pressed or let go of a key."""
    scripts = world.scripts
    for pad in world.pads:
        if pad.pressed or pad.released or (pad.held and world.setting.options.key_script_rate):
            scripts.run_shared("keyscript", {"player": pad.number})
            if pad.actor is not None:
                scripts.fire(pad.actor, "keyscript", {"player": pad.actor.player})
            scripts.run_shared(f"key{pad.number + 1}")
            scripts.run_shared("keyall", {"player": pad.number})


def add_score(world: StageWorld, player: int, points: int) -> None:
    """Give a player points, and an extra life for each `lifescore` that they pass."""
    if player < 0:
        return
    pad = world.pads[player & 3]
    step: int = world.setting.options.life_score
    before, pad.score = pad.score, max(min(pad.score + points, MOST_SCORE), 0)
    if step > 0 and (lives := (pad.score - 1) // step - before // step) > 0:
        pad.lives += lives
        if pad.actor is not None:
            world.play_sound(pad.actor, stock="1up")
        else:
            world.play_stock_sound("1up")
    if world.scripts.is_used:
        world.scripts.run_shared(f"score{pad.number + 1}", {"score": points})


def count_down(world: StageWorld) -> None:
    """Count the stage's timer down. Once no player is left, it is the time to continue in."""
    memory, setting = world.memory, world.setting
    if memory.text_box is not None:
        return
    if setting.time_limit or (setting.goal != Goal.NONE and not _has_player(world)):
        if memory.time_left > 0:
            memory.time_left -= 1
        elif not _waits_for_player(world):
            _run_out_of_time(world)


def _waits_for_player(world: StageWorld) -> bool:
    """Return whether a player is joining, or could: there is a credit and no time limit."""
    is_joining = any(pad.is_joining for pad in world.pads)
    return is_joining or (not world.setting.time_limit and has_credits(world))


def run_time_script(world: StageWorld) -> None:
    """Run timetick.c if the number on the clock has gone down."""
    memory = world.memory
    if world.scripts.is_used and memory.text_box is None:
        shown = min(memory.time_left // CLOCK_UNIT, _MOST_SHOWN)
        if shown < memory.time_shown or shown == 0 or memory.time_shown == 0:
            world.scripts.run_shared("timetick", {"time": shown, "gotime": memory.go_until})
        memory.time_shown = shown


def shows_go_arrow(world: StageWorld) -> bool:
    """Return whether the arrow that blinks after a `wait` is on."""
    left = world.memory.go_until - world.now
    return left > 0 and left % SECOND < SECOND // 2


def sound_go_arrow(world: StageWorld) -> None:
    left = world.memory.go_until - world.now
    if left > 0 and left % SECOND == SECOND // 2 - 1 and world.setting.goal != Goal.NONE:
        world.play_stock_sound("go")


def has_credits(world: StageWorld) -> bool:
    return world.credits > 0 or any(pad.credits > 0 for pad in world.pads)


def _has_player(world: StageWorld) -> bool:
    return any(pad.actor is not None for pad in world.pads)


def _run_out_of_time(world: StageWorld) -> None:
    """Win a bonus stage, or else kill the players. With none left, the game is lost."""
    memory = world.memory
    if world.setting.goal == Goal.EVERYTHING:
        memory.is_won = True
    elif not memory.is_won:
        memory.is_lost = not _has_player(world)
        memory.can_join = memory.can_join and not memory.is_lost
        for pad in world.pads:
            if pad.actor is not None:
                _lose(world, pad.actor)
        memory.time_left = world.setting.time_limit


def _lose(world: StageWorld, actor: Actor) -> None:
    world.play_sound(actor, stock="timeover")
    if actor.has_role("lose"):
        actor.traits.death |= PLAYS_DEATH | (FALLS_FIRST if actor.is_in_air else 0)
    world.deal_all_health(actor, "lose" if actor.has_role("lose") else "timeover")
