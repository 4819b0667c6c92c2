"""Finds a local model's files, in a folder or on the Hugging Face Hub."""

import re
from contextlib import suppress
from pathlib import Path

from sitedex.index.embedders.base import EmbeddingError
from sitedex.store.database import first_line

TOKENIZER = "tokenizer.json"
MODULES = "modules.json"
POOLING_FOLDER = "1_Pooling"
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")  # Quickest first.
_DESCRIPTIONS = re.compile(r"[^/]*config[^/]*\.json|\d+_\w+/config\.json|\d+_Dense/model\.safetensors")


def find_model(model: str) -> tuple[Path, Path]:
    """Returns the model's folder and its weights file."""
    folder = Path(model) if Path(model).is_absolute() else _downloaded(model)
    weights = _weights_in(folder)
    if weights is None:
        raise EmbeddingError(f"the model {model} lacks {TOKENIZER}, or has none of {', '.join(_WEIGHTS)}")
    return folder, weights


def _weights_in(folder: Path) -> Path | None:
    found = (folder / name for name in _WEIGHTS if (folder / name).is_file())
    return next(found, None) if (folder / TOKENIZER).is_file() else None


def _downloaded(model: str) -> Path:
    """The Hub is asked only once, so a model does not change by itself and later runs need no network."""
    import huggingface_hub as hub
    from huggingface_hub import errors

    try:
        with suppress(errors.LocalEntryNotFoundError):
            folder = Path(hub.hf_hub_download(model, TOKENIZER, local_files_only=True)).parent
            # A cached copy that has a module, but not the list of modules, may be incomplete.
            if _weights_in(folder) and ((folder / MODULES).exists() or not (folder / POOLING_FOLDER).exists()):
                return folder
        files = hub.list_repo_files(model)
        weights = next((name for name in _WEIGHTS if name in files), None)
        if weights is None or TOKENIZER not in files:
            raise EmbeddingError(f"{model} has no ONNX weights: choose a model such as Xenova/all-MiniLM-L6-v2")
        wanted = [name for name in files if name.startswith(weights) or _DESCRIPTIONS.fullmatch(name)]
        # These are downloaded last, so that an interrupted download does not look complete.
        wanted += [name for name in (MODULES, TOKENIZER) if name in files]
        paths = [hub.hf_hub_download(model, name) for name in wanted]
        return Path(paths[-1]).parent
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        raise EmbeddingError(f"{model} is neither a folder nor a model on the Hugging Face Hub") from None
    except (OSError, errors.HTTPError) as error:  # type: ignore[attr-defined]
        raise EmbeddingError(f"{model} cannot be downloaded: {first_line(error)}", is_transient=True) from None
