"""Finding out whether the game would hang or crash on a level.

To use a lever, a lock or a pick-up, it animates the heroine until she is in the state for that, and
draws nothing meanwhile. If no state change leads there, it never stops.
"""

from collections.abc import Iterator

from engine.model.animation import Animation, Link
from engine.model.effects import ANIMATION_EFFECTS, EFFECT_NAMES, effect_name
from engine.model.explorer import HERO_STATE_NAMES, HeroState
from engine.model.level import Item, Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.trigger import ALL_BITS, ActionKind
from formats.phrases import first_few, listed
from formats.tr.catalogue import HEROINE, catalogue_of, entry_for
from formats.tr.games import Game, game_of
from formats.tr.heroine import ROLES
from formats.tr.ids import id_of
from formats.tr.slots import Slots

_STATE_CHANGES = {
    "lever": ((HeroState.STAND, HeroState.SWITCH_ON), (HeroState.STAND, HeroState.SWITCH_OFF)),
    "underwater lever": ((HeroState.FLOAT, HeroState.SWITCH_ON),),
    "keyhole": ((HeroState.STAND, HeroState.USE_KEY),),
    "puzzle slot": ((HeroState.STAND, HeroState.USE_PUZZLE),),
}
_MOST_NAMED = 5
_MOST_BONES = 33
_CUTSCENE_ACTOR = 77
_MOST_LOOPS = 8
_FLIPS = (ActionKind.FLIP_MAP, ActionKind.FLIP_ON, ActionKind.FLIP_OFF)


def why_it_hangs(project: Project, level: Level) -> str:
    """Return sentences that say where the game would hang or crash, or "" if it would not."""
    slots, game = Slots(project), game_of(project)
    is_tr1 = game.original is Game.TR1
    numbers = {obj.id: slots.of_object(obj) for obj in project.objects}
    placed = [(it, n) for it in level.items if (n := numbers.get(it.object)) is not None]
    hero = next((project.objects[it.object] for it, number in placed if number == HEROINE), None)
    if hero is None:
        has_actor = any(number == _CUTSCENE_ACTOR for _, number in placed)
        is_cutscene = has_actor if is_tr1 else bool(level.cutscene)
        return "" if is_cutscene else "The game would crash as it starts: place the heroine."
    found = [_endless_wait(hero, placed, level, game)]
    if not hero.bones:
        found.append(f"The game would crash as it starts: {hero.name} has no bones.")
    if is_tr1:
        found += [*_crashes(project, placed), *_effect_crashes(level), *_sound_crashes(project)]
    return " ".join(filter(None, found))


def why_saved_level_crashes(project: Project, as_read: Project) -> str:
    """Return a sentence if an opened level lacks objects that saving it will not add, or ""."""
    name = id_of("object", HEROINE)
    hero, old = project.objects.get(name), as_read.objects.get(name)
    is_placed = any(it.object == name for level in project.levels for it in level.items)
    is_tr1 = game_of(project).original is Game.TR1
    if not (is_tr1 and hero and old and is_placed and hero.bones == old.bones):
        return ""
    catalogue = catalogue_of(Game.TR1)
    has_menu = all(id_of("object", number) in project.objects for number in catalogue.menu_models)
    if has_menu and len(hero.bones) >= catalogue.fewest_bones[HEROINE]:
        return ""
    return (
        "The game would crash for lack of the heroine's bones or the inventory's models. Convert "
        "the level to a project and export that, which adds placeholders."
    )


def _crashes(project: Project, placed: list[tuple[Item, int]]) -> Iterator[str]:
    creatures = (it for it, number in placed if entry_for(number).behaviour == "creature")
    if names := [it.name for it in creatures if it.bits == ALL_BITS]:
        yield (
            f"The game would crash at {first_few(names, _MOST_NAMED)}: an enemy cannot start with "
            "all five code bits. Clear them, and wake it with a trigger."
        )
    touched = (project.objects[it.object] for it, number in placed if entry_for(number).behaviour)
    if names := list(dict.fromkeys(it.name for it in touched if len(it.bones) > _MOST_BONES)):
        yield (
            f"The game would crash at {first_few(names, _MOST_NAMED)}: it has room for "
            f"{_MOST_BONES} bones in an object that is touched or shot at."
        )


def _endless_wait(hero: Object, placed: list[tuple[Item, int]], level: Level, game: Game) -> str:
    users: dict[tuple[HeroState, HeroState], list[str]] = {}
    for item, number in placed:
        for change in _changes_for(item, entry_for(number, game).behaviour, level):
            users.setdefault(change, []).append(item.name)
    missing = [change for change in users if not _always_leads(hero, *change)]
    if not missing:
        return ""
    items = list(dict.fromkeys(name for change in missing for name in users[change]))
    changes = listed(f"from {HERO_STATE_NAMES[a]} to {HERO_STATE_NAMES[b]}" for a, b in missing)
    return (
        f"The game would hang at {first_few(items, _MOST_NAMED)}: {hero.name} has no state change "
        f"{changes}. Add that, or take the heroine from a level that you own."
    )


def _changes_for(item: Item, behaviour: str, level: Level) -> Iterator[tuple[HeroState, HeroState]]:
    """Yield the state changes that the heroine needs to use an item."""
    yield from _STATE_CHANGES.get(behaviour, ())
    if behaviour == "pick-up":
        for name in (item.room, level.flip_partners.get(item.room, "")):
            if room := level.rooms.get(name):
                yield HeroState.FLOAT if room.water else HeroState.STAND, HeroState.PICK_UP


def _always_leads(hero: Object, state: HeroState, goal: HeroState) -> bool:
    """Return whether each animation of a state that she can come to leads on to the goal."""
    reached = {it.id: it for role in ROLES.values() if (it := hero.roles.get(role))}
    waiting = list(reached.values())
    while waiting:
        animation = waiting.pop()
        for link in (
            _next_link(animation),
            *(transition.to for transition in animation.transitions),
        ):
            if link.animation not in reached and (found := hero.animations.get(link.animation)):
                reached[found.id] = found
                waiting.append(found)
    starts = [it for it in reached.values() if it.state == state]
    return bool(starts) and all(_leads(hero, Link(it.id), goal) for it in starts)


def _leads(hero: Object, at: Link, goal: HeroState) -> bool:
    """Return whether playing on from a frame, with this goal state, reaches the goal."""
    seen: set[Link] = set()
    while at not in seen and (animation := hero.animations.get(at.animation)):
        if animation.state == goal:
            return True
        seen.add(at)
        # The game steps to the next frame before it looks, and so also looks one past the end.
        frames = range(at.frame + 1, max(len(animation.frames), at.frame + 1) + 1)
        candidates = [transition for transition in animation.transitions if transition.goal == goal]
        taken = (
            transition.to
            for frame in frames
            for transition in candidates
            if transition.first <= frame <= transition.last
        )
        at = next(taken, _next_link(animation))
    return False


def _next_link(animation: Animation) -> Link:
    """Return the animation and frame that follow an animation's end."""
    if animation.loop:
        return Link(animation.id, animation.loop.start)
    return animation.next or Link(animation.id, len(animation.frames) - 1)


def _effect_crashes(level: Level) -> Iterator[str]:
    """Yield a sentence if a flip starts an effect that needs an item, or that the game lacks."""
    flipping = {
        (trigger.room, cell)
        for trigger in level.triggers
        if any(it.kind in _FLIPS for it in trigger.actions)
        for cell in trigger.cells
    }
    numbers = {
        action.number
        for trigger in level.triggers
        for action in trigger.actions
        if action.kind is ActionKind.EFFECT
        and any((trigger.room, cell) in flipping for cell in trigger.cells)
    }
    if bad := sorted(numbers - (EFFECT_NAMES.keys() - ANIMATION_EFFECTS)):
        yield (
            f"The game would crash when a trigger starts {listed(map(effect_name, bad))}. "
            "Choose another flip effect."
        )


def _sound_crashes(project: Project) -> Iterator[str]:
    loops = [it.name for it in project.sounds if it.again == "loop" and it.files]
    if len(loops) > _MOST_LOOPS:
        yield (
            f"The game would stop as it starts: it has room for {_MOST_LOOPS} sounds that loop, "
            f"and there are {len(loops)}: {first_few(loops, _MOST_NAMED)}."
        )
