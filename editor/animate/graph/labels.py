"""Display text for states, connections and key sequences, and the key sequence parser."""

import re

from editor.edits.objects.transitions import Connection, ConnectionKind, goal_towards
from editor.edits.paths import Refused
from engine.model.animation import Animation, Link, Transition
from engine.model.base import Id
from engine.model.fighter import Cancel, FollowUp, Move
from engine.model.fighter_names import BUTTONS_BY_LETTER
from engine.model.objects import Object

CONDITIONS = {
    1: "any hit",
    2: "a hit on a foe",
    3: "a clean hit",
    4: "a hit that could grab",
    5: "a blocked hit",
}

_ARROWS = {"up": "↑", "down": "↓", "forward": "→", "back": "←"}
_BUTTONS = (*_ARROWS, "attack", "attack2", "attack3", "attack4", "jump", "special")


def state_names(obj: Object) -> dict[int, str]:
    used = {animation.state for animation in obj.animations}
    return {state: obj.state_name(state) for state in sorted(used | obj.states.keys())}


def animation_names(obj: Object) -> dict[Id, str]:
    return {animation.id: animation.name for animation in obj.animations}


def name_of(obj: Object, animation: Id) -> str:
    found = obj.animations.get(animation)
    return found.name if found else f"{animation} (missing)"


def describe_condition(obj: Object, connection: Connection) -> str:
    """Return what triggers a connection: its goal state, keys, condition or chain step."""
    match connection.part:
        case Transition(goal=goal):
            return obj.state_name(goal)
        case Link():
            return "at the end"
        case FollowUp(condition=condition):
            return CONDITIONS.get(condition, CONDITIONS[1])
        case Move(keys=keys):
            return " ".join("+".join(map(_button_label, key.split("+"))) for key in keys)
        case _:
            return f"chain {connection.position + 1}"


def describe_frame_range(connection: Connection) -> str:
    """Return the frames on which a transition or cancel can happen, or ""."""
    part = connection.part
    return f"{part.first} to {part.last}" if isinstance(part, Transition | Cancel) else ""


def link_of(connection: Connection) -> Link | None:
    part = connection.part
    return part.to if isinstance(part, Transition) else part if isinstance(part, Link) else None


def describe_connection(obj: Object, connection: Connection) -> str:
    link, window = link_of(connection), describe_frame_range(connection)
    cue = describe_condition(obj, connection)
    source, target = name_of(obj, connection.source), name_of(obj, connection.target)
    return (
        f"{connection.kind.capitalize()} from {source} to {target}"
        f"{f', frame {link.frame}' if link else ''}: "
        f"{f'when the goal is {cue}' if connection.kind is ConnectionKind.TRANSITION else cue}"
        f"{f', on frames {window}' if window else ''}"
    )


def describe_new_connection(
    obj: Object, kind: ConnectionKind, source: Animation, target: Animation
) -> str:
    """Describe the connection that joining two animations would add or replace."""
    if kind is ConnectionKind.NEXT and source.next:
        return f"At its end, on to {target.name} in place of {name_of(obj, source.next.animation)}"
    goal = goal_towards(obj, source, target) if kind is ConnectionKind.TRANSITION else None
    return f"New {kind} to {target.name}{'' if goal is None else f', goal {obj.state_name(goal)}'}"


def parse_keys(text: str) -> tuple[str, ...]:
    """Parse words, arrows or OpenBOR's letters: "down forward attack+jump" or "d f a+j"."""
    for button, arrow in _ARROWS.items():
        text = text.replace(arrow, f" {button} ")
    presses = re.sub(r"\s*\+\s*", "+", text.lower().replace(",", " ")).split()
    if not presses:
        raise Refused("A sequence needs at least one key.")
    return tuple("+".join(map(_parse_button, press.split("+"))) for press in presses)


def _button_label(button: str) -> str:
    """Return a button's arrow or name. "Attack 2" is the button, not the animation."""
    return _ARROWS.get(button) or re.sub("(?=[0-9])", " ", button.capitalize())


def _parse_button(word: str) -> str:
    if word in _BUTTONS:
        return word
    if word in BUTTONS_BY_LETTER:
        return BUTTONS_BY_LETTER[word]
    raise Refused(f'There is no key called "{word}". The keys are: {", ".join(_BUTTONS)}.')
