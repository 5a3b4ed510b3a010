import re
from pathlib import Path

from formats.openbor import (
    animation_commands,
    box_commands,
    frame_settings,
    header,
    modifiers,
    read_stage,
    stage_entries,
)

MANUAL = Path(__file__).parents[3] / "docs/openbor.md"


def test_the_manual_lists_every_command_that_is_simulated():
    tables = (
        header.HEADER,
        animation_commands.EVENTS,
        frame_settings.FRAME,
        box_commands.BODY,
        box_commands.ATTACK,
        modifiers.MODIFIERS,
    )
    tables += (read_stage.SETTINGS, stage_entries.ENTRY, read_stage.SCENERY)
    commands = {command for table in tables for command in table if "." not in command}
    assert commands - set(re.findall(r"`([^`\n]+)`", MANUAL.read_text())) == set()
