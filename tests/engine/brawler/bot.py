"""A player made of a few rules, who only ever presses buttons."""


def buttons_for(world, number=0):
    hero, tick = world.memory.pads[number].actor, world.state.tick
    if hero is None:
        return set()
    left, width = world.memory.camera_x, world.stage.screen[0]
    foes = [
        it
        for it in world.actors()
        if it.side in ("enemy", "obstacle")
        and not it.is_dead
        and left - 30 < it.x < left + width + 30
        and (it.side == "enemy" or (abs(it.x - hero.x) < 45 and abs(it.z - hero.z) < 15))
    ]
    held = set()
    if foe := min(foes, key=lambda it: (it.is_down, abs(it.x - hero.x)), default=None):
        across, deeper = foe.x - hero.x, foe.z - hero.z
        if abs(across) > 40 or across * hero.facing < 0:
            held.add("right" if across > 0 else "left")
        if abs(deeper) > 4:
            held.add("down" if deeper > 0 else "up")
        if abs(across) <= 55 and abs(deeper) < 10 and not foe.is_down and tick % 8 < 4:
            held.add("attack")
    else:
        held.add("left" if world.stage.runs_left else "right")
    way = ("right" in held) - ("left" in held)
    if world.terrain.floor_at(hero.x + 8 * way, 0, hero.z) != hero.floor and tick % 4 < 2:
        held.add("jump")
    return held


def play_through(world, seconds=600):
    """Gives the events, tick by tick, until the stage ends or the last life is lost."""
    for _ in range(seconds * world.rules.tick_rate):
        if world.state.ended or not world.memory.pads[0].actor:
            return
        yield world.step(buttons_for(world))
