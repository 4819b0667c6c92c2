from sitedex.admin.takedown import TakenDown, allow_urls, remove_urls
from sitedex.cli.views.takedowns import show_allowed, show_removed

URL = "https://shop.test/a"


def test_each_line_says_whether_a_document_went_and_why(capsys):
    twin, copy = "http://www.shop.test/a", "https://shop.test/b"
    show_removed([URL], [TakenDown("shop", twin, True), TakenDown("shop", copy, False)])
    assert " ".join(capsys.readouterr().out.split()) == (
        f"Removed {twin} from site shop. It differs from a given URL only in http, https or www. "
        f"{copy} had no document in site shop, and will stay out. It has the same text as a given URL. "
        f"{URL} is not in the index, and will stay out."
    )


def test_allowing_in_one_site_what_was_removed_from_all_says_that_it_stays_out(engine, capsys):
    remove_urls(engine, [URL], None)
    for site, expected in [("shop", "stays out"), (None, "may be indexed again"), (None, "had not been removed")]:
        show_allowed(engine, [URL], allow_urls(engine, [URL], site))
        assert expected in capsys.readouterr().out
