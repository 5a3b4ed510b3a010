"""Each way in which Aseprite exports a sprite gives back the animations that were drawn."""

import json
from itertools import product

import numpy as np
import pytest
from PIL import Image

from formats.errors import FormatError
from formats.sprites.frames import origins_of
from formats.sprites.reading import read_reels
from tests.drawings import save_figures

TAGS = {"idle": range(3), "jump 2": range(3, 6)}
LAYERS = ("legs", "Layer 2")
EMPTY = 1


def drawn(frame, layers=LAYERS):
    """The figure rises by a pixel in each frame. The first frame has no legs."""
    pixels = np.zeros((16, 16, 4), np.uint8)
    if "legs" in layers and frame > EMPTY:
        pixels[10 - frame : 15 - frame, 6:10] = (frame, 0, 200, 255)
    if "Layer 2" in layers and frame != EMPTY:
        pixels[7 - frame : 12 - frame, 5:11] = (frame, 200, 0, 255)
    return pixels


def export(
    folder,
    tags=(),
    split=False,
    sparse=False,
    padding=0,
    trim=False,
    as_hash=False,
    form=None,
    **meta,
):
    """`tags` are exported one after the other, and `sparse` is Ignore Empty."""
    frames, sheet = [], np.zeros((20, 12 * 20, 4), np.uint8)
    for tag, layer in product(tags or [""], LAYERS if split else [""]):
        for number, frame in enumerate(TAGS.get(tag, range(6))):
            pixels = drawn(frame, [layer] if split else LAYERS)
            box = Image.fromarray(pixels).getbbox()
            if sparse and not box:
                continue
            x, y, right, bottom = (box or (0, 0, 1, 1)) if trim else (0, 0, 16, 16)
            w, h, left = right - x, bottom - y, 20 * len(frames)
            sheet[padding:, left + padding :][:h, :w] = pixels[y:bottom, x:right]
            name = f"imp2{f' ({layer})' * split}{f' #{tag}' * bool(tag)} {number}.aseprite"
            if form:
                inner = next(it for it in TAGS if frame in TAGS[it])
                counts = {
                    "frame": number,
                    "frame1": number + 1,
                    "tagframe": TAGS[inner].index(frame),
                }
                name = form.format(layer=layer, tag=inner, **counts)
            frames.append(
                {
                    "filename": name,
                    "frame": {"x": left, "y": 0, "w": w + 2 * padding, "h": h + 2 * padding},
                    "spriteSourceSize": {"x": x, "y": y, "w": w, "h": h},
                    "sourceSize": {"w": 16, "h": 16},
                    "duration": 100 + frame,
                }
            )
    meta = {
        "image": "imp.png",
        "frameTags": [{"name": it, "from": TAGS[it][0], "to": TAGS[it][-1]} for it in TAGS],
        "layers": [{"name": it, "opacity": 255, "blendMode": "normal"} for it in LAYERS],
        **meta,
    }
    listed = {it.pop("filename"): it for it in frames} if as_hash else frames
    Image.fromarray(sheet).save(folder / "imp.png")
    (folder / "imp.json").write_text(json.dumps({"frames": listed, "meta": meta}))
    return folder / "imp.json"


def assert_as_drawn(path, tags=(), sparse=False):
    reels = read_reels([path])
    assert [reel.name for reel in reels] == [*(tags or TAGS)]
    for name, cels in reels:
        frames = [frame for frame in TAGS[name] if not (sparse and frame == EMPTY)]
        assert np.array_equal([cel.pixels for cel in cels], [*map(drawn, frames)])
        assert [cel.seconds for cel in cels] == [(100 + frame) / 1000 for frame in frames]


@pytest.mark.parametrize("tags", [(), ("idle",), ("jump 2",), (*TAGS,)])
def test_every_combination_of_export_options(tmp_path, tags):
    for split, sparse, padding, trim, as_hash in product((0, 1), repeat=5):
        path = export(tmp_path, tags, split, sparse, 2 * padding, trim, as_hash)
        assert_as_drawn(path, tags, sparse)


@pytest.mark.parametrize(
    "form", ["{frame}", "imp_{frame1:03}.png", "{tag}-{tagframe}", "{tag} {frame}"]
)
def test_other_item_filenames(tmp_path, form):
    for split, sparse in product((0, 1), repeat=2):
        path = export(tmp_path, split=split, sparse=sparse, form="{layer}/" * split + form)
        assert_as_drawn(path, sparse=sparse)


def test_layers_and_tags_are_told_from_the_names_when_they_are_not_listed(tmp_path):
    assert_as_drawn(export(tmp_path, TAGS, split=True, layers=[], frameTags=[]))


def test_what_cannot_be_told_or_drawn_is_refused_with_the_cause(tmp_path):
    with pytest.raises(FormatError, match="may hold the tag idle or jump 2"):
        read_reels([export(tmp_path, ["jump 2"], form="{frame}")])
    layers = [{"name": it, "blendMode": "multiply"} for it in LAYERS]
    with pytest.raises(FormatError, match="the layer legs has the blend mode multiply"):
        read_reels([export(tmp_path, split=True, layers=layers)])


def test_all_tags_stand_on_one_origin(tmp_path):
    reels = read_reels([export(tmp_path, trim=True)])
    assert [origins_of(reel.frames) for reel in reels] == [[(8, 12)] * 3] * 2


@pytest.mark.parametrize("tags", [(), ("jump 2",)])
def test_a_slices_pivot_is_the_origin_from_its_frame_on(tmp_path, tags):
    bounds = {"x": 2, "y": 3, "w": 9, "h": 9}
    keys = [{"frame": n, "bounds": bounds, "pivot": {"x": n, "y": 10}} for n in (0, 4)]
    slices = [
        {"name": "hit", "keys": [{"frame": 0, "bounds": bounds}]},
        {"name": "feet", "keys": keys},
    ]
    jump = read_reels([export(tmp_path, tags, trim=True, slices=slices)])[-1]
    assert origins_of(jump.frames) == [(2, 13), (6, 13), (6, 13)]


def test_a_sheet_that_was_renamed_finds_its_picture(tmp_path):
    assert_as_drawn(path := export(tmp_path, image="export.png"))
    (tmp_path / "imp.png").unlink()
    with pytest.raises(FormatError, match=r"export\.png: cannot be read"):
        read_reels([path])


def test_json_files_drop_no_pictures(tmp_path):
    export(tmp_path)
    first, _ = save_figures(tmp_path, "run{}.png", [10, 20])
    (tmp_path / "run1.json").write_text('{"author": "me", "frames": 2}')
    (tmp_path / "settings.json").write_text("// not even JSON")
    (tmp_path / "old.json").write_text(
        (tmp_path / "imp.json").read_text().replace("imp.png", "old.png")
    )
    found = {reel.name: len(reel.frames) for reel in read_reels([tmp_path])}
    assert found == {"idle": 3, "jump 2": 3, "run": 2}
    assert [reel.name for reel in read_reels([first])] == ["run"]


@pytest.mark.parametrize("split", [False, True])
def test_frames_outside_every_tag_are_an_animation_of_their_own(tmp_path, split):
    path = export(tmp_path, split=split, frameTags=[{"name": "idle", "from": 2, "to": 3}])
    found = {name: [round(it.seconds * 1000) for it in cels] for name, cels in read_reels([path])}
    assert found == {"idle": [102, 103], "untagged": [100, 101, 104, 105]}
