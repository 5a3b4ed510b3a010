"""The generic three-way merge of values, tables and lists."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from editor.compare.aligning import Traits, align, traits_of
from editor.compare.places import ChangeKind, Difference, Place
from editor.compare.source_text import Lines, merged_lines
from editor.compare.values import ABSENT, has_ids, is_list, same
from engine.model.base import Id, Table

Value = TypeVar("Value")
Other = TypeVar("Other")


@dataclass(frozen=True)
class Versions(Generic[Value]):
    """The base, our and their version of one value."""

    base: Value
    ours: Value
    theirs: Value

    def __iter__(self) -> Iterator[Value]:
        return iter((self.base, self.ours, self.theirs))

    def map(self, function: Callable[[Value], Other]) -> Versions[Other]:
        return Versions(function(self.base), function(self.ours), function(self.theirs))

    def at(self, name: str) -> Versions[Any]:
        """Return the three versions of one attribute."""
        return self.map(lambda each: getattr(each, name))

    def agreed(self) -> list[Value]:
        """Return the result in a list, or [] if both sides changed the value in different ways.

        Theirs comes first: a file that was read again is saved by comparing with those values.
        """
        if same(self.base, self.ours) or same(self.ours, self.theirs):
            return [self.theirs]
        return [self.ours] if same(self.base, self.theirs) else []


class SideNames(NamedTuple):
    """The names of the two sides in conflict messages."""

    ours: str = "in ours"
    theirs: str = "in theirs"


Rule: TypeAlias = Callable[["ThreeWayMerger", Versions[Any], Place], Any]
Keyed: TypeAlias = Mapping[Any, Any]


@dataclass
class ThreeWayMerger:
    """Merges `Versions` of model values, and collects the conflicts."""

    rules: Mapping[type, Rule]
    """The merge function of each type that is not merged field by field."""
    sides: SideNames
    prefers_theirs: bool
    in_use: Set[Id] = frozenset()
    """Rows whose deletion by one side is a conflict, since the other has begun to use them."""
    conflicts: list[Difference] = field(default_factory=list)
    deleted: Versions[set[Id]] = field(default_factory=lambda: Versions(set(), set(), set()))
    """The rows that each side has deleted."""

    def preferred(self, values: Versions[Value]) -> Value:
        return values.theirs if self.prefers_theirs else values.ours

    def conflict(self, values: Versions[Value], place: Place, why: str = "") -> Value:
        """Record a conflict, and return the preferred side's value."""
        self.conflicts.append(
            place.difference(why or self._describe_conflict(values, place), ChangeKind.CONFLICT)
        )
        return self.preferred(values)

    def whole(self, values: Versions[Value], place: Place) -> Value:
        """Merge a value that cannot be split: two different changes are a conflict."""
        return agreed[0] if (agreed := values.agreed()) else self.conflict(values, place)

    def value(self, values: Versions[Any], place: Place) -> Any:
        """Merge any value, by its type's rule or else field by field."""
        if agreed := values.agreed():
            return agreed[0]
        kind = type(values.base)
        if not issubclass(kind, Struct) or any(type(each) is not kind for each in values):
            return self.conflict(values, place)
        try:
            # A file's struct, such as an object's, is a subclass of the model's.
            rules = (self.rules[it] for it in kind.__mro__ if it in self.rules)
            return next(rules, ThreeWayMerger.fields)(self, values, place)
        except ValueError as error:
            return self.conflict(values, place, f"was changed in ways that do not fit: {error}")

    def fields(self, structs: Versions[Value], place: Place, **settled: Any) -> Value:
        """Merge a struct field by field, except for the fields given in `settled`."""
        theirs: Any = structs.theirs
        merged = settled | {
            name: self._merge_field(structs.at(name), place, name)
            for name in theirs.__struct_fields__
            if name not in settled
        }
        changes = {name: new for name, new in merged.items() if new is not getattr(theirs, name)}
        return replace(theirs, **changes) if changes else structs.theirs

    def together(self, structs: Versions[Any], place: Place, *names: str) -> dict[str, Any]:
        """Merge these fields as a unit, so that all come from the same side."""
        values = structs.map(lambda each: tuple(getattr(each, name) for name in names))
        is_changed = values.map(lambda held: not all(map(same, held, values.base)))
        if not (is_changed.ours and is_changed.theirs):
            chosen = values.ours if is_changed.ours else values.theirs
        elif all(map(same, values.ours, values.theirs)):
            chosen = values.theirs
        else:
            chosen = self.conflict(values, place, "was changed on both sides")
        return dict(zip(names, chosen, strict=True))

    def keyed(
        self,
        rows: Versions[Keyed],
        place_of: Callable[[Any, Any], Place],
        order: Place | None = None,
    ) -> dict[Any, Any]:
        """Merge mappings key by key.

        `place_of` gets a key and its row. `order` is where to report two different reorderings.
        """
        merged = {}
        for key in {**rows.base, **rows.ours, **rows.theirs}:
            found = Versions(*(each.get(key, ABSENT) for each in rows))
            row = next(it for it in (found.ours, found.theirs, found.base) if it is not ABSENT)
            is_deleted_once = found.base is not ABSENT and (
                (found.ours is ABSENT) != (found.theirs is ABSENT)
            )
            if is_deleted_once and key in self.in_use:
                deleter, user = self.sides[:: 1 if found.ours is ABSENT else -1]
                why = f"was deleted {deleter}, but is used {user}"
                merged[key] = self.conflict(found, place_of(key, row), why)
            else:
                agreed = found.agreed()
                merged[key] = agreed[0] if agreed else self.value(found, place_of(key, row))
                if is_deleted_once and agreed and isinstance(key, str):
                    (self.deleted.ours if found.ours is ABSENT else self.deleted.theirs).add(key)
        merged = {key: row for key, row in merged.items() if row is not ABSENT}
        return {key: merged[key] for key in self._merged_order(rows, merged, order)}

    def _merge_field(self, values: Versions[Any], place: Place, name: str) -> Any:
        if isinstance(values.base, Table):  # Not compared whole, which would read every asset.
            order = place.field(name) if name == "stages" else None  # They are played in it.
            rows = self.keyed(values.map(_by_id), lambda _, row: place.row(row, name), order)
            is_theirs = len(rows) == len(values.theirs) and all(
                values.theirs.get(key) is row for key, row in rows.items()
            )
            is_theirs &= order is None or list(rows) == list(_by_id(values.theirs))
            return values.theirs if is_theirs else Table(rows.values())
        if agreed := values.agreed():
            return agreed[0]
        here = place.field(name)
        if name == "source" and isinstance(values.base, tuple):
            return self._merge_text(values, place)
        if isinstance(values.base, dict):
            return self.keyed(values, lambda key, _: here.at(place.name_of(str(key))))
        if not all(isinstance(each, tuple) for each in values) or not is_list(*values):
            return self.value(values, here)
        if has_ids(*values):
            rows = self.keyed(values.map(_by_id), lambda _, row: place.row(row, name), here)
        else:
            rows = self.listed(values, keys_for(values.map(traits_of)), place, name)
        return tuple(rows.values())

    def _merge_text(self, texts: Versions[Lines], place: Place) -> Lines:
        other = texts.ours if self.prefers_theirs else texts.theirs
        lines, is_conflict = merged_lines(texts.base, self.preferred(texts), other)
        if is_conflict:
            self.conflict(texts, place, "had the same lines of its text changed on both sides")
        return lines

    def listed(
        self, lists: Versions[Any], keys: Versions[list[Hashable]], place: Place, name: str
    ) -> dict[Hashable, Any]:
        """Merge lists whose elements are identified by `keys`."""
        rows = Versions[Keyed](
            *(dict(zip(*pair, strict=True)) for pair in zip(keys, lists, strict=True))
        )
        numbers = {
            key: n for side in (keys.theirs, keys.base, keys.ours) for n, key in enumerate(side)
        }
        return self.keyed(rows, lambda key, _: place.element(name, numbers[key]), place.field(name))

    def _merged_order(self, rows: Versions[Keyed], merged: Keyed, order: Place | None) -> list[Any]:
        """Return the merged keys in order.

        Rows in all three versions take the order of the side that reordered them. Any other row
        stays after its predecessor.
        """
        common = {key for key in merged if all(key in each for each in rows)}
        orders = rows.map(lambda each: [key for key in each if key in common])
        if order and not orders.agreed():
            self.conflict(orders, order, "were put in two different orders")
        placed = set(common)
        followers = [defaultdict[Any, list[Any]](list) for _ in range(2)]
        for side, after in zip((rows.ours, rows.theirs), followers, strict=True):
            last = ABSENT
            for key in side:
                if key in common:
                    last = key
                elif key in merged and key not in placed:
                    placed.add(key)
                    after[last].append(key)
        result = []
        for key in (ABSENT, *(orders.agreed() or [self.preferred(orders)])[0]):
            # A stage's entries fire in their order, so the one that is due sooner goes first.
            added = heapq.merge(
                *(after.get(key, ()) for after in followers),
                key=lambda each: getattr(merged[each], "at", 0),
            )
            result += [key, *added]
        return result[1:]

    def _describe_conflict(self, values: Versions[Any], place: Place) -> str:
        if values.base is ABSENT:
            return "was added on both sides, differently"
        if values.ours is ABSENT or values.theirs is ABSENT:
            deleter, changer = self.sides[:: 1 if values.ours is ABSENT else -1]
            return f"was deleted {deleter}, but changed {changer}"
        ours, theirs = place.show(values.ours), place.show(values.theirs)
        if ours and theirs and ours != theirs:
            return f"is {ours} {self.sides.ours}, but {theirs} {self.sides.theirs}"
        return "was changed on both sides"


def keys_for(
    traits: Versions[Sequence[Traits]], from_end: bool = False
) -> Versions[list[Hashable]]:
    """Return keys for elements without ids. Equal additions in the same gap get the same key."""

    def keys(side: Sequence[Traits]) -> list[Hashable]:
        found: list[Hashable] = []
        last, seen = -1, Counter[Hashable]()
        for was, each in zip(align(traits.base, side, from_end), side, strict=True):
            last = last if was is None else was
            seen[last, each] += was is None
            found.append((last, each, seen[last, each]) if was is None else was)
        return found

    return traits.map(keys)


def _by_id(rows: Any) -> Keyed:
    return {row.id: row for row in rows}
