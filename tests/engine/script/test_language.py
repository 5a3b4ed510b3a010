"""Values, operators, statements and variables, with OpenBOR's quirks."""

import pytest

from engine.script.errors import ScriptError
from tests.engine.script.support import shown_by, shown_in_main

LOWEST = -2147483648


def typed(values):
    return [(type(value), value) for value in values]


@pytest.mark.parametrize(
    ("left", "operator", "right", "result"),
    [
        ("-9", "/", "2", -4),
        ("9", "/", "2.0", 4.5),
        ("1.5", "/", "0", None),
        ("-9", "%", "4", -1),
        ("9.9", "%", "-4.9", 1),
        ("9", "%", "0", None),
        ("2147483647", "+", "5", LOWEST),
        ("-70000", "*", "70000", LOWEST),
        ("-2147483647", "-", "9", LOWEST),
        ("-1", ">>", "24", 255),
        ("1", "<<", "31", LOWEST),
        ("0xFFFFFFFF", "&", "012", 12),
        ("1e30", "|", "0", LOWEST),
        ("6", "^", "3.5", 5),
        ('"x"', "+", "0.5", "x0.500000"),
        ("7", "+", r'"\sa\q"', "7 a\\q"),
        ('"x"', "-", "1", None),
        ("NULL()", "+", "1", None),
        ("NULL()", "==", "0", 0),
        ("NULL()", "==", "NULL()", 1),
        ("NULL()", "<=", "NULL()", 0),
        ("3", "==", "3.0", 1),
        ('"3"', "!=", "3", 1),
        ('"B"', "<", '"a"', 1),
        ("2.5", ">=", "2", 1),
        ('""', "||", "0.0", 0),
        ('"0"', "&&", "0.1", 1),
    ],
)
def test_an_operator_gives_the_same_for_literals_and_variables(left, operator, right, result):
    shown = shown_in_main(
        f"a = {left}; b = {right}; show({left} {operator} {right}, a {operator} b);"
    )
    assert typed(shown) == typed([result, result])


@pytest.mark.parametrize(
    ("statements", "shown"),
    [
        ("float f = 9; int k = 0.5; show(f / 2, k);", [4, 0.5]),
        ('a = "s"; a++; show(a, -a, ~a, b--, !b);', ["s", "s", "s", None, 1]),
        ("a = 2147483647; show(++a);", [LOWEST]),
        ("a = 1; show(a++, a++);", [2, 1]),
        ("a = 0; b = 0 && a++; b = 1 || a++; b = 1 ? 0 : a++; show(a);", [2]),
        ("a = 0.5; show(!a, !0.5);", [0, 1.0]),
        ("a = b = 3; a <<= 2; a -= b; show(a, 1 + 2 * 3, 2 & 2 == 2);", [9, 7, 0]),
        ("a = 1; { int a = 2; int a; show(a); } show(a);", [2, 1]),
        ("for (i = 0; i < 9; i++) { if (i == 1) continue; if (i > 2) break; show(i); }", [0, 2]),
        ("i = 0; do { show(i); if (!i++) continue; } while (0);", [0, 1]),
        ("if (1) if (0) show(1); else show(2);", [2]),
        ('switch (2.0) { default: show(0); case 2: show(2); case "x": show(3); }', [2, 3]),
        ("switch (a) { case 1: show(1); default: show(0); break; case 2: show(2); }", [0]),
        ("for (i = 0; i < 2; i++) { switch (i) { case 0: continue; } show(i); }", [1]),
    ],
)
def test_statements(statements, shown):
    assert typed(shown_in_main(statements)) == typed(shown)


@pytest.mark.parametrize(
    ("statements", "shown"),
    [
        ("for (i = 0: i < 2: i++) show(i);", [0, 1]),
        ("for (i = 0; i < 2, i++) show(i);", [0, 1]),
        ("a = 1, b = 2; show(a, b);", [1, 2]),
        ("if (0, show(1)) { show(2); }", [2]),
        ("do { show(1); } while (0)\n show(2); show(3);", [1, 3]),
        ("undeclared; show(1);;", [1]),
    ],
)
def test_slips_that_openbor_lets_through_mean_what_they_do_there(statements, shown):
    assert shown_in_main(statements) == shown


def test_a_variable_has_one_place_but_file_level_initialisers_run_every_time():
    script = """
        int reset = 0, kept;
        int count() { int n; if (!n) n = 0; return ++n; }
        void main() { if (!kept) kept = 0; show(++reset, ++kept, count()); }
    """
    assert shown_by(script, times=2) == [1, 1, 1, 1, 2, 2]


def test_missing_arguments_are_null_and_extra_ones_are_worked_out():
    script = "void two(int a, int b) { show(a, b); } void main() { two(1, 2, show(0)); two(3); }"
    assert shown_by(script) == [0, 1, 2, 3, None]


def test_a_function_that_returns_nothing_gives_that_calls_previous_result():
    script = """
        int even(int n) { if (n % 2 == 0) return n; }
        void main() { int i; for (i = 1; i < 4; i++) show(even(i)); show(even(5)); }
    """
    assert shown_by(script) == [None, 2, 2, None]


def test_the_first_function_of_a_name_counts_and_hides_a_built_in():
    assert shown_by(
        "int sin() { return 1; } int sin() { return 2; } void main() { show(sin()); }"
    ) == [1]


def test_long_chains_of_else_if_are_not_too_deep():
    chain = " else ".join(f"if (a == {n}) show({n});" for n in range(1500))
    assert shown_in_main(f"a = 1499; {chain}") == [1499]


@pytest.mark.parametrize(
    ("script", "line", "message"),
    [
        ("void main() {\n int a = 1\n show(a);\n}", 2, "missing after `1`"),
        ("void main() {\n\n show(1 +);\n}", 3, "unexpected `)`"),
        ("void main() {\n if (1) {\n show(1);\n}", 4, "a `}` is missing"),
        ("/* a\n b */\r\nvoid main() {\r nothing(); }", 4, "no function nothing"),
        ("void main() {\n x = 1; }", 2, "variable x is not declared"),
        ('void main() {\n show("a); }', 2, "no closing quote"),
        ("void main() {\n break; }", 2, "not inside a loop"),
        ("void main() { }\nshow(1);", 2, "expected a function or a variable"),
        ("void main() {\n show(1 @ 2); }", 2, "unexpected `@`"),
        ("void main() { show(" + "-(" * 5000 + "1" + ")" * 5001 + "; }", 1, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_names_its_file_and_line(script, line, message):
    with pytest.raises(ScriptError) as raised:
        shown_by(script)
    assert (raised.value.file, raised.value.line) == ("data/scripts/main.c", line)
    assert message in raised.value.message
