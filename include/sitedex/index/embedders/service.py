"""A service with OpenAI's embeddings API."""

from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from itertools import islice
from urllib.parse import urlsplit

import msgspec
import requests
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from sitedex.config import MAX_RETRY_DELAY, EmbeddingSettings
from sitedex.index.embedders.base import TRIAL_TEXT, EmbeddingError, Patience, Refusal, Vector
from sitedex.index.embedders.pieces import halves, mean_vector, pieces_that_fit, unit
from sitedex.inputs.logins import Login
from sitedex.text.encoding import one_line

# OpenAI takes 8,192 tokens in a text and 300,000 in a request, and a token is at least one byte.
_MAX_TEXT_BYTES = 8000
_TEXTS_IN_A_REQUEST = 32
_SHORT_TEXT = 100  # A text of this many characters is not refused for its length.
_SERVER_ERRORS = set(range(500, 600))
_TRANSIENT = {HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS, *_SERVER_ERRORS}
# A filter answers 403 or 451 to a text, and llama.cpp and Ollama answer 500 to one that is too long.
_CAUSED_BY_TEXTS = {400, 403, 413, 422, 451, *_SERVER_ERRORS} - {HTTPStatus.SERVICE_UNAVAILABLE}
_OUT_OF_CREDIT = "insufficient_quota"  # It comes with status 429, but waiting does not help.


class _Embedding(msgspec.Struct):
    embedding: Vector
    index: int | None = None  # Gemini omits index 0, and some services omit all.


class _Embeddings(msgspec.Struct):
    data: list[_Embedding]


class _RequestFailed(EmbeddingError):
    """A failure that one of the request's texts may have caused."""


class _NoAnswer(_RequestFailed):
    pass


class EmbeddingService:
    def __init__(self, settings: EmbeddingSettings, login: Login | None, patience: Patience) -> None:
        address = urlsplit(settings.url or "")
        self.version = address._replace(
            path=address.path.rstrip("/").removesuffix("/embeddings") + "/embeddings"
        ).geturl()
        self._name = f"the embedding service at {address.netloc}"
        self._settings = settings
        self._options: dict[str, object] = {"model": settings.model}
        if settings.dimensions:  # Voyage has a name of its own for this, and refuses OpenAI's.
            name = "output_dimension" if settings.model.startswith("voyage-") else "dimensions"
            self._options[name] = settings.dimensions
        self._login = login
        self._patience = patience
        self._session = requests.Session()
        self._session.headers.update(login.headers() if login else {})
        self._session.auth = lambda request: request  # Else an entry in .netrc would replace the Connection's key.

    def embed(self, texts: Sequence[str]) -> list[Vector | Refusal]:
        prefix = self._settings.passage_prefix
        cut = [pieces_that_fit(text, lambda piece: len((prefix + piece).encode()) <= _MAX_TEXT_BYTES) for text in texts]
        pieces = [piece for each in cut for piece in each]
        batches = (pieces[start : start + _TEXTS_IN_A_REQUEST] for start in range(0, len(pieces), _TEXTS_IN_A_REQUEST))
        vectors = (vector for batch in batches for vector in self._embed_batch(batch))
        return [_joined(each, list(islice(vectors, len(each)))) for each in cut]

    def embed_query(self, text: str) -> Vector:
        prefix = self._settings.query_prefix
        try:
            return self._vectors([prefix + text])[0]
        except _RequestFailed as failure:
            if isinstance(failure, _NoAnswer) or len(text) <= _SHORT_TEXT:  # A user is waiting.
                raise
        pieces = halves(text)
        vector = _joined(pieces, list(map(self.embed_query, pieces)))
        if isinstance(vector, Refusal):
            raise EmbeddingError(vector)
        return vector

    def _embed_batch(self, texts: list[str]) -> list[Vector | Refusal]:
        """Halves a failing batch until one text is left. Then halves that text, which may be too long."""
        for _ in range(2 if len(texts) == 1 else 1):  # Retry, in case the failure is temporary.
            try:
                return [*self._vectors([self._settings.passage_prefix + text for text in texts])]
            except _RequestFailed as failure:
                refusal = Refusal(failure)
                self._vectors([TRIAL_TEXT], is_trial=True)  # If this fails too, the texts are not at fault.
                if not failure.is_transient:
                    break
        if len(texts) > 1:
            middle = len(texts) // 2
            return self._embed_batch(texts[:middle]) + self._embed_batch(texts[middle:])
        return [self._embed_in_halves(texts[0]) if len(texts[0]) > _SHORT_TEXT else refusal]

    def _embed_in_halves(self, text: str) -> Vector | Refusal:
        first, second = pieces = halves(text)
        [start] = self._embed_batch([first])
        return start if isinstance(start, Refusal) else _joined(pieces, [start, *self._embed_batch([second])])

    def _vectors(self, texts: list[str], *, is_trial: bool = False) -> list[Vector]:
        try:
            data = msgspec.json.decode(self._post(texts, is_trial=is_trial), type=_Embeddings).data
        except msgspec.DecodeError as error:
            raise _RequestFailed(f"{self._name} did not answer with embeddings ({error}): check its url") from None
        data.sort(key=lambda each: each.index or 0)
        if len(data) != len(texts) or any(each.index not in (place, None) for place, each in enumerate(data)):
            raise _RequestFailed(f"{self._name} gave {len(data)} vectors for {len(texts)} texts", is_transient=True)
        try:
            return [unit(each.embedding) for each in data]
        except EmbeddingError:
            raise _RequestFailed(f"{self._name} gave an empty vector", is_transient=True) from None

    def _post(self, texts: list[str], *, is_trial: bool) -> bytes:
        """Waits and retries only if the texts cannot have caused the failure."""

        def may_pass(error: BaseException) -> bool:
            may_be_the_texts = isinstance(error, _RequestFailed) and not is_trial
            return isinstance(error, EmbeddingError) and error.is_transient and not may_be_the_texts

        stop = stop_after_attempt(self._patience.retries + 1)
        return Retrying(retry=retry_if_exception(may_pass), stop=stop, wait=self._wait, reraise=True)(self._send, texts)

    def _wait(self, state: RetryCallState) -> float:
        failure = state.outcome and state.outcome.exception()
        asked = failure.retry_after if isinstance(failure, EmbeddingError) else 0
        return min(max(asked, self._patience.retry_delay * 2.0 ** (state.attempt_number - 1)), MAX_RETRY_DELAY)

    def _send(self, texts: list[str]) -> bytes:
        body, timeout = self._options | {"input": texts}, self._patience.timeout
        try:
            response = self._session.post(self.version, json=body, timeout=timeout, allow_redirects=False)
        except requests.RequestException as error:
            raise _NoAnswer(f"{self._name} gave no answer ({type(error).__name__})", is_transient=True) from None
        if response.status_code == HTTPStatus.OK:
            return response.content
        failure = self._failure(response)
        with suppress(InvalidHeader):
            failure.retry_after = Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
        raise failure

    def _failure(self, response: requests.Response) -> EmbeddingError:
        status = response.status_code
        message = f"{self._name} answered HTTP {status}"
        if status == HTTPStatus.UNAUTHORIZED:  # Its own message quotes a part of the key.
            return EmbeddingError(f"{message}: check the key in the Connection that embeddings.conn_id names")
        if said := self._complaint(response):
            message += f": {said}"
        kind = _RequestFailed if status in _CAUSED_BY_TEXTS else EmbeddingError
        return kind(message, is_transient=status in _TRANSIENT and _OUT_OF_CREDIT not in response.text)

    def _complaint(self, response: requests.Response) -> str:
        try:
            body = response.json()
            body = body[0] if isinstance(body, list) else body  # Gemini's is in a list.
            error = body["detail"] if "detail" in body else body["error"]  # Voyage has `detail`.
            said = str(error["message"] if isinstance(error, dict) else error)
        except (ValueError, LookupError, TypeError):
            return ""
        secret = self._login and (self._login.password or "").strip()
        return one_line(said.replace(secret, "***") if secret else said, 300)


def _joined(pieces: Sequence[str], results: Sequence[Vector | Refusal]) -> Vector | Refusal:
    vectors = []
    for result in results:
        if isinstance(result, Refusal):
            return result
        vectors.append(result)
    if len(set(map(len, vectors))) > 1:
        return Refusal("the service gave vectors of different lengths for the pieces of one text")
    return mean_vector(pieces, vectors)
