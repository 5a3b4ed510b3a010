"""Installs Sectorsmith from a built wheel and from this clone's git URL, and opens the sample."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CLONE = Path(__file__).resolve().parents[1]

# The installed command's own entry point, with a look at the window once it is up.
OPEN_THE_SAMPLE = """
import sys
from importlib.metadata import entry_points
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
import editor

def look(window):
    print(window.windowTitle().replace("[*]", ""), "from", editor.__file__)
    is_installed = editor.__file__.startswith(sys.prefix)
    QApplication.exit(0 if is_installed and window.isVisible() and window.document.room else 1)

def show(window, show=QMainWindow.show):
    show(window)
    QTimer.singleShot(200, lambda: look(window))

QMainWindow.show = show
sys.exit(entry_points(group="console_scripts")["sectorsmith"].load()([]))
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()

        def run(*command: object) -> None:
            environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
            subprocess.run(list(map(str, command)), cwd=folder, env=environment, check=True)

        run(sys.executable, "-m", "build", "--quiet", "--wheel", "--outdir", folder, CLONE)
        venv.create(folder / "app", with_pip=True)
        programs = folder / "app" / ("Scripts" if os.name == "nt" else "bin")
        for origin in (*folder.glob("*.whl"), f"git+{CLONE.as_uri()}"):
            run(programs / "python", "-m", "pip", "install", "--quiet", origin)
            run(programs / "python", "-c", OPEN_THE_SAMPLE)
            run(programs / "sectorsmith", "info", "sample:tomb")
            run(programs / "python", "-m", "pip", "uninstall", "--quiet", "--yes", "sectorsmith")


if __name__ == "__main__":
    main()
