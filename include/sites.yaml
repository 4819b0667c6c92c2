# The sites to crawl. Each becomes the Airflow DAG sitedex_site_<name>.
# docs/settings.md describes every key.

# Every site inherits these.
defaults:
  delay: 0.25        # Least seconds between two requests to one host.
  concurrency: 4     # Most requests to one host at once.

sites:
  - name: example
    start_urls:
      - https://example.org/   # The crawl stays inside this folder.
    # schedule: "0 3 * * *"    # Without one, the DAG runs when it is triggered.
    # exclude: ['\?print=', '/archive/']
    # extract:
    #   remove_selectors: [.cookie-banner]
    # clean:
    #   numbers: false         # Keep numbers in clean_text.
    #   keep_words: [who]
