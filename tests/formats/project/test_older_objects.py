"""The game's objects in a project that was converted before Play had their rules."""

import json

import pytest
from msgspec.structs import replace

from engine.model.animation import Animation, Frame, Pose
from engine.model.base import Table
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from engine.model.project import Project
from formats.project.source import ProjectSource
from formats.tr.catalogue import entry_for


@pytest.fixture
def older(tmp_path):
    """Opens a project whose objects' files are as version 1 wrote them."""

    def open_with(*objects):
        ProjectSource.create(replace(Project("Old", "tr1"), objects=Table(objects)), tmp_path / "p")
        for file in (tmp_path / "p/objects").iterdir():
            fields = json.loads(file.read_text())
            fields.pop("source_version", None)
            file.write_text(json.dumps(fields))
        return ProjectSource.open(tmp_path / "p")

    return open_with


def inert(number, **fields):
    return Object(f"object-{number}", f"Object {number}", **fields)


def rules(it):
    return it.name, it.behaviour, it.health, it.species, it.mechanism, it.states or {}


def test_guns_get_the_settings_that_a_level_is_now_read_with(older):
    numbers = (*range(84, 92), 129)
    source = older(*(inert(it, behaviour="pick-up") for it in numbers))
    expected = [entry_for(it).mechanism for it in numbers]
    assert [it.mechanism for it in source.project.objects.by_id()] == expected


def test_traps_relics_and_enemies_get_the_games_rules(older):
    numbers = (6, 20, 33, 43, 44, 52, 74, 83, 128, 143, 144, 145, 163, 179)
    objects = older(*map(inert, numbers)).project.objects.by_id()
    assert list(map(rules, objects)) == [rules(entry_for(it)) for it in numbers]


def test_an_enemy_gets_its_roles_and_keeps_the_names_that_it_was_given(older):
    moves = [Animation(f"a{n}", f"animation {n}", frames=(Frame(Pose(0)),)) for n in range(9)]
    moves[7] = replace(moves[7], name="my entrance")
    centaur = replace(inert(23, animations=Table(moves)), name="Chiron")
    centaur = older(centaur).project.objects.first()
    named = [(it.name, it.role) for it in centaur.animations][7:]
    assert (centaur.name, named) == ("Chiron", [("my entrance", "emerge"), ("death", "death")])


def test_the_heroine_gets_the_flame_that_the_project_has(older):
    heroine = inert(0, behaviour="explorer", mechanism=Mechanism(damage=7))
    objects = older(heroine, inert(178)).project.objects
    assert objects["object-0"].mechanism == Mechanism(damage=7, flame="object-178")


def test_what_the_user_had_set_up_and_the_projects_own_objects_are_left_alone(older):
    objects = (inert(43, behaviour="door"), inert(190), Object("statue", "Statue"))
    assert tuple(older(*objects).project.objects.by_id()) == objects


def test_a_behaviour_that_is_taken_away_stays_away(older):
    source = older(inert(52), inert(83))
    objects = source.project.objects
    edited = objects.put(replace(objects["object-83"], behaviour=""))
    source.save(replace(source.project, objects=edited), source.path)
    reopened = ProjectSource.open(source.path).project.objects
    assert [it.behaviour for it in reopened.by_id()] == ["sliding pillar", ""]
