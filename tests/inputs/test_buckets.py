import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from sitedex.config import Site
from sitedex.inputs.buckets import object_url
from sitedex.job import site_name_for

KEYS = st.lists(st.sampled_from([*"a/ #?%+.;&\\é水🙂\n", "%2F", "index.html"]), min_size=1).map("".join)


def bucket(start_url="s3://drive/my docs", **settings):
    return Site(name="test", start_urls=start_url, **settings).buckets[0]


@given(KEYS, st.sampled_from([None, "https://example.org/files/"]))
def test_a_keys_url_leads_back_to_the_key(path, base_url):
    docs = bucket(base_url=base_url)
    url = docs.url_of_key(f"my docs/{path}")
    assume(url)
    assert docs.key_of(url) == f"my docs/{path}"
    assert base_url or object_url(url) == url


@pytest.mark.parametrize(
    ("given_as", "url", "prefix"),
    [
        ("S3://drive", "s3://drive/", ""),
        ("gs://a.b_c/Maß #2", "gs://a.b_c/Ma%C3%9F%20%232/", "Maß #2/"),
        ("abfs://$web/why%3f/", "abfs://$web/why%3F/", "why?/"),
    ],
)
def test_a_prefix_is_a_folder_in_any_spelling(given_as, url, prefix):
    assert (bucket(given_as).url, bucket(given_as).prefix, bucket(url).url) == (url, prefix, url)


@pytest.mark.parametrize(
    "settings",
    [
        {"start_urls": "s3://reader:hunter2@drive/docs/"},
        {"start_urls": "abfs://drive/docs/?sv=1&sig=hunter2"},
        {"start_urls": ["s3://drive/", "gs://drive/"], "conn_id": "store"},
        {"start_urls": "s3://drive/", "conn_id": "store", "login": {"url": "https://example.org/login"}},
    ],
)
def test_keys_belong_in_one_stores_connection(settings):
    with pytest.raises(ValueError, match="conn_id") as error:
        Site(name="test", **settings)
    assert "hunter2" not in str(error.value)


def test_a_bucket_with_a_hosts_name_is_another_site():
    names = [site_name_for([f"{scheme}://example.org/docs/"]) for scheme in ("https", "s3", "gs")]
    assert names == ["example-org_docs", "s3-example-org_docs", "gs-example-org_docs"]
