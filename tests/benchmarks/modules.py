"""A generated OpenBOR module of the largest usual size, and multiples of it."""

from tests.small import small

MODELS, ANIMATIONS, FRAMES = 500, 11, 7


def write_large_module(root, times=1):
    data, picture = root / "data", next(iter(small("street").assets)).read()
    for model in range(MODELS * times):
        folder = data / f"chars/m{model}"
        folder.mkdir(parents=True)
        lines = [f"name m{model}", "type enemy", "health 50", "speed 8 # brisk"]
        for number in range(ANIMATIONS):
            lines += ["", f"anim attack{number + 1}", "\tloop 0", "\trange 0 60"]
            for frame in range(FRAMES):
                (folder / f"{number}-{frame}.png").write_bytes(picture)
                lines += [f"\tdelay {3 + frame}", f"\toffset {40 + frame} 90"][: frame % 3]
                lines += [f"\tbbox {20 + frame} 10 30 80"] * (frame % 3 == 0)
                lines += {2: ["\tattack 60 20 30 20 8 1"], 4: ["\tattack 0"]}.get(frame, [])
                lines += [f"\tframe data/chars/m{model}/{number}-{frame}.png"]
        (folder / "model.txt").write_text("\n".join(lines))
    listed = (f"know m{model} data/chars/m{model}/model.txt\n" for model in range(MODELS * times))
    (data / "models.txt").write_text("".join(listed))
