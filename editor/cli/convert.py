"""sectorsmith convert: export a document in any format."""

import argparse
from pathlib import Path

from msgspec.structs import replace

from editor.cli.arguments import EXIT_OK, UsageError, add_level, add_path
from editor.gc_tuning import garbage_collection_paused
from editor.locations import Opened, open_location
from editor.lookup import export_job_for, level_named
from editor.terminal import print_lines, terminal_progress
from engine.model.base import Table
from formats.exporter import Exporter, ExportJob
from formats.outputs import export
from formats.registry import exporter_for, exporters


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path(parser, "SRC")
    parser.add_argument("destination", metavar="DST", type=Path)
    add_level(parser)
    parser.add_argument("--object", metavar="O", help="for glTF: this object, instead of a level")
    parser.add_argument(
        "--to",
        choices=[exporter.id for exporter in exporters()],
        help="the format (default: by DST's extension and SRC's game; with none, a project)",
    )
    parser.add_argument(
        "--rebuild-nav", action="store_true", help="rebuild boxes and zones from the sectors"
    )
    parser.add_argument(
        "--allow-hang", action="store_true", help="write a level that would hang or crash the game"
    )


def main(options: argparse.Namespace) -> int:
    destination: Path = options.destination.absolute()
    exporter = exporters()[options.to] if options.to else exporter_for(destination)
    if exporter is None:
        raise UsageError(f"the ending of {destination.name} names no format; choose one with --to")
    with garbage_collection_paused():
        opened = open_location(options.path)
    if not options.to:
        exporter = exporter_for(destination, opened.project) or exporter
    job = _export_job(options, opened, exporter)._replace(allow_hang=options.allow_hang)
    if reason := exporter.disabled_reason(job):
        possible = " or ".join(each.id for each in exporters() if not each.disabled_reason(job))
        raise UsageError(
            f"{options.path} can be written as {possible}, but not as {exporter.id}. {reason}"
        )
    for loss in exporter.review(job):
        print_lines(loss)
    with terminal_progress() as progress:
        export(exporter, job, destination, progress)
    return EXIT_OK


def _export_job(options: argparse.Namespace, opened: Opened, exporter: Exporter) -> ExportJob:
    project, source = opened
    if options.rebuild_nav:
        levels = Table(replace(level, navigation=None) for level in project.levels)
        project = replace(project, levels=levels)
    job = export_job_for(Opened(project, source), exporter, options.level, options.object)
    if job.project is not project and not options.level:
        print_lines(f"Only {level_named(project, None).name} is written. --level chooses another.")
    return job
