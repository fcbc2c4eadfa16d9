"""Whether a list is what its page is for. Every page repeats something: menus, paragraphs, suggestions."""

from synth.extract.purpose.evidence import Purpose, purpose
from synth.extract.purpose.nature import is_page_itself

__all__ = ["Purpose", "is_page_itself", "purpose"]
