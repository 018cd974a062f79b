"""Checks of a whole plan against its sheet: currencies, totals, repeats, and missing money or dates."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import pairwise, product

from mediaplanner.domain.calendar import DAY
from mediaplanner.domain.cost import cost_plan
from mediaplanner.domain.phrases import day_in_words
from mediaplanner.domain.plan import LineKind, Period, Plan
from mediaplanner.domain.ratecard import RateCard
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.locales import month_number
from mediaplanner.importers.money import currency_in, same_currency
from mediaplanner.importers.plans.cells import (
    PlanCells,
    agrees,
    column_as,
    figure,
    retyped,
    row_as,
    rows_out,
    texts_as,
)
from mediaplanner.importers.plans.dates import has_year, is_week, split_range
from mediaplanner.importers.plans.meanings import FEES, MONEY, ON_MEDIA, PAID, RATES, SPEND, PlanRole
from mediaplanner.importers.plans.purchases import PlanRow
from mediaplanner.importers.plans.side_dates import check_side_dates
from mediaplanner.importers.plans.stated_media import check_media
from mediaplanner.importers.plans.stated_years import stated_years, years_by_period, years_over_new_year
from mediaplanner.importers.plans.table_reader import ReadTable
from mediaplanner.importers.review import Ambiguity, Cell, Resolution
from mediaplanner.importers.sheets.grid import cell_name

_MOST_COMPARED = 200


def check_plan(
    cells: PlanCells,
    tables: Sequence[ReadTable],
    plan: Plan,
    card: RateCard,
    shown: Mapping[Cell, str],
    *,
    is_started: bool,
) -> None:
    """Ask about what only the whole plan shows.

    `shown` has what cells show beside their numbers. `is_started` says that the planner has given its start.
    """
    _check_currency(cells, tables, card, shown)
    for read in tables:
        _check_lengths(cells, read)
        check_side_dates(cells, read)
        if cells.is_open("media"):
            check_media(cells, read)
    if not is_started:
        _check_start(cells, tables[0], plan)
    if not cells.asked:
        _check_repeats(cells, tables)
        for read in tables:
            _check_blank_money(cells, read)
            _check_shares(cells, read, [row.row for each in tables for row in each.rows if row.vehicle])
            _check_totals(cells, read, plan, card)


def _check_currency(
    cells: PlanCells, tables: Sequence[ReadTable], card: RateCard, shown: Mapping[Cell, str]
) -> None:
    """Ask about money in another currency than the rate card's, or than the sheet's own first.

    Where the card has a currency, a format with another is asked about as a remark.
    """
    money = {
        (row, at): read
        for read in tables
        for at in (*(at for role in MONEY for at in read.roles.columns_of(role)), *read.table.dated)
        for row in (*read.table.header, *(each.row for each in read.rows))
    }
    typed = {
        cell: sign
        for cell in money
        if not (text := cells.text(*cell)).isdigit() and (sign := currency_in(text))
    }
    formatted = {cell: sign for cell in money if cell in shown and (sign := currency_in(shown[cell]))}
    named = {cell: sign for read in tables for cell, sign in _differing_currencies(cells, read).items()}
    worded = list(_currencies_in_words(cells, tables))
    found = (*typed.values(), *named.values(), *formatted.values(), *(sign for _, sign in worded))
    own = card.currency or next(iter(found), "")
    others = [(cell, sign) for cell, sign in typed.items() if sign != own]
    others += [
        (cell, sign)
        for cell, sign in worded
        if sign != own and (card.currency or not same_currency(sign, own))
    ]
    for signs in () if card.currency else (named, formatted):  # A format's "$" may be the heading's "AUD".
        alike = next((sign for sign in signs.values() if same_currency(sign, own)), own)
        others += [(cell, sign) for cell, sign in signs.items() if sign not in (own, alike)]
    for sign, cell in {sign: cell for cell, sign in reversed(others)}.items():
        read = money.get(cell, tables[0])
        unused = [column_as(read.table.labels[cell[1]], UNUSED, "Do not use the column")]
        unused *= cell in money and cell[1] in read.roles.by_column
        problem = f"the money is in {sign}, but the plan is priced in {own}."
        cells.confirm(sign, [cell], problem, f"Take the amounts as {own}", *unused)


def _currencies_in_words(cells: PlanCells, tables: Sequence[ReadTable]) -> Iterator[tuple[Cell, str]]:
    """Find the currencies in a sheet's name, titles, headings, totals and notes."""
    first = tables[0]
    texts = [
        ((row, at), text)
        for row in cells.grid.filled_rows
        for read in [next((each for each in tables if row < each.table.body.stop), first)]
        for at, text in enumerate(cells.rows[row])
        if text and not text.isdigit() and currency_in(text) and _speaks_of_plan(cells, read, row, at)
    ]
    texts.append(((first.table.header[-1], first.roles[PlanRole.NAME]), cells.grid.sheet))
    for cell, text in texts:
        further = (sign for sign in map(currency_in, text.split()) if not sign.isalpha())
        yield from ((cell, sign) for sign in (currency_in(text), *further) if sign)


def _speaks_of_plan(cells: PlanCells, read: ReadTable, row: int, at: int) -> bool:
    """Whether a cell's currency may be that of the plan's money, and not of a name or an unused amount."""
    text, table = cells.text(row, at), read.table
    is_used = at in read.roles.by_column or at not in table.side
    if row in table.header or row in read.other_rows:
        return is_used or (row in table.header and text != table.labels[at])
    if row not in table.body:
        return True
    if row not in read.named:
        return cells.number(row, at) is None
    if at == read.roles[PlanRole.NAME] or re.search(r"\d", text):
        return False
    column = filter(None, (cells.text(each.row, at) for each in read.rows))
    is_bare = len(text) <= 3  # A lone "TOP" may be a word, and a lone code is asked about as a remark.
    is_line = any(each.row == row for each in read.rows)
    return is_line and not (is_bare and (text in cells.said or not all(map(currency_in, column))))


def _differing_currencies(cells: PlanCells, read: ReadTable) -> dict[Cell, str]:
    """Find a column that holds only currencies, and more than one. A lone "TOP" or "ALL" may be a word."""
    for at in range(len(read.table.labels)):
        texts = {(each.row, at): text for each in read.rows if (text := cells.text(each.row, at))}
        if all(len(text) <= 3 and not re.search(r"\d", text) for text in texts.values()):
            signs = {cell: currency_in(text) for cell, text in texts.items()}
            if all(signs.values()) and len(set(signs.values())) > 1:
                return signs
    return {}


def _check_lengths(cells: PlanCells, read: ReadTable) -> None:
    """Ask how long impressions, rating points or weekly spots run, where nothing gives their end."""
    table, at = read.table, read.roles.get(PlanRole.DATE)
    weekly = () if table.spans else (*map(read.roles.get, RATES), *table.weekdays)
    is_start = at is not None and "start" in table.labels[at].casefold()
    flights = [
        row
        for row in read.rows
        if row.vehicle and row.purchases
        if row.kind is not LineKind.INSERTIONS
        or row.purchases[0].column in weekly
        or (is_start and sum(row.weekdays) > 1 and row.purchases[0].quantity > 1)
    ]
    if at is not None and not table.spans and table.labels[at] not in cells.said:
        for row in flights:
            text = cells.text(row.row, at)
            if row.purchases[0].dates.days == 1 and not (
                cells.text(row.row, read.roles.get(PlanRole.END)) or split_range(text)[1]
            ):
                choices = (
                    texts_as(f"Such rows run for a {period}", [table.labels[at]], period.value)
                    for period in Period
                )
                problem = f"{row.name} has no end date. How long does it run?"
                cells.ask((row.row, at), problem, *choices)
                break
    spans = list(table.spans.items())
    gaps = [(later.start - earlier.end).days > 1 for (_, earlier), (_, later) in pairwise(spans)]
    is_said = any(split_range(text)[1] or is_week(text) or "w" in text.casefold() for text in table.dating)
    if flights and gaps and all(gaps) and table.period is Period.WEEK and not is_said:
        top = next(
            (at for at in table.header if cells.text(at, spans[0][0]) in table.dating), table.header[-1]
        )
        ends = [span.start - DAY for _, span in spans[1:]]
        ends.append(ends[-1] + (spans[-1][1].start - spans[-2][1].start))
        texts = {
            cell_name(top, column): f"{day_in_words(span.start)} - {day_in_words(end)}"
            for (column, span), end in zip(spans, ends, strict=True)
        }
        problem = "the dates are over a week apart. How long does each column run?"
        cells.confirm(
            "gaps", [(top, spans[0][0])], problem, "One week", Resolution("Up to the next", {"cells": texts})
        )


def _check_start(cells: PlanCells, read: ReadTable, plan: Plan) -> None:
    """Ask for the year or the first week, where the dates have none and the rest of the sheet has another."""
    table, at = read.table, read.roles.get(PlanRole.DATE)
    dates = [*table.dating] or [split_range(cells.text(row.row, at))[0] for row in read.rows if row.vehicle]
    if not dates or any(has_year(text) or re.fullmatch(r"\d{5}|\D+-\d\d", text) for text in dates):
        return
    above = [text for row in cells.rows[: table.header.stop] for text in row if text]
    beside = [
        cells.text(row, c)
        for c, label in enumerate(table.labels)
        if re.search("(?i)year|issue", label)
        for row in table.body
    ]
    stated = [*above, *beside, *_notes(cells, read), plan.name, cells.grid.sheet]
    years = stated_years(stated)
    first = next(iter(table.spans.values()), None)
    held = [span.start for span in table.spans.values()]
    held = held or [each.dates.start for row in read.rows for each in row.purchases] or [plan.start]
    is_in_title = plan.start.year in years or (
        table.near.year + 1 in years and 2 * sum(day.year in years for day in held) > len(held)
    )
    are_mondays = not is_week(dates[0]) and all(day.weekday() == 0 for day in held)
    others = years_by_period(stated, held) or ([] if are_mondays else years_over_new_year(stated, held))
    starts = [date(year, 1, 1) for year in others or ([] if is_in_title else sorted(years))]
    if first and not years and table.period is Period.WEEK and first.start.weekday() and len(table.spans) > 1:
        days = [span.start for span in table.spans.values() if (span.start.month, span.start.day) != (2, 29)][
            :2
        ]
        if first.start < table.near and all(day.replace(year=day.year + 1).weekday() == 0 for day in days):
            starts = [date(first.start.year + 1, 1, 1)]
    choices = [Resolution(str(day.year), {"start": day.isoformat()}) for day in starts]
    if first and is_week(dates[0]) and re.search(r"\D0?1$", dates[0]):
        words = [word for text in above for word in re.findall(r"(?:(\d\d?)\W+)?([^\W\d]{3,}|Q[1-4])", text)]
        months = [
            (day, 3 * int(word[1]) - 2 if word[1].isdigit() else month_number(word)) for day, word in words
        ]
        year = min(years, default=plan.start.year)
        firsts = [date(year, month, 1) + DAY * (int(day or 1) - 1) for day, month in months if month][:1]
        firsts = firsts or [date.fromisocalendar(year, 1, 1)] * bool(years)
        choices += [
            Resolution(f"From {day_in_words(day)}", {"start": day.isoformat()})
            for day in firsts
            if day not in first or (is_week(dates[0]) and day.weekday() == 0 and day != first.start)
        ]
    if at is not None and PlanRole.END in read.roles and "W1" in dates and not first:
        day = date.fromisocalendar(min(years, default=table.near.year), 1, 1)
        choices += [Resolution(f"From {day_in_words(day)}", {"start": day.isoformat()})] * (day != plan.start)
    if choices:
        as_read = Resolution(f"From {day_in_words(plan.start)}", {"start": table.near.isoformat()})
        message = "The dates do not say their year or their first week. When is the plan?"
        cells.asked.append(Ambiguity(message, (*choices, as_read), hint='Any date can be given as "start".'))


def _notes(cells: PlanCells, read: ReadTable) -> list[str]:
    """List the texts in a table's rows that buy nothing, other than the source of its figures."""
    rows = (row for row in read.table.body if row not in read.named and row not in read.other_rows)
    notes = (row for row in rows if not "".join(cells.rows[row]).casefold().startswith("source"))
    return [text for row in notes for at, text in enumerate(cells.rows[row]) if cells.number(row, at) is None]


def _check_repeats(cells: PlanCells, tables: Sequence[ReadTable]) -> None:
    """Ask about a vehicle bought twice in the same dates: in two blocks, two measures or equal rows."""
    earlier, repeats = defaultdict[str, list[tuple[int, PlanRow]]](list), []
    block = 0
    for read in tables:
        name_at, last = read.roles[PlanRole.NAME], -2
        for row in read.rows:
            block, last = (
                block + (row.row > last + 1 and not all(at in read.named for at in range(last + 1, row.row))),
                row.row,
            )
            if row.vehicle is None or row.is_cancelled:
                continue
            for own, other in earlier[row.vehicle.id][-_MOST_COMPARED:]:
                is_like = own != block or other.meaning != row.meaning or _is_twin(cells, read, row, other)
                if is_like and _overlap(row, other):
                    repeats.append(((row.row, name_at), (other.row, name_at)))
                    break
            earlier[row.vehicle.id].append((block, row))
    for rows in ([row for _, row in found] for found in earlier.values() if len(found) > 2):
        whole = max(rows, key=lambda row: row.quantity)
        parts = [row for row in rows if row is not whole]
        if agrees(whole.quantity, sum(row.quantity for row in parts)) and all(
            _overlap(whole, row) for row in parts
        ):
            pairs = (sorted((whole.row, row.row), reverse=True) for row in parts)
            repeats += [((later, name_at), (former, name_at)) for later, former in pairs]
    if repeats:
        later, former = zip(*repeats, strict=True)
        problem = f"row {former[0][0] + 1} buys the same vehicle in the same dates. Do both count?"
        choices = (rows_out("Only the earlier rows", later), rows_out("Only the later rows", former))
        cells.confirm("repeats", [*later, *former], problem, "Add them together", *choices)


def _is_twin(cells: PlanCells, read: ReadTable, one: PlanRow, other: PlanRow) -> bool:
    """Whether nothing but their numbers in a flowchart, or their audience, tells two rows apart."""
    table = read.table
    columns = [
        at
        for at, label in enumerate(table.labels)
        if at < min(table.spans, default=at + 1)
        and at != read.roles[PlanRole.NAME]
        and not re.search("(?i)audience|target|demo", label)
    ]
    if one.kind is LineKind.RATING_POINTS and len(columns) < len(table.labels) - 1:
        columns = [at for at in columns if at != read.roles.get(PlanRole.RATING_POINTS)]
    units = [{each.unit for each in row.purchases} for row in (one, other)]
    return units[0] == units[1] and all(
        cells.text(one.row, at) == cells.text(other.row, at) for at in columns
    )


def _overlap(one: PlanRow, other: PlanRow) -> bool:
    pairs = product(one.purchases, other.purchases)
    return any(a.dates.start <= b.dates.end and b.dates.start <= a.dates.end for a, b in pairs)


def _check_blank_money(cells: PlanCells, read: ReadTable) -> None:
    """Ask about the lines that have no money, in a table whose other lines have it."""
    lines = [row for row in read.rows if row.vehicle and row.purchases and not row.is_cancelled]
    blank = [
        row.row
        for row in lines
        if row.money.net is None and not row.package and any(each.amount is None for each in row.purchases)
    ]
    columns = [read.roles[role] for role in PAID if role in read.roles]
    if columns and 0 < len(blank) < len(lines):
        found = [(row, columns[0]) for row in blank]
        problem = "the row has no money, though others have. What do such rows cost?"
        cells.confirm("no money", found, problem, "As on the rate card", retyped("Nothing", found, "0"))


def _check_shares(cells: PlanCells, read: ReadTable, lines: Sequence[int]) -> None:
    """Ask what a percentage is of, unless it is a fee on media with all the plan's `lines` above it."""
    start, paid = 0, [at for role in PAID for at in read.roles.columns_of(role)]
    for row in read.rows if cells.is_open("totals") else ():
        if not row.share or row.money.net:
            continue
        above = [each for each in read.rows if start <= each.row < row.row and not each.is_cancelled]
        media, costs = [each for each in above if each.vehicle], [each for each in above if not each.vehicle]
        is_named = ON_MEDIA.fullmatch(row.name) or "of media" in " ".join(cells.rows[row.row]).casefold()
        is_last = all(read.table.body.start <= at < row.row for at in lines)
        if is_last and (is_named or not (costs or FEES.fullmatch(row.name))):
            continue
        bases = {"Of the lines above it": media, "Of the other costs above it": costs}
        bases |= {"Of everything above it": above} if media and costs else {}
        own, choices, on_media = [(row.row, at) for at in paid], [], sum(each.net or 0 for each in media)
        for label, base in bases.items():
            needed = media + base if any(each.share for each in base) else base
            if base and all(each.share or each.net is not None for each in needed):
                total = sum(each.net or (each.share or 0) * on_media for each in base)
                amount = row.share * total / cells.scale(read.table.labels[paid[0]], SPEND)
                typed = {cell_name(*cell): "" for cell in own}
                typed[cell_name(*own[0])] = cells.written(amount, paid[0])
                choices.append(Resolution(label, {"cells": typed}))
        problem, start = f'what is "{row.name}" a share of?', start if is_last else row.row + 1
        every = "Of all the plan's media"
        cells.confirm(f"share of {row.name}", own, problem, every, *choices, row_as(row.row, UNUSED))


def _check_totals(cells: PlanCells, read: ReadTable, plan: Plan, card: RateCard) -> None:
    """Ask about a stated total or fee that is not what the plan costs."""
    costing = cost_plan(plan, card)
    for cell, total in read.unchecked.items():
        if cells.is_open("totals") and not any(
            agrees(total, cost or 0, len(read.table.spans) + 1) for cost in (costing.priced, costing.media)
        ):
            problem = f"the row comes to {figure(total)}, but the plan costs {figure(costing.priced)}."
            cells.ask(cell, problem, row_as(cell[0], UNUSED))
    media = costing.media
    for row in read.rows:
        if row.share and row.money.net and media and not agrees(row.share * media, row.money.net):
            own = [(row.row, at) for role, at in read.roles.items() if role in PAID]
            rate, *amounts = sorted(own, key=lambda cell: cells.number(*cell) != row.share)
            problem = (
                f"the fee is {figure(row.money.net)}, but its share comes to {figure(row.share * media)}."
            )
            choices = (retyped("Go by the amount", [rate], ""), retyped("Go by the share", amounts, ""))
            cells.ask(own[-1], problem, *choices)
