"""Discounts, commission and publication intervals as cards write them."""

import re

import numpy as np

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.ratecard import VolumeDiscount
from mediaplanner.domain.vehicle import Interval
from mediaplanner.files.rates.layout import Field, Layout
from mediaplanner.files.sheets import parse_numbers

_PERCENT = r"(?P<percent>\d+(?:[.,]\d+)?)\s*%"
_TIMES = r"(?P<times>\d+)\s*(?:[x×+]|or more)?\s*(?:insertions?)?"
_STEPS = (
    re.compile(rf"(?:from\s*)?{_TIMES}\s*[:=\s]\s*-?{_PERCENT}", re.IGNORECASE),
    re.compile(rf"{_PERCENT}\s*(?:from|at|for|@)\s*{_TIMES}", re.IGNORECASE),
)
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
    """From a word, or a number of issues a year."""
    plain = re.sub(r"every|[\W_]|(?<=\d)\s*(x|issues|times)?\s*((a|per|/)\s*year)?", "", text.casefold())
    for interval, pattern in _INTERVALS.items():
        if re.fullmatch(pattern, plain):
            return interval
    raise InputError(f'"{text}" is not a publication interval. Use {", ".join(Interval)}.')


def volume_steps(text: str) -> tuple[VolumeDiscount, ...]:
    """From "3: 5%, 6: 10%" or "5% from 3; 10% from 6"."""
    for pattern in _STEPS:
        steps = [
            VolumeDiscount(int(step["times"]), float(step["percent"].replace(",", ".")) / 100)
            for step in pattern.finditer(text)
        ]
        is_all_read = not re.search(r"\d", pattern.sub("", text))
        is_sound = all(step.insertions > 0 and step.discount < 1 for step in steps)
        if is_all_read and is_sound and (steps or text.casefold().strip(" -–—") in ("", "none", "no", "n/a")):
            return tuple(sorted(steps, key=lambda step: step.insertions))
    raise InputError(f'"{text}" is not a volume discount. Write it as "3: 5%, 6: 10%", each under 100%.')


def read_shares(layout: Layout, field: Field, problems: list[str]) -> Floats:
    """A column of discounts as 0..1, whether written 15%, 15 or 0.15. A blank is none."""
    numbers = parse_numbers(field.cells)
    shares = np.abs(np.nan_to_num(numbers.values))
    texts = [field.cells.text(row) for row in range(len(shares))]
    bare = np.array(["%" not in text for text in texts])
    if (shares[bare] >= 1).any():
        shares[bare] /= 100
    for row in np.flatnonzero(numbers.bad | (shares >= 1)).tolist():
        if texts[row] != field.heading.text and any(map(str.isdigit, texts[row])):
            problems.append(f"The discount in {layout.place(field, row)} is not a percentage under 100.")
        shares[row] = 0
    return shares


def commission_in(line: str) -> float | None:
    """The commission that a line above or below the table states, unless the prices are already net of it."""
    found = re.search(_PERCENT, line)
    if found and "commission" in line.casefold() and not re.search(r"\b(net|after|excl\w*|no)\b", line, re.I):
        return min(float(found["percent"].replace(",", ".")) / 100, 0.99)
    return None
