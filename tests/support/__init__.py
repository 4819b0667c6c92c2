"""What tests share: a scripted website, and a way to crawl it and read the result."""
