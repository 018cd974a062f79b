"""Volume discounts and publication intervals as people write them."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile, pairwise
from unicodedata import normalize

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.numerals import read_number
from mediaplanner.domain.ratecard import VolumeDiscount
from mediaplanner.domain.vehicle import Interval

PERCENT = r"(?P<percent>\d+(?:[.,]\d+)?)\s*%"
_TIMES = r"(?P<times>\d+)\s*(?:[x×+]|or more)?\s*(?:insertions?)?"
_STEPS = (
    re.compile(rf"(?i)(?:from\s*)?{_TIMES}\s*[:=\s]\s*-?{PERCENT}"),
    re.compile(rf"(?i){PERCENT}\s*(?:from|at|for|@)\s*{_TIMES}"),
)
_ROUNDING = 1e-4
_NO_STEPS = ("", "0", "0%", "none", "no", "n/a")
_INTERVALS = {
    Interval.ANY: r"any|continuous|",
    Interval.DAILY: r"daily|day|weekdays|täglich|dagelijks|2[5-9]\d|3[0-6]\d",
    Interval.WEEKLY: r"weekly|week|wöchentlich|wekelijks|4[4-9]|5[0-3]",
    Interval.FORTNIGHTLY: r"fortnight(ly)?|biweekly|(2|two|other)weeks?|(semi|twicea?)month(ly)?|2[2-7]",
    Interval.MONTHLY: r"monthly|month|(4|four)week(s|ly)|monatlich|maandelijks|1[0-3]",
    Interval.BIMONTHLY: r"bimonthly|(2|two|other)month(s|ly)?|6",
    Interval.QUARTERLY: r"quarterly|quarter|(3|three)months|4",
}


def interval_of(text: str) -> Interval:
    """Read a publication interval from a word, or from a number of issues a year."""
    folded = normalize("NFKC", text).casefold()
    plain = re.sub(r"every|(?<=\d)\s*(x|issues|times)?\s*((a|per|/)\s*year)?|[\W_]", "", folded)
    for interval, pattern in _INTERVALS.items():
        if re.fullmatch(pattern, plain):
            return interval
    raise InputError(f'"{text}" is not a publication interval. Use {", ".join(Interval)}.')


def volume_steps(text: str) -> tuple[VolumeDiscount, ...]:
    """Read volume discounts written as "3: 5%, 6: 10%" or "5% from 3; 10% from 6"."""
    if text.casefold().strip(" -–—") in _NO_STEPS:
        return ()
    for pattern in _STEPS:
        steps = [VolumeDiscount(int(step["times"]), share_in(step)) for step in pattern.finditer(text)]
        is_all_read = steps and not re.search(r"\d", pattern.sub("", text))
        if is_all_read and all(step.insertions > 0 and step.discount < 1 for step in steps):
            return tuple(sorted(steps, key=lambda step: step.insertions))
    raise InputError(f'"{text}" is not a volume discount. Write it as "3: 5%, 6: 10%", each under 100%.')


def clash_in(steps: Sequence[VolumeDiscount]) -> tuple[VolumeDiscount, VolumeDiscount] | None:
    """Find two different steps at one count, or a step and a dearer one after it."""
    for fewer, more in pairwise(sorted(steps, key=lambda step: (step.insertions, -step.discount))):
        if fewer.discount - more.discount > _ROUNDING:
            return fewer, more
    return None


def ladder(steps: Iterable[VolumeDiscount]) -> tuple[VolumeDiscount, ...]:
    """Put steps in order, one for each count, from the first that gives a discount."""
    by_count = {step.insertions: step for step in steps}
    return tuple(dropwhile(lambda step: step.discount <= 0, map(by_count.__getitem__, sorted(by_count))))


def share_in(found: re.Match[str]) -> float:
    """Read a matched percentage as a share. No discount runs to thousands, so any mark is decimal."""
    return read_number(found["percent"], "," if "," in found["percent"] else ".")[0] / 100
