"""What a field can choose among, by name."""

from engine.model.objects import Object


def state_names(kind: Object) -> dict[int, str]:
    used = {animation.state for animation in kind.animations}
    return {state: kind.state_name(state) for state in sorted(used | kind.states.keys())}


def animation_names(kind: Object) -> dict[str, str]:
    return {animation.id: animation.name for animation in kind.animations}
