"""Makes an <input> of each check box, and an <img> of each picture, that is built from other elements."""

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.restating.finder import Finder
from sitedex.platforms import platforms


def restate_controls(finder: Finder) -> None:
    known = platforms().markup
    is_ticked = {node: node.attrs.get("aria-checked") == "true" for node in finder.by_role["checkbox"]}
    is_ticked |= dict.fromkeys(finder.known(known.open_tasks), False)
    is_ticked |= dict.fromkeys(finder.known(known.done_tasks), True)
    for node, state in is_ticked.items():
        if node.tag != "input":
            box = markup.element(node, "input", {"type": "checkbox"} | ({"checked": ""} if state else {}))
            if node.tag == "li":
                markup.prepend(node, box)
            else:
                node.insert_before(box, move=True)
    for node in finder.by_role["img"]:
        label = node.attrs.get("aria-label")
        if label and node.tag not in ("img", "svg") and not markup.has_text(node):
            node.replace_with(markup.element(node, "img", {"alt": label}), move=True)
