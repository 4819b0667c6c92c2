"""Divides a page's visible text into content, headings and margins."""

from selectolax.lexbor import LexborHTMLParser

from sitedex import urls
from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.alternates import alternates
from sitedex.extract.formats.html.blocks import Block, Layout
from sitedex.extract.formats.html.fields import page_fields
from sitedex.extract.formats.html.main_text import main_text
from sitedex.extract.formats.html.metadata import Metadata
from sitedex.extract.formats.html.sections import headings_of, sections_of
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import decode, storable
from sitedex.text.highlighting import without_highlighting

MAX_MARKUP_LENGTH = 20_000_000


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    html = storable(decode(download.body, download.declared_type))
    if settings == ExtractSettings():  # Else a selector may need those elements.
        html = without_highlighting(html)
    page = LexborHTMLParser(html[:MAX_MARKUP_LENGTH])
    base_url = _base_url(page, download.url)
    document.alternates = alternates(page, download.url, base_url)
    # Selectors may depend on siblings, so all of them are matched before anything is removed.
    document.fields = page_fields(page, settings.fields)
    selected = page.css(settings.content_selector) if settings.content_selector else None
    markup.remove([node for selector in settings.remove_selectors for node in page.css(selector)])

    metadata = Metadata(page)
    document.title, document.description = metadata.title, metadata.description
    document.keywords, document.author = metadata.keywords, metadata.author
    document.published_at, document.language = metadata.published_at, metadata.language
    document.latitude, document.longitude = metadata.position or (None, None)
    if len(html) > MAX_MARKUP_LENGTH:
        document.truncation = f"markup cut at {MAX_MARKUP_LENGTH:,} characters"
    if page.body is None:  # A frameset.
        return
    if selected is None:
        layout = Layout(page.body)
        visible, main = main_text(layout)
        document.margins = _margins(visible, main)
    else:  # The site's owner has said where the content is, so all of it counts and nothing else does.
        layout = Layout(page.body, markup.outermost(selected, page.body))
        if not (main := layout.blocks):
            raise Rejected(Reason.NO_TEXT, "content_selector matches no text")
    document.sections, document.headings = sections_of(layout, main, base_url), headings_of(main)
    document.title = document.title or next(iter(document.headings), None)


def _base_url(page: LexborHTMLParser, url: str) -> str:
    element = page.css_first("base[href]")
    return (element and urls.resolve(element.attrs.sget("href"), url)) or url


def _margins(blocks: list[Block], main: list[Block]) -> list[str]:
    """The lines outside the main text that have a word which it lacks."""
    kept = set(main)
    others = [line for block in blocks if block not in kept for line in block.text.splitlines()]
    lacking = set(" ".join(others).split()).difference(" ".join([block.text for block in main]).split())
    return [line for line in others if not lacking.isdisjoint(line.split())]
