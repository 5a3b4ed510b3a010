"""Parsing the names of an Aseprite sheet's frames into their layer, tag and number.

A frame's place in the list is its number only if the whole sprite was exported, in one layer.
By default a name is `title (layer) #tag number.aseprite`, without the parts that do not apply.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

_ASEPRITE_ENDING = re.compile(r"\.ase(prite)?$", re.IGNORECASE)
_ENDING = re.compile(r"\.[a-z]{3,8}$", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,9}(?=[^0-9]*$)")
_ANY_LAYER = re.compile(r"(?<= )\((?P<name>.*)\)(?= #| [0-9]+$|$)")
_ANY_TAG = re.compile(r"(?<= )#(?P<name>.+?)(?=( [0-9]+)?$)")


class FrameName(NamedTuple):
    layer: str
    tag: str
    number: int | None
    rest: str
    is_default: bool
    """Whether it is in Aseprite's default format, which counts from 0 and marks a tag with #."""


def parse_names(
    names: Sequence[str], layers: Sequence[str], tags: Sequence[str]
) -> list[FrameName]:
    """Split each name, given the layers and tags that the sheet lists."""
    is_default = all(map(_ASEPRITE_ENDING.search, names))
    rests = [_ENDING.sub("", name) for name in names]
    tag_patterns = [_one_of(tags, "#{}"), _one_of(tags, "{}")] if tags else [_ANY_TAG] * is_default
    layer_patterns = [_ANY_LAYER] * is_default
    if layers:
        unlike_tags = [layer for layer in layers if layer not in tags]
        layer_patterns = [_one_of(layers, r"\({}\)"), _one_of(unlike_tags, "{}")]
    in_layers, rests = _extract(rests, layer_patterns, is_in_all=True)
    in_tags, rests = _extract(rests, tag_patterns, is_in_all=False)
    parsed = []
    for layer, tag, rest in zip(in_layers, in_tags, rests, strict=True):
        # After a tag or a layer, a lone frame has no number, and a digit is part of the title.
        found = None if rest.endswith("\0") and is_default else _LAST_NUMBER.search(rest)
        if found:
            rest = rest[: found.start()] + rest[found.end() :]
        parsed.append(FrameName(layer, tag, int(found[0]) if found else None, rest, is_default))
    return parsed


def _one_of(names: Sequence[str], form: str) -> re.Pattern[str]:
    """Return a pattern for any of the names as a whole word. The longest is tried first."""
    choices = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    word = rf"(?<![^\W_])(?P<name>{choices or '(?!)'})(?![^\W_])"
    return re.compile(form.format(word))


def _extract(
    names: list[str], patterns: Sequence[re.Pattern[str]], is_in_all: bool
) -> tuple[list[str], list[str]]:
    """Return what the first pattern that fits finds in each name, and the names without it."""
    for pattern in patterns:
        # The last match counts, since the title comes first and may hold the same word.
        found = [[None, *pattern.finditer(name)][-1] for name in names]
        if (all if is_in_all else any)(found):
            rests = [
                f"{name[: it.start()]}\0{name[it.end() :]}" if it else name
                for name, it in zip(names, found, strict=True)
            ]
            return [it["name"] if it else "" for it in found], rests
    return [""] * len(names), names
