from itertools import permutations, product

import pytest

from sitedex.job import JobKind
from sitedex.load import duplicates
from sitedex.load.sketches import MAX_PAGES_OF_A_KEY
from sitedex.store.state import workers
from tests.support.index import rows_read
from tests.support.website import article, filler, redirect

TEXT = filler("long", 40)


def test_the_best_url_keeps_the_text_whatever_the_order(index, website):
    website.add("/", links=["/copy-of-it", "/x?print=1", "/next"])
    website.add("/next", links=["/the-real-one"])
    website["/copy-of-it"] = article("same", "About medlars.")
    website["/x?print=1"] = article("same", "About medlars.", extra="<!-- printed -->")
    index.crawl()
    assert index.find("medlars") == {"/x?print=1"}

    website["/the-real-one"] = article("same", "About medlars.", head='<link rel="canonical" href="/the-real-one">')
    index.runs = 0
    crawl = index.crawl()

    assert (index.find("medlars"), crawl.removed, index.runs) == ({"/the-real-one"}, 0, 1)
    assert {index.state(path) for path in ["/copy-of-it", "/x?print=1"]} == {("duplicate", "duplicate")}


def test_a_duplicate_steps_in_when_its_original_changes_or_goes(index, website):
    website.add("/", links=["/a", "/b", "/c"])
    website["/a"] = website["/b"] = website["/c"] = article("same", "About medlars.")
    index.crawl()

    website.add("/a", "About damsons.")
    index.crawl()
    assert (index.find("medlars"), index.find("damsons")) == ({"/b"}, {"/a"})

    del website["/b"]
    index.crawl()
    assert (index.find("medlars"), index.state("/c")) == ({"/c"}, ("indexed", None))


def test_a_duplicate_that_changes_becomes_a_document_and_the_reverse(index, website):
    website.add("/", links=["/a", "/b", "/c"])
    website["/a"] = website["/b"] = article("same")
    website.add("/c")
    index.crawl()
    website["/b"], website["/c"] = website.answers["/c"] + " ", website.answers["/a"]

    index.crawl()

    assert index.paths == {"/", "/a", "/b"}
    assert index.state("/c") == ("duplicate", "duplicate")


def test_text_that_moves_behind_a_temporary_redirect_is_indexed_once(index, website):
    website.add("/", links=["/old"])
    website.add("/old", "About medlars.")
    index.crawl()
    website["/newer"], website["/old"] = website.answers["/old"], redirect("/newer", 302)

    index.crawl()

    assert (index.find("medlars"), index.paths) == ({"/newer"}, {"/", "/newer"})


def test_near_duplicates_are_folded_on_request_and_pages_of_one_template_are_not(index, website):
    pages = {
        "/a": article("a", f"{TEXT} Read 41 times.", title="The lantern"),
        "/a-again": article("a", f"{TEXT} Read 42 times on a Tuesday.", title="Print: The lantern"),
        "/red": article("terms", f"A red kite. {TEXT}", title="Red kite"),
        "/blue": article("terms", f"A blue kite. {TEXT}", title="Blue kite"),
        "/other": article("a", filler("other", 40), title="The lantern"),
    }
    website.add("/", links=pages)
    website.answers |= pages
    index.crawl()
    assert index.paths == {"/", *pages}

    index.settings["near_duplicates"] = True
    index.crawl()
    assert index.paths == {"/", *pages} - {"/a-again"}
    assert index.state("/a-again") == ("duplicate", "near_duplicate")

    del website["/a"]
    index.crawl()
    assert index.paths == {"/", *pages} - {"/a"}


def test_a_new_canonical_link_moves_the_document(index, website):
    website.add("/", links=["/a", "/better"])
    website["/a"] = website["/better"] = article("same")
    index.crawl()
    website["/a"] = article("same", head='<link rel="canonical" href="/better">')

    index.crawl()

    assert index.paths == {"/", "/better"}


@pytest.mark.parametrize("statistics", ["select", "analyze sitedex.page"])
def test_finding_an_original_reads_neither_its_other_duplicates_nor_those_that_wait(index, website, statistics):
    website.add("/", "About medlars.")
    index.crawl()
    [(site_id, original)] = index.sql("select site_id, page_id from sitedex.document")
    copies = index.sql(
        "insert into sitedex.page (site_id, crawl_id, url, host, role, found_via, depth, status, text_hash, stage)"
        " select site_id, crawl_id, url || n, host, role, found_via, 1, status, text_hash, 'load'"
        " from sitedex.page, generate_series(1, 3000) as n where id = %s returning id",
        original,
    )
    index.sql(statistics)
    index.sql("update sitedex.page set stage = null, duplicate_of_id = %s where id > %s", original, copies[1500].id)

    with index.engine.begin() as connection:
        before = rows_read(connection)
        found = duplicates.SQL.same_text_or_twin(connection, site_id=site_id, page_ids=[copies[0].id], definite=[])
        assert [row.id for row in found] == [original]
        assert rows_read(connection) - before < 10


def keywords(words):
    return f'<meta name="keywords" content="{words}">'


def hreflang(**paths):
    return "".join(f'<link rel="alternate" hreflang="{tag}" href="{path}">' for tag, path in paths.items())


@pytest.mark.parametrize("is_near", [False, True])
def test_copies_are_folded_only_while_their_keywords_agree(index, website, is_near):
    def add(path, words):
        website[path] = article("same", f"{TEXT} {path if is_near else ''}", head=keywords(words))

    index.settings["near_duplicates"] = is_near
    website.add("/", links=["/a", "/b", "/c"])
    add("/a", "v1, jam")
    add("/b", "Jam, v1")
    add("/c", "v2, jam")
    index.crawl()
    assert index.paths == {"/", "/a", "/c"}

    add("/a", "v2, jam")
    index.crawl()
    assert index.paths == {"/", "/a", "/b"}


@pytest.mark.parametrize("is_near", [False, True])
@pytest.mark.parametrize("order", list(permutations(["/a", "/en/a", "/the/best"]))[::2])
def test_the_canonical_copy_stays_else_that_of_the_texts_language(index, website, monkeypatch, order, is_near):
    def add(path, head=""):
        website[path] = article("same", f"{TEXT} {path if is_near else ''}", head=head)

    monkeypatch.setattr(workers, "BATCH_PAGES", 1)
    index.settings["near_duplicates"] = is_near
    website.add("/", links=order)
    add("/a", hreflang(de="/a", en="/en/a"))
    add("/en/a")
    add("/the/best")
    index.crawl()
    assert index.paths == {"/", "/en/a"}

    add("/a", hreflang(de="/a", en="/en/a") + '<link rel="canonical" href="/the/best">')
    index.crawl()
    assert index.paths == {"/", "/the/best"}


@pytest.mark.parametrize("order", list(permutations("abc")))
def test_a_chain_of_near_copies_folds_alike_in_any_order(index, website, monkeypatch, order):
    """The title of /b agrees with both others, which do not agree with each other."""
    monkeypatch.setattr(workers, "BATCH_PAGES", 1)
    index.settings["near_duplicates"] = True
    website.add("/", links=[f"/{name}" for name in order])
    for name, title in {"a": "Red kite", "b": "Kite", "c": "Blue kite"}.items():
        website[f"/{name}"] = article("same", TEXT, title=title)

    index.crawl()

    assert index.paths == {"/", "/a", "/c"}


def test_reindex_applies_fold_duplicates_both_ways(index, website):
    paths = website.fill(13)  # More than the brake lets go.
    website.answers |= dict.fromkeys(paths, article("same"))
    index.crawl()
    website.visits.clear()

    for is_on, expected in [(False, paths), (True, ["/p0"])]:
        index.settings["fold_duplicates"] = is_on
        assert (index.crawl(kind=JobKind.REINDEX).status, index.paths) == ("succeeded", {"/", *expected})
    assert website.visits == []


@pytest.mark.parametrize(("own_words", "has_own_title"), [(0, True), (60, False)])
def test_print_copies_are_found_among_pages_that_share_most_of_their_text(
    index, website, monkeypatch, own_words, has_own_title
):
    """Pages differ by a few words of their titles, all of them common, or else by a part of their text."""
    pages, copies = {}, {}
    for number, words in enumerate(product(["red", "blue", "green", "grey"], ["oak", "ash", "elm"], range(3))):
        title = " ".join(map(str, words)) if has_own_title else "Shop"
        text = " ".join(f"shared{n}" for n in range(300)) + "".join(f" own{number}x{n}" for n in range(own_words))
        pages[f"/p{number}"] = article("terms", text, title=title)
        if number % 6 == 5:
            copies[f"/p{number}-print"] = article("terms", f"{text} Printed.", title=f"Print: {title}")
    website.add("/", links=[*pages, *copies])
    website.answers |= pages | copies
    index.settings["near_duplicates"] = True
    monkeypatch.setattr(workers, "BATCH_PAGES", 20)

    index.crawl()

    assert index.paths == {"/", *pages}
    longest = "select count(*) from sitedex.sketch, unnest(keys) as key group by key order by 1 desc limit 1"
    assert index.sql(longest) == [(MAX_PAGES_OF_A_KEY,)]
