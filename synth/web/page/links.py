"""The addresses that links and images lead to."""

import re
from functools import lru_cache
from urllib.parse import urljoin, urlsplit

from synth.web.page.tree import Page

_SCHEME = re.compile(r"([a-z][a-z\d+.-]*):", re.IGNORECASE)
_SAFE_SCHEMES = frozenset({"http", "https", "mailto", "tel"})
_BLANKS = "".join(map(chr, range(33)))
_DROPPED = re.compile(r"[\t\r\n]")
_ORIGIN = re.compile(r"https?://[^/?#]+")
# A lazy image keeps its address in one of these, and a placeholder in `src`.
_LAZY = re.compile(r"data-(?:[\w-]*(?:src|original|lazy|lazyload|srcset)|image|img|echo|bg|url|thumb)")
_LOOKS_LIKE_ADDRESS = re.compile(r"[^\s{\[]*[/.]")
_BACKGROUND = re.compile(r"background[^;]{0,200}url\(\s*['\"]?([^'\")]+)")


def absolute(base: str, address: str) -> str:
    """The URL that a browser would go to, or "" if it is not one that is safe to click."""
    if not address.isprintable() or " " in address:
        address = _DROPPED.sub("", address.strip(_BLANKS))
    if not address or address == "#":
        return ""
    if address[0] != "/" and (scheme := _SCHEME.match(address)):
        return address if scheme[1].lower() in _SAFE_SCHEMES else ""
    if address.startswith("//"):
        return ("http:" if base.startswith("http:") else "https:") + address
    if not (origin := _origin(base)):
        return address
    if address[0] == "/" and "/." not in address:  # the usual case, at a tenth of urljoin's cost
        return origin + address
    try:
        return urljoin(base, address)
    except ValueError:
        return ""


@lru_cache(maxsize=16)
def _origin(base: str) -> str:
    return origin[0] if (origin := _ORIGIN.match(base)) else ""


def link(page: Page, node: int) -> str:
    """The absolute URL of a node's `href`, or ""."""
    return absolute(page.base, page.attributes[node].get("href") or "")


def image(page: Page, node: int) -> str:
    """The absolute URL of the picture that a node shows, or ""."""
    attributes = page.attributes[node]
    lazy = [name for name in attributes if name.startswith("data-") and _LAZY.fullmatch(name)]
    for name in (*sorted(lazy, key=lambda name: "srcset" in name), "src", "srcset"):
        value = (attributes.get(name) or "").strip()
        if value and "srcset" in name:
            value = value.split()[0].rstrip(",")
        if (name == "src" or _LOOKS_LIKE_ADDRESS.match(value)) and (found := absolute(page.base, value)):
            return found
    background = _BACKGROUND.search(attributes.get("style") or "")
    return absolute(page.base, background[1]) if background else ""


def folder_of(address: str) -> str:
    """The part of a site that an address is in, or "" for a page at its top."""
    steps = urlsplit(address).path.strip("/").split("/")
    return steps[0] if steps[1:] else ""
