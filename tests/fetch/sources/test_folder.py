import errno
import os

import pytest

from sitedex.status.outcomes import reason_counts
from tests.support.website import article, redirect


@pytest.fixture
def folder(tmp_path, index):
    folder = tmp_path / "shared files"
    (folder / "minutes").mkdir(parents=True)
    index.settings["start_urls"] = [str(folder)]
    return folder


def names(index, folder):
    return {url.removeprefix(folder.as_uri() + "/") for url in index.paths}


def test_a_tree_is_indexed_and_kept_fresh(index, folder):
    (folder / "notes.txt").write_text("The medlars are ripe.")
    (folder / "minutes" / "März #1?.html").write_text(article("march", "About damsons.", links=["../notes.txt"]))
    (folder / "old.txt").write_text("Soon to be deleted.")
    index.crawl()
    assert names(index, folder) == {"notes.txt", "minutes/M%C3%A4rz%20%231%3F.html", "old.txt"}
    assert [row.stage for row in index.lineage((folder / "old.txt").as_uri())][1:] == [
        "fetch",
        "extract",
        "clean",
        "load",
    ]

    (folder / "notes.txt").write_text("The quinces are ripe.")
    (folder / "old.txt").unlink()
    crawl = index.crawl()

    assert (crawl.status, crawl.loaded, crawl.unchanged, crawl.removed) == ("succeeded", 1, 1, 1)
    assert (index.find("quinces"), index.find("medlars")) == ({(folder / "notes.txt").as_uri()}, set())


def test_an_unmounted_share_keeps_its_documents(index, folder, tmp_path):
    (folder / "notes.txt").write_text("The medlars are ripe.")
    index.crawl()
    folder.rename(tmp_path / "elsewhere")

    for _ in ("missing", "an empty mount point"):
        crawl = index.crawl()
        assert (crawl.status, names(index, folder)) == ("failed", {"notes.txt"})
        assert "missing or empty" in crawl.message
        folder.mkdir(exist_ok=True)


@pytest.mark.parametrize("base_url", [None, "/site/"])
def test_a_subfolder_that_cannot_be_listed_is_a_warning(index, folder, monkeypatch, base_url):
    def scandir(path, real=os.scandir):  # File modes would not stop root.
        if str(path) == str(folder / "minutes"):
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return real(path)

    def warnings(crawl):
        assert crawl.status == "succeeded"
        counts = reason_counts(index.engine, crawl.crawl_id)
        return [(row.reason, row.urls, row.example) for row in counts if row.reason.status == "warning"]

    index.settings["base_url"] = base_url and index.website.url(base_url)
    url = (index.settings["base_url"] or folder.as_uri() + "/") + "minutes/"
    (folder / "index.html").write_text(article("home"))
    (folder / "minutes" / "march.txt").write_text("The medlars are ripe.")
    index.crawl()
    (folder / "minutes" / "index.html").write_text(article("minutes"))

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scandir)
        for _ in range(2):
            assert (warnings(index.crawl()), len(index.paths)) == ([("folder_unlistable", 1, url)], 2)
        last = index.lineage(index.path(url))[-1]
        assert (last.outcome, last.reason, last.detail) == ("warning", "folder_unlistable", "Permission denied")
        index.settings["exclude"] = "/minutes/$"
        assert warnings(index.crawl()) == []

    del index.settings["exclude"]
    assert (warnings(index.crawl()), len(index.paths)) == ([], 3)


def test_nothing_hidden_or_outside_is_read(index, folder, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("The combination is zucchini.")
    (folder / ".env").write_text("The token is zucchini.")
    (folder / "to-secret.txt").symlink_to(secret)
    (folder / "to-env.txt").symlink_to(folder / ".env")
    (folder / "up").symlink_to(tmp_path)
    (folder / "circle").symlink_to(folder / "circle")
    os.mkfifo(folder / "pipe")
    links = [secret.as_uri(), "../secret.txt", "up/secret.txt", ".env", "..%2Fsecret.txt", "%00", f"/site/{secret}"]
    (folder / "index.html").write_text(article("home", links=links))

    for base_url in (None, index.website.url("/site/")):
        index.settings["base_url"] = base_url
        assert index.crawl().status == "succeeded"
        assert (len(index.paths), index.find("zucchini")) == (1, set())
    assert index.website.visits == []


def test_a_build_folder_gets_its_public_urls_and_a_link_report(index, folder):
    (folder / "index.html").write_text(
        article("home", links=["minutes", "a%20b.html", "lost.html", "minutes/index.html"])
    )
    (folder / "a b.html").write_text(article("a"))
    (folder / "was.html").write_text('<meta http-equiv="refresh" content="0; url=minutes/">Moved')
    (folder / "minutes" / "index.html").write_text(article("minutes", links=["../a%20b.html"]))
    index.settings["base_url"] = index.website.url("/docs")

    index.crawl()

    assert index.paths == {"/docs/", "/docs/a%20b.html", "/docs/minutes/"}
    assert index.state("/docs/was.html") == ("redirected", "moved")
    assert [(index.path(row.url), row.verdict) for row in index.rows("broken_links")] == [("/docs/lost.html", "broken")]
    assert index.website.visits == []


def test_no_web_page_leads_to_a_local_file(index, website, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("The combination is zucchini.")
    website.add("/", links=[secret.as_uri(), "/hop", "/refresh"])
    website["/hop"] = redirect(secret.as_uri())
    website.add("/refresh", head=f'<meta http-equiv="refresh" content="0; url={secret.as_uri()}">')
    website["/sitemap.xml"] = f"<urlset><url><loc>{secret.as_uri()}</loc></url></urlset>"
    index.settings["include"] = "."

    index.crawl()

    assert (index.find("zucchini"), index.state("/hop")) == (set(), ("failed", "bad_redirect"))
    assert not any(url.startswith("file:") for url in index.urls)


@pytest.mark.parametrize("place", ["beside", "inside"])
def test_one_missing_start_folder_fails_the_crawl(index, folder, tmp_path, place):
    second = (folder if place == "inside" else tmp_path) / "second"
    second.mkdir()
    (second / "notes.txt").write_text("The medlars are ripe.")
    for name in ("damsons", "quinces", "pears"):
        (folder / f"{name}.txt").write_text(f"All about {name}.")
    index.settings["start_urls"].append(str(second))
    index.crawl()
    second.rename(tmp_path / "elsewhere")

    crawl = index.crawl()

    assert (crawl.reason, len(index.paths)) == ("folder_missing", 4)
    assert second.as_uri() in crawl.message


@pytest.mark.parametrize("is_published", [False, True])
def test_a_renamed_folder_loses_its_old_documents_although_include_matches_them(index, folder, website, is_published):
    (folder / "notes.txt").write_text("The medlars are ripe.")
    index.settings |= {"include": r"\.txt$", "base_url": website.url("/old/") if is_published else None}
    index.crawl()
    renamed = folder.rename(folder.with_name("new"))
    (renamed / "notes.txt").write_text("The quinces are ripe.")
    index.settings |= {"start_urls": [str(renamed)], "base_url": website.url("/new/") if is_published else None}

    crawl = index.crawl()

    assert (crawl.status, crawl.removed, website.visits) == ("succeeded", 1, [])
    assert (index.find("medlars"), len(index.find("quinces"))) == (set(), 1)
