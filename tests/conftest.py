import os
from pathlib import Path

import pytest
from hypothesis import settings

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
    from samples import load_sample

    return load_sample("tomb")


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process, and gives its status, output and errors."""
    from editor.cli.main import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
