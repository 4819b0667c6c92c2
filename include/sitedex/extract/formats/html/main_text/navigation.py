"""Finds what the markup calls navigation. It is not indexed at any weight."""

from functools import cache

from selectolax.lexbor import LexborNode

MAIN = "main, [role=main]"
_NAVIGATION = (
    "nav, [role]:is([role=navigation], [role=search], [role=contentinfo]),"
    "footer:not(main *, article *, section *, blockquote *), body > .footer, body > #footer, .navheader, .navfooter"
)
_MOST_PROSE_IN_A_MENU = 300


def navigation_in(body: LexborNode) -> list[LexborNode]:
    page_prose = cache(lambda: _prose_length(body))

    def holds_the_page(node: LexborNode) -> bool:
        """An element that was never closed swallows all that follows it."""
        if not node.css_first(f"p, {MAIN}"):  # As in most menus.
            return False
        prose = _prose_length(node)
        return bool(node.css_first(MAIN)) or (prose > _MOST_PROSE_IN_A_MENU and prose > page_prose() / 2)

    return [node for node in body.css(_NAVIGATION) if node.tag != "body" and not holds_the_page(node)]


def _prose_length(node: LexborNode) -> int:
    return sum(len(paragraph.text(strip=True)) for paragraph in node.css("p"))
