"""CSV traces of runs on a stage, in OpenBOR's conventions."""

import argparse
from collections.abc import Mapping, Sequence
from functools import lru_cache

from editor.cli.arguments import UsageError
from editor.cli.scenario import Scenario, Traces, play_scenario, read_scenario
from editor.terminal import printable
from engine.game.start import start_stage
from engine.game.views import (
    ActorView,
)
from engine.model.buttons import STAGE_BUTTONS
from engine.model.project import Project
from engine.model.recording import Setup
from engine.model.stage import Stage

_COLUMNS = "tick,id,entity,x,z,altitude,base,vx,vz,toss,anim,frame,health,facing,animating"


class _StageScenario(Scenario):
    player: str | None = None
    player2: str | None = None
    player3: str | None = None
    player4: str | None = None
    seed: int | None = None


def run_on_stage(
    project: Project,
    stage: Stage,
    options: argparse.Namespace,
    traces: Traces,
    labels: Mapping[str, str],
) -> int:
    """Play a scenario until it or the stage ends, and return the number of ticks with tick 0."""
    if options.item_trace:
        raise UsageError("--item-trace is for rooms; on a stage, --trace has every entity")
    scenario = read_scenario(options, _StageScenario, STAGE_BUTTONS)
    by_name = {**labels, **{obj.name.lower(): obj.id for obj in project.objects}}
    named = [
        name
        for name in (scenario.player, scenario.player2, scenario.player3, scenario.player4)
        if name
    ]
    players = [
        name if name in project.objects else by_name.get(name.lower(), name) for name in named
    ]
    setup = Setup(stage.id, options.rules or "", players=tuple(players))
    write = traces.main

    def trace(tick: int, actors: Sequence[ActorView], camera_x: float) -> None:
        assert write is not None
        camera = [_format_float(camera_x)] * bool(players)
        write([tick, *_row(actor), *camera] for actor in actors)

    if write:
        write([_COLUMNS.split(",") + ["camera_x"] * bool(players)])
    watch = trace if write and scenario.ticks != 0 else None
    game = start_stage(project, setup, scenario.buttons(0), scenario.seed, watch)
    if not (length := scenario.length(game)):
        return 0
    play_scenario(game, scenario, length - 1, None, stop_at_end=True)
    return game.tick + 1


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
