"""An ONNX sentence model, from a folder or the Hugging Face Hub. It needs the extra `embeddings`."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import Any

# ONNX Runtime reports its use to Microsoft unless this is set before it is loaded.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime
from tokenizers import CompiledTokenizer, Tokenizer

from sitedex.config import EmbeddingSettings
from sitedex.digests import digest
from sitedex.index.embedders.base import EmbeddingError, Vector
from sitedex.index.embedders.model_files import TOKENIZER, find_model
from sitedex.index.embedders.pieces import mean_vector, pieces_that_fit, unit
from sitedex.index.embedders.recipe import Recipe
from sitedex.store.database import first_line

_POOLED_OUTPUT = "sentence_embedding"  # A graph that has it holds all of the model's modules.
_MAX_THREADS = 8


class LocalModel:
    def __init__(self, settings: EmbeddingSettings) -> None:
        self._settings = settings
        self._folder, self._weights = find_model(settings.model)
        self._recipe = Recipe(self._folder, settings.model)

    @cached_property
    def version(self) -> str:
        recipe = self._recipe
        weights = sorted(self._weights.parent.glob(f"{self._weights.name}*"))
        files = list(map(_checksum, [self._folder / TOKENIZER, *weights, *recipe.files]))
        prompt = "" if self._settings.passage_prefix else recipe.passage_prompt
        # Unused options are left out, so that a plain model's stored vectors stay valid.
        options = {name: value for name, value in (recipe.options | {"prompt": prompt}).items() if value}
        return digest([files, recipe.max_tokens, recipe.pooling, *options.items()])

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        """Embeds one text at a time on each core. On a CPU, batches are no quicker, and change quantised results."""
        prefix = self._settings.passage_prefix or self._recipe.passage_prompt
        with self._running(), ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as threads:
            return list(threads.map(partial(self._embed_text, prefix), texts))

    def embed_query(self, text: str) -> Vector:
        with self._running():
            return self._embed_text(self._settings.query_prefix or self._recipe.query_prompt, text)

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            _ = self._session, self._tokenizer  # Else each thread would load its own.
            yield
        except EmbeddingError:
            raise
        except Exception as error:  # noqa: BLE001 - ONNX Runtime's errors have no other base class.
            raise EmbeddingError(f"the model {self._settings.model} cannot be run: {first_line(error)}") from None

    def _embed_text(self, prefix: str, text: str) -> Vector:
        pieces = self._pieces(prefix, text)
        return mean_vector(pieces, [self._embed_piece(prefix, piece) for piece in pieces])

    def _pieces(self, prefix: str, text: str) -> list[str]:
        return pieces_that_fit(text, lambda piece: len(self._tokens(prefix + piece)) <= self._recipe.max_tokens)

    def _embed_piece(self, prefix: str, piece: str) -> Vector:
        tokens = self._tokens(prefix + piece)
        ids = np.array([tokens], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size)[None],
        }
        names = [each.name for each in self._session.get_outputs()]
        skips_prefix = bool(prefix) and not self._recipe.pools_prompt
        wanted = _POOLED_OUTPUT if _POOLED_OUTPUT in names and not skips_prefix else names[0]
        [[output]] = self._session.run([wanted], {each.name: inputs[each.name] for each in self._session.get_inputs()})
        if output.ndim > 1:
            output = self._recipe.sentence_vector(output, self._prefix_length(prefix) if skips_prefix else 0)
        return unit(output[: self._recipe.dimensions].tolist())

    def _prefix_length(self, prefix: str) -> int:
        """The prefix's tokens, with the special tokens before it but without an end token."""
        tokens = self._tokens(prefix)
        return len(tokens) - (tokens[-1:] != self._tokens(prefix, are_marked=False)[-1:])

    def _tokens(self, text: str, *, are_marked: bool = True) -> list[int]:
        text = text.lower() if self._recipe.lowers_case else text
        return self._tokenizer.encode(text, add_special_tokens=are_marked, padding=None, truncation=None).ids

    @cached_property
    def _tokenizer(self) -> CompiledTokenizer:
        return Tokenizer.from_file(self._folder / TOKENIZER).compile()

    @cached_property
    def _session(self) -> Any:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # Logs nothing. Errors are raised anyway.
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(self._weights, options, providers=["CPUExecutionProvider"])


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
