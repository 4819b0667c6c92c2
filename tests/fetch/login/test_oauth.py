import json
import logging
import time
from base64 import b64decode
from types import SimpleNamespace

import pytest

from sitedex.config import Site
from sitedex.fetch.trial import Trial
from sitedex.inputs.logins import Login
from sitedex.reasons import Rejected
from tests.support.intranet import Intranet
from tests.support.website import Response, redirect

CLIENT = Login("portal", user="app:1", password="quince +/é")


def as_json(status=200, **fields):
    return Response(json.dumps(fields), status, content_type="application/json")


def keeper_of(website, **login):
    login["token_url"] = website.url("/token")
    return Trial(Site(name="a", start_urls=[website.url()], conn_id="portal", login=login), lambda _: CLIENT).keeper


def test_a_token_is_renewed_before_it_expires(website, monkeypatch):
    website["/token"] = lambda _: as_json(access_token=f"t{len(website.visits)}", token_type="Bearer", expires_in="100")
    keeper = keeper_of(website, scope="pages.read files.read", fields={"audience": "wiki"})
    sent = [keeper.ticket().headers["Authorization"]]
    for age in 50, 90:
        later = time.monotonic() + age
        monkeypatch.setattr("sitedex.fetch.http.tickets.time", SimpleNamespace(monotonic=lambda later=later: later))
        sent.append(keeper.ticket().headers["Authorization"])

    assert sent == ["Bearer t1", "Bearer t1", "Bearer t2"]
    request = website.visits[0]
    assert request.body == b"grant_type=client_credentials&audience=wiki&scope=pages.read+files.read"
    assert b64decode(request.headers["Authorization"].removeprefix("Basic ")) == b"app%3A1:quince+%2B%2F%C3%A9"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (as_json(401, error="invalid_client", error_description="quince is wrong"), "HTTP 401, invalid_client"),
        ("<p>quince", "not JSON"),
        (as_json(access_token="quince\r\nX: y"), "not JSON with an access_token"),
        (as_json(access_token="quince", token_type="mac"), "not a bearer token"),
        (redirect("/in?code=quince", 302), "redirects"),
    ],
)
def test_a_refusal_is_final_and_tells_no_secret(website, answer, cause):
    website["/token"] = answer
    keeper = keeper_of(website)
    for _ in range(2):
        with pytest.raises(Rejected):
            keeper.ticket()
    assert (cause in keeper.failure, "quince" in keeper.failure, len(website.visits)) == (True, False, 1)


def test_a_crawl_outlasts_a_busy_provider_and_revoked_tokens(index, new_website, caplog):
    caplog.set_level(logging.DEBUG)
    intranet, provider = Intranet(index, pages=8), new_website()
    intranet.session_length, intranet.to_strangers = 6, Response(status=401)
    provider["/token"] = lambda _: (
        as_json(access_token=intranet.new_session()) if len(provider.visits) > 1 else Response(status=502)
    )
    index.settings["login"] = {"token_url": provider.url("/token")}

    index.crawl()

    assert index.paths == {"/", *intranet.paths}
    assert {visit.headers["Authorization"].split()[0] for visit in index.website.visits} == {"Bearer"}
    assert "quince" not in index.everything_stored() + caplog.text
