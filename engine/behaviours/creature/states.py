"""Getting from one state to another, by way of an object's own transitions."""

from collections import defaultdict, deque

from engine.model.memo import by_identity
from engine.model.objects import Object


def goal_towards(kind: Object, state: int, wanted: int) -> int:
    """The goal to set now. A sleeping wolf must stand and crouch before it can run."""
    return _first_steps(kind, state).get(wanted, wanted)


@by_identity(keep=256)
def _first_steps(kind: Object, start: int) -> dict[int, int]:
    neighbours: dict[int, list[int]] = defaultdict(list)
    for animation in kind.animations:
        neighbours[animation.state] += [way.goal for way in animation.transitions]
        if animation.next and (following := kind.animations.get(animation.next.animation)):
            neighbours[animation.state].append(following.state)
    first_steps = {start: start}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        for other in neighbours[state]:
            if other not in first_steps:
                first_steps[other] = other if state == start else first_steps[state]
                queue.append(other)
    return first_steps
