import importlib

import numpy as np
import pytest
from msgspec.structs import replace

from engine.model.base import Table
from formats.images import texture_pixels
from samples import load_sample, sample_names


@pytest.mark.parametrize("name", sample_names())
def test_a_shipped_sample_is_what_its_code_makes(name):
    """If this fails, run `python -m samples.workshop`."""
    shipped = load_sample(name)
    made = getattr(importlib.import_module(f"samples.workshop.{name}"), name)()
    assert replace(shipped, assets=Table()) == replace(made, assets=Table())
    assert {asset.id for asset in shipped.assets} == {asset.id for asset in made.assets}
    # Compressors differ between systems, so images are compared by their pixels.
    for asset in made.assets:
        if asset.id.endswith(".png"):
            assert np.array_equal(texture_pixels(asset), texture_pixels(shipped.assets[asset.id]))
