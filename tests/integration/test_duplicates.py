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
