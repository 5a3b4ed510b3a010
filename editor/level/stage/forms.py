"""Inspector fields that are each bound to one field of a stage or of one of its parts."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from editor.widgets.fields import Choice, Number, Text, Toggle
from formats.registry import text_format

BLENDS = dict(
    enumerate(("Normal", "Screen", "Multiply", "Overlay", "Hard light", "Dodge", "Average"))
)


class StageForm:
    """Makes the fields for one value. Each names its OpenBOR command as its keyword."""

    def __init__(self, value: object, change: Callable[[str, object], None]) -> None:
        self._value, self._change = value, change

    def number(
        self, field: str, label: str, keyword: str, low: int = 0, high: int = 999999, **more: Any
    ) -> Number:
        return Number(label, low=low, high=high, **self._bound(field, keyword) | more)

    def percentage(self, field: str, label: str, keyword: str, hint: str = "") -> Number:
        """Return a number that shows a fraction in hundredths."""
        value, change = round(100 * getattr(self._value, field)), self._change
        whole = {"value": value, "set": lambda percent: change(field, percent / 100)}
        return self.number(field, label, keyword, -99999, unit="%", hint=hint, **whole)

    def toggle(self, field: str, label: str, keyword: str, hint: str = "") -> Toggle:
        return Toggle(label, hint=hint, **self._bound(field, keyword))

    def choice(
        self, field: str, label: str, keyword: str, options: Mapping[Any, str], hint: str = ""
    ) -> Choice:
        """Return a choice. A value that is not among the options is listed too, and so is kept."""
        value = getattr(self._value, field)
        listed = {**options, value: options.get(value, f"{value}: missing")}
        return Choice(label, options=listed, hint=hint, **self._bound(field, keyword))

    def word(self, field: str, label: str, keyword: str, hint: str = "") -> Text:
        def change(name: str) -> None:
            self._change(field, text_format().one_word(name.strip()))

        return Text(
            label, value=getattr(self._value, field), set=change, hint=hint, keyword=keyword
        )

    def _bound(self, field: str, keyword: str) -> dict[str, Any]:
        value = getattr(self._value, field)
        shown = round(value) if isinstance(value, float) else value
        return {"value": shown, "set": partial(self._change, field), "keyword": keyword}
