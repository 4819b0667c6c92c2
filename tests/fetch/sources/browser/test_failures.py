from types import SimpleNamespace

import pytest

from sitedex.fetch.sources.browser.failures import ScriptFailure, Severity, against_a_change, against_indexing

MINOR, MISSING, MAJOR, TRANSIENT = (ScriptFailure(severity, severity.name) for severity in Severity)


def claim(*known):
    return SimpleNamespace(script_failures=[failure.description for failure in known] or None)


@pytest.mark.parametrize(
    ("failures", "known", "has_text", "expected"),
    [
        ([], [MAJOR], True, None),
        ([MINOR], [], True, MINOR),
        ([MINOR, MAJOR], [], True, MAJOR),
        ([MINOR, MAJOR], [MAJOR], True, MINOR),
        ([TRANSIENT], [TRANSIENT], True, None),
        ([MISSING], [], True, None),
        ([MISSING], [], False, MISSING),
    ],
)
def test_only_a_new_failure_holds_a_change_back(failures, known, has_text, expected):
    assert against_a_change(failures, claim(*known), has_text=has_text) == expected


@pytest.mark.parametrize(
    ("failure", "known", "has_text", "has_retries", "is_indexed"),
    [
        (MINOR, [], False, True, True),
        (MISSING, [], False, True, True),
        (MAJOR, [], False, False, False),
        (MAJOR, [MAJOR], False, False, False),
        (MAJOR, [], True, True, True),
        (TRANSIENT, [], True, True, False),
        (TRANSIENT, [], True, False, True),
        (TRANSIENT, [TRANSIENT], True, True, True),
    ],
)
def test_an_error_message_is_not_indexed(failure, known, has_text, has_retries, is_indexed):
    found = against_indexing([failure], claim(*known), has_text=has_text, has_retries=has_retries)
    assert found == (None if is_indexed else failure)
