"""The ways between animations, what is marked on them, and their layout."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from editor.animate.graph.labels import parse_keys
from editor.animate.graph.layout import neighbour_layout, overview_layout
from editor.animate.graph.reachability import Flaw, flaws_of
from editor.edits.objects.transitions import (
    ConnectionKind,
    change_connection,
    connect,
    connections_by_source,
    connections_from,
    remove_connection,
    retarget,
)
from editor.edits.paths import Refused
from engine.model.animation import Link, Loop
from engine.model.base import Table
from engine.model.fighter import Move
from formats.opening import open_path
from samples import load_sample, sample_names
from tests.small import small


@pytest.fixture(scope="module")
def street():
    return small("street")


@pytest.fixture(scope="module")
def level(shared):
    return open_path(shared / "tr1/levels/rando_TEST1.PHD").project


def ways(kind, by):
    return [way for each in connections_by_source(kind).values() for way in each if way.kind is by]


def with_animation(kind, animation):
    return replace(kind, animations=kind.animations.put(animation))


def test_a_new_target_keeps_the_frame_even_past_its_end(tomb):
    hero = tomb.objects["hero"]
    for by in (ConnectionKind.TRANSITION, ConnectionKind.NEXT):
        obj = connect(
            remove_connection(hero, connections_from(hero, "run")[-1]), by, "run", "crouch", 500
        )
        way = next(it for it in connections_from(obj, "run") if it[:3] == (by, "run", "crouch"))
        run = retarget(obj, way, "stand").animations["run"]
        assert Link("stand", 500) in (run.next, run.transitions[-1].to)


def test_a_transition_within_one_state_is_refused(tomb):
    with pytest.raises(Refused, match="another state"):
        connect(tomb.objects["hero"], ConnectionKind.TRANSITION, "run", "run")


def test_the_usual_chain_is_shown_and_becomes_the_fighters_own_when_changed(street):
    ada = street.objects["ada"]
    ada = replace(ada, fighter=replace(ada.fighter, chain=()))
    steps = sorted(ways(ada, ConnectionKind.CHAIN), key=lambda way: way.position)
    assert [way.target for way in steps] == ["attack1", "attack1", "attack2", "attack3"]
    assert remove_connection(ada, steps[1]).fighter.chain == (1, 2, 3)
    assert connect(ada, ConnectionKind.CHAIN, "attack2", "attack1").fighter.chain == (1, 1, 2, 1, 3)


def test_a_usual_sequence_can_be_changed_but_not_deleted(street):
    ada = street.objects["ada"]
    ada = replace(ada, fighter=replace(ada.fighter, moves=()))
    way = ways(ada, ConnectionKind.SEQUENCE)[0]
    assert change_connection(ada, way, keys=("jump",)).fighter.moves == (
        Move(("jump",), way.target),
    )
    with pytest.raises(Refused, match="default sequence"):
        remove_connection(ada, way)


@pytest.mark.parametrize("text", ["down forward attack+jump", "D, F, A + J", "↓→ a+jump"])
def test_keys_are_read_as_words_letters_or_arrows(text):
    assert parse_keys(text) == ("down", "forward", "attack+jump")


@pytest.mark.parametrize("text", ["", "down punch", "a+"])
def test_other_keys_are_refused(text):
    with pytest.raises(Refused):
        parse_keys(text)


def test_the_samples_have_no_false_alarms(tomb, street):
    for project in (tomb, street, *map(load_sample, sample_names())):
        assert not [obj.id for obj in project.objects if flaws_of(obj, project.objects)]


def test_an_orphan_and_what_only_it_leads_to_are_unreachable(tomb):
    hero = tomb.objects["hero"]
    copy = replace(hero.animations["run"], role="", transitions=())
    hero = with_animation(hero, replace(copy, id="a", name="a", next=Link("b")))
    hero = with_animation(hero, replace(copy, id="b", name="b", next=Link("b")))
    assert flaws_of(hero, tomb.objects) == dict.fromkeys("ab", Flaw.UNREACHABLE)
    assert flaws_of(connect(hero, ConnectionKind.TRANSITION, "stand", "a"), tomb.objects) == {
        "b": Flaw.DEAD_END
    }


def test_an_attack_that_loops_for_ever_is_a_dead_end(street):
    ada = street.objects["ada"]
    ada = with_animation(ada, replace(ada.animations["attack3"], loop=Loop()))
    assert flaws_of(ada, street.objects) == {"attack3": Flaw.DEAD_END}


def test_nothing_that_the_heroine_starts_by_role_is_marked(level):
    heroine = level.objects["object-0"]
    flaws = flaws_of(heroine, level.objects)
    assert flaws["animation-47"] is Flaw.UNREACHABLE
    assert not [name for name in flaws if heroine.animations[name].role]


def test_the_heroines_animations_each_have_a_place_of_their_own(level):
    heroine = level.objects["object-0"]
    whole, near = overview_layout(heroine), neighbour_layout(heroine, "animation-11")
    assert sorted(it.animation for it in whole.nodes) == sorted(a.id for a in heroine.animations)
    assert len(whole.cards) == len({each.state for each in heroine.animations})
    assert {node.connection for node in near.nodes} > set(connections_from(heroine, "animation-11"))
    for layout in (whole, near):
        for one, other in combinations(sorted(card.area for card in layout.cards), 2):
            assert one.x + one.width < other.x or one.y + one.height < other.y


@pytest.mark.parametrize(
    ("by", "source"), [(ConnectionKind.CANCEL, "attack1"), (ConnectionKind.SEQUENCE, "idle")]
)
def test_a_move_keeps_its_default_input_when_something_else_leads_to_it(street, by, source):
    ada = street.objects["ada"]
    plain = Table(replace(each, cancels=()) for each in ada.animations)
    ada = replace(ada, fighter=replace(ada.fighter, moves=()), animations=plain)
    (default,) = [
        way.part for way in ways(ada, ConnectionKind.SEQUENCE) if way.target == "freespecial"
    ]
    edited = connect(ada, by, source, "freespecial")
    assert default in edited.fighter.moves
    assert edited.fighter.chain == ada.fighter.chain


def test_a_new_cancel_has_its_moves_keys_and_so_leaves_attack_to_the_chain(street):
    ada = connect(street.objects["ada"], ConnectionKind.CANCEL, "attack1", "freespecial")
    own = [move.keys for move in ada.fighter.moves if move.animation == "freespecial"]
    assert ada.animations["attack1"].cancels[-1].keys == own[0]


def test_a_new_key_sequence_takes_no_other_moves_keys(street):
    ada = street.objects["ada"]
    for _ in range(3):
        ada = connect(ada, ConnectionKind.SEQUENCE, "idle", "freespecial")
    assert len({move.keys for move in ada.fighter.moves}) == len(ada.fighter.moves)


def test_a_cancel_that_would_turn_off_the_key_sequences_is_refused(street):
    with pytest.raises(Refused, match="turn off every key sequence"):
        connect(street.objects["ada"], ConnectionKind.CANCEL, "walk", "freespecial")
