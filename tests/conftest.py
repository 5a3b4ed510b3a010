import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from editor.version import is_engine_compiled
from tests.small import small

# .ci/run sets this to xcb for its run in a real window.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")

SHARED = Path(os.environ.get("SECTORSMITH_SHARED") or Path(__file__).parents[2] / "shared")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's levels and modules, which cannot be part of the repository."""
    if not SHARED.is_dir():
        pytest.skip(f"no real game files: {SHARED} does not exist (set SECTORSMITH_SHARED)")
    return SHARED


@pytest.fixture(scope="session")
def tomb():
    return small("tomb")


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process, and gives its status, output and errors."""
    from editor.cli.main import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def opengl():
    """Linux can always have it, by Mesa. A virtual Mac or Windows machine often cannot."""
    from editor.render import offscreen

    if sys.platform != "linux" and (obstacle := offscreen.opengl_disabled_reason()):
        pytest.skip(obstacle)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_collection_modifyitems(items):
    other = "uncompiled" if is_engine_compiled() else "compiled"
    items[:] = [item for item in items if not item.get_closest_marker(other)]


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and --no-skips was given.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def mock_game(tmp_path, monkeypatch):
    """A program in a game folder of its own. Each start adds its folder and arguments to a log."""
    if sys.platform == "win32":
        pytest.skip("the mock program is a shell script")
    for name in ("scratch", "game/cfg", "game/shaders"):
        (tmp_path / name).mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    for name in ("cfg/TR1X.json5", "cfg/TR1X_gameflow.json5", "shaders/3d.glsl"):
        (tmp_path / "game" / name).write_text("the user's own")
    program = tmp_path / "game/program"
    program.write_text(
        f'#!/bin/sh\necho log > log.txt\necho "$PWD|$*" >> "{tmp_path}/starts"\n'
        '[ -z "$MOCK_LOG" ] || { mkdir -p Logs; echo log > "$MOCK_LOG"; }\n'
        'exit "${MOCK_STATUS:-0}"\n'
    )
    program.chmod(0o755)
    return program
