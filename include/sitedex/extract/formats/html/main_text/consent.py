"""Finds consent notices. Text about cookies may be content, so a notice must be named as one or ask for an answer."""

import re
from itertools import accumulate

from sitedex.extract.formats.html.blocks import Box, Layout
from sitedex.extract.formats.html.main_text.navigation import MAIN

_SUBJECTS = ("cookie", "consent", "your privacy", "personal data", "einwilligung", "куки", "クッキー", "쿠키")
_NAME = re.compile(r"cookie|consent|gdpr|privacy|onetrust|didomi|usercentrics|\bcmp|\bcc[-_]|dialog")
_CERTAIN_NAME = re.compile(
    r"(?:cookies?|consent|gdpr|privacy)[-_]*(?:banner|bar|bot|box|consent|dialog|law|message|modal|noti|overlay|popup)"
    r"|onetrust|didomi|usercentrics"
)
_ANSWERS = "button, input[type=submit], input[type=button], [role=button], a:not([href]), a[href='#'], a[onclick]"
_ANSWER = re.compile(
    r"\b(?:a[ck]{1,2}z?e[pit]|agree|allow|ok\b|okay|got it|underst|reject|decline|refuse|zustimm|einverstanden"
    r"|verstanden|akkoord|godk|прин|соглас)|同意|接受|동의"
)
_MAX_UNNAMED_LENGTH = 3000
_MAX_BANNER_LENGTH = 600
_MAX_LEVELS = 12
_LEAST_SHARE_ON_THE_SUBJECT = 1 / 3


def consent_notices(layout: Layout) -> list[Box]:
    texts = [block.text.lower() for block in layout.blocks]
    subjects = list(filter("\n".join(texts).__contains__, _SUBJECTS))
    if not subjects:
        return []
    mentions = [layout.blocks[n] for n in sorted({n for each in subjects for n, t in enumerate(texts) if each in t})]
    on_subject = set(mentions)
    lengths = [0, *accumulate(len(block.text) for block in layout.blocks)]
    subject_lengths = [0, *accumulate(len(block.text) * (block in on_subject) for block in layout.blocks)]
    found: list[Box] = []
    seen: set[Box] = set()
    for block in mentions:
        box, is_in_notice = block.box, False
        for _ in range(_MAX_LEVELS):
            if box in seen or box.parent is None or box.tag == "body":
                break
            seen.add(box)
            length = lengths[box.end] - lengths[box.start]
            share = (subject_lengths[box.end] - subject_lengths[box.start]) / length
            if share >= _LEAST_SHARE_ON_THE_SUBJECT and _is_notice(box, length, needs_name=is_in_notice):
                found.append(box)
                is_in_notice = True
            box = box.parent
    return found


def _is_notice(box: Box, length: int, *, needs_name: bool) -> bool:
    """Around a notice that was found already, only a name can show that a larger box is part of it."""
    attributes = box.node.attributes
    name = " ".join([box.tag, *(attributes.get(key) or "" for key in ("id", "class", "role", "aria-label"))]).lower()
    if not _NAME.search(name):
        is_small = not needs_name and length <= _MAX_UNNAMED_LENGTH
        return is_small and _asks_for_an_answer(box) and not box.node.css_first(f"{MAIN}, h1, pre")
    if box.node.css_first(f"{MAIN}, pre"):
        return False
    if _asks_for_an_answer(box):
        return True
    if _is_in_content(box) or box.node.css_first("h1"):
        return False
    return bool(_CERTAIN_NAME.search(name)) or (length <= _MAX_BANNER_LENGTH and not box.node.css_first("h2, h3, h4"))


def _asks_for_an_answer(box: Box) -> bool:
    return any(_ANSWER.search((node.text() or node.attrs.sget("value")).lower()) for node in box.node.css(_ANSWERS))


def _is_in_content(box: Box) -> bool:
    while box.parent and box.tag not in ("main", "article") and box.node.attrs.get("role") != "main":
        box = box.parent
    return box.parent is not None
