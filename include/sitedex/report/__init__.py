"""The end of a run: applies removals under the brake and gives the crawl its verdict."""
