"""Installs Sectorsmith from a built wheel and from this clone's git URL, and tries it."""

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
from editor.help import manual, places

def look(window):
    print(window.windowTitle().replace("[*]", ""), "from", editor.__file__)
    window.registry["help-manual"].trigger()
    view, pages = window.help.reader.view, manual.contents()
    files = [it.path.parent / to.partition("#")[0] for it in pages for to in it.targets]
    facts = {
        "it is installed": editor.__file__.startswith(sys.prefix),
        "the sample is shown": window.isVisible() and window.document.room,
        "it has an icon": not window.windowIcon().pixmap(32).isNull(),
        "the manual is installed": view.path.is_relative_to(sys.prefix) and len(pages) > 1,
        "the manual is shown": view.toPlainText().startswith("Sectorsmith"),
        "its links lead somewhere": all(it.exists() or "https:" in it.parts for it in files),
        "the welcome has its pictures": places.cover_of("tomb").is_file(),
    }
    for fact in (name for name, is_true in facts.items() if not is_true):
        print("Failed check:", fact)
    QApplication.exit(0 if all(facts.values()) else 1)

def show(window, show=QMainWindow.show):
    show(window)
    sys.excepthook = lambda *fault: (sys.__excepthook__(*fault), QApplication.exit(1))
    QTimer.singleShot(200, lambda: look(window))

QMainWindow.show = show
sys.exit(entry_points(group="console_scripts")["sectorsmith"].load()([]))
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        own_folders = {f"XDG_{it}_HOME": str(folder / it) for it in ("CONFIG", "DATA")}

        def run(*command: object) -> None:
            environment = os.environ | own_folders | {"QT_QPA_PLATFORM": "offscreen"}
            subprocess.run(list(map(str, command)), cwd=folder, env=environment, check=True)

        run(sys.executable, "-m", "build", "--quiet", "--wheel", "--outdir", folder, CLONE)
        venv.create(folder / "app", with_pip=True)
        programs = folder / "app" / ("Scripts" if os.name == "nt" else "bin")
        for origin in (*folder.glob("*.whl"), f"git+{CLONE.as_uri()}"):
            run(programs / "python", "-m", "pip", "install", "--quiet", origin)
            run(programs / "python", "-c", OPEN_THE_SAMPLE)
            run(programs / "sectorsmith", "info", "sample:tomb")
            if sys.platform == "linux":
                run(programs / "sectorsmith", "desktop")
            run(programs / "python", "-m", "pip", "uninstall", "--quiet", "--yes", "sectorsmith")


if __name__ == "__main__":
    main()
