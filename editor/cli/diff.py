"""sectorsmith diff: list the differences between two documents."""

import argparse
import filecmp
import json
import os
from pathlib import Path

from editor.cli.arguments import EXIT_FOUND, EXIT_OK, PATH_HELP, add_json
from editor.compare.differences import as_lines, differences
from editor.compare.versions import baseline, has_positional_ids, open_whole
from editor.locations import Opened
from editor.terminal import print_lines, terminal_progress
from formats.paths import fold_path
from formats.phrases import first_few

_MAX_FILES_NAMED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="A", help=PATH_HELP)
    parser.add_argument("new", metavar="B", help="the newer version, of any of the same kinds")
    add_json(parser)


def main(options: argparse.Namespace) -> int:
    old, new = open_whole(options.old), open_whole(options.new)
    with terminal_progress() as progress:
        found = differences(baseline(old, new, progress), new.project)
    rows = [{"place": it.heading, "change": it.text, "kind": it.kind.value} for it in found]
    lines = as_lines(found)
    if not found and (files := _differing_files(old, new)):
        named = first_few(files, _MAX_FILES_NAMED)
        change = f"only order, layout or what the editor does not show differs, in {named}"
        rows = [{"place": "Files", "change": change, "kind": "changed"}]
        lines = [f"Files: {change}"]
    if options.json:
        print(json.dumps({"differences": rows}, indent=2))
    else:
        print_lines(*lines or ["No differences."])
    return EXIT_FOUND if rows else EXIT_OK


def _differing_files(old: Opened, new: Opened) -> list[str]:
    """Return the game files whose bytes differ. They hold more than the model does."""
    if not (old.source and new.source and has_positional_ids(old.source)):
        return []
    a, b = old.source.path, new.source.path
    if old.source.format != new.source.format or a.is_file() != b.is_file():
        return []
    if a.is_file():
        return [] if filecmp.cmp(a, b, shallow=False) else [b.name]
    in_a, in_b = _files_in(a), _files_in(b)
    # The assets have just been compared, byte for byte.
    compared = {it for it in in_a & in_b if _is_asset(it, old) and _is_asset(it, new)}
    rest = [it for it in (in_a | in_b) - compared if (a / it).is_file() or (b / it).is_file()]
    _, changed, unmatched = filecmp.cmpfiles(a, b, rest, shallow=False)
    return sorted(changed + unmatched)


def _files_in(folder: Path) -> set[str]:
    """Return the relative path of each file that is neither hidden nor in a hidden folder."""
    found = set[str]()
    for place, folders, files in os.walk(folder):
        folders[:] = (name for name in folders if not name.startswith("."))
        start = "".join(f"{step}/" for step in Path(place).relative_to(folder).parts)
        found.update(start + name for name in files if not name.startswith("."))
    return found


def _is_asset(name: str, opened: Opened) -> bool:
    return name in opened.project.assets or fold_path(name) in opened.project.assets
