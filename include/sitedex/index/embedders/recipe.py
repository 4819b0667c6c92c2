"""Reads how to run a local model from the files that sentence-transformers saves with it."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from sitedex.index.embedders.base import EmbeddingError
from sitedex.index.embedders.model_files import MODULES, POOLING_FOLDER

Array = NDArray[Any]
Layer = Callable[[Array], Array]
Content = TypeVar("Content")

_DEFAULT_MAX_TOKENS = 512
_NO_LIMIT = 1e9  # A tokenizer without a limit states 1e30.
_DENSE_WEIGHTS = "model.safetensors"
# Each gets the tokens' vectors and the position of the first that counts.
_POOLINGS: dict[str, Callable[[Array, int], Array]] = {
    "cls": lambda tokens, first: tokens[first],
    "max": lambda tokens, first: tokens[first:].max(axis=0),
    "mean": lambda tokens, first: tokens[first:].mean(axis=0),
    "mean_sqrt_len_tokens": lambda tokens, first: tokens[first:].sum(axis=0) / np.sqrt(len(tokens) - first),
    "weightedmean": lambda tokens, first: np.average(tokens[first:], 0, np.arange(first, len(tokens)) + 1),
    "lasttoken": lambda tokens, _: tokens[-1],
}
# Before version 5.4 each mode had a flag. Several are concatenated in this order.
_POOLING_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}
_ACTIVATIONS: dict[str, Layer] = {"Identity": np.asarray, "Tanh": np.tanh, "ReLU": lambda vector: vector.clip(min=0)}


class _Module(msgspec.Struct):
    type: str
    path: str = ""

    @property
    def kind(self) -> str:
        return self.type.rpartition(".")[2] if self.type.startswith("sentence_transformers.") else self.type


class _Transformer(msgspec.Struct):
    max_seq_length: int | None = None
    do_lower_case: bool = False


class _Tokenizer(msgspec.Struct):
    model_max_length: float | None = None


class _Network(msgspec.Struct):
    max_position_embeddings: int | None = None


class _Usage(msgspec.Struct):
    prompts: dict[str, str | None] = {}
    default_prompt_name: str | None = None
    truncate_dim: int | None = None


class _Pooling(msgspec.Struct):
    pooling_mode: str | list[str] | None = None
    include_prompt: bool = True


class _Dense(msgspec.Struct):
    activation_function: str = "Tanh"
    module_input_name: str = "sentence_embedding"
    use_residual: bool = False


class Recipe:
    def __init__(self, folder: Path, name: str) -> None:
        self._folder = folder
        self._name = name
        self._modules = self._read(MODULES, list[_Module], b"[]") or self._numbered_modules()
        self._later_modules = [each for each in self._modules if each.kind not in ("Transformer", "Pooling")]

        transformer = self._read("sentence_bert_config.json", _Transformer)
        self.lowers_case = transformer.do_lower_case
        self.max_tokens = self._token_limit(transformer.max_seq_length)

        usage = self._read("config_sentence_transformers.json", _Usage)
        self.query_prompt = _prompt(usage, "query")
        self.passage_prompt = _prompt(usage, "document", "passage", "corpus")
        self.dimensions = usage.truncate_dim

        path = next((each.path for each in self._modules if each.kind == "Pooling"), POOLING_FOLDER)
        self.pooling = self._read(f"{path}/config.json", dict[str, Any])
        pooling = self._read(f"{path}/config.json", _Pooling)
        self.pools_prompt = pooling.include_prompt
        flagged = [mode for flag, mode in _POOLING_FLAGS.items() if self.pooling.get(flag)]
        modes = pooling.pooling_mode or flagged or "mean"
        self._modes = [modes] if isinstance(modes, str) else modes

    @property
    def files(self) -> list[Path]:
        """The files of the Dense modules."""
        folders = [self._folder / each.path for each in self._later_modules if each.kind == "Dense"]
        return [path for each in folders for path in (each / "config.json", each / _DENSE_WEIGHTS) if path.exists()]

    @property
    def options(self) -> dict[str, object]:
        """Other options that change a passage's vector. Each is false if the model does not use it."""
        is_plain = self._modes == ["mean"] or (
            self._modes in (["cls"], ["lasttoken"]) and "pooling_mode" not in self.pooling
        )
        kinds = [each.kind for each in self._later_modules]
        return {
            "modes": not is_plain and self._modes,
            "modules": set(kinds) - {"Normalize"} and kinds,
            "skips_prompt": not self.pools_prompt,
            "lowers_case": self.lowers_case,
            "dimensions": self.dimensions,
        }

    def sentence_vector(self, tokens: Array, first: int) -> Array:
        """Pools the tokens' vectors from the position `first` on, and applies the modules that follow."""
        if unknown := set(self._modes) - set(_POOLINGS):
            raise self._refusal(f"asks for the pooling {min(unknown)}")
        first = min(first, len(tokens) - 1)
        vector = np.concatenate([_POOLINGS[mode](tokens.astype(np.float32), first) for mode in self._modes])
        for layer in self._layers:
            vector = layer(vector)
        return vector

    @cached_property
    def _layers(self) -> list[Layer]:
        """Made only when needed, since some ONNX graphs hold these modules themselves."""
        return list(map(self._layer, self._later_modules))

    def _layer(self, module: _Module) -> Layer:
        if module.kind == "Normalize":
            return lambda vector: vector / np.linalg.norm(vector)
        if module.kind != "Dense":
            raise self._refusal(f"has the module {module.type}")
        dense = self._read(f"{module.path}/config.json", _Dense)
        activation = _ACTIVATIONS.get(dense.activation_function.rpartition(".")[2])
        if activation is None:
            raise self._refusal(f"has the activation {dense.activation_function}")
        if dense.use_residual or dense.module_input_name != "sentence_embedding":
            raise self._refusal("has a Dense module with a residual or with another input than the pooled vector")
        if not (path := self._folder / module.path / _DENSE_WEIGHTS).exists():
            raise self._refusal(f"has a Dense module without {module.path}/{_DENSE_WEIGHTS}")
        from safetensors.numpy import load_file

        weights = load_file(path)
        return lambda vector: activation(weights["linear.weight"] @ vector + weights.get("linear.bias", 0))

    def _numbered_modules(self) -> list[_Module]:
        """If the list of modules is missing, finds them by folder names such as 2_Dense."""
        names = sorted(path.name for path in self._folder.glob("[0-9]_*") if path.is_dir())
        return [_Module(name.partition("_")[2], name) for name in names]

    def _token_limit(self, stated: int | None) -> int:
        of_tokenizer = self._read("tokenizer_config.json", _Tokenizer).model_max_length or _NO_LIMIT
        limit = stated or (int(of_tokenizer) if of_tokenizer < _NO_LIMIT else _DEFAULT_MAX_TOKENS)
        positions = self._read("config.json", _Network).max_position_embeddings or 0
        return min(limit, positions) if positions > 0 else limit

    def _read(self, name: str, content: type[Content], missing: bytes = b"{}") -> Content:
        path = self._folder / name
        try:
            return msgspec.json.decode(path.read_bytes() if path.exists() else missing, type=content)
        except (OSError, msgspec.DecodeError) as error:
            raise EmbeddingError(f"{path} cannot be read: {error}") from None

    def _refusal(self, fault: str) -> EmbeddingError:
        return EmbeddingError(
            f"the model {self._name} {fault}, which sitedex cannot apply: choose another, or run it as a service"
        )


def _prompt(usage: _Usage, *names: str) -> str:
    """The first of these prompts that the model has, or else its default one."""
    return next(filter(None, map(usage.prompts.get, [*names, usage.default_prompt_name or ""])), "")
