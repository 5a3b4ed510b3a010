"""The world states that the search has met, numbered so that a set of them is one integer.

A state is a value for each fact. Bit `n` of a mask stands for state `n`, so one `&` says in
which of thousands of states a remembered move holds.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import TypeAlias, final

from engine.model.room import Cell
from engine.reach.edges import Changes, Probe
from engine.reach.facts import Facts, FactTable, is_held

Mask: TypeAlias = int


@final
class Atom:
    """One value of one fact."""

    def __init__(self, key: str, value: object, footprint: set[Cell]) -> None:
        self.key, self.value, self.footprint = key, value, footprint
        self.states: Mask = 0
        """The states that have it."""


@final
class Condition:
    """Says in which states a probe would come out the same."""

    def __init__(self, required: list[Atom], excluded: list[Atom]) -> None:
        self.required, self.excluded = required, excluded

    def within(self, states: Mask) -> Mask:
        for atom in self.required:
            states &= atom.states
        for atom in self.excluded:
            states ^= states & atom.states
        return states

    def exclude(self, atom: Atom) -> None:
        if not any(it.key == atom.key for it in self.required):
            self.excluded.append(atom)


@final
class States:
    """All the states so far. Those in which a timer is held are only a means of planning races."""

    def __init__(self, table: FactTable, first: Facts) -> None:
        self._table = table
        self._places = {key: place for place, key in enumerate(first)}
        self._atoms: dict[tuple[str, object], Atom] = {}
        self._atoms_at: dict[Cell, list[Atom]] = defaultdict(list)
        self._conditions_at: dict[Cell, list[Condition]] = defaultdict(list)
        self._numbers: dict[tuple[Atom, ...], int] = {}
        self._pairs: set[tuple[Atom, Atom]] = set()
        self.rows: list[tuple[Atom, ...]] = []
        self.held: Mask = 0
        self.add(tuple([self.atom(key, value) for key, value in first.items()]))

    def atom(self, key: str, value: object) -> Atom:
        atom = self._atoms.get((key, value))
        if atom is None:
            atom = self._atoms[key, value] = Atom(key, value, self._table.footprint(key, value))
            affected: set[Condition] = set()
            for sector in atom.footprint:
                self._atoms_at[sector].append(atom)
                affected.update(self._conditions_at[sector])
            for condition in affected:
                condition.exclude(atom)
        return atom

    @property
    def atom_count(self) -> int:
        return len(self._atoms)

    def facts(self, state: int) -> Facts:
        return {atom.key: atom.value for atom in self.rows[state]}

    def value(self, state: int, key: str) -> object:
        return self.rows[state][self._places[key]].value

    def changed(self, state: int, changes: Changes) -> tuple[Atom, ...]:
        row = list(self.rows[state])
        for key, value in changes:
            row[self._places[key]] = self.atom(key, value)
        return tuple(row)

    def number_of(self, row: tuple[Atom, ...]) -> int | None:
        return self._numbers.get(row)

    def add(self, row: tuple[Atom, ...]) -> int:
        """Return a state's number, which is a new one if the state is."""
        number = self._numbers.setdefault(row, len(self.rows))
        if number == len(self.rows):
            self.rows.append(row)
            for atom in row:
                atom.states |= 1 << number
            if any(is_held(atom.value) for atom in row):
                self.held |= 1 << number
            else:
                self._pairs.update(self._pairs_in(row))
        return number

    def novelty(self, row: tuple[Atom, ...]) -> int:
        """Return 1 if a state has a value that none has had, 2 for such a pair, and else 3."""
        if not all(atom.states & ~self.held for atom in row):
            return 1
        return 3 if self._pairs.issuperset(self._pairs_in(row)) else 2

    def _pairs_in(self, row: tuple[Atom, ...]) -> Iterator[tuple[Atom, Atom]]:
        first = self.rows[0]
        return combinations([atom for place, atom in enumerate(row) if atom is not first[place]], 2)

    def condition_of(self, probe: Probe, facts: Facts) -> Condition:
        """Return the condition of a probe that was made with these facts."""
        near = {atom for sector in probe.sectors for atom in self._atoms_at[sector]}
        required = [self.atom(key, facts[key]) for key in probe.keys]
        required += [
            it for it in near if it.key not in probe.keys and it.value == facts.get(it.key)
        ]
        condition = Condition(required, [])
        for atom in near:
            condition.exclude(atom)
        for sector in probe.sectors:
            self._conditions_at[sector].append(condition)
        return condition


def members(states: Mask) -> Iterator[int]:
    """Yield the numbers of the states in a mask, the lowest first."""
    while states:
        lowest = states & -states
        yield lowest.bit_length() - 1
        states ^= lowest
