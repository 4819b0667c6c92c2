"""Reads HTML that is all content, as a book's chapter is, with no menus to tell apart."""

from selectolax.lexbor import LexborHTMLParser

from sitedex.document import Link
from sitedex.extract.formats.html import markup


class Prose:
    def __init__(self, html: str) -> None:
        self.text = ""
        self.title: str | None = None
        self.headings: list[str] = []
        self.links: list[Link] = []
        if body := LexborHTMLParser(html).body:
            markup.remove_invisible(body)
            self.links = [Link(anchor.attrs.sget("href"), anchor.text()) for anchor in body.css("a[href]")]
            markup.mark_blocks(body)
            self.text = "\n".join(markup.blocks(body))
            self.headings = markup.headings(body)
            if top_heading := body.css_first("h1"):
                self.title = " ".join(markup.blocks(top_heading))
