"""Each of a fighter's settings can be changed in the inspector, and is the same after a save."""

import pytest
from msgspec.structs import asdict
from PySide6.QtGui import QTextCursor

from editor.animate.context import AnimateContext
from editor.animate.properties import animation_fields, scripts
from editor.animate.properties.images import ImageFields
from editor.document.document import Document
from editor.edits.objects.boxes import BoxKind, BoxSlot
from editor.locations import Opened
from editor.widgets.audio import AudioPlayer
from editor.widgets.fields import Button, Choice, Number, Setting, Text, Toggle
from engine.model.base import Frozen
from engine.model.fighter_display import Display
from formats.openbor.write_header import comparable_fighter
from formats.opening import open_path
from tests.formats.openbor.modules import CRATE, write_module

HERO = """name Hero
type player
subtype biker
defense all 1
offense all 1
edelay 0 1 0 99 0 99
lifebarstatus 50 5
parrow data/s.png 1 2
anim attack1
counterrange 0 1 1 0
subentity crate
spawnframe 0 1 2 3
summonframe 0 1 2 3
weaponframe 0 1
delay 10
offset 10 40
ebox 1 2 3 4
attack 1 2 30 40 5
frame data/s.png
frame data/s.png
"""
NOT_OF_ONE_MODEL = {"Name", "Behaviour", "Command", "Keys", "Chain"}


class Inspecting:
    def __init__(self, folder):
        models = "load Hero data/hero.txt\nload Crate data/crate.txt\n"
        files = {"hero.txt": HERO, "crate.txt": CRATE, "models.txt": models, "a.c": "void main(){}"}
        self.root = write_module(folder, files)
        source = open_path(self.root)
        self.document = Document(Opened(source.project, source))
        self.context = AnimateContext(self.document, AudioPlayer(opens_device=False))
        self.document.select(object="hero", animation="attack1", frame=0)
        self.document.select(box=BoxSlot(BoxKind.ATTACK, 0))

    @property
    def hero(self):
        return self.document.project.objects["hero"]

    def rows(self, of_object, kind=Setting):
        shown = animation_fields(self.context, ImageFields(self.context, None), of_object)
        return [it for it in shown if isinstance(it, kind)]

    def row(self, label, of_object=True):
        return next(it for it in self.rows(of_object, (Setting, Button)) if it.label == label)

    def open_groups(self, of_object):
        while more := [it for it in self.rows(of_object, Button) if it.label.startswith("More ")]:
            more[0].run()

    def saved(self):
        self.document.source.save(self.document.project, self.root)
        return open_path(self.root).project.objects["hero"]


@pytest.fixture
def user(qapp, tmp_path):
    return Inspecting(tmp_path)


def another_value(row):
    match row:
        case Toggle():
            return not row.value
        case Choice():
            return next((it for it in reversed(row.options) if it != row.value), row.value)
        case Number():
            return row.value + 1 if row.value + 1 <= row.high else row.value - 1
        case Text():
            return "12"


def changed_fields(old, new):
    if isinstance(old, tuple) and len(old) == len(new or ()):
        return {it for pair in zip(old, new, strict=True) for it in changed_fields(*pair)}
    if not isinstance(old, Frozen) or type(old) is not type(new):
        return set()
    differing = {name: it for name, it in asdict(old).items() if it != getattr(new, name)}
    inner = (changed_fields(it, getattr(new, name)) for name, it in differing.items())
    return {(type(old).__name__, name) for name in differing}.union(*inner)


def change_each_row(user, of_object, part):
    """Change each row in turn, save and undo. Return the fields that were changed."""
    user.open_groups(of_object)
    start, changed = user.document.project, set()
    for number, shown in enumerate(user.rows(of_object)):
        if shown.label in NOT_OF_ONE_MODEL or shown.disabled_reason:
            continue
        before, row = user.hero, user.rows(of_object)[number]
        row.set(another_value(row))
        changed |= changed_fields(part(before), part(user.hero))
        user.saved()  # A save refuses what would not read back the same.
        user.document.apply("Reset", lambda _: start)
    return changed


def test_every_setting_of_a_fighter_can_be_edited_and_saved(user):
    changed = change_each_row(user, True, lambda obj: obj.fighter)
    fighter = user.hero.fighter
    elsewhere = {"chain", "moves", "icon", "scripts", "has_no_type", "run_disabled", "death_sound"}
    assert set(asdict(fighter)) - {name for _, name in changed} == elsewhere
    for part in (fighter.defenses[0], fighter.delay_change, fighter.display.life_bar):
        assert {(type(part).__name__, name) for name in asdict(part)} <= changed
    images = {it for it in Display.__struct_fields__ if it.endswith("_icon")}
    shown = {name for kind, name in changed if kind == "Display"}
    assert set(Display.__struct_fields__) - shown == images | {"arrow2", "arrow3", "arrow4"}


def test_every_setting_of_an_animation_and_its_attack_can_be_edited_and_saved(user):
    changed = change_each_row(user, False, lambda obj: obj.animations["attack1"])
    animation = user.hero.animations["attack1"]
    for part in (animation.projectile, animation.counter):
        assert {(type(part).__name__, name) for name in asdict(part)} <= changed
    for kind, fields in {
        "Animation": "barred_for charge_time dives syncs_with counter",
        "Frame": "is_idle shadow shadow_place push_box",
        "Attack": "landing_kind guard_cost counter stay_down steals freezes over_time",
        "Create": "placement",
        "Summon": "object placement",
        "Wield": "keeps_playing",
    }.items():
        assert {(kind, name) for name in fields.split()} <= changed


def test_a_rare_setting_is_hidden_until_its_group_is_opened_or_it_is_used(user):
    assert "Guard points" not in [it.label for it in user.rows(True)]
    user.row("More block settings…").run()
    user.row("Guard points").set(30)
    user.row("Fewer block settings").run()
    labels = [it.label for it in user.rows(True)]
    assert "Guard points" in labels and "Guard rate" not in labels
    assert user.saved().fighter.guard_points == 30


def test_scripts_are_added_typed_and_removed(user, monkeypatch):
    def type_code(dialog):
        dialog.editor.moveCursor(QTextCursor.MoveOperation.End)
        dialog.editor.insertPlainText('log("hi");')
        return 1

    monkeypatch.setattr(scripts.CodeDialog, "exec", type_code)
    user.row("Add script").run()
    user.row("Runs as").set("didhitscript")
    user.row("File").set("data/a.c")
    user.row("Add @script", of_object=False).run()
    user.row("Edit @script…", of_object=False).run()
    assert comparable_fighter(user.saved()) == comparable_fighter(user.hero)
    text = (user.root / "data/hero.txt").read_text()
    assert 'didhitscript data/a.c\nanim attack1\n@script\nlog("hi");\n@end_script\n' in text

    user.row("Runs as").remove()
    user.row("Remove @script", of_object=False).run()
    assert not user.saved().has_scripts
