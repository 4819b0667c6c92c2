"""What a page's boxes are for, as their tags, classes, ids and ARIA roles tell."""

import re
from collections import defaultdict
from enum import StrEnum, auto
from functools import lru_cache

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.blocks import Box, Layout
from sitedex.extract.formats.html.main_text.panels import is_panel


class BoxRole(StrEnum):
    MAIN = auto()
    ARTICLE = auto()
    BODY = auto()
    MENU = auto()
    HEADER = auto()
    FOOTER = auto()
    ASIDE = auto()
    FORM = auto()
    CONTROL = auto()
    POPUP = auto()
    HIDDEN = auto()
    COMMENT = auto()
    REVIEW = auto()
    PROMOTION = auto()
    BYLINE = auto()
    CAPTION = auto()


CLUTTER = frozenset(BoxRole) - {
    BoxRole.MAIN,
    BoxRole.ARTICLE,
    BoxRole.BODY,
    BoxRole.HEADER,
    BoxRole.CONTROL,
    BoxRole.CAPTION,
}

_TAGS = {
    "main": BoxRole.MAIN,
    "article": BoxRole.ARTICLE,
    "header": BoxRole.HEADER,
    "footer": BoxRole.FOOTER,
    "aside": BoxRole.ASIDE,
    "form": BoxRole.FORM,
    "button": BoxRole.CONTROL,
    "label": BoxRole.CONTROL,
    "dialog": BoxRole.POPUP,
    "figcaption": BoxRole.CAPTION,
}
_NAMES = {
    BoxRole.ARTICLE: "article post entry",
    BoxRole.BODY: "body prose richtext rich wysiwyg markdown description message",
    BoxRole.MENU: "nav navigation navbar menu submenu dropdown breadcrumb breadcrumbs pagination toolbar",
    BoxRole.HEADER: "header banner masthead",
    BoxRole.FOOTER: "footer copyright disclaimer legal",
    BoxRole.ASIDE: "aside sidebar sphinxsidebar complementary widgets",
    BoxRole.FORM: "form search filter filters facet facets login cart",
    BoxRole.CONTROL: "button btn buttons actions controls toggle",
    BoxRole.POPUP: "dialog modal popup popover overlay drawer tooltip lightbox",
    BoxRole.HIDDEN: "hidden hide",
    BoxRole.COMMENT: "comment comments respond reply replies",
    BoxRole.REVIEW: "review reviews testimonial testimonials",
    BoxRole.PROMOTION: "related recommended recommendations teaser newsletter subscribe promo cta ad ads advertisement "
    "share sharing social",
    BoxRole.BYLINE: "author byline bio meta date tags categories user",
    BoxRole.CAPTION: "caption credit",
}
_ROLE_OF_WORD = {word: role for role, words in _NAMES.items() for word in words.split()}
_ROLE_WORDS = frozenset(word.encode() for word in _ROLE_OF_WORD)
_ONLY_LETTERS = bytes(code if bytes([code]).isalpha() else ord(" ") for code in range(256))
# Names such as has-sidebar, tag-reviews, md:hidden and anchorWithStickyNavbar do not say what the element is.
# Nor are tab-nav and Bootstrap's nav-tabContent menus of the site.
_MODIFIER = (
    r"(?<!\S)(?:(?:has|no|with|tag|category|overflow|user-content)-|anchor[A-Z]|tab-nav|nav-tabC|[^\s:\[.]*+[:\[.])\S*+"
)
_WORD = re.compile(rf"{_MODIFIER}|([A-Z]?[a-z]++)")
_DISPLAY_NONE = re.compile(r"display:\s*none")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_OF_CLOSED_PANELS = frozenset({BoxRole.HIDDEN, BoxRole.MENU})
_TEXT_TAGS = markup.HEADINGS | {"dt", "pre"}  # Their names tell what they say, not what they are for.


class Roles:
    def __init__(self, layout: Layout) -> None:
        self.boxes: dict[BoxRole, list[Box]] = defaultdict(list)
        self.first_classes: dict[Box, str] = {}
        for box in layout.boxes:
            if box.start < box.end and box.tag != "body" and box.tag not in _TEXT_TAGS:
                attributes = box.node.attributes
                if attributes or box.tag in _TAGS:
                    for role in _roles(box, attributes, layout):
                        self.boxes[role].append(box)
                    self.first_classes[box] = (attributes.get("class") or "").partition(" ")[0]


def _roles(box: Box, attributes: dict[str, str | None], layout: Layout) -> frozenset[BoxRole]:
    get = attributes.get
    roles = _named(box.tag, get("class"), get("role"), get("itemprop"))
    if (name := get("id")) and (by_id := _named("", name, None, None)) and not _is_anchor(name, box, layout):
        roles |= by_id
    if (
        "hidden" in attributes
        or get("aria-hidden") == "true"
        or ((style := get("style")) and _DISPLAY_NONE.search(style))
    ):
        roles |= {BoxRole.HIDDEN}
    if roles and not roles.isdisjoint(_OF_CLOSED_PANELS):
        drops_down = "dropdown" in (get("class") or "")
        if (drops_down or BoxRole.HIDDEN in roles) and is_panel(box, layout):
            roles -= _OF_CLOSED_PANELS if drops_down else {BoxRole.HIDDEN}
    return roles


@lru_cache(maxsize=10_000)
def _named(tag: str, classes: str | None, aria_role: str | None, item_property: str | None) -> frozenset[BoxRole]:
    names = f"{classes or ''} {aria_role or ''} {item_property or ''}"
    role = BoxRole.MAIN if aria_role == "main" else _TAGS.get(tag)
    if not role and names.islower() and _ROLE_WORDS.isdisjoint(names.encode().translate(_ONLY_LETTERS).split()):
        return frozenset()  # As for most boxes. This test is quicker than the pattern.
    words = " ".join(_WORD.findall(names)).lower().split()
    roles = {_ROLE_OF_WORD[word] for word in _ROLE_OF_WORD.keys() & words}
    if role and "footnote" not in words:  # Sphinx puts footnotes in an <aside>.
        roles.add(role)
    return frozenset(roles)


def _is_anchor(name: str, box: Box, layout: Layout) -> bool:
    """Manuals name a section after its heading, so that a section on comments has the id "comments"."""
    first = layout.blocks[box.start]
    if not first.heading:
        return False
    letters, heading = _NOT_LETTERS.sub("", name.lower()), _NOT_LETTERS.sub("", first.text.lower())
    return letters.endswith(heading) or heading.endswith(letters)
