"""Describes each block by numbers that speak for or against its being main text. `weights.json` weighs them."""

import re

import numpy as np
from numpy.typing import NDArray

from sitedex.extract.formats.html.blocks import Box, Layout
from sitedex.extract.formats.html.main_text.headings import headline_of, is_closing_heading
from sitedex.extract.formats.html.main_text.roles import CLUTTER, BoxRole, Roles
from sitedex.extract.formats.html.metadata import Metadata, PageType

Column = NDArray[np.float64]  # A number for each block.
Mask = NDArray[np.bool_]
Features = dict[str, Column | Mask]

_CONTENT_ROLES = (BoxRole.MAIN, BoxRole.ARTICLE, BoxRole.BODY)
_LONG_CLUTTER_ROLES = (
    BoxRole.POPUP,
    BoxRole.HIDDEN,
    BoxRole.COMMENT,
    BoxRole.REVIEW,
)  # These can outweigh the main text.
_SURE_CLUTTER_ROLES = (
    BoxRole.MENU,
    BoxRole.FOOTER,
    BoxRole.ASIDE,
    BoxRole.POPUP,
    BoxRole.CONTROL,
    BoxRole.REVIEW,
    BoxRole.PROMOTION,
)
_WEIGHED_ROLES = [
    role
    for role in BoxRole
    if role not in (BoxRole.ARTICLE, BoxRole.MENU, BoxRole.COMMENT, BoxRole.REVIEW, BoxRole.PROMOTION)
]  # These others count as clutter, or by where the prose is, and a weight of their own gains nothing.
# On pages of one type, these features have a second weight.
_WEIGHED_BY_PAGE_TYPE = {
    PageType.ARTICLE: ("outside the core",),
    PageType.FORUM: ("bias", "short", "in body", "prose in blocks like it"),
    PageType.PRODUCT: ("in hidden", "blocks like it"),
}
_SENTENCE_LENGTH = 60
_SENTENCE_ENDS = tuple('.!?:"”。।؟')
_WORD = re.compile(r"\w+")


class Columns:
    """A page's blocks as columns of numbers, and the measures that several features share."""

    def __init__(self, layout: Layout, roles: Roles, metadata: Metadata) -> None:
        self.layout, self.roles, self.metadata = layout, roles, metadata
        blocks = layout.blocks
        self.texts = [block.text for block in blocks]
        self.index = np.arange(len(blocks))
        self.length = np.array(list(map(len, self.texts)), float)
        linked = [0] * len(blocks)
        for block in blocks:
            for text, href, _ in block.runs:
                if href:
                    linked[block.index] += len(text)
        self.link_share = np.minimum(np.array(linked) / self.length, 1)
        self.level = np.array([int(box.tag[1]) if (box := block.heading) else 0 for block in blocks])
        self.headline = headline_of(blocks, metadata.title)
        self._prose = self.length * (1 - self.link_share) * np.where(self.length >= _SENTENCE_LENGTH, 1, 0.05)
        self._prose_before = _shares_before(self._prose)
        self.inside = {role: self.covered(self._boxes_with(role)) for role in BoxRole}
        named = (*CLUTTER, BoxRole.HEADER, BoxRole.CONTROL, BoxRole.CAPTION)
        self.named_as_clutter: Mask = np.any([self.inside[role] for role in named], axis=0)

    def covered(self, boxes: list[Box]) -> Mask:
        mask = np.zeros(len(self.index), bool)
        end = 0
        for box in boxes:
            if box.end > end:
                mask[box.start : (end := box.end)] = True
        return mask

    def features(self) -> Features:
        first_places: dict[str, int] = {}
        is_repeat = np.array([first_places.setdefault(text, n) != n for n, text in enumerate(self.texts)])
        clutter = np.any([self.inside[role] for role in _SURE_CLUTTER_ROLES], axis=0)
        if self.metadata.page_type is not PageType.FORUM:
            clutter |= self.inside[BoxRole.COMMENT]
        # The prose that is likely to be main text. Places and shares are measured in it.
        prose = self._prose * np.where(clutter, 0.03, 1) * ~is_repeat + 1e-6
        features: Features = {
            "bias": np.ones(len(prose)),
            "repeated": is_repeat,
            "repeated sentence": is_repeat & (self.length > 40),
            "clutter nearby": np.convolve(clutter, np.ones(7) / 7)[3:-3],
            **self._of_text(clutter),
            **self._of_roles(prose),
            **self._of_place(prose),
            **self._of_siblings(prose),
        }
        for page_type, names in _WEIGHED_BY_PAGE_TYPE.items():
            is_of_type = self.metadata.page_type is page_type
            features |= {f"{page_type}: {name}": features[name] * is_of_type for name in names}
        return features

    def _of_text(self, clutter: Mask) -> Features:
        subject = f"{self.metadata.title or ''} {self.metadata.description or ''}".lower()
        subject_words = {word for word in _WORD.findall(subject) if len(word) > 3}
        page_link_share = np.average(self.link_share, weights=self.length * ~clutter + 1e-6)
        return {
            "short": self.length < 25,
            "links": self.link_share,
            "links on a page of links": self.link_share * page_link_share,
            "ends a sentence": np.array([text.endswith(_SENTENCE_ENDS) for text in self.texts]),
            "ends in an ellipsis": np.array([text.endswith(("…", "...", "…]")) for text in self.texts]),
            "words of the title": np.log1p([len(subject_words.intersection(t.lower().split())) for t in self.texts]),
            "paragraph or listing": np.array([block.box.tag in ("p", "pre") for block in self.layout.blocks]),
            "heading": self.level > 0,
        }

    def _of_roles(self, prose: Column) -> Features:
        features: Features = {f"in {role}": self.inside[role] for role in _WEIGHED_ROLES}
        for role in (BoxRole.MAIN, BoxRole.ARTICLE):
            features[f"outside the {role}"] = ~self.inside[role] * np.average(self.inside[role], weights=prose)
        return features

    def _of_place(self, prose: Column) -> Features:
        before = _shares_before(prose)
        place, headline = before[:-1], self.headline or 0
        # The innermost box that holds half of the prose.
        shares = before.tolist()
        core = next(box for box in reversed(self.layout.boxes) if shares[box.end] - shares[box.start] >= 1 / 2)
        outside_core = ~self.covered([core])
        closing = self._under_closing_headings()
        late_clutter = self.inside[BoxRole.FOOTER] | self.inside[BoxRole.REVIEW] | self.inside[BoxRole.COMMENT]
        return {
            "before the headline": self.index < headline,
            "distance from the headline": np.log1p(np.abs(self.index - headline)),
            "amid the prose": np.minimum(np.minimum(place, 1 - before[1:]) * 20, 1),
            "late": place,
            "outside the core": outside_core * (before[core.end] - before[core.start]),
            "under a closing heading": closing,
            "after a closing heading": np.logical_or.accumulate(closing & (place > 0.2)),
            "after comments or a footer": np.logical_or.accumulate(late_clutter & (place > 0.6)),
        }

    def _of_siblings(self, prose: Column) -> Features:
        """Blocks are alike when the same tags and classes lead to them, as to the items of a list."""
        paths: dict[tuple[int, str, str | None], int] = {}
        path_of: dict[Box | None, int] = {None: -1}
        classes = self.roles.first_classes
        for box in self.layout.boxes:
            if box.start < box.end:
                path_of[box] = paths.setdefault((path_of[box.parent], box.tag, classes.get(box)), len(paths))
        path = np.array([path_of[block.box] for block in self.layout.blocks])
        return {
            "blocks like it": np.log(np.bincount(path)[path]),
            "prose in blocks like it": np.bincount(path, prose)[path] / prose.sum(),
        }

    def _boxes_with(self, role: BoxRole) -> list[Box]:
        """Without wrappers of the whole page, whose names, such as "sidebar-left", describe its layout."""
        boxes = self.roles.boxes[role]
        if role is BoxRole.MAIN:
            return boxes
        if role in _CONTENT_ROLES:
            return [box for box in boxes if self._share(box) < 0.97]
        most = 0.9 if role in _LONG_CLUTTER_ROLES else 0.6
        return [box for box in boxes if (share := self._share(box)) < 0.3 or (share < most and not self._leads(box))]

    def _share(self, box: Box) -> float:
        return float(self._prose_before[box.end] - self._prose_before[box.start])

    def _leads(self, box: Box) -> bool:
        return (self.headline is not None and box.start <= self.headline < box.end) or any(
            box.start <= main.start and main.end <= box.end for main in self.roles.boxes[BoxRole.MAIN][:1]
        )

    def _under_closing_headings(self) -> Mask:
        """Such as "Related articles". Each reaches to the next heading of its own level or above."""
        mask = np.zeros(len(self.index), bool)
        start, level = 0, 0
        for index in self.level.nonzero()[0].tolist():
            if level and self.level[index] <= level:
                mask[start:index], level = True, 0
            if not level and index > (self.headline or 0) and is_closing_heading(self.layout.blocks[index]):
                start, level = index, self.level[index]
        mask[start:] |= level > 0
        return mask


def _shares_before(column: Column) -> Column:
    """The share of the column's sum that comes before each block, and after the last."""
    sums: Column = np.append(0, np.cumsum(column))
    return sums / float(sums[-1] or 1)
