"""Imported art keeps its background and its origin, and a module's own files are not copied."""

import shutil
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.edits.objects.art import read_sprite_frame
from formats.opening import open_path
from formats.sprites.sounds import is_playable_wav
from tests.drawings import save_tone
from tests.formats.sprites.test_aseprite import export
from tests.formats.sprites.test_pictures import BLUE, MAGENTA, square
from tests.journeys.test_objects_and_art import drop, type_in


def named(name):
    def answer(dialog):
        type_in(dialog.name.lineEdit(), name)
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    return answer


def art_files(module):
    return {path for path in (module / "data").rglob("*.*") if path.suffix != ".txt"}


def test_the_dialog_names_the_key_and_offers_the_others(launch, module, tmp_path):
    def answer(dialog):
        offered = [dialog.key.itemText(row) for row in range(dialog.key.count())]
        assert offered == ["Palette index 0", "The colour #ff00ff", "As in the file"]
        named("sleep")(dialog)

    paths = [tmp_path / f"hop{number}.png" for number in range(2)]
    for path, start in zip(paths, (0, 4), strict=True):
        square(start, (MAGENTA, BLUE)).save(path)
    user = launch(module)
    user.pick("Thug")
    with user.answering(answer):
        drop(user, *paths)
    frames = user.document.animation.frames
    cels = [read_sprite_frame(user.project, user.document.object, it.picture) for it in frames]
    assert [cel.mask.sum() for cel in cels] == [36, 36]


def test_a_sheets_pivot_replaces_the_offsets_of_an_earlier_import(launch, tmp_path):
    def accept(dialog):
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    def offsets():
        frames = (frame for each in user.document.object.animations for frame in each.frames)
        return {(frame.picture.x, frame.picture.y) for frame in frames}

    user = launch()
    user.click_button("Animate")
    with user.answering("Imp", accept):
        drop(user, export(tmp_path, split=True, trim=True))
    assert offsets() == {(8, 12)}
    key = {"frame": 0, "bounds": {"x": 1, "y": 1}, "pivot": {"x": 2, "y": 14}}
    with user.answering(accept):
        drop(user, export(tmp_path, slices=[{"keys": [key]}]))
    assert offsets() == {(3, 15)}


@pytest.mark.parametrize("is_new", [False, True], ids=["there on opening", "put there since"])
def test_a_modules_own_files_are_referenced_and_not_copied(launch, module, is_new):
    user = launch(module) if is_new else None
    sprite = open_path(module).project.objects["thug"].animations["idle"].frames[0].picture.image
    folder = (module / sprite).parent
    paths = [Path(shutil.copy(module / sprite, folder / f"Nap{n}.PNG")) for n in (1, 2)]
    save_tone(folder / "snore.wav")
    before, user = art_files(module), user or launch(module)
    user.pick("Thug")
    with user.answering(named("sleep")):
        drop(user, *paths)
    drop(user, folder / "snore.wav")
    user.press("Ctrl+S")
    frames = open_path(module).project.objects["thug"].animations["sleep"].frames
    assert [it.picture.image for it in frames] == [
        it.relative_to(module).as_posix().lower() for it in paths
    ]
    assert [module / it.sound for it in frames[0].commands] == [folder / "snore.wav"]
    assert art_files(module) == before


def test_a_modules_own_files_are_converted_if_openbor_cannot_load_them(launch, module):
    Image.new("RGBA", (8, 8), BLUE).save(picture := module / "data/nap.png")
    sound = save_tone(module / "data/snore.wav", width=3)
    user = launch(module)
    user.pick("Thug")
    with user.answering(named("sleep")):
        drop(user, picture)
    drop(user, sound)
    user.press("Ctrl+S")
    [frame] = open_path(module).project.objects["thug"].animations["sleep"].frames
    with Image.open(module / frame.picture.image) as saved:
        assert saved.mode == "P"
    assert is_playable_wav((module / frame.commands[0].sound).read_bytes())
