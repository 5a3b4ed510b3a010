"""`check` fails a module only for what stops the real engine."""

import json

import pytest

from tests.formats.openbor.modules import CRATE, HERO, YARD, write_module

FRAME = "frame data/s.png\n"


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"yard.txt": YARD + "spawn Hero\nmap 2\nat 0\n"}, 0),
        ({"hero.txt": HERO + "spede 5\n"}, 0),
        ({"hero.txt": HERO + "sound data/gone.wav\n" + FRAME}, 0),
        ({"hero.txt": HERO + "anim jump\nlandframe 4\n" + FRAME}, 0),
        ({"hero.txt": HERO + "frame data/gone.png\n"}, 1),
        ({"hero.txt": HERO + "anim jmup\n" + FRAME}, 1),
        ({"yard.txt": YARD + "spawn Nobody\nat 0\n"}, 1),
    ],
)
def test_what_the_engine_runs_with_is_a_warning(tmp_path, cli, files, status):
    root = write_module(tmp_path, files)
    found, said, _ = cli("check", root)
    assert (found, "(warning)" in said) == (status, not status)
    assert cli("check", root, "--strict")[0] == 1
    listed = json.loads(cli("check", root, "--json")[1])["problems"]
    assert {it["severity"] for it in listed} == {"error" if status else "warning"}


def test_a_models_problem_has_its_line_and_is_an_error_in_a_project(tmp_path, cli):
    root = write_module(tmp_path, {"hero.txt": HERO + "anim attack1\n" + FRAME})
    status, said, _ = cli("check", root)
    line = len(HERO.splitlines()) + 1
    assert (status, said.partition(": ")[0]) == (0, f"data/hero.txt, line {line}")
    cli("convert", root, tmp_path / "project")
    assert cli("check", tmp_path / "project")[0] == 1


@pytest.mark.parametrize(("spawns", "status"), [("", 0), ("spawn Crate\nat 0\n", 1)])
def test_a_model_that_is_never_loaded_has_only_warnings(tmp_path, cli, spawns, status):
    files = {
        "models.txt": "load Hero data/hero.txt\nknow Crate data/crate.txt\n",
        "crate.txt": CRATE + "frame data/gone.png\n",
        "yard.txt": YARD + spawns,
    }
    assert cli("check", write_module(tmp_path, files))[0] == status
