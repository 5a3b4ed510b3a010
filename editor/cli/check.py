"""sectorsmith check: list a document's problems."""

import argparse
import json

from editor.checks.problem import Problem
from editor.checks.runner import problems_in
from editor.checks.unreadable_art import decode_on_all_cores
from editor.checks.unsimulated import unsimulated_in_project
from editor.cli.arguments import EXIT_FOUND, EXIT_OK, add_json, add_path
from editor.gc_tuning import garbage_collection_paused
from editor.locations import open_location
from editor.terminal import print_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_json(parser)
    parser.add_argument("--strict", action="store_true", help="exit with 1 for warnings too")


def main(options: argparse.Namespace) -> int:
    with garbage_collection_paused():
        opened = open_location(options.path)
        decode_on_all_cores(*opened)
        problems = list(filter(None, problems_in(*opened)))
    lacks = [it.message for it in unsimulated_in_project(*opened)]
    if options.json:
        listed = {"not_simulated": lacks} if lacks else {}
        print(json.dumps({"problems": [*map(_as_json, problems)], **listed}, indent=2))
    else:
        print_lines(*[*map(_line, problems)] or ["No problems."])
        if lacks:
            print_lines("", "Not simulated:", *(f"  {it}" for it in lacks))
    return EXIT_FOUND if any(options.strict or not it.is_warning for it in problems) else EXIT_OK


def _line(problem: Problem) -> str:
    return f"{problem.message} (warning)" if problem.is_warning else problem.message


def _as_json(problem: Problem) -> dict[str, object]:
    where = {
        k: v if isinstance(v, str | int) else sorted(v)
        for k, v in problem.where._asdict().items()
        if v
    }
    return {
        "message": problem.message,
        **where,
        "fix": problem.fix.label if problem.fix else None,
        "severity": "warning" if problem.is_warning else "error",
    }
