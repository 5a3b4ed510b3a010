"""A project of its own objects and textures as a Tomb Raider 1 level."""

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.level.rooms import delete_room
from editor.edits.level.textures import add_sheet
from editor.edits.paths import in_animation, in_level, in_object, setting
from engine.model.animation import Jump, Link
from engine.model.art import Mesh
from engine.model.base import NEUTRAL_LIGHT, Table, frozen
from engine.model.cinema import Demo
from engine.model.commands import Launch
from engine.model.heights import CLICK, ceiling_planes
from engine.model.level import SoundSource
from engine.model.objects import Scenery
from engine.model.posing import bone_matrices, posed_vertices
from engine.model.recording import Start
from engine.model.room import Finish, Side
from engine.play import play
from engine.terrain.faces import room_mesh
from formats.errors import FormatError
from formats.exporter import ExportJob
from formats.images import encode_png, texture_pixels
from formats.opening import open_path
from formats.progress import Cancelled, no_progress
from formats.registry import room_format
from formats.tr.export import TR1_LEVEL
from formats.tr.hangs import why_it_hangs
from samples import load_sample
from tests.builders import NORTH, SOUTH, item, navigation, project, room, starter, trigger
from tests.engine.rigs import action, level_with
from tests.small import SMALL_TOMB, small

STONE = Finish("flagstones", "sandstone", "slate")
HALL = room(". . .\n. . .\n. . .", finish=STONE)
HERO = item("hero", (2, 1), NORTH)


@pytest.fixture
def exported(tmp_path):
    def export(built, progress=no_progress):
        TR1_LEVEL.write(ExportJob(built, allow_hang=True), tmp_path / "out.phd", progress)
        return open_path(tmp_path / "out.phd")

    return export


def with_noise(built, width, height, side):
    """With a static mesh that wears every tile of a sheet."""
    noise = np.random.RandomState(1).randint(0, 256, (height, width, 3)).astype(np.uint8)
    built = add_sheet(built, "noise", encode_png(noise), (width, height), side)
    tiles = tuple(tile.id for tile in built.tiles if tile.id.startswith("noise"))
    square, none = frozen([(0, 0, 0), (0, 9, 0), (9, 9, 0), (9, 0, 0)]), frozen([])
    mesh = Mesh(square, frozen([range(4)] * len(tiles)), tiles, none, none)
    return replace(built, scenery=Table([Scenery("scenery-0", "Mosaic", mesh)]))


def pixels_of(opened, tile):
    tile = opened.tiles[tile]
    (left, top), (right, bottom) = np.min(tile.corners, 0), np.ceil(np.max(tile.corners, 0))
    image = texture_pixels(opened.assets[tile.image]).astype(int)
    return image[int(top) : int(bottom), int(left) : int(right), :3]


def test_the_sample_reopens_and_the_command_says_what_a_playable_one_needs(cli, tomb, tmp_path):
    status, said, _ = cli("convert", SMALL_TOMB, tmp_path / "x.phd")
    assert status == 0
    assert "Import objects from a level that you own, to replace Door, Hero and Wolf" in said
    assert "Wolf: attack boxes, jumpframes, dropframes and landframes" in said
    old, new = tomb.levels.first(), open_path(tmp_path / "x.phd").project.levels.first()
    assert new.navigation.boxes == navigation(tomb).boxes
    assert set(new.navigation.zones) <= set(navigation(tomb).zones)
    assert sorted((it.name, it.position) for it in new.items) == sorted(
        (it.name, it.position) for it in old.items
    )
    for was, now in zip(old.rooms.by_id(), new.rooms, strict=True):
        made = room_mesh(was, old.layout())
        assert now.name == was.name and len(now.outlines) == len(was.portals)
        assert now.mesh.vertices[now.mesh.faces].tolist() == made.vertices[made.faces].tolist()


def test_the_reopened_hero_runs_over_a_pad_and_through_its_door(exported):
    # Each kind is numbered apart, so a room may have an item's id.
    beyond = room(". . .\n# . #", "door", z=4, finish=STONE)
    parts = (HALL, beyond, HERO, item("door", (2, 3), SOUTH), trigger("pad", (2, 1), "door"))
    world = play(exported(project(*parts)).project, "level")
    for _ in range(200):
        world.step({"forward"})
    assert world.state.hero.z > 5 * 1024


def test_objects_get_the_numbers_of_those_most_like_them(exported):
    numbers = {"hero": 0, "bat": 9, "climber": 15, "sloped-bridge": 69, "large-medipack": 94}
    numbers |= {"keyhole": 137, "key": 129, "puzzle-slot": 118, "lift": 74}
    opened = exported(project(HALL, *(item(kind, (2, 2)) for kind in numbers))).project
    placed = {it.name: it.object for it in opened.levels.first().items}
    assert placed == {kind: f"object-{number}" for kind, number in numbers.items()}
    assert opened.objects["object-122"].name == "Filled slot"
    assert "object-7" not in opened.objects


def test_a_scaled_skeleton_in_any_order_is_posed_the_same(exported):
    wolf = starter().objects["wolf"]
    depth = [0]
    for bone in wolf.bones[1:]:
        depth.append(depth[bone.parent] + 1)
    order = sorted(range(len(depth)), key=depth.__getitem__)
    bones = tuple(
        replace(wolf.bones[n], parent=order.index(wolf.bones[n].parent) if n else -1) for n in order
    )
    animations = Table(
        replace(it, keyframes=replace(it.keyframes, angles=frozen(it.keyframes.angles[:, order])))
        for it in wolf.animations
    )
    edit = in_object("wolf", setting(bones=bones, animations=animations, scale=2))
    assert order != sorted(order)
    saved = exported(edit(project(HALL, item("wolf", (2, 2))))).project.objects["object-7"]

    def posed(kind):
        (run,) = [it for it in kind.animations if it.name == "run"]
        return np.sort(posed_vertices(kind.bones, bone_matrices(kind.bones, run.keyframes, 4)), 0)

    assert np.abs(posed(saved) - 2 * posed(wolf)).max() < 12


def test_textures_keep_their_pixels_and_a_flat_colour_gets_some(exported):
    built = project(room(". .", finish=Finish("mosaic", "coral", "coral")))
    source = exported(built)
    opened = source.project
    shown = [pixels_of(opened, it) for it in set(opened.levels.first().rooms.first().mesh.tiles)]
    swatch, mosaic = sorted(shown, key=len)
    assert np.abs(swatch - built.tiles["coral"].colour).max() < 4
    assert np.abs(mosaic - pixels_of(built, "mosaic")).max() < 4
    shades = source.sections.late_palette[np.frombuffer(source.sections.light_map, np.uint8)]
    brightness = shades.reshape(32, -1).sum(axis=1)
    assert brightness[0] > brightness[16] == source.sections.late_palette.sum() > brightness[28]


def test_the_limits_panel_counts_what_is_written(exported, tomb):
    built = with_noise(tomb, 480, 480, 48)
    used = {it.name: it.used for it in room_format().counters(built, built.levels.first(), None)}
    sections = exported(built).sections
    assert used["texture pages"] == len(sections.texture_pages) == 5
    assert used["textures"] == len(sections.object_textures)
    assert used["words of floor data"] == len(sections.floor_data)
    assert used["overlaps"] == len(sections.overlaps)


def fighter_in_a_room():
    street, built = small("street"), project(HALL, item("thug", (2, 2)))
    return replace(built, objects=built.objects.put(street.objects["thug"]))


def crowd(kind, count):
    built = project(HALL, *(item(f"copy-{n}", (2, 2)) for n in range(count)))
    copies = (replace(built.objects[kind], id=f"copy-{n}") for n in range(count))
    return replace(built, objects=built.objects.put(*copies))


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (
            lambda: project(HALL, *(item("bat", (2, 2), name=f"bat {n}") for n in range(257))),
            "257 items, and Tomb Raider 1 takes 256. Delete some",
        ),
        (lambda: with_noise(project(HALL), 1548, 516, 129), "48 texture pages.*smaller ones"),
        (lambda: with_noise(project(HALL), 300, 300, 300), "tile noise-1 has 300 pixels"),
        (lambda: with_noise(project(HALL), 256, 256, 4), "4,099 textures"),
        (lambda: project(room(". " * 31, "Nave", finish=STONE)), "Nave has 33 sectors.*Split"),
        (lambda: project(room(". .")), "room has 22 faces with no texture"),
        (lambda: crowd("door", 9), "no number left for Door: all 8 are taken"),
        (fighter_in_a_room, "Thug is drawn with sprites"),
    ],
)
def test_past_a_limit_it_is_named_and_nothing_is_written(exported, tmp_path, build, cause):
    with pytest.raises(FormatError, match=cause):
        exported(build())
    assert not list(tmp_path.iterdir())


def test_a_cancelled_export_writes_nothing(exported, tmp_path):
    def stop(doing, done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        exported(project(HALL, HERO), stop)
    assert not list(tmp_path.iterdir())


def test_a_level_without_sounds_gets_the_one_that_tr1x_insists_on(exported):
    sections = exported(project(HALL)).sections
    assert len(sections.sound_details) == 1 and sections.samples.tobytes().startswith(b"RIFF")
    assert (sections.sound_map == -1).all()


def test_an_imported_outline_is_made_anew_once_its_rooms_meet_otherwise(exported):
    def tallest(opened):
        (outline,) = opened.levels.first().rooms["room-0"].outlines
        return max(y for _, y, _ in outline.corners)

    opened = exported(project(HALL, room(". . .", "top", z=4, finish=STONE))).project
    lower = replace(
        opened.levels["level"].rooms["room-1"], ceiling_corners=ceiling_planes(np.full((5, 3), 6))
    )
    edited = in_level("level", lambda it: replace(it, rooms=it.rooms.put(lower)))(opened)
    assert (tallest(opened), tallest(exported(edited).project)) == (12 * 256, 6 * 256)


def test_a_jumpframe_on_the_last_frame_becomes_the_games_jump(exported):
    leap = Launch(up=40, forward=12)
    built = project(HALL, HERO, item("wolf", (1, 1), NORTH))
    last = len(built.objects["wolf"].animations["run"].frames) - 1
    then = Link(built.objects["wolf"].animations.first().id)
    built = in_animation(
        "wolf", "run", setting(jumpframe=Jump(last, launch=leap), next=then, loop=None)
    )(built)
    wolf = exported(built).project.objects["object-7"]
    assert sum(leap in each.end_commands for each in wolf.animations) == 1


@pytest.mark.parametrize(("doomed", "home"), [("room-0", "room-0"), ("room-1", None)])
def test_the_demo_follows_its_room_or_goes_with_it(exported, tmp_path, doomed, home):
    def edit(level):
        added = replace(level.rooms["room-0"], id="room-new", x=20)
        return delete_room(replace(level, rooms=level.rooms.put(added)), doomed)

    demo = Demo(Start("second", (9728, 0, 1536), 0), ((1, 30),))
    built = project(HALL, room(". .", "second", x=9, finish=STONE))
    source = exported(in_level("level", setting(demo=demo))(built))
    source.save(in_level("level", edit)(source.project), tmp_path / "edited.phd")
    saved = open_path(tmp_path / "edited.phd").project.levels.first().demo
    assert (saved and saved.start.room) == home


def test_scenery_is_shaded_since_the_game_would_draw_it_white(exported):
    (piece,) = exported(with_noise(project(HALL), 8, 8, 8)).project.scenery
    assert len(piece.mesh.light) == 4
    assert (np.abs(piece.mesh.light / NEUTRAL_LIGHT - 0.85) <= 0.3).all()


@pytest.mark.parametrize(("kind", "shown_as"), [("key", 133), ("large-medipack", 109)])
def test_a_pick_up_gets_a_model_for_the_inventory(exported, kind, shown_as):
    opened = exported(project(HALL, item(kind, (2, 2)))).project
    placed = opened.objects[opened.levels.first().items.first().object]
    assert opened.objects[f"object-{shown_as}"].bones[0].mesh == placed.bones[0].mesh


def test_water_has_a_surface_from_both_sides_and_only_while_it_is_there(exported):
    def surfaces(opened):
        found = {}
        for each in opened.levels.first().rooms:
            ripples = [opened.tiles[it].cutout for it in each.mesh.tiles]
            if len(faces := each.mesh.vertices[each.mesh.faces[np.array(ripples, bool)]]):
                up = np.cross(faces[:, 2] - faces[:, 0], faces[:, 3] - faces[:, 1])[:, 1]
                found[each.name] = len(faces), {*faces[..., 1].flat}, {*np.sign(up)}
        return found

    tomb = load_sample("tomb")
    opened = exported(tomb).project
    holes = {it.name: len(it.portal_rooms[Side.FLOOR]) for it in tomb.levels.first().rooms}
    assert surfaces(opened) == {
        "Pool": (holes["Pool"], {-8 * CLICK}, {1}),
        "Pool bed": (holes["Pool"], {-8 * CLICK}, {-1}),
        "Cistern flooded": (holes["Cistern"], {-8 * CLICK}, {1}),
        "Basin flooded": (holes["Cistern"], {-8 * CLICK}, {-1}),
    }
    assert surfaces(exported(opened).project) == surfaces(opened)


def test_a_sound_source_keeps_its_flip_flags_and_its_sound_its_settings(exported):
    settings = {"chance": 0.25, "again": "loop", "varies_pitch": True, "varies_volume": True}
    source = SoundSource("drip", "splash", (2000, 300, 2500), when_normal=False)
    built = level_with(sound_sources=[source])(project(HALL, HERO))
    built = replace(built, sounds=built.sounds.put(replace(built.sounds["splash"], **settings)))
    again = exported(built).project
    (saved,) = again.levels.first().sound_sources
    assert replace(saved, id="drip", sound="splash") == source
    assert {name: getattr(again.sounds[saved.sound], name) for name in settings} == settings


@pytest.mark.parametrize(
    ("flip", "number", "crashes"),
    [("flip map", 1, True), ("flip on", 40, True), ("flip map", 5, False), ("secret", 1, False)],
)
def test_a_flip_effect_that_needs_an_item_would_crash_the_game(flip, number, crashes):
    pad = trigger("pad", (1, 1), action(flip), action("effect", number=number))
    built = project(HALL, HERO, pad)
    assert ("another flip effect" in why_it_hangs(built, built.levels.first())) == crashes


@pytest.mark.parametrize("count", [8, 9])
def test_the_game_has_room_for_eight_loops(count):
    built = project(HALL, HERO)
    loops = [replace(it, again="loop") for it in list(built.sounds)[:count]]
    built = replace(built, sounds=built.sounds.put(*loops))
    assert ("8 sounds that loop" in why_it_hangs(built, built.levels.first())) == (count > 8)
