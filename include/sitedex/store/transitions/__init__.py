"""Every statement that writes a row of `sitedex.page`. docs/architecture.md draws the states and transitions.

A page's state is its `stage` (the work that it waits for), its `worker_id` (who has claimed that work), and its
`status` and `reason` (the latest result). Except to claim pages, a caller must hold the lock on the site's row.
"""

from pathlib import Path

from sitedex.store.queries import Queries

_FOLDER = Path(__file__).parent

queueing = Queries(_FOLDER / "queueing.sql")  # URLs enter and leave the queue for fetch.
leasing = Queries(_FOLDER / "leasing.sql")  # Workers claim pages and give them back.
progress = Queries(_FOLDER / "progress.sql")  # A stage records its result and passes the page on.
folding = Queries(_FOLDER / "folding.sql")  # Pages become duplicates, or are compared again.
redoing = Queries(_FOLDER / "redoing.sql")  # A stored result is out of date, so a stage must run again.
removal = Queries(_FOLDER / "removal.sql")  # Pages leave the index.
provenance = Queries(_FOLDER / "provenance.sql")  # How a page was found. These leave its state as it is.
