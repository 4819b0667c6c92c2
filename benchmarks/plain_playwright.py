"""The baseline for rendering: a crawler as one would write it with Playwright alone. It stores nothing."""

import argparse
import asyncio
import sys

from playwright.async_api import BrowserContext, async_playwright


async def crawl(start_url: str, concurrency: int, program: str | None, *, reuses_tabs: bool) -> int:
    """Returns the number of pages."""
    queue: asyncio.Queue[str] = asyncio.Queue()
    queue.put_nowait(start_url)
    seen = {start_url}

    async def work(context: BrowserContext) -> None:
        tab = None
        while url := await queue.get():
            tab = tab or await context.new_page()
            await tab.goto(url, wait_until="networkidle", timeout=0)
            while "<main>" not in await tab.content():  # On a busy machine, the network may be idle too early.
                await asyncio.sleep(0.1)
            for link in set(await tab.evaluate("[...document.links].map(link => link.href)")) - seen:
                seen.add(link)
                queue.put_nowait(link)
            if not reuses_tabs:
                await tab.close()
                tab = None
            queue.task_done()

    async with async_playwright() as playwright, asyncio.TaskGroup() as group:
        context = await (await playwright.chromium.launch(executable_path=program)).new_context()
        workers = [group.create_task(work(context)) for _ in range(concurrency)]
        await queue.join()
        for worker in workers:
            worker.cancel()
    return len(seen)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start_url")
    parser.add_argument("--pages", type=int, required=True, help="how many it must find")
    parser.add_argument("--concurrency", type=int, required=True)
    parser.add_argument("--program")
    parser.add_argument("--reuse-tabs", action="store_true")
    given = parser.parse_args()
    pages = asyncio.run(crawl(given.start_url, given.concurrency, given.program, reuses_tabs=given.reuse_tabs))
    sys.exit(None if pages == given.pages else f"It read {pages} of {given.pages} pages")
