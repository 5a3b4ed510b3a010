"""The compiled engine against the same source uncompiled, on every trace's scenario."""

import csv
import hashlib
import io
import json
import os
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from editor.cli.main import main
from editor.version import is_engine_compiled

ROOT = Path(__file__).parents[2]


def scenarios(shared):
    """The arguments of `sectorsmith run` for each, and the options that it writes traces with."""
    for path in sorted(shared.glob("tr1/traces*/*.json")):
        name = json.loads(path.read_text())["level"]
        level = next(it for it in (path.parent, shared / "tr1") if (it / "levels" / name).exists())
        yield [level / "levels" / name, "--scenario", path], ("--trace", "--item-trace")
    for index in sorted((ROOT / "tests/engine/brawler/traces").glob("*/index.csv")):
        for row in csv.DictReader(index.read_text().splitlines()):
            options = ["--level", row["level"], "--ticks", row["ticks"]]
            if row.get("player"):
                options = ["--scenario", index.parent / f"{row['scenario']}.json"]
            rules = "openbor-2011" if index.parent.name == "2011" else "openbor-4"
            yield [index.parent / "module", "--rules", rules, *options], ("--trace",)
    for path in sorted(shared.glob("openbor/game/traces-*/*.json")):
        yield [path.parent / "module", "--scenario", path], ("--trace",)


def digests(shared):
    with tempfile.TemporaryDirectory() as folder:
        for number, (arguments, options) in enumerate(scenarios(Path(shared))):
            traces = {option: Path(folder, f"{number}{option}.csv") for option in options}
            with redirect_stdout(io.StringIO()):
                words = [*arguments, *(word for pair in traces.items() for word in pair)]
                assert main(["run", *map(str, words)]) == 0
            written = b"".join(path.read_bytes() for path in traces.values())
            yield f"{arguments[-1]} {hashlib.sha256(written).hexdigest()}"


@pytest.mark.compiled
def test_every_trace_is_the_same_byte_for_byte(shared):
    script = (
        "from tests.engine.test_compiled import *; assert not is_engine_compiled();"
        "print(*digests(sys.argv[1]), sep='\\n')"
    )
    environment = os.environ | {"PYTHONPATH": ""}
    with subprocess.Popen(
        [sys.executable, "-c", script, shared], cwd=ROOT, env=environment, stdout=subprocess.PIPE
    ) as uncompiled:
        assert is_engine_compiled()
        here = list(digests(shared))
        assert uncompiled.communicate()[0].decode().splitlines() == here
    assert len(here) > 100
