"""A pak has the players that a level needs, and no leftovers."""

import pytest

from formats.openbor.pak import Pak
from formats.opening import open_path
from tests.formats.openbor.modules import CRATE, HERO, write_module
from tests.formats.openbor.test_packing import USUAL, packed

LEFTOVERS = [
    *("credentials.json", "hero - Copy.txt", "hero_backup.txt", "hero.txt.BASE.123.txt"),
    *("old/boss.txt", "yard.tmx", "Copy of yard.txt", "s (2).png", "LICENSE"),
]


def test_copies_and_other_kinds_of_file_are_left_out_and_listed(tmp_path):
    alike = {"gold.txt", "oldman/walk.png", "copycat.txt"}
    names, said = packed(write_module(tmp_path, dict.fromkeys([*LEFTOVERS, *alike], CRATE)))
    assert names == USUAL | alike
    assert [name for name in LEFTOVERS if f"data/{name}" not in said] == []


def test_a_text_that_is_no_game_file_is_packed_only_if_it_may_be_read(tmp_path):
    read = {"story.txt", "talk/1.txt", "lifebar.txt"}
    files = dict.fromkeys([*read, "publisher's offer.txt"], "They offer 5,000.\n")
    files["a.c"] = 'void main() { f("data/story.txt"); f("data/talk/" + n); }'
    names, said = packed(write_module(tmp_path, files))
    assert names == USUAL | read | {"a.c"}
    assert said == "Left out, as texts that nothing names: data/publisher's offer.txt."


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ('f("data/old/boss.txt")', "old/boss.txt"),
        ('f("data/old/" + n)', "old/boss.txt"),
        ('void stem = "data/yard"; f(stem + ending)', "yard.tmx"),
        ('f("data/" + n + ".tmx")', "yard.tmx"),
    ],
)
def test_a_leftover_that_a_script_could_name_is_packed(tmp_path, code, name):
    files = dict.fromkeys(LEFTOVERS, "x") | {"a.c": f"void main() {{ {code}; }}"}
    assert packed(write_module(tmp_path, files))[0] == USUAL | {"a.c", name}


@pytest.mark.parametrize(
    ("select", "expected"),
    [
        ("", ["load hero", "know twin", "know boss"]),
        ("allowselect Hero Twin", ["load hero", "load twin"]),
    ],
)
def test_one_level_has_the_players_that_are_only_known(tmp_path, select, expected):
    models = ("hero", "twin", "boss")
    files = {f"{name}.txt": HERO.replace("Hero", name) for name in models}
    files["models.txt"] = "".join(f"know {name} data/{name}.txt\n" for name in models)
    packed(write_module(tmp_path, files | {"select.txt": select}), "data/yard.txt")
    lines = Pak(tmp_path / "game.pak").read("data/models.txt").decode().splitlines()
    assert [line.rpartition(" ")[0] for line in lines] == expected
    assert len(open_path(tmp_path / "game.pak").project.objects) == len(expected)


@pytest.mark.parametrize(
    ("given", "expected"),
    [("_ _", "hero hero"), ("", "hero"), ("Twin _", "Twin hero"), ("Twin", "Twin")],
)
def test_one_level_does_not_start_with_a_placeholder_player(tmp_path, given, expected):
    files = {
        "models.txt": "load _ data/_.txt\nload Hero data/hero.txt\nload Twin data/twin.txt\n",
        "_.txt": "name _\ntype player\nanim spawn\nframe none\n",
        "twin.txt": HERO.replace("Hero", "Twin"),
        "levels.txt": f"set one\nskipselect {given}\nfile data/yard.txt\n",
    }
    packed(write_module(tmp_path, files), "data/yard.txt")
    line = Pak(tmp_path / "game.pak").read("data/levels.txt").decode().splitlines()[1]
    assert line.split() == ["skipselect", *expected.split()]
