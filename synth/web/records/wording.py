"""The stock phrases by which pages say what a part of them is for."""

import re


def _any(phrases: str, form: str = "{}") -> re.Pattern[str]:
    """A pattern for any of some patterns, which semicolons or lines divide."""
    parts = filter(None, map(str.strip, re.split("[;\n]", phrases)))
    return re.compile(form.format(f"(?:{'|'.join(parts)})"), re.IGNORECASE)


ASIDE = _any(
    r"""related; similar; recommend(?:ed|ations); suggest(?:ed|ions); you (?:may|might|could) (?:also|like|be)
    also (?:like|bought|viewed|read|love); recently viewed; bought together; complete the
    pairs? (?:well )?with; popular (?:right )?now; in case you missed; from (?:the|our) blog
    more (?:from|like|in|by|on|stories|articles|posts|to); read (?:next|more); keep reading; further reading
    see also; up next; most (?:read|popular|viewed); trending now; sponsored; trusted by; testimonials?
    frequently asked; faqs?; what (?:our )?\w+ (?:say|are saying); why (?:choose|us); how it works
    ^(?:popular|trending)(?: posts| articles| stories)?$; editor.?s.? picks
    table of contents; on this page; in this article; references; footnotes; legend\b; abbreviations; key to
    ^(?:key|contents|sources|tags|share)\W*$; ähnliche; könnte\w* (?:dir|ihnen|sie); aimerez; similaires
    relacionad; también te; correlati\b; potrebbe; gerelateerd; podobne; похожие; 関連; 相关""",
    r"\b{}",
)
"""In a heading, they put a list beside the page's subject."""
SUGGESTING = _any(
    r"recently viewed; you (?:may|might) (?:also )?like; (?:customers|people) also \w+; related \w+s"
)
"""As a whole text over a list, they do so in any element. "Most viewed" may be how it is sorted."""
CONTINUED = _any(r"more (?:\w+ )?(?:stories|articles|posts|news)")
"""As a whole heading after cards of the same kind, they only say that the list goes on."""
NUMBERED = _any(r"#\d+\b; \d{1,3}[.):]\s")
"""At the start of a heading, they make its section one of a list."""
RESPONSES = _any(
    """comments?; responses; thoughts on; reviews; questions (?:&|and) answers; kommentare; bewertungen; avis
    commentaires; comentarios; opiniones; recensioni""",
    r"\b{}\b",
)
"""In a heading, they say that a list is what readers wrote of the page's subject."""
FORUM = _any(r"forums?; discussions?; message boards?; community$", r"\b{}\b")
"""In a page's title, they say that what readers wrote is its subject."""
RESULTS = _any(
    r"""\d\+?\)? (?:\w+ )?(?:results?|items|products|matches|hits|jobs|found|entries|listings|ergebnisse)\b
    \d (?:treffer|artikel|produkte|résultats|produits|resultados|productos|risultati|prodotti|resultaten)\b
    \bresults? for\b; ^search results; \d ?[-–] ?\d+ of \d; ^(?:sort|sorted|order) by; ^sort:?$; ^sortier
    ^trier; ^ordenar"""
)
"""They stand over a list that the page is for."""
OPENINGS = _any(
    r"""(?:\w+ )?(?:open|current|job|available) (?:\w+ )?(?:positions|roles|jobs|openings)\b.{0,20}
    (?:our )?(?:open|current|job|available) opportunities
    (?:\w+ ){0,2}vacancies; (?:browse |explore )?all (?:\w+ )?\w+s; join (?:the|our) team
    (?:\d+ )?(?:answers|replies)(?: \(?\d+\)?)?"""
)
"""As a list's whole heading, they say that the page is for it."""
COLLECTION = _any(
    r"""blog; news(?:room)?; articles; posts; stories; insights; archives?; library; resources; guides
    tutorials; courses; classes; program(?:me)?s; events; webinars; episodes; podcasts; videos
    recipes; books; reviews; publications; papers; reports; projects; studies; releases; changelog
    jobs; careers; vacancies; team; staff; people; leadership; faculty; members; speakers; partners
    directory; locations; listings?; catalog(?:ue)?; collections?; products; integrations; templates
    customers; glossary; index; forums?; topics; category; list of; ^(?:all|best|top|browse)
    aktuelles; nachrichten; veranstaltungen; actualités; noticias; notizie; nieuws""",
    r"\b{}\b",
)
"""In a short title, they say that the page is for a list."""
WAITING = _any(
    r"""^(?:loading|one moment|please wait|fetching|wird geladen|chargement|cargando)\b.{0,30}$
    (?:enable|requires?|turn on) javascript"""
)
"""They stand where a list will be."""
NOTHING_FOUND = _any(r"^(?:sorry\W+)?(?:no|0) (?:\w+ )?(?:results|matches|products|items|jobs)\b")
CONSENT = _any(
    r"""(?:accept|allow|reject|decline)(?: all)?(?: cookies)?; (?:i )?agree; got it
    alles? (?:akzeptieren|ablehnen); tout (?:accepter|refuser); (?:aceptar|rechazar)(?: tod[oa]s)?
    accetta(?: tutti)?"""
)
"""The buttons of a notice about cookies."""
DEAD_END = _any(
    r"""^(?:error )?(?:40[34]|50[03])\b; not found; (?:can.?t|cannot|couldn.t) (?:find|be found)
    access denied; ^your (?:\w+ ){1,2}is (?:currently )?empty
    ^(?:sign|log) ?(?:in|up|on)\b; ^(?:my|your) account$
    ^oops; something went wrong; nicht gefunden; introuvable; no encontrada"""
)
"""In a title, they say that the page has nothing to show."""
SITE_LINKS = _any(
    r"""(?:about|contact)(?: us)?; our story; careers; vacancies; press; privacy(?: \w+)?; terms(?: .{2,16})?
    cookies?(?: \w+)?; accessibility; site ?map; returns; help(?: cent\w+)?; faqs?; impressum; datenschutz
    agb; mentions légales; aviso legal"""
)
"""The entries of a footer."""
ADVERT = _any(
    r"""ad; advert\w*; sponsored(?: \w+){0,4}; promoted; (?:paid|partner) (?:content|post)
    anzeige; werbung; gesponsert; publici\w+; 广告; 広告""",
    r"\W*{}\W*",
)
"""The whole of the label on an advertisement."""
TAKING = _any(
    r"""add to (?:my )?(?:shopping )?(?:cart|bag|basket|trolley); buy (?:it )?now; pre-?order; sold out
    notify me; apply(?: now| for th\w+ \w+); book now; (?:buy|get) tickets; enrol+ now; in den warenkorb
    in den einkaufswagen; ajouter au panier; añadir al? (?:carrito|la cesta); aggiungi al carrello
    in winkelwagen; do koszyka; в корзину""",
    r"\W*{}\b",
)
"""On a button, they offer one thing."""
