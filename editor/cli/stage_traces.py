"""CSV traces of runs on a stage, in OpenBOR's conventions."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from editor.cli.arguments import UsageError
from editor.cli.scenario import Scenario, Traces, play_scenario, read_scenario
from editor.terminal import print_error, printable
from engine.game.stage import StageGame
from engine.game.start import start_stage
from engine.game.views import (
    ActorView,
)
from engine.model.base import Id
from engine.model.buttons import STAGE_BUTTONS
from engine.model.project import Project, sets_of
from engine.model.recording import Setup
from engine.model.sets import LevelSet, Phase

_COLUMNS = "tick,id,entity,x,z,altitude,base,vx,vz,toss,anim,frame,health,facing,animating"


class _StageScenario(Scenario):
    player: str | None = None
    player2: str | None = None
    player3: str | None = None
    player4: str | None = None


def set_named(project: Project, name: str) -> LevelSet:
    """Return the set of this name, in any case, or with this number, counted from 1."""
    sets = sets_of(project)
    found = [it for it in sets if it.name.lower() == name.lower()]
    found += [it for number, it in enumerate(sets, 1) if str(number) == name]
    if not found:
        known = ", ".join(it.name for it in sets) or "none"
        raise UsageError(f"{project.name} has no set called {name}. It has: {known}")
    return found[0]


def run_on_stage(
    project: Project,
    setup: Setup,
    options: argparse.Namespace,
    traces: Traces,
    labels: Mapping[str, str],
) -> list[str]:
    """Play a scenario until it ends or the stage or the set does, and return what to print."""
    if options.item_trace:
        raise UsageError("--item-trace is for rooms; on a stage, --trace has every entity")
    scenario = read_scenario(options, _StageScenario, STAGE_BUTTONS)
    setup = replace(setup, players=_players_of(project, scenario, labels))
    write, game = traces.main, None
    has_stages = setup.level_set is not None
    has_camera = has_stages or bool(setup.players)

    def trace(tick: int, actors: Sequence[ActorView], camera_x: float) -> None:
        assert write is not None
        more = [_format_float(camera_x)] * has_camera
        if has_stages:
            more.append(_csv_safe(game.stage.id if game else setup.level))
        write([tick, *_row(actor), *more] for actor in actors)

    if write:
        write([_COLUMNS.split(",") + ["camera_x"] * has_camera + ["stage"] * has_stages])
    watch = trace if write and scenario.ticks != 0 else None
    game = start_stage(project, setup, scenario.buttons(0), scenario.seed, watch)
    if length := scenario.length(game):
        play_scenario(game, scenario, length - 1, None, stop_at_end=True)
    ticks = game.tick + 1 if length else 0
    for what, place in game.unsupported_uses().items():
        print_error(f"sectorsmith: {place}: Sectorsmith lacks {what}, which gave NULL")
    if not has_stages:
        return [f"Ran {game.stage.name} for {ticks} ticks."]
    return [f"Ran the set {game.progress.level_set.name} for {ticks} ticks.", *_summary(game)]


def _players_of(
    project: Project, scenario: _StageScenario, labels: Mapping[str, str]
) -> tuple[Id, ...]:
    by_name = {**labels, **{obj.name.lower(): obj.id for obj in project.objects}}
    names = [scenario.player, scenario.player2, scenario.player3, scenario.player4]
    while names and not names[-1]:
        names.pop()
    given = (name or "" for name in names)
    return tuple(it if it in project.objects else by_name.get(it.lower(), it) for it in given)


def _summary(game: StageGame) -> Iterator[str]:
    """Yield the stages that a set's run has cleared, where it has stopped, and the scores."""
    progress, stages = game.progress, game.project.stages
    yield f"Cleared: {', '.join(stages[it].name for it in game.cleared) or 'nothing'}."
    yield f"Stopped at: {game.stage.name if progress.phase == Phase.STAGE else progress.phase}."
    for pad in progress.pads():
        if pad.fighter:
            numbers = f"lives {pad.lives}, credits {pad.credits}, score {pad.score}"
            yield f"Player {pad.number + 1}: {pad.fighter.name}, {numbers}."


def _row(actor: ActorView) -> list[object]:
    numbers = (actor.x, actor.z, actor.y, actor.floor, actor.vx, actor.vz, actor.vy)
    return [
        _csv_safe(actor.id.removeprefix("#")),
        _csv_safe(actor.name),
        *map(_format_float, numbers),
        _csv_safe(actor.animation.name),
        actor.frame,
        actor.health,
        actor.facing,
        actor.playback,
    ]


@lru_cache(4096)
def _csv_safe(name: str) -> str:
    """Return the name as one line that a spreadsheet does not run, as it would `=1+1`."""
    name = printable(name)
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def _format_float(value: float) -> str:
    """Format a number with nine digits, which tell any two 32-bit floats apart."""
    return f"{value + 0.0:.9g}"
