"""Text in a module's own fonts. `Font.width_of` measures it."""

from PIL import Image

from editor.render.draw_list import DrawList
from engine.model import depths
from engine.model.art import Asset
from engine.model.cache import identity_cache
from engine.model.hud import Font, character_codes
from engine.model.project import Project
from formats.errors import FormatError
from formats.images import sprite_pixels

_LONGEST_TEXT, _WIDEST_LINE = 1024, 16384


def add_text(
    things: DrawList, project: Project, text: str, x: int, y: int, font: int = 0, layer: int = 0
) -> None:
    """Add a text with its top left corner at (x, y), `layer` in front of the depth of text.

    A font that the module lacks draws nothing, as in OpenBOR.
    """
    chosen = project.hud.font(font) if project.hud else None
    if chosen and (asset := project.assets.get(chosen.image)):
        for number, line in enumerate(character_codes(text)[:_LONGEST_TEXT].split(b"\n")):
            if line and (picture := _line_image(asset, chosen, line)):
                things.add_image(picture, x, y + number * chosen.height, depths.TEXT + layer)


@identity_cache(keep=256)
def _line_image(asset: Asset, font: Font, line: bytes) -> Image.Image | None:
    if not (glyphs := _glyphs(asset)):
        return None
    steps = [font.widths[code] if code < len(font.widths) else 0 for code in line]
    width = min(sum(steps) + glyphs[0].width, _WIDEST_LINE)
    picture, x = Image.new("RGBA", (width, glyphs[0].height)), 0
    for code, step in zip(line, steps, strict=True):
        picture.paste(glyphs[code], (x, 0), glyphs[code])
        x += step
    return picture


@identity_cache(keep=16)
def _glyphs(asset: Asset) -> list[Image.Image]:
    """Return the 256 cells of a font's picture, or none if it cannot be read."""
    try:
        sheet = Image.fromarray(sprite_pixels(asset))
    except FormatError:
        return []
    width, height = sheet.width // 16, sheet.height // 16
    corners = ((code % 16 * width, code // 16 * height) for code in range(256))
    return [sheet.crop((x, y, x + width, y + height)) for x, y in corners]
