import json
import random

import numpy as np
import pytest

from editor.edits.objects.gltf_import import import_object, import_scenery
from editor.edits.paths import Refused
from engine.model.project import Project
from formats.errors import FormatError
from formats.gltf.reader import read_figure
from formats.images import image_size
from tests.formats.gltf.files import TRIANGLE, WAVER, Draft, furthest_apart, imported, vertices_at

QUARTER = [0, 0.70710678, 0, 0.70710678]
UPRIGHT = [0, 0, 0, 1]


def facing(mesh):
    a, b, c = mesh.vertices[mesh.faces[0, :3]]
    return np.sign(np.cross(b - a, c - a)).tolist()


def test_a_rig_from_blender_is_posed_as_blender_posed_it():
    project, kind = imported(WAVER)
    assert [bone.name for bone in kind.bones] == ["hips", "arm.L", "hand.L"]
    assert len(kind.animations["wave"].frames) == 30
    seen = json.loads(WAVER.with_name("waver-vertices.json").read_text())
    for frame, tick in (("1", 0), ("13", 15)):
        x, y, z = np.array(seen[frame]).T * 512
        assert furthest_apart(vertices_at(kind, "wave", tick), np.column_stack([-x, z, -y])) < 4
    arm, hand = (bone.mesh for bone in kind.bones[-2:])
    assert {project.tiles[tile].colour for tile in arm.tiles} == {(255, 0, 0)}
    assert hand.faces.shape == (6, 4) and hand.faces.min() == 0 and len(hand.vertices) == 8
    assert [image_size(asset) for asset in project.assets] == [(8, 8)]
    assert read_figure(WAVER).warnings == []


@pytest.mark.parametrize(
    ("node", "corners", "seen_from"),
    [
        ({}, [(0, 0, 0), (-512, 0, 0), (0, 1024, 0)], [0, 0, 1]),
        ({"scale": [-1, 0.5, 1]}, [(0, 0, 0), (512, 0, 0), (0, 512, 0)], [0, 0, 1]),
        ({"rotation": QUARTER}, [(0, 0, 0), (0, 0, -512), (0, 1024, 0)], [-1, 0, 0]),
        (
            {"matrix": [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1]},
            [(0, 0, 512), (-1024, 0, 512), (0, 1024, 512)],
            [0, 0, 1],
        ),
    ],
)
def test_a_node_at_rest_places_its_mesh_and_the_front_stays_the_front(
    tmp_path, node, corners, seen_from
):
    _, kind = Draft(**node).imported(tmp_path)
    assert furthest_apart(vertices_at(kind, "stand", 0), corners) == 0
    assert facing(kind.bones[0].mesh) == seen_from


@pytest.mark.parametrize(
    ("interpolation", "heights", "expected"),
    [
        ("LINEAR", [0, 1], [0, 102, 256, 512]),
        ("STEP", [0, 1], [0, 0, 0, 512]),
        ("CUBICSPLINE", [0, 0, 0, 0, 1, 0], [0, 53, 256, 512]),
        ("CUBICSPLINE", [0, 0, 4, -4, 0, 0], [0, 328, 512, 0]),
    ],
)
def test_each_interpolation(tmp_path, interpolation, heights, expected):
    draft = Draft().moving("translation", [2, 3], [(0, y, 0) for y in heights], interpolation)
    roots = draft.imported(tmp_path)[1].animations["move"].keyframes.roots
    assert roots[[0, 6, 15, 30], 1].tolist() == expected


def test_packed_rotations_turn_evenly_and_the_short_way_round(tmp_path):
    turns = np.round(np.array([UPRIGHT, np.negative(QUARTER)]) * 32767)
    draft = Draft().moving("rotation", [0, 1], turns, kind="int16", normalized=True)
    angles = draft.imported(tmp_path)[1].animations["move"].keyframes.angles
    assert angles[[0, 10, 30], 0, 1].tolist() == [0, -5440, -16384]


def test_sparse_normalised_and_interleaved_numbers(tmp_path):
    draft = Draft()
    padded = np.array([(0, 0, 0, 9), (255, 0, 0, 9), (0, 0, 0, 9)], "uint8")
    draft["bufferViews"][view := draft.view(padded)]["byteStride"] = 4
    sparse = {
        "count": 1,
        "indices": {"bufferView": draft.view(np.array([2], "uint16")), "componentType": 5123},
        "values": {"bufferView": draft.view(np.array([0, 51, 0], "uint8"))},
    }
    draft["accessors"][0].update(
        bufferView=view, componentType=5121, normalized=True, sparse=sparse
    )
    vertices = draft.imported(tmp_path)[1].bones[0].mesh.vertices
    assert furthest_apart(vertices, [(0, 0, 0), (-512, 0, 0), (0, 102, 0)]) == 0


@pytest.mark.parametrize(
    ("mode", "corners"),
    [(5, [(0, 0), (1, 0), (0, 1), (1, 1)]), (6, [(0, 0), (1, 0), (1, 1), (0, 1)])],
)
def test_a_strip_or_a_fan_of_two_triangles_is_a_quad(tmp_path, mode, corners):
    draft = Draft([(x, y, 0) for x, y in corners])
    draft.primitive["mode"] = mode
    mesh = draft.imported(tmp_path)[1].bones[0].mesh
    assert sorted(mesh.faces.ravel()) == [0, 1, 2, 3] and facing(mesh) == [0, 0, 1]


@pytest.mark.parametrize(
    ("wrap", "size", "corners"),
    [(10497, (12, 4), {(2, 0), (12, 0), (2, 4)}), (33071, (4, 4), {(0, 0), (4, 0), (0, 4)})],
)
def test_a_face_that_reaches_past_its_image(tmp_path, wrap, size, corners):
    draft = Draft().textured([(-0.5, 0), (2, 0), (-0.5, 1)], wrapS=wrap)
    project, _ = draft.imported(tmp_path)
    [tile] = project.tiles
    assert (image_size(project.assets[tile.image]), set(tile.corners)) == (size, corners)


def test_a_base_colour_is_multiplied_by_the_vertices_and_shown_in_srgb(tmp_path):
    draft = Draft()
    draft["materials"] = [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 1, 1]}}]
    draft.primitive["attributes"]["COLOR_0"] = draft.accessor([(1, 1, 0)] * 3)
    draft.primitive["material"] = 0
    assert [tile.colour for tile in draft.imported(tmp_path)[0].tiles] == [(255, 188, 0)]


def test_what_cannot_be_brought_in_is_said(tmp_path):
    draft = Draft().moving("scale", [0, 1], [(1, 1, 1), (2, 2, 2)])
    draft.primitive["targets"] = [{}]
    remarks = " ".join(read_figure(draft.saved(tmp_path)).warnings)
    assert "Shape keys" in remarks and "cannot be scaled" in remarks


def test_a_file_beside_it_is_read(tmp_path):
    draft = Draft()
    (tmp_path / "my data.bin").write_bytes(np.array(TRIANGLE, "float32").tobytes())
    draft["buffers"][0] = {"uri": "my%20data.bin", "byteLength": 36.0}
    assert len(draft.imported(tmp_path)[1].bones[0].mesh.faces) == 1


@pytest.mark.parametrize(
    "uri",
    ["../out.bin", "%2e%2e/out.bin", "..\\out.bin", "{}/out.bin", "file://{}/out.bin", "link"],
)
def test_no_uri_leads_out_of_the_folder(tmp_path, uri):
    (tmp_path / "out.bin").write_bytes(np.array(TRIANGLE, "float32").tobytes())
    (folder := tmp_path / "in").mkdir()
    if uri == "link":
        (folder / uri).symlink_to(tmp_path / "out.bin")
    draft = Draft()
    draft["buffers"][0]["uri"] = uri.format(tmp_path.as_posix())
    with pytest.raises(FormatError, match=r"leads out of this folder|only files in its own folder"):
        draft.imported(folder)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda d: d["buffers"][0].update(uri="https://models.invalid/a.bin"), "its own folder"),
        (lambda d: d["buffers"][0].update(uri="gone.bin"), "gone.bin: cannot be read"),
        (lambda d: d["buffers"][0].update(uri="data:;base64,*"), "not base64"),
        (lambda d: d["asset"].update(version="1.0"), "only glTF 2"),
        (lambda d: d.update(extensionsRequired=["KHR_draco_mesh_compression"]), "compression"),
        (lambda d: d["accessors"][0].update(count=4_000_000_000), "100,000 triangles"),
        (lambda d: d["accessors"][0].update(count=6), "past the end"),
        (lambda d: d["accessors"][0].update(count=2.5), r"accessors\[0\].count"),
        (lambda d: d["nodes"][0].update(children=[0]), "its own ancestor"),
        (lambda d: d["nodes"][0].update(mesh=7), "names mesh 7"),
        (lambda d: d["nodes"][0].update(scale=[1e20] * 3), "too large"),
        (lambda d: d["nodes"][0].update(scale=["nan"] * 3), r"nodes\[0\].scale"),
        (lambda d: d["nodes"][0].pop("mesh"), "no mesh and no animation"),
        (lambda d: d.primitive.update(indices=d.accessor([0, 1, 3], "uint8")), "points past"),
        (lambda d: d.moving("translation", [0, 1e9], [(0, 0, 0)] * 2), "300 seconds"),
        (lambda d: d.moving("translation", [0, 1], [(0, np.nan, 0)] * 2), "out of range"),
        (lambda d: d.moving("translation", [1, 0], [(0, 0, 0)] * 2), "do not fit their times"),
        (
            lambda d: d.textured([(0, 0)] * 3)["images"][0].update(uri="data:;base64,AAAA"),
            "image 0",
        ),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, damage, cause):
    damage(draft := Draft())
    with pytest.raises(FormatError, match=cause):
        draft.imported(tmp_path)


def test_a_figure_that_is_far_too_large_can_be_scaled_down(tmp_path):
    figure = read_figure(Draft(scale=[1000] * 3).saved(tmp_path))
    with pytest.raises(Refused, match="Scale it down"):
        import_scenery(Project("Empty", "tr1"), figure, "rock")
    project, _ = import_scenery(Project("Empty", "tr1"), figure, "rock", 0.001)
    assert project.scenery["rock"].solid.top == 1024


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(4))
def test_damage_anywhere_is_refused_or_survived(tmp_path, seed):
    dice, whole, refusals = random.Random(seed), WAVER.read_bytes(), 0
    digits = [place for place, byte in enumerate(whole[: whole.index(b"BIN\0")]) if 47 < byte < 58]
    for _ in range(25):
        content = bytearray(whole)
        content[dice.choice(digits)] = dice.choice(b"0123456789")
        content[dice.randrange(digits[-1], len(whole))] = dice.randrange(256)
        (tmp_path / "bad.glb").write_bytes(
            content[: dice.choice([None] * 9 + [dice.choice(digits)])]
        )
        try:
            import_object(Project("Empty", "tr1"), read_figure(tmp_path / "bad.glb"), "thing")
        except (FormatError, Refused):
            refusals += 1
    assert 0 < refusals < 25


def test_a_typing_mistake_gets_its_line(tmp_path):
    (path := tmp_path / "thing.gltf").write_text('{\n"asset": {"version": "2.0"},\n"nodes": [],\n}')
    with pytest.raises(FormatError, match=r"line 3: .*the comma before `}` is one too many"):
        read_figure(path)
