"""Compiling a project, or another game's level, for each game."""

import pytest
from msgspec.structs import replace

from editor.checks.runner import problems_in
from engine.model.base import Table
from engine.model.commands import Effect
from engine.model.effects import EFFECT_NAMES
from engine.model.room import Flag
from engine.model.trigger import Action, ActionKind, TriggerKind
from formats.opening import open_path
from formats.tr.catalogue import entry_for
from formats.tr.games import Game
from formats.tr.other_games import for_game
from formats.tr.slots import Slots
from tests.builders import reshaped
from tests.formats.tr.later_levels import cave, compiled, with_fold_and_ladder


@pytest.fixture
def files(shared):
    return shared / "builders/files"


@pytest.mark.parametrize(
    ("to", "door", "has_folds", "has_ladders"),
    [
        ("tr1", 57, False, False),
        ("tr1x", 57, True, True),
        ("tr2", 106, False, True),
        ("tr2x", 106, True, True),
        ("tr3", 131, True, True),
    ],
)
def test_a_game_gets_what_it_can_hold_and_the_rest_is_listed(
    to, door, has_folds, has_ladders, tmp_path
):
    source, losses = compiled(reshaped(cave(), with_fold_and_ladder, [(2, 2)]), to, tmp_path)
    level = source.project.levels.first()
    room = level.rooms.first()
    assert source.game is Game[to.upper()]
    assert {it.object for it in level.items} == {"object-0", f"object-{door}"}
    assert bool(room.floor_diagonal[2, 2]) == has_folds != ("Folds and diagonal" in losses)
    assert bool(room.flags[2, 2] & Flag.CLIMB_NORTH) == has_ladders != ("Ladders" in losses)
    assert bool(source.project.sounds) == (to not in ("tr2", "tr3")) != ("MAIN.SFX" in losses)


def test_triggers_and_ocbs_that_a_game_lacks_are_listed_and_left_out(tmp_path):
    level = cave().levels.first()
    pad = level.triggers.first()
    triggers = Table(
        [
            replace(pad, actions=(*pad.actions, Action(ActionKind.OTHER))),
            replace(pad, id="off", kind=TriggerKind.ANTITRIGGER, cells=((1, 2),)),
        ]
    )
    items = level.items.put(replace(level.items["door"], ocb=2))
    whole = replace(cave(), levels=Table([replace(level, triggers=triggers, items=items)]))
    source, losses = compiled(whole, "tr1", tmp_path)
    (written,) = source.project.levels.first().triggers
    assert [it.kind for it in written.actions] == [ActionKind.ITEM]
    assert "1 trigger of a type that Tomb Raider 1 lacks: antitrigger." in losses
    assert "1 trigger action that" in losses and "OCBs" in losses
    assert len(compiled(whole, "tr2", tmp_path)[0].project.levels.first().triggers) == 2


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "ending", "game"),
    [
        ("features_tr1x.PHD", "phd", Game.TR1X),
        ("features_tr1x.prj2", "phd", Game.TR1X),
        ("features_tr1.PHD", "tr2", Game.TR2),
        ("features_tr3.prj2", "tr2", Game.TR3),
        ("features_tr3.TR2", "phd", Game.TR1),
    ],
)
def test_the_ending_and_the_sources_game_choose_the_format(
    name, ending, game, files, cli, tmp_path
):
    assert cli("convert", files / "generated" / name, tmp_path / f"out.{ending}")[0] == 0
    assert open_path(tmp_path / f"out.{ending}").game is game


@pytest.mark.long
def test_a_trx_level_keeps_its_block_through_a_project_or_says_that_it_goes(files, cli, tmp_path):
    level = files / "generated/features_tr1x.PHD"
    assert "TRXJ block is not copied" in cli("convert", level, tmp_path / "a.phd", "--to", "tr1")[1]
    cli("convert", level, tmp_path / "project")
    cli("convert", tmp_path / "project", tmp_path / "b.phd")
    old, new = (open_path(it).project.levels.first() for it in (level, tmp_path / "b.phd"))
    assert [it.floor_corners.tolist() for it in new.rooms] == [
        it.floor_corners.tolist() for it in old.rooms
    ]


@pytest.mark.long
@pytest.mark.parametrize("game", ["tr1", "tr2", "tr3"])
def test_a_tomb_editor_project_gets_the_object_numbers_that_tomb_editor_gives(
    game, files, tmp_path
):
    source = open_path(files / f"generated/features_{game}.prj2")
    ours = compiled(source.project, game, tmp_path, source)[0].project
    theirs = open_path(source.path.with_suffix(".PHD" if game == "tr1" else ".TR2")).project

    def placed(of):
        items = of.levels.first().items
        return sorted((it.object, it.position, bool(of.objects[it.object].bones)) for it in items)

    assert placed(ours) == placed(theirs)
    for obj in theirs.objects:
        assert len(ours.objects[obj.id].billboards) == len(obj.billboards)
        assert len(ours.objects[obj.id].animations) >= len(obj.animations)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "to"),
    [
        ("Levels/The Venice Return/The_Venice_Return.prj2", "tr2"),
        ("Engine/data/The_Venice_Return.tr2", "tr2x"),
    ],
)
def test_long_rooms_and_the_starter_heros_sounds_do_not_stop_a_compile(
    name, to, files, cli, tmp_path
):
    status, said, _ = cli("convert", files / "golden-skull" / name, tmp_path / "a.tr2", "--to", to)
    assert status == 0 and "over 32 sectors" in said
    assert len(open_path(tmp_path / "a.tr2").project.levels.first().items) == 97


@pytest.mark.long
def test_another_games_objects_get_this_ones_numbers_and_lose_its_own_effects(files, tmp_path):
    source = open_path(files / "generated/features_tr3.TR2")
    written, losses = compiled(source.project, "tr1", tmp_path, source)
    objects = written.project.objects
    placed = {it.object for it in written.project.levels.first().items}
    assert placed == {"object-0", "object-7", "object-94"} and "Monkey becomes Wolf" in losses
    skin = source.project.objects["object-315"]
    assert [len(it.mesh.faces) for it in objects["object-0"].bones] == [
        len(it.mesh.faces) for it in skin.bones
    ]
    frames = (frame for it in objects["object-0"].animations for frame in it.frames)
    effects = {it for frame in frames for it in frame.commands if isinstance(it, Effect)}
    assert effects and effects <= set(map(Effect, EFFECT_NAMES))


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("features_tr2.TR2", "this level is for Tomb Raider 2"),
        ("features_tr1x.PHD", "versions of TR1X that have no folds"),
    ],
)
def test_launching_says_why_the_real_game_cannot_play_it(name, reason, files, cli, mock_game):
    status, _, said = cli("launch", files / "generated" / name, "--game", mock_game)
    assert status == 2 and reason in said
    assert not (mock_game.parents[1] / "starts").exists()


@pytest.mark.parametrize("to", ["tr2", "tr3"])
def test_sounds_that_an_export_lists_as_lost_are_not_problems_in_it(to, tmp_path):
    source, losses = compiled(cave(), to, tmp_path)
    assert losses.count("MAIN.SFX") == 1
    found = filter(None, problems_in(source.project, source))
    assert [it.message for it in found if "sound" in it.message] == []


def test_a_lock_that_gets_another_number_still_takes_its_key(files):
    project = for_game(open_path(files / "aod-trng/Maps/Demo/demo2.prj2").project, Game.TR3)
    slots = Slots(project)
    lock = next(it for it in project.objects if it.name == "Puzzle slot J")
    key = slots.of_object(project.objects[lock.mechanism.partner])
    assert entry_for(slots.of_object(lock), Game.TR3).mechanism.partner == f"object-{key}"
