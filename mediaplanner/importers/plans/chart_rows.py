"""A row of a flowchart: what its cells and bars buy."""

import re
from collections.abc import Mapping, Sequence

from mediaplanner.domain.plan import DateRange, LineKind
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.importers.plans.cells import (
    DASHES,
    RUNS_ON,
    TICKS,
    agrees,
    deduction_choices,
    figure,
    retyped,
    row_as,
)
from mediaplanner.importers.plans.dates import is_date, read_dates
from mediaplanner.importers.plans.meanings import (
    EVERY_ISSUE,
    FIGURES,
    INSERTIONS,
    PHASING,
    QUANTITIES,
    SPEND,
    PlanRole,
    status_named,
    total_role,
    unit_key,
)
from mediaplanner.importers.plans.measures import measure_of
from mediaplanner.importers.plans.money import FREE
from mediaplanner.importers.plans.purchases import Purchase, days_in, issues_in
from mediaplanner.importers.plans.remarks import bears_on_plan
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.plans.weekdays import count_days
from mediaplanner.importers.plans.worded_cells import worded_quantity
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.sheets.grid import cell_name

_COUNT_AND_UNIT = re.compile(r"([1-9]\d{0,2}) ?[x×] ?(.*)")
_COUNT_FREE = re.compile(rf"(?i)([1-9]\d{{0,2}}) ?(?:[x×] ?)?(?:{FREE.pattern.removeprefix('(?i)')})")


def across(
    reader: RowReader, row: int, vehicle: Vehicle | None, instead: Mapping[int, int] | None = None
) -> list[Purchase]:
    """Read a flowchart's cells: numbers, ticks, units, and arrows that carry on the cell before."""
    cells, found = reader.cells, list[Purchase]()
    has_shares, start = is_phased(reader, row), None
    for own, span in reader.table.spans.items():
        at = (instead or {}).get(own, own)
        text, number = cells.rows[row][at], cells.number(row, at)
        start = at if text and not RUNS_ON.fullmatch(text) else start
        if text in DASHES or number == 0 or (vehicle and _COUNT_FREE.fullmatch(text)):
            continue
        if RUNS_ON.fullmatch(text) and start is not None:
            if found and found[-1].column == start:
                found[-1] = found[-1]._replace(dates=DateRange(found[-1].dates.start, span.end))
        elif text in TICKS or (number and number > 0 and (has_shares or "%" not in text)):
            found.append(Purchase(span, number or 1, at))
        elif vehicle is None and _only_marks_dates(reader, row, text):
            found.append(Purchase(span, 1, at))
        elif vehicle is None:
            nothing = retyped("Nothing is paid", [(row, at)], "-")
            taken = deduction_choices(row) if number else []
            tick = [retyped("It only marks the dates", [(row, at)], "x")] * (not _has_amounts(reader, row))
            cells.ask((row, at), f'"{text}" is not an amount.', nothing, *tick, *taken, row_as(row, UNUSED))
        elif days := days_in(text, span):
            found += [Purchase(DateRange(day, day), 1, at) for day in days]
        elif (worded := worded_quantity(text)) and unit_key(text) not in map(
            unit_key, reader.card.units(vehicle.id)
        ):
            found.append(Purchase(span, worded.number, at))
        elif (counted := _COUNT_AND_UNIT.fullmatch(text)) and not counted[2].isdecimal():
            found.append(Purchase(span, int(counted[1]), at, reader.unit(counted[2], vehicle)))
        elif (
            re.search(r"\d\W?[^\W\d]{3}|[^\W\d]{3} \d|^\d{4}-", text)
            and is_date(text)
            and (day := read_dates([text], span.start, in_order=False)[0]) in span
        ):
            found.append(Purchase(DateRange(day, day), 1, at))
        elif unit_key(text) in {unit_key(rate.unit) for rate in reader.card.rates}:
            found.append(Purchase(span, 1, at, reader.unit(text, vehicle)))
        else:
            same = [(r, c) for r in reader.table.body for c in reader.table.spans if cells.rows[r][c] == text]
            one = [retyped("One insertion, in that unit", same, f"1 x {text}")] * (number is None)
            one = [retyped("One insertion, free", same, "1 free")] if FREE.fullmatch(text) else one
            problem = f'"{text}" is neither a quantity nor a unit of the rate card.'
            ticks = retyped("It only marks the dates", same, "x")
            is_totalled = reader.has(row, PlanRole.IMPRESSIONS, PlanRole.RATING_POINTS)
            choices = (ticks, *one) if is_totalled else (*one, ticks)
            choices = (row_as(row, PHASING), *choices) if number and "%" in text else choices
            cells.ask((row, at), problem, *choices, retyped("Nothing is bought", same, "-"))
    return found


def _has_amounts(reader: RowReader, row: int) -> bool:
    return any(reader.cells.number(row, at) for at in reader.table.dated)


def _only_marks_dates(reader: RowReader, row: int, text: str) -> bool:
    """Whether words in a fee's grid only label a bar, as all the row's money is at the side."""
    is_telling = re.search(r"\d", text) or status_named(text) or bears_on_plan(text)
    is_paid = reader.has(row, PlanRole.COST, PlanRole.GROSS) and not _has_amounts(reader, row)
    return is_paid and (text in reader.text(row, PlanRole.NAME) or not is_telling)


def is_phased(reader: RowReader, row: int) -> bool:
    """Whether a row's cells are shares of its total: percentages that make 100, or as the planner says."""
    own = [at for at in reader.table.spans if reader.cells.number(row, at)]
    is_whole = abs(sum(reader.cells.number(row, at) or 0 for at in own) - 1) <= 0.005 * len(own)
    return reader.meant.get(row) == PHASING or (
        is_whole and all("%" in reader.cells.text(row, at) for at in own)
    )


def _spread_total(
    reader: RowReader, row: int, figures: str, weighted: Sequence[Purchase]
) -> tuple[str, list[Purchase]] | None:
    """Share the row's total of some `figures`, or else its cost, in proportion to some purchases."""
    weight = sum(each.quantity for each in weighted)
    plain = PlanRole.QUANTITY if is_phased(reader, row) and not reader.has(row, PlanRole(figures)) else None
    for measure, role in ((figures, plain or PlanRole(figures)), (SPEND, PlanRole.COST)):
        is_counted = measure == SPEND and reader.number(row, PlanRole.INSERTIONS)
        if (total := reader.number(row, role)) and not is_counted:
            return measure, [
                each._replace(quantity=round(total * each.quantity / weight, 9)) for each in weighted
            ]
    return None


def free_insertions(reader: RowReader, row: int, kind: LineKind, unit: str) -> list[Purchase]:
    """Read a flowchart's cells such as "1 free". Ask about one in a row that does not count insertions."""
    found = [
        Purchase(span, int(free[1]), at, unit)
        for at, span in reader.table.spans.items()
        if (free := _COUNT_FREE.fullmatch(reader.cells.text(row, at)))
    ]
    if found and kind is not LineKind.INSERTIONS:
        own = [(row, each.column) for each in found]
        problem = "the row does not count insertions. Give what is free in a row that costs 0."
        reader.cells.ask(own[0], problem, retyped("Leave it out", own, "-"))
        return []
    return found


def cut_to_dates(
    reader: RowReader, row: int, written: list[Purchase], dates: DateRange | None
) -> list[Purchase]:
    """Cut a flowchart's periods to the start and end that the row gives."""
    if dates is None or not written:
        return written
    if dates.start not in written[0].dates or (dates.days > 1 and dates.end not in written[-1].dates):
        own = [(row, at) for role, at in reader.roles.items() if role in (PlanRole.DATE, PlanRole.END)]
        if dates.start > written[0].dates.end or (dates.days > 1 and dates.end < written[-1].dates.start):
            problem = "the row buys outside its own start and end."
            reader.cells.ask(own[0], problem, retyped("Go by the columns", own, ""))
            return written
    end = dates.end if dates.days > 1 else written[-1].dates.end
    return [
        each._replace(dates=DateRange(max(each.dates.start, dates.start), min(each.dates.end, end)))
        for each in written
    ]


def charted(
    reader: RowReader,
    row: int,
    vehicle: Vehicle,
    written: list[Purchase],
    meant: str,
    weekdays: Sequence[int],
) -> tuple[str, list[Purchase]]:
    """Tell what a flowchart's row counts, and how much each of its cells and bars buys."""
    cells, table = reader.cells, reader.table
    sold = reader.basis_figures(row) or reader.card_figures(vehicle)
    if written and all(cells.text(row, each.column) in TICKS for each in written):
        if weekly := reader.number(row, PlanRole.PER_WEEK):
            figures = reader.rate_figures(row, PlanRole.PER_WEEK, vehicle, meant * (meant in FIGURES))
            return figures, [each._replace(quantity=weekly * each.dates.days / 7) for each in written]
        by_days = [each._replace(quantity=each.dates.days) for each in written]
        if sold and (spread := _spread_total(reader, row, sold, by_days)):
            return spread
    elif written and is_phased(reader, row):
        totalled = (
            each for each in (sold, *LineKind) if each in FIGURES and reader.number(row, PlanRole(each))
        )
        if spread := _spread_total(reader, row, next(totalled, sold or INSERTIONS), written):
            return spread
        problem = "the row has shares, but no total. Give a column of quantities or costs its meaning."
        cells.ask((row, written[0].column), problem, row_as(row, UNUSED))
        return INSERTIONS, []
    if meant == EVERY_ISSUE:
        return INSERTIONS, [each._replace(quantity=issues_in(vehicle, each.dates) or 1) for each in written]
    worded = {
        each.column: said
        for each in written
        if not each.unit and (said := worded_quantity(cells.text(row, each.column)))
    }
    if not worded:
        written = _by_total(reader, row, written)
        figures, scale = measure_of(reader, row, vehicle, written, meant)
    elif len(worded) == len(written) and len({said.figures for said in worded.values()}) == 1:
        figures, scale = meant if meant in FIGURES else worded[written[0].column].figures, 1
    else:
        _ask_about_unlike_cells(reader, row, written)
        return INSERTIONS, []
    periods = {column: said.per for column, said in worded.items() if said.per}
    if reader.is_weekly and not periods:
        return figures, [
            each._replace(quantity=each.quantity * scale * each.dates.days / 7) for each in written
        ]

    def times(each: Purchase) -> float:
        if periods.get(each.column) is PlanRole.PER_DAY:
            return count_days(weekdays, each.dates)
        return each.dates.days / 7 if each.column in periods else scale

    bought = [each._replace(quantity=round(each.quantity * times(each), 9)) for each in written]
    total, roles = sum(each.quantity for each in bought), (total_role(figures), PlanRole.QUANTITY)
    is_totalled = any(agrees(reader.number(row, role) or 0, total, len(bought)) for role in roles)
    for each in bought if scale and not is_totalled else ():
        run = [(row, at) for at, span in table.spans.items() if span.start in each.dates or at == each.column]
        if each.dates.days == 1 or each.column in periods:
            continue
        issues, is_tick = issues_in(vehicle, each.dates), cells.text(row, each.column) in TICKS
        is_every_issue = figures == INSERTIONS and each.quantity == issues
        if is_tick and figures == INSERTIONS and issues > 1 and not meant:
            problem = f"is the tick one insertion, or one in each of {issues} issues?"
            cells.confirm("ticks", run, problem, "Each tick is one", row_as(row, EVERY_ISSUE))
        elif len(run) > 1 and not is_every_issue and figures != SPEND:
            text = cells.text(row, each.column)
            problem = f'is "{text}" for the whole bar, or for each of its {len(run)} columns?'
            for_each = retyped("For each column", run, text)
            cells.confirm("bars", run, problem, "For the whole bar, in every bar", for_each)
    if (weekly := reader.number(row, PlanRole.PER_WEEK)) and any(
        not agrees(weekly * each.dates.days / 7, each.quantity) for each in bought
    ):
        cell = (row, reader.roles[PlanRole.PER_WEEK])
        problem = f"{figure(weekly)} a week is not what the dates hold."
        cells.ask(cell, problem, retyped("Go by the dates", [cell], ""))
    return figures, bought


def _by_total(reader: RowReader, row: int, written: list[Purchase]) -> list[Purchase]:
    """Count a bar's number in each of its equal columns, if only that makes the row's total quantity."""
    spans = reader.table.spans.values()
    repeated = [
        each._replace(quantity=each.quantity * max(sum(span.start in each.dates for span in spans), 1))
        for each in written
    ]

    def is_total(bought: Sequence[Purchase]) -> bool:
        total = sum(each.quantity for each in bought)
        return any(agrees(reader.number(row, role) or 0, total, len(bought)) for role in QUANTITIES)

    is_even = len({span.days for span in spans}) == 1
    is_plain = is_even and not reader.is_weekly and reader.cells.is_open("bars")
    return repeated if is_plain and is_total(repeated) and not is_total(written) else written


def _ask_about_unlike_cells(reader: RowReader, row: int, written: Sequence[Purchase]) -> None:
    """Ask about a row in which some cells say what they count, and the others do not say the same."""
    texts = {each.column: reader.cells.text(row, each.column) for each in written}
    said = {at: worded for at, text in texts.items() if (worded := worded_quantity(text))}
    first, words = min(said), re.sub(r"(?i)^[\d.,'’ ]+([km]\b)?", "", texts[min(said)]).strip()
    plain = {cell_name(row, at): f"{text} {words}" for at, text in texts.items() if at not in said}
    is_alike = len({each.figures for each in said.values()}) == 1 and all(
        map(worded_quantity, plain.values())
    )
    choices = [Resolution(f"The others are {words} too", {"cells": plain})] * is_alike
    problem = f'the row\'s other cells may not count what "{texts[first]}" does. Type over them.'
    reader.cells.ask((row, first), problem, *choices, row_as(row, UNUSED))
