"""Scenes, and the screens for a completed stage and for the game over."""

from typing import Final

from engine.model.base import Id
from engine.model.gif import frame_ends
from engine.model.sets import GAME_OVER_SCENE, Phase, SceneAnimation, SceneMusic
from engine.sim.stage import keys
from engine.sim.stage.players import add_score
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld

_POINTS_A_TICK: Final = 10
_WAIT_AFTER_COUNT: Final = 4 * SECOND
_GAME_OVER_TICKS: Final = 8 * SECOND
_TICKS_BETWEEN_BEEPS: Final = 16


def set_music(world: StageWorld, track: Id, offset: int = 0, loops: bool = False) -> None:
    world.memory.scenery.play_music(track, offset, loops)


def begin_scene(world: StageWorld, scene: Id, phase: Phase) -> bool:
    """Begin a scene, and return whether it has anything to show."""
    world.begin_phase(phase)
    progress = world.progress
    progress.scene, progress.cue, progress.is_closing = scene, -1, False
    return _next_animation(world)


def update_scene(world: StageWorld) -> None:
    """Go on to the scene's next animation once this one has ended, or a button has skipped it."""
    progress, shown = world.progress, shown_animation(world)
    if shown is not None and not shown.cannot_skip and _is_any_button_pressed(world):
        progress.is_closing = not shown.skips_alone
    elif shown is not None and world.now < progress.phase_until:
        return
    if not _next_animation(world):
        progress.is_phase_over = True
        for pad in world.pads:
            pad.forget_keys()


def shown_animation(world: StageWorld) -> SceneAnimation | None:
    progress = world.progress
    scene = world.project.scenes.get(progress.scene)
    cue = scene.cues[progress.cue] if scene and 0 <= progress.cue < len(scene.cues) else None
    return cue if isinstance(cue, SceneAnimation) else None


def _next_animation(world: StageWorld) -> bool:
    """Run the cues up to the next animation that can be shown. Return False if there is none."""
    progress = world.progress
    scene = world.project.scenes.get(progress.scene)
    cues = scene.cues if scene else ()
    for place in range(progress.cue + 1, len(cues)):
        cue = cues[place]
        if isinstance(cue, SceneMusic):
            if not (progress.is_closing and cue.file):
                set_music(world, cue.file, cue.offset, cue.loops)
        elif not progress.is_closing and (ticks := _length_of(world, cue)) >= 0:
            progress.cue, progress.phase_until = place, ticks
            world.restart_clock()
            return True
    return False


def _length_of(world: StageWorld, cue: SceneAnimation) -> int:
    """Return an animation's ticks, or -1 for a video or a missing file, which are left out."""
    asset = None if cue.is_video else world.project.assets.get(cue.file)
    ends = frame_ends(asset) if asset else ()
    return ends[-1] * SECOND // 100 if ends else -1


def begin_complete(world: StageWorld) -> None:
    """Begin the screen that counts a stage's bonuses into the scores."""
    world.begin_phase(Phase.COMPLETE)
    set_music(world, "data/music/complete")
    options = world.setting.options
    factor = world.progress.stage_number if options.scales_clear_bonus else 1
    rush_bonus: int = options.rush_bonus if options.rush and options.has_rush_bonus else 0
    for pad in world.pads:
        bonuses = [options.clear_bonus * factor, options.life_bonus * pad.lives]
        pad.bonuses = [*bonuses, rush_bonus * pad.best_rush] if pad.lives > 0 else []


def update_complete(world: StageWorld) -> None:
    """Count ten points a tick, then wait. A button gives all that is left at once."""
    progress, is_counting = world.progress, False
    for pad in world.pads:
        for place, left in enumerate(pad.bonuses):
            if left > 0:
                points = min(left, _POINTS_A_TICK)
                pad.bonuses[place], is_counting = left - points, True
                add_score(world, pad.number, points)
                break
    if is_counting or not world.now:
        progress.phase_until = world.now + _WAIT_AFTER_COUNT
    if is_counting and not world.now % _TICKS_BETWEEN_BEEPS:
        world.play_stock_sound("beep")
    if world.now > progress.phase_until or _is_any_button_pressed(world):
        progress.is_phase_over = True
        for pad in world.pads:
            for place, left in enumerate(pad.bonuses):
                if left > 0:
                    pad.bonuses[place] = 0
                    add_score(world, pad.number, left)


def begin_game_over(world: StageWorld) -> None:
    """Begin the module's game over scene, or else the plain words."""
    set_music(world, "data/music/gameover")
    if not begin_scene(world, GAME_OVER_SCENE, Phase.GAME_OVER):
        world.progress.scene = ""


def update_game_over(world: StageWorld) -> None:
    if world.progress.scene:
        update_scene(world)
    elif world.now > _GAME_OVER_TICKS or _is_any_button_pressed(world):
        world.progress.is_phase_over = True


def _is_any_button_pressed(world: StageWorld) -> bool:
    return any(pad.pressed & keys.ANY_BUTTON for pad in world.pads)
