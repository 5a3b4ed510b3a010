"""The street's recorded tests: their inputs and expectations."""

from collections.abc import Hashable, Iterator, Set
from itertools import chain, groupby, islice, repeat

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
_POUNCE = ("hits with", "freespecial2")
_WAITS = range(0, 5 * SECOND, 10)
"""How long the bot may stand still at first. Each wait gives the enemies other random numbers."""


def with_recordings(project: Project) -> Project:
    project = _with_bots_run(project, "Start to finish", "street", _street_highlights(project))
    return _with_bots_run(_with_trench_jump(project), "Along the pier", "pier", {_POUNCE})


def _street_highlights(project: Project) -> set[Hashable]:
    """Return the `happenings` that a run of the first stage must show."""
    moves = project.objects["ada"].animations
    return {
        *(("Ada", it.name) for it in moves),
        *(("hits with", it.name) for it in moves if any(frame.attacks for frame in it.frames)),
        *((name, "hit", "Ada") for name in ("Thug", "Bottle", "Foreman")),
        *(("Foreman", move) for move in ("freespecial", "freespecial2", "special2")),
        ("Slinger", "attack2"),
        ("rides over", "the hole"),
    }


def happenings(world: StageWorld, buttons: Set[str]) -> Iterator[Hashable]:
    """Play one tick, and yield what a player would see."""
    before, events = world.actors(), world.step(buttons)
    ada, names = world.state.hero, {it.id: it.object.name for it in (*before, *world.actors())}
    assert ada
    yield from ((it.object.name, it.animation.name) for it in world.actors())
    for event in events:
        yield names.get(event.entity), event.kind, names.get(event.subject)
        if event.kind == "hit" and event.entity == ada.id:
            yield "hits with", ada.animation.name
    if ada.floor and not ada.is_in_air:
        yield "stands on", ada.motion.platform.name if ada.motion.platform else "a wall"
    if ada.motion.platform and world.terrain.has_hole(ada.x, ada.z):
        yield "rides over", "the hole"
    for enemy in world.index.members(ENEMY):
        if enemy.animation.name == "fall" and enemy.frame == 2 and enemy.vy > 0:
            yield "bounces", "in dust" if "Dust" in names.values() else "cleanly"


def _with_trench_jump(project: Project) -> Project:
    setup = Setup("street", players=("ada",), scrolled=900)
    run_up = [hold(20), hold(10, "right"), hold(10), hold(56, "right")]
    leap = [hold(10, "right", "jump"), hold(194)]
    landing = Reaches(300, (1210, 0, 204), 20, landed=True)
    return with_recording(project, "Over the trench", setup, run_up + leap, landing, Survives(300))


def _with_bots_run(project: Project, name: str, stage: str, highlights: Set[Hashable]) -> Project:
    """Add the bot's first run that ends the stage on one life, and shows all the highlights."""
    setup = Setup(stage, players=("ada",))
    for wait in _WAITS:
        world = begin(project, setup)
        assert isinstance(world, StageWorld)
        held, seen, marks = list[set[str]](), set[Hashable](), dict[str, Mark]()
        for buttons in islice(chain(repeat(set(), wait), StreetBot(world).play()), _MAX_TICKS):
            held.append(buttons)
            seen.update(happenings(world, buttons))
            for milestone, mark in _expectations(world):
                marks.setdefault(milestone, mark)
        if world.state.ended and seen >= highlights:
            holds = [hold(len([*ticks]), *buttons) for buttons, ticks in groupby(held)]
            ending = Survives(len(held)), Ends(len(held))
            return with_recording(project, name, setup, holds, *marks.values(), *ending)
    raise AssertionError(f"The bot did not finish the {stage} with all its highlights.")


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
