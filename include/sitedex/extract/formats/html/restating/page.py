"""Restates a parsed page in place, before its text is read."""

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.restating.controls import restate_controls
from sitedex.extract.formats.html.restating.finder import Finder
from sitedex.extract.formats.html.restating.formulas import restate_formulas
from sitedex.extract.formats.html.restating.line_numbers import remove_line_numbers
from sitedex.extract.formats.html.restating.styles import restate_styles
from sitedex.extract.formats.html.restating.tabs import label_panels
from sitedex.platforms import platforms


def restate(body: LexborNode) -> None:
    finder, known = Finder(body.parent or body), platforms().markup
    markup.remove(finder.known(known.furniture))
    restate_formulas(finder, body)
    remove_line_numbers(finder.by_tag["pre"])
    restate_styles(finder)
    restate_controls(finder)
    if tabs := finder.known(known.tabs, "tab"):
        label_panels(tabs, finder.known(known.tab_panels, "tabpanel"), body)
