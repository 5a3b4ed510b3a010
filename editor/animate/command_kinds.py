"""The titles and hints of frame commands and jump markers."""

from editor.edits.objects.frames import MarkerKind
from engine.model.animation import Animation
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.commands import (
    Command,
    Create,
    Deactivate,
    Effect,
    FreeHands,
    Launch,
    PlaySound,
    Quake,
    Script,
    Shift,
    Shoot,
    Summon,
    Unsummon,
    Wield,
)
from engine.model.effects import STOMP, TURN_ROUND
from engine.model.project import Project

MARKER_HINTS = {
    MarkerKind.JUMP: "The frame on which it leaves the ground.",
    MarkerKind.DROP: "The frame that it skips to when it starts to come down.",
    MarkerKind.LAND: "The frame that it skips to when it lands.",
}

COMMAND_KINDS: dict[str, tuple[Command, str]] = {
    "Sound": (PlaySound(""), "Play a sound."),
    "Effect": (Effect(STOMP), "Start one of the game's effects, such as bubbles."),
    "Set position": (Shift(), "Move at once, in the entity's own directions."),
    "Jump velocity": (Launch(), "Leave the ground at some speed."),
    "Free hands": (FreeHands(), "Let the hero use weapons and levers again."),
    "Deactivate": (Deactivate(), "Deactivate the entity permanently."),
    "Spawn": (Create(""), "Spawn another object."),
    "Summon": (Summon(""), "Spawn a helper, unless the last one is still alive."),
    "Unsummon": (Unsummon(), "Kill the helper that was summoned."),
    "Flip": (Effect(TURN_ROUND), "Turn round."),
    "Quake": (Quake(), "Shake the screen."),
    "Missile": (Shoot(), "Throw, shoot or toss a projectile."),
    "Weapon": (Wield(), "Take a weapon, or put it away."),
    "@cmd": (Script('log "here"'), "Call a function of OpenBOR's scripts."),
}
"""A default command and a hint, by title."""

_TITLES = {type(command): title for title, (command, _) in reversed(COMMAND_KINDS.items())}


def title_of(command: Command) -> str:
    return "Flip" if command == Effect(TURN_ROUND) else _TITLES[type(command)]


@identity_cache(keep=1)
def default_commands(project: Project, object_id: Id, animation: Animation) -> dict[str, Command]:
    """Return a default command of each kind, using sounds and objects that the project has."""
    commands = {title: command for title, (command, _) in COMMAND_KINDS.items()}
    commands["Sound"] = PlaySound(next((it.id for it in project.sounds), ""))
    child = next((it.id for it in project.objects if it.id != object_id), object_id)
    used = [command for frame in animation.frames for command in frame.commands]
    child = next((it.object for it in used if isinstance(it, Create)), child)
    commands |= {"Spawn": Create(child), "Summon": Summon(child)}
    return commands | {title_of(it): it for it in used if isinstance(it, Quake)}
