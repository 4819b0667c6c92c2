"""Tells the links and buttons that serve the page's reader, and are no part of its text."""

import re

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup

# A permalink's sign, an arrow back from a footnote, or a character of an icon font.
_SIGN = re.compile("[¶§#🔗⚓↩↑⤴\ue000-\uf8ff\u200b\ufe0e\ufe0f]+")
_SHORTCUT = re.compile(
    r"(?:skip|jump) to (?:the )?(?:main |primary )?(?:content|navigation|search|footer|sidebar|menu)|skip navigation"
    r"|\W*back to (?:the )?top\W*|perma(?:nent )?link\b.*",
    re.IGNORECASE,
)
_PERMALINK_CLASS = re.compile(r"anchor|permalink|header-?link|hash-?link", re.IGNORECASE)
_EDIT = re.compile(r"\[? ?edit(?: source| section)? ?\]?", re.IGNORECASE)
_COPY = re.compile(r"(?:copy|copied)\b|copycopied|content_copy", re.IGNORECASE)
_COPY_CLASS = re.compile(r"copy(?!right)|clipboard", re.IGNORECASE)
_MAX_COPY_LENGTH = 40


def is_service_link(link: LexborNode, href: str, heading: LexborNode | None) -> bool:
    """A permalink, a link that skips a part of the page, or one that edits the `heading` which it stands in."""
    if not (heading or href.startswith("#")):
        return False
    text = link.text(strip=True)
    if "#" in href and (_SIGN.fullmatch(text) or _SHORTCUT.fullmatch(text)):
        return True
    if not text:
        return "#" in href  # Its icon's label is no text either.
    is_named = href.startswith("#") and (
        link.attrs.get("aria-hidden") == "true" or _PERMALINK_CLASS.search(link.attrs.sget("class"))
    )
    if heading is None:
        before = markup.element_before(link) if is_named else None
        return before is not None and before.tag in markup.HEADINGS and markup.element_after(link) is None
    # Some themes make the whole heading a link to itself.
    return bool(is_named or _EDIT.fullmatch(text)) and markup.is_small(heading) and heading.text(strip=True) != text


def is_copy_button(button: LexborNode) -> bool:
    text = button.text(strip=True)
    return len(text) <= _MAX_COPY_LENGTH and bool(_COPY.match(text) or _COPY_CLASS.search(button.attrs.sget("class")))
