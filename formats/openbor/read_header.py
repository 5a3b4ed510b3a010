"""Reading a model's header commands in order, since some of them undo earlier ones."""

from functools import lru_cache

from msgspec.structs import replace

from engine.model.damage import Defense
from engine.model.fighter import Fighter
from engine.model.fighter_defaults import (
    FLAGS_BY_SUBTYPE,
    FLAGS_BY_TYPE,
    WALKING_BY_SUBTYPE,
    WALKING_BY_TYPE,
    death_steps,
    float32,
    float32_of_scaled,
)
from engine.model.fighter_display import Display
from formats.openbor.grammar import Values, read_arguments
from formats.openbor.header import HEADER, read_move
from formats.openbor.modifiers import MODIFIERS, merged, read_modifier
from formats.openbor.text import Line, split_lines

_PLAIN = Fighter()
_FIELDS = [frozenset(kind.__struct_fields__) for kind in (Fighter, Display)]
_LONGEST_CHAIN = 12
_NEVER_GRABS = -999999
_HIT_BY_HITENEMY = {1: ("player", "enemy"), 2: ("player",)}
_NEVER_TURNED_OFF = {
    command: [each.name for each in HEADER[command]]
    for command in ("noquake", "nomove", "typeshot", "animal", "aironly")
}


class HeaderReader:
    """Collects the values of the commands that describe a model as a whole."""

    def __init__(self, model_list: bytes = b"") -> None:
        """Start from the defaults that the content of models.txt gives."""
        self.values: Values = dict.fromkeys(
            ("moves", "attacking", "offenses", "defenses", "scripts"), ()
        )
        """The values so far, under the names that `HEADER` uses."""
        self.values |= _module_defaults(model_list)

    @property
    def sizes(self) -> tuple[float, float]:
        """Return the `jumpheight` and `grabdistance` that are in force."""
        get = self.values.get
        return get("jump_height", _PLAIN.jump_height), get("grab_distance", _PLAIN.grab_distance)

    def read(self, line: Line) -> None:
        """Read a line whose command applies to the whole model."""
        command, values = line.command, self.values
        if command == "name":
            values.setdefault("name", line.word(1))
        elif command == "com":
            values["moves"] += (read_move(line.words[1:]),)
        elif command == "aiattack":
            values["attacking"] += tuple(word.lower() for word in line.words[1:2])
        elif command in MODIFIERS:
            row = read_modifier(line)
            field = "defenses" if isinstance(row, Defense) else "offenses"
            values[field] = merged((*values[field], row))
        elif command in ("cantgrab", "notgrab"):
            self._read_cantgrab(line.integer(1))
        elif command in HEADER and (command != "weapons" or line.word(1)):
            turned_on = [name for name in _NEVER_TURNED_OFF.get(command, ()) if values.get(name)]
            read_arguments(values, line, HEADER[command])
            values |= dict.fromkeys(turned_on, True)
            self._apply_side_effects(line)

    def fighter(self) -> Fighter:
        """Return the Fighter that the lines so far describe."""
        own, shown = (
            {name: it for name, it in self.values.items() if name in fields} for fields in _FIELDS
        )
        own["has_no_type"] = "behaviour" not in self.values
        fighter = Fighter(**own, display=Display(**shown) if shown else _PLAIN.display)
        if fighter.remains_last is None:
            return fighter
        in_usual_order = replace(fighter, remains_last=None)
        return in_usual_order if death_steps(in_usual_order) == death_steps(fighter) else fighter

    def _read_cantgrab(self, mode: int) -> None:
        if mode == 2:
            self.values["grab_force"] = _NEVER_GRABS
        else:
            # Even with 0.
            self.values.update(cannot_be_grabbed=True, grab_resistance=0)

    def _apply_side_effects(self, line: Line) -> None:
        """Change what a command changes besides the values of its own words."""
        values = self.values
        if line.command == "run.speed.x":
            values.setdefault("run_disabled", True)
        match line.command:
            case "running":
                values["run_disabled"] = False
            case "type":
                self._apply_type(values["behaviour"] or "none")
            case "subtype":
                self._apply_subtype(values["variety"])
            case "speedf" | "jumpspeedf" | "jump_speed" | "run.speed.x":
                name = HEADER[line.command][0].name
                if float32_of_scaled(values[name], 10) != float32(values[name]):
                    values[name] = float32(values[name])
            case "atchain":
                chain = [max(number, 0) for number in values["chain"][:_LONGEST_CHAIN]]
                values["chain"] = tuple(chain) or (0,)
            case "aimove":
                values["walking"] = values["walking"] or ("normal",)
            case "candamage" | "hostile" | "projectilehit" if not line.word(1):
                values[HEADER[line.command][0].name] = None
            case "hitenemy" if types := _HIT_BY_HITENEMY.get(line.integer(1)):
                values.update(hurts=types, hunts=types)
            case "antigrab":
                values["cannot_be_grabbed"] = False
            case "nomove" if line.integer(1) and values.get("never_falls") not in (1, 2):
                values["never_falls"] = None
            case "falldie" | "death" | "nodieblink":
                values["remains_last"] = line.command == "nodieblink"
            case "icon":
                values.update(pain_icon="", death_icon="", get_icon="")

    def _apply_type(self, behaviour: str) -> None:
        """Undo the earlier lines that a type overrides."""
        values, flags = self.values, FLAGS_BY_TYPE.get(behaviour, {})
        by_subtype = FLAGS_BY_SUBTYPE.get(values.get("variety", ""), {})
        # A null would stand for the subtype's value.
        values |= {
            name: None if by_subtype.get(name, on) == on else on for name, on in flags.items()
        }
        self._add_walking(WALKING_BY_TYPE.get(behaviour, ()))
        if behaviour == "player":
            values["chain"] = ()
        elif behaviour == "steamer":
            values["offscreen_limit"] = 0
        elif behaviour == "panel":
            values["antigravity"] = 1

    def _apply_subtype(self, variety: str) -> None:
        """Undo the earlier lines that a subtype overrides."""
        self.values |= dict.fromkeys(FLAGS_BY_SUBTYPE.get(variety, ()))
        self._add_walking(WALKING_BY_SUBTYPE.get(variety, ()))

    def _add_walking(self, words: tuple[str, ...]) -> None:
        if self.values.get("walking"):
            self.values["walking"] += words


@lru_cache(maxsize=4)
def _module_defaults(model_list: bytes) -> Values:
    """Return the values that models.txt gives to each model that has none of its own."""
    values: Values = {}
    for line in split_lines(model_list):
        number = line.decimal(1)
        if line.command == "jumpheight":
            values.update(jump_height=number, run_jump_height=number, thrown_speed=number * 0.625)
        elif line.command == "grabdistance":
            values["grab_distance"] = number
        elif line.command == "jumpspeed":
            values["jump_speed"] = float32(number)
    return values
