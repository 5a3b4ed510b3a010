"""Where an OpenBOR script is attached: to a hook of a model or a stage, or inside an animation."""

from engine.model.base import Frozen, Id


class Hook(Frozen, frozen=True):
    """A script that runs on one kind of event, from a file or written in place."""

    event: str
    """OpenBOR's command for it, such as `didhitscript`."""
    file: Id = ""
    """The path under `assets/` of the script. Empty for one that is written in place."""
    code: str = ""
    """The text between `@script` and `@end_script`, if it has no file."""


class InlineScript(Frozen, frozen=True):
    """An `@script` block in an animation. It runs as each of the frames is entered."""

    code: str
    calls_before: int = 0
    """How many of the animation's `@cmd` calls are written above it, and so run first."""


MODEL_EVENTS = (
    *("animationscript", "script", "thinkscript", "keyscript", "onspawnscript", "onkillscript"),
    *("didhitscript", "didblockscript", "ondoattackscript", "takedamagescript", "onpainscript"),
    *("onfallscript", "ondeathscript", "inholescript", "ondrawscript", "onmodelcopyscript"),
    *("onmovexscript", "onmovezscript", "onmoveascript", "onentitycollisionscript"),
    *("onblockascript", "onblockoscript", "onblockpscript", "onblocksscript", "onblockwscript"),
    *("onblockzscript", "on_bind_update_other_to_self_script"),
    *("on_bind_update_self_to_other_script", "@script"),
)
"""The values of `Hook.event` in a model."""
