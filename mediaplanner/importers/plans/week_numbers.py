"""Numbers that stand for weeks, and those that may instead be dates or months."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import pairwise

from mediaplanner.domain.phrases import quoted
from mediaplanner.domain.vehicle import Interval, Vehicle
from mediaplanner.importers.locales import week_words
from mediaplanner.importers.plans.cells import NoPlan, PlanCells, retyped, texts_as
from mediaplanner.importers.plans.dates import heads_weeks, is_date
from mediaplanner.importers.plans.meanings import PlanRole, proposed_role
from mediaplanner.importers.review import Ambiguity, AmbiguityError, Cell, Resolution
from mediaplanner.importers.sheets.grid import cell_name

_WEEK = r"(0?[1-9]|[1-4]\d|5[0-3])"
_WEEKS = rf"{_WEEK}( ?[-–] ?{_WEEK}|((, | ?[&+] ?){_WEEK})*)"
_WEEK_NUMBERS = re.compile(rf"((?P<word>[^\W\d]{{1,6}})\.? ?)?(?P<numbers>{_WEEKS})(,? (?P<year>20\d\d))?")
WORDED_WEEKS = re.compile(rf"\D*{_WEEK}[^\d,]+{_WEEK}(,? 20\d\d)?")
_MARKED_WEEK = re.compile(rf"([^\W\d]{{1,8}})\.? ?{_WEEK}")
_YEAR_AND_WEEK = re.compile(r"(?:20)?(\d\d)(0[1-9]|[1-4]\d|5[0-3])")
_NUMBER_AND_YEAR = re.compile(rf"{_WEEK}[-/.](20)?(\d\d)")


def name_weeks(rows: Sequence[list[str]], near: date, said: Collection[str] = ()) -> None:
    """Write "W18" for the numbers that follow a heading such as "Week", beside it or under it.

    Under it they may have a short "week" in front, and be a range or a list: "v. 10-12" or "11, 13".
    Under another heading of dates they must have it, and one must be too high to be a month or a quarter.
    `said` are the headings that the planner says are of weeks.
    """
    words = {text for texts in rows for text in texts if text[:1].isalpha()}
    dated = {text for text in words if proposed_role(text)[0] in (PlanRole.DATE, PlanRole.END)}
    of_weeks = {*said, *(text for text in words if heads_weeks(text.split()[-1] if text in dated else text))}
    headings = dated | of_weeks
    for row, texts in enumerate(rows):
        _name_marked_run(texts)
        for at in (at for at, text in enumerate(texts) if text in headings):
            places = [(r, at) for r in range(row + 1, len(rows))]
            if is_said := texts[at] in of_weeks:
                beside = [(row, c) for c in range(at + 1, len(texts)) if texts[c].isdecimal()]
                places = beside if is_run([int(texts[c][-2:]) for _, c in beside]) else places
                _name_years_and_weeks(rows, places, near)
            weeks = {
                (r, c): found
                for r, c in places
                if (found := _WEEK_NUMBERS.fullmatch(rows[r][c])) and not is_date(found[0])
                if (is_said or found["word"]) and _begins_week(found["word"] or "")
            }
            numbers = re.findall(r"\d+", " ".join(found["numbers"] for found in weeks.values()))
            for (r, c), found in weeks.items() if is_said or max(map(int, numbers), default=0) > 12 else ():
                rows[r][c] = _named(found, "KW" if texts[at].upper() in ("KW", "CW") else "W")


@contextmanager
def offering_weeks(rows: Sequence[list[str]], named: Collection[int]) -> Iterator[None]:
    """Offer to read one or two columns of small numbers as weeks, if a sheet turns out to have no dates."""
    try:
        yield
    except NoPlan as error:
        lines, headings = [rows[row] for row in named], rows[min(named) - 1] if named and min(named) else []
        fit = [at for at in range(len(headings)) if all(re.fullmatch(_WEEK, each[at]) for each in lines)]
        choices = []
        for run in [(a, b) for a, b in pairwise(fit) if b == a + 1] + [(at,) for at in fit]:
            own = {headings[at]: role for at, role in zip(run, ("date", "end_date"), strict=False)}
            answer = {"columns": own, "texts": dict.fromkeys(own, "week")}
            choices += [Resolution(f"Weeks are under {quoted(list(own))}", answer)] * all(own)
        raise (
            AmbiguityError(Ambiguity(f"{error} Are its dates week numbers?", tuple(choices[:6])))
            if choices
            else error
        ) from None


def may_be_weeks(cells: PlanCells, label: str, column: Sequence[Cell]) -> bool:
    """Ask whether "10-13" under "Week" is a date or some weeks, if every such pair rises. True if asked."""
    pairs = {cell: pair for cell in column if (pair := re.fullmatch(r"(\d\d?)-(\d\d?)", cells.text(*cell)))}
    are_rising = bool(pairs) and all(int(pair[1]) < int(pair[2]) for pair in pairs.values())
    if not (are_rising and heads_weeks(label)) or label in cells.said:
        return False
    first, *others = pairs
    weeks = {cell_name(*cell): f"W{pair[1]}-W{pair[2]}" for cell, pair in pairs.items()}
    choices = (Resolution("Week numbers", {"cells": weeks}), texts_as("Dates", [label], "week"))
    cells.ask(first, f'is "{cells.text(*first)}" a date, or a run of week numbers?', *choices, also=others)
    return True


def worded_weeks(cell: Cell, text: str) -> list[Resolution]:
    """Offer to read two numbers with unknown words between them as a run of weeks, or as two weeks."""
    if not (found := WORDED_WEEKS.fullmatch(text)):
        return []
    first, last = int(found[1]), int(found[2])
    mark = f"{found[3][-4:]}-W" if found[3] and first < last else "W"
    return [
        retyped(f"Weeks {first} {word} {last}", [cell], f"{mark}{first}{sign}{mark}{last}")
        for word, sign in (("to", " - "), ("and", ", "))
    ]


def may_be_issues(cells: PlanCells, label: str, vehicles: Mapping[Cell, Vehicle], near: date) -> bool:
    """Ask whether "10/2027" is a month or an issue's number, unless the title is a monthly. True if asked."""
    if label in cells.said or re.search("(?i)month", label):
        return False
    is_issue, weeks = label.casefold() == "issue", {}
    for cell, vehicle in vehicles.items():
        found = _NUMBER_AND_YEAR.fullmatch(cells.text(*cell))
        if not found or not (found[2] or (is_issue and int(found[3]) - near.year % 100 in (0, 1))):
            continue
        is_numbered = is_issue or heads_weeks(label) or label.casefold() in cells.settled
        if vehicle.interval is not Interval.MONTHLY and (is_numbered or vehicle.interval is Interval.WEEKLY):
            weeks[cell] = f"20{found[3]}-W{found[1]}"
    if not weeks:
        return False
    first, *others = weeks
    choices = [
        Resolution("Week numbers", {"cells": {cell_name(*cell): week for cell, week in weeks.items()}})
    ]
    if all(is_date(cells.text(*cell)) for cell in weeks):
        is_month = all(re.search(r"\d{4}", cells.text(*cell)) for cell in weeks)
        choices.append(texts_as("Months" if is_month else "Dates", [label], "ignore"))
    problem = (
        f'"{cells.text(*first)}" may be the number of an issue of {vehicles[first].name}. '
        "If its issues are not numbered by the week, type their dates."
    )
    cells.ask(first, problem, *choices, also=others)
    return True


def _named(found: re.Match[str], mark: str) -> str:
    if found["year"]:
        return re.sub(r"\d+", rf"{found['year']}-W\g<0>", re.sub(" ?[-–] ?", " - ", found["numbers"]))
    return re.sub(r"\d+", rf"{mark}\g<0>", found["numbers"])


def _name_marked_run(texts: list[str]) -> None:
    """Name the weeks of a row such as "v.10", "v.11". A run such as "T1" to "T4" may be of other periods."""
    found = {at: match for at, text in enumerate(texts) if (match := _MARKED_WEEK.fullmatch(text))}
    numbers = [int(match[2]) for match in found.values()]
    if not is_run(numbers) or max(numbers) <= (12 if numbers[0] == 1 else 4):
        return
    word, *others = {match[1].casefold() for match in found.values()}
    if not others and _begins_week(word):
        for at, match in found.items():
            texts[at] = texts[at] if is_date(texts[at]) else f"W{match[2]}"


def _name_years_and_weeks(rows: Sequence[list[str]], places: Sequence[Cell], near: date) -> None:
    """Write 2710 or 202710 as "2027-W10", if every number in these places is a week of the years nearby."""
    found = {(r, c): _YEAR_AND_WEEK.fullmatch(rows[r][c]) for r, c in places if rows[r][c].isdecimal()}
    weeks = {cell: week for cell, week in found.items() if week and abs(2000 + int(week[1]) - near.year) <= 2}
    for (r, c), week in weeks.items() if len(weeks) == len(found) else ():
        rows[r][c] = f"20{week[1]}-W{week[2]}"


def is_run(numbers: Sequence[int]) -> bool:
    """Whether several numbers each follow the one before, or start again from 1."""
    return len(numbers) > 1 and all(later in (earlier + 1, 1) for earlier, later in pairwise(numbers))


def _begins_week(start: str) -> bool:
    return any(word.startswith(start.casefold()) for word in (*week_words(), "wk"))
