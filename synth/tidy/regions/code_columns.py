"""Columns of numbers that name things, such as accounts and cost centres. They are labels, not values."""

import re
from collections.abc import Sequence

from synth.tidy.grid.cell_kinds import WORDS, filled
from synth.tidy.grid.sheet import Sheet

ROWS_SAMPLED = 200
SHORTEST_CODE = 2

_THING = (
    "dept|department|division|entity|company|co|store|branch|site|plant|location|project|job|fund|program(?:me)?"
    "|customer|client|vendor|supplier|employee|emp|invoice|inv|order|po|item|part|product|material|asset"
    "|doc|document|journal|voucher|batch|check|cheque|receipt|trans|transaction|policy|contract|serial|unit"
    "|cc|nominal|num|reference"
)
_CODE = (
    r"account|acct|a/c|g/?l|(?:cost|profit) ?(?:cent(?:re|er)|ctr)|ref|note|box|sku|wbs"
    r"|\w*konto|kostenstelle|kst|compte|cuenta"
)
_names_code = re.compile(
    rf"(?:(?:g/?l|ledger|nominal|sub|main|natural|expense)\W?)?(?:{_CODE})\W*"
    rf"|(?:.* )?(?:{_CODE}|{_THING}|staff)\W*(?:no|nr|num|number|#)\W*"
    r"|(?:.*[ _])?(?:code|id|código|\w+nummer)\W*",
    re.IGNORECASE,
).fullmatch
_TIMES = ("year", "period", "week")
_names_thing = re.compile(rf"(?:{_THING}|{'|'.join(_TIMES)})\W*", re.IGNORECASE).fullmatch
"""Over numbers, it may also name a measure, as Store does beside Online."""
_is_code = re.compile(r"[0-9]+(?:[-./][0-9]+)*").fullmatch
_names_date = re.compile(r"(?:(?!to )\w+ )?date", re.IGNORECASE).fullmatch
_is_serial = re.compile(r"[345][0-9]{4}").fullmatch
"""A date that has lost its format."""
_has_cents = re.compile(r"[0-9]+\.[0-9]{1,2}").fullmatch


def names_rows(sheet: Sheet, header: Sequence[int], rows: list[int], column: int) -> bool:
    """Whether a column's header, or its leading zeros, show that its numbers are codes."""
    names = _heads(sheet, header, column)
    is_named = any(map(_names_code, names))
    rows = [row for row in rows[:ROWS_SAMPLED] if sheet.texts[row][column]]
    if not (rows and (is_named or _is_code(sheet.texts[rows[0]][column]))):
        return False
    codes = sheet.seen(rows, column)
    if is_named:
        are_amounts = "#," in sheet.style(rows[0], column).format or all(map(_has_cents, codes))
        if names[0].casefold() == "account" and not _precedes_words(sheet, rows, column):
            # Beside Cash and Card, it is what was sold on account.
            are_amounts = are_amounts or _are_uneven(codes)
        return not are_amounts and 2 * sum(bool(_is_code(code)) for code in codes) > len(codes)
    if len(codes) < 2 or not all(map(str.isdecimal, codes)):
        return False
    if any(map(_names_date, names[:1])) and all(map(_is_serial, codes)):
        return True
    if len(set(map(len, codes))) > 1 or len(codes[0]) < SHORTEST_CODE:
        return False
    if any(code[0] == "0" for code in codes):
        return True
    are_repeated = 3 * len(set(codes)) <= 2 * len(codes)
    is_thing = any(map(_names_thing, names[:1]))  # not Prior over Year, or Per over Order
    return is_thing and (are_repeated or _stands_apart(sheet, header, rows, column))


def has_code_header(sheet: Sheet, header: Sequence[int], column: int) -> bool:
    """Whether a column is headed as codes are, or as an office's numbered things."""
    names = _heads(sheet, header, column)
    is_thing = bool(names and _names_thing(names[0])) and names[0].casefold() not in _TIMES
    return any(map(_names_code, names)) or (is_thing and sheet.texts[header[-1] + 1][column].isdecimal())


def _are_uneven(texts: list[str]) -> bool:
    """Whether numbers differ in size as amounts do: by two digits, or by one and in their cents."""
    numbers = [text.partition(".") for text in texts if text.isdecimal() or _has_cents(text)]
    sizes = {len(whole) for whole, _, _ in numbers}
    return bool(sizes) and max(sizes) - min(sizes) + any(cents for _, _, cents in numbers) > 1


def _heads(sheet: Sheet, header: Sequence[int], column: int) -> list[str]:
    """The column's own header, read as two lines and then as one."""
    own = [row for row in header if sheet.texts[row][column] and len(sheet.span(row, column).columns) == 1]
    lines = sheet.down([row for row in own[-2:] if row + 1 >= own[-1]], column)
    return [" ".join(lines[at:]) for at in range(len(lines))]


def _precedes_words(sheet: Sheet, rows: list[int], column: int) -> bool:
    kinds = "".join(sheet.kinds[row][column + 1 : column + 2] for row in rows)
    return 2 * kinds.count(WORDS) > filled(kinds)


def _stands_apart(sheet: Sheet, header: Sequence[int], rows: list[int], column: int) -> bool:
    """Whether the column after it has descriptions, more codes, or figures written in another way."""
    if column + 1 == sheet.area.right:
        return False
    if _precedes_words(sheet, rows, column) or any(map(_names_code, _heads(sheet, header, column + 1))):
        return True
    is_formatted = sheet.style(rows[0], column).format != sheet.style(rows[0], column + 1).format
    beside = (text.lstrip("-") for text in sheet.down(rows, column + 1))
    return is_formatted or not all(map(str.isdecimal, filter(None, beside)))
