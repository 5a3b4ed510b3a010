"""Art files as an artist would bring them. A figure is told from the others by its height."""

import wave

import numpy as np
from PIL import Image

RED = (200, 30, 30, 255)


def figure(height, colour=RED):
    """On a canvas of 32 by 40, standing on (16, 38)."""
    pixels = np.zeros((40, 32, 4), np.uint8)
    pixels[38 - height : 38, 10:22] = colour
    return pixels


def heights(cels):
    return [int(cel.mask.any(axis=1).sum()) for cel in cels]


def save_figures(folder, pattern, sizes):
    folder.mkdir(exist_ok=True)
    paths = [folder / pattern.format(number) for number, _ in enumerate(sizes, 1)]
    for path, height in zip(paths, sizes, strict=True):
        Image.fromarray(figure(height)).save(path)
    return paths


def save_gif(path, sizes, milliseconds):
    first, *rest = (Image.fromarray(figure(height)) for height in sizes)
    first.save(path, save_all=True, append_images=rest, duration=milliseconds, disposal=2)
    return path


def save_sheet(path, rows):
    padded = ([*row, *[0] * (len(rows[0]) - len(row))] for row in rows)
    Image.fromarray(np.vstack([np.hstack([*map(figure, row)]) for row in padded])).save(path)
    return path


def save_tone(path, width=2):
    samples = (np.sin(np.arange(2000) / 9) * 2**30).astype("<i4").view(np.uint8).reshape(-1, 4)
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, width, 22050, 0, "NONE", ""))
        sound.writeframes(samples[:, 4 - width :].tobytes())
    return path
