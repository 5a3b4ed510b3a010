"""A rule set's declared frame features are exactly those that change how it plays."""

from typing import get_args

import pytest
from msgspec.structs import replace

from editor.checks.objects import features, problems_of
from editor.render.live_stage import draw_running_stage
from engine.game.rulesets import ROOM_RULE_SETS, why_not_run
from engine.game.stage import StageGame
from engine.model import commands as do
from engine.model.animation import (
    Animation,
    Attack,
    Box,
    Cue,
    Frame,
    Jump,
    Loop,
    Motion,
    Platform,
    Sprite,
    Style,
)
from engine.model.base import Table
from engine.model.cues import ROLL
from engine.model.effects import BUBBLES, END_LEVEL, STOMP, TURN_ROUND
from engine.model.explorer import Hands
from engine.model.features import FIELD_FEATURES, feature_of
from engine.model.features import FrameFeature as F
from engine.model.fighter import Cancel, FollowUp, Reach
from engine.play import play
from engine.rules import RULE_SETS
from tests.builders import item, project, room
from tests.engine.brawler.arena import Arena, animation, figure, jab, spawn, street
from tests.small import small

EVERYWHERE = Box(-3000, 3000, 0, 900, -900, 900)


def fields(**changes):
    return lambda animation: replace(animation, **changes)


def frames(change):
    return lambda animation: replace(animation, frames=tuple(map(change, animation.frames)))


def command(added):
    return frames(lambda it: replace(it, commands=(*it.commands, added)))


def attacks(**changes):
    return frames(lambda it: replace(it, attacks=tuple(replace(a, **changes) for a in it.attacks)))


def mirrored(frame):
    if not isinstance(frame.picture, Sprite):
        return frame
    return replace(frame, picture=replace(frame.picture, style=Style(mirrored=True)))


USES = {
    F.CORE: [
        command(do.Shift(forward=3)),
        command(do.Launch(9)),
        command(do.Quake()),
        command(do.PlaySound("bang")),
        command(do.Effect(TURN_ROUND)),
        frames(lambda it: replace(it, motion=Motion(forward=3))),
        attacks(damage=7),
        fields(loop=Loop(0, 1)),
    ],
    F.SPEED: [fields(speed=9), fields(acceleration=2)],
    F.CUES: [fields(cues=(Cue(ROLL.name, (5,)),))],
    F.EFFECTS: [command(do.Effect(it)) for it in (STOMP, BUBBLES, END_LEVEL)],
    F.FREE_HANDS: [command(do.FreeHands())],
    F.DEACTIVATE: [command(do.Deactivate())],
    F.SIDEWAYS_JUMP: [
        lambda it: replace(
            it,
            jumpframe=it.jumpframe
            and replace(it.jumpframe, launch=replace(it.jumpframe.launch, right=2)),
        )
    ],
    F.BOUNCE: [fields(bounce=1.5)],
    F.HEIGHT: [fields(height=900)],
    F.HITS_ONE: [fields(hits_one=True)],
    F.COST: [fields(cost=5, paid_in=2)],
    F.AI_RANGE: [fields(reach=Reach(forward=(900, 901)))],
    F.FOLLOW_UP: [fields(follow_up=FollowUp("attack3"))],
    F.CANCELS: [fields(cancels=(Cancel(("jump",), "attack3", 0, 99),))],
    F.ATTACK_SETTINGS: [attacks(knockdown=9), attacks(pause=40), attacks(painless=True)],
    F.DRAW_METHOD: [frames(mirrored)],
    F.SHOOT: [command(do.Shoot("crate"))],
    F.WIELD: [command(do.Wield(1))],
    F.SCRIPT: [command(do.Script('changeentityproperty getlocalvar("self") "health" 7'))],
}


def changed(obj, use):
    return replace(obj, animations=obj.animations.put(*map(use, obj.animations)))


def played(world, holds):
    """Return all that a player could notice of a run."""
    seen = []
    for ticks, *buttons in holds:
        for _ in range(ticks):
            seen.append(world.step(set(buttons)))
            for it in world.state.entities.values():
                seen.append(
                    (it.x, it.y, it.z, it.yaw, it.object.id, it.animation.id, it.frame, it.health)
                )
    return seen


def in_rooms(rules, use):
    """The hero is bitten by a wolf, rolls and jumps."""
    game = project(room(". . . . . .\n" * 3), item("hero", (2, 2)), item("wolf", (4, 2), bits=31))
    objects = game.objects.put(*(changed(game.objects[it], use) for it in ("hero", "wolf")))
    world = play(replace(game, objects=objects), "level")
    seen = played(world, [(40,), (40, "roll"), (30, "jump")])
    world.state.hero.explorer.hands = Hands.BUSY
    return seen, played(world, [(1,)]), world.state.hero.explorer.hands


def on_stage(rules, use):
    """Ada jabs two thugs at once, jumps under a platform, and makes a special move."""
    leap = animation("ada", "jump", jumpframe=Jump(0, launch=do.Launch(4)))
    ada = changed(
        figure("ada", leap, jab(box=Box(0, 90, 0, 90)), weapons=("thug",), bounces=True), use
    )
    roof = figure("crate", id="roof", behaviour="panel")
    brute = changed(figure("thug", id="brute", health=500), use)
    others = (
        spawn("thug"),
        spawn("thug", x=136, z=201, alias="twin"),
        spawn("brute", x=20),
        spawn("roof", x=100, y=120),
    )
    world = Arena(
        rules, ada, changed(roof, frames(lambda it: replace(it, platform=ROOF))), brute, *others
    ).world
    seen = played(world, [(30,), (4, "attack"), (10,), (4, "jump"), (80,), (4, "jump"), (200,)])
    seen += played(Arena(rules, ada).world, [(10,), (4, "attack2"), (4,)])
    return seen, draw_running_stage(StageGame(world)).tobytes()


ROOF = Platform(-500, 100, 0, 0, 1000, 1000, 200, 10)
BASELINES = {}


@pytest.mark.parametrize("feature", F, ids=lambda it: it.name)
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_feature_changes_the_game_if_and_only_if_it_is_declared(rules, feature):
    run = in_rooms if rules in ROOM_RULE_SETS else on_stage
    if rules not in BASELINES:
        BASELINES[rules] = run(rules, fields())
    for use in USES[feature]:
        has_effect = run(rules, use) != BASELINES[rules]
        assert has_effect == (feature in RULE_SETS[rules].features), USES[feature].index(use)


def test_every_field_and_command_belongs_to_a_feature():
    assert {kind.__name__ for kind in FIELD_FEATURES} >= {"Animation", "Frame", "Attack"}
    for kind, declared in FIELD_FEATURES.items():
        assert declared.keys() == set(kind.__struct_fields__)
    blanks = [kind(*[0] * len(kind.__struct_fields__)) for kind in get_args(do.Command)]
    used = {*map(feature_of, [*blanks, do.Effect(1), do.Effect(3)])}
    assert used | {it for each in FIELD_FEATURES.values() for it in each.values()} == set(F)
    assert set(F) == {it for each in RULE_SETS.values() for it in each.features}


@pytest.mark.parametrize("feature", F, ids=lambda it: it.name)
@pytest.mark.parametrize("rules", ["tr1", "openbor-4"])
def test_an_ignored_feature_is_a_problem_and_its_fix_removes_only_that(rules, feature):
    ada = street().objects["ada"]
    plain = Animation(
        "a", "a", jumpframe=Jump(0), frames=(Frame(Sprite(""), attacks=(Attack(EVERYWHERE),)),)
    )
    for use in USES[feature]:
        obj = replace(ada, animations=Table([use(plain)]))
        problems = features.check(obj, rules)
        if why_not_run(rules, feature):
            (problem,) = problems
            assert problem.message == f"Ada, a: the {rules} rules do not run {feature}."
            assert problem.fix.change(obj).animations["a"] == plain
        else:
            assert problems == []


def test_check_lists_a_projectile_in_rooms_until_it_is_fixed():
    def listed(game):
        return [it for it in problems_of(game, game.objects["wolf"]) if "do not run" in it.message]

    game = small("tomb")
    shooting = changed(game.objects["wolf"], command(do.Shoot()))
    game = replace(game, objects=game.objects.put(shooting))
    assert len(listed(game)) == len(shooting.animations)
    for problem in listed(game):
        game = problem.apply_fix(game)
    assert not listed(game)
