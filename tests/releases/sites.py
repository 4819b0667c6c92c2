"""The websites in the dumps. The test server is their proxy, so no stored URL has its port."""

from io import BytesIO
from itertools import count

from PIL import ExifTags, Image

from tests.support.files import pdf_file, pdf_text
from tests.support.index import IMPATIENT
from tests.support.website import Response, redirect

ORCHARD, OFFICE, WIKI = "http://orchard.example", "http://office.example", "http://wiki.example"
SECRET = "feedface0badcafe"  # Each session id and token of the wiki begins so. The first dump has no wiki.
READER = "orchard_app"
# The office's second crawl was interrupted four times, and left each of these pages waiting for another stage.
WAITING = {"load": "/minutes", "clean": "/budget", "extract": "/leases", "fetch": "/rota"}


def settings(website, waiting=4):
    """A sites file, in which the office has so many of the waiting pages among its start URLs."""
    office_paths = ["/", *list(WAITING.values())[:waiting]]
    return {
        "defaults": IMPATIENT | {"proxy": website.origin},
        "sites": [
            {"name": "orchard", "start_urls": [f"{ORCHARD}/"], "clean": {"extra_swear_words": ["blasted"]}},
            {"name": "office", "start_urls": [OFFICE + path for path in office_paths]},
            {"name": "wiki", "start_urls": [f"{WIKI}/"]},
        ],
    }


def serve(website):
    pears = _page("Perry pears", "Perry pears ripen slowly on the north wall. The blasted wasps took 250 of them.")
    orchard = {
        "/pears": pears,
        "/pears-print": pears,
        "/de": _page("Obstgärten", "Das System der Bewässerung versorgt die alten Apfelbäume im Sommer.", "de"),
        "/fr": _page("Vergers", "Les pommiers anciens sont taillés chaque hiver par les bénévoles.", "fr"),
        "/ja": _page("果樹園", "秋になると果樹園でりんごを収穫します。", "ja"),
        "/grafting.pdf": Response(_leaflet(), content_type="application/pdf"),
        "/blossom.jpg": Response(_photo(), content_type="image/jpeg"),
        "/members": _page("Members", "The private addresses of the beekeepers are listed on this page."),
    }
    orchard["/"] = _page("The orchard", "Welcome to the orchard and its old trees.", links=[*orchard, "/lost"])
    orchard["/quince"] = _page("Quince jelly", "Simmer the quinces until they are soft, and strain them overnight.")
    office = {
        "/": _page("The office", "The salaries of the pickers are confidential, as is the price of pears."),
        "/minutes": _page("Minutes", "The committee agreed to buy a cider press before the autumn."),
        "/budget": _page("Budget", "Most of the money goes on ladders and on netting for the cherries."),
        "/leases": _page("Leases", "The lower meadow is rented from the parish until the spring."),
        "/rota": _page("Rota", "Volunteers take turns to mow between the rows on Saturdays."),
    }
    for origin, answers in [(ORCHARD, orchard), (OFFICE, office)]:
        for path, answer in answers.items():
            website[origin + path] = answer
    _serve_the_wiki(website)


def _serve_the_wiki(website):
    sessions = (f"{SECRET}{number:016}" for number in count())

    def home(_):
        session = next(sessions)
        website[f"{WIKI}/?do=revert&sectok={session}"] = _page("Reverted", f"It has been reverted {session[-1]} times.")
        website[f"{WIKI}/undo"] = redirect(f"/post?action=trash&token={session}", 302)
        return _page(
            "Wiki",
            f'Read <a href="/rules;jsessionid={session}#mowing">the mowing rules</a> before you start the mower.'
            f'<h2>Tools</h2><table><tr><th><a href="/rules?PHPSESSID={session}">Tool</a><th>Shed'
            + "<tr><td>A scythe with a long handle of ash<td>The north shed" * 40
            + "</table>",
            links=[f"/?do=revert&sectok={session}", "/undo", "/report.txt?token=signed4download"],
        )

    website[f"{WIKI}/"] = home
    website[f"{WIKI}/rules"] = _page("Rules", "Nobody mows before the orchids have flowered.")
    website[f"{WIKI}/report.txt?token=signed4download"] = Response("The hay was good.", content_type="text/plain")


def _page(title, text, language="en", links=()):
    menu = "".join(f'<a href="{link}">More</a> ' for link in links)
    return f"<!doctype html><html lang={language}><title>{title}</title><nav>{menu}</nav><main><p>{text}</p></main>"


def _leaflet():
    text = pdf_text("Bind the scion to the rootstock, and seal the cut with wax.")
    return pdf_file([text], info="/Title(Grafting)/Author(Orchard office)/Keywords(propagation)")


def _photo():
    exif, file = Image.Exif(), BytesIO()
    exif[ExifTags.Base.ImageDescription] = "Damson blossom by the gate"
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (52.0, 15.0, 0.0), 3: "W", 4: (2.0, 30.0, 0.0)}
    Image.new("RGB", (400, 300), "white").save(file, "JPEG", exif=exif)
    return file.getvalue()
