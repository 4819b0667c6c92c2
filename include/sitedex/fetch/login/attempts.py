"""A crawl's workers log in one at a time and share a failure, so that a wrong password is sent only once."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from tenacity import Retrying, retry_if_exception, stop_after_attempt

from sitedex import urls
from sitedex.fetch.http import backoff
from sitedex.fetch.http.politeness import Politeness
from sitedex.fetch.http.tickets import LoginFailed, LoginStep, Ticket
from sitedex.reasons import Reason, Rejected
from sitedex.store.queries import Queries
from sitedex.store.state.workers import POLL_SECONDS, Worker

SQL = Queries(__file__)


class LoginAttempts:
    def __init__(self, worker: Worker, politeness: Politeness, url: str, step: LoginStep) -> None:
        self._run = worker.run
        self._key = {"crawl_id": worker.run.crawl_id, "worker_id": worker.id}
        self._politeness = politeness
        self._url = url
        self._step = step

    def log_in(self) -> Ticket:
        with self._turn():
            try:
                return self._with_retries()
            except LoginFailed as error:
                self.record_failure(str(error))
                raise

    def record_failure(self, message: str) -> None:
        with self._run.engine.begin() as connection:
            SQL.record_failure(connection, crawl_id=self._run.crawl_id, message=message)

    def _with_retries(self) -> Ticket:
        retrying = Retrying(
            retry=retry_if_exception(backoff.is_transient_error),
            stop=stop_after_attempt(self._run.site.fetch_retries + 1),
            wait=lambda state: backoff.retry_delay(self._run.site, state.attempt_number - 1),
            sleep=lambda seconds: self._politeness.pause(urls.host_of(self._url), seconds),
            reraise=True,
        )
        try:
            return retrying(self._step)
        except Rejected as rejection:
            raise unreachable(self._url, rejection) from None

    @contextmanager
    def _turn(self) -> Iterator[None]:
        while True:
            with self._run.engine.begin() as connection:
                turn = SQL.take_turn(connection, **self._key).one()
            if turn.login_failure:
                raise LoginFailed(turn.login_failure)
            if turn.is_mine:
                break
            time.sleep(POLL_SECONDS)
        try:
            yield
        finally:
            with self._run.engine.begin() as connection:
                SQL.end_turn(connection, **self._key)


def unreachable(url: str, rejection: Rejected) -> LoginFailed:
    is_status = rejection.reason is Reason.HOST_DOWN and rejection.detail
    cause = rejection.detail if is_status else rejection.reason.meaning  # Other details may quote a redirect's token.
    return LoginFailed(f"{url.partition('?')[0]} could not be reached: {cause}")
