"""The part of glTF's JSON that is read or written. Decoding checks it, and names a wrong field."""

from enum import IntEnum
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, field

Index: TypeAlias = Annotated[int, Meta(ge=0, lt=1 << 32)]
Count: TypeAlias = Annotated[int, Meta(ge=1, lt=1 << 32)]
Number: TypeAlias = Annotated[float, Meta(ge=-1e30, le=1e30)]
Vector: TypeAlias = tuple[Number, Number, Number]
Quaternion: TypeAlias = tuple[Number, Number, Number, Number]
Shape: TypeAlias = Literal["SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"]
Json: TypeAlias = dict[str, Any]

WIDTHS: dict[Shape, int] = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
NUMBER_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
VERTEX_DATA, INDEX_DATA = 34962, 34963
NEAREST = 9728
TRIANGLES, STRIP, FAN = 4, 5, 6
UNLIT = "KHR_materials_unlit"
INSTANCING = "EXT_mesh_gpu_instancing"


class Wrap(IntEnum):
    CLAMP = 33071
    MIRROR = 33648
    REPEAT = 10497


class _Part(Struct, rename="camel", omit_defaults=True):
    pass


class AssetInfo(_Part):
    version: str
    generator: str = ""


class Buffer(_Part):
    byte_length: Count
    uri: str | None = None


class BufferView(_Part):
    buffer: Index
    byte_length: Count
    byte_offset: Index = 0
    byte_stride: Index = 0
    target: int | None = None


class SparsePart(_Part):
    buffer_view: Index
    byte_offset: Index = 0
    component_type: int = 0


class Sparse(_Part):
    count: Count
    indices: SparsePart
    values: SparsePart


class Accessor(_Part):
    component_type: int
    count: Count
    type: Shape
    buffer_view: Index | None = None
    byte_offset: Index = 0
    normalized: bool = False
    sparse: Sparse | None = None
    min: list[float] | None = None
    max: list[float] | None = None


class Image(_Part):
    name: str = ""
    uri: str | None = None
    buffer_view: Index | None = None
    mime_type: str = ""


class Sampler(_Part):
    mag_filter: int | None = None
    min_filter: int | None = None
    wrap_s: Wrap = Wrap.REPEAT
    wrap_t: Wrap = Wrap.REPEAT


class WebP(_Part):
    source: Index


class TextureExtensions(_Part):
    webp: WebP | None = field(default=None, name="EXT_texture_webp")


class Texture(_Part):
    source: Index | None = None
    sampler: Index | None = None
    extensions: TextureExtensions | None = None


class TextureTransform(_Part):
    offset: tuple[Number, Number] = (0, 0)
    rotation: Number = 0
    scale: tuple[Number, Number] = (1, 1)
    tex_coord: Index | None = None


class TextureUseExtensions(_Part):
    transform: TextureTransform | None = field(default=None, name="KHR_texture_transform")


class TextureUse(_Part):
    index: Index
    tex_coord: Index = 0
    extensions: TextureUseExtensions | None = None


class PbrMetallicRoughness(_Part):
    base_color_factor: Quaternion = (1, 1, 1, 1)
    base_color_texture: TextureUse | None = None
    metallic_factor: float = 1


class SpecularGlossiness(_Part):
    diffuse_factor: Quaternion = (1, 1, 1, 1)
    diffuse_texture: TextureUse | None = None


class MaterialExtensions(_Part):
    unlit: Json | None = field(default=None, name=UNLIT)
    specular_glossiness: SpecularGlossiness | None = field(
        default=None, name="KHR_materials_pbrSpecularGlossiness"
    )


class Material(_Part):
    name: str = ""
    pbr: PbrMetallicRoughness = field(
        default_factory=PbrMetallicRoughness, name="pbrMetallicRoughness"
    )
    alpha_mode: str = "OPAQUE"
    double_sided: bool = False
    alpha_cutoff: Number = 0.5
    extensions: MaterialExtensions | None = None


class Primitive(_Part):
    attributes: dict[str, Index]
    indices: Index | None = None
    material: Index | None = None
    mode: int = TRIANGLES
    targets: list[Json] = []


class Mesh(_Part):
    primitives: list[Primitive]
    name: str = ""


class Skin(_Part):
    joints: Annotated[list[Index], Meta(min_length=1)]
    inverse_bind_matrices: Index | None = None
    name: str = ""


class Instancing(_Part):
    attributes: dict[str, Index] = {}


class NodeExtensions(_Part):
    instancing: Instancing | None = field(default=None, name=INSTANCING)


class Node(_Part):
    name: str = ""
    children: list[Index] = []
    mesh: Index | None = None
    skin: Index | None = None
    translation: Vector | None = None
    rotation: Quaternion | None = None
    scale: Vector | None = None
    matrix: Annotated[list[Number], Meta(min_length=16, max_length=16)] | None = None
    extensions: NodeExtensions | None = None
    extras: Any = None


class Target(_Part):
    path: str
    node: Index | None = None


class Channel(_Part):
    sampler: Index
    target: Target


class AnimationSampler(_Part):
    input: Index
    output: Index
    interpolation: Literal["LINEAR", "STEP", "CUBICSPLINE"] = "LINEAR"


class Animation(_Part):
    channels: list[Channel]
    samplers: list[AnimationSampler]
    name: str = ""
    extras: Any = None


class Scene(_Part):
    nodes: list[Index] = []
    name: str = ""
    extras: Any = None


class Gltf(_Part):
    asset: AssetInfo
    extensions_used: list[str] = []
    extensions_required: list[str] = []
    scene: Index | None = None
    scenes: list[Scene] = []
    nodes: list[Node] = []
    meshes: list[Mesh] = []
    skins: list[Skin] = []
    animations: list[Animation] = []
    materials: list[Material] = []
    textures: list[Texture] = []
    samplers: list[Sampler] = []
    images: list[Image] = []
    accessors: list[Accessor] = []
    buffer_views: list[BufferView] = []
    buffers: list[Buffer] = []
