import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex.config import MAX_LINKS_ON_A_PAGE
from sitedex.fetch.scan.page import scan_page
from sitedex.fetch.scan.results import ScanOptions
from tests.support.website import article, filler

HOME = "https://example.org"
SIGN_IN = '<form><label>Name <input name="user"></label><label>Password <input type="PASSWORD"></label></form>'
HIDDEN_SIGN_IN = f'<div style="display: none;">{SIGN_IN}</div>'
NEWSLETTER = '<form><input type="email"><button>Subscribe</button></form>'
SCRIPT = '<script src="/bundle.js"></script>'
SRCSET_GAPS = [", ", " 2x,", " 640w , ", ",\n"]
SHORT = filler("short", 2)


def scan(html, path="/dir/page", *, encoding="utf-8", refresh=None, wants_assets=False):
    options = ScanOptions(HOME + path, f"text/html; charset={encoding}", refresh, "sitedex", wants_assets)
    return scan_page(html.encode(encoding), options)


def paths(html, **options):
    return [link.url.removeprefix(HOME) for link in scan(html, **options).links]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<A HREF=a>1</A><map><area href='/b'></map><iframe src=c></iframe>", ["/dir/a", "/b", "/dir/c"]),
        ('<frameset><frame src="menu"><frame src="body"></frameset>', ["/dir/menu", "/dir/body"]),
        ('<base target="_top"><base href="../v2/"><a href="a">', ["/v2/a"]),
        ('<svg><a xlink:href="a"/><a href="b" xlink:href="c"/></svg>', ["/dir/a", "/dir/b"]),
        ('<base href="mailto:x"><a href="a">', ["/dir/a"]),
        ('<a href="a#1"></a><a href=" a?utm_term=x "></a><a href="#top"></a><a href="page">', ["/dir/a"]),
        ('<a href="a?x=1&copy=2&amp;y">', ["/dir/a?x=1&copy=2&y"]),
        ('<!-- <a href="a"> --><script>"<a href=b>"</script><a href="tel:1"></a><img src="c">', []),
        ('<body><noscript><a href="plain">No JavaScript?</a></noscript>', ["/dir/plain"]),
        ('<object data="a.pdf"><embed src="b.pdf" href="c"></object><object data="">', ["/dir/a.pdf", "/dir/b.pdf"]),
        ('<link rel="NEXT" href="a"><link rel="prev" href="b"><link rel="icon" href="c">', ["/dir/a", "/dir/b"]),
        ('<link rel="alternate" hreflang="de" href="/de/"><link rel="alternate" href="/print">', ["/de/"]),
        ('<link rel="alternate" hreflang="de" type="application/rss+xml" href="/de/comments">', []),
    ],
)
def test_links(html, expected):
    assert paths(html) == expected


def test_a_drawing_has_links_and_images_also_on_a_login_notice():
    found = scan('<title>Log in</title><svg><a xlink:href="/login"/><image xlink:href="/a.png"/>', wants_assets=True)
    assert [(link.url.removeprefix(HOME), link.is_asset) for link in found.links] == [
        ("/login", False),
        ("/a.png", True),
    ]
    assert (found.bad_hrefs, found.block_reason) == ({}, "login_page")


def test_a_link_to_its_authors_disk_leads_nowhere():
    html = '<a href="FILE:///C:/a.doc">Minutes</a><img src="file:///b.png" alt="Logo"><a href="mailto:a@b.c">Mail</a>'
    assert scan(html, wants_assets=True).bad_hrefs == {"FILE:///C:/a.doc": "Minutes", "file:///b.png": "Logo"}


@pytest.mark.parametrize(
    ("html", "verdict"),
    [
        ("<title>Oops! 404 - Page not found</title>", "YES"),
        ("<title>Mühle</title><h1>Seite nicht gefunden</h1>", "YES"),
        (f"<title>404 Not Found | Statuses</title><p>{filler('long', 20)}", "MAYBE"),
        ("<title>Room 404</title>", "MAYBE"),
        ("<title>Why is my page not found?</title>", "MAYBE"),
        (f"<title>Notes</title><p>{filler('long', 20)} The key was not found.", "NO"),
        ("<title>Mill</title><p>Welcome.", "NO"),
    ],
)
def test_only_a_short_page_whose_headline_says_so_is_surely_not_found(html, verdict):
    options = ScanOptions(f"{HOME}/a", "text/html; charset=utf-8", None, "sitedex", False, is_a_check=True)
    assert scan_page(f"{html}<a href=/>Home</a>{SCRIPT}".encode(), options).not_found.name == verdict


def test_a_link_element_marks_the_next_page_and_leaves_it_the_anchors_text():
    html = (
        '<link rel="next" href="a" title="Onward"><a href="a">Pears</a><object data="b" title="Plums">No PDF</object>'
    )
    found = [(link.text, link.is_next, link.is_asset) for link in scan(html, wants_assets=True).links]
    assert found == [("Pears", True, False), ("Plums", False, False)]


def test_a_link_header_names_the_next_page_and_translations():
    header = '<a>; rel="next", </de/>; rel=alternate; hreflang="de", </app.js>; rel=preload, nonsense'
    options = ScanOptions(f"{HOME}/", "text/html", None, "sitedex", False, header)
    found = [(link.url, link.text, link.is_next) for link in scan_page(b'<a href="a">More</a>', options).links]
    assert found == [(f"{HOME}/a", "More", True), (f"{HOME}/de/", "", False)]


@pytest.mark.parametrize(
    ("encoding", "href", "expected"),
    [
        ("windows-1252", "/café?q=café#é", "/caf%C3%A9?q=caf%E9"),
        ("iso-8859-1", "/?q=&euro;&amp;r=%C3%A9", "/?q=%80&r=%C3%A9"),
        ("windows-1252", "/?q=&#1078;", "/?q=%26%231078%3B"),
        ("windows-1251", "/?q=жук", "/?q=%E6%F3%EA"),
        ("shift_jis", "/?q=表テ", "/?q=%95%5C%83e"),
        ("utf-16", "/?q=é", "/?q=%C3%A9"),
        ("utf-8", "/?q=é", "/?q=%C3%A9"),
    ],
)
def test_a_query_has_the_encoding_of_its_page(encoding, href, expected):
    head = f'<link rel="canonical" href="{href}"><meta http-equiv="refresh" content="0; url={href}">'
    found = scan(f'{head}<a href="{href}">', encoding=encoding)
    assert {found.links[0].url, found.canonical_url, found.refresh.url} == {HOME + expected}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1251"])
def test_a_path_is_escaped_as_utf8_whatever_the_encoding_of_its_page(encoding):
    assert paths('<a href="/я">', encoding=encoding) == ["/%D1%8F"]


def test_assets_on_request():
    html = """<img src="/a" srcset="/b,1 1x,/c 2x, /d">
        <link rel="StyleSheet" href="/e"><link rel="shortcut icon" href="/f">
        <picture><source srcset="/g, data:image/png;base64,AAAA 2x"></picture><audio src="/h"></audio>
        <video src="/i" poster="/j"><source src="/k"><track src="/l"></video><link rel="preconnect" href="/no">"""
    assert sorted(paths(html, wants_assets=True)) == ["/a", "/b,1", *(f"/{name}" for name in "cdefghijkl")]
    assert paths(html) == []


@given(st.lists(st.tuples(st.from_regex(r"/[a-z]([a-z,]*[a-z])?", fullmatch=True), st.sampled_from(SRCSET_GAPS))))
def test_every_url_of_a_srcset_is_found(candidates):
    srcset = "".join(url + gap for url, gap in candidates)
    assert set(paths(f'<img srcset="{srcset}">', wants_assets=True)) == {url for url, _ in candidates}


def test_viewstate_is_counted_in_all_its_fields():
    names = ["", *range(1, 30), "FIELDCOUNT", "GENERATOR"]
    assert (
        scan("".join(f'<input name="__VIEWSTATE{name}" value="{"A" * 1000}">' for name in names)).viewstate_bytes
        == 30_000
    )


def test_one_plain_link_outweighs_nofollow():
    links = scan('<a href=a rel="ugc NoFollow">A</a><a href=b rel=nofollow></a><a href=b><img alt="B"></a>').links
    assert [(link.text, link.is_nofollow) for link in links] == [("A", True), ("B", False)]


def test_the_limit_on_links():
    assert len(paths("".join(f"<a href={n}></a>" for n in range(MAX_LINKS_ON_A_PAGE + 5)))) == MAX_LINKS_ON_A_PAGE


def test_feeds():
    html = (
        '<link rel="Alternate" type="application/RSS+xml" href="/rss"><link rel=alternate type="application/rss+xml">'
        '<link rel=alternate type="application/atom+xml" href="atom"><link rel=edit type="application/atom+xml" href=e>'
    )
    assert scan(html).feeds == [f"{HOME}/rss", f"{HOME}/dir/atom"]


def test_meta_robots_for_everyone_and_for_this_crawler():
    html = '<meta name=otherbot content=none><meta content=NOFOLLOW name=SiteDex><meta name="robots" content=noarchive>'
    assert scan(html).directives == {"nofollow", "noarchive"}


@pytest.mark.parametrize("content", ["0;url=/new", "0; URL = '/new'", " 0 , /new", "0.0;/new", "0\nurl=../new#top"])
def test_refresh_in_a_tag_or_a_header(content):
    for found in scan(f'<meta http-equiv="REFRESH" content="{content}">'), scan("<p>", refresh=content):
        assert (found.refresh.url, found.refresh.is_instant) == (f"{HOME}/new", True)


@pytest.mark.parametrize("content", ["5", "0;url=", "0; ", "900;url=/expired", "0;url=javascript:go()", "soon"])
def test_refreshes_that_are_no_redirect(content):
    assert scan(f'<meta http-equiv="refresh" content="{content}">').refresh is None


def test_a_refresh_for_browsers_without_scripts_is_ignored():
    assert scan(article("a", head='<noscript><meta http-equiv=refresh content="0;/nojs"></noscript>')).refresh is None


@pytest.mark.parametrize(
    ("block_reason", "html"),
    [
        ("login_page", f"<title>Intranet</title>{SIGN_IN}"),
        ("login_page", f"<title>Log In ‹ Notes</title><p>{SHORT}</p>{SIGN_IN}<footer>{filler('legal', 20)}</footer>"),
        ("login_page", f"<h1>Anmeldung</h1><p>{SHORT}</p>{SIGN_IN}"),
        ("login_page", f"<title>Sign in</title>{HIDDEN_SIGN_IN}"),
        ("login_page", '<title>Sign in to your account</title><input type="email"><button>Next</button>'),
        ("bot_challenge", f"<title>Just a moment...</title>{SCRIPT}"),
        ("bot_challenge", "<p>Please confirm that\n   you are <b>human</b>.</p>"),
        ("bot_challenge", "<h1>Making sure you’re not a bot</h1>"),
        ("bot_challenge", '<h1>Access Denied</h1>You don\'t have permission to access "/a" on this server.'),
        ("bot_challenge", "<title>Access denied | Shop</title><p>The owner has banned this network. Ray ID: 8a1f"),
        ("bot_challenge", '<h1>Security check</h1><p>Tick the box below and we will let you in.<p class="h-captcha">'),
        ("maintenance_page", "<title>Shop</title><h1>Service Temporarily Unavailable</h1>"),
        ("maintenance_page", "<p>Briefly unavailable for scheduled maintenance. Check back in a minute."),
        ("maintenance_page", "<h1>Acme</h1><p>Acme is undergoing maintenance. Please try again in an hour."),
        ("maintenance_page", "<title>Maintenance mode</title><p>Sorry, we are moving a few things around today."),
        ("maintenance_page", "<p>Unsere Webseite ist wegen Wartungsarbeiten nicht erreichbar."),
        ("maintenance_page", "<h1>Hang on</h1><p>We’ll be back soon!"),
        ("maintenance_page", "<h1>We are down for scheduled\nmaintenance</h1>"),
        ("javascript_shell", f'<body><noscript>This app needs JavaScript.</noscript><div id="root"></div>{SCRIPT}'),
        ("javascript_shell", f'<nav><a href="/a">Shop</a></nav><app-root>Loading…</app-root>{SCRIPT}'),
        ("javascript_shell", f'<title>Board</title><div class="mount"></div>{SCRIPT}'),
        ("javascript_shell", f"<title>A topic</title><form hidden><input type=password></form>{SCRIPT}"),
    ],
)
def test_block_pages(block_reason, html):
    assert scan(html).block_reason == block_reason


CONTENT = {
    "an article with a sign-in box": article("a", extra=SIGN_IN),
    "a short note with a sign-in box": f"<p>{SHORT}</p>{SIGN_IN}",
    "one line with a sign-in box in the header": f"<header>{SIGN_IN}</header><p>Open on Sundays.</p>",
    "one line with a hidden sign-in box": f"<p>Open on Sundays.</p>{HIDDEN_SIGN_IN}",
    "a guide to signing in": f"<title>How to sign in</title><p>{filler('guide', 12)}</p>{SIGN_IN}",
    "a title that begins like one": f"<title>Sign installation</title><p>{SHORT}</p>{NEWSLETTER}",
    "a short note in Chinese with a sign-in box": f"<p>{'图书馆周末照常开放，欢迎读者前来借阅。' * 6}</p>{SIGN_IN}",
    "a forum topic inside noscript": f"<body>{HIDDEN_SIGN_IN}<noscript><p>{SHORT}</p></noscript>{SCRIPT}",
    "a forum topic on JavaScript": f"<body><noscript><p>JavaScript: {filler('topic')}</p></noscript>{SCRIPT}",
    "an article on challenges": article("a", "Sites ask you to verify you are human.", title="Captcha"),
    "help on an error": "<h1>Access denied</h1><p>Only owners can open the billing tab. Ask one to invite you.",
    "help on a captcha": "<h1>Captcha</h1><p>Add a captcha to any form from the Fields menu, under Spam.",
    "help that quotes a challenge": "<h1>Stuck</h1><p>Clear your cookies to get past “Verify you are human”.",
    "help on being blocked": "<h1>Access denied</h1><p>If your IP address has changed, add the new one to the list.",
    "help on maintenance mode": "<h1>Maintenance mode</h1><p>Turn on maintenance mode in Settings before an upgrade.",
    "help on an outage": "<h1>Error 503</h1><p>When the server is down for maintenance, uploads wait in a queue.",
    "a sold-out size": "<h1>Wool socks</h1><p>Sorry, size 44 is temporarily unavailable. It will be back soon.",
    "news of a lift": "<h1>North lift</h1><p>The north lift is closed for maintenance until Friday. Use the stairs.",
    "a contact form": "<h1>Write to us</h1><textarea></textarea><p>Prove you are human</p>",
    "an article on maintenance": article("a", "The bridge is closed for maintenance."),
    "a page rendered on the server": f'<div id="root"><p>Open on Sundays.</p></div>{SCRIPT}',
    "an article with an empty widget": article("a", extra=f'<div id="app"></div>{SCRIPT}'),
    "a frameset": f'{SCRIPT}<frameset><frame src="a"></frameset>',
}


@pytest.mark.parametrize("kind", CONTENT)
def test_content_is_no_block_page(kind):
    assert scan(CONTENT[kind]).block_reason is None


def test_the_address_tells_a_login_page_only_together_with_a_password_field():
    assert scan(f"<p>{SHORT}</p>{SIGN_IN}", "/user/login.php").block_reason == "login_page"
    assert scan(f"<p>{SHORT}</p>{SIGN_IN}", "/news?from=login").block_reason is None
    assert scan(f"<p>{SHORT}</p>{NEWSLETTER}", "/docs/auth/tokens").block_reason is None


@pytest.mark.parametrize("notice", ["Nothing at {path}.", "No page is named “{name}”.", "Sorry. Request {number}"])
def test_a_notice_is_alike_whatever_it_echoes(notice):
    made_up = scan(notice.format(path="/0f3a", name="0f3a", number=1), "/0f3a").fingerprints[0]
    assert made_up in scan(notice.format(path="/old/lamps", name="lamps", number=2), "/old/lamps").fingerprints


def test_pages_of_one_template_are_not_alike():
    template = f"<nav>{filler('menu', 30)}</nav><p>{{}}</p>"
    assert not {*scan(template.format("Not found")).fingerprints} & {*scan(template.format("Brass lamp")).fingerprints}
