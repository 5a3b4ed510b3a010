"""Trying moves in the real World, from a lined-up start and with chosen facts."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final, final

from engine.model.base import Id, Point
from engine.model.events import EventKind
from engine.model.explorer import Medium
from engine.model.heights import SECTOR
from engine.model.level import Level
from engine.model.project import Project
from engine.model.recording import Start
from engine.model.room import Cell
from engine.play import play_level
from engine.reach.choices import Choices
from engine.reach.edges import Changes, Edge, Probe
from engine.reach.facts import (
    HELD,
    LEVERS,
    LOCKS,
    PICK_UPS,
    Facts,
    FactTable,
    ItemFact,
    is_held,
    timer_of,
    without_enemies,
)
from engine.reach.legs import make_move
from engine.reach.moves import Move, MoveKind, Stuck, come_to_rest, keeping_hold
from engine.reach.pilot import LevelEnded, MoveFailed, Pilot
from engine.reach.spots import Pose, Posture, Spot, pose_at, put_hero, spot_of
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity
from engine.snapshots.journal import Snapshot

_AWAKE_WITHIN: Final = 6 * SECTOR
_LONGEST_SETTLING: Final = 900
_SETTLING_STEP: Final = 6
_KEPT_STATES: Final = 64
_NEAR: Final = 320
"""How far from its middle the hero can notice a sector."""
_SPEEDS: Final = {MoveKind.STEP: 46, MoveKind.WALK: 15, MoveKind.SWIM: 46, MoveKind.PADDLE: 15}
"""The units a tick of the moves that follow each other without a stop."""


@final
class Prober:
    """One World of a level without its enemies, in which moves are tried."""

    def __init__(self, project: Project, level: Level, start: Start | None = None) -> None:
        project = without_enemies(project, level)
        self.world = world = play_level(project, level.id, start=start)
        hero = world.state.hero
        assert hero is not None
        self.hero: RoomEntity = hero
        self.table = FactTable(project, world.level)
        self._loaded: Facts = self.table.read(world, hero)
        self._at_start = world.snapshot()
        self._crumbling = [
            n for n, kind in self.table.behaviours.items() if kind == "crumbling floor"
        ]
        self._states: dict[tuple[object, ...], Snapshot] = {}
        self._facts = self._loaded
        self._sectors: set[Cell] = set()
        self._keys: set[str] = set()

    def first_edge(self) -> tuple[Facts, Edge | None]:
        """Return the facts as the level is loaded, and how the hero first comes to rest."""
        self.world.restore(self._at_start)
        self._facts = self._loaded
        move = Move(MoveKind.WAIT)
        edge = self._run(move, lambda pilot: come_to_rest(pilot, move), is_first=True)[0]
        return self._loaded, edge

    def probe(self, spot: Spot, pose: Pose, facts: Facts, fan: int) -> Probe:
        """Try one fan of a spot's moves."""
        state, edges = self._enter(facts, spot), []

        def attempt(move: Move) -> tuple[Edge | None, bool]:
            self._place_hero(spot, pose, move)
            edge, has_slid = self._run(move, lambda pilot: make_move(pilot, spot, move))
            self.world.restore(state)
            if edge is None or (edge.target == spot and not _has_effect(edge)):
                return None, has_slid
            edges.append(_at_full_speed(spot, edge))
            return edge, has_slid

        choices = Choices(self.world, spot, pose.room, attempt)
        choices.try_fan(fan)
        sectors = frozenset(self._sectors | choices.sectors)
        return Probe(tuple(_best_of(edges)), sectors, frozenset(self._keys))

    def race(
        self,
        pose: Pose,
        facts: Facts,
        legs: Sequence[tuple[Spot, Edge]],
        run: Callable[[Pilot], None],
    ) -> Probe:
        """Make several moves without a pause, with timers running. The first begins at `pose`."""
        spot, first = legs[0]
        self._enter(facts, spot)
        self._place_hero(spot, pose, first.move)
        edge = self._run(Move(MoveKind.RACE, first.move.facing), run, holds_timers=False)[0]
        items = [name for _, leg in legs for name in leg.used if edge and name not in edge.used]
        edges = (
            () if edge is None else (edge._replace(legs=tuple(legs), used=(*items, *edge.used)),)
        )
        return Probe(edges, frozenset(self._sectors), frozenset(self._keys))

    def _enter(self, facts: Facts, near: Spot) -> Snapshot:
        """Put facts into the World, with only the items near a spot awake."""
        world, key = self.world, tuple(facts.values())
        self._facts, self._sectors, self._keys = facts, set(), set()
        if (state := self._states.pop(key, None)) is None:
            world.restore(self._at_start)
            changed = [(name, it) for name, it in facts.items() if it != self._loaded[name]]
            self.table.write(world, self.hero, changed)
            world.state.active.clear()
            state = world.snapshot()
        self._states[key] = state
        if len(self._states) > _KEPT_STATES:
            del self._states[next(iter(self._states))]
        world.restore(state)
        self._wake(near.point, _AWAKE_WITHIN)
        return world.snapshot()

    def _wake(self, near: Point, within: int) -> None:
        state = self.world.state
        for name in self.table.items:
            fact, entity = self._facts[name], state.entities[name]
            assert isinstance(fact, ItemFact)
            is_near = max(abs(entity.x - near[0]), abs(entity.z - near[2])) < within
            if fact.is_active and is_near and entity.status is not Status.IDLE:
                entity.touch()
                state.active[name] = entity

    def _place_hero(self, spot: Spot, pose: Pose, move: Move) -> None:
        put_hero(self.world, self.hero, spot, pose, move.facing)
        if move.kind is MoveKind.SWIM:
            self.hero.pitch = Pilot(self.world).pitch_to(move.goal)
        # A crumbling floor holds unless the hero waits on it. The play-through has to be quick.
        for name in self._crumbling if move.kind is not MoveKind.WAIT else ():
            entity = self.world.state.entities[name]
            if self.hero.is_near(entity, _AWAKE_WITHIN):
                entity.touch()
                entity.activation.one_shot_fired = True

    def _run(
        self,
        move: Move,
        run: Callable[[Pilot], None],
        holds_timers: bool = True,
        is_first: bool = False,
    ) -> tuple[Edge | None, bool]:
        pilot, health = Pilot(self.world), self.hero.health
        edge: Edge | None = Edge(move, None, None, 0, ())
        try:
            run(pilot)
            edge = self._settled(pilot, move, holds_timers, is_first)
        except LevelEnded:
            edge = Edge(move, None, None, 0, (), ends_level=True)
        except Stuck:
            spot = Spot(
                Posture.STUCK, *(it - it % SECTOR + SECTOR // 2 for it in self.hero.point())
            )
            edge = Edge(move, spot, pose_at(self.world, self.hero, spot), 0, ())
        except MoveFailed:
            edge = edge if self.hero.health <= 0 else None
        self.world.state.hero = self.hero
        trail = (*pilot.trail, self.hero.point())
        self._note(pilot, trail)
        if edge is not None:
            edge = edge._replace(
                ticks=len(pilot.pressed),
                trail=trail,
                damage=max(health - self.hero.health, 0),
                used=self._used(pilot, move),
                secrets=tuple(
                    [int(it.subject) for it in pilot.events if it.kind is EventKind.SECRET]
                ),
            )
        return edge, pilot.has_slid

    def _note(self, pilot: Pilot, trail: tuple[Point, ...]) -> None:
        for x, _, z in trail:
            for column in ((x - _NEAR) >> 10, (x + _NEAR) >> 10):
                self._sectors.update([(column, (z - _NEAR) >> 10), (column, (z + _NEAR) >> 10)])
        for event in pilot.events:
            if event.kind is EventKind.TRIGGER:
                self._keys.update(self.table.keys_of_trigger(event.subject))

    def _used(self, pilot: Pilot, move: Move) -> tuple[Id, ...]:
        used = [it.subject for it in pilot.events if it.kind is EventKind.PICKUP]
        if move.item and self.table.behaviours[move.item] not in PICK_UPS and self.hero.health > 0:
            used.append(move.item)
        return tuple(used)

    def _settled(self, pilot: Pilot, move: Move, holds_timers: bool, is_first: bool) -> Edge | None:
        """Return the edge of a move that has ended, once what it has set going is at rest."""
        world, hero = self.world, self.hero
        if hero.explorer.flames:
            pilot.until(lambda: not hero.explorer.flames, keeping_hold(hero), _LONGEST_SETTLING)
        spot = self._spot_reached(move)
        if spot is None:
            return None
        edge = Edge(move, spot, pose_at(world, hero, spot), 0, ())
        if not (is_first or self._changes()):
            return edge
        self._wake(hero.point(), 1 << 30)
        timers = [it.activation.timer or 0 for it in world.state.active.values()]
        timer = max([it for it in timers if it < HELD // 2], default=0)
        moment, footing = world.snapshot(), self._footing()
        ticks = self._settle(pilot, is_first)
        if self._footing() != footing:
            world.restore(moment)
            if spot.posture is Posture.STANDING:
                with suppress(MoveFailed):
                    pilot.go_to(spot.point)
            pilot.hold(keeping_hold(hero), ticks)
            come_to_rest(pilot, move)
            if (spot := spot_of(world, hero)) is None:
                return None
            edge = Edge(move, spot, pose_at(world, hero, spot), 0, (), rides=True)
            footing = self._footing()
            self._settle(pilot, is_first)
        held = after = self._changes(is_first)
        if any(is_held(value) for _, value in held) and not any(map(is_held, self._facts.values())):
            for entity in world.state.active.values():
                entity.activation.timer = entity.activation.timer and 1
            self._settle(pilot, is_first, holds=False)
            after = self._changes(is_first)
            if self._footing() != footing:
                if not holds_timers:  # The race has ended in a doorway or on a trapdoor.
                    return None
                # It is the hero that keeps the timer going.
                after = tuple([(key, _without_timer(value)) for key, value in held])
        self._keys.update([key for key, _ in (*held, *after)])
        is_timed = holds_timers and any(is_held(value) for _, value in held)
        return edge._replace(
            changes=after, held_changes=held if is_timed else (), timer=timer, settles_in=ticks
        )

    def _spot_reached(self, move: Move) -> Spot | None:
        if move.kind is MoveKind.STEP or move.kind is MoveKind.WALK:
            return Spot(Posture.STANDING, *move.goal)
        return spot_of(self.world, self.hero)

    def _footing(self) -> object:
        """Return what the hero's staying where it is depends on."""
        hero, terrain = self.hero, self.world.terrain
        floor = terrain.floor_at(hero.x, hero.y + 1, hero.z, hero.room)
        is_on_floor = hero.explorer.medium is Medium.AIR and not keeping_hold(hero)
        return floor if is_on_floor else floor > hero.y, terrain.water_level(
            hero.x, hero.z, hero.room
        )

    def _settle(self, pilot: Pilot, is_first: bool, holds: bool = True) -> int:
        """Run the World without the hero until the items that changed are at rest."""
        world, ticks = self.world, 0
        last: Changes = ()
        world.state.hero = None
        while ticks < _LONGEST_SETTLING:
            for entity in world.state.active.values() if holds else ():
                entity.activation.timer = entity.activation.timer and HELD
            pilot.events += world.run(frozenset(), _SETTLING_STEP)
            ticks, now = ticks + _SETTLING_STEP, self._changes(is_first)
            moving = [world.state.active.get(key) for key, _ in now]
            if now == last and all(it is None or _is_looping(it) for it in moving):
                break
            last = now
        world.state.hero = self.hero
        return ticks

    def _changes(self, is_first: bool = False) -> Changes:
        """Return the facts that differ. An item that runs by itself is not counted."""
        world, changes = self.world, []
        for name in self.table.items:
            entity, before = world.state.entities[name], self._facts[name]
            assert isinstance(before, ItemFact)
            if not (is_first or _is_affected(entity, before, name in world.state.active)):
                continue
            now, loaded = self.table.read_item(world, entity), self._loaded[name]
            assert isinstance(loaded, ItemFact)
            # A door that has shut again is the same as one that has never opened.
            is_idle = now.status <= Status.RUNNING and self.table.behaviours[name] not in LOCKS
            if is_idle and now._replace(status=loaded.status, is_active=loaded.is_active) == loaded:
                now = loaded
            if now != before:
                changes.append((name, now))
        others = [(key, self.table.read_other(world, self.hero, key)) for key in self.table.others]
        return (*changes, *[(key, now) for key, now in others if now != self._facts[key]])


def _is_affected(entity: RoomEntity, before: ItemFact, is_active: bool) -> bool:
    activation = entity.activation
    return (
        entity.status != before.status
        or (activation.bits != before.bits and entity.object.behaviour not in LEVERS)
        or timer_of(entity) != before.timer
        or activation.one_shot_fired != before.one_shot_fired
        or (not before.is_active and (is_active or entity.point() != before.point))
        or (not before.is_active and entity.animation.id != before.animation)
    )


def _is_looping(entity: RoomEntity) -> bool:
    following = entity.animation.next
    is_last = following is None or following.animation == entity.animation.id
    return (is_last and not entity.speed and not entity.airborne) or entity.status is Status.SPENT


def _without_timer(value: object) -> object:
    return value._replace(timer=None) if isinstance(value, ItemFact) and value.timer else value


def _has_effect(edge: Edge) -> bool:
    return bool(edge.changes or edge.held_changes or edge.used or edge.secrets)


def _at_full_speed(start: Spot, edge: Edge) -> Edge:
    """Return an edge with the time that it takes among others of its kind, without a start."""
    speed = _SPEEDS.get(edge.move.kind)
    if speed is None or edge.target is None or edge.rides or edge.target.posture != start.posture:
        return edge
    gaps = [a - b for a, b in zip(start.point, edge.target.point, strict=True)]
    return edge._replace(ticks=int(sum([gap * gap for gap in gaps]) ** 0.5) // speed + 1)


def _best_of(edges: list[Edge]) -> list[Edge]:
    """Keep the two least harmful and quickest of the edges that have the same outcome."""
    alike: dict[object, list[Edge]] = {}
    for edge in sorted(edges, key=lambda it: (it.damage, it.ticks)):
        where = edge.target or (edge.trail[-1][0] >> 10, edge.trail[-1][2] >> 10, edge.ends_level)
        alike.setdefault(
            (where, edge.changes, edge.held_changes, edge.used, edge.secrets), []
        ).append(edge)
    return [edge for each in alike.values() for edge in each[: 1 if each[0].is_fatal else 2]]
