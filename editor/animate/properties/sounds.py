"""Choosing a sound by ear."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from editor.animate.context import AnimateContext
from editor.animate.properties.form import Form
from editor.animate.properties.names import sound_names
from editor.widgets.fields import Button, Field


def sound_fields(
    desk: AnimateContext,
    form: Form[Any],
    field: str,
    label: str,
    hint: str = "",
    none: str = "None",
) -> Iterator[Field]:
    choice = form.choice(field, label, sound_names(desk.document.project.sounds, none), hint)

    def choose(sound: str) -> None:
        choice.set(sound)
        desk.hear(sound)

    yield replace(choice, set=choose)
    if choice.value and choice.value in choice.options:
        yield Button(f"Hear {choice.options[choice.value]}", partial(desk.hear, choice.value))
