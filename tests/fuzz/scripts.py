"""The fuzzing target for scripts: damaged ones must be checked and run, or give a `ScriptError`."""

import re
from contextlib import suppress

from engine.model.scripts import Hook, InlineScript
from engine.script.builtins.standard import STANDARD
from engine.script.check import findings_in
from engine.script.errors import ScriptError
from engine.snapshots.journal import Journal
from engine.snapshots.key import key_of
from tests.engine.script.support import MAIN, animation, enter, machine_for, model, project
from tests.fuzz.damage import NUMBERS, Choices

TEXTS = {
    MAIN: """#include "a.h"
#import "b.c"
int count = LIMIT, list;
void oncreate() { list = array(2); }
void main() {
    int i; char text = "a\\n" + 1.5;
    for (i = 0; i < count; i++) { set(list, i, TWICE(i) % 3); set(list, text + i, -i); }
    do { show(key(list), value(list)); } while (next(list));
    switch (i) { case 1: break; case "a": default: i = i ? sqrt(i) : ~i << 2; }
    i = openfilestream("a.h"); show(getfilestreamargument(i, 1, "int"), strleft(text, 2));
    if (!far(list) && i >= 0) return; else setlocalvar("n", openborconstant("ANI_FOLLOW9"));
}
""",
    "a.h": """#ifndef LIMIT
#define LIMIT 0x3
#define TWICE(x) ((x) * 2) /* twice */
#define JOIN(a, b) a ## b
#elif defined(LIMIT) && LIMIT > 2
#error twice
#endif
""",
    "b.c": "int far(void all) { while (size(all) > 9) { delete(all, 0); } return pow(2, 3); }",
    "block": "int n = JOIN(1, 2); if (frame == 0) { n += far(list); }",
    "call": 'show "a b" -1 TWICE(n)',
}
_PIECE = re.compile(r'\w+|"[^"\n]*"|\s+|.')
_PIECES = sorted({piece for text in TEXTS.values() for piece in _PIECE.findall(text)})
_ODD = ('"', "'", "\\", "\0", "é", "/*", "1e999", "9" * 5000, "0x", "#undef ", "\r", "continue")
_VALUES = (
    *map(str, NUMBERS),
    "0.5",
    "1e999",
    "pow(-1,0.5)",
    '""',
    '"a.h"',
    '"é"',
    "NULL()",
    "list",
)


class Scripts:
    def __init__(self, folder):
        pass

    def __call__(self, data):
        choices = Choices(data)
        pieces = {name: _PIECE.findall(text) for name, text in TEXTS.items()}
        calls = [_any_call(choices) for _ in range(3)]
        for _ in range(choices.below(6)):
            _damage(pieces[choices.pick(pieces)], choices)
        texts = {name: "".join(each) for name, each in pieces.items()}
        frames = [[texts.pop("call")], *([call] for call in calls)]
        idle = animation("idle", *frames, scripts=(InlineScript(texts.pop("block")),))
        obj = model("a", idle, hooks=(Hook("animationscript", MAIN),))
        whole = project(texts, [obj])
        for found in filter(None, findings_in(whole, STANDARD)):
            assert found[0].place.file
        machine, _ = machine_for(whole)
        with suppress(ScriptError):
            machine.steps_left = 20_000
            instance = machine.instance(machine.animation_script(obj))
            for frame in range(len(frames)):
                with suppress(ScriptError):
                    enter(machine, instance, "idle", frame)
        hash(key_of(Journal().snapshot(machine, [])))


def _any_call(choices):
    arguments = [choices.pick(_VALUES) for _ in range(choices.below(5))]
    return " ".join([choices.pick(STANDARD.entries), *arguments])


def _damage(pieces, choices):
    at, count = choices.below(len(pieces) + 1), 1 + choices.below(4)
    match choices.below(8):
        case 0:
            del pieces[at : at + count]
        case 1:
            pieces[at:at] = pieces[at : at + count] * choices.pick((1, 300))
        case 2:
            pieces.insert(at, choices.pick(_ODD))
        case 3:
            pieces.insert(at, choices.take(count).decode("latin-1"))
        case 4:
            pieces.insert(at, choices.pick(_PIECES))
        case _:
            pieces[at : at + 1] = [choices.pick(choices.pick((_PIECES, _VALUES)))]
