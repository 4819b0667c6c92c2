"""Scans a web page: its links, its robots directives, and whether it is content at all."""

import re
from itertools import islice

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from sitedex import urls
from sitedex.discover.pagination import may_continue_a_text, next_pages
from sitedex.document import Download
from sitedex.fetch.fingerprints import fingerprints
from sitedex.fetch.scan.block_pages import MOST_WORDS, StrippedPage, block_reason_of, refuses_bots
from sitedex.fetch.scan.directives import directives_in
from sitedex.fetch.scan.fragments import anchors_of
from sitedex.fetch.scan.links import SHOWN_LINKS, read_links, with_header_links
from sitedex.fetch.scan.not_found import not_found_verdict
from sitedex.fetch.scan.results import PageScan, Refresh, ScanOptions
from sitedex.fetch.scan.routes import Routes
from sitedex.fetch.scan.sentences import sentences_of
from sitedex.fetch.secret_values import tokens_of, without_values_in_body
from sitedex.fetch.topic.scoring import relevance_of_page
from sitedex.file_types.media_type import HTML, media_type_of
from sitedex.index.analysis.patterns import PATTERNS
from sitedex.reasons import Reason
from sitedex.text.encoding import as_utf8, encoding_and_text, one_line
from sitedex.text.highlighting import without_highlighting

LONGEST_REDIRECTING_REFRESH = 10  # Seconds. A page that stays longer is there to be read.
_LONGEST_BLOCK_PAGE = 20_000  # Characters.
_LONGEST_HEADLINE = 200  # Characters.
_LONGEST_NOSCRIPT_NOTICE = 60  # Words.
_REFRESH = re.compile(r"""\s*(\d{1,9})[\d.]*\s*[;,\s]\s*+(?:url\s*=\s*)?+(?:'([^']*)|"([^"]*)|(.+))""", re.IGNORECASE)
_VIEWSTATE_FIELD = re.compile(r"__VIEWSTATE\d*")  # ASP.NET can split it into __VIEWSTATE, __VIEWSTATE1 and so on.
_FEEDS = 'link[rel~="alternate" i][href]:is([type="application/rss+xml" i], [type="application/atom+xml" i])'
_WORD = re.compile(r"[{0}]{{1,3}}|[^\s{0}]+".format(PATTERNS["unspaced_letters"]))


def scan_body(body: bytes, options: ScanOptions) -> tuple[str, PageScan | None]:
    """Its media type, and its scan if it is a web page."""
    media_type = media_type_of(Download(options.url, body, options.declared_type))
    return media_type, scan_page(body, options) if media_type == HTML else None


def scan_page(body: bytes, options: ScanOptions) -> PageScan:
    encoding, html, tree = _parse(body, options)
    cleared = without_values_in_body(body, options.cookies, tokens_of(tree, options.cookies))
    if cleared != body:
        encoding, html, tree = _parse(cleared, options)
    base = urls.resolve(_attribute(tree, "base[href]", "href") or "", options.url, encoding) or options.url
    routes = Routes(tree, options.url, base) if options.reads_routes else None
    found, anchors = read_links(tree, base, encoding, routes, wants_assets=options.wants_assets), anchors_of(tree)
    found.check_own_fragments(options.url, anchors)
    links = list(found.by_url.values())
    had_links = bool(links) and tree.css_first(SHOWN_LINKS) is not None
    if options.link_header:
        links = with_header_links(links, options.link_header, options.url)
    had_scripts = tree.css_first("script") is not None
    tree.strip_tags(["script", "style", "template"])
    _drop_noscript_notices(tree)
    canonical = _attribute(tree, 'link[rel~="canonical" i]', "href")
    title = node.text() if (node := tree.css_first("title")) else ""
    feeds = (urls.normalise(node.attributes.get("href") or "", base, encoding) for node in tree.css(_FEEDS))
    refresh = _attribute(tree, 'meta[http-equiv="refresh" i]', "content") or options.refresh_header
    scan = PageScan(
        links=[link for link in links if link.url != options.url],
        # In a file without a public address, relative links lead to no web URL, but they are not broken.
        bad_hrefs=found.bad_hrefs if options.url.startswith(urls.WEB_SCHEMES) else {},
        action_links={url: text for url, text in found.actions.items() if url not in found.by_url},
        has_more_links=found.is_cut,
        fragments=found.anchors_named(),
        anchors="\n".join(anchors),
        feeds=list(filter(None, feeds)),
        directives=_directives(tree, options.robots_name),
        refresh=_refresh(refresh, base, encoding),
        canonical_url=urls.normalise(canonical[: urls.MAX_URL_LENGTH], base, encoding) if canonical else None,
        viewstate_bytes=_viewstate_bytes(tree),
        fingerprints=fingerprints(f"{title} {_text(tree)}", options.url),
        block_reason=None,
        body_without_secrets=None if cleared == body else cleared,
    )
    tree.strip_tags(["nav", "aside", "footer", "header", "dialog", "select"])
    text = _text(tree)
    if tree.body and any(map(may_continue_a_text, next_pages(options.url, scan.links))):
        scan.sentences = sentences_of(tree.body.text(separator="\n"))
    words = _count_words(text)
    headline = title.strip() or _first_heading(tree)
    if words <= MOST_WORDS:
        line = one_line(text, _LONGEST_BLOCK_PAGE)
        page = StrippedPage(options.url, tree, headline, line, words, had_scripts, had_links)
        if options.is_a_refusal:
            scan.block_reason = Reason.BOT_CHALLENGE if refuses_bots(page, html) else None
        else:
            scan.block_reason = block_reason_of(page)
            scan.brief_text = line if options.has_credentials else None
    if options.is_a_check and not scan.block_reason:
        headlines = [one_line(each, _LONGEST_HEADLINE) for each in (title, _first_heading(tree))]
        scan.not_found = not_found_verdict(headlines, text, words, has_scripts=had_scripts)
    if options.topic_patterns:
        scan.relevance = relevance_of_page(options.topic_patterns, headline, tree)
    return scan


def page_directives(page: Download, robots_name: str) -> set[str]:
    """For a page that fetch does not see, such as one in an archive."""
    return _directives(LexborHTMLParser(encoding_and_text(page.body, page.declared_type)[1]), robots_name)


def _parse(body: bytes, options: ScanOptions) -> tuple[str, str, LexborHTMLParser]:
    encoding, html = encoding_and_text(body, options.declared_type)
    plain = without_highlighting(as_utf8(html, body, encoding))
    return encoding, html, LexborHTMLParser(plain, options=LexborDocumentOptions.WO_EVENTS)


def _drop_noscript_notices(tree: LexborHTMLParser) -> None:
    """Some forums put their whole text in <noscript>. Only a refresh or a request for JavaScript is dropped."""
    if tree.css_first("noscript") is None:
        return
    for node in tree.css("noscript meta"):
        node.decompose()
    for node in tree.css("noscript:not(noscript *)"):
        text = node.text(separator=" ")
        if _count_words(text) <= _LONGEST_NOSCRIPT_NOTICE and "javascript" in text.lower():
            node.decompose()


def _viewstate_bytes(tree: LexborHTMLParser) -> int | None:
    fields = [node.attributes for node in tree.css('input[name^="__VIEWSTATE"]')]
    values = [field.get("value") or "" for field in fields if _VIEWSTATE_FIELD.fullmatch(field["name"] or "")]
    return sum(len(value.encode()) for value in values) if values else None


def _count_words(text: str) -> int:
    """Stops after MOST_WORDS, because no rule needs a higher count."""
    if len(text.split(maxsplit=MOST_WORDS)) > MOST_WORDS:
        return MOST_WORDS + 1
    return len(list(islice(_WORD.finditer(text), MOST_WORDS + 1)))


def _text(tree: LexborHTMLParser) -> str:
    return tree.body.text(separator=" ").strip() if tree.body else ""


def _first_heading(tree: LexborHTMLParser) -> str:
    return node.text() if (node := tree.css_first("h1")) else ""


def _attribute(tree: LexborHTMLParser, selector: str, name: str) -> str | None:
    node = tree.css_first(selector)
    return node.attributes.get(name) if node else None


def _directives(tree: LexborHTMLParser, robots_name: str) -> set[str]:
    tags = (node.attributes for node in tree.css("meta[name][content]"))
    contents = (tag["content"] or "" for tag in tags if (tag["name"] or "").strip().lower() in ("robots", robots_name))
    return directives_in(contents, robots_name)


def _refresh(content: str | None, base: str, encoding: str) -> Refresh | None:
    match = _REFRESH.match(content or "")
    if match is None or int(match[1]) > LONGEST_REDIRECTING_REFRESH:
        return None
    reference = match[2] or match[3] or match[4] or ""
    url, fragment = urls.resolve(reference, base, encoding), "".join(reference.strip().partition("#")[1:])
    return Refresh(url, int(match[1]) == 0, "" if urls.route_of(fragment) else fragment) if url else None
