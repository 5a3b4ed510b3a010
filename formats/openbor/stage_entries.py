"""Reading a level's entries: the lines that OpenBOR collects until an `at` commits them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from engine.model.base import Id
from engine.model.scripts import Hook
from engine.model.stage import (
    Blockade,
    Entry,
    Group,
    JoinChange,
    LightChange,
    Limit,
    MusicChange,
    PaletteChange,
    ShadowChange,
    Spawn,
    Wait,
)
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
    texts,
)
from formats.openbor.text import Line

_SCRIPT = re.compile(r"@script(.*?)(?:@end_script|\Z)", re.IGNORECASE | re.DOTALL)


def _read_colour(line: Line, position: int) -> int:
    """Read a number, or red, green and blue joined by underscores."""
    parts = Line("", tuple(line.word(position).split("_")))
    if len(parts.words) < 3:
        return line.integer(position)
    return sum((parts.integer(at) & 255) << 8 * n for n, at in enumerate((0, 1, -1)))


def _format_colour(colour: int) -> str:
    return (
        "_".join(str(colour >> shift & 255) for shift in (0, 8, 16)) if colour > 0 else f"{colour}"
    )


def _read_points(line: Line, position: int) -> int:
    return 0 if (points := line.integer(position)) == -1 else points


HEALTHS = {
    "health": "health",
    "2phealth": "health_for_two",
    "3phealth": "health_for_three",
    "4phealth": "health_for_four",
}
"""Each command sets the health for any more players too."""
ITEMS = ("item", "2pitem", "3pitem", "4pitem")
PARTNERS = ("2pspawn", "3pspawn", "4pspawn")
SPAWN_SCRIPTS = ("spawnscript", "@script")

SPAWN: Grammar = {
    "spawn": keys("object"),
    "alias": texts("alias"),
    **{command: integers(name) for command, name in HEALTHS.items()},
    "mp": integers("energy"),
    "map": integers("remap"),
    **dict.fromkeys(ITEMS, keys("item")),
    "itemhealth": integers("item_health"),
    "itemmap": integers("item_remap"),
    "itemalias": texts("item_alias"),
    "itemtrans": integers("item_blend"),
    "itemalpha": integers("item_blend"),
    "alpha": integers("blend"),
    "score": (Argument("score", _read_points), Argument("score_multiple", _read_points)),
    "credit": integers("credit"),
    "nolife": flags("hides_health"),
    "weapon": keys("weapon"),
    "boss": flags("boss"),
    "aggression": integers("aggression"),
    **dict.fromkeys((*PARTNERS, *SPAWN_SCRIPTS), ()),
    "dying": integers("dying_remap", "dying_slowly", "dying_fast", "dying_fast_remap"),
    "flip": flags("faces_right"),
    "coords": decimals("x", "z", "y"),
}
_STARTS: dict[str, tuple[type[Entry], tuple[Argument, ...], Values]] = {
    "spawn": (Spawn, SPAWN["spawn"], {}),
    "wait": (Wait, (), {}),
    "group": (Group, integers("least", "most"), {}),
    "scrollx": (Limit, integers("least", "most"), {"axis": "x"}),
    "scrollz": (Limit, integers("least", "most"), {"axis": "z"}),
    "blockade": (Blockade, integers("position"), {}),
    "music": (MusicChange, (*keys("music"), *integers("music_offset")), {}),
    "musicfade": (MusicChange, decimals("fade"), {}),
    "light": (
        LightChange,
        (*integers("x"), Argument("z", lambda line, at: line.integer(at) or LightChange("").z)),
        {},
    ),
    "shadowcolor": (
        ShadowChange,
        (Argument("value", _read_colour, _format_colour),),
        {"setting": "color"},
    ),
    "shadowalpha": (ShadowChange, integers("value"), {"setting": "alpha"}),
    "shadowopacity": (ShadowChange, integers("value"), {"setting": "opacity"}),
    "setpalette": (PaletteChange, integers("number"), {}),
    "canjoin": (JoinChange, (), {"can_join": True}),
    "nojoin": (JoinChange, (), {"can_join": False}),
}
"""The commands that begin an entry, with its type, their arguments, and what they imply."""
ENTRY_STARTS = tuple(_STARTS)
ENTRY: Grammar = {**SPAWN, **{it: row[1] for it, row in _STARTS.items()}, "at": integers("at")}
_NUMBERED_TOGETHER = (Spawn, Wait, Group, Limit)


def start_command(entry: Entry) -> str:
    """Return the command that begins an entry."""
    if isinstance(entry, MusicChange):
        return "musicfade" if entry.fade else "music"
    return next(
        command
        for command, (kind, _, implied) in _STARTS.items()
        if isinstance(entry, kind) and all(getattr(entry, n) == v for n, v in implied.items())
    )


def is_stage_music(lines: Sequence[Line], place: int) -> bool:
    """Return whether a `music` line is the stage's own: the next line is not an `at`."""
    later = (lines[at] for at in range(place + 1, len(lines)))
    following = next((line for line in later if line.text.strip("\r\n")), None)
    return lines[place].command == "music" and not (following and following.command == "at")


def entry_spans(lines: Sequence[Line]) -> Iterator[tuple[Id, range]]:
    """Yield each entry's id, and the range of lines from its first to its `at`.

    Changes of setting and stray entries are numbered apart, so recordings keep their spawns' ids.
    """
    start, counts = None, Counter[str]()
    for place, line in enumerate(lines):
        command = line.command
        if command == "music":
            is_fading = start is not None and lines[start].command == "musicfade"
            if not is_stage_music(lines, place) and not (
                is_fading and lines[start or 0].decimal(1)
            ):
                start = place
        elif command in _STARTS or (start is None and command in ENTRY):
            start = place
        if command == "at" and start is not None:
            row = _STARTS.get(lines[start].command)
            stem = ("entry" if row[0] in _NUMBERED_TOGETHER else "setting") if row else "stray"
            counts[stem] += 1
            yield f"{stem}-{counts[stem]}", range(start, place + 1)
            start = None


def read_entry(identifier: Id, lines: Sequence[Line]) -> Entry:
    """Return the entry that the lines from its first to its `at` describe."""
    kind, _, implied = _STARTS.get(lines[0].command, (Spawn, (), {"is_stray": True}))
    values = dict(implied)
    for place, line in enumerate(lines):
        command = line.command
        if command == "music" and is_stage_music(lines, place):
            continue
        if kind is Spawn or command not in SPAWN:
            read_arguments(values, line, ENTRY.get(command, ()))
        if command in HEALTHS:
            values |= dict.fromkeys([*HEALTHS.values()][[*HEALTHS].index(command) + 1 :], 0)
        elif command in ITEMS:
            values["item_least_players"] = ITEMS.index(command) + 1
        elif command in PARTNERS:
            values["least_players"] = PARTNERS.index(command) + 2
        elif command == "spawnscript":
            values["script"] = read_hook(lines, place)
        elif command == "@script":
            old = values.get("script") or Hook("spawnscript")
            values["script"] = Hook(old.event, old.file, old.code + read_hook(lines, place).code)
    return kind(identifier, **{n: v for n, v in values.items() if n in kind.__struct_fields__})


def script_span(lines: Sequence[Line], place: int) -> range:
    """Return the lines of a script command: its own, and those up to its `@end_script`."""
    if "@script" not in map(str.lower, lines[place].words[:2]):
        return range(place, place + 1)
    ends = (at for at in range(place, len(lines)) if "@end_script" in lines[at].text.lower())
    return range(place, next(ends, len(lines) - 1) + 1)


def read_hook(lines: Sequence[Line], place: int) -> Hook:
    """Return the script that the command at `place` names or holds."""
    line = lines[place]
    if "@script" not in map(str.lower, line.words[:2]):
        return Hook(line.command, key_at(line, 1))
    found = _SCRIPT.search("".join(lines[at].text for at in script_span(lines, place)))
    return Hook(line.command, code=found[1] if found else "")
