"""The frames that the heroine's and the creatures' code counts on follow edits."""

import pytest
from msgspec.structs import replace

from editor import api
from editor.checks.objects import problems_of
from editor.edits.objects.sequences import delete_frames, insert_copies, move_frames
from engine.model import cues
from formats.opening import open_path
from samples import load_sample


def with_key_underfoot():
    document = api.load("sample:tomb")
    for name in ("Hero", "Key"):
        document.level().place_item(name, "Hall", (3, 3))
    return document


def taken_on(document):
    run = document.run()
    run.hold(10)
    for _ in range(200):
        if any(it.kind == "pickup" for it in run.hold(1, "action")):
            return run.entity().frame
    return None


@pytest.mark.parametrize("name", ["project", "level.phd"])
def test_a_pick_up_is_taken_on_the_same_pose_after_an_insert_and_a_reopening(tmp_path, name):
    document = with_key_underfoot()
    for _ in range(3):
        document.animation("Hero", "pick up").repeat_frame(0)
    assert taken_on(document) == 45
    told = [it for it in document.export(tmp_path / name) if "take the item" in it]
    reopened = api.load(tmp_path / name)
    assert taken_on(reopened) == 45
    listed = [it for it in reopened.problems() if "take the item" in it]
    warning = (
        'Hero, pick up: Play has "take the item" on frame 45, but the game has frame 42 built in.'
    )
    assert told == listed == reopened.save() == ([warning] if "." in name else [])


def test_every_cue_stays_on_its_frames_and_an_edit_that_is_taken_back_leaves_none():
    hero, seen = load_sample("tomb").objects["hero"], set()
    for animation in hero.animations:
        for cue in cues.built_in_cues(hero, animation):
            seen.add(cue)
            old, last = cue.frames(animation), len(animation.frames) - 1
            turned = move_frames(hero, animation.id, [last], 0)
            expected = sorted((number + 1) % (last + 1) for number in old)
            assert list(cue.frames(turned.animations[animation.id])) == expected
            assert not move_frames(turned, animation.id, [0], last).animations[animation.id].cues
    assert seen == {it for it in vars(cues).values() if isinstance(it, cues.BuiltInCue)}


def test_a_new_frame_in_a_run_has_the_same_foot_down_as_the_one_before_it():
    hero = load_sample("tomb").objects["hero"]
    run = insert_copies(hero, hero.roles["run"].id, [9]).roles["run"]
    assert cues.HIT_WALL_LEFT.frames(run) == tuple(range(11))
    assert cues.HIT_WALL_RIGHT.frames(run) == tuple(range(11, 23))


def test_the_cue_of_a_deleted_frame_goes_to_the_next():
    hero = load_sample("tomb").objects["hero"]
    hang = delete_frames(hero, hero.roles["hang"].id, [0, 1, 12]).roles["hang"]
    assert (cues.CATCH.frame(hang), cues.HANG_STILL.frame(hang)) == (10, 18)


@pytest.mark.parametrize(
    ("number", "animation", "said"),
    [
        (0, 130, '"take the item under water" on frame 19'),
        (0, 134, '"fill the slot" on frame 81'),
        (0, 120, '"start to push" on frame 20'),
        (1, 0, "length of 5 frames"),
        (7, 0, '"wake" on frame 97'),
    ],
)
def test_what_the_game_cannot_follow_is_still_listed_after_a_save(
    shared, tmp_path, number, animation, said
):
    def listed(project):
        found = problems_of(project, project.objects[f"object-{number}"])
        return [it.message for it in found if "built in" in it.message]

    source = open_path(shared / "tr1/levels/rando_TEST1.PHD")
    objects = source.project.objects
    edited = insert_copies(objects[f"object-{number}"], f"animation-{animation}", [0])
    source.save(replace(source.project, objects=objects.put(edited)), tmp_path / "it.phd")
    (message,) = listed(open_path(tmp_path / "it.phd").project)
    assert said in message and not listed(source.project)
