"""A `Species` in compiled classes, which a tick reads faster than the model."""

from typing import Final, final

from engine.model.cache import identity_cache
from engine.model.creature_rules import Act, Check, Condition, Phase, Rule
from engine.model.species import Species

CHECKS: Final = list(Check)
ACTS: Final = list(Act)


@final
class RuleCheck:
    """One `Condition`. `kind` is its place in `CHECKS`, and a distance is squared."""

    def __init__(self, condition: Condition) -> None:
        self.kind = CHECKS.index(condition.check)
        is_distance = condition.check in (Check.NEARER, Check.FARTHER)
        value = float(condition.value)
        self.value: int = round(value * value if is_distance else value)
        self.negated: bool = condition.negated
        self.role: str = condition.role


@final
class RuleAct:
    """One `Deed`. `kind` is its place in `ACTS`."""

    def __init__(self, kind: int, value: int) -> None:
        self.kind, self.value = kind, value


@final
class RuleRow:
    """One `Rule`, and its number among the species' rules."""

    def __init__(self, number: int, rule: Rule) -> None:
        self.number = number
        self.checks = [RuleCheck(each) for each in rule.conditions]
        self.acts = [RuleAct(ACTS.index(each.act), each.value) for each in rule.actions]
        self.goes_on: bool = rule.goes_on
        self.sets_goal = any(each.act in (Act.GOAL, Act.TAKE_QUEUED) for each in rule.actions)


@final
class PhaseRules:
    """The rules of one phase, by the state that they are tried in."""

    def __init__(self, rules: tuple[Rule, ...], phase: Phase) -> None:
        self._rules = [
            (rule, RuleRow(n, rule)) for n, rule in enumerate(rules) if rule.phase is phase
        ]
        self.is_used = bool(self._rules)
        self._by_state: dict[int, list[RuleRow]] = {}

    def in_state(self, state: int) -> list[RuleRow]:
        rows = self._by_state.get(state)
        if rows is None:
            rows = [row for rule, row in self._rules if state in rule.states or not rule.states]
            self._by_state[state] = rows
        return rows


@final
class SpeciesTable:
    """The rules of a species, and the settings that are read on every tick."""

    def __init__(self, species: Species) -> None:
        self.species = species
        self.early = PhaseRules(species.rules, Phase.EARLY)
        self.alive = PhaseRules(species.rules, Phase.ALIVE)
        self.dead = PhaseRules(species.rules, Phase.DEAD)
        self.longest_wait = 0
        for rule in species.rules:
            for each in rule.conditions:
                if each.check is Check.TIMER:
                    self.longest_wait = max(self.longest_wait, int(each.value) + 1)
        self.has_gaits = bool(species.gaits)
        self.changes_form = bool(species.other_form)
        self.is_fixed: bool = species.is_fixed
        self.flees_at: int = species.flees_at
        self.snout: int = species.snout
        self.neck_length = len(species.neck)
        self.neck = 0
        """A bit for each bone of the neck."""
        for bone in species.neck:
            self.neck |= 1 << bone % 64
        self.neck_rolls: bool = species.neck_rolls


@identity_cache(keep=256)
def table_of(species: Species) -> SpeciesTable:
    return SpeciesTable(species)
