"""Names from keys, labels and units, then from the cut, the values and their relations, then the header."""

from collections import Counter
from collections.abc import Sequence

import regex

from synth.names import singular, unique
from synth.split.learner.grow import Tree
from synth.split.learner.labels import Surroundings
from synth.split.learner.number_forms import is_range
from synth.split.naming.content import name_of, role_of
from synth.split.naming.fields import Named
from synth.split.naming.relations import name_by_relations
from synth.split.program.cuts import Items
from synth.split.program.numbers import Numbers
from synth.split.program.person import Person
from synth.split.program.tree import MAX_NAME, cuts_of
from synth.values.words import FUNCTION_WORDS, LINKING_WORDS, UNITS

MAX_TOPIC = 30
_VAGUE_HEADERS = ("text", "value", "data", "raw", "input", "column", "field", "line")
_ROLES = {"first": "First name", "middle": "Middle name", "last": "Last name"}

_HUMP = regex.compile(r"(?<=\p{Ll}\p{Ll})\p{Lu}(?=\p{Ll})")
_KEY = regex.compile(r"([^\W\d][\w ./-]{0,40}?)[\"']? ?(?:=>|[:=：])\s*[\"'(\[$€£]?\s*$")
_WORDS_BEFORE = regex.compile(r"([^\W\d_]{2,}(?: [^\W\d_]+){0,3})\.? ?#?\s*$")
_WORDS_AFTER = regex.compile(r"\s?(°?[^\W\d_][\w/²³]*(?: [^\W\d_][\w/]*)?|[%°€])")
_SYMBOL_BEFORE = regex.compile(r"[$€£¥₹](?=\s?$)")


def names_of(tree: Tree, surroundings: Sequence[Surroundings], header: str) -> tuple[str, ...]:
    header = " ".join(header.split())[: MAX_NAME // 2]
    listed = [name.strip() for name in regex.split(r"[,;|/()]| - ", header) if name.strip()]
    if len(listed) == len(tree.fields) > 1:
        return tuple(unique(listed))
    parts = zip(tree.fields, surroundings, cuts_of(tree.root), strict=True)
    fields = [Named(values, *around, *made_by) for values, around, made_by in parts]
    topic = _topic_of(header)
    _read_labels(fields)
    for field in fields:
        field.name = field.name or name_of(field)
    name_by_relations(fields, topic)
    _name_lists(fields, topic)
    _name_the_rest(fields, topic)
    names = (
        f"{field.name} ({field.unit})" if field.name and field.unit else field.name or field.unit
        for field in fields
    )
    # The source column keeps its header, so a field cannot have the same.
    return tuple(unique(f"{name} only" if name.casefold() == header.casefold() else name for name in names))


def _topic_of(header: str) -> str:
    """The header as words, so that placeOfBirth gives "Place of birth". Empty if it says nothing."""
    if len(header) > MAX_TOPIC or header.lower() in _VAGUE_HEADERS:
        return ""
    words = _HUMP.sub(lambda hump: " " + hump[0].lower(), header.replace("_", " ")).strip()
    return words[:1].upper() + words[1:]


def _read_labels(fields: Sequence[Named]) -> None:
    claimed = ""
    for field in fields:
        before = field.before.lstrip().removeprefix(claimed)
        claimed = _unit(field.after, field is fields[-1]) if field.is_numeric else ""
        symbol = _SYMBOL_BEFORE.search(before)
        field.unit = claimed or (symbol[0] if symbol else "")
        if isinstance(field.cut, Person):
            role = field.cut.roles[field.index]
            field.name, field.is_labelled = _ROLES.get(role, role.title()), True
        elif isinstance(field.cut, Numbers) and is_range(field.cut):
            field.unit = field.unit if _is_unit_of_range(field.unit, field.cut) else ""
        elif label := _label(before):
            field.name, field.is_labelled = label, True
        elif symbol and not claimed:
            field.name = "Amount"
        elif before.endswith("#") and field.is_numeric:
            field.name = "Number"


def _is_unit_of_range(unit: str, cut: Numbers) -> bool:
    """As against the "or more" after a lone number."""
    return any(len(form.numbers) == 2 and unit in "".join(form.texts) for form in cut.forms)


def _name_lists(fields: Sequence[Named], topic: str) -> None:
    """Like items are numbered, unless they turn out to be different things, as a town and its state are."""
    for cut in dict.fromkeys(field.cut for field in fields if isinstance(field.cut, Items)):
        items = [field for field in fields if field.cut is cut]
        first, second = (field.name for field in items[:2]) if len(items) > 1 else ("", "")
        if len(items) > 3 or (first == second and (first or _share_values(*items[:2]))):
            for number, field in enumerate(items, 1):
                field.name, field.unit = f"{singular(topic) or first or 'Item'} {number}", ""


def _share_values(first: Named, second: Named | None = None) -> bool:
    return not second or not first.counts.keys().isdisjoint(second.counts)


def _name_the_rest(fields: Sequence[Named], topic: str) -> None:
    """By what kind of text each is. Where that tells them no further apart, by their places."""
    main = max(fields, key=lambda field: sum(sum(map(str.isalpha, v)) * n for v, n in field.counts.items()))
    rest = [(at, field) for at, field in enumerate(fields) if not field.name and not field.unit]
    roles = [role_of(field, field is main, not fields[at - 1].is_numeric and at > 0) for at, field in rest]
    if len(rest) == len(fields) and set(roles) <= {"code", "number"} and len(roles) in (2, 3):
        roles = _roles_in_code([field for _, field in rest])
    if len(rest) == 2 and roles[0] == roles[1] and roles[0] in ("type", "name"):
        roles = ["category", "subcategory"] if roles[0] == "type" else ["name", "detail"]
    repeated = Counter(roles)
    for (at, field), role in zip(rest, roles, strict=True):
        if fields[0].name == "Timestamp" and field is fields[-1] and role in ("name", "description"):
            field.name = "Message"
        elif repeated[role] > 1 or not field.values:
            field.name = f"{topic or 'Part'} {at + 1}"
        else:
            is_implied = role in topic.casefold() or topic.casefold().endswith(
                ("name", "description", "title")
            )
            field.name = f"{topic} {role}" if topic and not is_implied else role.title()
    for field in fields:
        if field.unit and not field.name and topic and sum(not other.name for other in fields) == 1:
            field.name = topic


def _roles_in_code(fields: Sequence[Named]) -> list[str]:
    """The segment that varies most is the serial one."""
    serial = max(range(len(fields)), key=lambda at: len(fields[at].counts))
    own = "number" if fields[serial].matches(r"\d+") else "code"
    before, after = ["prefix", "group"][:serial], ["group", "suffix"][serial + 3 - len(fields) :]
    return [*before, own, *after]


def _unit(after: str, is_last: bool) -> str:
    match = _WORDS_AFTER.match(after)
    if not match or match[1] in LINKING_WORDS - {"in"} or _KEY.search(after):
        return ""
    if match[1].split(" ")[0].lower() in UNITS or match[1] in "%°€":
        return match[1]
    # An unknown word that runs on to the next field is that field's label.
    return match[1] if is_last or after[match.end() :].strip(" .#") else ""


def _label(before: str) -> str | None:
    if key := _KEY.search(before):
        return key[1].strip()
    words = _WORDS_BEFORE.search(before)
    is_label = words and words[1].lower() not in (FUNCTION_WORDS | LINKING_WORDS) - {"no", "type"}
    return words[1] if words and is_label else None
