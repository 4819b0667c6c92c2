"""Makes a ticket of the cookies and the storage that a login has left in the browser."""

import json
from dataclasses import dataclass
from typing import Self

from playwright.async_api import Cookie, Page
from requests.cookies import RequestsCookieJar

from sitedex import urls
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.tickets import Ticket

_SESSION_STORAGE = "Object.fromEntries(Object.entries(sessionStorage))"


@dataclass(frozen=True, repr=False)
class BrowserState:
    cookies: list[Cookie]
    storage: dict[str, dict[str, dict[str, str]]]  # By origin, area and key.

    @classmethod
    async def of(cls, page: Page, access: Access) -> Self:
        in_session = await page.evaluate(_SESSION_STORAGE)
        storage = {
            each["origin"]: {"localStorage": {item["name"]: item["value"] for item in each["localStorage"]}}
            for each in (await page.context.storage_state())["origins"]
        }
        if in_session:
            storage.setdefault(urls.origin_of(page.url), {})["sessionStorage"] = in_session
        own = {origin: areas for origin, areas in storage.items() if access.may_see_credentials(origin)}
        return cls(await page.context.cookies(), own)

    def ticket(self, before: "BrowserState") -> Ticket:
        jar = RequestsCookieJar()
        for cookie in self.cookies:
            # http.cookiejar adds .local to a host name that has no dot.
            domain = cookie["domain"] if "." in cookie["domain"] else f"{cookie['domain']}.local"
            jar.set(cookie["name"], cookie["value"], domain=domain, path=cookie["path"], secure=cookie["secure"])
        earlier = {(cookie["name"], cookie["value"]) for cookie in before.cookies}
        return Ticket(
            jar,
            {each["name"] for each in self.cookies if each["httpOnly"] or (each["name"], each["value"]) not in earlier},
            script_cookies={cookie["name"] for cookie in self.cookies if not cookie["httpOnly"]},
            storage=json.dumps(self.storage),
        )
