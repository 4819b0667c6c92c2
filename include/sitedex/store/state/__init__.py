"""A crawl's state: its runs, its frontier, its workers' leases, and each URL's content and lineage."""
