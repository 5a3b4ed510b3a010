"""Opening and saving the levels of Tomb Raider 2 and 3, TR1X and TR2X."""

import json
import time
import zlib

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.level.sectors import move_floor
from engine.model.animation import Keyframes
from engine.model.art import Blend
from engine.model.base import Table, frozen
from engine.model.commands import PlaySound
from engine.model.events import EventKind
from engine.play import play
from formats.errors import FormatError, Unstorable
from formats.images import texture_pixels
from formats.opening import open_path
from formats.registry import room_format
from formats.source import Feature
from formats.sprites.sounds import encode_wav
from formats.tr import container, trxj
from formats.tr.games import Game
from formats.tr.keyframes import decode_keyframes, encode_keyframes
from formats.tr.palette import palette_of
from tests.builders import reshaped
from tests.formats.tr.later_levels import cave, compiled, with_fold_and_ladder
from tests.formats.tr.test_saving import changed_sections

TR2, TR3 = "tr-rando/TR2/TEST1.TR2", "tr-rando/TR3/TEST1.TR2"
VENICE = "golden-skull/Engine/data/The_Venice_Return.tr2"
GENERATED = ("caves_tr3.TR2", "features_tr1x.PHD", "features_tr2.TR2", "features_tr3.TR2")


@pytest.fixture
def files(shared):
    return shared / "builders/files"


def saved(source, project, folder):
    source.save(project, folder / f"saved{source.path.suffix}")
    return open_path(source.path)


@pytest.mark.parametrize("name", [TR2, TR3, VENICE, *(f"generated/{it}" for it in GENERATED)])
def test_a_level_has_the_known_counts_and_is_written_back_the_same(name, files, cli, tmp_path):
    known = json.loads((files.parent / "expected.json").read_text())["files"][name]
    counts = json.loads(cli("info", files / name, "--json")[1])
    assert counts["format"] == counts["rules"] == known["game"].lower()
    assert counts["objects"] == known["moveables"] and counts["sounds"] == known["sound_details"]
    for key in ("rooms", "sectors", "boxes", "items", "animations"):
        assert counts[key] == known[key]
    copy = tmp_path / (files / name).name
    assert cli("convert", files / name, copy)[0] == 0
    assert copy.read_bytes() == (files / name).read_bytes()


@pytest.mark.parametrize("name", [TR2, TR3])
def test_moving_and_lighting_an_item_changes_only_its_row(name, files, tmp_path):
    source = open_path(files / name)
    level = source.project.levels.first()
    colour = (255, 128, 0) if name == TR3 else (255, 255, 255)
    moved = replace(level.items["item-1"], yaw=8192, light=4096, colour=colour)
    edited = replace(source.project, levels=Table([replace(level, items=level.items.put(moved))]))
    again = saved(source, edited, tmp_path)
    assert again.project.levels.first().items["item-1"] == moved
    assert changed_sections(source, again) == {"items_"}
    assert np.flatnonzero(source.sections.items_ != again.sections.items_).tolist() == [1]


def test_a_level_with_a_room_west_of_zero_can_be_reshaped_and_saved(files, tmp_path):
    source = open_path(files / TR2)
    edited = reshaped(source.project, move_floor, [(2, 2)], 1, room="room-4")
    again = saved(source, edited, tmp_path).project.levels.first().rooms["room-4"]
    assert (again.floor == edited.levels.first().rooms["room-4"].floor).all()
    assert source.left_out == [
        "Enemies lose their way outside sectors 0 to 255 along X and Z: in Room 4."
    ]


def test_an_edited_pose_is_saved_and_the_other_animations_stay(files, tmp_path):
    source = open_path(files / TR2)
    hero = source.project.objects["object-0"]
    run = hero.roles["run"]
    turned = replace(run.keyframes, angles=frozen(run.keyframes.angles // 128 * 64))
    hero = replace(hero, animations=hero.animations.put(replace(run, keyframes=turned)))
    edited = replace(source.project, objects=source.project.objects.put(hero))
    assert saved(source, edited, tmp_path).project.objects == edited.objects


@pytest.mark.long
def test_the_third_games_heroine_is_shown_and_saved_in_her_skin(files, tmp_path):
    source = open_path(files / TR3)
    hero, skin = (source.project.objects[it] for it in ("object-0", "object-315"))
    assert [it.mesh for it in hero.bones] == [it.mesh for it in skin.bones]
    *body, head = hero.bones
    larger = replace(head.mesh, vertices=frozen(2 * head.mesh.vertices))
    hero = replace(hero, bones=(*body, replace(head, mesh=larger)))
    edited = replace(source.project, objects=source.project.objects.put(hero))
    again = saved(source, edited, tmp_path).project.objects
    assert (again["object-315"].bones[-1].mesh.vertices == larger.vertices).all()


@pytest.mark.parametrize("name", [f"builders/files/{TR2}", "tr1/levels/opentomb_heavy1.PHD"])
def test_a_few_colours_of_eight_bits_do_not_darken_a_palette_of_six(name, shared):
    assert palette_of(open_path(shared / name).sections)[17:].max() > 200


def test_later_games_store_a_turn_about_one_axis_in_one_word():
    angles = frozen([[(0, 16384, 0), (64, 128, 0)], [(-64, 0, 0), (0, 0, -128)]])
    keys = Keyframes(1, frozen(np.zeros((2, 3))), angles, frozen(np.zeros((2, 6))))
    rows = encode_keyframes(keys, 2, Game.TR2)
    assert (rows[:, 9:] & np.int32(0xFFFF)).tolist() == [
        [0x8100, 0x3FF0, 0x0800],
        [0x4001, 0xC002, 0],
    ]
    assert decode_keyframes(rows.ravel(), 1, 12, 2, 2, Game.TR2) == keys


def test_steps_are_heard_on_land_and_splashes_are_not(files):
    project = open_path(files / TR2).project
    run = project.objects["object-0"].roles["run"]
    sounds = {it for frame in run.frames for it in frame.commands if isinstance(it, PlaySound)}
    assert sounds == {PlaySound("sound-0", "on land"), PlaySound("sound-17", "in water")}
    world = play(project, "level")
    events = [it for _ in range(45) for it in world.step({"forward"})]
    heard = {it.subject for it in events if it.kind is EventKind.SOUND}
    assert "sound-0" in heard and "sound-17" not in heard


@pytest.mark.parametrize("name", [TR2, TR3])
def test_sounds_come_from_main_sfx_or_else_are_silent_and_say_so(name, files, tmp_path):
    level = tmp_path / "level.tr2"
    level.write_bytes((files / name).read_bytes())
    (warning,) = (silent := open_path(level)).load_warnings
    assert warning.is_harmless and "no MAIN.SFX beside it" in warning.cause

    numbers = silent.sections.sample_numbers.tolist()
    samples = [encode_wav(bytes([n % 251]) * (2 * n + 2), 11025, 16) for n in range(1000)]
    (tmp_path / "main.sfx").write_bytes(b"".join(samples))
    source = open_path(level)
    last = source.project.sounds.by_id()[-1]
    assert not source.load_warnings
    assert source.project.assets[last.files[-1]].read() == samples[numbers[-1]]

    (tmp_path / "main.sfx").write_bytes(b"".join(samples[:9]))
    assert "has 9 of the" in open_path(level).load_warnings[0].cause


@pytest.mark.parametrize("name", [TR2, TR3])
def test_a_sounds_volume_is_saved_without_its_samples(name, files, tmp_path):
    source = open_path(files / name)
    quiet = replace(source.project.sounds["sound-1"], volume=0)
    again = saved(
        source, replace(source.project, sounds=source.project.sounds.put(quiet)), tmp_path
    )
    assert changed_sections(source, again) == {"sound_details"}
    assert (source.sections.sound_details != again.sections.sound_details).sum() == 1
    own = cave().sounds.first()
    with pytest.raises(Unstorable, match=r"only the samples of the game's MAIN\.SFX"):
        source.conventions.new_sound(source.project, own, [cave().assets[own.files[0]]])


def test_a_trx_level_has_its_sounds_and_true_colours_in_its_block(tmp_path):
    source, _ = compiled(cave(), "tr1x", tmp_path)
    assert source.game is Game.TR1X and not len(source.sections.samples)
    assert Feature.TRUE_COLOUR not in source.cannot_store
    project = source.project
    plain = compiled(cave(), "tr1", tmp_path)[0].project

    def samples(of):
        return {it.id: [of.assets[name].read() for name in it.files] for it in of.sounds}

    def colours(pixels):
        return set(map(bytes, pixels.reshape(-1, 4)))

    assert samples(project) == samples(plain) != {}
    painted = cave().assets[cave().tiles["flagstones"].image]
    page = colours(texture_pixels(project.assets["images/page-0.png"]))
    assert len(page & colours(texture_pixels(painted))) > 20

    folded = reshaped(project, with_fold_and_ladder, [(2, 2)], room="room-0")
    again = saved(source, folded, tmp_path)
    assert again.project.levels.first().rooms["room-0"].floor_diagonal[2, 2]
    for kind in (trxj.PartKind.SOUNDS, trxj.PartKind.TEXTURE_EDITS):
        assert again.sections.trxj.part(kind) == source.sections.trxj.part(kind)


def test_a_part_of_the_block_that_is_not_known_survives_an_edit(tmp_path):
    source, _ = compiled(cave(), "tr2x", tmp_path)
    other = trxj.Chunk(7, (trxj.Part(24, 1, b"camera"),))
    source.sections.trxj = trxj.Block((*source.sections.trxj.chunks, other))
    source.path.write_bytes(container.build(source.sections) + b"signed")
    source = open_path(source.path)
    folded = reshaped(source.project, with_fold_and_ladder, [(2, 2)], room="room-0")
    again = saved(source, folded, tmp_path).sections
    assert other in again.trxj.chunks and again.trailing == b"signed"


@pytest.mark.parametrize(("to", "blend"), [("tr2", Blend.NORMAL), ("tr3", Blend.ADDITIVE)])
def test_a_double_sided_face_is_flagged_or_else_doubled(to, blend, tmp_path):
    glass = replace(cave().tiles["flagstones"], double_sided=True, blend=Blend.ADDITIVE)
    source, losses = compiled(replace(cave(), tiles=cave().tiles.put(glass)), to, tmp_path)
    mesh, tiles = source.project.levels.first().rooms.first().mesh, source.project.tiles
    corners = mesh.vertices[mesh.faces]
    floors = np.flatnonzero((corners[..., 1] == 0).all(axis=1))
    assert {(tiles[mesh.tiles[n]].blend, tiles[mesh.tiles[n]].double_sided) for n in floors} == {
        (blend, to == "tr3")
    }
    assert len(floors) == (9 if to == "tr3" else 18)
    shown = {
        (*corner, *uv)
        for n in floors
        for corner, uv in zip(corners[n].tolist(), tiles[mesh.tiles[n]].corners, strict=True)
    }
    assert len(shown) == 9 * 4  # A back shows each pixel where its front does.
    assert ("Blend modes that Tomb Raider 2 lacks" in losses) == (to == "tr2")


@pytest.mark.long
def test_the_limits_are_those_of_the_levels_game(files):
    def limits(name):
        source = open_path(files / name)
        counters = room_format(source.project).counters(
            source.project, source.project.levels.first(), source
        )
        return {it.name: it.limit for it in counters}, counters[0].game

    (second, title), (third, _) = limits(TR2), limits(TR3)
    assert (title, second["textures"], third["textures"]) == ("Tomb Raider 2", 2048, 4000)
    assert third["boxes"] == 2047 and "boxes" not in second
    assert limits("generated/features_tr1x.PHD")[0]["texture pages"] == 128


def test_a_tomb_raider_4_level_is_refused_with_the_way_to_its_project(files, cli):
    status, _, said = cli("info", files / "tr-rando/TR4/TEST1.TR4")
    assert status == 2 and "compiled Tomb Raider 4 level" in said and ".prj2" in said


def test_a_few_bytes_cannot_ask_for_millions_of_poses(files, tmp_path):
    sections = open_path(files / TR2).sections
    sections.models = sections.models.copy()
    sections.models["mesh_count"][0] = 5000
    (tmp_path / "level.tr2").write_bytes(container.build(sections))
    with pytest.raises(FormatError, match="more than 100,000 bones"):
        open_path(tmp_path / "level.tr2")


def block(size, zipped):
    return b"TRXJ" + np.array([6, 0, size, len(zipped)], "<u4").tobytes() + zipped


@pytest.mark.parametrize(
    ("trailing", "cause"),
    [
        (b"TRXJ\6\0", "TRXJ block is cut short or damaged"),
        (block(100, b"not zlib"), "TRXJ block is cut short or damaged"),
        (block(12, zlib.compress(bytes(8) + b"\xff" * 4)), "TRXJ block is cut short or damaged"),
        (block(1 << 30, zlib.compress(bytes(99))), "more than 64 MB in its TRXJ block"),
        (trxj.build(trxj.Block().with_part(trxj.PartKind.SOUNDS, 2, bytes(13))), "is damaged"),
        (trxj.build(trxj.Block().with_part(trxj.PartKind.SOUNDS, 1 << 30, b"")), "100,000 records"),
    ],
    ids=range(6),
)
def test_a_damaged_block_is_refused_at_once(trailing, cause, files, tmp_path):
    level = tmp_path / "level.phd"
    level.write_bytes((files / "generated/features_tr1.PHD").read_bytes() + trailing)
    start = time.process_time()
    with pytest.raises(FormatError, match=cause):
        open_path(level)
    assert time.process_time() - start < 2
