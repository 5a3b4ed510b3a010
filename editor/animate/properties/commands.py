"""Inspector fields for a frame's commands and an animation's end commands."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QMenu

from editor.animate.actions.commands import add_command_actions
from editor.animate.command_kinds import default_commands, title_of
from editor.animate.context import AnimateContext
from editor.animate.properties.choices import (
    capitalised_options,
    numbered_options,
    object_names,
    sound_fields,
)
from editor.animate.properties.form import Form
from editor.edits.objects.commands import commands_at, remove_command, set_command
from editor.edits.paths import Change
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import plain_tooltip
from editor.widgets.fields import Button, Choice, Field, Note, Text
from editor.widgets.sound_settings import sound_setting_fields
from engine.game.rulesets import why_not_run
from engine.model.animation import Animation
from engine.model.commands import (
    Command,
    Create,
    Effect,
    Launch,
    PlaySound,
    Quake,
    Script,
    Shift,
    Shoot,
    Wield,
)
from engine.model.effects import effect_name, effect_names
from engine.model.features import feature_of

_KEYWORDS = {
    "Sound": "sound",
    "Spawn": "spawnframe",
    "Summon": "summonframe",
    "Unsummon": "unsummonframe",
    "Flip": "flipframe",
    "Quake": "quakeframe",
    "Weapon": "weaponframe",
}


def command_fields(
    context: AnimateContext, animation: Animation, frame: int | None
) -> Iterator[Field]:
    """Yield the fields of a frame's commands, or of the end commands if `frame` is None."""
    document, conventions = context.document, context.document.conventions
    rules = document.project.rules
    kinds = default_commands(document.project, document.selection.object, animation)

    def change(position: int, label: str, change: Change[Any]) -> None:
        new = change(commands_at(animation, frame)[position])
        context.apply(label, lambda old: set_command(old, frame, position, new, conventions))

    def change_kind(position: int, title: str) -> None:
        change(position, "Change command", lambda _: kinds[title])

    for position, command in enumerate(commands_at(animation, frame)):
        others, title = remove_command(animation, frame, position), title_of(command)
        possible = [
            name for name, it in kinds.items() if not context.why_no_command(others, frame, it)
        ]
        remove = partial(remove_command, frame=frame, position=position)
        yield Choice(
            "End command" if frame is None else "Command",
            value=title,
            options={name: name for name in (*possible, title)},
            set=partial(change_kind, position),
            keyword=_keyword_of(command),
            remove=partial(context.apply, f"Remove {title.lower()}", remove),
        )
        reason = why_not_run(rules, feature_of(command))
        yield from [Note(reason)] if reason else []
        form = Form(command, partial(change, position), reason, rules=rules)
        yield from _argument_fields(context, command, form)
    reasons = (context.why_no_command(animation, frame, command) for command in kinds.values())
    yield Button(
        "Add end command…" if frame is None else "Add command…",
        lambda: show_action_menu(add_command_actions(context, lambda: [frame])),
        context.why_no_command(animation, frame, kinds["Sound"]) if all(reasons) else "",
    )


def _keyword_of(command: Command) -> str:
    if isinstance(command, Shoot):
        return f"{command.style}frame"
    return _KEYWORDS.get(title_of(command), "")


def _argument_fields(context: AnimateContext, command: Command, form: Form[Any]) -> Iterator[Field]:
    objects = context.document.project.objects

    def directions(word: str, decimals: int) -> Iterator[Field]:
        for field in ("forward", "up", "right"):
            yield form.number(field, f"{word} {field}", low=-32768, decimals=decimals)

    match command:
        case PlaySound(name):
            yield from sound_fields(context, form, "sound", "Sound", none="")
            project = context.document.project
            if project.is_for_rooms and (project.rules != "tr1" or command.where != "anywhere"):
                places = {it: it.capitalize() for it in ("anywhere", "on land", "in water")}
                yield form.choice("where", "Plays", places)
            if project.levels and (sound := project.sounds.get(name)):
                yield from sound_setting_fields(context.document, sound)
        case Effect(number) if number:
            rules = context.document.project.rules
            names = effect_names(rules) | {number: effect_name(number, rules)}
            yield form.choice("number", "Effect", names)
        case Shift():
            yield from directions("Shift", 0)
        case Launch():
            yield from directions("Speed", 2)
        case Quake():
            yield form.number("strength", "Strength", low=-100, high=100)
        case Create():
            yield form.choice("object", "Object", object_names(objects, ""))
            yield from directions("Place", 1)
            if not form.why_disabled("placement"):
                origins = numbered_options("The entity", "The screen", "The stage")
                yield form.choice("placement", "Measured from", origins)
        case Shoot():
            yield form.choice("object", "Projectile", object_names(objects, "Default"))
            yield form.choice(
                "style", "Flight", capitalised_options("throw", "shoot", "toss"), "A toss arcs."
            )
            yield form.number("up", "Launch height", "0 is the default.", low=-32768)
        case Wield():
            yield form.number("weapon", "Weapon", "Its weapon number. 0 is no weapon.", high=99)
            yield form.toggle("keeps_playing", "Keep playing", "Otherwise it becomes idle.")
        case Script(text):

            def retype(typed: str) -> None:
                form.put("text", "@cmd", " ".join(typed.strip().removeprefix("@cmd ").split()))

            hint = "A function of the model's scripts, and its arguments."
            yield Text(
                "@cmd", value=text, set=retype, hint=hint, disabled_reason=form.disabled_reason
            )


def show_action_menu(specs: Iterable[ActionSpec]) -> None:
    """Show a menu of actions at the pointer."""
    menu = QMenu(QApplication.activeWindow(), toolTipsVisible=True)
    # The lambda keeps the menu alive even if no window is active to own it.
    menu.aboutToHide.connect(lambda: menu.deleteLater())
    for spec in specs:
        if spec.starts_group:
            menu.addSeparator()
        action, reason = menu.addAction(spec.title), spec.disabled_reason()
        action.setEnabled(not reason)
        action.setToolTip(plain_tooltip(reason or spec.hint))
        action.triggered.connect(lambda _=False, run=spec.run: run())
    menu.popup(QCursor.pos())
