"""Failures to cause, each with a fix to follow. tests/advice/README.md has the form of a case."""

import re
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from provisioner.stack.diagnosis import diagnose
from provisioner.stack.particulars import filled
from provisioner.stack.tables import Failure, rows

FOLDER = Path(__file__).parents[1] / "advice"
FIXES = {row.name: row.fix for row in rows(Failure)}


@dataclass
class Case:
    failure: str
    given: str
    fails: str
    words: list[str]  # of the fix, as the table has it
    mend: str
    then: str
    host: str
    is_in_ci: bool


def all_cases():
    for path in sorted(FOLDER.glob("cases/*.yaml")):
        for entry in yaml.safe_load(path.read_text()):
            start = entry["failure"], entry.get("given", ""), entry["fails"]
            for key, then in (("fixes", entry["fails"]), ("instead", "")):
                for words, mend in entry.get(key, {}).items():
                    host = entry.get("host", "plain")
                    yield Case(*start, words.split(" ... "), mend, then, host, entry.get("ci", False))


def cases_for(host):
    return [
        pytest.param(case, id=f"{case.failure}: {case.words[0]}", marks=[] if case.is_in_ci else pytest.mark.advice)
        for case in all_cases()
        if case.host == host
    ]


def as_printed(blank, found):
    return filled(blank, found.details, found.error, found.package).strip("`")


def follow(case, run):
    """`run` takes a script, and gives its exit status and all that it printed."""
    status, said = run(case.given)
    assert status == 0, said
    _, said = run(case.fails)
    found = diagnose(said)
    assert found.entry == case.failure, said
    mend = re.sub(r"(?<!\$)\{\w+\}", lambda blank: as_printed(blank[0], found), case.mend)
    for script in filter(None, (mend, case.then)):
        status, said = run(script)
        assert status == 0, said
    assert diagnose(said).entry != case.failure, said
