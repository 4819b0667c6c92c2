"""Reads HTML that is all content, as a book's chapter is, with no menus to tell apart."""

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from sitedex.document import Link, Section
from sitedex.extract.formats.html.blocks import Layout
from sitedex.extract.formats.html.descriptions import with_descriptions
from sitedex.extract.formats.html.restating.page import restate
from sitedex.extract.formats.html.sections import headings_of, sections_of


class Prose:
    def __init__(self, html: str, base_url: str | None = None, *, is_paged: bool = False) -> None:
        """If it is paged, each outermost element is a page, whose id is the anchor of the sections on it."""
        self.sections: list[Section] = []
        self.title: str | None = None
        self.headings: list[str] = []
        self.links: list[Link] = []
        if body := LexborHTMLParser(html).body:
            restate(body)
            layout = Layout(body)
            self.links = [Link(anchor.attrs.sget("href"), anchor.text()) for anchor in body.css("a[href]")]
            self.headings = headings_of(layout.blocks)
            if top_heading := next((box for box in layout.boxes if box.tag == "h1"), None):
                self.title = " ".join(headings_of(layout.blocks_in(top_heading)))
            blocks = with_descriptions(layout, layout.blocks)
            if is_paged:
                pages = [box for box in layout.boxes if box.parent and box.parent.tag == "body" and box.node.id]
                self.sections = sections_of(layout, blocks, base_url, pages)
            else:  # A browser shows the file as it is, or not at all, so no anchor would work.
                self.sections = [replace(each, anchor=None) for each in sections_of(layout, blocks, base_url)]
