"""Model commands give the values that OpenBOR 4 holds after loading them."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from editor.edits.objects.sequences import insert_copies
from engine.model import fighter_defaults as defaults
from engine.model.animation import Box, Style
from engine.model.animation_settings import Counter
from engine.model.commands import Create, Launch, Script, Shoot, Summon, Unsummon
from engine.model.damage import (
    PLAIN_DEFENSE,
    PLAIN_OFFENSE,
    DamageOverTime,
    Defense,
    for_attack_type,
)
from engine.model.fighter import Reach
from engine.model.references import Reference, ResourceKind, references_in
from engine.model.scripts import Hook, InlineScript
from formats.opening import open_path
from tests.formats.openbor.modules import write_module

FRAME = "frame data/s.png\n"


@pytest.fixture
def opened(tmp_path):
    def open_model(header="type enemy", animation=FRAME, name="idle", **files):
        text = f"name Hero\n{header}\nanim {name}\n{animation}".replace("; ", "\n")
        files = {name.replace("_", "."): content for name, content in files.items()}
        return open_path(write_module(tmp_path, {"hero.txt": text, **files}))

    return open_model


@pytest.fixture
def read(opened):
    return lambda *lines, **more: opened(*lines, **more).project.objects["hero"]


def saved_text(source, hero):
    source.save(replace(source.project, objects=source.project.objects.put(hero)), source.path)
    return (source.path / "data/hero.txt").read_text()


@pytest.mark.parametrize(
    ("header", "field", "value"),
    [
        ("subject_to_wall 0; type enemy", "feels_walls", True),
        ("subject_to_screen 1; type enemy", "feels_screen", True),
        ("subject_to_wall 1; type none", "feels_walls", False),
        ("type enemy; subtype arrow", "feels_walls", False),
        ("subtype arrow; type enemy", "feels_walls", True),
        ("type none", "feels_gravity", True),
        ("health 1", "feels_gravity", False),
        ("atchain 4 4; type player", "chain", (1, 1, 2, 3)),
        ("type player; atchain 2 0 3 0", "chain", (2, 0, 3)),
        ("type enemy", "chain", (1,)),
        ("type panel", "antigravity", 1),
        ("type enemy; aimove chase; aimove avoid", "walking", ("avoid",)),
        ("aimove chase; type enemy; subtype arrow", "walking", ("chase", "arrow")),
        ("aiattack always; aiattack noattack", "attacking", ("always", "noattack")),
        ("type enemy; subtype arrow", "hurts", ("player", "pshot", "obstacle")),
        ("type enemy; candamage shot pshot npc", "hurts", ("pshot", "npc")),
        ("type trap; hitenemy 2", "hunts", ("player",)),
        ("antigrab 5; cantgrab 0", "grab_resistance", 1),
        ("cantgrab 1; antigrab 5", "grab_resistance", 5),
        ("notgrab 2", "grab_force", -999999),
        ("nomove 1", "never_falls", 1),
        ("nomove 1; nodrop 0", "never_falls", 0),
        ("modelflag 0", "model_flag", 1),
        ("run.speed.x 3", "run_disabled", True),
        ("mp 5; mpset 90 3 50 1 2 4", "energy", 90),
        ("type pshot", "offscreen_limit", 200),
        ("speed 5.3", "speed", 0.5300000309944153),
        ("speedf 0.53", "speed", 0.5299999713897705),
        ("setlayer 9999999999", "layer", 1410065407),
    ],
)
def test_a_header_gives_what_the_engine_holds(read, header, field, value):
    assert getattr(defaults.resolved_fighter(read(header)), field) == value


@pytest.mark.parametrize(
    ("header", "steps"),
    [
        ("falldie 1; nodieblink 2", "death fall_lie vanish"),
        ("nodieblink 2; falldie 1", "death vanish"),
        ("falldie 1; nodieblink 0", "death fall_land blink vanish"),
        ("falldie 1", "death blink vanish"),
        ("nodieblink 3", "fall_lie corpse"),
    ],
)
def test_the_later_of_falldie_and_nodieblink_decides_the_fall(read, header, steps):
    assert defaults.death_steps(read(header).fighter) == set(steps.split())


def test_a_jump_turns_only_with_a_second_number(read):
    assert defaults.air_controls(read("jumpmove 3").fighter) == {"jump_x_adjust"}
    assert defaults.air_controls(read("jumpmove 1 1").fighter) == {"jump_turn", "jump_z_initial"}


def test_offense_is_whole_and_defense_reads_one_number_too_many(read):
    fighter = read("offense all 1.5; defense all 0.5 9; defense.factor normal2 3").fighter
    assert for_attack_type("burn", fighter.offenses, PLAIN_OFFENSE).factor == 1
    second, pit = (
        for_attack_type(it, fighter.defenses, PLAIN_DEFENSE) for it in ("attack2", "pit")
    )
    assert (second.factor, second.pain, second.knockdown) == (3, 9, 0)
    assert (pit.factor, pit.knockdown) == (1, 1)


def test_models_txt_gives_the_defaults(read):
    hero = read(models_txt="jumpheight 8\ngrabdistance 20\nload Hero data/hero.txt\n")
    fighter = hero.fighter
    assert (fighter.jump_height, fighter.thrown_speed, fighter.grab_distance) == (8, 5, 20)


@pytest.mark.parametrize(
    ("header", "name", "lines", "reach"),
    [
        ("jumpheight 3.9", "attack1", "", Reach((-10, 60), (-12, 12), (-30, 60), (-30, 60))),
        ("grabdistance 20", "jumpattack", "", Reach((150, 200), (-6, 6), (-40, 80), (-40, 80))),
        ("", "block", "range 5 5; rangeb 1 2; ", Reach((4, 5), (-12, 12), (-40, 80), (1, 2))),
        ("", "walk", "grabdistance 90; ", Reach((-10, 80), (-12, 12), (-40, 80), (-40, 80))),
    ],
)
def test_default_ranges_follow_the_name_and_the_settings_above(read, header, name, lines, reach):
    hero = read(header, lines + FRAME, name=name)
    assert defaults.resolved_reach(hero.fighter, hero.animations[name]) == reach


def test_spawns_summons_and_projectiles_are_commands_of_their_frames(read):
    lines = "subentity hero; spawnframe 0 1 2 3 2; summonframe 1 4; unsummonframe 1; "
    lines += "custstar hero; throwframe 0 30; pbombframe 1 50; "
    (idle,) = read("", lines + FRAME * 2).animations
    assert [it.commands for it in idle.frames] == [
        (Create("hero", 1, 2, 3, placement=2), Shoot("", 30)),
        (Unsummon(), Summon("hero", 4), Shoot("", 50, "toss")),
    ]
    assert (idle.projectile.star, defaults.launch_height(idle)) == ("hero", 50)


def test_later_lines_undo_mponly_and_counterrange(read):
    (idle,) = read(
        "", "mponly 1; energycost 5; counterrange 0 0 2; followcond 3; " + FRAME
    ).animations
    assert (idle.paid_in, idle.counter) == (0, None)


def test_a_dive_is_a_jump_without_gravity(read):
    (idle,) = read("", "dive 3 2; " + FRAME).animations
    assert idle.dives and (idle.jumpframe.frame, idle.jumpframe.launch) == (0, Launch(-2, 3))


def test_a_later_attack_line_keeps_the_freezing_and_stealing(read):
    lines = (
        f"steal 1 1 1 1; freeze 1 1 1 1 5 2; dot 4 300 1 9 9; {FRAME}attack 1 1 1 1 5 1 2; {FRAME}"
    )
    (attack,) = read("", lines).animations["idle"].frames[1].attacks
    assert (attack.kind, attack.does_steal, attack.does_freeze) == ("normal", True, True)
    assert (attack.remap, attack.unblockable) == (-1, 2)
    assert attack.over_time == DamageOverTime(slot=4, time=300, mode=1)


def test_boxes_are_in_the_order_of_their_first_lines_and_types_count_from_0(read):
    lines = (
        "collision.index 2; attack 1 1 1 1; attack.damage.type 1; collision.index 0; burn 2 2 2 2; "
    )
    attacks = read("", lines + FRAME).animations["idle"].frames[0].attacks
    assert [it.kind for it in attacks] == ["attack2", "burn"]


def test_frame_settings_carry_on_and_nodrawmethod_only_pauses(read):
    lines = "offset 10 40; idle 1; fshadow 2; shadowcoords 12 41; ebox 0 0 20 40; "
    lines += f"alphamask data/s.png; drawmethod tintcolor 1_2_3; {FRAME}nodrawmethod; {FRAME}"
    first, second, third = (
        read("", f"{lines}drawmethod scalex -0.5; {FRAME}").animations["idle"].frames
    )
    assert (third.is_idle, third.shadow, third.shadow_place) == (True, 2, (2, 1))
    assert (third.push_box, first.picture.mask, second.picture.mask) == (
        Box(-10, 10, 0, 40),
        "data/s.png",
        "",
    )
    assert (second.picture.style, third.picture.style) == (
        None,
        Style(128, mirrored=True, tint=0x030201),
    )


def test_scripts_are_fields_wherever_they_are_written(read):
    header = "@include data/common.txt; onkillscript @script\nvoid main() {}\n@end_script"
    lines = f"@cmd one 1; @script a(); @end_script; {FRAME}".replace("a(); ", "a()\n")
    hero = read(header, lines, common_txt="script DATA\\A.c\n")
    assert hero.fighter.scripts == (
        Hook("script", "data/a.c"),
        Hook("onkillscript", code="\nvoid main() {}\n"),
    )
    (idle,) = hero.animations
    assert (idle.scripts, idle.frames[0].commands) == (
        (InlineScript(" a()\n", 1),),
        (Script("one 1"),),
    )
    assert hero.has_scripts and not hero.unsimulated


def test_the_new_fields_name_their_models_and_images(read):
    hero = read(
        "playshotno a; project b; iconpain data/s.png; parrow2 data/p.png", "custstar c; frame none"
    )
    named = {Reference(ResourceKind.OBJECTS, it) for it in "abc"}
    named |= {Reference(ResourceKind.ASSETS, it) for it in ("data/s.png", "data/p.png")}
    assert named <= set(references_in(hero))


@pytest.mark.parametrize(
    ("header", "change", "written"),
    [
        ("score 5 # pts", {"score_multiplier": 2}, "score 5 2 # pts"),
        ("bounce 1; type enemy", {"bounces": False}, "type enemy; bounce 0"),
        ("type enemy; cantgrab 1", {"cannot_be_grabbed": False}, "type enemy"),
        ("type enemy; modelflag 3", {"model_flag": 0}, "type enemy"),
        ("nodieblink 2", {"death": 1}, "falldie 1; nodieblink 2"),
        (
            "type trap; hitenemy 1 1",
            {"hunts": None},
            "type trap; hitenemy 0 1; candamage player enemy",
        ),
        (
            "health 1",
            {"defenses": (Defense("attack2", 0.5, pain=0),)},
            "health 1; defense normal2 0.5",
        ),
        ("health 1", {"defenses": (Defense(knockdown=2),)}, "health 1; defense.knockdown all 2"),
        (
            "script\tdata/a.c # mine",
            {"scripts": (Hook("script", "data/b.c"),)},
            "script\tdata/b.c # mine",
        ),
    ],
)
def test_an_edit_changes_only_the_lines_that_it_needs(opened, header, change, written):
    source = opened(f"palette none; {header}")
    hero = source.project.objects["hero"]
    text = saved_text(source, replace(hero, fighter=replace(hero.fighter, **change)))
    assert text == f"name Hero; palette none; {written}; anim idle; {FRAME}".replace("; ", "\n")


def test_a_counter_follows_its_frames(opened):
    source = opened("type enemy", f"counterrange 1 1 2; {FRAME}frame none\n")
    hero = insert_copies(source.project.objects["hero"], "idle", [0])
    assert "counterrange 2 2 2" in saved_text(source, hero)


UNREAD = Path(__file__).parents[2] / "frozen/version-2/unread-commands"
"""Saved when only its text held these commands. A frame was then added, and `risetime` edited."""


def test_an_older_project_gains_the_fields_and_keeps_its_edits():
    hero = open_path(UNREAD).project.objects["hero"]
    fighter, attack = hero.fighter, hero.animations["attack1"]
    assert (fighter.rise_time, fighter.rise_attack_time, fighter.guard_points) == (25, 30, 30)
    assert (fighter.holds_block, fighter.scripts) == (2, (Hook("onspawnscript", "data/a.c"),))
    assert (attack.counter, attack.paid_in, hero.unsimulated) == (Counter(2, 2, 2), 0, ())
    last = attack.frames[2]
    assert last.is_idle and last.commands == (Summon("hero", 10, placement=1),)
    assert (last.attacks[0].guard_cost, last.attacks[0].unblockable) == (3, 2)
    assert "frame == 2" in attack.scripts[0].code


def test_an_older_project_loses_no_line_when_it_is_saved_and_exported(cli, tmp_path):
    source = open_path(UNREAD)
    hero = source.project.objects["hero"]
    edited = replace(hero, fighter=replace(hero.fighter, frozen_remap=0))
    source.save(replace(source.project, objects=source.project.objects.put(edited)), tmp_path / "p")
    assert open_path(tmp_path / "p").project.objects["hero"] == edited
    assert cli("convert", tmp_path / "p", tmp_path / "m", "--to", "openbor")[0] == 0
    written = (tmp_path / "m/data/hero.txt").read_text().splitlines(keepends=True)
    old = [*hero.source, *hero.animations["attack1"].source]
    assert [it.strip() for it in old if it not in written and not it.startswith("@anim")] == [
        "risetime 20 30",
        "fmap 1",
        "summonframe 1 10 0 0 1",
        "counterrange 1 1 2",
    ]
    assert {"risetime 25 30\n", "fmap 0\n", "summonframe 2 10 0 0 1\n"} <= set(written)
