"""Starting an actor's animations, and giving it another model."""

from typing import Final

from engine.model.base import Id
from engine.sim.animation import enter_frame, start_animation
from engine.sim.clips import NO_CLIP, Clip
from engine.sim.stage.actor import Actor
from engine.sim.stage.flags import PLAYER
from engine.sim.stage.world import StageWorld

_DROPS_SCRIPTS: Final = 4
KEEPS_WEAPON: Final = 3


def play_role(world: StageWorld, actor: Actor, role: str, restart: bool = False) -> bool:
    """Play an animation, unless it is playing already. Return False if the object lacks it."""
    clip = actor.clips.by_role(role)
    if clip is not None and (restart or clip.animation is not actor.clip.animation):
        play_clip(world, actor, clip)
    return clip is not None


def play_first(world: StageWorld, actor: Actor, roles: tuple[str, ...]) -> bool:
    """Play the first of `roles` that the object has. Return False if it has none of them."""
    return any(play_role(world, actor, role) for role in roles)


def play_clip(world: StageWorld, actor: Actor, clip: Clip, keeps_frame: bool = False) -> None:
    """Start an animation. One that is in step with the last takes over its frame and delay."""
    before = actor.clip
    actor.previous_role, actor.stance.is_walking = before.role, False
    if before is not NO_CLIP and (keeps_frame or (clip.sync and clip.sync == before.sync)):
        actor.clip, actor.state, actor.goal = clip, clip.state, clip.state
        actor.frame = actor.frame if actor.frame < len(clip.frames) else 0
        return
    start_animation(world, actor, clip)
    combo = actor.combo
    actor.goal, actor.lift, actor.is_reversed = actor.state, 0, False
    combo.hits, combo.paused_frame = 0, -1
    combo.last_target = actor.partner if actor.is_holding else None
    enter_frame(world, actor, 0)


def show_frame(world: StageWorld, actor: Actor, frame: int) -> None:
    """Enter a frame of the current animation, if there is such a frame."""
    if 0 <= frame < len(actor.clip.frames):
        enter_frame(world, actor, frame)


def set_weapon(world: StageWorld, actor: Actor, number: int, restart: bool = False) -> None:
    """Change to the model of one of the actor's `weapons`, from 1, or with 0 to its own."""
    if actor.type & PLAYER:
        is_kept = actor.traits.weapon_loss == KEEPS_WEAPON
        world.pads[actor.player].weapon = number if is_kept else world.stage.weapon
    weapons = actor.fighter.weapons
    if 0 < number <= len(weapons) and weapons[number - 1] in world.project.objects:
        set_model(world, actor, weapons[number - 1], not restart)
    else:
        set_model(world, actor, actor.own_model, True)


def set_model(world: StageWorld, actor: Actor, model: Id, keeps_animation: bool) -> None:
    """Give an actor another model. It keeps its entity type, its physics and its foes."""
    if model == actor.object.id or actor.is_gone:
        return
    obj, old = world.inheritance.replace(world.project, actor.object.id, model), actor.traits
    before = actor.removed_copy() if world.scripts.is_used else actor
    world.index.remove(actor)
    actor.clips, actor.stats = world.clips_of(obj), world.stats_of(obj)
    world.index.add(actor)
    traits = actor.traits = world.traits_of(obj, obj.behaviour)
    traits.subject_to = old.subject_to
    traits.hunts, traits.hurts = old.hunts or traits.hunts, old.hurts or traits.hurts
    traits.hurts_when_thrown = old.hurts_when_thrown or traits.hurts_when_thrown
    traits.max_energy = traits.max_energy or old.max_energy
    traits.rise_time = old.rise_time if traits.rise_time == -1 else traits.rise_time
    actor.max_health = obj.health or actor.max_health
    actor.health = min(actor.health, actor.max_health)
    actor.energy = min(actor.energy, traits.max_energy)
    actor.effects.set_remap(actor.effects.remap, len(obj.remaps))
    if keeps_animation and (clip := actor.clips.by_role(actor.clip.role)):
        actor.clip, actor.frame = clip, min(actor.frame, len(clip.frames) - 1)
        actor.start_delay(actor.clip_frame.ticks, world.now)
    else:
        actor.stance.attacking = 0
        is_back = obj.behaviour == "player" and world.now > 0
        play_first(world, actor, ("respawn", "spawn", "idle") if is_back else ("spawn", "idle"))
    if actor.fighter.model_flag == _DROPS_SCRIPTS:
        world.scripts.detach(actor)
    world.scripts.attach(actor)
    world.scripts.fire(actor, "onmodelcopyscript", {"old": before.handle})
