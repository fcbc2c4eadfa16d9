"""What each feature of a list is worth. A score is the mass of the list's columns times these factors."""

from math import log

FACTORS = {
    # Its shape.
    "one_column": 0.35,  # anything repeated is one; several that line up are far better evidence
    "two_columns": 0.8,
    "two_records": 0.3,  # a few things of a kind are as often a page's layout as its data
    "three_records": 0.7,
    "four_records": 0.85,
    "depth": 0.9995,  # for each level: of equals the outer element wins, as it may hold a link besides
    "groups": 0.6,  # each holds one or more of the real records
    "run": 0.95,  # where a run of siblings is no better than single elements, the simpler program wins
    "seldom_run": 0.8,  # what follows only a few of the records is more often an advertisement
    "out_of_step": 0.7,  # the runs start in the middle of each record
    "divided": 0.94,  # the records lie between rules or line breaks
    # What its words say that it is for.
    "unpriced": 0.7,  # a price is short, but nothing says more surely that a record is data
    "unlinked": 0.75,  # outside tables, records mostly lead somewhere; testimonials do not
    "short_links": 0.4,
    "links_above_title": 0.4,
    "many_links": 0.5**0.5,  # for each doubling past a long menu: a choice of countries has hundreds
    "questions": 0.15,
    "legend": 0.1,
    "labelled_lines": 0.15,  # the fields of larger records
    # Where it stands. Each is mild, as landmarks are often misused, but enough to settle a close call.
    "away_from_pager": 0.65,
    "outside_main": 0.6,
    "above_title": 0.6,
    "beside_subject": 0.1,  # a recipe's list is far shorter than its comments and suggestions
}
"""None is above 1, so that a list's mass is a ceiling on its score."""

WEIGHTS = {name: log(factor) for name, factor in FACTORS.items()}

BY_COLUMNS = (0.0, FACTORS["one_column"], FACTORS["two_columns"], 1.0)
_BY_RECORDS = (0.0, 0.0, FACTORS["two_records"], FACTORS["three_records"], FACTORS["four_records"], 1.0)


def by_records(size: int) -> float:
    """The factor for a list of so many records, for ceilings on lists that are not yet scored."""
    return _BY_RECORDS[min(size, len(_BY_RECORDS) - 1)]
