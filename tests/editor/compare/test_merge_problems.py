"""What a merge of separate files can leave behind is listed, and each fix removes it."""

import pytest
from msgspec.structs import replace

from editor.checks.runner import problems_in
from editor.compare.versions import ReloadMerge
from editor.edits.paths import in_item, in_object, setting
from engine.model.recording import Defeats, Opens
from formats.opening import open_path
from formats.project.source import ProjectSource
from samples import load_sample
from tests.editor.compare import edits as do
from tests.recorded import holds, recorded, with_only


def problems(project):
    return list(filter(None, problems_in(project, None)))


def without(field, name):
    return lambda owner: replace(owner, **{field: getattr(owner, field).without(name)})


def expecting(mark):
    return lambda project: with_only(project, recorded(project, holds(5), mark))


def lifted(name, by):
    def change(item):
        x, y, z = item.position
        return replace(item, position=(x, y + by, z))

    return in_item("tomb", name, change)


def without_first_file(field, read):
    return lambda it: without("assets", read(getattr(it, field)))(it)


@pytest.mark.parametrize(
    ("sample", "damage", "message"),
    [
        ("tomb", without("objects", "wolf"), "Wolf 1 uses the object wolf, which does not exist"),
        ("tomb", do.on_level(without("rooms", "den")), "is in a room that does not exist"),
        ("tomb", without("scenery", "obelisk"), "uses the static mesh obelisk"),
        ("tomb", without_first_file("sounds", lambda it: it.first().files[0]), "uses the file"),
        ("tomb", lifted("wolf-1", 256), "Wolf 1 is floating above the floor"),
        ("tomb", lifted("door-1", -256), "Door 1 is under the floor"),
        ("tomb", in_item("tomb", "wolf-2", setting(name="Wolf 1")), "Two items are called Wolf 1"),
        ("tomb", in_object("bat", setting(name="Wolf")), "Two objects are called Wolf"),
        ("tomb", expecting(Opens(5, "gate")), "expects something that does not exist"),
        ("street", without("objects", "thug"), "uses the object thug, which does not exist"),
        ("street", without("objects", "noodles"), "Crate at 0 uses the object noodles"),
        ("street", without("stages", "street"), "is of a level that does not exist"),
        ("street", expecting(Defeats(5, "Thug", is_deleted=True)), "Defeats Thug (deleted)"),
    ],
)
def test_it_is_listed_and_its_fix_removes_it(sample, damage, message):
    project = damage(load_sample(sample))
    assert any(message in it.message for it in problems(project))
    for _ in range(20):
        if problem := next((it for it in problems(project) if message in it.message), None):
            project = problem.apply_fix(project)
    assert problem is None


@pytest.mark.parametrize("clicks", [-2, 1])
def test_reloading_puts_a_new_item_on_the_floor_that_was_moved(tomb, tmp_path, clicks):
    moved, placed = do.floor("hall", (4, 6), by=clicks), do.place("new", "hall", (4, 6))
    source = ProjectSource.create(moved(tomb), tmp_path)
    merged, conflicts = ReloadMerge(tomb, placed(tomb), source).merged()
    assert (merged, conflicts) == (do.edited(tomb, placed, moved), [])


def test_real_levels_have_none_of_these_problems(shared):
    for file in sorted((shared / "tr1/levels").glob("*.PHD")):
        messages = "".join(it.message for it in problems(open_path(file).project))
        assert not [
            it for it in ("Two ", "does not exist", "floating", "under the") if it in messages
        ]
