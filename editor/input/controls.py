"""The games' buttons, and the keys and gamepad inputs that press them."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.widgets import preferences
from engine.model.buttons import DEFEAT_ENEMIES, MAX_PLAYERS, NEXT_GUN, button_of


class Control(NamedTuple):
    """One game button, with the keys and gamepad inputs that press it."""

    button: str
    title: str
    group: str
    """The label that it shares with related controls in the on-screen list."""
    keys: tuple[str, ...]
    pad: tuple[str, ...] = ()
    player: int = 0


class ControlScheme:
    """One kind of game's controls, as the user has bound them."""

    def __init__(self, name: str, title: str, *defaults: Control) -> None:
        self.title = title
        self._name, self._defaults = name, defaults

    def controls(self, players: int = MAX_PLAYERS) -> list[Control]:
        return [self._with_user_bindings(each) for each in self._defaults if each.player < players]

    def bind(self, button: str, device: str, inputs: tuple[str, ...]) -> list[Control]:
        """Bind a button's "keys" or "pad" inputs, and return the controls that lost one."""
        controls, unbound = self.controls(), []
        player = next(each.player for each in controls if each.button == button)
        for control in controls:
            had = getattr(control, device)
            can_conflict = device == "keys" or control.player == player
            if control.button == button:
                preferences.set_keys(self._settings_key(control, device), list(inputs))
            elif can_conflict and set(had) & set(inputs):
                kept = [each for each in had if each not in inputs]
                preferences.set_keys(self._settings_key(control, device), kept)
                unbound.append(control)
        return unbound

    def reset(self) -> None:
        for control in self._defaults:
            preferences.set_keys(self._settings_key(control, "keys"), list(control.keys))
            preferences.set_keys(self._settings_key(control, "pad"), list(control.pad))

    def _settings_key(self, control: Control, device: str) -> str:
        return f"{self._name}-{device}/{control.button}"

    def _with_user_bindings(self, control: Control) -> Control:
        keys, pad = (preferences.keys_of(self._settings_key(control, it)) for it in ("keys", "pad"))
        return control._replace(
            keys=control.keys if keys is None else tuple(keys),
            pad=control.pad if pad is None else tuple(pad),
        )


_UP, _DOWN = ("Hat up", "Axis 2-"), ("Hat down", "Axis 2+")
_LEFT, _RIGHT = ("Hat left", "Axis 1-"), ("Hat right", "Axis 1+")

ROOM_CONTROLS = ControlScheme(
    "rooms",
    "Rooms",
    Control("forward", "Run", "Run, hop back", ("Up",), _UP),
    Control("back", "Hop back", "Run, hop back", ("Down",), _DOWN),
    Control("left", "Turn left", "Turn", ("Left",), _LEFT),
    Control("right", "Turn right", "Turn", ("Right",), _RIGHT),
    Control("jump", "Jump, swim", "Jump, swim", ("Space",), ("Button 3",)),
    Control("action", "Grab, use, fire", "Grab, use, fire", ("E", "Control"), ("Button 1",)),
    Control("walk", "Walk, dive", "Walk, dive", ("Shift",), ("Button 6",)),
    Control("roll", "Roll", "Roll", ("R",), ("Button 2",)),
    Control("crouch", "Crouch, crawl", "Crouch, crawl", ("V",), ("Axis 3+",)),
    Control("sprint", "Sprint", "Sprint", ("B",), ("Axis 6+",)),
    Control("kick", "Leaping kick", "Kick", ("F",), ("Button 7",)),
    Control("step_left", "Step left", "Sidestep", ("Z",), ("Axis 4-",)),
    Control("step_right", "Step right", "Sidestep", ("X",), ("Axis 4+",)),
    Control("look", "Look round", "Look", ("C",), ("Button 9",)),
    Control("draw", "Draw or holster guns", "Guns", ("D",), ("Button 4",)),
    # 1 to 5 choose the tools of the live map.
    Control("pistols", "Choose pistols", "Choose gun", ("6",)),
    Control("shotgun", "Choose shotgun", "Choose gun", ("7",)),
    Control("magnums", "Choose magnums", "Choose gun", ("8",)),
    Control("uzis", "Choose Uzis", "Choose gun", ("9",)),
    Control(NEXT_GUN, "Choose next gun", "Next gun", ("G",), ("Button 8",)),
    Control("heal", "Use medipack", "Medipack", ("H",), ("Button 5",)),
)

_FIGHTER_BUTTONS = (
    ("left", "Left", "Walk", ("Left", "A"), _LEFT),
    ("right", "Right", "Walk", ("Right", "D"), _RIGHT),
    ("up", "Up", "Walk", ("Up", "W"), _UP),
    ("down", "Down", "Walk", ("Down", "S"), _DOWN),
    ("attack", "Attack, pick up", "Attack", ("Z", "F"), ("Button 3",)),
    ("jump", "Jump", "Jump", ("Space", "G"), ("Button 1",)),
    ("special", "Block or special", "Special", ("X", "H"), ("Button 2",)),
    ("attack2", "Attack 2", "Attacks 2 to 4", ("C", "R"), ("Button 4",)),
    ("attack3", "Attack 3", "Attacks 2 to 4", ("V", "T"), ("Button 5",)),
    ("attack4", "Attack 4", "Attacks 2 to 4", ("B", "Y"), ("Button 6",)),
    ("start", "Start: join or continue", "Join", ("1", "2", "3", "4"), ("Button 8",)),
)
"""Each with its key for each player. A keyboard has room for two, so the others use gamepads."""


def _fighter_controls(player: int) -> Iterator[Control]:
    who = f"Player {player + 1}: " if player else ""
    for button, title, group, keys, pad in _FIGHTER_BUTTONS:
        shown = f"P{player + 1} {group}" if player else group
        own = keys[player : player + 1]
        yield Control(button_of(player, button), who + title, shown, own, pad, player)


STAGE_CONTROLS = ControlScheme(
    "stages",
    "Stages",
    *_fighter_controls(0),
    Control(DEFEAT_ENEMIES, "Defeat all enemies", "Defeat all", ("K",)),
    *(control for player in range(1, MAX_PLAYERS) for control in _fighter_controls(player)),
)
