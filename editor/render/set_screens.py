"""Draws what a game shows between its stages: scenes, the select screen and the bonuses."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from PIL import Image

from editor.render.draw_list import DrawList
from editor.render.fonts import add_text
from editor.render.sprites import sprite_bitmap
from engine.game.set_display import PadView, SetDisplay
from engine.game.stage import StageGame
from engine.model.animation import Animation, Frame, Sprite
from engine.model.art import Asset
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.gif import frame_ends
from engine.model.hud import Place
from engine.model.project import Project
from engine.model.screen_layout import ScreenLayout
from engine.model.sets import Phase, SceneAnimation, SelectStep
from formats.errors import FormatError
from formats.images import decoding_errors, find_image, open_image, texture_pixels

_LARGE_FONT = 3
_BEHIND_ALL = -(1 << 31)
_GAME_OVER_Y = 110
_PLAIN_SCREEN = (320, 240)


class Caption(NamedTuple):
    """A text with its top left corner, in the game's pixels."""

    text: str
    x: int
    y: int
    font: int = 0
    is_centred: bool = False
    """Whether `x` is its middle."""


def add_set_screen(things: DrawList, game: StageGame) -> None:
    """Add the screen that is being shown, and its captions if the project has fonts."""
    project, progress = game.project, game.progress
    if animation := progress.animation:
        _add_scene(things, project, animation, progress.clock * 100 // game.tick_rate)
    elif progress.phase == Phase.SELECT:
        step = progress.step
        own = step.background if isinstance(step, SelectStep) else "data/bgs/select"
        _add_background(things, project, own)
        for pad in progress.pads():
            _add_fighter(things, game, pad)
    elif progress.phase == Phase.COMPLETE and _layout(game).has_complete_background:
        _add_background(things, project, "data/bgs/complete")
    for text, x, y, number, is_centred in captions(game) if project.hud else ():
        font = project.hud.font(number) if project.hud and is_centred else None
        add_text(things, project, text, x - (font.width_of(text) // 2 if font else 0), y, number)


def captions(game: StageGame) -> Iterator[Caption]:
    """Yield the texts of the screen that is being shown."""
    progress = game.progress
    if progress.phase == Phase.COMPLETE:
        yield from _bonus_captions(game, progress)
    elif progress.phase == Phase.GAME_OVER and not progress.scene:
        y = _GAME_OVER_Y + _shift(game)[1]
        yield Caption("GAME OVER", game.stage.screen[0] // 2, y, _LARGE_FONT, is_centred=True)
    elif progress.phase == Phase.SELECT:
        if not game.project.hud:
            middle = game.stage.screen[0] // 2
            yield Caption("Select", middle, 40, _LARGE_FONT, is_centred=True)
            yield Caption("Left and right choose. Any button starts.", middle, 70, is_centred=True)
        for pad in progress.pads():
            if pad.fighter and not pad.is_choosing:
                yield Caption("Ready!", *_select_places(game, pad)[1])


def _layout(game: StageGame) -> ScreenLayout:
    return game.project.hud.screens if game.project.hud else ScreenLayout()


def _shift(game: StageGame) -> Place:
    if hud := game.project.hud:
        return hud.menu_shift
    (width, height), (plain_width, plain_height) = game.stage.screen, _PLAIN_SCREEN
    return (width - plain_width) // 2, (height - plain_height) // 2


def _bonus_captions(game: StageGame, progress: SetDisplay) -> Iterator[Caption]:
    layout, (left, top), options = _layout(game), _shift(game), game.project.options
    titles: tuple[str, ...] = ("Stage", str(progress.stage_number), "Complete")
    if not layout.title[2][1]:
        titles = (f"Stage {progress.stage_number} Complete!",)
    for title, (x, y) in zip(titles, layout.title, strict=False):
        yield Caption(title, left + x, top + y, _LARGE_FONT)
    digits = 9 if game.project.hud and game.project.hud.pads_score else 1
    pads = [pad for pad in progress.pads() if pad.bonuses]
    rows = ("Clear Bonus", "Life bonus", "Rush Bonus", "Total Score")
    for row, (name, places) in enumerate(zip(rows, layout.bonus_rows, strict=True)):
        if name == "Rush Bonus" and not (options.rush and options.has_rush_bonus):
            continue
        yield Caption(name, left + places[0][0], top + places[0][1])
        for pad in pads:
            (x, y), points = places[pad.number + 1], (*pad.bonuses, pad.score)[row]
            yield Caption(f"{points:0{digits}d}", left + x, top + y)


def _select_places(game: StageGame, pad: PadView) -> tuple[Place, Place]:
    """Return where a player's fighter stands on the select screen, and where it says Ready."""
    if given := _layout(game).select_places:
        return given[pad.number]
    (left, top), count = _shift(game), len(game.progress.pads())
    if count > 2:
        x = 111 - 14 * count + pad.number * (320 - 166 // count) // count + left
    else:
        x = 83 + left // 2 + pad.number * (155 + left)
    return (x, 230 + top), (x - 16, 225 + top)


def _add_fighter(things: DrawList, game: StageGame, pad: PadView) -> None:
    if (obj := pad.fighter) is None:
        return
    roles = ("waiting", "idle") if pad.is_choosing else ("select", "waiting", "idle")
    animation = next((obj.roles[role] for role in roles if role in obj.roles), None)
    if not (animation and animation.frames):
        return
    sprite = _frame_at(animation, pad.shown_for * 100 // game.tick_rate).picture
    if isinstance(sprite, Sprite) and (
        bitmap := sprite_bitmap(game.project, obj, sprite, pad.remap)
    ):
        x, y = _select_places(game, pad)[0]
        faces_left = not _layout(game).faces_right[pad.number]
        anchor = sprite.x, sprite.y
        things.add_sprite(bitmap, x, y, y, anchor=anchor, style=sprite.style, faces_left=faces_left)


def _frame_at(animation: Animation, hundredths: int) -> Frame:
    ends = animation.frame_starts()[1:]
    place = bisect_right(ends, hundredths % ends[-1] if animation.loop else hundredths)
    return animation.frames[min(place, len(ends) - 1)]


def _add_background(things: DrawList, project: Project, image: Id) -> None:
    if (asset := find_image(project.assets, image)) and (picture := _opaque(asset)):
        things.add_image(picture, 0, 0, _BEHIND_ALL)


@identity_cache(keep=2)
def _opaque(asset: Asset) -> Image.Image | None:
    with suppress(FormatError):
        return Image.fromarray(texture_pixels(asset)[..., :3]).convert("RGBA")
    return None


def _add_scene(things: DrawList, project: Project, shown: SceneAnimation, hundredths: int) -> None:
    asset = project.assets.get(shown.file)
    if asset is None or not (ends := frame_ends(asset)):
        return
    # A frame that cannot be decoded stays black.
    with suppress(FormatError), decoding_errors(asset.id):
        gif = _open_gif(asset)
        gif.seek(min(bisect_right(ends, hundredths), len(ends) - 1))
        things.add_image(gif.convert("RGB").convert("RGBA"), shown.x, shown.y, 0)


@identity_cache(keep=1)
def _open_gif(asset: Asset) -> Image.Image:
    """Keep a GIF open, so that going on to its next frame decodes only that one."""
    return open_image(asset.read(), asset.id)
