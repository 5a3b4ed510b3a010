from functools import partial

import pytest

from tests.engine.brawler.arena import RULES, Arena


@pytest.fixture(params=RULES)
def arena(request):
    return partial(Arena, request.param)
