"""The API takes every name that it gives, and names stay text on the way out."""

import csv
import io

import pytest
from msgspec.structs import replace

from editor import api
from editor.cli.main import main
from engine.model.base import Table
from engine.model.level import Viewpoint
from formats.project.source import ProjectSource
from samples import load_sample


def all_called(name, rows):
    return Table(replace(row, name=name) for row in rows)


def saved(project, path):
    ProjectSource.create(project, path)
    return path


@pytest.mark.parametrize("name", ["Same", ""])
def test_things_that_share_a_name_are_told_apart(tomb, tmp_path, name):
    level = tomb.levels.first()
    camera = Viewpoint("camera", name, (0, 0, 0), level.rooms.first().id)
    level = replace(level, name=name, viewpoints=Table([camera]))
    level = replace(level, rooms=all_called(name, level.rooms), items=all_called(name, level.items))
    kinds = (replace(it, animations=all_called(name, it.animations)) for it in tomb.objects)
    levels = Table([level, replace(level, id="second")])
    game = api.load(saved(replace(tomb, levels=levels, objects=all_called(name, kinds)), tmp_path))

    assert len({*game.levels()}) == 2 and all(game.run(it).tick == 0 for it in game.levels())
    for kind in game.objects():
        assert all(game.animation(kind, it).delays() for it in game.animations(kind))
    second = game.level(game.levels()[1])
    assert all(map(second.sectors, second.rooms()))
    item = second.items()[0]
    targets = (item.name, f"{name} (camera)".strip())
    free = next(cell for cell, it in second.sectors(item.room).items() if not it.is_wall)
    second.add_trigger("Pad", item.room, [free], targets)
    assert second.triggers()[-1].targets == targets
    second.remove_item(item.name)
    assert len(second.items()) == len(game.level().items()) - 1


def test_a_fighters_name_finds_that_fighter_among_its_namesakes(tmp_path):
    street = load_sample("street")
    game = api.load(saved(replace(street, objects=all_called("Bo", street.objects)), tmp_path))
    run = game.run()
    run.hold(300, "right")
    assert [it.name for it in run.entities()].count("Bo") > 1
    assert [run.entity(it.name) for it in run.entities()] == run.entities()
    assert run.entity("bo") == run.entities()[0]


def test_the_second_players_buttons_move_the_second_player():
    run = api.load("sample:street").run(players=["Ada", "Ada"])
    run.hold(300)
    first, second = (it for it in run.entities() if it.name == "Ada")
    run.hold(40, "2:right")
    assert run.entity(first.name).position == first.position
    assert run.entity(second.name).position[0] > second.position[0]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "utf-8"])
def test_a_name_cannot_steer_the_terminal_or_fail_to_print(tmp_path, monkeypatch, encoding):
    street = replace(load_sample("street"), name="Улица\x1b[2J\n\x9b", recordings=Table())
    path = str(saved(replace(street, stages=all_called(street.name, street.stages)), tmp_path))
    screen = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr("sys.stdout", screen)
    monkeypatch.setattr("sys.stderr", screen)
    commands = [["info"], ["test"], ["run", "--ticks=1"], ["run", "--level=x"], ["diff"]]
    for command, *rest in commands:
        main([command, *["sample:street"] * (command == "diff"), path, *rest])
    text = screen.buffer.getvalue().decode(encoding)
    assert text.count(r"\x1b[2J\n\x9b") >= len(commands) and "\x1b" not in text


@pytest.mark.parametrize(
    ("name", "cell"), [("a\r=1", r"a\r=1"), ("\t=1", r"\t=1"), (" @a", "' @a"), ('a,"b', 'a,"b')]
)
def test_a_name_is_one_cell_of_text_in_a_trace(cli, tmp_path, name, cell):
    street = load_sample("street")
    path = saved(replace(street, objects=all_called(name, street.objects)), tmp_path / "game")
    cli("run", path, "--ticks", 2, "--trace", tmp_path / "t.csv")
    with (tmp_path / "t.csv").open(newline="") as file:
        assert {row["entity"] for row in csv.DictReader(file)} == {cell}
