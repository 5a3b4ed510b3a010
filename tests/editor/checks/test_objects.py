"""Each fault in an animation is listed once, and its fix makes it go away."""

import pytest

from editor.checks.runner import problems_in
from editor.edits.objects.art import ImportOptions, import_sprite_sequence
from editor.edits.objects.frames import change_frames
from editor.edits.paths import in_animation, setting
from engine.model.animation import Jump, Link, Loop, Marker, Reach, Sprite, Transition
from engine.model.commands import Create, PlaySound
from engine.model.fighter import Cancel
from formats.opening import open_path
from formats.sprites.frames import SpriteFrame, SpriteSequence
from tests.drawings import figure
from tests.formats.openbor.comparing import fields
from tests.small import SMALL_STREET, small

STREET = small("street")


def problems(project, source=None):
    return list(filter(None, problems_in(project, source)))


def on_frames(frames, **fields):
    return lambda old: change_frames(old, frames, setting(**fields))


@pytest.mark.parametrize(
    ("animation", "change", "fault", "fix"),
    [
        ("walk", setting(landframe=Marker(40)), "landframe 40 is past", "last frame"),
        ("walk", setting(loop=Loop(0, 40)), "the loop goes past", "Loop to the end"),
        ("walk", setting(cancels=(Cancel(("up",), "idle", 1, 40),)), "frames 1 to 40", "End it"),
        (
            "walk",
            setting(transitions=(Transition(0, 0, 1, Link("x")),)),
            "x, which is missing",
            "Point it at",
        ),
        ("walk", setting(next=Link("gone")), "gone, which is missing", "Remove it"),
        ("walk", setting(next=Link("idle", 40)), "frame 40 of idle", "Point it at frame"),
        (
            "walk",
            setting(
                role="jumpattack2",
                jumpframe=Jump(1),
                dropframe=Marker(3),
                frames=STREET.objects["ada"].animations["attack1"].frames * 2,
            ),
            "skips the jumpframe",
            "Drop to",
        ),
        (
            "walk",
            setting(jumpframe=Jump(2), dropframe=Marker(1)),
            "dropframe never fires",
            "frame 3",
        ),
        (
            "attack1",
            on_frames(range(9), attacks=()),
            "never has an attack box",
            "Add an attack box",
        ),
        (
            "walk",
            on_frames([1, 2], picture=Sprite("a/b.png")),
            "sprite a/b.png is missing",
            "Show nothing",
        ),
        (
            "walk",
            on_frames([1], commands=(PlaySound("data/sounds/jump.ogg"),)),
            "is missing",
            "Use data/sounds/jump.wav",
        ),
        ("walk", on_frames([1], commands=(PlaySound("a/b.wav"),)), "sound a/b.wav", "Remove it"),
        ("walk", on_frames([1], commands=(Create("flsah"),)), "object flsah", "Use flash"),
    ],
)
def test_a_fault_is_found_and_mended(animation, change, fault, fix):
    broken = in_animation("thug", animation, change)(STREET)
    [problem] = problems(broken)
    assert (fault in problem.message, fix in problem.fix.label) == (True, True)
    assert (problem.where.object, problem.where.animation) == ("thug", animation)
    assert problems(problem.apply_fix(broken)) == []


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("health", "helth", "helth is no command; did you mean health?"),
        ("anim walk", "anim wlak", "no animation called wlak; did you mean walk?"),
        ("anim walk\n", "anim walk\n\tlandframe 40\n", "landframe 40 is past the last frame"),
    ],
)
def test_a_fault_in_a_models_text_is_mended_in_its_own_line(cli, tmp_path, right, wrong, fault):
    cli("convert", SMALL_STREET, tmp_path / "game", "--to", "openbor")
    file = tmp_path / "game/data/chars/thug.txt"
    whole = file.read_text()
    file.write_text(whole.replace(right, wrong, 1))
    source = open_path(tmp_path / "game")
    edited = in_animation("thug", "idle", on_frames([0], delay=33))(source.project)
    [problem] = problems(edited, source)
    assert (fault in problem.message, "thug.txt, line" in problem.message) == (True, True)

    mended = problem.apply_fix(edited)
    assert problems(mended, source) == []
    source.save(mended, source.path)
    again = open_path(source.path)
    assert problems(again.project, again) == []
    assert fields(again.project.objects["thug"]) == fields(mended.objects["thug"])
    assert again.project.objects["thug"].health == STREET.objects["thug"].health
    assert again.project.objects["thug"].animations["idle"].frames[0].delay == 33


def test_an_enemy_that_is_given_an_attack_box_strikes_only_within_its_reach():
    unarmed = in_animation("thug", "attack1", on_frames(range(9), attacks=()))(STREET)
    unarmed = in_animation("thug", "attack1", setting(reach=Reach()))(unarmed)
    [problem] = problems(unarmed)
    jab = problem.apply_fix(unarmed).objects["thug"].animations["attack1"]
    [attack] = [attack for frame in jab.frames for attack in frame.attacks]
    assert jab.reach.forward == (0, attack.box.front)


def test_an_empty_animation_is_no_problem_once_it_has_art(cli, tmp_path):
    cli("convert", SMALL_STREET, tmp_path / "game", "--to", "openbor")
    file = tmp_path / "game/data/chars/thug.txt"
    file.write_text(file.read_text() + "anim sleep\n")
    source, reel = open_path(tmp_path / "game"), SpriteSequence("sleep", (SpriteFrame(figure(9)),))
    [problem] = problems(source.project, source)
    assert "sleep has no frames" in problem.message
    drawn = import_sprite_sequence(
        source.project, source.conventions, "thug", reel, ImportOptions(is_indexed=True)
    )
    assert problems(drawn.project, source) == []
