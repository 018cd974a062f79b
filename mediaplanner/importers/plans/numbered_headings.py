"""Consecutive numbers across the top of a sheet that has no other dates, which may be weeks or days."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby

from mediaplanner.domain.calendar import DAY
from mediaplanner.domain.phrases import day_in_words
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.locales import month_number
from mediaplanner.importers.plans.cells import PlanCells, texts_as
from mediaplanner.importers.plans.layout import are_dates, years_in
from mediaplanner.importers.plans.week_numbers import is_run
from mediaplanner.importers.review import Ambiguity, AmbiguityError, Cell, Resolution
from mediaplanner.importers.sheets.grid import cell_name

_NUMBERED = re.compile(r"([^\W\d]*)\.? ?(0?[1-9]|[1-4]\d|5[0-3])")
_TOPIC = "numbered headings"


def ask_about_numbered_headings(cells: PlanCells, named: Collection[int], near: date) -> None:
    """Ask whether headings such as "vko 14" or "1" are weeks, or days of a month that a title names."""
    for row in range(min(named, default=0)) if cells.is_open(_TOPIC) else ():
        for run in _runs(cells, row, named):
            first, *_, last = run
            titles = [text for texts in cells.rows[:row] for text in texts if text]
            weeks = Resolution("Week numbers", {"cells": {cell_name(*at): f"W{n}" for at, n in run.items()}})
            choices = (*_as_days(run, titles, near), weeks, texts_as("Not dates", [f"({_TOPIC})"], UNUSED))
            message = (
                f'Cell {cell_name(*first)}: are the headings "{cells.text(*first)}" to "{cells.text(*last)}" '
                "weeks or days? Dates can be typed over them, as 5 Apr 2027."
            )
            raise AmbiguityError(Ambiguity(message, choices, cells=tuple(run)))


def _runs(cells: PlanCells, row: int, named: Collection[int]) -> Iterator[dict[Cell, int]]:
    """Find the consecutive numbers in a row that follow one word or none, and head no column of dates."""
    found = [(at, match) for at, text in enumerate(cells.rows[row]) if (match := _NUMBERED.fullmatch(text))]
    for _, alike in groupby(found, lambda each: each[1][1].casefold()):
        run = {(row, at): int(match[2]) for at, match in alike}
        columns = ([cells.text(line, at) for line in named] for _, at in run)
        if is_run(list(run.values())) and not any(are_dates(texts, date.min) for texts in columns):
            yield run


def _as_days(run: Mapping[Cell, int], titles: Sequence[str], near: date) -> Iterator[Resolution]:
    """Offer to start a run in each month that the titles name, if its numbers are then days in a row."""
    words = re.findall(r"[^\W\d]{3,}", " ".join(titles))
    numbers = list(run.values())
    for year in sorted(years_in(titles)) or [near.year]:
        for month in dict.fromkeys(filter(None, map(month_number, words))):
            days = [date(year, month, 1) + DAY * (numbers[0] - 1 + step) for step in range(len(run))]
            if [day.day for day in days] == numbers:
                typed = {cell_name(*cell): day_in_words(day) for cell, day in zip(run, days, strict=True)}
                yield Resolution(f"Days from {day_in_words(days[0])}", {"cells": typed})
