"""Prints the results of a site's checks."""

from collections.abc import Sequence

from rich.text import Text

from sitedex.cli.console import counted, plain, results, status_text
from sitedex.status.checks import CheckResult


def show_checks(site: str, checks: Sequence[CheckResult]) -> None:
    results.print(Text.assemble((site, "bold"), f": {tally(checks)}"))
    for check in checks:
        show_check(check)


def tally(checks: Sequence[CheckResult]) -> str:
    return f"{sum(check.passed for check in checks):,} of {counted(len(checks), 'check')} passed"


def show_check(check: CheckResult) -> None:
    outcome = check.detail or f"{check.url} is at place {check.place}"
    status = status_text("passed" if check.passed else "failed")
    results.print(Text.assemble("  ", status, f'  "{plain(check.query)}": {plain(outcome)}'))
