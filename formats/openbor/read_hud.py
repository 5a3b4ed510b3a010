"""Reading the HUD's layout from levels.txt and lifebar.txt, and measuring a module's fonts."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.depths import Depths
from engine.model.fighter_display import LifeBar
from engine.model.hud import (
    FONTS,
    USUAL_SHADOW_COLOUR,
    Font,
    Hud,
    HudImage,
    Label,
    Place,
    PlayerHud,
)
from engine.model.screen_layout import ScreenLayout
from formats.errors import FormatError
from formats.images import find_image, sprite_pixels
from formats.openbor import lists
from formats.openbor.folder import LEVEL_LIST, MODEL_LIST, VIDEO
from formats.openbor.grammar import key_at
from formats.openbor.read_options import LinesOf
from formats.openbor.text import Line

_LIFE_BAR, _MENU = "data/lifebar.txt", "data/menu.txt"
_COLOURS = {
    "blackbox": 0x000000,
    "whitebox": 0xFFFFFF,
    "color25": 0x0000FF,
    "color50": 0x40B8F8,
    "color100": 0x00FF00,
    "color200": 0xFF0000,
    "color300": 0x0096FF,
    "color400": 0xFF00FF,
    "color500": 0xD03080,
    "colormagic": 0xFFB462,
    "colormagic2": 0x8F3018,
    "shadowcolor": USUAL_SHADOW_COLOUR,
}
_SECOND_COLUMN = 180
_BAR_SIZES = {"lbarsize": (100, 5), "mpbarsize": (100, 3), "olbarsize": (0, 0)}
_UNSET_ORDERS = {"bgicon": lambda hud_z: hud_z // 2, "olicon": lambda hud_z: hud_z * 3}


class _Numbers:
    """The numbers that a file's lines give each command. A line may leave the last ones out."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._given: dict[str, list[int]] = {}
        for line in lines:
            numbers = [line.integer(at) for at in range(1, len(line.words))]
            self._given[line.command] = numbers + self._given.get(line.command, [])[len(numbers) :]

    def __contains__(self, command: str) -> bool:
        return command in self._given

    def of(self, command: str, *usual: int) -> list[int]:
        """Return as many numbers as there are `usual` ones, which stand in for missing ones."""
        given = self._given.get(command, [])
        return [*given[: len(usual)], *usual[len(given) :]]

    def place(self, command: str, x: int, y: int) -> tuple[int, int]:
        x, y = self.of(command, x, y)
        return x, y

    def label(self, command: str, x: int, y: int, font: int = 0) -> Label:
        """Return a command's label, or the one at (x, y) if there is no such line."""
        return Label(*self.of(command, 0, 0, font)) if command in self else Label(x, y, font)


def read_hud(lines_of: LinesOf, assets: Table[Asset]) -> Hud | None:
    """Return a module's HUD, or None if it has no font."""
    monospaced = _Numbers(lines_of(_MENU)).of("fontmonospace", *[0] * FONTS)
    fonts = [_font(assets, number, bool(is_mono)) for number, is_mono in enumerate(monospaced)]
    while fonts and not fonts[-1]:
        fonts.pop()
    if not fonts:
        return None
    lines, video = lines_of(LEVEL_LIST), lines_of(VIDEO)
    numbers, shift = _Numbers(lines), lists.menu_shift(video)
    life, energy, enemy = (_bar(numbers, *each) for each in _BAR_SIZES.items())
    x, y, width, height, is_bare, font = numbers.of("timeloc", 149, 4, 21, 20, 0, 3)
    rush = next((line for line in reversed(lines) if line.command == "rush"), Line(""))
    players: list[PlayerHud] = []
    for number in range(4):
        above = players[number - 2] if number > 1 else None
        players.append(_player(numbers, number, above, life.width, rush))
    return Hud(
        tuple(fonts),
        tuple(players),
        life,
        energy,
        enemy if enemy.width else life,
        _colours(lines_of(_LIFE_BAR)),
        has_graded_bars=_LIFE_BAR in assets,
        images=tuple(_images(lines, assets, shift[0], lists.video_mode(video)[2])),
        clock=Label(shift[0] + x + 2, y + 2, font),
        clock_box=None if is_bare else (shift[0] + x, y, width, height),
        menu_shift=shift,
        pads_score=bool(numbers.of("scoreformat", 0)[0]),
        rush_titles=(rush.word(3), rush.word(6)),
        screens=_screen_layout(numbers, _Numbers(lines_of(MODEL_LIST))),
    )


def _screen_layout(numbers: _Numbers, options: _Numbers) -> ScreenLayout:
    def places(command: str, usual: Sequence[Place]) -> tuple[Place, ...]:
        given = numbers.of(command, *chain.from_iterable(usual))
        return tuple(zip(given[::2], given[1::2], strict=True))

    plain, rows = ScreenLayout(), ("clearbonus", "lifebonus", "rushbonus", "totalscore")
    select = [places(f"p{number}smenu", [(0, 0)] * 2) for number in range(1, 5)]
    directions = [0] * 4 if "spdirection" in options else plain.faces_right
    return ScreenLayout(
        tuple((fighter, ready) for fighter, ready in select) if any(select[0][0]) else (),
        tuple(map(bool, options.of("spdirection", *directions))),
        places("showcomplete", plain.title),
        tuple(map(places, rows, plain.bonus_rows)),
        "completebg" in numbers,
    )


def _font(assets: Table[Asset], number: int, is_monospaced: bool) -> Font | None:
    if not (asset := find_image(assets, f"data/sprites/font{number + 1 if number else ''}")):
        return None
    try:
        drawn = sprite_pixels(asset)[:, :, 3] > 0
    except FormatError:
        return None
    height, width = drawn.shape[0] // 16, drawn.shape[1] // 16
    if not (width and height):
        return None
    cells = drawn[: 16 * height, : 16 * width].reshape(16, height, 16, width)
    columns = cells.any(axis=1).reshape(256, width)
    inked = (width - columns.argmax(axis=1) - columns[:, ::-1].argmax(axis=1)) * columns.any(axis=1)
    steps = np.full(256, width) if is_monospaced else inked + width // 10
    return Font(asset.id, height, tuple(np.where(steps > 1, steps, width // 3).tolist()))


def _bar(numbers: _Numbers, command: str, size: tuple[int, int]) -> LifeBar:
    width, height, is_bare, is_ratio, is_vertical, *layers = numbers.of(command, *size, *[0] * 7)
    return LifeBar(width, height, bool(is_bare), bool(is_ratio), bool(is_vertical), *layers)


def _colours(lines: Sequence[Line]) -> dict[str, int]:
    """Return the colours. OpenBOR takes black for a colour that is not set."""
    numbers, colours = _Numbers(lines), {}
    for command, usual in _COLOURS.items():
        red, green, blue = (part & 255 for part in numbers.of(command, 0, 0, 0))
        colours[command] = red | green << 8 | blue << 16 or usual
    return colours


def _images(
    lines: Sequence[Line], assets: Table[Asset], shift: int, near: int
) -> Iterator[HudImage]:
    last = {line.command: line for line in lines}
    for command in ("bgicon", "olicon", "timeicon"):
        if (line := last.get(command)) and (image := _image_id(assets, line)):
            place = image, shift + line.integer(2), line.integer(3)
            if order := _UNSET_ORDERS.get(command):
                yield HudImage(
                    *place, line.integer(4) if line.word(4) else order(Depths.between(0, near).hud)
                )
            else:
                yield HudImage(*place)


def _image_id(assets: Table[Asset], line: Line) -> Id:
    return asset.id if (asset := find_image(assets, key_at(line, 1))) else ""


def _player(
    numbers: _Numbers, number: int, above: PlayerHud | None, bar_width: int, rush: Line
) -> PlayerHud:
    """Return a player's layout. The third and fourth are laid out under the one `above` them."""
    p, e, left = f"p{number + 1}", f"e{number + 1}", _SECOND_COLUMN * (number % 2)

    def place(command: str, field: str, x: int, y: int, lower_y: int) -> tuple[int, int]:
        if above is None or command in numbers:
            return numbers.place(command, left + x, lower_y if above else y)
        upper_x, upper_y = getattr(above, field)
        return upper_x, lower_y + upper_y - y

    life = place(f"{p}life", "life_bar", 20, 10, 210)
    icon = place(f"{p}icon", "icon", 2, 2, 202)
    enemy_bar = place(f"{e}life", "enemy_bar", 20, 27, 227)
    enemy_icon = place(f"{e}icon", "enemy_icon", 2, 19, 220)
    if f"{p}mp" in numbers or number == 2:
        energy = place(f"{p}mp", "energy_bar", 20, 18, 218)
    else:  # OpenBOR puts the fourth player's bar near the second's, and not under it.
        energy = (
            (above.energy_bar[0], 2 * above.energy_bar[1] - 18) if above else (life[0], life[1] + 8)
        )
    text_x, top, end = life[0] + 1, icon[1], life[0] + bar_width
    name, dash, score = _labels(numbers, f"{p}score", (text_x, top, 0, 0, 0, 0))
    rush_at, fonts = numbers.of(f"{p}rush", *[0] * 8), [rush.integer(at) for at in (4, 5, 7, 8)]
    title, count, best_title, best = map(Label, rush_at[::2], rush_at[1::2], fonts)
    return PlayerHud(
        life_bar=life,
        energy_bar=energy,
        icon=icon,
        weapon_icon=place(f"{p}iconw", "weapon_icon", 2, 2, 202),
        energy_icon=numbers.place(f"m{p}icon", 0, 0),
        times=numbers.label(f"{p}lifex", end + 4, top + 7),
        lives=numbers.label(f"{p}lifen", above.lives.x if above else end + 11, top, 3),
        score=(name, dash, score) if any((dash.x, dash.y, score.x, score.y)) else (name,),
        prompts=_labels(numbers, f"{p}namej", (text_x, top, text_x, top + 10, text_x, top)),
        shots=numbers.label(f"{p}shoot", 0, 0, 2),
        rush=(title, count, best_title, best),
        enemy_bar=enemy_bar,
        enemy_icon=enemy_icon,
        enemy_name=numbers.label(
            f"{e}name", above.enemy_name.x if above else enemy_bar[0] + 1, enemy_icon[1]
        ),
    )


def _labels(numbers: _Numbers, command: str, usual: Sequence[int]) -> tuple[Label, Label, Label]:
    """Return the labels of a command that has three places and one font."""
    *places, font = numbers.of(command, *[0] * 7) if command in numbers else (*usual, 0)
    first, second, third = (Label(places[at], places[at + 1], font) for at in (0, 2, 4))
    return first, second, third
