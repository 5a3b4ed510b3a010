"""Finding a path's format, and importing no more formats than that takes."""

import subprocess
import sys

import pytest

from formats.registry import exporter_for, format_of, game_exporter, native_format, room_format
from tests.small import FOLDER, SMALL_TOMB, small


def test_a_path_is_opened_by_its_own_format(tmp_path):
    assert format_of(SMALL_TOMB) is format_of(SMALL_TOMB / "project.json") is native_format()
    assert format_of(FOLDER / "level.phd") is room_format()
    assert format_of(tmp_path) is None


@pytest.mark.parametrize(
    ("name", "wanted"), [("a", "project"), ("a.PHD", "tr1"), ("a.pak", "pak"), ("a.glb", "gltf")]
)
def test_an_ending_chooses_the_exporter(tmp_path, name, wanted):
    assert exporter_for(tmp_path / name).id == wanted


def test_a_project_is_bound_for_its_own_game():
    assert [game_exporter(small(name)).id for name in ("tomb", "street")] == ["tr1", "pak"]


def test_opening_a_project_imports_no_other_format():
    script = (
        "import pathlib, sys, formats.opening\n"
        "formats.opening.open_path(pathlib.Path(sys.argv[1]))\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, SMALL_TOMB], text=True).split()
    assert "formats.project" in loaded
    assert not {"formats.tr", "formats.openbor", "formats.gltf"} & set(loaded)
