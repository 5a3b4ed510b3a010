"""The map keeps parts of its picture between frames, and none of them may go stale."""

import pytest

from tests.journeys.user import differs


@pytest.mark.parametrize("item", [None, "Door 1"], ids=["room", "item"])
def test_a_new_name_shows_on_the_map_at_once(launch, item):
    user = launch()
    if item:
        user.click_item(item)

    def named(name):
        user.enter("Name", name)
        return user.look_at(user.window.level.map)

    short, long, short_again = map(named, ("Short", "A much longer name", "Short"))
    assert differs(short, long) and not differs(short, short_again)
