"""What leads back to itself, or is absurdly large, is drawn, played and saved all the same."""

import pytest
from msgspec.structs import replace

from engine.model.animation import Link, Loop
from engine.model.base import Table
from engine.model.commands import Create
from engine.model.mechanism import Mechanism
from engine.model.room import Portal, Side
from engine.model.trigger import ALL_BITS
from engine.play import play
from formats.project.source import ProjectSource
from tests.fuzz.targets import exercise, rooms, street


def with_animations(project, name, change):
    kind = project.objects[name]
    animations = Table(map(change, kind.animations))
    return replace(project, objects=project.objects.put(replace(kind, animations=animations)))


def breeding(project, name, child):
    """Every frame of it creates two of the child."""

    def change(animation):
        commands = (Create(child),) * 2
        frames = tuple(replace(it, delay=1, commands=commands) for it in animation.frames)
        return replace(animation, frames=frames, loop=Loop())

    return with_animations(project, name, change)


def portal_loop():
    level = rooms().levels.first()
    cells = ((1, 1), (2, 1), (3, 1))
    loops = (Portal(side, "a", cells) for side in Side)
    looped = replace(level.rooms["a"], portals=tuple(loops), alternate="a")
    return replace(rooms(), levels=Table([replace(level, rooms=level.rooms.put(looped))]))


def animations_that_never_show_a_frame():
    def change(animation):
        frames = tuple(replace(it, delay=0) for it in animation.frames)
        return replace(animation, frames=frames, next=Link(animation.id, len(frames) + 5))

    return with_animations(with_animations(rooms(), "hero", change), "wolf", change)


def storm_in_rooms():
    return breeding(breeding(rooms(), "hero", "door"), "door", "door")


def emitter_that_fires_emitters():
    level, door = rooms().levels.first(), rooms().objects["door"]
    door = replace(
        door, behaviour="dart emitter", mechanism=Mechanism(working_state=0, partner="door")
    )
    level = replace(level, items=level.items.put(replace(level.items["door"], bits=ALL_BITS)))
    return replace(rooms(), levels=Table([level]), objects=rooms().objects.put(door))


def giants_and_a_far_trigger():
    level = rooms().levels.first()
    triggers = Table(replace(it, cells=((10**9, 10**9),)) for it in level.triggers)
    objects = Table(replace(kind, scale=10**9) for kind in rooms().objects)
    return replace(rooms(), objects=objects, levels=Table([replace(level, triggers=triggers)]))


def endless_depth():
    stage = replace(street().stages.first(), far=-(10**9), near=10**9)
    return replace(street(), stages=Table([stage]))


def storm_on_a_stage():
    return breeding(breeding(street(), "thug", "dust"), "dust", "dust")


@pytest.mark.parametrize(
    "make",
    [
        portal_loop,
        animations_that_never_show_a_frame,
        storm_in_rooms,
        emitter_that_fires_emitters,
        giants_and_a_far_trigger,
        endless_depth,
        storm_on_a_stage,
    ],
)
def test_a_loop_ends(make, tmp_path, opengl):
    project = make()
    exercise(ProjectSource.create(project, tmp_path / "loop").path, ticks=20)
    world = play(project, (project.levels.first() or project.stages.first()).id)
    for _ in range(12):
        world.step()
    assert world.state.tick == 12
    assert len(world.state.entities) <= (510 if project.levels else 5000)
