"""Calls a site's `transform`. It runs in a child process, so a hang or a crash costs one document."""

import re
import sys
import traceback
from collections.abc import Callable
from datetime import UTC
from functools import cache
from importlib import import_module
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from sitedex.clean.cleaner import CrawledDocument
from sitedex.config import Site
from sitedex.document import Document
from sitedex.errors import UsageError
from sitedex.extract.finishing import within_limits
from sitedex.extract.formats.positions import possible_position
from sitedex.inputs.user_code import UserFunction
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.child import MAX_DETAIL_LENGTH, deadline_paused
from sitedex.sandbox.pool import ParserPool
from sitedex.text.encoding import one_line
from sitedex.validators import field_name

_CAUSES = {
    Reason.PARSER_TIMEOUT: "it took longer than parser_timeout",
    Reason.PARSER_MEMORY: "it took more memory than parser_memory",
}


class Transform:
    """A context manager. For a site without a transform it starts no process, and changes nothing."""

    def __init__(self, site: Site) -> None:
        self._function = site.transform
        self._pool = ParserPool(1, site.parser_timeout, site.parser_memory, runs_user_code=True)

    def __enter__(self) -> Self:
        self._pool.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.__exit__(*error)

    def check(self) -> None:
        """Raises UsageError unless the function can be imported."""
        if self._function:
            try:
                self._pool.call(_check, self._function, self._function.search_path())
            except Rejected as rejection:
                raise _not_importable(self._function, rejection.reason.explain(None, rejection.detail)) from None

    def apply(self, crawled: CrawledDocument) -> CrawledDocument:
        """Raises Rejected if the function fails, or leaves the document out.

        The texts of the links to a document find it, so they pass through the function too, among its margins.
        """
        if not self._function:
            return crawled
        before = crawled.document
        lent = [text for text in crawled.link_texts if text not in before.margins]
        after = self._call(self._function, replace(before, url=crawled.url, margins=[*lent, *before.margins]))
        removed = _words(before) - _words(after) if crawled.link_texts else set()
        kept = [text for text in crawled.link_texts if text in after.margins and removed.isdisjoint(_words_of(text))]
        after.margins = [line for line in after.margins if line not in lent]
        return crawled._replace(document=after, link_texts=kept)

    def _call(self, function: UserFunction, document: Document) -> Document:
        try:
            return self._pool.call(_apply, function, function.search_path(), document)
        except Rejected as rejection:
            if rejection.reason in (Reason.LEFT_OUT, Reason.TRANSFORM_FAILED):
                raise
            cause = _CAUSES.get(rejection.reason, f"its process ended: {rejection.detail}")
            raise Rejected(Reason.TRANSFORM_FAILED, cause) from None


def _words(document: Document) -> set[str]:
    return _words_of(f"{document.title or ''} {document.content}")


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


# The rest runs in the child.


def _check(function: UserFunction, search_path: list[str]) -> None:
    _imported(function, *search_path)


def _apply(function: UserFunction, search_path: list[str], document: Document) -> Document:
    call = _imported(function, *search_path)
    texts = {section.markdown: section.text for section in document.sections}
    old_content = document.content
    try:
        result = call(document)
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:  # noqa: BLE001 - it is the user's code.
        raise Rejected(Reason.TRANSFORM_FAILED, _described(error)) from None
    if result is None:
        raise Rejected(Reason.LEFT_OUT)
    try:
        result = _checked(result)
    except (TypeError, ValueError, AttributeError, msgspec.ValidationError) as error:
        raise Rejected(Reason.TRANSFORM_FAILED, one_line(f"its result is wrong: {error}", MAX_DETAIL_LENGTH)) from None
    # Text that the function has removed must not survive in a section's copy of it.
    for section in result.sections:
        if texts.get(section.markdown, section.text) != section.text:
            section.markdown = ""
    if (content := result.content) != old_content:
        result.headings = [each for each in result.headings if each in content or each not in old_content]
    return within_limits(result)


@cache
def _imported(function: UserFunction, *search_path: str) -> Callable[[Document], object]:
    sys.path += [folder for folder in search_path if folder not in sys.path]
    sys.dont_write_bytecode = True  # A cached .pyc would hide a second edit within one second.
    try:
        with deadline_paused():
            call: object = getattr(import_module(function.module), function.name)
    except (Exception, SystemExit) as error:  # noqa: BLE001 - importing runs the user's code.
        raise _not_importable(function, _described(error)) from None
    if not callable(call):
        raise UsageError(f"transform: {function.path} is not a function: name one that takes a sitedex.Document")
    return call


def _not_importable(function: UserFunction, cause: str) -> UsageError:
    return UsageError(
        f"transform: {function.path} cannot be imported ({cause}): mend it, or put its module in include/ or plugins/"
    )


def _described(error: BaseException) -> str:
    """The error's text, with the last line that ran in the user's module."""
    frames = [each for each in traceback.extract_tb(error.__traceback__)[1:] if "importlib" not in each.filename]
    own = [each for each in frames if each.filename == frames[0].filename]
    place = f" in {own[-1].filename.rpartition('/')[2]}, line {own[-1].lineno}" if own else ""
    return one_line(f"{type(error).__name__}{place}: {error}", MAX_DETAIL_LENGTH).removesuffix(":")


def _checked(result: object) -> Document:
    if not isinstance(result, Document):
        raise TypeError(f"it is a {type(result).__name__}, not the document or None")
    result.fields = {field_name(name): _as_text(value) for name, value in result.fields.items() if value is not None}
    document = msgspec.convert(msgspec.to_builtins(result), Document)
    if document.language and not re.fullmatch("[a-z]{2}", document.language):
        raise ValueError(f"the language {document.language!r} is not an ISO 639-1 code such as en")
    if document.published_at and not document.published_at.tzinfo:
        document.published_at = document.published_at.replace(tzinfo=UTC)
    latitude, longitude = document.latitude, document.longitude
    position = possible_position(latitude, longitude) if latitude is not None and longitude is not None else None
    document.latitude, document.longitude = position or (None, None)
    return document


def _as_text(value: Any) -> Any:
    """Writes numbers and booleans as JSON does. The type check refuses other types later."""
    if isinstance(value, list | tuple | set):
        return [_as_text(item) for item in (sorted(value) if isinstance(value, set) else value)]
    return msgspec.json.encode(value).decode() if isinstance(value, int | float) else value
