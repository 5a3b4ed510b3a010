"""The street's recorded tests: their inputs and expectations."""

from collections.abc import Iterator
from itertools import groupby, islice

from engine.model.project import Project
from engine.model.recording import Defeats, Ends, Mark, Reaches, Setup, Survives
from engine.play import begin
from engine.sim.stage.actor import Actor
from engine.sim.stage.flags import ENEMY
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld
from samples.workshop.recordings import hold, with_recording
from samples.workshop.street.bot import StreetBot

_MAX_TICKS = 300 * SECOND


def with_recordings(project: Project) -> Project:
    return _with_trench_jump(_with_whole_run(project))


def _with_trench_jump(project: Project) -> Project:
    setup = Setup("street", players=("ada",), scrolled=900)
    run_up = [hold(20), hold(10, "right"), hold(10), hold(56, "right")]
    leap = [hold(10, "right", "jump"), hold(194)]
    landing = Reaches(300, (1210, 0, 204), 20, landed=True)
    return with_recording(project, "Over the trench", setup, run_up + leap, landing, Survives(300))


def _with_whole_run(project: Project) -> Project:
    setup = Setup("street", players=("ada",))
    world = begin(project, setup)
    assert isinstance(world, StageWorld)
    held: list[set[str]] = []
    marks: dict[str, Mark] = {}
    for buttons in islice(StreetBot(world).play(), _MAX_TICKS):
        held.append(buttons)
        world.step(buttons)
        for milestone, mark in _expectations(world):
            marks.setdefault(milestone, mark)
    assert world.state.ended, "The bot did not finish the stage."
    holds = [hold(len([*ticks]), *buttons) for buttons, ticks in groupby(held)]
    end = len(held)
    return with_recording(
        project, "Start to finish", setup, holds, *marks.values(), Survives(end), Ends(end)
    )


def _expectations(world: StageWorld) -> Iterator[tuple[str, Mark]]:
    """Yield named expectations that hold now, each due one to two seconds later."""
    due, hero = (world.state.tick // SECOND + 2) * SECOND, world.state.hero
    assert isinstance(hero, Actor)
    for enemy in world.index.members(ENEMY):
        if enemy.is_dead and enemy.entry:
            yield enemy.name, Defeats(due, enemy.name)
    if hero.y > 0 and not hero.is_in_air:
        place = (round(hero.x), round(hero.y), round(hero.z))
        yield "hoist" if hero.motion.platform else "dock", Reaches(due, place, 8, landed=True)
