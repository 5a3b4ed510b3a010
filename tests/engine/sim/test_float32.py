import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.terrain.float32 import f32


@settings(max_examples=300)
@given(st.floats(-1e38, 1e38, allow_nan=False), st.sampled_from([0, 0.5]))
@example(1 + 2**-24, 0)
@example(1 + 3 * 2**-24, 0)
def test_a_number_is_rounded_as_c_rounds_it_to_a_float_even_half_way_between_two(number, part):
    nearest = np.float32(number)
    number = float(nearest) + part * float(np.spacing(nearest)) if part else number
    assert f32(number) == float(np.float32(number))
