"""The marks that extract writes, as the analyser reads them."""


def test_a_marked_word_is_found_and_a_power_is_no_other_number(index, website):
    html = (
        "marsh<sup>12</sup> heron<sup>a</sup> curlew<sup><a href=#n>3</a></sup> Tidewatch<sup>TM</sup> "
        "<del>samovar</del> CO<sub>2</sub> 10<sup>6</sup>"
    )
    website.add("/", html)
    index.crawl()
    queries = ["marsh", "heron", "curlew", "tidewatch", "samovar", "CO2", "10⁶", "106"]
    count = "select count(*) from sitedex.find(%s, correct => false)"
    assert [query for query in queries if not index.sql(count, query)[0][0]] == ["106"]
