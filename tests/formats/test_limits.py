"""What is too large is refused by name, and no path leads out of a document."""

import io
import struct

import pytest
from msgspec.structs import replace
from PIL import Image

from engine.model.art import Asset
from formats import limits
from formats.errors import FormatError
from formats.images import texture_pixels
from formats.io.files import write_folder
from formats.openbor.pak import pack
from formats.opening import open_path
from formats.project.source import ProjectSource

LISTED = {"data/models.txt": b"load a data/a.txt\n"}


def module(folder, files):
    write_folder(folder / "game", LISTED | files)
    return folder / "game"


@pytest.mark.parametrize(
    ("files", "what"),
    [
        ({"data/a.txt": b"\r" * 300_000}, "200,000 lines"),
        (
            {
                "data/models.txt": b"".join(b"know m%d data/a.txt\n" % n for n in range(9000)),
                "data/a.txt": b"anim idle\n" + b"frame none\n" * 200,
            },
            "1,000,000 frames",
        ),
        (
            {
                "data/models.txt": b"".join(b"know m%d data/a.txt\n" % n for n in range(11_000)),
                "data/a.txt": b"",
            },
            "10,000 objects",
        ),
        (
            {
                f"data/{name}.txt": "".join(
                    f"@include data/{it}.txt\n" for it in "abcdefghijkl"
                ).encode()
                for name in "abcdefghijkl"
            },
            "200 @include lines",
        ),
    ],
    ids=["lines", "frames", "objects", "includes"],
)
def test_a_module_past_a_limit(tmp_path, files, what):
    with pytest.raises(FormatError, match=f"more than {what}"):
        open_path(module(tmp_path, files))


@pytest.mark.parametrize(
    ("folder", "files", "text", "repeats", "what"),
    [
        ("levels/a/rooms", 5001, "", 0, "5,000 rooms"),
        ("levels/a/rooms", 3, "[0, 0], ", 700_000, "500,000 sectors"),
        ("objects", 2, '{"picture": {}}, ', 600_000, "1,000,000 frames"),
    ],
)
def test_a_project_past_a_limit(tmp_path, folder, files, text, repeats, what):
    (tmp_path / "project.json").write_text('{"version": 1, "name": "Big", "rules": "tr1"}')
    (tmp_path / folder).mkdir(parents=True)
    for number in range(files):
        (tmp_path / folder / f"{number}.json").write_text(text * repeats)
    with pytest.raises(FormatError, match=f"more than {what}"):
        open_path(tmp_path)


def test_a_huge_file_is_not_read(tmp_path):
    with (tmp_path / "a.phd").open("wb") as stream:
        stream.truncate(limits.LARGEST_FILE + 1)
    with pytest.raises(FormatError, match="is 257 MB, and the limit"):
        open_path(tmp_path / "a.phd")


def test_a_save_never_writes_what_could_not_be_opened(tomb, tmp_path):
    with pytest.raises(FormatError, match=r"project\.json: has more than 32 MB"):
        ProjectSource.create(replace(tomb, name="x" * limits.LARGEST_TEXT), tmp_path / "tomb")
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [9000, 60_000])
def test_a_huge_image_is_not_decoded(side):
    Image.new("P", (1, 1)).save(stream := io.BytesIO(), "BMP")
    head = stream.getvalue()
    with pytest.raises(FormatError, match="more than 33,554,432 pixels"):
        texture_pixels(
            Asset.from_bytes("a.bmp", head[:18] + struct.pack("<2i", side, side) + head[26:])
        )


@pytest.mark.parametrize(
    "name", ["../evil.txt", "data\\..\\..\\evil.txt", "/evil.txt", "C:evil.txt"]
)
def test_a_name_in_a_pak_cannot_write_outside_its_folder(tmp_path, name):
    path = tmp_path / "a.pak"
    path.write_bytes(pack(path, LISTED | {"data/a.txt": b"", name: b"evil"}))
    source = open_path(path)
    with pytest.raises(FormatError, match="leads out of this folder"):
        source.save(source.project, tmp_path / "deep/unpacked")
    assert [it for it in tmp_path.rglob("*") if it.is_file()] == [path]


def test_a_module_reads_nothing_outside_its_folder(tmp_path):
    (tmp_path / "secret.txt").write_text("health 77\n")
    path = module(tmp_path, {"data/a.txt": b"@include ../secret.txt\n@include data/link.txt\n"})
    (path / "data/link.txt").symlink_to(tmp_path / "secret.txt")
    source = open_path(path)
    assert source.project.objects["a"].health != 77
    assert [it.line for it in source.load_warnings if "included file" in it.cause] == [1, 2]


def test_a_path_is_found_however_it_was_typed(tmp_path):
    on_disk, typed = "data/Герой英雄/Caf\u00e9.txt", "DATA\\ГЕРОЙ英雄\\cafe\u0301.TXT"
    files = {"data/models.txt": f"load a {typed}\r\n".encode(), on_disk: b"HEALTH\t7\r\n"}
    assert open_path(module(tmp_path, files)).project.objects["a"].health == 7


def test_a_merge_conflict_in_a_model_is_named_once(tmp_path):
    text = b"name a\n<<<<<<< HEAD\nhealth 1\n=======\nhealth 2\n>>>>>>> theirs\n"
    oddities = open_path(module(tmp_path, {"data/a.txt": text})).load_warnings
    assert [str(it) for it in oddities if it.file == "data/a.txt" and it.line] == [
        "data/a.txt, line 2: this is an unresolved merge conflict"
    ]
