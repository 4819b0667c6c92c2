"""Chooses the fields for the user's name and the password among those that a page shows."""

from collections import Counter
from pathlib import Path

import msgspec
from playwright.async_api import ElementHandle, Error, Page

from sitedex.config import LoginSettings
from sitedex.fetch.login.controls import DOES_SOMETHING_ELSE, LOGS_IN, Control, user_field
from sitedex.fetch.sources.browser.page_load import was_navigating

_DESCRIBE = Path(__file__).with_name("fields.js").read_text()
_SUBMIT = Path(__file__).with_name("submit.js").read_text()


class Field(Control, kw_only=True):
    group: int  # The same for the fields of one form.
    names: list[str]


class Fields:
    def __init__(self, settings: LoginSettings, shown: list[Field], controls: list[ElementHandle]) -> None:
        self._controls = controls
        self._settings = settings
        self._shown = shown

    @classmethod
    async def of(cls, page: Page, settings: LoginSettings) -> "Fields":
        try:
            controls = await page.query_selector_all("input:visible, button:visible")
            shown = await page.evaluate(_DESCRIBE, controls)
        except Error as error:
            if not was_navigating(error):
                raise
            shown, controls = [], []
        return cls(settings, msgspec.convert(shown, list[Field]), controls)

    @property
    def password(self) -> Field | None:
        """Prefers the smallest form with one password field, because a sign-up form has two, or more fields."""
        if name := self._settings.password_field:
            return next((field for field in self._shown if name in field.names), None)
        passwords = [field for field in self._shown if field.type == "password"]
        repeats, sizes = (Counter(field.group for field in fields) for fields in (passwords, self._shown))
        return min(passwords, key=lambda field: (repeats[field.group], sizes[field.group]), default=None)

    @property
    def user(self) -> Field | None:
        if name := self._settings.user_field:
            return next((field for field in self._shown if name in field.names), None)
        password = self.password
        user = user_field([field for field in self._shown if not password or field.group == password.group], password)
        return self._shown[user.number] if user else None

    def shows(self, field: Field) -> bool:
        return any((each.type, each.names) == (field.type, field.names) for each in self._shown)

    async def fill(self, field: Field, text: str) -> None:
        control = self._controls[field.number]
        if await control.is_editable():  # The second step of a login may only show the name.
            await control.fill(text)
            await control.press("End")  # Some forms enable their button when a key is released.

    async def submit(self, field: Field) -> None:
        arguments = [self._settings.field_values, LOGS_IN.pattern, DOES_SOMETHING_ELSE.pattern]
        if not await (control := self._controls[field.number]).evaluate(_SUBMIT, arguments):
            await control.press("Enter", no_wait_after=True)
