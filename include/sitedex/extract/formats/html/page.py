"""Divides a page's visible text into content, headings and margins."""

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from sitedex import urls
from sitedex.actions import MAY_BE_MARKED, is_marked_as_an_action
from sitedex.config import ExtractSettings
from sitedex.document import SCROLLED_IN_PART, Document, Download
from sitedex.extract.formats.dates import parse_date
from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.alternates import alternates
from sitedex.extract.formats.html.blocks import Block, Layout
from sitedex.extract.formats.html.byline import read_byline
from sitedex.extract.formats.html.descriptions import with_descriptions
from sitedex.extract.formats.html.fields import page_fields
from sitedex.extract.formats.html.main_text.choice import main_text_by_scores, main_text_by_trafilatura, plain_content
from sitedex.extract.formats.html.main_text.consent import consent_notices
from sitedex.extract.formats.html.main_text.navigation import navigation_in
from sitedex.extract.formats.html.main_text.roles import Roles
from sitedex.extract.formats.html.metadata import Metadata
from sitedex.extract.formats.html.restating.page import restate
from sitedex.extract.formats.html.sections import headings_of, sections_of
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import as_utf8, encoding_and_text
from sitedex.text.highlighting import without_highlighting

MAX_MARKUP_LENGTH = 20_000_000


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    encoding, html = encoding_and_text(download.body, download.declared_type)
    is_cut = len(html) > MAX_MARKUP_LENGTH
    source = html[:MAX_MARKUP_LENGTH].encode(errors="ignore") if is_cut else as_utf8(html, download.body, encoding)
    page = _parsed(source, settings)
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
    if download.body.startswith(SCROLLED_IN_PART):
        document.truncation, document.is_cut = "list cut at the limit of scrolling", True
    if is_cut:
        document.truncation = f"markup cut at {MAX_MARKUP_LENGTH:,} characters"
    if page.body is None:  # A frameset.
        return
    whole_page = page.html if settings.main_text == "trafilatura" else None
    menus = navigation_in(page.body)
    if selected is None:  # The smaller the page, the quicker the next steps. But tabs are often marked as navigation.
        markup.remove([menu for menu in menus if not menu.css_first("[role=tab], .nav-tabs")])
    _disarm_actions(page.body)
    restate(page.body)
    if selected is not None:
        _add_selected_text(document, Layout(page.body, markup.outermost(selected, page.body)), base_url)
    markup.remove(menus)
    layout = Layout(page.body)
    layout.drop(consent_notices(layout))
    roles = Roles(layout)
    if selected is not None:
        main = layout.blocks  # The byline may well be outside what was selected.
    else:
        by_trafilatura = main_text_by_trafilatura(layout, whole_page) if whole_page else []
        plain = None if by_trafilatura else plain_content(layout, roles, has_navigation=bool(menus))
        main = plain if plain is not None else by_trafilatura or main_text_by_scores(layout, roles, metadata)
        described = with_descriptions(layout, main, is_all_content=plain is not None)
        document.sections, document.headings = sections_of(layout, described, base_url), headings_of(main)
        document.margins = _margins(layout.blocks + layout.descriptions, described)
    document.title = document.title or next(iter(document.headings), None)
    if not (document.author and document.published_at):
        author, date = read_byline(layout, roles, metadata, main, download.url)
        document.author = document.author or author
        document.published_at = document.published_at or parse_date(date or "") or metadata.modified_at


def _parsed(source: bytes, settings: ExtractSettings) -> LexborHTMLParser:
    source = source.replace(b"\0", b"")
    if not settings.has_selectors:  # Else a selector may need those elements.
        source = without_highlighting(source)
    return LexborHTMLParser(source, options=LexborDocumentOptions.WO_EVENTS)


def _disarm_actions(body: LexborNode) -> None:
    """Their addresses, which may hold a token, stay out of the Markdown."""
    for link in body.css(MAY_BE_MARKED):
        if is_marked_as_an_action(link.attributes):
            link.attrs["href"] = "about:blank"


def _add_selected_text(document: Document, layout: Layout, base_url: str) -> None:
    """The site's owner has said where the content is, so all of it counts and nothing else does."""
    layout.drop(consent_notices(layout))
    if not layout.blocks:
        raise Rejected(Reason.NO_TEXT, "content_selector matches no text")
    document.sections, document.headings = (
        sections_of(layout, with_descriptions(layout, layout.blocks), base_url),
        headings_of(layout.blocks),
    )


def _base_url(page: LexborHTMLParser, url: str) -> str:
    element = page.css_first("base[href]")
    return (element and urls.resolve(element.attrs.sget("href"), url)) or url


def _margins(blocks: list[Block], main: list[Block]) -> list[str]:
    """The lines outside the main text that have a word which it lacks."""
    kept = set(main)
    others = list(dict.fromkeys(line for block in blocks if block not in kept for line in block.text.splitlines()))
    if not others:
        return []
    lacking = set(" ".join(others).split()).difference(" ".join([block.text for block in main]).split())
    return [line for line in others if not lacking.isdisjoint(line.split())]
