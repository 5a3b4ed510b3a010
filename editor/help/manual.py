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

from editor.help.places import FRONT_PAGE, ROOT

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_DEEPEST_LISTED = "h2"


class Section(NamedTuple):
    anchor: str
    title: str
    text: str
    """Its title and words, without markup."""


class Page(NamedTuple):
    path: Path
    html: str
    sections: tuple[Section, ...]
    """The first is the page's own heading, with what comes before the next."""
    targets: tuple[str, ...]
    """Of its links and pictures, as written."""

    @property
    def title(self) -> str:
        return self.sections[0].title


@cache
def contents() -> tuple[Page, ...]:
    """Every page, in the order in which the README last links to them: that is its table."""
    front = page_at(ROOT / FRONT_PAGE)
    order = {ROOT / target: place for place, target in enumerate(front.targets)}
    pages = [*(ROOT / "docs").glob("*.md"), ROOT / "CHANGELOG.md"]
    paths = sorted(pages, key=lambda it: (order.get(it, len(order)), it))
    return front, *map(page_at, paths)


@cache
def page_at(path: Path) -> Page:
    """A file that is not Markdown, such as the licence, is shown as it is."""
    text = path.read_text(encoding="utf-8")
    tokens = _MARKDOWN.parse(text if path.suffix == ".md" else f"# {path.name}\n```\n{text}```")
    _name_headings(tokens)
    parts = [part for token in tokens for part in token.children or ()]
    targets = (part.attrs.get("href") or part.attrs.get("src") for part in parts)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    html = html.replace("\n</code></pre>", "</code></pre>")  # Qt would draw an empty last line.
    return Page(path, html, tuple(_sections(tokens)), tuple(str(it) for it in targets if it))


def _name_headings(tokens: list[Token]) -> None:
    """With the anchors that GitHub gives them, so that one link serves in both places."""
    seen = Counter[str]()
    for opening, words in pairwise(tokens):
        if opening.type == "heading_open":
            name = re.sub(r"[^\w -]", "", _plain(words).lower()).replace(" ", "-")
            opening.attrs["id"] = f"{name}-{seen[name]}" if seen[name] else name
            seen[name] += 1


def _sections(tokens: list[Token]) -> Iterator[Section]:
    starts = [
        place
        for place, token in enumerate(tokens)
        if token.type == "heading_open" and token.tag <= _DEEPEST_LISTED
    ]
    for start, end in pairwise([*starts, len(tokens)]):
        text = "\n".join(filter(None, map(_plain, tokens[start:end])))
        yield Section(str(tokens[start].attrs["id"]), _plain(tokens[start + 1]), text)


def _plain(token: Token) -> str:
    if token.type in ("softbreak", "image"):
        return " "
    return "".join(map(_plain, token.children)) if token.children else token.content
