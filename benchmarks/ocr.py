"""A whole crawl of scanned PDF files with `ocr`, beside bare Tesseract on the same pages."""

import sys
import textwrap
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from benchmarks import corpus
from benchmarks.harness import print_table, temporary_home
from benchmarks.meter import crawl, measure
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.search.export import documents_of
from sitedex.store.database import connect

FILES, PAGES_IN_A_FILE, WORDS_ON_A_PAGE = 4, 10, 400
_A4, _DPI = (2480, 3508), 300


def ocr() -> None:
    with TemporaryDirectory(prefix="sitedex-scans-") as name, temporary_home() as home:
        folder = Path(name)
        words = _write_scans(folder)
        # At its cheapest: one process for all pages, without the threads that cost it CPU.
        bare = measure(home, ["env", "OMP_THREAD_LIMIT=1", "tesseract", folder / "pages.txt", folder / "bare", "quiet"])
        crawl(home, [{"name": "migrates", "start_urls": [str(folder / "other")]}], "--direct")
        ours = crawl(home, [{"name": "scans", "start_urls": [str(folder / "files")], "ocr": True}], "--direct")
        engine = connect(PrivateCluster(home).url())
        texts = [document["content"] for document in documents_of(engine, "scans")]
        engine.dispose()
        if len(texts) != FILES:
            sys.exit("Not every scan was indexed")
        results = {
            "Bare Tesseract": (bare, (folder / "bare.txt").read_text()),
            "sitedex `--direct`": (ours, " ".join(texts)),
        }
    print_table(
        [f"{FILES * PAGES_IN_A_FILE} scanned pages", "CPU s", "CPU ÷ Tesseract's", "Words read right"],
        (
            [name, f"{cost.cpu:.1f}", f"{cost.cpu / bare.cpu:.2f}", f"{_share_found(words, text):.1%}"]
            for name, (cost, text) in results.items()
        ),
    )


def _write_scans(folder: Path) -> Counter[str]:
    """Writes each page into a PDF file, and on its own for Tesseract. Returns the words on them."""
    (folder / "files").mkdir()
    (folder / "other").mkdir()
    (folder / "other/note.txt").write_text("A note.")
    words: Counter[str] = Counter()
    paths = [folder / f"{number}.jpg" for number in range(FILES * PAGES_IN_A_FILE)]
    for number, path in enumerate(paths):
        text = corpus.spelt(np.resize(corpus.text(number).body, WORDS_ON_A_PAGE))
        words.update(text.split())
        page = Image.new("L", _A4, "white")
        ImageDraw.Draw(page).text((200, 200), textwrap.fill(text, 90), font=ImageFont.load_default(44), spacing=20)
        page.save(path, dpi=(_DPI, _DPI))
        file = folder / f"files/{number // PAGES_IN_A_FILE}.pdf"
        page.save(file, resolution=_DPI, append=file.exists())
    (folder / "pages.txt").write_text("\n".join(map(str, paths)))
    return words


def _share_found(words: Counter[str], text: str) -> float:
    return (words & Counter(text.split())).total() / words.total()
