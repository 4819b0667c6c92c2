import hashlib
import json
import math
import os
import shutil
import sys
from operator import mul
from pathlib import Path

import numpy as np
import pytest

from sitedex.config import EmbeddingSettings
from sitedex.digests import digest
from sitedex.index.embedders.base import EmbeddingError, Patience
from sitedex.index.embedders.choice import embedder_for
from sitedex.index.embedders.recipe import Recipe
from tests.support.embeddings import MODEL

pytestmark = pytest.mark.heavy

POOLING = "1_Pooling/config.json"
TEXT = "Orange marmalade keeps for a year."


def local(model, **settings):
    return embedder_for(EmbeddingSettings(model=str(model), **settings), {}.__getitem__, Patience(1))


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).unlink(missing_ok=True)  # It may be a link into the cache.
        (folder / name).write_text(json.dumps(content))


def modules(*kinds):
    listed = [{"path": f"{n}_{kind}", "type": f"sentence_transformers.models.{kind}"} for n, kind in enumerate(kinds)]
    return {"modules.json": listed}


def token_vectors(folder, text):
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    ids = np.array([Tokenizer.from_file(folder / "tokenizer.json").compile().encode(text, padding=None).ids])
    inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    return InferenceSession(folder / "onnx/model_quantized.onnx").run(None, inputs)[0][0]


def direction(vector):
    return pytest.approx((vector / np.linalg.norm(vector)).tolist(), abs=1e-4)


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


def test_a_plain_model_keeps_the_version_under_which_its_vectors_were_stored(model, folder):
    files = [(folder / name).read_bytes() for name in ("tokenizer.json", "onnx/model_quantized.onnx")]
    assert model.version == digest([[hashlib.sha256(file).hexdigest() for file in files], 512, {}])


@pytest.mark.parametrize("limit", [None, 32])
def test_the_end_of_a_long_text_counts_like_its_start(folder, limit):
    write(folder, {"sentence_bert_config.json": {"max_seq_length": limit}})
    model, repeats = local(folder), (limit or 512) // 6
    cars, jam = "The car needs new brakes. " * repeats, "We cook bitter orange jam. " * repeats
    both, of_cars, of_jam = model.embed([cars + jam, cars, jam])
    assert min(np.dot(both, of_cars), np.dot(both, of_jam)) > 0.6 > np.dot(of_cars, of_jam)
    assert model.embed_query(cars + jam) == both


@pytest.mark.parametrize(
    ("config", "pool"),
    [
        ({"pooling_mode": "cls"}, lambda tokens: tokens[0]),
        ({"pooling_mode": "lasttoken"}, lambda tokens: tokens[-1]),
        ({"pooling_mode": ["mean", "cls"]}, lambda tokens: np.append(tokens.mean(0), tokens[0])),
        ({"pooling_mode_max_tokens": True, "pooling_mode_mean_tokens": False}, lambda tokens: tokens.max(0)),
        ({"pooling_mode_weightedmean_tokens": True}, lambda tokens: sum(n * each for n, each in enumerate(tokens, 1))),
        (
            {"pooling_mode_mean_sqrt_len_tokens": True, "pooling_mode_cls_token": True},
            lambda tokens: np.append(tokens[0], tokens.sum(0) / len(tokens) ** 0.5),
        ),
    ],
)
def test_tokens_are_pooled_as_the_model_asks(folder, config, pool):
    write(folder, {POOLING: config})
    assert local(folder).embed([TEXT]) == [direction(pool(token_vectors(folder, TEXT)))]
    assert Recipe(folder, "").options["modes"]  # So vectors that were pooled otherwise have another version.


def test_the_modules_after_pooling_are_applied_in_order(model, folder):
    from safetensors.numpy import save_file

    random = np.random.default_rng(0)
    weight, bias = random.normal(size=(16, 384)), random.normal(size=16)
    write(folder, modules("Transformer", "Pooling", "Normalize", "Dense", "Normalize"))
    write(folder, {"3_Dense/config.json": {"activation_function": "torch.nn.modules.activation.Tanh"}})
    save_file({"linear.weight": weight, "linear.bias": bias}, folder / "3_Dense/model.safetensors")
    assert local(folder).embed([TEXT]) == [direction(np.tanh(weight @ model.embed([TEXT])[0] + bias))]
    assert local(folder).version != model.version


def test_the_models_prompts_serve_unless_the_site_has_prefixes(model, folder):
    write(folder, {"config_sentence_transformers.json": {"prompts": {"query": "ask: ", "passage": "tell: "}}})
    prompted, prefixed = local(folder), local(folder, query_prefix="q: ", passage_prefix="p: ")
    assert [prompted.embed_query(TEXT), *prompted.embed([TEXT])] == model.embed([f"ask: {TEXT}", f"tell: {TEXT}"])
    assert [prefixed.embed_query(TEXT), *prefixed.embed([TEXT])] == model.embed([f"q: {TEXT}", f"p: {TEXT}"])
    assert prompted.version != prefixed.version == model.version

    write(folder, {POOLING: {"include_prompt": False}})
    assert local(folder).embed_query(TEXT) == direction(token_vectors(folder, f"ask: {TEXT}")[3:].mean(0))


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({POOLING: {"pooling_mode": "attention"}}, "asks for the pooling attention"),
        ({POOLING: {"pooling_mode": 3}}, "config.json cannot be read"),
        (modules("Transformer", "LSTM", "Pooling"), "has the module sentence_transformers.models.LSTM"),
        ({"2_Dense/config.json": {}}, "without 2_Dense/model.safetensors"),
        ({"2_Dense/config.json": {"activation_function": "torch.nn.Mish"}}, "has the activation torch.nn.Mish"),
        ({"2_Dense/config.json": {"use_residual": True}}, "with a residual"),
        ({"sentence_bert_config.json": {"max_seq_length": 2}}, "no room for any text"),
    ],
)
def test_a_model_that_cannot_be_run_as_it_asks_is_refused(folder, files, said):
    write(folder, files)
    with pytest.raises(EmbeddingError, match=said):
        local(folder).embed([TEXT])
