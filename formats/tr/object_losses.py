"""What a compiled level changes or leaves out of a project's objects and sounds."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.mechanism import DEFAULT_MECHANISM
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import ResourceKind, references_in, rename_references
from engine.model.trigger import ActionKind
from formats.phrases import counted, first_few, listed
from formats.tr.catalogue import HEROINE, CatalogueEntry, catalogue_of, entry_for, library_entry_for
from formats.tr.export_conversion import unsupported_features
from formats.tr.extra_moves import clash_of_moves
from formats.tr.games import Game, game_of
from formats.tr.heroine import BONE_NAMES
from formats.tr.ids import origin_of, stand_ins
from formats.tr.later_moves import lost_moves
from formats.tr.level_losses import MOST_NAMED
from formats.tr.main_sfx import uses_main_sfx
from formats.tr.other_games import has_sounds_by_place, is_foreign, is_unshared_effect
from formats.tr.skeletons import is_heroine_skeleton, with_game_skeleton
from formats.tr.slots import Slots, likeliest_numbers
from formats.tr.sounds import storable_files


def object_losses(project: Project, in_library: bool = False) -> Iterator[str]:
    """Yield a sentence for each change to the objects of a project that has its game's numbers."""
    game, slots, owners = game_of(project), Slots(project), defaultdict(list)
    foreign = []
    if own := stand_ins(project):
        is_own_hero = any(it.behaviour == entry_for(HEROINE).behaviour for it in own)
        menus = "Without its heroine, its menus are empty and have no text. " if is_own_hero else ""
        yield (
            "The game moves objects by its own animation numbers and states, so yours may stand "
            f"still or move oddly there. {menus}"
            "Import objects from a level that you own, to replace "
            f"{listed(it.name for it in own)}."
        )
    for obj in project.objects:
        if lost := unsupported_features(obj):
            owners[f"{listed(lost)}, for which the game has no place"].append(obj.name)
        if (number := slots.of_object(obj)) is None:
            continue
        if number == HEROINE:
            yield from _undrawn_bones(obj, game)
        games = entry_for(number, game)
        placed_as = library_entry_for(number, game) if in_library else games
        if (obj.behaviour, obj.mechanism) == (placed_as.behaviour, placed_as.mechanism):
            games = placed_as  # Tomb Editor's pick-ups are their models.
        if is_foreign(obj.id):
            foreign.append(f"{obj.name} becomes {games.name}")
        elif obj.species and (wanted := likeliest_numbers(obj, game)[0]) != number:
            yield (
                f"{obj.name} becomes the game's {games.name}, since another object is its "
                f"{entry_for(wanted, game).name}."
            )
        if obj.behaviour and obj.behaviour != games.behaviour:
            owners["behaviour, since nothing in the game does the same"].append(obj.name)
        elif obj.behaviour and _comparable_settings(obj) != _comparable_settings(games):
            owners["health, damage and habits, for which the game has its own"].append(obj.name)
        if game.original is Game.TR2 and obj.bones and number in catalogue_of(game).in_inventory:
            owners["the look, since the game draws pick-ups as sprites"].append(obj.name)
    if foreign:
        yield f"Objects that {game.title} lacks take the numbers of others: {listed(foreign)}."
    yield from (f"{listed(names)}: {lost}." for lost, names in owners.items())
    placed = {item.object for level in project.levels for item in level.items}
    numbers = {slots.of_object(it) for it in project.objects if it.id in placed}
    if game.original is Game.TR1 and (clash := clash_of_moves(numbers)):
        yield clash
    yield from slots.errors
    yield from _simplified(project, in_library)


def losses_between_games(project: Project, game: Game) -> Iterator[str]:
    """Yield a sentence for what means something else in this game than in the project's own."""
    was = game_of(project)
    if game is Game.TR1 and (wet := list(filter(has_sounds_by_place, project.objects))):
        names = first_few((it.name for it in wet), MOST_NAMED)
        yield f"{names}: the sounds that play only in water."
    is_numbered = any(origin_of("object", it.id) is not None for it in project.objects)
    if was.original is not game.original and is_numbered:
        yield (
            f"The objects are those of {was.title}. {game.title} runs them by its own animation "
            "numbers and states. Their effects that it lacks are left out, and so are the sounds "
            "that the game plays by itself."
        )
    actions = [it for level in project.levels for each in level.triggers for it in each.actions]
    if was.original is not game.original:
        if effects := sum(map(is_unshared_effect, actions)):
            yield f"{counted(effects, 'flip effect')} of triggers, which only {was.title} has."
        if any(it.kind is ActionKind.MUSIC for it in actions):
            yield f"Music keeps its numbers, which are other tracks in {game.title}."


def _undrawn_bones(hero: Object, game: Game) -> Iterator[str]:
    bones = with_game_skeleton(hero, HEROINE, game).bones
    if bones and not is_heroine_skeleton(bones):
        yield (
            f"{hero.name} will be drawn out of joint. The game's heroine has the bones "
            f"{listed(BONE_NAMES)}: use those names, and join them as a body's are."
        )
    elif extra := [bone.name for bone in bones[len(BONE_NAMES) :]]:
        yield f"{hero.name}: {listed(extra)}, since the game draws only its heroine's bones."


def left_out(whole: Project, written: Project) -> Iterator[str]:
    """Yield a sentence for the unused objects and sounds, and other data that is dropped."""
    placed = {it.object for level in whole.levels for it in level.items}
    placed |= {it.scenery for level in whole.levels for room in level.rooms for it in room.props}
    whole = replace(whole, sounds=Table(it for it in whole.sounds if it.files))
    for what, shelf in (
        ("Objects", ResourceKind.OBJECTS),
        ("Static meshes", ResourceKind.SCENERY),
        ("Sounds", ResourceKind.SOUNDS),
    ):
        gone = [it for it in shelf.table_in(whole) if it.id not in shelf.table_in(written)]
        if names := [it.name for it in gone if it.id in placed]:
            yield f"{what} for which the game has no number left: {first_few(names, MOST_NAMED)}."
        if names := [it.name for it in gone if it.id not in placed]:
            yield f"{what} that the level does not use: {first_few(names, MOST_NAMED)}."
    for obj in written.objects:
        if moves := lost_moves(whole.objects[obj.id], obj):
            yield f"{obj.name}: {listed(moves)}, which came with later games."
    for level in written.levels:
        actions = (action for trigger in level.triggers for action in trigger.actions)
        currents = {it.target for it in actions if it.kind is ActionKind.CURRENT}
        idle = (it for it in level.viewpoints if it.room and it.id not in currents)
        if names := [it.name for it in idle if it.strength]:
            yield f"{listed(names)}: the strength, since no trigger makes a current there."


def sound_losses(project: Project) -> Iterator[str]:
    """Yield a sentence for the sounds that the project's game will not play."""
    game = game_of(project)
    lost = [it for it in project.sounds if storable_files(it, project, game) != it.files]
    names = first_few((it.name for it in lost), MOST_NAMED)
    if lost and uses_main_sfx(game):
        yield f"Sounds, since {game.title} plays only the samples of its own MAIN.SFX: {names}."
    elif lost:
        yield f"{names}: the sound files that are missing."
    if not any(it.files for it in project.sounds) and any(
        it.kind is ResourceKind.SOUNDS for obj in project.objects for it in references_in(obj)
    ):
        yield "The level will be silent, since the project has none of its objects' sounds."


def _simplified(project: Project, in_library: bool) -> Iterator[str]:
    """Yield a sentence for the features of a project's own objects that a level lacks."""
    own = [it for it in project.objects if origin_of("object", it.id) is None]
    kickers = (it for it in project.objects if it.behaviour == entry_for(HEROINE).behaviour)
    for hero in kickers:
        if names := [it.name for it in hero.animations if it.known_as == "leaping kick"]:
            yield f"{hero.name}: the game has no button for {listed(names)}."
    if names := [it.name for it in own if it.fighter or it.unsimulated]:
        yield f"{listed(names)}: fighter settings, scripts and other OpenBOR commands."
    if own and not in_library:
        colours = ", and colours become the nearest of a palette of 255"
        yield f"Bones lose their names{colours if game_of(project) is Game.TR1 else ''}."


def _comparable_settings(it: Object | CatalogueEntry) -> object:
    """Return an object's health and behaviour settings for comparing, without any ids."""
    row = replace(it.mechanism or DEFAULT_MECHANISM, has_stand_ins=False)
    return it.health, [rename_references(part, lambda _: "") for part in (it.species, row)]
