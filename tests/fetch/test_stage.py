"""Whole crawls: how URLs are found, which of them become documents, and where a crawl stops."""

import gzip
from datetime import UTC, datetime

from tests.support.website import Response, article, filler, redirect

SIGN_IN = '<form><input name="user"><input type="password"></form>'


def listing(root, item, locations):
    return f"<{root}>{''.join(f'<{item}><loc>{location}</loc></{item}>' for location in locations)}</{root}>"


def test_sitemaps_and_feeds_however_they_are_named(index, website):
    index.settings |= {"sitemaps": website.url("/set.txt"), "feeds": website.url("/atom"), "exclude": "/draft"}
    website["/robots.txt"] = "SITEMAP: /index.xml\nSitemap: /missing.xml"
    website["/index.xml"] = listing("sitemapindex", "sitemap", ["/index.xml", "/moved.xml", "/cut.xml"])
    website["/moved.xml"] = redirect("/twice.xml.gz")
    packed = gzip.compress(listing("urlset", "url", ["/packed", "/draft"]).encode())
    website["/twice.xml.gz"] = Response(gzip.compress(packed), headers={"Content-Encoding": "gzip"})
    website["/cut.xml"] = listing("urlset", "url", ["/before-the-cut", "/after"])[:-20]
    website["/sitemap.xml"] = listing("urlset", "url", ["/guessed?a=1&b=2"])
    website["/set.txt"] = Response(website.url("/from-text"), content_type="text/plain")
    website["/atom"] = '<feed><entry><link href="/from-atom"/></entry></feed>'
    website["/rss"] = "<rss><channel><item><link>/from-rss</link></item></channel></rss>"
    website["/linked.xml"] = listing("urlset", "url", ["/from-linked"])
    website.add("/", links=["/linked.xml"], head='<link rel="alternate" type="application/rss+xml" href="/rss">')
    pages = "/packed /before-the-cut /guessed?a=1&b=2 /from-text /from-atom /from-rss /from-linked".split()
    for path in pages:
        website.add(path)
    assert index.crawl().status == "succeeded"
    assert index.paths == {"/", *pages}
    assert index.state("/draft") == ("skipped", "excluded")
    assert index.urls["/packed"].found_on == website.url("/moved.xml")
    assert len(website.visits_to("/index.xml")) == 1


def test_one_page_one_document(index, website):
    index.settings["exclude"] = "/basket|/sso"
    for status in (301, 302, 303, 307, 308):
        website[f"/{status}"] = redirect("/page?utm_campaign=moved", status)
    website["/page?utm_campaign=moved"] = website["/page"] = article("page")
    website.add("/refresh", head='<meta http-equiv="refresh" content="3; url=/page">')
    website.add("/reloads", head='<meta http-equiv="refresh" content="5; url=/reloads">')
    website.add("/ping", head='<meta http-equiv="refresh" content="0; url=/pong">')
    website.add("/pong", head='<meta http-equiv="refresh" content="0; url=/ping">')
    website["/to-basket"], website["/to-nothing"] = redirect("/basket"), redirect("/nothing")
    website["/staff"], website["/login"] = redirect("/login", 302), f"<title>Sign in</title>{SIGN_IN}"
    website["/partners"] = redirect("/sso/start", 302)
    website["/challenge"] = Response(article("challenge"), 403, {"cf-mitigated": "challenge"})
    website["/shell"] = '<div id="app"></div><script src="/app.js"></script>'
    website.add("/with-a-box", extra=SIGN_IN)
    website["/topic"] = (
        f"<body><div hidden>{SIGN_IN}</div><noscript><p>{filler('topic')}</p></noscript><script></script>"
    )
    website.add("/", links=[path for path in website.answers if path != "/login"] + ["/page#part", "/page?PHPSESSID=1"])
    index.crawl()
    assert index.paths == {"/", "/page", "/reloads", "/with-a-box", "/topic"}
    expected = {
        "moved": {"/301", "/308", "/to-basket"},
        "temporary_redirect": {"/302", "/303", "/307", "/refresh"},
        "redirect_loop": {"/ping", "/pong"},
        "excluded": {"/basket"},
        "not_found": {"/to-nothing"},
        "login_page": {"/staff", "/partners"},
        "bot_challenge": {"/challenge"},
        "javascript_shell": {"/shell"},
    }
    urls = index.urls
    assert {
        reason: {path for path in paths if urls[path].reason == reason} for reason, paths in expected.items()
    } == expected
    assert website.visits_to("/basket") == []


def test_soft_404s_in_their_forms(index, new_website):
    echoing, to_notice, to_home, moved_to_notice = hosts = [new_website() for _ in range(4)]
    echoing.otherwise = lambda visit: article("sorry", f"Nothing at {visit.path} (request {len(echoing.visits)}).")
    to_notice.otherwise = lambda visit: (
        article("not here") if visit.path.startswith("/sorry") else redirect(f"/sorry?path={visit.path}", 302)
    )
    to_home.otherwise, moved_to_notice.otherwise = redirect("/", 302), redirect("/sorry", 301)
    for host in hosts:
        host["/"] = article(host.origin, links=["/real", "/index.html", "/lost", "/old/lamps.html"])
        host["/real"] = article(host.url("/real"), title="What to do when a page is not found")
        host["/index.html"] = redirect("/")
    moved_to_notice["/sorry"] = article("not here either")
    index.settings["start_urls"] = [host.url() for host in hosts]
    index.crawl()
    assert index.paths == {host.url(path) for host in hosts for path in ("/", "/real")}
    for host in hosts:
        assert index.state(host.url("/index.html")) == ("redirected", "moved")
        assert {index.state(host.url(path))[1] for path in ("/lost", "/old/lamps.html")} == {"soft_404"}


def test_endless_urls_end(index, website):
    year = datetime.now(UTC).year

    def endless(visit):
        path = visit.path
        if path.startswith("/loop/"):
            return article(path, links=["more/"])
        if path.startswith("/filter?"):
            return article(path, links=[f"{path}&f{path.count('&')}=on"])
        if path.startswith("/calendar/"):
            return article(path, links=[f"/calendar/{int(path.split('/')[2]) + step}/01" for step in (-1, 1)])
        return Response("No such page", 404)

    index.settings["max_depth"] = 10
    website.otherwise = endless
    website.add("/", links=["/loop/", "/filter?all", f"/calendar/{year}/01", "/" + "long" * 600])
    assert index.crawl().status == "succeeded"
    assert {path[:30]: row.reason for path, row in index.urls.items() if row.status == "skipped"} == {
        "/loop/more/more/more/more/": "trap",
        "/filter?all&f0=on&f1=on&f2=on&": "trap",
        f"/calendar/{year + 4}/01": "trap",
        f"/calendar/{year - 10}/01": "max_depth",
        ("/" + "long" * 600)[:30]: "url_too_long",
    }


def test_a_large_catalogue_is_crawled_whole(index, website):
    shelves = [f"/shop?kind=lamp&sort=name&page={number}" for number in range(8)]
    for number, shelf in enumerate(shelves):
        items = [f"/shop/item?id={2000 + number * 50 + place}" for place in range(50)]
        website.add(shelf, links=items + shelves[number + 1 : number + 2])
        for item in items:
            website.add(item)
    website.add("/", links=shelves[:1])
    index.crawl()
    assert index.paths == set(website.answers)
    assert sum(visit.path in website.answers for visit in website.visits) == len(website.answers)


def test_shallow_pages_come_first_and_limits_have_reasons(index, website):
    index.settings |= {"concurrency": 1, "max_pages": 6, "max_bytes": 5000}
    website.add("/", links=["/a", "/b", "/large", "/film"])
    website.add("/a", links=["/a1", "/a2"])
    website.add("/b")
    website.add("/a1")
    website.add("/large", filler("large", 100))
    website["/film"] = Response(b"\0" * 9000, content_type="video/mp4")
    index.crawl()
    assert [visit.path for visit in website.visits if visit.path in website.answers][-1] == "/a1"
    assert index.paths == {"/", "/a", "/b", "/a1"}
    assert [index.state(path)[1] for path in ("/large", "/film", "/a2")] == [
        "too_large",
        "unsupported_type",
        "max_pages",
    ]
