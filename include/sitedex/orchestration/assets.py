"""Each site's index as an Airflow Asset."""

from collections.abc import Mapping
from typing import Any

from airflow.sdk import Asset, AssetAlias, get_current_context
from airflow.sdk.exceptions import AirflowSkipException

# The outlet of DAGs that learn their site only when they run. No site's name has a dot.
ANY_SITE = AssetAlias("sitedex.any.site")


def site_asset(site: str) -> Asset:
    return Asset(f"sitedex.{site}")


def announce(outlet: Asset | AssetAlias, result: Mapping[str, Any] | None) -> None:
    """Skips the task if nothing has changed, because Airflow updates the outlets of any task that succeeds."""
    from sitedex.orchestration import runtime

    if not result or result["status"] == "running":
        raise AirflowSkipException("the crawl has not ended")
    # Without Airflow, `--direct`, `remove` and `rename` may have changed the index since the last event.
    if not (runtime.claim_changes(result["crawl_id"]) or result["loaded"] or result["removed"]):
        raise AirflowSkipException("the index has not changed")
    event = get_current_context()["outlet_events"][outlet]
    if isinstance(outlet, AssetAlias):
        event.add(site_asset(result["site"]), extra=dict(result))
    else:
        event.extra = dict(result)
