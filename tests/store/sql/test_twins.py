from itertools import product

from sitedex import urls

HOSTS = ["shop.test", "www.shop.test", "shop.test:8080", "www.shop.test:8080", "wwwshop.test", "a.www.shop.test"]
PATHS = ["/", "/www.", "/?to=http://www.shop.test/", "/?to=https://shop.test/"]


def test_sql_lists_the_urls_to_which_python_gives_one_key(index):
    every_url = ["".join(parts) for parts in product(urls.WEB_SCHEMES, HOSTS, PATHS)]
    for url, twins in index.sql("select url, sitedex.twin_urls(url) from unnest(%s::text[]) as url", every_url):
        assert len(twins) == 4
        assert {other for other in every_url if urls.twin_key(other) == urls.twin_key(url)} == {*twins} & {*every_url}
        assert {urls.twin_key(twin) for twin in twins} == {urls.twin_key(url)}
