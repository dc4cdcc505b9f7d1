"""Lists the skipped and failed cases in a CTest JUnit report, and counts all of them.

CTest counts programs. The cases are read from what GoogleTest and `pytest -v` print.
"""
import re
import sys
from collections import Counter
from xml.etree import ElementTree

GOOGLETEST = re.compile(r"\[ +(?P<result>OK|FAILED|SKIPPED) +\] (?P<name>[^\s,]+).* \(\d+ ms\)$", re.M)
STARTED = re.compile(r"\[ RUN +\] (\S+)$", re.M)
PYTEST = re.compile(r"^(?P<name>\S+::.+?) (?P<result>PASSED|FAILED|ERROR|SKIPPED)\b", re.M)
OUTCOMES = {"OK": "passed", "PASSED": "passed", "FAILED": "failed", "ERROR": "failed", "SKIPPED": "skipped"}


def outcome_of(program):
    if program.get("status") == "run":
        return "passed"
    skip = program.find("skipped")
    # CTest also calls a program skipped when it could not find it.
    asked = program.get("status") == "disabled" or (skip is not None and skip.get("message", "").startswith("SKIP_"))
    return "skipped" if asked else "failed"


def cases_of(program):
    output = program.findtext("system-out", "")
    lines = [line for form in (GOOGLETEST, PYTEST) for line in form.finditer(output)]
    cases = [(OUTCOMES[line["result"]], line["name"]) for line in lines]
    unfinished = set(STARTED.findall(output)) - {name for _, name in cases}
    cases += [("failed", f"{name}, which ended its program; later cases did not run") for name in unfinished]
    outcome = outcome_of(program)
    # A program can also fail before its first case or after its last.
    if not cases or (outcome == "failed" and "failed" not in dict(cases)):
        cases.append((outcome, program.get("name")))
    return cases


def main(report):
    cases = [case for program in ElementTree.parse(report).iter("testcase") for case in cases_of(program)]
    for wanted in ("skipped", "failed"):
        for outcome, name in cases:
            if outcome == wanted:
                print(f"{outcome}: {name}")
    counts = Counter(outcome for outcome, _ in cases)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")


if __name__ == "__main__":
    main(sys.argv[1])
