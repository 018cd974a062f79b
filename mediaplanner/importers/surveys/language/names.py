"""What a column's name says about it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from mediaplanner.importers.surveys.language.answers import fold, is_answer


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


ID = re.compile(
    r"((respondent|resp|response|case|person|panell?ist|participant"
    r"|household|hh|user|record|customer|member|row|serial)"
    r" ?(id|no|nr|num|number)?|(\w+ )?id|uu?id|key|no|nr|#|unnamed 0)"
)
ADMINISTRATIVE = re.compile(
    r"remarks?|comments?|notes?|timestamp|(start|end|recorded|interview) ?(date"
    r"|time)|date|ip( address)?|e ?mail( address)?"
    r"|(recipient )?(first|last) name|name|phone|progress|finished"
    r"|consent|complete|speeder|filter|(\w+ )?flag"
    r"|duration.*|location (lat|long)itude|collector id|.*display order.*"
)
WEIGHT = re.compile(
    r"(?!.*(\b(kg|lbs?|pounds|loss|lose|watchers)\b|body|birth|overweight)).*"
    r"(weight|wght|wgt|wts?\d*\b"
    r"|gewicht|\bpoids\b|\bpes[oi]\b|\bpond[eé]r|\bweging|\bweegfactor"
    r"|(projection|expansion|grossing( up)?) factor).*|factor|pop ?000s?"
)
MEDIA = _words(
    r"tv|television|radio|web|websites?|sites?|print|press"
    r"|(news)?papers?|mags?|magazines?|titles?|publications?"
    r"|vehicles?|media|social|online|digital|podcasts?|channels?"
    r"|stations?|programmes?|programs?|shows|cinema|outdoor"
    r"|read|reads|reading|readership|watch(ed|es)?|listen(ed|s)?|seen|issues?|freq|frequency|facebook|twitter"
    r"|days|news|streaming|video|audio|ooh|dailies|weeklies|monthlies|sundays|apps?"
)
# In a general survey "issues", "social" and "station" mean other things, and only these words are evidence.
MEDIUM = _words(r"tv|television|radio|websites?|newspapers?|papers?|mags?|magazines?|podcasts?|cinema")
EXPOSURE = _words(r"read|reads|reading|readership|watch(ed|es|ing)?|listen(ed|s|ing)?|seen|visit(ed)?")
VOLUME = _words(r"visits?|(page ?)?views?|sections?|sessions?|hours|minutes|mins|seconds|duration")
AWARENESS = _words(r"heard of|aware|awareness|familiar|know|recogni[sz]e")
_OUTCOME_WORDS = (
    r"bought|buys?|buyer|purchased?|purchases|purchaser|owns?|owner"
    r"|uses?|used|user|voted?|invested|gave|donated"
    r"|intends?|intent|intention|plans to|consider(s|ed)?|aware"
    r"|awareness|outcomes?|converted|conversion|customer"
    r"|subscribed|ordered|drinks|drank|eats|has|have|holds|completed"
    r"|booked|shops|shopped|switched|products?|brands?"
)
OUTCOME = _words(_OUTCOME_WORDS)
ACQUIRING = _words(r"bought|buy|purchased?|own(s|ed)?|ordered|completed|booked|voted?")
RATING = _words(
    r"rank|ranking|rate|rating|agree|satisfied|satisfaction|trust|like|likely|important|importance"
)
OUTCOME_NAME = re.compile(
    rf"(?:{_OUTCOME_WORDS})\b.*|.*\b(bought|purchased?|buyer|owner|user|outcome|intent)|y"
)
AMOUNT = _words(
    r"price|cost|discount|commission|spend|share|rate|score|scale|index|hours|minutes|spent|number|years"
)
DEMOGRAPHIC = re.compile(
    r"(is |hh |household |number of |no of |has )?(sex|gender|male|female"
    r"|man|woman|age|aged? \d.*|income|education|region"
    r"|race|ethnicity|married|marital|children|kids|employed"
    r"|employment|working|retired|student|urban|rural|city"
    r"|class|social (class|grade)|occupation|household|size|adults"
    r"|wave|demographics?|demo|hispanic|graduate|homeowner|tenure|parent|abc1|c2de|hobby|hobbies|lang|languages?"
    r"|geschlecht|alter|kinder|sexe|âge|enfants|sexo|edad|hijos|geslacht|leeftijd|kinderen)"
    r"( (group|band|status|level|size|code|at home|in (the )?(household|hh)))?"
)
# Things that people are, have or do, as a yes/no column is tersely named; or a question put to them.
TRAIT = re.compile(
    r"(is |main )?(smoker|smokes|smoking|vaper|drinker|vegetarian|vegan|driver|cyclist|gamer|shopper|voter"
    r"|pregnant|disabled|veteran|renter|pensioner|(pet|dog|cat|car|van|bike|bicycle|motorbike|boat)s?"
    r"|garden|garage|pool|dishwasher|smartphone|tablet|laptop|broadband|passport|gym"
    r"|mortgage|loan|pension|savings|insurance|credit card|(driving|drivers?) licen[cs]e)"
    r"|(do|did|are|were|have|would|will) you (?!.*\b(read|watch|listen|see|seen|visit|hear)).*"
)
OWN_MEANINGS = (DEMOGRAPHIC, OUTCOME_NAME, TRAIT)  # A column so called is no title.
CODE = re.compile(r"[A-Za-z]{1,4}\d+[A-Za-z]?([rc]\d+)*([_.#-](part_)?\w{1,4})*(_text)?", re.IGNORECASE)
_NO_TITLE = re.compile(
    r"(no|any|all) (further|others?|more)\b.*"
    r"|(none|other|others|nothing)( ?[(/:].*| of (these|the above|them))?"
    r"|(any|total|other)( (of these|titles?|magazines?|(news)?papers?|channels?|stations?))?( read)?"
    r"|.*\(net\)"
)
_WORDS = re.compile(r"[a-z][a-z' ]{3}")  # Unlike "NA" and "#Legend", which are titles.

_LAST_ISSUE = (
    r"(read |saw )?(the )?last[ _]?(issue|episode)( read| of)?"
    r"|reads?|last|li|air|recency|recent|yesterday|watched"
)
_FREQUENCY = (
    r"(reading |read[ _])?freq(uency)?( class| of)?|how often"
    r"|(issues )?(read )?(out )?of[ _]?(the )?(last )?\d+( issues)?"
    r"|issues( read)?|days|prob(ability)?"
)
_GAP = r"[\s:_.,–-]+"
MARKER_KINDS = ("frequency", "last issue")
_MARKERS = {
    kind: (
        re.compile(rf"(?P<marker>(?:{words})(?: \(.*?\))?){_GAP}(?P<title>.+)", re.IGNORECASE),
        re.compile(
            rf"(?P<title>.+?)(?:{_GAP}[(\[]?|[(\[])(?P<marker>(?:{words})(?:,? \(?(?:out )?of \d+)?)[)\]?]*",
            re.IGNORECASE,
        ),
    )
    for kind, words in (("last issue", _LAST_ISSUE), ("frequency", _FREQUENCY))
}
ABOUT_FREQUENCY = _words(r"freq|frequency|how often|how many|(out )?of (the )?(last )?\d+|days|probability")


@lru_cache(maxsize=8192)
def plain(name: str) -> str:
    """Turn a name into lower-case words, whether it has spaces, underscores or capitals between them."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", fold(spaced)))


@lru_cache(maxsize=8192)
def without_marker(name: str, kind: str) -> tuple[str, ...]:
    """Take "last issue" or "frequency" from either end of a name, and return what is left."""
    return tuple(match["title"] for pattern in reversed(_MARKERS[kind]) if (match := pattern.fullmatch(name)))


def is_media(name: str) -> bool:
    return bool(MEDIA.search(plain(name)))


def marker_of(name: str) -> str:
    return next((kind for kind in MARKER_KINDS if without_marker(name, kind)), "")


def is_marker(name: str) -> bool:
    """Whether a name is "last issue" or "frequency" and nothing else."""
    return any("x" in without_marker(f"{name} x", kind) for kind in _MARKERS)


def prefix_of(name: str) -> str:
    """Return the start of a name that others may share, such as "TV" in "TV: News" or "tv_news"."""
    match = re.match(r"(.+?): |([^\s_]+)_|(.+?) (?:[-–—|>]+|::) |([^\s:]+):", name)
    return next(part for part in match.groups() if part) if match else ""


@lru_cache(maxsize=8192)
def is_no_title(name: str) -> bool:
    """Whether an option is no vehicle, such as "None of these" or "Mag: Any magazine (net)"."""
    parts = fold(name), fold(after_prefix(name))
    return any(
        _NO_TITLE.fullmatch(p) or (_WORDS.match(p) and not is_answer(re.split("[(/:]", p)[0])) for p in parts
    )


def after_prefix(name: str) -> str:
    return name.removeprefix(prefix_of(name)).lstrip(" :_-–—|>")


@lru_cache(maxsize=8192)
def issues_in(name: str) -> int | None:
    """Find the number of issues that a name states, as "out of 4" does and "any of the last 4" does not."""
    stated = r"\b(?:out of|(?<!any )of (?:the )?last|(?:issues|read|freq\w*|days) of) ?(\d\d?)\b"
    match = re.search(stated, plain(name)) or re.search(r"[(_ ]of[ _]?(\d\d?)\)?$", name)
    return int(match[1]) or None if match else None


@lru_cache(maxsize=8192)
def issues_hinted(name: str) -> int | None:
    """Find the number of issues that a name suggests if the column holds counts: 7 for "Days: Radio"."""
    if match := re.search(r"\blast ?(\d\d?)\b(?! (?:hours|months|years))", plain(name)):
        return int(match[1]) or None
    is_week = re.match(r"days\b|.*\bdays (a|per|last) week|.* days$|how many days.*week", plain(name))
    return 7 if is_week else None


def issues_bracketed(name: str) -> int | None:
    """Find a usual number of issues among words in brackets, as in "Stern (Ausgaben von 12)"."""
    match = re.search(r"\([^\d)]+ (4|6|7|12)\b[^\d)]*\)", name)
    return int(match[1]) if match else None


def unique_names(names: Iterable[str]) -> list[str]:
    """Number repeated names: Vogue, Vogue (2), Vogue (3)."""
    given = list(names)
    taken, reserved, result = set(), {fold(name) for name in given}, []
    for name in given:
        unique, number = name, 1
        while fold(unique) in taken or (number > 1 and fold(unique) in reserved):
            number += 1
            unique = f"{name} ({number})"
        taken.add(fold(unique))
        result.append(unique)
    return result
