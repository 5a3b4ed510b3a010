"""Inspector fields for the attributes of a frozen value, however deep in the project it lies."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec.structs import fields, replace

from editor.edits.paths import Change, setting, with_changed, without
from editor.widgets.fields import Button, Choice, Number, Text, Toggle
from engine.model.base import Frozen

Value = TypeVar("Value", bound=Frozen)

_USUAL_OR_NOT = {None: "As usual", True: "Yes", False: "No"}
_RUN = re.compile(r"([0-9]{1,2})(?: *- *([0-9]{1,2}))?")


@dataclass(frozen=True)
class Form(Generic[Value]):
    value: Value
    apply: Callable[[str, Change[Value]], object]
    """Makes a change to the value an undo step with that label."""
    disabled_reason: str = ""
    others: Sequence[Value] = ()
    """The rest of the selection, which `apply` changes too."""

    def put(self, field: str, label: str, value: object) -> None:
        self.apply(f"Change {label.lower()}", setting(**{field: value}))

    def barred(self, obstacle: str) -> "Form[Value]":
        return Form(self.value, self.apply, self.disabled_reason or obstacle, self.others)

    def part(self, field: str, blank: Frozen | None = None) -> "Form[Any]":
        """`blank` stands in for an attribute that is None."""

        def apply(label: str, change: Change[Any]) -> None:
            self.apply(
                label, lambda old: replace(old, **{field: change(getattr(old, field) or blank)})
            )

        return self._inner(field, blank, apply)

    def optional(self, field: str, blank: Frozen) -> "Form[Any]":
        """For an attribute that is None whenever it would be `blank`."""

        def apply(label: str, change: Change[Any]) -> None:
            def changed(old: Value) -> Value:
                new = change(getattr(old, field) or blank)
                return replace(old, **{field: None if new == blank else new})

            self.apply(label, changed)

        return self._inner(field, blank, apply)

    def rows(self, field: str, what: str) -> Iterator[tuple["Form[Any]", Callable[[], object]]]:
        """For each value in a tuple: its form, and what removes it."""
        rows = getattr(self.value, field)

        def apply(position: int, label: str, change: Change[Any]) -> None:
            self.apply(label, setting(**{field: with_changed(rows, position, change)}))

        for position, row in enumerate(rows):
            remove = partial(
                self.apply, f"Remove {what}", setting(**{field: without(rows, position)})
            )
            yield Form(row, partial(apply, position), self.disabled_reason), remove

    def adder(self, field: str, what: str, row: object, hint: str = "") -> Button:
        longer = setting(**{field: (*getattr(self.value, field), row)})
        return Button(
            f"Add {what}", partial(self.apply, f"Add {what}", longer), self.disabled_reason, hint
        )

    def number(self, field: str, label: str, hint: str = "", per: float = 1, **how: Any) -> Number:
        """The attribute is `per` times what is shown. With `at_lowest`, the lowest may be None."""
        low = how.setdefault("low", 0)
        is_whole = not how.get("decimals") or per > 1

        def put(shown: float) -> None:
            exact = round(shown * per) if is_whole else round(shown * per, 6)
            self.put(field, label, None if shown == low < 0 and "at_lowest" in how else exact)

        value, *others = (
            low if held is None else round(held / per, how.get("decimals", 0))
            for held in self._values(field)
        )
        shown = {"value": value, "others": others, "set": put}
        return Number(label, **self._bound(field, label, hint) | shown, **how)

    def toggle(self, field: str, label: str, hint: str = "") -> Toggle:
        return Toggle(label, **self._bound(field, label, hint))

    def switch(self, field: str, label: str, hint: str = "") -> Choice:
        """On, off, or left to the behaviour."""
        return self.choice(field, label, _USUAL_OR_NOT, hint)

    def choice(
        self,
        field: str,
        label: str,
        options: Mapping[Any, str],
        hint: str = "",
        remove: Callable[[], object] | None = None,
    ) -> Choice:
        remove = None if self.disabled_reason else remove
        return Choice(label, options=options, remove=remove, **self._bound(field, label, hint))

    def several(
        self, field: str, label: str, options: Mapping[Any, str], hint: str = "", none: str = "None"
    ) -> Iterator[Choice]:
        """A row for each of some values, and one that adds another. `none` is said of no values."""
        chosen = getattr(self.value, field) or ()
        blank = next(it.default for it in fields(self.value) if it.name == field)

        def put(position: int, *values: object) -> None:
            self.put(field, label, (*chosen[:position], *values, *chosen[position + 1 :]) or blank)

        for position, value in enumerate((*chosen, None)):
            is_spare = position == len(chosen)
            yield Choice(
                "and" if position else label,
                value=value,
                options={None: "…" if chosen else none, **options} if is_spare else options,
                set=partial(put, position),
                disabled_reason=self.disabled_reason,
                hint=hint,
                remove=None if is_spare or self.disabled_reason else partial(put, position),
            )

    def bits(self, field: str, label: str, hint: str = "") -> Text:
        """As numbers and runs of them, such as "0-3, 7"."""
        digits = f"{getattr(self.value, field):b}"[::-1]
        runs = ((it.start(), it.end() - 1) for it in re.finditer("1+", digits))
        shown = ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in runs)

        def put(text: str) -> None:
            spans = (range(int(a), int(b or a) + 1) for a, b in _RUN.findall(text))
            self.put(field, label, sum({1 << bit for span in spans for bit in span}))

        return Text(label, value=shown, set=put, disabled_reason=self.disabled_reason, hint=hint)

    def _bound(self, field: str, label: str, hint: str) -> dict[str, Any]:
        value, *others = self._values(field)
        put = partial(self.put, field, label)
        return {
            "value": value,
            "others": others,
            "set": put,
            "disabled_reason": self.disabled_reason,
            "hint": hint,
        }

    def _inner(
        self, field: str, blank: Frozen | None, apply: Callable[[str, Change[Any]], None]
    ) -> "Form[Any]":
        value, *others = (each or blank for each in self._values(field))
        return Form(value, apply, self.disabled_reason, others)

    def _values(self, field: str) -> list[Any]:
        return [getattr(it, field) for it in (self.value, *self.others) if hasattr(it, field)]
