"""What a document says has changed, and how long its derived data lives."""

import gc
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from editor.document.document import Document
from editor.edits.level.sectors import move_floor
from editor.locations import Opened
from engine.model.art import Asset
from engine.model.base import Table
from engine.model.cache import identity_cache, room_cache
from tests.builders import navigation, project, reshaped, room
from tests.small import small


class Derived:
    pass


@room_cache
def of_room(room, *others):
    return Derived()


@identity_cache(keep=3)
def of_value(value, *others):
    return Derived()


@pytest.fixture
def document(qapp):
    rooms = room(". . .", "west"), room(". . .", "east", x=6)
    return Document(Opened(project(*rooms), None))


def raise_east(document, clicks=1):
    document.apply("Raise", lambda it: reshaped(it, move_floor, [(1, 1)], clicks, room="east"))


def test_a_change_names_the_rooms_and_the_selection_that_differ(document):
    changes = []
    document.changed.connect(changes.append)
    raise_east(document)
    document.select(cells=frozenset([(1, 1)]))
    document.undo()
    edit, selecting, undoing = changes
    for change in (edit, undoing):
        assert (change.parts, change.rooms("level")) == ({"levels"}, {"east"})
        assert not (change.rows("objects") or change.selection or change.saved)
    assert selecting.selection == {"cells"} and not selecting.edited


def test_derived_data_is_freed_with_its_document_and_no_other(document):
    other = Document(Opened(project(room(". .", "west")), None))
    ours = [weakref.ref(it(document.room)) for it in (of_room, of_value)]
    theirs = of_room(other.room), of_value(other.room)
    document.load(Opened(project(room(".")), None))
    assert [it() for it in ours] == [None, None]
    assert (of_room(other.room), of_value(other.room)) == theirs


def test_a_thousand_undo_steps_keep_the_derived_data_of_only_a_few(document):
    alive, untouched = weakref.WeakSet(), of_room(document.level.rooms["west"])
    for step in range(1000):
        raise_east(document, 1 if step % 2 else -1)
        rooms = document.level.rooms
        alive |= {of_room(rooms["east"]), of_room(rooms), of_value(document.level)}
    assert len(document.history.labels()[0]) == 1000
    assert len(alive) < 25
    assert of_room(document.level.rooms["west"]) is untouched


def test_many_levels_with_the_same_ids_all_stay_cached():
    projects = [project(room(". " * width)) for width in range(1, 12)]
    first = [navigation(each) for each in projects]
    assert all(navigation(each) is it for each, it in zip(projects, first, strict=True))


def test_a_result_does_not_keep_its_other_arguments_alive():
    home, neighbour = room("."), Table([room(".")])
    first, gone = of_room(home, neighbour), weakref.ref(neighbour)
    del neighbour
    gc.collect()
    assert gone() is None
    assert all(of_room(home, Table([home])) is not first for _ in range(50))


def test_a_copy_starts_with_an_empty_cache():
    table = Table([room(".")])
    found = of_room(table), of_room(table.first())
    copy = pickle.loads(pickle.dumps(table))
    assert not {of_room(copy), of_room(copy.first()), of_room(replace(table.first()))} & {*found}


def test_threads_that_evict_each_others_results_all_get_their_own():
    rooms = [room(".", f"room-{number}") for number in range(5)]
    name_of = identity_cache(keep=2)(lambda room, suffix: room.id + suffix)

    def ask(suffix):
        return all(name_of(it, suffix) == it.id + suffix for _ in range(2000) for it in rooms)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(ask, "abab"))


def test_a_selected_spawn_does_not_pass_to_the_entry_with_its_id_on_another_stage(qapp):
    street = small("street")
    stage = street.stages.first()
    two = replace(street, stages=street.stages.put(replace(stage, id="other")))
    document, spawn = Document(Opened(two, None)), frozenset([stage.entries[0].id])
    document.select(level=stage.id, things=spawn)
    document.select(level=stage.id)
    assert document.selection.things == spawn
    document.select(level="other")
    assert document.selection.things == frozenset()


def test_a_copy_of_an_asset_leaves_its_cache_behind():
    asset = Asset("empty.wav", bytes)
    identity_cache(keep=1)(lambda it: it.read())(asset)
    assert pickle.loads(pickle.dumps(asset)) == asset
