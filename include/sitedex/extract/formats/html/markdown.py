"""Writes blocks as GitHub-flavoured Markdown: headings, lists, quotations, tables, code and links."""

import re
from collections import Counter
from functools import cache, lru_cache
from itertools import groupby, islice
from operator import itemgetter
from urllib.parse import quote

from selectolax.lexbor import LexborNode

from sitedex import urls
from sitedex.actions import is_action_url
from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.blocks import Block, Box, Layout
from sitedex.extract.formats.html.inline.line import folded
from sitedex.extract.formats.html.inline.runs import CODE, VERBATIM
from sitedex.extract.formats.html.tables import Table, tables_of

# What Markdown would read as markup. An underscore inside a word, or a < before a space, is none.
_INLINE_SYNTAX = re.compile(
    r"""[\\`*\[\]~<&_]  # One set comes first, which makes the search quick.
    (?: (?<![<&_]) | (?<=<)(?![ ]) | (?<=&)(?=\#?\w+;) | (?<=_)(?<![^\W_]_) | (?<=_)(?![^\W_]) )""",
    re.VERBOSE,
)
_LINE_SYNTAX = re.compile(r"^(?:\d{1,9}(?=[.)](?: |$))|(?=>|#+(?: |$)|\+(?: |$)|-(?: |$)|[-=|: ]+$))", re.MULTILINE)
_TYPED_CHECK_BOXES = r"\[x\] ", r"\[X\] ", r"\[ \] "  # As a task list has them in Markdown, once escaped.
_CLOSING_HASHES = re.compile(r"(?<!\S)#+$")
_BACKTICKS = re.compile(r"`+")
_LANGUAGE = re.compile(
    r"(?<![\w-])(?:language-|(?:mw-highlight-)?lang-|highlight-(?:source-)?|brush: ?|sourceCode )([\w+#-]+)"
)
_NO_LANGUAGE = frozenset({"default", "none", "plaintext", "text"})
_PLAIN_FRAGMENT = re.compile(r"[\w.-]+", re.ASCII)
_URL_PUNCTUATION = "%/?:@!$&'()*+,;="
_TEXT, _HREF, _STYLE = itemgetter(0), itemgetter(1), itemgetter(2)  # Of a run.
_is_action = lru_cache(maxsize=2000)(is_action_url)  # The pages of a site share most of their links.


class MarkdownWriter:
    """One for each page, since a list's numbers run on from section to section."""

    def __init__(self, layout: Layout, base_url: str | None) -> None:
        self._tables = {layout.blocks[index]: table for index, table in tables_of(layout).items()}
        self._resolve = cache(lambda reference: _public_url(reference, base_url))
        self._markers: dict[Box, str] = {}
        self._items_so_far: Counter[Box | None] = Counter()

    def write(self, blocks: list[Block]) -> str:
        parts: list[str] = []
        previous: list[Box] = []
        for whole, members in groupby(blocks, self._whole):
            group = list(members)
            if isinstance(whole, Table):
                text, frames = whole.markdown(group, self._line), whole.frames
            elif isinstance(whole, Box):
                text, frames = self._heading(whole, group), ()
            else:
                text, frames = _fenced(whole) if whole.box.tag == "pre" else self._paragraph(whole), whole.frames
            nesting = [frame for frame in frames if frame.tag in ("li", "blockquote")]
            parts += self._nested(text, nesting, previous) if nesting else ("\n\n", text)
            previous = nesting
        return "".join(parts[1:])

    def _whole(self, block: Block) -> Table | Box | Block:
        """The blocks of one table, or of one heading, are written together."""
        return (self._tables.get(block) or block.heading or block) if block.frames else block

    def _nested(self, text: str, nesting: list[Box], previous: list[Box]) -> tuple[str, str]:
        """The separator from the previous text, and this text with the marks of its lists and quotations."""
        first = rest = shared = ""
        is_tight = False
        for frame in nesting:
            marker = self._marker(frame)
            indent = marker if frame.tag == "blockquote" else " " * len(marker)
            if frame in previous:
                first, shared = first + indent, shared + indent
            else:
                if first == shared and frame.tag == "li" and previous:
                    is_next_item = any(each.parent is frame.parent for each in previous)
                    is_tight = is_next_item or (bool(shared) and marker in ("- ", "1. "))
                first += marker
            rest += indent
        return "\n" if is_tight else f"\n{shared.rstrip()}\n", first + text.replace("\n", f"\n{rest}")

    def _marker(self, frame: Box) -> str:
        if frame.tag == "blockquote":
            return "> "
        if frame.parent is None or frame.parent.tag != "ol":
            return "- "
        if frame not in self._markers:
            number = markup.number(frame.parent.node, "start") + self._items_so_far[frame.parent]
            self._items_so_far[frame.parent] += 1
            self._markers[frame] = f"{number}. "
        return self._markers[frame]

    def _heading(self, heading: Box, blocks: list[Block]) -> str:
        title = _CLOSING_HASHES.sub(_with_backslash, " ".join(map(self._line, blocks)))
        return f"{'#' * int(heading.tag[1])} {title}"

    def _paragraph(self, block: Block) -> str:
        text = self._inline(block)
        if text.startswith(_TYPED_CHECK_BOXES) and block.frames and block.frames[-1].tag == "li":
            text = text.replace("\\", "", 2)
        if "\n" in text or not text[0].isalpha():
            return _LINE_SYNTAX.sub(lambda start: start[0] + "\\", text).replace("\n", "  \n")
        return text

    def _line(self, block: Block) -> str:
        return self._inline(block).replace("\n", " ")

    def _inline(self, block: Block) -> str:
        for _, href, style in block.runs:
            if href or style:
                break
        else:
            return _escaped(block.text)
        parts: list[str] = []
        for href, linked in groupby(block.runs, _HREF):
            text = ""
            for style, runs in groupby(linked, _STYLE):
                plain = "".join(map(_TEXT, runs))
                text += _code_span(plain) if style & CODE else plain if style & VERBATIM else _escaped(plain)
            if href and (target := self._target(href)):
                if parts and parts[-1].endswith("!"):  # Else the link would be an image.
                    parts[-1] = parts[-1][:-1] + "\\!"
                text = _wrapped(text, "[", f"]({target})")
            parts.append(text)
        return folded("".join(parts))

    def _target(self, href: str) -> str | None:
        """Only web and mail addresses: a javascript: link must not reach whoever shows the Markdown."""
        reference, _, fragment = href.strip().partition("#")
        url = quote(reference, _URL_PUNCTUATION) if reference.startswith("mailto:") else self._resolve(reference)
        if not url or len(url) + len(fragment) > urls.MAX_URL_LENGTH:
            return None
        if route := urls.route_of(href):
            url += route
        elif fragment:
            url += f"#{fragment if _PLAIN_FRAGMENT.fullmatch(fragment) else quote(fragment, _URL_PUNCTUATION)}"
        url = urls.without_secrets(url)  # A mail's body may name the page.
        return f"<{url}>" if "(" in url or ")" in url else url


def _public_url(reference: str, base_url: str | None) -> str | None:
    """Without the crawler's session id. An action gets no link, since an assistant might follow it."""
    url = urls.normalise(reference, base_url)
    return None if url and _is_action(url) else url


def _escaped(text: str) -> str:
    return _INLINE_SYNTAX.sub(_with_backslash, text)


def _with_backslash(match: re.Match[str]) -> str:
    return "\\" + match[0]


def _wrapped(text: str, opening: str, closing: str) -> str:
    """White space at the text's ends stays outside."""
    inner = text.strip()
    return text.replace(inner, f"{opening}{inner}{closing}", 1) if inner else text


def _code_span(code: str) -> str:
    if "`" not in code:
        return _wrapped(code, "`", "`")
    ticks = _fence(code, 1)
    return _wrapped(code, f"{ticks} ", f" {ticks}")


def _fenced(listing: Block) -> str:
    code = listing.runs[0][0]
    fence = _fence(code, 3)
    return f"{fence}{_language(listing.box.node)}\n{code}\n{fence}"


def _fence(code: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in _BACKTICKS.findall(code))])


def _language(pre: LexborNode) -> str:
    """Highlighters name it on the <code>, on the <pre>, or on a wrapper."""
    for node in (
        *islice((child for child in pre.iter() if child.is_element_node), 2),
        pre,
        *islice(markup.ancestors(pre), 2),
    ):
        stated = node.attrs.get("data-language") or node.attrs.get("data-lang")
        if named := _LANGUAGE.search(f"lang-{stated}" if stated else node.attrs.sget("class")):
            return "" if named[1] in _NO_LANGUAGE else named[1]
    return ""
