"""Scores how much a page is about a topic, and how likely a link is to lead to such a page."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser

from sitedex.fetch.topic.matching import Fit, fit_of

_USUAL_LENGTH = 10_000  # Characters. A longer text needs more mentions for the same score.
_LINKS_TO_OTHER_PAGES = 'a[href]:not([href^="#"])'


class Relevance(Struct):
    matching_words: int
    is_on_topic: bool
    score: float  # From 0 to 9.5.


def relevance_of_text(patterns: Sequence[str], *, title: str, headings: str, text: str, links: str = "") -> Relevance:
    """The words count most in the title, and where they stand together. Repeating them gains less and less.

    The text of a link describes another page, so it is counted but not scored.
    """
    in_title, in_headings, in_text, in_links = (fit_of(part, patterns) for part in (title, headings, text, links))
    usual_count = 3 + 3 * len(text) / _USUAL_LENGTH
    score = (
        2.5 * in_title.best_mention**3
        + 1 * _saturated(_weight_of_mentions(in_headings), 1)
        + 4 * _saturated(_weight_of_mentions(in_text), usual_count)
        + 2 * _share_of_words(in_text) * fmean(_saturated(count, usual_count) for count in in_text.word_counts)
    )
    parts = in_title, in_text, in_links
    is_on_topic = _share_of_words(*parts) >= 2 / 3 and any(part.close_mentions for part in parts)
    return Relevance(sum(part.occurrences for part in parts), is_on_topic, score)


def relevance_of_page(patterns: Sequence[str], title: str, tree: LexborHTMLParser) -> Relevance:
    """Removes the navigation and the links from the tree."""
    for menu in tree.css("body [role=navigation]"):
        menu.decompose(recursive=False)
    links = tree.css(_LINKS_TO_OTHER_PAGES)
    link_texts = ". ".join(link.text(separator=" ") for link in links)
    for link in links:
        link.decompose(recursive=False)
    return relevance_of_text(
        patterns,
        title=title,
        headings=". ".join(heading.text(separator=" ") for heading in tree.css("h1, h2, h3, h4")),
        text=tree.body.text(separator=" ") if tree.body else "",
        links=link_texts,
    )


def page_score(relevance: Relevance, matching_links: int) -> float:
    """From 0 to 10."""
    return relevance.score + 0.5 * _saturated(matching_links, 5)


def link_score(anchor: Fit, url: Fit, score_of_its_page: float) -> float:
    """From 1 to 8. The link's text counts most, then its URL, then the page that it is on."""
    return 1 + 4 * anchor.best_mention**2 + 2 * url.best_mention**2 + _saturated(score_of_its_page, 2)


def _share_of_words(*fits: Fit) -> float:
    return fmean(any(counts) for counts in zip(*(fit.word_counts for fit in fits), strict=True))


def _weight_of_mentions(fit: Fit) -> float:
    return sum(share**3 for share in fit.close_mentions)


def _saturated(count: float, half_way: float) -> float:
    """Rises from 0 towards 1, as a term's frequency does in BM25."""
    return count / (count + half_way)
