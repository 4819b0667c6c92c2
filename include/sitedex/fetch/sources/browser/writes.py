"""Recognises the POST requests that would change a site. The others are sent, because queries are often posted."""

import json
import re
from collections.abc import Iterator, Mapping
from urllib.parse import parse_qsl, urlencode, urlsplit

from sitedex.actions import is_action_url

_ACTION_FIELDS = {"action", "do", "op", "operation", "cmd", "command", "task", "method"}
_OVERRIDING_HEADERS = ("x-http-method-override", "x-http-method", "x-method-override")
_READING_METHODS = {"GET", "HEAD", "POST"}
_FIRST_WORD = re.compile(r"[A-Za-z][a-z]*")
_MUTATION = re.compile(r"(?:^|\})[ \t]*+mutation\b\s*+\w*+\s*+[({@]", re.MULTILINE)  # Of GraphQL.
_MULTIPART_FIELD = re.compile(r'; name="([^"\r\n]{1,100})"\r\n\r\n([^\r]*)')
_LONGEST_ACTION = 100


def is_a_write(url: str, headers: Mapping[str, str], body: bytes | None) -> bool:
    """Whether the POST names an action in its path or in a field, overrides its method, or is a GraphQL mutation."""
    fields = list(_fields((body or b"").decode(errors="replace")))
    methods = [headers[name] for name in _OVERRIDING_HEADERS if name in headers]
    methods += (value for name, value in fields if name == "_method")
    actions = _FIRST_WORD.findall(urlsplit(url).path.rstrip("/").rpartition("/")[2])[:1]
    actions += (value[:_LONGEST_ACTION] for name, value in fields if name.lower() in _ACTION_FIELDS)
    return (
        not _READING_METHODS.issuperset(map(str.upper, methods))
        or any(is_action_url(f"/?{urlencode({'action': action})}") for action in actions)
        or any(name == "query" and _MUTATION.search(value) for name, value in fields)
    )


def _fields(body: str) -> Iterator[tuple[str, str]]:
    """The text fields of a form, of a JSON object, or of a batch of such objects."""
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        yield from _MULTIPART_FIELD.findall(body) or parse_qsl(body)
        return
    for call in sent if isinstance(sent, list) else [sent]:
        if isinstance(call, dict):
            yield from ((name, value) for name, value in call.items() if isinstance(value, str))
