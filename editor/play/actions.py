"""The Play menu's actions: start and stop, rewind, overlays and breakpoints."""

from collections.abc import Callable, Iterator
from functools import partial

from editor.descriptions import describe_trigger
from editor.document.document import Document
from editor.edits.paths import Refused
from editor.play.breakpoints import Breakpoint, EventBreakpoint
from editor.play.session import SPEEDS, Session
from editor.play.starts import NO_TARGET, MouseTarget, start_in_rooms, start_on_stage, under_mouse
from editor.play.watch import Watch
from editor.render.debug_overlays import Overlay
from editor.widgets.actions import ActionSpec
from engine.model.events import EventKind

_BREAKPOINT_TITLES = {
    EventKind.TRIGGER: "Any Trigger",
    EventKind.MOOD: "Any Change of Mood",
    EventKind.HIT: "Any Hit",
    EventKind.BLOCK: "Any Block",
    EventKind.DEATH: "Any Death",
    EventKind.PICKUP: "Any Pickup",
}
_OVERLAY_HINTS = {
    Overlay.BODIES: "Where each entity can be hit.",
    Overlay.ATTACKS: "The attack boxes of the current frame.",
    Overlay.PLATFORMS: "What can be stood on.",
    Overlay.TRIGGERS: "Trigger sectors, which light up as they fire.",
    Overlay.CIRCUITS: "Over each item that a trigger has reached.",
    Overlay.MINDS: "Each creature's mood and zone, and its planned route.",
    Overlay.SEARCH: "The inspected creature's pathfinding: target box green, required box yellow.",
}
_ONLY_IN_ROOMS = {
    *(Overlay.TRIGGERS, Overlay.CIRCUITS, Overlay.MINDS, Overlay.SEARCH),
    *(EventKind.TRIGGER, EventKind.MOOD),
}


def game_disabled_reason(session: Session) -> str:
    """Return the disabled reason of actions that need a running game, or an empty string."""
    return "" if session.game else "The game is not running."


def transport_actions(
    document: Document, session: Session, show: Callable[[], None]
) -> Iterator[ActionSpec]:
    """Yield the start, pause, step and stop actions, which work in every workspace."""

    def level_disabled_reason() -> str:
        return "" if document.selection.level else "This file has no level to play."

    def play_from(target: MouseTarget) -> None:
        try:
            if document.stage:
                session.start(scrolled=start_on_stage(document, document.stage, target))
            elif document.level:
                session.start(start=start_in_rooms(document, document.level, target))
        except Refused as refusal:
            document.status_message.emit(str(refusal))

    def toggle_pause() -> None:
        if not session.is_running:
            show()
        session.set_paused(session.is_running)

    def go_to_divergence() -> None:
        show()
        session.seek_divergence()

    action = partial(
        ActionSpec, menu="Play", disabled_reason=partial(game_disabled_reason, session)
    )
    yield action(
        "play",
        "Start",
        session.start,
        keys=("F5",),
        icon="play",
        hint="Run the level from its start. You can edit while it runs.",
        disabled_reason=level_disabled_reason,
        starts_group=True,
    )
    yield action(
        "play-here",
        "Play from Cursor",
        lambda: play_from(under_mouse()),
        keys=("Ctrl+F5",),
        hint="Start under the mouse, or at what is selected. The real start stays where it is.",
        disabled_reason=level_disabled_reason,
    )
    yield action(
        "play-selection",
        "Play from Selection",
        partial(play_from, NO_TARGET),
        hint="Start at what is selected. The real start stays where it is.",
        disabled_reason=level_disabled_reason,
    )
    yield action(
        "pause",
        "Pause",
        toggle_pause,
        keys=("F6",),
        icon="pause",
        hint="Pause or resume the game.",
        is_checked=lambda: bool(session.game) and not session.is_running,
    )
    hint = "Run one tick with the keys that are held."
    yield action(
        "step", "Step One Tick", session.step, keys=("F7",), icon="step-forward", hint=hint
    )
    hint = "End the run, and go back to the workspace that it was started from."
    yield action("stop", "Stop", session.stop, keys=("Shift+F5",), icon="stop", hint=hint)
    yield action(
        "run-again",
        "Run It Again",
        session.run_again,
        keys=("F8",),
        hint="Replay this run's input in the project as it is now, with the old path as a ghost.",
        starts_group=True,
    )
    yield action(
        "parting",
        "Go to First Difference",
        go_to_divergence,
        keys=("Shift+F8",),
        hint="Run ahead to the first tick at which the hero leaves the ghost's path.",
        disabled_reason=lambda: (
            "" if session.ghost else "Run It Again leaves a ghost to compare with."
        ),
    )


def time_actions(session: Session) -> Iterator[ActionSpec]:
    def seek_by(ticks: int = 0, seconds: int = 0) -> None:
        if history := session.history:
            session.seek(history.tick + ticks + seconds * history.game.tick_rate)

    def change_speed(steps: int) -> None:
        index = SPEEDS.index(session.speed) + steps
        session.set_speed(SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])

    action = partial(
        ActionSpec, menu="Play", disabled_reason=partial(game_disabled_reason, session)
    )
    yield action(
        "take-over",
        "Take Over",
        session.take_over,
        hint="Stop replaying and play by hand. The old run is listed under Recordings.",
        starts_group=True,
        disabled_reason=lambda: "" if session.is_replaying else "There is no input ahead.",
    )
    for name, title, key, run, hint in (
        ("tick-back", "Back One Tick", "Shift+F7", partial(seek_by, ticks=-1), "Rewind the game."),
        ("second-back", "Back One Second", ",", partial(seek_by, seconds=-1), "Rewind the game."),
        ("second-on", "Forward One Second", ".", partial(seek_by, seconds=1), "Skip ahead."),
    ):
        yield action(name, title, run, keys=(key,), hint=hint)
    slower, faster = partial(change_speed, -1), partial(change_speed, 1)
    yield ActionSpec("slower", "Slower", slower, "Play", ("[",), hint="Down to 0.1 times.")
    yield ActionSpec("faster", "Faster", faster, "Play", ("]",), hint="Up to 8 times.")


def overlay_actions(document: Document, watch: Watch) -> Iterator[ActionSpec]:
    for overlay, hint in _OVERLAY_HINTS.items():
        yield ActionSpec(
            f"overlay-{overlay.name.lower()}",
            overlay,
            partial(watch.toggle, overlay),
            "Play/Overlays",
            hint=hint,
            is_checked=partial(lambda it: it in watch.overlays, overlay),
            is_shown=partial(_applies_to_level, document, overlay),
        )


def breakpoint_actions(document: Document, session: Session) -> Iterator[ActionSpec]:
    def is_set(breakpoint: Breakpoint) -> bool:
        return breakpoint in session.breakpoints.titles

    def selected() -> EventBreakpoint:
        return EventBreakpoint(EventKind.TRIGGER, subject=document.selection.trigger)

    def toggle_selected() -> None:
        if level := document.level:
            trigger = level.triggers[document.selection.trigger]
            session.toggle_breakpoint(
                selected(), describe_trigger(document.project, level, trigger)
            )

    def clear() -> None:
        for breakpoint in list(session.breakpoints.titles):
            session.toggle_breakpoint(breakpoint, "")

    action = partial(ActionSpec, menu="Play/Pause On", hint="Pause the game whenever this happens.")
    for kind, title in _BREAKPOINT_TITLES.items():
        yield action(
            f"pause-on-{kind}",
            title,
            partial(session.toggle_breakpoint, EventBreakpoint(kind), title.lower()),
            is_checked=partial(is_set, EventBreakpoint(kind)),
            is_shown=partial(_applies_to_level, document, kind),
        )
    yield action(
        "pause-on-selected",
        "The Selected Trigger",
        toggle_selected,
        disabled_reason=lambda: "" if document.selection.trigger else "Select a trigger first.",
        is_checked=lambda: bool(document.selection.trigger) and is_set(selected()),
        is_shown=partial(_applies_to_level, document, EventKind.TRIGGER),
    )
    yield action(
        "pause-on-nothing",
        "Clear All",
        clear,
        hint="Remove every pause condition, including those from the event list and inspector.",
        disabled_reason=lambda: "" if session.breakpoints.titles else "No pause condition is set.",
        starts_group=True,
    )


def _applies_to_level(document: Document, what: Overlay | EventKind) -> bool:
    return what is not EventKind.BLOCK if document.level else what not in _ONLY_IN_ROOMS
