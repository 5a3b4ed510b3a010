"""What `check` says of a module and of art: no false errors, no repeats and no harmful fixes."""

import io
import struct
import zlib

import pytest
from msgspec.structs import replace
from PIL import Image

from editor.checks.runner import problems_in
from engine.model.art import Asset
from engine.sim.stage.inheritance import inherit
from formats.errors import FormatError
from formats.openbor.text import one_word, split_lines
from formats.opening import open_path
from formats.sprites.sounds import encode_wav
from tests.formats.openbor.modules import CRATE, HERO, IDLE, YARD, picture, write_module
from tests.small import SMALL_STREET

WAV = encode_wav(bytes(400), 8000, 16)
WAV_WITH_JUNK = b"RIFF\xb6\1\0\0WAVEfmt \x12\0\0\0" + WAV[20:36] + b"\x28\0" + WAV[36:]
TWO_MODELS = "load Hero data/hero.txt\nload Crate data/crate.txt\n"


def problems(root):
    source = open_path(root)
    return list(filter(None, problems_in(source.project, source)))


def messages(root):
    return [problem.message for problem in problems(root)]


def attack(name):
    return f"anim {name}\nattack 0 0 9 9 1\nframe data/s.png\n"


def write_armed(tmp_path, header):
    hero = HERO.replace("anim", "weapons Armed\nanim") + attack("attack1") + attack("attack2")
    files = {
        "models.txt": "load Hero data/hero.txt\nknow Armed data/armed.txt\n",
        "hero.txt": hero,
        "armed.txt": f"name Armed\n{header}\n{IDLE}{attack('attack1')}anim grab\n",
    }
    return write_module(tmp_path, files)


@pytest.mark.parametrize(
    ("header", "missing"),
    [("atchain 1 2", []), ("atchain 1 3", ["attack3"]), ("atchain 1 2\nmodelflag 3", [])],
)
def test_a_weapon_model_has_its_holders_animations(tmp_path, header, missing):
    assert messages(write_armed(tmp_path, header)) == [
        f"data/armed.txt, line {7 + len(header.splitlines())}: "
        f"Armed, attack1: the chain step leads to {name}, which is missing."
        for name in missing
    ]


@pytest.mark.parametrize(
    "text",
    [
        "anim sleep\ncustentity 0\nspawnframe 0 0 0 0\nframe data/s.png\n",
        "anim attack1\njumpframe 0 3 -2\nframe data/s.png\n",
        "anim attack1\nsubentity hero\nsummonframe 0 0 0 0\nframe data/s.png\n",
        "subclass Hero\natchain 1 2\n",
        "frame data/laced.png\nframe data/laced.gif\n",
    ],
)
def test_what_openbor_runs_as_meant_is_no_problem(tmp_path, text):
    laced = bytearray(picture((1, 1)))
    laced[28] = 1
    laced[29:33] = struct.pack(">I", zlib.crc32(laced[12:29]))
    files = {
        "models.txt": TWO_MODELS,
        "crate.txt": CRATE.replace("obstacle", "enemy") + text,
        "laced.png": bytes(laced),
        "laced.gif": picture(kind="GIF", interlace=True),
    }
    assert messages(write_module(tmp_path, files)) == []


def test_repeats_are_one_problem_and_one_fix_mends_them_all(tmp_path):
    lacking = "sound data/gone.wav\nframe data/s.png\n"
    files = {"models.txt": TWO_MODELS, "hero.txt": HERO + lacking, "crate.txt": CRATE + lacking}
    root = write_module(tmp_path, files | {"yard.txt": YARD + "spawn Crate\nmap 2\nat 0\n" * 3})
    source = open_path(root)
    remap, sound = filter(None, problems_in(source.project, source))
    assert remap.message == (
        "data/yard.txt, line 4: Crate has no remap 2; it has 0. "
        "Also in 2 other places: data/yard.txt, line 7; data/yard.txt, line 10"
    )
    assert sound.message.endswith("Also in 1 other place: data/crate.txt, line 9")
    source.save(sound.apply_fix(source.project), root)
    assert messages(root) == [remap.message]


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("spede 5", "Spell it speed"),
        ("noname 1", None),
        ("nmae Box", None),
        ("helth 9", None),
        ("nodieblink2", None),
        ("counterframe 1 1", None),
        ("fram data/s.png", None),
    ],
)
def test_a_spelling_is_offered_only_if_it_overrides_nothing(tmp_path, line, fix):
    [problem] = problems(write_module(tmp_path, {"hero.txt": f"{HERO}{line}\n"}))
    assert (problem.fix and problem.fix.label) == fix


def test_files_behind_a_link_that_leads_out_are_not_offered_for_removal(tmp_path):
    root = write_module(tmp_path, {"hero.txt": HERO + "frame data/art/a.png\n"})
    (tmp_path / "art").mkdir()
    (root / "data/art").symlink_to(tmp_path / "art")
    [problem] = problems(root)
    assert ("the link data/art leads out" in problem.message, problem.fix) == (True, None)


def patched(content, place, new):
    return content[:place] + new + content[place + len(new) :]


def gif_with_local_colours():
    stream = io.BytesIO()
    Image.open(io.BytesIO(picture())).save(stream, "GIF", include_color_table=True)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("x.bmp", patched(picture(kind="BMP"), 30, b"\1"), "compressed (RLE) BMP"),
        ("x.bmp", patched(picture(kind="BMP"), 22, struct.pack("<i", -40)), "from the top down"),
        ("x.png", picture()[:-25], "not an image that can be read"),
        ("x.gif", gif_with_local_colours(), "local colour table"),
        ("x.wav", patched(WAV, 34, b"\x18"), "OpenBOR does not play it"),
        ("x.wav", WAV[:-10], "OpenBOR does not play it"),
        ("x.wav", WAV, ""),
        ("x.wav", WAV_WITH_JUNK, ""),
        ("x.bmp", picture(kind="BMP"), ""),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else None,
)
def test_a_modules_unreadable_file_is_listed_once(tmp_path, name, content, fault):
    command = "sound" if name.endswith(".wav") else "frame"
    hero = f"{HERO}{command} data/{name}\nframe data/s.png\n"
    found = messages(write_module(tmp_path, {"hero.txt": hero, name: content, "unused.png": b""}))
    assert [f"data/{name}" in it and fault in it for it in found] == [True] * bool(fault)


@pytest.mark.parametrize(
    ("pattern", "content", "fault"),
    [
        ("*.png", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("*.png", b"junk", "not an image that can be read"),
        ("*.wav", b"junk", "not a WAV or Ogg Vorbis sound"),
    ],
)
def test_a_projects_unreadable_files_are_one_problem(cli, tmp_path, pattern, content, fault):
    cli("convert", SMALL_STREET, tmp_path / "game")
    for file in (tmp_path / "game/assets").rglob(pattern):
        file.write_bytes(content)
    [message] = messages(tmp_path / "game")
    assert fault in message


@pytest.mark.parametrize(
    "name",
    ["@script", "@SCRIPT x", "a\nanim b", "a\rb", "#1", '"a', "'a", "a\0b", "a b", "\xe9" * 600],
)
def test_a_name_is_written_as_one_word(name):
    word = one_word(name)
    lines = split_lines(f"name {word} end\nhealth 5\n".encode())
    assert [line.words for line in lines] == [("name", word, "end"), ("health", "5")]
    assert word.isprintable()


@pytest.mark.parametrize(("header", "inherits"), [("", True), ("modelflag 3", False)])
def test_play_gives_a_weapon_model_its_holders_animations(tmp_path, header, inherits):
    project = open_path(write_armed(tmp_path, header)).project
    hero = project.objects["hero"]
    assert ("attack2" in inherit(project.objects[hero.fighter.weapons[0]], hero).roles) == inherits


@pytest.mark.parametrize("alias", ["@script", "a#b"])
def test_a_save_refuses_a_name_that_would_not_stay_text(tmp_path, alias):
    source = open_path(write_module(tmp_path, {"yard.txt": YARD + "spawn Hero\nat 0\n"}))
    stage = source.project.stages.first()
    stage = replace(stage, entries=(replace(stage.entries[0], alias=alias),))
    with pytest.raises(FormatError, match="would read as something else"):
        source.save(replace(source.project, stages=source.project.stages.put(stage)), source.path)


def test_problems_follow_edits_to_other_objects_and_to_art(tmp_path):
    source = open_path(write_armed(tmp_path, "atchain 1 2"))
    project, hero = source.project, source.project.objects["hero"]
    disarmed = replace(hero, animations=hero.animations.without("attack2"))
    broken = Asset.from_bytes("data/s.png", b"no picture")
    steps = [
        (project, ""),
        (replace(project, objects=project.objects.put(disarmed)), "leads to attack2"),
        (replace(project, objects=project.objects.without("armed")), "armed, which does not exist"),
        (replace(project, assets=project.assets.put(broken)), "The picture data/s.png"),
        (replace(project, assets=project.assets.without(broken.id)), "data/s.png is missing"),
    ]
    for edited, expected in steps:
        assert expected in " ".join(it.message for it in problems_in(edited, source) if it)
        assert not any(problems_in(project, source))
