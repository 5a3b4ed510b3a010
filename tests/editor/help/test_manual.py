"""The manual as Help reads it."""

import ast
import re
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest

from editor.help.manual import contents, page_at
from editor.help.paths import (
    KEYS_PAGE,
    LICENCE,
    NOTICE,
    PROVENANCE_PAGE,
    ROOT,
    TUTORIALS,
    sample_cover_path,
)
from samples import sample_names

TOP_FILES = ("README.md", "CHANGELOG.md", LICENCE, NOTICE)
SHIPPED = (*(ROOT / name for name in TOP_FILES), *(ROOT / "docs").rglob("*"))
PACKAGES = ("engine", "formats", "editor", "samples")


def leads_somewhere(page, target):
    url = urlsplit(target)
    path = (page.path.parent / unquote(url.path)).resolve() if url.path else page.path
    if url.scheme:
        return url.scheme == "https"
    return path in SHIPPED and (not url.fragment or f'id="{url.fragment}"' in page_at(path).html)


def test_every_link_and_picture_leads_to_something_that_is_in_the_wheel():
    links = [(page, target) for page in contents() for target in page.targets]
    assert len(links) > len(contents())
    assert [(it.path.name, target) for it, target in links if not leads_somewhere(it, target)] == []


def test_headings_have_the_anchors_that_github_gives_them(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The `tr1` rules\n## In a .PHD\n### Limits\n## Limits\n<b>x</b>\n")
    html = page_at(page).html
    assert re.findall('id="(.*?)"', html) == ["the-tr1-rules", "in-a-phd", "limits", "limits-1"]
    assert "&lt;b&gt;" in html


@pytest.mark.parametrize(
    "path",
    [KEYS_PAGE, PROVENANCE_PAGE, *TUTORIALS.values(), *map(sample_cover_path, sample_names())],
)
def test_what_the_window_offers_is_there(path):
    assert ROOT / path in SHIPPED


def test_help_shows_openbors_copyright_notice():
    assert "Copyright (c) 2004, OpenBOR Team" in page_at(ROOT / NOTICE).html


def source_files():
    return [it for name in PACKAGES for it in (ROOT / name).rglob("*.py")]


@cache
def names_in_source():
    """The names of modules, and all identifiers. Words in comments and strings do not count."""
    names = {part for path in source_files() for part in path.with_suffix("").parts}
    for path in source_files():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names.update(getattr(node, it, None) for it in ("name", "id", "attr", "arg"))
    return names


def test_the_architecture_page_names_only_code_that_exists():
    quoted = re.findall(r"`([^`\n]+)`", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"))
    paths = [it for it in quoted if re.fullmatch(r"[\w/]+(/\w+|\.py)", it)]
    names = [it for it in quoted if re.fullmatch(r"[\w.]+", it) and it not in paths]
    assert len(paths) > 10 and len(names) > 50
    others = (*(ROOT / "tests").rglob("*.py"), *(ROOT / "scripts").glob("*.py"))
    files = [it.as_posix() for it in (*source_files(), *others)]
    assert [it for it in paths if not any(f"/{it}" in file for file in files)] == []
    assert [it for it in names if not names_in_source().issuperset(it.split("."))] == []
