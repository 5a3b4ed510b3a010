"""Adding parts to a stage, in the middle of the view, and deleting them."""

from collections.abc import Callable, Iterator
from functools import partial

from editor.edits import stages
from editor.edits.paths import in_stage, new_id
from editor.level.stage.view import StageView
from editor.shell.actions import Act
from engine.model.base import Id
from engine.model.stage import Group, Stage, Wait


def stage_acts(view: StageView) -> Iterator[Act]:
    document = view.toolbox.document

    def add(kind: str, make: Callable[[Stage, Id], Stage]) -> None:
        name = new_id(kind)
        document.apply(
            f"Add {kind}", in_stage(document.selection.level, lambda stage: make(stage, name))
        )
        document.select_only(things=frozenset([name]))

    def due(stage: Stage) -> int:
        return round(abs(min(max(view.middle(), 0), stage.width) - stage.camera_at(0)))

    def delete() -> None:
        remove = partial(stages.remove_parts, names=document.selection.things)
        document.apply("Delete", in_stage(document.selection.level, remove))

    def toggle_front() -> None:
        view.shows_front = not view.shows_front

    parts: dict[str, tuple[str, Callable[[Stage, Id], Stage]]] = {
        "wall": ("wall", lambda stage, name: stages.add_patch(stage, name, view.middle(), True)),
        "hole": (
            "circle-off-outline",
            lambda stage, name: stages.add_patch(stage, name, view.middle(), False),
        ),
        "wait": (
            "hand-back-right-outline",
            lambda stage, name: stages.add_entry(stage, Wait(name, due(stage))),
        ),
        "group": (
            "account-group-outline",
            lambda stage, name: stages.add_entry(stage, Group(name, due(stage), 2, 3)),
        ),
    }
    act = partial(Act, menu="Level/Stage", is_shown=lambda: document.stage is not None)
    for kind, (icon, make) in parts.items():
        hint = f"Add a {kind} in the middle of the view."
        yield act(
            f"stage-{kind}",
            f"Add {kind.capitalize()}",
            partial(add, kind, make),
            icon=icon,
            hint=hint,
        )
    yield act(
        "stage-front",
        "Front Layers",
        toggle_front,
        icon="layers-outline",
        hint="Show what is drawn in front of the fighters.",
        is_on=lambda: view.shows_front,
        starts_group=True,
    )
    yield act(
        "stage-delete",
        "Delete Part",
        delete,
        keys=("Del",),
        obstacle=lambda: (
            "" if document.stage and document.selection.things else "Select a part first."
        ),
    )
