"""Text that is there to be clicked or looked at, and is no field: buttons, initials and counters."""

import re

from msgspec.structs import replace

from synth.web.fields.column import WebColumn, is_control
from synth.web.page import Page, word_set
from synth.web.program import Text

LONGEST_ACTION = 45

_VERBS = word_set(
    """add apply buy choose click compare continue enquire enrol enroll explore get learn listen notify quick
    read register request see select share shop show view visit watch subscribe more details download contact
    mehr weiterlesen jetzt zum zur vergleichen merken voir lire ajouter découvrir postuler ver leer añadir
    comprar adicionar saiba leggi scopri aggiungi acquista lees bekijk zobacz dodaj czytaj подробнее купить"""
)
_STATE = re.compile(
    r"sold out|out of stock|unavailable|cancel|ausverkauft|épuisé|agotado|verified", re.IGNORECASE
)
_COUNTER = re.compile(r"1 ?(?:/|of|von|sur|de) ?\d+|\+ ?\d+(?: (?:more|colou?rs?))?")
_OF_PICTURES = re.compile(r"(?:photo|picture|image|gallery|media)s?[-_]*count|carousel|slider", re.IGNORECASE)
_POPUP = re.compile(
    r"(?:dropdown|popover|tooltip|embed|share)[-_]+(?:menu|content|inner|overlay)"
    r"|popup[-_]*body|(?:social|share)[-_]*[bB]ar|(?:message|user|member)[-_]?[sS]ignature"
)
_POPUP_ROLES = ("menu", "tooltip")
_ICON_FONT = re.compile(r"material-(?:icons|symbols)")


def is_action(text: str) -> bool:
    """Whether a text opens as a call to act does: "Read more", "Ajouter au panier"."""
    first, _, rest = text.casefold().partition(" ")
    return first.strip("+.…[]()»›→") in _VERBS and "price" not in rest  # "Contact for price" is a price


def is_button(page: Page, column: WebColumn) -> bool:
    """Whether a column is the words of a button, or of a link that says the same wherever it leads."""
    if not column.is_text or column.length > LONGEST_ACTION or column.shape != "words":
        return False
    own, calls = column.lineage(page), sum(map(is_action, column.sample)) / len(column.sample)
    # A badge on a picture is inside the picture's link.
    is_link = any(page.tags[node] == "a" and not page.tagged("img", node, page.ends[node]) for node in own)
    if calls > 0.7 and column.distinct <= max(1, len(column.values) / 3):
        return is_link or column.cell is None or is_control(page, own)
    openings = {text.split()[0] for text in column.sample}
    if column.label.endswith(":") or len(openings) > min(3, max(1, len(column.sample) // 2)):
        return False
    if is_control(page, column.lineage(page, whole=column.distinct > 1)):
        return True
    if column.distinct > 1:
        return is_link and calls > 0.3 and column.distinct < 4
    # A category's link goes to one place, whichever record it is in.
    return is_link and len({_address(page, node) for node in column.nodes.values()}) > 1


def _address(page: Page, node: int) -> str:
    near = (node, *page.tagged("a", node, page.ends[node]), *page.ancestors(node, 3))
    return next(filter(None, (page.get(other, "href") for other in near)), "")


def kept_as_state(button: WebColumn) -> bool:
    """Narrows a button to the records in which it says why it cannot be pressed. False if there are none."""
    state = next(filter(_STATE.search, button.values.values()), "")
    source = button.sources[0]
    if state and source.selector:
        *path, last = source.selector
        step = replace(last, tests=(*last.tests[:11], Text("own", state)))
        button.sources = [replace(source, selector=(*path, step))]
        button.values = {row: text for row, text in button.values.items() if text == state}
        button.nodes = {row: button.nodes[row] for row in button.values}
        button.measure()
    return bool(state)


def is_ornament(page: Page, column: WebColumn, columns: list[WebColumn]) -> bool:
    """Whether it is an avatar's initials, an icon font's word, a pop-up, or a count of pictures or pages."""
    names = " ".join(page.get(node, "class") for node in column.lineage(page, whole=False)[:3])
    inner = column.lineage(page)[0]
    if _ICON_FONT.search(page.get(inner, "class")):
        return True
    around = (node for node in (inner, *page.ancestors(inner, 5)) if node > column.record)
    if any(
        page.get(node, "role") in _POPUP_ROLES or _POPUP.search(page.get(node, "class")) for node in around
    ):
        return True
    if column.length <= 3 and column.shape == "words" and not column.label:
        return "avatar" in names.lower() or any(_are_initials(column, other) for other in columns)
    if column.length == 1 and "avatar" in page.get(inner, "class").lower():
        return True
    if column.hidden and column.shape == "words" and page.tags[page.parents[inner]] == "button":
        return True  # what a screen reader says for an icon
    if not column.label and column.cell is None and all(map(_COUNTER.fullmatch, column.sample)):
        return True
    if column.shape == "number" and column.length < 3 and _OF_PICTURES.search(names):
        return True
    first = next(iter(column.nodes.values()))
    return bool(
        (column.separator or column.distinct == 1 < len(column.values))
        and page.tagged("a", first, page.ends[first])
    ) and all(text.replace(", ", "").isdigit() for text in column.sample)


def _are_initials(column: WebColumn, other: WebColumn) -> bool:
    if other.length <= 3 or not other.is_text or column.distinct < 2:
        return False
    pairs = [(text.casefold(), other.values.get(row, "").casefold()) for row, text in column.values.items()]
    hits = sum(
        name.startswith(text) or set(text) <= {word[0] for word in name.split()} for text, name in pairs[:20]
    )
    return hits >= 0.9 * len(pairs[:20])
