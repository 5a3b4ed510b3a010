"""What the editor sees of an explorer: its air, inventory, guns and where it looks."""

from engine.behaviours.explorer.gun_table import GUN_TABLE
from engine.behaviours.explorer.inventory import gun_settings
from engine.game.views import ArmView, ExplorerView
from engine.model.explorer import Hands
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import FULL_AIR, FULL_STAMINA
from engine.sim.rooms.world import RoomWorld


def explorer_view(world: RoomWorld, hero: RoomEntity) -> ExplorerView:
    memory = hero.explorer
    gun, settings = GUN_TABLE[memory.gun], gun_settings(world, hero, memory.gun)
    is_held = memory.hands not in (Hands.FREE, Hands.BUSY) and memory.drawn >= gun.grip_time
    arms = tuple(
        ArmView(
            it.yaw, it.pitch, it.raised / gun.raise_time, it.recoil / gun.recoil_time, it.flash > 0
        )
        for it in (memory.arms if is_held else ())
    )
    chest = head = memory.head_pitch, memory.head_yaw
    if arms and not gun.is_pair and not memory.is_looking:
        chest = arms[0].pitch // 2, arms[0].yaw // 2
    return ExplorerView(
        air=max(memory.air, 0) / FULL_AIR,
        stamina=memory.stamina / FULL_STAMINA,
        hands=memory.hands,
        carried=tuple(memory.inventory),
        gun=memory.gun if settings else None,
        ammo=dict(memory.ammo),
        held=world.project.objects.get(settings.partner) if settings else None,
        arms=arms,
        target=memory.target if memory.hands is Hands.ARMED else "",
        is_looking=memory.is_looking,
        head=head,
        chest=(0, 0) if memory.hands is Hands.BUSY else chest,
    )
