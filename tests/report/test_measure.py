from sitedex.report import measure
from tests.support.website import article


def test_the_measure_follows_the_words_and_whether_names_find_their_pages(index, website, monkeypatch):
    monkeypatch.setattr(measure, "_SECONDS", 600)
    fruits = ["quince", "medlar", "damson", "sloe", "rowan"]
    website.add("/", links=fruits, title="Orchard")
    for fruit in fruits:
        website[f"/{fruit}"] = article(fruit, f"Ripe.</p><h2>--{fruit} jam</h2><p>", title=f'The "{fruit}')

    first = index.crawl()
    with monkeypatch.context() as patch:
        patch.setattr(measure, "SAMPLED_DOCUMENTS", 0)  # It needs no search.
        unchanged = index.crawl()

    words = sum(len(row.content.split()) for row in index.documents.values())
    assert 0.9 * words < first.words < 1.1 * words
    assert (first.self_queries, first.self_found) == (11, 11)
    assert (unchanged.words, unchanged.self_queries, unchanged.self_found) == (first.words, 11, 11)

    for fruit in fruits:
        website.add(f"/{fruit}", title="Untitled")
    worse = index.crawl()
    assert (worse.status, worse.self_queries, worse.self_found) == ("succeeded", 6, 1 + measure.PLACES)


def test_a_part_of_the_sample_gives_no_share_and_the_next_crawl_tries_again(index, website, monkeypatch):
    monkeypatch.setattr(measure, "_SECONDS", 0)
    monkeypatch.setattr(measure, "_SHARE_OF_THE_CRAWL", 0)
    website.fill(3)
    hurried = index.crawl()
    assert (hurried.words > 0, hurried.self_queries, hurried.self_found_share) == (True, None, None)

    monkeypatch.setattr(measure, "_SECONDS", 600)
    assert index.crawl().self_queries == 4
