"""The inspector's fields for the selected recording, note or expectation."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.edits import recordings as edits
from editor.play.recordings.actions import RecordingActions
from editor.runs.descriptions import compatibility_of, describe_goal, describe_time, tick_rate
from editor.widgets.fields import Button, Field, Heading, Note, Number, ReadOnlyField, Text, Toggle
from engine.model.recording import MAX_TICKS, Mark, Reaches, Recording, Remark, Survives
from formats.recordings.build import build_of


def selected_recording_fields(context: RecordingActions) -> Iterator[Field]:
    if recording := context.selected:
        if mark := context.selected_mark:
            yield from _mark_fields(context, recording, mark)
        yield from _recording_fields(context, recording)


def _recording_fields(context: RecordingActions, recording: Recording) -> Iterator[Field]:
    project, setup = context.document.project, recording.setup
    level = project.levels.get(setup.level) or project.stages.get(setup.level)
    fit, (verdict, is_current) = (
        compatibility_of(project, recording),
        context.store.verdict_on(recording),
    )

    def rename(name: str) -> None:
        context.change("Rename recording", replace(recording, name=name.strip() or recording.name))

    yield Heading("Recording")
    yield Text("Name", value=recording.name, set=rename)
    yield ReadOnlyField("Level", level.name if level else f"{setup.level} (missing)")
    if setup.level_set is not None and setup.level in project.levels:
        yield ReadOnlyField("Plays on through", "the levels after it")
    elif setup.level_set is not None:
        start = ", from its start" if setup.from_start else ""
        yield ReadOnlyField("Plays on through", (setup.level_set or "its set") + start)
    yield ReadOnlyField("Length", describe_time(project, setup, recording.ticks))
    yield Button("Show in the Game", partial(context.show, recording), fit.disabled_reason)
    if not context.store.is_in_project(recording):
        yield Note("It is not in the project, and is lost when the project is closed.")
    if verdict:
        yield Heading(
            verdict.outcome.capitalize() + ("" if is_current else " before the last edit")
        )
        yield Note(verdict.message or "It met all that it expects.")
    if fit.disabled_reason or fit.change:
        yield Heading("Another build")
        yield Note(
            fit.disabled_reason or f"{fit.warning} {fit.change} It may go differently now.".lstrip()
        )
    if fit.change:
        current = replace(recording, build=build_of(project, setup))
        hint = "Hide this message until the game changes again."
        yield Button(
            "Mark as Current", partial(context.change, "Mark as current", current), hint=hint
        )
    if context.selected_mark is None:
        for mark in recording.marks:
            if isinstance(mark, Remark):
                yield Heading(f"Note at {describe_time(project, setup, mark.tick)}")
                yield Note(mark.text)


def _mark_fields(context: RecordingActions, recording: Recording, mark: Mark) -> Iterator[Field]:
    project, is_note = context.document.project, isinstance(mark, Remark)
    rate = tick_rate(project, recording.setup)

    def change(field: str, value: object) -> None:
        changed: Mark = replace(mark, **{field: value})
        after = edits.with_mark(edits.without_mark(recording, mark), changed)
        context.change("Change note" if is_note else "Change expectation", after, changed)

    if isinstance(mark, Remark):
        yield Heading("Note")
        yield Text("Text", value=mark.text, set=partial(change, "text"))
    else:
        yield Heading("Expectation")
        yield Note(describe_goal(project, recording.setup, mark))
    yield Number(
        "At" if is_note else "Until" if isinstance(mark, Survives) else "By",
        value=round(mark.tick / rate, 2),
        set=lambda seconds: change("tick", round(seconds * rate)),
        low=0,
        high=MAX_TICKS // rate,
        decimals=2,
        unit="s",
    )
    if isinstance(mark, Reaches):
        unit = "px" if recording.setup.level in project.stages else "units"
        yield Number("Within", value=mark.within, set=partial(change, "within"), low=0, unit=unit)
        hint = "Flying or falling past the place does not count."
        yield Toggle("Landed", value=mark.landed, set=partial(change, "landed"), hint=hint)
