"""The trigger types and actions that each game has, in the order of their numbers in a level."""

from engine.model.trigger import ActionKind, TriggerKind
from formats.tr.games import Game

_TRIGGERS, _ACTIONS = tuple(TriggerKind), tuple(ActionKind)
_LAST_TRIGGER = {
    Game.TR1: TriggerKind.DUMMY,
    Game.TR2: TriggerKind.ANTITRIGGER,
    Game.TR1X: TriggerKind.ANTITRIGGER,
    Game.TR2X: TriggerKind.ANTITRIGGER,
    Game.TR3: TriggerKind.ANTITRIGGER,
    Game.TR4: TriggerKind.MONKEY,
    Game.TRNG: TriggerKind.HEAVY_ANTITRIGGER,
}


def trigger_kinds(game: Game) -> tuple[TriggerKind, ...]:
    """Return a game's trigger types. Each one's index is its number in floor data."""
    return _TRIGGERS[: _TRIGGERS.index(_LAST_TRIGGER.get(game, TriggerKind.CLIMB)) + 1]


def action_kinds(game: Game) -> tuple[ActionKind, ...]:
    """Return a game's trigger actions. Each one's index is its number in floor data."""
    has_bodies = game.original in (Game.TR2, Game.TR3)
    last = ActionKind.CLEAR_BODIES if has_bodies else ActionKind.SECRET
    return _ACTIONS[: _ACTIONS.index(last) + 1]


def why_lacking(kind: TriggerKind | ActionKind, game: Game) -> str:
    """Return a sentence if a game has no such trigger type or action, or ""."""
    if isinstance(kind, TriggerKind):
        return "" if kind in trigger_kinds(game) else f"{game.title} has no trigger of this type."
    return "" if kind in action_kinds(game) else f"{game.title} has no such action."
