"""Reading glTF materials as flat colours and textures."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from engine.model.art import Asset
from engine.model.base import Id
from engine.model.posing import Floats
from formats.gltf import schema
from formats.gltf.gltf_file import GltfFile, Indices
from formats.gltf.space import linear_to_srgb
from formats.images import OPAQUE, Pixels, encode_png, opened_image, rgba

_LARGEST_SIDE = 2048

_CLOSE = 1e-3
"""How far past its image's edge a face may reach, and still not count as repeating it."""


class Appearance(NamedTuple):
    """The texture, colour and transparency of a triangle."""

    image: Id
    colour: tuple[int, int, int]
    cutout: bool


class Materials:
    """The appearances and images of the triangles that have been read from a file."""

    def __init__(self, file: GltfFile) -> None:
        self._file = file
        self.looks: dict[Appearance, int] = {}
        self.images: dict[Id, Asset] = {}
        self._opened, self._sheet = cache(self._open), cache(self._make_sheet)
        self._resized = cache(self._resize)

    def looks_of(
        self, number: int | None, attribute: Callable[[str, int, int], Floats | None], count: int
    ) -> tuple[Floats, Indices, bool]:
        """Return each corner's pixel, each triangle's row in `looks`, and if it is two-sided."""
        file, material = self._file, schema.Material()
        if number is not None:
            material = file.at(file.gltf.materials, number, "material")
        factor, use = material.pbr.base_color_factor, material.pbr.base_color_texture
        if older := material.extensions and material.extensions.specular_glossiness:
            factor, use = older.diffuse_factor, older.diffuse_texture
        least_alpha = _alpha_threshold(material, factor[3])
        colours = np.tile(factor[:3], (count, 1)).astype(float)
        if (painted := attribute("COLOR_0", 3, 4)) is not None:
            colours *= painted[..., :3].mean(axis=1)
            if material.alpha_mode == "MASK" and (painted[..., 3:] < 1).any():
                file.warn("The alpha of vertex colours makes no holes here.")
        image, places = "", np.zeros((count, 3, 2))
        if use:
            change = (use.extensions and use.extensions.transform) or schema.TextureTransform()
            layer = use.tex_coord if change.tex_coord is None else change.tex_coord
            if (uvs := attribute(f"TEXCOORD_{layer}", 2, 2)) is not None:
                texture = file.at(file.gltf.textures, use.index, "texture")
                image, places = self._map_texture(texture, _transform_uvs(uvs, change), least_alpha)
        if material.alpha_mode == "BLEND":
            file.warn("Alpha blending is not supported: a pixel is either opaque or a hole.")
        if not image and least_alpha > 255:
            file.warn("A material that its alpha cut-off hides altogether is shown.")
        cutout = bool(image) and material.alpha_mode != "OPAQUE" and least_alpha > 0
        shades, which = np.unique(
            np.round(linear_to_srgb(colours) * 255), axis=0, return_inverse=True
        )
        looks = [Appearance(image, (r, g, b), cutout) for r, g, b in shades.astype(int).tolist()]
        rows = np.array([self.looks.setdefault(look, len(self.looks)) for look in looks])
        return places, rows[which.ravel()], material.double_sided

    def _map_texture(
        self, texture: schema.Texture, uvs: Floats, least_alpha: int
    ) -> tuple[Id, Floats]:
        """Return a texture's image id, and each corner's position in it in pixels.

        A tile cannot repeat, so a repeating image is copied side by side as often as a face needs.
        """
        file, sampler = self._file, schema.Sampler()
        webp = texture.extensions and texture.extensions.webp
        source = webp.source if webp and texture.source is None else texture.source
        if source is None:
            file.warn("A texture has no PNG, JPEG or WebP image, and is left out.")
            return "", uvs * 0
        if cause := file.image_error(source):
            file.warn(f"{cause}, so its faces have only their material's colour.")
            return "", uvs * 0
        if texture.sampler is not None:
            sampler = file.at(file.gltf.samplers, texture.sampler, "sampler")
        size = np.array(self._opened(source).size)
        wraps = np.array([sampler.wrap_s, sampler.wrap_t])
        periods = np.where(wraps == schema.Wrap.MIRROR, 2, 1)
        nearest = uvs - (uvs.min(axis=1, keepdims=True) + _CLOSE) // periods * periods
        uvs = np.where(wraps == schema.Wrap.CLAMP, uvs.clip(0, 1), nearest.clip(0))
        needed = np.ceil(uvs.max(axis=(0, 1)) - _CLOSE).clip(1)
        copies = np.minimum(needed, np.maximum(_LARGEST_SIDE // size, 8)).astype(int)
        if (needed > copies).any():
            file.warn("A texture repeats too often across one face, and is stretched over it.")
            uvs = uvs / np.maximum(uvs.max(axis=1, keepdims=True) / copies, 1)
        image, width, height = self._sheet(
            source, least_alpha, *copies.tolist(), *(periods > 1).tolist()
        )
        return image, (uvs / copies).clip(0, 1) * (width, height)

    def _open(self, number: int) -> Image.Image:
        with opened_image(self._file.image(number), f"{self._file.path}, image {number}") as image:
            self._file.count_towards_limit(image.width * image.height, "pixels")
            image.load()
        return image

    def _resize(self, number: int, size: tuple[int, int]) -> Pixels:
        return np.asarray(Image.fromarray(rgba(self._opened(number))).resize(size))

    def _make_sheet(
        self,
        number: int,
        least_alpha: int,
        across: int,
        down: int,
        mirrors_across: bool,
        mirrors_down: bool,
    ) -> tuple[Id, int, int]:
        """Add an image repeated `across` and `down`, and return its id, width and height."""
        original = self._opened(number)
        size = (
            min(original.width, _LARGEST_SIDE // across),
            min(original.height, _LARGEST_SIDE // down),
        )
        if size != original.size:
            self._file.warn(f"Images are scaled down to {_LARGEST_SIDE} pixels each way.")
        pixels = self._resized(number, size).copy()
        is_seen = pixels[..., 3] >= least_alpha
        # Holes are cut at one half here, so another cut-off goes into the image.
        is_recut = least_alpha > 0 and (is_seen != (pixels[..., 3] >= OPAQUE)).any()
        if is_recut:
            pixels[..., 3] = is_seen * 255
        is_whole = size == original.size and across == down == 1
        if original.format == "PNG" and is_whole and not is_recut:
            content = self._file.image(number)
        else:
            self._file.count_towards_limit(size[0] * across * size[1] * down, "pixels")
            for axis, copies, mirrors in ((1, across, mirrors_across), (0, down, mirrors_down)):
                other = np.flip(pixels, axis) if mirrors else pixels
                pixels = np.concatenate([other if n % 2 else pixels for n in range(copies)], axis)
            content = encode_png(pixels)
        stem = re.sub(r"[^a-z0-9]+", "-", self._file.gltf.images[number].name.lower())[:40]
        name = (
            f"images/{stem.strip('-') or 'texture'}-{hashlib.sha256(content).hexdigest()[:8]}.png"
        )
        self.images[name] = Asset.from_bytes(name, content)
        return name, size[0] * across, size[1] * down


def _alpha_threshold(material: schema.Material, factor: float) -> int:
    """Return the least alpha, from 0 to 256, at which a pixel of its texture is seen."""
    if material.alpha_mode != "MASK":
        return OPAQUE
    return int((np.arange(256) / 255 * factor < material.alpha_cutoff).sum())


def _transform_uvs(uvs: Floats, change: schema.TextureTransform) -> Floats:
    """Apply KHR_texture_transform to texture coordinates."""
    cos, sin = np.cos(change.rotation), np.sin(change.rotation)
    return np.asarray((uvs * change.scale) @ np.array([[cos, -sin], [sin, cos]]) + change.offset)
