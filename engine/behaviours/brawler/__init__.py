"""Those who take part in a brawl, by the names of OpenBOR's types."""

from engine.behaviours.brawler.ai import Ally, Enemy, Trap
from engine.behaviours.brawler.missiles import Missile
from engine.behaviours.brawler.player import Player
from engine.behaviours.brawler.things import Fixture, Item, Obstacle, Prop
from engine.sim.stage.behaviour import StageBehaviour

STAGE_BEHAVIOURS: dict[str, StageBehaviour] = {
    "player": Player(),
    "enemy": Enemy(),
    "npc": Ally(),
    "trap": Trap(),
    "obstacle": Obstacle(),
    **dict.fromkeys(("item", "endlevel"), Item()),
    **dict.fromkeys(("pshot", "projectile"), Missile()),
    **dict.fromkeys(("steamer", "text", "panel"), Fixture()),
    "none": Prop(),
}
