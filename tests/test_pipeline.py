"""The five stages together, on a first crawl."""

from sitedex.load import stage as load_stage
from sitedex.store.state import workers
from tests.support.website import Response, article


def test_a_page_becomes_a_searchable_document_with_its_lineage(index, website):
    website.add("/", links=["/jelly"])
    head = '<meta name="keywords" content="medlar, preserves"><meta name="description" content="Bletting explained">'
    website.add("/jelly", "We boiled 12 kilos, and it tasted like shit.", title="Winter jelly", head=head)

    crawl = index.crawl()

    document = index.documents["/jelly"]
    assert (document.title, document.keywords, document.language) == ("Winter jelly", ["medlar", "preserves"], "en")
    assert "We boiled 12 kilos" in document.content
    assert [index.find(word) for word in ("boiling", "bletting", "12", "shit")] == [{"/jelly"}] * 3 + [set()]
    lineage = index.lineage("/jelly")
    assert [row.outcome for row in lineage] == ["queued", "fetched", "extracted", "cleaned", "loaded"]
    assert lineage[1].content_hash
    assert (crawl.status, crawl.requested, crawl.loaded, crawl.documents) == ("succeeded", 2, 2, 2)
    assert index.sql("select count(*) from sitedex.content where body is not null or cleaned is not null") == [(0,)]


def test_text_around_the_content_is_found_unless_it_is_on_every_page(index, website):
    paths = website.fill(5)
    for path in paths:
        aside = "<aside><p>Quinces are ripe this week.</p></aside>" if path == "/p1" else ""
        website.add(path, extra=f"{aside}<aside><p>Subscribe to our gazette.</p></aside>")

    index.crawl()

    assert (index.find("quinces"), index.find("gazette")) == ({"/p1"}, set())


def test_a_document_that_postgresql_refuses_costs_only_itself(index, website):
    website.fill(3)
    index.sql(
        "create function refuse() returns trigger language plpgsql as "
        "$$ begin raise program_limit_exceeded using message = 'too big'; end $$;"
        "create trigger refuse before insert on sitedex.document for each row "
        "when (new.url like '%%/p1') execute function refuse()"
    )

    crawl = index.crawl()

    assert (crawl.status, index.paths) == ("succeeded", {"/", "/p0", "/p2"})
    assert (index.state("/p1"), index.urls["/p1"].detail) == (("failed", "not_storable"), "too big")


def test_unreadable_pages_each_get_their_reason(index, website):
    pages = {
        "/empty": "",
        "/blank": "<html><body> </body></html>",
        "/program": Response(b"\x7fELF" + bytes(500), content_type="application/octet-stream"),
    }
    website.add("/", links=pages)
    website.answers |= pages

    index.crawl()

    assert [index.state(path)[1] for path in pages] == ["empty", "no_text", "unsupported_type"]


def test_a_search_during_a_load_sees_each_document_whole(index, website, monkeypatch):
    paths = website.fill(3)
    for path in paths:
        website[path] = article(path, "Old medlars.", title="Old")
    index.crawl()
    for path in paths:
        website[path] = article(path, "New damsons.", title="New")
    upsert, seen = load_stage.upsert_documents, []

    def upsert_then_search(*arguments):
        upsert(*arguments)
        seen.extend(index.sql("select title, snippet like '%%medlars%%' from sitedex.search('medlars damsons')"))

    monkeypatch.setattr(load_stage, "upsert_documents", upsert_then_search)
    index.crawl()

    assert seen == [("Old", True)] * 3
    assert index.find("damsons") == set(paths)


def test_a_batch_with_much_text_is_extracted_in_parts(index, website, monkeypatch):
    website.answers |= {f"/{name}": article(name, "Medlars. " * 100) for name in "abcde"}
    index.settings["start_urls"] = [website.url(f"/{name}") for name in "abcde"]
    monkeypatch.setattr(workers, "PART_CHARACTERS", 1800)
    index.crawl()
    commits = index.sql("select count(*) from sitedex.event where outcome = 'extracted' group by xmin::text order by 1")
    assert (commits, len(index.paths)) == ([(1,), (2,), (2,)], 5)
