"""Lists that load as one scrolls, in real Chromium."""

import re

import pytest

from sitedex.fetch.sources.browser import page_load
from tests.support.app import App, data
from tests.support.command import PATIENCE_SECONDS

pytestmark = pytest.mark.heavy

LIST = "<div id=list><p style='height: 2000px'>part0</p></div>"
MORE = """
let next = 1, isBusy = false;
async function more(last) {
  if (isBusy || next > last) return;
  isBusy = true;
  const word = await (await fetch("/part?n=" + next++)).json();
  list.insertAdjacentHTML("beforeend", `<p style="height: 2000px">${word}</p>`);
  history.replaceState(null, "", "/page/" + next);
  isBusy = false;
}
"""
WATCH = MORE + "new IntersectionObserver(([seen]) => seen.isIntersecting && more(%s)).observe(end)"
LISTEN = MORE + "let timer; pane.onscroll = () => { clearTimeout(timer); timer = setTimeout(more, 100, 2) }"
VIRTUAL = """
const row = (n) => `<p style="position: absolute; top: ${n * 100}px">part${n}</p>`;
(pane.onscroll = () => {
  const first = Math.min(Math.floor(pane.scrollTop / 100), 7);
  list.innerHTML = [0, 1, 2, 3, 4].map((n) => row(first + n)).join("");
})()
"""


def test_lists_are_read_to_their_end_or_to_the_limit(index, website, monkeypatch):
    monkeypatch.setattr(page_load, "MAX_SCROLLS", 6)
    app = App(website)
    pane = "<div id=pane style='height: 400px; overflow: auto'>%s</div>"
    app.add("/watched", f"{LIST}<div id=end></div><p style='height: 5000px'>", then=WATCH % 2)
    app.add("/endless", f"{LIST}<div id=end></div>", then=WATCH % "Infinity")
    app.add("/pane", pane % LIST, then=LISTEN)
    app.add("/virtual", pane % "<div id=list style='height: 1200px; position: relative'></div>", then=VIRTUAL)
    app.add(
        "/long",
        pane % "<div id=list style='height: 9000px; position: relative'></div>",
        then=VIRTUAL.replace("7", "85"),
    )
    app.add("/leaves", LIST, then="onscroll = () => location = '/next'")
    for n in range(1, 20):
        website[f"/part?n={n}"] = data(f"part{n}")
    paths = ["/watched", "/endless", "/pane", "/virtual", "/leaves"]
    index.settings |= {
        "render": "auto",
        "request_timeout": PATIENCE_SECONDS,
        "start_urls": list(map(website.url, [*paths, "/long"])),
    }

    index.crawl()

    contents = dict(index.sql("select url, content from sitedex.documents"))
    watched, endless, in_pane, virtual, leaves = (
        list(map(int, re.findall(r"part(\d+)", contents[website.url(path)]))) for path in paths
    )
    assert (watched, in_pane, virtual, leaves) == ([0, 1, 2], [0, 1, 2], list(range(12)), [0])
    assert endless == list(range(len(endless)))
    assert 6 < len(endless) < 20
    warned = index.sql("select url from sitedex.lineage where reason = 'text_cut'")
    noted = index.sql("select url from sitedex.lineage where strpos(detail, 'list cut at the limit of scrolling') > 0")
    assert sorted(warned) == sorted(noted) == [(website.url("/endless"),), (website.url("/long"),)]
