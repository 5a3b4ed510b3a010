"""The start and the end of a stage, and what the players carry from one to the next."""

from engine.behaviours.game.screens import set_music
from engine.model.events import EventKind
from engine.model.openbor_enums import Goal
from engine.model.sets import Phase
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.flags import ENEMY, EXIT
from engine.sim.stage.playback import play_role
from engine.sim.stage.progress import GAME_OVER, MAIN_MENU, QUIT
from engine.sim.stage.scroller import catch_up
from engine.sim.stage.spawning import spawn_player
from engine.sim.stage.world import StageWorld


def run_loading_script(world: StageWorld, is_done: bool) -> None:
    world.scripts.run_shared("loading", {"value": 1 if is_done else -1, "max": 1})


def begin_stage(world: StageWorld) -> None:
    """Load the stage that the World has been given, and spawn the players."""
    progress, scripts = world.progress, world.scripts
    if step := progress.current_step():
        progress.take_choices(world.project, step)
    progress.phase = Phase.LOADING
    run_loading_script(world, is_done=False)
    progress.phase = Phase.STAGE
    scripts.load_stage()
    run_loading_script(world, is_done=True)
    if world.memory.scrolled:
        # Before the players come, since an early spawn's script may move them to the entrance.
        catch_up(world)
    for pad in world.pads:
        if pad.lives > 0:
            pad.disabled = pad.pressed = pad.pending = pad.best_rush = 0
            pad.weapon, pad.is_joining, pad.has_played = world.stage.weapon, False, True
            spawn_player(world, pad)
    scripts.run_shared("level")
    scripts.run_shared("levelscript")


def check_end(world: StageWorld) -> None:
    """End a stage that a script has ended, that is lost, or that is won and has no enemy left."""
    progress, memory = world.progress, world.memory
    if progress.request and progress.request in (GAME_OVER, MAIN_MENU, QUIT):
        _take_all_lives(world)
    elif not (progress.request or memory.is_lost or _is_cleared(world)):
        return
    # OpenBOR's clock has moved on by now.
    world.now += 1
    world.scripts.run_shared("endlevel")
    world.scripts.run_shared("endlevelscript")
    world.now -= 1
    has_player = world.setting.goal == Goal.NONE or any(pad.lives > 0 for pad in world.pads)
    memory.is_lost = progress.request >= GAME_OVER or (world.has_party and not has_player)
    if not memory.is_lost:
        memory.is_won, progress.cleared = True, (*progress.cleared, world.stage.id)
        players = [pad.actor for pad in world.pads if pad.actor is not None]
        world.report_of(EventKind.END, players[0].id if players else "", world.stage.id)
    progress.is_phase_over = progress.plays_on
    world.state.ended = not progress.plays_on


def _is_cleared(world: StageWorld) -> bool:
    if not world.memory.is_won:
        return False
    index = world.index
    if world.setting.goal == Goal.ENEMIES and index.has_any(ENEMY) and not index.has_any(EXIT):
        return False
    if not (world.progress.plays_on and world.memory.is_boss_defeated):
        return True
    posing = [pad for pad in world.pads if pad.actor is not None and _pose(world, pad.actor)]
    return not posing


def _pose(world: StageWorld, actor: Actor) -> bool:
    """Have a player play its `victory` once it stands. Return whether the stage waits for that."""
    if actor.is_dead or not actor.has_role("victory"):
        return False
    if actor.clip.role == "victory":
        return bool(actor.animating) and actor.clip.animation.loop is None
    if actor.stance.idling and not actor.is_in_air:
        actor.stop()
        actor.action, actor.stance.idling = Action.FREE, 0
        play_role(world, actor, "victory")
    return True


def _take_all_lives(world: StageWorld) -> None:
    world.credits, world.memory.can_join = 0, False
    for pad in world.pads:
        pad.lives = pad.credits = 0
        if pad.actor is not None and world.progress.request == GAME_OVER:
            world.kill(pad.actor, "LEVEL_GAME_OVER")


def leave_stage(world: StageWorld) -> None:
    """Keep the players' health, MP and best rush, and remove everything from the stage."""
    for pad in world.pads:
        if (actor := pad.actor) is not None:
            pad.spawn_health, pad.spawn_energy = actor.health, actor.energy
            pad.best_rush = actor.combo.best_rush
        pad.weapon = 0
    if not world.progress.level_set.overlaps_music:
        set_music(world, "")
    world.clear_stage()
