"""The quick reading of a download that the crawl loop needs. It runs in a parser process."""
