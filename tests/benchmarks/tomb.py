"""How fast a level of rooms runs."""

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.species import Mood
from engine.model.trigger import ALL_BITS
from engine.play import play
from tests.benchmarks.levels import retail_size
from tests.benchmarks.measure import Figure, milliseconds

TICKS, HUNTERS = 900, 8


def hunted(project, keeps_sleepers=True):
    """The wolves nearest to the hero are awake, and it cannot die of them."""
    level = project.levels.first()
    hero = level.items["item-0"]
    wolves = sorted(
        (item for item in level.items if item.object == "wolf"),
        key=lambda item: (
            (item.position[0] - hero.position[0]) ** 2 + (item.position[2] - hero.position[2]) ** 2
        ),
    )
    awake = [replace(wolf, bits=ALL_BITS) for wolf in wolves[:HUNTERS]]
    items = level.items.put(*awake) if keeps_sleepers else Table([hero, *awake])
    tough = replace(project.objects["hero"], health=10**9)
    level = replace(level, items=items, triggers=Table())
    return replace(project, levels=Table([level]), objects=project.objects.put(tough))


def run(world):
    """The hero runs in circles, so that the hunters keep searching."""
    for tick in range(TICKS):
        world.step({"forward", "left"} if tick % 60 < 20 else {"forward"})
    moods = [wolf.ai.mood for wolf in world.state.active.values()]
    assert moods == [Mood.ATTACK] * HUNTERS, moods


def ticks_a_second(project):
    return TICKS * 1000 / milliseconds(run, repeat=7, prepare=lambda: play(project, "level"))


def figures(times):
    retail = retail_size(times)
    yield Figure("8 creatures hunting", ticks_a_second(hunted(retail)), "ticks/s", at_least=1500)
    alone = ticks_a_second(hunted(retail, keeps_sleepers=False))
    yield Figure("The same without the sleeping items", alone, "ticks/s")
