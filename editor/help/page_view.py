"""The view of one page of the manual, with its links, images and search highlights."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from editor.help.manual import page_at
from editor.widgets import theme

_Resource = QTextDocument.ResourceType
_MARGIN, _WIDEST_PAGE = 20, 1100
"""Pixels."""
_MISSING = "<h1>No such page</h1><p>Choose another from the contents.</p>"


class PageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setLineWrapMode(QTextEdit.LineWrapMode.FixedPixelWidth)
        self._phrase = ""
        self._images: dict[QUrl, QImage] = {}
        font = self.font()
        font.setPointSizeF(font.pointSizeF() + 1)
        self.document().setDefaultFont(font)
        self.document().setDocumentMargin(_MARGIN)
        self.document().setIndentWidth(26)
        self.document().setDefaultStyleSheet(_style_sheet())
        self.anchorClicked.connect(self._open_link)
        self.historyChanged.connect(self._highlight_matches)
        theme.changed.connect(self._restyle)

    @property
    def path(self) -> Path:
        return Path(self.source().toLocalFile())

    def go_to(self, path: Path, anchor: str = "") -> None:
        url = QUrl.fromLocalFile(path)
        if anchor:
            url.setFragment(anchor)
        self.setSource(url, _Resource.HtmlResource)

    def highlight(self, phrase: str) -> None:
        self._phrase = phrase
        self._highlight_matches()

    def step(self, is_backwards: bool = False) -> bool:
        """Select the next match, and return False if this page has no more."""
        flags = QTextDocument.FindFlag
        if is_found := self.find(self._phrase, flags.FindBackward if is_backwards else flags(0)):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + self.cursorRect().center().y() - self.height() // 2)
        return is_found

    def select_first_visible_match(self) -> None:
        """Select the first match from the top of the visible text."""
        self.setTextCursor(self.cursorForPosition(self.rect().topLeft()))
        self.step()

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        path = Path(QUrl(name).toLocalFile())
        if kind == _Resource.ImageResource.value:
            self._images[QUrl(name)] = image = QImage(path)
            return self._scaled_to_page(image)
        self._images.clear()
        self.document().clear()  # It would keep the last page's pictures, at the size they had.
        return page_at(path).html if path.is_file() else _MISSING

    def resizeEvent(self, event: QResizeEvent) -> None:
        for name, image in self._images.items():
            self.document().addResource(
                _Resource.ImageResource.value, name, self._scaled_to_page(image)
            )
        self.setLineWrapColumnOrWidth(self._page_width())
        super().resizeEvent(event)

    def _page_width(self) -> int:
        return min(self.viewport().width(), _WIDEST_PAGE)

    def _scaled_to_page(self, image: QImage) -> QImage:
        """Scale an image to the page smoothly. Qt's own scaling makes screenshots illegible."""
        if image.isNull():
            return image
        width, ratio = (
            min(image.width(), self._page_width() - 2 * _MARGIN),
            self.devicePixelRatio(),
        )
        smoothly = Qt.TransformationMode.SmoothTransformation
        scaled = image.scaledToWidth(max(round(width * ratio), 1), smoothly)
        scaled.setDevicePixelRatio(ratio)
        return scaled

    def _open_link(self, link: QUrl) -> None:
        url = self.source().resolved(link)
        if url.isLocalFile() and QImage(url.toLocalFile()).isNull():
            self.go_to(Path(url.toLocalFile()), url.fragment())
        else:
            QDesktopServices.openUrl(url)

    def _highlight_matches(self) -> None:
        hits, cursor = [], QTextCursor()
        while not (cursor := self.document().find(self._phrase, cursor)).isNull():
            hits.append(hit := QTextEdit.ExtraSelection())
            hit.cursor = cursor
            hit.format.setBackground(theme.found())
        self.setExtraSelections(hits)

    def _restyle(self) -> None:
        scrolled = self.verticalScrollBar().value()
        self.document().setDefaultStyleSheet(_style_sheet())
        self.reload()
        self._highlight_matches()
        self.verticalScrollBar().setValue(scrolled)


def _style_sheet() -> str:
    return f"""
h1 {{ font-size: xx-large; font-weight: 600; margin-bottom: 8px; }}
h2 {{ font-size: x-large; font-weight: 600; margin-top: 24px; margin-bottom: 6px; }}
h3 {{ font-size: large; font-weight: 600; margin-top: 16px; margin-bottom: 4px; }}
p, li {{ margin-top: 4px; margin-bottom: 8px; }}
a {{ color: {theme.link}; }}
code {{ font-family: 'DejaVu Sans Mono', Menlo, Consolas, monospace; }}
pre {{ background-color: {theme.panel}; white-space: pre-wrap; }}
table {{ border-collapse: collapse; margin-top: 6px; margin-bottom: 10px; }}
th, td {{ border: 1px solid {theme.line}; padding: 4px 8px; }}
th {{ background-color: {theme.panel}; text-align: left; }}
"""
