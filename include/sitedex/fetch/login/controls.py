"""Finds the login's own field and button in a form that may span the page, with a search box and more."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

# The browser is given these two patterns, so they must mean the same in JavaScript.
LOGS_IN = re.compile(
    r"^\W*((log|sign)[ -]?[io]n|continue|next|submit|anmelden|weiter|se connecter|connexion)\W*$", re.IGNORECASE
)
DOES_SOMETHING_ELSE = re.compile(
    r"search|such|cancel|forg[eo]t|reset|regist|sign.?up|subscribe|^\W*(show|hide)", re.IGNORECASE
)
_USER_NAME = re.compile(r"use?r|log|mail|account|uid|ident", re.IGNORECASE)
_SEARCH = re.compile(r"(?<!re)search|suche|recherche|query|keyword|(^|\s)[qs](\s|$)", re.IGNORECASE)
_CONTAINERS = re.compile(r"(?<!\S)\S*\$")  # ASP.NET puts their names before a control's own: Login1$Domain.
_TEXTS = ("text", "email", "tel")
_BUTTONS = ("submit", "image")


class Control(Struct):
    """A field or a button that a form shows."""

    number: int  # Its position in the form.
    type: str
    hints: str  # Its name, and whatever else says what it is for.
    label: str = ""  # Of a button.
    autocomplete: str = ""

    def mentions(self, words: re.Pattern[str]) -> bool:
        return any(words.search(text) for text in (_CONTAINERS.sub("", self.hints), self.label))


def user_field(controls: Sequence[Control], password: Control | None) -> Control | None:
    """The field for the user's name. Next to a password, any text field will do; otherwise its hints must match."""
    texts = [each for each in controls if each.type in _TEXTS and not each.mentions(_SEARCH)]
    likely = [each for each in texts if "username" in each.autocomplete]
    if password is None:
        return next(iter(likely + list(filter(_names_a_user, texts))), None)
    # A button ends the part of the form that it belongs to.
    start = max(
        (each.number for each in controls if each.type in _BUTTONS and each.number < password.number), default=-1
    )
    near = [each for each in reversed(texts) if start < each.number < password.number]
    return next(iter([*likely, *filter(_names_a_user, near), *near, *filter(_names_a_user, texts)]), None)


def login_button(controls: Sequence[Control], last_field: Control | None) -> Control | None:
    """The button after the login's last field. The form's first button may belong to a search box."""
    buttons = [each for each in controls if each.type in _BUTTONS and not each.mentions(DOES_SOMETHING_ELSE)]
    later = [each for each in controls if last_field and each.number > last_field.number]
    near = [each for each in takewhile(lambda each: each.type not in _TEXTS, later) if each in buttons]
    choices = near or [each for each in later if each in buttons] or buttons
    return next((each for each in choices if LOGS_IN.search(each.label)), next(iter(choices), None))


def _names_a_user(control: Control) -> bool:
    return control.type == "email" or control.mentions(_USER_NAME)
