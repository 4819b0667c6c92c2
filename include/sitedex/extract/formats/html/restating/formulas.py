"""Leaves one <math> element for each formula, whether KaTeX or MathJax has set it or is yet to."""

import re
from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.inline.katex import katex_tex
from sitedex.extract.formats.html.inline.mathjax import mathjax_tex
from sitedex.extract.formats.html.restating.finder import Finder
from sitedex.platforms import platforms

_TYPESETTER = re.compile("mathjax|katex", re.IGNORECASE)
# Text between single dollar signs counts only with a sign of TeX, since prices have dollar signs too.
_TEX = re.compile(
    r"""\\\[(?P<display>(?:[^\\]|\\\\|\\[^\[\]\\])++)\\\] | \\\((?P<inline>(?:[^\\]|\\\\|\\[^()\\])++)\\\)
    | \$\$(?P<dollars>[^$]++)\$\$ | \$(?=[^$]*?[\\^_])(?P<dollar>[^\s$][^$]*+)(?<!\s)\$(?!\d)""",
    re.VERBOSE,
)
_LITERAL_TAGS = markup.CODE | markup.INVISIBLE | {"pre", "math"}
_MAX_WRAPPERS = 3


def restate_formulas(finder: Finder, body: LexborNode) -> None:
    known, scripts = platforms().markup, finder.by_tag["script"]
    for container in markup.outermost(finder.by_tag["mjx-container"], body):
        _replace_mathjax(container)
    for formula in finder.by_tag["math"]:
        _drop_drawing(formula)
    for script in scripts:
        if (kind := script.attrs.sget("type")).startswith("math/tex") and script.text():
            _replace_script(script, is_display="display" in kind)
    for drawing in markup.outermost(finder.known([".katex > .katex-html"]), body):
        _replace_katex(drawing)
    for picture in finder.known(known.tex_pictures):
        if tex := picture.attrs.get("alt"):
            picture.replace_with(_formula(picture, tex, is_display=False), move=True)
    has_typesetter = any(_TYPESETTER.search(script.attrs.sget("src")) for script in scripts)
    for text in list(_texts([body] if has_typesetter else finder.known(known.tex))):
        _replace_tex(text)


def _drop_drawing(formula: LexborNode) -> None:
    """Typesetters put the MathML beside a drawing of it, which they hide from screen readers."""
    node = formula
    for parent in islice(markup.ancestors(formula), _MAX_WRAPPERS):
        children = list(islice(parent.iter(include_text=True, skip_empty=True), 4))
        others = [child for child in children if child.mem_id != node.mem_id]
        if parent.tag in markup.BLOCKS - {"div"} or len(children) > 3 or not all(map(_is_drawing, others)):
            return
        if others:
            formula.decompose(recursive=False)
            parent.replace_with(formula, move=True)
            return
        node = parent


def _is_drawing(node: LexborNode) -> bool:
    return node.is_element_node and node.attrs.get("aria-hidden") == "true"


def _replace_mathjax(container: LexborNode) -> None:
    """MathJax 4 keeps the TeX on its drawing. MathJax 3 puts MathML beside it, unless it ran on the server."""
    own = container.css_first(":is(mjx-math, [data-mml-node=math])[data-latex]")
    if own is None and (formula := container.css_first("math")):
        formula.decompose(recursive=False)
    else:
        tex = own.attrs.sget("data-latex") if own else mathjax_tex(container)
        formula = _formula(container, tex, is_display=container.attrs.get("display") == "true")
    container.replace_with(formula, move=True)


def _replace_katex(drawing: LexborNode) -> None:
    is_display = any("katex-display" in each.attrs.sget("class") for each in islice(markup.ancestors(drawing), 2))
    drawing.replace_with(_formula(drawing, katex_tex(drawing), is_display=is_display), move=True)


def _replace_script(script: LexborNode, *, is_display: bool) -> None:
    """MathJax 2 keeps the TeX in a script, and puts its preview and its drawing before that."""
    while (before := script.prev) is not None and before.is_element_node and _is_typeset(before):
        before.decompose(recursive=False)
    tex = script.text().strip().removeprefix("% <![CDATA[").removesuffix("%]]>")
    script.replace_with(_formula(script, tex, is_display=is_display), move=True)


def _is_typeset(node: LexborNode) -> bool:
    if node.tag == "math":
        return "alttext" not in node.attrs
    return node.attrs.sget("class").lower().startswith(("mathjax", "mjx", "katex"))


def _texts(roots: list[LexborNode]) -> Iterator[LexborNode]:
    """The text nodes that may hold TeX."""
    waiting, seen = list(roots), set(roots)
    while waiting:
        for node in waiting.pop().iter(include_text=True):
            if (text := node.text_content) is not None:
                if "\\" in text or "$" in text:
                    yield node
            elif node.tag not in _LITERAL_TAGS and node not in seen:
                waiting.append(node)


def _replace_tex(node: LexborNode) -> None:
    text, done = node.text_content or "", 0
    for found in _TEX.finditer(text):
        kind = found.lastgroup or ""
        node.insert_before(text[done : found.start()])
        node.insert_before(_formula(node, found[kind], is_display=kind in ("display", "dollars")), move=True)
        done = found.end()
    if done:
        node.replace_with(text[done:])


def _formula(beside: LexborNode, tex: str, *, is_display: bool) -> LexborNode:
    return markup.element(beside, "math", {"alttext": tex, "display": "block" if is_display else "inline"})
