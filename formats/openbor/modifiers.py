"""Reading and writing a model's `offense` and `defense` lines."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from engine.model.damage import Defense, Modifier, Offense, overlaid
from formats.openbor.grammar import Argument, Grammar, decimals, truncated
from formats.openbor.line_editor import format_arguments
from formats.openbor.text import Line

_DEFENSE = (
    *decimals("factor"),
    *truncated("pain"),
    *decimals("knockdown"),
    *truncated("block_power", "block_threshold"),
    *decimals("block_ratio"),
    *truncated("block_type"),
)

MODIFIERS: Grammar = {
    "offense": truncated("factor"),
    "offense.factor": truncated("factor"),
    "offense.damage.adjust": truncated("adjust"),
    "offense.damage.min": truncated("least"),
    "offense.damage.max": truncated("most"),
    "defense": _DEFENSE,
    "defense.factor": decimals("factor"),
    "defense.damage.adjust": truncated("adjust"),
    "defense.damage.min": truncated("least"),
    "defense.damage.max": truncated("most"),
    "defense.pain": truncated("pain"),
    "defense.knockdown": decimals("knockdown"),
    "defense.block.power": truncated("block_power"),
    "defense.block.threshold": truncated("block_threshold"),
    "defense.block.ratio": decimals("block_ratio"),
    "defense.block.type": truncated("block_type"),
    "defense.block.damage.adjust": truncated("block_adjust"),
    "defense.block.damage.min": truncated("block_least"),
    "defense.block.damage.max": truncated("block_most"),
}
"""The words that follow the attack type in each command."""

_KINDS = {"item": "itembox", "normal1": "timeover"}
"""The words for attack types that are not their `Attack.kind`. OpenBOR miscounts `normal1`."""


def read_modifier(line: Line) -> Offense:
    """Return the Offense or Defense that one line sets."""
    arguments: tuple[Argument, ...] = MODIFIERS[line.command]
    # OpenBOR 4 reads one number more than a `defense` line has, as 0.
    given = arguments[: max(len(line.words) - 1, 1)]
    word = line.word(1).lower()
    kind = _KINDS.get(word, word if word == "normal" else word.replace("normal", "attack"))
    values = {each.name: each.read(line, at) for at, each in enumerate(given, 2)}
    return (Defense if line.command.startswith("defense") else Offense)(kind, **values)


def merged(rows: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Return the rows with each run for one attack type as one, and without empty ones."""
    found: list[Modifier] = []
    for row in rows:
        if found and found[-1].kind == row.kind:
            found[-1] = overlaid(found[-1], row)
        elif row != type(row)(row.kind):
            found.append(row)
    return tuple(found)


def modifier_lines(row: Offense) -> Iterator[list[str]]:
    """Yield the words of the lines that give a row: the old command if it can, then dotted ones."""
    stem = "defense" if isinstance(row, Defense) else "offense"
    word = "item" if row.kind == "itembox" else row.kind.replace("attack", "normal")
    values = {name: it for name, it in asdict(row).items() if it is not None}
    arguments = MODIFIERS[stem]
    for count in range(len(arguments), 0, -1):
        words = [stem, word, *format_arguments(arguments[:count], values)]
        read = {
            k: v
            for k, v in asdict(read_modifier(Line("", tuple(words), stem))).items()
            if v is not None
        }
        if read.items() <= values.items():
            yield words
            values = {name: it for name, it in values.items() if name not in read}
            break
    for command, (first, *_) in MODIFIERS.items():
        if command.startswith(f"{stem}.") and first.name in values:
            yield [command, word, first.format(values[first.name])]
