from html import escape, unescape
from urllib.parse import quote

from hypothesis import given
from hypothesis import strategies as st

from sitedex import urls
from sitedex.actions import is_action_url
from sitedex.fetch.secret_values import without_values

secrets = st.text("abAB019+/=", min_size=4).map("s3cret{}".format)
pairs = st.lists(st.sampled_from(["p=4", "lang=de", "x"]), max_size=2)


def url_with(*pairs):
    return f"https://example.org/a?{'&'.join(pairs)}".removesuffix("?")


@given(secrets, pairs, pairs)
def test_a_session_id_goes_and_the_other_pairs_stay(secret, before, after):
    url = url_with(*before, f"s={quote(secret, safe='')}", *after)
    assert unescape(without_values(escape(url), [secret])) == without_values(url, [secret]) == url_with(*before, *after)
    assert "s3cret" not in without_values(url_with(f"next={quote(url, safe='')}"), [secret])


@given(secrets, st.sampled_from(["sk", "token"]), pairs)
def test_a_token_goes_and_its_url_is_still_an_action(secret, key, others):
    stored = urls.normalise(without_values(url_with(f"{key}={quote(secret, safe='')}", *others), [], [secret]))
    assert is_action_url(stored)
    assert "s3cret" not in stored
