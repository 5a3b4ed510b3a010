"""Inspector fields that choose a sound."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from editor.animate.context import AnimateContext
from editor.animate.properties.form import Form
from editor.animate.properties.names import sound_names
from editor.widgets.fields import Button, Field


def sound_fields(
    context: AnimateContext,
    form: Form[Any],
    field: str,
    label: str,
    hint: str = "",
    none: str = "None",
) -> Iterator[Field]:
    """Yield a sound choice that plays what is chosen, and a button that plays it again."""
    choice = form.choice(field, label, sound_names(context.document.project.sounds, none), hint)

    def choose(sound: str) -> None:
        choice.set(sound)
        context.play_sound(sound)

    yield replace(choice, set=choose)
    if choice.value and choice.value in choice.options:
        yield Button(
            f"Play {choice.options[choice.value]}", partial(context.play_sound, choice.value)
        )
