"""The years that a sheet's titles, notes and name state, held against dates that have none."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date

from dateutil.relativedelta import relativedelta

from mediaplanner.importers.locales import month_number
from mediaplanner.importers.plans.layout import years_in

_FISCAL = r"(?<![a-z])(?:FY|fiscal(?: year)?|financial year)[- ]?"
_FISCAL_YEAR = re.compile(rf"(?i){_FISCAL}['’]?\d+")
_SHORT_YEAR = re.compile(rf"(?i)(?:{_FISCAL}|['’])(\d\d)\b")
_SEASON = re.compile(r"(?i)(?:(?<![\d./-])20|FY ?)(\d\d) ?[-–/] ?(?:20|FY ?)?(\d\d)\b(?![-/.]\d)")
_MONTH_AND_YEAR = re.compile(r"([^\W\d]{3,})\.?(?: \d\d?,)?(?: 20| ?['’]|-)(\d\d)\b")
_SEASON_MONTHS = (3, 9)  # A year such as 2026/27 starts in March or later, and ends by September.


def stated_years(texts: Sequence[str]) -> set[int]:
    """Find the years in some texts, with those written as FY27, '27 or 2026/27."""
    short = {2000 + int(year) for text in texts for year in _SHORT_YEAR.findall(text)}
    return years_in(texts) | short | {day.year for period in _periods(texts) for day in period}


def years_by_period(texts: Sequence[str], days: Collection[date]) -> list[int]:
    """List the other years in which the days could start, to lie in a stated period that they miss."""
    first, last = min(days).replace(day=1), max(days).replace(day=1)
    length = relativedelta(last, first)
    years = {
        year
        for start, end in _periods(texts)
        for year in range(start.year, end.year + 1)
        if start <= first.replace(year=year) <= end - length
    }
    return [] if first.year in years else sorted(years)


def years_over_new_year(texts: Sequence[str], days: Collection[date]) -> list[int]:
    """List the other years in which days that pass December could start, unless the texts settle it."""
    first, last = min(days).year, max(days).year
    years, calendar = stated_years(texts), stated_years([_FISCAL_YEAR.sub("", text) for text in texts])
    is_mostly_stated = len(years) == 1 and 2 * sum(day.year in calendar for day in days) > len(days)
    if first == last or {first, last} <= years or is_mostly_stated:
        return []
    both = {year for year in years if year + last - first in years}
    return sorted((both or {*years, *(year - last + first for year in years)}) - {first})


def _periods(texts: Sequence[str]) -> Iterator[tuple[date, date]]:
    """Find the first and the last month of each period such as "Oct 2026 - Mar 2027" or "2026/27"."""
    for text in texts:
        months = [
            date(2000 + int(year), month, 1)
            for word, year in _MONTH_AND_YEAR.findall(text)
            if (month := month_number(word))
        ]
        if len(months) > 1 and months[0].year < months[1].year:
            yield months[0], months[1]
        for one, other in _SEASON.findall(text):
            if int(other) == int(one) + 1:
                yield (
                    date(2000 + int(one), _SEASON_MONTHS[0], 1),
                    date(2000 + int(other), _SEASON_MONTHS[1], 1),
                )
