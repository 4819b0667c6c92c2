"""What an administrator does outside a crawl: takedowns, renames, grants and maintenance."""
