"""The README, the changelog and the pages under docs/, as HTML."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from editor.help.paths import FRONT_PAGE, ROOT

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_DEEPEST_LISTED = "h2"


class Section(NamedTuple):
    anchor: str
    title: str
    text: str
    """The section's title and body, without markup."""


class Page(NamedTuple):
    path: Path
    html: str
    sections: tuple[Section, ...]
    """The first section is the page's own heading and its introduction."""
    targets: tuple[str, ...]
    """The targets of the page's links and images, as written."""

    @property
    def title(self) -> str:
        return self.sections[0].title


@cache
def contents() -> tuple[Page, ...]:
    """Return every page of the manual, in the order of the README's table."""
    front = page_at(ROOT / FRONT_PAGE)
    order = {ROOT / target: index for index, target in enumerate(front.targets)}
    pages = [*(ROOT / "docs").glob("*.md"), ROOT / "CHANGELOG.md"]
    paths = sorted(pages, key=lambda it: (order.get(it, len(order)), it))
    return front, *map(page_at, paths)


@cache
def page_at(path: Path) -> Page:
    """Read and render a page. A file that is not Markdown, such as the licence, is shown as is."""
    text = path.read_text(encoding="utf-8")
    tokens = _MARKDOWN.parse(text if path.suffix == ".md" else f"# {path.name}\n```\n{text}```")
    _add_anchors(tokens)
    parts = [part for token in tokens for part in token.children or ()]
    targets = (part.attrs.get("href") or part.attrs.get("src") for part in parts)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    html = html.replace("\n</code></pre>", "</code></pre>")  # Qt would draw an empty last line.
    return Page(path, html, tuple(_sections(tokens)), tuple(str(it) for it in targets if it))


def _add_anchors(tokens: list[Token]) -> None:
    """Give headings the anchors that GitHub would, so that links work in both places."""
    seen = Counter[str]()
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            name = re.sub(r"[^\w -]", "", _plain_text(inline).lower()).replace(" ", "-")
            opening.attrs["id"] = f"{name}-{seen[name]}" if seen[name] else name
            seen[name] += 1


def _sections(tokens: list[Token]) -> Iterator[Section]:
    starts = [
        index
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.tag <= _DEEPEST_LISTED
    ]
    for start, end in pairwise([*starts, len(tokens)]):
        text = "\n".join(filter(None, map(_plain_text, tokens[start:end])))
        yield Section(str(tokens[start].attrs["id"]), _plain_text(tokens[start + 1]), text)


def _plain_text(token: Token) -> str:
    if token.type in ("softbreak", "image"):
        return " "
    return "".join(map(_plain_text, token.children)) if token.children else token.content
