"""The steps and the refusals of a login through a form. They are the same with and without a browser."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from sitedex.config import LoginSettings
from sitedex.fetch.http.tickets import LoginFailed, Ticket
from sitedex.inputs.logins import Login


@dataclass(repr=False)
class FormLogin(ABC):
    """One try to log in. A subclass reads the pages and sends the forms."""

    settings: LoginSettings
    login: Login

    async def log_in(self) -> Ticket:
        # Some sites ask for the user's name first, and for the password on the next page.
        if not (await self.open() or await self.send_user()):
            name = self.settings.password_field
            raise LoginFailed(self.why_no_form(f"the field {name!r}" if name else "a password field"))
        connection = f"the Connection {self.login.conn_id!r}"
        if refusal := await self.send_password():
            raise LoginFailed(f"the password of {connection} was not accepted: {refusal}")
        if not (ticket := await self.ticket()):
            raise LoginFailed(f"the login with {connection} set no cookie or token; check its password")
        return ticket

    @abstractmethod
    async def open(self) -> bool:
        """Loads the login page. Returns whether it asks for the password."""

    @abstractmethod
    async def send_user(self) -> bool:
        """Sends the user's name, if the page asks for that alone. Returns whether it then asks for the password."""

    @abstractmethod
    def why_no_form(self, wanted: str) -> str: ...

    @abstractmethod
    async def send_password(self) -> str | None:
        """Returns what shows that the password was refused, or None."""

    @abstractmethod
    async def ticket(self) -> Ticket | None:
        """None if the site has given nothing that could prove a login."""
