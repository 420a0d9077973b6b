"""No command or flag of a fix goes unfollowed, unless not_followed.yaml says why."""

import re

import pytest
import yaml
from support.advice import FIXES, FOLDER, all_cases

COMMAND_OR_FLAG = re.compile(
    r"`[^`]+`|\{rebuild\}|-e \w+|(?<![\w-])--?[A-Za-z][\w-]+|'[\w-]+[<>=][^']*'"
    r"|\b(?:[A-Z][A-Za-z]*(?:_[A-Z]+)+|CC|CXX|C(?:XX)?FLAGS|C?PATH|TMPDIR|CUDA(?:HOST)?CXX)\b"
)
CASES = list(all_cases())
REASONS = yaml.safe_load((FOLDER / "not_followed.yaml").read_text())


@pytest.mark.parametrize("failure", FIXES)
def test_each_command_and_flag_is_followed_or_has_a_reason(failure):
    followed = " ".join(words for case in CASES if case.failure == failure for words in case.words)
    left = {found for found in COMMAND_OR_FLAG.findall(FIXES[failure]) if found not in followed}
    assert left == {words for failures in REASONS.values() for words in failures.get(failure, ())}


def test_a_case_follows_words_that_its_fix_has():
    assert [(case.failure, words) for case in CASES for words in case.words if words not in FIXES[case.failure]] == []
    assert {failure for failures in REASONS.values() for failure in failures} <= set(FIXES)
