import json
import math
import os
import shutil
import sys
from operator import mul
from pathlib import Path

import pytest

from sitedex.config import EmbeddingSettings
from sitedex.index.embedders.base import EmbeddingError
from sitedex.index.embedders.choice import embedder_for
from sitedex.index.embedders.service import Patience
from tests.support.embeddings import MODEL


def local(model):
    return embedder_for(EmbeddingSettings(model=str(model)), {}.__getitem__, Patience(1))


@pytest.fixture(scope="module")
def model():
    return local(MODEL)


@pytest.fixture
def folder(tmp_path):
    from huggingface_hub import hf_hub_download

    source = Path(hf_hub_download(MODEL, "tokenizer.json", local_files_only=True)).parent
    return shutil.copytree(source, tmp_path / "model", copy_function=os.symlink)


def test_texts_of_one_meaning_are_near_and_a_vector_does_not_depend_on_its_neighbours(model):
    car, automobile, jam, _ = model.embed(["My car broke down", "automobile repair", "Orange marmalade", "word " * 999])
    assert math.hypot(*car) == pytest.approx(1)
    assert sum(map(mul, car, automobile)) > sum(map(mul, car, jam)) + 0.3
    assert model.embed(["My car broke down"]) == [car]
    assert os.environ["ORT_DISABLE_TELEMETRY"]


def test_a_model_is_known_by_its_files_and_not_by_its_place(model, folder):
    assert local(folder).version == model.version
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text(json.dumps({"pooling_mode_cls_token": True}))
    assert local(folder).version != model.version
    assert local(folder).embed(["jam"]) != model.embed(["jam"])


def test_a_folder_without_weights_or_with_damaged_ones_is_named(folder):
    (folder / "onnx/model_quantized.onnx").unlink()
    with pytest.raises(EmbeddingError, match=r"has none of onnx/model_quantized\.onnx"):
        local(folder)
    (folder / "model.onnx").write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(EmbeddingError, match=f"{folder} cannot be run"):
        local(folder).embed(["jam"])


def test_without_the_extra_its_name_is_told(monkeypatch):
    monkeypatch.delitem(sys.modules, "sitedex.index.embedders.local", raising=False)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(EmbeddingError, match=r"needs onnxruntime.*sitedex\[embeddings\]"):
        local(MODEL)
