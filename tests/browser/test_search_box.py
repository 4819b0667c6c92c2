"""The search page of `sitedex serve`, and its box inside a page of another origin."""

from contextlib import closing
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from sitedex.document import Section
from tests.support.command import PATIENCE_SECONDS
from tests.support.search_index import ORIGIN, document
from tests.support.serving import serving, shared_index
from tests.support.website import Response, Website

pytestmark = pytest.mark.xdist_group("search box")
MARKUP = "<img src=x id=injected>"
LINKS = "[Run](javascript:alert(1)) ![Picture](https://pictures.example/a.png)"
# The lowest contrast between a text and the first background behind it.
CONTRAST = """frame => {
    const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const luminance = (colour) => {
        context.fillStyle = colour;
        context.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...context.getImageData(0, 0, 1, 1).data]
            .map((value) => value / 255).map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (each) => {
        const colour = getComputedStyle(each).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? behind(each.parentElement) : colour;
    };
    return Math.min(...[...frame.querySelectorAll("*")].map((each) => {
        const ratio = luminance(getComputedStyle(each).color) / luminance(behind(each));
        return Math.max(ratio, 1 / ratio);
    }));
}"""


@pytest.fixture(scope="module")
def host():
    with closing(Website()) as website:
        yield website


@pytest.fixture(scope="module")
def server(cluster, migrated_template, host):
    sections = [Section("Preserves."), Section(f"Boiling marmalade {MARKUP}", "boiling", ["Boiling"])]
    many_fields = [{f"field_{name}": f"value {number % 9}" for name in range(12)} for number in range(25)]
    notes = Section(f"Quince. {MARKUP}", "quince", ["Quince"], markdown=f"Quince. {MARKUP} {LINKS}")
    with shared_index(cluster, migrated_template) as (index, url):
        index.add({"guide": document(title=MARKUP, sections=sections), "tea": "A samovar, and toast."})
        index.add({"leaflet": document("Marmalade and marmalade.", title="Marmalade", file_type="pdf")})
        index.add({f"oats{number}": document("Porridge.", fields=each) for number, each in enumerate(many_fields)})
        index.add({"cafe": "The Samovat serves toast.", "notes": document(title=MARKUP, sections=[notes])}, site="blog")
        index.sql("update sitedex.document set url = 'file:///notes.md' where url = %s", f"{ORIGIN}notes")
        index.sql("update sitedex.index_entry set url = 'file:///notes.md' where url = %s", f"{ORIGIN}notes")
        with serving(url, "--site", "docs", "--site", "blog", "--allow-origin", host.origin, "--no-log") as server:
            policy = {"Content-Security-Policy": f"default-src 'none'; script-src {server.address}; connect-src *"}
            page = f'<!doctype html><title>Host</title><script src="{server.address}box.js"></script><h1>Host</h1>'
            host["/?own"] = host["/?own&sitedex-q=marm"] = Response(page, headers=policy)
            yield server


@pytest.fixture(scope="module")
def tab(browser):
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with closing(browser.new_context()) as context:
        context.route(f"{ORIGIN}**", lambda route: route.fulfill(body="opened"))
        yield context.new_page()


class Box:
    def __init__(self, page):
        self.page = page
        self.input = page.get_by_role("combobox", name="Search")
        self.status = page.get_by_role("status")
        self.hits = page.get_by_role("listbox", name="Results").get_by_role("option")

    def facet(self, name):
        return self.page.get_by_label(name, exact=True)


@pytest.fixture
def box(tab, server, host):
    """No script fails, and nothing is requested from another host."""
    errors, requested = [], set()
    listeners = {"pageerror": lambda error: errors.append(error), "request": lambda each: requested.add(each.url)}
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 1000, "height": 700})
    yield Box(tab)
    tab.unroute_all()
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert errors == []
    assert [url for url in requested if not url.startswith((server.address, host.origin, ORIGIN))] == []


def test_typing_and_opening_a_result_with_the_keyboard(box, server):
    box.page.goto(server.address)
    expect(box.status).to_have_text("Type to search.")
    box.page.keyboard.type("marm")
    expect(box.hits.locator("b")).to_have_text(["Marmalade", "Boiling"])
    expect(box.hits.last.locator("small")).to_have_text(MARKUP)
    expect(box.hits.last.locator("p")).to_have_text(f"Boiling marmalade {MARKUP}")
    assert box.page.locator("#injected").count() == 0

    box.input.press("ArrowDown")
    expect(box.input).to_have_attribute("aria-expanded", "true")
    expect(box.input).to_have_attribute("aria-activedescendant", box.hits.last.get_attribute("id"))
    expect(box.hits.last).to_have_attribute("aria-selected", "true")
    box.input.press("Enter")
    box.page.wait_for_url(f"{ORIGIN}guide#boiling")


def test_an_empty_box_asks_nothing_but_a_filter_alone_lists_its_documents(box, server):
    box.page.goto(f"{server.address}?filter=site:blog")
    expect(box.status).to_have_text("2 results")
    expect(box.facet("Site").locator("option")).to_have_count(3)
    box.page.route("**/api/**", lambda route: route.abort())
    box.facet("Site").focus()
    box.facet("Site").select_option("")
    expect(box.status).to_have_text("Type to search.")
    expect(box.hits).to_have_count(0)
    expect(box.input).to_be_focused()


def test_a_long_text_is_cut_to_a_url_that_a_proxy_takes(box, server):
    text = "marmalade  " + "語" * 488 + "😀" * 1000  # The limit falls inside a surrogate pair.
    box.page.goto(f"{server.address}?{urlencode({'q': text})}")
    expect(box.status).to_have_text("2 results")
    box.input.clear()
    with box.page.expect_request("**/api/find?*") as asked:
        box.page.keyboard.insert_text(text)
    expect(box.status).to_have_text("2 results")
    assert len(asked.value.url) < 8000


def test_enter_waits_for_the_answer_to_what_was_typed(box, server):
    box.page.goto(f"{server.address}?q=marmalade")
    expect(box.status).to_have_text("2 results")
    held = []
    box.page.route("**/api/find?query=samovar*", lambda route: held.append(route))
    with box.page.expect_request("**/api/find?query=samovar*"):
        box.input.fill("samovar")
    box.input.press("Enter")
    expect(box.status).to_have_text("2 results")
    held.pop().continue_()
    box.page.wait_for_url(f"{ORIGIN}tea")


def test_back_and_reload_keep_the_query_the_filters_and_the_further_results(box, server):
    box.page.goto(server.address)
    box.input.fill("porridge toast")
    expect(box.status).to_have_text("27 results")
    box.facet("Site").select_option("docs")
    expect(box.status).to_have_text("26 results")
    box.page.get_by_role("button", name="Show more results").click()
    expect(box.hits).to_have_count(20)
    for _ in range(10):
        box.input.press("ArrowDown")
    expect(box.hits).to_have_count(26)
    links = box.hits.evaluate_all("hits => hits.map((hit) => hit.href)")
    assert len(set(links)) == 26

    box.hits.last.click()
    box.page.wait_for_url(links[-1])
    for come_back in box.page.go_back, box.page.reload:
        come_back()
        expect(box.hits).to_have_count(26)
        expect(box.input).to_have_value("porridge toast")
        expect(box.facet("Site")).to_have_value("docs")
    box.facet("Site").select_option("blog")
    expect(box.status).to_have_text("1 result")


def test_a_correction_offers_the_words_as_typed(box, server):
    box.page.goto(f"{server.address}?q=marmlade")
    expect(box.status).to_have_text("2 results for “marmalade”.")
    box.facet("File type").select_option("pdf")
    expect(box.status).to_have_text("1 result for “marmalade”.")
    box.page.get_by_role("button", name="Search for “marmlade” instead").click()
    expect(box.status).to_have_text("No results for “marmlade”.")
    box.page.reload()
    expect(box.status).to_have_text("No results for “marmlade”.")
    expect(box.facet("File type")).to_have_value("pdf")


def test_a_facet_never_changes_the_words(box, server):
    assert server.get("/api/find", query="samovar toast", site="blog").body[0]["searched_for"] == "samovat toast"
    box.page.goto(f"{server.address}?q=samovar+toast")
    expect(box.status).to_have_text("2 results")
    box.facet("Site").select_option("blog")
    expect(box.status).to_have_text("1 result")
    expect(box.hits.locator("mark")).to_have_text(["toast"])


def test_a_failure_is_told_and_leaves_no_result_to_open(box, server):
    box.page.goto(f"{server.address}?q=marmalade&filter=colour:red")
    expect(box.status).to_contain_text('unknown filter "colour"')
    box.facet("Colour").select_option("")
    expect(box.status).to_have_text("2 results")
    box.page.route("**/api/**", lambda route: route.abort())
    box.input.fill("toast")
    expect(box.status).to_have_text("Search is not available.")
    expect(box.hits).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone_with_many_facets_the_input_stays_in_view_and_all_is_legible(box, server, scheme):
    box.page.set_viewport_size({"width": 360, "height": 640})
    box.page.emulate_media(color_scheme=scheme)
    box.page.goto(f"{server.address}?q=porrigde&filter=site:docs")
    expect(box.page.locator("select")).to_have_count(13)
    expect(box.hits.first).to_be_in_viewport(ratio=1)
    for _ in range(9):
        box.input.press("ArrowDown")
    expect(box.hits.last).to_be_in_viewport(ratio=1)
    expect(box.input).to_be_in_viewport(ratio=1)
    assert box.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert box.page.locator("#frame").evaluate(CONTRAST) >= 4.5


def test_a_file_opens_as_its_indexed_text(box, server):
    box.page.goto(f"{server.address}?q=quince")
    box.hits.click()
    expect(box.page.locator("#quince:target")).to_contain_text(f"Quince. {MARKUP}")
    expect(box.page.locator("header h1")).to_have_text(MARKUP)
    assert box.page.locator("img").count() == 0
    assert box.page.get_by_role("link", name="Run").get_attribute("href").startswith("read?")


def test_one_script_tag_puts_the_box_into_a_page_of_another_origin(box, host):
    box.page.goto(host.url("/?own"))
    box.page.evaluate("addEventListener('keydown', ({ key }) => { if (key === 'm') document.title = 'Shortcut' })")
    expect(box.status).to_be_hidden()
    box.input.press_sequentially("marm")
    expect(box.status).to_have_text("2 results")
    assert box.page.title() == "Host"
    assert parse_qs(urlsplit(box.page.url).query, keep_blank_values=True) == {"own": [""], "sitedex-q": ["marm"]}

    box.input.press("Enter")
    box.page.wait_for_url(f"{ORIGIN}leaflet")
    box.page.go_back()
    expect(box.status).to_have_text("2 results")

    for close in lambda: box.input.press("Escape"), lambda: box.page.mouse.click(5, 690):
        close()
        expect(box.status).to_be_hidden()
        box.page.wait_for_url(host.url("/?own"))
        box.page.keyboard.press("Control+k")
        expect(box.status).to_have_text("Type to search.")
        expect(box.input).to_be_focused()
