"""Finds the elements that need restating. Each selector costs a walk of the page, so few are tried."""

import re
from collections import defaultdict
from functools import lru_cache

from selectolax.lexbor import LexborNode

_CLASS = re.compile(r"\.([\w-]+)")
_BY_STANDARD = (
    "math, mjx-container, pre, style, script:is([type^=math], [src*=mathjax i], [src*=katex i]),"
    "[role]:is([role=tab], [role=tabpanel], [role=checkbox], [role=img][aria-label]:not(svg)),"
    "[style]:is([style*=line-through], [style*=vertical-align][style*=su])"
)


class Finder:
    def __init__(self, root: LexborNode) -> None:
        self._root = root
        self.classes = set(" ".join({node.attrs.sget("class") for node in root.css("[class]")}).split())
        self.by_tag: dict[str | None, list[LexborNode]] = defaultdict(list)
        self.by_role: dict[str | None, list[LexborNode]] = defaultdict(list)
        self.styled: list[LexborNode] = []
        for node in dict.fromkeys(root.css(_BY_STANDARD)):  # An element comes once for each selector that it matches.
            attributes = node.attrs
            self.by_tag[node.tag].append(node)
            self.by_role[attributes.get("role")].append(node)
            if "style" in attributes:
                self.styled.append(node)

    def known(self, selectors: list[str], role: str | None = None) -> list[LexborNode]:
        """The elements that match one of these selectors of platforms.toml, or have the role, in document order."""
        possible = [selector for selector in selectors if _classes_in(selector) <= self.classes]
        if not possible:
            return self.by_role[role] if role else []
        return self._root.css(f":is({', '.join([*possible, f'[role={role}]'] if role else possible)})")


@lru_cache(maxsize=1000)
def _classes_in(selector: str) -> frozenset[str]:
    return frozenset(_CLASS.findall(selector))
