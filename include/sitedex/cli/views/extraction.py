"""What `sitedex preview` shows."""

import os
from collections.abc import Iterable

import msgspec
from rich.table import Table

from sitedex import urls
from sitedex.cli.console import counted, plain, results
from sitedex.config import Site
from sitedex.inputs.buckets import names_a_store
from sitedex.inputs.folders import looks_local
from sitedex.job import checked_urls, known_form_of
from sitedex.preview import Preview

_MAX_LINKS_SHOWN = 20


def checked_url(text: str, sites: Iterable[Site]) -> str:
    """A file in a folder that has a `base_url` gets its public address, as in a crawl."""
    if not (names_a_store(text) or looks_local(text) or os.path.lexists(text)):
        return urls.without_route(checked_urls([text])[0]) + urls.route_of(text)
    url = known_form_of(text)
    for folder in (folder for site in sites for folder in site.folders):
        if public_url := folder.url_of(url):
            return public_url
    return url


def show_text(preview: Preview, site: Site, *, is_configured: bool) -> None:
    table = Table(box=None, pad_edge=False, show_header=False)
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for label, value in _facts(preview, site, is_configured).items():
        if value:
            table.add_row(label, plain(value))
    results.print(table)
    for section in preview.sections:
        place = "  ".join(filter(None, [" › ".join(section.section), section.anchor and f"#{section.anchor}"]))
        results.print(f"\n── {plain(place)}".rstrip(), style="cyan")
        results.print("\n".join(map(plain, section.markdown.expandtabs(4).split("\n"))))
    if preview.links:
        results.print(f"\n── {counted(len(preview.links), 'link')}", style="cyan")
    for link in preview.links[:_MAX_LINKS_SHOWN]:
        results.print(plain(link.url + (f"  (not followed: {link.reason})" if link.reason else "")))
    if len(preview.links) > _MAX_LINKS_SHOWN:
        results.print("… --format json lists them all.")


def _facts(preview: Preview, site: Site, is_configured: bool) -> dict[str, str | None]:
    reason = preview.reason
    outcome = reason and f"{reason}: {reason.explain(preview.http_status, preview.detail)}"
    facts: dict[str, str | None] = {
        "URL": preview.url,
        "Settings": f"those of site {site.name}" if is_configured else "the defaults",
        "Not indexed" if reason else "Note": outcome or preview.detail,
        "Type": preview.file_type,
        "Title": preview.title,
        "Description": preview.description,
        "Keywords": ", ".join(preview.keywords),
        "Author": preview.author,
        "Published": f"{preview.published_at:%Y-%m-%d}" if preview.published_at else None,
        "Language": preview.language,
    }
    # A field that found nothing is shown too, since that is what someone who tries a selector must see.
    fields = dict.fromkeys(site.extract.fields if preview.file_type else ()) | preview.fields
    for name, value in fields.items():
        facts[f"Field {name}"] = msgspec.json.encode(value).decode() if value else "(no value)"
    return facts
