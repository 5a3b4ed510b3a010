"""The Level workspace on a side-scrolling stage."""

import shutil

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QPointF

from editor.edits.level.stages import part_of
from editor.render.stage import spawn_x
from editor.widgets.fields import Setting
from engine.model.stage import Group, Spawn, Wait
from formats.openbor.vocabulary import LEVEL_COMMANDS
from tests.journeys.user import differs, shows
from tests.small import SMALL_STREET


def drag_on_stage(user, *points, **options):
    view = user.window.level.stage
    user.settle()
    user.drag(view.viewport(), *(view.to_pixels().map(QPointF(*at)) for at in points), **options)


def drag_along_track(user, entry, by):
    view = user.window.level.stage
    start = next(at for flag, at in view.flags(user.document.stage) if flag.part == entry).center()
    user.drag(view.viewport(), start, start + QPointF(by * view.to_pixels().m11(), 0))


def selected(user):
    (name,) = user.document.selection.things
    return part_of(user.document.stage, name)


def add_and_drag_every_part(user):
    for title in ("Add Wall", "Add Hole"):
        user.click_button(title)
        added = selected(user)
        inside = (added.x + 30, added.z - 8)
        drag_on_stage(user, inside, (inside[0] - 50, inside[1] - 4))
        assert (selected(user).x, selected(user).z) == (added.x - 50, added.z - 4)
        corner = (selected(user).x + added.near_right, selected(user).z)
        drag_on_stage(user, corner, (corner[0] + 20, corner[1]))
        assert selected(user).near_right == added.near_right + 20

    for title, kind in (("Add Wait", Wait), ("Add Group", Group)):
        user.click_button(title)
        added = selected(user)
        drag_along_track(user, added.id, 30)
        assert isinstance(selected(user), kind) and selected(user).at == added.at + 30
    user.enter("Maximum", 5)
    assert selected(user).most == 5


def place_and_drag_an_enemy(user):
    enemy = next(kind for kind in user.project.objects if kind.behaviour == "enemy")
    user.take_from(user.window.level.object_palette, enemy.name)
    depth = user.document.stage.far + 10
    drag_on_stage(user, (100, depth))
    drag_on_stage(user, (100, depth - 20), (120, depth - 15))
    spawn = selected(user)
    assert (spawn.object, spawn.z) == (enemy.id, depth + 5)
    assert spawn_x(user.document.stage, spawn) == 120
    return spawn


def test_a_new_stage_is_furnished_played_saved_and_there_again(launch, tmp_path):
    user = launch()
    user.press("Ctrl+Shift+N")
    bare = user.look_at(user.window.level.stage)
    add_and_drag_every_part(user)
    spawn = place_and_drag_an_enemy(user)
    assert differs(bare, user.look_at(user.window.level.stage))

    edited, figure = user.project, (120, spawn.z - 20)
    drag_on_stage(user, figure, (200, spawn.z), before_release=lambda: user.press("Esc"))
    assert user.project is edited
    user.press("Del")
    assert spawn not in user.document.stage.entries
    user.press("Ctrl+Z")

    with user.answering(tmp_path / "street"):
        user.press("Ctrl+S")
    user.press("F5", "F6")
    user.step_until(lambda: any(it.entry == spawn for it in user.game.actors()))
    assert launch(tmp_path / "street").project == edited


@pytest.mark.parametrize("is_module", [False, True])
def test_a_stage_gets_its_own_art_and_settings_and_keeps_them(launch, module, tmp_path, is_module):
    def picture(name, size, colour):
        Image.new("RGB", size, colour).save(tmp_path / name)
        return tmp_path / name

    user = launch(module if is_module else SMALL_STREET)
    user.click_button("Level")
    view, was = user.window.level.stage, user.document.stage
    with user.answering(picture("alley.png", was.panel_size, (9, 200, 9))):
        user.click_button("Add Panels")
    alley = "abcdefgh"[len(was.panels)]
    assert user.document.stage.order == (*was.order, len(was.panels))
    user.enter("Order", f"{alley}a{alley}")
    assert user.document.stage.order == (len(was.panels), 0, len(was.panels))
    assert shows(user.look_at(view), (9, 200, 9))
    user.enter("Order", "az")
    assert len(user.document.stage.order) == 3
    assert user.field("Order").text() == f"{alley}a{alley}"

    with user.answering(picture("wide.png", (480, 240), (0, 0, 99)), "Replace Its Panels"):
        user.click_button("Add Panels")
    with user.answering(picture("clouds.png", (64, 32), (200, 9, 9))):
        user.click_button("Add Layer")
    for label, value in (("clouds", 25), ("Minimum Z", 180), ("Time limit", 60)):
        user.enter(label, value)
    user.choose("Direction", "Left")
    with user.answering(*([] if is_module else [tmp_path / "street"])):
        user.press("Ctrl+S")

    saved = launch(user.document.source.path).project.stages[was.id]
    assert replace(saved, source=()) == replace(user.document.stage, source=())
    assert (saved.width, saved.far, saved.time, saved.direction) == (480, 180, 60, "left")
    assert saved.layers[-1].lag_x == 0.75


def test_a_spawn_is_named_and_duplicated(launch):
    user = launch(SMALL_STREET)
    user.enter("Game", "Night Shift")
    spawn = place_and_drag_an_enemy(user)
    user.enter("Alias", "Big Joe")
    user.press("Ctrl+D")
    twin = selected(user)
    assert (twin.alias, twin.at, twin.object) == ("Big_Joe", spawn.at, spawn.object)
    assert twin.x > spawn.x and part_of(user.document.stage, spawn.id).x == spawn.x
    assert user.project.name == "Night Shift"


def test_a_problem_in_a_spawns_lines_leads_to_that_spawn(launch, module):
    (file,) = (module / "data/levels").glob("*.txt")
    file.write_bytes(file.read_bytes() + b"\nspawn thug\nmap 9\ncoords 350 200\nat 900\n")
    user = launch(module)
    user.click_button("Level")
    user.click_problem("has no remap 9")
    assert selected(user).at == 900
    assert user.field("Remap").currentText() == "9: missing"
    user.choose("Remap", "Default")
    assert user.problems() == []


def test_a_modules_stage_is_edited_and_only_its_file_changes(launch, shared, tmp_path):
    folder = shutil.copytree(shared / "openbor/modules/beats-of-rage", tmp_path / "module")
    before = {path: path.read_bytes() for path in folder.rglob("*.txt")}
    user = launch(folder)
    user.click_button("Level")
    add_and_drag_every_part(user)
    place_and_drag_an_enemy(user)
    edited = user.document.stage
    user.press("Ctrl+S")

    assert len([path for path, text in before.items() if path.read_bytes() != text]) == 1
    saved = launch(folder).project.stages[edited.id]
    for parts in ("walls", "holes", "entries"):
        theirs, ours = ([replace(it, id="") for it in getattr(s, parts)] for s in (saved, edited))
        assert theirs == ours


def test_the_stage_that_is_clicked_in_the_list_is_the_one_highlighted(launch, shared):
    user = launch(shared / "openbor/modules/beats-of-rage")
    user.click_button("Level")
    tree = user.window.level.tree.tree
    second = tree.model().index(1, 0)
    name = second.data()
    user.click_row(tree, second)
    assert user.document.stage.name == name
    assert [row.data() for row in tree.selectedIndexes()] == [name]


def test_the_fields_of_a_stage_and_its_parts_show_openbors_keywords(launch):
    user = launch(SMALL_STREET)

    def keywords():
        settings = (it for it in user.window.level.fields() if isinstance(it, Setting))
        return {it.label: it.keyword for it in settings if it.keyword}

    pages = {"Stage": keywords()}
    for part in ("Wall", "Hole", "Wait", "Group"):
        user.click_button(f"Add {part}")
        pages[part] = keywords()
    spawn = next(it for it in user.document.stage.entries if isinstance(it, Spawn))
    user.document.select_only(things=frozenset([spawn.id]))
    pages["Spawn"] = keywords()

    assert pages["Stage"]["Time limit"] == "settime"
    assert (pages["Wall"]["Depth"], pages["Hole"]["Depth"]) == ("wall", "hole")
    assert pages["Group"] == {"Scroll position": "at", "Minimum": "group", "Maximum": "group"}
    assert (pages["Spawn"]["X on screen"], pages["Spawn"]["Remap"]) == ("coords", "map")
    shown = {keyword for page in pages.values() for keyword in page.values()}
    assert shown - LEVEL_COMMANDS == {"z"}  # `z` is a command of levels.txt.
