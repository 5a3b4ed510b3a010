"""The starter hero.

Its animation lengths, speeds and state changes give the distances and times measured from the
game's heroine, so that a jump or a timed door is as hard here as there.
"""

from engine.model.base import Table
from engine.model.explorer import HERO_STATE_NAMES, HeroState
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.models.hero.body import HERO, SHOULDERS
from samples.workshop.models.hero.crawling import crawling_animations
from samples.workshop.models.hero.ground import ground_animations
from samples.workshop.models.hero.interactions import interaction_animations
from samples.workshop.models.hero.jumps import jump_animations
from samples.workshop.models.hero.ladders import ladder_animations
from samples.workshop.models.hero.ledges import ledge_animations
from samples.workshop.models.hero.monkey_swing import monkey_swing_animations
from samples.workshop.models.hero.run import run_animations
from samples.workshop.models.hero.somersaults import somersault_animations
from samples.workshop.models.hero.sprint import sprint_animations
from samples.workshop.models.hero.swim import swim_animations
from samples.workshop.models.hero.wading import wading_animations
from samples.workshop.models.hero.walk import walk_animations


def hero() -> Object:
    groups = (
        ground_animations,
        run_animations,
        walk_animations,
        jump_animations,
        ledge_animations,
        swim_animations,
        interaction_animations,
        wading_animations,
        ladder_animations,
        somersault_animations,
        crawling_animations,
        sprint_animations,
        monkey_swing_animations,
    )
    animations = Table([animation for group in groups for animation in group()])
    # The roll in the air is only a goal.
    states = sorted({HeroState.AIR_ROLL, *(each.state for each in animations)})
    return Object(
        "hero",
        "Hero",
        "explorer",
        health=1000,
        mechanism=Mechanism(
            damage=1, partner="pistols", sound="shot", arms=SHOULDERS, flame="flame"
        ),
        states={int(number): HERO_STATE_NAMES[number] for number in states},
        bones=HERO.bones,
        animations=animations,
    )
