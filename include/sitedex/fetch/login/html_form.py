"""Finds the login form of a page, and fills it in as a browser does."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlencode

from selectolax.lexbor import LexborHTMLParser, LexborNode
from urllib3 import encode_multipart_formdata

from sitedex import urls
from sitedex.fetch.login.controls import Control, login_button, user_field
from sitedex.text.encoding import encoding_and_text

_NOT_SENT = ("submit", "image", "button", "reset", "file")
_HIDDEN = re.compile(r"display:\s*none")


@dataclass
class HtmlForm:
    node: LexborNode
    page_url: str
    base: str
    encoding: str
    password_field: str | None  # Its name, if the settings give it.
    controls: list[LexborNode] = field(default_factory=list)

    @property
    def action(self) -> str | None:
        reference = self._attribute("action")
        return urls.resolve(reference, self.base, self.encoding) if reference else self.page_url

    @property
    def is_posted(self) -> bool:
        return self._attribute("method").lower() == "post"

    @property
    def names(self) -> list[str]:
        return [name for control in self.controls if (name := _get(control, "name"))]

    @property
    def password_names(self) -> list[str]:
        return [_get(self.controls[each.number], "name") for each in self._shown if each.type == "password"]

    @property
    def user_name(self) -> str | None:
        """The name of the field that takes the user's name."""
        user = user_field(self._shown, self._password)
        return _get(self.controls[user.number], "name") if user else None

    def submission(self, values: Mapping[str, str]) -> tuple[str, bytes]:
        """The content type and the body, with these values in place of the page's own."""
        pairs = [(name, values.get(name, value)) for name, value in self._defaults()]
        pairs += ((name, value) for name, value in values.items() if name not in dict(pairs))
        is_utf_8 = self.encoding.startswith("utf") or "utf" in _get(self.node, "accept-charset").lower()
        encoding = "utf-8" if is_utf_8 else self.encoding
        if self._attribute("enctype").lower() == "multipart/form-data":
            parts = [(name, value.encode(encoding, "xmlcharrefreplace")) for name, value in pairs]
            body, content_type = encode_multipart_formdata(parts)
            return content_type, body
        query = urlencode(pairs, encoding=encoding, errors="xmlcharrefreplace")
        return "application/x-www-form-urlencoded", query.encode()

    @cached_property
    def _shown(self) -> list[Control]:
        return [
            _described(number, node)
            for number, node in enumerate(self.controls)
            if _type(node) in ("submit", "image") or (_get(node, "name") and not _is_hidden(node))
        ]

    @property
    def _password(self) -> Control | None:
        named = (each for each in self._shown if _get(self.controls[each.number], "name") == self.password_field)
        return next(named, None) or next((each for each in self._shown if each.type == "password"), None)

    @cached_property
    def _button(self) -> LexborNode | None:
        button = login_button(self._shown, self._password or user_field(self._shown, None))
        return self.controls[button.number] if button else None

    def _attribute(self, name: str) -> str:
        return ((self._button and _get(self._button, f"form{name}")) or _get(self.node, name)).strip()

    def _defaults(self) -> Iterator[tuple[str, str]]:
        button = self._button
        for control in self.controls:
            name, kind = _get(control, "name"), _type(control)
            if not name or "disabled" in control.attributes or (kind in _NOT_SENT and control is not button):
                continue
            if kind == "image":
                yield from ((f"{name}.x", "0"), (f"{name}.y", "0"))
            elif kind in ("checkbox", "radio"):
                if "checked" in control.attributes:
                    yield name, _get(control, "value") or "on"
            elif kind == "select":
                if option := control.css_first("option[selected]") or control.css_first("option"):
                    yield name, _get(option, "value") if "value" in option.attributes else option.text().strip()
            else:
                yield name, control.text() if kind == "textarea" else _get(control, "value")


def forms_in(body: bytes, declared_type: str | None, url: str, password_field: str | None = None) -> list[HtmlForm]:
    encoding, html = encoding_and_text(body, declared_type)
    tree = LexborHTMLParser(html)
    base = (node := tree.css_first("base[href]")) and urls.resolve(_get(node, "href"), url, encoding)
    forms = {node.mem_id: HtmlForm(node, url, base or url, encoding, password_field) for node in tree.css("form")}
    by_id = {form.node.id: form for form in forms.values() if form.node.id}
    emptied = None  # The parser empties a form that stands between the rows of a table. Its fields follow it.
    for node in tree.css("form, input, select, textarea, button"):
        if node.tag == "form":
            emptied = forms[node.mem_id] if node.child is None else None
            continue
        around = next((forms[each.mem_id] for each in _ancestors(node) if each.tag == "form"), emptied)
        if owner := by_id.get(_get(node, "form"), around):
            owner.controls.append(node)
    return list(forms.values())


def _described(number: int, node: LexborNode) -> Control:
    hints = " ".join(_get(node, attribute) for attribute in ("name", "placeholder", "aria-label", "title"))
    label = node.text() if node.tag == "button" else _get(node, "alt") or _get(node, "value")
    is_button = _type(node) in ("submit", "image")
    return Control(number, _type(node), hints, label.strip() if is_button else "", _get(node, "autocomplete"))


def _get(node: LexborNode, attribute: str) -> str:
    return node.attributes.get(attribute) or ""


def _type(control: LexborNode) -> str:
    default = {"input": "text", "button": "submit"}.get(control.tag or "")
    return (_get(control, "type").lower() or default) if default else control.tag or ""


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    while (parent := node.parent) is not None:
        yield (node := parent)


def _is_hidden(control: LexborNode) -> bool:
    """Looks only inside the form, because the whole form may be in a dialog that is hidden at first."""
    for node in control, *_ancestors(control):
        if node.tag == "form":
            break
        if "hidden" in node.attributes or _HIDDEN.search(_get(node, "style")):
            return True
    return False
