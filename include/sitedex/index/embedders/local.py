"""An ONNX sentence model, from a folder or the Hugging Face Hub. It needs the extra `embeddings`."""

import hashlib
import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

# ONNX Runtime reports its use to Microsoft unless this is set before it is loaded.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from sitedex.digests import digest
from sitedex.index.embedders.base import EmbeddingError, Vector
from sitedex.store.database import first_line

_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")  # Quickest first.
_TOKENIZER = "tokenizer.json"
_POOLING = "1_Pooling/config.json"
_LENGTHS = {"sentence_bert_config.json": "max_seq_length", "tokenizer_config.json": "model_max_length"}
_MAX_TOKENS = 512
_MAX_THREADS = 8


class LocalModel:
    def __init__(self, model: str) -> None:
        self._name = model
        self._folder = Path(model) if Path(model).is_absolute() else _downloaded(model)
        weights = _weights_in(self._folder)
        if weights is None:
            raise EmbeddingError(f"the model {model} lacks {_TOKENIZER}, or has none of {', '.join(_WEIGHTS)}")
        self._weights = weights
        stated = (self._settings(name).get(key) or _MAX_TOKENS for name, key in _LENGTHS.items())
        self._max_tokens = int(min(stated))
        self._pooling = self._settings(_POOLING)

    @cached_property
    def version(self) -> str:
        files = []
        for path in (self._folder / _TOKENIZER, *sorted(self._weights.parent.glob(f"{self._weights.name}*"))):
            with path.open("rb") as file:
                files.append(hashlib.file_digest(file, "sha256").hexdigest())
        return digest([files, self._max_tokens, self._pooling])

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        """One text at a time on each core. On a CPU batches are no quicker, and they change a quantised result."""
        try:
            run = partial(self._run, self._session, self._tokenizer)
            with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as threads:
                return list(threads.map(run, texts))
        except Exception as error:  # noqa: BLE001 - ONNX Runtime's errors have no other base class.
            raise EmbeddingError(f"the model {self._name} cannot be run: {first_line(error)}") from None

    def _run(self, session: Any, tokenizer: CompiledTokenizer, text: str) -> Vector:
        ids = np.array([tokenizer.encode(text, padding=None).ids], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size)[None],
        }
        names = [each.name for each in session.get_outputs()]
        wanted = "sentence_embedding" if "sentence_embedding" in names else names[0]
        [[output]] = session.run([wanted], {each.name: inputs[each.name] for each in session.get_inputs()})
        pooled = output if output.ndim == 1 else self._pooled(output)
        vector: Vector = (pooled / np.linalg.norm(pooled)).tolist()
        return vector

    def _pooled(self, token_vectors: Any) -> Any:
        if self._pooling.get("pooling_mode_cls_token"):
            return token_vectors[0]
        return token_vectors[-1] if self._pooling.get("pooling_mode_lasttoken") else token_vectors.mean(axis=0)

    @cached_property
    def _tokenizer(self) -> CompiledTokenizer:
        tokenizer = Tokenizer.from_file(self._folder / _TOKENIZER)
        tokenizer.truncation = Truncation(self._max_tokens)
        return tokenizer.compile()

    @cached_property
    def _session(self) -> Any:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # Its errors are raised too.
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(self._weights, options, providers=["CPUExecutionProvider"])

    def _settings(self, name: str) -> dict[str, Any]:
        path = self._folder / name
        try:
            return dict(json.loads(path.read_bytes())) if path.exists() else {}
        except (OSError, ValueError, TypeError) as error:
            raise EmbeddingError(f"{path} cannot be read: {error}") from None


def _weights_in(folder: Path) -> Path | None:
    found = (folder / name for name in _WEIGHTS if (folder / name).is_file())
    return next(found, None) if (folder / _TOKENIZER).is_file() else None


def _downloaded(model: str) -> Path:
    """The Hub is asked only once, so a model does not change by itself and later runs need no network."""
    import huggingface_hub as hub
    from huggingface_hub import errors

    try:
        with suppress(errors.LocalEntryNotFoundError):
            folder = Path(hub.hf_hub_download(model, _TOKENIZER, local_files_only=True)).parent
            if _weights_in(folder):
                return folder
        files = hub.list_repo_files(model)
        weights = next((name for name in _WEIGHTS if name in files), None)
        if weights is None or _TOKENIZER not in files:
            raise EmbeddingError(f"{model} has no ONNX weights: choose a model such as Xenova/all-MiniLM-L6-v2")
        # The tokenizer comes last, so that an interrupted download is not taken for a whole one.
        wanted = [name for name in files if name.startswith(weights) or name in (_POOLING, *_LENGTHS)]
        paths = [hub.hf_hub_download(model, name) for name in (*wanted, _TOKENIZER)]
        return Path(paths[-1]).parent
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        raise EmbeddingError(f"{model} is neither a folder nor a model on the Hugging Face Hub") from None
    except (OSError, errors.HTTPError) as error:  # type: ignore[attr-defined]
        raise EmbeddingError(f"{model} cannot be downloaded: {first_line(error)}", is_transient=True) from None
