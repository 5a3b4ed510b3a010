"""The Recordings tab."""

from collections.abc import Iterator
from functools import partial

from editor.play.actions import game_disabled_reason
from editor.play.bars import ButtonRow
from editor.play.panel import Panel, TimePin
from editor.play.recordings.actions import RecordingActions
from editor.play.recordings.details import selected_recording_fields
from editor.play.recordings.expectations import expect_actions, suggested_actions
from editor.play.recordings.listing import STATUS_ICONS, RecordingList, mark_status, mark_text
from editor.widgets.actions import ActionSpec
from editor.widgets.fields import Field
from editor.widgets.layouts import column


class RecordingsPanel(Panel):
    """The Recordings tab, which lists saved runs and their verdicts."""

    title = "Recordings"

    def __init__(self, context: RecordingActions) -> None:
        super().__init__()
        self.recording_actions = context
        self.listing, self._buttons = RecordingList(context), ButtonRow()
        self._buttons.add_button("pin-note", "Pin Note", "comment-text-outline")
        self.expect_button = self._buttons.add_menu(
            "Expect",
            "flag-variant-outline",
            partial(suggested_actions, context),
            "Make this run a test of something that must happen by now.",
        )
        self._buttons.add_button("run-tests", "Run Tests", "playlist-check")
        self._buttons.row.addStretch()
        self._buttons.add_button("keep-recording", "Keep", "archive-arrow-down-outline")
        self._buttons.add_button("delete-recording", "Delete", "delete-outline")
        self._buttons.add_button("save-recording", "Save File", "export-variant")
        self._buttons.add_button("open-recordings", "Open Files", "folder-open-outline")
        column(self, self._buttons, self.listing)

    def file_action_specs(self) -> Iterator[ActionSpec]:
        """Yield the open, save and test actions, which work in every workspace."""
        context = self.recording_actions
        yield ActionSpec(
            "open-recordings",
            "Open Recordings…",
            context.choose_files,
            "File",
            hint="Show the moment that a tester has sent. Dropping the file here does the same.",
            starts_group=True,
        )
        yield ActionSpec(
            "save-recording",
            "Save Recording…",
            context.save_file,
            "File",
            hint="Write the selected recording, or the running game, as one small file to send.",
            disabled_reason=self._save_disabled_reason,
        )
        yield ActionSpec(
            "run-tests",
            "Run Tests",
            context.run_tests,
            "Play",
            ("F10",),
            starts_group=True,
            hint="Play the project's recordings, and check what they expect.",
            disabled_reason=lambda: (
                "" if context.document.project.recordings else "The project has no recordings yet."
            ),
        )

    def action_specs(self) -> Iterator[ActionSpec]:
        context = self.recording_actions
        action = partial(ActionSpec, menu="Play/Recordings")
        yield action(
            "pin-note",
            "Pin a Note…",
            context.pin_note,
            keys=("F9",),
            hint="Say what happens at this moment. The run is kept in the project.",
            disabled_reason=partial(game_disabled_reason, context.session),
        )
        yield action(
            "keep-recording",
            "Keep in the Project",
            context.keep,
            hint="Save the selected recording, or the running game, with the project.",
            disabled_reason=self._keep_disabled_reason,
        )
        yield action(
            "delete-recording",
            "Delete Selected Entry",
            context.delete,
            hint="Delete the recording, note or expectation that is selected in the list.",
            disabled_reason=lambda: (
                "" if context.selected else "Nothing is selected in the Recordings tab."
            ),
        )
        yield from expect_actions(context)

    def fields(self) -> Iterator[Field]:
        return selected_recording_fields(self.recording_actions)

    def pins(self) -> Iterator[TimePin]:
        store, project = self.recording_actions.store, self.recording_actions.document.project
        if (recording := store.opened()) is None:
            return
        verdict, is_current = store.verdict_on(recording)
        for mark in recording.marks:
            look = STATUS_ICONS[mark_status(mark, verdict if is_current else None)]
            yield TimePin(mark.tick, mark_text(project, recording, mark), *look)

    def refresh(self) -> None:
        self.listing.refresh()

    def _save_disabled_reason(self) -> str:
        is_any = self.recording_actions.selected or self.recording_actions.session.game
        return "" if is_any else "The game is not running, and no recording is selected."

    def _keep_disabled_reason(self) -> str:
        store, history = self.recording_actions.store, self.recording_actions.session.history
        if (chosen := self.recording_actions.selected) and store.is_in_project(chosen):
            has_grown = history and chosen == store.opened() and history.length > chosen.ticks
            return "" if has_grown else "It is in the project already."
        return self._save_disabled_reason()
