"""Each of the Level workspace's tools, on the tomb sample."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF, Qt

from editor.edits.level.textures import faces_of
from editor.render import legend
from editor.render.framing import room_corners
from editor.render.sector_map import RoomScope
from engine.model.navigation import ZoneKind
from engine.model.room import Flag, Paint, Side, Surface
from engine.model.trigger import ActionKind
from tests.builders import navigation
from tests.journeys.user import differs, shows

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def user(launch):
    return launch()


def hall(user):
    return user.document.level.rooms["hall"]


def floor_of(x, z, height=0):
    """The middle of one of the hall's cells."""
    return (x + 1.5) * 1024, height * 256, (z + 1.5) * 1024


def tile_on(user, cell, surface=Surface.FLOOR, height=0):
    faces = faces_of(user.document.level, "hall")
    return faces.mesh.tiles[faces.face_at(Paint(cell, surface, "", height=height))]


def box_at(user, cell):
    return navigation(user.project).box_at("hall", cell)


def zone_at(user, cell):
    return navigation(user.project).zones_of(ZoneKind.GROUND_1)[box_at(user, cell)]


def test_the_3d_view_picks_and_edits_what_the_map_then_shows(user):
    user.drag_in_3d(floor_of(4, 6), floor_of(5, 7))
    assert user.document.selection.cells == {(4, 6), (4, 7), (5, 6), (5, 7)}
    assert shows(user.look_at(user.window.level.map), legend.SELECTION)

    user.click_button("Pull")
    start = user.window.level.view.pixel_of(floor_of(4, 6))
    user.drag(user.window.level.view, start, start - QPointF(0, 30))
    assert hall(user).floor[3:6, 6].tolist() == [0, 3, 3]

    user.click_button("Select")
    user.drag_in_3d(floor_of(5, 2, 1), floor_of(7, 2, 1))
    assert user.document.selection.things == {"hero"}
    assert user.document.level.items["hero"].position == floor_of(7, 2)


def test_the_camera_orbits_flies_and_frames_the_selection(user):
    view, before = user.window.level.view, user.project
    user.drag_on_map("hall", (4, 6))
    yaw, eye = view.orbit.yaw, view.orbit.view().eye

    def fly_forward():
        with user.holding(Qt.Key.Key_W):
            user.wait_until(lambda: view.orbit.view().eye[1] < eye[1] - 300)

    user.drag(
        view,
        QPointF(20, 20),
        QPointF(80, 20),
        button=Qt.MouseButton.RightButton,
        before_release=fly_forward,
    )
    assert view.orbit.yaw > yaw
    assert user.project is before  # W did not raise the ceiling.
    user.press("F")
    assert view.orbit.target == floor_of(4, 6)


def test_rooms_are_hidden_by_scope_and_by_height(user):
    level = user.window.level
    user.pick("Den")
    user.press("Home")
    every = user.look_at(level.view)
    level.pane.scope.activated.emit(list(RoomScope).index(RoomScope.NEIGHBOURS))
    assert set(level.toolbox.shown_rooms()) == {"den", "hall"}
    assert differs(every, user.look_at(level.view))
    level.pane.heights[0].setValue(40)
    assert set(level.toolbox.shown_rooms()) == {"den"}


def test_floors_are_flooded_filled_ramped_flattened_and_smoothed(user):
    view = user.window.level.map
    user.double_click(view.surface, view.pixel_of(9.5, 2.5))
    assert user.document.selection.cells == {(8, 1), (8, 2), (9, 1), (9, 2)}

    user.click_button("Ramp")
    user.drag_on_map("hall", (9, 6), (9, 3))
    assert hall(user).floor_slope[9, 3:7, 1].sum() == -2
    user.click_button("Flatten")
    user.drag_on_map("hall", (9, 7), (9, 3))
    assert not hall(user).floor_slope.any() and not hall(user).floor[9, 3:7].any()
    user.click_button("Smooth")
    user.drag_on_map("hall", (8, 3), (9, 3))
    assert hall(user).floor_slope[9, 3].tolist() == [0, -1]
    user.click_button("Fill")
    user.drag_on_map("hall", (1, 1), held=SHIFT)
    assert not hall(user).floor[1:3, 1:3].any()
    user.click_button("Lava")
    user.drag_on_map("hall", (4, 6), (6, 6))
    assert (hall(user).flags & Flag.LAVA != 0).sum() == 3


def test_a_slide_into_a_wall_is_shown_and_its_fix_is_one_step(user):
    user.drag_on_map("hall", (3, 6))
    user.enter("Floor", 4)
    user.enter("Floor rise north", 4)
    assert shows(user.look_at(user.window.level.map), legend.ILLEGAL)
    before = user.project
    user.click_problem("illegal slope", fix=True)
    assert not any("illegal" in message for message in user.problems())
    user.press("Ctrl+Z")
    assert user.project is before


def test_sectors_are_copied_and_turned_with_what_stands_on_them(user):
    user.pick("Den")
    user.drag_on_map("den", (5, 1), (6, 5))
    user.press("Ctrl+C", "Home")
    user.drag_on_map("hall", (4, 5))
    user.press("Ctrl+V")
    copy = next(item for item in user.document.level.items if item.name == "Wolf 2")
    assert (copy.room, copy.position) == ("hall", floor_of(5, 6))
    assert (hall(user).floor[5, 9], tile_on(user, (4, 5))) == (1, "slate")

    user.press("Ctrl+F2")
    turned = user.document.level.items[copy.id]
    assert (turned.position, turned.yaw) == (floor_of(5, 5), 0)
    assert hall(user).floor[8, 5] == 1


def test_a_moved_room_takes_its_items_and_its_portal_along(user):
    user.click_button("Room")
    user.drag_on_map("den", (3, 2), (3, 1))
    level = user.document.level
    assert level.items["wolf-1"].position[2] == 6 * 1024 + 512
    assert [cell for cell, to in hall(user).portal_rooms[Side.WALL].items() if to == "den"] == [
        (10, 6),
        (10, 7),
    ]

    user.press("Alt+Right")
    assert "den" not in hall(user).portal_rooms[Side.WALL].values()
    assert not user.document.level.rooms["den"].portals


def test_what_a_resize_cuts_off_is_named(user):
    user.pick("Hall")
    user.enter("Depth", 10)
    said = user.window.statusBar().currentMessage()
    assert said == "Removed Door 1 and the portal between Hall and Vault."
    user.press("Ctrl+Z")
    assert user.window.statusBar().currentMessage() == ""


def test_a_room_is_resized_split_duplicated_and_deleted(user):
    user.pick("Den")
    user.press("Home")
    user.click_button("Room")
    user.drag_on_level((16.4, 8), (17.4, 8))
    assert user.document.room.size == (9, 7)
    user.click_button("Select")
    user.drag_on_map("den", (5, 1), (7, 5))
    user.command("split off")
    half = user.document.room
    assert user.document.level.items["wolf-1"].room == half.id
    assert len(half.portal_rooms[Side.WALL]) == 4
    user.command("duplicate room")
    assert sum(item.object == "wolf" for item in user.document.level.items) == 2
    user.pick(half.name)
    user.command("delete room")
    assert "ambush" not in user.document.level.triggers
    assert not any("portal" in message for message in user.problems())


def test_a_flip_room_is_edited_with_its_items_in_sight_and_apart_from_its_twin(user):
    user.pick("Den")
    user.command("make flip room")
    normal = user.document.level.rooms["den"]
    user.drag_on_map("den", (2, 2), (3, 2))
    user.press("Q")
    assert user.document.level.rooms["den"] is normal
    assert user.document.room.floor[2, 2] == 1
    assert "Wolf 1" in [pin.name for pin in user.window.level.toolbox.sector_map().pins]
    user.press("V")
    assert user.document.room is normal


def test_a_new_flip_room_has_its_twins_cut_links(user):
    user.click_button("Link")
    user.drag_on_map("hall", (1, 8), (1, 9))
    user.command("make flip room")
    found, twin = navigation(user.project), user.document.room.id
    assert twin != "hall"
    assert found.box_at(twin, (1, 9)) not in found.boxes[found.box_at(twin, (1, 8))].overlaps


def test_a_static_mesh_is_placed_and_seen(user):
    bare = user.look_at(user.window.level.view)
    user.take_from(user.window.level.object_palette, "Column")
    user.drag_on_map("hall", (5, 6))
    user.press("Esc")
    assert [prop.scenery for prop in hall(user).props] == ["column"]
    assert differs(bare, user.look_at(user.window.level.view))


def test_faces_are_painted_filled_turned_and_mirrored(user):
    user.take_from(user.window.level.texture_palette, "mosaic")
    user.drag_on_map("hall", (4, 6), (6, 6))
    assert [tile_on(user, (x, 6)) for x in range(3, 8)] == [
        "flagstones",
        *["mosaic"] * 3,
        "flagstones",
    ]

    user.take_from(user.window.level.texture_palette, "seal")
    user.press("Home")
    user.drag_in_3d((9.5 * 1024, 1500, 13 * 1024))
    assert tile_on(user, (8, 11), Surface.NORTH, 1500) == "seal"
    assert tile_on(user, (8, 11), Surface.NORTH, 500) == "sandstone"
    user.press("-", "M")
    assert (hall(user).paints[-1].turns, hall(user).paints[-1].tile) == (1, "seal-mirrored")

    user.drag_on_map("hall", (5, 6), held=SHIFT)
    assert [tile_on(user, (x, 6)) for x in range(3, 8)] == [
        "flagstones",
        *["seal"] * 3,
        "flagstones",
    ]


def test_an_imported_sheet_is_painted_with_and_animated(user, tmp_path):
    halves = np.zeros((32, 64, 3), np.uint8)
    halves[:, :32, 2], halves[:, 32:, 1] = 255, 255
    Image.fromarray(halves).save(tmp_path / "Water.bmp")
    with user.answering("import texture", tmp_path / "Water.bmp", 32):
        user.press("Ctrl+P")
    user.press("Ctrl+Alt+T")
    assert tile_on(user, (4, 6)) == "sheet-water-1"

    user.take_from(user.window.level.texture_palette, "sheet-water-2", held=CONTROL)
    user.command("animate chosen")
    first = user.look_at(user.window.level.view)
    user.wait_until(lambda: differs(first, user.look_at(user.window.level.view)))


def test_lights_and_ambient_light_change_the_3d_view(user):
    view = user.window.level.view
    lit = user.look_at(view).sum()
    user.enter("Ambient light", 5)
    dark = user.look_at(view).sum()
    user.take_from(user.window.level.object_palette, "Light")
    user.drag_on_map("hall", (8, 7))
    user.enter("Intensity", 150)
    assert dark < lit and dark < user.look_at(view).sum()


def test_items_are_selected_together_dragged_turned_and_given_bits(user):
    user.take_from(user.window.level.object_palette, "Wolf")
    user.drag_on_map("hall", (4, 6))
    user.drag_on_map("hall", (6, 6), (8, 6))
    user.click_button("Select")
    user.click_item("Wolf 2", held=SHIFT)
    user.drag_on_map("hall", (4, 6), (2, 10))
    user.press("Shift+Right")
    user.tick("Bit 2")
    wolves = [item for item in user.document.level.items if item.name in ("Wolf 2", "Wolf 3")]
    assert [(each.position, each.yaw, each.bits) for each in wolves] == [
        (floor_of(2, 10, 3), 8192, 2),
        (floor_of(4, 10), 24576, 2),
    ]


def test_a_camera_is_wired_found_from_its_side_and_deleted_with_its_action(user):
    user.take_from(user.window.level.object_palette, "Camera")
    user.drag_on_map("hall", (8, 8))
    user.click_button("Trigger")
    user.drag_on_map("hall", (2, 4))
    user.click_item("Camera 1")
    user.enter("Camera timer", 3)
    assert user.document.level.triggers["ambush"].actions[1].shot.timer == 3

    user.click_button("Select")
    user.click_item("Camera 1")
    user.click(user.field("Trigger wakes Wolf 1 and shows Camera 1"))
    assert user.document.selection.trigger == "ambush"
    user.pick("Camera 1")
    user.press("Del")
    assert [action.kind for action in user.document.level.triggers["ambush"].actions] == [
        ActionKind.ITEM
    ]


def test_a_trigger_under_an_open_floor_is_seen_and_picked_from_above(user):
    user.drag_on_map("hall", (4, 6), (5, 7))
    user.press("Ctrl+Shift+D")
    user.click_button("Trigger")
    user.drag_on_map(user.document.room.id, (1, 1), (2, 2))
    below = user.document.selection.trigger
    assert user.document.level.triggers[below].room != "hall"

    user.pick("Hall")
    user.click_button("Select")
    view = user.window.level.map
    edge = view.pixel_of(5.12, 7.5).toPoint()
    assert tuple(user.look_at(view.surface)[edge.y(), edge.x()]) == legend.TRIGGER
    user.drag_on_map("hall", (5, 7))
    assert user.document.selection.trigger == below


def test_overlapping_triggers_merge_if_they_agree_and_are_reported_if_not(user):
    user.click_button("Trigger")
    user.drag_on_map("hall", (2, 3), (2, 4))
    user.click_item("Door 1")
    assert any("cannot be merged" in message for message in user.problems())
    user.choose("Type", "Trigger")
    assert user.problems() == []


def test_box_overrides_split_and_join_zones_survive_edits_and_are_reset(user):
    user.click_button("Link")
    assert zone_at(user, (8, 2)) != zone_at(user, (6, 2))
    user.drag_on_map("hall", (7, 2), (8, 2), held=SHIFT)
    assert zone_at(user, (8, 2)) == zone_at(user, (6, 2))
    user.drag_on_map("hall", (1, 8), (1, 9))
    assert zone_at(user, (1, 9)) != zone_at(user, (1, 8))

    user.click_button("Box")
    user.drag_on_map("hall", (4, 6), (5, 7))
    user.click_button("Wall")
    user.drag_on_map("hall", (8, 6))
    assert box_at(user, (4, 6)) == box_at(user, (5, 7)) != box_at(user, (6, 6))
    picture = user.look_at(user.window.level.map)
    assert all(shows(picture, colour) for colour in (legend.DRAWN_BOX, legend.FORCED, legend.CUT))

    user.click_button("Select")
    user.drag_on_map("hall", (4, 6), (4, 7))
    user.command("split box")
    assert box_at(user, (4, 6)) != box_at(user, (5, 6))
    user.drag_on_map("hall", (4, 6), (5, 6))
    user.command("merge boxes")
    assert box_at(user, (4, 6)) == box_at(user, (5, 7))
    user.tick("Blockable")
    assert navigation(user.project).boxes[box_at(user, (4, 6))].blockable
    user.tick("Walkable")
    assert box_at(user, (4, 6)) == -1

    user.press("Ctrl+A")
    user.command("reset box")
    assert not user.document.level.links and not hall(user).drawn_boxes
    assert box_at(user, (4, 6)) == box_at(user, (6, 6))


def test_the_probe_draws_the_route_or_says_what_stops_it(user):
    user.click_button("Route")
    user.choose("Creature", "Wolf")
    user.drag_on_level((15, 9), (3, 12))
    assert "A wolf gets there" in user.window.level.hint()
    assert shows(user.look_at(user.window.level.map), legend.ROUTE)
    user.drag_on_level((15, 9), (2, 2))
    assert user.window.level.hint() == "The step is 4 clicks; a wolf climbs 1."
    assert shows(user.look_at(user.window.level.map), legend.CUT)
    user.drag_on_level((15, 9), (9, 2))
    assert user.window.level.hint() == "The step is 2 clicks; a wolf climbs 1."


def test_a_problem_leads_to_its_spot(user):
    user.click_problem("Nothing opens Door 1")
    assert user.document.selection.things == {"door-1"}
    assert user.window.level.view.orbit.target == user.document.level.items["door-1"].position


def test_a_paste_says_what_did_not_fit(user):
    user.drag_on_map("den", (5, 1), (6, 2))
    user.press("Ctrl+C")
    user.drag_on_map("hall", (9, 9))
    user.press("Ctrl+V")
    said = user.window.statusBar().currentMessage()
    assert said == "Not everything was pasted: 2 sectors and Wolf 1 would lie outside Hall."


def test_a_room_is_dug_from_the_inspector_and_is_not_hidden_by_the_one_above(user):
    user.click(user.field("New room below"))
    view, dug = user.window.level.view, user.document.room
    user.press("F")
    assert dug.id != "hall" and dug.ambient > hall(user).ambient
    assert view.hit_at(QPointF(view.rect().center())).room is dug


def test_the_first_view_is_close_on_the_hero_and_home_shows_all(user):
    view, level = user.window.level.view, user.document.level

    def in_view(*positions):
        user.settle()
        return all(view.rect().contains(view.pixel_of(each).toPoint()) for each in positions)

    assert in_view(level.items["hero"].position) and not in_view(level.items["wolf-1"].position)
    user.press("Home")
    assert in_view(*room_corners(level.rooms))


@pytest.mark.parametrize("typed", [1, 0])
def test_a_height_typed_on_a_mixed_selection_goes_to_all_of_it(user, typed):
    user.drag_on_map("hall", (4, 6), (5, 7))
    user.enter("Floor", 2)
    user.drag_on_map("hall", (4, 6))
    user.enter("Floor", 0)
    user.drag_on_map("hall", (4, 6), (5, 7))
    assert user.field("Floor").text() == ""
    user.enter("Floor", typed)
    assert hall(user).floor[4:6, 6:8].tolist() == [[typed, typed], [typed, typed]]
    assert user.field("Floor").text().startswith(f"{typed} click")


def test_a_code_bit_and_a_height_go_to_every_selected_item(user):
    first, second = [item for item in user.document.level.items if item.room == "hall"][:2]
    user.click_item(first.name)
    user.enter("Height", 300)
    user.tick("Bit 1")
    user.click_item(second.name, held=SHIFT)
    user.tick("Bit 2")
    user.enter("Height", 100)
    first, second = (user.document.level.items[item.id] for item in (first, second))
    assert (first.position[1], second.position[1]) == (100, 100)
    assert (first.bits, second.bits) == (0b11, 0b10)
