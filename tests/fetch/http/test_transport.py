"""Single requests and their redirects, against loopback servers and without a database."""

import base64
import gzip
import itertools
import socket
import threading
import time
import tracemalloc
import zlib
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress

import pytest
from requests.cookies import RequestsCookieJar

from sitedex import urls
from sitedex.config import MAX_REDIRECTS, Site
from sitedex.errors import UsageError
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.transport import Request, Transport
from sitedex.reasons import Rejected
from tests.support.proxy import TunnellingProxy
from tests.support.tls import Authority
from tests.support.website import HANG_UP, Response, redirect

LIMIT = 100_000
LOOPBACK = ["127.0.0.1/32"]
OK = b"HTTP/1.1 200 OK\r\n"


@pytest.fixture
def authority(tmp_path):
    return Authority(tmp_path)


def get(url, *, homes=None, **settings):
    """Its homes, by default the URL itself, are trusted and get the site's key."""
    homes = [url] if homes is None else homes
    access = Access(frozenset(map(urls.host_of, homes)), frozenset(map(urls.origin_of, homes)), {"X-Key": "quince"})
    with Transport(Site(name="test", **{"request_timeout": 20, **settings})) as transport:
        return Session(transport, access).get(RedirectChain(url), LIMIT)


def refusal(url, **options):
    with pytest.raises(Rejected) as caught:
        get(url, **options)
    return caught.value


@contextmanager
def raw_server(start, drip=b"", tls=None):
    """Answers one request with these bytes, and then drips for as long as anyone listens."""

    def serve():
        accepted = listener.accept()[0]
        with suppress(OSError), tls.wrap_socket(accepted, server_side=True) if tls else accepted as connection:
            connection.recv(65536)
            connection.sendall(start)
            while drip:
                connection.sendall(drip)
                time.sleep(0.02)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield f"{'https' if tls else 'http'}://127.0.0.1:{listener.getsockname()[1]}/"


DRIPS = {
    "status line": (b"HTTP/1.1 200 ", b"k"),
    "header": (OK + b"X-Long: ", b"a"),
    "interim answers": (b"", b"HTTP/1.1 100 Continue\r\n\r\n"),
    "body of a stated length": (OK + b"Content-Length: 90000\r\n\r\n", b"a"),
    "body until closed": (OK + b"Connection: close\r\n\r\n", b"a"),
    "chunks": (OK + b"Transfer-Encoding: chunked\r\n\r\n", b"1\r\na\r\n"),
    "body of an error": (b"HTTP/1.1 500 No\r\nContent-Length: 30000\r\n\r\n", b"a"),
}


@pytest.mark.parametrize("part", DRIPS)
@pytest.mark.parametrize("is_secure", [False, True])
def test_the_time_out_covers_the_whole_download(part, is_secure, authority):
    with raw_server(*DRIPS[part], tls=authority.server() if is_secure else None) as url:
        assert refusal(url, request_timeout=0.25, ca_bundle=authority.bundle).reason == "timeout"


def test_the_time_out_covers_a_dripping_handshake():
    with raw_server(b"\x16\x03\x03\x3f\x00", b"\x02") as url:
        assert refusal(url.replace("http:", "https:"), request_timeout=0.25).reason == "timeout"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (OK + b"Content-Length: 50\r\n\r\nshort", "connection_error"),
        (OK + b"Transfer-Encoding: chunked\r\n\r\n5\r\nshort\r\n", "connection_error"),
        (b"220 mail ready\r\n", "connection_error"),
        (OK + b"Content-Encoding: gzip\r\n\r\nnot packed", "damaged"),
        (b"HTTP/1.1 302 Found\r\n\r\n", "bad_redirect"),
    ],
)
def test_broken_answers(answer, reason):
    with raw_server(answer) as url:
        assert refusal(url).reason == reason


def test_early_hints_are_not_the_answer():
    with raw_server(b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n" + OK + b"\r\nthe page") as url:
        response = get(url)
    assert (response.status, response.body) == (200, b"the page")


def test_a_server_that_hangs_up(website):
    website["/"] = HANG_UP
    assert refusal(website.url()).reason == "connection_error"


@pytest.mark.parametrize(
    ("encoding", "pack"), [("identity", bytes), ("GZIP", gzip.compress), ("deflate", zlib.compress)]
)
def test_size_is_counted_after_decompression(website, encoding, pack):
    for size in (LIMIT, LIMIT + 1):
        website[f"/{size}"] = Response(pack(b"a" * size), headers={"Content-Encoding": encoding})
    assert get(website.url(f"/{LIMIT}")).body == b"a" * LIMIT
    assert not get(website.url(f"/{LIMIT + 1}")).is_whole


@pytest.mark.parametrize("encoding", ["gzip", "deflate", "gzip, gzip"])
def test_a_bomb_takes_no_more_memory_than_the_limit(website, encoding):
    bomb = bytes(30_000_000)
    for step in encoding.split(", "):
        bomb = gzip.compress(bomb) if step == "gzip" else zlib.compress(bomb)
    website["/"] = Response([bomb], headers={"Content-Encoding": encoding})

    tracemalloc.start()
    response = get(website.url())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert (len(response.body), response.is_whole) == (LIMIT, False)
    assert peak < 10_000_000


def test_endless_bytes_after_a_compressed_body_are_cut(website):
    body = itertools.chain([zlib.compress(b"short")], itertools.repeat(b"a" * 4096))
    website["/"] = Response(body, headers={"Content-Encoding": "deflate"})
    assert not get(website.url()).is_whole


def test_an_endless_chunk_header_is_refused(website):
    website["/"] = Response(itertools.repeat(b"1" * 4096), headers={"Transfer-Encoding": "chunked"})
    assert refusal(website.url()).reason == "connection_error"


def test_an_endless_body_is_cut(website):
    website["/"] = Response(itertools.repeat(b"a" * 4096))
    response = get(website.url())
    assert (len(response.body), response.is_whole) == (LIMIT, False)


@pytest.mark.parametrize("header", [b"Content-Length: 5000000000", b"Content-Type: Audio/mpeg"])
def test_a_body_that_will_be_refused_is_not_awaited(header):
    with raw_server(OK + header + b"\r\n\r\n", b"a") as url:
        response = get(url)
    assert (response.body, response.is_whole) == (b"", False)


@pytest.mark.parametrize(
    ("location", "path"),
    [
        ("é".encode().decode("latin-1"), "/%C3%A9"),
        ("caf\xe9", "/caf%E9"),
        ("two words#top", "/two%20words"),
        ("/a;jsessionid=7?utm_source=x", "/a;jsessionid=7?utm_source=x"),
    ],
)
def test_a_location_is_requested_as_the_server_spelt_it(website, location, path):
    website["/"], website[path] = redirect(location, 307), "there"
    assert get(website.url()).body == b"there"


def test_a_header_that_is_sent_twice(website):
    website["/"], website["/new"] = redirect("/new", LOCATION="/new"), "there"
    assert get(website.url()).body == b"there"


def test_redirects_that_lead_nowhere(website):
    for number in range(MAX_REDIRECTS + 1):
        website[f"/{number + 1}"] = redirect(f"/{number}")
    website["/0"] = "there"
    website["/a"], website["/b"], website["/app"] = redirect("/b"), redirect("/a"), redirect("app://open")
    assert get(website.url(f"/{MAX_REDIRECTS}")).body == b"there"
    reasons = [refusal(website.url(path)).reason for path in (f"/{MAX_REDIRECTS + 1}", "/a", "/app")]
    assert reasons == ["redirect_loop", "redirect_loop", "app_redirect"]
    assert len(website.visits_to("/a")) == 1


def test_cookies_stay_with_their_host_and_chain(website):
    website["http://a.test/"] = lambda visit: (
        "welcome" if visit.headers["Cookie"] == "pass=1" else redirect("//b.test/", 302, **{"Set-Cookie": "pass=1"})
    )
    website["http://b.test/"] = redirect("//a.test/", 302)
    for _ in range(2):
        assert get("http://a.test/", proxy=website.origin).body == b"welcome"
    assert [visit.headers["Cookie"] for visit in website.visits] == [None, None, "pass=1"] * 2


def test_a_cookie_from_the_settings_joins_those_of_the_chain(website):
    website["/"], website["/in"] = redirect("/in", 302, **{"Set-Cookie": "pass=1"}), "there"
    access = Access(frozenset([urls.host_of(website.url())]), frozenset([website.origin]), {"cookie": "member=7"})
    with Transport(Site(name="test")) as transport:
        Session(transport, access).get(RedirectChain(website.url()), LIMIT)
    assert [visit.headers["Cookie"] for visit in website.visits] == ["member=7", "member=7; pass=1"]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])
def test_the_guard_sees_through_every_name_of_an_address(website, new_website, host):
    inner = new_website()
    website["/"] = redirect(inner.url().replace("127.0.0.1", host))
    assert refusal(website.url()).reason == "private_address"
    assert inner.visits == []


def test_credentials_end_at_a_step_down_even_to_a_home(website, new_website, authority):
    secure = new_website(authority.server())
    secure["/"], website["/"], secure["/back"] = redirect(website.url()), redirect(secure.url("/back")), "there"
    get(secure.url(), homes=[secure.url(), website.url()], ca_bundle=authority.bundle)
    assert [visit.headers["X-Key"] for visit in secure.visits + website.visits] == ["quince", None, None]


def test_netrc_is_not_read(website, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login ann password quince")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    get(website.url())
    assert website.visits[0].headers["Authorization"] is None


def test_certificates_are_verified(new_website, authority):
    secure, misnamed = new_website(authority.server()), new_website(authority.server("other.test"))
    secure["/"] = "there"
    assert get(secure.url(), ca_bundle=authority.bundle).body == b"there"
    assert refusal(secure.url()).reason == "tls_error"
    assert "mismatch" in refusal(misnamed.url(), ca_bundle=authority.bundle).detail


@pytest.mark.parametrize("variable", ["REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"])
def test_the_usual_variables_name_the_authorities(website, new_website, authority, monkeypatch, variable):
    secure = new_website(authority.server())
    secure["/"] = website["/"] = "there"
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "")
    monkeypatch.setenv("CURL_CA_BUNDLE", "missing.pem")
    monkeypatch.setenv(variable, str(authority.bundle))
    assert get(secure.url()).body == b"there"

    monkeypatch.setenv(variable, "missing.pem")
    assert get(secure.url(), ca_bundle=authority.bundle).body == get(website.url()).body == b"there"
    with pytest.raises(UsageError, match=variable):
        get(secure.url())


def test_the_client_certificate_is_shown_at_home_alone(new_website, authority):
    home, other = (new_website(authority.server(wants_certificate=True)) for _ in range(2))
    home["/"], home["/away"] = "there", redirect(other.url())
    settings = {"ca_bundle": authority.bundle, "client_cert": authority.client_cert, "allowed_networks": LOOPBACK}
    assert get(home.url(), **settings).body == b"there"
    assert refusal(home.url("/away"), **settings).reason in ("tls_error", "connection_error")
    assert other.visits == []


@pytest.mark.parametrize("setting", ["ca_bundle", "client_cert"])
def test_a_bad_certificate_file_is_named(tmp_path, setting):
    (tmp_path / "bad.pem").write_text("not a certificate")
    with pytest.raises(UsageError, match=setting):
        Transport(Site(name="test", **{setting: tmp_path / "bad.pem"}))


def test_the_usual_proxy_variables(website, new_website, monkeypatch):
    proxy = new_website()
    proxy[website.url()], website["/"] = "by proxy", "directly"
    monkeypatch.setenv("http_proxy", proxy.origin)
    assert get(website.url()).body == b"by proxy"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert get(website.url()).body == b"directly"


def test_a_proxy_is_not_asked_for_a_private_literal(website, new_website):
    assert refusal(new_website().url(), homes=[], proxy=website.origin).reason == "private_address"
    assert website.visits == []


def test_https_through_a_proxy_with_a_password(new_website, authority):
    secure = new_website(authority.server("shop.test"))
    secure["/"] = "there"
    with TunnellingProxy(secure, "Basic " + base64.b64encode(b"ann:p@ss").decode()) as proxy:
        response = get("https://shop.test/", proxy=f"http://ann:p%40ss@{proxy.address}", ca_bundle=authority.bundle)
        refused = refusal("https://shop.test/", proxy=f"http://ann:wrong@{proxy.address}")
    assert response.body == b"there"
    assert {(target, headers["X-Key"]) for target, headers in proxy.requests} == {("shop.test:443", None)}
    assert secure.visits[0].headers["Proxy-Authorization"] is None
    assert (refused.reason, refused.detail) == ("connection_error", "through the proxy: HTTP 407")


def request_to(url, **fields):
    return Request(url, {}, RequestsCookieJar(), LIMIT, is_trusted=True, sends_certificate=False, **fields)


def test_a_request_may_send_a_body_and_read_that_of_an_error(website):
    website["/"] = lambda visit: Response(f"{visit.method} {visit.body.decode()}", 422)
    with Transport(Site(name="test")) as transport:
        response = transport.get(request_to(website.url(), method="POST", body=b"quince", reads_errors=True))
    assert (response.status, response.body) == (422, b"POST quince")


def test_another_thread_can_cancel_an_open_request(website):
    request, ended = request_to(website.url()), threading.Event()

    def cancel_and_hang(_):
        request.handle.is_cancelled = True
        ended.wait()
        return HANG_UP

    website["/"] = cancel_and_hang
    with Transport(Site(name="test", request_timeout=3600)) as transport, pytest.raises(CancelledError):
        transport.get(request)
    ended.set()
