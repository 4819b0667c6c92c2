"""Chooses a page's main text, with trafilatura."""

import trafilatura

# trafilatura is made for articles. Of a listing, a product page or a forum it may keep a single paragraph.
_LEAST_SHARE = 1 / 3
_INDEX_LINK_SHARE = 2 / 3  # An index or a table of contents, which it would discard as a menu.
_SHORT_TEXT_LENGTH = 250  # Below this, it would fall back on the whole page itself.
_MAX_HTML_LENGTH = 2_000_000  # Its time grows faster than the page does.


def main_text(html: str, region_text: str, link_share: float) -> str:
    """`region_text` is all the text in the page's main region, which stands in where trafilatura cannot serve."""
    if len(region_text) < _SHORT_TEXT_LENGTH or len(html) > _MAX_HTML_LENGTH or link_share > _INDEX_LINK_SHARE:
        return region_text
    text = trafilatura.extract(html, fast=True, favor_recall=True, include_comments=False) or ""
    return text if len(text) >= _LEAST_SHARE * len(region_text) else region_text
