"""The inspector's fields for how a sound plays in rooms."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from editor.document.document import Document
from editor.widgets.fields import Choice, Field, Number, Toggle
from engine.model.art import Sound
from engine.model.project import Project

_MODES = {"wait": "Wait", "restart": "Restart", "loop": "Loop"}
_SHARED = "It applies wherever this sound is used."


def sound_setting_fields(document: Document, sound: Sound) -> Iterator[Field]:
    def setter(field: str) -> Callable[[Any], None]:
        def apply(value: Any) -> None:
            def edit(project: Project) -> Project:
                changed = replace(project.sounds[sound.id], **{field: value})
                return replace(project, sounds=project.sounds.put(changed))

            document.apply("Change sound", edit)

        return apply

    def percent(label: str, field: str, low: int, hint: str) -> Number:
        return Number(
            label,
            value=round(getattr(sound, field) * 100),
            set=lambda to: setter(field)(to / 100),
            low=low,
            high=100,
            unit="%",
            hint=f"{hint} {_SHARED}",
        )

    yield percent("Volume", "volume", 0, "At 100% it carries for eight sectors.")
    yield percent("Chance", "chance", 1, "How often it plays when it is asked for.")
    yield Choice(
        "Play mode",
        value=sound.again,
        options=_MODES,
        set=setter("again"),
        hint="Asked for while it plays, it goes on or restarts. A loop plays only while it is "
        f"asked for on every tick, as by a sound source. {_SHARED}",
    )
    for label, field, hint in (
        ("Vary pitch", "varies_pitch", "Up to 10% higher or lower each time."),
        ("Vary volume", "varies_volume", "Up to a quarter of full volume less each time."),
    ):
        yield Toggle(
            label, value=getattr(sound, field), set=setter(field), hint=f"{hint} {_SHARED}"
        )
