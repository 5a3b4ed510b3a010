"""Objects and animations that are made, copied, renamed and deleted save, and reopen the same."""

import re
import shutil
from functools import partial, reduce

import numpy as np
import pytest
from msgspec.structs import replace

from editor.cli.main import main
from editor.edits.existing_art import with_new_files
from editor.edits.level.backdrops import add_panels
from editor.edits.objects import art, library, pasting, remaps
from editor.edits.objects.commands import add_command, remove_command, set_command
from editor.edits.objects.frames import change_frames
from editor.edits.paths import Refused, in_animation, in_object, setting
from engine.model.animation import Attack, Box, Marker, Style
from engine.model.commands import Create, Effect, Launch, PlaySound, Quake, Script, Shift
from formats.conventions import Conventions
from formats.opening import open_path
from formats.project.clipboard import pack, unpack
from formats.project.source import ProjectSource
from formats.sprites.frames import SpriteFrame, SpriteSequence, read_asset
from formats.sprites.reading import read_reels
from formats.sprites.sounds import read_sound
from tests.drawings import figure, heights, save_tone
from tests.formats.openbor.comparing import fields
from tests.small import SMALL_STREET, small

SCRIPTED = b"anim attack4 # his own\n\t@script\n\tf();\n\t@end_script\n\tfshadow 2\n\tframe none\n"


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    root = tmp_path_factory.mktemp("modules") / "street"
    assert main(["convert", str(SMALL_STREET), str(root), "--to", "openbor"]) == 0
    for name, more in (("thug", SCRIPTED), ("ada", b"load thug 1\n")):
        file = root / f"data/chars/{name}.txt"
        file.write_bytes(file.read_bytes() + more)
    return root


@pytest.fixture
def module(exported, tmp_path):
    return open_path(shutil.copytree(exported, tmp_path / "street"))


@pytest.fixture
def level(shared, tmp_path):
    return open_path(shutil.copy(shared / "tr1/levels/rando_TEST1.PHD", tmp_path / "A.PHD"))


def reopened(source, project):
    source.save(project, source.path)
    again = open_path(source.path)
    assert not again.load_warnings
    return again.project


def text(source, name):
    return (source.path / "data" / name).read_text()


def carried(project, kind, animation=""):
    return unpack(pack(pasting.clipboard_data_of(project, kind, animation)))


def looks(project, kind, animation):
    owner = project.objects[kind]
    return [
        art.read_sprite_frame(project, owner, it.picture)
        for it in owner.animations[animation].frames
    ]


def reel(name, *sizes):
    return SpriteSequence(name, tuple(SpriteFrame(figure(size)) for size in sizes))


def test_a_copied_model_has_the_text_of_the_original(module):
    project, conventions = module.project, module.conventions
    project = library.add_object(project, conventions, project.objects["thug"], "Brute").project
    assert fields(reopened(module, project).objects) == fields(project.objects)
    original, copy = text(module, "chars/thug.txt"), text(module, "chars/brute.txt")
    assert copy == original.replace("name Thug", "name Brute")


def test_a_renamed_model_keeps_its_file_and_all_that_named_it(module):
    before = text(module, "chars/thug.txt")
    project = library.rename_object(module.project, module.conventions, "thug", "Goon").project
    again = reopened(module, project)
    assert fields(again.objects) == fields(project.objects)
    assert fields(again.stages) == fields(project.stages)
    assert text(module, "chars/thug.txt") == before.replace("name Thug", "name Goon")
    assert "load Goon 1" in text(module, "chars/ada.txt")
    assert fields(reopened(module, module.project).objects) == fields(module.project.objects)


def test_a_deleted_model_is_no_longer_loaded_or_spawned(module):
    project = library.delete_object(module.project, "thug")
    assert fields(reopened(module, project).objects) == fields(project.objects)
    assert "thug" not in text(module, "chars/ada.txt") + text(module, "levels/street.txt")


def test_renamed_and_copied_animations_keep_their_scripts(module):
    conventions = module.conventions
    project = library.rename_animation(module.project, conventions, "thug", "attack4", "upper")[0]
    upper = project.objects["thug"].animations["upper"]
    project = library.add_animation(project, conventions, "thug", upper, "attack5").project
    project = in_object("thug", lambda it: library.delete_animation(it, "walk"))(project)
    project = library.rename_animation(project, conventions, "thug", "idle", "walk").project
    assert fields(reopened(module, project).objects) == fields(project.objects)
    written = text(module, "chars/thug.txt")
    assert "anim upper # his own\n\t@script" in written
    assert "anim attack5 # his own\n\t@script" in written
    assert "maxattacks\t5" in text(module, "models.txt")


@pytest.mark.parametrize(("name", "cause"), [("uper", "did you mean upper"), ("idle1", "already")])
def test_a_module_takes_only_openbors_names(module, name, cause):
    idle = module.project.objects["thug"].animations["idle"]
    with pytest.raises(Refused, match=cause):
        library.add_animation(module.project, module.conventions, "thug", idle, name)


def test_new_art_and_sounds_are_saved_as_openbor_needs_them(module, tmp_path):
    conventions, how = module.conventions, art.ImportOptions(is_indexed=True)
    project = library.add_object(
        module.project, conventions, library.blank_object(module.project), "Imp"
    )[0]
    for kind, name in (("thug", "idle"), ("thug", "fall2"), ("imp", "idle")):
        project = art.import_sprite_sequence(
            project, conventions, kind, reel(name, 10, 20, 30), how
        ).project
    sound, file = read_sound(save_tone(tmp_path / "Big Hit.wav", width=3))
    project, sound = art.add_sound(project, conventions, sound, [file])
    project = in_animation("imp", "idle", lambda it: add_command(it, 1, PlaySound(sound)))(project)
    again = reopened(module, project)
    assert (fields(again.objects), again.sounds) == (fields(project.objects), project.sounds)
    assert again.assets.without("data/models.txt") == project.assets.without("data/models.txt")
    assert (
        heights(looks(again, "thug", "idle"))
        == heights(looks(again, "imp", "idle"))
        == [10, 20, 30]
    )
    palette = art.palette_of(again, again.objects["thug"])
    assert (
        palette
        in again.assets[again.objects["thug"].animations["idle"].frames[0].picture.image].read()
    )


def test_new_files_go_into_folders_as_the_module_spells_them(module):
    (module.path / "data/chars").rename(module.path / "data/Chars")
    module = open_path(module.path)
    conventions, how = module.conventions, art.ImportOptions(is_indexed=True)
    made = library.add_object(module.project, conventions, module.project.objects["thug"], "Brute")
    project = art.import_sprite_sequence(
        made.project, conventions, "brute", reel("idle", 10), how
    ).project
    assert fields(reopened(module, project).objects) == fields(project.objects)
    assert "chars" not in [it.name for it in (module.path / "data").iterdir()]


def test_a_model_loads_what_it_comes_to_spawn(module):
    listed = module.path / "data/models.txt"
    listed.write_text(re.sub(r"load(\s+(crate|dust)\b)", r"know\1", listed.read_text(), flags=re.I))
    module = open_path(module.path)
    spawn = in_animation("ada", "idle", lambda it: add_command(it, 1, Create("crate")))
    reopened(module, spawn(module.project))
    assert re.findall(r"load (\w+)", text(module, "chars/ada.txt")) == ["crate", "thug"]


def test_a_style_that_is_changed_again_stays_one_line(module):
    for width in (300, 400):
        module = open_path(module.path)
        sprite = module.project.objects["ada"].animations["idle"].frames[0].picture
        styled = setting(picture=replace(sprite, style=Style(width)))
        edit = in_animation("ada", "idle", partial(change_frames, frames=[0], change=styled))
        reopened(module, edit(module.project))
    assert re.findall(r"drawmethod[ \t]?(\d*)", text(module, "chars/ada.txt")) == ["400", ""]


def test_spawns_keep_their_colours_when_a_remap_is_removed(shared):
    def colours(project):
        kind = project.objects["shermie"]
        entries = (it for stage in project.stages for it in stage.entries)
        numbers = (it.remap for it in entries if getattr(it, "object", "") == kind.id)
        return [dict(enumerate(kind.remaps, 1)).get(number) for number in numbers]

    project = open_path(shared / "openbor/modules/beats-of-rage").project
    gone, *others = project.objects["shermie"].remaps
    assert {gone, others[0]} <= set(colours(project))
    left = remaps.remove_remap(project, "shermie", 1)
    assert colours(left) == [None if it == gone else it for it in colours(project)]


def test_importing_again_keeps_events_with_the_pictures_that_they_were_on():
    def importing(project, *sizes):
        made = art.import_sprite_sequence(
            project, Conventions(), "thug", reel("upper", *sizes), art.ImportOptions()
        )
        return made.project

    def upper(project):
        return project.objects["thug"].animations["upper"]

    blow = (Attack(Box(5, 20, 10, 30), 9),)

    def author(old):
        hitting = change_frames(old, [1], setting(attacks=blow, commands=(Quake(),), delay=7))
        return replace(hitting, landframe=Marker(2))

    first = in_animation("thug", "upper", author)(importing(small("street"), 10, 20, 30))
    longer = upper(importing(first, 10, 15, 20, 30))
    assert [it.attacks for it in longer.frames] == [(), (), blow, ()]
    assert (longer.frames[2].delay, longer.frames[2].commands, longer.landframe.frame) == (
        7,
        (Quake(),),
        3,
    )
    shorter = upper(importing(first, 10, 30))
    assert (shorter.frames[0].attacks, shorter.frames[0].commands) == (blow, (Quake(),))
    redrawn = importing(first, 11, 21, 31)
    assert heights(looks(redrawn, "thug", "upper")) == [11, 21, 31]
    tidied = art.without_unused_images(redrawn, first.objects["thug"], small("street").assets)
    assert len(tidied.assets) == len(first.assets)


def test_a_fighter_goes_from_one_real_module_into_another(shared, module):
    lender = open_path(shared / "openbor/modules/beats-of-rage").project
    made = pasting.paste_object(module.project, module.conventions, carried(lender, "kula"), "Kula")
    again = reopened(module, made.project)
    assert fields(again.objects["kula"]) == fields(made.project.objects["kula"])
    pairs = zip(looks(lender, "kula", "walk"), looks(again, "kula", "walk"), strict=True)
    assert all(np.array_equal(old.pixels, new.pixels) for old, new in pairs)

    parcel = carried(lender, "kula", "attack1")
    made = pasting.paste_animation(made.project, module.conventions, parcel, "thug", "attack3")
    again = reopened(module, made.project)
    assert fields(again.objects["thug"]) == fields(made.project.objects["thug"])
    assert heights(looks(again, "thug", "attack3")) == heights(looks(lender, "kula", "attack1"))


def test_what_a_format_cannot_hold_is_refused_or_named(module, level, tomb):
    with pytest.raises(Refused, match="not made of sprites"):
        pasting.paste_object(module.project, module.conventions, carried(tomb, "wolf"), "Wolf")
    with pytest.raises(Refused, match="turns 15 bones"):
        parcel = carried(level.project, "object-0", "animation-0")
        pasting.paste_animation(level.project, level.conventions, parcel, "object-7", "trot")
    made = pasting.paste_object(
        level.project, level.conventions, carried(tomb, "wolf"), "Dog", "object-12"
    )
    assert "attack boxes" in made.losses
    lion = reopened(level, made.project).objects["object-12"]
    assert lion.name == "Dog"
    assert lion.animations.first().frames == made.project.objects[lion.id].animations.first().frames


def test_a_level_keeps_new_animations_objects_sounds_and_their_names(level, tmp_path):
    conventions, wolf = level.conventions, level.project.objects["object-7"]
    run = wolf.animations["animation-3"]
    project = library.add_animation(level.project, conventions, wolf.id, run, "lope").project
    still = library.one_frame_animation(wolf, run, 3, "beg")
    project, _, beg, _ = library.add_animation(project, conventions, wolf.id, still, "beg")
    project = library.rename_object(project, conventions, wolf.id, "Dire wolf").project
    project = in_object(wolf.id, setting(states=wolf.states | {2: "prowl", 40: "sit"}))(project)
    sound, file = read_sound(save_tone(tmp_path / "Yelp.wav"))
    project, sound = art.add_sound(project, conventions, sound, [file])
    project = in_animation(wolf.id, beg, lambda it: add_command(it, 0, PlaySound(sound)))(project)
    slot = next(iter(conventions.slots(project, wolf)))
    project = library.add_object(project, conventions, wolf, "Pup", slot).project
    again = reopened(level, project)
    assert again.objects[wolf.id] == project.objects[wolf.id]
    assert replace(again.objects[slot], bones=wolf.bones) == project.objects[slot]
    assert again.sounds[sound].name == "Yelp"
    assert "by its number" in conventions.delete_disabled_reason(wolf, run)

    project = in_object(
        wolf.id, lambda it: library.delete_animation(it, list(it.animations)[-2].id)
    )(project)
    again = reopened(level, library.delete_object(project, slot))
    assert slot not in again.objects
    assert [it.name for it in again.objects[wolf.id].animations][-2:] == [
        list(wolf.animations)[-1].name,
        "beg",
    ]


@pytest.mark.parametrize(
    ("frame", "command", "cause"),
    [
        (None, Effect(0), "no commands for the end"),
        (0, Shift(), "no such command"),
        (0, Launch(), "no such command"),
        (1, Create("flash"), "one spawnframe"),
        (0, Script("f # g"), "without #"),
        (1, Quake(9), "one quake"),
    ],
)
def test_a_command_that_openbor_has_no_place_for_is_refused(module, frame, command, cause):
    idle = module.project.objects["thug"].animations["idle"]
    idle = reduce(lambda it, each: add_command(it, 0, each), (Create("flash"), Quake(2)), idle)
    with pytest.raises(Refused, match=cause):
        add_command(idle, frame, command, module.conventions)


def test_a_quake_stays_in_one_piece():
    walk = small("street").objects["thug"].animations["walk"]
    walk = set_command(change_frames(walk, range(4), setting(commands=(Quake(),))), 2, 0, Quake(9))
    assert [it.commands for it in remove_command(walk, 2, 0).frames[:4]] == [(Quake(9),)] * 2 + [
        ()
    ] * 2


@pytest.mark.parametrize("is_new", [False, True], ids=["there on opening", "put there since"])
def test_a_picture_in_a_projects_assets_is_referenced_by_a_frame_and_a_panel(tmp_path, is_new):
    source = ProjectSource.create(small("street"), tmp_path / "game")
    path = tmp_path / "game/assets/data/Nap.png"
    sprite = next(art.sprites_of(source.project.objects["thug"])).image
    path.write_bytes(source.project.assets[sprite].read())
    source = source if is_new else open_path(tmp_path / "game")
    project, conventions = with_new_files(source.project, source, [path]), source.conventions
    made = art.import_sprite_sequence(
        project, conventions, "thug", read_reels([path])[0], art.ImportOptions()
    )
    project = add_panels(made.project, conventions, project.stages.first(), [read_asset(path)])
    source.save(project, source.path)
    saved = open_path(source.path).project
    assert saved.objects["thug"].animations["nap"].frames[0].picture.image == "data/Nap.png"
    assert saved.stages.first().panels[0].image == "data/Nap.png"
    assert len(saved.assets) == len(small("street").assets) + 1
