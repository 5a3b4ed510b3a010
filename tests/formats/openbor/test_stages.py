"""What a level's commands read as, and what editing them writes."""

import json

import pytest
from msgspec.structs import replace

from engine.model.base import Table
from engine.model.scripts import Hook
from engine.model.stage import (
    BaseMap,
    Blockade,
    Entrance,
    JoinChange,
    LightChange,
    MusicChange,
    PaletteChange,
    ShadowChange,
    Spawn,
    Wait,
    spawns_first_model,
)
from formats.opening import open_path
from tests.formats.openbor.modules import YARD, write_module

RICH = """\
music data/theme.ogg 500 # the theme
bossmusic data/boss
background data/p.png
water data/s.png 0
fglayer data/s.png -60 0.2 0 1 2 3 4 5 1 1 6 2 7 40 0.5 0.25 1 1
panel data/p.png
order aa
direction inout
bgspeed 5 1
rock 2
type 1 1 1
spawn2 10 20
wall 10 200 0 0 50 50 20 30 4
basemap 100 220 50 40 0 30
updatescript data/update.c
levelscript @script
void main(){}
@end_script

light 100 0
at 0

spawn Hero
2phealth 5
health 10
3phealth 30
3pspawn 1
4pitem Hero
itemhealth 7
score 100 -1
@script
void main(){ log("#1"); }
@end_script
coords 1 2 3
at 10

music data/other.ogg 9
at 20
"""


@pytest.fixture
def level(tmp_path):
    def opened(text):
        source = open_path(write_module(tmp_path, {"yard.txt": text}))
        return source, source.project.stages.first()

    return opened


def saved(source, stage):
    source.save(replace(source.project, stages=Table([stage])), source.path)
    return (source.path / "data/yard.txt").read_text()


def test_the_settings_have_openbors_values(level):
    _, stage = level(RICH)
    assert (stage.music, stage.music_offset, stage.boss_music) == (
        "data/theme.ogg",
        500,
        "data/boss",
    )
    assert (stage.direction, stage.background_speed, stage.rock) == ("inout", -5, 2)
    assert (stage.goal, stage.bars_specials, stage.bars_damage) == (1, True, True)
    assert [stage.entrance(n) for n in (0, 1)] == [Entrance(0, 0, 300), Entrance(10, 20, 0)]
    assert stage.walls.first().kind == 4
    assert stage.base_maps == (BaseMap(100, 220, 50, 40, 0, 30),)
    assert stage.scripts == (
        Hook("updatescript", "data/update.c"),
        Hook("levelscript", code="\nvoid main(){}\n"),
    )
    sky, water, front = stage.layers
    assert (sky.speed_ratio, water.amplitude, front.z, front.in_front) == (1, 1, -60, False)
    assert (front.water, front.wavelength, front.speed_ratio, front.neon) == (2, 40, 0.25, True)
    assert stage.unsimulated == ()


def test_a_spawn_has_its_details(level):
    light, spawn, music = level(RICH)[1].entries
    assert (light.z, music.music, music.music_offset) == (64, "data/other.ogg", 9)
    assert [spawn.health_for(players) for players in (1, 2, 3, 4)] == [10, 10, 30, 30]
    assert (spawn.least_players, spawn.item_least_players, spawn.item_health) == (3, 4, 7)
    assert (spawn.id, spawn.score, spawn.score_multiple) == ("entry-1", 100, 0)
    assert spawn.script.code == '\nvoid main(){ log("#1"); }\n'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("spawn Hero\nwait\ncoords 1 2\nat 5", Wait("", 5)),
        ("spawn Hero\nmusic a\nflip 1\nat 5", Spawn("", 5, "hero", faces_right=True)),
        ("spawn Hero\nmusic a\n\nat 5", MusicChange("", 5, "a")),
        ("musicfade 0.5\nmusic a\nat 5", MusicChange("", 5, "a", fade=0.5)),
        ("pawn Hero\ncoords 1 2\nat 5", Spawn("", 5, x=1, z=2, is_stray=True)),
        ("shadowcolor 1_2_3\nat 5", ShadowChange("", 5, "color", 0x030201)),
        ("blockade 70\nat 5", Blockade("", 5, 70)),
        ("nojoin\nat 5", JoinChange("", 5, False)),
    ],
)
def test_an_at_commits_what_openbor_has_pending(level, text, expected):
    (entry,) = level(YARD + text)[1].entries
    assert replace(entry, id="") == expected


def test_an_entry_that_sets_nothing_spawns_the_first_model(level):
    entries = level(YARD + "at 0\nsetpalette 0\nat 0\nsetpalette -1\nat 0\n")[1].entries
    assert [*map(spawns_first_model, entries)] == [True, True, False]


def in_spawn(**fields):
    return lambda it: {"entries": (it.entries[0], replace(it.entries[1], **fields), it.entries[2])}


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda _: {"music_offset": 7}, "ogg 500 #", "ogg 7 #"),
        (lambda _: {"boss_music": ""}, "bossmusic data/boss\n", ""),
        (lambda _: {"background_speed": 2}, "bgspeed 5 1", "bgspeed 2"),
        (lambda _: {"bars_specials": False}, "type 1 1 1", "type 1 0 1"),
        (lambda it: {"layers": (*it.layers[:2], replace(it.layers[2], z=9))}, "-60", "9"),
        (
            lambda it: {"scripts": it.scripts[:1]},
            "levelscript @script\nvoid main(){}\n@end_script\n",
            "",
        ),
        (lambda it: {"entries": it.entries[:2]}, "music data/other.ogg 9\nat 20\n", ""),
        (in_spawn(item_health=8), "itemhealth 7", "itemhealth 8"),
        (in_spawn(health=12), "2phealth 5\nhealth 10", "health 12"),
        (in_spawn(script=Hook("spawnscript", code="\nvoid main(){}\n")), ' log("#1"); ', ""),
    ],
)
def test_an_edit_changes_only_its_own_lines(level, change, old, new):
    source, stage = level(RICH)
    assert old in RICH
    assert saved(source, replace(stage, **change(stage))) == RICH.replace(old, new)


def test_every_field_can_be_written_into_a_bare_level(level):
    rich = level(RICH)[1]
    more = (
        MusicChange("a", 30, "data/x.bor", 3, 0.5),
        LightChange("b", 30, -5, -9),
        ShadowChange("c", 30, "color", 0x102030),
        ShadowChange("d", 30, "opacity", -1),
        PaletteChange("e", 30, 1),
        JoinChange("f", 30),
        Spawn("g", 30, "hero", health_for_two=4, script=Hook("spawnscript", "data/s.c")),
    )
    source, bare = level(YARD)
    wanted = replace(rich, entries=rich.entries + more, loads=("hero",), source=bare.source)
    saved(source, wanted)
    reread = open_path(source.path).project.stages.first()
    assert [replace(it, id="") for it in reread.entries] == [
        replace(it, id="") for it in wanted.entries
    ]
    assert set(reread.scripts) == set(wanted.scripts)
    rest = {"entries": (), "scripts": (), "source": ()}
    assert replace(reread, **rest) == replace(wanted, **rest)


def test_a_project_of_version_1_gets_the_fields_and_keeps_its_edits(level, cli, tmp_path):
    source, stage = level(RICH)
    cli("convert", source.path, tmp_path / "project")
    (file,) = (tmp_path / "project/stages").iterdir()
    new = json.loads(file.read_text())
    front = {"lag_x": 0.2, "lag_z": 0, "x": 1, "y": 2, "gap_x": 3, "gap_y": 4, "columns": 5}
    front |= {"image": "data/s.png", "rows": 1, "cutout": True, "blend": 6, "in_front": True}
    spawn = {"is": "spawn", "id": "entry-1", "at": 10, "object": "hero", "health": 10}
    old = {name: new[name] for name in ("id", "name", "panel_size", "panels", "order", "source")}
    old |= {
        "direction": "in",
        "goal": 1,
        "entrances": [{}, {"x": 10, "z": 20}],
        "layers": [{"image": "data/p.png"}, front],
        "walls": [{name: it for name, it in new["walls"][0].items() if name != "kind"}],
        "entries": [spawn | {"x": 77, "z": 2, "y": 3}],
        "unsimulated": ["scripts", "music", "rock"],
    }
    file.write_text(json.dumps(old))
    moved = replace(stage, **in_spawn(x=77)(stage))
    assert open_path(tmp_path / "project").project.stages.first() == moved
    cli("convert", tmp_path / "project", tmp_path / "back", "--to", "openbor")
    assert (tmp_path / "back/data/yard.txt").read_text() == RICH.replace("coords 1", "coords 77")
