"""Generates docs/keys.md from the window's actions and the games' controls."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from editor.input.controls import ROOM_CONTROLS, STAGE_CONTROLS, ControlScheme
from editor.widgets.actions import ActionRegistry, ActionSpec

PAGE = Path(__file__).parents[2] / "docs/keys.md"
HEAD = """# Keys

**Edit > Change Keys** rebinds the commands, and **Play > Game Controls** the game's keys and
gamepads. **Ctrl+P** finds any command by name, those with no key too. On macOS, Ctrl is Command.
The mouse and the keys that are held with it are on each workspace's page, and in the status bar.

`python -m scripts.reference` makes this page from the commands themselves.
"""
WORKSPACES = ("Level", "Animate", "Play")


def page(actions: ActionRegistry) -> str:
    keyed = [spec for spec in actions.by_menu() if spec.keys]
    common = [it for it in keyed if actions.workspaces_of(it) == set(WORKSPACES)]
    lines = [HEAD, "## Everywhere\n", *_command_table(common)]
    for name in WORKSPACES:
        own = [it for it in keyed if it not in common and name in actions.workspaces_of(it)]
        lines += [f"## {name}\n", *_command_table(own)]
    lines += ["## The game's controls\n", "While a game is on, its keys win over the editor's.\n"]
    return "\n".join([*lines, *_control_table(ROOM_CONTROLS), *_control_table(STAGE_CONTROLS)])


def _command_table(actions: list[ActionSpec]) -> Iterator[str]:
    rows = []
    for place, group in groupby(actions, lambda it: it.menu_path):
        rows.append(("", f"**{place}**", ""))
        rows += [
            (_format_keys(spec.keys), spec.title.removesuffix("…"), spec.hint) for spec in group
        ]
    yield from _table(("Key", "Command", "What it does"), rows)


def _control_table(scheme: ControlScheme) -> Iterator[str]:
    yield f"### {scheme.title}\n"
    rows = ((_format_keys(it.keys), it.title, " or ".join(it.pad)) for it in scheme.controls())
    yield from _table(("Key", "Control", "Gamepad"), rows)


def _format_keys(keys: Iterable[str]) -> str:
    return " or ".join(f"`{each}`" for each in keys)


def _table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Iterator[str]:
    yield f"| {' | '.join(header)} |"
    yield "|---" * len(header) + "|"
    yield from (f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |" for row in rows)
    yield ""
