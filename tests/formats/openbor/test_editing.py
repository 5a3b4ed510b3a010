"""Edits to a module, saved: only what was edited changes, and it reads back the same."""

import struct

import pytest
from msgspec.structs import replace

from editor.edits.objects.frames import change_frames
from editor.edits.objects.offsets import shift_offset
from editor.edits.objects.remaps import remove_remap
from editor.edits.objects.sequences import insert_copies, move_frames
from editor.edits.paths import setting
from engine.model.base import Table
from engine.model.commands import Effect
from engine.model.stage import Patch, Spawn, Wait
from formats.errors import FormatError
from formats.openbor.export import export_module
from formats.opening import open_path
from tests.formats.openbor.comparing import fields
from tests.small import small

MODEL = (
    b"NAME Bob # caf\xe9\r\ntype enemy\r\nspeed .8e\r\n\r\n"
    b"anim attack\r\n\tlandframe 2\r\n\tflipframe 1\r\n\tsummonframe 2 5\r\n\tsubentity bob\r\n"
    b"\tdelay\t5 # quick\r\n\toffset 10 50\r\n\tbbox 1 2 30 40\r\n\tframe data/a.png\r\n"
    b"\t@script\r\n\tframe = 1; # no command\r\n\t@end_script\r\n"
    b"\tattack.position.x 20\r\n\tattack.size.x 9\r\n\tframe DATA\\A\r\n"
    b"\tattack none\r\n\tframe data/b.png\r\n"
    b"anim idle\r\n\tframe data/a.png"
)
LEVEL = (
    b"panel data/a.png\norder aa\nwall 10 200 0 0 50 50 20 30 4 # kerb\n\n"
    b"# the first\nspawn Bob\ncoords 350 200\n3phealth 9\nat 0\n\nmusic data/x.ogg\nat 5\n\n"
    b"wait\nat 100\n\nspawn bob\nalias Rob\ncoords -30 180\nat 100\n"
)


@pytest.fixture
def module(tmp_path):
    def write(**texts):
        picture = next(it for it in small("street").assets if it.id.endswith(".png")).read()
        files = {
            "models.txt": b"load Bob data/bob.txt\n",
            "levels.txt": b"set One\nz 150 220\nfile data/one.txt\nfile data/two.txt\n",
            "bob.txt": MODEL,
            "one.txt": LEVEL,
            "two.txt": b"panel data/a.png\norder a\n",
            "a.png": picture,
            "b.png": picture,
        }
        (tmp_path / "game/data").mkdir(parents=True)
        for name, content in (files | {f"{k}.txt": v for k, v in texts.items()}).items():
            (tmp_path / "game/data" / name).write_bytes(content)
        return open_path(tmp_path / "game")

    return write


def saved(source, part):
    field = "objects" if hasattr(part, "animations") else "stages"
    edited = replace(source.project, **{field: getattr(source.project, field).put(part)})
    source.save(edited, source.path)
    return getattr(open_path(source.path).project, field)[part.id]


def text_of(source, name):
    return (source.path / f"data/{name}.txt").read_bytes()


def with_frame(kind, name, number, **values):
    edited = change_frames(kind.animations[name], [number], setting(**values))
    return replace(kind, animations=kind.animations.put(edited))


def test_the_quirks_of_the_text_are_read_as_the_engine_reads_them(module):
    bob = module().project.objects["bob"]
    attack, idle = bob.animations
    assert (bob.name, bob.fighter.speed, attack.id) == ("Bob", 0.5, "attack1")
    assert [frame.picture.image for frame in attack.frames] == ["data/a.png"] * 2 + ["data/b.png"]
    assert [len(frame.attacks) for frame in attack.frames] == [0, 1, 0]
    assert attack.frames[1].commands == (Effect(0),)
    assert (idle.frames[0].delay, idle.frames[0].bodies) == (5, ())
    assert bob.has_scripts and not bob.unsimulated


def test_one_frames_delay_leaves_the_later_frames_and_all_other_bytes(module):
    source = module()
    bob = with_frame(source.project.objects["bob"], "attack1", 0, delay=8)
    assert fields(saved(source, bob)) == fields(bob)
    expected = MODEL.replace(b"\t5 #", b"\t8 #").replace(b"9\r\n", b"9\r\n\tdelay 5\r\n")
    assert text_of(source, "bob") == expected
    source.save(source.project, source.path)
    assert text_of(source, "bob") == MODEL


def test_a_last_frames_delay_does_not_leak_into_the_next_animation(module):
    source = module()
    bob = with_frame(source.project.objects["bob"], "attack1", 2, delay=8)
    assert saved(source, bob).animations["idle"].frames[0].delay == 5


def test_a_new_offset_leaves_the_lines_of_boxes_and_platforms_alone(module):
    text = (
        b"name Bob\nanim idle\noffset 10 50\nbbox 1 2 30 40\nattack 20 5 9 9 3\n"
        b"platform 5 50 0 0 20 20 10 15\nframe data/a.png\nframe data/b.png\n"
    )
    source = module(bob=text)
    bob = source.project.objects["bob"]
    idle = change_frames(bob.animations["idle"], [0], lambda frame: shift_offset(frame, 2, -3))
    bob = replace(bob, animations=Table([idle]))
    assert fields(saved(source, bob)) == fields(bob)
    expected = text.replace(b"10 50", b"12 47").replace(b"a.png\n", b"a.png\noffset 10 50\n")
    assert text_of(source, "bob") == expected


def test_inserting_a_frame_renumbers_the_references(module):
    source = module()
    bob = source.project.objects["bob"]
    bob = insert_copies(bob, "attack1", [0])
    assert fields(saved(source, bob)) == fields(bob)
    text = text_of(source, "bob")
    assert b"landframe 3\r\n\tflipframe 2\r\n\tsummonframe 3 5\r\n" in text
    assert len(text.splitlines()) == len(MODEL.splitlines()) + 1


def test_a_moved_frame_takes_its_line_and_the_references_to_it_along(module):
    source = module(bob=MODEL.replace(b"b.png", b"b.png # the last"))
    bob = move_frames(source.project.objects["bob"], "attack1", [2], to=0)
    assert fields(saved(source, bob)) == fields(bob)
    text = text_of(source, "bob")
    assert b"landframe 0\r\n\tflipframe 2\r\n\tsummonframe 0 5\r\n" in text
    assert (
        text.index(b"b.png # the last") < text.index(b"frame data/a.png") < text.index(b"DATA\\A")
    )


def test_a_change_to_the_header_rewords_one_line_or_adds_one(module):
    source = module()
    bob = source.project.objects["bob"]
    bob = replace(bob, health=70, fighter=replace(bob.fighter, speed=1.2))
    assert fields(saved(source, bob)) == fields(bob)
    assert text_of(source, "bob") == MODEL.replace(b".8e\r\n", b"12\r\nhealth 70\r\n")


@pytest.mark.parametrize(
    ("removed", "numbers"),
    [(0, (2, 1, 1, 2)), (1, (2, 0, 2, 2)), (2, (0, 2, 2, 2)), (3, (3, 2, 2, 3))],
)
def test_lines_that_name_remaps_by_number_follow_a_removal(module, removed, numbers):
    naming = b"fmap %d # ice\nkomap %d 1\nhmap %d %d\nanim idle\nframe data/a.png\n"
    remaps = b"".join(b"alternatepal data/%d.act\n" % number for number in range(4))
    source = module(bob=b"name Bob\ntype enemy\n" + remaps + naming % (3, 2, 2, 3))
    saved(source, remove_remap(source.project, "bob", removed + 1).objects["bob"])
    assert text_of(source, "bob").endswith(naming % numbers)


def test_what_the_format_cannot_hold_is_refused_and_nothing_is_written(module):
    source = module()
    bob = with_frame(source.project.objects["bob"], "idle", 0, commands=(Effect(7),))
    with pytest.raises(FormatError, match="cannot hold the changes to idle"):
        saved(source, bob)
    assert text_of(source, "bob") == MODEL


def test_dragged_walls_and_spawns_change_only_their_numbers(module):
    source = module()
    stage = source.project.stages["data/one.txt"]
    first, *rest = stage.entries
    wall = replace(stage.walls.first(), x=25)
    stage = replace(stage, walls=Table([wall]), entries=(replace(first, z=190), *rest))
    assert fields(saved(source, stage)) == fields(stage)
    assert text_of(source, "one") == LEVEL.replace(b"wall 10", b"wall 25").replace(
        b"0 200\n", b"0 190\n"
    )


def test_entries_are_added_moved_and_removed_with_their_lines(module):
    source = module()
    stage = source.project.stages["data/one.txt"]
    first, music, _, last = stage.entries
    entries = (
        music,
        last,
        Spawn("new", 150, "bob", 9, 170, item="bob"),
        Wait("w", 200),
        replace(first, at=200),
    )
    hole = Patch(90, 220, 1, 1, 40, 40, 30, 0, "hole-1")
    reread = saved(source, replace(stage, entries=entries, holes=Table([hole]), time=50, near=230))
    assert [replace(it, id="") for it in reread.entries] == [replace(it, id="") for it in entries]
    assert (list(reread.holes), reread.time, reread.near) == ([hole], 50, 230)
    assert open_path(source.path).project.stages["data/two.txt"].near == 220
    assert b"3phealth 9\nat 200" in text_of(source, "one")
    assert b"music data/x.ogg\nat 5" in text_of(source, "one")


def test_mistakes_are_listed_with_their_file_and_line(module):
    source = module(
        models=b"load Bob data/bob.txt\nknow Gone data/gone.txt\n",
        bob=b"name Bob\nhelth 5\nanim idle\nanim walk\nlandframe 4\nframe data/c.png\n"
        b"anim walk\nframe none\nanim jmup\nframe none\n",
        two=b"grroup 1 2\nspawn Gone\nat 0\npanel data/a.png\norder a\n",
    )
    assert {oddity[:3] for oddity in source.load_warnings} == {
        ("data/models.txt", 2, "the model file data/gone.txt is missing"),
        ("data/bob.txt", 2, "helth is no command; did you mean health?"),
        ("data/bob.txt", 3, "idle has no frames"),
        ("data/bob.txt", 5, "landframe 4 is past the last frame, 0"),
        ("data/bob.txt", 6, "the sprite data/c.png is missing"),
        ("data/bob.txt", 7, "walk is repeated, and only this one counts"),
        ("data/bob.txt", 9, "OpenBOR has no animation called jmup; did you mean jump?"),
        ("data/two.txt", 1, "grroup is no command; did you mean group?"),
        ("data/two.txt", 2, "there is no model called Gone"),
    }


def test_an_included_file_is_read_and_stays_out_of_the_saved_text(module):
    text = b"name Bob\n@include data/part.txt\nanim idle\nframe data/a.png\n"
    source = module(bob=text, part=b"health 12\n@include data/part.txt\n")
    bob = with_frame(source.project.objects["bob"], "idle", 0, delay=3)
    assert saved(source, bob).health == 12
    assert text_of(source, "bob") == text.replace(b"frame", b"delay 3\nframe")


def test_an_edit_to_included_lines_is_refused_unless_the_file_itself_can_hold_it(module):
    model, level = b"name Bob\n@include data/part.txt\n", b"@include data/kerb.txt\n"
    part = b"health 12\nanim pain\noffset 52 90\nframe data/a.png\n"
    source = module(bob=model, part=part, one=level, kerb=LEVEL)
    bob, stage = source.project.objects["bob"], source.project.stages["data/one.txt"]
    for edited, file in (
        (with_frame(bob, "pain", 0, delay=33), "part"),
        (replace(bob, animations=Table()), "part"),
        (replace(stage, walls=Table([replace(stage.walls.first(), x=25)])), "kerb"),
        (replace(stage, entries=stage.entries[1:]), "kerb"),
    ):
        with pytest.raises(FormatError, match=f"takes from data/{file}.txt with @include"):
            saved(source, edited)
    assert (text_of(source, "bob"), text_of(source, "one")) == (model, level)
    assert saved(source, replace(bob, health=70)).health == 70


def test_a_pak_is_edited_in_place(module, cli, tmp_path):
    cli("convert", module().path, tmp_path / "game.pak")
    source = open_path(tmp_path / "game.pak")
    picture = source.project.assets["data/b.png"].read()
    bob = with_frame(source.project.objects["bob"], "idle", 0, delay=30)
    assert fields(saved(source, bob)) == fields(bob)
    assert source.project.assets["data/b.png"].read() == picture


@pytest.mark.parametrize("saved_before", [False, True])
def test_a_save_does_not_replace_what_a_text_editor_wrote(module, tmp_path, saved_before):
    source = module()
    project = source.project
    bob = with_frame(project.objects["bob"], "idle", 0, delay=30)
    if saved_before:
        saved(source, bob)
    else:
        project = replace(project, objects=Table([bob]))
    stage = replace(project.stages["data/one.txt"], time=50)
    project = replace(project, stages=project.stages.put(stage))
    noted = text_of(source, "bob") + b"\n# my note"
    (source.path / "data/bob.txt").write_bytes(noted)
    with pytest.raises(FormatError, match=r"bob\.txt: has been changed by another program"):
        source.save(project, source.path)
    assert (text_of(source, "bob"), text_of(source, "one")) == (noted, LEVEL)
    source.save(project, tmp_path / "copy")
    assert fields(open_path(tmp_path / "copy").project.objects) == fields(project.objects)
    assert fields(saved(source, bob)) == fields(bob)


def test_a_change_to_a_file_that_is_not_written_does_not_stop_a_save(module):
    source = module()
    (source.path / "data/one.txt").write_bytes(LEVEL + b"# my note")
    bob = with_frame(source.project.objects["bob"], "idle", 0, delay=30)
    assert fields(saved(source, bob)) == fields(bob)
    assert text_of(source, "one") == LEVEL + b"# my note"


@pytest.mark.parametrize("saved_before", [False, True])
def test_a_pak_that_was_packed_anew_is_not_replaced_or_misread(module, tmp_path, saved_before):
    folder, pak = module(), tmp_path / "game.pak"
    folder.save(folder.project, pak)
    source = open_path(pak)
    bob = with_frame(source.project.objects["bob"], "idle", 0, delay=30)
    if saved_before:
        assert fields(saved(source, bob)) == fields(bob)
    (tmp_path / "game/data/a script.c").write_bytes(b"// This moves every other file.")
    other = open_path(tmp_path / "game")
    other.save(other.project, pak)
    repacked = pak.read_bytes()
    for each in (source, folder):
        with pytest.raises(FormatError, match=r"game\.pak: has been changed by another"):
            saved(each, bob)
    assert pak.read_bytes() == repacked
    source.save(replace(source.project, objects=Table([bob])), tmp_path / "copy.pak")
    copy = open_path(tmp_path / "copy.pak").project
    assert fields(copy.objects["bob"]) == fields(bob)
    assert copy.assets["data/b.png"].read() == (tmp_path / "game/data/b.png").read_bytes()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda pak: b"ZIP" + pak, "does not begin with PACK"),
        (lambda pak: pak[: len(pak) // 2], "cut short or damaged"),
        (lambda pak: pak[:-4] + struct.pack("<I", 9), "damaged directory"),
        (lambda pak: pak.replace(b"models.txt", b"modals.txt"), "holds no data/models.txt"),
        (lambda pak: pak.replace(b"data\\b.png", b"..\\..\\b.pn"), "leads out of this folder"),
    ],
)
def test_a_bad_pak_is_refused_with_the_cause(module, cli, tmp_path, damage, cause):
    pak = tmp_path / "game.pak"
    cli("convert", module().path, pak)
    pak.write_bytes(damage(pak.read_bytes()))
    status, _, errors = cli("convert", pak, tmp_path / "out", "--to", "openbor")
    assert (status, cause in errors, (tmp_path / "out").exists()) == (2, True, False)


def test_a_module_becomes_a_project_and_the_street_a_module(module, cli, tmp_path):
    source = module()
    assert cli("convert", source.path, tmp_path / "project")[0] == 0
    project = open_path(tmp_path / "project").project
    assert (project.objects, project.stages) == (source.project.objects, source.project.stages)
    export_module(small("street"), tmp_path / "street", as_pak=False)
    street = open_path(tmp_path / "street")
    for kind in small("street").objects:
        written = street.project.objects[kind.id]
        assert fields(written) == replace(kind, palette=kind.palette or written.palette)
    assert street.load_warnings == []
