"""Directives and macros."""

import pytest

from engine.script.errors import ScriptError
from tests.engine.script.support import MAIN, shown_by


@pytest.mark.parametrize(
    ("directives", "expression", "shown"),
    [
        ("#define A 1 + 2", "A * 2", [5]),
        ("#define A (B)\n#define B 4", 'A, "A"', [4, "A"]),
        ("#define F(x, y) ((x) - \\\n (y))", "F(F(9, 1), pow(2, 1))", [6.0]),
        ("#define F() 3\n#define G F", "G()", [3]),
        ("#define pow(x) pow(x, 2)", "pow(3)", [9.0]),
        ("#define JOIN(a, b) a##b\n#define TEXT(a) #a", "JOIN(1, 2), TEXT(hi)", [12, "hi"]),
        ("#define A 1\n#undef A\n#if A\n#define B 1\n#else\n#define B 2\n#endif", "B", [2]),
        (
            "#define A 3\n#if A > 3\n#error\n#elif defined(A) && !defined B\n#define B 7\n#endif",
            "B",
            [7],
        ),
        (
            "#if 0\n#if 1\n#error no\n#else\n#error no\n#endif\n#endif\n#pragma",
            "1",
            [1],
        ),
        ("#define F(x) x\n#ifndef F\n#define A 1\n#endif", "A", [1]),
        ("#define A 1 // one\n\n", "A, __LINE__", [1, 4]),
    ],
)
def test_macros_and_conditions(directives, expression, shown):
    assert shown_by(f"{directives}\nvoid main() {{ show({expression}); }}") == shown


def test_a_path_may_be_written_in_any_case_and_with_either_slash():
    files = {"data/scripts/new.h": "#define A 1", "data/Lib/B.h": "#define B 2"}
    script = (
        '#include "DATA\\Scripts\\new.H"\n#include "./data//lib/b.h"\nvoid main() { show(A, B); }'
    )
    assert shown_by(script, files) == [1, 2]


def test_every_script_begins_with_the_modules_own_header():
    assert shown_by("void main() { show(A); }", {"data/scripts/openbor.h": "#define A 5"}) == [5]


def test_an_import_shares_functions_but_not_macros_and_the_later_one_wins():
    files = {
        "one.c": "#define A 1\nint both() { return 1; } int own() { return 1; }\n"
        "int set = 5; int inner() { show(set); return own(); }",
        "two.c": "int both() { return 2; }",
    }
    script = """
        #import "one.c"
        #import "two.c"
        #ifdef A
        #error the macro has leaked
        #endif
        int own() { return 3; }
        void main() { show(both(), own(), inner()); }
    """
    assert shown_by(script, files) == [None, 2, 3, 1]


def test_an_error_in_an_included_function_has_the_whole_call_stack():
    files = {"lib.h": "#define ROOT(x) sqrt(x)\nvoid inner(void a) {\n\n ROOT(a);\n}"}
    with pytest.raises(ScriptError) as raised:
        shown_by('#include "lib.h"\nvoid main() {\n inner("a");\n}', files)
    assert str(raised.value) == 'lib.h, line 4: sqrt: argument 1 must be a number, but is "a"'
    assert raised.value.stack == [("inner", ("lib.h", 4)), ("main", (MAIN, 3))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('#include "gone.h"', "gone.h is missing"),
        ('#import "gone.c"\nvoid main() { f(); }', "gone.c is missing"),
        (f'#include "{MAIN}"', "includes itself"),
        ("#error too old", "too old"),
        ("#endif", "has no #if"),
        ("#define F(a) a\nint a = F(1, 2);", "takes 1 arguments"),
        ("".join(f"#define A{n} A{n + 1} A{n + 1}\n" for n in range(40)) + "A0", "tokens"),
        ("#define F(a) a\n" + "F(" * 200 + ")" * 200, "nested too deeply"),
        ("#define F(a) a##a\n" + "F(" * 40 + "x" + ")" * 40, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_or_runaway_directive_is_an_error(text, message):
    with pytest.raises(ScriptError, match=message) as raised:
        shown_by(text)
    assert raised.value.file == MAIN
