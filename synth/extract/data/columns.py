"""The columns of a table of data that are worth sending, in the order in which they are read."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from synth.data.marks import Origin
from synth.data.tables import GROUP
from synth.extract.data import keys
from synth.names import singular, unique
from synth.web.page import spread
from synth.web.program import Class, Field, Source, Step

MOST_FROM_PAGE = 18
"""Columns. A page's state may know a hundred things about a record, and Teach reaches the others."""
RARE = 0.2
SMALL_OBJECT = 8
"""Of a larger object inside a record, such as its author's profile, only the name is kept."""

_PICTURE = re.compile(r"\.(?:jpe?g|png|webp|gif|avif|svg)\b", re.IGNORECASE)
_OPAQUE = re.compile(r"(?=.*\d)(?=.*[a-zA-Z])[\w+/=:.-]{32,}|[\[{]\".*|data:.*|\S*\{\w+\}\S*")
_STATES = frozenset(["available", "availability", "stock", "sold", "sale", "remote", "featured", "verified"])


@dataclass(eq=False)
class DataColumn:
    key: str
    class_name: str
    values: dict[int, str] = field(default_factory=dict)
    """By row."""
    linked: int = 0
    """How many of them are addresses."""
    is_hidden: bool = False
    """Its key is one that would hide an element, were it a class."""

    @cached_property
    def steps(self) -> tuple[tuple[str, ...], ...]:
        return keys.steps_of(self.key)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for step in self.steps for word in step)

    @cached_property
    def sample(self) -> Sequence[str]:
        return spread(list(self.values.values()), 50)

    @cached_property
    def distinct(self) -> int:
        return len(set(self.values.values()))

    @property
    def is_link(self) -> bool:
        return 0 < self.linked == len(self.values)

    @property
    def is_image(self) -> bool:
        return self.is_link and bool(self.words & keys.IMAGES or _PICTURE.search(self.sample[0]))

    @property
    def is_flag(self) -> bool:
        return {"true", "false"}.issuperset(self.sample)

    @cached_property
    def length(self) -> float:
        return sum(map(len, self.sample)) / max(len(self.sample), 1)

    @cached_property
    def is_wordy(self) -> bool:
        """Whether most of its values are phrases, and not keys, codes or dates."""
        phrases = (text for text in self.sample if " " in text or not text.isascii() or text.istitle())
        return 2 * sum(2 * sum(map(str.isalpha, text[:60])) > len(text[:60]) for text in phrases) > len(
            self.sample
        )

    def field(self, name: str) -> Field:
        cell = Step("td", (Class(self.class_name),))
        if self.is_link:
            return Field(name, (Source((cell, Step("a", axis="child")), read="link", hidden=self.is_hidden),))
        return Field(name, (Source((cell,), hidden=self.is_hidden),))


def title_of(columns: Sequence[DataColumn], rows: int) -> DataColumn | None:
    """The column that names each record."""

    def rank(column: DataColumn) -> tuple[int, bool, bool, int, int]:
        is_repeated, is_qualified = 10 * column.distinct < 7 * rows, len(column.steps[-1]) > 1
        return keys.remoteness(column.key), is_repeated, is_qualified, _title_rank(column), len(column.steps)

    named = [
        column
        for column in columns
        if _title_rank(column) < len(keys.TITLES)
        and not (column.is_link or column.is_flag or column.words & keys.IMAGES)
        and 2 * len(column.values) > rows
        and (not keys.remoteness(column.key) or _names_rows(column, rows))
        and column.distinct >= min(rows, 2)
    ]
    return min(named, key=rank, default=None)


def _names_rows(column: DataColumn, rows: int) -> bool:
    """Whether an inner object's name differs on each row. That of the first of several variants does too."""
    is_single = all(singular(step[-1]) == step[-1] for step in column.steps)
    return is_single and column.is_wordy and rows > 3 and column.distinct > 0.9 * rows


def _title_rank(column: DataColumn) -> int:
    words = [word for step in column.steps for word in step]
    word = words[-2] if words[1:] and words[-1] in ("text", "rendered", "value") else words[-1]
    return keys.TITLES.index(word) if word in keys.TITLES else len(keys.TITLES)


def kept_columns(columns: Sequence[DataColumn], rows: int, origin: Origin) -> list[DataColumn]:
    """A CSV is a sheet already. A file loses only machinery and repeats, and a page's state far more."""
    if origin == "sheet":
        return list(columns)
    columns = _unwrapped(columns) if origin == "page" else columns
    kept = [column for column in columns if column.values and not _is_machinery(column, rows)]
    title = title_of(kept, rows)
    if origin == "page":
        kept = [column for column in kept if column is title or _is_shown(column, kept, rows)]
    kept = _without_repeats(
        sorted(kept, key=lambda one: (one is not title, one.words & keys.IDS != set())), rows
    )
    if origin == "page":
        links = sorted(
            (one for one in kept if one.is_link),
            key=lambda one: (-one.distinct, keys.remoteness(one.key), len(one.steps)),
        )
        first = {one.is_image: one for one in reversed(links)}.values()
        texts = sorted((one for one in kept if not one.is_link), key=lambda one: _obscurity(one, rows))
        kept = [*texts[:MOST_FROM_PAGE], *first]
    return sorted(
        (one for one in columns if one in kept or one is title),
        key=lambda one: (one is not title, one.is_link, one.is_image),
    )


def fields_of(columns: Sequence[DataColumn], origin: Origin, group: str) -> tuple[Field, ...]:
    """`group` is what to call the object that holds a record's array."""
    own = [column.key.replace(GROUP, group) for column in columns]
    if origin == "sheet":
        names = unique(key[:490] for key in own)
    else:
        names = keys.column_names(own, [column.is_link for column in columns])
    return tuple(map(DataColumn.field, columns, names))


def _unwrapped(columns: Sequence[DataColumn]) -> Sequence[DataColumn]:
    """The columns without a first key that most of them share, since that object is the record itself."""
    for first, count in Counter(column.key.partition(".")[0] for column in columns).most_common(1):
        if count > max(SMALL_OBJECT, 0.6 * len(columns)):
            return [replace(column, key=column.key.removeprefix(first + ".")) for column in columns]
    return columns


def _is_machinery(column: DataColumn, rows: int) -> bool:
    is_constant = column.distinct == 1 and len(column.values) == rows
    last = column.key.rpartition(".")[2]
    if last.startswith(("__", "@", "$")) and not (last == "@id" and column.is_link) and last != "@timestamp":
        return is_constant or last != "@type" or "." in column.key
    if last == "isPermaLink" or (last == "type" and {"html", "text", "xhtml"}.issuperset(column.sample)):
        return "." in column.key  # how a feed marks up a value
    is_token = not keys.TOKENS.isdisjoint(column.words) and all(
        len(text) > 20 or text.endswith("=") or "cursor" in column.words for text in column.sample
    )
    return is_token and not column.is_wordy


def _is_shown(column: DataColumn, columns: Sequence[DataColumn], rows: int) -> bool:
    """Whether a page would show it to its reader."""
    *outer, last = column.steps
    if column.is_link:
        return "{" not in column.sample[0] and (2 * column.distinct > len(column.values) or column.is_image)
    if column.distinct == 1 < rows and len(column.values) > 0.9 * rows:
        return ("currency" in last or last[-1] == "price") and not (column.is_flag or _is_zero(column))
    if column.is_flag:
        return len(last) <= 3 and not _STATES.isdisjoint(last)
    if len(column.values) < RARE * rows and keys.PRICES.isdisjoint(last):
        return False
    if last[-1] in ("type", "level", "status", "mode") and (
        all(map(str.isdigit, column.sample)) or (keys.remoteness(column.key) and last[-1] != "status")
    ):
        return False  # a setting
    if column.words & (keys.MACHINERY | keys.TOKENS | keys.IMAGES) and not (column.is_wordy and not outer):
        return last in (("slug",), ("handle",)) and not outer and not any(one.is_link for one in columns)
    if "untranslated" in last or all(map(_OPAQUE.fullmatch, column.sample)):
        return False
    if last[-1] in keys.IDS:
        return not outer and len(last) == 1
    if last == ("position",):
        return list(column.values.values()) != [str(row + 1) for row in range(rows)]
    beside = [one for one in columns if one.steps[:-1] == column.steps[:-1]]
    is_thing = any(one.steps[-1][-1] in (*keys.TITLES, "id") for one in beside)
    if is_thing and keys.remoteness(column.key) > 1:
        return False  # a fact about its author's employer
    if not outer or keys.PRINCIPAL.issuperset(last) or keys.PRICES.intersection(last):
        return True
    is_wrapped = len(outer) == 1 and sum(len(one.steps) == 1 for one in columns) < 4
    return is_wrapped or not keys.remoteness(column.key) or len(beside) <= SMALL_OBJECT


def _is_zero(column: DataColumn) -> bool:
    return not column.sample[0].strip("0.")


def _without_repeats(columns: Sequence[DataColumn], rows: int) -> list[DataColumn]:
    """Figures and flags that agree may do so by chance, as may the values of a few rows."""
    seen: dict[tuple[tuple[int, str], ...], DataColumn] = {}
    kept = []
    for column in columns:
        first = seen.setdefault(tuple(column.values.items()), column)
        is_telling = column.distinct > 2 and (column.length > 5 or rows > 9) and not column.is_flag
        if first is column or not (is_telling or (column.is_link and first.is_link)):
            kept.append(column)
    return kept


def _obscurity(column: DataColumn, rows: int) -> float:
    is_known = column.is_wordy or column.words & (keys.PRICES | keys.DATES | keys.FACTS)
    worth = bool(is_known) + (column.steps[-1][-1] == "price")
    return len(column.words) / 2 - 1.5 * worth - len(column.values) / rows
