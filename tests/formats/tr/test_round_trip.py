"""A level that is converted to a project and compiled from that alone is the same level."""

import json

import numpy as np
import pytest
from msgspec.structs import replace

from editor.cli.main import main
from editor.edits.objects.sequences import insert_copies
from engine.model.base import Table
from engine.model.references import ResourceKind, rename_references
from formats.exporter import ExportJob
from formats.images import texture_pixels
from formats.opening import open_path
from formats.progress import no_progress
from formats.tr.export import TR1_LEVEL
from formats.tr.ids import SavedNumbers
from formats.tr.portals import write_portals

pytestmark = pytest.mark.long

LEVELS = ["rando_TEST1", "rando_TEST2", "opentomb_altroom1", "opentomb_altroom2", "opentomb_heavy1"]


@pytest.fixture(scope="module")
def recompiled(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("round-trip")
    for name in LEVELS:
        assert main(["convert", str(shared / f"tr1/levels/{name}.PHD"), str(folder / name)]) == 0
        assert main(["convert", str(folder / name), str(folder / f"{name}.PHD")]) == 0
    return folder


@pytest.fixture(scope="module", params=LEVELS)
def pair(request, shared, recompiled):
    name = f"{request.param}.PHD"
    return open_path(shared / "tr1/levels" / name), open_path(recompiled / name)


def untextured(project):
    """Textures are packed and numbered anew, so they are compared by what they show."""
    return rename_references(project, lambda it: "any" if it.kind is ResourceKind.TILES else it.id)


def faces(project):
    level = project.levels.first()
    bones = (bone for kind in project.objects.by_id() for bone in kind.bones)
    for mesh in (it.mesh for it in (*level.rooms, *bones, *project.scenery.by_id())):
        yield from zip(mesh.tiles, (mesh.faces >= 0).sum(axis=1).tolist(), strict=True)
    decals = (decal.billboard for room in level.rooms for decal in room.decals)
    for billboard in (*decals, *(it for kind in project.objects.by_id() for it in kind.billboards)):
        yield billboard.tile, 4


def look(project, pages, name, count):
    """Its corners within its pixels, and those in the six bits that the game has."""
    tile = project.tiles[name]
    if not tile.image:
        return [value >> 2 for value in tile.colour]
    corners = np.array(tile.corners[:count])
    (left, top), (right, bottom) = corners.min(axis=0).astype(int), np.ceil(corners.max(axis=0))
    pixels = pages[tile.image][top : int(bottom), left : int(right)]
    shown = np.where(pixels[..., 3:], pixels >> 2, 0)
    return (corners - (left, top)).tolist(), shown.tobytes(), tile.cutout, bool(tile.next)


def test_rooms_triggers_items_objects_and_navigation_are_equal(pair):
    old, new = (untextured(source.project) for source in pair)
    assert new.levels == old.levels
    assert new.objects == old.objects
    assert new.scenery == old.scenery


def test_the_games_tables_are_the_same_bytes(pair):
    old, new = (source.sections for source in pair)
    for name in ("items_", "zones", "sound_sources", "cinematic_frames", "keyframes"):
        assert new[name].tobytes() == old[name].tobytes(), name
    # The game knows some frames by their numbers, such as the one on which a wolf sleeps.
    for name in ("keyframes", "first_frame", "last_frame", "next_animation", "next_frame"):
        assert new.animations[name].tolist() == old.animations[name].tolist(), name
    for was, now in zip(old.rooms, new.rooms, strict=True):
        assert (now.x, now.z, now.top, now.bottom) == (was.x, was.z, was.top, was.bottom)
        for name in ("portals", "lights", "statics"):
            assert now[name].tobytes() == was[name].tobytes(), name
        for name in ("floor", "ceiling", "above", "below", "box"):
            assert now.sectors[name].tolist() == was.sectors[name].tolist(), name


def test_every_face_and_sprite_shows_the_same_pixels(pair):
    old, new = (source.project for source in pair)
    old_pages, new_pages = (
        {it.id: texture_pixels(it) for it in project.assets if it.id.endswith(".png")}
        for project in (old, new)
    )
    for was, now in set(zip(faces(old), faces(new), strict=True)):
        assert look(new, new_pages, *now) == look(old, old_pages, *was)
    assert len(new_pages) <= len(old_pages)


def test_every_sound_has_the_same_takes(pair):
    def heard(project):
        return Table(
            replace(sound, files=tuple(project.assets[name].read() for name in sound.files))
            for sound in project.sounds
        )

    assert heard(pair[1].project) == heard(pair[0].project)


@pytest.mark.parametrize(
    "name",
    [
        "lever_door",
        "bear_water",
        "lava_death",
        "flip_lever",
        "hop_back",
        "push_block_heavy_antipad",
    ],
)
def test_it_plays_the_same_traces(shared, recompiled, cli, tmp_path, name):
    scenario = shared / f"tr1/traces/{name}.json"
    level = recompiled / json.loads(scenario.read_text())["level"]
    assert cli("run", level, "--scenario", scenario, "--trace", tmp_path / "hero.csv")[0] == 0
    expected = scenario.with_suffix(".csv").read_text()
    assert (tmp_path / "hero.csv").read_text().split() == expected.split()


def test_outlines_made_from_sectors_are_those_of_a_real_level(shared):
    """But for the height of those in walls, which a real level runs up to the room's ceiling."""
    source = open_path(shared / "tr1/levels/rando_TEST1.PHD")
    level = source.project.levels.first()

    def shapes(rows):
        for room, normal, corners in rows.tolist():
            ring = (corners if normal[1] else corners[:, ::2]).tolist()
            yield room, normal.tolist(), min(ring[n:] + ring[:n] for n in range(4))

    for room, raw in zip(level.rooms, source.sections.rooms, strict=True):
        made = write_portals(replace(room, outlines=()), level, SavedNumbers(level))
        assert sorted(shapes(made)) == sorted(shapes(raw.portals))


def test_the_frames_that_the_game_has_built_in_stay_when_a_run_gets_longer(shared, tmp_path):
    source = open_path(shared / "tr1/levels/opentomb_altroom2.PHD")
    longer = insert_copies(source.project.objects["object-0"], "animation-0", range(3))
    project = replace(source.project, objects=source.project.objects.put(longer))
    TR1_LEVEL.write(ExportJob(project), tmp_path / "it.phd", no_progress)
    saved = open_path(tmp_path / "it.phd")
    was, now = (each.sections.animations["first_frame"] for each in (source, saved))
    built_in = [n for n, it in enumerate(longer.animations) if it.role or n in (130, 134, 135)]
    assert now[built_in].tolist() == was[built_in].tolist()
    for old, new in zip(
        longer.animations, saved.project.objects["object-0"].animations, strict=True
    ):
        assert (new.frames, new.transitions, new.next) == (old.frames, old.transitions, old.next)
