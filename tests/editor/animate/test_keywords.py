"""The OpenBOR keywords that the inspector shows under its labels."""

from msgspec.structs import fields
from PySide6.QtWidgets import QLabel

from editor.animate.actions.commands import command_actions
from editor.animate.context import AnimateContext, Tool
from editor.animate.properties import animation_fields
from editor.animate.properties.images import ImageFields
from editor.animate.properties.keywords import KEYWORDS
from editor.document.document import Document
from editor.edits.objects.boxes import BoxKind, BoxSlot
from editor.edits.objects.transitions import connections_from
from editor.locations import Opened
from editor.widgets.audio import AudioPlayer
from editor.widgets.fields import Setting, Toggle
from editor.widgets.inspector import Inspector
from engine.model.fighter import Fighter
from formats.openbor.header import HEADER
from formats.openbor.vocabulary import MODEL_COMMANDS
from tests.small import SMALL_STREET, SMALL_TOMB, small


def context_of(path):
    return AnimateContext(Document(Opened(small(path.name), None)), AudioPlayer(opens_device=False))


def keywords(context, of_object=False):
    shown = animation_fields(context, ImageFields(context, None), of_object)
    return {it.keyword for it in shown if isinstance(it, Setting) and it.keyword}


def test_every_keyword_shown_is_an_openbor_command(qapp):
    context = context_of(SMALL_STREET)
    document, shown = context.document, set()
    context.set_tool(Tool.PLATFORM)
    for obj in document.project.objects:
        for animation in obj.animations:
            document.select(object=obj.id, animation=animation.id, frame=0, transition=None)
            shown |= keywords(context) | keywords(context, of_object=True)
            for position in range(len(connections_from(obj, animation.id))):
                document.select(transition=position)
                shown |= keywords(context)
    document.select(object="ada", animation="attack1", frame=1, transition=None)
    for action in command_actions(context):
        action.run()
    document.select(box=BoxSlot(BoxKind.ATTACK, 0))
    shown |= keywords(context)
    assert {"nopain", "jumpframe", "dropv", "atchain", "quakeframe", "drawmethod"} <= shown
    assert shown | {it for table in KEYWORDS.values() for it in table.values()} <= MODEL_COMMANDS


def test_each_keyword_belongs_to_its_field():
    for model, table in KEYWORDS.items():
        assert table.keys() <= {it.name for it in fields(model)}
    for field, keyword in KEYWORDS[Fighter].items():
        if field not in ("attacking", "offenses", "defenses"):
            assert field in [argument.name for argument in HEADER[keyword]]


def test_a_tomb_raider_object_shows_no_keywords(qapp):
    context = context_of(SMALL_TOMB)
    for obj in context.document.project.objects:
        context.document.select(object=obj.id)
        assert not keywords(context) | keywords(context, of_object=True)


def test_the_inspector_shows_the_keyword_with_the_label(qtbot):
    inspector = Inspector()
    qtbot.addWidget(inspector)
    inspector.show_fields([Toggle("No pain", value=False, set=print, keyword="nopain")])
    assert [label.text() for label in inspector.findChildren(QLabel)] == ["No pain", "nopain"]
