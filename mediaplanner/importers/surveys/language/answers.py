"""What the words in a cell say about reading."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from math import nan


class AnswerKind(IntEnum):
    BLANK = 0
    NO_ANSWER = 1
    NOT_ASKED = 2
    YES_NO = 3
    NUMBER = 4
    BAND = 5
    FREQUENCY = 6
    UNKNOWN = 7


@dataclass(frozen=True)
class Meaning:
    """What an answer says. `value` is 1 or 0, a count, the middle of a band or a probability, by `kind`.

    `top` is a band's upper end, or the probability in a graded yes such as "Yes, sometimes".
    """

    kind: AnswerKind
    value: float = nan
    out_of: int | None = None
    top: float = nan


_PLAIN_MARKS = str.maketrans("’", "'", "\u200b\ufeff")
_YES = re.compile(
    r"y|yes(?!\W+but\b)(\W.*)?|true|t|x|✓|✔|☑|√|selected|checked|ticked|mentioned|quoted|read|reads|reader|seen|watched"
    r"|ja|j|oui|sí|si|sì|sim|tak|да|wahr|vrai|waar|verdadero|vero|genannt"
)
_NO = re.compile(
    r"n|no|no[,:] .*|no \(.*|no to:.*|false|f|☐|un(selected|checked|ticked|read)|non-? ?reader"
    r"|(not|did not|didn't|do not|don't|have not|haven't) (selected"
    r"|checked|ticked|mentioned|quoted|read|seen|watch(ed)?)"
    r"|nein|nee|non|não|nej|nei|nie|нет|falsch|faux|onwaar|falso|nicht genannt"
)
_BLANK_WORDS = re.compile(
    r"[-–—.?]+|\.[a-z]|#.+|n/a|n\.a\.?|nan|null|<na>|missing|no answer"
    r"|no response|not answered|not stated|refus(ed|al)|skipped"
)
_UNSURE = re.compile(
    r"na|dk|dk/\w+|(i )?(don'?t|do not|can'?t|cannot) (know|remember|recall|say$).*|not sure|unsure|unknown"
    r"|prefer not to .*|weiß nicht|weiss nicht|keine angabe|weet niet|ne sait pas"
)
_NOT_ASKED = re.compile(r"not asked|not applicable|inapplicable|inap\b.*|not shown|filtered( out)?")
_UNIT = r"(?: ?(?:issues?|days?|times?|episodes?|editions?))?"
_COUNT = re.compile(
    rf"(?:all |read )?(?P<low>\d+|none|all)(?: ?(?:-|–|to|or) ?(?P<high>\d+))?{_UNIT}"
    rf"(?: ?(?:of|out of|in|/) ?(?:the )?(?:last |every )?(?P<of>\d+){_UNIT}|(?P<week> (?:a|per) week))?"
)
_NUMBER_WORDS = {
    word: str(n) for n, word in enumerate(["zero", "one", "two", "three", "four", "five", "six", "seven"])
}
_TIMES = _NUMBER_WORDS | {"once": "1", "twice": "2", "several": "3", "few": "3"}
_DAYS = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_RATE = re.compile(
    rf"(?:a )?(?P<low>\d+)(?: ?(?:-|–|to|or) ?(?P<high>\d+))?(?: times?| days?)? (?:a|per|every) "
    rf"(?P<period>{'|'.join(_DAYS)})\b"
)
_NO_TITLE = r"(?! (?!or|and|to|basis|read|use|view|listen)\w)"  # "Daily Mail" is no frequency.
# Proposals for the planner to confirm. The first pattern that fits is taken.
_FREQUENCIES = (
    (r"(almost|nearly) never|hardly ever|very rarely", 0.05),
    (r"never|not at all|not (with)?in (the )?(last|past)", 0.0),
    (r"(almost|nearly) (always|every|daily|all)", 0.9),
    (rf"always|every (issue|day|episode)|daily{_NO_TITLE}|all issues|times a day", 1.0),
    (r"less (often|than)|rarely|seldom|not (very )?often|infrequently", 0.1),
    (r"very often|more than half|most (issues|days|episodes)|usually|regularly", 0.75),
    (r"(quite |fairly )?often|frequently", 0.6),
    (r"half|every other (issue|day|episode)", 0.5),
    (r"sometimes|some (issues|days)", 0.4),
    (r"occasionally|now and (then|again)|once in a while", 0.25),
    (rf"weekly{_NO_TITLE}|every week", 0.14),
    (rf"monthly{_NO_TITLE}|every month", 0.033),
)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Normalise a label, so that case, spaces and the kind of apostrophe make no difference."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS)
    return " ".join(text.casefold().split())


@lru_cache(maxsize=4096)
def meaning_of(label: str) -> Meaning:
    """Recognise a stock answer: yes or no, a count, a frequency, no answer or not asked."""
    text = fold(label)
    if not text:
        return Meaning(AnswerKind.BLANK)
    if _NOT_ASKED.fullmatch(text):
        return Meaning(AnswerKind.NOT_ASKED)
    if _BLANK_WORDS.fullmatch(text) or _UNSURE.fullmatch(text):
        return Meaning(AnswerKind.NO_ANSWER)
    text = text.rstrip(".!")
    if _NO.fullmatch(text):
        return Meaning(AnswerKind.YES_NO, 0.0)
    if _YES.fullmatch(text):
        return Meaning(AnswerKind.YES_NO, 1.0, top=_frequency(re.sub(r"^yes\W+", "", text)) or nan)
    if count := _count(text):
        return count
    if (probability := _frequency(text)) is not None:
        return Meaning(AnswerKind.FREQUENCY, probability)
    if numbered := re.fullmatch(r"\(?-?\d+ ?[.):=-] ?(\D.*)", text):
        return meaning_of(numbered[1])
    return Meaning(AnswerKind.UNKNOWN)


def _frequency(text: str) -> float | None:
    """Propose the chance of reading an issue for a frequency label. A rate is taken as a daily's."""
    text = re.sub(r"^(only|at least|about) ", "", text)
    if percent := re.fullmatch(r"(100|\d\d?) ?%", text):
        return int(percent[1]) / 100
    if under := re.search(rf"less than (\d){_UNIT} (?:out of|in|of) ([1-9]\d?)", text):
        return int(under[1]) / int(under[2]) / 2
    if (less := re.match(r"less (?:often )?than (.+)", text)) and (limit := _frequency(less[1])):
        return limit / 2
    if rate := _RATE.match(_in_digits(text, _TIMES)):
        times = (int(rate["low"]) + int(rate["high"] or rate["low"])) / 2
        return min(float(f"{times / _DAYS[rate['period']]:.2g}"), 1.0)
    return next((chance for pattern, chance in _FREQUENCIES if re.match(rf"(?:{pattern})\b", text)), None)


def _in_digits(text: str, words: dict[str, str] = _NUMBER_WORDS) -> str:
    return " ".join(words.get(word, word) for word in text.split())


def _count(text: str) -> Meaning | None:
    if not (match := _COUNT.fullmatch(_in_digits(text))):
        return None
    out_of = 7 if match["week"] else int(match["of"]) if match["of"] else None
    if match["low"] == "all" and not out_of:
        return Meaning(AnswerKind.FREQUENCY, 1.0)
    low = int({"none": 0, "all": out_of or 0}.get(match["low"], match["low"]))
    high = int(match["high"] or low)
    kind = AnswerKind.BAND if match["high"] else AnswerKind.NUMBER
    return Meaning(kind, (low + high) / 2, out_of or None, high)


def is_standard_answer(label: str) -> bool:
    """Whether a label can only be an answer: "Yes", "2 of 4" or "Daily", but not "Daily Mail"."""
    meaning = meaning_of(label)
    if meaning.kind is AnswerKind.FREQUENCY:
        text = fold(label)
        return bool(_RATE.match(_in_digits(text, _TIMES))) or any(
            re.fullmatch(p, text) for p, _ in _FREQUENCIES
        )
    return meaning.kind is AnswerKind.YES_NO or meaning.out_of is not None


def is_own_word(label: str) -> bool:
    """Whether a label is no stock answer, and so the questionnaire's own."""
    return meaning_of(label).kind is AnswerKind.UNKNOWN


def is_answer(label: str) -> bool:
    """Whether a label is neither blank, nor "don't know", nor "not asked"."""
    return meaning_of(label).kind > AnswerKind.NOT_ASKED


def means_blank(label: str) -> bool:
    """Whether a label stands for an empty cell, unlike "Don't know" or "NA", which somebody answered."""
    return bool(_BLANK_WORDS.fullmatch(fold(label)) or _NOT_ASKED.fullmatch(fold(label)))


def days_ago(label: str) -> float | None:
    """Read an answer such as "Within the last 4 weeks" as a number of days, for putting it in order."""
    text = _in_digits(fold(label))
    spans = re.findall(rf"(\d*) ?\b({'|'.join(_DAYS)})s?\b", text)
    if spans and re.search(r"\b(last|past|ago|within|this)\b", text):
        return int(spans[-1][0] or 1) * _DAYS[spans[-1][1]] + bool(re.match("more|over|longer", text)) / 2
    return {"today": 0.0, "yesterday": 1.0}.get(text)
