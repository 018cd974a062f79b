"""Dates as they stand in a flowchart's headings or in a list of insertions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import pairwise
from time import strptime

from dateutil import parser
from dateutil.relativedelta import relativedelta

from mediaplanner.domain.calendar import DAY, MONTHS, WEEKS, issue_on_sale
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.phrases import MONTH_KEYS, day_in_words
from mediaplanner.domain.plan import MAX_DAYS, DateRange, Period
from mediaplanner.importers.locales import week_words, with_english_months
from mediaplanner.importers.review import Ambiguity, AmbiguityError, Resolution

_LEAD_IN = re.compile(r"^(w/?c\.?|w/?b\.?|week (of|commencing|beginning|starting))\s*", re.IGNORECASE)
_ENDING = re.compile(r"^(w/e\.?|we\b|w\.e\.|week ending)\s*", re.IGNORECASE)
SAYS_ENDING = re.compile(r"\bw/e\b|\bweeks? end(ing|s)?\b", re.IGNORECASE)
_ISO_WEEK = re.compile(r"(20\d\d)[- ]?W(0?[1-9]|[1-4]\d|5[0-3])", re.IGNORECASE)
_WEEK = re.compile(r"(?:week|wk|w|kw|cw)\.?\s*(\d{1,2})", re.IGNORECASE)
_IN_FIGURES = re.compile(r"(\d{1,2})[-/.](\d{1,2})(?:[-/.](\d{2}|\d{4}))?\.?")
_ISO = re.compile(r"\d{4}[-/.]\d{1,2}([-/.]\d{1,2})?([ T].*)?")
_MONTH = re.compile(rf"(?<![a-z])({'|'.join(MONTH_KEYS)})", re.IGNORECASE)
# One day or month and no more: the parser would take the 19 of "5, 12, 19 Apr" for a year.
_IN_WORDS = re.compile(
    r"([a-z]{3,9}\.?,? )?(\d\d?(st|nd|rd|th|\.)?( of)?[-/ ]?[a-z]{3,9}\.?([-/ ]?\d\d|,?[-/ ]?\d{4})?"
    r"|[a-z]{3,9}\.?([-/ ]?\d\d?(st|nd|rd|th)?|-\d\d?-\d\d)?(,?[-/ ]\d{4})?|\d{4}[-/ ][a-z]{3,9})",
    re.IGNORECASE,
)
_QUARTER = re.compile(
    r"(?:(20\d\d)[-/ ]?)?(?:q|qtr |quarter )([1-4])(?:[-/ ]+['’]?(?:20)?(\d\d))?", re.IGNORECASE
)
_MONTH_AND_NUMBER = re.compile(r"([a-z]{3,9})([- ])(\d\d)", re.IGNORECASE)
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:s|nes|rs|ur)?days?)?"
_ROMAN_MONTHS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_IN_ROMAN = re.compile(rf"(\d\d?)[-. ]+({'|'.join(_ROMAN_MONTHS)})[-. ]+(20\d\d)(?: ?r\.)?")
_REWRITES = tuple(
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r" \d\d?:\d\d(:\d\d)?( ?[ap]m)?$", ""),  # A time of day.
        (rf"^{_WEEKDAY}\.?,? (?=\d+([-/.])\d\d?\1\d+$|\d\d/\d\d?$|\d/\d\d$)", ""),  # Sat 17/04/27
        (r"^(\d{4})[年년] ?(\d\d?)[月월] ?(\d\d?)[日일]$", r"\1-\2-\3"),
        (r"^([a-z]{3,9})[- ]?['’](\d\d)$", r"\1 20\2"),  # Apr '27
        (r"^(\d\d?)[-/.](20\d\d)$", r"\2-\1"),  # 04/2027
        (r"^(\d\d?) ?[-–] ?\d\d? ([a-z]{3}.*)", r"\1 \2"),  # 5-11 Apr
        (r"^(\d\d? [a-z]{3,9}|[a-z]{3,9} \d\d?) ?[-–] ?(\d\d?( [a-z]{3,9})?|[a-z]{3,9} \d\d?)$", r"\1"),
    )
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_COMPACT_ORDERS = {"Year first": "%y%m%d", "Day first": "%d%m%y", "Month first": "%m%d%y"}
_LEAP_YEAR = 2000
_HALF_YEAR = timedelta(183)
_EXCEL_EPOCH = date(1899, 12, 30)
_YEARS = range(1950, 2200)


def is_week(text: str) -> bool:
    """Whether the text is a week number, such as "Wk 14"."""
    return bool(_WEEK.fullmatch(_bare(text)))


def heads_weeks(text: str) -> bool:
    """Whether a heading is just a word for a week, such as "Week no." or "Uke"."""
    found = re.fullmatch(r"([^\W\d]+)( (no|nr|number|#))?\.?", text.casefold())
    return found is not None and (found[1] in ("wk", "kw", "cw") or found[1] in week_words())


def is_quarter(text: str) -> bool:
    return bool(_QUARTER.fullmatch(text))


def has_year(text: str) -> bool:
    """Whether a date says its year."""
    days = (_parse(_bare(text), _LEAP_YEAR, day_first=first) for first in (True, False))
    return not is_week(text) and next((day.year for day in days if day), _LEAP_YEAR) != _LEAP_YEAR


def resembles_date(text: str) -> bool:
    """Whether the text is written like a date, even an impossible one such as 31 Apr or 12 Arp."""
    return bool(re.fullmatch(r"\d\d?[-/. ]+(\d\d?|[^\W\d]{3}\.?)([-/. ]+\d{2,4})?", _bare(text)))


def is_date(text: str) -> bool:
    """Whether the text can be read as a date or a week number."""
    if is_week(text):
        return True
    text = _bare(text)
    looks_like_one = (
        _IN_FIGURES.fullmatch(text)
        or _ISO.fullmatch(text)
        or (_MONTH.search(text) and _IN_WORDS.fullmatch(text))
    )
    return bool(looks_like_one) and any(_parse(text, _LEAP_YEAR, day_first=first) for first in (True, False))


def date_under(over: str, text: str, following: str) -> str:
    """Complete a heading with the month or year merged above it.

    A month's first week may begin in the month before: under May, that is "26 Apr", or 26 followed by 3.
    `following`, the month's second heading, tells so.
    """
    if (text.isalpha() or is_quarter(text)) and re.fullmatch(r"\d{4}", over):
        return f"{text} {over}"
    day = re.fullmatch(r"(\d\d?)(?: ([a-z]{3}))?", text.lower())
    if not (day and is_date(over)):
        return text
    if month := _MONTH.search(over):
        before = MONTH_KEYS[MONTH_KEYS.index(month[1].lower()) - 1]
        if day[2] == before or (not day[2] and following.isdecimal() and int(following) < int(day[1])):
            year = re.search(r"\d{4}", over)
            return f"{day[1]} {before} {int(year[0]) - (before == 'dec') if year else ''}".strip()
    return text if day[2] else f"{text} {over}"


def read_dates(
    texts: Sequence[str], near: date, *, in_order: bool, day_first: bool | None = None
) -> list[date]:
    """Read a set of dates that are all written one way.

    Dates without a year take that of `near` and, if `in_order`, run on into the next.

    Whether 05/04 is day or month first is settled for all together: by a date that only one order allows or,
    among headings, by the order that spaces them evenly. Failing that, `day_first` decides.
    """
    bare = _with_years([_bare(text) for text in texts], near, in_order)
    weeks = [int(match[1]) for text in bare if (match := _WEEK.fullmatch(text))]
    if weeks:
        if len(weeks) < len(bare):
            raise InputError("Some of the plan's dates are week numbers and some are not. Use one kind.")
        return _numbered_weeks(weeks, near, in_order, are_calendar=bare[0][:2].lower() in ("kw", "cw"))
    readings = [days for first in (True, False) if (days := _read_all(bare, near.year, first, in_order))]
    if in_order and len(readings) == 2:
        readings = [days for days in readings if is_even(days)] or readings
    if not readings:
        raise InputError(
            f'The dates, from "{texts[0]}" on, are not all written one way. Write them as 5 Apr 2027.'
        )
    if day_first is not None:
        readings = [readings[0 if day_first else -1]]
    for text, one, other in zip(texts, readings[0], readings[-1], strict=True):
        if one != other:
            orders = (
                Resolution("Day first", {"day_first": True}),
                Resolution("Month first", {"day_first": False}),
            )
            doubt = f'"{text}" may be {one:%d %B} or {other:%d %B}. Write the dates as 5 Apr 2027.'
            raise AmbiguityError(Ambiguity(doubt, orders))
    return [day - DAY * 6 * bool(_ENDING.match(text)) for day, text in zip(readings[0], texts, strict=True)]


def split_range(text: str) -> tuple[str, str]:
    """Split "5 Apr - 2 May 2027" or "5-11 Apr" into its first and last date. One date has no last."""
    parts = re.split(r" (?:[-–—]|to) |[–—~～〜]|(?<=[a-z]{2})/(?=[A-Za-z]{3})", text)
    if len(parts) == 1 and text.count("-") == 1 and not _ISO.fullmatch(text):
        parts = text.split("-")
    if len(parts) != 2:
        return text, ""
    first, last = (part.strip() for part in parts)
    if figures := re.fullmatch(r"(\d\d?)(?:\.-|-(?=.*[./].*[./]))\d\d?([./]\d.*)", f"{first}-{last}"):
        first = figures[1] + figures[2]
    elif (year := re.match(r"\d{4}[年년]", first)) and not re.match(r"\d{4}", last):
        last = year[0] + last
    elif re.fullmatch(_DAY, first) and (rest := re.fullmatch(rf"{_DAY}( [^\W\d].*)", last)):
        first += rest[1]
    elif re.fullmatch(_DAY, last) and (month := re.match(rf"[^\W\d]+ (?={_DAY}$)", first)):
        last = month[0] + last
    first, last = with_english_months([first, last])
    if (year := re.search(r" \d{4}$", last)) and not re.search(r"\d{4}", first):
        last = last.removesuffix(year[0])
        runs_over = (_parse(first, _LEAP_YEAR, day_first=True) or date.min) > (
            _parse(last, _LEAP_YEAR, day_first=True) or date.max
        )
        first, last = f"{first} {int(year[0]) - runs_over}", last + year[0]
    return (first, last) if is_date(first) and is_date(last) else (text, "")


def split_list(text: str) -> list[str]:
    """Split "3, 10 and 17 May", "Apr, Jun" or "3-9 May, 17-23 May" apart. Anything else stays whole."""
    if every := _every_week(text):
        return every
    lead = found[0] if (found := _LEAD_IN.match(text) or _ENDING.match(text)) else ""
    parts = re.split(r" ?[,;&+\n] ?| and ", text.removeprefix(lead))
    if len(parts) < 2 or is_date(text):
        return [text]
    named = [re.split(rf"(?i)^({_WEEKDAY}\.? )", part)[-2:] for part in parts]
    is_month_first, whole, rest = not named[0][-1][:1].isdigit(), [], ""
    for *weekday, part in named if is_month_first else reversed(named):
        if re.fullmatch(rf"{_DAY}( ?[-–] ?{_DAY})?", part) and rest:
            part = f"{rest} {part}" if is_month_first else f"{part} {rest}"
        rest = part.partition(" ")[0] if is_month_first else re.sub(r"^.*?(?: |$)(?=[^\W\d]|$)", "", part)
        whole.append("".join((lead * (not is_week(part) and not part.startswith(lead)), *weekday, part)))
    if year := re.search(r" \d{4}$", text):
        whole = [each if has_year(each) or re.search(r"\d{4}", each) else each + year[0] for each in whole]
    are_dates = all(map(is_date, with_english_months([split_range(each)[0] for each in whole])))
    return whole[:: 1 if is_month_first else -1] if are_dates else [text]


def _every_week(text: str) -> list[str]:
    """List the dates of "Every Thursday 8 Apr - 29 Apr 2027", if it has a month in words and a year."""
    found = re.fullmatch(rf"(?i)(?:every|each) ({_WEEKDAY})[,:]? (?:from )?(.*[a-z].* \d{{4}})", text)
    ends = [_parse(each, _LEAP_YEAR, day_first=True) for each in split_range(found[2])] if found else []
    if not (found and ends[0] and ends[1] and (ends[1] - ends[0]).days < MAX_DAYS):
        return []
    days = (ends[0] + DAY * step for step in range((ends[1] - ends[0]).days + 1))
    return [day_in_words(day) for day in days if day.weekday() == weekday_number(found[1])]


def weekday_number(name: str) -> int:
    """Count a weekday that is named in English from Monday."""
    return "montuewedthufrisatsun".index(name[:3].lower()) // 3


def last_day(text: str, day: date) -> date:
    """Return the last day that a date covers: that of its week or month, if it names only that."""
    bare = _bare(text)
    if is_week(text) or _LEAD_IN.match(text) or _ENDING.match(text) or _ISO_WEEK.fullmatch(text):
        return day + DAY * 6
    if is_quarter(text):
        return issue_on_sale(MONTHS, day + DAY * 95) - DAY
    if day.day == 1 and re.fullmatch(r"[^\W\d]+\.?([- ,]+(\d{4}|[1-9]\d))?|\d{4}[-/.]\d\d?", bare):
        return issue_on_sale(MONTHS, day + DAY * 32) - DAY
    return day


def precedes(text: str, start: str, near: date) -> bool:
    """Whether a text is a single day before a start, as the date of an order is."""
    for day_first in (True, False) if is_date(text) and not split_range(text)[1] else ():
        with suppress(InputError):
            day, first = read_dates([text, split_range(start)[0]], near, in_order=False, day_first=day_first)
            return day == last_day(text, day) < first and (has_year(text) or first - day < _HALF_YEAR)
    return False


def over_year_end(texts: Sequence[str], days: Sequence[date], names: Sequence[str]) -> list[date]:
    """Move into the next year the dates of a list that have none, where the list runs past December.

    It does if one name's dates fall back by over half a year, or if it starts after a gap as long.
    """
    is_open = [not has_year(text) for text in texts]
    after_gap = [later for earlier, later in pairwise(sorted(days)) if later - earlier > _HALF_YEAR]
    steps = pairwise(zip(names, days, strict=True))
    if after_gap and days[0] >= after_gap[0]:
        first = after_gap[0]
    elif any(name == following and day - later > _HALF_YEAR for (name, day), (following, later) in steps):
        first = days[0].replace(day=1)
    else:
        return list(days)
    later = [
        _monday(day.isocalendar().year + 1, day.isocalendar().week)
        if is_week(text)
        else day + relativedelta(years=1)
        for text, day in zip(texts, days, strict=True)
    ]
    return [
        new if moves and day < first else day for day, new, moves in zip(days, later, is_open, strict=True)
    ]


def from_serial(text: str, near: date) -> str:
    """Turn Excel's serial number for a date within five years of `near` into text. Leave other text."""
    if not re.fullmatch(r"\d{5}", text):
        return text
    day = _EXCEL_EPOCH + DAY * int(text)
    return day.isoformat() if abs(day.year - near.year) <= 5 else text


def compact_readings(text: str, near: date) -> dict[str, str]:
    """Read 270312 or 20270312 in each order that gives a date within five years of `near`."""
    readings = {}
    for order, layout in _COMPACT_ORDERS.items() if re.fullmatch(r"\d{6}|\d{8}", text) else ():
        with suppress(ValueError):
            day = date(*strptime(text, layout if len(text) == 6 else layout.replace("y", "Y"))[:3])
            if abs(day.year - near.year) <= 5:
                readings[order] = day.isoformat()
    return readings


def column_spans(starts: Sequence[date]) -> tuple[Period, list[DateRange]]:
    """Find a flowchart's period, and the dates that each column covers: up to the next, at most a period."""
    gaps = [(later - earlier).days for earlier, later in pairwise(starts)]
    if any(gap <= 0 for gap in gaps):
        raise InputError("The dates across the top must rise from left to right.")
    if all(start.day == 1 for start in starts[1:]) and (max(gaps) >= 28 if gaps else starts[0].day == 1):
        period, ends = (Period.MONTH, [issue_on_sale(MONTHS, s.replace(day=1) + DAY * 32) for s in starts])
    elif gaps and sorted(gaps)[len(gaps) // 2] == 1:
        period, ends = Period.DAY, [start + DAY for start in starts]
    else:
        period, ends = Period.WEEK, [start + DAY * 7 for start in starts]
    limits = [*starts[1:], date.max]
    return period, [
        DateRange(s, min(end, limit) - DAY) for s, end, limit in zip(starts, ends, limits, strict=True)
    ]


def _bare(text: str) -> str:
    text = _ENDING.sub("", _LEAD_IN.sub("", " ".join(text.replace(": ", " ").split())))
    if week := _ISO_WEEK.fullmatch(text):
        return _monday(int(week[1]), int(week[2])).isoformat()
    if quarter := _QUARTER.fullmatch(text):
        year = quarter[1] or (f"20{quarter[3]}" if quarter[3] else "")
        return f"{MONTH_KEYS[3 * int(quarter[2]) - 3]} {year}".strip()
    if roman := _IN_ROMAN.fullmatch(text):
        return f"{roman[1]} {MONTH_KEYS[_ROMAN_MONTHS.index(roman[2])]} {roman[3]}"
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return text


def _with_years(texts: list[str], near: date, in_order: bool) -> list[str]:
    """Read Apr-27 as April 2027, as Excel means it, where each heading is another month of those years."""
    found = [match for text in texts if (match := _MONTH_AND_NUMBER.fullmatch(text)) and not is_week(text)]
    are_years = len(found) == len(texts) and all(
        abs(2000 + int(match[3]) - near.year) <= 3 for match in found
    )
    if in_order:
        are_months = all(one[1] != other[1] for one, other in pairwise(found))
    else:
        are_months = all(match[2] == "-" for match in found)
    return [f"{match[1]} 20{match[3]}" for match in found] if are_years and are_months else texts


def _parse(text: str, year: int, *, day_first: bool) -> date | None:
    try:
        if figures := _IN_FIGURES.fullmatch(text):
            day, month = (int(figures[part]) for part in ((1, 2) if day_first else (2, 1)))
            return date(2000 + int(figures[3]) % 100 if figures[3] else year, month, day)
        moment = parser.parse(text, default=datetime(year, 1, 1))
    except (ValueError, OverflowError):
        return None
    return date(moment.year, moment.month, moment.day) if moment.year in _YEARS else None


def _read_all(texts: Sequence[str], year: int, day_first: bool, in_order: bool) -> list[date] | None:
    days: list[date] = []
    for text in texts:
        day = _parse(text, year, day_first=day_first)
        if day and in_order and days and day.month < days[-1].month:
            year = days[-1].year + 1
            day = _parse(text, year, day_first=day_first)
        if day is None:
            return None
        days.append(day)
    return days


def is_even(days: Sequence[date]) -> bool:
    gaps = {(later - earlier).days for earlier, later in pairwise(days)}
    return gaps in ({1}, {7}, {14}) or (gaps <= {28, 29, 30, 31} and len({day.day for day in days}) == 1)


def _numbered_weeks(weeks: Sequence[int], near: date, in_order: bool, *, are_calendar: bool) -> list[date]:
    """Find the Monday of each week. From week 1 they count from the plan's start, else from January."""
    if (weeks[0] if in_order else min(weeks)) == 1 and not are_calendar:
        return [issue_on_sale(WEEKS, near) + timedelta(weeks=week - 1) for week in weeks]
    if in_order and (53, 1) in pairwise(weeks) and not _has_week_53(near.year):
        year = min(filter(_has_week_53, _YEARS), key=lambda year: abs(year - near.year))
        start = Resolution(f"They start in {year}", {"start": _monday(year, weeks[0]).isoformat()})
        doubt = f"The weeks run to 53, but {near.year} has 52. Give their year, or type dates over them."
        raise AmbiguityError(Ambiguity(doubt, (start,)))
    years = [near.year + (in_order and week < weeks[0]) for week in weeks]
    return [_monday(year, week) for year, week in zip(years, weeks, strict=True)]


def _has_week_53(year: int) -> bool:
    return _monday(year, 53) < _monday(year + 1, 1)


def _monday(year: int, week: int) -> date:
    return date.fromisocalendar(year, 1, 1) + timedelta(weeks=week - 1)
