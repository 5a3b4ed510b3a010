"""sectorsmith [PATH]: check that Qt can start, since it aborts when it cannot, then start it."""

import argparse
import ctypes
import os
import sys

from editor.cli.arguments import PATH_HELP, UsageError
from editor.gc_tuning import garbage_collection_paused

# Each library, and the Debian package that has it.
_FOR_QT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    purpose = f"{PATH_HELP} (default: the tomb sample)"
    parser.add_argument("path", metavar="PATH", nargs="?", help=purpose)


def main(options: argparse.Namespace) -> int:
    if sys.platform == "linux":
        _require_desktop()
    with garbage_collection_paused():
        from editor.app.application import run_editor

    return run_editor(options.path or None)


def _require_desktop() -> None:
    on_wayland = "WAYLAND_DISPLAY" in os.environ
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if on_wayland else "xcb")
    needed = _FOR_QT | _FOR_X11 if platform == "xcb" else _FOR_QT
    if missing := [package for library, package in needed.items() if not _can_load(library)]:
        raise UsageError(
            "the window needs system libraries that are missing. On Debian or Ubuntu:",
            f"  sudo apt-get install {' '.join(missing)}",
        )
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise UsageError(
            "there is no display for the window. See --help for what works without one."
        )


def _can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
