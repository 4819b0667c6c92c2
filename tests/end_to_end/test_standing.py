"""Lists, older versions and side pages come after the pages that they repeat."""

import random

import pytest

WORDS = (
    "amber basket candle donkey engine forest garden hammer island jacket kettle ladder meadow needle orchard".split()
)


def prose(seed, words=60):
    return " ".join(random.Random(seed).choices(WORDS, k=words)).capitalize() + "."


def add(website, path, title, body, head=""):
    page = f'<html lang="en"><head><title>{title}</title>{head}</head><body><main><h1>{title}</h1>{body}</main></html>'
    website[path] = page


def ranked(index, query, arguments=""):
    return [index.path(hit.url) for hit in index.sql(f"select url from sitedex.find(%s{arguments})", query)]


def crawl(index, paths):
    index.settings["start_urls"] = [index.website.url(path) for path in paths]
    index.crawl()


@pytest.mark.parametrize(
    "entry", ['<h2><a href="{0}">{1}</a></h2><p>{2}</p>', '<p><a href="{0}">{1}</a></p><p>{2}</p>']
)
def test_a_list_follows_its_posts_unless_the_query_names_it(index, website, entry):
    posts = [("/joins", "Welcome", "Our new treasurer makes marmalade."), ("/fair", "Fair", "People meet at the fair.")]
    for path, title, news in posts:
        add(website, path, title, f'<p><a href="/kin">People</a></p><p>{news} {prose(path, 400)}</p>')
    add(website, "/kin", "People", "".join(entry.format(*post) for post in posts))
    crawl(index, ["/kin"])
    assert ranked(index, "treasurer marmalade") == ["/joins", "/kin"]
    assert ranked(index, "people")[0] == "/kin"

    add(website, "/kin", "People", f"<p>The treasurer has marmalade. {prose(1, 10)}</p>" + entry.format(*posts[1]))
    index.crawl()
    assert ranked(index, "treasurer marmalade") == ["/kin", "/joins"]


def test_a_post_is_no_list_though_its_tag_page_quotes_all_of_it(index, website):
    text = f"<p>Quince. {prose(1)}</p>"
    add(website, "/post", "Harvest", f'<p><a href="/fruit">Fruit</a></p>{text}')
    add(website, "/fruit", "Fruit", f'<h2><a href="/post">Harvest</a></h2>{text}')
    crawl(index, ["/fruit"])
    assert ranked(index, "quince") == ["/post", "/fruit"]


def test_a_page_is_no_list_of_its_other_version(index, website):
    for own, other in [("1.0", "2.0"), ("2.0", "1.0")]:
        add(
            website,
            f"/{own}/a",
            "Charging",
            f'<p>{prose(1)}</p><p>This is {own}; see <a href="/{other}/a">{other}</a>.</p>',
        )
    crawl(index, ["/1.0/a", "/2.0/a"])
    assert len(index.paths) == 2
    assert index.sql("select * from sitedex.list_page") == []


def test_the_newest_version_leads_and_the_others_make_room(index, website):
    versions = ["1.8", "1.9", "1.10", "dev"]
    for number, version in enumerate(versions):
        extra = "Use the zeppelin adapter." if version == "1.8" else ""
        add(
            website,
            f"/{version}/power",
            "Charging",
            f"<p>Charging is slow. {extra} {prose(version, 40 + 20 * number)}</p>",
        )
    for other in "ab":
        add(website, f"/{other}", "Notes", f"<p>{prose(other)} It is charging.</p>")
    crawl(index, ["/a", "/b", *(f"/{version}/power" for version in versions)])

    everything = ranked(index, "charging")
    assert (everything[0], set(everything[1:3]), len(everything)) == ("/1.10/power", {"/a", "/b"}, 6)
    assert [
        path for skip in range(6) for path in ranked(index, "charging", f", max_results => 1, skip => {skip}")
    ] == everything
    assert ranked(index, '"charging is slow"')[0] == "/1.10/power"
    for query in ["charging 1.9", "charging in version 1.9.", "V1.9 charging"]:
        assert ranked(index, query)[0] == "/1.9/power"
    assert ranked(index, "zeppelin adapter charging")[0] == "/1.8/power"
    without_newest = f""", filters => '{{"not": {{"url_prefix": "{website.url("/1.10/")}"}}}}'"""
    assert ranked(index, "charging", without_newest)[0] == "/1.9/power"


def test_of_equal_versions_the_newest_keeps_the_document(index, website):
    paths = ["/1.9/a", "/1.10/a", "/dev/a"]
    for path in paths:
        add(website, path, "Same", f"<p>{prose(1)}</p>")
    crawl(index, paths)
    assert index.paths == {"/1.10/a"}


def test_a_canonical_link_decides_between_versions(index, website):
    for version in ["1.0", "2.0"]:
        add(website, f"/{version}/a", "Quince", f"<p>{prose(version)}</p>", '<link rel="canonical" href="/1.0/a">')
    crawl(index, ["/1.0/a", "/2.0/a"])
    assert ranked(index, "quince") == ["/1.0/a", "/2.0/a"]


@pytest.mark.parametrize(("shared", "first"), [(prose(1), "/notes-1.10"), ("", "/notes-1.9")])
def test_a_number_in_a_name_is_a_version_only_if_the_texts_are_alike(index, website, shared, first):
    add(website, "/notes-1.9", "Notes 1.9", f"<p>Quince and quince. {shared} {prose(2, 10)}</p>")
    add(website, "/notes-1.10", "Notes 1.10", f"<p>Quince. {shared} {prose(3, 10)}</p>")
    crawl(index, ["/notes-1.9", "/notes-1.10"])
    assert ranked(index, "quince")[0] == first


@pytest.mark.parametrize(
    ("path", "title"), [("/wiki/Talk:Parking", "Talk:Parking"), ("/w?id=parking&rev=17", "Parking")]
)
def test_a_side_page_follows_its_article_but_for_its_own_words(index, website, path, title):
    add(website, "/wiki/Parking", "Parking", f"<p>Ask for a permit. {prose(1)}</p>")
    add(website, path, title, f"<p>A permit, a permit for my unicycle! {prose(2, 20)}</p>")
    crawl(index, ["/wiki/Parking", path])
    assert ranked(index, "permit") == ["/wiki/Parking", path]
    assert ranked(index, "unicycle")[0] == path


def test_a_redirects_own_page_follows_its_article(index, website):
    add(website, "/VPN_setup", "VPN setup", f"<p>{prose(1)}</p>")
    add(website, "/w?title=VPN&redirect=no", "VPN", '<p>Redirect to:</p><p><a href="/VPN_setup">VPN setup</a></p>')
    crawl(index, ["/w?title=VPN&redirect=no", "/VPN_setup"])
    assert ranked(index, "vpn")[0] == "/VPN_setup"


def test_a_page_of_two_sites_shows_once_and_in_each_alone(index, website):
    for number in range(6):
        add(website, f"/p{number}", f"Quince {number}", f"<p>{prose(number)}</p>")
    add(website, "/mirror", "Quince 3", f"<p>{prose(3)}</p>")
    crawl(index, ["/p0", "/p1", "/p2", "/p3"])
    index.settings["name"] = "other"
    crawl(index, ["/p1", "/p2", "/mirror", "/p4", "/p5"])

    for sort in ["relevance", "newest"]:
        query = "select title, total from sitedex.find('quince', sort => %s, max_results => %s, skip => %s)"
        everything = index.sql(query, sort, 10, 0)
        assert sorted(everything) == [(f"Quince {number}", 6) for number in range(6)]
        assert [hit.title for skip in (0, 2, 4, 6) for hit in index.sql(query, sort, 2, skip)] == [
            hit.title for hit in everything
        ]
    assert [len(ranked(index, "quince", f", site => '{site}'")) for site in ["test", "other"]] == [4, 5]
