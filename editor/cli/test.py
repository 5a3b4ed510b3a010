"""sectorsmith test: replay a project's recordings as tests."""

import argparse
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from pathlib import Path

from editor.cli.arguments import EXIT_FOUND, EXIT_OK, EXIT_UNUSABLE, UsageError, add_path, at_least
from editor.locations import open_location
from editor.runs.descriptions import describe_time
from editor.runs.junit import Case, junit_report
from editor.runs.pool import play_all
from editor.runs.verdicts import Outcome, Verdict, run_as_test
from editor.terminal import print_error, print_lines, terminal_progress
from engine.model.project import Project
from engine.model.recording import Recording, Remark
from formats.errors import FormatError
from formats.io.files import write_files
from formats.outputs import require_same_kind, require_separate
from formats.recordings.folder import file_name
from formats.source import Source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add = parser.add_argument
    add("--junit", metavar="FILE", type=Path, help="write the results here too, as JUnit XML")
    add(
        "--jobs",
        metavar="N",
        type=at_least(1),
        default=0,
        help="number of processes (default: one per core)",
    )


def main(options: argparse.Namespace) -> int:
    with terminal_progress() as progress:
        project, source = open_location(options.path, progress)
        if options.junit:
            require_separate(options.junit, source)
            require_same_kind(options.junit, ".xml")
        recordings = project.recordings.by_id()
        try:
            verdicts = play_all(run_as_test, project, recordings, progress, options.jobs)
        except BrokenExecutor as error:
            raise UsageError("a process was ended from outside. Try again with --jobs 1") from error
    cases = [
        *map(_case, [project] * len(recordings), recordings, verdicts),
        *_unreadable_cases(source),
    ]
    for case in cases:
        _print_case(case)
    counts = Counter(case.verdict.outcome for case in cases)
    summary = ", ".join(f"{counts[it]} {it}" for it in Outcome if counts[it])
    print_lines(f"{summary}." if cases else f"{project.name} has no recordings.")
    if options.junit:
        write_files({options.junit: junit_report(project.name, cases)})
    if counts[Outcome.UNPLAYABLE]:
        return EXIT_UNUSABLE
    return EXIT_OK if counts[Outcome.PASSED] == len(cases) else EXIT_FOUND


def _case(project: Project, recording: Recording, verdict: Verdict) -> Case:
    setup = recording.setup
    level = project.levels.get(setup.level) or project.stages.get(setup.level)
    notes = [
        f"Note at {describe_time(project, setup, mark.tick)}: {mark.text}"
        for mark in recording.marks
        if isinstance(mark, Remark)
    ]
    return Case(
        recording.name, level.name if level else setup.level, file_name(recording), verdict, notes
    )


def _unreadable_cases(source: Source | None) -> Iterator[Case]:
    """Yield an unplayable case for each file that could not be read, recording or not."""
    for each in source.unread if source else ():
        message = str(FormatError(each.file, each.cause, each.line))
        yield Case(each.file, "Files", each.file, Verdict(Outcome.UNPLAYABLE, message))


def _print_case(case: Case) -> None:
    verdict = case.verdict
    if verdict.outcome is Outcome.UNPLAYABLE:
        where = "" if case.name == case.file else f"{case.file}: "
        print_error(f"sectorsmith: {where}{verdict.message}")
    elif verdict.outcome is Outcome.PASSED:
        print_lines(f"passed  {case.name}{'' if verdict.met else ' (it expects nothing)'}")
    else:
        print_lines(f"{verdict.outcome.upper():8}{case.name} ({case.file})")
        for line in (verdict.message, *case.notes, *verdict.details.splitlines()):
            print_lines(f"        {line}")
