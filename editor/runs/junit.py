"""Writing test results as JUnit XML, which CI servers read."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from editor.runs.verdicts import Outcome, Verdict

_TAGS = {Outcome.FAILED: "failure", Outcome.CRASHED: "error", Outcome.UNPLAYABLE: "error"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Case(NamedTuple):
    """One recording's result, as a test case of a JUnit report."""

    name: str
    level: str
    file: str
    verdict: Verdict
    notes: Sequence[str] = ()


def junit_report(title: str, cases: Sequence[Case]) -> bytes:
    tags = Counter(_TAGS.get(case.verdict.outcome) for case in cases)
    counts = {
        "name": title,
        "tests": str(len(cases)),
        "failures": str(tags["failure"]),
        "errors": str(tags["error"]),
        "time": f"{sum(case.verdict.seconds for case in cases):.3f}",
    }
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts, skipped="0")
    for name, level, file, verdict, notes in cases:
        seconds = f"{verdict.seconds:.3f}"
        case = SubElement(suite, "testcase", name=name, classname=level, file=file, time=seconds)
        if tag := _TAGS.get(verdict.outcome):
            failure = SubElement(case, tag, message=verdict.message, type=verdict.outcome.value)
            failure.text = verdict.details or verdict.message
        if notes:
            SubElement(case, "system-out").text = "\n".join(notes)
    indent(root)
    text = _NOT_IN_XML.sub("\ufffd", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()
