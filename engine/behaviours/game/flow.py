"""Playing through a set: the start and end of each tick, and which step follows which."""

from typing import Final

from engine.behaviours.game import screens, stages
from engine.behaviours.game.choosing import take_first_remap
from engine.behaviours.game.joining import spend_credit, update_joining
from engine.behaviours.game.selecting import begin_select, skip_select, update_select
from engine.model.openbor_enums import Goal
from engine.model.project import sets_of, stage_for
from engine.model.sets import Phase, SceneStep, SelectStep, SkipSelectStep, StageStep
from engine.sim.stage import steps
from engine.sim.stage.players import count_down, read_pads, run_key_scripts, run_time_script
from engine.sim.stage.progress import NO_SET, QUIT
from engine.sim.stage.world import StageWorld

_IN_STAGE: Final = Phase.STAGE


def begin_tick(world: StageWorld) -> None:
    """Begin whatever is next in the set, and run all of a tick that comes before the actors."""
    progress = world.progress
    world.now = world.state.tick - world.memory.started_at
    world.scripts.new_tick()
    if not world.state.tick:
        _begin_run(world)
    elif progress.is_phase_over:
        _go_on(world)
    if progress.phase is not _IN_STAGE:
        _update_screen(world)
        return
    steps.begin_tick(world)
    if world.has_party:
        count_down(world)
        if world.setting.goal != Goal.NONE:
            update_joining(world)
            run_time_script(world)


def end_tick(world: StageWorld) -> None:
    """Run the scripts that draw, and see whether the stage has ended."""
    if world.progress.phase is _IN_STAGE:
        steps.end_tick(world)
        if not world.state.ended:
            stages.check_end(world)
    elif world.setting.options.always_update and not world.state.ended:
        world.scripts.run_shared("updated")


def _begin_run(world: StageWorld) -> None:
    progress = world.progress
    from_start, progress.phase = progress.is_before_step, Phase.LOADING
    world.scripts.load_game()
    stages.run_loading_script(world, is_done=False)
    stages.run_loading_script(world, is_done=True)
    if from_start and not any(pad.object for pad in world.pads):
        _pass_title(world)
    _pay_for_players(world)
    if from_start:
        progress.rewind_set()
        screens.set_music(world, "")
        _begin_set(world, chooses=not any(pad.object for pad in world.pads))
    else:
        stages.begin_stage(world)


def _pass_title(world: StageWorld) -> None:
    """Run the update scripts once on OpenBOR's title screen, and obey `skiptoset`.

    A set that it skips to begins with nobody playing, since nobody has chosen it from the menu.
    Modules draw their own title on such a set's first stage, and wait for a player to join.
    """
    progress = world.progress
    if progress.first_set < 0 and world.setting.options.always_update:
        progress.phase = Phase.TITLE
        world.scripts.run_shared("update")
        world.scripts.run_shared("updated")
        progress.phase = Phase.LOADING
    if progress.first_set == progress.set_number:
        world.pads[0].has_played = False


def _pay_for_players(world: StageWorld) -> None:
    """Give the players a set's lives and credits, less the credit that each starts with."""
    world.credits = 0 if world.setting.options.own_credits else world.progress.level_set.credits
    for pad in world.pads:
        pad.was_selected = pad.has_played
        if pad.has_played:
            pad.has_played = False
            spend_credit(world, pad)
            pad.has_played, pad.lives, pad.score = True, world.progress.lives, 0
    chosen = [pad.object for pad in world.pads]
    for pad in world.pads:
        pad.object = ""
    for pad in world.pads:
        pad.object = chosen[pad.number]
        take_first_remap(world, pad)


def _begin_set(world: StageWorld, chooses: bool) -> None:
    progress = world.progress
    world.energy_recovery = progress.level_set.energy_recovery
    progress.is_before_step = chooses and not isinstance(progress.current_step(), SkipSelectStep)
    if progress.is_before_step:
        screens.set_music(world, "data/music/menu", loops=True)
        begin_select(world)
    else:
        _begin_step(world)


def _go_on(world: StageWorld) -> None:
    """Leave a stage or a screen that has ended, and begin what follows it."""
    progress = world.progress
    phase, request, progress.is_phase_over = progress.phase, progress.request, False
    if phase == Phase.STAGE:
        stages.leave_stage(world)
        progress.request = 0
    elif phase == Phase.SELECT:
        world.clear_stage()
        screens.set_music(world, "")
    if request == QUIT or phase == Phase.GAME_OVER:
        _end_game(world, Phase.QUIT if request == QUIT else Phase.LOST)
    elif phase == Phase.STAGE and world.memory.is_lost:
        if progress.level_set.skips_game_over:
            _end_game(world, Phase.LOST)
        else:
            screens.begin_game_over(world)
    elif progress.is_before_step:
        progress.is_before_step = False
        _begin_step(world)
    elif _finish_step(world, has_counted=phase == Phase.COMPLETE):
        _begin_step(world)


def _finish_step(world: StageWorld, has_counted: bool = False) -> bool:
    """Go to the next step. Return False if the screen for a completed stage comes first."""
    progress = world.progress
    step = progress.current_step()
    then = step.then if step else ""
    if then == "next":
        if not (has_counted or progress.level_set.skips_complete):
            screens.begin_complete(world)
            return False
        progress.stage_number += 1
        for pad in world.pads:
            pad.spawn_health = pad.spawn_energy = 0
    progress.step = len(progress.level_set.steps) if then == "end" else progress.step + 1
    return True


def _begin_step(world: StageWorld) -> None:
    """Begin the current step, or the branch's first. Steps that take no time are passed."""
    progress, project = world.progress, world.project
    while progress.next_set == NO_SET and progress.current_step() is not None:
        if progress.branch:
            names = [it.branch.lower() for it in progress.level_set.steps]
            wanted, progress.branch = progress.branch.lower(), ""
            progress.step = names.index(wanted) if wanted in names else progress.step
        step = progress.level_set.steps[progress.step]
        if isinstance(step, StageStep):
            world.enter_stage(stage_for(project, step))
            stages.begin_stage(world)
            return
        progress.take_choices(project, step)
        if isinstance(step, SelectStep):
            if step.music:
                screens.set_music(world, step.music, loops=True)
            begin_select(world)
            return
        if isinstance(step, SceneStep):
            if screens.begin_scene(world, step.scene, Phase.SCENE):
                return
        else:
            skip_select(world)
        if not _finish_step(world):
            return
    _end_game(world, Phase.FINISHED)


def _end_game(world: StageWorld, phase: Phase) -> None:
    """End the run, unless a script has asked for another set."""
    progress, sets = world.progress, sets_of(world.project)
    number, progress.next_set, progress.request = progress.next_set, NO_SET, 0
    screens.set_music(world, "")
    if phase == Phase.QUIT or not 0 <= number < len(sets):
        world.begin_phase(phase)
        world.state.ended = True
        return
    progress.begin_set(number, sets[number])
    if not progress.keeps_players:
        _pay_for_players(world)
    _begin_set(world, chooses=not progress.keeps_players)


def _update_screen(world: StageWorld) -> None:
    progress, scripts = world.progress, world.scripts
    if world.state.ended:
        return
    read_pads(world)
    if world.setting.options.always_update:
        scripts.run_shared("update")
    if scripts.is_used:
        run_key_scripts(world)
    if progress.request == QUIT:
        progress.is_phase_over = True
    elif progress.phase == Phase.SCENE:
        screens.update_scene(world)
    elif progress.phase == Phase.SELECT:
        update_select(world)
    elif progress.phase == Phase.COMPLETE:
        screens.update_complete(world)
    else:
        screens.update_game_over(world)
