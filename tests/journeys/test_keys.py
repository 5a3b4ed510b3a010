"""What holds for every command, whichever workspace adds it."""

from collections import defaultdict

from PySide6.QtGui import QKeySequence

from editor.input.controls import ROOM_CONTROLS, STAGE_CONTROLS
from editor.locations import Opened
from editor.widgets.actions import shortcut_text
from scripts.reference import keys
from tests.small import small


def shown_acts(window):
    """Each workspace's, with rooms and with a stage."""
    for name in ("tomb", "street"):
        window.document.load(Opened(small(name), None))
        for workspace in (window.level, window.animate, window.play):
            window.show_workspace(workspace)
            here = (
                it for it in window.registry if workspace.title in window.registry.workspaces_of(it)
            )
            yield [act for act in here if act.is_shown()]


def is_tool(act):
    """It is on the toolbar, or is taken in hand."""
    return act.icon or (act.is_checked and act.id.startswith(("tool-", "canvas-")))


def test_the_manual_lists_the_keys_as_they_are(launch):
    """If not, run `python -m scripts.reference`."""
    assert keys.PAGE.read_text(encoding="utf-8") == keys.page(launch().window.registry)


def test_no_key_is_bound_twice_in_a_workspace_or_in_a_game(launch):
    games = (scheme.controls() for scheme in (ROOM_CONTROLS, STAGE_CONTROLS))
    for together in (*shown_acts(launch().window), *games):
        owners = defaultdict(list)
        for each in together:
            for key in each.keys:
                owners[QKeySequence(key).toString()].append(each.title)
        assert "" not in owners
        assert {key: titles for key, titles in owners.items() if len(titles) > 1} == {}


def test_every_tool_has_an_icon_a_tooltip_with_its_key_and_a_status_hint(launch):
    window = launch().window
    for acts in shown_acts(window):
        for act in (each for each in acts if is_tool(each)):
            action = window.registry[act.id]
            assert not action.icon().pixmap(20).isNull(), act.id
            assert act.hint and action.statusTip(), act.id
            assert action.toolTip().startswith(act.title), act.id
            assert not act.keys or f"({shortcut_text(action)})" in action.toolTip(), act.id
