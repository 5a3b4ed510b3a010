"""Running git, and setting up its merge driver and hooks."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from formats.errors import FormatError
from formats.io.files import read_file, reporting_os_errors, write_files
from formats.registry import native_format

_DRIVER = "sectorsmith"
_ATTRIBUTES = (
    f"*.json text eol=lf merge={_DRIVER}",
    "*.recording text eol=lf",
    "/assets/** binary",
    # A module's scripts and lists merge by lines, and keep their line ends.
    *(f"/assets/**/*.{ending} diff merge" for ending in ("txt", "c", "h")),
)
_HOOK_START = "#!/bin/sh\n# Written by `sectorsmith merge --set-up`.\n"
_HOOKS = {
    "pre-merge-commit": "{merge} --check",
    # A merge that git has stopped or squashed is committed like any other change.
    "pre-commit": "if git rev-parse -q --verify MERGE_HEAD >/dev/null"
    ' || [ -f "$(git rev-parse --git-path SQUASH_MSG)" ]; then {merge} --check; fi',
    "post-rewrite": 'if [ "$1" = rebase ]; then {merge} --check-rebase; fi',
}


def set_up_git(project: Path) -> list[str]:
    """Set up merging in the project's clone, and return what to tell the user.

    The attributes are for the team, and are committed. The driver and hooks are for this clone.
    """
    index = native_format().index_name
    if not (project / index).is_file():
        raise FormatError(project, f"is not a project's folder: it has no {index}")
    if run_git(project, "rev-parse", "--git-dir").returncode:
        raise FormatError(project, "is not in a git repository; run `git init` there first")
    # -P keeps Python from importing code that lies in the repository.
    command = f"{shlex.quote(Path(sys.executable).as_posix())} -P -m editor merge"
    settings = {"name": "Sectorsmith", "driver": f"{command} --marker-size %L -- %O %A %B %P"}
    for key, value in settings.items():
        git_output(project, "config", "--local", f"merge.{_DRIVER}.{key}", value)
    path = project / ".gitattributes"
    lines = read_file(path).splitlines() if path.is_file() else []
    if missing := [line.encode() for line in _ATTRIBUTES if line.encode() not in lines]:
        write_files({path: b"\n".join([*lines, *missing, b""])})
    return [
        "Git now merges this project with Sectorsmith. Commit its .gitattributes. "
        "Everyone on the team does this once in their own clone.",
        *_install_hooks(project, command),
    ]


def _install_hooks(project: Path, command: str) -> list[str]:
    """Write the hooks, and return a sentence for each that is somebody else's and is left alone."""
    folder, own = (
        (project / git_output(project, "rev-parse", *what).strip()).resolve()
        for what in (["--git-path", "hooks"], ["--git-common-dir"])
    )
    advice = []
    for name, template in _HOOKS.items():
        hook, line = folder / name, template.format(merge=command)
        is_free = not os.path.lexists(hook) or (
            hook.is_file() and read_file(hook).startswith(_HOOK_START.encode())
        )
        if is_free and folder.is_relative_to(own):
            with reporting_os_errors(hook, "written"):
                folder.mkdir(exist_ok=True)
                hook.write_bytes(os.fsencode(f"{_HOOK_START}{line}\n"))
                hook.chmod(0o755)
        else:
            advice.append(f"To have merges checked too, add this line to {hook}: {line} || exit")
    return advice


def git_output(folder: Path, *arguments: str, **environment: str) -> str:
    """Return what git prints, or raise `FormatError` if it fails."""
    if (done := run_git(folder, *arguments, **environment)).returncode:
        raise FormatError(folder, f"git says: {done.stderr.decode(errors='replace').strip()}")
    return os.fsdecode(done.stdout)


def run_git(
    folder: Path, *arguments: str, **environment: str
) -> subprocess.CompletedProcess[bytes]:
    command, variables = ["git", *arguments], os.environ | environment
    try:
        return subprocess.run(command, cwd=folder, env=variables, capture_output=True, check=False)
    except OSError as error:
        raise FormatError("git", f"cannot be run ({error.strerror}). Is it installed?") from error
