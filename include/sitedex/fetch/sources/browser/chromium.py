"""One running Chromium, cut off from the network, whose pages are ended when they take too much memory."""

import asyncio
import logging
import os
from contextlib import suppress
from typing import Self

import psutil
from playwright.async_api import Browser, CDPSession, Error, Playwright, async_playwright

from sitedex.errors import UsageError
from sitedex.installation.packages import install_hint

CLOSING_SECONDS = 10
_MEMORY_CHECK_SECONDS = 0.25

# A request that the tab does not intercept, such as a WebSocket, goes to a proxy whose address cannot be resolved.
_NO_NETWORK = (
    "--proxy-server=http://nowhere.invalid",
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND",  # This holds for literal addresses too.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",  # The headless shell's name for the same.
)
_LESS_WORK = (
    "--blink-settings=imagesEnabled=false",
    "--disable-remote-fonts",
    "--disable-gpu",
    "--block-new-web-contents",
    # RenderDocument builds a new frame for each page, which costs a quarter more CPU. This replaces Playwright's own
    # list of features, so it repeats those that would change what is requested or keep a closed tab's memory.
    "--disable-features=RenderDocument,SpareRendererForSitePerProcess,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "PaintHolding,MediaRouter,Translate,OptimizationHints,WebRtcHideLocalIpsWithMdns",
)
# The rest of the environment may hold secrets.
_INHERITED_VARIABLES = ("PATH", "HOME", "TMPDIR", "LANG", "TZ", "LD_LIBRARY_PATH", "FONTCONFIG_PATH")

log = logging.getLogger(__name__)


class Chromium:
    _control: CDPSession
    _process: psutil.Process

    def __init__(self, playwright: Playwright, browser: Browser, has_sandbox: bool) -> None:
        self.browser = browser
        self.has_sandbox = has_sandbox
        self.pages_ended_for_memory = 0
        self._playwright = playwright
        self._was_killed = False
        self._memory_watch: asyncio.Task[None] | None = None

    @classmethod
    async def start(cls, program: str | None) -> Self:
        playwright = await async_playwright().start()
        try:
            chromium = cls(playwright, *await _launch(playwright, program))
            chromium._control = await chromium.browser.new_browser_cdp_session()
            chromium._process = psutil.Process(*await chromium._process_ids("browser"))
        except BaseException:
            await playwright.stop()
            raise
        return chromium

    @property
    def is_running(self) -> bool:
        return self.browser.is_connected() and self._process.is_running() and not self._was_killed

    def limit_memory(self, max_bytes: int) -> None:
        """Kills any renderer process that uses more. V8's own limit would miss buffers and the document itself."""
        self._memory_watch = asyncio.create_task(self._watch_memory(max_bytes))

    def kill(self) -> None:
        self._was_killed = True
        with suppress(psutil.NoSuchProcess):
            for process in [*self._process.children(recursive=True), self._process]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    async def close(self) -> None:
        if self._memory_watch:
            self._memory_watch.cancel()
        with suppress(Exception):
            await asyncio.wait_for(self.browser.close(), CLOSING_SECONDS)
        self.kill()
        await self._playwright.stop()

    async def _watch_memory(self, max_bytes: int) -> None:
        with suppress(Exception):
            while True:
                for process_id in await self._process_ids("renderer"):
                    with suppress(psutil.NoSuchProcess):
                        process = psutil.Process(process_id)
                        memory = process.memory_info()
                        if memory.rss - getattr(memory, "shared", 0) > max_bytes:
                            self.pages_ended_for_memory += 1
                            process.kill()
                await asyncio.sleep(_MEMORY_CHECK_SECONDS)

    async def _process_ids(self, kind: str) -> list[int]:
        processes = (await self._control.send("SystemInfo.getProcessInfo"))["processInfo"]
        return [process["id"] for process in processes if process["type"] == kind and process["id"] > 0]


def is_a_crash(error: Exception) -> bool:
    """Playwright raises its Error if a tab or the browser has died, and a bare Exception if its driver has."""
    return isinstance(error, Error) or type(error) is Exception


def describe(program: str | None) -> str:
    async def start_and_close() -> str:
        chromium = await Chromium.start(program)
        await chromium.close()
        return f"Chromium {chromium.browser.version} starts, {'with' if chromium.has_sandbox else 'without'} a sandbox"

    return asyncio.run(start_and_close())


async def _launch(playwright: Playwright, program: str | None) -> tuple[Browser, bool]:
    """The browser, and whether its sandbox is on. Root cannot have one, nor can many containers."""
    for has_sandbox in (False,) if os.geteuid() == 0 else (True, False):
        try:
            browser = await playwright.chromium.launch(
                executable_path=program,
                chromium_sandbox=has_sandbox,
                handle_sigint=False,  # The task closes the browser itself.
                args=_NO_NETWORK + _LESS_WORK,
                ignore_default_args=["--disable-popup-blocking"],
                env={name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ},
            )
        except Error as error:
            cause = error.message.partition("\n")[0]
            if "sandboxing failed" in error.message or "No usable sandbox" in error.message:
                continue
            break
        if not has_sandbox:
            log.warning("Chromium runs without its sandbox, which needs user namespaces and an account other than root")
        return browser, has_sandbox
    problem = f"{program} does not start ({cause})" if program else "render needs Chromium"
    raise UsageError(f"{problem}: {install_hint('chromium')}, or run `playwright install --only-shell chromium`")
