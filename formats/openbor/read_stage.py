"""Parsing a level's text into a Stage."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from msgspec.structs import replace

from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.objects import Object
from engine.model.stage import (
    Direction,
    Entrance,
    Entry,
    Group,
    Layer,
    Limit,
    Panel,
    Patch,
    Spawn,
    Stage,
    Wait,
)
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
    scaled,
    texts,
)
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.text import Line
from formats.openbor.vocabulary import LEVEL_COMMANDS

LONGEST_TIME = 100


def _read_direction(line: Line, position: int) -> str:
    word = line.word(position).lower()
    word = {"rightleft": "both", "inout": "in", "outin": "out"}.get(word, word)
    return word if word in get_args(Direction) else "right"


def _read_time(line: Line, position: int) -> int:
    return time if 0 <= (time := line.integer(position)) <= LONGEST_TIME else LONGEST_TIME


SETTINGS: Grammar = {
    "direction": (Argument("direction", _read_direction),),
    "scrollspeed": decimals("scroll_speed"),
    "cameraoffset": integers("camera_x", "camera_z"),
    "cameratype": flags("camera_follows_jumps"),
    "gravity": scaled("gravity", 100),
    "maxfallspeed": scaled("fastest_fall", 10),
    "maxtossspeed": scaled("fastest_rise", 10),
    "settime": (Argument("time", _read_time),),
    "notime": flags("hides_clock"),
    "type": integers("goal"),
}
ENTRY: Grammar = {
    "spawn": keys("object"),
    "wait": (),
    "group": integers("least", "most"),
    "scrollx": integers("least", "most"),
    "scrollz": integers("least", "most"),
    "alias": texts("alias"),
    "health": integers("health"),
    "2phealth": integers("health_for_two"),
    "map": integers("remap"),
    "item": keys("item"),
    "2pitem": keys("item"),
    "weapon": keys("weapon"),
    "boss": flags("boss"),
    "aggression": integers("aggression"),
    "2pspawn": flags("needs_partner"),
    "dying": integers("dying_remap", "dying_slowly", "dying_fast"),
    "flip": flags("faces_right"),
    "coords": decimals("x", "z", "y"),
    "at": integers("at"),
}
ENTRY_KINDS: dict[str, type[Entry]] = {
    "spawn": Spawn,
    "wait": Wait,
    "group": Group,
    "scrollx": Limit,
    "scrollz": Limit,
}
ENTRANCES = ("spawn1", "spawn2", "spawn3", "spawn4")
LAYERS = ("background", "bglayer", "fglayer", "layer")
LAYER = (
    *decimals("lag_x", "lag_z"),
    *integers("x", "y", "gap_x", "gap_y", "columns", "rows"),
    *flags("cutout"),
    *integers("blend"),
)
SCENERY = ("wall", "hole", "panel", "frontpanel", "order", *ENTRANCES, *LAYERS)

_OTHER_ENTRIES = (
    *("music", "musicfade", "light", "shadowalpha", "shadowcolor", "shadowopacity"),
    *("setpalette", "blockade", "nojoin", "canjoin"),
)
_FRONT_LAG = 1.5


def entry_spans(lines: Sequence[Line]) -> Iterator[tuple[Id, range]]:
    """Yield each entry's id, and the range of lines from its first to its `at`."""
    start, count = None, 0
    for place, line in enumerate(lines):
        if line.command in ENTRY_KINDS:
            start = place
        elif line.command in _OTHER_ENTRIES:
            start = None
        elif line.command == "at" and start is not None:
            count += 1
            yield f"entry-{count}", range(start, place + 1)
            start = None


def read_entry(identifier: Id, lines: Sequence[Line]) -> Entry:
    """Return the spawn, wait, group or scroll limit that an entry's lines describe."""
    kind = ENTRY_KINDS[lines[0].command]
    values: Values = {"axis": lines[0].command[-1]}
    for line in lines:
        read_arguments(values, line, ENTRY.get(line.command, ()))
        if line.command in ("item", "2pitem"):
            values["item_needs_partner"] = line.command == "2pitem"
    return kind(identifier, **{n: v for n, v in values.items() if n in kind.__struct_fields__})


def _read_patch(identifier: Id, line: Line) -> Patch:
    values: Values = {}
    read_arguments(values, line, PLATFORM)
    return Patch(id=identifier, **values)


def read_stage(
    listed: Stage, lines: Sequence[Line], warnings: WarningCollector, models: Table[Object]
) -> Stage:
    """Return the Stage that a level's lines describe. `listed` has the lists' settings."""
    lines = warnings.files.with_resolver(lines)
    values: Values = {}
    found: dict[str, list[Any]] = {name: [] for name in ("wall", "hole", "panel", "frontpanel")}
    layers, order, entrances = list[Layer](), list[int](), dict[int, Entrance]()
    for line in lines:
        command = line.command
        if arguments := SETTINGS.get(command):
            read_arguments(values, line, arguments)
        elif command in ("wall", "hole"):
            found[command].append(_read_patch(f"{command}-{len(found[command]) + 1}", line))
        elif command in ("panel", "frontpanel"):
            images = [warnings.check_file(line, key_at(line, at), "picture") for at in (1, 2, 3)]
            found[command].append(Panel(*images) if command == "panel" else images[0])
        elif command == "order":
            order += [ord(letter) - ord("a") for letter in line.word(1).lower()]
            if not all(0 <= number < len(found["panel"]) for number in order):
                warnings.add(line, "the order names a panel that has not been loaded")
        elif command in LAYERS:
            layers.append(_read_layer(line, warnings))
        elif command in ENTRANCES:
            entrances[ENTRANCES.index(command)] = Entrance(*map(line.integer, (1, 2, 3)))
        elif command in ("spawn", "item", "2pitem", "weapon"):
            warnings.check_model(line, 1, models)
        elif command and command not in ENTRY:
            warnings.skip_command(line, LEVEL_COMMANDS)
    if not order:
        warnings.add(Line(""), "OpenBOR refuses a level in which no `order` places a panel")
    _check_remaps(lines, models, warnings)
    owners = {lines[place].number: name for name, span in entry_spans(lines) for place in span}
    warnings.found[:] = (
        it._replace(entry=owners.get(it.line, "")) if it.line else it for it in warnings.found
    )
    return replace(
        listed,
        **values,
        entrances=tuple(
            entrances.get(n, Entrance()) for n in range(max(entrances, default=-1) + 1)
        ),
        panel_size=_panel_size(found["panel"], warnings) or listed.screen,
        panels=tuple(found["panel"]),
        order=tuple(order),
        front_panels=tuple(found["frontpanel"]),
        layers=tuple(layers),
        walls=Table(found["wall"]),
        holes=Table(found["hole"]),
        entries=tuple(
            read_entry(name, lines[span.start : span.stop]) for name, span in entry_spans(lines)
        ),
        unsimulated=warnings.unsimulated,
    )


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


def _read_layer(line: Line, warnings: WarningCollector) -> Layer:
    has_depth = line.command in ("fglayer", "layer")
    in_front = line.command == "fglayer" or (has_depth and line.integer(2) > 0)
    lag = _FRONT_LAG if line.command == "fglayer" else 0.5
    values: Values = {"lag_x": lag, "lag_z": lag}
    for position, argument in enumerate(LAYER, 3 if has_depth else 2):
        if line.word(position):
            values[argument.name] = argument.read(line, position)
    return Layer(warnings.check_file(line, key_at(line, 1), "picture"), in_front=in_front, **values)


def _panel_size(panels: Sequence[Panel], warnings: WarningCollector) -> tuple[int, int] | None:
    """Return the size of the first panel that can be read, or None."""
    files = warnings.files
    for key in (panel.image for panel in panels if panel.image in files.names):
        try:
            return image_size(Asset.from_bytes(key, files.read(key)))
        except FormatError:
            if not files.load_error(key):
                warnings.add(Line(""), f"the panel {key} is not an image that can be read")
    return None
