"""A hero whose jumps have markers moves the same once they are the game's commands."""

import pytest
from msgspec.structs import replace

from editor.cli.main import main
from engine.game.start import start_level
from engine.model.commands import FreeHands
from formats.tr.export_conversion import unsupported_features, without_unsupported
from tests.builders import item, project, room

HALL = room("\n".join([" ".join("0" * 9)] * 9))


def path_of(built, script):
    game = start_level(built, built.levels.first().id)
    for buttons, ticks in script:
        for _ in range(ticks):
            game.step(frozenset(buttons.split()))
            yield game.hero.x, game.hero.y, game.hero.z, game.hero.state


@pytest.mark.parametrize(
    "script",
    [
        *(
            [(f"jump {way}", 20), ("", 70), ("forward", 10)]
            for way in ("", "back", "left", "right")
        ),
        [("jump", 4), ("jump forward", 16), ("", 70), ("back", 10)],
        [("forward", 20), ("forward jump", 15), ("forward", 55)],
    ],
)
def test_each_jump_takes_the_same_path(script):
    built = project(HALL, item("hero", (5, 3)))
    converted = replace(
        built, objects=built.objects.put(without_unsupported(built.objects["hero"]))
    )
    wanted = list(path_of(built, script))
    assert max(y for _, y, _, _ in wanted) > 700
    assert list(path_of(converted, script)) == wanted


def test_the_jumps_are_not_listed_as_lost_and_the_hands_are_freed():
    hero = project(HALL).objects["hero"]
    assert not {"jumpframes", "landframes"} & set(unsupported_features(hero))
    assert FreeHands() in without_unsupported(hero).animations["release"].end_commands


@pytest.mark.long
@pytest.mark.parametrize("name", ["temple.tr2", "temple.prj2"])
def test_the_exported_temple_can_be_finished(tmp_path, capsys, name):
    main(["convert", "sample:temple", str(tmp_path / name)])
    assert main(["test", str(tmp_path / name)]) == 0
    assert "passed  Start to exit" in capsys.readouterr().out
