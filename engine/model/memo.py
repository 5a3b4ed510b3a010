"""Caching of derived data by the identity of the model values that it was made from."""

import functools
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Collection
from typing import Any, ParamSpec, TypeAlias, TypeVar, cast

import numpy as np

from engine.model.art import Asset
from engine.model.base import Frozen, Id, Identified, Table

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_MODEL_TYPES = (Frozen, Table, Asset, np.ndarray)
_BY_IDENTITY = object()
_MOST_IDS, _VERSIONS = 4096, 4
_LOCK = threading.RLock()

_Entries: TypeAlias = OrderedDict[object, tuple[tuple[object, ...], Any]]

_caches = weakref.WeakValueDictionary[int, _Entries]()


def new_cache() -> OrderedDict[Any, Any]:
    """An empty one, which `forget_everything` knows of. A value begins with its inputs."""
    entries: _Entries = OrderedDict()
    _caches[id(entries)] = entries
    return entries


def by_identity(keep: int) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Remember a pure function's last `keep` results.

    Model values count by identity, which costs nothing however large they are, and everything else
    by equality. The arguments are the whole key, so the function must read nothing else.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        # An entry keeps its arguments alive, so that their ids cannot be given to other values.
        entries: OrderedDict[object, tuple[tuple[object, ...], Result]] = new_cache()

        @functools.wraps(function)
        def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            inputs = (*args, *kwargs.items()) if kwargs else args
            key = _key(inputs)
            with _LOCK:
                if key in entries:
                    entries.move_to_end(key)
                    return entries[key][1]
            result = function(*args, **kwargs)
            with _LOCK:
                entries[key] = (inputs, result)
                if len(entries) > keep:
                    entries.popitem(last=False)
            return result

        return cached

    return decorate


def for_each_id(
    function: Callable[Arguments, Result],
) -> Callable[[Id], Callable[Arguments, Result]]:
    """A small `by_identity` cache for each room or level, so that none pushes another out."""
    return functools.lru_cache(_MOST_IDS)(lambda name: by_identity(_VERSIONS)(function))


def by_room(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """`by_identity` for a function whose first argument is a room, with a few results for each.

    So the cache grows with the level, and not with the number of edits.
    """
    for_room = for_each_id(function)

    @functools.wraps(function)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return for_room(cast(Identified, args[0]).id)(*args, **kwargs)

    return cached


def forget_uses_of(assets: Collection[Asset]) -> None:
    """Their files have changed, so what was made from them is out of date."""
    changed = set(map(id, assets))

    def holds_one(value: object) -> bool:
        if isinstance(value, tuple):
            return any(map(holds_one, value))
        if isinstance(table := getattr(value, "assets", value), Table):
            return any(table.get(asset.id) is asset for asset in assets)
        return id(value) in changed

    with _LOCK:
        for entries in list(_caches.values()):
            for key in [key for key, (inputs, _) in entries.items() if holds_one(inputs)]:
                del entries[key]


def forget_everything() -> None:
    """What is remembered keeps its inputs alive, and those of a closed document are of no use."""
    with _LOCK:
        for entries in list(_caches.values()):
            entries.clear()


def _key(values: tuple[object, ...]) -> tuple[object, ...]:
    return tuple(
        [
            (_BY_IDENTITY, id(each))
            if isinstance(each, _MODEL_TYPES)
            else _key(each)
            if isinstance(each, tuple)
            else each
            for each in values
        ]
    )
