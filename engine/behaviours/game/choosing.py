"""Which fighters and remaps a player can choose, on the select screen or as it joins in."""

from engine.model.base import Id
from engine.model.project import listed_objects, on_demand_ids, players_of
from engine.sim.stage import keys
from engine.sim.stage.pads import Pad
from engine.sim.stage.world import StageWorld


def offer_first(world: StageWorld, pad: Pad) -> None:
    """Give a player the first fighter that it can have, or the one that `skipselect` names."""
    if fixed := fixed_fighter(world, pad):
        pad.object = fixed
        take_first_remap(world, pad)
    else:
        pad.object = ""
        _turn_fighter(world, pad, 1)


def fixed_fighter(world: StageWorld, pad: Pad) -> Id:
    """Return the fighter that `skipselect` gives a player, if any."""
    fixed = world.progress.fixed_players
    name = fixed[pad.number] if pad.number < len(fixed) else ""
    return name if name in world.project.objects else ""


def browse(world: StageWorld, pad: Pad, pressed: int) -> bool:
    """Change the fighter on Left or Right, or the remap on Up or Down. Return whether it did."""
    if pressed & (keys.LEFT | keys.RIGHT):
        _turn_fighter(world, pad, -1 if pressed & keys.LEFT else 1)
        return True
    if pressed & (keys.UP | keys.DOWN) and world.setting.options.colour_select:
        _turn_remap(world, pad, pad.remap, 1 if pressed & keys.UP else -1)
        return True
    return False


def take_first_remap(world: StageWorld, pad: Pad) -> None:
    pad.remap = 0
    if _remaps_must_differ(world):
        _turn_remap(world, pad, -1, 1)


def selectable(world: StageWorld) -> list[Id]:
    """Return the fighters on offer, in the order of models.txt."""
    project, progress = world.project, world.progress
    unloaded = on_demand_ids(project) - progress.loaded
    offered: list[Id] = []
    for obj in listed_objects(project) if project.module else players_of(project):
        is_allowed = not progress.allowed_players or obj.id in progress.allowed_players
        is_locked = obj.fighter is not None and (
            obj.fighter.secret_clears > 0
            or (obj.fighter.is_secret and not progress.level_set.needs_completions)
        )
        if obj.behaviour == "player" and is_allowed and not (is_locked or obj.id in unloaded):
            offered.append(obj.id)
    return offered or [obj.id for obj in players_of(project)]


def _turn_fighter(world: StageWorld, pad: Pad, way: int) -> None:
    order = selectable(world)[::way]
    after = order.index(pad.object) + 1 if pad.object in order else 0
    order = order[after:] + order[:after]
    if world.progress.level_set.bars_same_fighter:
        taken = [other.object for other in world.pads if other is not pad]
        order = [it for it in order if it not in taken] or order
    pad.object = order[0] if order else ""
    take_first_remap(world, pad)


def _turn_remap(world: StageWorld, pad: Pad, start: int, way: int) -> None:
    obj = world.project.objects.get(pad.object)
    if obj is None or obj.fighter is None:
        return
    count, fighter = len(obj.remaps) + 1, obj.fighter
    first, last = fighter.hidden_remaps or (0, 0)
    order = [
        remap
        for remap in [(start + way * n) % count for n in range(1, count + 1)]
        if not remap
        or not (remap in (fighter.frozen_remap, fighter.death_remap) or 0 < first <= remap <= last)
    ]
    if _remaps_must_differ(world):
        taken = [it.remap for it in world.pads if it is not pad and it.object == pad.object]
        order = [it for it in order if it not in taken] or order
    pad.remap = order[0]


def _remaps_must_differ(world: StageWorld) -> bool:
    return world.setting.options.colour_select and world.progress.level_set.bars_same_remap
