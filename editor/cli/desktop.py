"""sectorsmith desktop: install or remove the Linux desktop entry and icon."""

import argparse
import os
import re
import sys
from importlib.resources import files
from pathlib import Path

from editor.cli.arguments import EXIT_OK, UsageError
from editor.terminal import print_lines

_SHIPPED = files("editor.app")
_ENTRY, _ICON = "sectorsmith.desktop", "sectorsmith.svg"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="remove the menu entry and the icon")


def main(options: argparse.Namespace) -> int:
    if sys.platform in ("darwin", "win32"):
        raise UsageError("desktop entries are for Linux. Make a shortcut to this command instead.")
    shared = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    # -P keeps a folder called `editor` in the working directory from being imported.
    command = f"Exec={_quoted(sys.executable)} -P -m editor"
    entry = (_SHIPPED / _ENTRY).read_text("utf-8").replace("Exec=sectorsmith", command)
    contents = {
        shared / "icons/hicolor/scalable/apps" / _ICON: (_SHIPPED / _ICON).read_bytes(),
        shared / "applications" / _ENTRY: os.fsencode(entry),
    }
    for path, content in contents.items():
        if not options.remove:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            print_lines(f"Wrote {path}")
        elif path.exists():
            path.unlink()
            print_lines(f"Removed {path}")
    return EXIT_OK


def _quoted(argument: str) -> str:
    """Quote an argument for Exec, which is unescaped twice: as a value, then as a command line."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", argument)
    return '"{}"'.format(escaped.replace("\\", "\\\\").replace("%", "%%"))
