"""Adds a module's own HUD to a draw list."""

from editor.render.draw_list import DrawList
from editor.render.fonts import add_text
from editor.render.life_bars import ENERGY, add_bar, add_frame
from editor.render.sprites import plain_bitmap, remapped_bitmap
from engine.game.stage_display import FighterStatus, GameStatus, PlayerStatus
from engine.model import depths
from engine.model.base import Id
from engine.model.depths import Depths
from engine.model.hud import Hud, Label, Place, PlayerHud
from engine.model.project import Project
from engine.model.stage import Stage

_NO_HUD = 2
"""The `Stage.goal` that hides the HUD."""
_PROMPT_TICKS = 400
_LONGEST_TIME = 99
_ARROW_CENTRE, _ARROW_INSET, _ARROW_Y = (35, 23), 40, 60
_TIME_OVER = (113, 110)
_ALWAYS_SHOWS_BEST = 2


def add_hud(things: DrawList, project: Project, stage: Stage, status: GameStatus) -> None:
    """Add the HUD, if the project has one."""
    if project.hud:
        _HudPainter(things, project, project.hud, stage, status).add_all()


class _HudPainter:
    def __init__(
        self, things: DrawList, project: Project, hud: Hud, stage: Stage, status: GameStatus
    ) -> None:
        self._things, self._project, self._hud = things, project, hud
        self._stage, self._status = stage, status
        self._z = Depths.between(stage.far, stage.near).hud

    def add_all(self) -> None:
        for other in self._status.others:
            self._add_own_bar(other)
        if self._stage.goal == _NO_HUD:
            return
        for it in self._hud.images:
            if bitmap := plain_bitmap(self._project, it.image):
                self._things.add_sprite(bitmap, it.x, it.y, it.z)
        for layout, player in zip(self._hud.players, self._status.players, strict=False):
            if player.own:
                self._add_player(layout, player, player.own)
            else:
                self._add_prompt(layout, player)
        self._add_clock()
        if self._status.shows_go:
            self._add_go_arrow()

    def _text(self, label: Label, text: object) -> None:
        add_text(self._things, self._project, str(text), label.x, label.y, label.font)

    def _icon(self, who: FighterStatus, image: Id, place: Place, z: int = depths.ICONS) -> None:
        is_remapped = who.remap and who.fighter.display.icon_uses_remap
        if bitmap := (
            remapped_bitmap(self._project, who.obj, image, who.remap)
            if is_remapped
            else plain_bitmap(self._project, image)
        ):
            self._things.add_sprite(bitmap, *place, z)

    def _add_player(self, layout: PlayerHud, player: PlayerStatus, own: FighterStatus) -> None:
        things, hud, z = self._things, self._hud, self._z
        score = f"{player.score:09d}" if hud.pads_score else player.score
        parts = (own.name, "-", score) if layout.score[1:] else (f"{own.name} - {score}",)
        for label, part in zip(layout.score, parts, strict=False):
            self._text(label, part)
        self._text(layout.times, "x")
        self._text(layout.lives, player.lives)
        self._icon(own, _face(own), layout.icon)
        add_bar(things, hud, hud.life_bar, layout.life_bar, z, own.health, own.max_health)
        if player.weapon:
            self._icon(player.weapon, player.weapon.fighter.display.weapon_icon, layout.weapon_icon)
            if player.shots:
                self._text(layout.shots, player.shots)
        if own.max_energy:
            self._icon(own, _energy_icon(own), layout.energy_icon)
            energy = own.energy, own.max_energy
            add_bar(things, hud, hud.energy_bar, layout.energy_bar, z, *energy, ENERGY)
        self._add_rush(layout, player)
        if enemy := player.opponent:
            self._text(layout.enemy_name, enemy.name)
            self._icon(enemy, _face(enemy), layout.enemy_icon)
            add_bar(things, hud, hud.enemy_bar, layout.enemy_bar, z, enemy.health, enemy.max_health)

    def _add_rush(self, layout: PlayerHud, player: PlayerStatus) -> None:
        mode, (title, best_title) = self._project.options.rush, self._hud.rush_titles
        is_rushing = bool(mode) and player.rush > 1
        shown = [is_rushing] * 2 + [is_rushing or mode == _ALWAYS_SHOWS_BEST] * 2
        texts = title, player.rush, best_title, player.best_rush
        for label, text, is_shown in zip(layout.rush, texts, shown, strict=True):
            if is_shown:
                self._text(label, text)

    def _add_prompt(self, layout: PlayerHud, player: PlayerStatus) -> None:
        (name, choose, start), can_join = layout.prompts, self._status.can_join
        if player.choosing:
            self._text(name, player.choosing.name)
            self._text(choose, "Select Hero" if can_join else "Please Wait")
            self._icon(player.choosing, player.choosing.fighter.icon, layout.icon)
        elif not player.credits:
            self._text(start, "GAME OVER")
        elif self._status.tick // _PROMPT_TICKS % 2:
            self._text(start, f"Credit {player.credits}")
        else:
            self._text(start, "Press Start" if can_join else "Please Wait")

    def _add_clock(self) -> None:
        hud = self._hud
        if self._status.is_time_over:
            x, y = (a + b for a, b in zip(hud.menu_shift, _TIME_OVER, strict=True))
            self._text(Label(x, y, hud.clock.font), "TIME OVER")
        if self._stage.hides_clock:
            return
        self._text(hud.clock, f"{min(max(self._status.time, 0), _LONGEST_TIME):02d}")
        if box := hud.clock_box:
            add_frame(self._things, box, self._z, hud.colours["blackbox"])
            raised = (box[0] - 1, box[1] - 1, *box[2:])
            add_frame(self._things, raised, self._z + 1, hud.colours["whitebox"])

    def _add_go_arrow(self) -> None:
        stage = self._stage
        if stage.runs_in_depth or stage.direction in ("up", "down"):
            return
        own = plain_bitmap(self._project, "data/sprites/arrowl") if stage.runs_left else None
        if bitmap := own or plain_bitmap(self._project, "data/sprites/arrow"):
            self._things.add_sprite(
                bitmap,
                _ARROW_INSET if stage.runs_left else stage.screen[0] - _ARROW_INSET,
                _ARROW_Y + self._hud.menu_shift[1],
                depths.ICONS,
                anchor=_ARROW_CENTRE,
                faces_left=stage.runs_left and not own,
            )

    def _add_own_bar(self, who: FighterStatus) -> None:
        display, hud = who.fighter.display, self._hud
        if display.name_place or display.bar_place or display.life_bar:
            self._text(Label(*display.name_place or (0, 0)), who.name)
        if display.icon_place:
            self._icon(who, _face(who), display.icon_place, self._z)
        if bar := display.life_bar:
            place = display.bar_place or (0, 0)
            add_bar(self._things, hud, bar, place, self._z, who.health, who.max_health)


def _face(who: FighterStatus) -> Id:
    display = who.fighter.display
    icons = {"pain": display.pain_icon, "get": display.get_icon, "dead": display.death_icon}
    return icons.get(who.state) or who.fighter.icon


def _energy_icon(who: FighterStatus) -> Id:
    """Return the first icon that the model has, from the level of its MP upwards."""
    display, share = who.fighter.display, who.energy / who.max_energy
    levels = (
        (share <= 0, display.no_energy_icon),
        (share < 0.25, display.low_energy_icon),
        (share < 0.75, display.half_energy_icon),
        (share < 1, display.high_energy_icon),
        (share >= 1, display.full_energy_icon),
    )
    return next((icon for fits, icon in levels if fits and icon), "")
