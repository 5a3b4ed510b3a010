"""The inspector's fields for selected lights."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from editor.document.document import Document
from editor.level.properties.rooms import percent_field
from editor.widgets.fields import Choice, ColourField, Field, Number
from engine.model.angles import wrap
from engine.model.base import FULL_TURN
from engine.model.lights import Light, LightKind
from formats.source import Feature

Binder = Callable[[str], dict[str, Any]]
"""Gives a field's `value`, `others` and `set` for an attribute of the selection."""

_FARTHEST = 1 << 17


def light_fields(document: Document, light: Light, bound: Binder) -> Iterator[Field]:
    yield Choice(
        "Type",
        options={kind: kind.capitalize() for kind in LightKind},
        disabled_reason=document.cannot_store(Feature.LIGHT_KINDS),
        **bound("kind"),
    )
    yield percent_field("Intensity", **bound("strength"))
    yield colour_field(document, bound)
    if light.kind is not LightKind.SUN:
        yield Number("Range", low=1, high=_FARTHEST, **bound("reach"))
        if light.inner_reach is not None:
            hint = "It has its full intensity this far, and fades to nothing at its range."
            yield Number("Inner range", low=0, high=_FARTHEST, hint=hint, **bound("inner_reach"))
    if light.kind in (LightKind.SPOT, LightKind.SUN):
        yield angle_field("Rotation", **bound("yaw"))
        yield angle_field("Tilt", **bound("pitch"), span=(-90, 90))
    if light.kind is LightKind.SPOT:
        (inner, outer), set_cone = light.cone, bound("cone")["set"]
        yield angle_field("Inner angle", inner, lambda a: set_cone((a, max(a, outer))), (), (0, 90))
        yield angle_field("Outer angle", outer, lambda a: set_cone((min(a, inner), a)), (), (0, 90))


def colour_field(document: Document, bound: Binder) -> ColourField:
    reason = document.cannot_store(Feature.COLOURED_LIGHT)
    return ColourField("Colour", disabled_reason=reason, **bound("colour"))


def angle_field(
    label: str,
    value: int,
    set: Callable[[int], object],
    others: Iterable[int] = (),
    span: tuple[int, int] | None = None,
) -> Number:
    """Return a field in degrees for one of the model's angles. With no `span` it goes all round."""

    def degrees(angle: int) -> int:
        signed = round(wrap(angle) * 360 / FULL_TURN)
        return signed if span else signed % 360

    low, high = span or (-360, 360)
    return Number(
        label,
        value=degrees(value),
        others=[degrees(each) for each in others],
        set=lambda to: set(wrap(round(to * FULL_TURN / 360))),
        low=low,
        high=high,
        unit="°",
    )
