"""Collects the runs of the block that is being read."""

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html.inline.pictures import Saying
from sitedex.extract.formats.html.inline.runs import CODE, LINE_BREAK, SPACE, STRUCK, VERBATIM, Run, with_strike_marks
from sitedex.extract.formats.html.inline.shifted import shifted_text
from sitedex.extract.formats.html.inline.spacing import Spacing
from sitedex.extract.formats.html.inline.tex import formula_text

_CLOSING_PUNCTUATION = tuple(".,:;!?%)")


class Line:
    def __init__(self, body: LexborNode) -> None:
        self.runs: list[Run] = []
        self.waiting: list[tuple[Run, Saying]] = []  # Pictures that came before any text. They may belong to the next.
        self._spacing = Spacing(body)
        self._last_text: LexborNode | None = None
        self._has_struck_text = False

    @property
    def has_text(self) -> bool:
        return any(run[0].strip().strip(LINE_BREAK) for run in self.runs[-3:])

    def add_text(self, node: LexborNode, text: str, href: str | None, style: int) -> None:
        runs, last = self.runs, self._last_text
        if runs and text[:1].isalnum() and last and not style & CODE and self._is_parted(last, node):
            runs.append(SPACE)
        runs.append((text, href, style))
        self._last_text = node
        if style & STRUCK:
            self._has_struck_text = True

    def add_formula(self, math: LexborNode, href: str | None, style: int) -> None:
        self._add((formula_text(math), href, style | VERBATIM))

    def add_shifted(self, node: LexborNode, href: str | None, style: int) -> bool:
        """For a <sup> or a <sub>. Returns False if it holds ordinary text, which is yet to be added."""
        if shifted := shifted_text(node, self.runs[-1][0] if self.runs else "", href):
            self._add((*shifted, style))
        return shifted is not None

    def add_picture(self, node: LexborNode, text: str, saying: Saying, *, is_in_cell: bool) -> bool:
        """Returns False if the picture is no part of a sentence, of an item or of a cell."""
        run = (text, None, VERBATIM if node.tag == "input" else 0)
        if not self.has_text:
            if is_added := saying is Saying.MARK or is_in_cell:
                self.waiting.append((run, saying))
            return is_added
        after = (node.next and node.next.text_content) or ""
        if is_added := saying is Saying.MARK or bool(after.strip()) or (is_in_cell and saying is Saying.DESCRIPTION):
            self.runs += [SPACE, run] if after.startswith(_CLOSING_PUNCTUATION) else [SPACE, run, SPACE]
        return is_added

    def add_waiting_pictures(self) -> None:
        """For a cell that has nothing else."""
        self.runs, self.waiting = [each for run, _ in self.waiting for each in (run, SPACE)], []

    def take(self) -> tuple[str, list[Run]]:
        """The text and the runs so far. The line is empty afterwards."""
        runs, self.runs = self.runs, []
        if self._has_struck_text:
            runs, self._has_struck_text = with_strike_marks(runs), False
        text = folded(runs[0][0] if len(runs) == 1 else "".join([run[0] for run in runs]))
        if self.waiting and text:
            kept = [run for run, saying in self.waiting if saying is not Saying.NAME and run[0].lower() != text.lower()]
            runs, self.waiting = [each for run in kept for each in (run, SPACE)] + runs, []
            text = folded("".join([run[0] for run in runs]))
        return text, runs

    def _is_parted(self, last: LexborNode, node: LexborNode) -> bool:
        """Whether the page shows a gap between two words that touch in the markup."""
        end = self.runs[-1][0][-1:]
        return (end.isalnum() or end in _CLOSING_PUNCTUATION) and self._spacing.parts(last, node)

    def _add(self, run: Run) -> None:
        if run[0]:
            self.runs.append(run)
            self._last_text = None
            self._has_struck_text |= bool(run[2] & STRUCK)


def folded(text: str) -> str:
    """With white space as a browser shows it, and a line for each LINE_BREAK."""
    text = text.replace("\n", " ").strip()
    if "  " not in text and text.isprintable():  # So it has no other white space, and no LINE_BREAK.
        return text
    if not text.strip("\N{ZERO WIDTH SPACE}"):
        return ""
    text = " ".join(text.split())
    if LINE_BREAK in text:
        return "\n".join(filter(None, map(str.strip, text.split(LINE_BREAK))))
    return text
