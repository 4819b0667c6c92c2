"""Divides a page's visible text into content, headings and margins."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Section
from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.alternates import alternates
from sitedex.extract.formats.html.main_text import main_text
from sitedex.extract.formats.html.metadata import Metadata
from sitedex.extract.formats.html.sections import narrowed_to, sections_of
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import decode, storable
from sitedex.text.highlighting import without_highlighting

MAX_MARKUP_LENGTH = 20_000_000


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    html = storable(decode(download.body, download.declared_type))
    if settings == ExtractSettings():  # Else a selector may need those elements.
        html = without_highlighting(html)
    page = LexborHTMLParser(html[:MAX_MARKUP_LENGTH])
    document.alternates = alternates(page, download.url)
    # Selectors may depend on siblings, so all of them are matched before anything is removed.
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
        _add_found_text(document, page.body)
    else:
        _add_selected_text(document, page.body, selected)
    document.title = document.title or next(iter(document.headings), None)


def _add_selected_text(document: Document, body: LexborNode, selected: list[LexborNode]) -> None:
    """The site's owner has said where the content is, so all of it counts and nothing else does."""
    markup.remove_invisible(body)
    markup.mark_blocks(body)
    parts = markup.outermost(selected, body)
    document.headings = [heading for part in parts for heading in markup.headings(part)]
    document.sections = sections_of(parts)
    if not document.sections:
        raise Rejected(Reason.NO_TEXT, "content_selector matches no text")


def _add_found_text(document: Document, body: LexborNode) -> None:
    markup.remove_invisible(body)
    has_landmarks = markup.has_landmarks(body)
    markup.remove_navigation(body)
    html = markup.as_html(body)

    markup.mark_blocks(body)
    visible = markup.blocks(body)
    region = markup.main_region(body)
    document.headings = markup.headings(region)
    # Where the markup marks the content and has nothing else in it, there is nothing left to find out.
    chosen = main_text(html, region) if not has_landmarks or markup.has_clutter(region) else None
    document.sections = sections_of([region]) or [Section("\n".join(visible))]
    if chosen:
        document.sections = narrowed_to(chosen, document.sections)
    document.margins = _margins(visible, document)


def _margins(blocks: list[str], document: Document) -> list[str]:
    """The blocks that have a word which the content and the headings lack."""
    content = document.content
    kept = set(content.splitlines())
    others = [block for block in blocks if block not in kept]
    lacking = set(" ".join(others).split()).difference(content.split(), *map(str.split, document.headings))
    return [block for block in others if not lacking.isdisjoint(block.split())]
