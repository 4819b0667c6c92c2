"""A service with OpenAI's embeddings API."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec
import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from sitedex.config import MAX_RETRY_DELAY, EmbeddingSettings
from sitedex.index.embedders.base import EmbeddingError, Vector
from sitedex.inputs.logins import Login
from sitedex.text.encoding import one_line

# OpenAI takes 8,192 tokens in a text and 300,000 in a request, and a token is at least one byte.
_MAX_TEXT_BYTES = 8000
_TEXTS_IN_A_REQUEST = 32
_SHORT_TEXT = 100
_REFUSALS = {HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY}
_TRANSIENT = {HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS, *range(500, 600)}
_OUT_OF_CREDIT = "insufficient_quota"  # It comes with status 429, but waiting does not help.


class Patience(NamedTuple):
    timeout: float
    retries: int = 0
    retry_delay: float = 0


class _Embedding(msgspec.Struct):
    index: int
    embedding: Vector


class _Embeddings(msgspec.Struct):
    data: list[_Embedding]


class _Refused(EmbeddingError):
    """The service found fault with the request, which may be because of one text."""


class EmbeddingService:
    def __init__(self, settings: EmbeddingSettings, login: Login | None, patience: Patience) -> None:
        address = urlsplit(settings.url or "")
        self.version = address._replace(
            path=address.path.rstrip("/").removesuffix("/embeddings") + "/embeddings"
        ).geturl()
        self._name = f"the embedding service at {address.netloc}"
        self._options: dict[str, object] = {"model": settings.model, "encoding_format": "float"}
        if settings.dimensions:
            self._options["dimensions"] = settings.dimensions
        self._login = login
        self._headers = login.headers() if login else {}
        self._patience = patience
        self._session = requests.Session()
        self._session.auth = lambda request: request  # Else an entry in .netrc would replace the Connection's key.

    def embed(self, texts: Sequence[str]) -> list[Vector | None]:
        bounded = [text.encode()[:_MAX_TEXT_BYTES].decode(errors="ignore") for text in texts]
        starts = range(0, len(bounded), _TEXTS_IN_A_REQUEST)
        return [each for start in starts for each in self._embed_batch(bounded[start : start + _TEXTS_IN_A_REQUEST])]

    def _embed_batch(self, texts: list[str]) -> list[Vector | None]:
        """Other services have lower limits than OpenAI. So a refused batch is halved, and then a refused text."""
        try:
            return [*self._vectors(texts)]
        except _Refused:
            self._vectors(["test"])  # If this fails too, the texts are not at fault.
        if len(texts) > 1:
            return self._embed_batch(texts[: len(texts) // 2]) + self._embed_batch(texts[len(texts) // 2 :])
        return self._embed_batch([texts[0][: len(texts[0]) // 2]]) if len(texts[0]) > _SHORT_TEXT else [None]

    def _vectors(self, texts: list[str]) -> list[Vector]:
        try:
            data = msgspec.json.decode(self._post(texts), type=_Embeddings).data
        except msgspec.DecodeError as error:
            raise EmbeddingError(f"{self._name} did not answer with embeddings ({error}): check its url") from None
        data.sort(key=lambda each: each.index)
        if [each.index for each in data] != list(range(len(texts))):
            raise EmbeddingError(f"{self._name} gave {len(data)} vectors for {len(texts)} texts", is_transient=True)
        norms = [math.hypot(*each.embedding) for each in data]
        if not all(0 < norm < math.inf for norm in norms):
            raise EmbeddingError(f"{self._name} gave an empty vector", is_transient=True)
        return [[number / norm for number in each.embedding] for each, norm in zip(data, norms, strict=True)]

    def _post(self, texts: list[str]) -> bytes:
        attempt = 0
        while True:
            wait = self._patience.retry_delay * 2**attempt
            try:
                response = self._session.post(
                    self.version,
                    json=self._options | {"input": texts},
                    headers=self._headers,
                    timeout=self._patience.timeout,
                    allow_redirects=False,
                )
            except requests.RequestException as error:
                failure = EmbeddingError(f"{self._name} gave no answer ({type(error).__name__})", is_transient=True)
            else:
                if response.status_code == HTTPStatus.OK:
                    return response.content
                failure = self._failure(response)
                with suppress(InvalidHeader):
                    wait = max(wait, Retry().parse_retry_after(response.headers.get("Retry-After", "0")))
            if not failure.is_transient or attempt == self._patience.retries:
                raise failure
            time.sleep(min(wait, MAX_RETRY_DELAY))
            attempt += 1

    def _failure(self, response: requests.Response) -> EmbeddingError:
        status = response.status_code
        message = f"{self._name} answered HTTP {status}"
        if status == HTTPStatus.UNAUTHORIZED:  # Its own message quotes a part of the key.
            return EmbeddingError(f"{message}: check the key in the Connection that embeddings.conn_id names")
        if said := self._complaint(response):
            message += f": {said}"
        if status in _REFUSALS:
            return _Refused(message)
        return EmbeddingError(message, is_transient=status in _TRANSIENT and _OUT_OF_CREDIT not in response.text)

    def _complaint(self, response: requests.Response) -> str:
        try:
            error = response.json()["error"]
            said = str(error["message"] if isinstance(error, dict) else error)
        except (ValueError, LookupError, TypeError):
            return ""
        secret = self._login and (self._login.password or "").strip()
        return one_line(said.replace(secret, "***") if secret else said, 300)
