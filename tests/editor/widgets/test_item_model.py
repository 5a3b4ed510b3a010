import random

import pytest
from PySide6.QtCore import QModelIndex

from editor.widgets.item_model import Node, NodeModel
from editor.widgets.tree_list import TreeList


def room(name, *items):
    return Node((name,), name, children=tuple(Node((name, item), item) for item in items))


def shown(model, parent=None):
    parent = parent or QModelIndex()
    indexes = (model.index(row, 0, parent) for row in range(model.rowCount(parent)))
    return [(index.data(), shown(model, index)) for index in indexes]


def labels(nodes):
    return [(node.label, labels(node.children)) for node in nodes]


@pytest.fixture
def tree(qtbot):
    qtbot.addWidget(rows := TreeList(1))
    rows.show_nodes([room("Den", "Wolf"), room("Hall", "Lever", "Door"), room("Pool", "Key")])
    rows.show()
    rows.select(("Hall", "Door"))
    return rows


def test_any_sequence_of_trees_is_shown_as_given(tree, qtmodeltester):
    rng, model = random.Random(1), NodeModel(1, has_tooltips=False)
    qtmodeltester.check(model)
    for _ in range(25):
        names = rng.sample("abcdef", rng.randrange(6))
        nodes = tuple(room(name, *rng.sample("xyz", rng.randrange(4))) for name in names)
        model.set_nodes(nodes)
        tree.show_nodes(nodes)
        assert shown(model) == shown(tree.model()) == labels(nodes)


def test_renaming_one_row_of_many_signals_that_row_alone(qapp):
    nodes, model, signals = [room(f"Room {n}") for n in range(1000)], NodeModel(1, False), []
    model.set_nodes(tuple(nodes))
    for signal in (model.rowsInserted, model.rowsRemoved, model.modelReset):
        signal.connect(lambda *_: signals.append("rows"))
    model.dataChanged.connect(lambda first, last: signals.append((first.row(), last.row())))
    nodes[500] = nodes[500]._replace(label="Crypt")
    model.set_nodes(tuple(nodes))
    assert signals == [(500, 500)]


def test_a_row_that_moves_stays_expanded_and_current(tree, qtbot):
    with qtbot.assertNotEmitted(tree.picked):
        tree.show_nodes([room("Hall", "Lever", "Door"), room("Pool", "Key"), room("Den", "Wolf")])
        tree.show_nodes([room("Pool", "Key"), room("Den", "Wolf"), room("Hall", "Lever", "Door")])
    assert tree.isExpanded(tree.index_of(("Hall",)))
    assert [index.data() for index in tree.selectedIndexes()] == ["Door"]


def test_deleting_the_current_row_picks_no_neighbour(tree, qtbot):
    with qtbot.assertNotEmitted(tree.picked):
        tree.show_nodes([room("Hall", "Lever")])
    assert not tree.selectedIndexes()


def test_a_search_follows_edits_and_gives_the_selection_back(tree, qtbot):
    with qtbot.assertNotEmitted(tree.picked):
        tree.search("KEY")
        assert shown(tree.model()) == [("Pool", [("Key", [])])]
        tree.show_nodes([room("Den", "Wolf", "Key"), room("Hall", "Lever", "Door")])
        assert shown(tree.model()) == [("Den", [("Key", [])])]
        assert tree.isExpanded(tree.index_of(("Den",)))
        tree.search("")
    assert tree.isExpanded(tree.index_of(("Hall",)))
    assert [index.data() for index in tree.selectedIndexes()] == ["Door"]


def test_a_search_with_many_matches_lists_them_all_and_expands_the_first(tree):
    nodes = [room(f"Room {n}", "Wolf", "Key") for n in range(300)]
    tree.show_nodes(nodes)
    tree.search("wolf")
    assert shown(tree.model()) == [(node.label, [("Wolf", [])]) for node in nodes]
    assert tree.isExpanded(tree.index_of(("Room 0",)))
    assert not tree.isExpanded(tree.index_of(("Room 299",)))
