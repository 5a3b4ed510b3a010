"""Scripts on the command line: their errors, their limits, and recordings that need them."""

import pytest
from msgspec.structs import replace

from editor import api
from editor.runs.descriptions import compatibility_of
from editor.runs.pool import play_all
from editor.runs.verdicts import Outcome, run_as_test
from engine.model.art import Asset
from engine.model.recording import Setup
from samples.workshop.recordings import hold, with_recording
from tests.small import SMALL_STREET, small

UPDATE = "data/scripts/update.c"
FAILS_ON_TICK_5 = """void inner() {
    void list = array(1);
    free(list);
    get(list, 0);
}
void main() {
    int ticks = getglobalvar("ticks");
    if (ticks == 5) inner();
    setglobalvar("ticks", ticks == NULL() ? 1 : ticks + 1);
}
"""
CALLS = [f"in inner at {UPDATE}, line 4", f"in main at {UPDATE}, line 8"]


def with_script(project, code):
    return replace(project, assets=project.assets.put(Asset.from_bytes(UPDATE, code.encode())))


@pytest.fixture
def module(cli, tmp_path):
    """Gives the small street as a module that has this update.c."""

    def write(code):
        cli("convert", SMALL_STREET, tmp_path / "game", "--to", "openbor")
        script = tmp_path / "game" / UPDATE
        script.parent.mkdir(exist_ok=True)
        script.write_text(code, encoding="utf-8")
        return tmp_path / "game"

    return write


def test_run_prints_a_script_errors_place_and_call_stack(cli, module):
    status, output, errors = cli("run", module(FAILS_ON_TICK_5), "--ticks", 20)
    first, *calls = errors.splitlines()
    assert (status, output) == (1, "")
    assert first.startswith(f"sectorsmith: {UPDATE}, line 4: ")
    assert [line.strip() for line in calls] == CALLS


@pytest.mark.parametrize(
    ("body", "words"),
    [
        pytest.param("while (1) {}", "is a loop endless?", marks=pytest.mark.long),
        ("while (1) array(100000);", "MB of memory"),
        ("main();", f"in main at {UPDATE}, line 2 (100 times)"),
    ],
)
def test_run_stops_a_runaway_script(cli, module, body, words):
    status, _, errors = cli("run", module(f"void main() {{\n{body}\n}}"), "--ticks", 20)
    assert status == 1
    assert f"{UPDATE}, line 2" in errors and words in errors


def test_a_built_in_that_we_lack_is_listed_and_stops_nothing(cli, module):
    folder = module('void main() {\nplaywebm("intro.webm");\n}')
    assert f"{UPDATE}, line 2: Sectorsmith lacks the built-in playwebm" in cli("check", folder)[1]
    status, _, errors = cli("run", folder, "--ticks", 20)
    assert status == 0 and f"{UPDATE}, line 2: Sectorsmith lacks the built-in playwebm" in errors


@pytest.mark.parametrize(
    ("call", "meant"),
    [
        ('getentityproperty(NULL(), "helth")', "health"),
        ('openborconstant("ani_idel")', "ANI_IDLE"),
        ('openborconstant("TYPE_ENEMI")', "TYPE_ENEMY"),
        ('openborvariant("elapsd_time")', "elapsed_time"),
    ],
)
def test_check_suggests_the_name_that_was_meant(cli, module, call, meant):
    assert f"did you mean {meant}?" in cli("check", module(f"void main() {{ {call}; }}"))[1]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("\ufeffvoid main() {}", f"{UPDATE}, line 1: OpenBOR cannot load a script that has a byte"),
        ("void mian() {}", f"{UPDATE}: this script has no function main"),
        ("void main() {}\n#ifdef DEBUG\nvoid f() {}", f"{UPDATE}, line 2: #ifdef has no #endif"),
    ],
)
def test_check_fails_a_script_that_openbor_would_stop_or_hang_on(cli, module, code, words):
    status, output, _ = cli("check", module(code))
    assert status == 1 and words in output


def test_the_api_raises_its_own_error_for_a_scripts(module):
    run = api.load(module(FAILS_ON_TICK_5)).run()
    with pytest.raises(api.Error, match=f"{UPDATE}, line 4: .*; {CALLS[0]}; {CALLS[1]}"):
        run.hold(20)


def test_a_run_reads_nothing_outside_the_module_and_writes_nothing(cli, module, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("secret\n")
    paths = ("../secret.txt", "data/../../secret.txt", secret.as_posix(), "data/link.txt")
    reads = "".join(f'if (openfilestream("{it}") != -1) main();' for it in paths)
    writes = "".join(f'savefilestream(out, "{it}");' for it in (*paths, "new.txt", UPDATE))
    stream = 'int out = createfilestream(); filestreamappend(out, "changed", 1);'
    folder = module(f"void main() {{ {reads} {stream} {writes} closefilestream(out); }}")
    (folder / "data/link.txt").symlink_to(secret)

    def files():
        return {it: it.read_bytes() for it in tmp_path.rglob("*") if it.is_file()}

    before = files()
    assert cli("run", folder, "--ticks", 5)[0] == 0
    assert files() == before
    # The same test of a file inside the module does end in endless calls.
    (folder / UPDATE).write_text(
        'void main() { if (openfilestream("data/models.txt") != -1) main(); }'
    )
    assert cli("run", folder, "--ticks", 5)[0] == 1


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.long)])
def test_a_recording_fails_with_its_scripts_error_in_any_process(jobs):
    project = with_script(small("street"), FAILS_ON_TICK_5)
    recordings = [*project.recordings] * 2
    for verdict in play_all(run_as_test, project, recordings, jobs=jobs):
        assert verdict.outcome is Outcome.CRASHED
        assert verdict.message.startswith(f"Script error at tick 5: {UPDATE}, line 4: ")
        assert verdict.details.splitlines() == CALLS


def test_a_recording_notices_that_a_script_has_changed():
    project = with_script(small("street"), "void main() {\r\n}")
    project = with_recording(project, "Waits", Setup("street", players=("ada",)), [hold(9)])
    changes = [
        compatibility_of(with_script(project, code), project.recordings["waits"]).change
        for code in ("void main() {\n}", "void main() { log(1); }")
    ]
    assert changes == ["", "Its objects have changed since it was recorded."]
