"""Small vocabularies. They are evidence for ranking and naming, and never decide a cut alone."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CREDIT_WORDS = _words("feat feat. Feat. ft ft. Ft. featuring Featuring")
LINKING_WORDS = CREDIT_WORDS | _words(
    """x × v v. vs vs. to at on by from in for via of and or with def. type as aka per dba d/b/a t/a c/o
    bis und à et y"""
)

FUNCTION_WORDS = _words(
    """the a an of and or in on to for with from by at is are was were be been not no it this that has have
    had will would can could we i you my our your as but if when after before into de la le les del der die
    das und el du des di da do"""
)

UNITS = _words(
    """mm cm m km mi miles mile ft feet foot in inch inches yd yds yards sq km2 km² m2 m² ha acres acre mg g
    kg kgs t lb lbs oz st tons tonnes ml cl l gal cc s sec secs seconds ms us µs ns min mins minutes minute
    h hr hrs hour hours d day days week weeks month months y yr yrs year years b kb mb gb tb k kib mib gib
    bytes hz khz mhz ghz w kw mw kwh v hp bhp ps nm rpm mph km/h kph m/s kn knots c f °c °f pcs pts points
    px million billion bn thousand mbar hpa psi kcal fm am pm usd eur gbp chf jpy cad aud sqft sqm
    mmhg bpm mcg iu kj db dpi fps kbps mbps gbps mah bd ba"""
)

NUMBERED_WORDS = _words(
    """season series episode ep round rd pick week wk vol volume issue page p pp chapter ch part section
    room floor level block building seat row gate lot box order invoice ref rank grade lap stage game age
    aged born b died d est c ca circa rev version v pid tid port ext fy
    sec store job po ticket case aisle bay batch unit step"""
)

CONTAINERS = _words(
    """cup cups tsp teaspoon teaspoons tbsp tbs tablespoon tablespoons ounce ounces pound pounds gram grams
    litre litres liter liters dl pint pints quart quarts pinch dash dashes can cans tin tins jar jars bottle
    bottles bag bags box boxes pack packs packet pkg case cases slice slices clove cloves bunch sprig sprigs
    stick sticks piece pieces pc ea each ct dozen roll rolls sheet sheets tablet tablets unit units"""
) | {"fl oz", "sq ft", "sq m"}

LEGAL_FORMS = _words("inc llc l.l.c ltd limited lp l.p llp corp gmbh plc s.a n.a p.c pllc co")

PLACE_WORDS = _words(
    """new north south east west northern southern eastern western central united republic saint st san
    santa los las fort port lake mount city county island islands bay beach park river valley springs falls
    hill hills heights district states kingdom coast york rio cape grand upper lower township province"""
)

ORGANISATION_WORDS = LEGAL_FORMS | _words(
    """corporation company group library foundation trust fund association society council bank
    university college school institute hospital
    museum church club fc stadium arena airport station hotel records party league cup open
    championship championships award international national state services systems department center centre
    team racing"""
)

HEADER_WORDS = _words(
    """name names first last full surname title text value values data raw input column field item items
    label description details comment comments note notes message line log entry record address location
    place city town state country region county zip postcode email mail phone url link website date time
    timestamp year month day id code number no sku product category type status amount price cost total
    quantity size weight height score result customer client contact person employee author artist player
    athlete team company owner user username answer response question subject tags path file film movie song
    album venue opponent position department job nom nombre adresse dirección ville ciudad stadt ort datum
    fecha betrag beschreibung"""
)

AT_LEAST = _words(
    """+ > ≥ = from over above more greater least since after older higher plus min minimum up between born b
    ab über mehr von desde más entre acima oltre vanaf boven от более свыше 以上"""
)
AT_MOST = _words(
    """< ≤ = under below less fewer up upto most max maximum until before younger lower died d unter weniger
    jusqu moin hasta meno até fino onder до менее 以下 未満 以内"""
) - {"="}
"""Words that make one number the low end of a range, or the high end."""

SAME_AS = {
    spelling: group[0]
    for group in map(
        str.split,
        (
            "- – — − ~ 〜 ～ _ .. ... to through thru bis à tot 至",
            "x × *",
            "h hr hrs hour hours",
            "min mins minute minutes",
            "sec secs second seconds",
            "yr yrs year years",
            "mo mos month months",
            "ft feet foot ' ′ ’",
            'in inch inches " ″ ”',
            "lb lbs",
        ),
    )
    for spelling in group
}
"""One spelling for the marks and words between numbers that mean the same."""
