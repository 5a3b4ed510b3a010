"""What can be asked of a rule set, by its name."""

from engine.model.explorer import GAME_MOVES, MOVE_ROLES, HeroMove
from engine.model.features import FrameFeature
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.trigger import TriggerKind
from engine.rules import RULE_SETS
from engine.rules.openbor import ENTITY_TYPES, OPENBOR_4
from engine.rules.tr1 import ROOM_BEHAVIOURS
from engine.script.builtins.table import Builtins
from engine.sim.rooms.ruleset import RoomRules
from engine.sim.stage.ruleset import StageRules

ROOM_RULE_SETS = tuple(name for name, it in RULE_SETS.items() if isinstance(it, RoomRules))
STAGE_RULE_SETS = tuple(name for name, it in RULE_SETS.items() if isinstance(it, StageRules))
ROOM_BEHAVIOUR_NAMES, STAGE_BEHAVIOUR_NAMES = tuple(ROOM_BEHAVIOURS), tuple(ENTITY_TYPES)
_MOVE_OF_TRIGGER = {
    TriggerKind.MONKEY: HeroMove.MONKEY_SWINGS,
    TriggerKind.CRAWL: HeroMove.CRAWLING,
    TriggerKind.CLIMB: HeroMove.LADDERS,
}


def tick_rate_of(rules: str) -> int | None:
    """Return a rule set's ticks in a second, or None if there is no such rule set."""
    return RULE_SETS[rules].tick_rate if rules in RULE_SETS else None


def builtins_of(rules: str) -> Builtins:
    """Return what scripts can call under a rule set, or under OpenBOR 4's if it has no stages."""
    known = RULE_SETS.get(rules)
    return (known if isinstance(known, StageRules) else OPENBOR_4).builtins


def why_not_run(rules: str, feature: FrameFeature) -> str:
    """Return a sentence for the user if the rule set named `rules` ignores a frame feature."""
    known = RULE_SETS.get(rules)
    if known is None or feature in known.features:
        return ""
    return f"The {rules} rules do not run {feature}."


def why_unverified(rules: str) -> str:
    """Return a sentence for the user if a rule set is not checked against its real game, or ""."""
    known = RULE_SETS.get(rules)
    if isinstance(known, RoomRules) and not known.is_verified:
        return f"The {rules} rules are not checked tick for tick against the real game."
    return ""


def why_never_fires(rules: str, kind: TriggerKind) -> str:
    """Return a sentence for the user if a type of trigger cannot fire under a rule set, or ""."""
    known, move = RULE_SETS.get(rules), _MOVE_OF_TRIGGER.get(kind)
    if not kind.is_simulated:
        return "This type of trigger is kept, but not simulated."
    if move and isinstance(known, RoomRules) and move not in known.moves:
        return f"The {rules} rules have no {move}."
    return ""


def moves_of(rules: str, game: str = "") -> frozenset[HeroMove]:
    """Return the moves that a rule set adds to Tomb Raider 1's, and those that an engine adds."""
    known = RULE_SETS.get(rules)
    own = known.moves if isinstance(known, RoomRules) else frozenset()
    return own | GAME_MOVES.get(game, frozenset())


def describe_moves(rules: str) -> str:
    """Return what a rule set for rooms gives the hero, for the user who is choosing one."""
    moves = [move for move in HeroMove if move in moves_of(rules)]
    added = f", with {', '.join(moves[:-1])} and {moves[-1]}" if moves else ""
    return f"Tomb Raider 1's moves{added}. {why_unverified(rules)}".rstrip()


def lacking_roles(project: Project, hero: Object, move: HeroMove) -> list[str]:
    """Return the roles that a hero needs for a move, and neither has nor is lent."""
    if project.spare_hero is not None and move in GAME_MOVES.get(project.game, ()) and hero.bones:
        return []
    return [role for role in MOVE_ROLES[move] if role not in hero.roles]
