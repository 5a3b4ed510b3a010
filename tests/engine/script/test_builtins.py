"""The built-ins that need no World, and the table that a host adds its own to."""

import builtins

import pytest

from engine.model.damage import attack_type_name
from engine.model.fighter_names import names_to_offer
from engine.model.options import GameOptions
from engine.script.builtins.names import OPENBOR_BUILTINS
from engine.script.builtins.standard import LOG_ENTRIES, STANDARD
from engine.script.builtins.table import ByName
from engine.script.errors import ScriptError
from engine.script.numbering import Numbering
from formats.opening import open_path
from tests.engine.script.support import (
    MAIN,
    machine_for,
    project,
    run_file,
    shown_in_main,
    write_module,
)


@pytest.mark.parametrize(
    ("statements", "shown"),
    [
        ("show(trunc(-1.9), round(-0.5), pow(2, 3), sin(450.9), cos(-180));", [-1, -1, 8, 1, -1]),
        ("show(sqrt(100) > 10.01, sqrt(100) < 10.02, rgbcolor(1, 2, 259));", [1, 1, 0x030201]),
        ("show(round(acos(0.5)), round(acos(0.3)), atan(3) == atan(3));", [60, 17, 0]),
        ('show(strleft("abc", 2), strright("abc", 2), strlength("é"));', ["ab", "c", 2]),
        ('show(strinfirst("a.b.c", "."), strinlast("a.b.c", "."));', [".b.c", ".c"]),
        ('show(strinfirst("a", "b"), string_to_int(" -12x"), string_to_float("x"));', [-1, -12, 0]),
        ("show(typeof(a), typeof(1), typeof(1.0), typeof(array(0)), isempty(0));", [0, 1, 2, 5, 0]),
        (
            'setindexedvar(3, 1); setglobalvar("3", 2); show(getglobalvar(3), getindexedvar(9));',
            [1, None],
        ),
        (
            'setlocalvar("n", 1); setscriptvar(0, 1); clearlocalvar(); show(getlocalvar("n"));',
            [None],
        ),
        (
            "a = array(1); set(a, 2, 7); add(a, 0, 5); delete(a, 1); show(size(a), get(a, 2));",
            [3, 7],
        ),
        ('a = array(0); b = array(0); show("" + a == "" + a, "" + a == "" + b);', [1, 0]),
        ("a = array(1); free(a); show(isarray(a)); exit(); show(1);", [0]),
    ],
)
def test_results(statements, shown):
    assert shown_in_main(statements) == shown


def test_a_new_name_in_an_array_follows_the_one_last_used():
    statements = """
        a = array(9); set(a, "x", 1); set(a, "y", 2); set(a, "gone", 0); delete(a, "gone");
        get(a, "x"); set(a, "z", 3);
        reset(a); do { show(key(a), value(a)); } while (next(a)); show(size(a), islast(a));
    """
    assert shown_in_main(statements) == ["x", 1, "z", 3, "y", 2, 3, 1]


def test_a_freed_array_cannot_be_used():
    with pytest.raises(ScriptError, match="get: the array has been freed"):
        shown_in_main("a = array(1); free(a); get(a, 0);")


def test_a_script_can_load_and_run_another():
    other = """
        void oncreate() { show("new"); }
        void main() { show("run"); }
        void ondestroy() { show("end"); }
    """
    statements = (
        'a = allocscript(); loadscript(a, "B.c"); compilescript(a); executescript(a); free(a);'
    )
    assert shown_in_main(statements, {"b.c": other}) == ["new", "run", "end"]


def test_the_log_keeps_the_latest_entries():
    machine, _ = machine_for(
        project({MAIN: "void main() { int i; for (i = 0; i < 900; i++) log(i); }"})
    )
    run_file(machine)
    assert (len(machine.log), machine.log[-1]) == (LOG_ENTRIES, "899")


def test_a_stream_is_read_by_lines_and_words():
    statements = """
        a = openfilestream("Data/Table.txt"); filestreamnextline(a);
        show(getfilestreamline(a), getfilestreamargument(a, 1, "float"));
        setfilestreamposition(a, 0); show(getfilestreamargument(a, 1, "int"));
    """
    assert shown_in_main(statements, {"data/table.txt": "a 12\r\n\r\nb\t0.5"}) == [
        "b\t0.5",
        0.5,
        12,
    ]


def test_a_script_reads_nothing_outside_its_module_and_writes_nothing(tmp_path, monkeypatch):
    secret = tmp_path / "secret.txt"
    secret.write_text("#define SECRET 1\n")
    paths = ["../secret.txt", "data/../../secret.txt", secret.as_posix(), "data/link.txt"]
    reads = "".join(f'show(openfilestream("{it}"), openfilestream("{it}", 1));' for it in paths)
    writes = "".join(
        f'savefilestream(out, "{it}"); savefilestream(out, "new", "{it}");' for it in paths
    )
    script = f"""void main() {{
        {reads}
        int out = createfilestream(); filestreamappend(out, "changed", 1); {writes}
        savefilestream(out, "{MAIN}");
        show(getfilestreamline(openfilestream("../secret.txt", 1)));
    }}"""
    includes = {f"data/scripts/{n}.c": f'#include "{path}"' for n, path in enumerate(paths)}
    folder = write_module(tmp_path / "module", {MAIN: script, **includes})
    (folder / "data/link.txt").symlink_to(secret)
    monkeypatch.chdir(folder)
    machine, shown = machine_for(open_path(folder).project)
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    run_file(machine)
    for path in includes:
        with pytest.raises(ScriptError, match=r"is missing|cannot be read"):
            run_file(machine, path)

    assert shown == [-1] * 8 + ["changed "]
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before


@pytest.mark.parametrize("name", ["eval", "open", "__import__", "getattr"])
def test_pythons_own_functions_are_out_of_reach(name):
    assert hasattr(builtins, name)
    with pytest.raises(ScriptError, match="there is no function"):
        shown_in_main(f'{name}("os");')


def test_what_we_lack_gives_null_and_is_noted_once_with_its_place():
    script = """void main() {
        char name = "Seal";
        show(playwebm(show(1)), openborconstant("nothing"));
        show(read("X"), read("other"), read(name), read(strleft("xy", 1)));
    }"""
    read = ByName("property", 0, {"x": lambda machine, args: 5})
    machine, shown = machine_for(project({MAIN: script}), read=read)
    run_file(machine)
    assert shown == [1, None, None, 5, None, None, 5]
    assert {what: place.line for what, place in machine.unsupported.places.items()} == {
        "the built-in playwebm": 3,
        "the constant NOTHING": 3,
        "the property other": 4,
        "the property seal": 4,
    }


def test_every_standard_built_in_is_one_of_openbors():
    assert len(OPENBOR_BUILTINS) == 242
    assert STANDARD.entries.keys() <= OPENBOR_BUILTINS


@pytest.mark.parametrize(
    ("name", "value"),
    {
        "ANI_IDLE": 1,
        "ani_attack1": 9,
        "ANI_DIE": 30,
        "ANI_PICK": 31,
        "ANI_SELECT": 65,
        "ANI_BURNPAIN": 40,
        "ANI_FOLLOW4": 92,
        "ANI_BACKSHOCKDIE": 208,
        "ANI_LOSE": 251,
        "ANI_FREESPECIAL9": 252,
        "ANI_FOLLOW5": 254,
        "ANI_PAIN11": 265,
        "ATK_NORMAL11": 33,
        "ATK_NORMAL": 0,
        "ATK_NORMAL5": 9,
        "ATK_BURN": 5,
        "ATK_TIMEOVER": 23,
        "TYPE_ENEMY": 8,
        "FLAG_JUMP": 256,
        "VT_STR": 6,
        "LEVEL_PROP_NAME": 39,
        "PLAYER_MIN_Z": 160,
    }.items(),
)
def test_constants_have_openbors_values(name, value):
    options = GameOptions(max_freespecials=10, max_follows=6, max_attack_types=12)
    assert Numbering(options).constant(name) == value


def test_names_of_animations_and_attack_types_go_to_numbers_and_back():
    numbering = Numbering(GameOptions(max_idles=2, max_attacks=6, max_attack_types=12))
    names = names_to_offer([]) - {"special3"} | {"idle2", "attack6", "attack70", "fall12", "rise90"}
    assert {numbering.animation_name(numbering.animation_number(it)) for it in names} == names
    assert (numbering.animation_number("stroll"), numbering.animation_name(5000)) == (-1, "")
    kinds = ["normal", "attack2", "attack10", "attack11", "burn", "steal", "pit", "itembox"]
    names = ["NORMAL", "NORMAL2", "NORMAL10", "NORMAL11", "BURN", "STEAL", "PIT", "ITEM"]
    assert [attack_type_name(numbering.constant(f"ATK_{it}")) for it in names] == kinds
