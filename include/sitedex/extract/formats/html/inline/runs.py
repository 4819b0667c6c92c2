"""A block's text is a list of runs. Each has a text, the href of the link around it, and a style."""

from itertools import groupby

Run = tuple[str, str | None, int]

# The bits of a style.
CODE = 1
VERBATIM = 2  # It is Markdown already, as a formula or a check box is.
STRUCK = 4

LINE_BREAK = "\0"  # Stands for <br> in a run. No parsed text holds it.
SPACE: Run = (" ", None, 0)


def with_strike_marks(runs: list[Run]) -> list[Run]:
    """With ~~ around the struck-out text. Markdown needs the marks to touch that text, and no word outside it."""
    marked: list[Run] = []
    needs_space = False
    for is_struck, members in groupby(runs, lambda run: run[2] & STRUCK):
        group = [(text, href, style & ~STRUCK) for text, href, style in members]
        shown = [index for index, run in enumerate(group) if run[0].strip()]
        if not (is_struck and shown):
            marked += [SPACE, *group] if needs_space and group[0][0][:1].isalnum() else group
            continue
        whole = "".join([run[0] for run in group])
        group = group[shown[0] : shown[-1] + 1]
        group[0] = (group[0][0].lstrip(), *group[0][1:])
        group[-1] = (group[-1][0].rstrip(), *group[-1][1:])
        mark = ("~~", group[0][1] if len({run[1] for run in group}) == 1 else None, VERBATIM)
        if whole[0].isspace() or (marked and marked[-1][0][-1:].isalnum()):
            marked.append(SPACE)
        marked += [mark, *group, mark, SPACE] if whole[-1].isspace() else [mark, *group, mark]
        needs_space = True
    return marked
