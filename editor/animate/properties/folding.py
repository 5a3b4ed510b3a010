"""Groups of rarely used fields, of which only those in use are shown until the group is opened."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from editor.animate.context import AnimateContext
from editor.animate.properties.form import Form, Value
from editor.widgets.fields import Button, Field, Setting


def folded(
    context: AnimateContext,
    title: str,
    fields_of: Callable[[Form[Value]], Iterator[Field]],
    form: Form[Value],
    plain: Value,
) -> Iterator[Field]:
    """Yield a group's fields, and a button that opens or closes it.

    A closed group shows only the settings that differ from those of `plain`.
    """
    fields, toggle = list(fields_of(form)), partial(context.toggle_group, title)
    if title in context.open_groups:
        yield from fields
        yield Button(f"Fewer {title}", toggle, hint="Hide those that are not in use.")
        return
    defaults = fields_of(replace(form, value=plain, others=()))
    usual = [(it.label, it.value) for it in defaults if isinstance(it, Setting)]
    settings = (it for it in fields if isinstance(it, Setting))
    yield from (it for it in settings if it.is_mixed or (it.label, it.value) not in usual)
    yield Button(f"More {title}…", toggle)
