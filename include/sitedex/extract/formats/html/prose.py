"""Reads HTML that is all content, as a book's chapter is, with no menus to tell apart."""

from selectolax.lexbor import LexborHTMLParser

from sitedex.document import Link, Section
from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.sections import sections_of


class Prose:
    def __init__(self, html: str) -> None:
        self.sections: list[Section] = []
        self.title: str | None = None
        self.headings: list[str] = []
        self.links: list[Link] = []
        if body := LexborHTMLParser(html).body:
            markup.remove_invisible(body)
            self.links = [Link(anchor.attrs.sget("href"), anchor.text()) for anchor in body.css("a[href]")]
            markup.mark_blocks(body)
            self.headings = markup.headings(body)
            if top_heading := body.css_first("h1"):
                self.title = " ".join(markup.blocks(top_heading))
            # A browser shows the file as it is, or not at all, so no anchor would work.
            self.sections = [Section(each.text, None, each.headings) for each in sections_of([body])]
