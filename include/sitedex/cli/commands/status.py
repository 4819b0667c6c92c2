"""sitedex status"""


def status() -> None:
    """Show each site and its last crawl."""
    from rich.table import Table

    from sitedex.cli.console import plain, results, status_text
    from sitedex.cli.database import database
    from sitedex.cli.summary import duration
    from sitedex.status.summary import latest_crawls, progress

    engine = database()
    crawls = latest_crawls(engine)
    if not crawls:
        results.print("No site has been crawled yet. Try `sitedex crawl URL`.")
        return
    table = Table(box=None, pad_edge=False)
    for heading in ("Site", "Documents", "Last crawl", "Started", "Took", "Loaded", "Failed", "Queued"):
        is_text = heading in ("Site", "Last crawl", "Started")
        table.add_column(heading, justify="left" if is_text else "right", overflow="fold")
    for crawl in crawls:
        queued = sum(stage.waiting for stage in progress(engine, crawl.site)) if crawl.is_open else 0
        table.add_row(
            crawl.site,
            f"{crawl.documents:,}",
            status_text(crawl.status),
            f"{crawl.started_at.astimezone():%Y-%m-%d %H:%M}",
            duration(crawl),
            *(f"{count:,}" for count in (crawl.loaded, crawl.failed, queued)),
        )
    if not results.is_terminal:
        results.width = 1000  # A pipe has no edge to wrap at.
    results.print(table)
    for crawl in crawls:
        if crawl.message:
            results.print(f"{crawl.site}: {plain(crawl.message)}", style="red")
