import pytest

from formats.paths import caseless_path, fold_path, fold_paths


@pytest.mark.parametrize(
    ("written", "stored_id"),
    [
        ("Data\\Chars\\ADA.txt", "data/chars/ada.txt"),
        ("./data//chars/../ada.txt", "data/ada.txt"),
        ("data/Cafe\u0301.png", "data/caf\u00e9.png"),
        ("data/Straße.png", "data/straße.png"),
    ],
)
def test_a_path_has_one_stored_id_however_it_is_written(written, stored_id):
    assert fold_path(written) == stored_id


def test_paths_that_differ_only_in_letter_case_are_one_file():
    assert caseless_path("art\\STRASSE.png") == caseless_path("Art/Straße.png")


@pytest.mark.parametrize("odd", ["data/B.png", "a\\B", "a//b", "a/./b", "E\u0301", "a\0b", ""])
def test_paths_fold_together_as_they_do_alone(odd):
    paths = ["Data/A.PNG", odd, "data/c.txt"]
    assert fold_paths(paths) == [fold_path(it) for it in paths]
