"""Climbing from one room into the room above it."""

import pytest
from msgspec.structs import replace

from engine.model.heights import CLICK
from engine.model.recording import Start
from engine.model.room import Finish
from engine.terrain.rooms import RoomTerrain
from formats.exporter import ExportJob
from formats.opening import open_path
from formats.progress import no_progress
from formats.tr.export import TR1_LEVEL
from tests.builders import EAST, item, project, room
from tests.engine.rigs import FLAT, Game, changed, level_with, pool


def with_cellar(depth):
    built = changed(project(room(FLAT), item("hero", (1, 1))), [pool(". .", 3, depth, False)])
    stone = Finish(*["slate"] * 3)
    return level_with(rooms=[replace(it, finish=stone) for it in built.levels.first().rooms])(built)


@pytest.mark.parametrize("depth", [1, 2, 3, 4, 7])
def test_the_hero_climbs_out_of_a_room_below(depth):
    game = Game.of(with_cellar(depth), Start("pool", (4608, -depth * CLICK, 1536), EAST))
    game.until(lambda: game.hero.x > 6144, "forward", "action", limit=300)
    assert (game.hero.room, game.hero.y) == ("room", 0)


def test_a_compiled_level_has_the_ledge_too(cli, tmp_path):
    TR1_LEVEL.write(ExportJob(with_cellar(7)), tmp_path / "out.phd", no_progress)
    level = open_path(tmp_path / "out.phd").project.levels.first()
    cellar = next(each.id for each in level.rooms if each.name == "pool")
    assert RoomTerrain(level.layout()).floor_at(5200, -4 * CLICK, 1536, cellar) == 0
    assert cli("check", tmp_path / "out.phd")[0] == 0
