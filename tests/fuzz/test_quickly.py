"""A few seeded trials of each fuzzing target. `python -m tests.fuzz` does the real run."""

import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import TARGETS

TRIALS = {"recording": 150, "pak": 30, "script": 200}


@pytest.mark.parametrize("name", TARGETS)
def test_damage_ends_in_success_or_a_clear_refusal(name, tmp_path, opengl):
    target = TARGETS[name](tmp_path)

    @settings(max_examples=TRIALS.get(name, 12), phases=[Phase.generate])
    @given(st.integers(0, 1 << 32), st.integers(4, 120))
    def trial(seed, length):
        target(random.Random(seed).randbytes(length))

    trial()
