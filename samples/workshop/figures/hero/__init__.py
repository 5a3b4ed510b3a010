"""The tomb's hero.

Its animation lengths, speeds and state changes give the distances and times measured from the
game's heroine, so that a jump or a timed door is as hard here as there.
"""

from engine.model.base import Table
from engine.model.explorer import STANCE_NAMES
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.figures.hero.at_a_run import at_a_run
from samples.workshop.figures.hero.at_a_walk import at_a_walk
from samples.workshop.figures.hero.at_ledges import at_ledges
from samples.workshop.figures.hero.at_work import at_work
from samples.workshop.figures.hero.body import HERO, SHOULDERS
from samples.workshop.figures.hero.in_the_air import in_the_air
from samples.workshop.figures.hero.in_water import in_water
from samples.workshop.figures.hero.on_foot import on_foot


def hero() -> Object:
    groups = (on_foot, at_a_run, at_a_walk, in_the_air, at_ledges, in_water, at_work)
    animations = Table([animation for group in groups for animation in group()])
    states = {each.state: STANCE_NAMES[each.state] for each in animations}
    return Object(
        "hero",
        "Hero",
        "explorer",
        health=1000,
        mechanism=Mechanism(damage=1, partner="pistols", sound="shot", arms=SHOULDERS),
        states=dict(sorted(states.items())),
        bones=HERO.bones,
        animations=animations,
    )
