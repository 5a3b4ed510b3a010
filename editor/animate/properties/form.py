"""Builds inspector fields for the attributes of a frozen model value, at any depth."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec.structs import fields, replace

from editor.animate.properties.keywords import KEYWORDS
from editor.edits.paths import Change, setting, with_changed, without
from editor.widgets.fields import Button, Choice, Number, Text, Toggle
from engine.game.rulesets import why_not_run
from engine.model.base import Frozen
from engine.model.features import FIELD_FEATURES, FrameFeature

Value = TypeVar("Value", bound=Frozen)

_YES_NO_DEFAULT = {None: "Default", True: "Yes", False: "No"}
_NUMBER_RANGE = re.compile(r"([0-9]{1,2})(?: *- *([0-9]{1,2}))?")


@dataclass(frozen=True)
class Form(Generic[Value]):
    """A model value and the way to change it. Its methods return fields for its attributes."""

    value: Value
    apply: Callable[[str, Change[Value]], object]
    """Makes a change to the value an undo step with that label."""
    disabled_reason: str = ""
    others: Sequence[Value] = ()
    """The rest of the selection, which `apply` changes too."""
    keyword: str = ""
    """The OpenBOR keyword of the attributes that have none of their own."""
    rules: str = ""
    """The rule set whose ignored frame features are disabled."""

    def put(self, field: str, label: str, value: object) -> None:
        """Set an attribute, as an undo step named after `label`."""
        self.apply(f"Change {label.lower()}", setting(**{field: value}))

    def disabled(self, reason: str) -> "Form[Value]":
        """Return this form with its fields disabled, unless `reason` is empty."""
        return Form(
            self.value,
            self.apply,
            self.disabled_reason or reason,
            self.others,
            self.keyword,
            self.rules,
        )

    def why_disabled(self, field: str) -> str:
        """Return why an attribute cannot be edited, or "" if it can."""
        feature = FIELD_FEATURES.get(type(self.value), {}).get(field, FrameFeature.CORE)
        return self.disabled_reason or why_not_run(self.rules, feature)

    def part(self, field: str, blank: Frozen | None = None) -> "Form[Any]":
        """Return the form of a nested value. `blank` stands in for one that is None."""

        def apply(label: str, change: Change[Any]) -> None:
            """Applies a change to the value as an undo step with the given label."""
            self.apply(
                label, lambda old: replace(old, **{field: change(getattr(old, field) or blank)})
            )

        return self._child(field, blank, apply)

    def optional(self, field: str, blank: Frozen) -> "Form[Any]":
        """Return the form of a nested value that is stored as None whenever it equals `blank`."""

        def apply(label: str, change: Change[Any]) -> None:
            def changed(old: Value) -> Value:
                new = change(getattr(old, field) or blank)
                return replace(old, **{field: None if new == blank else new})

            self.apply(label, changed)

        return self._child(field, blank, apply)

    def rows(self, field: str, noun: str) -> Iterator[tuple["Form[Any]", Callable[[], object]]]:
        """Yield a form and a remove function for each item of a tuple attribute."""
        rows = getattr(self.value, field)

        def apply(position: int, label: str, change: Change[Any]) -> None:
            self.apply(label, setting(**{field: with_changed(rows, position, change)}))

        for position, row in enumerate(rows):
            remove = partial(
                self.apply, f"Remove {noun}", setting(**{field: without(rows, position)})
            )
            yield Form(row, partial(apply, position), self.disabled_reason), remove

    def add_button(self, field: str, noun: str, row: object, hint: str = "") -> Button:
        """Return a button that appends `row` to a tuple attribute."""
        longer = setting(**{field: (*getattr(self.value, field), row)})
        return Button(
            f"Add {noun}", partial(self.apply, f"Add {noun}", longer), self.disabled_reason, hint
        )

    def number(
        self, field: str, label: str, hint: str = "", per: float = 1, **extra: Any
    ) -> Number:
        """Return a number field that shows the attribute divided by `per`.

        With `at_lowest` and a negative `low`, the lowest value stands for None.
        """
        low = extra.setdefault("low", 0)
        is_whole = not extra.get("decimals") or per > 1

        def put(shown: float) -> None:
            exact = round(shown * per) if is_whole else round(shown * per, 6)
            self.put(field, label, None if shown == low < 0 and "at_lowest" in extra else exact)

        value, *others = (
            low if stored is None else round(stored / per, extra.get("decimals", 0))
            for stored in self._values(field)
        )
        shown = {"value": value, "others": others, "set": put}
        return Number(label, **self._setting_arguments(field, label, hint) | shown, **extra)

    def toggle(self, field: str, label: str, hint: str = "") -> Toggle:
        return Toggle(label, **self._setting_arguments(field, label, hint))

    def text(self, field: str, label: str, hint: str = "") -> Text:
        return Text(label, **self._setting_arguments(field, label, hint))

    def switch(self, field: str, label: str, new: Frozen, hint: str = "") -> Toggle:
        """Return a check box that sets an attribute to `new`, or to None."""
        value, *others = (it is not None for it in self._values(field))

        def put(is_on: bool) -> None:
            self.put(field, label, new if is_on else None)

        shown: dict[str, Any] = {"value": value, "others": others, "set": put}
        return Toggle(label, **self._setting_arguments(field, label, hint) | shown)

    def numbers(
        self, field: str, labels: Sequence[str], hint: str = "", **extra: Any
    ) -> Iterator[Number]:
        """Yield a number field for each part of a tuple attribute. None is shown as zeros."""
        extra.setdefault("low", 0)
        zeros = (0,) * len(labels)
        value, *others = (it or zeros for it in self._values(field))

        def put(position: int, number: float) -> None:
            def change(old: Value) -> Value:
                parts = getattr(old, field) or zeros
                return replace(old, **{field: (*parts[:position], number, *parts[position + 1 :])})

            self.apply(f"Change {labels[position].lower()}", change)

        for position, label in enumerate(labels):
            shown: dict[str, Any] = {
                "value": value[position],
                "others": [it[position] for it in others],
                "set": partial(put, position),
            }
            yield Number(label, **self._setting_arguments(field, label, hint) | shown, **extra)

    def yes_no_default(self, field: str, label: str, hint: str = "") -> Choice:
        """Return a Yes, No or Default choice for an attribute that may be None."""
        return self.choice(field, label, _YES_NO_DEFAULT, hint)

    def choice(
        self,
        field: str,
        label: str,
        options: Mapping[Any, str],
        hint: str = "",
        remove: Callable[[], object] | None = None,
    ) -> Choice:
        remove = None if self.disabled_reason else remove
        return Choice(
            label, options=options, remove=remove, **self._setting_arguments(field, label, hint)
        )

    def choice_list(
        self, field: str, label: str, options: Mapping[Any, str], hint: str = "", none: str = "None"
    ) -> Iterator[Choice]:
        """Yield a choice for each item of a tuple attribute, and one that adds an item.

        `none` is the text shown for an empty tuple.
        """
        chosen = getattr(self.value, field) or ()
        blank = next(it.default for it in fields(self.value) if it.name == field)

        def put(position: int, *values: object) -> None:
            self.put(field, label, (*chosen[:position], *values, *chosen[position + 1 :]) or blank)

        for position, value in enumerate((*chosen, None)):
            is_new_row = position == len(chosen)
            yield Choice(
                "and" if position else label,
                value=value,
                options={None: "…" if chosen else none, **options} if is_new_row else options,
                set=partial(put, position),
                disabled_reason=self.disabled_reason,
                hint=hint,
                keyword="" if position else self._keyword_of(field),
                remove=None if is_new_row or self.disabled_reason else partial(put, position),
            )

    def bits(self, field: str, label: str, hint: str = "") -> Text:
        """Return a text field that shows a bit mask as numbers and ranges, such as "0-3, 7"."""
        digits = f"{getattr(self.value, field):b}"[::-1]
        runs = ((it.start(), it.end() - 1) for it in re.finditer("1+", digits))
        shown = ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in runs)

        def put(text: str) -> None:
            spans = (range(int(a), int(b or a) + 1) for a, b in _NUMBER_RANGE.findall(text))
            self.put(field, label, sum({1 << bit for span in spans for bit in span}))

        return Text(label, value=shown, set=put, disabled_reason=self.disabled_reason, hint=hint)

    def _setting_arguments(self, field: str, label: str, hint: str) -> dict[str, Any]:
        value, *others = self._values(field)
        put = partial(self.put, field, label)
        return {
            "value": value,
            "others": others,
            "set": put,
            "disabled_reason": self.why_disabled(field),
            "hint": hint,
            "keyword": self._keyword_of(field),
        }

    def _keyword_of(self, field: str) -> str:
        return KEYWORDS.get(type(self.value), {}).get(field, self.keyword)

    def _child(
        self, field: str, blank: Frozen | None, apply: Callable[[str, Change[Any]], None]
    ) -> "Form[Any]":
        value, *others = (each or blank for each in self._values(field))
        return Form(
            value, apply, self.why_disabled(field), others, self._keyword_of(field), self.rules
        )

    def _values(self, field: str) -> list[Any]:
        """Return the attribute's value in each selected item that has it."""
        return [getattr(it, field) for it in (self.value, *self.others) if hasattr(it, field)]
