"""Parsing a level's text into a Stage."""

from collections.abc import Sequence
from typing import Any, get_args

from msgspec.structs import replace

from engine.model.art import Asset
from engine.model.backdrop import Layer, LayerKind, Panel
from engine.model.base import Id, Table
from engine.model.objects import Object
from engine.model.scripts import Hook
from engine.model.stage import BaseMap, Direction, Entrance, Patch, Stage
from formats.errors import FormatError
from formats.images import image_size
from formats.openbor.frame_settings import PLATFORM
from formats.openbor.grammar import (
    Argument,
    Grammar,
    Values,
    decimals,
    flags,
    integers,
    key_at,
    keys,
    read_arguments,
    remaining_words,
    scaled,
)
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.stage_entries import (
    ENTRY,
    ITEMS,
    entry_spans,
    is_stage_music,
    read_entry,
    read_hook,
)
from formats.openbor.text import Line, format_number
from formats.openbor.vocabulary import LEVEL_COMMANDS

LONGEST_TIME = 100


def _read_direction(line: Line, position: int) -> str:
    word = line.word(position).lower()
    return word if word in get_args(Direction) else "both" if word == "rightleft" else "right"


def _drift(name: str) -> tuple[Argument, ...]:
    """Return a speed that the flag after it reverses."""

    def read(line: Line, position: int) -> float:
        return line.decimal(position) * (-1 if line.integer(position + 1) else 1) + 0

    def spell(speed: float) -> str:
        return format_number(abs(speed)) + " 1" * (speed < 0)

    return (Argument(name, read, spell, is_rest=True),)


def _read_time(line: Line, position: int) -> int:
    return time if 0 <= (time := line.integer(position)) <= LONGEST_TIME else LONGEST_TIME


SETTINGS: Grammar = {
    "direction": (Argument("direction", _read_direction),),
    "scrollspeed": decimals("scroll_speed"),
    "cameraoffset": integers("camera_x", "camera_z"),
    "cameratype": (
        Argument("camera_follows_jumps", lambda line, at: line.integer(at) == 1, "{:d}".format),
    ),
    "gravity": scaled("gravity", 100),
    "maxfallspeed": scaled("fastest_fall", 10),
    "maxtossspeed": scaled("fastest_rise", 10),
    "settime": (Argument("time", _read_time),),
    "notime": flags("hides_clock"),
    "type": (*integers("goal"), *flags("bars_specials", "bars_damage")),
    "nohit": flags("bars_player_hits"),
    "noreset": flags("keeps_time"),
    "noslow": flags("keeps_speed"),
    "facing": integers("facing"),
    "setweap": integers("weapon"),
    "stagenumber": integers("number"),
    "nopause": flags("bars_pause"),
    "nosave": flags("bars_saving"),
    "nofadeout": flags("skips_fade"),
    "blocked": flags("ends_in_wall"),
    "endhole": flags("ends_in_hole"),
    "mirror": flags("has_mirror"),
    "rock": integers("rock"),
    "bgspeed": _drift("background_speed"),
    "vbgspeed": _drift("background_rise"),
    "bossmusic": (*keys("boss_music"), *integers("boss_music_offset")),
    "loadingbg": keys("loading_image"),
    "allowselect": remaining_words("allowed_players"),
}
HOOKS = ("levelscript", "endlevelscript", "updatescript", "updatedscript", "keyscript")
ENTRANCES = ("spawn1", "spawn2", "spawn3", "spawn4")
LAYERS: tuple[LayerKind, ...] = get_args(LayerKind)
LAYER = (
    *decimals("lag_x", "lag_z"),
    *integers("x", "y", "gap_x", "gap_y", "columns", "rows"),
    *flags("cutout"),
    *integers("blend", "water"),
    *decimals("amplitude", "wavelength", "wave_speed", "speed_ratio"),
    *flags("quakes", "neon"),
)
PATCH = (*PLATFORM, *integers("kind"))
BASE_MAP = (*decimals(*BaseMap.__struct_fields__[:-1]), *integers("level_from"))
_LISTED = ("wall", "hole", "basemap", "panel", "frontpanel", "palette", "load")
SCENERY = (*_LISTED, "order", *ENTRANCES, *LAYERS)

_FRONT_LAG = 1.5


def read_stage(
    listed: Stage, lines: Sequence[Line], warnings: WarningCollector, models: Table[Object]
) -> Stage:
    """Return the Stage that a level's lines describe. `listed` has the lists' settings."""
    lines = warnings.files.with_resolver(lines)
    values: Values = {}
    found: dict[str, list[Any]] = {name: [] for name in _LISTED}
    layers, order, entrances = list[Layer](), list[int](), dict[int, Entrance]()
    hooks: dict[str, Hook] = {}
    for place, line in enumerate(lines):
        command = line.command
        if arguments := SETTINGS.get(command):
            read_arguments(values, line, arguments)
        elif command in found:
            found[command].append(_read_listed(line, len(found[command]) + 1, warnings))
        elif command == "order":
            order += [ord(letter) - ord("a") for letter in line.word(1).lower()]
            if not all(0 <= number < len(found["panel"]) for number in order):
                warnings.add(line, "the order names a panel that has not been loaded")
        elif command in LAYERS:
            layers.append(_read_layer(line, command, warnings))
        elif command in ENTRANCES:
            entrances[ENTRANCES.index(command)] = Entrance(*map(line.integer, (1, 2, 3)))
        elif command in HOOKS:
            hooks[command] = read_hook(lines, place)
        elif command in ("spawn", "weapon", *ITEMS):
            warnings.check_model(line, 1, models)
        elif command == "music" and is_stage_music(lines, place):
            read_arguments(values, line, ENTRY[command])
        elif command and command not in ENTRY:
            warnings.skip_command(line, LEVEL_COMMANDS)
    if not order:
        warnings.add(Line(""), "OpenBOR refuses a level in which no `order` places a panel")
    _check_remaps(lines, models, warnings)
    spans = list(entry_spans(lines))
    owners = {lines[place].number: name for name, span in spans for place in span}
    warnings.found[:] = (
        it._replace(entry=owners.get(it.line, "")) if it.line else it for it in warnings.found
    )
    return replace(
        listed,
        **values,
        entrances=tuple(
            entrances.get(n, Entrance(y=-1)) for n in range(max(entrances, default=-1) + 1)
        ),
        panel_size=_panel_size(found["panel"], warnings) or listed.screen,
        panels=tuple(found["panel"]),
        order=tuple(order),
        front_panels=tuple(found["frontpanel"]),
        layers=tuple(layers),
        walls=Table(found["wall"]),
        holes=Table(found["hole"]),
        base_maps=tuple(found["basemap"]),
        palettes=tuple(found["palette"]),
        loads=tuple(found["load"]),
        scripts=tuple(hooks.values()),
        entries=tuple(read_entry(name, lines[span.start : span.stop]) for name, span in spans),
        unsimulated=warnings.unsimulated,
    )


def _read_listed(
    line: Line, number: int, warnings: WarningCollector
) -> Patch | BaseMap | Panel | Id:
    """Return what a line adds to one of the stage's lists, as its `number`th row."""
    command, values = line.command, Values()
    if command in ("wall", "hole"):
        read_arguments(values, line, PATCH)
        return Patch(id=f"{command}-{number}", **values)
    if command == "basemap":
        read_arguments(values, line, BASE_MAP)
        return BaseMap(**values)
    if command in ("panel", "frontpanel"):
        images = [warnings.check_file(line, key_at(line, at), "picture") for at in (1, 2, 3)]
        return Panel(*images) if command == "panel" else images[0]
    return key_at(line, 1)


def _check_remaps(lines: Sequence[Line], models: Table[Object], warnings: WarningCollector) -> None:
    """Warn of each `map` or `dying` that names a remap that the spawned model lacks.

    A model without animations is skipped: it has its own warning, and may have been unreadable.
    """
    obj = None
    for line in lines:
        if line.command in ("spawn", "at"):
            obj = models.get(key_at(line, 1)) if line.command == "spawn" else None
        elif (
            obj
            and obj.roles
            and "subclass" not in obj.unsimulated
            and line.command in ("map", "dying")
            and line.integer(1) > len(obj.remaps)
        ):
            cause = f"{obj.name} has no remap {line.integer(1)}; it has {len(obj.remaps)}"
            # OpenBOR shows the model in its own palette instead.
            warnings.add_harmless(line, cause, line.command)


def plain_layer(kind: LayerKind, image: Id = "") -> Layer:
    """Return the layer of a line that has no numbers."""
    if kind == "water":
        return Layer(image, rows=1, kind=kind, water=1, amplitude=1, wavelength=40, wave_speed=1)
    lag = _FRONT_LAG if kind == "fglayer" else 0.5
    return Layer(image, lag, lag, kind=kind, speed_ratio=float(kind == "background"))


def layer_arguments(kind: LayerKind) -> tuple[Argument, ...]:
    """Return the arguments of a layer's line that follow its image."""
    if kind == "water":
        return (Argument("amplitude", lambda line, at: max(line.integer(at), 1), format_number),)
    return (*decimals("z"), *LAYER) if kind in ("fglayer", "layer") else LAYER


def _read_layer(line: Line, kind: LayerKind, warnings: WarningCollector) -> Layer:
    arguments = enumerate(layer_arguments(kind), 2)
    values = {it.name: it.read(line, at) for at, it in arguments if line.word(at)}
    image = warnings.check_file(line, key_at(line, 1), "picture")
    return replace(plain_layer(kind, image), **values)


def _panel_size(panels: Sequence[Panel], warnings: WarningCollector) -> tuple[int, int] | None:
    """Return the size of the last panel that can be read, which OpenBOR uses for all, or None."""
    files = warnings.files
    for key in (panel.image for panel in reversed(panels) if panel.image in files.names):
        try:
            return image_size(Asset.from_bytes(key, files.read(key)))
        except FormatError:
            if not files.load_error(key):
                warnings.add(Line(""), f"the panel {key} is not an image that can be read")
    return None
