"""Chooses the fields for the user's name and the password among those that a page shows."""

from collections import Counter
from pathlib import Path

import msgspec
from playwright.async_api import ElementHandle, Error, Page

from sitedex.config import LoginSettings
from sitedex.fetch.login.html_form import USER_NAME
from sitedex.fetch.sources.browser.page_load import was_navigating

_DESCRIBE = Path(__file__).with_name("fields.js").read_text()
_SUBMIT = Path(__file__).with_name("submit.js").read_text()


class Field(msgspec.Struct):
    number: int
    group: int  # The same for the fields of one form.
    type: str
    names: list[str]
    hints: str


class Fields:
    def __init__(self, settings: LoginSettings, shown: list[Field], controls: list[ElementHandle]) -> None:
        self._controls = controls
        self._settings = settings
        self._shown = shown

    @classmethod
    async def of(cls, page: Page, settings: LoginSettings) -> "Fields":
        try:
            controls = await page.query_selector_all("input:visible")
            shown = await page.evaluate(_DESCRIBE, controls)
        except Error as error:
            if not was_navigating(error):
                raise
            shown, controls = [], []
        return cls(settings, msgspec.convert(shown, list[Field]), controls)

    @property
    def password(self) -> Field | None:
        """A form to register asks for the password twice, or for more details."""
        if name := self._settings.password_field:
            return next((field for field in self._shown if name in field.names), None)
        passwords = [field for field in self._shown if field.type == "password"]
        repeats, sizes = (Counter(field.group for field in fields) for fields in (passwords, self._shown))
        return min(passwords, key=lambda field: (repeats[field.group], sizes[field.group]), default=None)

    @property
    def user(self) -> Field | None:
        """Beside a password, any text field will do. Alone, it must say what it is for."""
        if name := self._settings.user_field:
            return next((field for field in self._shown if name in field.names), None)
        fields, password = self._shown, self.password
        if password:
            fields = [field for field in reversed(fields[: password.number]) if field.group == password.group]
        texts = [field for field in fields if field.type in ("text", "email", "tel")]
        likely = [field for field in texts if field.type == "email" or USER_NAME.search(field.hints)]
        return next(iter(likely + texts if password else likely), None)

    def shows(self, field: Field) -> bool:
        return any((each.type, each.names) == (field.type, field.names) for each in self._shown)

    async def fill(self, field: Field, text: str) -> None:
        control = self._controls[field.number]
        if await control.is_editable():  # The second step of a login may only show the name.
            await control.fill(text)
            await control.press("End")  # Some forms enable their button when a key is released.

    async def submit(self, field: Field) -> None:
        if not await (control := self._controls[field.number]).evaluate(_SUBMIT, self._settings.field_values):
            await control.press("Enter", no_wait_after=True)
