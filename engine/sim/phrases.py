"""The words of the Why panel, which are put together only when somebody reads them."""

from typing import TypeAlias, final


@final
class Phrase:
    """A reason as the engine records it: a `str.format` template, and the values for it."""

    def __init__(self, template: str, *values: object) -> None:
        self._template, self._values = template, values

    def __str__(self) -> str:
        return self._template.format(*self._values)


Text: TypeAlias = Phrase | str
"""A phrase, or fixed words. Where a function returns a reason, "" stands for none."""
