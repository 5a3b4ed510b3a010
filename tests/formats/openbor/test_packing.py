"""What goes into a pak for players, and what the user is told of the rest."""

import struct

import pytest
from msgspec.structs import replace

from engine.model.art import Asset
from engine.model.base import Table
from engine.model.project import only_level
from formats.errors import FormatError
from formats.exporter import ExportJob
from formats.openbor.export import MODULE_PAK
from formats.openbor.pak import Pak, pack
from formats.opening import open_path
from formats.progress import no_progress
from tests.formats.openbor.modules import CRATE, HERO, YARD, picture, write_module
from tests.small import small

USUAL = {"models.txt", "levels.txt", "hero.txt", "yard.txt", "s.png", "p.png"}
PRIVATE = [
    *(".git/config", ".env", "chars/.hero.txt.swp", "chars/Thumbs.db", "CVS/Root"),
    *("hero.txt~", "hero.txt.bak", "#hero.txt#", "contract.DOCX", "notes.txt", "s.psd"),
    *("art/s.aseprite", "all.zip", "release.keystore"),
]


def packed(root, level="", project=None):
    """Return the names in the exported pak, and all that was said about it."""
    source, path = None if project else open_path(root), root.with_suffix(".pak")
    project = project or source.project
    cargo = ExportJob(
        only_level(project, level) if level else project, source, one_level=bool(level)
    )
    said = " ".join(MODULE_PAK.review(cargo))
    MODULE_PAK.write(cargo, path, no_progress)
    return {name.removeprefix("data/") for name in Pak(path).names.values()}, said


def test_private_files_are_left_out_and_listed(tmp_path):
    files = dict.fromkeys([*PRIVATE, "scripts/spare.c"], "x")
    names, said = packed(write_module(tmp_path, files))
    assert names == USUAL | {"scripts/spare.c"}
    assert [name for name in PRIVATE if f"data/{name}" not in said] == []


def test_a_projects_private_assets_are_left_out_and_listed(tmp_path):
    project = small("street")
    project = replace(project, assets=project.assets.put(Asset.from_bytes("data/deal.docx", b"x")))
    names, said = packed(tmp_path / "street", project=project)
    assert ("deal.docx" in names, "data/deal.docx" in said) == (False, True)


def test_whatever_a_text_or_script_names_is_packed_but_not_for_a_comment(tmp_path):
    files = {
        "hero.txt": HERO + "frame data/.art/a\nscript data/main.inc # from data/s.psd\n",
        "main.inc": '#include "data/old.c.bak"\n/* "data/s.xcf" */ // data/s.kra\n',
        "old.c.bak": 'void main() { openfilestream("data\\\\Table.csv"); }',
        ".art/a.png": picture(),
        **dict.fromkeys(["table.csv", "s.psd", "s.xcf", "s.kra"], "x"),
    }
    names, _ = packed(write_module(tmp_path, files))
    assert names - USUAL == {".art/a.png", "main.inc", "old.c.bak", "table.csv"}


def test_one_level_takes_only_what_it_needs(tmp_path):
    models = ("crate", "coin", "scripted", "boss", "flash")
    files = {
        "models.txt": "load Hero data/hero.txt\n"
        + "".join(f"know x{name} data/{name}.txt\n" for name in models),
        **{f"{name}.txt": CRATE.replace("Crate", name) for name in models},
        "boss.txt": CRATE.replace("Crate", "boss").replace("s.png", "boss.png"),
        "levels.txt": "set one\nlives 9\nfile data/lair.txt\nnext\nset two\nz 170 200\n"
        "scene data/end.txt\nfile data/yard.txt\nnext\nset three\nlives 1\nfile data/lair.txt\n",
        "yard.txt": YARD + "music data/tune\nlevelscript data/a.c\nspawn crate\nitem coin\nat 0\n",
        "lair.txt": YARD + "spawn boss\nat 0\n",
        "a.c": 'void main() { spawn("Scripted"); loadsample("data/voice/" + n); }',
        **dict.fromkeys(["boss.png", "sprites/font2.png", "spare.png"], picture()),
        **dict.fromkeys(["tune.ogg", "other.ogg", "voice/1.wav", "voice/1.aup", "end.txt"], "x"),
        "voice/secret.txt": "x",
    }
    names, said = packed(write_module(tmp_path, files), "data/yard.txt")
    assert names - USUAL == {
        *("crate.txt", "coin.txt", "scripted.txt", "flash.txt"),
        *("a.c", "tune.ogg", "voice/1.wav", "voice/secret.txt", "sprites/font2.png"),
    }
    assert "data/lair.txt" in said
    source = open_path(tmp_path / "game.pak")
    levels = Pak(source.path).read("data/levels.txt")
    assert (levels, source.load_warnings) == (b"set two\nz 170 200\nfile data/yard.txt\nnext\n", [])


def test_linked_folders_are_packed_without_loops_or_private_targets(tmp_path):
    root = write_module(tmp_path, {"../tunes/a.bor": "x", "../.git/config": "x", "../.env": "x"})
    links = {"music": "../tunes", "loop": ".", "up": "..", "vcs": "../.git", "e.txt": "../.env"}
    for name, target in links.items():
        (root / "data" / name).symlink_to(target)
    names, said = packed(root)
    assert names - USUAL == {"music/a.bor"}
    assert [name for name in links if f"data/{name} " not in said] == ["music"]


def test_a_folder_outside_gives_only_the_game_files_that_are_named(tmp_path):
    root = write_module(tmp_path, {"hero.txt": HERO + "frame data/art/a.png\nx data/art/id\n"})
    (tmp_path / "home").mkdir()
    for name in ("a.png", "holiday.png", "id"):
        (tmp_path / "home" / name).write_bytes(picture())
    (root / "data/art").symlink_to(tmp_path / "home")
    names, said = packed(root)
    assert (names - USUAL, "data/art/holiday.png" in said) == ({"art/a.png"}, True)


def test_an_opened_pak_loses_nothing_in_place_and_save_as_lists_what_it_leaves(tmp_path):
    root, path = write_module(tmp_path, {".env": "x", "s.psd": "x"}), tmp_path / "all.pak"
    files = {f"data/{it.name}": it.read_bytes() for it in (root / "data").iterdir()}
    path.write_bytes(pack(path, files))
    source = open_path(path)
    hero = replace(source.project.objects["hero"], health=9)
    edited = replace(source.project, objects=Table([hero]))
    source.save(edited, path)
    assert (Pak(path).names.keys(), source.left_out) == (files.keys(), [])
    source.save(edited, tmp_path / "copy.pak")
    assert len(Pak(source.path).names) == len(USUAL)
    assert "data/s.psd" in " ".join(source.left_out)


def test_a_pak_answers_to_the_bytes_that_the_texts_use(tmp_path):
    hero = (HERO + "frame data//s\nframe data/\xe9.png\n").encode("cp1252")
    names, _ = packed(write_module(tmp_path, {"hero.txt": hero, "\xe9.png": picture()}))
    content = (tmp_path / "game.pak").read_bytes()
    assert b"data\\\\s.png\0" in content
    assert b"data\\\xe9.png\0" in content
    assert names - USUAL == {"\xe9.png"}


def test_a_pak_that_expands_past_the_limit_is_refused(tmp_path):
    size = 1 << 20
    records = (struct.pack("<3I", 22, 8, size) + b"data/%04d\0" % n for n in range(100))
    path = tmp_path / "a.pak"
    path.write_bytes(b"PACK" + bytes(4 + size) + b"".join(records) + struct.pack("<I", 8 + size))
    with pytest.raises(FormatError, match=r"more than 64 MB .* which is the limit"):
        open_path(path)
