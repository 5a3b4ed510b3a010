"""A generated OpenBOR module of the largest usual size, and multiples of it."""

import os

from tests.small import small

MODELS, ANIMATIONS, FRAMES = 500, 11, 7


def write_large_module(root, times=1):
    """Each frame has a picture file. A model's are hard links, which are quick to make."""
    data, picture = root / "data", next(iter(small("street").assets)).read()
    for model in range(MODELS * times):
        folder = data / f"chars/m{model}"
        folder.mkdir(parents=True)
        (first := folder / "0-0.png").write_bytes(picture)
        lines = [f"name m{model}", "type enemy", "health 50", "speed 8 # brisk"]
        for number in range(ANIMATIONS):
            lines += ["", f"anim attack{number + 1}", "\tloop 0", "\trange 0 60"]
            # As in real modules, offsets and boxes differ between models and between animations.
            x, y = model % 97, 80 + model % 89 + number // 4
            for frame in range(FRAMES):
                if number or frame:
                    os.link(first, f"{folder}/{number}-{frame}.png")
                lines += [f"\tdelay {3 + frame}", f"\toffset {x + frame} {y}"][: frame % 3]
                lines += [f"\tbbox {x + frame} 10 30 {y}"] * (frame % 3 == 0)
                lines += {2: [f"\tattack {x} 20 30 {y} 8 1"], 4: ["\tattack 0"]}.get(frame, [])
                lines += [f"\tframe data/chars/m{model}/{number}-{frame}.png"]
        (folder / "model.txt").write_text("\n".join(lines))
    listed = (f"know m{model} data/chars/m{model}/model.txt\n" for model in range(MODELS * times))
    (data / "models.txt").write_text("".join(listed))
