"""A 401 or 403 may be a bot filter's, or the owner's."""

import itertools

from tests.support.website import Response, filler

CHALLENGES = [
    "<title>Just a moment...</title><script></script>",
    "<title>Un instant…</title><script>window._cf_chl_opt = {}</script>",
    '<p>Bitte lösen Sie die Aufgabe.<div class="g-recaptcha"></div>',
    "<h1>Access Denied</h1>You don't have permission to access this server.<p>Reference #18.2d",
    "<title>Request Rejected</title>Ask your administrator. Your support ID is: 4096",
    f"<h1>Sorry</h1><p>We have seen unusual traffic from your network. {filler('advice', 4)}",
]
REFUSALS = [
    "",
    "<title>403 Forbidden</title><h1>Forbidden</h1><p>You don't have permission to access this resource.",
    "<title>Access denied | Club</title><p>You are not authorized to access this page.",
    '<h1>Members only</h1><input type="password"><div class="g-recaptcha"></div>',
    '<div id="app"></div><script src="/app.js"></script>',
]


def test_a_challenge_is_known_by_its_body_of_which_only_the_start_is_read(index, website):
    endless = itertools.chain([CHALLENGES[0].encode()], itertools.repeat(b" " * 65536))
    bodies = [*CHALLENGES, endless, *REFUSALS]
    paths = website.fill(len(bodies))
    for path, body, status in zip(paths, bodies, itertools.cycle([403, 401])):
        website[path] = Response(body, status)
    website["/robots.txt"] = Response("User-agent: *\nDisallow: /", 403)

    index.crawl()

    expected = ["bot_challenge"] * (len(CHALLENGES) + 1) + ["http_error"] * len(REFUSALS)
    assert [index.state(path)[1] for path in paths] == expected
