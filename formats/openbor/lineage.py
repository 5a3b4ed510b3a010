"""Which of a module's models and animations an edited one was renamed or copied from.

It starts from that one's text, and so keeps its comments, scripts and all that is not simulated.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.model.animation import Animation, Sprite
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.references import Shelf, named_by
from formats.openbor.header import OF_THE_MODEL
from formats.openbor.read_model import animation_spans
from formats.openbor.text import Line, line_end_of

_LISTS_MODELS = ("allowselect", "skipselect")


class Origin(NamedTuple):
    model: Id
    animation: Id


class Lineage:
    def __init__(self, as_read: Iterable[Object], lines_of: Callable[[Id], list[Line]]) -> None:
        self._models, self._lines_of = {kind.id: kind for kind in as_read}, lines_of
        self._by_part: dict[int, Origin] = {}
        self._by_images: dict[tuple[Id, ...], list[Origin]] = {}
        for kind in self._models.values():
            for each in kind.animations:
                origin = Origin(kind.id, each.id)
                self._by_part[id(each.reach)] = origin
                self._by_images.setdefault(_images(each), []).append(origin)

    def model_of(self, kind: Object) -> Id:
        """Nothing for one that is new."""
        origins = (self._by_part.get(id(each.reach)) for each in kind.animations)
        votes = Counter(origin.model for origin in origins if origin)
        if kind.id in self._models and (votes[kind.id] or not votes):
            return kind.id
        if not votes:
            alike = (self._by_images.get(_images(each), ()) for each in kind.animations)
            votes.update(origin.model for origins in alike for origin in origins)
        # One that has only been given another's animations has none of its header.
        ranked = (self._models[name] for name, _ in votes.most_common())
        return next((it.id for it in ranked if bool(it.unsimulated) == bool(kind.unsimulated)), "")

    def text_for(self, kind: Object) -> list[Line]:
        """Its model's text, with a passage for each of its animations that comes from one."""
        model = self.model_of(kind)
        lines = list(self._lines_of(model)) if model else []
        origins = {each.id: self._origin_of(each, model) for each in kind.animations}
        moved = {name: it for name, it in origins.items() if it and it != (model, name)}
        staying = origins.keys() - moved.keys()
        heirs = {
            it.animation: name
            for name, it in moved.items()
            if it.model == model and it.animation not in staying
        }
        copies = [self._copy(it, name) for name, it in moved.items() if name not in heirs.values()]
        for name, span in list(animation_spans(lines)):
            if name in heirs or name in moved:
                # A passage under a name that no animation has is left out by the writer.
                lines[span.start] = _titled(lines[span.start], heirs.get(name, "none"))
        return [*lines, *(line for copy in copies for line in (Line(line_end_of(lines)), *copy))]

    def newly_named(self, kind: Object, names: Mapping[Id, str]) -> set[Id]:
        """The other models that it uses, and its model did not. `names` has the renamed ones."""
        had = _models_named(self._models.get(self.model_of(kind)))
        return _models_named(kind) - {kind.id, *(names.get(it, it).lower() for it in had)}

    def _origin_of(self, animation: Animation, model: Id) -> Origin | None:
        """Edits pass an animation's `reach` on as it is, unless they are edits to that."""
        if origin := self._by_part.get(id(animation.reach)):
            return origin
        if model and animation.id in self._models[model].animations:
            return Origin(model, animation.id)
        alike = self._by_images.get(_images(animation), ())
        return next((each for each in alike if each.model == model), None)

    def _copy(self, origin: Origin, name: Id) -> list[Line]:
        lines = self._lines_of(origin.model)
        span = dict(animation_spans(lines))[origin.animation]
        own = [it for it in lines[span.start + 1 : span.stop] if it.command not in OF_THE_MODEL]
        while own and not own[-1].text.strip():
            own.pop()
        whole = (_titled(lines[span.start], name), *(it for it in own if it.command != "@include"))
        return [line._replace(is_included=False) for line in whole]


def renamed_in(lines: Sequence[Line], names: Mapping[Id, str]) -> list[Line]:
    """With models that are loaded or offered under their new names. An empty one is for deleted."""
    kept = []
    for line in lines:
        named = line.words[1:2] if line.command == "load" else line.words[1:]
        if line.command not in ("load", *_LISTS_MODELS) or names.keys().isdisjoint(
            map(str.lower, named)
        ):
            kept.append(line)
        elif left := [new for word in named if (new := names.get(word.lower(), word))]:
            kept.append(line.reworded([line.words[0], *left, *line.words[1 + len(named) :]]))
    return kept


def _titled(line: Line, name: Id) -> Line:
    return line.reworded([line.words[0], name, *line.words[2:]])


def _images(animation: Animation) -> tuple[Id, ...]:
    return tuple(it.picture.image for it in animation.frames if isinstance(it.picture, Sprite))


def _models_named(kind: Object | None) -> set[Id]:
    return {it.id for it in named_by(kind) if it.shelf is Shelf.OBJECTS}
