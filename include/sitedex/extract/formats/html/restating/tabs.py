"""Moves the label of each tab to the top of its panel, and gives the panel the role `tabpanel`."""

from collections import defaultdict
from itertools import islice

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup

_REFERENCES = "aria-controls", "data-bs-target", "data-target", "href"
_MAX_WRAPPERS = 5
_MAX_LABEL_LENGTH = 100
_HEADINGS = ", ".join(sorted(markup.HEADINGS))


def label_panels(tabs: list[LexborNode], panels: list[LexborNode], body: LexborNode) -> None:
    tab_of = _paired_by_id(tabs, panels, body)
    paired = set(tab_of.values())
    tab_of |= _paired_by_order([tab for tab in tabs if tab not in paired], [p for p in panels if p not in tab_of])
    for panel, tab in tab_of.items():
        panel.attrs["role"] = "tabpanel"
        # A tab with a heading is the title of an accordion's panel, and stands above it already.
        if markup.is_small(tab) and not tab.css_first(_HEADINGS) and markup.has_text(panel):
            label = tab.text(separator=" ").strip() or tab.attrs.sget("aria-label") or tab.attrs.sget("title")
            if len(" ".join(label.split())) <= _MAX_LABEL_LENGTH:
                _put_label(label, panel)
                tab.decompose(recursive=False)


def _put_label(label: str, panel: LexborNode) -> None:
    term = markup.element(panel, "dt")  # A term is kept whenever the text below it is.
    term.insert_child(label)
    first = next(panel.iter(include_text=True, skip_empty=True), None)
    if first is not None and first.tag in markup.HEADINGS:  # Before it, the label would end another tab's section.
        first.insert_after(term, move=True)
    else:
        markup.prepend(panel, term)


def _paired_by_id(tabs: list[LexborNode], panels: list[LexborNode], body: LexborNode) -> dict[LexborNode, LexborNode]:
    """The tab of each panel. Ids that stand twice in the page tell nothing."""
    with_id: dict[str | None, LexborNode | None] = {}
    for node in body.css(":is(div, section, article, li, pre, [role])[id]"):
        with_id[node.id] = None if node.id in with_id else node
    tab_of: dict[LexborNode, LexborNode] = {}
    for tab in tabs:
        targets = (with_id.get(tab.attrs.sget(name).removeprefix("#")) for name in _REFERENCES)
        panel = next(filter(None, targets), None)
        # Where the tabs share one panel, it shows the selected one.
        if panel is not None and (panel not in tab_of or tab.attrs.get("aria-selected") == "true"):
            tab_of[panel] = tab
    tabs_by_id = {tab.id: tab for tab in tabs if tab.id}
    for panel in panels:
        if panel not in tab_of and (named := tabs_by_id.pop(panel.attrs.sget("aria-labelledby"), None)):
            tab_of[panel] = named
    return tab_of


def _paired_by_order(tabs: list[LexborNode], panels: list[LexborNode]) -> dict[LexborNode, LexborNode]:
    """A set of tabs is the nearest element around a panel that also holds a tab."""
    tabs_in: dict[int, list[LexborNode]] = defaultdict(list)
    for tab in tabs:
        for ancestor in _wrappers(tab):
            tabs_in[ancestor].append(tab)
    sets: dict[int, list[LexborNode]] = defaultdict(list)
    for panel in panels:
        if around := next(filter(tabs_in.__contains__, _wrappers(panel)), 0):
            sets[around].append(panel)
    tab_of: dict[LexborNode, LexborNode] = {}
    for around, members in sets.items():
        # Without the tabs of a set that lies in one of the panels.
        own = [tab for tab in tabs_in[around] if next(filter(sets.__contains__, _wrappers(tab))) == around]
        if len(members) == 1:
            own = [tab for tab in own if tab.attrs.get("aria-selected") == "true"] or own
        if len(own) == len(members):
            tab_of |= zip(members, own, strict=True)
    return tab_of


def _wrappers(node: LexborNode) -> list[int]:
    """As numbers, since two objects for one node are compared by all of their markup."""
    return [ancestor.mem_id for ancestor in islice(markup.ancestors(node), _MAX_WRAPPERS)]
