"""The hero's figure with its head turned, its arms aimed and its guns in its hands."""

from collections.abc import Iterator

from editor.render.batches import MeshInstance
from engine.game.views import ArmView, ExplorerView
from engine.model.angles import DEGREE, QUARTER_TURN
from engine.model.base import NEUTRAL_LIGHT
from engine.model.mechanism import DEFAULT_MECHANISM
from engine.model.objects import Object
from engine.model.posing import aim_limb, turn_limb
from engine.model.project import Project

_LOWERED, _RECOIL_ANGLE = 50 * DEGREE, 18 * DEGREE
_ACROSS = 40 * DEGREE
"""How far the left arm reaches over to a gun that takes both hands."""
_FLASH_LIGHT = NEUTRAL_LIGHT // 2


def armed_figure(hero: Object, view: ExplorerView, figure: MeshInstance) -> Iterator[MeshInstance]:
    """Yield the guns, and then the figure. A hand holds the gun's bone of its own name."""
    if (pose := figure.pose) is None:
        yield figure
        return
    bones, arms = hero.bones, view.arms
    for number, bone in enumerate(bones):
        if bone.name == "chest" and any(view.chest):
            pose = turn_limb(bones, pose, number, (*view.chest, 0))
        elif bone.name == "head" and any(view.head):
            pose = turn_limb(bones, pose, number, (*view.head, 0))
    if any(arm.is_flashing for arm in arms):
        figure = figure._replace(light=figure.light + _FLASH_LIGHT)
    if len(arms) == 1:
        arms = (arms[0]._replace(yaw=arms[0].yaw + _ACROSS), arms[0])
    held = {bone.name: bone.mesh for bone in view.held.bones} if view.held else {}
    unused = held.get("hips")  # A game's gun has one spare mesh on every bone that it leaves alone.
    for arm, shoulder in zip(arms, (hero.mechanism or DEFAULT_MECHANISM).arms, strict=False):
        if 0 <= shoulder < len(bones):
            pose, hand = aim_limb(bones, pose, shoulder, _angles_of(arm))
            if (mesh := held.get(bones[hand].name)) and mesh != unused:
                placement = figure.placement @ pose[hand]
                yield figure._replace(shape=mesh, placement=placement, pose=None)
    yield figure._replace(pose=pose)


def drawn_pistol(project: Project, obj: Object, figure: MeshInstance) -> Iterator[MeshInstance]:
    """Yield the pistol that an effect has put in a figure's right hand, if its object has one."""
    settings, pose = obj.mechanism or DEFAULT_MECHANISM, figure.pose
    pistols, shoulder = project.objects.get(settings.partner), (-1, *settings.arms)[-1]
    if pistols and pose is not None and 0 <= shoulder < len(obj.bones):
        _, hand = aim_limb(obj.bones, pose, shoulder, (0, 0, 0))
        for bone in pistols.bones:
            if bone.name == obj.bones[hand].name:
                placement = figure.placement @ pose[hand]
                yield figure._replace(shape=bone.mesh, placement=placement, pose=None)


def _angles_of(arm: ArmView) -> tuple[int, int, int]:
    droop = round(_LOWERED * (1 - arm.raised) - _RECOIL_ANGLE * arm.recoil)
    return arm.pitch + droop - QUARTER_TURN, arm.yaw, 0
