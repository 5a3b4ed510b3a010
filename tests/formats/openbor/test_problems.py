"""One mistake in the street, written as a module, is listed as one problem."""

import io
import shutil

import pytest
from PIL import Image

from editor.checks import unreadable_art
from editor.cli.main import main
from formats.openbor.asset_checks import NOT_INDEXED
from formats.openbor.export import export_module
from formats.opening import open_path
from tests.formats.openbor.modules import HERO, write_module
from tests.small import small

THUG, LEVEL = "data/chars/thug.txt", "data/levels/street.txt"
MODELS, LEVELS = "data/models.txt", "data/levels.txt"


@pytest.fixture(scope="module")
def street(tmp_path_factory):
    root = tmp_path_factory.mktemp("modules") / "street"
    export_module(small("street"), root, as_pak=False)
    return root


@pytest.fixture
def root(street, tmp_path):
    return shutil.copytree(street, tmp_path / "street")


def picture(mode, kind):
    stream = io.BytesIO()
    Image.new(mode, (4, 4)).save(stream, kind)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("file", "before", "line", "cause"),
    [
        (THUG, b"\xef\xbb\xbf", 1, "skips this name, because a byte order mark"),
        (MODELS, b"\xef\xbb\xbfnodropen\n", 1, "skips this nodropen"),
        (MODELS, b"nodropspwan\n", 1, "did you mean nodropspawn?"),
        (LEVELS, b"p2life 1 1\nlivs 3\n", 2, "did you mean lives?"),
        (LEVELS, b"z 232 164\n", 1, "the far limit comes first"),
        (THUG, b"dust none dsut\n", 1, "there is no model called dsut"),
        (THUG, b"he\xff\x01lth\n", 1, "he??lth is no command"),
        (THUG, b"throw 2\xc2\xa03 # so\xc2\xa0far\n", 1, "no-break space"),
        (LEVEL, b"spawn thug\nmap 9\nat 0\n", 2, "Thug has no remap 9; it has 2"),
    ],
)
def test_a_wrong_line_is_named(root, file, before, line, cause):
    (root / file).write_bytes(before + (root / file).read_bytes())
    [oddity] = open_path(root).load_warnings
    assert (oddity.file, oddity.line) == (file, line)
    assert cause in oddity.cause


@pytest.mark.parametrize(
    ("file", "change", "cause"),
    [
        (THUG, lambda text: text.decode().encode("utf-16"), "cannot read UTF-16"),
        (LEVEL, lambda text: text.decode().encode("utf-16-be"), "cannot read UTF-16"),
        (THUG, lambda text: text + b"@script\n@end_script\n@script\n", "has no @end_script"),
        (LEVEL, lambda text: text.replace(b"order", b"#order"), "no `order` places a panel"),
        (LEVELS, lambda text: b"set One\n", "names no level"),
    ],
)
def test_a_fault_of_the_whole_file_is_listed_once(root, file, change, cause):
    (root / file).write_bytes(change((root / file).read_bytes()))
    [oddity] = open_path(root).load_warnings
    assert (oddity.file, cause in oddity.cause) == (file, True)


def with_two_bad_sprites(folder):
    frames = "anim walk\nframe data/text.png\nframe data/s.png\nframe data/colour.png\n"
    files = {"hero.txt": HERO + frames, "text.png": "text", "colour.png": picture("RGB", "PNG")}
    return write_module(folder, files)


def test_sprites_are_read_after_opening_and_their_checks_can_be_paused(tmp_path):
    source = open_path(root := with_two_bad_sprites(tmp_path))
    (root / "data/text.png").write_bytes(picture("P", "PNG")[:12])
    next(source.find_load_warnings())
    found = [(it.line, it.object, it.animation, it.cause) for it in source.load_warnings]
    assert found == [
        (10, "hero", "walk", "the sprite data/text.png is cut short"),
        (12, "hero", "walk", f"the sprite data/colour.png {NOT_INDEXED}"),
    ]
    assert len(source.load_warnings) == 2


def test_check_lists_the_sprites_that_openbor_cannot_load(tmp_path, capsys):
    assert main(["check", str(with_two_bad_sprites(tmp_path))]) == 1
    listed = capsys.readouterr().out
    assert "line 10: the sprite data/text.png is not a PNG image" in listed
    assert f"line 12: the sprite data/colour.png {NOT_INDEXED}" in listed


def test_check_finds_the_same_on_several_cores(tmp_path, capsys, monkeypatch):
    frames = "anim walk\nframe data/cut.png\nframe data/gone.png\nsound data/a.wav\n"
    files = {"hero.txt": HERO + frames + "frame data/s.png\n", "a.wav": "text"}
    root = write_module(tmp_path, files | {"cut.png": picture("P", "PNG")[:-30]})
    assert main(["check", str(root)]) == 1
    alone = capsys.readouterr().out
    assert all(name in alone for name in ("cut.png", "gone.png", "a.wav"))

    monkeypatch.setattr(unreadable_art, "core_count", lambda: 2)
    monkeypatch.setattr(unreadable_art, "_MIN_FILES_PER_PROCESS", 1)
    monkeypatch.setattr(unreadable_art, "_BATCH", 1)
    monkeypatch.setattr(unreadable_art, "_read_error", None)  # Nothing is left for this process.
    assert main(["check", str(root)]) == 1
    assert capsys.readouterr().out == alone


def test_a_missing_list_of_levels_is_listed(root):
    (root / LEVELS).unlink()
    [oddity] = open_path(root).load_warnings
    assert (oddity.file, "is missing" in oddity.cause) == (LEVELS, True)


@pytest.mark.parametrize("as_pak", [False, True])
@pytest.mark.parametrize(
    ("file", "command", "name", "content", "flaw"),
    [
        (THUG, "frame", "x.png", picture("RGBA", "PNG"), "is not 8-bit indexed"),
        (THUG, "frame", "x.pcx", picture("RGB", "PCX"), "is not 8-bit indexed"),
        (THUG, "frame", "x.bmp", picture("RGB", "BMP"), "is not 8-bit indexed"),
        (THUG, "frame", "x.gif", picture("L", "PNG"), "is not a GIF image"),
        (THUG, "alternatepal", "x.act", b"abc", "holds fewer than 256 colours"),
        (THUG, "frame", "x.png", picture("L", "PNG")[:20], "is cut short"),
        (LEVEL, "panel", "x.png", b"junk", "is not a PNG image"),
        (LEVEL, "background", "x.png", picture("RGB", "PNG"), ""),
        *((THUG, "frame", f"x.{it}", picture("L", it), "") for it in ("png", "gif", "pcx", "bmp")),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else None,
)
def test_a_picture_is_judged_by_its_header(root, as_pak, file, command, name, content, flaw):
    (root / "data" / name).write_bytes(content)
    text = (root / file).read_text() + f"{command} data/{name}\n"
    (root / file).write_text(text)
    source = open_path(root)
    if as_pak:
        source.save(source.project, root.with_suffix(".pak"))
        source = open_path(source.path)
    found = [(it.file, it.line, f"data/{name} {flaw}" in it.cause) for it in source.load_warnings]
    assert found == ([(file, text.count("\n"), True)] if flaw else [])
