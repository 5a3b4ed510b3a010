"""The tomb shows what its page says, and a player who slips can always go on."""

import pytest

from editor.edits.level.levels import blank_project
from editor.edits.level.sectors import move_floor, reshape
from editor.edits.paths import in_level
from editor.runs.verdicts import Outcome, run_as_test
from engine.behaviours.mechanisms.doors import OPEN, SHUT
from engine.model.navigation import TR1_ZONE_KINDS, ZoneKind
from engine.model.recording import Setup, Start
from engine.model.room import Finish
from engine.nav.build import navigation_of
from samples.workshop.explorer_bot import ExplorerBot
from samples.workshop.tomb.lower_rooms import BASIN, CISTERN, RAMP, SHAFT, VAULT
from samples.workshop.tomb.upper_rooms import COLONNADE, GALLERY, HALL, YARD
from tests.builders import EAST, NORTH, SOUTH, WEST, starter


def pilot_in(chamber, x, z, facing=NORTH):
    return ExplorerBot(starter(), Setup("tomb", start=Start(chamber.id, chamber.at(x, z), facing)))


def test_a_wider_pit_breaks_the_recorded_jump():
    def widen(level):
        return reshape(level, "gallery", lambda room: move_floor(room, [(3, 7)], -8))

    tomb = in_level("tomb", widen)(starter())
    assert run_as_test(tomb, tomb.recordings["over-the-pit"]).outcome is Outcome.FAILED


@pytest.mark.parametrize(
    ("room", "floor", "perch", "reached_by"),
    [
        ("den", (5, 4), (5, 2), {ZoneKind.GROUND_2, ZoneKind.FLY}),
        ("terraces", (12, 8), (7, 8), {ZoneKind.GROUND_2, ZoneKind.FLY}),
        ("terraces", (12, 8), (7, 9), {ZoneKind.FLY}),
    ],
)
def test_its_perches_tell_the_kinds_of_zone_apart(room, floor, perch, reached_by):
    navigation = navigation_of(starter().levels["tomb"], starter().objects)
    low, high = (navigation.box_at(room, cell) for cell in (floor, perch))
    zones = {kind: navigation.zones_of(kind) for kind in TR1_ZONE_KINDS}
    assert {kind for kind, zone in zones.items() if zone[low] == zone[high]} == reached_by


@pytest.mark.parametrize(
    ("chamber", "start", "climbs", "top"),
    [
        (HALL, (2, 3), (WEST, SOUTH, SOUTH), HALL.at(1, 1)),
        (GALLERY, (3, 5), (WEST, WEST, SOUTH, SOUTH), GALLERY.at(1, 3)),
        (COLONNADE, (3, 5), (NORTH,), COLONNADE.at(3, 6)),
        (BASIN, (6, 1), (EAST, EAST, EAST), BASIN.at(9, 1)),
        (BASIN, (9, 2), (EAST,), CISTERN.at(10, 2)),
        (SHAFT, (5, 3), (EAST, SOUTH, SOUTH, SOUTH), VAULT.at(5, 8)),
    ],
)
def test_steps_lead_up(chamber, start, climbs, top):
    pilot = pilot_in(chamber, *start)
    for facing in climbs:
        pilot.climb(facing)
    assert pilot.hero.y == top[1]


def test_the_pushed_block_is_a_step_to_the_medipack():
    pilot = pilot_in(YARD, 3, 3)
    pilot.push("push-block-1", EAST, 2)
    pilot.climb(EAST)
    pilot.climb(EAST)
    pilot.take("large-medipack-1")
    assert pilot.hero.explorer.inventory == ["large-medipack"]


@pytest.mark.parametrize("waits_at", [(1, 9), (3, 10)])
def test_the_timed_door_can_be_tried_again(waits_at):
    pilot = pilot_in(COLONNADE, 1, 9, SOUTH)
    for _ in range(2):
        pilot.go(COLONNADE.at(1, 9))
        pilot.use("lever-2")
        pilot.go(COLONNADE.at(*waits_at))
        assert pilot.entity("door-4").state == OPEN
        pilot.hold(16 * 30)
        assert pilot.entity("door-4").state == SHUT


def test_a_fall_into_the_dry_basin_is_harmless():
    pilot = pilot_in(CISTERN, 10, 4, WEST)
    pilot.go(BASIN.at(6, 4))
    assert (pilot.hero.room, pilot.hero.health) == ("basin", 1000)


def test_the_boulder_crushes_whoever_stays_in_its_lane():
    pilot = pilot_in(RAMP, 2, 4)
    pilot.hold(150)
    assert pilot.hero.health <= 0


def test_the_lift_comes_back_for_whoever_steps_off():
    pilot = pilot_in(SHAFT, 5, 1)
    pilot.hold(30)
    pilot.go(SHAFT.at(5, 2.4))
    pilot.hold(240)
    assert pilot.entity("lift-1").animation.name == "shut"


def test_a_new_project_begins_in_a_room_of_sandstone():
    (room,) = blank_project(starter()).levels.first().rooms
    assert room.finish == Finish("flagstones", "sandstone", "stars")
