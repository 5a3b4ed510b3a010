"""The names of the buttons, as recordings and scenarios spell them."""

NEXT_GUN = "next_gun"
GUN_BUTTONS = ("pistols", "shotgun", "magnums", "uzis", NEXT_GUN)
"""The buttons that choose one of the hero's guns."""
TR3_BUTTONS = ("crouch", "sprint")
"""The buttons that only the tr3 rules use."""
ROOM_BUTTONS = (
    *("forward", "back", "left", "right", "step_left", "step_right"),
    *("jump", "walk", "roll", "kick", "action", "draw", "heal", "look"),
    *GUN_BUTTONS,
    *TR3_BUTTONS,
)
PAD_BUTTONS = (
    *("left", "right", "up", "down"),
    *("attack", "attack2", "attack3", "attack4", "jump", "special", "start"),
)
"""Those of one player on a stage."""
MAX_PLAYERS = 4
DEFEAT_ENEMIES = "defeat_enemies"
"""A tester's button, for getting on quickly, or past an enemy that only a script would remove."""


def button_of(player: int, button: str) -> str:
    """Return a player's name for a button: `left` for the first, and `2:left` for the second."""
    return f"{player + 1}:{button}" if player else button


STAGE_BUTTONS = (
    *(button_of(n, button) for n in range(MAX_PLAYERS) for button in PAD_BUTTONS),
    DEFEAT_ENEMIES,
)
