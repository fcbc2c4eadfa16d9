"""Column names that a person would choose: from headers, labels, markup and content, in that order."""

import re
from collections import Counter
from itertools import chain, combinations, pairwise

from synth.values.letters import LETTER, UNSPACED, Pattern
from synth.values.lexicon import kinds_of
from synth.values.months import month_of
from synth.web.fields import LITTLE_WORDS, WebColumn, is_action, subheading
from synth.web.naming.figures import unit_in
from synth.web.naming.header_names import Names, by_header, headers_above
from synth.web.naming.markup_names import (
    borne_out,
    class_name,
    class_words,
    icon_name,
    noun_name,
    plain_class,
    stated_name,
    suggested_name,
)
from synth.web.naming.price_names import by_price_label, name_prices
from synth.web.naming.topics import name_by_topic, topic_of
from synth.web.naming.value_names import (
    PROSE,
    are_handles,
    by_destination,
    by_form,
    by_known_values,
    by_noun,
    by_own_word,
    by_shared_word,
    by_sure_form,
    by_words,
    date_part,
    is_person,
    is_rank,
    mostly,
)
from synth.web.naming.vocabulary import FIELD_WORDS
from synth.web.page import COLONS, HEADINGS, Page, leading_label
from synth.web.program import MAX_SOURCES
from synth.web.records import Trimmed

TITLE = 0.6
"""What it takes to be called the title: at least a link, or bold type, that differs in most records."""
SENTENCE = 5
"""Words. With more in most values, a column that nothing else names is a description."""

TITLES = ("Title", "Name")
_LOOSE = ("Description", "Subtitle", "Summary", "Role", "Model", "Question")
"""Sites give such classes to titles too."""
_MEDIA = ("audio", "video", "episode", "series", "album", "book", "forum", "program", "show")
_NUMBERING = re.compile(r"(ID|No|Nr|Ref)\.?:? ?\d+|(\w+) #\d+(?: of \d+)?")
_LEAD_INS = {"by": "Author", "von": "Author", "par": "Author", "with": "Person", "rated": "Rating"}
_WHICH = re.compile(
    r"(?:thread|topic)?(last|latest|start|end|updated|short|unit|monthly|total|member)(?:post\w*|date|time|price)?"
)
_SECOND_NAMES = {
    "User": "Other user",
    "Former price": "List price",
    "Category": "Type",
    "Badge": "Label",
    "Description": "Details",
}
_WORD = Pattern(rf"{UNSPACED}{{2,3}}|(?:(?!{UNSPACED}){LETTER}){{2,}}")


def name_texts(page: Page, texts: list[WebColumn], trimmed: Trimmed) -> tuple[Names, WebColumn | None]:
    """Each column's name, which is "" if nothing suggests one, and the column that is the title."""
    above = headers_above(page, texts, trimmed)
    given = by_header(above)
    names = {column: given.get(column) or _stated(page, column) for column in texts}
    free = [column for column in texts if column not in given]
    title = _title(page, {column: names[column] for column in free}, above, given)
    for column in free:
        if column is title:
            is_headline = _is_sentence(column) and all(one.shape != "amount" for one in texts)
            is_named = (names[column] == "Name" and not is_headline) or mostly(is_person, column.sample)
            names[column] = "Case" if by_form(column) == "Case" else "Name" if is_named else "Title"
        elif not names[column] or (names[column] in TITLES and not _label(column)):
            names[column] = _guessed(page, column) or _whose_title(page, column) * bool(names[column])
    # Where each field has one plain class, a person wrote those to say what the fields are.
    if len(free) > 2 and all(plain_class(page, column) for column in free):
        for column in (one for one in free if names[one] in ("", "Code") or one is title):
            if column is not title or (_tags(page, column) <= {"span", "div"} and not _stated(page, column)):
                names[column] = noun_name(page, plain_class(page, column)) or names[column]
    _guess_again(page, names, free)
    _name_by_neighbours(page, names, given)
    name_prices(page, names, given)
    if free:
        guessed = {column: names[column] for column in free}
        name_by_topic(guessed, title, topic_of(page, names, title))
        names |= guessed
    _name_sentences(names)
    if not title and not given:
        _name_posts(names)
    _unite_badges(names)
    above = {column: above[column] for column in names if column in above and column not in given}
    for column, heading in above.items():
        if names[column] in ("Author", "User") and _WHICH.fullmatch(heading.split()[0].lower()):
            names[column] = f"{heading} {names[column].lower()}"
    _tell_apart(page, names, above, given)
    for column in (column for column in above if not names[column] and column.distinct > 2):
        is_symbol = all(text.isupper() and text.isalpha() and len(text) < 6 for text in column.sample)
        names[column] = "Symbol" if is_symbol and column.distinct > 5 else f"{above[column]} details"
    return {column: name[:1].upper() + name[1:] for column, name in names.items()}, title


def _stated(page: Page, column: WebColumn) -> str:
    """The name that the page gives a field: a label, the words in its values, or its markup."""
    if column.sources[0].origin == "above":
        return by_form(column) or "Section"
    if column.distinct > 1 and "h1" in _tags(page, column):
        return "Name" if "Name" in (stated_name(page, column), class_name(page, column)) else "Title"
    if (
        any(page.get(node, "href").startswith("tel:") for node in column.lineage(page))
        and column.distinct > 1
    ):
        return "Phone"
    if len(column.values) == 1 and not column.label and (label := leading_label(column.sample[0])):
        return label.strip(":： ")
    if column.shape == "number" and 0 < len(column.label) < 3 and (name := class_name(page, column)):
        return name if by_noun(column.label) and not unit_in(column.label) else f"{name} ({column.label})"
    name = _label(column) or stated_name(page, column) or _numbering(page, column)
    if name or HEADINGS.isdisjoint(_tags(page, column)):
        name = name or by_sure_form(column)
    if name == "Posted" and not column.label and class_name(page, column) == "Age":
        return "Age"
    return name or class_name(page, column)


def _numbering(page: Page, column: WebColumn) -> str:
    """The name of values such as "ID 4074" and "Post #2 of 7", outside a heading; or ""."""
    found = _NUMBERING.fullmatch(column.sample[0])
    if not found or HEADINGS & _tags(page, column) or not all(map(_NUMBERING.fullmatch, column.sample)):
        return ""
    return found[1] or f"{found[2]} number"


def _label(column: WebColumn) -> str:
    """The name that the column's label gives it, or "" if that is only the sentence around it."""
    label = column.label.strip(":： ")
    words, is_sure = label.casefold().split(), column.label.endswith(COLONS)
    if not label or (column.shape == "amount" and (price := by_price_label(label)) and (label := price)):
        return label
    if words[-1] in _LEAD_INS and (len(words) == 1 or words[0] in ("posted", "written")):
        return "" if column.shape == "amount" else _LEAD_INS[words[-1]]
    # The other columns' names are English, and a sheet is best in one language.
    if not kinds_of(label.casefold()) and (name := FIELD_WORDS.get(label.casefold())) and label.istitle():
        return name if borne_out(name, column) == name else label
    if is_sure:
        return label
    if LITTLE_WORDS.issuperset(words) or month_of(label) or (is_action(label) and column.shape != "amount"):
        return ""
    if column.shape == "number" and (name := by_noun(label, column.sample[0])):
        name = "Reading time" if words[-1] == "read" else name
        return f"{name} ({unit})" if (unit := unit_in(label)) else borne_out(name, column) or label
    if column.shape == "number" and label[0] in "€$£":
        return f"Price ({label})"
    return label


def _title(page: Page, names: Names, above: Names, given: Names) -> WebColumn | None:
    """The column that is most like a title: in a heading or a link, and different in every record."""
    if not names or any(name in TITLES for name in given.values()):
        return None
    size = max(len(column.values) for column in chain(names, given))

    def score(column: WebColumn) -> float:
        tags = _tags(page, column) | _tags(page, column, whole=False) & HEADINGS
        is_bold = bool(tags & {"b", "strong", "dt"})
        is_called = names[column] in TITLES
        rank = min((int(tag[1]) for tag in tags & HEADINGS), default=0)
        stress = (2.3 - rank / 10) * bool(rank) + ("a" in tags) + 0.5 * is_bold + 1.5 * is_called
        stress += 3 * (column.label == "Title") + 0.3 * (names[column] == "Title") + 0.2 * ("dt" in tags)
        spread = (column.distinct + len(column.values)) / 2 if is_called or rank else column.distinct
        return (
            stress * spread / size
            + min(column.length, 30) / 100
            - (column.length > PROSE and "a" not in tags)
        )

    def may_be(column: WebColumn) -> bool:
        if names[column] in TITLES:
            return True
        if (names[column] and not (names[column] in _LOOSE and score(column) > 1)) or column in above:
            return False
        form = by_form(column).replace("Case", "")
        is_repeated = column.distinct < len(column.values) and column.length < 16
        if is_repeated and has_prose and by_destination(page, column) in ("User", "Author"):
            return False  # a forum sets each writer's name as a heading
        if score(column) > 1.8:
            return column.shape != "number" and form not in ("Date", "Price", "Time", "Address")
        is_user = column.length < 16 and (by_destination(page, column) or (is_thread and are_handles(column)))
        return column.shape in ("words", "coded") and column.length < 200 and not (form or is_user)

    has_prose = any(column.length > PROSE for column in names)
    is_thread = has_prose and not any("a" in _tags(page, column) for column in names if are_handles(column))
    free = list(filter(may_be, names))
    likely = (column for column in sorted(free, key=score, reverse=True) if score(column) >= TITLE)
    # With nothing stressed, it is the first phrase that most records have one of their own.
    plain = (
        column
        for least in (0.8, 0.6)
        for column in free
        if column.distinct > least * size and len(names) > 1
        if 10 < column.length < PROSE or (not is_thread and mostly(is_person, column.sample))
    )
    return next(chain(likely, plain), None)


def _guessed(page: Page, column: WebColumn) -> str:
    """A name for a field that the page does not name, from the surest sign that it has; or ""."""
    if column.length > PROSE and not column.separator.strip():
        around = page.ancestors(column.lineage(page)[0], 2)
        is_caption = any(
            page.tags[one] == "figcaption" or page.classes[one] == ("caption",) for one in around
        )
        return subheading(page, column) or ("Caption" if is_caption else "Description")
    form = "Rank" if is_rank(column) else by_sure_form(column) or by_form(column)
    if column.shape == "number" and form in ("Rating", "Amount", "Year"):
        return icon_name(page, column) or form
    return (
        form
        or by_known_values(column) * (column.shape == "amount" and len(column.sample[0].split()) > 1)
        or "Price" * (column.shape == "amount")
        or "Address" * ("address" in _tags(page, column) and any(map(str.isdigit, "".join(column.sample))))
        or subheading(page, column)
        or icon_name(page, column)
        or by_destination(page, column)
        or by_known_values(column)
        or date_part(column)
        or by_shared_word(column)
        or by_words(column)
        or suggested_name(page, column)
        or borne_out(by_own_word(column), column)
    )


def _whose_title(page: Page, column: WebColumn) -> str:
    """The name of a record's second title, from a class that says whose it is: audio-title. Or ""."""
    classes = (words for node in column.lineage(page) for words in class_words(page, node))
    owners = (words[0] for words in classes if words[-1] == "title" and words[0] in _MEDIA)
    return next((f"{owner} title" for owner in owners), "")


def _guess_again(page: Page, names: Names, free: list[WebColumn]) -> None:
    """Takes a name from the phrases that have it only because they share a class with another."""
    for name, times in Counter(names[column] for column in free).items():
        alike = [one for one in free if names[one] == name and one.shape == "words" and not one.label]
        if times > 1 and len(alike) > 1 and name not in ("", "Badge", "Price", "Date", "User"):
            meant = max(alike, key=lambda one: (_by_values(one) == name, len(one.values)))
            names |= {one: _by_values(one) for one in alike if one is not meant and one.cell is None}


def _by_values(column: WebColumn) -> str:
    return by_form(column) or by_known_values(column) or by_words(column)


def _name_by_neighbours(page: Page, names: Names, given: Names) -> None:
    """Names a rating and its count, a match's two sides, a month's day, and the ends of a range."""
    free = [column for column in names if column not in given]
    for four in zip(free, free[1:], free[2:], free[3:], strict=False):
        is_match = [one.shape for one in four] == ["words", "number", "number", "words"]
        if is_match and not (names[four[1]] or names[four[2]]) and _follows_dash(page, four[2]):
            names |= zip(four, ("Home team", "Home score", "Away score", "Away team"), strict=True)
    for before, column in pairwise(free):
        for one, other in ((before, column), (column, before)):
            if not names[one] and names[other] == "Result" and one.shape == "words":
                names[one] = "Home team" if one is before else "Away team"
            if names[one] or one.shape != "number":
                continue
            if names[other] == "Month" and all(len(text) < 3 for text in one.sample):
                names[one] = "Day"
            elif names[other] == "Rating" and one is column:
                names[one] = borne_out("Reviews", one)
        if names[before] == "Address" and not names[column] and _is_next_line(page, before, column):
            names[column] = "Address line 2"
        if names[before] == names[column] in ("Date", "Time") and _follows_dash(page, column):
            names[before], names[column] = (f"{end} {names[column].lower()}" for end in ("Start", "End"))
    for column in (column for column, name in names.items() if not name and column.shape == "number"):
        if all(re.fullmatch(r"\d[.,]\d\d?|10(?:[.,]0)?", text) for text in column.sample):
            names[column] = "Score" if "Rating" in names.values() else "Rating"
        elif all(text[0] == "(" for text in column.sample):
            names[column] = "Reviews" if {"Price", "Rating"} & {*names.values()} else "Count"


def _is_next_line(page: Page, before: WebColumn, column: WebColumn) -> bool:
    row, node = next(iter(column.nodes.items()))
    return page.tags[node - 1] == "br" and page.leaf_before(node) == before.nodes.get(row)


def _follows_dash(page: Page, column: WebColumn) -> bool:
    return page.text_before(next(iter(column.nodes.values()))) in ("-", "–", "—", "to")


def _name_sentences(names: Names) -> None:
    """Calls the fullest column of sentences the description, if there is none."""
    if not {"Description", "Summary"} & {*names.values()}:
        sentences = [column for column, name in names.items() if not name and _is_sentence(column)]
        names |= dict.fromkeys(sorted(sentences, key=lambda column: -len(column.values))[:1], "Description")


def _name_posts(names: Names) -> None:
    """In a thread, whose records have a writer and no title, the text is a message and no description."""
    if {"User", "Author"} & {*names.values()} and not {"Rating", "Message"} & {*names.values()}:
        text = next((one for one in names if names[one] == "Description" and not one.label), None)
        names |= {text: "Message"} if text else {}


def _is_sentence(column: WebColumn) -> bool:
    is_varied = 2 * column.distinct > len(column.values)
    return is_varied and mostly(lambda text: len(_WORD.findall(text)) > SENTENCE, column.sample, 0.51)


def _unite_badges(names: Names) -> None:
    """Makes one field of the badges that never share a record."""
    badges = sorted(
        (one for one in names if names[one] == "Badge" and one.cell is None), key=lambda one: -len(one.values)
    )
    for first, second in combinations(badges, 2):
        is_free = first in names and second in names and first.values.keys().isdisjoint(second.values)
        if is_free and len(first.sources + second.sources) <= MAX_SOURCES:
            first.absorb(second)
            del names[second]


def _tell_apart(page: Page, names: Names, above: Names, given: Names) -> None:
    """Qualifies the names that several columns share, as in "Last date". The fullest keeps its own."""
    firsts: dict[str, WebColumn] = {}
    for column in sorted(
        names, key=lambda column: (column not in given, column in above, -len(column.values))
    ):
        name = names[column]
        first = firsts.setdefault(name, column)
        if first is column or not name or column in given:
            continue
        shared = _words_around(page, first)
        own = (_WHICH.fullmatch(word) for word in _words_around(page, column) if word not in shared)
        prefix = above.get(column) or next((which[1].capitalize() for which in own if which), name)
        if not re.search(rf"(?i)\b{re.escape(name)}", prefix) and prefix not in TITLES:
            names[column] = f"{prefix} {name.lower()}"
        elif column.distinct == 1 and column.shape == "words":
            names[column] = ""
        elif not column.label:
            others = (
                by_form(column),
                by_known_values(column),
                _SECOND_NAMES.get(
                    name, f"Other {name.lower()}" * (column.shape != "words" or name == "Date")
                ),
            )
            names[column] = next((other for other in others if other and other not in names.values()), "")


def _words_around(page: Page, column: WebColumn) -> list[str]:
    """The words in the classes of a field's element, and of those above it in the record."""
    node = column.lineage(page)[0]
    around = (other for other in (node, *page.ancestors(node, 4)) if other > column.record)
    return [word for other in around for words in class_words(page, other) for word in words]


def _tags(page: Page, column: WebColumn, whole: bool = True) -> set[str]:
    return {page.tags[node] for node in column.lineage(page, whole)}
