import random

import pytest
from msgspec.structs import replace

from editor.runs.verdicts import Outcome, run_as_test
from engine.model.buttons import ROOM_BUTTONS
from engine.model.explorer import HeroState
from engine.model.heights import Diagonal
from engine.model.lights import LightKind
from engine.model.recording import Ends, Setup, Start
from engine.model.room import Flag
from engine.play import begin
from formats.opening import open_path
from formats.tr.games import Game
from formats.tr.later_moves import without_later_moves
from samples import FOLDER, load_sample
from samples.workshop.room_builder import SOUTH
from samples.workshop.temple.rooms import GALLERY
from tests.builders import starter


@pytest.fixture(scope="module")
def temple():
    return load_sample("temple")


def with_older_hero(project):
    older = without_later_moves(project.objects["hero"], Game.TR1)
    return replace(project, objects=project.objects.put(older))


def test_the_temples_recordings_show_every_later_move(temple):
    states, roles = set(), set()
    for recording in temple.recordings:
        world = begin(temple, recording.setup)
        for buttons in recording.buttons():
            world.step(buttons)
            states.add(world.state.hero.state)
            roles.add(world.state.hero.animation.name)
    later = {it.state for it in temple.objects["hero"].animations if it.state >= HeroState.LADDER}
    assert later - states == {HeroState.LEAPING_KICK}
    assert roles >= {"air roll", "air roll back", "ladder top", "hang up", "hang down", "wade out"}
    assert any(isinstance(it, Ends) for it in temple.recordings["start-to-exit"].expectations)


def test_the_temple_has_the_later_games_shapes_and_lights(temple):
    rooms = temple.levels.first().rooms
    clearing = rooms["clearing"]
    open_floors = set(clearing.floor_diagonal[clearing.flags & Flag.HALF_WALL == 0].tolist())
    assert open_floors >= {Diagonal.FOLD_NW_SE, Diagonal.FOLD_SW_NE, Diagonal.STEP_SE}
    assert (clearing.flags & Flag.HALF_WALL).any() and clearing.open_halves
    assert {light.kind for room in rooms for light in room.lights} == set(LightKind)


@pytest.mark.parametrize(("buttons", "ends"), [({"forward"}, False), ({"forward", "sprint"}, True)])
def test_only_a_sprint_reaches_the_door_in_time(temple, buttons, ends):
    world = begin(temple, Setup("temple", start=Start(GALLERY.id, GALLERY.at(3, 14), SOUTH)))
    world.run(buttons, 450)
    assert world.state.ended == ends


def test_an_older_hero_gets_no_further_than_the_ladder(temple):
    project = with_older_hero(temple)
    assert run_as_test(project, project.recordings["start-to-exit"]).outcome is Outcome.FAILED


def test_the_temple_borrows_the_tombs_hero_and_a_copy_has_its_own(cli, temple, tmp_path):
    assert not open_path(FOLDER / "temple").project.objects
    assert cli("convert", "sample:temple", tmp_path / "mine")[0] == 0
    copy = open_path(tmp_path / "mine").project
    assert copy.objects == temple.objects and copy.objects["hero"] == starter().objects["hero"]


def test_under_tr1_the_later_moves_change_nothing():
    dice, buttons = random.Random(1), [it for it in ROOM_BUTTONS if it != "look"]
    worlds = [begin(it, Setup("tomb")) for it in (starter(), with_older_hero(starter()))]
    for _ in range(150):
        held = {"forward", *dice.sample(buttons, 3)} - {dice.choice(["forward", ""])}
        for world in worlds:
            world.run(held, 12)
        new, old = (world.state.hero for world in worlds)
        assert (new.point(), new.animation.id, new.frame) == (
            old.point(),
            old.animation.id,
            old.frame,
        )


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "numbered", "lacking"),
    [
        ("tr2", {164: HeroState.LADDER, 171: HeroState.LADDER_LEFT, 177: HeroState.WADE}, "sprint"),
        ("tr3", {223: HeroState.SPRINT, 236: HeroState.MONKEY_FORWARD, 260: HeroState.CRAWL}, ""),
    ],
)
def test_an_export_has_the_heros_moves_under_the_games_numbers(
    cli, tmp_path, game, numbered, lacking
):
    assert cli("convert", "sample:temple", tmp_path / "temple.TR2", "--to", game)[0] == 0
    hero = open_path(tmp_path / "temple.TR2").project.objects["object-0"]
    assert {number: hero.animations[f"animation-{number}"].state for number in numbered} == numbered
    assert lacking not in hero.roles
