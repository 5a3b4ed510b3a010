"""Retake the screenshots: `python -m scripts.pictures [NAME ...]`."""

import sys
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.app.window import Window
from editor.locations import open_location
from scripts.pictures import covers, scenes
from scripts.windows import hidden_window

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "pictures"
PICTURES = {
    "play": ("tomb", scenes.play),
    "street": ("street", scenes.street),
    "designer-ambush": ("tomb", scenes.ambush),
    "tester-failure": ("tomb", scenes.failure),
    "animator-kick": ("tomb", scenes.kick),
    "animator-fighter": ("street", scenes.fighter),
}


def save_screenshot(name: str) -> None:
    sample, arrange = PICTURES[name]
    window = Window(open_location(f"sample:{sample}"))
    window.resize(1366, 740)
    window.show()
    arrange(window)
    QTest.qWait(300)
    while window.analyser.is_busy:
        QApplication.processEvents()
    picture: Image.Image = ImageQt.fromqpixmap(window.grab())
    picture.convert("RGB").save(FOLDER / f"{name}.png", optimize=True)
    window.document.load(open_location(f"sample:{sample}"))  # so that closing asks nothing
    window.close()


def main(names: list[str]) -> None:
    with hidden_window() as window:
        for name in names or (*PICTURES, "covers"):
            if name == "covers":
                covers.save_covers(window)
            else:
                save_screenshot(name)


if __name__ == "__main__":
    main(sys.argv[1:])
