"""What a glTF viewer shows of a file comes in, or the remarks name it."""

import io

import numpy as np
import pytest
from PIL import Image

from formats.errors import FormatError
from formats.gltf.reader import read_figure
from formats.images import texture_pixels
from tests.formats.gltf.files import Draft, data_uri, furthest_apart, vertices_at

CORNERS = [(0, 0), (1, 0), (0, 1)]
TETRAHEDRON = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)])[
    [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]
]


@pytest.mark.parametrize(
    ("cutoff", "factor", "seen"),
    [
        (0.2, 1, [0, 1, 1, 1]),
        (0.5, 1, [0, 0, 1, 1]),
        (0.9, 1, [0, 0, 0, 1]),
        (0.4, 0.5, [0, 0, 0, 1]),
        (0, 1, [1, 1, 1, 1]),
    ],
)
def test_the_alpha_cutoff_decides_where_the_holes_are(tmp_path, cutoff, factor, seen):
    pixels = np.array([[(0, 200, 0, alpha) for alpha in (0, 100, 180, 255)]], np.uint8)
    Image.fromarray(pixels).save(stream := io.BytesIO(), "PNG")
    draft = Draft().textured(CORNERS)
    draft["images"] = [{"uri": data_uri(stream.getvalue())}]
    draft["materials"][0].update(alphaMode="MASK", alphaCutoff=cutoff)
    draft["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = [1, 1, 1, factor]
    project, _ = draft.imported(tmp_path)
    [tile] = project.tiles
    alphas = texture_pixels(project.assets[tile.image])[0, :, 3]
    assert [alpha >= 128 or not tile.cutout for alpha in alphas] == seen


def test_a_specular_glossiness_material_brings_its_diffuse_texture_and_colour(tmp_path):
    draft = Draft().textured(CORNERS)
    diffuse = {"diffuseTexture": {"index": 0}, "diffuseFactor": [1, 0.5, 0, 1]}
    draft["materials"] = [{"extensions": {"KHR_materials_pbrSpecularGlossiness": diffuse}}]
    project, _ = draft.imported(tmp_path)
    [tile] = project.tiles
    assert tile.colour == (255, 188, 0)
    assert texture_pixels(project.assets[tile.image])[0, 0].tolist() == [255, 0, 0, 255]


def instanced(**attributes):
    draft = Draft(translation=[0, 1, 0])
    accessors = {name: draft.accessor(rows) for name, rows in attributes.items()}
    draft["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": accessors}}
    draft["extensionsRequired"] = ["EXT_mesh_gpu_instancing"]
    return draft


def test_each_instance_is_placed_within_its_node(tmp_path):
    draft = instanced(
        TRANSLATION=[(0, 0, 0), (0, 0, 3)],
        ROTATION=[(0, 0, 0, 1), (0, 1, 0, 0)],
        SCALE=[(1, 1, 1), (2, 1, 1)],
    )
    metres = [(0, 1, 0), (-1, 1, 0), (0, 3, 0), (0, 1, 3), (2, 1, 3), (0, 3, 3)]
    _, obj = draft.imported(tmp_path)
    assert furthest_apart(vertices_at(obj, "stand", 0), np.array(metres) * 512) == 0


def test_instances_count_against_the_limit(tmp_path):
    with pytest.raises(FormatError, match="100,000 triangles"):
        instanced(TRANSLATION=np.zeros((100_001, 3))).imported(tmp_path)


def test_a_face_follows_a_joint_of_the_second_set(tmp_path):
    draft = Draft(skin=0)
    draft["nodes"] += [{"name": "hips", "children": [2]}, {"name": "tail"}]
    draft["skins"] = [{"joints": [1, 2]}]
    for number, weight in enumerate((0.1, 0.9)):
        draft.primitive["attributes"] |= {
            f"JOINTS_{number}": draft.accessor([(number, 0, 0, 0)] * 3, "uint8"),
            f"WEIGHTS_{number}": draft.accessor([(weight, 0, 0, 0)] * 3),
        }
    _, obj = draft.imported(tmp_path)
    assert [bone.name for bone in obj.bones if len(bone.mesh.faces)] == ["tail"]


@pytest.mark.parametrize(
    ("positions", "count"),
    [
        (TETRAHEDRON[:3], 2),
        (TETRAHEDRON[:9], 6),
        (TETRAHEDRON, 4),
        (TETRAHEDRON[::-1], 8),
        ([*TETRAHEDRON, *TETRAHEDRON[:3] - 5], 6),
    ],
    ids=["a sheet", "a bowl", "closed", "inside out", "closed, with a sheet beside it"],
)
def test_a_double_sided_surface_gets_the_backs_that_can_be_seen(tmp_path, positions, count):
    draft = Draft(positions)
    draft["materials"], draft.primitive["material"] = [{"doubleSided": True}], 0
    assert len(read_figure(draft.saved(tmp_path)).triangles.corners) == count


@pytest.mark.parametrize(
    ("uri", "remark"),
    [
        ("my%20cloth.png", "my cloth.png is missing"),
        ("../cloth.png", "cloth.png is not in or below"),
    ],
)
def test_a_texture_that_cannot_be_had_is_named_and_the_rest_comes_in(tmp_path, uri, remark):
    Image.new("RGB", (4, 4)).save(tmp_path / "cloth.png")
    (folder := tmp_path / "model").mkdir()
    draft = Draft().textured(CORNERS)
    draft["images"] = [{"uri": uri}]
    figure = read_figure(draft.saved(folder))
    assert len(figure.triangles.corners) == 1 and not figure.materials.images
    assert remark in figure.warnings[0]
