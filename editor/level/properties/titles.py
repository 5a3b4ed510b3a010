"""The inspector's field for the project's name, shown for both levels and stages."""

from collections.abc import Iterator

from editor.document.document import Document
from editor.edits.paths import setting
from editor.widgets.fields import Field, Text
from formats.source import Feature


def game_title_fields(document: Document) -> Iterator[Field]:
    def retitle(title: str) -> None:
        document.apply("Rename game", setting(name=title.strip() or document.project.name))

    if not document.cannot_store(Feature.LEVELS):
        hint = "Used for the names of exports, and on a module's title screen."
        yield Text("Game", value=document.project.name, set=retitle, hint=hint)
