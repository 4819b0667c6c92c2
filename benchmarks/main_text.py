"""Scores the main text against labelled pages, and fits the weights by which it is chosen.

    python -m benchmarks.main_text [--fit] PAGES.jsonl.xz...

Each line of a file is a page with `url`, `html` and `main_content`. A quarter of the hosts is held back: the weights
are fitted on the others, and the scores are those of the held-back pages.
"""

import argparse
import json
import lzma
import re
import zlib
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from urllib.parse import urlsplit

import numpy as np
import trafilatura
from selectolax.lexbor import LexborHTMLParser

from sitedex.config import ExtractSettings
from sitedex.document import Download
from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.blocks import Layout
from sitedex.extract.formats.html.main_text.choice import WEIGHTS_FILE
from sitedex.extract.formats.html.main_text.consent import consent_notices
from sitedex.extract.formats.html.main_text.features import Column, Columns
from sitedex.extract.formats.html.main_text.navigation import navigation_in
from sitedex.extract.formats.html.main_text.overlap import shares_in
from sitedex.extract.formats.html.main_text.roles import Roles
from sitedex.extract.formats.html.metadata import Metadata
from sitedex.extract.formats.html.restating.page import restate
from sitedex.extract.reader import read_document
from sitedex.reasons import Rejected

LabelledPage = dict[str, str]

_RIDGE = 0.3
_NEWTON_STEPS = 8
_LEAST_LENGTH = 1000
_MOST_WEIGHT_OF_A_PAGE = 2.5


def word_f1(text: str, label: str) -> float:
    found, wanted = (Counter(re.findall(r"\w+", each.lower())) for each in (text, label))
    return 2 * (found & wanted).total() / ((found.total() + wanted.total()) or 1)


def fit(pages: list[LabelledPage]) -> dict[str, float]:
    """A logistic regression. A block counts by its length against the label's, as it does in the page's F1."""
    rows, labels, importances, names = [], [], [], []
    for page in pages:
        tree = LexborHTMLParser(page["html"])
        metadata = Metadata(tree)
        if tree.body is None:
            continue
        restate(tree.body)
        markup.remove(navigation_in(tree.body))
        layout = Layout(tree.body)
        layout.drop(consent_notices(layout))
        if layout.blocks:
            columns = Columns(layout, Roles(layout), metadata)
            features = columns.features()
            names = list(features)
            rows.append(np.array(list(features.values()), float).T)
            labels += shares_in(page["main_content"], layout.blocks)
            importance = columns.length / (len(page["main_content"]) + _LEAST_LENGTH)
            importances.append(importance / max(1, importance.sum() / _MOST_WEIGHT_OF_A_PAGE))
    weights = _regress(np.concatenate(rows), np.array(labels), np.concatenate(importances))
    return {name: round(weight, 2) for name, weight in zip(names, weights.tolist(), strict=True)}


def _regress(rows: Column, labels: Column, importances: Column) -> Column:
    weights = np.zeros(rows.shape[1])
    for _ in range(_NEWTON_STEPS):
        likelihood = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (importances * (likelihood - labels)) + _RIDGE * weights
        curvature = (rows.T * (importances * likelihood * (1 - likelihood))) @ rows + _RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slope)
    return weights


def _content(html: str) -> str:
    download = Download("https://example.org/", html.encode(), "text/html; charset=utf-8", media_type="text/html")
    try:
        return read_document(download, ExtractSettings()).content
    except Rejected:
        return ""


def _is_held_back(page: LabelledPage) -> bool:
    return zlib.crc32(urlsplit(page["url"]).netloc.removeprefix("www.").encode()) % 4 == 0


def _read(path: Path) -> list[LabelledPage]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [{key: page[key] or "" for key in ("url", "html", "main_content")} for page in map(json.loads, lines)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="write new weights first")
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    pages = [page for path in arguments.files for page in _read(path)]
    if arguments.fit:
        weights = fit([page for page in pages if not _is_held_back(page)])
        Path(str(WEIGHTS_FILE)).write_text(json.dumps(weights, indent=2) + "\n")
    held_back = list(filter(_is_held_back, pages))
    extractors: dict[str, Callable[[str], str | None]] = {"sitedex": _content, "trafilatura": trafilatura.extract}
    for name, extract in extractors.items():
        score = mean(word_f1(extract(page["html"]) or "", page["main_content"]) for page in held_back)
        print(f"{name}: word F1 {score:.3f} on {len(held_back)} held-back pages")


if __name__ == "__main__":
    main()
