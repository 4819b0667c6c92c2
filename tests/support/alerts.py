"""A failure callback, as a user would write one."""

import logging


def tell(context):
    logging.getLogger("sitedex.alerts").error("alert from %s: %s", context["ti"].task_id, context["exception"])
