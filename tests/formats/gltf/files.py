"""Small glTF files, written without the code under test, and ways to look at what was imported."""

import base64
import io
import json
from pathlib import Path

import numpy as np
from PIL import Image

from editor.edits.objects.gltf_import import import_object
from engine.model.posing import bone_matrices, posed_vertices
from engine.model.project import Project
from formats.gltf.reader import read_figure

WAVER = Path(__file__).with_name("waver.glb")
"""Exported by Blender 5.0: a scaled and turned armature with rolled bones, hips that rise over a
root, a bone that moves nothing, three skinned blocks and a ball parented to a bone."""
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 2, 0)]

_CODES = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "float32": 5126}


def data_uri(content):
    return "data:application/octet-stream;base64," + base64.b64encode(content).decode()


class Draft(dict):
    """At first, one node with one triangle."""

    def __init__(self, positions=TRIANGLE, **node):
        super().__init__(asset={"version": "2.0"}, buffers=[], bufferViews=[], accessors=[])
        self.primitive = {"attributes": {"POSITION": self.accessor(positions)}}
        self.update(meshes=[{"primitives": [self.primitive]}], nodes=[{"mesh": 0, **node}])

    def view(self, array):
        self["buffers"].append({"byteLength": array.nbytes, "uri": data_uri(array.tobytes())})
        self["bufferViews"].append({"buffer": len(self["buffers"]) - 1, "byteLength": array.nbytes})
        return len(self["bufferViews"]) - 1

    def accessor(self, rows, kind="float32", **fields):
        array = np.array(rows, kind)
        shape = f"VEC{array.shape[1]}" if array.ndim > 1 else "SCALAR"
        about = {"componentType": _CODES[kind], "count": len(array), "type": shape}
        self["accessors"].append({"bufferView": self.view(array), **about, **fields})
        return len(self["accessors"]) - 1

    def moving(self, path, times, values, interpolation="LINEAR", **fields):
        curve = {"input": self.accessor(times), "output": self.accessor(values, **fields)}
        channel = {"sampler": 0, "target": {"node": 0, "path": path}}
        curves = [{**curve, "interpolation": interpolation}]
        self["animations"] = [{"name": "move", "samplers": curves, "channels": [channel]}]
        return self

    def textured(self, places, size=(4, 4), **sampler):
        Image.new("RGB", size, "red").save(stream := io.BytesIO(), "PNG")
        self.primitive["attributes"]["TEXCOORD_0"] = self.accessor(places)
        self.primitive["material"] = 0
        self["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]
        self.update(textures=[{"source": 0, "sampler": 0}], samplers=[sampler])
        self["images"] = [{"uri": data_uri(stream.getvalue())}]
        return self

    def saved(self, folder):
        (path := folder / "thing.gltf").write_text(json.dumps(self))
        return path

    def imported(self, folder):
        return imported(self.saved(folder))


def imported(path):
    project, _ = import_object(Project("Empty", "tr1"), read_figure(path), "thing")
    return project, project.objects["thing"]


def vertices_at(kind, animation, tick):
    keyframes = kind.animations[animation].keyframes
    return posed_vertices(kind.bones, bone_matrices(kind.bones, keyframes, tick))


def furthest_apart(these, those):
    """How far any point of either is from the nearest of the other."""
    distances = np.linalg.norm(np.array(these)[:, None] - np.array(those), axis=2)
    return max(distances.min(axis=0).max(), distances.min(axis=1).max())
