"""Caches of derived data, which are stored on the model values that the data was made from.

So a result is freed with its document, and cannot go stale, because model values never change.
Model values count by identity, which costs nothing however large they are, and other arguments by
equality. The arguments are the whole key, so a cached function must read nothing else.
Any thread may call a cached function.
"""

import functools
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar
from weakref import ref

from engine.model.base import Cache, HasCache

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_KEPT_PER_ROOM = 4
_WRITING = threading.RLock()


class _Entry:
    __slots__ = ("__weakref__", "cache", "key", "result")

    def __init__(self, cache: Cache, key: object, result: Any) -> None:
        self.cache, self.key, self.result = ref(cache), key, result


def identity_cache(
    keep: int,
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Cache a pure function's results on the first model value among its arguments.

    Only the `keep` most recently used results stay, since the undo history keeps old values alive.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        recent = OrderedDict[ref[_Entry], None]()
        return _cached(function, keep, lambda cache: recent)

    return decorate


def room_cache(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Cache a few results on each room, or table of rooms, that is the first argument.

    Any number of rooms fit. A `Document` clears the caches of those that edits have replaced.
    """
    return _cached(
        function, _KEPT_PER_ROOM, lambda cache: cache.setdefault((function,), OrderedDict())
    )


def _cached(
    function: Callable[Arguments, Result],
    keep: int,
    recent_for: Callable[[Cache], OrderedDict[ref[_Entry], None]],
) -> Callable[Arguments, Result]:
    """Wrap a function in a cache. `recent_for` returns the LRU list that `keep` limits."""

    @functools.wraps(function)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        inputs = (*args, *kwargs.items()) if kwargs else args
        key: object
        if inputs and isinstance(owner := inputs[0], HasCache):
            cache = owner.cache
            key = (function, cache_key(inputs[1:])) if len(inputs) > 1 else function
        elif (found := _first_cache(inputs)) is not None:
            cache, key = found, (function, None, cache_key(inputs))
        else:
            return function(*args, **kwargs)
        if (entry := cache.get(key)) is None:
            made = _Entry(cache, key, function(*args, **kwargs))
            with _WRITING:
                entry, recent = cache.setdefault(key, made), recent_for(cache)
                recent[ref(entry, functools.partial(_drop, recent))] = None
                if len(recent) > keep:
                    _evict(recent.popitem(last=False)[0]())
        else:
            try:  # noqa: SIM105 - `suppress` would double the cost of a hit
                recent_for(cache).move_to_end(ref(entry))
            except KeyError:  # Another thread has just evicted it.
                pass
        result: Result = entry.result
        return result

    return cached


def _drop(recent: OrderedDict[ref[_Entry], None], freed: ref[_Entry]) -> None:
    recent.pop(freed, None)


def _evict(entry: _Entry | None) -> None:
    if entry is not None and (cache := entry.cache()) is not None:
        cache.pop(entry.key, None)


def _first_cache(values: tuple[object, ...]) -> Cache | None:
    for each in values:
        if isinstance(each, HasCache):
            return each.cache
        if isinstance(each, tuple) and (cache := _first_cache(each)) is not None:
            return cache
    return None


def cache_key(values: tuple[object, ...]) -> tuple[object, ...]:
    """Return a key that compares model values by identity, and all else by equality."""
    return tuple(
        [
            each.cache.token
            if isinstance(each, HasCache)
            else cache_key(each)
            if isinstance(each, tuple)
            else each
            for each in values
        ]
    )
