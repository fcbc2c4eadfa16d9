"""Candidate lists: finding, scoring and trimming them, and their CSS."""

from synth.web.records import wording
from synth.web.records.candidates import tag_paths
from synth.web.records.content import NAMED_FRAME, PARAGRAPH, PageContent, frames
from synth.web.records.css import describe, separate
from synth.web.records.declared import Thing, declared, shared_words, title_of, type_of
from synth.web.records.details import are_details, are_labelled, pages_with
from synth.web.records.finder import ListFinder
from synth.web.records.headings import has_heading, heading_of, heading_over, suggesting
from synth.web.records.listing import Listing
from synth.web.records.node_marks import (
    AD_CLASS,
    MEANINGFUL,
    PASSING,
    STYLING,
    Mark,
    common_marks,
    doubt,
    marks,
)
from synth.web.records.trimming import Trimmed, trim

__all__ = [
    "AD_CLASS",
    "MEANINGFUL",
    "NAMED_FRAME",
    "PARAGRAPH",
    "PASSING",
    "STYLING",
    "ListFinder",
    "Listing",
    "Mark",
    "PageContent",
    "Thing",
    "Trimmed",
    "are_details",
    "are_labelled",
    "common_marks",
    "declared",
    "describe",
    "doubt",
    "frames",
    "has_heading",
    "heading_of",
    "heading_over",
    "marks",
    "pages_with",
    "separate",
    "shared_words",
    "suggesting",
    "tag_paths",
    "title_of",
    "trim",
    "type_of",
    "wording",
]
