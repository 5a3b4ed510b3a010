"""The built-ins and `openborvariant` names for the game round the stages."""

from collections.abc import Callable
from typing import Final, final

from msgspec.structs import replace

from engine.behaviours.builtins.arguments import world_of
from engine.behaviours.builtins.properties import (
    Computed,
    Derived,
    Integer,
    Property,
    ReadOnly,
    Switch,
    of_world,
)
from engine.model.project import sets_of
from engine.model.sets import LevelSet, Phase, SkipSelectStep, StageStep
from engine.script.builtins.arguments import integer_at, text_at, value_at, wrong_argument
from engine.script.builtins.table import Entry
from engine.script.constants import fixed_constants
from engine.script.errors import ScriptError
from engine.script.machine import Machine
from engine.script.values import Value
from engine.sim.stage.progress import FINISH, GAME_OVER, MAIN_MENU, QUIT, SetProgress
from engine.sim.stage.world import StageWorld

_MOST_SETS: Final = 1000


@final
class SetHandle:
    """A script's pointer to a set."""

    def __init__(self, number: int) -> None:
        self.number = number


_HANDLES: Final = [SetHandle(number) for number in range(_MOST_SETS)]


def _progress(machine: Machine) -> SetProgress:
    return world_of(machine).progress


def _request(machine: Machine, ending: int) -> None:
    progress = _progress(machine)
    progress.request = max(progress.request, ending)


def _jump_to_branch(machine: Machine, args: list[Value]) -> Value:
    _progress(machine).branch = text_at(args, 0)
    if len(args) > 1 and integer_at(args, 1):
        _request(machine, FINISH)
    return None


def _finish_level(machine: Machine, args: list[Value]) -> Value:
    _request(machine, FINISH)
    return None


def _game_over(machine: Machine, args: list[Value]) -> Value:
    _request(machine, GAME_OVER)
    return None


def _go_to_main_menu(machine: Machine, args: list[Value]) -> Value:
    if args and integer_at(args, 0) & 1:
        progress = _progress(machine)
        progress.level_set = replace(progress.level_set, skips_game_over=True)
    _request(machine, MAIN_MENU)
    return None


def _shut_down(machine: Machine, args: list[Value]) -> Value:
    """End the game. With a status that is not 0, scripts use it to report their own errors."""
    if args and integer_at(args, 0):
        reason = text_at(args, 1).strip() if len(args) > 1 else f"status {integer_at(args, 0)}"
        raise ScriptError(f"the script shuts the game down: {reason}")
    _request(machine, QUIT)
    return None


def _play_game(machine: Machine, args: list[Value]) -> Value:
    progress = _progress(machine)
    progress.next_set = max(integer_at(args, 0), 0) if args else 0
    progress.keeps_players = len(args) > 1 and integer_at(args, 1) == 2
    _request(machine, FINISH)
    return None


def _get_set_handle(machine: Machine, args: list[Value]) -> Value:
    number = integer_at(args, 0)
    return _HANDLES[number] if 0 <= number < min(_count_sets(machine), _MOST_SETS) else None


def _count_sets(machine: Machine) -> int:
    return len(machine.project.sets) or 1


_SET_PROPERTIES: Final[dict[str, Callable[[LevelSet], Value]]] = {
    "COMPLETE_FLAG": lambda it: it.needs_completions,
    "COMPLETE_SKIP": lambda it: int(it.skips_complete),
    "CONTINUE_SCORE_TYPE": lambda it: it.continue_score,
    "CREDITS": lambda it: it.credits,
    "GAME_OVER_SKIP": lambda it: int(it.skips_game_over),
    "HOF_DISABLE": lambda it: int(it.skips_hall_of_fame),
    "LEVELSET_COUNT": lambda it: len(it.steps),
    "LIVES": lambda it: it.lives,
    "MP_RECOVER_TYPE": lambda it: it.energy_recovery,
    "MUSIC_FADE_TIME": lambda it: it.fade,
    "MUSIC_OVERLAP": lambda it: int(it.overlaps_music),
    "NAME": lambda it: it.name,
    "PLAYER_MAX": lambda it: it.max_players,
    "SAVE_TYPE": lambda it: it.saves,
    "SELECT_DISABLE": lambda it: int(_skips_select(it)),
    "SELECT_NO_SAME": lambda it: int(it.bars_same_fighter) + 2 * int(it.bars_same_remap),
}


def _skips_select(level_set: LevelSet) -> bool:
    return any(isinstance(it, SkipSelectStep) and not it.players for it in level_set.steps[:1])


def _get_set_property(machine: Machine, args: list[Value]) -> Value:
    handle, sets = value_at(args, 0), sets_of(machine.project)
    if not isinstance(handle, SetHandle) or handle.number >= len(sets):
        raise wrong_argument(args, 0, "a set")
    wanted, constants = integer_at(args, 1), fixed_constants()
    for name, read in _SET_PROPERTIES.items():
        if constants[f"SET_PROPERTY_{name}"] == wanted:
            return read(sets[handle.number])
    machine.note_unsupported(f"the set property {wanted}")
    return None


GAME_BUILTINS: Final[dict[str, Entry]] = {
    "jumptobranch": _jump_to_branch,
    "finishlevel": _finish_level,
    "gameover": _game_over,
    "gotomainmenu": _go_to_main_menu,
    "shutdown": _shut_down,
    "playgame": _play_game,
    "get_set_handle": _get_set_handle,
    "get_set_property": _get_set_property,
}


def _screen(phase: Phase, name: str) -> Property[StageWorld]:
    """Return the variant that is a screen's `IN_SCREEN_` bit while it is shown, and else 0."""
    bit = fixed_constants()[f"IN_SCREEN_{name}"]
    return of_world(lambda it: bit if it.progress.phase == phase else 0)


def _switch_of_set(field: str) -> Property[StageWorld]:
    def write(world: StageWorld, owner: object, is_on: int) -> None:
        world.progress.level_set = replace(world.progress.level_set, **{field: is_on != 0})

    return Derived(lambda it, _: int(getattr(it.progress.level_set, field)), write)


def _set_branch(world: StageWorld, owner: object, args: list[Value], at: int) -> None:
    name = value_at(args, at)
    world.progress.branch = name if isinstance(name, str) else ""


def _current_branch(world: StageWorld) -> Value:
    step = world.progress.current_step()
    return (step.branch or None) if step and world.progress.phase == Phase.STAGE else None


def _background_height(world: StageWorld) -> Value:
    step = world.progress.current_step()
    given = step.background_height if isinstance(step, StageStep) else 0
    return given or world.stage.far


_NEVER: Final = (
    *("in_button_config", "in_cheat_options", "in_control_options", "in_enginecreditsscreen"),
    *("in_halloffamescreen", "in_load_game", "in_menuscreen", "in_new_game", "in_options"),
    *(
        "in_sound_options",
        "in_start_game",
        "in_system_options",
    ),
    *("in_video_options", "game_paused", "pause"),
)
"""OpenBOR's menus are never shown, and no script runs while the editor has paused the game."""

GAME_VARIANTS: Final[dict[str, Property[StageWorld]]] = {
    **dict.fromkeys(_NEVER, of_world(lambda _: 0)),
    "in_level": of_world(lambda it: int(it.progress.phase == Phase.STAGE)),
    "in_titlescreen": _screen(Phase.TITLE, "TITLE"),
    "in_selectscreen": _screen(Phase.SELECT, "SELECT"),
    "in_showcomplete": _screen(Phase.COMPLETE, "SHOW_COMPLETE"),
    "in_gameoverscreen": _screen(Phase.GAME_OVER, "GAME_OVER"),
    "background_height": of_world(_background_height),
    "branchname": Computed(lambda it, _owner, _args, _at: it.progress.branch, _set_branch),
    "current_branch": of_world(_current_branch),
    "current_level": ReadOnly("progress.step"),
    "current_scene": of_world(lambda it: it.progress.scene or None),
    "current_set": ReadOnly("progress.set_number"),
    "current_stage": Integer("progress.stage_number"),
    "levels_count": of_world(lambda it: len(it.progress.level_set.steps)),
    "maxplayers": ReadOnly("progress.max_players"),
    "nogameover": _switch_of_set("skips_game_over"),
    "nohof": _switch_of_set("skips_hall_of_fame"),
    "noshowcomplete": _switch_of_set("skips_complete"),
    "nojoin": Switch("memory.can_join", 0),
    "sets_count": of_world(lambda it: _count_sets(it.scripts)),
    "skiptoset": Integer("progress.first_set"),
    "slowmotion": Integer("progress.slow_motion"),
    "slowmotion_duration": Integer("progress.slow_pauses"),
}
