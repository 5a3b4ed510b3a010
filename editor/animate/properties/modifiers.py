"""Inspector fields for a fighter's offense and defense against each attack type."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from editor.animate.context import AnimateContext
from editor.animate.properties.choices import ATTACK_TYPE_NAMES, numbered_options
from editor.animate.properties.folding import folded
from editor.animate.properties.form import Form
from editor.widgets.fields import Field, Heading
from engine.model.damage import ALL_TYPES, ATTACK_TYPES, Defense, Offense
from engine.model.fighter import Fighter

_UNSET: dict[str, Any] = {"low": -1, "at_lowest": "Unchanged"}
_SIGNED: dict[str, Any] = {"low": -10000, "at_lowest": "Unchanged"}
_TYPES = {ALL_TYPES: "All"} | {
    kind: ATTACK_TYPE_NAMES.get(kind) or kind.replace("_", " ").capitalize()
    for kind in (*ATTACK_TYPE_NAMES, *ATTACK_TYPES)
}
_PAYERS = numbered_options("Health", "Default", "MP first", "MP", "Both", first=-1)


def modifier_fields(context: AnimateContext, form: Form[Fighter]) -> Iterator[Field]:
    yield Heading("Offense and defense")
    for row, remove in form.rows("offenses", "offense"):
        row = replace(row, keyword="offense")
        yield row.choice("kind", "Offense with", _TYPES | _own_type(row), remove=remove)
        yield row.number("factor", "Damage dealt", "A whole number.", unit="times", **_UNSET)
        yield from folded(context, "offense settings", _limit_fields, row, Offense())
    for row, remove in form.rows("defenses", "defense"):
        row = replace(row, keyword="defense")
        yield row.choice("kind", "Defense against", _TYPES | _own_type(row), remove=remove)
        yield row.number("factor", "Damage taken", unit="times", decimals=2, **_UNSET)
        yield from folded(context, "defense settings", _defense_fields, row, Defense())
    hint = "Later ones override earlier ones."
    yield form.add_button("offenses", "offense", Offense(factor=1), hint)
    yield form.add_button("defenses", "defense", Defense(factor=1), hint)


def _own_type(row: Form[Any]) -> dict[str, str]:
    return {row.value.kind: _TYPES.get(row.value.kind, row.value.kind)}


def _limit_fields(row: Form[Any]) -> Iterator[Field]:
    yield row.number("adjust", "Added damage", **_SIGNED)
    yield row.number("least", "Least damage", **_SIGNED)
    yield row.number("most", "Most damage", **_SIGNED)


def _defense_fields(row: Form[Any]) -> Iterator[Field]:
    yield row.number(
        "pain", "Pain threshold", "It shows no pain at less damage than this.", **_UNSET
    )
    yield row.number("knockdown", "Knockdown taken", unit="times", decimals=2, **_UNSET)
    yield from _limit_fields(row)
    yield row.number(
        "block_power", "Block power", "It blocks attacks up to this unblockable level.", **_UNSET
    )
    yield row.number(
        "block_threshold", "Block threshold", "It cannot block this much damage.", **_UNSET
    )
    yield row.number(
        "block_ratio", "Block ratio", "The part of blocked damage taken.", decimals=2, **_UNSET
    )
    yield row.choice("block_type", "Block paid in", {None: "Unchanged"} | _PAYERS)
    yield row.number("block_adjust", "Added if blocked", **_SIGNED)
    yield row.number("block_least", "Least if blocked", **_SIGNED)
    yield row.number("block_most", "Most if blocked", **_SIGNED)
