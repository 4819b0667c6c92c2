import huggingface_hub
import pytest
from huggingface_hub.errors import LocalEntryNotFoundError

from sitedex.index.embedders.model_files import find_model

BASICS = {"tokenizer.json", "onnx/model.onnx", "1_Pooling/config.json"}
NEEDED = BASICS | {"modules.json", "config_sentence_transformers.json", "2_Dense/model.safetensors"}


@pytest.mark.parametrize("cached", [set(), BASICS])
def test_the_files_that_a_model_needs_are_downloaded_once(tmp_path, monkeypatch, cached):
    def download(_, name, local_files_only=False):
        path = tmp_path / name
        if local_files_only and not path.exists():
            raise LocalEntryNotFoundError(name)
        path.parent.mkdir(exist_ok=True)
        path.touch()
        return str(path)

    listings = [[*NEEDED, "model.safetensors", "README.md"]]
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "list_repo_files", lambda _: listings.pop())
    for name in cached:
        download("a/model", name)

    assert find_model("a/model") == find_model("a/model") == (tmp_path, tmp_path / "onnx/model.onnx")
    assert {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.*")} == NEEDED
