"""A tab, which loads one page after another. Reusing it keeps the compiled code of the scripts that they share."""

import asyncio
from pathlib import Path
from typing import Self

from playwright.async_api import CDPSession, Page

from sitedex.config import Site
from sitedex.fetch.sources.browser.chromium import CLOSING_SECONDS, Chromium, is_a_crash
from sitedex.fetch.sources.browser.page_load import PageLoad, PageTask, Result
from sitedex.fetch.sources.browser.rendering import NoSandbox, Visit
from sitedex.reasons import Reason, Rejected

PAGES_IN_A_TAB = 60  # Chromium and Playwright both keep something of every page, until its tab is closed.
_PAGE_SCRIPT = Path(__file__).with_name("page.js")
_STORAGE_SCRIPT = Path(__file__).with_name("storage.js")


class Tab:
    def __init__(
        self, site: Site, chromium: Chromium, storage: str | None, page: Page, session: CDPSession, frame_id: str
    ) -> None:
        self.storage = storage
        self._site = site
        self._chromium = chromium
        self._page = page
        self._session = session
        self._frame_id = frame_id
        self._pages_left = PAGES_IN_A_TAB

    @classmethod
    async def open(cls, site: Site, chromium: Chromium, storage: str | None) -> Self:
        """Each tab has its own context, so that pages which load at the same time share no cookies."""
        context = await chromium.browser.new_context(
            user_agent=site.user_agent, service_workers="block", accept_downloads=False
        )
        context.set_default_timeout(0)  # PageLoad enforces the time limit.
        await context.add_init_script(path=_PAGE_SCRIPT)
        if storage:
            await context.add_init_script(f"({_STORAGE_SCRIPT.read_text()})({storage})")
        page = await context.new_page()
        session = await context.new_cdp_session(page)
        # Playwright's own routes are not called for redirects, and they turn the browser's cache off.
        await session.send("Fetch.enable")
        frames = await session.send("Page.getFrameTree")
        return cls(site, chromium, storage, page, session, frames["frameTree"]["frame"]["id"])

    @property
    def is_usable(self) -> bool:
        return self._pages_left > 0 and self._chromium.is_running

    async def load(self, visit: Visit, task: PageTask[Result]) -> Result:
        """Raises Rejected at a limit or after a crash. Then the tab is no longer usable."""
        if visit.needs_sandbox and not self._chromium.has_sandbox:
            raise NoSandbox
        pages_left, self._pages_left = self._pages_left, 0
        ended_before = self._chromium.pages_ended_for_memory
        try:
            result = await PageLoad(self._site, visit, self._page, self._session, self._frame_id).run(task)
        except Exception as error:
            if not is_a_crash(error):
                raise
            if self._chromium.pages_ended_for_memory > ended_before:
                raise Rejected(Reason.PARSER_MEMORY, "in the browser") from None
            raise Rejected(Reason.BROWSER_CRASH) from None
        self._pages_left = pages_left - 1
        return result

    async def close(self) -> None:
        try:
            await asyncio.wait_for(self._page.context.close(), CLOSING_SECONDS)
        except Exception:  # noqa: BLE001 - a browser that cannot close a tab is of no more use, whatever the cause.
            self._chromium.kill()
