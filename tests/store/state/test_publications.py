from sitedex.store.state.publications import claim_unpublished_changes


def test_changes_are_published_by_one_crawl_however_often_its_task_is_tried(index, website):
    def tries():
        crawl_id = index.crawl().crawl_id
        return [claim_unpublished_changes(index.engine, crawl_id) for _ in range(2)]

    website.add("/")
    index.crawl()
    assert tries() == [True, True]
    assert tries() == [False, False]

    index.settings["name"] = "other"
    index.crawl()
    index.settings["name"] = "test"
    assert tries() == [False, False]
