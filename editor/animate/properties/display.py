"""Inspector fields for a fighter's part of the HUD: its icons, arrows and own life bar."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.animate.context import AnimateContext
from editor.animate.properties.folding import folded
from editor.animate.properties.form import Form
from editor.animate.properties.images import ImageFields
from editor.widgets.fields import Field, Heading
from engine.model.base import Id
from engine.model.fighter import Fighter
from engine.model.fighter_display import Arrow, Display, LifeBar
from engine.model.objects import Object

_GROUP = "HUD settings"
_ICONS = {
    "pain_icon": "Pain icon",
    "death_icon": "Death icon",
    "get_icon": "Pick-up icon",
    "weapon_icon": "Weapon icon",
    "full_energy_icon": "Full MP icon",
    "high_energy_icon": "High MP icon",
    "half_energy_icon": "Half MP icon",
    "low_energy_icon": "Low MP icon",
    "no_energy_icon": "No MP icon",
}
_PLAYERS = range(1, 5)


def display_fields(
    context: AnimateContext, pictures: ImageFields, obj: Object, form: Form[Fighter]
) -> Iterator[Field]:
    display, is_open = form.value.display, _GROUP in context.open_groups
    yield Heading("HUD")
    for field, label in _ICONS.items():
        if (image := getattr(display, field)) or is_open:
            yield pictures.of_setting(label, obj, image, partial(_with_icon, field))
    for number in _PLAYERS:
        if (arrow := getattr(display, f"arrow{number}")) or is_open:
            use = partial(_with_arrow, f"arrow{number}")
            yield pictures.of_setting(
                f"Player {number} arrow", obj, arrow.image if arrow else "", use
            )
    yield from folded(context, _GROUP, _layout_fields, form.part("display"), Display())


def _layout_fields(form: Form[Display]) -> Iterator[Field]:
    for number in (it for it in _PLAYERS if getattr(form.value, f"arrow{it}")):
        for axis in "xy":
            label = f"Arrow {number} {axis.upper()}"
            yield form.part(f"arrow{number}").number(axis, label, low=-32768)
    yield form.toggle("icon_uses_remap", "Remap icons")
    yield form.switch("life_bar", "Own life bar", LifeBar(100, 5, is_ratio=True))
    if form.value.life_bar:
        bar = form.part("life_bar")
        yield bar.number("width", "Bar width")
        yield bar.number("height", "Bar height")
        yield bar.toggle("no_border", "No border")
        yield bar.toggle("is_ratio", "Scale to fit", "Otherwise a point of health is one pixel.")
        yield bar.toggle("is_vertical", "Vertical")
        for part in ("border", "shadow", "bar", "back"):
            yield bar.number(f"{part}_layer", f"{part.capitalize()} layer", low=-32768)
    for part in ("bar", "name", "icon"):
        labels = (f"{part.capitalize()} X", f"{part.capitalize()} Y")
        yield from form.numbers(f"{part}_place", labels, "On the screen.", low=-32768)


def _with_icon(field: str, image: Id, old: Fighter) -> Fighter:
    return replace(old, display=replace(old.display, **{field: image}))


def _with_arrow(field: str, image: Id, old: Fighter) -> Fighter:
    arrow = replace(getattr(old.display, field) or Arrow(), image=image) if image else None
    return replace(old, display=replace(old.display, **{field: arrow}))
