"""Renders templates, with security headers in case escaping ever fails.

The pages share Airflow's origin, where a script can read the user's token. So nothing loads or runs
but the one style sheet and the one script that carry the response's nonce.
"""

import secrets
from datetime import UTC, datetime
from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

import pendulum
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, PackageLoader

from sitedex.status import rendering
from sitedex.web import PREFIX

HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer", "Cache-Control": "no-store"}
_POLICY = (
    "default-src 'none'; style-src 'nonce-{0}'; script-src 'nonce-{0}'; connect-src 'self'; "
    "form-action 'self'; frame-ancestors 'self'; base-uri 'none'"
)


def _ago(moment: datetime) -> str:
    return pendulum.instance(min(moment, datetime.now(UTC))).diff_for_humans(locale="en")


def _duration(start: datetime, end: datetime | None) -> str:
    seconds = round(((end or datetime.now(UTC)) - start).total_seconds())
    return pendulum.duration(seconds=max(seconds, 1)).in_words(locale="en")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _sentence(text: str) -> str:
    return text if text.endswith("?") else f"{text}."


_templates = rendering.templates.overlay(
    loader=ChoiceLoader([PackageLoader("sitedex.web"), PackageLoader("sitedex.status")])
)
_templates.filters = _templates.filters | {"ago": _ago, "until": _duration, "counted": _counted, "sentence": _sentence}


def render(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    nonce, root = secrets.token_urlsafe(), request.app.state.airflow_root
    links = {"link": partial(_link, root + PREFIX), "airflow_link": partial(_airflow_link, root)}
    page = _templates.get_template(template).render(nonce=nonce, status=status, **links, **values)
    return HTMLResponse(page, status, HEADERS | {"Content-Security-Policy": _POLICY.format(nonce)})


def _link(root: str, page: str, /, **arguments: object) -> str:
    query = urlencode({name: value for name, value in arguments.items() if value is not None}, doseq=True)
    return f"{root}/{page}?{query}".removesuffix("?")


def _airflow_link(root: str, *segments: object) -> str:
    return f"{root}/" + "/".join(quote(str(segment), safe="") for segment in segments)
