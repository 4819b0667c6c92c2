"""What `sitedex preview --site NAME` shows."""

from collections import Counter

from rich.text import Text

from sitedex.cli.console import counted, plain, results
from sitedex.site_preview import DocumentChange, SitePreview

_DIFFS_SHOWN = 3
_LINES_SHOWN = 12
_LONGEST_LINE = 160
_STYLES = {"-": "red", "+": "green"}


def show_site_preview(site: str, preview: SitePreview) -> None:
    changes = preview.changes
    changed = [each for each in changes if each.change == "changed"]
    for each in sorted(changed, key=lambda each: -abs(each.words_after - each.words_before))[:_DIFFS_SHOWN]:
        _show_diff(each)
    is_whole = len(changes) >= preview.documents
    sample = "all" if is_whole else f"a sample of {len(changes):,} of"
    results.print(Text.assemble((site, "bold"), f": {sample} its {counted(preview.documents, 'document')}"))
    for (change, reason), count in Counter((each.change, each.reason) for each in changes).most_common():
        example = next(each for each in changes if (each.change, each.reason) == (change, reason))
        line = f"  {count:>5,} {'not read' if reason and change == 'unchanged' else change}"
        line += "" if is_whole else f" (about {round(count * preview.documents / len(changes)):,} in the site)"
        if reason:
            line += f", such as {example.url}: {reason.explain(None, example.detail)} [{reason}]"
        results.print(plain(line))
    before, after = sum(each.words_before for each in changes), sum(each.words_after for each in changes)
    if before != after and before:
        results.print(
            f"The site would {'gain' if after > before else 'lose'} {'' if is_whole else 'about '}"
            f"{abs(after - before) / before:.1%} of its words: these go from {before:,} to {after:,}."
        )


def _show_diff(change: DocumentChange) -> None:
    words = f"  {change.words_before:,} → {counted(change.words_after, 'word')}"
    results.print(Text.assemble((f"── {plain(change.url)}", "cyan"), words))
    lines = [line for line in change.diff.split("\n") if line[:1] in _STYLES]
    for line in lines[:_LINES_SHOWN]:
        shown = line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"
        results.print(plain(f"{shown[0]} {shown[1:]}"), style=_STYLES[line[0]])
    results.print("… --format json has more.\n" if len(lines) > _LINES_SHOWN else "")
